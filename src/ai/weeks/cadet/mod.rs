//! The cadet's doctrine for week turns, or for a war that no road leads to. It keeps one field army
//! together, sends small parties on the cheap errands, and plans a week ahead.

mod plan;
mod rally;
mod scouts;
mod targets;

use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::Ways;
use crate::ai::orders::week;
use crate::game::View;
use crate::model::{Draws, Order};

pub fn orders(view: &View, dice: &mut Draws) -> Vec<Order> {
    let survey = Survey::new(view, dice);
    let ways = Ways::new(&survey);
    let parties = plan::parties(&survey, &ways, dice);
    let moves: Vec<_> = parties.iter().flat_map(|party| rally::moves(&survey, &ways, party)).collect();
    let mut orders = week::orders(&survey, &ways, &moves);
    orders.extend(scouts::orders(&survey, &ways, &moves));
    orders
}
