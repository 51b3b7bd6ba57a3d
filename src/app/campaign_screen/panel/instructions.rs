//! The controls for standing instructions: stance, odds and the centre of communications (B1, B2, R12).

use egui::Ui;

use super::OrderPanel;
use super::fold::{Fold, fold};
use super::movement::towns_near;
use super::standing::formation_control;
use crate::app::manual::Topic;
use crate::app::order_book::instructions::{
    attacks_by_default, binds_the_commander, foreseen, foreseen_from, is_on_its_way, latest_told, stage_of_stance,
    stance_in_force, stance_of,
};
use crate::app::order_book::status::OrderStage;
use crate::app::theme;
use crate::app::theme::widgets::{self, choice_row, segment, segmented, segmented_row};
use crate::model::{ChainOfCommand, Choice, Command, Instruction, OddsStep, Options, Stance, wording};

/// Under a control that shows an instruction which has been sent and does not hold yet.
pub fn meanwhile(ui: &mut Ui, in_force: &str) {
    let text = format!("The order is on its way. {in_force} holds until it takes effect.");
    widgets::note(ui, text, 11.5, theme::AMBER);
}

pub fn instruction_controls(panel: &mut OrderPanel, ui: &mut Ui, selected: &[Command]) {
    let (first, theatre) = (&selected[0], panel.theatre);
    let is_left_to_him =
        panel.book.status(first.id()).is_some_and(|status| status.in_hand || status.order.task().is_some());
    let is_at_hand = panel.view.is_pinned(first) || panel.book.forecast.outlook(first.id()).is_some();
    let is_his_choice = is_left_to_him && !binds_the_commander(panel.book, first);
    let summary = if is_his_choice { "his choice" } else { stance_of(panel.book, first).name() };
    if !fold(panel, ui, Fold::Meeting, is_at_hand && !is_left_to_him, summary) {
        return;
    }
    if first.condition.routed() {
        ui.label(widgets::muted("Routed: it withdraws from any enemy, and takes only movement orders."));
        return;
    }
    if is_left_to_him {
        ui.label(widgets::muted("The corps commander chooses on the spot. A choice made here binds him."));
    }
    let source = foreseen_from::<Stance>(panel.book, first.id()).map(|(source, _)| source);
    let attacks = attacks_by_default(panel.book, first);
    let offer = |&stance: &Stance| segment(stance, stance.name(), (wording::stance(stance), Topic::Stances));
    let (stances, stance) = (Stance::ALL.iter().rev().map(offer), stance_of(panel.book, first));
    let is_shared = selected.iter().all(|other| other.kind().is_naval() || stance_of(panel.book, other) == stance);
    if let Some(stance) = segmented(ui, ui.available_width(), (is_shared && !is_his_choice).then_some(stance), stances)
    {
        panel.instruct(|command, order| {
            order.instructions.stance = Some(Choice::Own(stance)).filter(|_| !command.kind().is_naval())
        });
    }
    if stage_of_stance(panel.book, first) == OrderStage::Sent {
        meanwhile(ui, stance_in_force(panel.book, first).name());
    }
    match source {
        _ if is_his_choice => {}
        _ if attacks => drop(ui.label(widgets::muted("It attacks, being sent against a known enemy."))),
        Some(source) if source != first.id() => {
            drop(ui.label(widgets::muted(format!("As ordered for {}.", theatre.command_name(source)))))
        }
        Some(_) if first.chain.superior.is_some() && ui.link("Follow its headquarters' stance").clicked() => {
            panel.instruct(|_, order| order.instructions.stance = Some(Choice::Inherit));
        }
        _ => {}
    }
    odds_control(panel, ui, first);
    formation_control(panel, ui, first);
    if let Some(here) = panel.view.setting_out_from(first).filter(|_| first.kind().is_headquarters()) {
        let centre = latest_told(panel.book, first.id(), |order| order.centre).or(panel.view.centre(first.id()));
        let hint = "The centre of communications: its divisions trace their line to it, and fall back toward it.";
        let friendly = || towns_near(panel.view, here, |town, _| panel.view.is_friendly(town));
        let shown = centre.map_or("none", |town| theatre.town_name(town));
        if let Some(town) = choice_row(ui, "Centre", (hint, Topic::Communications), shown, friendly) {
            panel.instruct(|command, order| order.centre = Some(town).filter(|_| command.kind().is_headquarters()));
        }
    }
}

pub fn odds_control(panel: &mut OrderPanel, ui: &mut Ui, first: &Command) {
    let odds = foreseen::<OddsStep>(panel.book, first.id());
    let steps = OddsStep::ALL.iter().map(|&step| segment(step, step.in_a_word(), (step.explanation(), Topic::Odds)));
    let (label, hint) = (OddsStep::ROW.label, OddsStep::ROW.hint);
    if let Some(step) = segmented_row(ui, label, (hint, Topic::Odds), Some(odds), steps) {
        panel.instruct(|_, order| order.instructions.odds = Some(Choice::Own(step)));
    }
    let in_force = panel.view.instruction::<OddsStep>(first.id());
    if in_force != odds && is_on_its_way(panel.book, first.id(), |order| order.instructions.odds) {
        meanwhile(ui, in_force.in_a_word());
    }
}
