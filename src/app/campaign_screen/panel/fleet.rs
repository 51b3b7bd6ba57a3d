//! The panel for ships: how they fight (N6), their squadrons and their passengers (N4, N7).

use egui::Ui;

use super::character::leader_list;
use super::city::city_controls;
use super::crossing::crossing_card;
use super::expectations::expectations;
use super::fold::{Fold, fold};
use super::instructions::odds_control;
use super::outlook::likely_result_at_sea;
use super::standing::{option_row, other_instructions};
use super::voyage::{other_ships, voyage_controls};
use super::{OrderPanel, member_card};
use crate::app::campaign_screen::intent::Intent;
use crate::app::manual::Topic;
use crate::app::map_scene::describe::fleet_line;
use crate::app::theme;
use crate::app::theme::widgets::{self, choice_row, row};
use crate::game::check;
use crate::model::{
    ChainOfCommand, Command, CommandId, CommandKind, INSTRUCTIONS, Order, Shipping, Ships, Subjects, Verb,
};
use crate::text::count;

pub fn fleet_controls(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command) {
    let is_a_squadron = panel.view.command(ships.id()).is_none();
    let parent = panel.view.fleet_of(ships.id()).filter(|_| is_a_squadron).map(Command::id);
    if let Some(parent) = parent {
        squadron_controls(panel, ui, ships, parent);
    }
    voyage_controls(panel, ui, ships);
    crossing_card(panel, ui, ships);
    likely_result_at_sea(panel.book, ui, ships);
    expectations(panel, ui, ships);
    ui.add_space(4.0);
    let is_at_hand =
        panel.view.fleets_of(ships.id()).iter().any(|&fleet| panel.book.forecast.sea_outlook(fleet).is_some());
    if fold(panel, ui, Fold::Meeting, is_at_hand, "") {
        sea_instructions(panel, ui, ships);
        odds_control(panel, ui, ships);
    }
    if !panel.view.knowledge.cities.is_empty() {
        city_controls(panel, ui, ships);
    }
    if parent.is_none() {
        squadron_list(panel, ui, ships);
        passenger_list(panel, ui, ships);
        leader_list(panel, ui, ships);
    }
    other_instructions(panel, ui, ships);
}

pub fn sea_instructions(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    for row in INSTRUCTIONS.iter().filter(|row| row.subjects == Subjects::Ships) {
        option_row(panel, ui, command, row, (row.usual)());
    }
}

/// For a squadron that is still in its fleet.
fn squadron_controls(panel: &mut OrderPanel, ui: &mut Ui, squadron: &Command, fleet: CommandId) {
    let theatre = panel.theatre;
    ui.label(widgets::muted(format!(
        "Any order but a transfer makes it a fleet of its own, for {} talents. Others can then be transferred to it.",
        theatre.rules.fleet_price
    )));
    panel.on_click(ui.link(format!("Back to {}", theatre.command_name(fleet))), Intent::Select(vec![fleet]));
    panel.on_click(ui.add(widgets::secondary("Form a fleet")), Intent::Hold);
    join_control(panel, ui, squadron, ("Transfer to", "Another fleet in its hex, which it joins at dawn."));
}

fn join_control(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command, (label, hint): (&str, &str)) {
    let can_take_it = |other: &Command| check(panel.view, &Order::new(ships.id(), Verb::Join(other.id()))).is_ok();
    let fleets = other_ships(panel.book, ships, can_take_it);
    let theatre = panel.theatre;
    let shown = match panel.book.status(ships.id()).map(|status| &status.order.verb) {
        Some(&Verb::Join(host)) => theatre.command_name(host),
        _ if fleets.is_empty() => {
            return drop(row(ui, label, (hint, Topic::Prizes), |ui| ui.label(widgets::muted("no fleet can take it"))));
        }
        _ => "choose a fleet",
    };
    if let Some(host) = choice_row(ui, label, (hint, Topic::Prizes), shown, || fleets) {
        panel.amend(|_, _, order| order.verb = Verb::Join(host));
    }
}

fn squadron_list(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command) {
    let (theatre, is_fleet) = (panel.theatre, ships.kind() == CommandKind::Fleet);
    let upkeep = panel.view.total(ships.id(), Ships::upkeep);
    let summary = format!("upkeep {}", count(upkeep as usize, "talent"));
    if !fold(panel, ui, if is_fleet { Fold::Squadrons } else { Fold::Fleets }, false, &summary) {
        return;
    }
    for fleet in panel.view.ships_under(ships.id()) {
        let line = panel.view.command(fleet).map(|fleet| fleet_line(panel.book, fleet)).unwrap_or_default();
        member_card(panel, ui, fleet, &line);
    }
    for squadron in &ships.ships.squadrons {
        let kind = theatre.rules.ship_type(squadron.kind);
        let worth =
            if kind.is_warship() { format!("strength {}", kind.power) } else { format!("carries {}", kind.carries) };
        let line = format!("{} · {} · {worth}", kind.name, squadron.quality.name());
        member_card(panel, ui, squadron.id, &line);
    }
    if is_fleet {
        ui.label(widgets::muted("Click a squadron to split it off, or to transfer it."));
        let hint = "It sails to that fleet and becomes part of it, up to 10 squadrons in all.";
        join_control(panel, ui, ships, ("Merge into", hint));
    }
}

fn passenger_list(panel: &mut OrderPanel, ui: &mut Ui, ships: &Command) {
    let aboard = panel.view.all_aboard(ships.id());
    let prizes = panel.view.total(ships.id(), |ships, _| ships.prizes.len() as u32);
    if prizes > 0 {
        let money = panel.view.total(ships.id(), Ships::prize_money);
        let text = format!("It escorts {}, worth {money} talents in a friendly port.", count(prizes as usize, "prize"));
        widgets::note(ui, text, 12.0, theme::GOLD);
    }
    let summary = format!("{} of {} places", panel.view.laden(ships.id()), panel.view.capacity(ships.id()));
    if aboard.is_empty() || !fold(panel, ui, Fold::Aboard, true, &summary) {
        return;
    }
    for (id, regiments) in aboard {
        let line = if regiments == 0 { "headquarters".into() } else { count(regiments as usize, "regiment") };
        member_card(panel, ui, id, &line);
    }
}
