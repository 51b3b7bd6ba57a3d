//! The computer on the battlefield. It plays one phase at a time, through the same actions as a person.

mod command;
mod defence;
mod deployment;
mod enemy_line;
mod exchange;
mod flank_guard;
mod force;
mod handling;
mod headquarters;
mod ideas;
mod in_person;
mod judgement;
mod opening;
mod random;
mod rehearsal;
mod survey;
#[cfg(any(test, feature = "bench"))]
// The tests use only a part of what the benchmarks report.
#[cfg_attr(not(feature = "bench"), allow(dead_code, unused_imports))]
pub mod trials;

use crate::battle::{Action, Battle, BattlePlan, BattleSeat, Phase, ending, task};
use crate::game::{Game, Level, Player};
use crate::model::{Day, Dice, Draws, Measure};
use command::Schooling;

/// The level at which a person's staff commands for him.
pub const STAFF: Level = Level::General;

/// Turns.
const A_CADET_ORDERS_EVERY: u32 = 3;
const REHEARSES_EVERY: u32 = 2;

/// Plays the active army's phase to its end.
pub fn play_phase(battle: &mut Battle, level: Level, whim: u64) {
    give_orders(battle, level, whim);
    // It is refused only once the battle is over.
    let _ = battle.act(Action::EndPhase);
}

/// The same short of ending the phase, so that the window can show the moves before what comes of them.
pub fn give_orders(battle: &mut Battle, level: Level, whim: u64) {
    let battle = &mut BattleSeat::at(battle);
    match (level, battle.phase) {
        _ if battle.verdict.is_some() => {}
        (Level::Cadet | Level::General | Level::Marshal, Phase::Deploy | Phase::Move) => {
            let may_redeploy = level != Level::Cadet && deployment::is_free(battle);
            // The defender has seen nothing to site them against.
            if may_redeploy && battle.active == 0 {
                deployment::site_the_guns(battle);
            }
            think(battle, level, whim, may_redeploy);
            if level != Level::Cadet
                && command::is_lost(battle)
                && let Some(rearguard) = ending::best_rearguard(battle)
            {
                battle.act(Action::BreakOff { rearguard }).expect("it has just been checked");
            }
            lead(battle, level);
        }
        (Level::Cadet | Level::Marshal, Phase::Fire) if battle.measure == Measure::Ruler => {
            in_person::choose_who_fires(battle, level)
        }
        (Level::Random, Phase::Move) => {
            let dice = Dice { seed: whim, day: Day(battle.turn * 2 + battle.active as u32) };
            random::manoeuvre(battle, &mut Draws::new(dice, "field whims"));
        }
        _ => {}
    }
}

/// What the staff would have each division do, for a person. It leaves his troops where he has put them.
pub fn give_tasks(battle: &mut Battle) {
    if battle.verdict.is_none() {
        let battle = &mut BattleSeat::at(battle);
        think(battle, STAFF, 0, false);
        command::give_tasks(battle, schooling_of(STAFF));
        if battle.phase == Phase::Deploy {
            headquarters::place_the_commander(battle, STAFF);
        }
    }
}

/// The same under a plan of his choosing.
pub fn adopt(battle: &mut Battle, plan: BattlePlan) {
    if battle.verdict.is_none() && plan.is_open(battle) {
        let battle = &mut BattleSeat::at(battle);
        command::adopt(battle, plan, schooling_of(STAFF));
        command::give_tasks(battle, schooling_of(STAFF));
    }
}

fn schooling_of(level: Level) -> Schooling {
    if level == Level::Cadet { Schooling::Drill } else { Schooling::Generalship }
}

/// Takes up a plan if there is cause to. One that comes from the army's formation is acted out before any other.
fn think(battle: &mut BattleSeat, level: Level, whim: u64, may_redeploy: bool) {
    let (army, host) = (battle.active, battle.hosts[battle.active]);
    let (is_unopened, is_holding) = (task::has_no_tasks(battle, army), host.plan.is_some_and(BattlePlan::holds));
    // An attack that changes its plan half way does worse than one that keeps to it.
    let is_due = match battle.phase {
        Phase::Deploy => army == 0,
        _ => army == 1 && (battle.turn + 1).is_multiple_of(REHEARSES_EVERY) && is_holding,
    };
    let plan = match level {
        _ if host.retreat.is_some() => None,
        _ if is_unopened && host.plan.is_some() => host.plan,
        Level::Marshal if is_due => Some(rehearsal::best_plan(battle.known(), whim, may_redeploy)),
        _ if may_redeploy && army == 1 => Some(judgement::opening_in_defence(battle, level)),
        Level::Marshal if is_holding => None,
        Level::General | Level::Marshal => Some(judgement::plan(battle, may_redeploy)),
        _ => None,
    };
    if let Some(plan) = plan.filter(|&plan| is_unopened || host.plan != Some(plan)) {
        command::adopt(battle, plan, schooling_of(level));
    }
}

/// A phase under the plan in force.
fn lead(battle: &mut BattleSeat, level: Level) {
    if battle.phase == Phase::Deploy {
        return command::give_tasks(battle, schooling_of(level));
    }
    in_person::free_their_fire(battle);
    let by_hand = |battle: &mut BattleSeat| {
        if level != Level::General {
            in_person::move_by_hand(battle, level);
        }
    };
    // Both where he is and where he rides to.
    by_hand(battle);
    headquarters::place_the_commander(battle, level);
    if level != Level::Cadet || battle.turn.is_multiple_of(A_CADET_ORDERS_EVERY) {
        command::give_tasks(battle, schooling_of(level));
    }
    by_hand(battle);
    battle.act(Action::Generals).expect("it is their move");
}

/// Fights to the end, the attacker at the first level.
pub fn fight_out(battle: &mut Battle, levels: [Level; 2], whim: u64) {
    while battle.verdict.is_none() {
        play_phase(battle, levels[battle.active], whim);
    }
}

/// Plays one phase of the game's battle for the computer. A person's army is led by the staff.
pub fn play_game_phase(game: &mut Game) {
    let (whim, side) = (game.seed(), game.battle().map(|battle| battle.hosts[battle.active].side));
    let level = match side.map(|side| game.player(side)) {
        Some(Player::Computer(level)) => level,
        _ => STAFF,
    };
    game.battle_mut().into_iter().for_each(|battle| play_phase(battle, level, whim));
}

/// Resolves the turn with the computer fighting every pitched battle on the field: in this measure, or with none in
/// the scenario's own if it is a single battle. Any others get a quick result.
pub fn resolve_turn(game: &mut Game, measure: Option<Measure>) {
    let measure = measure.or(game.theatre().single_battle.as_ref().map(|battle| battle.measure));
    while measure.is_some() || game.battle().is_some() {
        if game.battle().is_none() {
            game.resolve_until_any_battle();
            if !measure.is_some_and(|measure| game.take_the_field(measure)) {
                return;
            }
        }
        while !game.leave_the_field() {
            play_game_phase(game);
        }
    }
    game.resolve_turn();
}
