//! The cadet. Each evening it lists what is worth doing, shares its divisions among the best of that, and writes only
//! the orders that change something. It remembers nothing but what is in its view.

mod allot;
mod missions;
mod write;

use crate::game::View;
use crate::model::{Draws, Order};

pub fn orders(view: &View, whims: &mut Draws) -> Vec<Order> {
    let situation = missions::Situation::new(view, whims);
    let postings = allot::allot(&situation, &situation.missions(whims));
    write::orders(&situation, &postings)
}
