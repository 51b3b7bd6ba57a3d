//! A stock battle fought many times, general against general.

use rayon::prelude::*;

use super::{fight_out, men_lost, stock_battle};
use crate::battle::{Battle, Deed, ending};
use crate::game::Level;
use crate::model::{Arm, FieldEnding};

/// Totals over all the games. Of each pair the attacker's is first.
#[derive(Debug, Default)]
pub struct BattleTotals {
    pub men: [u32; 2],
    pub wins: [u32; 2],
    pub lost: [u32; 2],
    /// Games that went on until night.
    pub to_nightfall: u32,
    pub turns: u32,
    /// Melees of horse with horse that each army won.
    pub horse_beat_horse: [u32; 2],
    /// Each army's charges of horse on foot that stood to meet them, and on foot that was already falling back.
    pub horse_on_standing_foot: [Charges; 2],
    pub horse_on_fleeing_foot: [Charges; 2],
    /// Both armies' losses to fire.
    pub shot: u32,
    pub charges: u32,
    /// Those that met with no reaction.
    pub unanswered: u32,
    pub generals_fallen: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Charges {
    pub made: u32,
    pub won: u32,
}

pub fn history(name: &str, games: u64) -> BattleTotals {
    let fought = |seed| {
        let mut battle = stock_battle(name, seed);
        fight_out(&mut battle, [Level::General; 2], seed);
        battle
    };
    let mut history = BattleTotals::default();
    (1..=games).into_par_iter().map(fought).collect::<Vec<_>>().iter().for_each(|battle| history.add(battle));
    history
}

impl BattleTotals {
    fn add(&mut self, battle: &Battle) {
        let verdict = battle.verdict.expect("it was fought out");
        self.wins[verdict.victor] += 1;
        self.to_nightfall += u32::from(ending::kind_of(battle) == Some(FieldEnding::StandOff));
        self.turns += battle.turn + 1;
        for (army, lost) in men_lost(battle).into_iter().enumerate() {
            self.men[army] += battle.all_of(army).map(|piece| piece.full).sum::<u32>();
            self.lost[army] += lost;
        }
        let (arms, army) = (|ids: [_; 2]| ids.map(|id| battle.piece(id).arm()), |id| battle.piece(id).army);
        for (nth, &(_, deed)) in battle.story.iter().enumerate() {
            match deed {
                Deed::Fires { men, .. } => self.shot += men,
                Deed::Charges { piece, target, reaction } => {
                    self.charges += 1;
                    self.unanswered += u32::from(reaction.is_none());
                    if arms([piece, target]) == [Arm::Horse, Arm::Foot] {
                        let sequel = battle.story[nth + 1..].iter().map(|&(_, next)| next);
                        let mut sequel = sequel.take_while(|next| !matches!(next, Deed::Charges { .. }));
                        let won = sequel.any(|next| matches!(next, Deed::Melee { winner, .. } if winner == piece));
                        let stood = reaction.is_some();
                        let tally =
                            if stood { &mut self.horse_on_standing_foot } else { &mut self.horse_on_fleeing_foot };
                        tally[army(piece)].made += 1;
                        tally[army(piece)].won += u32::from(won);
                    }
                }
                Deed::Melee { winner, loser, .. } => {
                    self.horse_beat_horse[army(winner)] += u32::from(arms([winner, loser]) == [Arm::Horse; 2])
                }
                Deed::Falls { .. } => self.generals_fallen += 1,
                Deed::Enters(_)
                | Deed::RunsInto { .. }
                | Deed::Wavers { .. }
                | Deed::Rallies(_)
                | Deed::Tramples { .. }
                | Deed::BreaksOff { .. }
                | Deed::Reports { .. } => {}
            }
        }
    }
}
