//! The map in play: what is drawn on it, and in what order.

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
mod plans;
mod pointer;
mod reach;
mod supply;
mod tooltip;
mod voyages;

use egui::{PointerButton, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

pub use cities::{is_plundered, straits};
pub use drawing::Sketch;
pub use layers::Layer;
pub use pointer::target_at;

use super::Desk;
use crate::app::chart::{Backdrop, Canvas, Minimap};
use crate::app::theme::{self, livery};
use crate::map::{Cell, LegId, TownId};
use crate::model::{Command, CommandId, SideId};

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
    /// A town's name or tag, which tells of the town but lies over other ground.
    Name(TownId),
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
        Minimap::make_room(&canvas);
        canvas.draw_weather(self.shown().weather);
        self.draw_washes(&canvas);
        canvas.draw_ways();
        if self.is_open() {
            self.draw_reach(&canvas);
            self.draw_lines(&canvas);
            self.draw_the_brief(&canvas);
            self.draw_routes(&canvas);
        }
        self.draw_siege_lines(&canvas);
        canvas.draw_sites(|town| self.shown().owner(town));
        self.draw_pieces(&canvas, &mut hits);
        self.draw_names(&canvas, &mut hits);
        if self.is_open() {
            self.draw_prospects(&canvas, &mut hits);
            self.draw_badges(&canvas, &mut hits);
            self.draw_nights(&canvas, &hits);
            self.tag_the_bottleneck(&canvas);
        }
        self.draw_notices(&canvas);
        let dots = self.dots().into_iter();
        self.minimap.show(ui, &canvas, &mut self.camera, dots.map(|(cell, side)| (cell, livery(side).colour)));
        if self.playback.is_none() && self.dialog.is_none() {
            self.point(ui, &canvas, &hits, &response, boxing);
        }
        self.show_insets(ui, rect);
        canvas.backdrop()
    }

    /// For the minimap: where each side is known to be at the moment shown.
    fn dots(&self) -> Vec<(Cell, SideId)> {
        let view = self.shown();
        let free = view.characters.iter().filter(|one| one.is_active() && one.command().is_none());
        let ashore = view.commands.iter().filter(|command| command.position.aboard.is_none());
        let own = free.map(|one| one.cell).chain(ashore.map(Command::cell)).map(|cell| (cell, view.side));
        let troops = view.reports().map(|report| (report.cell, report.side));
        troops.chain(view.fleet_reports().map(|report| (report.cell, report.side))).chain(own).collect()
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
}
