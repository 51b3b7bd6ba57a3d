//! What a side has seen of others (R9, Z2).

use serde::{Deserialize, Serialize};

use super::{CommandId, CommandKind, Day, Leader, Rules, SideId, about_average};
use crate::map::Cell;

/// How much a look reveals, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Depth {
    /// Only that piquets hold the road.
    Piquets,
    Presence,
    Size,
    Composition,
    Names,
}

impl Depth {
    /// P1: a keen scout learns one degree more, and a poor one a degree less.
    pub fn with_scouting(self, rating: u8, rules: &Rules) -> Self {
        let degrees = [Self::Presence, Self::Size, Self::Composition, Self::Names];
        let change = isize::from(rating >= rules.keen_scout) - isize::from(rating <= rules.poor_scout);
        degrees[(self as usize).saturating_add_signed(change - 1).min(3)]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub cell: Cell,
    pub side: SideId,
    pub day: Day,
    pub depth: Depth,
    /// From this look, or kept from an earlier and better one.
    pub estimate: Option<Estimate>,
    /// Empty below [`Depth::Composition`].
    pub kinds: Vec<CommandKind>,
    /// Empty below [`Depth::Names`].
    pub names: Vec<CommandId>,
    /// All its divisions there are behind the walls.
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub in_garrison: bool,
    /// The command or character that made it. A report in an older save has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_by: Option<CommandId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub day: Day,
    pub men: u32,
    pub divisions: u32,
    /// From [`Depth::Composition`] up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repute: Option<Repute>,
}

/// What another side's troops are taken for, man for man.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repute {
    /// Per cent of regular foot, by their arms and quality.
    pub troops: u16,
    /// The rating with which they are led.
    pub general: u8,
}

impl Repute {
    /// Per cent of their power that they have under their general.
    pub fn leadership(self, rules: &Rules) -> u32 {
        about_average(self.general, Leader::AVERAGE, rules.rating_step)
    }

    /// In regular foot under an average leader.
    pub fn power(self, rules: &Rules, men: u64) -> u64 {
        men * u64::from(self.troops) * u64::from(self.leadership(rules)) / 10_000
    }
}

impl Estimate {
    /// The size of a division to someone who cannot count them.
    pub const DIVISION: u32 = 5000;
}

impl Report {
    /// A garrison is supposed to stay where it is, however old the report.
    pub fn is_trusted(&self, rules: &Rules, today: Day) -> bool {
        self.in_garrison || today.since(self.day) <= rules.report_trusted_days.into()
    }

    /// False only when it is known that nothing but headquarters or lone regiments stands there.
    pub fn may_hold_divisions(&self) -> bool {
        self.depth < Depth::Size || self.estimate.is_none_or(|estimate| estimate.divisions > 0)
    }

    /// The best guess at its strength.
    pub fn likely_men(&self) -> u32 {
        let counted = self.estimate.map(|estimate| estimate.men).filter(|&men| men > 0 || !self.may_hold_divisions());
        counted.unwrap_or(Estimate::DIVISION)
    }
}

/// Troops that were in a hex on the evening of a day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    pub side: SideId,
    pub cell: Cell,
    pub day: Day,
    /// If they were counted in those turns.
    pub men: Option<u32>,
}
