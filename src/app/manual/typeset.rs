//! Running text: its faces, its links, and the marks of a search.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CharIndex, LayoutJob};
use egui::{Color32, CursorIcon, FontId, Galley, Pos2, Rect, Sense, Stroke, TextFormat, Ui, WidgetInfo, WidgetType};

use super::book::{self, BOOK, BookPlace};
use super::page::Span;
use super::search::Query;
use crate::app::theme;

#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub colour: Color32,
    pub bold: bool,
}

pub const BODY: Style = Style { size: 14.5, colour: theme::TEXT, bold: false };

/// Sets the text of one page for one frame.
pub struct Typesetter<'a> {
    pub page: usize,
    pub query: &'a Query,
    /// Where a link that was clicked leads.
    pub followed: Option<BookPlace>,
    /// The first text with a match in it since this was last cleared.
    pub first_marked: Option<Rect>,
}

impl Typesetter<'_> {
    pub fn set(&self, ui: &Ui, text: &[Span], style: Style, width: f32) -> Arc<Galley> {
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        for span in text {
            let font = match span {
                Span { code: true, .. } => FontId::monospace(style.size - 1.0),
                _ if span.bold || style.bold => theme::bold(style.size),
                _ => theme::plain(style.size),
            };
            let colour = match span {
                _ if self.destination(span).is_some() => theme::GOLD,
                Span { code: true, .. } => theme::WATER,
                _ => style.colour,
            };
            // The fixed face sits higher in its line than the others.
            let line_height = Some((style.size * 1.5).round() - if span.code && text.len() > 1 { 2.0 } else { 0.0 });
            let format = TextFormat { italics: span.italic, line_height, ..TextFormat::simple(font, colour) };
            append_marked(&mut job, &span.text, format, self.query);
        }
        ui.painter().layout_job(job)
    }

    /// Paints what [`Self::set`] made of `text`, and lets its links be clicked.
    pub fn paint(&mut self, ui: &mut Ui, at: Pos2, galley: Arc<Galley>, text: &[Span]) {
        let rect = Rect::from_min_size(at, galley.size());
        if galley.job.sections.iter().any(|section| section.format.background != Color32::TRANSPARENT) {
            self.first_marked.get_or_insert(rect);
        }
        let id = ui.next_auto_id();
        ui.skip_ahead_auto_ids(1);
        if !ui.is_rect_visible(rect) {
            return;
        }
        ui.interact(rect, id, Sense::hover())
            .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, galley.text()));
        let mut start = 0;
        for span in text {
            let letters = start..start + span.text.chars().count();
            start = letters.end;
            if span.link.is_some() {
                let pieces = pieces_of(&galley, letters).map(|piece| piece.translate(at.to_vec2())).collect();
                self.link(ui, id.with(start), span, pieces);
            }
        }
        ui.painter().galley(at, galley, theme::TEXT);
    }

    /// The game opens no browser, so an address on the web is offered to the clipboard.
    fn link(&mut self, ui: &Ui, id: egui::Id, span: &Span, pieces: Vec<Rect>) {
        let Some(destination) = self.destination(span) else { return };
        let responses = pieces.iter().enumerate().map(|(nth, &piece)| ui.interact(piece, id.with(nth), Sense::click()));
        let responses: Vec<_> = responses.collect();
        let lit = responses.iter().any(|response| response.hovered() || response.has_focus());
        for response in responses {
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Link, true, &span.text));
            let line = Stroke::new(1.0, theme::GOLD.gamma_multiply(if lit { 1.0 } else { 0.3 }));
            ui.painter().hline(response.rect.x_range(), response.rect.top() + response.rect.height() * 0.8, line);
            let response = response.on_hover_cursor(CursorIcon::PointingHand);
            match destination {
                Destination::Book(place) if response.clicked() => self.followed = Some(place),
                Destination::Book(_) => {}
                Destination::Web(address) => {
                    if response.on_hover_text(format!("{address}\nClick to copy the address.")).clicked() {
                        ui.copy_text(address.into());
                    }
                }
            }
        }
    }

    fn destination<'a>(&self, span: &'a Span) -> Option<Destination<'a>> {
        let address = span.link.as_deref()?;
        let on_the_web = book::is_on_the_web(address).then_some(Destination::Web(address));
        on_the_web.or_else(|| BOOK.follow(self.page, address).map(Destination::Book))
    }
}

#[derive(Clone, Copy)]
enum Destination<'a> {
    Book(BookPlace),
    Web(&'a str),
}

/// In one format, but for the matches.
pub fn marked(text: &str, format: TextFormat, query: &Query) -> LayoutJob {
    let mut job = LayoutJob::default();
    append_marked(&mut job, text, format, query);
    job
}

fn append_marked(job: &mut LayoutJob, text: &str, format: TextFormat, query: &Query) {
    let mut done = 0;
    for mark in query.marks(text) {
        job.append(&text[done..mark.start], 0.0, format.clone());
        job.append(&text[mark.clone()], 0.0, TextFormat { background: theme::WAITING, ..format.clone() });
        done = mark.end;
    }
    job.append(&text[done..], 0.0, format);
}

/// Where these letters stand, row by row.
fn pieces_of(galley: &Galley, letters: Range<usize>) -> impl Iterator<Item = Rect> {
    let mut start = 0;
    galley.rows.iter().filter_map(move |row| {
        let first = start;
        start += row.char_count_including_newline().0;
        let (from, to) = (letters.start.max(first), letters.end.min(start));
        let x = |letter: usize| row.pos.x + row.x_offset(CharIndex(letter - first));
        (from < to).then(|| Rect::from_x_y_ranges(x(from)..=x(to), row.rect().y_range()))
    })
}
