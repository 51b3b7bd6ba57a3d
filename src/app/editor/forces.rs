//! The Forces tab: every side's order of battle as a tree, rearranged by dragging.

use egui::{ScrollArea, Ui};

use super::force_rows::ROW;
use super::{Editor, Selection};
use crate::app::keys::Shortcut;
use crate::app::theme::{icon, widgets};
use crate::model::CommandKind;
use crate::scenario::MOST_SIDES;
use crate::scenario::edit::Destination;
use crate::text::capitalised;

impl Selection {
    /// Where a command that is put here goes.
    pub(super) fn destination(self) -> Option<Destination> {
        let command = if let Self::Command(_, command) = self { Some(command) } else { None };
        Some(Destination { side: self.side()?, command })
    }
}

impl Editor {
    fn destination(&self) -> Option<Destination> {
        self.selection?.destination()
    }

    pub(super) fn copy(&mut self) {
        if let Some(Selection::Command(side, command)) = self.selection {
            self.clipboard = self.work.scenario.sides[side].copy_branch(command);
        }
    }

    pub(super) fn paste(&mut self) {
        if let Some(to) = self.destination().filter(|_| !self.clipboard.is_empty()) {
            self.selection = Some(Selection::Command(to.side, self.work.scenario.paste(to, &self.clipboard)));
        }
    }

    pub(super) fn forces(&mut self, ui: &mut Ui) {
        self.force_buttons(ui);
        let sides = self.work.scenario.sides.iter().enumerate();
        let rows: Vec<(Selection, usize)> = sides
            .flat_map(|(side, listed)| {
                let commands =
                    listed.tree().into_iter().map(move |(index, depth)| (Selection::Command(side, index), depth));
                let characters = (0..listed.characters.len()).map(move |index| (Selection::Character(side, index), 0));
                std::iter::once((Selection::Side(side), 0)).chain(commands).chain(characters)
            })
            .collect();
        let mut scroll = ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = rows
            .iter()
            .position(|row| Some(row.0) == self.selection)
            .filter(|_| self.sought.take_if(|field| *field == "sides").is_some())
        {
            scroll = scroll.vertical_scroll_offset((row as f32 - 3.0).max(0.0) * ROW);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let dropped = scroll.show_rows(ui, ROW, rows.len(), |ui, range| {
            rows[range].iter().fold(None, |dropped, &(row, depth)| {
                self.force_row(ui, row, depth).map(|carried| (carried, row)).or(dropped)
            })
        });
        if let Some((carried, target)) = dropped.inner {
            self.drop_on(carried, target);
        }
    }

    fn force_buttons(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Add");
        let (to, is_campaign) = (self.destination(), self.work.scenario.battle.is_none());
        let on_land = [CommandKind::Headquarters, CommandKind::Infantry, CommandKind::Mixed, CommandKind::Cavalry];
        self.kind_buttons(ui, &on_land);
        if is_campaign {
            self.kind_buttons(ui, &[CommandKind::Fleet, CommandKind::Armada, CommandKind::TaskForce]);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 7.0;
            if is_campaign {
                let hint = "An agent, or with a command selected one of its staff. Select a side or a command first.";
                let button = ui.add_enabled(to.is_some(), egui::Button::new("Character"));
                if let Some(to) =
                    button.on_hover_text(hint).on_disabled_hover_text(hint).clicked().then_some(to).flatten()
                {
                    self.selection = Some(Selection::Character(to.side, self.work.scenario.add_character(to)));
                }
            }
            let most = if is_campaign { MOST_SIDES } else { 2 };
            if ui.add_enabled(self.work.scenario.sides.len() < most, egui::Button::new("New side")).clicked() {
                self.selection = Some(Selection::Side(self.work.scenario.add_side()));
            }
            if widgets::icon_button(
                ui,
                icon::COPY,
                &Shortcut::Copy.hint(ui, "Copy, with all under it"),
                to.is_some_and(|to| to.command.is_some()),
            )
            .clicked()
            {
                self.copy();
            }
            if widgets::icon_button(
                ui,
                icon::CLIPBOARD,
                &Shortcut::Paste.hint(ui, "Paste"),
                to.is_some() && !self.clipboard.is_empty(),
            )
            .clicked()
            {
                self.paste();
            }
        });
        widgets::section(ui, "Orders of battle");
    }

    fn kind_buttons(&mut self, ui: &mut Ui, kinds: &[CommandKind]) {
        let to = self.destination();
        let segments = kinds.iter().map(|&kind| {
            let purpose = match kind {
                CommandKind::Fleet => "Up to ten squadrons of ships.",
                CommandKind::Armada => "A headquarters over fleets, which sails with them.",
                CommandKind::TaskForce => "A headquarters on land, over both troops and ships.",
                _ => "Under the selected headquarters, or beside the selected division.",
            };
            let name = if kind == CommandKind::Headquarters { "HQ".into() } else { capitalised(kind.name()) };
            let hint = format!("{purpose} Select a side or a command first.");
            widgets::Segment { enabled: to.is_some(), ..widgets::segment(kind, name, hint) }
        });
        if let Some((kind, to)) = widgets::segmented(ui, ui.available_width(), None, segments).zip(to) {
            self.selection = Some(Selection::Command(to.side, self.work.scenario.add_command(to, kind)));
        }
    }
}
