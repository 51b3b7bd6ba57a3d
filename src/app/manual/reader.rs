//! The open manual: its bar, the page being read, and the way back.

use egui::{Align, Button, Context, Key, Layout, Modifiers, PointerButton, ScrollArea, TextEdit, Ui, vec2};

use super::book::{BOOK, BookPlace};
use super::search::{Hit, Query};
use super::typeset::Typesetter;
use super::{sheet, sidebar};
use crate::app::keys::{self, Shortcut};
use crate::app::theme::{self, widgets};

const LARGEST: egui::Vec2 = vec2(1160.0, 1100.0);
const SIDEBAR: f32 = 262.0;
/// Left above a block that is turned to.
const HEADROOM: f32 = 12.0;

#[derive(Clone, Copy, Default, PartialEq)]
struct Bookmark {
    page: usize,
    scrolled: f32,
}

#[derive(Clone, Default)]
pub struct Reader {
    at: Bookmark,
    /// A block of this page still to be scrolled to.
    seeking: Option<usize>,
    /// The heading of the section at the top of the window.
    section: usize,
    history: Vec<Bookmark>,
    typed: String,
    query: Query,
    hits: Vec<Hit>,
    /// The hit last turned to.
    chosen: Option<usize>,
}

impl Reader {
    pub fn turn_to(&mut self, place: BookPlace) {
        if self.history.last() != Some(&self.at) {
            self.history.push(self.at);
        }
        self.at = Bookmark { page: place.page, scrolled: 0.0 };
        self.seeking = Some(place.block);
    }

    pub fn search(&mut self, typed: String) {
        self.query = Query::new(&typed);
        self.hits = self.query.hits();
        self.chosen = None;
        self.typed = typed;
    }

    /// Returns whether it was closed.
    pub fn show(&mut self, context: &Context, just_opened: bool) -> bool {
        let size = (context.content_rect().size() - vec2(72.0, 64.0)).min(LARGEST);
        let before = (self.at, self.seeking, self.section);
        let shown = widgets::modal(super::id(), 18, 14).show(context, |ui| {
            ui.set_min_size(size);
            ui.set_max_size(size);
            let closed = self.bar(ui, just_opened);
            ui.separator();
            let (side, page) = ui.available_rect_before_wrap().split_left_right_at_x(ui.max_rect().left() + SIDEBAR);
            self.page(&mut ui.new_child(egui::UiBuilder::new().max_rect(page.with_min_x(page.left() + 24.0))));
            self.side(&mut ui.new_child(egui::UiBuilder::new().max_rect(side)));
            closed || Shortcut::Manual.pressed(ui)
        });
        if before != (self.at, self.seeking, self.section) {
            context.request_repaint();
        }
        shown.inner || shown.should_close()
    }

    fn bar(&mut self, ui: &mut Ui, just_opened: bool) -> bool {
        let size = vec2(ui.available_width(), 34.0);
        let bar = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            self.search_field(ui, just_opened);
            ui.add_space(18.0);
            let back = ui.add_enabled(!self.history.is_empty(), widgets::secondary("Back"));
            let by_key = ui.input_mut(|input| {
                input.consume_key(Modifiers::ALT, Key::ArrowLeft) || input.pointer.button_pressed(PointerButton::Extra1)
            });
            if (back.on_hover_text(keys::for_this_system(ui, "Alt+Left")).clicked() || by_key)
                && let Some(bookmark) = self.history.pop()
            {
                self.at = bookmark;
                self.seeking = None;
            }
            ui.add_space(8.0);
            ui.label(widgets::muted(BOOK.pages[self.at.page].title()));
            let close = |ui: &mut Ui| ui.add(widgets::secondary("Close the manual")).on_hover_text("Esc").clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), close).inner
        });
        bar.inner
    }

    fn search_field(&mut self, ui: &mut Ui, just_opened: bool) {
        let mut typed = self.typed.clone();
        let field = TextEdit::singleline(&mut typed).id(super::id().with("search")).hint_text("Search the manual");
        let field = ui.add_sized([SIDEBAR, 32.0], field.margin(vec2(8.0, 7.0)).return_key(None));
        // Whatever is typed goes here, unless Tab has gone on to something else.
        if just_opened || ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if field.changed() {
            self.search(typed);
        }
        if field.has_focus() && !self.hits.is_empty() && widgets::pressed(ui, Key::Enter) {
            self.choose(self.chosen.map_or(0, |nth| (nth + 1) % self.hits.len()));
        }
    }

    fn choose(&mut self, hit: usize) {
        self.chosen = Some(hit);
        self.turn_to(self.hits[hit].place);
    }

    fn side(&mut self, ui: &mut Ui) {
        if self.query.is_empty() {
            let here = BookPlace { page: self.at.page, block: self.section };
            sidebar::contents(ui, here).into_iter().for_each(|place| self.turn_to(place));
        } else if sidebar::tally(ui, self.hits.len()) {
            self.search(String::new());
        } else if let Some(hit) = sidebar::hits(ui, &self.hits, &self.query, self.chosen) {
            self.choose(hit);
        }
    }

    fn page(&mut self, ui: &mut Ui) {
        let (page, height) = (&BOOK.pages[self.at.page], ui.available_height());
        let mut setter = Typesetter { page: self.at.page, query: &self.query, followed: None, first_marked: None };
        let scrolled = (self.at.scrolled + paging(ui, height)).max(0.0);
        let area = ScrollArea::vertical().id_salt("page").auto_shrink(false).vertical_scroll_offset(scrolled);
        let shown = area.show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 14.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let (origin, mut tops) = (ui.cursor().top() + HEADROOM, Vec::new());
            ui.add_space(HEADROOM);
            for block in &page.blocks {
                let top = sheet::block(ui, block, &mut setter).top();
                // A match far down a long table.
                let marked = setter.first_marked.take().filter(|marked| marked.bottom() > top + height * 0.8);
                tops.push(marked.map_or(top, |marked| marked.top() - height * 0.4) - origin);
            }
            if let Some(next) = BOOK.page_after(self.at.page) {
                ui.add_space(28.0);
                let onward = Button::new(format!("Next: {}", BOOK.pages[next].title())).fill(theme::CARD);
                if ui.add(onward).clicked() {
                    setter.followed = Some(BookPlace { page: next, block: 0 });
                }
            }
            // So that the last section too can come to the top.
            let last = page.headings().last().map_or(0.0, |(block, ..)| tops[block]);
            ui.add_space((origin + last + height - HEADROOM - ui.cursor().top()).max(HEADROOM));
            tops
        });
        let (tops, followed) = (shown.inner, setter.followed);
        self.at.scrolled = shown.state.offset.y;
        if let Some(&top) = self.seeking.take().and_then(|block| tops.get(block)) {
            self.at.scrolled = top;
            ui.request_discard("the manual has turned to a section");
        }
        let passed = page.headings().take_while(|&(block, ..)| tops[block] <= self.at.scrolled + 24.0);
        self.section = passed.last().map_or(0, |(block, ..)| block);
        followed.into_iter().for_each(|place| self.turn_to(place));
    }
}

/// How far this frame's keys scroll the page.
fn paging(ui: &Ui, height: f32) -> f32 {
    let keys =
        [(Key::ArrowDown, 60.0), (Key::ArrowUp, -60.0), (Key::PageDown, height * 0.9), (Key::PageUp, -height * 0.9)];
    keys.into_iter().filter(|&(key, _)| widgets::pressed(ui, key)).map(|(_, step)| step).sum()
}
