//! What a finished battle hands back to the campaign.

use super::state::Verdict;
use super::{Battle, General, Morale, Piece, ending};
use crate::model::{FallenLeader, FieldEnding, Fight, FightResult, LeaderFate, share_out};

/// T4: each piece's losses go back to the regiments that it stood for. None until it is over.
pub fn result(battle: &Battle, fight: &Fight) -> Option<FightResult> {
    let (Verdict { victor, .. }, ending) = battle.verdict.zip(ending::kind_of(battle))?;
    let regiments = [0, 1].map(|army| {
        let divisions = &fight.armies[army].divisions;
        let mut lost: Vec<Vec<u32>> =
            divisions.iter().map(|division| vec![0; division.troops.regiments.len()]).collect();
        for piece in battle.all_of(army) {
            let (troops, lost) = (&divisions[piece.division].troops, &mut lost[piece.division]);
            let left: Vec<u32> =
                piece.regiments.iter().map(|&place| troops.regiments[place].men - lost[place]).collect();
            let shares = share_out(piece.full - piece.men, &left);
            piece.regiments.iter().zip(shares).for_each(|(&place, men)| lost[place] += men);
        }
        lost
    });
    let fallen = |general: &General| {
        // An army that loses the field cannot keep its prisoners.
        let fate = general.fate.filter(|&fate| fate != LeaderFate::Captured || general.army != victor)?;
        Some(FallenLeader { command: general.command, name: general.name.clone(), fate })
    };
    let (mut spent, mut absent) = (Vec::new(), Vec::new());
    for (army, host) in fight.armies.iter().enumerate() {
        for (index, division) in host.divisions.iter().enumerate() {
            let pieces: Vec<&Piece> = battle.all_of(army).filter(|piece| piece.division == index).collect();
            spent.extend(is_spent(battle, &pieces).then_some(division.id()));
            absent.extend(pieces.iter().all(|piece| piece.due.is_some()).then_some(division.id()));
        }
    }
    Some(FightResult {
        victor: battle.hosts[victor].side,
        routed: ending == FieldEnding::Collapse,
        ending: Some(ending),
        losses: regiments.each_ref().map(|army| army.iter().map(|division| division.iter().sum()).collect()),
        regiments,
        measure: Some(battle.measure),
        story: super::story::for_the_record(battle),
        fallen: battle.generals.iter().filter_map(fallen).collect(),
        spent,
        absent,
    })
}

/// Whether so much of a division is lost or out of order that it leaves the field fatigued.
fn is_spent(battle: &Battle, pieces: &[&Piece]) -> bool {
    let in_order = Piece::men_of(pieces.iter().copied().filter(|piece| !piece.gone && piece.morale == Morale::Steady));
    in_order * 100 < pieces.iter().map(|piece| u64::from(piece.full)).sum::<u64>() * (100 - battle.rules.spent_at)
}
