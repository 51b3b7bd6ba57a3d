//! The armies as they are shown before anyone has chosen how to fight.

use super::geometry::HEX;
use super::{Battle, BattleSetup, Formation, PieceId, Pose, Seen, sight};
use crate::model::Arm;

/// Millimetres from the middle of the field to the heads of the columns, and from one column to the next.
const SHORT_OF_THE_MIDDLE: i32 = 220;
const APART: i32 = 300;
const ABREAST: usize = 3;

/// Of a battle that has just been set out. An army that is not `known` must not give away its plan: at its posts it
/// shows only what the enemy sees, and otherwise it stands in columns, a division to each.
pub fn at_first_sight(mut battle: Battle, setup: &BattleSetup, known: [bool; 2]) -> Battle {
    battle.active = 0;
    sight::look_around(&mut battle);
    for army in (0..2).filter(|&army| !known[army]) {
        let all: Vec<PieceId> = battle.all_of(army).map(|piece| piece.id).collect();
        for &id in &all {
            let is_shown = setup.at_posts && battle.sees(1 - army, battle.piece(id));
            battle.piece_mut(id).seen = if is_shown { Seen::Now } else { Seen::Nowhere };
        }
        let present = (0..setup.armies[army].len()).filter(|&nth| setup.armies[army][nth].arrives.is_none());
        let present: Vec<usize> = present.filter(|_| !setup.at_posts).collect();
        for (nth, &division) in (0..).zip(&present) {
            let aside = (2 * nth + 1 - present.len() as i32) * APART.min(7 * APART / present.len() as i32) / 2;
            let own: Vec<PieceId> = all.iter().copied().filter(|&id| battle.piece(id).division == division).collect();
            form_a_column(&mut battle, &own, aside);
        }
    }
    battle
}

fn form_a_column(battle: &mut Battle, pieces: &[PieceId], aside: i32) {
    for (nth, &id) in pieces.iter().enumerate() {
        let (piece, (rank, file)) = (battle.piece(id), ((nth / ABREAST) as i32, (nth % ABREAST) as i32));
        let facing = battle.hosts[piece.army].forward;
        let head = battle.no_mans_land.ahead(facing, -SHORT_OF_THE_MIDDLE - rank * (HEX + 15));
        let formation = if piece.arm() == Arm::Guns { Formation::Limbered } else { Formation::Column };
        let wanted = Pose { at: head.ahead(facing.turned(90), aside + (file - 1) * HEX * 3 / 4), facing, formation };
        if let Some(pose) = battle.room_near(piece, wanted, 10 * HEX, |_| true) {
            let piece = battle.piece_mut(id);
            (piece.pose, piece.due, piece.seen) = (pose, None, Seen::Now);
        }
    }
}
