//! The staff planner: from "these commands, to that town" to ordinary march orders.
//!
//! `ways` lists each command's routes, `allot` shares out the places on the roads, `rehearsal` tries a set of orders
//! on a quick model of the road rules, `improve` searches among their neighbours, and `escort` keeps the headquarters
//! behind the troops. Every stage has a fixed bound on its work, and none calls the forecast: `ai/planner` does that.

mod allot;
pub mod bottleneck;
mod escort;
pub mod improve;
mod rehearsal;
pub mod rehearsed;
pub mod roads;
pub mod score;
pub mod staff;
mod table;
mod traffic;
mod ways;
mod words;

pub use bottleneck::Bottleneck;
pub use table::{DayMarch, Omission, Plan, Row};

use crate::campaign::View;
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

/// A quick plan for a corps commander, whose orders need no courier, with the dates of the staff's own model. That is exact for
/// marches from town to town, and approximate for columns and for open country.
pub fn on_the_spot(view: &View, other_orders: &[Order], brief: &Brief) -> Plan {
    rehearsed::first_as_rehearsed(&Staff::new(view, other_orders, brief, Effort::OnTheSpot))
}
