//! The general's doctrine for weeks.

use crate::game::View;
use crate::model::{Doctrine, Draws, Order};

pub fn orders(view: &View, _: &Doctrine, whims: &mut Draws) -> Vec<Order> {
    crate::ai::cadet::orders(view, whims)
}
