//! The controls for what a command does before a city's walls, or behind them (C1, C2).

use egui::Ui;

use super::OrderPanel;
use super::fold::{Fold, fold};
use super::movement::tick;
use super::standing::option_row;
use crate::app::manual::{Explain, Topic};
use crate::app::map_scene::sieges;
use crate::app::order_book::OrderBook;
use crate::app::order_book::instructions::{foreseen, latest_told};
use crate::app::order_book::sailing::ships_of;
use crate::app::theme::{self, widgets};
use crate::map::{Cell, TownId};
use crate::model::{CityOrder, Command, GarrisonOrder, Instruction, Options, Verb, wording};
use crate::text::count;

/// The city that a command is going to, or else stands at.
pub fn city_in_view(book: &OrderBook, command: &Command) -> Option<TownId> {
    book.view.theatre.map.city_at(goal_of(book, command).unwrap_or(command.cell()))
}

fn goal_of(book: &OrderBook, command: &Command) -> Option<Cell> {
    let order = &book.status(command.id())?.order;
    let ships = ships_of(book, command).filter(|&ships| ships != command.id());
    let beach = || book.forecast.crossing(&book.view, ships?).lands.map(|(_, beach)| beach);
    match &order.passage {
        Some(passage) => beach().map(|beach| passage.onward.as_ref().map_or(beach, |course| course.goal(beach))),
        None => order.destination(&book.view.theatre.map, command.cell()).or_else(beach),
    }
}

fn is_for_garrison(book: &OrderBook, command: &Command) -> bool {
    let moves_off = book.status(command.id()).is_some_and(|status| status.travels_anew());
    latest_told(book, command.id(), |order| order.inside).unwrap_or(command.orders.inside.value && !moves_off)
}

/// If it stands at a city that is shut in, or is on its way to shut one in.
pub fn siege_prospect(book: &OrderBook, ui: &mut Ui, command: &Command) {
    if let Some(text) = city_in_view(book, command).and_then(|city| sieges::prospect(book, city)) {
        widgets::card(ui, |ui| widgets::note(ui, text, 12.5, theme::GOLD)).explain(
            ui,
            "If nobody relieves it or storms it first.",
            Topic::Sieges,
        );
    }
}

pub fn city_controls(panel: &mut OrderPanel, ui: &mut Ui, first: &Command) {
    let (theatre, order) = (panel.theatre, foreseen::<CityOrder>(panel.book, first.id()));
    let city = city_in_view(panel.book, first);
    let is_left_to_him = order == CityOrder::default()
        && panel.book.status(first.id()).is_some_and(|status| status.in_hand || status.order.task().is_some());
    let is_foreign = city.is_some_and(|city| !panel.view.is_friendly(city));
    if first.position.in_garrison && !is_foreign
        || !fold(
            panel,
            ui,
            Fold::City,
            is_foreign,
            if is_left_to_him { "as its commander sees fit" } else { order.name() },
        )
    {
        return;
    }
    if let Some((city, known)) = city.and_then(|city| Some((city, panel.view.city(city)?))) {
        let garrison = match panel.view.garrison_in(city) {
            Some(report) => format!("; {}", wording::sighting(theatre, report)),
            None if panel.view.is_unscouted(city) => "; not scouted, so the forecast supposes no garrison".into(),
            None => String::new(),
        };
        let port = if theatre.map[city].port { ", a port" } else { "" };
        let brief = wording::city_in_brief(known).to_lowercase();
        ui.label(widgets::muted(format!("{}{port}: {brief}{garrison}.", theatre.town_name(city))));
    }
    if is_left_to_him {
        ui.label(widgets::muted(
            "At the place of his task, its commander storms or besieges as he sees fit. Another choice here binds him.",
        ));
    }
    option_row(panel, ui, first, &CityOrder::ROW, CityOrder::default() as usize);
}

pub fn garrison_controls(panel: &mut OrderPanel, ui: &mut Ui, first: &Command) {
    let theatre = panel.theatre;
    let has_room = |&city: &TownId| theatre.map[city].city.is_some_and(|city| city.garrison > 0);
    let Some(city) = city_in_view(panel.book, first).filter(has_room) else { return };
    let (inside, name) = (is_for_garrison(panel.book, first), theatre.town_name(city));
    let beset = first.position.in_garrison && panel.view.is_pinned(first);
    if !fold(panel, ui, Fold::Garrison, beset, if inside { "behind the walls" } else { "in the field" }) {
        return;
    }
    let hint = "A garrison is always fed unless besieged, fights behind the walls, and stays when its headquarters marches. Any march of its own takes it out.";
    let when = if panel.view.is_friendly(city) { "" } else { " once it is taken" };
    if let Some(wanted) = tick(ui, inside, &format!("Garrison {name}{when}"), (hint, Topic::Garrisons)) {
        panel.instruct(|command, order| {
            order.inside = Some(wanted).filter(|_| wanted || command.orders.inside.value);
            // With an order of its own it stays, even if its headquarters is sent off later tonight.
            if wanted && goal_of(panel.book, command).is_none() {
                order.verb = Verb::Hold;
            }
        });
    }
    let (room, regiments) = (panel.view.garrison_room(city), first.troops.regiments.len());
    ui.label(widgets::muted(format!("Room for {}; it has {regiments}.", count(room, "more regiment"))));
    if inside {
        option_row(panel, ui, first, &GarrisonOrder::ROW, GarrisonOrder::default() as usize);
    }
}
