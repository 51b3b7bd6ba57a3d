//! N6: the stances and formations of a sea fight.

use serde::{Deserialize, Serialize};

use crate::model::{OddsStep, Rules, options};

options! {
    #[derive(Default)]
    SeaStance {
        Attack "Attack",
        Skirmish "Skirmish",
        #[default]
        Probe "Probe",
        Retire "Retire",
        Withdraw "Withdraw",
        LocDuty "LOC duty",
    }
}

impl SeaStance {
    const LADDER: [Self; 5] = [Self::Withdraw, Self::Retire, Self::Probe, Self::Skirmish, Self::Attack];

    /// B2. LOC duty is never shifted to or from.
    pub fn shifted(self, step: OddsStep, ours: u64, theirs: u64) -> Self {
        let rung = Self::LADDER.iter().position(|&stance| stance == self);
        rung.map_or(self, |rung| Self::LADDER[rung.saturating_add_signed(step.levels(ours, theirs)).min(4)])
    }

    /// Whether it starts a fight, and does not only stand one.
    pub fn engages(self) -> bool {
        matches!(self, Self::Attack | Self::Skirmish | Self::Probe)
    }

    /// Per cent of its strength that a force loses before it breaks off.
    pub fn accepts(self, rules: &Rules) -> u8 {
        rules.sea_losses[&self].min(100)
    }
}

options! {
    #[derive(Default)]
    SeaFormation {
        #[default]
        General "General",
        DoubleLineAbreast "Double line abreast",
        LineAstern "Line astern",
        SingleLineAbreast "Single line abreast",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeaFormationEffect {
    /// The least national morale that it can be kept with.
    pub morale: u8,
    /// Per cent.
    pub power: u8,
}

impl SeaFormation {
    pub fn effect(self, rules: &Rules) -> SeaFormationEffect {
        rules.sea_formations[&self]
    }

    /// Itself, if the side's morale allows it.
    pub fn with_morale(self, rules: &Rules, morale: u8) -> Self {
        if morale >= self.effect(rules).morale { self } else { Self::General }
    }

    /// Per cent of fighting power, with what a margin of morale adds.
    pub fn power(self, rules: &Rules, morale: u8) -> u32 {
        let effect = self.effect(rules);
        let margin = morale.saturating_sub(effect.morale).min(rules.greatest_margin);
        u32::from(effect.power) + u32::from(margin / rules.margin_per_point.get())
    }
}
