//! Giving the selected headquarters tasks (K1).

use super::status::{OrderStage, OrderStatus};
use super::writing::amended;
use super::{OrderBook, Selection};
use crate::map::Cell;
use crate::model::{Command, CommandId, CorpsTask, Order, TaskKind, TaskTarget, Verb};

/// The task that a right-click on a hex gives. A kind chosen tonight is kept, and otherwise the place suggests it.
pub fn task_for(
    book: &OrderBook,
    selection: &Selection,
    status: &OrderStatus,
    headquarters: &Command,
    goal: Cell,
) -> CorpsTask {
    let (view, tonight) = (&book.view, status.order.task().filter(|_| status.stage == OrderStage::Unsent));
    let is_walled = view.theatre.map.city_at(goal).is_some_and(|city| view.is_hostile(city));
    let suggested = match goal == headquarters.cell() {
        _ if is_walled || view.knowledge.enemy_at(&view.theatre, view.side, goal, view.today) => TaskKind::Attack,
        true => TaskKind::Hold,
        false => TaskKind::March,
    };
    let (kind, friend) =
        (selection.task.unwrap_or(suggested), friends(book, headquarters).into_iter().find(|it| it.cell() == goal));
    let (kind, target) = match (kind, friend) {
        (TaskKind::Support, Some(friend)) => (kind, TaskTarget::Friend(friend.id())),
        (TaskKind::Support, None) => (suggested, TaskTarget::Place(goal)),
        _ => (kind, TaskTarget::Place(goal)),
    };
    // An army that was sent as a whole is not split by the next click.
    let all = status.order.task().is_some_and(|task| task.all);
    CorpsTask { kind, target, ..tonight.unwrap_or(CorpsTask { all, ..CorpsTask::new(kind, target) }) }
}

/// Whom a headquarters might support: the others, and divisions that have none. The nearest first.
pub fn friends<'a>(book: &'a OrderBook, headquarters: &Command) -> Vec<&'a Command> {
    let can_lead = |other: &&Command| {
        let is_on_its_own = other.kind().is_division() && other.chain.superior.is_none() && !other.position.in_garrison;
        other.id() != headquarters.id() && !other.is_afloat() && (other.kind().is_headquarters() || is_on_its_own)
    };
    let mut others: Vec<&Command> = book.view.commands.iter().filter(can_lead).collect();
    others.sort_by_key(|other| other.cell().distance(headquarters.cell()));
    others
}

/// A task button. It changes the kind of the task that there is, or gives one that needs no place; and the next click on the
/// map says where.
pub fn choose_task(book: &mut OrderBook, selection: &mut Selection, kind: TaskKind) {
    let friend_of = |headquarters: &Command| {
        friends(book, headquarters).into_iter().map(Command::id).find(|id: &CommandId| !selection.ids.contains(id))
    };
    let orders = amended(book, selection, |_, command, order| {
        let is_tonights = book.status(command.id()).is_some_and(|status| status.stage == OrderStage::Unsent);
        let place = order.task().and_then(CorpsTask::place).filter(|_| is_tonights).map(TaskTarget::Place);
        let target = match kind {
            _ if !command.kind().is_headquarters() => None,
            TaskKind::Support => friend_of(command).map(TaskTarget::Friend),
            TaskKind::March | TaskKind::Attack => place,
            TaskKind::Hold | TaskKind::Screen | TaskKind::Pursue => place.or(Some(TaskTarget::Here)),
        };
        if let Some(target) = target {
            let task = CorpsTask { kind, target, ..order.task().unwrap_or(CorpsTask::new(kind, target)) };
            *order = Order { verb: Verb::Task(task), inside: None, passage: None, ..order.clone() };
        }
    });
    book.write(orders);
    selection.forget_the_way();
    selection.task = Some(kind);
}
