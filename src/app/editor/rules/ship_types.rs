//! A scenario's own kinds of ships.

use egui::Ui;

use super::regiment_types::DEPTHS;
use crate::app::editor::{EditForm, fields};
use crate::app::theme::widgets;
use crate::model::{Rules, ShipType};
use crate::scenario::edit;

pub fn ship_types(form: &mut EditForm, ui: &mut Ui, stock: &Rules) {
    widgets::section(ui, "Ship types");
    ui.label(widgets::muted(
        "Ship types give the figures of one squadron. Those of a type that you remove become the nearest stock type.",
    ));
    let scenario = &mut form.work.scenario;
    let removed = fields::lines(ui, "ship type", scenario.rules.ship_types.len(), |ui, index| {
        if index == form.sought.item {
            fields::seek(ui, &mut form.sought.field, "ship_types");
        }
        widgets::card(ui, |ui| {
            let own = &scenario.rules.ship_types;
            let others = own.iter().enumerate().filter(|other| other.0 != index).map(|other| other.1);
            // Its squadrons could not be told from the stock type's afterwards.
            let stock = stock.ship_types.iter().filter(|_| edit::depends_on_ship_type(scenario, index));
            let taken = others.chain(stock).map(|kind| &kind.name);
            if let Some(name) = fields::name(ui, "Ships' name", &own[index].name, taken, |_| false) {
                edit::rename_ship_type(scenario, index, &name);
            }
            figures(ui, &mut scenario.rules.ship_types[index]);
        });
    });
    let models = || stock.ship_types.iter().map(|kind| (kind.clone(), kind.name.clone())).collect();
    let added = fields::narrow(ui, 240.0, |ui| widgets::choose(ui, "New ship type", "Add one, starting from…", models));
    added.into_iter().for_each(|model| edit::add_ship_type(scenario, model));
    removed.into_iter().for_each(|index| form.prune(|scenario| edit::remove_ship_type(scenario, index)));
}

fn figures(ui: &mut Ui, kind: &mut ShipType) {
    fields::number(ui, "Crews", "Men, who are lost with it.", &mut kind.men, 0..=u16::MAX);
    let hint = "What it deals out in a fight, and what it takes to disable it.";
    fields::number(ui, "Power", hint, &mut kind.power, 1..=1000);
    fields::number(ui, "Carries", "Regiments.", &mut kind.carries, 0..=u8::MAX);
    fields::number(ui, "Upkeep", "Talents for a week outside a friendly port.", &mut kind.supply, 0..=u16::MAX);
    fields::number(ui, "Cost", "Talents, of which a prize yields a part.", &mut kind.cost, 0..=u16::MAX);
    fields::one_of(ui, "Scouts learn", "The most that it finds out about an enemy.", &mut kind.scouting, &DEPTHS);
    fields::number(ui, "Siege", "Its worth against walls.", &mut kind.siege, 0..=u8::MAX);
    ui.checkbox(&mut kind.deep, "Too deep for rivers");
}
