//! The selected command's coming days, as a list.

use egui::{RichText, Sense, Ui, vec2};

use crate::app::desk::Desk;
use crate::app::manual::{Explain, Topic};
use crate::app::theme::{self, widgets};
use crate::game::{Activity, Entry};
use crate::model::{Command, CommandId, TurnLength};

impl Desk {
    pub(super) fn expectations(&mut self, ui: &mut Ui, command: &Command) {
        let (theatre, selected) = (self.view.theatre.clone(), self.selected().count());
        let heading = if selected == 1 {
            "What the staff expects".into()
        } else {
            format!("Expected of {}", theatre.command_name(command.id()))
        };
        widgets::section(ui, &heading).explain(
            ui,
            "By the real rules, supposing that the enemy stays where last seen and that nobody tires.",
            Topic::Forecast,
        );
        if selected == 1 && self.ships_of(command).is_none() {
            self.offer_advice(ui, command);
        }
        if self.forecast.entries(command.id()).is_empty() {
            ui.label(widgets::muted(format!("Stays at {}.", theatre.locality(command.cell()))));
        }
        self.list_entries(ui, command.id());
        let last_listed = self.forecast.days.last().map(|day| day.day);
        if let Some(&day) = self.forecast.arrivals.get(&command.id()).filter(|&&day| Some(day) > last_listed) {
            ui.label(widgets::muted(format!(
                "The journey ends on {}, in week {}.",
                theatre.calendar.short(day),
                day.week()
            )));
        }

        let troops = self.troops_in_hand();
        let concerned: Vec<_> = self
            .selection
            .iter()
            .filter_map(|&id| self.status(id))
            .flat_map(|status| crate::game::recipients(&self.view, &status.order))
            .chain(troops)
            .collect();
        self.warning_cards(ui, |warning| warning.commands.iter().any(|id| concerned.contains(id)));
    }

    pub(super) fn list_entries(&self, ui: &mut Ui, id: CommandId) {
        let theatre = &self.view.theatre;
        for entry in self.worth_listing(id) {
            let trouble =
                matches!(entry.activity, Activity::Waits | Activity::Contact | Activity::Fights | Activity::FallsBack);
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(82.0, 17.0), Sense::hover());
                ui.painter().circle_filled(
                    rect.left_center() + vec2(4.0, 0.0),
                    4.0,
                    if trouble { theme::AMBER } else { theme::GOLD },
                );
                let date = crate::app::desk::march_table::short_date(&theatre.calendar.short(entry.day));
                ui.painter().text(
                    rect.left_center() + vec2(16.0, 0.0),
                    egui::Align2::LEFT_CENTER,
                    date,
                    theme::plain(12.5),
                    theme::MUTED,
                );
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(RichText::new(&entry.headline).font(theme::bold(12.5)).color(if trouble {
                        theme::AMBER
                    } else {
                        theme::TEXT
                    }));
                    if !entry.detail.is_empty() {
                        ui.label(RichText::new(&entry.detail).size(11.5).color(theme::MUTED));
                    }
                });
            });
        }
    }

    /// Of a week, only the days on which something new happens, and where it ends. The march table has the rest.
    fn worth_listing(&self, id: CommandId) -> Vec<Entry> {
        let entries = self.forecast.entries(id);
        let by_the_week = self.view.theatre.calendar.turn == TurnLength::Week;
        let is_news = |&(index, entry): &(usize, &Entry)| {
            let said_before = entries[..index].iter().any(|earlier| {
                earlier.activity == entry.activity
                    && (earlier.detail == entry.detail
                        || entry.activity == Activity::Waits && earlier.brief == entry.brief)
            });
            let routine = entry.activity == Activity::Marches && entry.detail.is_empty()
                || matches!(entry.activity, Activity::Marches | Activity::Waits) && said_before;
            !by_the_week || !routine || entry.day.ends_a_week() || index + 1 == entries.len()
        };
        entries.iter().enumerate().filter(is_news).map(|(_, entry)| entry.clone()).collect()
    }
}
