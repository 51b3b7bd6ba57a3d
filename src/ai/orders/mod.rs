//! Turns what a level has decided into orders. Each says only what is new to its command, which spares the couriers.

pub mod marches;

use crate::campaign::commanders::conduct::best_formation;
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{Alliance, ChainOfCommand, Choice, Command, Instruction, Order, Stance, Verb};

/// One command's order, as it is being written.
pub struct OrderWriter<'a> {
    view: &'a View,
    command: &'a Command,
    pub order: Order,
}

impl<'a> OrderWriter<'a> {
    /// With no verb, the command keeps to the movement that it has.
    pub fn new(view: &'a View, command: &'a Command, verb: Option<Verb>) -> Self {
        Self { view, command, order: Order::new(command.id(), verb.unwrap_or(Verb::Instruct)) }
    }

    /// Unless that is what the command itself has been told already.
    pub fn give<T: Instruction + PartialEq>(&mut self, wanted: T) {
        let wanted = Choice::Own(wanted);
        let is_new = wanted != T::in_force(&self.command.orders.instructions);
        *T::given_mut(&mut self.order.instructions) = is_new.then_some(wanted);
    }

    /// Unless it has that instruction already, or inherits it.
    pub fn ensure<T: Instruction + PartialEq>(&mut self, wanted: T) {
        if wanted != self.view.instruction::<T>(self.command.id()) {
            self.give(wanted);
        }
    }

    pub fn keep_the_peace(&mut self) {
        let view = self.view;
        if view.theatre.side_ids().any(|side| view.knowledge.relations.at_peace(view.side, side)) {
            self.ensure(Alliance::OnlyEnemy);
        }
    }

    /// The best formation for a fight in a hex between so many men, ours first.
    pub fn draw_up(&mut self, stance: Stance, at: Cell, men: [u64; 2]) {
        self.ensure(best_formation(self.view, self.command, stance, at, men));
    }

    /// For cavalry at a halt.
    pub fn post_piquets(&mut self, toward: Option<TownId>) {
        if toward.is_some() && toward != self.command.orders.piquets {
            self.order.verb = Verb::Hold;
            self.order.piquets = toward;
        }
    }
}
