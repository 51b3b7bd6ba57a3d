//! The names of provinces, ranges and seas, spread faintly across them.

use super::Canvas;
use crate::app::theme;
use crate::map::Region;

/// Heights of the letters, in points.
const SMALLEST: f32 = 10.0;
const LARGEST: f32 = 24.0;

pub fn draw(canvas: &Canvas) {
    for Region { name, from, to } in &canvas.map().regions {
        let ends = [*from, *to].map(|cell| canvas.at(cell));
        let letters = name.chars().count() as f32;
        let pitch = ends[0].distance(ends[1]) / letters;
        // In steps, so that zooming does not fill the font's texture.
        let height = 2.0 * (pitch.min(LARGEST) / 2.0).floor();
        if height < SMALLEST || !canvas.painter.clip_rect().intersects(egui::Rect::from_points(&ends).expand(height)) {
            continue;
        }
        let is_at_sea = !canvas.map().is_land(*from) && !canvas.map().is_land(*to);
        let (font, ink) = match is_at_sea {
            true => (theme::italic(height), theme::DEEP_WATER.gamma_multiply(0.8)),
            false => (theme::serif(height), theme::INK.gamma_multiply(0.55)),
        };
        let line = (ends[0].lerp(ends[1], 0.5), ends[1] - ends[0]);
        canvas.painter.add(canvas.slanted(&name.to_uppercase(), font, pitch - 0.66 * height, line, ink));
    }
}
