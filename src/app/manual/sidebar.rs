//! Beside the page: the list of pages and sections, or what a search found.

use egui::{Align, Button, Layout, Response, RichText, ScrollArea, TextFormat, Ui, vec2};

use super::book::{BOOK, BookPlace};
use super::search::{Hit, Query};
use super::typeset::marked;
use crate::app::theme::{self, widgets};
use crate::text::count;

const MOST_HITS: usize = 50;

/// Returns the page or section clicked.
pub fn contents(ui: &mut Ui, here: BookPlace) -> Option<BookPlace> {
    let (mut clicked, here) = (None, if here.page == 0 { BookPlace::default() } else { here });
    let mut page_entries = |ui: &mut Ui, page: usize| {
        let is_open = page == here.page;
        let headings = BOOK.pages[page].headings().filter(|&(_, level, _)| level <= 3);
        for (block, level, text) in headings.take(if is_open && page > 0 { usize::MAX } else { 1 }) {
            let (place, text) = (BookPlace { page, block }, RichText::new(text));
            let text = match level {
                1 if is_open => text.font(theme::bold(13.5)).color(theme::GOLD),
                1 => text,
                _ if place == here => text.size(12.5),
                2 => text.size(12.5).color(theme::TEXT),
                _ => text.size(12.5).color(theme::MUTED),
            };
            let response = entry(ui, text, 12.0 * f32::from(level - 1), place == here);
            if place == here {
                keep_in_sight(&response, here);
            }
            clicked = clicked.or(response.clicked().then_some(place));
        }
    };
    ScrollArea::vertical().id_salt("contents").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        page_entries(ui, 0);
        for part in &BOOK.parts {
            ui.add_space(8.0);
            widgets::panel(theme::PANEL, 8, 4).show(ui, |ui| ui.label(widgets::caption(&part.name)));
            part.pages.iter().for_each(|&page| page_entries(ui, page));
        }
    });
    clicked
}

fn entry(ui: &mut Ui, text: RichText, indent: f32, lit: bool) -> Response {
    ui.spacing_mut().button_padding = vec2(8.0, 3.0);
    ui.spacing_mut().interact_size.y = 23.0;
    let button = Button::selectable(lit, (text, egui::Atom::grow())).truncate();
    let row = ui.horizontal(|ui| {
        ui.add_space(indent);
        ui.add(button.min_size(vec2(ui.available_width(), 23.0)))
    });
    row.inner
}

/// Scrolls to the lit entry once, so that the list can still be scrolled away from it.
fn keep_in_sight(response: &Response, place: BookPlace) {
    let id = super::id().with("in sight");
    if response.ctx.data_mut(|data| data.get_temp_mut_or_default::<Option<BookPlace>>(id).replace(place)) != Some(place)
    {
        response.ctx.request_repaint();
        response.scroll_to_me(Some(Align::Center).filter(|_| !response.interact_rect.contains_rect(response.rect)));
    }
}

/// Says how many sections were found. Returns whether the search was given up.
pub fn tally(ui: &mut Ui, hits: usize) -> bool {
    let tally = match hits {
        0 => "No section has these words.".into(),
        1..=MOST_HITS => count(hits, "section"),
        _ => format!("The best {MOST_HITS} of {hits} sections"),
    };
    let row = ui.horizontal(|ui| {
        ui.label(widgets::muted(tally));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Clear").clicked()).inner
    });
    row.inner
}

/// Returns the one clicked.
pub fn hits(ui: &mut Ui, hits: &[Hit], query: &Query, chosen: Option<usize>) -> Option<usize> {
    let mut clicked = None;
    ScrollArea::vertical().id_salt(("hits", hits.len())).auto_shrink(false).show(ui, |ui| {
        for (nth, hit) in hits.iter().enumerate().take(MOST_HITS) {
            let (page, lit) = (BOOK.pages[hit.place.page].title(), chosen == Some(nth));
            let card = widgets::card_button(ui, &format!("{page}: {}", hit.heading), lit, |ui| {
                ui.label(widgets::strong(hit.heading));
                if page != hit.heading {
                    ui.label(RichText::new(page).size(11.5).color(theme::GOLD));
                }
                ui.label(marked(&hit.excerpt, TextFormat::simple(theme::plain(12.0), theme::MUTED), query));
            });
            if lit {
                keep_in_sight(&card, hit.place);
            }
            clicked = clicked.or(card.clicked().then_some(nth));
        }
    });
    clicked
}
