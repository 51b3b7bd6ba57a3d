//! A division, headquarters, lone regiment or fleet (W3), as the components of its entity.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{
    Baggage, CommandId, Condition, Day, Gait, Going, LeaderFate, OrdersInForce, Ratings, Regiment, Rules, Ships,
    SideId, Squadron, Temperament, Today, Troops,
};
use crate::files::is_default;
use crate::map::{Cell, LegId};

/// All of one command, as saves and views hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub identity: Identity,
    pub chain: Chain,
    pub troops: Troops,
    #[serde(default, skip_serializing_if = "is_default")]
    pub baggage: Baggage,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ships: Ships,
    pub position: Position,
    pub orders: OrdersInForce,
    pub condition: Condition,
    pub today: Today,
}

impl Command {
    pub fn new(identity: Identity, troops: Troops, cell: Cell) -> Self {
        Self {
            identity,
            chain: Chain::default(),
            troops,
            baggage: Baggage::default(),
            ships: Ships::default(),
            position: Position { cell, ..Position::default() },
            orders: OrdersInForce::default(),
            condition: Condition::default(),
            today: Today::default(),
        }
    }

    /// M5: a regiment as it would stand on leaving its division.
    pub fn detached(regiment: Regiment, side: SideId, from: &Position) -> Self {
        let identity = Identity { id: regiment.id, side, kind: CommandKind::Scout };
        let mut scout = Self::new(identity, Troops::new(vec![regiment]), from.cell);
        scout.position.since = from.since;
        scout.position.in_garrison = from.in_garrison;
        scout
    }

    /// A squadron as it would lie on leaving its fleet.
    pub fn fleet_of(squadron: Squadron, side: SideId, from: &Position) -> Self {
        let identity = Identity { id: squadron.id, side, kind: CommandKind::Fleet };
        let position = Position { progress: Progress::default(), ..from.clone() };
        Self { ships: Ships::new(vec![squadron]), position, ..Self::new(identity, Troops::default(), from.cell) }
    }

    /// Its id and its number of regiments, if it is aboard these ships.
    pub fn as_passenger_of(&self, ships: CommandId) -> Option<(CommandId, u32)> {
        (self.position.aboard == Some(ships)).then_some((self.id(), self.troops.regiments.len() as u32))
    }

    /// Ships, and troops aboard them, have no part in the rules for land.
    pub fn is_afloat(&self) -> bool {
        self.kind().is_naval() || self.position.aboard.is_some()
    }

    pub fn going(&self, rules: &Rules) -> Going {
        self.troops.going_with(self.baggage, rules)
    }

    /// R10: its place among those that march to a battle on the day, or 0 if it was there at dawn.
    pub fn place_in_the_queue(&self) -> u32 {
        self.today.place_in_the_queue(&self.condition)
    }

    pub fn id(&self) -> CommandId {
        self.identity.id
    }

    pub fn kind(&self) -> CommandKind {
        self.identity.kind
    }

    pub fn cell(&self) -> Cell {
        self.position.cell
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub id: CommandId,
    pub side: SideId,
    pub kind: CommandKind,
}

/// In the order of their default road priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CommandKind {
    Mixed,
    Infantry,
    Cavalry,
    Headquarters,
    /// A lone regiment (M5).
    Scout,
    Fleet,
    /// A headquarters over fleets, which sails with them.
    Armada,
    /// A headquarters on land that can have fleets under it too.
    TaskForce,
}

impl CommandKind {
    /// Those that a scenario lists.
    pub const ALL: [Self; 7] =
        [Self::Mixed, Self::Infantry, Self::Cavalry, Self::Headquarters, Self::Fleet, Self::Armada, Self::TaskForce];

    pub fn is_division(self) -> bool {
        self < Self::Headquarters
    }

    /// A division or a fleet: a force of its own, and not a staff or a lone regiment.
    pub fn is_a_force(self) -> bool {
        self.is_division() || self == Self::Fleet
    }

    /// On land.
    pub fn is_headquarters(self) -> bool {
        matches!(self, Self::Headquarters | Self::TaskForce)
    }

    pub fn is_naval(self) -> bool {
        matches!(self, Self::Fleet | Self::Armada)
    }

    /// W3: whether it can be the superior of a command of another kind.
    pub fn can_command(self, other: Self) -> bool {
        match self {
            Self::TaskForce => true,
            Self::Headquarters => !other.is_naval(),
            Self::Armada => other == Self::Fleet,
            _ => false,
        }
    }

    /// The usual one, for finding the way before the troops are known.
    pub fn gait(self) -> Gait {
        if self < Self::Cavalry { Gait::Foot } else { Gait::Horse }
    }

    /// R3.
    pub fn default_priority(self) -> u8 {
        (self as u8 + 1).min(4)
    }

    pub fn name(self) -> &'static str {
        ["mixed", "infantry", "cavalry", "headquarters", "lone regiment", "fleet", "armada", "task force"]
            [self as usize]
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    pub leader: Leader,
    pub superior: Option<CommandId>,
    /// In listing order.
    pub subordinates: Vec<CommandId>,
    /// The best ratings among the characters who travel with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub staff: Option<Ratings>,
}

impl Chain {
    /// P1: its leader's, or a better one of his staff.
    pub fn siege(&self) -> u8 {
        self.leader.siege.max(self.staff.map_or(0, |staff| staff.siege))
    }

    pub fn scouting(&self) -> u8 {
        self.leader.scouting.max(self.staff.map_or(0, |staff| staff.scouting))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Leader {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// His rating in battle, 1 to 9.
    #[serde(skip_serializing_if = "Leader::is_average")]
    pub command: u8,
    /// At the walls, on either side of them.
    #[serde(skip_serializing_if = "Leader::is_average")]
    pub siege: u8,
    #[serde(skip_serializing_if = "Leader::is_average")]
    pub scouting: u8,
    /// It counts when he has a task (K4).
    #[serde(skip_serializing_if = "is_default")]
    pub temperament: Temperament,
}

impl Leader {
    pub const AVERAGE: u8 = 5;

    /// For one with no name, who is no character. Wounded, he carries on less well.
    pub fn suffer(&mut self, fate: LeaderFate) {
        match fate {
            LeaderFate::Wounded => self.command = self.command.saturating_sub(1).max(1),
            LeaderFate::Killed | LeaderFate::Captured => self.give_way_to_a_deputy(),
        }
    }

    /// The deputy has no name, and is worse than he and than the average.
    pub fn give_way_to_a_deputy(&mut self) {
        *self = Self { command: self.command.min(Self::AVERAGE).saturating_sub(1).max(1), ..Self::default() };
    }

    pub fn ratings(&self) -> Ratings {
        Ratings { command: self.command, siege: self.siege, scouting: self.scouting }
    }

    pub fn is_average(rating: &u8) -> bool {
        *rating == Self::AVERAGE
    }
}

impl Default for Leader {
    fn default() -> Self {
        let (name, temperament) = Default::default();
        Self { name, command: Self::AVERAGE, siege: Self::AVERAGE, scouting: Self::AVERAGE, temperament }
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub cell: Cell,
    /// The day it came here.
    pub since: Day,
    pub came_by: Option<LegId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub came_from: Option<Cell>,
    /// Behind the walls of its city; for ships, inside a port.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_garrison: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: Progress,
    /// The fleet or armada that carries it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aboard: Option<CommandId>,
}

/// M1: movement carried overnight, in sevenths of a half point; for ships, of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub toward: Option<Cell>,
    pub points: u32,
    /// What forced steps can add to it (M4).
    pub forcing: u32,
}
