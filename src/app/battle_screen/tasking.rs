//! From a place pointed at to a task for each selected division.

use crate::battle::conduct::{ENGAGED, enemies, frontage};
use crate::battle::geometry::{HEX, Heading, Point};
use crate::battle::{Action, Battle, FieldTask, Piece, Prospect, aides, main_body};
use crate::model::Arm;

/// Millimetres from an enemy, for a place that is his.
const AT_THE_ENEMY: i32 = 200;
/// Forward or back, for a place that is not where the division stands.
const A_STEP: i32 = 100;
/// From a line, and in degrees from the army's front, for an enemy whom it turns to face.
const A_DANGER: i32 = 900;
const OFF_THE_FRONT: i32 = 60;
/// The most over which several divisions spread an attack. Those with no room come on behind.
const CORPS_FRONT: i32 = 480;

#[derive(Clone, Copy, PartialEq)]
pub enum TaskKind {
    Attack,
    Hold,
    Bombard,
    Reserve,
    FallBack,
    ByHand,
}

impl TaskKind {
    pub fn of(task: FieldTask) -> Self {
        match task {
            FieldTask::ByHand => Self::ByHand,
            FieldTask::Attack(_) => Self::Attack,
            FieldTask::Stand | FieldTask::Hold { .. } => Self::Hold,
            FieldTask::Bombard(_) => Self::Bombard,
            FieldTask::Reserve(_) => Self::Reserve,
            FieldTask::FallBack(_) => Self::FallBack,
        }
    }

    /// What a player most likely means by pointing there.
    fn suited_to(battle: &Battle, divisions: &[usize], here: Point, place: Point) -> Self {
        let army = battle.active;
        let is_near = |point: Point, reach| enemies(battle).any(|enemy| enemy.at().is_within(reach, point));
        let is_all_guns = |&division: &usize| {
            main_body(&battle.division(army, division).troops_for_a_task())
                .first()
                .is_some_and(|piece| piece.arm() == Arm::Guns)
        };
        let ahead = here.along(battle.hosts[army].forward, place);
        let advances = army == 0 && ahead > A_STEP;
        let is_his_ground = !battle.may_deploy_at(army, place) || is_near(place, 2 * AT_THE_ENEMY);
        match is_near(place, AT_THE_ENEMY) && ahead > -A_STEP || advances && is_his_ground {
            true if divisions.iter().all(is_all_guns) => Self::Bombard,
            true => Self::Attack,
            false if ahead < -A_STEP && is_near(here, ENGAGED) => Self::FallBack,
            false if is_near(place, AT_THE_ENEMY) => Self::Attack,
            false if advances && toward_the_danger(battle, place) == battle.hosts[army].forward => Self::Reserve,
            false => Self::Hold,
        }
    }
}

/// They go side by side, in the order in which they stand. `from` is the other end of a line to be held.
pub fn tasks(
    battle: &Battle,
    divisions: &[usize],
    kind: Option<TaskKind>,
    (from, to): (Option<Point>, Point),
) -> Vec<(usize, FieldTask)> {
    let (army, forward) = (battle.active, battle.hosts[battle.active].forward);
    let mut places: Vec<(usize, Point)> =
        divisions.iter().filter_map(|&division| Some((division, battle.division(army, division).place()?))).collect();
    let Some(here) = Point::mean(places.iter().map(|place| place.1)) else { return Vec::new() };
    let kind = kind.unwrap_or_else(|| TaskKind::suited_to(battle, divisions, here, to));
    let line = from.filter(|from| kind == TaskKind::Hold && !from.is_within(HEX, to));
    let middle = line.map_or(to, |from| from.toward(to, 1, 2));
    let facing = match line {
        Some(from) => toward_the_enemy(from.heading_to(to), forward),
        None if kind == TaskKind::Attack && here != to => here.heading_to(to),
        None if kind == TaskKind::Hold => toward_the_danger(battle, to),
        None => forward,
    };
    let right = facing.turned(90);
    places.sort_by_key(|&(_, place)| here.along(right, place));
    let widths: Vec<i32> = places
        .iter()
        .map(|&(division, _)| frontage(battle, &battle.division(army, division).troops_for_a_task()) + HEX / 2)
        .collect();
    let natural: i32 = widths.iter().sum();
    let closed_up = natural.min(widths.iter().copied().fold(CORPS_FRONT, i32::max));
    let whole = line.map_or(if kind == TaskKind::Attack { closed_up } else { natural }, |from| from.distance(to));
    let mut left = -whole / 2;
    let task = |(&(division, _), width): (&(usize, Point), i32)| {
        let width = width * whole / natural;
        let at = Some(middle.ahead(right, left + width / 2)).filter(|&at| battle.ground.contains(at)).unwrap_or(middle);
        left += width;
        let task = match kind {
            TaskKind::Attack => FieldTask::Attack(at),
            TaskKind::Hold => FieldTask::Hold { middle: at, facing, front: line.map(|_| width) },
            TaskKind::Bombard => FieldTask::Bombard(to),
            TaskKind::Reserve => FieldTask::Reserve(at),
            TaskKind::FallBack => FieldTask::FallBack(at),
            TaskKind::ByHand => FieldTask::ByHand,
        };
        (division, task)
    };
    places.iter().zip(widths).map(task).collect()
}

/// Horse that attacks with foot waits, so that they come to grips together.
pub fn order(battle: &Battle, all: &[(usize, FieldTask)], (division, task): (usize, FieldTask)) -> Action {
    let arm = |nth| main_body(&battle.division(battle.active, nth).troops()).first().map(|piece| piece.arm());
    let hours = |(nth, task): (usize, FieldTask)| {
        let sets_out = aides::plan_task(battle, nth, task).ok()?;
        Some((sets_out, Prospect::of(battle, nth, task, sets_out)?.arrives))
    };
    let foot = all.iter().copied().filter(|other| arm(other.0) == Some(Arm::Foot));
    let foot_arrives = foot.filter_map(hours).map(|hours| hours.1).min();
    let may_wait = matches!(task, FieldTask::Attack(_)) && arm(division) == Some(Arm::Horse);
    match hours((division, task)).zip(foot_arrives) {
        Some(((sets_out, arrives), with)) if may_wait && arrives < with => {
            Action::TaskAt { division, task, turn: sets_out + with - arrives }
        }
        _ => Action::Task { division, task },
    }
}

/// The army's own front, unless the nearest enemy foot, or his dust, lies well off it.
fn toward_the_danger(battle: &Battle, place: Point) -> Heading {
    let (army, forward) = (battle.active, battle.hosts[battle.active].forward);
    let foot = enemies(battle).filter(|enemy| enemy.arm() == Arm::Foot && !battle.is_a_garrison(enemy));
    let dangers = foot.map(Piece::at).chain(battle.outlooks[army].dust.iter().copied());
    let nearest = dangers
        .filter(|at| at.is_within(A_DANGER, place) && !at.is_within(A_STEP, place))
        .min_by_key(|at| at.distance(place));
    nearest.map(|at| place.heading_to(at)).filter(|&way| forward.turn_to(way).abs() > OFF_THE_FRONT).unwrap_or(forward)
}

/// Of the two ways that a line can face. One that runs toward the enemy faces to the left of the way it was drawn.
fn toward_the_enemy(along: Heading, forward: Heading) -> Heading {
    let left = along.turned(-90);
    if left.turn_to(forward).abs() <= 110 { left } else { along.turned(90) }
}
