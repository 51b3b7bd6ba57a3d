//! The order panel: the selected commands, their order as controls and as a line, and what will come of it.

mod advice;
mod bridges;
mod character;
mod city;
mod company;
mod crossing;
mod evening;
mod expectations;
mod fleet;
pub mod fold;
mod instructions;
mod letters;
mod movement;
mod outlook;
mod regiments;
mod standing;
mod supply;
mod task;
mod trek;
mod voyage;

use std::sync::Arc;

use egui::{Key, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::dispatches::Dispatch;
use super::intent::{Intent, PanelContext};
use super::planner::panel::planner_panel;
use crate::app::keys::{Shortcut, focus};
use crate::app::map_scene::corps::known_as;
use crate::app::map_scene::describe::{describe_command, vital_line};
use crate::app::order_book::sailing::selected_troops;
use crate::app::order_book::status::OrderStage;
use crate::app::theme::{self, flag, icon, widgets};
use crate::model::{Command, CommandId, CommandKind, sheet, wording};
use crate::text::{count, thousands};
use advice::{Advice, offer_advice};
use character::{character_controls, leader_list};
use city::{city_controls, garrison_controls};
use crossing::{crossing_card, passage_controls};
use expectations::expectations;
use fleet::fleet_controls;
use fold::{Fold, fold};
use instructions::instruction_controls;
use movement::{movement_controls, route_controls};
use outlook::{aims_of_the_march, likely_result};
use regiments::{leaving_note, regiment_list};
use standing::other_instructions;
use supply::supply_controls;
use task::{task_controls, task_details, whose_hands};

pub(super) type OrderPanel<'a> = PanelContext<'a, PanelState>;

#[derive(Default)]
pub struct PanelState {
    /// What the player has typed, until it is written or dropped.
    typed: Option<String>,
    typing: bool,
    wants_focus: bool,
    /// Its first control is to be ringed.
    pub wants_the_keyboard: bool,
    /// Worked out once for each selection and draft.
    advice: Option<Option<Advice>>,
    /// Likewise.
    troops: Option<Vec<CommandId>>,
    /// Enter was pressed in the line in the last frame.
    entered: bool,
    pub folds: fold::Folds,
    dispatches: Arc<[Dispatch]>,
}

impl PanelState {
    pub fn new(dispatches: Vec<Dispatch>) -> Self {
        Self { dispatches: dispatches.into(), ..Self::default() }
    }

    pub fn refresh(&mut self) {
        self.typed = None;
        self.advice = None;
        self.troops = None;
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

pub fn order_panel(panel: &mut OrderPanel, ui: &mut Ui) {
    let was_typing = std::mem::take(&mut panel.state.typing);
    if let Some(playback) = &panel.scene.playback {
        widgets::title(ui, "The turn unfolds", 27.0);
        ui.label(widgets::muted(Shortcut::Skip.hint(ui, "You see only what your own troops saw. It can be skipped.")));
        let log = ScrollArea::vertical().id_salt("moments").stick_to_bottom(true);
        log.show(ui, |ui| playback.moments_so_far().for_each(|moment| widgets::card(ui, |ui| _ = ui.label(moment))));
        return;
    }
    if !panel.scene.is_open() {
        ui.label(widgets::muted("No more orders can be written."));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| evening::evening(panel, ui));
        return;
    }
    let entering = std::mem::take(&mut panel.state.wants_the_keyboard);
    if panel.scene.planner.is_some() {
        if entering {
            focus::enter(ui);
        }
        return planner_panel(panel, ui);
    }
    let is_typed_in = was_typing || panel.state.wants_focus || panel.state.has_unwritten_line();
    if is_typed_in || !panel.selection.ids.is_empty() || panel.book.refusal.is_some() {
        widgets::fixed(Panel::bottom("as written"), egui::Frame::new()).show(ui, |ui| as_written(panel, ui));
    }
    if entering {
        focus::enter(ui);
    }
    ScrollArea::vertical().id_salt(panel.selection.ids.first().map(|id| id.0)).auto_shrink(false).show(ui, |ui| {
        let mut selected: Vec<Command> = panel.selection.commands(panel.book).cloned().collect();
        // Troops come first: selected with ships, it is they who are sent.
        selected.sort_by_key(|command| command.kind().is_naval());
        let Some(first) = selected.first() else {
            return match panel.selection.characters(panel.book).next() {
                Some(character) => character_controls(panel, ui, character),
                None => evening::evening(panel, ui),
            };
        };
        heading(panel, ui, &selected);
        if first.kind().is_naval() {
            return fleet_controls(panel, ui, first);
        }
        leaving_note(panel, ui, first);
        let leads = |command: &Command| command.kind().is_headquarters() && !command.is_afloat();
        let is_a_corps = selected.iter().all(leads);
        let has_a_task = is_a_corps && task_controls(panel, ui, first);
        // A march from an earlier night is only told of. The controls open for one that is being written.
        let is_being_written = || {
            let status = panel.book.status(first.id()).filter(|status| status.stage == OrderStage::Unsent);
            status.is_some_and(|status| status.order.moves() || status.order.passage.is_some())
        };
        if has_a_task || is_a_corps && !is_being_written() {
            corps_orders(panel, ui, &selected, has_a_task);
        } else {
            own_orders(panel, ui, &selected);
            what_comes_of_it(panel, ui, first);
            expectations(panel, ui, first);
            own_details(panel, ui, &selected);
        }
        folded_controls(panel, ui, &selected);
        let sheets = letters::sheets(panel.scene, &panel.state.dispatches);
        letters::letters(panel, ui, sheets);
    });
}

/// Under a commander's task. All that he would settle for himself is folded away.
fn corps_orders(panel: &mut OrderPanel, ui: &mut Ui, selected: &[Command], has_a_task: bool) {
    let first = &selected[0];
    let status = panel.book.status(first.id());
    let march = status.filter(|status| !has_a_task && (status.order.moves() || status.order.passage.is_some()));
    if let Some(march) = march {
        let words = wording::order(panel.theatre, &march.order, Some(first.cell()));
        widgets::card(ui, |ui| _ = ui.label(format!("His orders: {words}")));
    }
    if !has_a_task {
        ui.label(widgets::muted("Right-click the map to give him a task, or choose one above."));
    }
    what_comes_of_it(panel, ui, first);
    expectations::warnings_for_the_selection(panel, ui);
    task_details(panel, ui, first);
    if (has_a_task || march.is_some()) && fold(panel, ui, Fold::DayByDay, march.is_some(), "") {
        expectations::coming_days(panel, ui, first);
    }
    if fold(panel, ui, Fold::ByHand, false, "") {
        own_orders(panel, ui, selected);
        own_details(panel, ui, selected);
    }
}

fn what_comes_of_it(panel: &mut OrderPanel, ui: &mut Ui, first: &Command) {
    aims_of_the_march(panel.book, ui, first);
    likely_result(panel, ui, first);
    city::siege_prospect(panel.book, ui, first);
}

fn own_orders(panel: &mut OrderPanel, ui: &mut Ui, selected: &[Command]) {
    let first = &selected[0];
    if selected.len() == 1 && first.kind().is_division() {
        whose_hands(panel, ui, first);
    }
    movement_controls(panel, ui, selected);
    if panel.view.is_pinned(first) {
        offer_advice(panel, ui, first);
    }
    passage_controls(panel, ui, first);
    crossing_card(panel, ui, first);
}

fn own_details(panel: &mut OrderPanel, ui: &mut Ui, selected: &[Command]) {
    ui.add_space(4.0);
    route_controls(panel, ui, &selected[0]);
    if selected[0].kind() != CommandKind::Scout {
        instruction_controls(panel, ui, selected);
    }
}

/// What a newcomer can leave alone.
fn folded_controls(panel: &mut OrderPanel, ui: &mut Ui, selected: &[Command]) {
    let first = &selected[0];
    let takes_instructions = !first.condition.routed();
    ui.add_space(2.0);
    if takes_instructions && first.kind() != CommandKind::Scout && !panel.view.knowledge.cities.is_empty() {
        city_controls(panel, ui, first);
        garrison_controls(panel, ui, first);
    }
    if takes_instructions && selected.len() == 1 {
        bridges::bridge_controls(panel, ui, first);
    }
    supply_controls(panel, ui, selected);
    if takes_instructions && selected.len() == 1 && first.kind().is_division() {
        regiment_list(panel, ui, first);
    }
    leader_list(panel, ui, first);
    if takes_instructions {
        other_instructions(panel, ui, first);
    }
}

fn heading(panel: &mut OrderPanel, ui: &mut Ui, selected: &[Command]) {
    let (book, theatre, first) = (panel.book, panel.theatre, selected[0].id());
    let describe = |ui: &mut Ui| describe_command(book, ui, &selected[0]);
    let name = if selected.len() == 1 { known_as(&book.view, first).into() } else { count(selected.len(), "command") };
    ui.horizontal(|ui| {
        widgets::from_the_right(ui, |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            panel.on_click(
                widgets::icon_button(ui, icon::X, "Back to the report (Esc)", true),
                Intent::Select(Vec::new()),
            );
            widgets::from_the_left(ui, |ui| {
                flag::show(ui, &flag::flag_of(theatre, book.view.side, Some(first)));
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                widgets::name(ui, &name);
            });
        });
    });
    if let [command] = selected {
        let own_name = Some(theatre.command_name(first)).filter(|own| *own != name).map(|own| format!("{own} · "));
        ui.label(widgets::muted(own_name.unwrap_or_default() + &vital_line(book, command))).on_hover_ui(describe);
    } else {
        let men: u64 = selected.iter().map(|command| u64::from(command.troops.men())).sum();
        let ships = selected.iter().filter(|command| command.kind().is_naval()).count();
        ui.label(widgets::muted(match ships {
            0 => format!("{} men · what you choose here goes to each", thousands(men)),
            _ if ships == selected.len() => "Ships · what you choose here goes to each".into(),
            _ => format!("{} men, and ships · right-click the beach to land them on", thousands(men)),
        }));
    }
}

/// "Order", with the link that tears up any unsent one.
pub fn order_caption(panel: &mut OrderPanel, ui: &mut Ui) {
    widgets::captioned(ui, 0.0, "Order", |ui| {
        if panel.selection.ids.iter().any(|&id| panel.book.draft.order_for(id).is_some()) {
            let link = ui.link(RichText::new("Tear it up").size(12.0));
            panel.on_click(link.on_hover_text(Shortcut::TearUp.hint(ui, "Drop the unsent order")), Intent::TearUp);
        }
    });
}

/// A card for a part of the selected command, or for someone with it, which selects that.
pub fn member_card(panel: &mut OrderPanel, ui: &mut Ui, id: CommandId, line: &str) {
    let name = panel.theatre.command_name(id);
    let ordered = panel.book.status(id).filter(|status| status.order.moves() && panel.view.command(id).is_none());
    let card = widgets::card_button(ui, name, false, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(name).size(12.5));
        widgets::fine_print(ui, line);
        if let Some(status) = ordered {
            widgets::note(ui, status.brief(panel.view), 11.5, theme::GOLD);
        }
    });
    panel.on_click(card, Intent::Select(vec![id]));
}

fn as_written(panel: &mut OrderPanel, ui: &mut Ui) {
    if let Some(refusal) = &panel.book.refusal {
        widgets::card(ui, |ui| widgets::complaint(ui, refusal));
    }
    widgets::section(ui, "As written")
        .on_hover_text(Shortcut::Type.hint(ui, "The order as a line of an order sheet. Any order can be typed here."));
    let first = panel.selection.ids.first().copied();
    let written = first.map(|id| sheet::line_of(panel.theatre, &panel.book.draft.order_or_blank(id)));
    let mut line = panel.state.typed.clone().or(written).unwrap_or_default();
    let field = TextEdit::multiline(&mut line).id_salt("order line").font(egui::TextStyle::Monospace).desired_rows(1);
    let response = ui.add(field.return_key(None).desired_width(f32::INFINITY).margin(8).hint_text("NAME: march TOWN"));
    if std::mem::take(&mut panel.state.entered) && panel.book.refusal.is_none() {
        response.surrender_focus();
    }
    if std::mem::take(&mut panel.state.wants_focus) {
        response.request_focus();
    }
    if response.changed() {
        panel.state.typed = Some(line.replace(['\n', '\r'], " "));
    }
    if response.has_focus() && widgets::pressed(ui, Key::Enter) {
        if let Some(line) = panel.state.typed.clone().filter(|line| !line.trim().is_empty()) {
            panel.ask(Intent::WriteLine(line));
        }
        panel.state.entered = true;
        ui.ctx().request_repaint();
    } else if response.lost_focus() && widgets::pressed(ui, Key::Escape) {
        panel.state.typed = None;
        panel.ask(Intent::DismissRefusal);
    }
    panel.state.typing = response.has_focus();
    let stage = first.and_then(|id| panel.book.status(id)).map(|status| status.stage);
    ui.label(widgets::muted(match stage {
        _ if panel.state.has_unwritten_line() => "Enter writes it; Esc drops it.",
        _ if first.is_some_and(|id| panel.book.draft.order_for(id).is_some()) => "Unsent until the turn ends.",
        Some(OrderStage::Unsent) => "Unsent until the turn ends.",
        Some(OrderStage::Sent) => "Its last order is on the way.",
        Some(OrderStage::Standing) => "Its earlier order stands.",
        Some(OrderStage::None) | None => "",
    }));
}

/// The selected troops that would go aboard. Finding them is slow, so they are kept until something changes.
fn troops_in_hand(panel: &mut OrderPanel) -> Vec<CommandId> {
    panel.state.troops.get_or_insert_with(|| selected_troops(panel.book, panel.selection, false)).clone()
}
