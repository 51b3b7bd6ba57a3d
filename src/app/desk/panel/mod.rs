//! The order panel: the selected commands, their order as controls and as a line, and what will come of it.

mod advice;
mod describe;
mod instructions;
mod movement;

use egui::{Key, Panel, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::Desk;
use super::writing::Stage;
use crate::app::theme::{self, widgets};
use crate::game::Activity;
use crate::model::{Command, sheet};
use crate::text::{count, thousands};
use advice::Advice;

#[derive(Default)]
pub struct State {
    /// What the player has typed, until it is written or dropped.
    typed: Option<String>,
    typing: bool,
    wants_focus: bool,
    /// Worked out once for each selection and draft.
    advice: Option<Option<Advice>>,
}

impl State {
    pub fn refresh(&mut self) {
        (self.typed, self.advice) = (None, None);
    }

    pub fn is_typing(&self) -> bool {
        self.typing
    }

    pub fn start_typing(&mut self) {
        self.wants_focus = true;
    }

    pub fn has_unwritten_line(&self) -> bool {
        self.typed.as_ref().is_some_and(|line| !line.trim().is_empty())
    }
}

impl Desk {
    pub(super) fn order_panel(&mut self, ui: &mut Ui) {
        self.panel.typing = false;
        if !self.is_open() {
            widgets::title(
                ui,
                if self.playback.is_some() || self.moment == super::Moment::BeforeBattle {
                    "The turn unfolds"
                } else {
                    "The armistice"
                },
                27.0,
            );
            ui.label(widgets::muted(if self.playback.is_some() {
                "You see only what your own troops saw. Space skips."
            } else {
                "No more orders can be written."
            }));
            return;
        }
        Panel::bottom("as written")
            .frame(egui::Frame::new())
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| self.as_written(ui));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let selected: Vec<Command> = self.selected().cloned().collect();
            let Some(first) = selected.first() else { return self.overview(ui) };
            self.heading(ui, &selected);
            self.movement_controls(ui, &selected);
            self.instruction_controls(ui, &selected);
            self.expectations(ui, first, selected.len());
        });
    }

    fn heading(&self, ui: &mut Ui, selected: &[Command]) {
        if let [command] = selected {
            widgets::name(ui, self.view.theatre.command_name(command.id()))
                .on_hover_ui(|ui| self.describe_command(ui, command));
            ui.label(widgets::muted(self.vital_line(command))).on_hover_ui(|ui| self.describe_command(ui, command));
        } else {
            let men: u64 = selected.iter().map(|command| u64::from(command.troops.men())).sum();
            widgets::name(ui, &count(selected.len(), "command"));
            ui.label(widgets::muted(format!("{} men · what you choose here goes to each", thousands(men))));
        }
    }

    /// With nothing selected: tonight's orders, and the warnings.
    fn overview(&mut self, ui: &mut Ui) {
        widgets::title(ui, "Tonight's orders", 27.0);
        if self.draft.orders().is_empty() {
            ui.label(widgets::muted("None yet. Orders from earlier turns stand until they are done or replaced."));
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 8.0;
                ui.label("Click a block, or a line in the order of battle, to select it.");
                ui.label("Right-click a town to march there. A corps headquarters takes its divisions along.");
                ui.label(format!(
                    "End the {} when the march table shows what you want.",
                    self.view.theatre.calendar.turn.name()
                ));
            });
        }
        for order in self.draft.orders().to_vec() {
            let line = sheet::line_of(&self.view.theatre, &order);
            if widgets::card_button(ui, &line, false, |ui| drop(ui.label(RichText::new(&line).size(12.5)))).clicked() {
                self.select(vec![order.command]);
            }
        }
        if !self.forecast.warnings.is_empty() {
            widgets::section(ui, "The staff points out");
            self.warning_cards(ui, |_| true);
        }
    }

    fn expectations(&mut self, ui: &mut Ui, command: &Command, selected: usize) {
        let theatre = self.view.theatre.clone();
        let heading = if selected == 1 {
            "What the staff expects".into()
        } else {
            format!("Expected of {}", theatre.command_name(command.id()))
        };
        widgets::section(ui, &heading)
            .on_hover_text("By the real rules, supposing that the enemy stays where last seen and that nobody tires.");
        if self.forecast.entries(command.id()).is_empty() {
            ui.label(widgets::muted(format!("Stays at {}.", theatre.map.place_name(command.cell()))));
        }
        for entry in self.forecast.entries(command.id()) {
            let trouble =
                matches!(entry.activity, Activity::Waits | Activity::Contact | Activity::Fights | Activity::FallsBack);
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(82.0, 17.0), Sense::hover());
                ui.painter().circle_filled(
                    rect.left_center() + vec2(4.0, 0.0),
                    4.0,
                    if trouble { theme::AMBER } else { theme::GOLD },
                );
                let date: String = theatre.calendar.short(entry.day);
                let date =
                    if date.len() > 9 { date.chars().take(date.find(' ').unwrap_or(0) + 4).collect() } else { date };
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
        if selected == 1 {
            self.offer_advice(ui, command);
        }
        let concerned: Vec<_> = self
            .selection
            .iter()
            .filter_map(|&id| self.status(id))
            .flat_map(|status| crate::game::recipients(&self.view, &status.order))
            .collect();
        self.warning_cards(ui, |warning| warning.commands.iter().any(|id| concerned.contains(id)));
    }

    fn as_written(&mut self, ui: &mut Ui) {
        if let Some(refusal) = &self.refusal {
            widgets::card(ui, |ui| widgets::complaint(ui, refusal));
        }
        widgets::section(ui, "As written")
            .on_hover_text("The order as a line of an order sheet. Type any order here and press Enter (T).");
        let written = self.selection.first().map(|&id| match self.draft.order_for(id) {
            Some(order) => sheet::line_of(&self.view.theatre, order),
            None => sheet::line_of(&self.view.theatre, &crate::model::Order::new(id, crate::model::Verb::Instruct)),
        });
        let mut line = self.panel.typed.clone().or(written).unwrap_or_default();
        let field = TextEdit::multiline(&mut line)
            .id_salt("order line")
            .font(egui::TextStyle::Monospace)
            .desired_rows(1)
            .return_key(None);
        let response = ui.add(field.desired_width(f32::INFINITY).margin(8).hint_text("NAME: march TOWN"));
        if std::mem::take(&mut self.panel.wants_focus) {
            response.request_focus();
        }
        if response.changed() {
            self.panel.typed = Some(line.replace(['\n', '\r'], " "));
        }
        if response.has_focus() && widgets::pressed(ui, Key::Enter) {
            if let Some(line) = self.panel.typed.clone().filter(|line| !line.trim().is_empty()) {
                self.write_line(&line);
            }
            if self.refusal.is_none() {
                response.surrender_focus();
            }
            ui.ctx().request_repaint();
        } else if response.lost_focus() && widgets::pressed(ui, Key::Escape) {
            (self.panel.typed, self.refusal) = (None, None);
        }
        self.panel.typing = response.has_focus();
        let stage = self.selection.first().and_then(|&id| self.status(id)).map(|status| status.stage);
        ui.label(widgets::muted(match stage {
            _ if self.panel.has_unwritten_line() => "Enter writes it; Esc drops it.",
            Some(Stage::Unsent) => "Unsent until the turn ends.",
            Some(Stage::Sent) => "Its last order is on the way.",
            Some(Stage::Standing) => "Its earlier order stands.",
            Some(Stage::None) | None => "",
        }));
    }
}
