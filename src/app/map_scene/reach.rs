//! Where the selection can be sent: a character's range (P3), or the beaches that chosen ships can reach.

use egui::{Shape, Stroke, Vec2};

use crate::app::map_view::{Canvas, ROW_HEIGHT, bounds, regions};
use crate::app::order_book::{OrderBook, Selection};
use crate::app::theme;
use crate::model::{Character, Posting};

pub fn draw_reach(book: &OrderBook, selection: &Selection, canvas: &Canvas) {
    if let Some(carrier) = &selection.carrier {
        regions::region(canvas, &carrier.beaches, theme::SELECTED.gamma_multiply(0.3), Stroke::new(1.5, theme::STAR));
    }
    let is_free = |character: &&Character| !matches!(character.post, Posting::Leads(_) | Posting::Gone(_));
    let Some(character) = selection.characters(book).find(is_free) else { return };
    // The hexes within a distance make one great hexagon, with a corner in each of the six directions.
    let radius = (book.view.theatre.character_range() as f32 + 0.5) * ROW_HEIGHT * canvas.lens.scale;
    let corner =
        |side: u8| canvas.at(character.cell) + radius * Vec2::angled((30.0 + 60.0 * f32::from(side)).to_radians());
    let corners: Vec<_> = (0..=6).map(corner).collect();
    let sheet = canvas.lens.rect_to_screen(bounds(canvas.map()));
    let painter = canvas.painter.with_clip_rect(sheet);
    painter.add(Shape::convex_polygon(corners[..6].to_vec(), theme::SELECTED.gamma_multiply(0.08), Stroke::NONE));
    painter.extend(Shape::dashed_line(&corners, Stroke::new(2.0, theme::STAR), 10.0, 6.0));
}
