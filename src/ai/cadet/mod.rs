//! The cadet. Each turn it lists what is worth doing, shares its divisions among the best of that, and writes only
//! the orders that change something. It remembers nothing but what is in its view.

mod days;
mod weeks;

pub use days::outliers::objectives;

use crate::game::View;
use crate::model::{Draws, Order, TurnLength};

pub fn orders(view: &View, dice: &mut Draws) -> Vec<Order> {
    super::with_navy_and_agents(view, dice, by_land)
}

pub fn by_land(view: &View, dice: &mut Draws) -> Vec<Order> {
    if view.theatre.calendar.turn == TurnLength::Week || roads_lead_nowhere(view) {
        weeks::orders(view, dice)
    } else {
        days::orders(view, dice)
    }
}

fn roads_lead_nowhere(view: &View) -> bool {
    let objectives = objectives(view);
    !objectives.is_empty() && objectives.iter().all(|&(_, by_road)| !by_road)
}
