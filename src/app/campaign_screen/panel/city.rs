//! The controls for what a command does before a city's walls, or behind them (C1, C2).

use egui::Ui;

use super::State;
use super::fold::{Fold, fold};
use super::movement::tick;
use super::standing::option_row;
use crate::app::campaign_screen::intent::PanelContext;
use crate::app::manual::Topic;
use crate::app::order_book::OrderBook;
use crate::app::order_book::instructions::{foreseen, latest_told};
use crate::app::order_book::sailing::ships_of;
use crate::app::theme::{self, widgets};
use crate::map::{Cell, TownId};
use crate::model::{CityOrder, Command, CommandId, GarrisonOrder, Instruction, Options, Verb, wording};
use crate::text::count;

/// The city that a command is going to, or else stands at.
pub fn city_in_view(book: &OrderBook, command: &Command) -> Option<TownId> {
    book.view.theatre.map.city_at(goal_of(book, command).unwrap_or(command.cell()))
}

fn goal_of(book: &OrderBook, command: &Command) -> Option<Cell> {
    let order = &book.status(command.id())?.order;
    let beach = || {
        Some(
            book.forecast
                .crossing(&book.view, ships_of(book, command).filter(|&ships| ships != command.id())?)
                .lands?
                .1,
        )
    };
    match &order.passage {
        Some(passage) => beach().map(|beach| passage.onward.as_ref().map_or(beach, |course| course.goal(beach))),
        None => order.destination(&book.view.theatre.map, command.cell()).or_else(beach),
    }
}

fn is_for_garrison(book: &OrderBook, command: &Command) -> bool {
    let moves_off = book.status(command.id()).is_some_and(|status| status.travels_anew());
    latest_told(book, command.id(), |order| order.inside).unwrap_or(command.orders.inside.value && !moves_off)
}

pub fn city_controls(panel: &mut PanelContext<State>, ui: &mut Ui, first: &Command) {
    let (theatre, order) = (&panel.book.view.theatre, foreseen::<CityOrder>(panel.book, first.id()));
    let foreign = city_in_view(panel.book, first).filter(|&city| !panel.book.view.is_friendly(city));
    if first.position.in_garrison && foreign.is_none()
        || !fold(panel, ui, Fold::City, foreign.is_some(), (order.name(), theme::MUTED))
    {
        return;
    }
    if let Some((city, known)) =
        city_in_view(panel.book, first).and_then(|city| Some((city, panel.book.view.city(city)?)))
    {
        let garrison =
            panel.book.view.garrison_in(city).map(|report| format!("; {}", wording::sighting(theatre, report)));
        let unseen = panel
            .book
            .view
            .is_unscouted(city)
            .then(|| "; not scouted, so the forecast supposes no garrison".to_owned());
        let port = if theatre.map[city].port { ", a port" } else { "" };
        let brief = wording::city_in_brief(known).to_lowercase();
        ui.label(widgets::muted(format!(
            "{}{port}: {brief}{}.",
            theatre.town_name(city),
            garrison.or(unseen).unwrap_or_default()
        )));
    }
    option_row(panel, ui, first, &CityOrder::ROW, CityOrder::default() as usize);
}

pub fn garrison_controls(panel: &mut PanelContext<State>, ui: &mut Ui, first: &Command) {
    let theatre = &panel.book.view.theatre;
    let has_room = |&city: &TownId| theatre.map[city].city.is_some_and(|city| city.garrison > 0);
    let Some(city) = city_in_view(panel.book, first).filter(has_room) else { return };
    let (inside, name) = (is_for_garrison(panel.book, first), theatre.town_name(city));
    let beset = first.position.in_garrison && panel.book.view.is_pinned(first);
    if !fold(panel, ui, Fold::Garrison, beset, (if inside { "behind the walls" } else { "in the field" }, theme::MUTED))
    {
        return;
    }
    let hint = "A garrison is always fed unless besieged, fights behind the walls, and stays when its headquarters marches. Any march of its own takes it out.";
    let text = if panel.book.view.is_friendly(city) {
        format!("Garrison {name}")
    } else {
        format!("Garrison {name} once it is taken")
    };
    if let Some(wanted) = tick(ui, inside, &text, (hint, Topic::Garrisons)) {
        let marching: Vec<CommandId> = panel
            .selection
            .commands(panel.book)
            .filter(|command| goal_of(panel.book, command).is_some())
            .map(Command::id)
            .collect();
        panel.instruct(|command, order| {
            order.inside = Some(wanted).filter(|_| wanted || command.orders.inside.value);
            // With an order of its own it stays, even if its headquarters is sent off later tonight.
            if wanted && !marching.contains(&command.id()) {
                order.verb = Verb::Hold;
            }
        });
    }
    let (room, regiments) = (panel.book.view.garrison_room(city), first.troops.regiments.len());
    ui.label(widgets::muted(format!("Room for {}; it has {regiments}.", count(room, "more regiment"))));
    if inside {
        option_row(panel, ui, first, &GarrisonOrder::ROW, GarrisonOrder::default() as usize);
    }
}
