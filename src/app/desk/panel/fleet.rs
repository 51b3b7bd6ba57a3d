//! The panel for ships: how they fight (N6), their squadrons and their passengers (N4, N7).

use egui::{RichText, Ui};

use super::fold::Fold;
use crate::app::desk::Desk;
use crate::app::manual::Topic;
use crate::app::theme;
use crate::app::theme::widgets::{self, choose, row};
use crate::game::check;
use crate::model::{
    ChainOfCommand, Command, CommandId, CommandKind, INSTRUCTIONS, Order, Shipping, Ships, Subjects, Verb,
};
use crate::text::{count, thousands};

impl Desk {
    pub(super) fn fleet_controls(&mut self, ui: &mut Ui, ships: &Command) {
        let parent =
            self.view.command(ships.id()).is_none().then(|| self.view.fleet_of(ships.id())).flatten().map(Command::id);
        if let Some(parent) = parent {
            self.squadron_controls(ui, ships, parent);
        }
        self.voyage_controls(ui, ships);
        self.crossing_card(ui, ships);
        widgets::section(ui, "On meeting enemy ships");
        self.sea_instructions(ui, ships);
        self.odds_control(ui, ships);
        self.likely_result_at_sea(ui, ships);
        ui.add_space(2.0);
        if !self.view.knowledge.cities.is_empty() {
            self.city_controls(ui, ships);
        }
        if parent.is_none() {
            self.squadron_list(ui, ships);
            self.passenger_list(ui, ships);
            self.leader_list(ui, ships);
        }
        self.other_instructions(ui, ships);
        self.expectations(ui, ships);
    }

    pub(super) fn sea_instructions(&mut self, ui: &mut Ui, command: &Command) {
        for row in INSTRUCTIONS.iter().filter(|row| row.subjects == Subjects::Ships) {
            self.option_row(ui, command, row, (row.usual)());
        }
    }

    /// "5 squadrons · strength 239 · in port at Acre".
    pub(super) fn fleet_line(&self, ships: &Command) -> String {
        let view = &self.view;
        let total = |figure: fn(&Ships, &crate::model::Rules) -> u32| {
            let under = view.ships_under(ships.id()).into_iter().map(|fleet| view.total(fleet, figure));
            figure(&ships.ships, view.rules()) + under.sum::<u32>()
        };
        let (map, cell) = (&view.theatre.map, ships.cell());
        let at = match map.town_at(cell) {
            _ if ships.position.in_garrison => "in port at",
            Some(_) if !map.is_inland_water(cell) => "off",
            _ => "at",
        };
        format!(
            "{} · strength {} · carries {} · {at} {}",
            count(total(|ships, _| ships.squadrons.len() as u32) as usize, "squadron"),
            thousands(total(Ships::strength)),
            total(Ships::capacity),
            self.view.theatre.locality(cell)
        )
    }

    /// For a squadron that is still in its fleet.
    fn squadron_controls(&mut self, ui: &mut Ui, squadron: &Command, fleet: CommandId) {
        let theatre = self.view.theatre.clone();
        ui.label(widgets::muted(format!(
            "Any order but a transfer makes it a fleet of its own, for {} talents. Others can then be transferred to it.",
            theatre.rules.fleet_price
        )));
        if ui.link(format!("Back to {}", theatre.command_name(fleet))).clicked() {
            self.select(vec![fleet]);
        }
        if ui.add(widgets::secondary("Form a fleet")).clicked() {
            self.hold();
        }
        self.join_control(ui, squadron, ("Transfer to", "Another fleet in its hex, which it joins at dawn."));
    }

    fn join_control(&mut self, ui: &mut Ui, ships: &Command, (label, hint): (&str, &str)) {
        let fleets =
            self.other_ships(ships, |other| check(&self.view, &Order::new(ships.id(), Verb::Join(other.id()))).is_ok());
        let theatre = self.view.theatre.clone();
        let shown = match self.status(ships.id()).map(|status| &status.order.verb) {
            Some(&Verb::Join(host)) => theatre.command_name(host),
            _ if fleets.is_empty() => {
                return drop(row(ui, label, (hint, Topic::Prizes), |ui| {
                    ui.label(widgets::muted("no fleet can take it"))
                }));
            }
            _ => "choose a fleet",
        };
        if let Some(host) = row(ui, label, (hint, Topic::Prizes), |ui| choose(ui, label, shown, || fleets)) {
            self.amend(|_, _, order| order.verb = Verb::Join(host));
        }
    }

    fn squadron_list(&mut self, ui: &mut Ui, ships: &Command) {
        let (theatre, is_fleet) = (self.view.theatre.clone(), ships.kind() == CommandKind::Fleet);
        let upkeep = self.view.total(ships.id(), Ships::upkeep);
        let summary = format!("upkeep {}", count(upkeep as usize, "talent"));
        if !self.fold(ui, if is_fleet { Fold::Squadrons } else { Fold::Fleets }, false, (&summary, theme::MUTED)) {
            return;
        }
        for fleet in self.view.ships_under(ships.id()) {
            let line = self.view.command(fleet).map(|fleet| self.fleet_line(fleet)).unwrap_or_default();
            self.member_card(ui, fleet, &line);
        }
        for squadron in &ships.ships.squadrons {
            let kind = theatre.rules.ship_type(squadron.kind);
            let worth = if kind.is_warship() {
                format!("strength {}", kind.power)
            } else {
                format!("carries {}", kind.carries)
            };
            let line = format!("{} · {} · {worth}", kind.name, squadron.quality.name());
            self.member_card(ui, squadron.id, &line);
        }
        if is_fleet {
            ui.label(widgets::muted("Click a squadron to split it off, or to transfer it."));
            self.join_control(
                ui,
                ships,
                ("Merge into", "It sails to that fleet and becomes part of it, up to 10 squadrons in all."),
            );
        }
    }

    fn passenger_list(&mut self, ui: &mut Ui, ships: &Command) {
        let (aboard, prizes) =
            (self.view.all_aboard(ships.id()), self.view.total(ships.id(), |ships, _| ships.prizes.len() as u32));
        if prizes > 0 {
            let money = self.view.total(ships.id(), Ships::prize_money);
            let text =
                format!("It escorts {}, worth {money} talents in a friendly port.", count(prizes as usize, "prize"));
            ui.label(RichText::new(text).size(12.0).color(theme::GOLD));
        }
        let summary = format!("{} of {} places", self.view.laden(ships.id()), self.view.capacity(ships.id()));
        if aboard.is_empty() || !self.fold(ui, Fold::Aboard, true, (&summary, theme::MUTED)) {
            return;
        }
        for (id, regiments) in aboard {
            let line = if regiments == 0 { "headquarters".into() } else { count(regiments as usize, "regiment") };
            self.member_card(ui, id, &line);
        }
    }
}
