//! What is done to roads and bridges, by order or by a scenario's events (R15).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CorpsTask, Day, Order, OrdersInForce, Task, TaskKind, Theatre, Verb};
use crate::map::{Cell, Closure, LegId, Map, TownId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BridgeWork {
    Break,
    Mend,
}

impl BridgeWork {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Break => "break",
            Self::Mend => "mend",
        }
    }
}

/// Work that a command has been told to do from one end of a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BridgeJob {
    pub work: BridgeWork,
    pub at: TownId,
    pub leg: LegId,
    /// The day that the order was taken up, if the command stood there that dawn.
    pub begun: Option<Day>,
}

impl OrdersInForce {
    /// The town where a command that stands `here` will halt under a new order.
    pub fn halt_under(&self, map: &Map, here: Cell, order: &Order) -> Option<TownId> {
        let post = |task: CorpsTask| task.place().filter(|_| matches!(task.kind, TaskKind::March | TaskKind::Hold));
        let goal = match (&order.verb, &self.corps_task, &self.task) {
            (Verb::Task(task), ..) => post(*task),
            (Verb::Instruct, Some(in_hand), _) => post(in_hand.task),
            (Verb::Instruct, _, Task::March(march)) | (Verb::March(march) | Verb::Column(march), ..) => {
                Some(map[march.to].cell)
            }
            (Verb::Instruct, _, Task::Trek(trek)) => Some(trek.goal(here)),
            _ => order.destination(map, here),
        };
        map.town_at(goal.unwrap_or(here))
    }

    /// The bridge that an order means: that of the town where it halts, or for breaking else that of the town which it leaves.
    pub fn bridge_job(
        &self,
        map: &Map,
        here: Cell,
        order: &Order,
        work: BridgeWork,
        toward: TownId,
    ) -> Option<BridgeJob> {
        let ends = [self.halt_under(map, here, order), map.town_at(here).filter(|_| work == BridgeWork::Break)];
        ends.into_iter()
            .flatten()
            .find_map(|at| Some(BridgeJob { work, at, leg: map.bridge_toward(at, toward)?, begun: None }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoadNews {
    Closed,
    Opened,
    Broken,
    /// With the half days of work so far.
    Mending(u16),
    Mended,
}

impl RoadNews {
    pub fn apply(self, theatre: &mut Arc<Theatre>, leg: LegId) {
        let mut closures = theatre.map.closures().clone();
        match self {
            Self::Closed => closures.insert(leg, Closure::Closed),
            Self::Broken => closures.insert(leg, Closure::Broken(0)),
            Self::Mending(work) => closures.insert(leg, Closure::Broken(work)),
            Self::Opened | Self::Mended => closures.remove(&leg),
        };
        *theatre = theatre.with_closures(&closures);
    }
}
