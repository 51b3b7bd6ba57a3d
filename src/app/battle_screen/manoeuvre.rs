//! One gesture of the mouse as orders for any number of pieces, tried out on a copy of the battle.

use std::collections::BTreeSet;

use super::tasking::{TaskKind, order, tasks};
use crate::battle::geometry::{HEX, Heading, Point};
use crate::battle::{Action, Battle, FieldTask, Formation, Odds, Phase, Piece, PieceId, Plan, Refusal, melee};
use crate::model::{Arm, Measure};

/// Millimetres. When several charge together, enemies this near the one pointed at are charged too.
const NEIGHBOURHOOD: i32 = 140;
/// Degrees. A body told to turn farther than this faces about where it stands, and does not swap its wings.
const ABOUT_TURN: i32 = 120;
/// Degrees. With the ruler, a body sent this near to straight ahead goes straight ahead, and pays for no wheel.
const STRAIGHT: i32 = 10;
/// Millimetres: farther than anything goes in a turn.
const FULL_MARCH: i32 = 400;
/// Millimetres beyond the end of a short move at which to look for what stopped it.
const STRIDE: i32 = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    /// Each piece shifts as from one point to the other, and with `facing` the body turns too.
    March {
        from: Point,
        to: Point,
        facing: Option<Heading>,
    },
    Wheel(Heading),
    Form(Formation),
    /// A volley in the fire phase, and a charge in the move phase.
    Attack(PieceId),
    /// For the selected divisions. With no `kind` it is what suits the place, and `from` is the other end of a line.
    Task {
        kind: Option<TaskKind>,
        from: Option<Point>,
        to: Point,
    },
}

pub struct PieceMove {
    pub piece: PieceId,
    pub plan: Plan,
    pub charge: Option<(PieceId, Odds)>,
}

pub struct Attempt {
    pub after: Battle,
    pub steps: Vec<PieceMove>,
    pub tasks: Vec<(usize, FieldTask)>,
    refusals: Vec<(PieceId, Refusal)>,
    /// What refused a move or cut it short.
    pub hindrances: Vec<Refusal>,
    size: usize,
}

/// Where some pieces stand and face as one.
#[derive(Clone, Copy)]
pub struct GroupPose {
    pub middle: Point,
    pub facing: Heading,
}

impl GroupPose {
    pub fn of(pieces: &[&Piece]) -> Option<Self> {
        let (middle, first) = (Piece::middle_of(pieces)?, pieces[0].pose.facing);
        let turns: i32 = pieces.iter().map(|piece| first.turn_to(piece.pose.facing)).sum();
        Some(Self { middle, facing: first.turned(turns / pieces.len() as i32) })
    }

    pub fn advance(self) -> Gesture {
        Gesture::March { from: self.middle, to: self.middle.ahead(self.facing, FULL_MARCH), facing: None }
    }
}

fn swung(point: Point, pivot: Point, degrees: i32) -> Point {
    let (north, east) = (Heading::new(0), Heading::new(90));
    pivot.ahead(north.turned(degrees), pivot.along(north, point)).ahead(east.turned(degrees), pivot.along(east, point))
}

pub fn try_out(battle: &Battle, (group, divisions): (&[&Piece], &[usize]), gesture: Gesture) -> Attempt {
    match (gesture, GroupPose::of(group)) {
        (Gesture::Task { kind, from, to }, _) => Attempt::of_tasks(battle, tasks(battle, divisions, kind, (from, to))),
        (_, None) => Attempt::new(battle, group),
        (Gesture::March { from, to, facing }, Some(body)) => {
            march(battle, group, body, [from, to], facing.map(|facing| body.facing.turn_to(facing)))
        }
        (Gesture::Wheel(facing), Some(body)) => wheel(battle, group, body, body.facing.turn_to(facing)),
        (Gesture::Form(formation), _) => Attempt::new(battle, group).form(group, formation),
        (Gesture::Attack(target), _) if battle.phase == Phase::Fire => Attempt::new(battle, group).aim(group, target),
        (Gesture::Attack(target), _) => Attempt::new(battle, group).charge(group, battle.piece(target)),
    }
}

fn march(battle: &Battle, group: &[&Piece], body: GroupPose, [from, to]: [Point; 2], turn: Option<i32>) -> Attempt {
    let length = from.distance(to);
    let drilled = battle.measure == Measure::Ruler && battle.phase == Phase::Move && group.len() > 1;
    let straight = drilled && turn.is_none() && body.facing.turn_to(from.heading_to(to)).abs() <= STRAIGHT;
    let to = if straight { from.ahead(body.facing, length) } else { to };
    // Lines that cannot afford to wheel out and back again are left in echelon.
    let keeps_its_front = |piece: &Piece, to: Point| match (battle.measure, piece.pose) {
        _ if battle.phase == Phase::Deploy => true,
        (_, pose) if !pose.formation.is_linear() => false,
        (Measure::Hex, _) => true,
        (Measure::Ruler, pose) => drilled && battle.plan_move(piece.id, pose.formation, to, Some(pose.facing)).is_ok(),
    };
    let going = |distance: i32| {
        let end = from.toward(to, distance, length);
        Attempt::new(battle, group).moving(group, from.heading_to(to), |piece| {
            let swing = turn.filter(|turn| turn.abs() <= ABOUT_TURN);
            let at = swing.map_or(piece.at(), |turn| swung(piece.at(), body.middle, turn));
            let place = Point { x: at.x + end.x - from.x, y: at.y + end.y - from.y };
            (place, turn.or(keeps_its_front(piece, place).then_some(0)).map(|turn| piece.pose.facing.turned(turn)))
        })
    };
    let each_alone = going(length);
    // The body keeps to the pace of the slowest, but does not wait for a piece that is merely blocked.
    let slack = if battle.measure == Measure::Hex { 1 } else { 25 };
    let winded = |step: &&PieceMove| !battle.piece(step.piece).turn.moved && step.plan.left() < slack;
    let marched = |step: &PieceMove| battle.piece(step.piece).at().distance(step.plan.pose.at);
    let pace = each_alone.steps.iter().filter(winded).map(marched).filter(|&distance| distance > 0).min();
    match pace {
        Some(pace) if group.len() > 1 && turn.is_none() && battle.phase == Phase::Move && pace < length => going(pace),
        _ => each_alone,
    }
}

/// With the ruler a body wheels on its inner flank, as far as its outer one can march.
fn wheel(battle: &Battle, group: &[&Piece], body: GroupPose, degrees: i32) -> Attempt {
    let deploying = battle.phase == Phase::Deploy;
    let inward = body.facing.turned(90 * degrees.signum());
    let inner = group.iter().map(|piece| piece.at()).max_by_key(|&at| body.middle.along(inward, at));
    let pivot = inner.filter(|_| !deploying).unwrap_or(body.middle);
    let swings = group.len() > 1 && degrees.abs() <= ABOUT_TURN && (deploying || battle.measure == Measure::Ruler);
    let place = |piece: &Piece, degrees: i32| {
        let stays = !swings || !deploying && matches!(piece.pose.formation, Formation::Unlimbered | Formation::Square);
        (if stays { piece.at() } else { swung(piece.at(), pivot, degrees) }, Some(piece.pose.facing.turned(degrees)))
    };
    let affordable = |&degrees: &i32| {
        group.iter().all(|piece| {
            let (to, facing) = place(piece, degrees);
            battle.plan_move(piece.id, piece.pose.formation, to, facing).err() != Some(Refusal::TooFar)
        })
    };
    let most = (1..=degrees.abs()).rev().step_by(3).map(|size| size * degrees.signum()).find(affordable);
    Attempt::new(battle, group).moving(group, body.facing, |piece| place(piece, most.unwrap_or(degrees)))
}

/// What lies just beyond the end of a move that had some length to spare.
fn what_cuts_short(battle: &Battle, piece: &Piece, plan: &Plan, to: Point) -> Option<Refusal> {
    let (end, left) = (plan.pose.at, plan.pose.at.distance(to));
    let stride = if battle.measure == Measure::Hex { HEX } else { STRIDE };
    let beyond = end.toward(to, stride.min(left), left);
    battle.plan_move(piece.id, plan.pose.formation, beyond, None).err().filter(|_| plan.left() > 0)
}

impl Attempt {
    fn refuse(&mut self, piece: PieceId, refusal: Refusal) {
        self.refusals.push((piece, refusal));
        self.hindrances.push(refusal);
    }

    fn new(battle: &Battle, group: &[&Piece]) -> Self {
        Self {
            after: battle.clone(),
            steps: Vec::new(),
            tasks: Vec::new(),
            refusals: Vec::new(),
            hindrances: Vec::new(),
            size: group.len(),
        }
    }

    fn of_tasks(battle: &Battle, tasks: Vec<(usize, FieldTask)>) -> Self {
        let mut attempt = Self { size: tasks.len(), ..Self::new(battle, &[]) };
        for &(division, task) in &tasks {
            match attempt.after.act(order(battle, &tasks, (division, task))) {
                Ok(()) => attempt.tasks.push((division, task)),
                Err(refusal) => {
                    let piece = battle.army(battle.active).find(|piece| piece.division == division);
                    attempt.refusals.extend(piece.map(|piece| (piece.id, refusal)));
                }
            }
        }
        attempt
    }

    fn form(mut self, group: &[&Piece], formation: Formation) -> Self {
        for piece in group {
            if self.after.formations_of(piece).contains(&formation) {
                self.take(piece, self.after.plan_move(piece.id, formation, piece.at(), None));
            }
        }
        self
    }

    fn aim(mut self, group: &[&Piece], target: PieceId) -> Self {
        let aim = |piece: &&Piece| {
            Some((piece.id, self.after.act(Action::Aim { piece: piece.id, target: Some(target) }).err()?))
        };
        self.refusals.extend(group.iter().filter_map(aim));
        self
    }

    /// The foremost go first, and one whose place is taken waits for the others to leave it.
    fn moving(mut self, group: &[&Piece], way: Heading, place: impl Fn(&Piece) -> (Point, Option<Heading>)) -> Self {
        let (mut waiting, mut patient) = (group.to_vec(), true);
        waiting.sort_by_key(|piece| -Point::default().along(way, piece.at()));
        while !waiting.is_empty() {
            let number = waiting.len();
            waiting.retain(|piece| {
                let ((to, facing), formation) = (place(piece), piece.pose.formation);
                let exact = self.after.plan_move(piece.id, formation, to, facing);
                if patient && matches!(exact, Err(Refusal::Blocked(_))) {
                    return true;
                }
                if exact == Err(Refusal::OutOfZone) {
                    self.refusals.push((piece.id, Refusal::OutOfZone));
                }
                let nearest = |refusal| {
                    let plan = self.after.plan_toward(piece.id, formation, to, facing)?;
                    if plan.pose == piece.pose { Err(refusal) } else { Ok(plan) }
                };
                let plan = exact.or_else(nearest);
                self.hindrances
                    .extend(plan.as_ref().ok().and_then(|plan| what_cuts_short(&self.after, piece, plan, to)));
                self.take(piece, plan);
                false
            });
            patient &= waiting.len() < number;
        }
        self
    }

    fn take(&mut self, piece: &Piece, plan: Result<Plan, Refusal>) {
        match plan {
            Ok(plan) if plan.pose == piece.pose => {}
            Ok(plan) => {
                let action = plan.as_move(piece.id, Some(plan.pose.facing));
                self.carry_out(action, PieceMove { piece: piece.id, plan, charge: None });
            }
            Err(refusal) => self.refuse(piece.id, refusal),
        }
    }

    fn carry_out(&mut self, action: Action, step: PieceMove) {
        match self.after.act(action) {
            Ok(()) => self.steps.push(step),
            Err(refusal) => self.refuse(step.piece, refusal),
        }
    }

    /// The nearest takes the target, and the others spread over its neighbours.
    fn charge(mut self, group: &[&Piece], target: &Piece) -> Self {
        let mut chargers: Vec<_> = group.iter().filter(|piece| group.len() == 1 || piece.arm() != Arm::Guns).collect();
        chargers.sort_by_key(|piece| piece.at().distance(target.at()));
        for piece in chargers {
            let battle = &self.after;
            let near = |enemy: &&Piece| group.len() > 1 && enemy.at().distance(target.at()) <= NEIGHBOURHOOD;
            let mut enemies: Vec<_> = battle.army(target.army).filter(near).chain([target]).collect();
            enemies.sort_by_key(|enemy| {
                (battle.is_being_charged(enemy), enemy.id != target.id, enemy.at().distance(piece.at()))
            });
            let reached = enemies.into_iter().find(|enemy| battle.plan_charge(piece.id, enemy.id).is_ok());
            let enemy = reached.unwrap_or(target);
            match battle.plan_charge(piece.id, enemy.id) {
                Ok(plan) => {
                    let charge = Some((enemy.id, melee::odds(battle, piece, plan.pose, enemy)));
                    let action = Action::Charge { piece: piece.id, target: enemy.id };
                    self.carry_out(action, PieceMove { piece: piece.id, plan, charge });
                }
                Err(refusal) => self.refuse(piece.id, refusal),
            }
        }
        self
    }

    /// The march that comes nearest to its limit.
    pub fn tightest(&self) -> Option<&Plan> {
        let marches = self.steps.iter().filter(|step| step.charge.is_none()).map(|step| &step.plan);
        marches.min_by_key(|plan| plan.left())
    }

    pub fn complaint(&self) -> Option<String> {
        let &(first, refusal) = self.refusals.first()?;
        let refused: BTreeSet<PieceId> = self.refusals.iter().map(|&(piece, _)| piece).collect();
        let name = &self.after.piece(first).name;
        Some(match refused.len() - 1 {
            _ if self.size == 1 => refusal.to_string(),
            0 => format!("{name}: {refusal}"),
            others => format!("{name}: {refusal} {} of the {} cannot do as ordered.", others + 1, self.size),
        })
    }
}
