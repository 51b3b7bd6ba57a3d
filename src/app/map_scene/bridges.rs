//! Tags on the bridges that the forecast expects to be broken or mended.

use super::{Hits, MapTarget};
use crate::app::map_view::{Canvas, regions};
use crate::app::order_book::OrderBook;
use crate::app::theme;
use crate::model::{Happening, RoadNews};

pub fn tag_the_work(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    for event in book.expected() {
        let Happening::Road { leg, news: news @ (RoadNews::Broken | RoadNews::Mended) } = event.what else { continue };
        let done = if news == RoadNews::Broken { "broken" } else { "mended" };
        let text = format!("{done} {}", book.view.theatre.calendar.short(event.day));
        let cell = Some(canvas.map()[leg].middle()).filter(|&cell| canvas.shows(cell));
        let tag = cell.and_then(|cell| regions::placard_if_room(canvas, cell, &text, theme::JAM, theme::LABEL));
        hits.extend(tag.map(|tag| (tag, MapTarget::Road(leg))));
    }
}
