//! From the player's gestures to orders in the draft.

use std::collections::BTreeSet;

use super::missions::amended_missions;
use super::status::OrderStatus;
use super::{OrderBook, Selection};
use crate::game::{View, recipients};
use crate::model::{ChainOfCommand, Command, CommandId, Errand, March, Order, Verb};

/// How a headquarters goes to a town.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Alone,
    InColumn,
}

/// The movement order of each selected command with a change, starting from what it was last told.
pub fn amended(book: &OrderBook, selection: &Selection, change: impl Fn(&View, &Command, &mut Order)) -> Vec<Order> {
    let amended = |command: &Command| {
        let status = book.status(command.id())?;
        let mut order = status.order.clone();
        change(&book.view, command, &mut order);
        Some((status, order))
    };
    let amended: Vec<(&OrderStatus, Order)> = selection.commands(book).filter_map(amended).collect();
    let changed: BTreeSet<CommandId> =
        amended.iter().filter(|(status, order)| status.order != *order).map(|(_, order)| order.command).collect();
    // One that shared its headquarters' old order may need its own, even if that is the same as before.
    let is_due = |(status, order): &(&OrderStatus, Order)| {
        changed.contains(&order.command) || status.with.is_some_and(|headquarters| changed.contains(&headquarters))
    };
    let due: Vec<(&OrderStatus, Order)> = amended.into_iter().filter(is_due).collect();
    let sharing = taken_along(&book.view, due.iter().map(|(_, order)| order));
    let own = due.into_iter().filter(|(status, order)| status.with.is_none() || !sharing.contains(&order.command));
    own.map(|(_, order)| order).collect()
}

/// Tonight's orders with a standing instruction changed, and any march left as it is.
pub fn instructed(book: &OrderBook, selection: &Selection, change: impl Fn(&Command, &mut Order)) -> Vec<Order> {
    let instructed = |command: &Command| {
        let mut order = book.draft.order_or_blank(command.id());
        change(command, &mut order);
        order
    };
    selection.commands(book).map(instructed).collect()
}

/// The same march as the other kind of order, without the options that kind does not take.
pub fn in_manner(march: March, manner: Manner) -> Verb {
    match manner {
        Manner::Alone => Verb::March(March { lead: None, ..march }),
        Manner::InColumn => Verb::Column(March { priority: None, speed: None, direct: false, all: false, ..march }),
    }
}

/// The last such errand, if it has one.
pub fn take_back(order: &mut Order, errand: Errand) {
    if let Some(place) = order.errands.iter().rposition(|&other| other == errand) {
        order.errands.remove(place);
    }
}

/// Drops the work that was in the `old` order, and that the new one takes the command away from.
pub fn leave_bridges_behind(view: &View, old: Option<&Order>, order: &mut Order) {
    let Some((command, old)) = view.command(order.command).zip(old) else { return };
    let is_kept = |errand: &Errand| match *errand {
        Errand::Bridge(work, toward) if old.errands.contains(errand) => {
            view.bridge_job(command, order, work, toward).is_some()
        }
        _ => true,
    };
    order.errands = order.errands.iter().copied().filter(is_kept).collect();
}

/// Only its standing instructions and errands.
pub fn without_movement(order: Order) -> Order {
    Order { verb: Verb::Instruct, piquets: None, passage: None, from: None, ..order }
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
    for mut order in orders {
        let from = view.command(order.command).map(Command::cell).unwrap_or_default();
        let destination = |order: &Order| (order.destination(&view.theatre.map, from), recipients(view, order));
        // The staff planner halts a command that is to wait for a later march. The halt stays while the march has a date.
        let own: Vec<&Order> = draft.iter().filter(|old| old.command == order.command).collect();
        let halt = own.iter().find(|old| old.verb == Verb::Hold && old.from.is_none());
        let halt = halt.filter(|_| own.len() > 1 && order.moves() && order.from.is_some()).map(|&old| old.clone());
        let replaced = draft.iter().rfind(|old| old.command == order.command);
        // An answer is the side's, and outlasts whatever the command is told.
        if let Some(old) = replaced.filter(|_| order.answers.is_empty()) {
            order.answers.clone_from(&old.answers);
        }
        // Sending a corps somewhere new sends all of it; changing an option leaves its divisions' own orders alone.
        if replaced.map(destination) != Some(destination(&order)) {
            let members = recipients(view, &order);
            let stays_in_garrison = |old: &Order| old.inside == Some(true) && old.command != order.command;
            let is_overruled = |old: &Order| members.contains(&old.command) && old.moves() && !stays_in_garrison(old);
            for old in draft.iter_mut().filter(|old| is_overruled(old)) {
                *old = without_movement(old.clone());
            }
        }
        draft.retain(|old| old.command != order.command);
        draft.extend(halt.into_iter().chain([order]));
        draft.retain(|order| !order.is_blank());
    }
    draft.sort_by_cached_key(|order| (view.upward(order.command).count(), order.command));
    draft
}

pub fn hold(book: &mut OrderBook, selection: &mut Selection) {
    selection.forget_the_way();
    if selection.commands(book).next().is_none() {
        return book.write(amended_missions(book, selection, |_, mission| mission.travel = None));
    }
    book.write(amended(book, selection, |view, command, order| {
        let post = view.town_of(command);
        order.piquets.take_if(|toward| post.is_none_or(|post| view.theatre.map.leg_between(post, *toward).is_none()));
        order.verb = Verb::Hold;
        order.inside = order.inside.filter(|_| view.theatre.map.city_at(command.cell()).is_some());
        order.passage = None;
    }));
}
