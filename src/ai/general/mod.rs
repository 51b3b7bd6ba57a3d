//! The general.

mod weeks;

use super::cadet;
use crate::game::View;
use crate::model::{Doctrine, Draws, Order, TurnLength};

pub fn orders(view: &View, doctrine: &Doctrine, whims: &mut Draws) -> Vec<Order> {
    match view.theatre.calendar.turn {
        TurnLength::Week => weeks::orders(view, doctrine, whims),
        TurnLength::Day => cadet::orders(view, whims),
    }
}
