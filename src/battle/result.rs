//! What a finished battle hands back to the campaign.

use super::state::Verdict;
use super::{Battle, General, Morale};
use crate::model::{FallenLeader, Fight, FightResult, share_out};

impl Battle {
    /// T4: each piece's losses go back to the regiments that it stood for. None until it is over.
    pub fn result(&self, fight: &Fight) -> Option<FightResult> {
        let Verdict { victor, broken } = self.verdict?;
        let regiments = [0, 1].map(|army| {
            let divisions = &fight.armies[army].divisions;
            let mut lost: Vec<Vec<u32>> =
                divisions.iter().map(|division| vec![0; division.troops.regiments.len()]).collect();
            for piece in self.all_of(army) {
                let (troops, lost) = (&divisions[piece.division].troops, &mut lost[piece.division]);
                let left: Vec<u32> =
                    piece.regiments.iter().map(|&place| troops.regiments[place].men - lost[place]).collect();
                piece
                    .regiments
                    .iter()
                    .zip(share_out(piece.full - piece.men, &left))
                    .for_each(|(&place, men)| lost[place] += men);
            }
            lost
        });
        let fallen = |general: &General| {
            Some(FallenLeader { command: general.command, name: general.name.clone(), fate: general.fate? })
        };
        let divisions = |which: fn(&Self, usize, usize) -> bool| {
            let all = (0..2).flat_map(|army| {
                fight.armies[army]
                    .divisions
                    .iter()
                    .enumerate()
                    .map(move |(index, division)| (army, index, division.id()))
            });
            all.filter(|&(army, index, _)| which(self, army, index)).map(|division| division.2).collect()
        };
        Some(FightResult {
            victor: self.hosts[victor].side,
            // An army that breaks before it has much hurt the other is in no state to cover its retreat.
            routed: broken && self.wastage(victor) * 4 < self.hosts[victor].breaks_at,
            losses: regiments.each_ref().map(|army| army.iter().map(|division| division.iter().sum()).collect()),
            regiments,
            measure: Some(self.measure),
            story: super::story::for_the_record(self),
            fallen: self.generals.iter().filter_map(fallen).collect(),
            spent: divisions(Self::is_spent),
            absent: divisions(Self::is_absent),
        })
    }

    fn is_absent(&self, army: usize, division: usize) -> bool {
        self.pieces.iter().all(|piece| (piece.army, piece.division) != (army, division) || piece.due.is_some())
    }

    /// Whether so much of a division is lost or out of order that it leaves the field fatigued.
    fn is_spent(&self, army: usize, division: usize) -> bool {
        let pieces = || self.pieces.iter().filter(|piece| (piece.army, piece.division) == (army, division));
        let in_order: u64 = pieces()
            .filter(|piece| !piece.gone && piece.morale == Morale::Steady)
            .map(|piece| u64::from(piece.men))
            .sum();
        in_order * 100 < pieces().map(|piece| u64::from(piece.full)).sum::<u64>() * (100 - self.rules.spent_at)
    }
}
