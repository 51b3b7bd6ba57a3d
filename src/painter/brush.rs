//! Lines, shapes and treetops, given in hex radii and put on a patch's pixels.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PremultipliedColorU8, Stroke, StrokeDash, Transform,
};

use super::{Area, Patch, Pixmap, Vec2};

/// Red, green, blue and opacity, a byte each.
pub(super) type Colour = u32;

pub(super) const INK: Colour = 0x3b2a1cff;
pub(super) const SHADOW: Colour = 0x2a2a1848;
/// Where a shadow falls.
pub(super) const SOUTH_EAST: Vec2 = Vec2::new(0.07, 0.08);

pub(super) struct Brush {
    picture: Pixmap,
    patch: Patch,
}

fn paint(colour: Colour) -> Paint<'static> {
    let ([red, green, blue, alpha], mut paint) = (colour.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

impl Brush {
    pub fn on(picture: Pixmap, patch: Patch) -> Self {
        Self { picture, patch }
    }

    pub fn into_picture(self) -> Pixmap {
        self.picture
    }

    pub fn area(&self, margin: f32) -> Area {
        self.patch.area(margin)
    }

    /// The width of a fine line.
    pub fn hair(&self) -> f32 {
        (0.75 / self.patch.scale).max(0.028)
    }

    /// Whether something of this size is worth painting.
    pub fn can_show(&self, size: f32) -> bool {
        size * self.patch.scale >= 2.0
    }

    fn path(&self, points: &[Vec2], closed: bool) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (nth, point) in points.iter().map(|&point| (point - self.patch.corner) * self.patch.scale).enumerate() {
            if nth == 0 { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
        }
        if closed {
            path.close();
        }
        path.finish()
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, colour: Colour, style: Stroke) {
        let stroke = Stroke { width: width * self.patch.scale, ..style };
        path.iter()
            .for_each(|path| self.picture.stroke_path(path, &paint(colour), &stroke, Transform::identity(), None));
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        let round = Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.stroke(self.path(points, false), width, colour, round);
    }

    /// Short strokes across a line, as on an embankment.
    pub fn hatching(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        let dash = StrokeDash::new(vec![0.05 * self.patch.scale, 0.11 * self.patch.scale], 0.0);
        self.stroke(self.path(points, false), width, colour, Stroke { dash, ..Stroke::default() });
    }

    pub fn outline(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        self.stroke(self.path(points, true), width, colour, Stroke::default());
    }

    pub fn fill(&mut self, points: &[Vec2], colour: Colour) {
        if let Some(path) = self.path(points, true) {
            self.picture.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn dot(&mut self, at: Vec2, radius: f32, colour: Colour) {
        let [red, green, blue, alpha] = colour.to_be_bytes().map(f32::from);
        self.disc(at, radius, |_| ([red, green, blue], alpha / 255.0));
    }

    /// Lit from the north-west, with its shadow. A wood has thousands, for which paths would be too slow.
    pub fn ball(&mut self, at: Vec2, radius: f32, colour: Colour) {
        let [red, green, blue, _] = colour.to_be_bytes().map(f32::from);
        self.disc(at + SOUTH_EAST * radius * 4.5, radius * 1.1, |from| {
            ([24.0, 34.0, 18.0], 0.9 * (1.0 - from.length_squared()).min(0.4))
        });
        self.disc(at, radius, |from| {
            let light = 1.28 - 0.42 * (from + 0.38).length();
            ([red * light * light, green * light, blue * light], 1.0)
        });
    }

    /// `shade` gives the colour and opacity at a point, in radii from the middle.
    fn disc(&mut self, at: Vec2, radius: f32, shade: impl Fn(Vec2) -> ([f32; 3], f32)) {
        let (middle, radius) = ((at - self.patch.corner) * self.patch.scale, radius * self.patch.scale);
        let ([wide, high], pixels) = (self.patch.pixels, self.picture.pixels_mut());
        let span = |middle: f32, size: u32| (middle - radius - 0.5) as u32..((middle + radius + 1.5) as u32).min(size);
        for (x, y) in span(middle.y, high).flat_map(|y| span(middle.x, wide).map(move |x| (x, y))) {
            let from = Vec2::new(x as f32, y as f32) + 0.5 - middle;
            let covered = (radius + 0.5 - from.length()).min(1.0);
            if covered > 0.0 {
                let (([red, green, blue], opacity), pixel) =
                    (shade(from / radius), &mut pixels[(y * wide + x) as usize]);
                let over =
                    |old: u8, new: f32| (f32::from(old) + (new - f32::from(old)) * covered * opacity.max(0.0)) as u8;
                let mixed = PremultipliedColorU8::from_rgba(
                    over(pixel.red(), red),
                    over(pixel.green(), green),
                    over(pixel.blue(), blue),
                    255,
                );
                *pixel = mixed.unwrap_or(*pixel);
            }
        }
    }
}

/// The corners of a rectangle, with its length `along` a direction.
pub(super) fn rectangle(at: Vec2, along: Vec2, size: Vec2) -> [Vec2; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| at + along.rotate(Vec2::from(corner) * size))
}
