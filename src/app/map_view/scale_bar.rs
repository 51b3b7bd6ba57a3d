//! The map's scale, in days of marching.

use egui::{Align2, Pos2, Rect, vec2};

use super::{Canvas, ROW_HEIGHT};
use crate::app::theme;

/// In points.
const SHORTEST: f32 = 80.0;
const LONGEST: f32 = 360.0;
const MARCHES: [(f32, &str); 5] = [
    (1.0, "a day's march"),
    (2.0, "two days' march"),
    (4.0, "four days' march"),
    (7.0, "a week's march"),
    (14.0, "two weeks' march"),
];

/// Leftward from a point, or from the corner of the sheet if that is beyond it.
pub fn draw_scale_bar(canvas: &Canvas, end: Pos2) {
    let hex = ROW_HEIGHT * canvas.lens.scale;
    let marches = MARCHES.map(|(days, words)| (days * canvas.art.theatre.hexes_per_leg as f32 * hex, words));
    let mut lengths = marches.into_iter().chain([(hex, "one hex"), (50.0 * hex, "fifty hexes")]);
    let Some((length, words)) = lengths.find(|(length, _)| (SHORTEST..LONGEST).contains(length)) else { return };
    let end = end.min(canvas.sheet().right_bottom() - vec2(30.0, 22.0));
    let bar = Rect::from_min_max(end - vec2(length, 4.0), end);
    canvas.painter.rect(bar, 0, theme::LABEL, (1.0, theme::INK), egui::StrokeKind::Middle);
    canvas.painter.rect_filled(bar.split_left_right_at_fraction(0.5).0, 0, theme::INK);
    let above = bar.center_top() - vec2(0.0, 2.0);
    canvas.lettering(above, Align2::CENTER_BOTTOM, words, theme::italic(15.0), theme::INK);
}
