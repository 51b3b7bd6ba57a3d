//! T9: how near an army is to breaking.

use super::{Battle, Morale, Piece};
use crate::model::{Arm, BattleRules};

/// In a view, the enemy's unseen troops count as whole and fresh.
#[derive(Clone, Copy)]
pub struct ArmyMorale {
    /// Per cent of its men that are lost or in flight.
    pub wastage: u64,
    pub fresh_men: u64,
    /// What those add to the per cent at which it breaks.
    pub heart_from_reserves: u64,
    pub breaking_point: u64,
}

impl ArmyMorale {
    pub fn of(battle: &Battle, army: usize) -> Self {
        let (unseen, breaks_at) = (men_never_seen(battle, army), battle.hosts[army].breaks_at);
        let men = |counts: &dyn Fn(&&Piece) -> bool| Piece::men_of(battle.all_of(army).filter(counts)) + unseen;
        let whole = (men_known(battle, army) + unseen).max(1);
        let fresh_men = men(&|piece| is_fresh(&battle.rules, piece));
        let heart_from_reserves = ((fresh_men * 100 / whole).min(battle.rules.fresh_reserves) / 5).min(breaks_at);
        Self {
            wastage: 100 - men(&|piece| !piece.gone && piece.morale < Morale::Routed) * 100 / whole,
            fresh_men,
            heart_from_reserves,
            breaking_point: breaks_at + heart_from_reserves,
        }
    }

    /// Per cent of the way to breaking.
    pub fn strain(self) -> u64 {
        self.wastage * 100 / self.breaking_point.max(1)
    }
}

/// Of the active army, and of its enemy.
pub fn strains(battle: &Battle) -> [u64; 2] {
    [battle.active, 1 - battle.active].map(|army| ArmyMorale::of(battle, army).strain())
}

/// Steady foot or horse that has hardly suffered.
pub fn is_fresh(rules: &BattleRules, piece: &Piece) -> bool {
    piece.arm() != Arm::Guns
        && piece.due.is_none()
        && !piece.gone
        && piece.morale == Morale::Steady
        && u64::from(piece.full - piece.men) * 100 < u64::from(piece.full) * rules.fresh_loss
}

/// In a view, the fewest of the enemy who must be on the field unseen.
pub fn men_never_seen(battle: &Battle, army: usize) -> u64 {
    battle.hosts[army].mustered.saturating_sub(men_known(battle, army))
}

fn men_known(battle: &Battle, army: usize) -> u64 {
    battle.all_of(army).map(|piece| u64::from(piece.full)).sum()
}
