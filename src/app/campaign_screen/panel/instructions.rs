//! The controls for standing instructions: stance, odds and the centre of communications (B1, B2, R12).

use egui::Ui;

use super::State;
use super::movement::towns_near;
use super::standing::formation_control;
use crate::app::campaign_screen::intent::PanelContext;
use crate::app::manual::Topic;
use crate::app::order_book::instructions::{
    attacks_by_default, foreseen, foreseen_from, is_on_its_way, latest_told, stage_of_stance, stance_in_force,
    stance_of,
};
use crate::app::order_book::status::Stage;
use crate::app::theme::widgets::{self, choose, row, segment, segmented};
use crate::app::theme::{self};
use crate::model::{ChainOfCommand, Choice, Command, Instruction, OddsStep, Options, Stance, wording};

/// Under a control that shows an instruction which has been sent and does not hold yet.
pub fn meanwhile(ui: &mut Ui, in_force: &str) {
    let text = format!("The order is on its way. {in_force} holds until it takes effect.");
    ui.label(egui::RichText::new(text).size(11.5).color(theme::AMBER));
}

pub fn instruction_controls(panel: &mut PanelContext<State>, ui: &mut Ui, selected: &[Command]) {
    let (first, theatre) = (&selected[0], &panel.book.view.theatre);
    widgets::section(ui, "On meeting the enemy");
    if first.condition.routed() {
        ui.label(widgets::muted("Routed: it withdraws from any enemy, and takes only movement orders."));
        return;
    }
    let source = foreseen_from::<Stance>(panel.book, first.id()).map(|(source, _)| source);
    let attacks = attacks_by_default(panel.book, first);
    let stances = Stance::ALL
        .iter()
        .copied()
        .rev()
        .map(|stance| segment(stance, stance.name(), (wording::stance(stance), Topic::Stances)));
    let shown = Some(stance_of(panel.book, first)).filter(|&stance| {
        selected.iter().all(|other| other.kind().is_naval() || stance_of(panel.book, other) == stance)
    });
    if let Some(stance) = segmented(ui, ui.available_width(), shown, stances) {
        panel.instruct(|command, order| {
            order.instructions.stance = Some(Choice::Own(stance)).filter(|_| !command.kind().is_naval())
        });
    }
    if stage_of_stance(panel.book, first) == Stage::Sent {
        meanwhile(ui, stance_in_force(panel.book, first).name());
    }
    match source {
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
    if let Some(here) = panel.book.view.setting_out_from(first).filter(|_| first.kind().is_headquarters()) {
        let centre = latest_told(panel.book, first.id(), |order| order.centre).or(panel.book.view.centre(first.id()));
        let hint = "The centre of communications: its divisions trace their line to it, and fall back toward it.";
        let friendly = || towns_near(&panel.book.view, here, |town, _| panel.book.view.is_friendly(town));
        if let Some(town) = row(ui, "Centre", (hint, Topic::Communications), |ui| {
            choose(ui, "Centre", centre.map_or("none", |town| theatre.town_name(town)), friendly)
        }) {
            panel.instruct(|command, order| order.centre = Some(town).filter(|_| command.kind().is_headquarters()));
        }
    }
}

pub fn odds_control(panel: &mut PanelContext<State>, ui: &mut Ui, first: &Command) {
    let odds = foreseen::<OddsStep>(panel.book, first.id());
    let steps = OddsStep::ALL.iter().map(|&step| segment(step, step.in_a_word(), (step.explanation(), Topic::Odds)));
    let (label, hint) = (OddsStep::ROW.label, OddsStep::ROW.hint);
    if let Some(step) = row(ui, label, (hint, Topic::Odds), |ui| segmented(ui, ui.available_width(), Some(odds), steps))
    {
        panel.instruct(|_, order| order.instructions.odds = Some(Choice::Own(step)));
    }
    let in_force = panel.book.view.instruction::<OddsStep>(first.id());
    if in_force != odds && is_on_its_way(panel.book, first.id(), |order| order.instructions.odds) {
        meanwhile(ui, in_force.in_a_word());
    }
}
