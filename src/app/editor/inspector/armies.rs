//! A side's armies: who is in each, what it falls back on, and its will.

use egui::Ui;

use crate::app::editor::{EditForm, fields};
use crate::app::theme::widgets;
use crate::scenario::edit::{self, same};

pub fn armies(form: &mut EditForm, ui: &mut Ui, side: usize) {
    widgets::section(ui, "Armies");
    ui.label(widgets::muted("Each has its own will to fight. With none listed, the whole side is one army."));
    let number = form.work.scenario.sides[side].armies.len();
    if let Some(removed) = fields::lines(ui, "army", number, |ui, index| army(form, ui, side, index)) {
        form.prune(|scenario| edit::remove_army(scenario, side, removed));
    }
    if ui.add(widgets::secondary("Add an army")).clicked() {
        edit::add_army(&mut form.work.scenario, side);
    }
}

fn army(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) {
    let (towns, scenario) = (form.town_names(), &mut form.work.scenario);
    let current = &scenario.sides[side].armies[index].name;
    let others = scenario.sides.iter().flat_map(|side| side.army_names()).filter(|name| !std::ptr::eq(*name, current));
    if let Some(name) = fields::name(ui, "Army", current, others, |_| false) {
        edit::rename_army(scenario, side, index, &name);
    }
    let its = &scenario.sides[side];
    let is_free = |name: &&String| its.armies.iter().flat_map(|army| &army.commands).all(|taken| !same(taken, name));
    let free = || fields::by_name(its.commands.iter().map(|command| &command.name).filter(is_free).cloned());
    let hint = "Each brings all that is under it, and the first one's leader commands the army. The side's first army has the rest.";
    let added = fields::choose(ui, "Commands", hint, "Add one…", free);
    let (usual, army) = (its.morale.usual_will(), &mut scenario.sides[side].armies[index]);
    army.commands.extend(added);
    fields::list(ui, "command of the army", &mut army.commands, |ui, name| {
        _ = fields::level(ui, egui::Label::new(name.as_str()).truncate())
    });
    let hint = "Its routed troops flee toward the nearest, and it loses will with them. With none, it has the side's.";
    army.bases.extend(fields::choose(ui, "Its bases", hint, "Add a town…", || fields::by_name(towns())));
    fields::list(ui, "base of the army", &mut army.bases, |ui, base| {
        fields::pick(ui, "Base of the army", base, &towns)
    });
    fields::optional(
        ui,
        "Capital",
        "It loses much will while the enemy holds this town.",
        &mut army.capital,
        "none",
        &towns,
    );
    fields::number_or_usual(ui, ("Will", "At the start. At 0 it breaks."), &mut army.will, usual, 1..=100);
    ui.checkbox(&mut army.auxiliary, "Auxiliary").on_hover_text("It does not keep the war going by itself.");
    super::heraldry::flag(ui, "A flag other than its side's", side, &mut army.flag);
    ui.add_space(8.0);
}
