//! Turns what a level has decided into orders. Each says only what is new to its command, which spares the couriers.

pub mod headquarters;
pub mod marches;
pub mod moves;
pub mod scouts;
mod stores;
pub mod week;

use crate::campaign::commanders::conduct::{best_formation, way_to_take};
use crate::game::View;
use crate::map::{Cell, TownId};
use crate::model::{
    Alliance, ChainOfCommand, Choice, CityOrder, Combatant, Command, Formation, Instruction, Order, Situation, Stance,
    Verb,
};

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
    pub fn choose<T: Instruction + PartialEq>(&mut self, wanted: Choice<T>) {
        let is_new = wanted != T::in_force(&self.command.orders.instructions);
        *T::given_mut(&mut self.order.instructions) = is_new.then_some(wanted);
    }

    /// The same for an instruction that is to hold whatever its superior's is.
    pub fn give<T: Instruction + PartialEq>(&mut self, wanted: T) {
        self.choose(Choice::Own(wanted));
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

    pub fn take_city(&mut self, town: TownId, has_time: bool) {
        self.ensure(way_to_take(self.view, self.command, town, has_time));
    }

    /// It goes behind a town's walls, if they can take in every division that stands outside with it.
    pub fn shelter_in(&mut self, town: TownId) {
        let (view, division) = (self.view, self.command);
        if !division.orders.inside.value && view.city(town).is_some_and(|city| city.walls > 0) {
            let outside =
                view.divisions().filter(|other| other.cell() == division.cell() && !other.position.in_garrison);
            let regiments: usize = outside.map(|other| other.troops.regiments.len()).sum();
            self.order.inside = (regiments <= view.garrison_room(town)).then_some(true);
        }
    }

    /// For cavalry at a halt.
    pub fn post_piquets(&mut self, toward: Option<TownId>) {
        if toward.is_some() && toward != self.command.orders.piquets {
            self.order.verb = Verb::Hold;
            self.order.piquets = toward;
        }
    }
}
