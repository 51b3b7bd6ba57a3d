//! The marshal tries his plans forward, on the battle as he supposes it to be.

use rayon::prelude::*;

use super::command::{self, Schooling};
use super::{judgement, lead};
use crate::battle::army_morale::strains;
use crate::battle::{Action, ArmyMorale, Battle, BattlePlan, BattleSeat, BattleView, Phase};
use crate::game::Level;
use crate::model::Measure;

/// Turns of battle that he plays through in one turn's thinking, times the pieces on the field: by the hex, and with
/// the ruler, whose moves are dearer.
const EFFORT: [usize; 2] = [17000, 14000];
/// Turns that he looks ahead.
const HORIZON: u32 = 22;
/// The most plans that he tries at once, and the most times that he tries each.
const RIVALS: usize = 3;
const ROLLS: usize = 4;
/// The strain by which another plan must beat the general's, after one trial of each. More trials need less.
const A_BETTER_PLAN: i64 = 25;

/// How much more strained an attacker must be for the marshal to think of leaving his ground.
const FALTERS_AT: u64 = 10;

/// He has time for only a few, so from turn to turn he sets different ones against the general's choice.
pub fn best_plan(view: &BattleView, whim: u64, may_redeploy: bool) -> BattlePlan {
    let usual = judgement::plan(view, may_redeploy);
    // Waiting for help pays only beyond his horizon, and good ground is not left before the attack has begun to fail.
    let is_coming = view.all_of(view.active).any(|piece| piece.due.is_some());
    let [ours, theirs] = strains(view);
    if !usual.is_an_attack() && (is_coming || theirs <= ours + FALTERS_AT) {
        return usual;
    }
    let trials = EFFORT[usize::from(view.measure == Measure::Ruler)] / (view.pieces.len() * HORIZON as usize).max(1);
    let is_a_rival = |&plan: &BattlePlan| match plan {
        _ if plan == usual => false,
        BattlePlan::MassOn(_) => may_redeploy,
        BattlePlan::Hold => view.active == 1 && !usual.holds(),
        _ => plan.is_an_attack(),
    };
    let mut others: Vec<BattlePlan> = BattlePlan::ALL.into_iter().filter(is_a_rival).collect();
    // Only now can he mass.
    others.sort_by_key(|plan| !matches!(plan, BattlePlan::MassOn(_)));
    let others = others.into_iter().cycle().skip(view.turn as usize * (RIVALS - 1) / 2);
    let rivals = trials.clamp(2, RIVALS) - 1;
    let plans: Vec<BattlePlan> = [usual].into_iter().chain(others.take(rivals)).collect();
    let rolls = (trials / plans.len()).clamp(1, ROLLS);
    let outcome = |trial: usize| try_out(view.supposed(whim ^ (trial % rolls) as u64), plans[trial / rolls]);
    let outcomes: Vec<i64> = (0..plans.len() * rolls).into_par_iter().map(outcome).collect();
    let doubt = A_BETTER_PLAN * (rolls as i64 + 1) / 2;
    let worth = |&(&plan, outcomes): &(&BattlePlan, &[i64])| {
        outcomes.iter().sum::<i64>() + if plan == usual { doubt } else { 0 }
    };
    plans.iter().zip(outcomes.chunks(rolls)).max_by_key(worth).map_or(usual, |best| *best.0)
}

/// The enemy's strain less his own, some hours on. Both armies are led by the book.
fn try_out(mut battle: Battle, plan: BattlePlan) -> i64 {
    let (us, until) = (battle.active, battle.turn + HORIZON);
    if battle.hosts[us].plan != Some(plan) {
        command::adopt(&mut BattleSeat::at(&mut battle), plan, Schooling::Generalship);
    }
    while battle.verdict.is_none() && battle.turn < until {
        if matches!(battle.phase, Phase::Deploy | Phase::Move) {
            lead(&mut BattleSeat::at(&mut battle), Level::General);
        }
        battle.act(Action::EndPhase).expect("it is not over");
    }
    let at_night = battle
        .verdict
        .filter(|verdict| !verdict.broken)
        .map_or(0, |verdict| if verdict.victor == us { 100 } else { -100 });
    let strain = |army| ArmyMorale::of(&battle, army).strain() as i64;
    strain(1 - us) - strain(us) + at_night
}
