//! Where the commander himself goes.

use super::in_person::needs_his_eye;
use crate::battle::conduct::enemies;
use crate::battle::geometry::Point;
use crate::battle::{Action, BattleSeat, FieldTask, Morale, Piece, aides, generals};
use crate::game::Level;

/// Millimetres: added to each ride, for a piece that would carry him into an attack; and from the enemy.
const AN_ATTACK: i32 = 150;
const OUT_OF_SHOT: i32 = 195;
/// And taken off, for each piece that he might move by hand from there.
const A_PIECE_IN_CALL: i32 = 1000;

/// To the piece from which his aides have least far to ride, out of musket shot. With no other general, he must
/// rally the troops himself. One who takes a hand in the fight goes where it is thickest.
pub fn place_the_commander(battle: &mut BattleSeat, level: Level) {
    let army = battle.active;
    let Some(general) = aides::commander(battle, army) else { return };
    let places: Vec<Point> =
        (0..battle.divisions[army].len()).filter_map(|nth| battle.division(army, nth).place()).collect();
    let is_alone = battle.generals.iter().filter(|other| other.army == army && other.with.is_some()).count() == 1;
    let is_fighting = |piece: &&Piece| level != Level::General && needs_his_eye(battle, piece);
    let fighting: Vec<Point> = battle.in_hand(army).filter(is_fighting).map(Piece::at).collect();
    let cost = |piece: &&Piece| {
        let needs_him = is_alone && piece.morale > Morale::Shaken && piece.men * 2 > piece.full;
        let will_attack = matches!(battle.divisions[army][piece.division].last_order(), FieldTask::Attack(_));
        let is_in_danger = enemies(battle).any(|enemy| enemy.at().is_within(OUT_OF_SHOT, piece.at()));
        let rides = places.iter().map(|place| place.distance(piece.at()) + AN_ATTACK * i32::from(will_attack));
        let in_call = fighting.iter().filter(|at| at.is_within(battle.rules.commanders_call, piece.at())).count();
        (!needs_him, !piece.takes_orders(), is_in_danger, rides.sum::<i32>() - A_PIECE_IN_CALL * in_call as i32)
    };
    let within_a_ride = battle.army(army).filter(|piece| generals::may_ride(battle, general, piece.id).is_ok());
    let best = within_a_ride.min_by_key(cost).map(|piece| piece.id);
    if let Some(piece) = best.filter(|&piece| battle.generals[general].with != Some(piece)) {
        battle.act(Action::Ride { general, piece }).expect("it has just been checked");
    }
}
