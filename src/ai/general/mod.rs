//! The general: a doctrine of candidate plans, scored by weights that a scenario can change.

mod days;
mod intelligence;
mod judgement;
mod weeks;

pub use intelligence::{Body, Intelligence};
pub use judgement::Judgement;

use super::cadet;
use crate::game::View;
use crate::model::{Command, Doctrine, Draws, Order, TurnLength};

/// The most divisions that it plans for in day turns. A larger army leaves those farthest from its commander to the
/// cadet's doctrine.
const MOST_DIVISIONS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    Full,
    /// For the marshal's trials: fewer plans are scored, and the staff draws up no march tables.
    Hasty,
}

pub fn orders(view: &View, doctrine: &Doctrine, care: Care, dice: &mut Draws) -> Vec<Order> {
    if view.theatre.calendar.turn == TurnLength::Week {
        return weeks::orders(view, doctrine, dice);
    }
    super::with_navy_and_agents(view, dice, |land, dice| by_land(land, doctrine, care, dice))
}

fn by_land(view: &View, doctrine: &Doctrine, care: Care, dice: &mut Draws) -> Vec<Order> {
    // Its plans are for the roads, so a war that they do not reach all of is left to the cadet's.
    if cadet::objectives(view).iter().any(|&(_, by_road)| !by_road) {
        return cadet::by_land(view, dice);
    }
    let seat = view.seat().unwrap_or_default();
    let mut distances: Vec<_> =
        view.divisions().map(|division| (division.cell().distance(seat), division.id())).collect();
    distances.sort();
    let Some(&first_beyond) = distances.get(MOST_DIVISIONS) else { return days::orders(view, doctrine, care, dice) };
    let is_near = |command: &Command| (command.cell().distance(seat), command.id()) < first_beyond;
    let is_his = |command: &Command| is_near(command) || Some(command.id()) == view.standing.commander;
    let far = cadet::by_land(&view.with_only(|command| !is_his(command)), dice);
    [days::orders(&view.with_only(is_his), doctrine, care, dice), far].concat()
}
