//! The general's choice of a plan, from the ground and the enemy as they look.

use super::command::Schooling;
use super::enemy_line::EnemyLine;
use super::survey::FieldSurvey;
use crate::battle::army_morale::strains;
use crate::battle::conduct::enemies;
use crate::battle::geometry::{HEX, Point};
use crate::battle::{Battle, BattlePlan, Hand, Piece, weight_on_its_ground};
use crate::game::Level;
use crate::model::Arm;

/// Ours per cent of theirs, under which help on the road is worth waiting for.
const OUTMATCHED: u64 = 85;
/// And from which it is best to strike at once, before help can come to the enemy.
const OVERWHELMING: u64 = 150;
/// And from which a defender can do without a long line.
const MEN_TO_SPARE: u64 = 110;
/// Per cent of an army that are gunners, for a cannonade to be worth its time.
const STRONG_IN_GUNS: u64 = 8;
/// Millimetres from the end of a line that make its wing, and beyond it that an army needs to get round.
const WING: i32 = 320;
const ROOM: i32 = 420;
/// How much more strained the attacker must be for the whole line to go forward.
const COUNTERS_AT: u64 = 21;
/// Per cent by which a wing is harder to attack, for each bad hex and each level of height before it.
const BAD_GOING: u64 = 3;
const A_RISE: u64 = 12;
/// Turns.
const AT_HAND: u32 = 4;
/// Turns that a wide movement needs before night.
const TIME_TO_MANOEUVRE: u32 = 25;

/// The plan that he holds, unless it has had its day.
pub fn plan(battle: &Battle, may_redeploy: bool) -> BattlePlan {
    let (us, survey) = (battle.active, FieldSurvey::of(battle, Schooling::Generalship));
    let held = battle.hosts[us].plan;
    let [ours, theirs] = strains(battle);
    let has_the_upper_hand = theirs >= ours + COUNTERS_AT;
    match held {
        None | Some(BattlePlan::Delay) if awaits_help(battle) && survey.odds < OUTMATCHED => BattlePlan::Delay,
        Some(BattlePlan::FeignRetreat) if battle.turn < 5 => BattlePlan::FeignRetreat,
        Some(plan) if plan.is_an_attack() => plan,
        _ if us == 0 => attack(battle, &survey, may_redeploy),
        _ if has_the_upper_hand => BattlePlan::Advance,
        _ => held.filter(|plan| plan.holds()).unwrap_or(BattlePlan::Hold),
    }
}

/// Depth meets an enemy who masses on a wing, unless a river holds him to its crossings. The marshal always expects
/// that, and the general guards against it only with men to spare.
pub fn opening_in_defence(battle: &Battle, level: Level) -> BattlePlan {
    let FieldSurvey { line, odds, .. } = FieldSurvey::of(battle, Schooling::Generalship);
    let is_wary = level == Level::Marshal || odds >= MEN_TO_SPARE;
    let is_behind_a_river = battle.ground.has_a_river_between(line, EnemyLine::of(battle, true).at(0));
    match plan(battle, false) {
        BattlePlan::Hold if is_wary && !is_behind_a_river => BattlePlan::HoldInDepth,
        usual => usual,
    }
}

/// An attacker cannot wait for what comes after the middle of the day, and a defender gives no ground for help that is
/// at hand.
fn awaits_help(battle: &Battle) -> bool {
    let next = battle.all_of(battle.active).filter_map(|piece| piece.due).min();
    next.is_some_and(|due| match battle.active {
        0 => due.max(battle.turn) < battle.last_turn / 2,
        _ => due > battle.turn + AT_HAND,
    })
}

fn attack(battle: &Battle, survey: &FieldSurvey, may_redeploy: bool) -> BattlePlan {
    let enemy = EnemyLine::of(battle, survey.is_groping);
    let hand = weaker_wing(battle, &enemy);
    let gunners = Piece::men_of(battle.army(battle.active).filter(|piece| piece.arm() == Arm::Guns));
    let is_across_a_river = battle.ground.has_a_river_between(survey.line, battle.objective);
    let is_late = battle.turn + TIME_TO_MANOEUVRE > battle.last_turn;
    if is_late || survey.odds >= OVERWHELMING || is_across_a_river {
        BattlePlan::Advance
    } else if gunners * 100 >= Piece::men_of(battle.army(battle.active)) * STRONG_IN_GUNS {
        BattlePlan::MassTheGuns
    } else if may_redeploy {
        // A march round the flank gives the enemy time to turn.
        BattlePlan::MassOn(hand)
    } else if has_room(battle, &enemy, hand) {
        BattlePlan::TurnAFlank(hand)
    } else {
        BattlePlan::Echelon(hand)
    }
}

fn has_room(battle: &Battle, enemy: &EnemyLine, hand: Hand) -> bool {
    let beyond = enemy.at(enemy.end(hand)).ahead(enemy.forward.turned(90 * hand.sign()), ROOM);
    battle.ground.at(beyond).is_passable()
}

/// By the troops on each wing of both armies, and by the cover and the going before the enemy's.
fn weaker_wing(battle: &Battle, enemy: &EnemyLine) -> Hand {
    let promise = |&hand: &Hand| {
        let is_on_it = |piece: &&Piece| hand.sign() * (enemy.aside(piece.at()) - enemy.end(hand)) > -WING;
        let weight = |piece| weight_on_its_ground(battle, piece);
        let theirs: u64 = enemies(battle).filter(is_on_it).map(weight).sum();
        let ours: u64 = battle.in_hand(battle.active).filter(is_on_it).map(weight).sum();
        // Half of our own is added to theirs, so that an empty wing is no better than a weak one.
        let odds = (ours + 1) * 10_000 / (theirs + ours / 2 + 1);
        (odds / difficulty(battle, enemy, hand), has_room(battle, enemy, hand))
    };
    Hand::BOTH.into_iter().max_by_key(promise).unwrap_or(Hand::Right)
}

/// Of the ground before a wing, per cent of that of a level field.
fn difficulty(battle: &Battle, enemy: &EnemyLine, hand: Hand) -> u64 {
    let (ground, front) = (&battle.ground, enemy.at(enemy.end(hand) - hand.sign() * WING / 2));
    let approach = front.ahead(enemy.forward, -WING / 2).cell().into_iter().flat_map(|cell| cell.within(3));
    let bad = approach.filter(|&cell| ground.is_bad(cell) || !ground.at(Point::of(cell)).is_passable());
    let rise = ground.level(front).saturating_sub(ground.level(front.ahead(enemy.forward, -4 * HEX)));
    100 + BAD_GOING * bad.count() as u64 + A_RISE * u64::from(rise)
}
