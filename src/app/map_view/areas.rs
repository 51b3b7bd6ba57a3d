//! The areas that a designer has painted, such as neutral ground.

use egui::{Align2, Color32, Rect, Stroke};

use super::{Canvas, regions};
use crate::app::theme;
use crate::map::Area;
use crate::text::count;

const TINT: Color32 = Color32::from_rgb(0x8a, 0x4f, 0x9a);

pub fn draw(canvas: &Canvas, area: &Area, strength: f32) {
    regions::region(canvas, &area.hexes, TINT.gamma_multiply(strength), Stroke::new(1.6, TINT.gamma_multiply(0.8)));
    let bounds = area.hexes.iter().fold(Rect::NOTHING, |bounds, &cell| bounds.union(Rect::from_pos(canvas.at(cell))));
    if bounds.width() > 60.0 {
        let (name, ink) = (area.name.to_uppercase(), TINT.lerp_to_gamma(theme::INK, 0.4));
        canvas.lettering(bounds.center_bottom(), Align2::CENTER_TOP, &name, theme::serif(15.0), ink);
        if area.neutral > 0 {
            let price = format!("neutral: {} to enter", count(area.neutral.into(), "point"));
            let under = bounds.center_bottom() + egui::vec2(0.0, 17.0);
            canvas.lettering(under, Align2::CENTER_TOP, &price, theme::italic(14.0), ink);
        }
    }
}
