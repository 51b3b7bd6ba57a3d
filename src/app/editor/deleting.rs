//! Deleting what is selected. It asks first if more would go than can be seen to.

use egui::Context;

use super::dialog::Dialog;
use super::{Editor, Selection};
use crate::app::theme::widgets;
use crate::scenario::edit::WhichMap;
use crate::scenario::format::Scenario;
use crate::text::count;

impl Editor {
    pub(super) fn delete_selection(&mut self) {
        match self.selection.filter(|selection| selection.exists_in(&self.work.scenario, self.on)) {
            Some(selection) if self.also_lost(selection).is_some() => self.dialog = Some(Dialog::Delete(selection)),
            Some(selection) => self.delete(selection),
            None => {}
        }
    }

    /// A sentence on what would go with it.
    fn also_lost(&self, selection: Selection) -> Option<String> {
        let scenario = &self.work.scenario;
        match selection {
            Selection::Command(side, command) => {
                let side = &scenario.sides[side];
                let (name, branch) = (&side.commands[command].name, side.branch(command));
                let aboard = branch.iter().filter(|&&ships| side.commands[ships].kind.is_naval());
                let mut aboard = aboard.flat_map(|&ships| side.passengers_of(ships));
                let landing =
                    if aboard.any(|troops| !branch.contains(&troops)) { " Troops aboard go ashore." } else { "" };
                (branch.len() > 1)
                    .then(|| format!("{name} has {} under it.{landing}", count(branch.len() - 1, "command")))
            }
            Selection::Side(side) => {
                let side = &scenario.sides[side];
                let parts = [(side.commands.len(), "command"), (side.characters.len(), "character")];
                let parts: Vec<_> =
                    parts.into_iter().filter(|part| part.0 > 0).map(|part| count(part.0, part.1)).collect();
                (!parts.is_empty()).then(|| format!("{} has {}.", side.name, parts.join(" and ")))
            }
            Selection::Town(town) if self.on == WhichMap::Main => {
                let name = &scenario.map.towns[town].name;
                scenario.battlefield_of(name).map(|_| format!("{name} has a battlefield of its own."))
            }
            _ => None,
        }
    }

    /// Returns whether it stays open.
    pub(super) fn ask_about_deleting(&mut self, context: &Context, selection: Selection) -> bool {
        let Some(text) = self.also_lost(selection) else { return false };
        let answers = ["Delete all", "Cancel", "Only the headquarters"];
        let offered = if matches!(selection, Selection::Command(..)) { &answers[..] } else { &answers[..2] };
        match (widgets::question(context, "Delete all of it?", &text, offered, 1), selection) {
            (None, _) => return true,
            (Some(0), _) => self.delete(selection),
            (Some(2), Selection::Command(side, command)) => self.remove(|scenario| {
                scenario.sides[side].remove_alone(command);
                scenario.settle();
            }),
            _ => {}
        }
        false
    }

    fn delete(&mut self, selection: Selection) {
        let on = self.on;
        self.remove(|scenario| match selection {
            Selection::Town(town) => scenario.remove_town(on, town),
            Selection::Road(road) => drop(scenario.map_of_mut(on).roads.remove(road)),
            Selection::River(river) => scenario.map_of_mut(on).keeping_crossings(|map| drop(map.rivers.remove(river))),
            Selection::Side(side) => scenario.remove_side(side),
            Selection::Command(side, command) => {
                scenario.sides[side].remove_branch(command);
                scenario.settle();
            }
            Selection::Character(side, index) => scenario.sides[side].remove_character(index),
        });
    }

    pub(super) fn remove(&mut self, removal: impl FnOnce(&mut Scenario)) {
        self.selection = None;
        self.tools.finish();
        self.prune(removal);
    }

    /// For an edit that may delete parts of things.
    pub(super) fn prune(&mut self, edit: impl FnOnce(&mut Scenario)) {
        self.rearrange(|scenario| {
            edit(scenario);
            Vec::new()
        });
    }
}
