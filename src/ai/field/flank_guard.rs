//! An attacker who finds a new enemy beside or behind him turns a part of his foot to face it.

use super::enemy_line::within_the_field;
use super::force::Force;
use super::survey::FieldSurvey;
use crate::battle::conduct::enemies;
use crate::battle::geometry::Point;
use crate::battle::{Battle, FieldTask, Piece};
use crate::model::Arm;

/// Millimetres from the middle of the army's line: ahead, beyond which an enemy is no longer beside it, and to one side,
/// from which he is.
const ABREAST: i32 = 60;
const WIDE: i32 = 750;
/// From him to the line that is to stop him, and within which he is one body.
const STANDS_OFF: i32 = 560;
const ONE_BODY: i32 = 500;
/// The most of the foot that is spared for it, per cent. Dust is met with half of that.
const SPARED: u64 = 30;
/// Degrees from his bearing, for a line that faces him well enough.
const FACES_HIM: i32 = 50;

/// The divisions of the guard, each with any new task.
pub fn flank_guard(battle: &Battle, survey: &FieldSurvey, forces: &[Force]) -> Vec<(usize, Option<FieldTask>)> {
    let foot = || forces.iter().filter(|force| force.arm == Arm::Foot && force.can_manoeuvre(battle));
    let most = foot().map(Force::men).sum::<u64>() * SPARED / 100;
    let Some((danger, men)) = danger(battle, survey) else { return Vec::new() };
    let faces_him = |force: &Force| matches!(force.task, FieldTask::Hold { middle, facing, .. } if facing.turn_to(middle.heading_to(danger)).abs() < FACES_HIM);
    let mut free: Vec<&Force> = foot().filter(|force| faces_him(force) || force.is_fit && !force.is_pinned).collect();
    free.sort_by_key(|force| (!faces_him(force), force.attacks(), force.at.distance(danger)));
    let facing = survey.line.heading_to(danger);
    let (place, mut taken, mut edge) = (danger.ahead(facing, -STANDS_OFF), 0, [0, 0]);
    let mut guard = Vec::new();
    for force in free {
        if taken >= men.unwrap_or(most / 2).min(most) {
            break;
        }
        // The first takes the middle, and the others extend the line by turns to right and left.
        let hand = guard.len() % 2;
        let aside = if guard.is_empty() { 0 } else { edge[hand] + force.width / 2 };
        edge = if guard.is_empty() { [force.width / 2; 2] } else { edge };
        edge[hand] = aside + force.width / 2;
        let middle = within_the_field(battle, force.at, place.ahead(facing.turned([90, -90][hand]), aside));
        guard.push((force.division, (!faces_him(force)).then_some(FieldTask::Hold { middle, facing, front: None })));
        taken += force.men();
    }
    guard
}

/// Where he is, and how many his foot are unless he is still dust on a road.
fn danger(battle: &Battle, survey: &FieldSurvey) -> Option<(Point, Option<u64>)> {
    let forward = battle.hosts[battle.active].forward;
    let is_beside = |at: &Point| {
        survey.line.along(forward, *at) < ABREAST && survey.line.along(forward.turned(90), *at).abs() > WIDE
    };
    let foot = enemies(battle).filter(|enemy| enemy.arm() == Arm::Foot && !battle.is_a_garrison(enemy));
    let mut body: Vec<&Piece> = foot.filter(|enemy| is_beside(&enemy.at())).collect();
    let nearest = body.iter().map(|enemy| enemy.at()).min_by_key(|at| at.distance(survey.line));
    body.retain(|enemy| nearest.is_some_and(|nearest| enemy.at().is_within(ONE_BODY, nearest)));
    let dust = || battle.outlooks[battle.active].dust.iter().copied().find(is_beside).map(|at| (at, None));
    nearest.map(|at| (at, Some(Piece::men_of(body)))).or_else(dust)
}
