//! The map in play: what is drawn on it, and what the pointer does there.

mod action;
mod cities;
mod control;
mod drawing;
mod gathering;
mod ghosts;
mod layers;
mod legend;
mod marks;
mod people;
mod pieces;
pub mod plans;
mod reach;
mod supply;
mod tooltip;
mod voyages;

use egui::{PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

pub use cities::{is_plundered, straits};
pub use drawing::Sketch;
pub use layers::Layer;

use super::Desk;
use super::sending::Way;
use super::writing::Manner;
use crate::app::chart::{Backdrop, Canvas, cell_under};
use crate::app::theme::{self, livery};
use crate::map::{Cell, LegId, TownId};
use crate::model::{ChainOfCommand, CommandId, TurnLength};

/// How far from a town, in points, a right-click still means that town.
const FORGIVENESS: f32 = 48.0;

/// Something on the map that can be pointed at.
#[derive(Clone)]
pub enum Target {
    Commands(Vec<CommandId>),
    /// Characters who are alone or head companies.
    People(Cell, Vec<CommandId>),
    /// Where they are expected to be.
    Ghosts(Cell, Vec<CommandId>),
    /// Reinforcements.
    Due(Cell, crate::model::Day, Vec<CommandId>),
    Reports(Cell),
    Sails(Cell),
    Note(Cell, Note),
    Couriers(Cell),
    Contact(Cell),
    Town(TownId),
    Road(LegId),
    Ground(Cell),
}

/// A heading, and the lines under it.
type Note = (String, Vec<String>);

/// What was drawn where, the topmost last.
pub type Hits = Vec<(Rect, Target)>;

impl Desk {
    pub(super) fn map(&mut self, ui: &mut Ui) -> Backdrop {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Map"));
        let boxing = ui.input(|input| input.modifiers.shift);
        self.camera.follow_pointer(
            &response,
            if boxing { &[PointerButton::Middle] } else { &[PointerButton::Primary, PointerButton::Middle] },
        );
        let atlas = self.atlas.clone();
        let canvas = Canvas::new(ui, rect, &atlas, self.camera.lens(rect, atlas.bounds));
        let mut hits = Hits::new();
        canvas.draw_weather(self.view.weather);
        self.draw_washes(&canvas);
        canvas.draw_ways();
        if self.is_open() {
            self.draw_reach(&canvas);
            self.draw_lines(&canvas);
            self.draw_the_brief(&canvas);
            self.draw_routes(&canvas);
        }
        let known = self.before.as_ref().filter(|_| self.playback.is_some()).unwrap_or(&self.view);
        self.draw_siege_lines(&canvas);
        canvas.draw_towns(|town| self.owner_shown(town));
        self.draw_pieces(&canvas, &mut hits);
        if self.is_open() {
            self.draw_prospects(&canvas, &mut hits);
            self.draw_badges(&canvas, &mut hits);
            self.draw_nights(&canvas, &hits);
            self.tag_the_bottleneck(&canvas);
        }
        self.draw_notices(&canvas);
        let dots = known
            .reports()
            .map(|report| (report.cell, report.side))
            .chain(known.fleet_reports().map(|report| (report.cell, report.side)))
            .chain(known.characters.iter().filter(|one| one.is_active()).map(|one| (one.cell, known.side)))
            .chain(known.commands.iter().map(|command| (command.cell(), known.side)));
        self.minimap.show(ui, &canvas, &mut self.camera, dots.map(|(cell, side)| (cell, livery(side).colour)));
        if self.playback.is_none() && self.dialog.is_none() {
            self.point(ui, &canvas, &hits, &response, boxing);
        }
        self.show_insets(ui, rect);
        canvas.backdrop()
    }

    pub fn draw_notices(&self, canvas: &Canvas) {
        if let Some((cell, left)) = self.beacon {
            let swell = (left * 1.7).fract();
            canvas.painter.circle_stroke(
                canvas.at(cell),
                canvas.town_radius() + 8.0 + 44.0 * swell,
                (4.0, theme::JAM.gamma_multiply(1.0 - swell)),
            );
        }
        let text = self
            .playback
            .as_ref()
            .map(|playback| playback.caption())
            .or(self.announcement.as_ref().map(|line| line.0.as_str()));
        if let Some(text) = text {
            let galley = canvas.painter.layout_no_wrap(text.into(), theme::serif(22.0), theme::TEXT);
            let rect = Rect::from_center_size(
                canvas.painter.clip_rect().center_top() + vec2(0.0, 34.0),
                galley.size() + vec2(36.0, 12.0),
            );
            canvas.painter.rect_filled(rect, 6, theme::PANEL);
            canvas.painter.galley(rect.min + vec2(18.0, 6.0), galley, theme::TEXT);
        }
    }

    fn point(&mut self, ui: &Ui, canvas: &Canvas, hits: &Hits, response: &Response, boxing: bool) {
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
            if modifiers.command && self.selected().next().is_some_and(|first| first.kind().is_naval()) {
                self.sail_to(cell, self.way, true);
            } else if self.selected().next().is_some() && (modifiers.command || self.chosen_way() == Some(Way::Steps)) {
                self.add_steps(&[cell], true);
            } else {
                self.send_to(cell, modifiers.shift.then_some(Manner::Alone), self.chosen_way());
            }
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
    fn hex_meant(&self, canvas: &Canvas, target: Option<&Target>, pointer: Pos2) -> Option<Cell> {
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
            Target::Road(_) | Target::Ground(_) => {
                let town = canvas.town_near(pointer, canvas.town_radius() + FORGIVENESS).filter(|_| forgives);
                town.map(|town| map[town].cell).or(cell_under(map, canvas.lens.to_map(pointer)))
            }
        }
    }
}

pub fn target_at(canvas: &Canvas, hits: &Hits, pointer: Pos2) -> Option<Target> {
    let piece = hits.iter().rfind(|hit| hit.0.contains(pointer)).map(|hit| hit.1.clone());
    let town = || canvas.town_near(pointer, canvas.town_radius() + 8.0).map(Target::Town);
    let ground = || cell_under(canvas.map(), canvas.lens.to_map(pointer)).map(Target::Ground);
    piece.or_else(town).or_else(|| canvas.road_near(pointer).map(Target::Road)).or_else(ground)
}
