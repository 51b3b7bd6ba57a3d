//! A command's standing instructions as they will be once every order has arrived.

use super::OrderBook;
use super::status::OrderStage;
use crate::model::{ChainOfCommand, Choice, Command, CommandId, Instruction, Order, OrdersInForce, Stance};

/// As it will be once every order has arrived, before the odds are seen.
pub fn stance_of(book: &OrderBook, command: &Command) -> Stance {
    if attacks_by_default(book, command) { Stance::Attack } else { foreseen::<Stance>(book, command.id()) }
}

pub fn stance_in_force(book: &OrderBook, command: &Command) -> Stance {
    if command.orders.attacking { Stance::Attack } else { book.view.instruction::<Stance>(command.id()) }
}

/// How far the order for [`Self::stance_of`] has got.
pub fn stage_of_stance(book: &OrderBook, command: &Command) -> OrderStage {
    let march = book.status(command.id()).map_or(OrderStage::None, |status| status.stage);
    // A march against the enemy changes the stance too.
    let is_implied =
        march == OrderStage::Sent && !is_in_the_draft(book, command.id(), |order| order.instructions.stance);
    if stance_of(book, command) == stance_in_force(book, command) {
        OrderStage::Standing
    } else if is_implied || is_on_its_way(book, command.id(), |order| order.instructions.stance) {
        OrderStage::Sent
    } else {
        OrderStage::Unsent
    }
}

/// Whether tonight's order to a command, or to one above it, speaks on a point.
fn is_in_the_draft<T>(book: &OrderBook, id: CommandId, says: impl Fn(&Order) -> Option<T> + Copy) -> bool {
    book.view.upward(id).any(|id| book.draft.order_for(id).and_then(says).is_some())
}

/// Whether the last word on a point has been sent, and does not hold yet.
pub fn is_on_its_way<T>(book: &OrderBook, id: CommandId, says: impl Fn(&Order) -> Option<T> + Copy) -> bool {
    !is_in_the_draft(book, id, says) && book.view.upward(id).any(|id| latest_told(book, id, says).is_some())
}

/// What the newest order that does not hold yet says on a point: tonight's, or one on its way.
pub fn latest_told<T>(book: &OrderBook, id: CommandId, says: impl Fn(&Order) -> Option<T>) -> Option<T> {
    let tray = book.view.command(id).into_iter().flat_map(|command| &command.orders.in_tray);
    let letters = book.view.post.couriers.iter().map(|courier| &courier.letter).chain(tray);
    let on_the_point = letters.filter(|letter| letter.order.command == id && says(&letter.order).is_some());
    let sent = on_the_point.max_by_key(|letter| letter.serial);
    book.draft.order_for(id).and_then(&says).or_else(|| says(&sent?.order))
}

/// An instruction as it will stand once every order has arrived.
pub fn foreseen<T: Instruction>(book: &OrderBook, id: CommandId) -> T {
    foreseen_from::<T>(book, id).map(|(_, option)| option).unwrap_or_default()
}

/// The same with whose it is. None if nobody has chosen.
pub fn foreseen_from<T: Instruction>(book: &OrderBook, id: CommandId) -> Option<(CommandId, T)> {
    source_and_option(book, id, |order| T::given(&order.instructions), |orders| T::in_force(&orders.instructions))
}

pub fn source_and_option<T>(
    book: &OrderBook,
    id: CommandId,
    says: impl Fn(&Order) -> Option<Choice<T>>,
    has: impl Fn(&OrdersInForce) -> Choice<T>,
) -> Option<(CommandId, T)> {
    let own = |id| latest_told(book, id, &says).unwrap_or(has(&book.command(id)?.orders)).own();
    book.view.upward(id).find_map(|id| Some((id, own(id)?)))
}

/// B1: sent against a known enemy, with no stance named.
pub fn attacks_by_default(book: &OrderBook, command: &Command) -> bool {
    let Some(status) = book.status(command.id()) else { return false };
    let named = [Some(command.id()), status.with].into_iter().flatten().any(|id| {
        book.draft.order_for(id).is_some_and(|order| order.instructions.stance.and_then(Choice::own).is_some())
    });
    match status.stage {
        _ if named => false,
        OrderStage::Unsent => book.view.is_against_the_enemy(&status.order.verb, command.cell()),
        OrderStage::Sent | OrderStage::Standing | OrderStage::None => status.attacking,
    }
}

/// K2: whether a stance has been given since the commander's task, or is on its way.
pub fn binds_the_commander(book: &OrderBook, command: &Command) -> bool {
    let told = latest_told(book, command.id(), |order| order.instructions.stance);
    let (orders, stance) = (&command.orders, command.orders.instructions.stance);
    let stands = orders.corps_task.is_some() && stance.serial >= orders.serial && stance.value.own().is_some();
    let is_in_force =
        stands || book.view.in_the_hands_of(command.id()).is_some() && orders.from_commander.stance.is_none();
    told.map_or(is_in_force, |told| told.own().is_some())
}
