//! From millimetres on the field to points on screen, and the marks that several painters use.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use crate::app::map_view::{Canvas, ROW_HEIGHT};
use crate::app::theme::{self, livery};
use crate::battle::Battle;
use crate::battle::geometry::{COLUMN, HEX, Heading, Point};

/// Hex radii to a millimetre, across and down.
const SCALE: Vec2 = Vec2::new(1.5 / COLUMN as f32, ROW_HEIGHT / HEX as f32);

pub fn chart_point(point: Point) -> Pos2 {
    pos2(point.x as f32 * SCALE.x, point.y as f32 * SCALE.y)
}

pub fn spot(canvas: &Canvas, point: Point) -> Pos2 {
    canvas.lens.to_screen(chart_point(point))
}

pub fn field_point(canvas: &Canvas, on_screen: Pos2) -> Point {
    let millimetres = canvas.lens.to_map(on_screen).to_vec2() / SCALE;
    Point { x: millimetres.x.round() as i32, y: millimetres.y.round() as i32 }
}

/// Screen points to a millimetre.
pub fn millimetre(canvas: &Canvas) -> f32 {
    canvas.lens.scale * SCALE.y
}

pub fn direction(heading: Heading) -> Vec2 {
    Vec2::angled((heading.degrees() as f32 - 90.0).to_radians())
}

pub fn colour_of(canvas: &Canvas, battle: &Battle, army: usize) -> Color32 {
    livery(&canvas.art.theatre, battle.hosts[army].side).colour
}

pub fn dashed_arrow(canvas: &Canvas, points: &[Pos2], colour: Color32) {
    let &[.., behind, tip] = points else { return };
    let heading = (tip - behind).normalized();
    if tip.distance(behind) > 9.0 {
        let (neck, barb) = (tip - heading * 9.0, heading.rot90() * 4.5);
        let shaft = [&points[..points.len() - 1], &[neck]].concat();
        canvas.painter.extend(Shape::dashed_line(&shaft, Stroke::new(2.2, colour), 5.0, 4.0));
        canvas.painter.add(Shape::convex_polygon(vec![tip, neck - barb, neck + barb], colour, Stroke::NONE));
    }
}

/// A badge beside a point, where it covers least of the pieces and the other badges.
pub fn tag(canvas: &Canvas, near: Pos2, text: &str, fill: Color32, ink: Color32) {
    let size = canvas.badge_size(text);
    let (across, down) = (vec2(size.x / 2.0 + 12.0, 0.0), vec2(0.0, size.y));
    let offsets = [Vec2::ZERO, -down, down, across, -across, -1.8 * down, 1.8 * down];
    let cut_off = |place: Rect| if canvas.painter.clip_rect().contains_rect(place) { 0.0 } else { place.area() };
    let (_, place) = canvas.claim(offsets.map(|offset| Rect::from_center_size(near + offset, size)), cut_off);
    canvas.badge(place.center(), text, fill, ink);
}

pub fn ring(centre: Pos2, radius: f32) -> Vec<Pos2> {
    (0..=72).map(|step| centre + Vec2::angled(step as f32 * std::f32::consts::TAU / 72.0) * radius).collect()
}

/// A few words in italics on the ground.
pub struct Note<'a> {
    canvas: &'a Canvas<'a>,
    text: &'a str,
    font: FontId,
    colour: Color32,
    size: Vec2,
}

impl<'a> Note<'a> {
    pub fn new(canvas: &'a Canvas, text: &'a str, points: f32, colour: Color32) -> Self {
        let font = theme::italic(points);
        let size = canvas.painter.layout_no_wrap(text.into(), font.clone(), colour).size();
        Self { canvas, text, font, colour, size }
    }

    /// At whichever of these middles it covers least.
    pub fn write<const N: usize>(self, places: [Pos2; N]) {
        let (_, place) = self.canvas.claim(places.map(|at| Rect::from_center_size(at, self.size)), |_| 0.0);
        self.write_in(place);
    }

    /// At the first that is on screen and covers nothing.
    pub fn write_if_free(self, places: impl IntoIterator<Item = Pos2>) {
        let places = places.into_iter().map(|at| Rect::from_center_size(at, self.size));
        let on_screen = places.filter(|&place| self.canvas.painter.clip_rect().contains_rect(place));
        if let Some(place) = self.canvas.take_if_free(on_screen) {
            self.write_in(place);
        }
    }

    fn write_in(self, place: Rect) {
        self.canvas.lettering(place.center(), Align2::CENTER_CENTER, self.text, self.font, self.colour);
    }
}
