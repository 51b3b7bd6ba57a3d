//! A turn in words: what happened in it, or the orders written on its evening.

use std::collections::BTreeSet;

use egui::{Color32, RichText, ScrollArea, Ui};

use super::evenings::Evenings;
use super::moment::is_hearsay;
use super::{Eyes, ReplayScreen};
use crate::app::campaign_screen::dispatches::{Dispatch, write_up_turn};
use crate::app::keys::Shortcut;
use crate::app::screens::plots::day_after;
use crate::app::theme::{livery, widgets};
use crate::game::{Evening, Game};
use crate::map::Cell;
use crate::model::{Event, Order, SideId, TurnLength, wording};
use crate::text::{count, list};

/// More than these are only counted.
const MOST: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum JournalPage {
    Events,
    Orders,
}

/// A page, for a turn, as some eyes saw it.
type Leaf = (JournalPage, usize, Eyes);

pub struct TurnJournal {
    leaf: Leaf,
    has_forces: bool,
    entries: Vec<Entry>,
    /// For the orders that send a command somewhere: whose, from where and to where.
    pub errands: BTreeSet<(SideId, Cell, Cell)>,
}

struct Entry {
    /// None for what concerns several.
    side: Option<SideId>,
    heading: String,
    accent: Color32,
    text: String,
    cell: Option<Cell>,
    report: Option<Event>,
}

impl TurnJournal {
    pub fn new(game: &Game, evenings: &Evenings, leaf: Leaf) -> Self {
        let (page, turn, eyes) = leaf;
        let evening = evenings.get(turn);
        let mut journal = Self { leaf, has_forces: evening.is_some(), entries: Vec::new(), errands: BTreeSet::new() };
        match page {
            // A write-up needs a view only to tell which commands are headquarters, so any evening's will do.
            JournalPage::Events => journal.entries = events(game, evening.unwrap_or(evenings.last()), turn, eyes),
            JournalPage::Orders => {
                let written = game.history().get(turn + 1).into_iter().flat_map(|next| &next.orders);
                for (side, orders) in game.theatre().side_ids().zip(written).filter(|own| eyes.follow(own.0)) {
                    journal.add_orders(game, evening, side, orders);
                }
            }
        }
        journal
    }

    pub fn is_of(&self, evenings: &Evenings, leaf: Leaf) -> bool {
        self.leaf == leaf && self.has_forces == evenings.get(leaf.1).is_some()
    }

    fn add_orders(&mut self, game: &Game, evening: Option<&Evening>, side: SideId, orders: &[Order]) {
        let (theatre, view) = (game.theatre(), evening.map(|evening| evening.view(side)));
        // Commands that stand together and are told the same share an entry.
        let mut parties = Vec::<(Option<Cell>, String, Vec<&str>)>::new();
        for order in orders {
            let cell = view.as_ref().and_then(|view| {
                let command = view.subject(order.command).map(|command| command.cell());
                command.or(view.character(order.command).map(|character| character.cell))
            });
            self.errands.extend(cell.and_then(|from| Some((side, from, order.destination(&theatre.map, from)?))));
            let (text, name) = (wording::order(theatre, order, cell), theatre.command_name(order.command));
            match parties.iter_mut().find(|party| party.0 == cell && party.1 == text) {
                Some(party) => party.2.push(name),
                None => parties.push((cell, text, vec![name])),
            }
        }
        self.errands.retain(|(_, from, to)| from != to);
        self.entries.extend(parties.into_iter().map(|(cell, text, names)| Entry {
            side: Some(side),
            heading: list(names),
            accent: livery(theatre, side).light,
            text,
            cell,
            report: None,
        }));
    }
}

fn events(game: &Game, evening: &Evening, turn: usize, eyes: Eyes) -> Vec<Entry> {
    let (theatre, all) = (game.theatre(), &game.history()[turn].events);
    let write_up = |writer: SideId, side: Option<SideId>, belongs: &dyn Fn(&Event) -> bool| {
        let events: Vec<Event> = all.iter().filter(|event| belongs(event)).cloned().collect();
        write_up_turn(&evening.view(writer), &events).into_iter().map(move |dispatch| (side, dispatch))
    };
    let mut dispatches: Vec<(Option<SideId>, Dispatch)> = match eyes {
        Eyes::Of(side) => write_up(side, None, &|event| eyes.know_of(event)).collect(),
        Eyes::Truth => {
            let whose = |event: &Event| event.what.news().map(|news| theatre.army_list.side_of(news.0));
            let of = |side: Option<SideId>| {
                write_up(side.unwrap_or(SideId(0)), side, &|event| whose(event) == side && !is_hearsay(&event.what))
            };
            [None].into_iter().chain(theatre.side_ids().map(Some)).flat_map(of).collect()
        }
    };
    dispatches.sort_by_key(|(side, dispatch)| (dispatch.subject, *side, dispatch.day));
    let entry = |(side, dispatch): (Option<SideId>, Dispatch)| {
        let whose = side.map_or(String::new(), |side| format!(" · {}", theatre.side_name(side)));
        Entry {
            side,
            heading: dispatch.heading(theatre) + &whose,
            accent: side.map_or(dispatch.subject.accent(), |side| livery(theatre, side).light),
            text: dispatch.text,
            cell: dispatch.cell,
            report: dispatch.report,
        }
    };
    dispatches.into_iter().map(entry).collect()
}

impl ReplayScreen {
    pub(super) fn journal_panel(&mut self, ui: &mut Ui, game: &Game) {
        let (calendar, (page, turn, eyes)) = (game.theatre().calendar, self.journal.leaf);
        let events = Shortcut::Events.hint(ui, "What happened in the turn, with its marches on the map");
        let orders = Shortcut::Orders.hint(ui, "What was ordered that evening, and where to on the map");
        let pages = [
            widgets::segment(JournalPage::Events, "Events", events),
            widgets::segment(JournalPage::Orders, "Orders", orders),
        ];
        self.page = widgets::segmented(ui, ui.available_width(), Some(self.page), pages).unwrap_or(self.page);
        let date = calendar.short(day_after(game, turn));
        let (caption, if_empty) = match page {
            JournalPage::Events if turn == 0 => ("The opening".into(), "Nothing has happened yet."),
            JournalPage::Events if calendar.turn == TurnLength::Week => {
                (format!("The week to {date}"), "Nothing of note.")
            }
            JournalPage::Events => (format!("On {date}"), "Nothing of note."),
            JournalPage::Orders if turn == self.evenings.last_turn() => {
                (format!("The evening of {date}"), "The game was over.")
            }
            JournalPage::Orders => (format!("Written on {date}"), "No new orders. Those given earlier still held."),
        };
        ui.add(egui::Label::new(widgets::caption(&caption)).truncate());
        let (entries, mut clicked) = (&self.journal.entries, None);
        ScrollArea::vertical().id_salt(format!("{page:?} {turn} {eyes:?}")).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for entry in entries.iter().take(MOST) {
                if entry.show(ui, page) {
                    clicked = Some((entry.cell, entry.report.clone()));
                }
            }
            match entries.len() {
                0 => _ = ui.label(widgets::muted(if_empty)),
                1..=MOST => {}
                all => _ = ui.label(widgets::muted(format!("And {} more.", count(all - MOST, "line")))),
            }
        });
        if let Some((cell, report)) = clicked {
            self.report = report;
            cell.into_iter().for_each(|cell| self.point_at(cell));
        }
    }
}

impl Entry {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui, page: JournalPage) -> bool {
        let card = widgets::card_button(ui, &self.text, false, |ui| {
            let size = if page == JournalPage::Orders { 12.5 } else { 11.0 };
            widgets::bold_note(ui, &self.heading, size, self.accent);
            ui.label(RichText::new(&self.text).size(12.5));
        });
        if self.side.is_some() || self.report.is_some() {
            ui.painter().rect_filled(card.rect.with_max_x(card.rect.left() + 3.0), 2, self.accent);
        }
        card.clicked()
    }
}
