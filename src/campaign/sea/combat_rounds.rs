//! N6: a sea fight is fought in rounds, until one force has lost what its stance accepts.

use crate::campaign::quick_battle::{dice_term, power};
use crate::model::{Rules, SeaForce};

/// Strength is counted in these parts, so that a round between small craft comes to something.
const PARTS: u64 = 1000;
const MOST_ROUNDS: usize = 100;

pub struct Decision {
    pub loser: usize,
    /// Of each force's strength, in thousandths.
    pub disabled: [u64; 2],
}

impl Decision {
    pub fn percent_disabled(&self, index: usize) -> u32 {
        (self.disabled[index] * 100 / PARTS) as u32
    }

    /// The strength that a force loses for good, in hundredths.
    pub fn loss(&self, rules: &Rules, index: usize, strength: u32) -> u64 {
        let kept = if index == self.loser { 0 } else { rules.victor_repairs.min(100) };
        u64::from(strength) * self.disabled[index] * u64::from(100 - kept) / PARTS
    }
}

/// `throws` are two dice for each.
pub fn decide(rules: &Rules, forces: &[SeaForce; 2], throws: [u8; 2]) -> Decision {
    let strength = forces.each_ref().map(|force| u64::from(force.strength.max(1)));
    let power = [0, 1]
        .map(|index| power(power(strength[index] * PARTS, &forces[index].terms), &[dice_term(rules, throws[index])]));
    let accepted = forces.each_ref().map(|force| u64::from(force.stance.accepts(rules)) * PARTS / 100);
    let mut disabled = [0; 2];
    for _ in 0..MOST_ROUNDS {
        let dealt = [0, 1].map(|index| {
            power[index] * (PARTS - disabled[index]) / PARTS * u64::from(rules.sea_round_loss.get()) / 100
        });
        let most = u64::from(rules.greatest_loss) * PARTS / 100;
        disabled = [0, 1]
            .map(|index| (disabled[index] + (dealt[1 - index] * PARTS / power[index].max(1)).min(most)).min(PARTS));
        if (0..2).any(|index| disabled[index] >= accepted[index]) {
            break;
        }
    }
    let past_bearing = |index: usize| (disabled[index].cast_signed() - accepted[index].cast_signed(), power[1 - index]);
    Decision { loser: usize::from(past_bearing(1) >= past_bearing(0)), disabled }
}

/// In 100, that the first force wins, over every fall of the four dice.
pub fn chance(rules: &Rules, forces: &[SeaForce; 2]) -> u32 {
    let ways = |throw: u8| 6 - u32::from(throw.abs_diff(7));
    let throws = (2..=12).flat_map(|ours| (2..=12).map(move |theirs| [ours, theirs]));
    let wins = throws.filter(|&throws| decide(rules, forces, throws).loser == 1);
    (wins.map(|[ours, theirs]| ways(ours) * ways(theirs)).sum::<u32>() * 100 + 648) / 1296
}
