//! Tables, whose columns share the page's width and wrap.

use egui::{Sense, Ui, Vec2, vec2};

use super::page::{Span, Table, Text};
use super::typeset::{Style, Typesetter};
use crate::app::theme;

const PADDING: Vec2 = vec2(8.0, 4.0);
const CELL: Style = Style { size: 13.0, colour: theme::TEXT, bold: false };
const HEADER: Style = Style { size: 12.5, colour: theme::MUTED, bold: true };

/// The widths that a column needs for its longest word and its longest cell, and the length of all its text.
#[derive(Clone, Copy, Default)]
struct Needs {
    least: f32,
    most: f32,
    bulk: f32,
}

pub fn show(ui: &mut Ui, table: &Table, setter: &mut Typesetter) {
    let padding = 2.0 * PADDING.x * table.flush_right.len() as f32;
    let widths = share(ui.available_width() - padding, &measure(ui, table, setter));
    for (nth, row) in table.rows.iter().enumerate() {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| setter.set(ui, cell, style(nth), width)).collect();
        let height = cells.iter().map(|cell| cell.size().y).fold(0.0, f32::max);
        let size = vec2(widths.iter().sum::<f32>() + padding, height + 2.0 * PADDING.y);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        if nth % 2 == 0 {
            ui.painter().rect_filled(rect, 3, if nth == 0 { theme::WELL } else { theme::CARD });
        }
        let mut corner = rect.min + PADDING + vec2(0.0, 2.0);
        for (column, cell) in cells.into_iter().enumerate() {
            let indent = if table.flush_right[column] { widths[column] - cell.size().x } else { 0.0 };
            setter.paint(ui, corner + vec2(indent, 0.0), cell, &row[column]);
            corner.x += widths[column] + 2.0 * PADDING.x;
        }
    }
}

fn style(row: usize) -> Style {
    if row == 0 { HEADER } else { CELL }
}

fn measure(ui: &Ui, table: &Table, setter: &Typesetter) -> Vec<Needs> {
    let mut columns = vec![Needs::default(); table.flush_right.len()];
    for (nth, row) in table.rows.iter().enumerate() {
        let width = |text: &[Span]| setter.set(ui, text, style(nth), f32::INFINITY).size().x.ceil() + 1.0;
        for (needs, cell) in columns.iter_mut().zip(row) {
            let whole = width(cell);
            // With room for a comma or a space after the word.
            needs.least = needs.least.max(whole.min(width(longest_word(cell).as_slice()) + 10.0));
            needs.most = needs.most.max(whole);
            needs.bulk += whole;
        }
    }
    columns
}

fn longest_word(cell: &Text) -> Option<Span> {
    let words = cell.iter().flat_map(|span| span.text.split_whitespace().map(move |word| (span, word)));
    words.max_by_key(|(_, word)| word.len()).map(|(span, word)| Span { text: word.into(), ..span.clone() })
}

/// Widths that go as the root of each column's bulk, within its needs. Words break only where nothing else will fit.
fn share(room: f32, columns: &[Needs]) -> Vec<f32> {
    let at = |scale: f32| columns.iter().map(move |needs| (scale * needs.bulk.sqrt()).clamp(needs.least, needs.most));
    let (mut fits, mut overflows) = (0.0, room.max(1.0));
    for _ in 0..20 {
        let scale = f32::midpoint(fits, overflows);
        *(if at(scale).sum::<f32>() <= room { &mut fits } else { &mut overflows }) = scale;
    }
    let squeeze = (room / at(fits).sum::<f32>()).min(1.0);
    at(fits).map(|width| (width * squeeze).floor()).collect()
}
