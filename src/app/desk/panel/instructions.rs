//! The controls for standing instructions: stance, odds and the centre of communications (B1, B2, R12).

use egui::Ui;

use super::movement::towns_near;
use crate::app::desk::Desk;
use crate::app::desk::writing::Stage;
use crate::app::manual::Topic;
use crate::app::theme;
use crate::app::theme::widgets::{self, choose, row, segment, segmented};
use crate::model::{
    ChainOfCommand, Choice, Command, CommandId, Instruction, OddsStep, Options, Order, OrdersInForce, Stance, wording,
};

/// Under a control that shows an instruction which has been sent and does not hold yet.
pub fn meanwhile(ui: &mut Ui, in_force: &str) {
    let text = format!("The order is on its way. {in_force} holds until it takes effect.");
    ui.label(egui::RichText::new(text).size(11.5).color(theme::AMBER));
}

impl Desk {
    pub(super) fn instruction_controls(&mut self, ui: &mut Ui, selected: &[Command]) {
        let (first, theatre) = (&selected[0], self.view.theatre.clone());
        widgets::section(ui, "On meeting the enemy");
        if first.condition.routed() {
            ui.label(widgets::muted("Routed: it withdraws from any enemy, and takes only movement orders."));
            return;
        }
        let source = self.foreseen_from::<Stance>(first.id()).map(|(source, _)| source);
        let attacks = self.attacks_by_default(first);
        let stances = Stance::ALL
            .iter()
            .copied()
            .rev()
            .map(|stance| segment(stance, stance.name(), (wording::stance(stance), Topic::Stances)));
        let shown = Some(self.stance_of(first))
            .filter(|&stance| selected.iter().all(|other| other.kind().is_naval() || self.stance_of(other) == stance));
        if let Some(stance) = segmented(ui, ui.available_width(), shown, stances) {
            self.instruct(|command, order| {
                order.instructions.stance = Some(Choice::Own(stance)).filter(|_| !command.kind().is_naval())
            });
        }
        if self.stage_of_stance(first) == Stage::Sent {
            meanwhile(ui, self.stance_in_force(first).name());
        }
        match source {
            _ if attacks => drop(ui.label(widgets::muted("It attacks, being sent against a known enemy."))),
            Some(source) if source != first.id() => {
                drop(ui.label(widgets::muted(format!("As ordered for {}.", theatre.command_name(source)))))
            }
            Some(_) if first.chain.superior.is_some() && ui.link("Follow its headquarters' stance").clicked() => {
                self.instruct(|_, order| order.instructions.stance = Some(Choice::Inherit));
            }
            _ => {}
        }
        self.odds_control(ui, first);
        self.formation_control(ui, first);
        if let Some(here) = self.view.setting_out_from(first).filter(|_| first.kind().is_headquarters()) {
            let centre = self.latest_told(first.id(), |order| order.centre).or(self.view.centre(first.id()));
            let hint = "The centre of communications: its divisions trace their line to it, and fall back toward it.";
            let friendly = || towns_near(&self.view, here, |town, _| self.view.is_friendly(town));
            if let Some(town) = row(ui, "Centre", (hint, Topic::Communications), |ui| {
                choose(ui, "Centre", centre.map_or("none", |town| theatre.town_name(town)), friendly)
            }) {
                self.instruct(|command, order| order.centre = Some(town).filter(|_| command.kind().is_headquarters()));
            }
        }
    }

    pub(super) fn odds_control(&mut self, ui: &mut Ui, first: &Command) {
        let odds = self.foreseen::<OddsStep>(first.id());
        let steps =
            OddsStep::ALL.iter().map(|&step| segment(step, step.in_a_word(), (step.explanation(), Topic::Odds)));
        let (label, hint) = (OddsStep::ROW.label, OddsStep::ROW.hint);
        if let Some(step) =
            row(ui, label, (hint, Topic::Odds), |ui| segmented(ui, ui.available_width(), Some(odds), steps))
        {
            self.instruct(|_, order| order.instructions.odds = Some(Choice::Own(step)));
        }
        let in_force = self.view.instruction::<OddsStep>(first.id());
        if in_force != odds && self.is_on_its_way(first.id(), |order| order.instructions.odds) {
            meanwhile(ui, in_force.in_a_word());
        }
    }

    /// As it will be once every order has arrived, before the odds are seen.
    pub(in crate::app::desk) fn stance_of(&self, command: &Command) -> Stance {
        if self.attacks_by_default(command) { Stance::Attack } else { self.foreseen::<Stance>(command.id()) }
    }

    fn stance_in_force(&self, command: &Command) -> Stance {
        if command.orders.attacking { Stance::Attack } else { self.view.instruction::<Stance>(command.id()) }
    }

    /// How far the order for [`Self::stance_of`] has got.
    pub(in crate::app::desk) fn stage_of_stance(&self, command: &Command) -> Stage {
        let march = self.status(command.id()).map_or(Stage::None, |status| status.stage);
        // A march against the enemy changes the stance too.
        let is_implied = march == Stage::Sent && !self.is_in_the_draft(command.id(), |order| order.instructions.stance);
        if self.stance_of(command) == self.stance_in_force(command) {
            Stage::Standing
        } else if is_implied || self.is_on_its_way(command.id(), |order| order.instructions.stance) {
            Stage::Sent
        } else {
            Stage::Unsent
        }
    }

    /// Whether tonight's order to a command, or to one above it, speaks on a point.
    fn is_in_the_draft<T>(&self, id: CommandId, says: impl Fn(&Order) -> Option<T> + Copy) -> bool {
        self.view.upward(id).any(|id| self.draft.order_for(id).and_then(says).is_some())
    }

    /// Whether the last word on a point has been sent, and does not hold yet.
    pub(super) fn is_on_its_way<T>(&self, id: CommandId, says: impl Fn(&Order) -> Option<T> + Copy) -> bool {
        !self.is_in_the_draft(id, says) && self.view.upward(id).any(|id| self.latest_told(id, says).is_some())
    }

    /// What the newest order that does not hold yet says on a point: tonight's, or one on its way.
    pub(in crate::app::desk) fn latest_told<T>(&self, id: CommandId, says: impl Fn(&Order) -> Option<T>) -> Option<T> {
        let tray = self.view.command(id).into_iter().flat_map(|command| &command.orders.in_tray);
        let letters = self.view.post.couriers.iter().map(|courier| &courier.letter).chain(tray);
        let sent = letters
            .filter(|letter| letter.order.command == id && says(&letter.order).is_some())
            .max_by_key(|letter| letter.serial);
        self.draft.order_for(id).and_then(&says).or_else(|| says(&sent?.order))
    }

    /// An instruction as it will stand once every order has arrived.
    pub(in crate::app::desk) fn foreseen<T: Instruction>(&self, id: CommandId) -> T {
        self.foreseen_from::<T>(id).map(|(_, option)| option).unwrap_or_default()
    }

    /// The same with whose it is. None if nobody has chosen.
    pub(super) fn foreseen_from<T: Instruction>(&self, id: CommandId) -> Option<(CommandId, T)> {
        self.source_and_option(id, |order| T::given(&order.instructions), |orders| T::in_force(&orders.instructions))
    }

    pub(super) fn source_and_option<T>(
        &self,
        id: CommandId,
        says: impl Fn(&Order) -> Option<Choice<T>>,
        has: impl Fn(&OrdersInForce) -> Choice<T>,
    ) -> Option<(CommandId, T)> {
        let own = |id| self.latest_told(id, &says).unwrap_or(has(&self.command(id)?.orders)).own();
        self.view.upward(id).find_map(|id| Some((id, own(id)?)))
    }

    /// B1: sent against a known enemy, with no stance named.
    fn attacks_by_default(&self, command: &Command) -> bool {
        let Some(status) = self.status(command.id()) else { return false };
        let named = [Some(command.id()), status.with].into_iter().flatten().any(|id| {
            self.draft.order_for(id).is_some_and(|order| order.instructions.stance.and_then(Choice::own).is_some())
        });
        !named
            && match status.stage {
                Stage::Unsent => self.view.is_against_the_enemy(&status.order.verb, command.cell()),
                Stage::Sent | Stage::Standing | Stage::None => status.attacking,
            }
    }
}
