//! What the pointer finds on the map, and what its clicks mean.

use egui::{PointerButton, Pos2, Rect, Response, StrokeKind, Ui};

use super::{Hits, Target};
use crate::app::chart::{Canvas, cell_under};
use crate::app::desk::Desk;
use crate::app::desk::sending::Way;
use crate::app::desk::writing::Manner;
use crate::app::theme;
use crate::map::Cell;
use crate::model::{ChainOfCommand, CommandId, TurnLength};

/// How far from a town, in points, a right-click still means that town.
pub const FORGIVENESS: f32 = 48.0;

impl Desk {
    pub(super) fn point(&mut self, ui: &Ui, canvas: &Canvas, hits: &Hits, response: &Response, boxing: bool) {
        if boxing {
            self.select_in_box(ui, canvas, hits, response);
        }
        if self.is_open() && self.planner.is_none() && self.draw_by_hand(ui, canvas, response) {
            return;
        }
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !response.dragged())
        else {
            return;
        };
        let (target, modifiers) = (target_at(canvas, hits, pointer), ui.input(|input| input.modifiers));
        let destination =
            self.hex_meant(canvas, target.as_ref(), pointer).filter(|_| self.is_open() && self.planner.is_none());
        if let Some(cell) =
            destination.filter(|_| !self.selection.is_empty() && !matches!(target, Some(Target::Commands(_))))
        {
            canvas.mark_destination(cell, (2.5, theme::STAR).into());
        }
        if self.planning().is_some() {
            self.point_for_the_staff(ui, canvas, response, target.as_ref(), pointer);
        } else if let Some(cell) = destination.filter(|_| response.secondary_clicked()) {
            self.order_to(cell, modifiers.command, modifiers.shift.then_some(Manner::Alone));
        } else if response.clicked() {
            let chosen = match &target {
                Some(Target::Commands(ids)) if response.double_clicked() => {
                    ids.iter().flat_map(|&id| [vec![id], self.view.everything_under(id)].concat()).collect()
                }
                Some(Target::Commands(ids) | Target::People(_, ids) | Target::Ghosts(_, ids)) => ids.clone(),
                _ if let Some(cell) = destination.filter(|_| self.awaits_a_destination()) => {
                    return self.send_to(cell, None, self.way);
                }
                Some(Target::Town(town)) => self.commands_at(canvas.map()[*town].cell),
                Some(Target::Contact(cell)) => self.commands_at(*cell),
                _ => Vec::new(),
            };
            self.click_on(chosen, modifiers);
        }
        if response.clicked() || response.secondary_clicked() {
            ui.ctx().request_repaint();
        }
        // Bare ground says its piece only when the pointer has come to rest on it.
        let rested = ui.input(|input| input.pointer.time_since_last_movement() > 0.45);
        // The keyboard's cursor has a card of its own.
        let target = target.filter(|_| self.cursor.is_none());
        if let Some(target) = target.filter(|target| rested || !matches!(target, Target::Ground(_) | Target::Road(_))) {
            response.clone().on_hover_ui_at_pointer(|ui| self.describe(ui, &target));
        }
    }

    fn select_in_box(&mut self, ui: &Ui, canvas: &Canvas, hits: &Hits, response: &Response) {
        let id = response.id.with("box");
        if let Some(corners) = ui
            .input(|input| input.pointer.press_origin())
            .zip(response.interact_pointer_pos())
            .filter(|_| response.dragged_by(PointerButton::Primary))
        {
            let area = Rect::from_two_pos(corners.0, corners.1);
            canvas.painter.rect(area, 2, theme::GOLD.gamma_multiply(0.2), (1.5, theme::STAR), StrokeKind::Middle);
            ui.data_mut(|data| data.insert_temp(id, area));
        } else if let Some(area) =
            ui.data(|data| data.get_temp::<Rect>(id)).filter(|_| response.drag_stopped_by(PointerButton::Primary))
        {
            let caught = hits
                .iter()
                .filter(|hit| hit.0.intersects(area))
                .filter_map(|hit| if let Target::Commands(ids) = &hit.1 { Some(ids) } else { None });
            self.select(caught.flatten().copied().collect());
        }
    }

    fn commands_at(&self, cell: Cell) -> Vec<CommandId> {
        self.view.commands.iter().filter(|command| command.cell() == cell).map(|command| command.id()).collect()
    }

    /// Blocks stand beside their hex, so pointing at them is pointing at it.
    pub(super) fn hex_meant(&self, canvas: &Canvas, target: Option<&Target>, pointer: Pos2) -> Option<Cell> {
        let map = canvas.map();
        // A day's marches nearly all go to towns, so there a near miss is forgiven.
        let forgives = self.view.theatre.calendar.turn == TurnLength::Day
            && self.selected().all(|command| !command.is_afloat())
            && self.panel.carrier.is_none()
            && matches!(self.chosen_way(), None | Some(Way::Roads));
        match target? {
            Target::Town(town) => Some(map[*town].cell),
            Target::Commands(ids) => Some(self.command(*ids.first()?)?.cell()),
            Target::Due(cell, ..)
            | Target::Ghosts(cell, _)
            | Target::People(cell, _)
            | Target::Reports(cell)
            | Target::Sails(cell)
            | Target::Note(cell, _)
            | Target::Contact(cell)
            | Target::Couriers(cell) => Some(*cell),
            Target::Name(town) if forgives => Some(map[*town].cell),
            Target::Name(_) | Target::Road(_) | Target::Ground(_) => {
                let town = canvas.town_near(pointer, canvas.town_radius() + FORGIVENESS).filter(|_| forgives);
                town.map(|town| map[town].cell).or(cell_under(map, canvas.lens.to_map(pointer)))
            }
        }
    }
}

pub fn target_at(canvas: &Canvas, hits: &Hits, pointer: Pos2) -> Option<Target> {
    let piece = hits.iter().rfind(|hit| hit.0.contains(pointer)).map(|hit| hit.1.clone());
    let (name, piece) = if matches!(piece, Some(Target::Name(_))) { (piece, None) } else { (None, piece) };
    let town = || canvas.town_near(pointer, canvas.town_radius() + 8.0).map(Target::Town);
    let ground = || cell_under(canvas.map(), canvas.lens.to_map(pointer)).map(Target::Ground);
    piece.or_else(town).or(name).or_else(|| canvas.road_near(pointer).map(Target::Road)).or_else(ground)
}
