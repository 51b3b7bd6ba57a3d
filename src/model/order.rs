//! An order as its writer gives it. The panel, the sheet and the computer all make these.

use serde::{Deserialize, Serialize};

use super::{Column, CommandId, Day};
use crate::map::TownId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub command: CommandId,
    pub verb: Verb,
    pub piquets: Option<TownId>,
    pub stance: Option<Choice<Stance>>,
    pub odds: Option<Choice<OddsStep>>,
    pub centre: Option<TownId>,
    pub from: Option<Day>,
}

impl Order {
    pub fn new(command: CommandId, verb: Verb) -> Self {
        Self { command, verb, piquets: None, stance: None, odds: None, centre: None, from: None }
    }

    pub fn march(&self) -> Option<&March> {
        match &self.verb {
            Verb::March(march) | Verb::Column(march) => Some(march),
            Verb::Hold | Verb::Retreat | Verb::Instruct => None,
        }
    }

    pub fn march_mut(&mut self) -> Option<&mut March> {
        match &mut self.verb {
            Verb::March(march) | Verb::Column(march) => Some(march),
            Verb::Hold | Verb::Retreat | Verb::Instruct => None,
        }
    }

    /// Whether it replaces the command's movement order.
    pub fn moves(&self) -> bool {
        self.verb != Verb::Instruct
    }

    /// Whether it says anything at all.
    pub fn is_blank(&self) -> bool {
        !self.moves() && self.stance.is_none() && self.odds.is_none() && self.centre.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verb {
    March(March),
    Column(March),
    Hold,
    /// Fall back out of contact (R11).
    Retreat,
    /// Changes only standing instructions; any march goes on.
    Instruct,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct March {
    pub to: TownId,
    /// Waypoints not yet reached.
    pub via: Vec<TownId>,
    /// Destinations of the follow-on orders, which the staff sends when each is due.
    pub then: Vec<TownId>,
    pub avoid: Vec<TownId>,
    pub priority: Option<u8>,
    pub speed: Option<u8>,
    pub forced: bool,
    pub direct: bool,
    pub all: bool,
    pub lead: Option<CommandId>,
}

impl March {
    pub fn to(town: TownId) -> Self {
        Self {
            to: town,
            via: Vec::new(),
            then: Vec::new(),
            avoid: Vec::new(),
            priority: None,
            speed: None,
            forced: false,
            direct: false,
            all: false,
            lead: None,
        }
    }

    pub fn next_stop(&self) -> TownId {
        self.via.first().copied().unwrap_or(self.to)
    }

    /// Where the last follow-on order ends.
    pub fn goal(&self) -> TownId {
        self.then.last().copied().unwrap_or(self.to)
    }
}

/// A standing instruction: the superior's, or the command's own (W3).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice<T> {
    #[default]
    Inherit,
    Own(T),
}

impl<T> Choice<T> {
    pub fn own(self) -> Option<T> {
        match self {
            Self::Inherit => None,
            Self::Own(value) => Some(value),
        }
    }
}

/// B1, from the most timid to the boldest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stance {
    Withdraw,
    #[default]
    Skirmish,
    Defend,
    Attack,
}

impl Stance {
    pub const ALL: [Self; 4] = [Self::Withdraw, Self::Skirmish, Self::Defend, Self::Attack];

    pub fn name(self) -> &'static str {
        ["Withdraw", "Skirmish", "Defend", "Attack"][self as usize]
    }

    /// B2: the stance once the odds are seen.
    pub fn shifted(self, step: OddsStep, ours: u64, theirs: u64) -> Self {
        let halves = match step {
            OddsStep::Half => 1,
            OddsStep::Whole => 2,
            OddsStep::Never => return self,
        };
        let (larger, smaller) = (ours.max(theirs), ours.min(theirs).max(1));
        // (larger ÷ smaller − 1) ÷ step, with halves rounded down.
        let (excess, unit) = (2 * larger.saturating_sub(smaller), smaller * halves);
        let levels = ((2 * excess + unit - 1) / (2 * unit)).min(3) as usize;
        Self::ALL[if ours > theirs { (self as usize + levels).min(3) } else { (self as usize).saturating_sub(levels) }]
    }
}

/// B2: how much the odds must change to shift the stance one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OddsStep {
    #[default]
    Half,
    Whole,
    Never,
}

impl OddsStep {
    pub const ALL: [Self; 3] = [Self::Half, Self::Whole, Self::Never];

    pub fn name(self) -> &'static str {
        ["0.5", "1.0", "never"][self as usize]
    }
}

/// Counts a side's orders as they are written. Each side has its own count, or it would betray the enemy's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(pub u32);

/// One command's copy of an order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub order: Order,
    pub serial: Serial,
    pub column: Option<Column>,
    /// The destination was known to hold an enemy, and the order names no stance (B1).
    pub attacking: bool,
}
