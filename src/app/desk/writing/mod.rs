//! From the player's gestures to orders in the draft.

mod status;

use std::borrow::Cow;
use std::collections::BTreeSet;

pub use status::{Stage, Status};

use super::Desk;
use crate::game::{Forecast, View, check, recipients};
use crate::model::sheet::{self, Writer};
use crate::model::{ChainOfCommand, Command, CommandId, March, Order, Verb};

/// How a headquarters goes to a town.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Alone,
    InColumn,
}

impl Desk {
    /// Brings everything that follows from the draft up to date.
    pub(super) fn reconsider(&mut self) {
        if self.moment == super::Moment::Evening {
            self.forecast = Forecast::new(&self.view, self.draft.orders());
        }
        self.preview = self.preview.min(self.forecast.days.len().saturating_sub(1));
        self.outlay = super::outlay::Outlay::new(&self.view, self.draft.orders(), &self.forecast);
        self.take_stock();
        self.panel.refresh();
        self.planner.iter_mut().for_each(|planner| (planner.proposal, planner.in_hand) = (None, None));
    }

    pub(super) fn take_stock(&mut self) {
        let addressed =
            self.view.letters().map(|letter| &letter.order).chain(self.draft.orders()).map(|order| order.command);
        let ids: BTreeSet<CommandId> = addressed.chain(self.selection.iter().copied()).collect();
        let regiments = ids.into_iter().filter(|&id| self.view.command(id).is_none());
        self.prospects = regiments.filter_map(|id| self.view.subject(id)).map(Cow::into_owned).collect();
        self.statuses = status::statuses(&self.view, &self.prospects, self.draft.orders());
    }

    pub(super) fn status(&self, id: CommandId) -> Option<&Status> {
        self.statuses.binary_search_by_key(&id, |status| status.order.command).ok().map(|index| &self.statuses[index])
    }

    /// Puts orders in the draft as one step: all of them, or none if any is refused.
    pub(super) fn write(&mut self, orders: Vec<Order>) {
        let refused =
            |order: &Order| check(&self.view, order).err().map(|refusal| refusal.explain(&self.view.theatre, order));
        self.refusal = orders.iter().filter(|order| !order.is_blank()).find_map(refused);
        if self.refusal.is_none() && self.is_open() {
            self.draft.replace(merged(&self.view, self.draft.orders(), orders));
            self.reconsider();
        }
    }

    /// Adds to what has just been written, in the same step of undo.
    pub(super) fn rewrite(&mut self, orders: Vec<Order>) {
        if self.is_open() && orders.iter().all(|order| check(&self.view, order).is_ok()) {
            self.draft.correct(merged(&self.view, self.draft.orders(), orders));
            self.reconsider();
        }
    }

    /// Changes the movement order of each selected command, starting from what it was last told.
    pub(super) fn amend(&mut self, change: impl Fn(&View, &Command, &mut Order)) {
        let amended = |command: &Command| {
            let status = self.status(command.id())?;
            let mut order = status.order.clone();
            change(&self.view, command, &mut order);
            Some((status, order))
        };
        let amended: Vec<(&Status, Order)> = self.selected().filter_map(amended).collect();
        let changed: BTreeSet<CommandId> =
            amended.iter().filter(|(status, order)| status.order != *order).map(|(_, order)| order.command).collect();
        // One that shared its headquarters' old order may need its own, even if that is the same as before.
        let is_due = |(status, order): &(&Status, Order)| {
            changed.contains(&order.command) || status.with.is_some_and(|headquarters| changed.contains(&headquarters))
        };
        let due: Vec<(&Status, Order)> = amended.into_iter().filter(is_due).collect();
        let sharing = taken_along(&self.view, due.iter().map(|(_, order)| order));
        let own = due.into_iter().filter(|(status, order)| status.with.is_none() || !sharing.contains(&order.command));
        self.write(own.map(|(_, order)| order).collect());
    }

    /// Changes a standing instruction, and leaves any march as it is.
    pub(super) fn instruct(&mut self, change: impl Fn(&Command, &mut Order)) {
        let instructed = |command: &Command| {
            let mut order =
                self.draft.order_for(command.id()).cloned().unwrap_or(Order::new(command.id(), Verb::Instruct));
            change(command, &mut order);
            order
        };
        self.write(self.selected().map(instructed).collect());
    }

    pub(super) fn hold(&mut self) {
        (self.manner, self.way) = (None, None);
        if self.selected().next().is_none() {
            return self.amend_mission(|_, _, mission| mission.travel = None);
        }
        self.amend(|view, command, order| {
            let post = view.town_of(command);
            order
                .piquets
                .take_if(|toward| post.is_none_or(|post| view.theatre.map.leg_between(post, *toward).is_none()));
            (order.verb, order.inside) =
                (Verb::Hold, order.inside.filter(|_| view.theatre.map.city_at(command.cell()).is_some()));
            order.passage = None;
        });
    }

    /// Takes the selected commands' orders out of the draft.
    pub(super) fn tear_up(&mut self) {
        self.write(self.selection.iter().map(|&id| Order::new(id, Verb::Instruct)).collect());
    }

    pub(super) fn write_line(&mut self, line: &str) {
        let writer = Writer::Player(self.view.side);
        match sheet::read_gathering(&self.view.theatre, writer, line) {
            Some(Ok(gathering)) => return self.open_planner_for(&gathering),
            Some(Err(cause)) => return self.refusal = Some(cause),
            None => {}
        }
        match sheet::read_line(&self.view.theatre, writer, line) {
            Ok(order) => {
                let command = order.command;
                self.write(vec![order]);
                if self.refusal.is_none() {
                    self.select(vec![command]);
                }
            }
            Err(cause) => self.refusal = Some(cause),
        }
    }

    pub(super) fn undo(&mut self) {
        self.draft.undo();
        self.refusal = None;
        self.reconsider();
    }

    pub(super) fn redo(&mut self) {
        self.draft.redo();
        self.refusal = None;
        self.reconsider();
    }

    pub(super) fn without_orders(&self) -> impl Iterator<Item = CommandId> {
        let is_at_a_city = |command: &Command| command.condition.at_city.is_some();
        let idle = move |command: &&Command| {
            let busy = self.view.is_pinned(command)
                || command.position.in_garrison
                || command.position.aboard.is_some()
                || is_at_a_city(command)
                || self
                    .view
                    .everything_under(command.id())
                    .into_iter()
                    .filter_map(|id| self.view.command(id))
                    .any(|other| other.cell() == command.cell() && is_at_a_city(other));
            !busy
                && self
                    .status(command.id())
                    .is_some_and(|status| status.stage == Stage::None && status.order.is_blank())
        };
        self.view.commands.iter().filter(idle).map(Command::id)
    }

    pub(super) fn select_next_without_orders(&mut self) {
        let after = self.without_orders().find(|&id| Some(&id) > self.selection.first());
        let next = after.or(self.without_orders().next());
        match next.and_then(|id| self.view.command(id)).map(|command| (command.id(), command.cell())) {
            Some((id, cell)) => {
                self.select(vec![id]);
                self.point_at(cell);
            }
            None => self.announce("Every command has its orders."),
        }
    }
}

/// The same march as the other kind of order, without the options that kind does not take.
pub fn in_manner(march: March, manner: Manner) -> Verb {
    match manner {
        Manner::Alone => Verb::March(March { lead: None, ..march }),
        Manner::InColumn => Verb::Column(March { priority: None, speed: None, direct: false, all: false, ..march }),
    }
}

/// Leaves out the orders of those whom another of these takes along, since an order of their own would part them.
pub fn without_the_shared(view: &View, mut orders: Vec<Order>) -> Vec<Order> {
    let sharing = taken_along(view, &orders);
    orders.retain(|order| !sharing.contains(&order.command));
    orders
}

fn taken_along<'a>(view: &View, orders: impl IntoIterator<Item = &'a Order>) -> BTreeSet<CommandId> {
    orders.into_iter().flat_map(|order| recipients(view, order).split_off(1)).collect()
}

/// One order to a command. A later order wins, so a command's own goes after any that it shares.
pub fn merged(view: &View, draft: &[Order], orders: Vec<Order>) -> Vec<Order> {
    let mut draft = draft.to_vec();
    for order in orders {
        let from = view.command(order.command).map(Command::cell).unwrap_or_default();
        let destination = |order: &Order| (order.destination(&view.theatre.map, from), recipients(view, order));
        // The staff planner halts a command that is to wait for a later march. The halt stays while the march has a date.
        let own: Vec<&Order> = draft.iter().filter(|old| old.command == order.command).collect();
        let halt = own.iter().find(|old| old.verb == Verb::Hold && old.from.is_none());
        let halt = halt.filter(|_| own.len() > 1 && order.moves() && order.from.is_some()).map(|&old| old.clone());
        let replaced = draft.iter().rfind(|old| old.command == order.command);
        // Sending a corps somewhere new sends all of it; changing an option leaves its divisions' own orders alone.
        if replaced.map(destination) != Some(destination(&order)) {
            let members = recipients(view, &order);
            let stays_in_garrison = |old: &Order| old.inside == Some(true) && old.command != order.command;
            for old in
                draft.iter_mut().filter(|old| members.contains(&old.command) && old.moves() && !stays_in_garrison(old))
            {
                *old = Order { verb: Verb::Instruct, piquets: None, passage: None, from: None, ..old.clone() };
            }
        }
        draft.retain(|old| old.command != order.command);
        draft.extend(halt.into_iter().chain([order]));
        draft.retain(|order| !order.is_blank());
    }
    draft.sort_by_cached_key(|order| (view.upward(order.command).count(), order.command));
    draft
}
