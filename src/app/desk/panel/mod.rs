//! The order panel: the selected commands, their order as controls and as a line, and what will come of it.

mod advice;
mod character;
mod city;
mod company;
mod crossing;
mod describe;
mod expectations;
mod fleet;
mod fold;
mod instructions;
mod movement;
mod outlook;
mod regiments;
mod standing;
mod supply;
mod trek;
mod voyage;

use egui::{Key, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::Desk;
use super::writing::Stage;
use crate::app::keys::{Shortcut, focus};
use crate::app::theme::{self, widgets};

use crate::model::{Command, CommandId, CommandKind, sheet};
use crate::text::{count, thousands};
use advice::Advice;

#[derive(Default)]
pub struct State {
    /// What the player has typed, until it is written or dropped.
    typed: Option<String>,
    typing: bool,
    wants_focus: bool,
    /// Its first control is to be ringed.
    pub wants_the_keyboard: bool,
    /// Worked out once for each selection and draft.
    advice: Option<Option<Advice>>,
    /// Likewise.
    pub troops: Option<Vec<CommandId>>,
    pub carrier: Option<super::sailing::Carrier>,
    /// A character's order has been chosen, and its destination not yet.
    pub journey: Option<super::missions::Journey>,
    /// Those that the player has opened or closed.
    folds: std::collections::BTreeMap<fold::Fold, bool>,
}

impl State {
    pub fn refresh(&mut self) {
        (self.typed, self.advice, self.troops, self.carrier, self.journey) = Default::default();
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
                Shortcut::Skip.hint(ui, "You see only what your own troops saw. It can be skipped.")
            } else {
                "No more orders can be written.".into()
            }));
            return;
        }
        let entering = std::mem::take(&mut self.panel.wants_the_keyboard);
        if self.planner.is_some() {
            if entering {
                focus::enter(ui);
            }
            return self.planner_panel(ui);
        }
        Panel::bottom("as written")
            .frame(egui::Frame::new())
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| self.as_written(ui));
        if entering {
            focus::enter(ui);
        }
        ScrollArea::vertical().id_salt(self.selection.first().map(|id| id.0)).auto_shrink(false).show(ui, |ui| {
            let mut selected: Vec<Command> = self.selected().cloned().collect();
            // Troops come first: selected with ships, it is they who are sent.
            selected.sort_by_key(|command| command.kind().is_naval());
            let Some(first) = selected.first() else {
                let character = self.selected_characters().next().cloned();
                return match character {
                    Some(character) => self.character_controls(ui, &character),
                    None => self.overview(ui),
                };
            };
            self.heading(ui, &selected);
            if first.kind().is_naval() {
                return self.fleet_controls(ui, first);
            }
            self.leaving_note(ui, first);
            self.movement_controls(ui, &selected);
            self.passage_controls(ui, first);
            self.crossing_card(ui, first);
            if first.kind() != CommandKind::Scout {
                self.instruction_controls(ui, &selected);
            }
            self.likely_result(ui, first);
            // A day turns on the march ahead, and a week on cities and supply.
            if self.view.theatre.calendar.turn == crate::model::TurnLength::Day {
                self.expectations(ui, first);
                self.folded_controls(ui, &selected);
            } else {
                self.folded_controls(ui, &selected);
                self.expectations(ui, first);
            }
        });
    }

    /// What a newcomer can leave alone.
    fn folded_controls(&mut self, ui: &mut Ui, selected: &[Command]) {
        let first = &selected[0];
        let takes_instructions = !first.condition.routed();
        ui.add_space(2.0);
        if takes_instructions && first.kind() != CommandKind::Scout && !self.view.knowledge.cities.is_empty() {
            self.city_controls(ui, first);
            self.garrison_controls(ui, first);
        }
        self.supply_controls(ui, selected);
        if takes_instructions && selected.len() == 1 && first.kind().is_division() {
            self.regiment_list(ui, first);
        }
        self.leader_list(ui, first);
        if takes_instructions {
            self.other_instructions(ui, first);
        }
    }

    fn heading(&self, ui: &mut Ui, selected: &[Command]) {
        if let [command] = selected {
            widgets::name(ui, self.view.theatre.command_name(command.id()))
                .on_hover_ui(|ui| self.describe_command(ui, command));
            ui.label(widgets::muted(self.vital_line(command))).on_hover_ui(|ui| self.describe_command(ui, command));
        } else {
            let men: u64 = selected.iter().map(|command| u64::from(command.troops.men())).sum();
            widgets::name(ui, &count(selected.len(), "command"));
            let ships = selected.iter().filter(|command| command.kind().is_naval()).count();
            ui.label(widgets::muted(match ships {
                0 => format!("{} men · what you choose here goes to each", thousands(men)),
                _ if ships == selected.len() => "Ships · what you choose here goes to each".into(),
                _ => format!("{} men, and ships · right-click the beach to land them on", thousands(men)),
            }));
        }
    }

    /// "Order", with the link that tears up any unsent one.
    fn order_caption(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(widgets::caption("Order"));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let written = self.selection.iter().any(|&id| self.draft.order_for(id).is_some());
                if written
                    && ui
                        .link(RichText::new("Tear it up").size(12.0))
                        .on_hover_text(Shortcut::TearUp.hint(ui, "Drop the unsent order"))
                        .clicked()
                {
                    self.tear_up();
                }
            });
        });
    }

    /// A card for a part of the selected command, or for someone with it, which selects that.
    fn member_card(&mut self, ui: &mut Ui, id: CommandId, line: &str) {
        let name = self.view.theatre.command_name(id);
        let ordered = self.status(id).filter(|status| status.order.moves() && self.view.command(id).is_none());
        let card = widgets::card_button(ui, name, false, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(name).size(12.5));
            ui.label(RichText::new(line).size(11.5).color(theme::MUTED));
            if let Some(status) = ordered {
                ui.label(RichText::new(status.brief(&self.view)).size(11.5).color(theme::GOLD));
            }
        });
        if card.clicked() {
            self.select(vec![id]);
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
                ui.label("Right-click a town or a hex to march there. A headquarters takes its divisions along.");
                ui.label(
                    Shortcut::Planner
                        .hint(ui, "To bring many commands to one town without a jam, open the staff planner."),
                );
                if self.view.commands.iter().any(|command| command.kind().is_naval()) {
                    ui.label("Right-click a place over the water, and the staff finds ships and writes the landing.");
                }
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
        if self.outlay.left().is_some() {
            ui.label(widgets::muted(self.outlay.in_words()));
        }
        if !self.forecast.warnings.is_empty() {
            widgets::section(ui, "The staff points out");
            self.warning_cards(ui, |_| true);
        }
    }

    fn as_written(&mut self, ui: &mut Ui) {
        if let Some(refusal) = &self.refusal {
            widgets::card(ui, |ui| widgets::complaint(ui, refusal));
        }
        widgets::section(ui, "As written").on_hover_text(
            Shortcut::Type.hint(ui, "The order as a line of an order sheet. Any order can be typed here."),
        );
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
            None if self.selection.first().is_some_and(|&id| self.draft.order_for(id).is_some()) => {
                "Unsent until the turn ends."
            }
            Some(Stage::None) | None => "",
        }));
    }
}
