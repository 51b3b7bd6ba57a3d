//! The panel for a character: his ratings, his range, his journey and his scouting.

use egui::Ui;

use super::company::duty_controls;
use super::expectations::list_entries;
use super::fold::{Fold, fold};
use super::movement::tick;
use super::{OrderPanel, member_card, order_caption};
use crate::app::campaign_screen::dialogs::warning_cards;
use crate::app::campaign_screen::intent::Intent;
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::order_book::missions::{Journey, expected_place, goal_of_travel, mission_of};
use crate::app::theme;
use crate::app::theme::widgets::{self, choice_row};
use crate::model::{
    Character, Command, Depth, Mission, Posting, Ratings, Rendezvous, Rules, Scouting, Travel, wording,
};
use crate::text::capitalised;

const STAY: &str = "He keeps his post, and goes where his command or company goes.";
const MOVE: &str = "On the turn's first day, before any army moves. He leaves his command or company.";
const MOVE_COMPANY: &str = "For a company's commander: after those who move alone, with all who are still its members.";
const JOIN: &str = "On the turn's last day, after the armies have moved. With nobody there to join, he only moves.";
/// Each with its name and its explanation.
const JOURNEYS: [(Option<Journey>, &str, &str); 4] = [
    (None, "Stay", STAY),
    (Some(Journey::Move), "Move", MOVE),
    (Some(Journey::Company), "Move company", MOVE_COMPANY),
    (Some(Journey::Join), "Move and join", JOIN),
];

pub fn character_card(panel: &mut OrderPanel, ui: &mut Ui, character: &Character) {
    let Ratings { command, siege, scouting } = character.ratings_today(panel.theatre);
    member_card(panel, ui, character.id, &format!("command {command} · siege {siege} · scouting {scouting}"));
}

pub fn character_controls(panel: &mut OrderPanel, ui: &mut Ui, character: &Character) {
    let theatre = panel.theatre;
    widgets::name(ui, theatre.command_name(character.id));
    let posting = capitalised(&wording::posting(theatre, character));
    match character.command().filter(|&command| panel.view.command(command).is_some()) {
        Some(id) => panel.on_click(ui.link(&posting).on_hover_text("Select the command"), Intent::Select(vec![id])),
        None => drop(ui.label(widgets::muted(posting))),
    }
    ratings(panel.book, ui, character);
    if !character.is_active() {
        return;
    }
    let mission = mission_of(panel.book, character);
    order_caption(panel, ui);
    journey_controls(panel, ui, character, &mission);
    scouting_controls(panel, ui, character, &mission);
    warning_cards(panel, ui, |warning| warning.commands.contains(&character.id));
    duty_controls(panel, ui, character, &mission);
    if !panel.book.forecast.entries(character.id).is_empty() {
        widgets::section(ui, "What the staff expects");
        list_entries(panel.book, ui, character.id);
    }
}

fn ratings(book: &OrderBook, ui: &mut Ui, character: &Character) {
    let (theatre, rules) = (&book.view.theatre, &book.view.theatre.rules);
    let Ratings { command, siege, scouting } = character.ratings_today(theatre);
    let Rules { rating_step, sea_rating_step, siege_step, keen_scout, .. } = rules;
    let of_command = format!(
        "As a leader, {rating_step}% of fighting power for each point above or below 5; at sea {sea_rating_step}%."
    );
    let of_siege = format!(
        "As a leader or on the staff, {siege_step}% for each point, in an assault and on the wear of the walls."
    );
    let of_scouting = format!(
        "From {keen_scout} his own and his command's reports tell one degree more. It also keeps an agent from being caught."
    );
    let ratings = [("Command", command, of_command), ("Siege", siege, of_siege), ("Scouting", scouting, of_scouting)];
    widgets::card(ui, |ui| {
        ui.columns(3, |columns| {
            for (ui, (name, rating, hint)) in columns.iter_mut().zip(ratings) {
                ui.vertical_centered(|ui| {
                    widgets::bold_note(ui, rating.to_string(), 19.0, theme::GOLD).explain(ui, &hint, Topic::Ratings);
                    widgets::fine_print(ui, name).explain(ui, &hint, Topic::Ratings);
                });
            }
        });
    });
    if let Some(day) = character.wounded_until.filter(|_| character.is_active()) {
        let (less, day) = (rules.wound_penalty, theatre.calendar.short(day));
        widgets::complaint(ui, &format!("Wounded, and {less} less in each until {day}."));
    }
    if book.view.standing.chief == Some(character.id) && rules.couriers {
        ui.label(widgets::muted("This is you: couriers start from wherever he is."));
    }
}

fn journey_controls(panel: &mut OrderPanel, ui: &mut Ui, character: &Character, mission: &Mission) {
    let current = panel.selection.journey.or(mission.travel.map(Journey::of));
    let goal = mission.travel.and_then(|travel| goal_of_travel(panel.book, travel));
    let mut picked = None;
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        for (journey, name, hint) in JOURNEYS {
            if ui.radio(journey == current, name).explain(ui, hint, Topic::Timing).clicked() {
                picked = Some(journey);
            }
        }
    });
    match (picked, goal) {
        (Some(Some(journey)), None) => panel.ask(Intent::ChooseJourney(journey)),
        (Some(journey), _) => {
            panel.amend_mission(|mission| mission.travel = journey.zip(goal).map(|(journey, goal)| journey.to(goal)))
        }
        (None, _) => {}
    }
    if let Some(journey) = current {
        let travel = mission.travel.filter(|_| panel.selection.journey.is_none());
        destination_control(panel, ui, character, journey, travel);
    }
    range_line(panel.book, ui, character, goal);
}

fn destination_control(
    panel: &mut OrderPanel,
    ui: &mut Ui,
    character: &Character,
    journey: Journey,
    travel: Option<Travel>,
) {
    let (view, theatre) = (panel.view, panel.theatre);
    let goal = travel.and_then(|travel| goal_of_travel(panel.book, travel));
    let shown = match travel {
        Some(Travel::Join(Rendezvous::With(other))) => theatre.command_name(other).into(),
        _ => goal.map_or("right-click map".into(), |goal| theatre.place_in_brief(goal)),
    };
    let choices = || {
        let heads = view.characters.iter().filter(|head| head.post == Posting::Heads && head.id != character.id);
        let hosts = view.commands.iter().map(Command::id).chain(heads.map(|head| head.id));
        let host = |id| {
            let name = theatre.command_name(id).to_owned();
            Some((expected_place(panel.book, id)?, Travel::Join(Rendezvous::With(id)), name))
        };
        let mut choices: Vec<_> = match journey {
            Journey::Join => hosts.filter_map(host).collect(),
            _ => theatre.map.towns().map(|(_, town)| (town.cell, journey.to(town.cell), town.name.clone())).collect(),
        };
        choices.retain(|choice| character.range_left(theatre, choice.0).is_some());
        choices.sort_by_key(|choice| choice.0.distance(character.cell));
        choices.into_iter().map(|(_, travel, name)| (travel, name)).collect()
    };
    let hint = "Those within his range. On the map, any hex.";
    if let Some(travel) = choice_row(ui, "To", (hint, Topic::Journeys), &shown, choices) {
        panel.amend_mission(|mission| mission.travel = Some(travel));
    }
}

fn range_line(book: &OrderBook, ui: &mut Ui, character: &Character, goal: Option<crate::map::Cell>) {
    let (theatre, range) = (&book.view.theatre, book.view.theatre.character_range());
    let end = goal.or(expected_place(book, character.id)).unwrap_or(character.cell);
    let hint = "No order of his own may end farther than this from where he begins the turn, however far an army or a fleet has carried him. Terrain costs nothing.";
    let (text, colour) = match (character.range_left(theatre, end), goal) {
        (Some(left), _) => (format!("Range left: {left} of {range} hexes."), theme::MUTED),
        (None, Some(_)) => {
            (format!("Out of range: {} hexes, and he may go {range}.", character.cell.distance(end)), theme::AMBER)
        }
        (None, None) => (format!("His command carries him beyond his own range of {range} hexes."), theme::MUTED),
    };
    widgets::note(ui, text, 12.5, colour).explain(ui, hint, Topic::Journeys);
}

fn scouting_controls(panel: &mut OrderPanel, ui: &mut Ui, character: &Character, mission: &Mission) {
    let theatre = panel.theatre;
    let hint = format!(
        "At the end of each turn he reports on a foreign force within {} hexes. Right-click a report to send him toward it.",
        theatre.spying_reach()
    );
    if let Some(scouts) = tick(ui, mission.scouting.is_some(), "Scout an army", (&hint, Topic::Agents)) {
        panel.amend_mission(|mission| mission.scouting = scouts.then(Scouting::default));
    }
    let Some(scouting) = mission.scouting else { return };
    let hint = ("He goes wherever it goes on land, even beyond his range.", Topic::Agents);
    if let Some(follow) = tick(ui, scouting.follow, "Follow it", hint) {
        panel.amend_mission(|mission| mission.scouting = Some(Scouting { follow, ..scouting }));
    }
    let learns = match character.spying_depth(theatre) {
        Depth::Names => "names and numbers",
        Depth::Composition => "arms and numbers",
        _ => "rough size",
    };
    let near = scouting.near.map(|cell| format!("the force nearest {}", theatre.locality(cell)));
    let whom = near.unwrap_or("the nearest force".into());
    let risk = character.spying_risk(theatre);
    widgets::fine_print(ui, format!("He learns the {learns} of {whom}, with {risk} in 100 of being caught."));
}

/// A command's leader and staff, each a way to his own panel.
pub fn leader_list(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let with_it = panel.view.characters.iter().filter(|character| character.command() == Some(command.id()));
    let mut people: Vec<&Character> = with_it.collect();
    people.sort_by_key(|character| !matches!(character.post, Posting::Leads(_)));
    let summary = format!("rated {} of 9", command.chain.leader.command);
    if people.is_empty() || !fold(panel, ui, Fold::Leader, false, &summary) {
        return;
    }
    people.into_iter().for_each(|character| character_card(panel, ui, character));
}
