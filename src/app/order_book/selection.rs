//! Whom the next order is for, and as much of that order as has been chosen.

use super::OrderBook;
use super::missions::Journey;
use super::sailing::Carrier;
use super::sending::Routing;
use super::writing::Manner;
use crate::model::{Character, Command, CommandId, TaskKind};

#[derive(Default)]
pub struct Selection {
    /// Commands, regiments, squadrons and characters.
    pub ids: Vec<CommandId>,
    /// March or Column has been chosen, and the town not yet.
    pub manner: Option<Manner>,
    /// The same for the way to go.
    pub way: Option<Routing>,
    /// A task button has been pressed, so a click on the map gives that kind.
    pub task: Option<TaskKind>,
    pub carrier: Option<Carrier>,
    /// A character's order has been chosen, and its destination not yet.
    pub journey: Option<Journey>,
}

impl Selection {
    /// Of those that the side has. The book gives the regiments among them a status.
    pub fn of(book: &mut OrderBook, mut ids: Vec<CommandId>) -> Self {
        ids.retain(|&id| book.view.subject(id).is_some() || book.view.character(id).is_some());
        book.considered.clone_from(&ids);
        book.refusal = None;
        book.take_stock();
        Self { ids, ..Self::default() }
    }

    pub fn commands<'a>(&'a self, book: &'a OrderBook) -> impl Iterator<Item = &'a Command> {
        self.ids.iter().filter_map(|&id| book.command(id))
    }

    pub fn characters<'a>(&'a self, book: &'a OrderBook) -> impl Iterator<Item = &'a Character> {
        self.ids.iter().filter_map(|&id| book.view.character(id))
    }

    /// Its ids with these added, or without them if it has them all.
    pub fn toggled(&self, ids: Vec<CommandId>) -> Vec<CommandId> {
        let has_all = ids.iter().all(|id| self.ids.contains(id));
        let kept = self.ids.iter().copied().filter(|id| !ids.contains(id));
        kept.chain(ids.iter().copied().filter(|_| !has_all)).collect()
    }

    pub fn forget_the_way(&mut self) {
        self.manner = None;
        self.way = None;
        self.task = None;
    }
}
