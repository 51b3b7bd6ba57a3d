//! When foot charges. With muskets an attack fires a few volleys at close range and then goes in all together, and
//! anyone else waits for a sure thing. Where missiles decide little, someone must take the risk at once.

use super::front::{Front, enemies, is_passed_by};
use super::steering::best_charge;
use crate::battle::geometry::HEX;
use crate::battle::{Action, Battle, FieldTask, Formation, Piece, fire};
use crate::model::Arm;

/// By the hex and with the ruler: turns of fire before an assault, and the chances in 100 that a piece then needs.
const FIRES_FOR: [u32; 2] = [3, 2];
const ASSAULTS_AT: [u32; 2] = [60, 45];
/// Chances in 100 for muskets at other times: in an attack, otherwise, and at guns.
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
    best_charge(battle, piece, |target| charges_at(battle, front, piece, target))
}

/// The chance that it needs.
pub fn charges_at(battle: &Battle, front: &Front, piece: &Piece, target: &Piece) -> u32 {
    match target.arm() {
        // Horse would only ride away, or over it.
        _ if target.is_cavalry() || front.falls_back() => u32::MAX,
        _ if fights_hand_to_hand(battle, piece) => hand_to_hand_at(battle, front),
        _ if goes_in(battle, front, piece) && !is_passed_by(battle, front.task, target) => {
            ASSAULTS_AT[battle.measure as usize]
        }
        Arm::Guns => CHARGES_AT[2],
        _ if is_covered(battle, target) => u32::MAX,
        _ => CHARGES_AT[usize::from(!front.attacks())],
    }
}

/// A column has no fire worth waiting for.
fn goes_in(battle: &Battle, front: &Front, piece: &Piece) -> bool {
    battle.has_gunpowder()
        && piece.is_formed_up()
        && (front.assaults || front.attacks() && piece.pose.formation == Formation::Column)
}

/// For a division of the active army, as its turn begins.
pub fn hour_of_the_assault(battle: &Battle, nth: usize) -> Option<u32> {
    let division = &battle.divisions[battle.active][nth];
    let is_close = |piece: &&Piece| {
        let counts = |enemy: &&Piece| enemy.arm() != Arm::Horse && !is_passed_by(battle, division.task, enemy);
        let near = enemies(battle).filter(|enemy| enemy.at().is_within(2 * piece.range, piece.at()));
        piece.arm() == Arm::Foot && near.filter(counts).any(|enemy| fire::is_at_close_range(battle, piece, enemy))
    };
    let is_at_grips = battle.has_gunpowder()
        && matches!(division.task, FieldTask::Attack(_))
        && battle.division(battle.active, nth).troops().iter().any(is_close);
    is_at_grips.then(|| division.assaults_at.unwrap_or(battle.turn + FIRES_FOR[battle.measure as usize]))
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

pub fn hand_to_hand_at(battle: &Battle, front: &Front) -> u32 {
    if front.attacks() { PRESSING.saturating_sub(IMPATIENCE * battle.turn).max(DESPERATE) } else { WAITING }
}
