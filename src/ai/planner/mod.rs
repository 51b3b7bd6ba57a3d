//! The staff planner: from "these commands, to that town" to ordinary march orders.
//!
//! `ways` lists each command's routes, `allot` shares out the places on the roads, `rehearsal` tries a set of orders
//! on a quick model of the road rules, and `improve` searches among their neighbours. [`plan`] then puts the best to
//! the real forecast, and `escort` keeps the headquarters behind the troops. Every stage has a fixed bound on its work.

mod allot;
mod bottleneck;
mod escort;
mod improve;
mod rehearsal;
mod roads;
mod score;
mod sheets;
mod staff;
mod table;
mod traffic;
mod trial;
mod ways;
mod words;

pub use bottleneck::Bottleneck;
pub use sheets::submit_sheet;
pub use table::{Omission, Plan, Row};

use crate::game::View;
use crate::map::TownId;
use crate::model::{CommandId, Day, Order};
use staff::{Effort, Staff};

/// What the staff is asked to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub commands: Vec<CommandId>,
    pub goal: TownId,
    /// All are to enter the goal on one day.
    pub together: bool,
    pub by: Option<Day>,
    /// Whether forced marches are allowed.
    pub forced: bool,
    /// Towns that no route may pass through.
    pub avoid: Vec<TownId>,
}

impl Brief {
    pub fn new(commands: Vec<CommandId>, goal: TownId) -> Self {
        Self { commands, goal, together: false, by: None, forced: false, avoid: Vec::new() }
    }
}

/// The best plan that the staff can find, with the dates of the real forecast. For a great army it is a [`sketch`].
///
/// `other_orders` are tonight's. The plan's own go after them, and replace any that move its commands:
/// see [`Plan::written_into`].
pub fn plan(view: &View, other_orders: &[Order], brief: &Brief) -> Plan {
    let mut staff = Staff::new(view, other_orders, brief, Effort::Thorough);
    if staff.effort == Effort::OnePass {
        return trial::first_as_rehearsed(&staff);
    }
    let mut best = trial::best_on_the_forecast(&staff);
    // The model knows only the roads. Where the forecast has shown it wrong, it is corrected and asked again.
    for _ in 0..2 {
        if !staff.learn(&best.scheme, &best.plan) {
            break;
        }
        let again = trial::best_on_the_forecast(&staff);
        if again.score >= best.score {
            break;
        }
        best = again;
    }
    Plan { bottleneck: bottleneck::find(&mut staff, best.score), ..best.plan }
}

/// A quick plan, with the dates of the staff's own model and no bottleneck named. The model is exact for marches
/// from town to town, and approximate for columns and for open country.
pub fn sketch(view: &View, other_orders: &[Order], brief: &Brief) -> Plan {
    trial::first_as_rehearsed(&Staff::new(view, other_orders, brief, Effort::Quick))
}
