//! The same match-ups settled by the quick model and fought out in each measure.

use crate::battle::ending;
use rayon::prelude::*;

use super::{Matchup, fight_out, men_lost, set_out};
use crate::game::Level;
use crate::model::{Catalogue, FieldEnding, Happening, Measure};

/// The attacker's men to the defender's 100, in the first match-up and in the last.
const ODDS: (u32, u32) = (70, 150);

/// One match-up, settled one way with every seed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub attacker_wins: u32,
    /// Over all the seeds, the attacker's first.
    pub lost: [u32; 2],
    /// Battles on the field that night ended.
    pub to_nightfall: u32,
}

#[derive(Debug)]
pub struct Parity {
    pub odds: u32,
    /// The attacker's chance in 100 by the quick model, over every fall of its dice.
    pub chance: u32,
    pub quick: Comparison,
    pub hex: Comparison,
    pub ruler: Comparison,
}

/// `first` numbers the first match-up, so that another set can be drawn.
pub fn parity(catalogue: Catalogue, first: u64, matchups: u32, seeds: u64) -> Vec<Parity> {
    let compare = |nth: u32| {
        let odds = ODDS.0 + (ODDS.1 - ODDS.0) * nth / (matchups - 1).max(1);
        let matchup = Matchup::at_odds(catalogue, first + u64::from(nth), odds);
        let (mut chance, [mut quick, mut hex, mut ruler]) = (0, [Comparison::default(); 3]);
        for seed in 1..=seeds {
            let mut game = matchup.game(seed);
            let fight = game.fight().expect("a battle waits");
            chance = fight.armies[0].chance;
            for (measure, tally) in [(Measure::Hex, &mut hex), (Measure::Ruler, &mut ruler)] {
                let mut battle = set_out(&mut game, measure);
                fight_out(&mut battle, [Level::General; 2], seed);
                tally.add(battle.verdict.is_some_and(|verdict| verdict.victor == 0), men_lost(&battle));
                tally.to_nightfall += u32::from(ending::kind_of(&battle) == Some(FieldEnding::StandOff));
            }
            game.resolve_turn();
            for event in game.history().iter().flat_map(|turn| &turn.events) {
                if let Happening::Battle(report) = &event.what {
                    let attacker = usize::from(report.forces[0].side != fight.armies[0].side);
                    quick.add(attacker == 0, [attacker, 1 - attacker].map(|place| report.forces[place].lost() as u32));
                }
            }
        }
        Parity { odds, chance, quick, hex, ruler }
    };
    (0..matchups).into_par_iter().map(compare).collect()
}

impl Comparison {
    fn add(&mut self, attacker_won: bool, lost: [u32; 2]) {
        self.attacker_wins += u32::from(attacker_won);
        self.lost = [0, 1].map(|army| self.lost[army] + lost[army]);
    }
}
