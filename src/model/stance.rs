//! How boldly a command meets the enemy, and how the odds change that (B1, B2).

use serde::{Deserialize, Serialize};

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
        Self::ALL[(self as usize).saturating_add_signed(step.levels(ours, theirs)).min(3)]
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

    /// How far the odds shift an order: up when superior, down when outnumbered.
    pub fn levels(self, ours: u64, theirs: u64) -> isize {
        let halves = match self {
            Self::Half => 1,
            Self::Whole => 2,
            Self::Never => return 0,
        };
        let (larger, smaller) = (ours.max(theirs), ours.min(theirs).max(1));
        // (larger ÷ smaller − 1) ÷ step, with halves rounded down.
        let (excess, unit) = (2 * larger.saturating_sub(smaller), smaller * halves);
        let levels = ((2 * excess + unit - 1) / (2 * unit)).min(3) as isize;
        if ours > theirs { levels } else { -levels }
    }
}
