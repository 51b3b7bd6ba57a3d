//! What calls for a commander's decision, and so ends "Until something happens".

use std::collections::BTreeSet;

use super::conduct::AT_GRIPS;
use super::geometry::Point;
use super::task::Report;
use super::{ArmyMorale, Battle, Deed, FieldTask, Piece, Seen, phases, tell};
use crate::model::Arm;

/// Millimetres from his troops, for an enemy who matters.
const NEAR: i32 = 600;
/// A division with less than one in so many of the army's men is a handful.
const A_HANDFUL: u64 = 50;
/// Turns before night at which he is warned.
const LAST_HOURS: u32 = 6;

/// From an army's views at the start of two of its moves. The most pressing comes first.
pub fn alarms(before: &Battle, now: &Battle, army: usize) -> Vec<String> {
    let (mut alarms, name) = (Vec::new(), |piece: &Piece| &now.divisions[army][piece.division].name);
    for &(_, deed) in &now.story[before.story.len().min(now.story.len())..] {
        match deed {
            // One that has fallen back has only done as it was told, and a handful of men is not worth a halt.
            Deed::Reports { piece, report }
                if report != Report::FallenBack && matters(before, army, now.piece(piece).division) =>
            {
                alarms.push(tell(now, deed))
            }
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
    let is_attacking = |piece: &&Piece| matches!(now.task_of(piece), FieldTask::Attack(_));
    let attacked = first_of_each_new(&is_attacked).into_iter().filter(|piece| !is_attacking(piece));
    alarms.extend(attacked.map(|piece| format!("Enemy foot is upon {}.", name(piece))));
    let has_come = |_: &Battle, piece: &Piece| piece.army == army && piece.due.is_none();
    alarms.extend(first_of_each_new(&has_come).into_iter().map(|piece| format!("Now on the field: {}.", name(piece))));
    alarms.extend(garrisons_lost(before, now, army));
    let warning = "The commander is within shot of the enemy. To save him, bring him to a piece in the rear.";
    alarms.extend((is_exposed(now, army) && !is_exposed(before, army)).then(|| warning.into()));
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
    let is_gone = |dust: &Point| !now.outlooks[army].dust.contains(dust);
    alarms.extend(
        before.outlooks[army].dust.iter().any(is_gone).then(|| "The enemy has come on where the dust was.".into()),
    );
    let is_late = |battle: &Battle| battle.turn + LAST_HOURS >= battle.last_turn;
    alarms.extend((is_late(now) && !is_late(before)).then(|| "Night is two hours off.".into()));
    alarms
}

fn matters(battle: &Battle, army: usize, division: usize) -> bool {
    Piece::men_of(battle.troops_of(army, division)) * A_HANDFUL >= Piece::men_of(battle.in_hand(army))
}

fn garrisons_lost(before: &Battle, now: &Battle, army: usize) -> Vec<String> {
    let is_out = |piece: &&Piece| {
        before.is_a_garrison(piece)
            && !now.piece(piece.id).takes_orders()
            && now.in_hand(army).all(|friend| friend.at().cell() != piece.at().cell())
    };
    before.in_hand(army).filter(is_out).map(|piece| format!("The garrison has given way: {}.", piece.name)).collect()
}

/// The commander rides with a piece, which its general may lead into the fight.
fn is_exposed(battle: &Battle, army: usize) -> bool {
    let at = battle.commander(army).and(battle.headquarters(army));
    at.is_some_and(|at| battle.in_hand(1 - army).any(|enemy| enemy.at().is_within(AT_GRIPS, at)))
}
