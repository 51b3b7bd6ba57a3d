//! How boldly a command meets the enemy, and how the odds change that (B1, B2).

use super::{Options, options};

options! {
    /// B1, from the most timid to the boldest.
    #[derive(Default)]
    Stance {
        Withdraw "Withdraw",
        #[default]
        Skirmish "Skirmish",
        Defend "Defend",
        Attack "Attack",
    }
}

impl Stance {
    /// B2: the stance once the odds are seen.
    pub fn shifted(self, step: OddsStep, ours: u64, theirs: u64) -> Self {
        Self::ALL[(self as usize).saturating_add_signed(step.levels(ours, theirs)).min(3)]
    }
}

options! {
    /// B2: how much the odds must change to shift the stance one level.
    #[derive(Default)]
    OddsStep {
        #[default]
        Half "0.5",
        Whole "1.0",
        Never "never",
    }
}

impl OddsStep {
    pub fn in_a_word(self) -> &'static str {
        ["Readily", "Slowly", "Never"][self as usize]
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Half => "One level for each 0.5 of odds: from beyond 5 to 4.",
            Self::Whole => "One level for each 1.0 of odds: from beyond 3 to 2.",
            Self::Never => "Keep the stance whatever the odds.",
        }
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
