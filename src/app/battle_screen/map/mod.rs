//! The field itself: what is drawn on it, and what the pointer does there.

mod combat;
mod ground;
mod pieces;
mod plans;
mod pointer;
mod sight;

use egui::{Color32, Pos2, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, WidgetType, pos2};

pub use pointer::Grip;
pub use sight::Sight;

use super::BattleScreen;
use crate::app::map_view::{Backdrop, Canvas, Lens, ROW_HEIGHT, features};
use crate::app::theme;
use crate::battle::Battle;
use crate::battle::geometry::{COLUMN, HEX, Heading, Point};

/// Hex radii to a millimetre, across and down.
const SCALE: Vec2 = Vec2::new(1.5 / COLUMN as f32, ROW_HEIGHT / HEX as f32);

pub fn chart_point(point: Point) -> Pos2 {
    pos2(point.x as f32 * SCALE.x, point.y as f32 * SCALE.y)
}

fn field_point(lens: Lens, on_screen: Pos2) -> Point {
    let millimetres = lens.to_map(on_screen).to_vec2() / SCALE;
    Point { x: millimetres.x.round() as i32, y: millimetres.y.round() as i32 }
}

fn direction(heading: Heading) -> Vec2 {
    Vec2::angled((heading.degrees() as f32 - 90.0).to_radians())
}

impl Canvas<'_> {
    fn spot(&self, point: Point) -> Pos2 {
        self.lens.to_screen(chart_point(point))
    }

    /// Screen points to a millimetre.
    fn millimetre(&self) -> f32 {
        self.lens.scale * SCALE.y
    }

    fn dashed_arrow(&self, points: &[Pos2], colour: Color32) {
        let &[.., behind, tip] = points else { return };
        let heading = (tip - behind).normalized();
        if tip.distance(behind) > 9.0 {
            let (neck, barb) = (tip - heading * 9.0, heading.rot90() * 4.5);
            let shaft = [&points[..points.len() - 1], &[neck]].concat();
            self.painter.extend(Shape::dashed_line(&shaft, Stroke::new(2.2, colour), 5.0, 4.0));
            self.painter.add(Shape::convex_polygon(vec![tip, neck - barb, neck + barb], colour, Stroke::NONE));
        }
    }

    /// A badge beside a point, where it covers least of the pieces and the other badges.
    fn tag(&self, near: Pos2, text: &str, fill: Color32, ink: Color32) {
        let size = self.painter.layout_no_wrap(text.into(), theme::bold(11.5), ink).size() + egui::vec2(14.0, 6.0);
        let (across, down) = (size.x / 2.0 + 12.0, size.y);
        let offsets = [
            (0.0, 0.0),
            (0.0, -down),
            (0.0, down),
            (across, 0.0),
            (-across, 0.0),
            (0.0, -1.8 * down),
            (0.0, 1.8 * down),
        ];
        let places = offsets.map(|(x, y)| egui::Rect::from_center_size(near + egui::vec2(x, y), size));
        let cut_off =
            |place: egui::Rect| if self.painter.clip_rect().contains_rect(place) { 0.0 } else { place.area() };
        self.badge(self.claim(places, cut_off).1.center(), text, fill, ink);
    }
}

impl BattleScreen {
    pub(super) fn map(&mut self, ui: &mut Ui, battle: &Battle) -> Backdrop {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Battlefield"));
        let atlas = self.atlas.clone();
        self.steer(&response);
        let canvas = Canvas::new(ui, rect, &atlas, self.camera.lens(rect, atlas.bounds));
        features::draw_ways(&canvas);
        features::draw_sites(&canvas, |_| None);
        self.point(&canvas, &response, battle);

        let on_the_sheet = canvas.painter.clip_rect().intersect(canvas.lens.rect_to_screen(atlas.bounds));
        let sheet = Canvas::new(ui, on_the_sheet, &atlas, canvas.lens);
        self.draw_ground(&sheet, battle);
        self.draw_sight(&sheet, battle);
        self.draw_trails(&sheet, battle);
        self.draw_pieces(&canvas, battle);
        canvas.draw_names();
        self.draw_plans(&canvas, battle);
        self.draw_combat(&canvas, battle);
        self.draw_entries(&canvas, battle);
        self.draw_grip(&canvas, &response, battle);
        self.draw_cursor(&canvas, battle);
        canvas.backdrop()
    }
}
