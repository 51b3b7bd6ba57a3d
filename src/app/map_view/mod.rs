//! Drawing on the map: what is the same whether a game is played on it, or it is only looked at.

pub mod areas;
pub mod arrows;
mod art;
mod camera;
pub mod closures;
mod course;
pub mod features;
mod minimap;
mod names;
pub mod placement;
mod region_names;
pub mod regions;
mod room;
pub mod scale_bar;
pub mod stack;
pub mod waters;

use std::cell::RefCell;
use std::sync::Arc;

use egui::emath::Rot2;
use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, TextFormat, Vec2, vec2};

pub use arrows::Arrow;
pub use art::MapArt;
pub use camera::{Camera, Lens};
pub use course::Curve;
pub use minimap::{Minimap, terrain_picture};
pub use room::Worth;

use super::theme;
use crate::map::{Cell, LegId, Map, TownId};
use crate::model::Theatre;
use crate::painter;
pub use crate::painter::{GroundLook, ROW_HEIGHT, scatter};

/// In points on screen.
const FINEST_BEND: f32 = 4.0;

/// Distances on the map are in hex radii.
pub fn centre_of(cell: Cell) -> Pos2 {
    painter::centre_of(cell).to_array().into()
}

/// The slivers between the edge hexes and the frame count as those hexes.
pub fn cell_under(map: &Map, point: Pos2) -> Option<Cell> {
    let hex = hexx::Hex::round([point.x / 1.5, point.y / ROW_HEIGHT - point.x / 3.0]);
    let [col, row] = hex.to_offset_coordinates(hexx::OffsetHexMode::Odd, hexx::HexOrientation::Flat);
    let within = |place: i32, size: u16| place.clamp(0, i32::from(size) - 1) as u16;
    bounds(map).expand(0.3).contains(point).then(|| Cell::new(within(col, map.width), within(row, map.height)))
}

pub fn bounds(map: &Map) -> Rect {
    let [least, most] = painter::corners_of(map).map(|corner| corner.to_array().into());
    Rect::from_min_max(least, most)
}

/// Which terrain belongs behind the panels this frame, and where.
pub struct Backdrop {
    pub theatre: Arc<Theatre>,
    pub look: GroundLook,
    pub lens: Lens,
    pub viewport: Rect,
    pub pixels_per_point: f32,
}

/// One frame's drawing on the map.
pub struct Canvas<'a> {
    pub painter: Painter,
    pub lens: Lens,
    pub art: &'a MapArt,
    /// Where names, blocks and labels have been put so far.
    taken: RefCell<room::Room>,
    names: RefCell<names::Names>,
    ways: RefCell<placement::Ways>,
}

impl<'a> Canvas<'a> {
    pub fn new(ui: &egui::Ui, rect: Rect, art: &'a MapArt, lens: Lens) -> Self {
        let (taken, names, ways) = Default::default();
        Self { painter: ui.painter_at(rect), lens, art, taken, names, ways }
    }

    pub fn town_radius(&self) -> f32 {
        (self.lens.scale * 0.72).min(self.leg_on_screen() * 0.2).clamp(3.0, 46.0)
    }

    pub fn backdrop(&self) -> Backdrop {
        let (viewport, pixels_per_point) = (self.painter.clip_rect(), self.painter.pixels_per_point());
        Backdrop { theatre: self.art.theatre.clone(), look: self.art.look, lens: self.lens, viewport, pixels_per_point }
    }

    pub fn map(&self) -> &'a Map {
        &self.art.theatre.map
    }

    pub fn at(&self, cell: Cell) -> Pos2 {
        self.lens.to_screen(centre_of(cell))
    }

    /// A hex's corners round a point on screen, clockwise from the east, at `size` times a whole hex.
    pub fn hexagon(&self, middle: Pos2, size: f32) -> Vec<Pos2> {
        (0..6)
            .map(|corner| middle + Vec2::angled(corner as f32 * std::f32::consts::FRAC_PI_3) * self.lens.scale * size)
            .collect()
    }

    /// Whether a hex, or anything drawn beside it, can be on screen.
    pub fn shows(&self, cell: Cell) -> bool {
        self.surroundings().contains(self.at(cell))
    }

    fn surroundings(&self) -> Rect {
        self.painter.clip_rect().expand(220.0)
    }

    pub fn shows_course(&self, course: &Curve) -> bool {
        self.painter.clip_rect().expand(30.0).intersects(self.lens.rect_to_screen(course.bounds))
    }

    /// The map's paper, on screen.
    pub fn sheet(&self) -> Rect {
        self.lens.rect_to_screen(self.art.bounds).expand(8.0)
    }

    pub fn trace(&self, course: &Curve) -> Vec<Pos2> {
        self.thinned(&course.points)
    }

    /// The parts of a long course that are on screen.
    fn trace_in_view(&self, course: &Curve) -> Vec<Vec<Pos2>> {
        let screen = self.painter.clip_rect().expand(60.0);
        let view = Rect::from_min_max(self.lens.to_map(screen.min), self.lens.to_map(screen.max));
        course.runs_within(view).map(|run| self.thinned(run)).collect()
    }

    /// On screen, without the points that are too close together to be told apart.
    fn thinned(&self, points: &[Pos2]) -> Vec<Pos2> {
        let [first, between @ .., last] = points else {
            return points.iter().map(|&point| self.lens.to_screen(point)).collect();
        };
        let (mut kept, least) = (*first, (FINEST_BEND / self.lens.scale).powi(2));
        let between = between.iter().filter(|&&point| {
            let is_far = point.distance_sq(kept) >= least;
            kept = if is_far { point } else { kept };
            is_far
        });
        [first].into_iter().chain(between).chain([last]).map(|&point| self.lens.to_screen(point)).collect()
    }

    /// How long a day's march is on screen. It decides how much detail there is room for.
    pub fn leg_on_screen(&self) -> f32 {
        self.art.usual_leg * self.lens.scale
    }

    /// Lettering with a margin of paper round it, so that it reads over woods and roads.
    pub fn lettering(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, colour: Color32) -> Rect {
        let galley = self.painter.layout_no_wrap(text.into(), font, colour);
        let rect = anchor.anchor_size(at, galley.size());
        if !self.painter.clip_rect().intersects(rect) {
            return rect;
        }
        let halo = theme::LABEL.gamma_multiply(0.7 * f32::from(colour.a()) / 255.0);
        let glow = egui::epaint::RectShape::filled(rect.shrink2(vec2(0.0, 2.0)), 6, halo.gamma_multiply(0.7));
        self.painter.add(glow.with_blur_width(9.0));
        for step in 0..8 {
            let offset = Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4) * 1.8;
            self.painter.galley_with_override_text_color(rect.min + offset, galley.clone(), halo);
        }
        // Struck several times, to give the thin strokes of the serif some weight.
        for _ in 0..4 {
            self.painter.galley(rect.min, galley.clone(), colour);
        }
        rect
    }

    /// Spaced out along a line, and never upside down.
    fn slanted(
        &self,
        text: &str,
        font: FontId,
        spacing: f32,
        (middle, way): (Pos2, Vec2),
        colour: Color32,
    ) -> TextShape {
        let format = TextFormat { extra_letter_spacing: spacing, ..TextFormat::simple(font, colour) };
        let galley = self.painter.layout_job(LayoutJob::single_section(text.into(), format));
        let angle = if way.x < 0.0 { -way } else { way }.angle();
        TextShape::new(middle - Rot2::from_angle(angle) * galley.size() / 2.0, galley, colour).with_angle(angle)
    }

    /// A few words in a rounded label.
    pub fn badge(&self, at: Pos2, text: &str, fill: Color32, ink: Color32) -> Rect {
        let galley = self.painter.layout_no_wrap(text.into(), theme::bold(11.5), ink);
        let rect = Rect::from_center_size(at, galley.size() + vec2(14.0, 6.0));
        self.painter.rect(rect, 10, fill, (1.0, theme::FADED_INK.lerp_to_gamma(fill, 0.2)), egui::StrokeKind::Inside);
        self.painter.galley(rect.min + vec2(7.0, 3.0), galley, ink);
        rect
    }

    pub fn badge_size(&self, text: &str) -> Vec2 {
        self.painter.layout_no_wrap(text.into(), theme::bold(11.5), theme::INK).size() + vec2(14.0, 6.0)
    }

    /// An icon on a disc.
    pub fn medallion(&self, at: Pos2, radius: f32, glyph: &str, fill: Color32) -> Rect {
        self.painter.circle(at, radius, fill, (1.2, theme::LABEL));
        self.painter.text(at, Align2::CENTER_CENTER, glyph, theme::icons((radius * 1.3).round()), theme::LABEL);
        Rect::from_center_size(at, Vec2::splat(2.0 * radius))
    }

    /// The nearest town within some points of the pointer.
    pub fn town_near(&self, pointer: Pos2, within: f32) -> Option<TownId> {
        let distances = self.map().towns().map(|(id, town)| (id, self.at(town.cell).distance(pointer)));
        distances.filter(|near| near.1 <= within).min_by(|a, b| a.1.total_cmp(&b.1)).map(|near| near.0)
    }

    pub fn road_near(&self, pointer: Pos2) -> Option<LegId> {
        let (point, within) = (self.lens.to_map(pointer), 7.0 / self.lens.scale);
        let near = |course: &Curve| course.bounds.expand(within).contains(point) && course.distance_to(point) <= within;
        self.art.roads.iter().position(|road| near(&road.course)).map(LegId::at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Terrain;

    #[test]
    fn the_pointer_finds_the_hex_it_is_in() {
        let map = Map::new(9, 7, vec![Terrain::Clear; 63]);
        for cell in map.cells() {
            for corner in 0..6 {
                let near_the_corner =
                    centre_of(cell) + Vec2::angled(corner as f32 * std::f32::consts::FRAC_PI_3) * 0.95;
                assert_eq!(cell_under(&map, near_the_corner), Some(cell));
            }
        }
        assert_eq!(cell_under(&map, egui::pos2(-3.0, 0.0)), None);
    }
}
