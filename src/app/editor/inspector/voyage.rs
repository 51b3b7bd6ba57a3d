//! Pickers for the first orders of ships, and of troops that are to board them.

use egui::{Label, Ui};

use super::orders::aiming_button;
use crate::app::editor::{EditForm, Element, fields};
use crate::app::theme::widgets;
use crate::map::Cell;
use crate::model::{Call, Command, CommandId, Course, Order, Passage, SideId, Theatre, Verb, Voyage};

fn ships_of<'a>(form: &'a EditForm, side: SideId) -> impl Iterator<Item = (CommandId, &'a str)> {
    let built = &form.work.built;
    let ships = built.commands.iter().filter(move |other| other.identity.side == side && other.kind().is_naval());
    ships.map(|ships| (ships.id(), built.theatre.command_name(ships.id())))
}

pub fn voyage_pickers(form: &mut EditForm, ui: &mut Ui, whose: Element, order: &mut Order) {
    let (theatre, id) = (form.work.built.theatre.clone(), order.command);
    if let Verb::Sail(voyage) = &mut order.verb {
        let had_calls = !voyage.calls.is_empty();
        fields::list(ui, "call", &mut voyage.calls, |ui, call| {
            _ = fields::level(ui, Label::new(in_words(&theatre, call)).truncate())
        });
        ui.checkbox(&mut voyage.offshore, "Then lie offshore, and not in port");
        if had_calls && voyage.calls.is_empty() {
            order.verb = Verb::Instruct;
        }
    }
    let calls = || {
        let harbours = theatre.map.towns().filter(|(_, town)| theatre.map.floats(town.cell));
        let sails = harbours.map(|(_, town)| Call::Sail(Course::Best(town.cell)));
        let calls = [Call::Load(None), Call::Land(None)].into_iter().chain(sails);
        calls.map(|call| (call.clone(), in_words(&theatre, &call))).collect()
    };
    if let Some(call) = widgets::row(ui, "", "", |ui| widgets::choose(ui, "New call", "Sail, load or land…", calls)) {
        add_call(order, call);
    }
    aiming_button(form, ui, whose, "Sail to a hex on the map");
    let others = || ships_of(form, theatre.army_list.side_of(id)).filter(|other| other.0 != id);
    if others().next().is_some() {
        let others = || others().map(|(id, name)| (id, name.to_owned())).collect();
        if let Some(ships) = widgets::row(ui, "", "", |ui| widgets::choose(ui, "Escort", "Or escort…", others)) {
            order.verb = Verb::Escort(ships);
        }
    }
}

pub fn passage_pickers(form: &EditForm, ui: &mut Ui, troops: &Command, order: &mut Order) {
    let (theatre, ships) = (&form.work.built.theatre, || ships_of(form, troops.identity.side));
    if order.passage.is_none() && (troops.position.aboard.is_some() || ships().next().is_none()) {
        return;
    }
    let choices = fields::or_none("nothing", ships());
    let before = order.passage.as_ref().map(|passage| passage.ships);
    let mut chosen = before;
    let hint = "Once it has halted on the shore, and the ships have come with an order to load.";
    fields::one_of(ui, "Embarks on", hint, &mut chosen, &choices);
    if chosen != before {
        if !matches!(order.verb, Verb::March(_) | Verb::Column(_) | Verb::Trek(_)) {
            order.verb = if chosen.is_some() || order.piquets.is_some() { Verb::Hold } else { Verb::Instruct };
        }
        let onward = order.passage.take().and_then(|passage| passage.onward);
        let all = order.verb == Verb::Hold && troops.kind().is_headquarters();
        order.passage = chosen.map(|ships| Passage { ships, onward, all });
    }
    let Some(passage) = &mut order.passage else { return };
    let shown = passage.onward.as_ref().map_or("nowhere".into(), |course| goal_in_words(theatre, course));
    let towns = theatre.map.towns().map(|(_, town)| (Course::Best(town.cell), town.name.clone()));
    let goals = || fields::or_none("nowhere".into(), towns);
    if let Some(onward) = fields::choose(ui, "Onward to", "Its march from the beach.", &shown, goals) {
        passage.onward = onward;
    }
}

pub fn sail_on(order: &mut Order, to: Cell) {
    add_call(order, Call::Sail(Course::Best(to)));
}

fn add_call(order: &mut Order, call: Call) {
    match &mut order.verb {
        Verb::Sail(voyage) => voyage.calls.push(call),
        verb => *verb = Verb::Sail(Voyage::new(vec![call])),
    }
}

fn in_words(theatre: &Theatre, call: &Call) -> String {
    let troops = |id: Option<CommandId>| id.map_or("the troops", |id| theatre.command_name(id));
    match call {
        Call::Sail(course) => format!("Sail to {}", goal_in_words(theatre, course)),
        Call::Load(id) => format!("Load {}", troops(*id)),
        Call::Land(id) => format!("Land {}", troops(*id)),
    }
}

fn goal_in_words(theatre: &Theatre, course: &Course) -> String {
    match course {
        Course::Best(goal) | Course::Straight(goal) => theatre.map.place_name(*goal).to_string(),
        Course::Steps(_) => "the end of its steps".into(),
    }
}
