//! What each division should do now, once the opening has run its course.

use super::command::Schooling;
use super::defence::in_a_defence;
use super::enemy_line::{EnemyLine, within_the_field};
use super::flank_guard::flank_guard;
use super::force::Force;
use super::survey::FieldSurvey;
use crate::battle::conduct::{AT_GRIPS, ENGAGED, enemies, enemies_by_distance};
use crate::battle::geometry::Point;
use crate::battle::{Battle, BattlePlan, FieldTask, Piece, aides, strength};
use crate::model::Arm;

/// The reserve is one division of foot in this many.
const RESERVE_SHARE: usize = 4;
/// Millimetres.
pub const RESERVE_BEHIND: i32 = 260;
const DEEPEST_RESERVE: i32 = 480;
const WIDEST_RESERVE: i32 = 900;
const STRAGGLING: i32 = 650;
/// A task within this of the last is not worth an aide.
pub const THE_SAME_PLACE: i32 = 170;
/// Turns for an aide.
const OUT_OF_TOUCH: u32 = 2;
/// The widest front of an advance on an unseen enemy.
const WIDEST_ADVANCE: i32 = 1300;
/// How much farther it goes for an enemy whom no other division is attacking, and for one who is not behind walls.
const CROWDING: i32 = 140;
const WALLS: i32 = 260;
/// Millimetres that a defending division goes to meet the enemy, for a commander with no schooling.
const A_CADET_GOES: i32 = 280;
const SEEKS_HORSE_WITHIN: i32 = 700;
/// Per cent of the enemy horse that it needs to go for it.
const SEEKS_HORSE_AT: u64 = 125;
/// How much farther a general sends an attack: to avoid each battery, and for each piece that wavers or shows a flank.
const A_BATTERY: i32 = 40;
const A_WEAKNESS: i32 = 25;
/// And to avoid each steady piece of foot.
const A_STEADY_LINE: i32 = 19;

pub struct Handling<'a> {
    battle: &'a Battle,
    survey: &'a FieldSurvey,
    reserve: Vec<usize>,
    /// For the rest of the foot, side by side: each division, and how far it keeps to the right of the objective.
    lanes: Vec<(usize, i32)>,
    /// Those that face a new enemy on the flank, with any new task.
    guard: Vec<(usize, Option<FieldTask>)>,
    /// Where foot has been sent so far.
    attacked: Vec<Point>,
}

impl<'a> Handling<'a> {
    pub fn new(battle: &'a Battle, survey: &'a FieldSurvey, forces: &[Force]) -> Self {
        let reserve = reserve(battle, survey, forces);
        let advances = |force: &&Force| {
            force.arm == Arm::Foot && force.is_fit && force.can_manoeuvre(battle) && !reserve.contains(&force.division)
        };
        let lanes = lanes(battle, survey, forces.iter().filter(advances).collect());
        let is_wary = survey.schooling == Schooling::Generalship && battle.active == 0;
        let guard = if is_wary { flank_guard(battle, survey, forces) } else { Vec::new() };
        Self { battle, survey, reserve, lanes, guard, attacked: Vec::new() }
    }

    /// None to leave it as it is.
    pub fn task_for(&mut self, force: &Force) -> Option<FieldTask> {
        let (battle, survey) = (self.battle, self.survey);
        let is_on_the_road = force.pieces.iter().all(|piece| piece.due.is_some_and(|due| due > battle.turn + 1));
        let task = match force.arm {
            _ if let Some(guard) = self.guard.iter().find(|guard| guard.0 == force.division) => guard.1,
            Arm::Foot if self.is_on_its_own(force) => None,
            Arm::Foot if self.has_the_enemys_flank(force) => Some(FieldTask::Attack(self.across_his_rear(force))),
            _ if is_on_the_road && self.has_the_enemys_flank(force) => Some(FieldTask::Stand),
            _ if is_on_the_road => Some(self.behind_the_line(force)),
            _ if force.awaits_its_hour
                && !survey.must_take_the_objective
                && !force.has_foot_within(battle, AT_GRIPS) =>
            {
                None
            }
            Arm::Guns => {
                let target = enemies_by_distance(battle, force.at).first().map(|enemy| enemy.at());
                let target = target.filter(|_| survey.presses_on).or(self.nearest_threat(force));
                target.map(FieldTask::Bombard).or_else(|| self.in_support(force))
            }
            _ if survey.must_take_the_objective => Some(FieldTask::Attack(battle.objective)),
            _ if !force.is_fit => None,
            Arm::Horse => self.for_horse(force),
            Arm::Foot => self.for_foot(force),
        };
        if let (Some(FieldTask::Attack(place)), Arm::Foot) = (task, force.arm) {
            self.attacked.push(place);
        }
        task
    }

    /// Help for a defence that comes on beside the enemy does not march round to join it.
    fn has_the_enemys_flank(&self, force: &Force) -> bool {
        let FieldSurvey { line, schooling, ref threats, .. } = *self.survey;
        let forward = self.battle.hosts[self.battle.active].forward;
        schooling == Schooling::Generalship
            && self.battle.active == 1
            && force.is_fit
            && (!threats.is_empty() || force.pieces.iter().all(|piece| piece.due.is_some()))
            && line.along(forward, force.at) > RESERVE_BEHIND
            && line.along(forward.turned(90), force.at).abs() > STRAGGLING
    }

    /// A counter-attack so far off that any order would be stale when it came.
    fn is_on_its_own(&self, force: &Force) -> bool {
        let is_far = aides::delay_to(self.battle, self.battle.active, force.at) >= OUT_OF_TOUCH;
        self.battle.active == 1 && self.survey.schooling == Schooling::Generalship && force.attacks() && is_far
    }

    /// Far enough to need no other order. The first goes straight across, and those who follow it turn in on his foot.
    fn across_his_rear(&self, force: &Force) -> Point {
        let (battle, forward) = (self.battle, self.battle.hosts[self.battle.active].forward);
        let foot = enemies(battle).filter(|enemy| enemy.arm() == Arm::Foot && !battle.is_a_garrison(enemy));
        let middle = Point::mean(foot.map(Piece::at)).unwrap_or_else(|| EnemyLine::of(battle, true).at(0));
        let abreast = middle.ahead(forward, middle.along(forward, force.at).max(0));
        let is_taken = battle.divisions[battle.active].iter().enumerate().any(|(nth, other)| {
            nth != force.division
                && matches!(other.last_order(), FieldTask::Attack(place) if place.is_within(STRAGGLING / 2, abreast))
        });
        within_the_field(battle, force.at, if is_taken { middle } else { abreast })
    }

    fn for_horse(&self, force: &Force) -> Option<FieldTask> {
        let has_foot = self.battle.in_hand(self.battle.active).any(|piece| piece.arm() == Arm::Foot);
        let alone = (!has_foot && self.survey.presses_on).then(|| self.point_of_attack(force));
        let is_used = self.survey.schooling == Schooling::Generalship || self.survey.needs_everyone;
        let target = self.weaker_horse(force).or(self.nearest_threat(force)).filter(|_| is_used).or(alone);
        target.map(FieldTask::Attack).or_else(|| self.in_support(force))
    }

    fn for_foot(&self, force: &Force) -> Option<FieldTask> {
        let (battle, survey) = (self.battle, self.survey);
        let is_schooled = survey.schooling == Schooling::Generalship;
        if is_schooled && !force.can_manoeuvre(battle) && force.pieces.iter().all(|piece| piece.due.is_none()) {
            None
        } else if self.reserve.contains(&force.division) {
            self.in_support(force)
        } else if survey.presses_on {
            let keeps_its_line = battle.hosts[battle.active].plan.is_some_and(|plan| plan != BattlePlan::Advance)
                && force.attacks()
                && !force.is_pinned;
            let is_empty = |place: Point| enemies(battle).all(|enemy| !enemy.at().is_within(ENGAGED, place));
            let goes_on = keeps_its_line && (survey.is_groping || !force.task.place().is_some_and(is_empty));
            (!goes_on).then(|| FieldTask::Attack(self.point_of_attack(force)))
        } else if matches!(force.task, FieldTask::FallBack(_)) && battle.hosts[battle.active].plan.is_some() {
            None
        } else if is_schooled {
            in_a_defence(battle, survey, force, self.nearest_threat(force))
                .or_else(|| self.in_support(force).filter(|_| !force.stands_at_bay()))
        } else if force.stands_at_bay() {
            None
        } else {
            self.nearest_threat(force)
                .filter(|&threat| force.is_within(A_CADET_GOES, threat))
                .map(FieldTask::Attack)
                .or_else(|| self.in_support(force))
        }
    }

    fn nearest_threat(&self, force: &Force) -> Option<Point> {
        self.survey.threats.iter().copied().min_by_key(|threat| threat.distance(force.at))
    }

    /// Each keeps to its own side, and those from farther back halt farther back, so that they do not all meet.
    fn behind_the_line(&self, force: &Force) -> FieldTask {
        let FieldSurvey { line, forward, .. } = *self.survey;
        let across = forward.turned(90);
        let aside = (line.along(across, force.at) * 2 / 3).clamp(-WIDEST_RESERVE, WIDEST_RESERVE);
        let behind = (-line.along(forward, force.at) / 2).clamp(RESERVE_BEHIND, DEEPEST_RESERVE);
        FieldTask::Reserve(within_the_field(self.battle, force.at, line.ahead(across, aside).ahead(forward, -behind)))
    }

    fn in_support(&self, force: &Force) -> Option<FieldTask> {
        let FieldSurvey { line, forward, presses_on, .. } = *self.survey;
        let behind = -line.along(forward, force.at);
        // A defence that the scenario has posted waits to see where the blow falls.
        let waits = self.battle.at_posts && self.battle.active == 1 && self.survey.threats.is_empty() && !presses_on;
        match force.task {
            FieldTask::ByHand | FieldTask::Stand if waits => None,
            _ if behind > STRAGGLING || !force.at.is_within(2 * STRAGGLING, line) => Some(self.behind_the_line(force)),
            _ if presses_on => Some(FieldTask::Reserve(force.at.ahead(forward, (behind - RESERVE_BEHIND).max(0)))),
            FieldTask::Attack(_) => Some(FieldTask::Stand),
            _ => None,
        }
    }

    /// The enemy before it, or with too few in sight its own part of the ground round the objective.
    fn point_of_attack(&self, force: &Force) -> Point {
        let (battle, across) = (self.battle, self.survey.forward.turned(90));
        let is_in_the_way = |enemy: &Piece| !battle.is_a_garrison(enemy) && force.is_within(ENGAGED, enemy.at());
        let counts = |enemy: &&Piece| !self.survey.is_groping || is_in_the_way(enemy);
        let is_schooled = self.survey.schooling == Schooling::Generalship;
        let cost = |enemy: &&Piece| {
            let others = self.attacked.iter().filter(|place| place.is_within(THE_SAME_PLACE, enemy.at())).count();
            let way = enemy.at().distance(force.at) + force.at.along(across, enemy.at()).abs() / 2;
            let around =
                enemies(battle).filter(|other| is_schooled && other.at().is_within(THE_SAME_PLACE, enemy.at()));
            let difficulty = |other: &Piece| match other.arm() {
                Arm::Guns => A_BATTERY,
                _ if other.is_shaken() || other.is_flanked_from(force.at) => -A_WEAKNESS,
                _ => A_STEADY_LINE,
            };
            let walls = WALLS * i32::from(battle.is_a_garrison(enemy));
            (enemy.arm() == Arm::Horse, way + walls + CROWDING * others as i32 + around.map(difficulty).sum::<i32>())
        };
        enemies(battle).filter(counts).min_by_key(cost).map(Piece::at).unwrap_or_else(|| {
            let aside = self.lanes.iter().find(|lane| lane.0 == force.division).map_or(0, |lane| lane.1);
            let abreast = Some(battle.objective.ahead(across, aside)).filter(|&at| battle.ground.at(at).is_passable());
            abreast.filter(|at| !at.is_within(THE_SAME_PLACE, force.at)).unwrap_or(battle.objective)
        })
    }

    fn weaker_horse(&self, force: &Force) -> Option<Point> {
        let horse = || enemies(self.battle).filter(|enemy| enemy.arm() == Arm::Horse);
        let nearest = horse().map(Piece::at).min_by_key(|at| at.distance(force.at))?;
        let theirs = strength(horse().filter(|enemy| enemy.at().is_within(ENGAGED, nearest)));
        let is_stronger = strength(force.pieces.iter().copied()) * 100 >= theirs * SEEKS_HORSE_AT;
        (is_stronger && nearest.is_within(SEEKS_HORSE_WITHIN, force.at)).then_some(nearest)
    }
}

/// The divisions of foot that stand farthest back.
pub fn reserve(battle: &Battle, survey: &FieldSurvey, forces: &[Force]) -> Vec<usize> {
    let is_here = |force: &&Force| force.at.is_within(2 * STRAGGLING, survey.line);
    let mut foot: Vec<&Force> = forces.iter().filter(|force| force.arm == Arm::Foot).filter(is_here).collect();
    // A massed army has its second line for that.
    let is_massed = matches!(battle.hosts[battle.active].plan, Some(BattlePlan::MassOn(_)));
    let held = if survey.needs_everyone || is_massed { 0 } else { foot.len() / RESERVE_SHARE };
    foot.retain(|force| force.is_fit && !force.is_pinned && !force.awaits_its_hour);
    foot.sort_by_key(|force| {
        (!matches!(force.task, FieldTask::Reserve(_)), survey.line.along(survey.forward, force.at))
    });
    foot.iter().take(held).map(|force| force.division).collect()
}

fn lanes(battle: &Battle, survey: &FieldSurvey, mut foot: Vec<&Force>) -> Vec<(usize, i32)> {
    foot.sort_by_key(|force| battle.objective.along(survey.forward.turned(90), force.at));
    let whole = foot.iter().map(|force| force.width).sum::<i32>().max(1);
    let mut left = -whole / 2;
    let lane = |force: &&Force| {
        left += force.width;
        (force.division, (left - force.width / 2) * whole.min(WIDEST_ADVANCE) / whole)
    };
    foot.iter().map(lane).collect()
}
