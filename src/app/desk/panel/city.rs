//! The controls for what a command does before a city's walls, or behind them (C1, C2).

use egui::Ui;

use super::fold::Fold;
use super::movement::tick;
use crate::app::desk::Desk;
use crate::app::manual::Topic;
use crate::app::theme::{self, widgets};
use crate::map::{Cell, TownId};
use crate::model::{CityOrder, Command, CommandId, GarrisonOrder, Instruction, Options, Verb, wording};
use crate::text::count;

impl Desk {
    /// The city that a command is going to, or else stands at.
    pub(super) fn city_in_view(&self, command: &Command) -> Option<TownId> {
        self.view.theatre.map.city_at(self.goal_of(command).unwrap_or(command.cell()))
    }

    fn goal_of(&self, command: &Command) -> Option<Cell> {
        let order = &self.status(command.id())?.order;
        let beach = || {
            Some(
                self.forecast
                    .crossing(&self.view, self.ships_of(command).filter(|&ships| ships != command.id())?)
                    .lands?
                    .1,
            )
        };
        match &order.passage {
            Some(passage) => beach().map(|beach| passage.onward.as_ref().map_or(beach, |course| course.goal(beach))),
            None => order.destination(&self.view.theatre.map, command.cell()).or_else(beach),
        }
    }

    pub(in crate::app::desk) fn is_for_garrison(&self, command: &Command) -> bool {
        let moves_off = self.status(command.id()).is_some_and(|status| status.travels_anew());
        self.latest_told(command.id(), |order| order.inside).unwrap_or(command.orders.inside.value && !moves_off)
    }

    pub(super) fn city_controls(&mut self, ui: &mut Ui, first: &Command) {
        let (theatre, order) = (self.view.theatre.clone(), self.foreseen::<CityOrder>(first.id()));
        let foreign = self.city_in_view(first).filter(|&city| !self.view.is_friendly(city));
        if first.position.in_garrison && foreign.is_none()
            || !self.fold(ui, Fold::City, foreign.is_some(), (order.name(), theme::MUTED))
        {
            return;
        }
        if let Some((city, known)) = self.city_in_view(first).and_then(|city| Some((city, self.view.city(city)?))) {
            let garrison =
                self.view.garrison_in(city).map(|report| format!("; {}", wording::sighting(&theatre, report)));
            let unseen =
                self.view.is_unscouted(city).then(|| "; not scouted, so the forecast supposes no garrison".to_owned());
            let port = if theatre.map[city].port { ", a port" } else { "" };
            let brief = wording::city_in_brief(known).to_lowercase();
            ui.label(widgets::muted(format!(
                "{}{port}: {brief}{}.",
                theatre.town_name(city),
                garrison.or(unseen).unwrap_or_default()
            )));
        }
        self.option_row(ui, first, &CityOrder::ROW, CityOrder::default() as usize);
    }

    pub(super) fn garrison_controls(&mut self, ui: &mut Ui, first: &Command) {
        let theatre = self.view.theatre.clone();
        let has_room = |&city: &TownId| theatre.map[city].city.is_some_and(|city| city.garrison > 0);
        let Some(city) = self.city_in_view(first).filter(has_room) else { return };
        let (inside, name) = (self.is_for_garrison(first), theatre.town_name(city));
        let beset = first.position.in_garrison && self.view.is_pinned(first);
        if !self.fold(
            ui,
            Fold::Garrison,
            beset,
            (if inside { "behind the walls" } else { "in the field" }, theme::MUTED),
        ) {
            return;
        }
        let hint = "A garrison is always fed unless besieged, fights behind the walls, and stays when its headquarters marches. Any march of its own takes it out.";
        let text = if self.view.is_friendly(city) {
            format!("Garrison {name}")
        } else {
            format!("Garrison {name} once it is taken")
        };
        if let Some(wanted) = tick(ui, inside, &text, (hint, Topic::Garrisons)) {
            let marching: Vec<CommandId> =
                self.selected().filter(|command| self.goal_of(command).is_some()).map(Command::id).collect();
            self.instruct(|command, order| {
                order.inside = Some(wanted).filter(|_| wanted || command.orders.inside.value);
                // With an order of its own it stays, even if its headquarters is sent off later tonight.
                if wanted && !marching.contains(&command.id()) {
                    order.verb = Verb::Hold;
                }
            });
        }
        let (room, regiments) = (self.view.garrison_room(city), first.troops.regiments.len());
        ui.label(widgets::muted(format!("Room for {}; it has {regiments}.", count(room, "more regiment"))));
        if inside {
            self.option_row(ui, first, &GarrisonOrder::ROW, GarrisonOrder::default() as usize);
        }
    }
}
