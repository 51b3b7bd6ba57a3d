//! The selected command's coming days, as a list.

use egui::{Sense, Ui, vec2};

use super::OrderPanel;
use super::advice::offer_advice;
use crate::app::campaign_screen::dialogs::warning_cards;
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::order_book::sailing::ships_of;
use crate::app::theme::fitting::short_date;
use crate::app::theme::{self, widgets};
use crate::game::{Activity, Entry, recipients};
use crate::model::{Command, CommandId, TurnLength};

pub fn expectations(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let (theatre, selected) = (panel.theatre, panel.selection.commands(panel.book).count());
    let name = theatre.command_name(command.id());
    let heading = if selected == 1 { "What the staff expects".into() } else { format!("Expected of {name}") };
    let hint = "By the real rules, supposing that the enemy stays where last seen and that nobody tires.";
    widgets::section(ui, &heading).explain(ui, hint, Topic::Forecast);
    if selected == 1 && !panel.view.is_pinned(command) && ships_of(panel.book, command).is_none() {
        offer_advice(panel, ui, command);
    }
    coming_days(panel, ui, command);
    warnings_for_the_selection(panel, ui);
}

pub fn coming_days(panel: &OrderPanel, ui: &mut Ui, command: &Command) {
    let theatre = panel.theatre;
    if panel.book.forecast.entries(command.id()).is_empty() {
        ui.label(widgets::muted(format!("Stays {:#}.", theatre.place(command.cell()))));
    }
    list_entries(panel.book, ui, command.id());
    let last_listed = panel.book.forecast.days.last().map(|day| day.day);
    if let Some(&day) = panel.book.forecast.arrivals.get(&command.id()).filter(|&&day| Some(day) > last_listed) {
        let date = theatre.calendar.short(day);
        ui.label(widgets::muted(format!("The journey ends on {date}, in week {}.", day.week())));
    }
}

pub fn warnings_for_the_selection(panel: &mut OrderPanel, ui: &mut Ui) {
    // Finding them takes a search for each.
    let troops = super::troops_in_hand(panel);
    let statuses = panel.selection.ids.iter().filter_map(|&id| panel.book.status(id));
    let concerned: Vec<_> = statuses.flat_map(|status| recipients(panel.view, &status.order)).chain(troops).collect();
    warning_cards(panel, ui, |warning| warning.commands.iter().any(|id| concerned.contains(id)));
}

pub fn list_entries(book: &OrderBook, ui: &mut Ui, id: CommandId) {
    let theatre = &book.view.theatre;
    for entry in worth_listing(book, id) {
        let trouble =
            matches!(entry.activity, Activity::Waits | Activity::Contact | Activity::Fights | Activity::FallsBack);
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(82.0, 17.0), Sense::hover());
            let (dot, ink) = if trouble { (theme::AMBER, theme::AMBER) } else { (theme::GOLD, theme::TEXT) };
            ui.painter().circle_filled(rect.left_center() + vec2(4.0, 0.0), 4.0, dot);
            let (at, date) = (rect.left_center() + vec2(16.0, 0.0), short_date(&theatre.calendar.short(entry.day)));
            ui.painter().text(at, egui::Align2::LEFT_CENTER, date, theme::plain(12.5), theme::MUTED);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                widgets::bold_note(ui, &entry.headline, 12.5, ink);
                if !entry.detail.is_empty() {
                    widgets::fine_print(ui, &entry.detail);
                }
            });
        });
    }
}

/// Of a week, only the days on which something new happens, and where it ends. The march table has the rest.
fn worth_listing(book: &OrderBook, id: CommandId) -> Vec<Entry> {
    let entries = book.forecast.entries(id);
    let by_the_week = book.view.theatre.calendar.turn == TurnLength::Week;
    let is_news = |&(index, entry): &(usize, &Entry)| {
        let said_before = entries[..index].iter().any(|earlier| {
            earlier.activity == entry.activity
                && (earlier.detail == entry.detail || entry.activity == Activity::Waits && earlier.brief == entry.brief)
        });
        let routine = entry.activity == Activity::Marches && entry.detail.is_empty()
            || matches!(entry.activity, Activity::Marches | Activity::Waits) && said_before;
        !by_the_week || !routine || entry.day.ends_a_week() || index + 1 == entries.len()
    };
    entries.iter().enumerate().filter(is_news).map(|(_, entry)| entry.clone()).collect()
}
