//! Where missiles decide little, someone must charge: the odds that the staff will then accept.

use super::FieldSurvey;
use crate::battle::geometry::HEX;
use crate::battle::{Battle, Piece};

/// Chances in 100: for an army that waits to be attacked, for one that presses on, and the least it ever takes.
const WAITING: u32 = 50;
const PRESSING: u32 = 40;
const DESPERATE: u32 = 10;
/// What each turn takes off the chance that an army pressing on asks for.
const IMPATIENCE: u32 = 2;

/// It has no missiles, or only those thrown as the lines meet.
pub fn fights_hand_to_hand(battle: &Battle, piece: &Piece) -> bool {
    !battle.has_gunpowder() && piece.range <= HEX
}

pub fn charges_at(battle: &Battle, survey: &FieldSurvey) -> u32 {
    if survey.presses_on { PRESSING.saturating_sub(IMPATIENCE * battle.turn).max(DESPERATE) } else { WAITING }
}
