//! The controls for where ships sail, and what they do on the way (N2, M3).

use egui::{RichText, Ui};

use super::fold::{Fold, fold};
use super::movement::{start_control, tick};
use super::{OrderPanel, order_caption};
use crate::app::campaign_screen::intent::Intent;
use crate::app::keys::{self, Shortcut};
use crate::app::manual::Topic;
use crate::app::order_book::OrderBook;
use crate::app::order_book::sailing::{add_steps, voyage_of};
use crate::app::order_book::sending::Routing;
use crate::app::theme::widgets::{self, choice_row, segment, segmented, segmented_row};
use crate::app::theme::{self, icon};
use crate::map::Cell;
use crate::model::{Call, Command, CommandId, Course, Order, Shipping, Step, Verb, Voyage};
use crate::text::count;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sail,
    Hold,
}

pub fn voyage_controls(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command) {
    let Some(order) = panel.book.status(ships.id()).map(|status| &status.order) else { return };
    order_caption(panel, ui);
    let kind = match order.verb {
        _ if panel.selection.way.is_some() => Some(Kind::Sail),
        Verb::Sail(_) | Verb::Escort(_) | Verb::Join(_) => Some(Kind::Sail),
        Verb::Hold => Some(Kind::Hold),
        _ => None,
    };
    let sail = "To any hex of sea, coast or navigable river. Right-click the map.";
    let hold = Shortcut::Hold.hint(ui, "Lie where it is, and take aboard any troops that come for it.");
    let kinds =
        [segment(Kind::Sail, "Sail", (sail, Topic::Sailing)), segment(Kind::Hold, "Hold", (hold, Topic::Landings))];
    match segmented(ui, ui.available_width(), kind, kinds) {
        Some(Kind::Sail) => panel.ask(Intent::ChooseWay(Routing::Best)),
        Some(Kind::Hold) => panel.ask(Intent::Hold),
        None => {}
    }
    let voyage = voyage_of(panel.book, ships.id());
    call_list(panel, ui, ships, &voyage);
    next_call(panel, ui, ships, &voyage);
    escort_control(panel, ui, ships, order);
    let points = count(panel.view.weather.allowance(panel.theatre) as usize, "sailing point");
    if fold(panel, ui, Fold::Route, false, &points) {
        course_controls(panel, ui, order);
    }
}

fn call_list(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command, voyage: &Voyage) {
    let mut struck = None;
    for (index, (call, at)) in voyage.stops(ships.cell()).enumerate() {
        ui.horizontal(|ui| {
            widgets::from_the_right(ui, |ui| {
                if widgets::icon_button(ui, icon::X, &format!("Strike out call {}", index + 1), true).clicked() {
                    struck = Some(index);
                }
                widgets::from_the_left(ui, |ui| {
                    widgets::note(ui, format!("{}", index + 1), 12.0, theme::GOLD);
                    ui.add(egui::Label::new(RichText::new(call_in_words(panel.book, call, at)).size(12.5)).truncate());
                });
            });
        });
    }
    if let Some(index) = struck {
        panel.amend_voyage(|voyage| drop((index < voyage.calls.len()).then(|| voyage.calls.remove(index))));
    }
}

fn call_in_words(book: &OrderBook, call: &Call, at: Cell) -> String {
    let (theatre, place) = (&book.view.theatre, book.view.theatre.place(at));
    let troops = |named: &Option<CommandId>| named.map_or("the troops", |id| theatre.command_name(id));
    match call {
        Call::Sail(Course::Best(_)) => format!("Sail to {place}"),
        Call::Sail(Course::Straight(_)) => format!("Steer straight for {place}"),
        Call::Sail(Course::Steps(steps)) if steps.iter().all(|&step| step == Step::Wait) => {
            format!("Wait {}", count(steps.len(), "day"))
        }
        Call::Sail(Course::Steps(steps)) => format!("{} to {place}", count(steps.len(), "step")),
        Call::Load(named) => format!("Load {} {place:#}", troops(named)),
        Call::Land(named) => format!("Land {} {place:#}", troops(named)),
    }
}

fn next_call(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command, voyage: &Voyage) {
    let (theatre, end) = (panel.theatre, voyage.goal(ships.cell()));
    let ports = || {
        let mut ports: Vec<_> =
            theatre.map.towns().filter(|(_, town)| town.port && town.cell != end).map(|(_, town)| town).collect();
        ports.sort_by_key(|port| (!panel.view.is_friendly_port(port.cell), port.cell.distance(end)));
        let owner = |port| if panel.view.is_friendly_port(port) { "" } else { " (not ours)" };
        ports.into_iter().map(|port| (port.cell, format!("{}{}", port.name, owner(port.cell)))).collect()
    };
    let (label, shown) =
        if voyage.calls.is_empty() { ("To", "right-click map") } else { ("Then to", "Ctrl+right-click") };
    let shown = &keys::for_this_system(ui, shown);
    let hint = "A port, or on the map any water. Sent to a shore, ships land their troops; with Shift they only sail.";
    if let Some(port) = choice_row(ui, label, (hint, Topic::Sailing), shown, ports) {
        panel.ask(Intent::SailOnTo(port));
    }
    let is_ashore = theatre.map.is_land(end) && panel.view.capacity(ships.id()) > 0;
    let load = "At a shore: wait for all who are ordered aboard, and take them on.";
    let wait = "Lie there for a whole day before the next call.";
    let calls = [
        segment(Call::Load(None), "Load", (load, Topic::Landings)).only_if(is_ashore),
        segment(Call::Land(None), "Land", ("At a shore: put everyone ashore.", Topic::Landings)).only_if(is_ashore),
        segment(Call::Sail(Course::Steps(vec![Step::Wait])), "Wait", (wait, Topic::Sailing)),
    ];
    match segmented_row(ui, "Add a call", "", None, calls) {
        Some(Call::Sail(Course::Steps(steps))) => panel.amend_voyage(|voyage| add_steps(voyage, steps.clone())),
        Some(call) => panel.amend_voyage(|voyage| voyage.calls.push(call.clone())),
        None => {}
    }
    if panel.view.is_friendly_port(end) {
        let sails = panel.book.status(ships.id()).is_some_and(|status| status.order.voyage().is_some());
        let stays_out = if sails { voyage.offshore } else { !ships.position.in_garrison };
        let hint = "In port it pays no upkeep and is safe from weather and enemy ships, but meets none of them.";
        let text = format!("Lie outside {}", theatre.locality(end));
        if let Some(offshore) = tick(ui, stays_out, &text, (hint, Topic::Upkeep)) {
            panel.amend_voyage(|voyage| voyage.offshore = offshore);
        }
    }
}

fn escort_control(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command, order: &Order) {
    let theatre = panel.theatre;
    let others = other_ships(panel.book, ships, |_| true);
    let shown = if let Verb::Escort(other) = order.verb { theatre.command_name(other) } else { "nobody" };
    let hint = "It goes to those ships, and from then on sails and fights with them.";
    if !others.is_empty()
        && let Some(other) = choice_row(ui, "Escort for", (hint, Topic::Fleets), shown, || others)
    {
        panel.amend(|_, command, order| {
            order.verb = if command.id() == other { order.verb.clone() } else { Verb::Escort(other) }
        });
    }
}

/// The nearest first, each with its place.
pub fn other_ships(book: &OrderBook, ships: &Command, wanted: impl Fn(&Command) -> bool) -> Vec<(CommandId, String)> {
    let is_its_own = |other: &Command| other.id() == ships.id() || other.chain.superior == Some(ships.id());
    let forming = book.prospects.iter().filter(|squadron| {
        book.draft.order_for(squadron.id()).is_some_and(|order| !matches!(order.verb, Verb::Join(_)))
    });
    let all = book.view.commands.iter().chain(forming);
    let mut others: Vec<&Command> =
        all.filter(|other| other.kind().is_naval() && !is_its_own(other) && wanted(other)).collect();
    others.sort_by_key(|other| other.cell().distance(ships.cell()));
    let theatre = &book.view.theatre;
    let place = |other: &Command| {
        if other.cell() == ships.cell() { "here".into() } else { theatre.place_in_brief(other.cell()) }
    };
    let named = |other: &Command| (other.id(), format!("{} ({})", theatre.command_name(other.id()), place(other)));
    others.into_iter().map(named).collect()
}

fn course_controls(panel: &mut OrderPanel, ui: &mut Ui, order: &Order) {
    let best = "The shortest known course, round any enemy ships that have been seen.";
    let ways = [
        segment(Routing::Best, "Best", (best, Topic::Sailing)),
        segment(Routing::Straight, "Straight", ("In a straight line. It stops where the water does.", Topic::Sailing)),
        segment(Routing::Steps, "Steps", ("Hex by hex, as you draw it: drag with the right button.", Topic::Sailing)),
    ];
    if let Some(way) = segmented(ui, ui.available_width(), panel.selection.way, ways) {
        panel.ask(Intent::ChooseWay(way));
    }
    let rules = &panel.theatre.rules;
    ui.label(widgets::muted(format!(
        "A hex of sea costs {}, up a river {}, and entering or leaving port {}. Loading or landing costs {} at a port, {} on clear ground and {} elsewhere.",
        rules.sea_cost, rules.upriver_cost, rules.port_cost, rules.port_loading_cost, rules.open_loading_cost, rules.rough_loading_cost
    )));
    if order.moves() {
        start_control(panel, ui, order);
    }
}
