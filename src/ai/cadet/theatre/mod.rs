//! The cadet's doctrine for a theatre: week turns, or a war that no road leads to. It keeps one field army
//! together, sends small parties on the cheap errands, and plans a week ahead.

mod food;
mod force;
mod headquarters;
mod plan;
mod rally;
pub mod scouts;
mod siege;
mod survey;
mod targets;
mod ways;
pub mod write;

use crate::game::View;
use crate::model::{Draws, Order};
pub use force::Force;
pub use plan::{Aim, Party, main_body};
pub use rally::{Conduct, Move, doorstep};
pub use siege::{days_to_take, prospect};
pub use survey::Survey;
pub use targets::Target;
pub use ways::{Way, Ways};

pub fn orders(view: &View, dice: &mut Draws) -> Vec<Order> {
    let survey = Survey::new(view, dice);
    let ways = Ways::new(&survey);
    let parties = plan::parties(&survey, &ways, dice);
    let moves: Vec<_> = parties.iter().flat_map(|party| rally::moves(&survey, &ways, party)).collect();
    let mut orders = write::orders(&survey, &ways, &moves);
    orders.extend(scouts::orders(&survey, &ways, &moves));
    orders
}
