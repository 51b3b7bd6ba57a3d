//! The computer as a commander. It gives its divisions the same tasks as a person does, by the same aides.

use super::deployment;
use super::enemy_line::EnemyLine;
use super::force::Force;
use super::handling::{Handling, THE_SAME_PLACE, reserve};
use super::opening::opening;
use super::survey::FieldSurvey;
use crate::battle::army_morale::strains;
use crate::battle::{Action, Battle, BattlePlan, BattleSeat, FieldTask, aides};

/// Strain at which a fight is lost, if the enemy's is so much less.
const NEARLY_BROKEN: u64 = 75;
const HOPELESS_BY: u64 = 45;

/// What a commander knows beyond marching at the enemy.
#[derive(Clone, Copy, PartialEq)]
pub enum Schooling {
    Drill,
    /// He shifts troops between wings, gives ground, times his reserve, and knows a lost fight.
    Generalship,
}

/// Takes up a plan, and gives its opening to the divisions that are free.
pub fn adopt(battle: &mut BattleSeat, plan: BattlePlan, schooling: Schooling) {
    // A plan that is taken up again does not draw the army up again.
    let is_new = battle.hosts[battle.active].plan != Some(plan);
    battle.act(Action::Adopt(plan)).expect("the battle is not over");
    if is_new {
        deployment::draw_up(battle, plan);
    }
    let (survey, forces) = (FieldSurvey::of(battle, schooling), Force::all(battle));
    let is_free = |force: &&Force| force.is_fit && force.can_manoeuvre(battle) && !(force.is_pinned && battle.turn > 0);
    let free: Vec<&Force> = forces.iter().filter(is_free).collect();
    let reserve = reserve(battle, &survey, &forces);
    // What the last plan had in store for them is called off.
    let waiting = forces.iter().filter(|force| force.awaits_its_hour);
    let mut orders: Vec<Action> =
        waiting.map(|force| Action::Task { division: force.division, task: FieldTask::Stand }).collect();
    let free: Vec<&Force> = free.into_iter().filter(|force| !reserve.contains(&force.division)).collect();
    orders.extend(opening(battle, &EnemyLine::of(battle, survey.is_groping), &free, plan));
    send(battle, orders);
}

pub fn give_tasks(battle: &mut BattleSeat, schooling: Schooling) {
    if battle.hosts[battle.active].retreat.is_some() {
        return;
    }
    let (survey, forces) = (FieldSurvey::of(battle, schooling), Force::all(battle));
    let mut handling = Handling::new(battle, &survey, &forces);
    let order = |force: &Force| {
        let task = handling.task_for(force).filter(|&task| aides::plan_task(battle, force.division, task).is_ok());
        let task = task.or((force.task == FieldTask::ByHand).then_some(FieldTask::Stand))?;
        is_news(force.task, task).then_some(Action::Task { division: force.division, task })
    };
    let orders = forces.iter().filter_map(order).collect();
    send(battle, orders);
}

/// His own army is about to break, and the enemy's is far from it.
pub fn is_lost(battle: &Battle) -> bool {
    let [ours, theirs] = strains(battle);
    let is_near = |due: u32| due <= battle.turn + battle.rules.retreat_turns;
    let expects_help = battle.all_of(battle.active).any(|piece| piece.due.is_some_and(is_near));
    ours >= NEARLY_BROKEN && theirs + HOPELESS_BY <= ours && !expects_help && !is_near(battle.last_turn)
}

/// An order for a place that has turned out to be off the field is dropped.
fn send(battle: &mut BattleSeat, orders: Vec<Action>) {
    orders.into_iter().for_each(|order| _ = battle.act(order));
}

fn is_news(old: FieldTask, new: FieldTask) -> bool {
    let is_elsewhere = old.place().zip(new.place()).is_some_and(|(old, new)| !old.is_within(THE_SAME_PLACE, new));
    old.doing() != new.doing() || is_elsewhere
}
