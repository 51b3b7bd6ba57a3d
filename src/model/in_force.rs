//! The orders in force for one command: its task and its standing instructions.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{
    Choice, CommandId, Condition, Day, Errand, Going, Instructions, InstructionsInForce, Letter, March, Passage,
    Serial, Stance, TaskInHand, Trek, Voyage,
};
use crate::files::is_default;
use crate::map::{Cell, TownId};

/// What a command has been told, as opposed to what is still on its way to it.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OrdersInForce {
    pub task: Task,
    /// Of the order that set the task; it outlasts the task.
    pub serial: Serial,
    pub column: Option<Column>,
    pub piquets: Option<TownId>,
    /// It was ordered against a known enemy (B1).
    pub attacking: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub instructions: InstructionsInForce,
    pub centre: Stamped<Option<TownId>>,
    /// Until it has boarded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passage: Option<Box<Passage>>,
    /// It is to go behind the walls once it has halted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: Stamped<bool>,
    /// Of the order that last gave it a new superior.
    #[serde(default, skip_serializing_if = "is_default")]
    pub under: Serial,
    #[serde(default, skip_serializing_if = "is_default")]
    pub errands: Vec<Errand>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bridge_jobs: Vec<super::BridgeJob>,
    /// The day the task was taken up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub since: Day,
    /// The hexes still to be entered on a straight or best route, the last first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub way: Vec<Cell>,
    /// The pace that it keeps with others across country.
    #[serde(default, skip_serializing_if = "is_default")]
    pub going: Option<Going>,
    /// A headquarters' task (K1).
    #[serde(default, skip_serializing_if = "is_default")]
    pub corps_task: Option<Box<TaskInHand>>,
    /// A division's last movement order put it back in its commander's hands (K2).
    #[serde(default, skip_serializing_if = "is_default")]
    pub given_back: bool,
    /// While it is in his hands, these go before its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_commander: Instructions,
    /// Received, and waiting for their day. A division also keeps those for its regiments.
    pub in_tray: Vec<Letter>,
}

impl OrdersInForce {
    /// K2: one of its instructions, if that came with a commander's task or since, and so binds him.
    pub fn binding<T: Copy>(&self, instruction: &Stamped<Choice<T>>) -> Option<T> {
        instruction.value.own().filter(|_| instruction.serial >= self.serial)
    }

    pub fn binding_stance(&self) -> Option<Stance> {
        self.binding(&self.instructions.stance)
    }

    /// B1: before the odds are seen, for a division with a `standing` stance. None if it must withdraw at any odds.
    pub fn stance_today(&self, condition: &Condition, standing: Stance) -> Option<Stance> {
        let must_leave = condition.routed() || condition.rearguard || self.task == Task::Retreat;
        (!must_leave).then_some(if self.attacking { Stance::Attack } else { standing })
    }

    pub fn march(&self) -> Option<&March> {
        match &self.task {
            Task::March(march) => Some(march),
            _ => None,
        }
    }

    /// Whether it has somewhere to go.
    pub fn travels(&self) -> bool {
        matches!(self.task, Task::March(_) | Task::Trek(_) | Task::Join(_) | Task::Sail(_) | Task::Escort(_))
    }

    /// R14: it is going nowhere, or was sent against the enemy.
    pub fn stays_in_contact(&self) -> bool {
        self.task != Task::Retreat && (!self.travels() || self.attacking)
    }

    /// It has nothing to do, and no ships to wait for.
    pub fn is_idle(&self) -> bool {
        self.task == Task::None && self.passage.is_none()
    }

    /// Z3: an order that has been carried out or cut short ends as a hold, so only these have no movement order.
    pub fn was_never_sent(&self) -> bool {
        self.is_idle() && self.serial == Serial::default()
    }

    /// The town it screens, once it has stopped marching (R9).
    pub fn screening(&self) -> Option<TownId> {
        self.piquets.filter(|_| matches!(self.task, Task::None | Task::Hold))
    }

    pub fn cancel_movement(&mut self) {
        self.task = Task::None;
        self.column = None;
        self.piquets = None;
        self.attacking = false;
        self.way = Vec::new();
        self.going = None;
        self.inside.value = false;
        self.passage = None;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// It awaits orders. If it has had one before, it holds meanwhile.
    #[default]
    None,
    Hold,
    March(March),
    Trek(Trek),
    Join(CommandId),
    Send(TownId),
    Sail(Voyage),
    Escort(CommandId),
    Retreat,
}

/// Membership of a continuous column (R7).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub headquarters: CommandId,
    pub lead: CommandId,
    /// The order that formed it. Follow-on orders keep it, so the column outlasts their arriving on different days.
    pub formed_by: Serial,
}

/// A standing instruction with the order that gave it, so that an older one arriving late cannot replace it (R8).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamped<T> {
    pub value: T,
    pub serial: Serial,
}

impl<T> Stamped<T> {
    /// Returns whether it was news.
    pub fn update(&mut self, value: Option<T>, serial: Serial) -> bool {
        value.filter(|_| serial > self.serial).map(|value| *self = Self { value, serial }).is_some()
    }
}
