//! The player's staff planner: the search of `campaign/planner`, made thorough and put to the real forecast.

mod sheets;
mod trial;

pub use crate::campaign::planner::{Brief, Omission, Plan, Row};
pub use sheets::submit_sheet;

use crate::campaign::planner::bottleneck;
use crate::campaign::planner::rehearsed::first_as_rehearsed;
use crate::campaign::planner::staff::{Effort, Staff};
use crate::game::View;
use crate::model::Order;

/// The best plan that the staff can find, with the dates of the real forecast. For a great army it is a [`sketch`].
///
/// `other_orders` are tonight's. The plan's own go after them, and replace any that move its commands:
/// see [`Plan::written_into`].
pub fn plan(view: &View, other_orders: &[Order], brief: &Brief) -> Plan {
    let mut staff = Staff::new(view, other_orders, brief, Effort::Thorough);
    if staff.effort == Effort::OnePass {
        return first_as_rehearsed(&staff);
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
