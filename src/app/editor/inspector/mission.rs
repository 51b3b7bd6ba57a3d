//! A character's first order: its text, and pickers that write it.

use egui::{Label, Ui};

use super::orders::{aiming_button, order_field, order_of, write_order};
use crate::app::editor::{EditForm, Element, fields};
use crate::app::theme::widgets;
use crate::map::Cell;
use crate::model::{Character, CommandId, Duty, Mission, Posting, Rendezvous, Scouting, Theatre, Travel, Verb};

const STAYS: &str = "He stays";

pub fn first_mission(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) {
    let (theatre, whose) = (form.work.built.theatre.clone(), Element::Character(side, index));
    widgets::section(ui, "Orders");
    order_field(form, ui, whose);
    let Some(character) = form.built_character(side, index).cloned() else { return };
    let Some((before, _)) = order_of(form, whose) else { return };
    let mut order = before.clone();
    let Verb::Mission(mission) = &mut order.verb else { return };
    journey_picker(form, ui, &character, mission);
    aiming_button(form, ui, whose, "Go to a hex on the map");
    if let Some(Travel::Move(goal) | Travel::MoveCompany(goal)) = mission.travel
        && character.range_left(&theatre, goal).is_none()
    {
        let [far, most] = [character.cell.distance(goal), theatre.character_range()];
        widgets::complaint(ui, &format!("That is {far} hexes away and his range is {most}, so he will not go."));
    }
    scouting(ui, &theatre, &character, &mut mission.scouting);
    duty_pickers(form, ui, &character, &mut mission.duties);
    if order != before {
        write_order(form, whose, &order);
    }
}

/// The other characters of his side, and its commands.
fn comrades(form: &EditForm, character: &Character) -> (Vec<CommandId>, Vec<CommandId>) {
    let built = &form.work.built;
    let others = built.characters.iter().filter(|other| other.side == character.side && other.id != character.id);
    let commands = built.commands.iter().filter(|command| command.identity.side == character.side);
    (others.map(|other| other.id).collect(), commands.map(|command| command.id()).collect())
}

fn journey_picker(form: &EditForm, ui: &mut Ui, character: &Character, mission: &mut Mission) {
    let theatre = &form.work.built.theatre;
    let in_words = |travel: Option<Travel>| match travel {
        None => STAYS.to_owned(),
        Some(Travel::Move(goal)) => format!("Go to {}", theatre.map.place_name(goal)),
        Some(Travel::MoveCompany(goal)) => format!("Take the company to {}", theatre.map.place_name(goal)),
        Some(Travel::Join(Rendezvous::At(goal))) => format!("Join those at {}", theatre.map.place_name(goal)),
        Some(Travel::Join(Rendezvous::With(other))) => format!("Join {}", theatre.command_name(other)),
    };
    let journeys = || {
        let (characters, commands) = comrades(form, character);
        // In an order, a name that a command has too means the command.
        let is_distinct = |&id: &CommandId| theatre.army_list.find(character.side, theatre.command_name(id)).is_none();
        let hosts = commands.into_iter().chain(characters.into_iter().filter(is_distinct));
        let joins = hosts.filter(|_| character.post != Posting::Heads).map(|id| Travel::Join(Rendezvous::With(id)));
        let moves = theatre.map.towns().map(|(_, town)| journey(character, town.cell));
        [None].into_iter().chain(moves.chain(joins).map(Some)).map(|travel| (travel, in_words(travel))).collect()
    };
    let hint = "Where he goes, or whom he joins. Terrain costs him nothing.";
    if let Some(travel) = fields::choose(ui, "Journey", hint, &in_words(mission.travel), journeys) {
        mission.travel = travel;
    }
}

fn duty_pickers(form: &EditForm, ui: &mut Ui, character: &Character, duties: &mut Vec<Duty>) {
    let name = |id| form.work.built.theatre.command_name(id);
    let in_words = |duty: Duty| match duty {
        Duty::Enlist(other) => format!("Enlist {}", name(other)),
        Duty::Leave => "Leave those he is with".into(),
        Duty::HandOver(None) => "Hand over the company".into(),
        Duty::HandOver(Some(other)) => format!("Hand over to {}", name(other)),
        Duty::Disband => "Disband the company".into(),
        Duty::TakeCommand(command) => format!("Take command of {}", name(command)),
    };
    fields::list(ui, "duty", duties, |ui, duty| _ = fields::level(ui, Label::new(in_words(*duty)).truncate()));
    let choices = || {
        let (characters, commands) = comrades(form, character);
        let own: &[Duty] = match character.post {
            Posting::Heads => &[Duty::HandOver(None), Duty::Disband],
            Posting::Alone => &[],
            _ => &[Duty::Leave],
        };
        let others = characters.into_iter().map(Duty::Enlist).chain(commands.into_iter().map(Duty::TakeCommand));
        own.iter().copied().chain(others).map(|duty| (duty, in_words(duty))).collect()
    };
    duties.extend(widgets::choose(ui, "New duty", "Enlist, leave or take command…", choices));
}

/// The commander of a company can only go with it (P5).
pub fn journey(character: &Character, to: Cell) -> Travel {
    if character.post == Posting::Heads { Travel::MoveCompany(to) } else { Travel::Move(to) }
}

fn scouting(ui: &mut Ui, theatre: &Theatre, character: &Character, orders: &mut Option<Scouting>) {
    fields::present(ui, "Scout the nearest force", orders, Scouting::default());
    if let Some(orders) = orders {
        ui.checkbox(&mut orders.follow, "And follow it");
        let (reach, risk) = (theatre.spying_reach(), character.spying_risk(theatre));
        ui.label(widgets::muted(format!("His reach in hexes is {reach}. He is caught {risk} turns in 100.")));
    }
}
