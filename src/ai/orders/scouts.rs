//! Orders for a regiment of horse that rides alone.

use super::marches;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::Way;
use crate::game::check;
use crate::model::{Choice, Command, CommandKind, Order, Reaction, Task, Verb};

/// It is told not to turn after the enemy on the way.
pub fn ride(survey: &Survey, scout: &Command, way: &Way) -> Order {
    let verb = if way.days() == 0 { Verb::Hold } else { marches::along(&survey.view.theatre, way, None, None) };
    Order::new(scout.id(), verb).with(Some(Choice::Own(Reaction::None)))
}

pub fn rejoin(survey: &Survey, scout: &Command) -> Option<Order> {
    let view = survey.view;
    let joins = |division: &&Command| check(view, &Order::new(scout.id(), Verb::Join(division.id()))).is_ok();
    let mut hosts: Vec<_> = view.divisions().filter(|division| !division.position.in_garrison).collect();
    hosts.sort_by_key(|division| (division.kind() != CommandKind::Cavalry, division.cell().distance(scout.cell())));
    let host = hosts.into_iter().find(joins)?.id();
    (scout.orders.task != Task::Join(host)).then(|| Order::new(scout.id(), Verb::Join(host)))
}
