//! The formation that foot takes: to march, to fight, and against horse.

use super::front::{DEPLOY_WITHIN, Front, deploys_within, distance_to_the_enemy, enemies};
use crate::battle::geometry::{HEX, Point};
use crate::battle::{Battle, Formation, Piece, Pose, fire, melee};
use crate::model::{Arm, Measure, TroopClass};

/// Millimetres.
const HORSE_THREATENS_WITHIN: i32 = 300;
/// With no enemy this near, a long march by the hex is made in column of route.
const SAFE_BEYOND: i32 = 800;
/// Chances in 100 of a charge upon it.
const FEARS_HORSE_AT: u32 = 60;
/// Millimetres between middles, at which a defender with foot before him lets it come on.
pub const AWAITS_WITHIN: i32 = 340;

/// In column, unless it is in line already and has not far to go. Light foot goes ahead in open order.
pub fn marching_order(battle: &Battle, piece: &Piece, to: Point) -> Formation {
    let enemy_is = distance_to_the_enemy(battle, piece.at()).unwrap_or(i32::MAX);
    let (now, fighting) = (piece.pose.formation, fighting_order(battle, piece));
    let is_near_foot =
        enemies_near(battle, piece, Arm::Foot, deploys_within(battle) + 2 * HEX).any(|it| !battle.is_a_garrison(it));
    let is_safe = enemy_is > SAFE_BEYOND && (now == Formation::Route || enemy_is < i32::MAX);
    match now {
        _ if fighting == Formation::Open && enemy_is <= SAFE_BEYOND => fighting,
        Formation::Line
            if to.is_within(2 * HEX, piece.at()) || is_near_foot && to.is_within(AWAITS_WITHIN, piece.at()) =>
        {
            now
        }
        Formation::Route if is_safe => now,
        _ if is_safe && battle.measure == Measure::Hex && !to.is_within(DEPLOY_WITHIN, piece.at()) => Formation::Route,
        _ => Formation::Column,
    }
}

fn enemies_near<'a>(battle: &'a Battle, piece: &Piece, arm: Arm, radius: i32) -> impl Iterator<Item = &'a Piece> {
    enemies(battle).filter(move |enemy| enemy.arm() == arm && enemy.at().is_within(radius, piece.at()))
}

/// Steady horse is near that would probably ride it down as it stands. Out of line it forms square for less than
/// that, unless enemy muskets are near too, or it is attacking in company.
pub fn fears_horse(battle: &Battle, front: &Front, piece: &Piece) -> bool {
    let is_a_neighbour = |friend: &Piece| {
        friend.id != piece.id
            && friend.arm() == Arm::Foot
            && friend.at().is_within(battle.rules.covering_range, piece.at())
    };
    let cautious = piece.pose.formation != Formation::Line
        && !(front.attacks() && battle.in_hand(piece.army).any(is_a_neighbour))
        && enemies_near(battle, piece, Arm::Foot, battle.rules.musket_range).next().is_none();
    let threatens = |horse: &Piece| {
        let formation = if piece.pose.formation == Formation::Square { Formation::Line } else { piece.pose.formation };
        let unformed = piece.posed(Pose { formation, ..piece.pose });
        let afresh = Piece { turn: Default::default(), ..horse.clone() };
        cautious && horse.men * 3 > piece.men && fire::has_clear_shot(battle, piece, horse.at())
            || melee::odds(battle, &afresh, horse.pose, &unformed).chance >= FEARS_HORSE_AT
    };
    enemies_near(battle, piece, Arm::Horse, HORSE_THREATENS_WITHIN).filter(|horse| !horse.is_shaken()).any(threatens)
}

/// Light infantry skirmishes, where there is room and no horse to ride it down.
pub fn fighting_order(battle: &Battle, piece: &Piece) -> Formation {
    let horse_near = || enemies_near(battle, piece, Arm::Horse, DEPLOY_WITHIN).next().is_some();
    let room = || battle.has_room_for(piece, battle.regular(Pose { formation: Formation::Open, ..piece.pose }));
    if piece.class == TroopClass::LightFoot && !horse_near() && room() { Formation::Open } else { Formation::Line }
}
