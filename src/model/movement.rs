//! A day's movement as the events tell it: the ground covered, and why it ended.

use serde::{Deserialize, Serialize};

use super::{CommandId, Reaction};
use crate::map::{Cell, LegId};

/// The ground a command or courier covered in one day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// Its start, then each town or hex of open country that it entered.
    pub stops: Vec<Cell>,
    /// The roads on which it took a place.
    pub legs: Vec<LegId>,
}

impl Path {
    pub fn starting_at(cell: Cell) -> Self {
        Self { stops: vec![cell], legs: Vec::new() }
    }

    pub fn went_anywhere(&self) -> bool {
        self.stops.len() > 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marched {
    pub path: Path,
    /// The full road that it went round.
    pub detour: Option<LegId>,
    pub forced: bool,
    pub arrived: bool,
    /// Why it stopped with marching still in it.
    pub halted: Option<Delay>,
    /// The interaction order that moved it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reaction: Option<Reaction>,
}

impl Marched {
    pub fn starting_at(cell: Cell) -> Self {
        Self { path: Path::starting_at(cell), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delay {
    RoadFull(LegId),
    /// Divisions that wait for this work on it (R15).
    BridgeDown(LegId),
    Contact,
    Resting,
    /// Routed troops, whose order would take them farther from their base (B7).
    Routed,
    NoRoad,
    RoughGoing,
    Impassable,
    /// The order says to wait today.
    AsOrdered,
    /// It ran into a hostile garrison, and stays before it until the city falls or a new order comes.
    Garrison,
    /// It is in a garrison, with the enemy outside.
    ShutIn,
    /// The lead of a column, for its headquarters.
    ForHeadquarters(CommandId),
    /// A member of a column, because the lead has not moved.
    WithLead(CommandId),
    /// A member of a column, until the order reaches this command too.
    ForOrderToReach(CommandId),
    /// Ships, for a command that is to come aboard or a fleet that is to make room for it.
    ToLoad(CommandId),
    /// The troops aboard an armada need the holds of fleets that are not to sail with it.
    Laden,
    /// An armada, none of whose fleets is there to sail with it.
    NoShips,
    /// N3: an unfriendly city or an enemy division.
    RiverBarred,
}
