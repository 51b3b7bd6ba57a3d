//! T8: how a division's general carries out his task. He sees what his army sees, and each piece follows the
//! doctrine of its arm from the station that he gives it.

mod aiming;
mod foot;
mod foot_formations;
mod foot_places;
mod front;
mod generals;
mod guns;
mod horse;
mod passage;
mod posts;
mod reports;
mod shock;
mod stations;
mod steering;
mod traffic;
mod way;

pub(super) use aiming::choose_fire;
pub use aiming::harm;
pub use front::{AT_GRIPS, ENGAGED, distance_to_the_enemy, enemies, enemies_by_distance, is_passed_by};
pub(super) use reports::review;
pub use stations::frontage;
pub use steering::{best_charge, open_to_a_charge};

use super::geometry::Point;
use super::{Action, Battle, BattleSeat, FieldTask, Piece, PieceId};
use crate::model::Arm;
use front::Front;
use passage::passage;

/// Once in a move, for every piece that has not been moved by hand.
pub(super) fn manoeuvre(battle: &mut Battle) {
    let is_led = |piece: &Piece| battle.task_of(piece) != FieldTask::ByHand;
    if battle.generals_have_moved || !battle.army(battle.active).any(is_led) {
        return;
    }
    battle.generals_have_moved = true;
    posts::allot(battle);
    let seat = &mut BattleSeat::at(battle);
    let fronts = Front::of_all(seat);
    let mut pieces: Vec<PieceId> = seat.in_hand(seat.active).map(|piece| piece.id).collect();
    // Those who fall back go first and then the foremost, each making room for the next.
    pieces.sort_by_cached_key(|&id| {
        let piece = seat.piece(id);
        let enemy_is = distance_to_the_enemy(seat, piece.at()).unwrap_or(0);
        let order = |front: &Front| {
            if front.falls_back() { (-enemy_is, 0) } else { (enemy_is, -front.ahead_of_the_line(piece.at())) }
        };
        fronts[piece.division].as_ref().map(order)
    });
    // A line can be passed only before it has stirred.
    let passes = |battle: &Battle, front: &Front, piece: &Piece| Some(passage(battle, front, piece)?.action);
    for choice in [passes, decide] {
        for &id in &pieces {
            let piece = seat.piece(id);
            let front = fronts[piece.division].as_ref().filter(|_| piece.turn.is_unspent());
            if let Some(action) = front.and_then(|front| choice(seat, front, piece)) {
                seat.obey(action);
            }
        }
    }
    generals::ride(seat);
}

/// What the generals of the active army mean to do.
pub struct Intentions(Vec<Option<Front>>);

impl Intentions {
    pub fn of(battle: &Battle) -> Self {
        Self(Front::of_all(battle))
    }

    pub fn for_piece(&self, battle: &Battle, piece: &Piece) -> Option<Action> {
        decide(battle, self.0[piece.division].as_ref()?, piece)
    }

    pub fn station(&self, piece: &Piece) -> Point {
        self.0[piece.division].as_ref().map_or(piece.at(), |front| front.station(piece).at)
    }
}

fn decide(battle: &Battle, front: &Front, piece: &Piece) -> Option<Action> {
    match piece.arm() {
        _ if let Some(action) = traffic::round_friends(battle, front, piece) => Some(action),
        Arm::Foot => foot::decide(battle, front, piece),
        Arm::Horse => horse::decide(battle, front, piece),
        Arm::Guns => guns::decide(battle, front, piece),
    }
}
