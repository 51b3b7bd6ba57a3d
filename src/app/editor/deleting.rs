//! Deleting what is selected. It asks first if more would go than can be seen to.

use egui::Context;

use super::dialog::Dialog;
use super::focus::Selection;
use super::form::{Form, Intent};
use crate::app::theme::widgets;
use crate::scenario::edit;
use crate::scenario::edit::WhichMap;
use crate::text::count;

pub fn delete_selection(form: &mut Form) {
    match form.focus.selection.filter(|selection| selection.exists_in(&form.work.scenario, form.focus.on)) {
        Some(selection) if also_lost(form, selection).is_some() => form.ask(Intent::Open(Dialog::Delete(selection))),
        Some(selection) => delete(form, selection),
        None => {}
    }
}

/// A sentence on what would go with it.
fn also_lost(form: &Form, selection: Selection) -> Option<String> {
    let scenario = &form.work.scenario;
    match selection {
        Selection::Command(side, command) => {
            let side = &scenario.sides[side];
            let (name, branch) = (&side.commands[command].name, side.branch(command));
            let aboard = branch.iter().filter(|&&ships| side.commands[ships].kind.is_naval());
            let mut aboard = aboard.flat_map(|&ships| side.passengers_of(ships));
            let landing = if aboard.any(|troops| !branch.contains(&troops)) { " Troops aboard go ashore." } else { "" };
            (branch.len() > 1).then(|| format!("{name} has {} under it.{landing}", count(branch.len() - 1, "command")))
        }
        Selection::Side(side) => {
            let side = &scenario.sides[side];
            let parts = [(side.commands.len(), "command"), (side.characters.len(), "character")];
            let parts: Vec<_> = parts.into_iter().filter(|part| part.0 > 0).map(|part| count(part.0, part.1)).collect();
            (!parts.is_empty()).then(|| format!("{} has {}.", side.name, parts.join(" and ")))
        }
        Selection::Town(town) if form.focus.on == WhichMap::Main => {
            let name = &scenario.map.towns[town].name;
            scenario.battlefield_of(name).map(|_| format!("{name} has a battlefield of its own."))
        }
        _ => None,
    }
}

/// Returns whether it stays open.
pub fn ask_about_deleting(form: &mut Form, context: &Context, selection: Selection) -> bool {
    let Some(text) = also_lost(form, selection) else { return false };
    let answers = ["Delete all", "Cancel", "Only the headquarters"];
    let offered = if matches!(selection, Selection::Command(..)) { &answers[..] } else { &answers[..2] };
    match (widgets::question(context, "Delete all of it?", &text, offered, 1), selection) {
        (None, _) => return true,
        (Some(0), _) => delete(form, selection),
        (Some(2), Selection::Command(side, command)) => form.remove(|scenario| {
            scenario.sides[side].remove_alone(command);
            edit::settle(scenario);
        }),
        _ => {}
    }
    false
}

fn delete(form: &mut Form, selection: Selection) {
    let on = form.focus.on;
    form.remove(|scenario| match selection {
        Selection::Town(town) => edit::remove_town(scenario, on, town),
        Selection::Road(road) => drop(scenario.map_of_mut(on).roads.remove(road)),
        Selection::River(river) => scenario.map_of_mut(on).keeping_crossings(|map| drop(map.rivers.remove(river))),
        Selection::Side(side) => edit::remove_side(scenario, side),
        Selection::Command(side, command) => {
            scenario.sides[side].remove_branch(command);
            edit::settle(scenario);
        }
        Selection::Character(side, index) => scenario.sides[side].remove_character(index),
    });
}
