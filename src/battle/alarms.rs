//! What calls for a commander's decision, and so ends "Until something happens".

use std::collections::BTreeSet;

use super::conduct::AT_GRIPS;
use super::geometry::Point;
use super::{ArmyMorale, Battle, Deed, Piece, Seen, phases, tell};
use crate::model::Arm;

/// Millimetres from his troops, for an enemy who matters.
const NEAR: i32 = 600;
/// Turns before night at which he is warned.
const LAST_HOURS: u32 = 6;

/// From an army's views at the start of two of its moves. The most pressing comes first.
pub fn alarms(before: &Battle, now: &Battle, army: usize) -> Vec<String> {
    let (mut alarms, name) = (Vec::new(), |piece: &Piece| &now.divisions[army][piece.division].name);
    for &(_, deed) in &now.story[before.story.len().min(now.story.len())..] {
        match deed {
            Deed::Reports { .. } => alarms.push(tell(now, deed)),
            Deed::Falls { general, .. } if before.commander(army) == Some(general) => alarms.push(tell(now, deed)),
            Deed::BreaksOff { army: theirs } if theirs != army => alarms.push("The enemy is breaking off.".into()),
            _ => {}
        }
    }
    match [before, now].map(phases::attacker_holds_the_objective) {
        [false, true] => alarms.push("The attacker seems to hold the objective.".into()),
        [true, false] => alarms.push("The attacker has lost the objective.".into()),
        _ => {}
    }
    let halves_spent = |battle: &Battle| ArmyMorale::of(battle, army).strain() / 50;
    alarms.extend((halves_spent(now) > halves_spent(before)).then(|| "The army is half way to breaking.".into()));
    let divisions = |battle: &Battle, wanted: &dyn Fn(&Battle, &Piece) -> bool| -> BTreeSet<usize> {
        battle.pieces.iter().filter(|piece| wanted(battle, piece)).map(|piece| piece.division).collect()
    };
    let first_of_each_new = |wanted: &dyn Fn(&Battle, &Piece) -> bool| -> Vec<&Piece> {
        let new = &divisions(now, wanted) - &divisions(before, wanted);
        let first = |division| now.pieces.iter().find(|piece| piece.division == division && wanted(now, piece));
        new.into_iter().filter_map(first).collect()
    };
    let is_attacked = |battle: &Battle, piece: &Piece| {
        let is_upon_it = |enemy: &Piece| enemy.arm() == Arm::Foot && enemy.at().is_within(AT_GRIPS, piece.at());
        piece.army == army && piece.is_on_the_field() && battle.in_hand(1 - army).any(is_upon_it)
    };
    let is_attacking = |piece: &&Piece| matches!(now.task_of(piece), super::FieldTask::Attack(_));
    let attacked = first_of_each_new(&is_attacked).into_iter().filter(|piece| !is_attacking(piece));
    alarms.extend(attacked.map(|piece| format!("Enemy foot is upon {}.", name(piece))));
    let has_come = |_: &Battle, piece: &Piece| piece.army == army && piece.due.is_none();
    alarms.extend(
        first_of_each_new(&has_come).into_iter().map(|piece| format!("{} has come on the field.", name(piece))),
    );
    // One more division in a line that is already in sight is no news.
    let is_known = |piece: &Piece| piece.army != army && piece.seen != Seen::Nowhere;
    let is_unexpected = |piece: &&Piece| {
        let mut known = before.pieces.iter().filter(|other| is_known(other));
        now.army(army).any(|own| own.at().is_within(NEAR, piece.at()))
            && known.all(|other| !other.at().is_within(NEAR, piece.at()))
    };
    let is_surprised = now.pieces.iter().filter(|piece| is_known(piece)).any(|piece| is_unexpected(&piece));
    alarms.extend(is_surprised.then(|| "Fresh enemy troops are near.".into()));
    let is_new = |dust: &Point| !before.outlooks[army].dust.contains(dust);
    alarms.extend(now.outlooks[army].dust.iter().any(is_new).then(|| "There is dust on a road.".into()));
    let is_late = |battle: &Battle| battle.turn + LAST_HOURS >= battle.last_turn;
    alarms.extend((is_late(now) && !is_late(before)).then(|| "Night is two hours off.".into()));
    alarms
}
