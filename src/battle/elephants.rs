//! T3: horse will not face elephants, and elephants in flight trample their friends.

use super::geometry::Heading;
use super::{Battle, Deed, Piece, PieceId, fire, sight};
use crate::model::Arm;

impl Piece {
    /// Elephants are mustered with the horse, but do not evade, and do not flinch from steady foot.
    pub fn is_cavalry(&self) -> bool {
        self.arm() == Arm::Horse && !self.elephants
    }

    pub fn shies_from(&self, enemy: &Piece) -> bool {
        self.is_cavalry() && enemy.elephants
    }
}

/// Elephants that are about to run this way go through whatever friends stand there.
pub(super) fn stampede(battle: &mut Battle, id: PieceId, away: Heading) {
    let (herd, across) = (battle.piece(id), away.turned(90));
    let in_the_way = |friend: &&Piece| {
        let width = battle.base_of(friend).reach(across) + battle.rules.stampede_width / 2;
        (1..=battle.rules.rout_distance).contains(&herd.at().along(away, friend.at()))
            && herd.at().along(across, friend.at()).abs() <= width
    };
    let toll = |friend: &Piece| (friend.id, friend.men.min(herd.men) * battle.rules.trampled / 100);
    for (target, men) in battle.army(herd.army).filter(in_the_way).map(toll).collect::<Vec<_>>() {
        let men = fire::lose(battle, target, men);
        battle.piece_mut(target).disordered = true;
        sight::note(battle, Deed::Tramples { piece: id, target, men });
    }
}
