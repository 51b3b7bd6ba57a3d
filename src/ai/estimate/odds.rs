//! What to expect of a fight under the quick model (B1, B5, B7). Shares are from 0 to 1. They are only added,
//! multiplied and divided, which gives the same result on every machine.

use crate::model::{Draws, Rules};

/// The lead in power at which a battle is three parts won, as a share of the two armies' mean.
const DOUBT: f64 = 0.14;
/// Our strength for each 100 of the enemy's at which to attack with no lead to keep, and when time is running out.
const USUAL: u64 = 120;
const DESPERATE: u64 = 90;
/// The most that the turn's whim adds, so that an opponent cannot count on them.
const WHIM: usize = 20;

/// That one power beats another, allowing for bad reports as well as dice.
pub fn chance(ours: f64, theirs: f64) -> f64 {
    let lead = 2.0 * (ours - theirs) / (ours + theirs).max(1.0) / DOUBT;
    // An S-curve through three quarters at a lead of 1.
    let steep = lead * (1.0 + lead.abs()) / 2.0;
    0.5 + 0.5 * steep / (1.0 + steep.abs())
}

pub fn share(percent: u8) -> f64 {
    f64::from(percent) / 100.0
}

/// How many of its men a force loses in a battle that it has a chance of winning.
pub fn losses(rules: &Rules, men: f64, enemy_power: f64, chance: f64) -> f64 {
    let rate = chance * share(rules.winner_loss) + (1.0 - chance) * share(rules.loser_loss);
    (enemy_power * rate).min(men * share(rules.greatest_loss))
}

pub fn chance_of_rout(rules: &Rules, power: f64, enemy_power: f64) -> f64 {
    let breaks_at = (power * f64::from(rules.rout_odds) / 100.0).max(1.0);
    (enemy_power / breaks_at - 0.75).clamp(0.0, 0.5) * 2.0
}

/// `cautious` is for a side that is ahead, and each doctrine has its own.
pub fn for_an_attack(cautious: u64, ahead: bool, closing: bool, dice: &mut Draws) -> u64 {
    let odds = match (ahead, closing) {
        (true, _) => cautious,
        (false, false) => USUAL,
        (false, true) => DESPERATE,
    };
    odds + dice.below(WHIM) as u64
}
