//! Deleting what is selected. It asks first if more would go than can be seen to.

use egui::Context;

use super::files::Dialog;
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
                let (side, under) = (&scenario.sides[side], scenario.sides[side].branch(command).len() - 1);
                (under > 0)
                    .then(|| format!("{} has {} under it.", side.commands[command].name, count(under, "command")))
            }
            Selection::Side(side) => Some(&scenario.sides[side])
                .filter(|side| !side.commands.is_empty())
                .map(|side| format!("{} has {}.", side.name, count(side.commands.len(), "command"))),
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
            (Some(2), Selection::Command(side, command)) => {
                self.remove(|scenario| scenario.sides[side].remove_alone(command))
            }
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
            Selection::Command(side, command) => scenario.sides[side].remove_branch(command),
        });
    }

    pub(super) fn remove(&mut self, removal: impl FnOnce(&mut Scenario)) {
        self.selection = None;
        self.tools.finish();
        self.rearrange(|scenario| {
            removal(scenario);
            Vec::new()
        });
    }
}
