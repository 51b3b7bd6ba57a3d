//! A fleet's squadrons, and who is aboard what.

use egui::Ui;

use super::command::or_inherited;
use crate::app::editor::{EditForm, Element, fields};
use crate::app::theme::widgets;
use crate::model::{CommandKind, Quality, Rules, ShipType, Shipping, Ships};
use crate::scenario::edit;
use crate::scenario::format::{Command, Squadron};
use crate::text::{count, thousands};

/// Returns whether it is properly aboard, so that its place is its ships'.
pub fn aboard_field(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) -> bool {
    let (own, forces) = (&form.work.scenario.sides[side], form.forces());
    let command = &own.commands[index];
    let could_be = !command.kind.is_naval() && own.commands.iter().any(|other| other.kind.is_naval());
    if !could_be && command.aboard.is_none() {
        return false;
    }
    let carriers = || {
        let built = forces.commands.iter().filter(|built| built.identity.side.index() == side);
        let ships = own.commands.iter().zip(built).enumerate().filter(|(_, ships)| could_be && ships.0.kind.is_naval());
        let with_room = |listed: &Command, id| format!("{}, room for {}", listed.name, forces.room(id));
        fields::or_none("nothing".into(), ships.map(|(nth, (listed, built))| (nth, with_room(listed, built.id()))))
    };
    let hint = "It takes the ships' place and date, with those under it that stand with it.";
    let shown = command.aboard.as_deref().unwrap_or("nothing");
    match fields::choose(ui, "Aboard", hint, shown, carriers) {
        Some(Some(ships)) => form.work.scenario.sides[side].embark(index, ships),
        Some(None) => edit::put_ashore(&mut form.work.scenario, side, index),
        None => {}
    }
    form.built_command(side, index).is_some_and(|built| built.position.aboard.is_some())
}

pub fn ship_fields(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) {
    let (theatre, kind) = (form.work.built.theatre.clone(), form.work.scenario.sides[side].commands[index].kind);
    if kind.is_naval() {
        totals(form, ui, side, index);
    }
    let command = &mut form.work.scenario.sides[side].commands[index];
    if kind == CommandKind::Fleet || !command.squadrons.is_empty() {
        squadrons(ui, command, &theatre.rules);
    }
    if kind.is_naval() {
        passengers(form, ui, side, index);
    }
}

fn totals(form: &EditForm, ui: &mut Ui, side: usize, index: usize) {
    let Some(id) = form.built_command(side, index).map(|built| built.id()) else { return };
    let forces = form.forces();
    let total = |figure: fn(&Ships, &Rules) -> u32| forces.total(id, figure);
    widgets::section(ui, "Its ships");
    widgets::card(ui, |ui| {
        let [strength, men] = [total(Ships::strength), total(Ships::crews)].map(thousands);
        ui.label(format!("Strength {strength}, with {men} men"));
        let (laden, capacity) = (forces.laden(id), forces.capacity(id));
        let holds = format!("Carries {}, with {laden} aboard", count(capacity as usize, "regiment"));
        if laden > capacity {
            widgets::complaint(ui, &holds)
        } else {
            _ = ui.label(holds)
        }
        ui.label(format!("Upkeep {} a week out of port", count(total(Ships::upkeep) as usize, "talent")));
        if total(Ships::upkeep) > form.work.scenario.sides[side].treasury {
            widgets::complaint(ui, "That is more than its side's treasury holds.");
        }
        ui.label(widgets::muted(if forces.draws_deep(id) { "Too deep for rivers." } else { "It can use rivers." }));
    });
}

fn passengers(form: &mut EditForm, ui: &mut Ui, side: usize, ships: usize) {
    let own = &form.work.scenario.sides[side];
    let (aboard, mut chosen) = (own.passengers_of(ships), None);
    widgets::section(ui, "Troops aboard");
    let landed = fields::lines(ui, "passenger", aboard.len(), |ui, nth| {
        if fields::level(ui, egui::Link::new(&own.commands[aboard[nth]].name)).clicked() {
            chosen = Some(Element::Command(side, aboard[nth]));
        }
    });
    let others = || {
        let troops =
            own.commands.iter().enumerate().filter(|(nth, other)| !other.kind.is_naval() && !aboard.contains(nth));
        troops.map(|(nth, other)| (nth, other.name.clone())).collect()
    };
    if let Some(troops) = widgets::choose(ui, "New passenger", "Put troops aboard…", others) {
        form.work.scenario.sides[side].embark(troops, ships);
    }
    landed.into_iter().for_each(|nth| edit::put_ashore(&mut form.work.scenario, side, aboard[nth]));
    chosen.into_iter().for_each(|chosen| form.select(chosen));
}

fn squadrons(ui: &mut Ui, fleet: &mut Command, rules: &Rules) {
    widgets::section(ui, &format!("Squadrons: {} of {}", fleet.squadrons.len(), Ships::MOST_SQUADRONS));
    let hint = "Of each squadron that has none of its own.";
    fields::one_of(ui, "Quality", hint, &mut fleet.quality, &Quality::ALL.map(|quality| (quality, quality.name())));
    let kinds = || rules.ship_types.iter().map(|kind| kind.name.clone()).collect::<Vec<_>>();
    if fleet.squadrons.len() < Ships::MOST_SQUADRONS {
        let added = widgets::choose(ui, "New squadron", "Add a squadron…", || fields::by_name(kinds()));
        fleet.squadrons.extend(added.map(|kind| Squadron { kind, ..Squadron::default() }));
    }
    fields::list(ui, "squadron", &mut fleet.squadrons, |ui, squadron| {
        widgets::card(ui, |ui| {
            fields::pick(ui, "Type", &mut squadron.kind, kinds);
            ui.horizontal(|ui| {
                fields::narrow(ui, 96.0, |ui| fields::line(ui, "Squadron's name", &mut squadron.name, "no name"));
                let qualities = or_inherited("as the fleet", &Quality::ALL, Quality::name);
                fields::among(ui, "Its quality", &mut squadron.quality, &qualities);
            });
            if let Some(kind) = rules.ship_type_named(&squadron.kind) {
                let ShipType { power, carries, supply, .. } = rules.ship_type(kind);
                ui.label(widgets::muted(format!("Power {power}, carries {carries}, upkeep {supply}")));
            }
        });
    });
}
