//! The marshal: the general's plans in several tempers, each played forward against the same guesses at the enemy.

mod tempers;
mod trials;

use rayon::prelude::*;

use crate::ai::army::figures::{Judgement, Mind};
use crate::ai::army::intelligence::Intelligence;
use crate::game::{Level, View};
use crate::model::{Doctrine, Draws, Order};
use trials::Round;

/// A turn's work, in days played for one command: usually, and once the trials reach the end of the game.
const WORK: usize = 7_000;
const CLOSING_WORK: usize = 13_000;
/// The work of a day in which no command does anything.
const OVERHEAD: usize = 10;
/// The weeks that a trial plays.
const WEEKS_AHEAD: u32 = 2;
/// A week costs about so many of its days.
const DAYS_OF_WORK: u32 = 4;
const MOST_TRIALS: usize = 200;
const TRIALS_A_PLAN: usize = 7;
/// No plan is dropped before it has met so many guesses.
const FAIR_HEARING: usize = 3;

pub fn orders(view: &View, doctrine: &Doctrine, dice: &mut Draws) -> Vec<Order> {
    let (turns, allowed) = budget(view);
    let mut plans = tempers::candidates(view, doctrine, allowed / TRIALS_A_PLAN, dice);
    let intelligence = Intelligence::new(view, &Judgement::of(view, doctrine), Mind::of(Level::General).memory);
    let (mut left, starters) = (allowed, plans.len());
    for rounds in 1.. {
        if plans.len() < 2 || left < plans.len() {
            break;
        }
        left -= plans.len();
        let round = Round::new(view, &intelligence, turns, dice);
        plans.par_iter_mut().for_each(|plan| plan.merit += round.play(plan));
        plans.sort_by(|one, other| other.merit.total_cmp(&one.merit));
        // The weakest drop out as the work is spent, which leaves more for telling the best apart.
        if rounds >= FAIR_HEARING {
            plans.truncate(2 + (starters - 2) * left / allowed);
        }
    }
    plans.swap_remove(0).orders
}

/// The turns in a trial, and the number of trials. An army too large for any is led as the general would.
fn budget(view: &View) -> (u32, usize) {
    let calendar = view.theatre.calendar;
    let left = calendar.last_day().since(view.today).div_ceil(calendar.turn.days()).max(1);
    let (turns, work) = if left <= WEEKS_AHEAD { (left, CLOSING_WORK) } else { (WEEKS_AHEAD, WORK) };
    let (enemy, size) = (view.reports().count(), view.commands.len() + view.theatre.map.towns().len() / 10);
    let a_day = OVERHEAD + size.max(enemy);
    (turns, (work / (a_day * (turns * DAYS_OF_WORK) as usize)).min(MOST_TRIALS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::model::SideId;
    use crate::scenario::{Checked, generate};

    #[test]
    fn the_larger_the_army_the_fewer_the_trials_so_that_their_work_is_fixed() {
        let trials = [8, 80, 800, 4_000].map(|divisions| {
            let setup = Checked::of(generate::campaign(1, 40, divisions).unwrap()).into_result("generated").unwrap();
            let view = Game::new(setup, 1).view(SideId(0));
            let (turns, trials) = budget(&view);
            assert!(trials * turns as usize * view.commands.len() <= WORK, "{divisions} divisions");
            trials
        });
        assert!(trials.is_sorted_by(|fewer, more| fewer > more) && trials[3] == 0, "{trials:?}");
    }
}
