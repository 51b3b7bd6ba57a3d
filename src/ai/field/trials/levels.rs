//! One level against another, with equal armies on varied fields.

use crate::battle::ending;
use std::ops::Range;

use rayon::prelude::*;

use super::{Matchup, fight_out, set_out};
use crate::game::Level;
use crate::model::Measure;

#[derive(Debug, Default)]
pub struct LevelsCompared {
    /// Of the first level, as attacker and as defender.
    pub wins: [u32; 2],
    /// Collapses, fighting retreats and stand-offs.
    pub endings: [u32; 3],
    pub turns: u32,
}

/// Each field is fought twice, with the sides swapped.
pub fn compare_levels(measure: Measure, [one, other]: [Level; 2], fields: Range<u64>) -> LevelsCompared {
    let fight = |game: u64| {
        let (field, army) = (game / 2, game as usize % 2);
        let mut battle = set_out(&mut Matchup::even_anywhere(field).game(field), measure);
        fight_out(&mut battle, if army == 0 { [one, other] } else { [other, one] }, field);
        (army, battle.verdict.is_some_and(|verdict| verdict.victor == army), ending::kind_of(&battle), battle.turn + 1)
    };
    let mut all = LevelsCompared::default();
    for (army, won, ending, turns) in (2 * fields.start..2 * fields.end).into_par_iter().map(fight).collect::<Vec<_>>()
    {
        all.wins[army] += u32::from(won);
        all.endings[ending.expect("it was fought out") as usize] += 1;
        all.turns += turns;
    }
    all
}
