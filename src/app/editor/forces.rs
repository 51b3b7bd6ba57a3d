//! The Forces tab: every side's order of battle as a tree, rearranged by dragging.

use egui::{Align2, DragAndDrop, Rect, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::{Editor, Selection};
use crate::app::theme::{self, icon, livery, widgets};
use crate::model::{CommandKind, SideId};
use crate::scenario::MOST_SIDES;
use crate::scenario::edit::Destination;
use crate::scenario::format::Place;
use crate::text::capitalised;

const ROW: f32 = 28.0;
const INDENT: f32 = 13.0;

/// A command being dragged: its side and its place there.
#[derive(Clone, Copy)]
struct Carried(usize, usize);

impl Editor {
    /// Where a new or pasted command goes.
    fn destination(&self) -> Option<Destination> {
        match self.selection? {
            Selection::Side(side) => Some(Destination { side, command: None }),
            Selection::Command(side, command) => Some(Destination { side, command: Some(command) }),
            _ => None,
        }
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
        let rows: Vec<(Destination, usize)> = sides
            .flat_map(|(side, listed)| {
                let commands = listed
                    .tree()
                    .into_iter()
                    .map(move |(index, depth)| (Destination { side, command: Some(index) }, depth + 1));
                std::iter::once((Destination { side, command: None }, 0)).chain(commands)
            })
            .collect();
        let mut scroll = ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = rows
            .iter()
            .position(|row| Some(row.0) == self.destination())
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
        let exists =
            |carried: &Carried| Selection::Command(carried.0, carried.1).exists_in(&self.work.scenario, self.on);
        if let Some((Carried(side, command), to)) = dropped.inner.filter(|(carried, _)| exists(carried)) {
            let mut moved = None;
            self.rearrange(|scenario| {
                let moves = scenario.changes_of_side((side, command), to);
                moved = scenario.move_branch((side, command), to);
                moves
            });
            self.selection = moved.map(|index| Selection::Command(to.side, index)).or(self.selection);
        }
    }

    fn force_buttons(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Add");
        let to = self.destination();
        let kinds = [CommandKind::Headquarters, CommandKind::Infantry, CommandKind::Mixed, CommandKind::Cavalry].map(|kind| {
            let hint = "Under the selected headquarters, or beside the selected division. Select a side or a command first.";
            let name = if kind.is_division() { capitalised(kind.name()) } else { "HQ".into() };
            widgets::Segment { enabled: to.is_some(), ..widgets::segment(kind, name, hint) }
        });
        if let Some((kind, to)) = widgets::segmented(ui, ui.available_width(), None, kinds).zip(to) {
            self.selection = Some(Selection::Command(to.side, self.work.scenario.add_command(to, kind)));
        }
        ui.horizontal(|ui| {
            let most = if self.work.scenario.battle.is_some() { 2 } else { MOST_SIDES };
            if ui.add_enabled(self.work.scenario.sides.len() < most, egui::Button::new("New side")).clicked() {
                self.selection = Some(Selection::Side(self.work.scenario.add_side()));
            }
            if widgets::icon_button(
                ui,
                icon::COPY,
                "Copy, with all under it (Ctrl+C)",
                to.is_some_and(|to| to.command.is_some()),
            )
            .clicked()
            {
                self.copy();
            }
            if widgets::icon_button(ui, icon::CLIPBOARD, "Paste (Ctrl+V)", to.is_some() && !self.clipboard.is_empty())
                .clicked()
            {
                self.paste();
            }
        });
        widgets::section(ui, "Orders of battle");
    }

    /// Returns a command that was dropped on it.
    fn force_row(&mut self, ui: &mut Ui, row: Destination, depth: usize) -> Option<Carried> {
        let (side, livery) = (&self.work.scenario.sides[row.side], livery(SideId::at(row.side)));
        let command = row.command.map(|index| &side.commands[index]);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click_and_drag());
        let (name, selected) = (command.map_or(&side.name, |command| &command.name), self.destination() == Some(row));
        response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, selected, name));
        let (painter, left) = (ui.painter_at(rect), rect.left() + 6.0 + depth.saturating_sub(1).min(5) as f32 * INDENT);
        if selected || response.hovered() {
            painter.rect_filled(rect, 4, if selected { theme::CONTROL } else { theme::CARD });
        }
        if let Some(command) = command {
            livery.block(
                &painter,
                Rect::from_min_size(pos2(left, rect.top() + 5.0), vec2(26.0, 18.0)),
                Some(command.kind),
                1.0,
            );
            let named = painter.text(
                pos2(left + 34.0, rect.center().y),
                Align2::LEFT_CENTER,
                name,
                theme::plain(13.0),
                theme::TEXT,
            );
            let place = match (command.arrives.as_ref().or(command.joins.as_ref()), &command.at) {
                (Some(date), _) => format!("due {date}"),
                (None, Place::Town(town)) => town.clone(),
                (None, Place::Hex(col, row)) => format!("hex {col}.{row}"),
            };
            painter.text(
                named.right_center() + vec2(8.0, 0.5),
                Align2::LEFT_CENTER,
                place,
                theme::plain(11.0),
                theme::MUTED,
            );
        } else {
            let named =
                painter.text(pos2(left, rect.center().y), Align2::LEFT_CENTER, name, theme::bold(14.0), livery.light);
            if let Some(part) = self.work.scenario.battle.as_ref().and(["attacking", "defending"].get(row.side)) {
                let at = named.right_center() + vec2(8.0, 0.5);
                painter.text(at, Align2::LEFT_CENTER, part, theme::plain(11.0), theme::MUTED);
            }
        }
        if response.dnd_hover_payload::<Carried>().is_some() {
            match command.is_some_and(|command| command.kind.is_division()) {
                true => painter.hline(rect.x_range(), rect.top() + 1.0, (2.0, theme::GOLD)),
                false => painter.rect_stroke(rect, 4, (2.0, theme::GOLD), StrokeKind::Inside),
            };
        }
        if let Some(index) = row.command.filter(|_| response.drag_started()) {
            DragAndDrop::set_payload(ui.ctx(), Carried(row.side, index));
        }
        if response.clicked() || response.drag_started() {
            self.selection =
                Some(row.command.map_or(Selection::Side(row.side), |index| Selection::Command(row.side, index)));
        }
        response.dnd_release_payload::<Carried>().map(|carried| *carried)
    }
}
