//! A line of text in a space that may be too narrow for it.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Painter};

/// In points.
const SMALLEST: f32 = 10.5;
const MOST_SHRINKING: f32 = 2.0;

/// Set a little smaller if that shows it whole, and otherwise cut short.
pub fn fitted(painter: &Painter, text: String, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let whole = painter.layout_no_wrap(text.clone(), font.clone(), colour);
    if whole.size().x <= width {
        return whole;
    }
    // By half points, since each size has its own glyphs to draw.
    let size = (2.0 * font.size * (width - 1.0) / whole.size().x).floor() / 2.0;
    let size = size.max(font.size - MOST_SHRINKING).max(SMALLEST).min(font.size);
    let mut job = LayoutJob::simple_singleline(text, FontId { size, ..font }, colour);
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// "13 Sep" for "13 September", where there is little room.
pub fn short_date(date: &str) -> String {
    match date.split_once(' ') {
        Some((day, month)) if month.chars().count() > 4 => {
            format!("{day} {}", month.chars().take(3).collect::<String>())
        }
        _ => date.to_owned(),
    }
}
