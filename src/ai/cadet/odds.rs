//! The odds at which the cadet attacks, as our strength for each 100 of the enemy's.

use crate::model::Draws;

/// With no lead to keep, and the same when time is running out.
const USUAL: u64 = 120;
const DESPERATE: u64 = 90;
/// The most that the turn's whim adds, so that an opponent cannot count on them.
const WHIM: usize = 20;

/// `cautious` is for a side that is ahead, and each doctrine has its own.
pub fn for_an_attack(cautious: u64, ahead: bool, closing: bool, dice: &mut Draws) -> u64 {
    let odds = match (ahead, closing) {
        (true, _) => cautious,
        (false, false) => USUAL,
        (false, true) => DESPERATE,
    };
    odds + dice.below(WHIM) as u64
}
