//! When foot charges. With muskets it waits for a sure thing. Where missiles decide little, someone must take the risk.

use super::front::{Front, enemies};
use super::steering::best_charge;
use crate::battle::geometry::HEX;
use crate::battle::{Action, Battle, Piece};
use crate::model::Arm;

/// Chances in 100 for muskets: in an attack, otherwise, and at guns.
const CHARGES_AT: [u32; 3] = [90, 85, 75];
/// So many steady pieces, by the hex and with the ruler, cover one that is within so many millimetres.
const COVERED_BY: [usize; 2] = [3, 2];
const COVERED_WITHIN: i32 = 200;
/// Chances in 100 for the rest: for troops that wait to be attacked, for those that attack, and the least they ever take.
const WAITING: u32 = 50;
const PRESSING: u32 = 40;
const DESPERATE: u32 = 10;
/// What each turn takes off the chance that an attack asks for.
const IMPATIENCE: u32 = 2;

pub fn charge(battle: &Battle, front: &Front, piece: &Piece) -> Option<Action> {
    best_charge(battle, piece, |target| match target.arm() {
        // Horse would only ride away, or over it.
        _ if target.is_cavalry() || front.falls_back() => u32::MAX,
        _ if fights_hand_to_hand(battle, piece) => charges_at(battle, front),
        Arm::Guns => CHARGES_AT[2],
        _ if is_covered(battle, target) => u32::MAX,
        _ => CHARGES_AT[usize::from(!front.attacks())],
    })
}

/// Whoever drove it back would be left alone under its neighbours' fire.
fn is_covered(battle: &Battle, target: &Piece) -> bool {
    let covers = |other: &&Piece| other.id != target.id && other.arm() != Arm::Horse && !other.is_shaken();
    let near = enemies(battle).filter(covers).filter(|other| other.at().is_within(COVERED_WITHIN, target.at()));
    near.count() >= COVERED_BY[battle.measure as usize]
}

/// It has no missiles, or only those thrown as the lines meet.
pub fn fights_hand_to_hand(battle: &Battle, piece: &Piece) -> bool {
    !battle.has_gunpowder() && piece.range <= HEX
}

pub fn charges_at(battle: &Battle, front: &Front) -> u32 {
    if front.attacks() { PRESSING.saturating_sub(IMPATIENCE * battle.turn).max(DESPERATE) } else { WAITING }
}
