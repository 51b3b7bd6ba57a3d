//! H: moving by the hex. A piece makes one move a turn, and faces as it likes at the end of it.

use std::collections::BTreeSet;
use std::mem::replace;

use super::action::MoveGoal;
use super::geometry::{HEX, Heading, Point};
use super::{Battle, Formation, Piece, Plan, Pose, Refusal};
use crate::map::Cell;
use crate::model::{Arm, TroopClass};

/// H2, for a piece that began the turn in the formation `was`.
fn allowance(class: TroopClass, was: Formation, now: Formation) -> i32 {
    match (class, now) {
        (TroopClass::HeavyHorse, _) => 4,
        (TroopClass::LightHorse, _) => 5,
        (_, Formation::Square) => 0,
        _ if now == Formation::Open || was == Formation::Open => 3,
        (_, Formation::Route | Formation::Limbered) if was == now => 3,
        _ => 2,
    }
}

/// H2: whether it has moved little enough to fire. A gun that has moved at all has only an even chance.
pub fn may_fire(piece: &Piece) -> bool {
    piece.turn.was.is_none() && piece.turn.spent <= steps_before_fire(piece.pose.formation)
}

pub fn steps_before_fire(formation: Formation) -> i32 {
    if formation == Formation::Open { 2 } else { 1 }
}

/// H3: bad terrain costs the same however much of it is crossed.
fn penalty(piece: &Piece, bad: bool) -> i32 {
    i32::from(bad) * if piece.arm() == Arm::Horse { 2 } else { 1 }
}

/// Skirmishers and their friends pass through each other.
fn stands_in_the_way(other: &Piece, piece: &Piece, formation: Formation) -> bool {
    other.id != piece.id
        && (other.army != piece.army || formation != Formation::Open && other.pose.formation != Formation::Open)
}

/// Why a piece cannot get through some hexes: the first ground or troops that bar them, or else their cost.
fn what_bars(battle: &Battle, piece: &Piece, formation: Formation, way: &[Cell]) -> Refusal {
    let bar = |&cell: &Cell| {
        let mut others = battle.seen_by(piece.army).filter(|other| stands_in_the_way(other, piece, formation));
        let there = others.find(|other| other.pose.cells().any(|own| own == Some(cell)));
        let closed = !battle.ground.in_hex(cell).admits(piece.arm());
        there.map(|other| Refusal::Blocked(other.id)).or(closed.then_some(Refusal::Impassable(Point::of(cell))))
    };
    way.iter().find_map(bar).unwrap_or(Refusal::TooFar)
}

/// One way to a hex.
#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    hexes: i32,
    bad: bool,
    /// The place of the step before it.
    after: usize,
}

/// Every hex that a piece can reach in a formation: by clear ground, by bad, or by both.
struct Ways<'a> {
    piece: &'a Piece,
    formation: Formation,
    budget: i32,
    steps: Vec<Step>,
}

impl<'a> Ways<'a> {
    fn of(battle: &Battle, piece: &'a Piece, formation: Formation) -> Self {
        let budget = budget(piece, formation);
        let Some(start) = piece.at().cell() else { return Self { piece, formation, budget, steps: Vec::new() } };
        let solid = |other: &&Piece| stands_in_the_way(other, piece, formation);
        let (ground, mut closed) = (&battle.ground, vec![[false; 2]; battle.ground.size()]);
        let near = battle.seen_by(piece.army).filter(|other| other.at().is_within(HEX * (budget + 2), piece.at()));
        let taken = near.filter(solid).flat_map(|other| other.pose.cells()).flatten().chain([start]);
        taken.filter_map(|cell| ground.place(cell)).for_each(|place| closed[place] = [true; 2]);
        let (mut steps, mut after) = (vec![Step { cell: start, hexes: 0, bad: false, after: 0 }], 0);
        while let Some(&step) = steps.get(after).filter(|step| step.hexes < budget) {
            for cell in step.cell.around().into_iter().flatten() {
                let Some(place) = ground.place(cell).filter(|_| ground.in_hex(cell).admits(piece.arm())) else {
                    continue;
                };
                let muddy = battle.is_heavy_going_for(piece.arm()) && !ground.in_hex(cell).is_road();
                let (hexes, bad) = (step.hexes + 1, step.bad || muddy || ground.is_bad(cell));
                if hexes + penalty(piece, bad) <= budget && !replace(&mut closed[place][usize::from(bad)], true) {
                    steps.push(Step { cell, hexes, bad, after });
                }
            }
            after += 1;
        }
        Self { piece, formation, budget, steps }
    }

    fn cost(&self, step: &Step) -> i32 {
        step.hexes + penalty(self.piece, step.bad)
    }

    fn plan(&self, end: &Step, facing: Option<Heading>) -> Plan {
        let back = std::iter::successors(Some(end), |step| (step.hexes > 0).then(|| &self.steps[step.after]));
        let mut path: Vec<Point> = back.map(|step| Point::of(step.cell)).collect();
        path.reverse();
        let (piece, at) = (self.piece, Point::of(end.cell));
        let facing = facing.unwrap_or(if end.hexes > 0 { piece.at().heading_to(at) } else { piece.pose.facing });
        let pose = Pose { at, facing, formation: self.formation }.snapped();
        let mut plan = Plan::new(pose, path, self.budget, self.budget + piece.turn.spent);
        plan.bill("March", end.hexes);
        plan.bill("Bad terrain", penalty(piece, end.bad));
        plan
    }
}

fn budget(piece: &Piece, formation: Formation) -> i32 {
    if piece.turn.moved { 0 } else { allowance(piece.class, piece.turn.was.unwrap_or(piece.pose.formation), formation) }
}

pub fn reach(battle: &Battle, piece: &Piece) -> Vec<Point> {
    let cells: BTreeSet<_> = Ways::of(battle, piece, piece.pose.formation).steps.iter().map(|step| step.cell).collect();
    cells.into_iter().map(Point::of).collect()
}

fn check_change(piece: &Piece, formation: Formation) -> Result<(), Refusal> {
    let too_late = formation != piece.pose.formation && (piece.turn.moved || piece.turn.was.is_some());
    if too_late { Err(Refusal::FormationComesFirst) } else { Ok(()) }
}

pub(super) fn plan(
    battle: &Battle,
    piece: &Piece,
    MoveGoal { formation, to, facing }: MoveGoal,
) -> Result<Plan, Refusal> {
    check_change(piece, formation)?;
    let refusal = if formation == Formation::Square { Refusal::Immobile } else { Refusal::TooFar };
    let (here, cell) = piece.at().cell().zip(to.cell()).ok_or(refusal)?;
    if here.distance(cell) as i32 > budget(piece, formation) {
        return Err(refusal);
    }
    let ways = Ways::of(battle, piece, formation);
    let cheapest = ways.steps.iter().filter(|step| step.cell == cell).min_by_key(|step| ways.cost(step));
    let barred = || what_bars(battle, piece, formation, &here.line_to(cell)[1..]);
    cheapest.map(|step| ways.plan(step, facing)).ok_or_else(barred)
}

pub(super) fn plan_toward(
    battle: &Battle,
    piece: &Piece,
    MoveGoal { formation, to, facing }: MoveGoal,
) -> Option<Plan> {
    check_change(piece, formation).ok()?;
    let ways = Ways::of(battle, piece, formation);
    let mut steps: Vec<&Step> = ways.steps.iter().collect();
    steps.sort_by_cached_key(|step| (Point::of(step.cell).distance(to), ways.cost(step)));
    steps.into_iter().map(|step| ways.plan(step, facing)).find(|plan| battle.has_room_for(piece, plan.pose))
}

/// To the nearest free hex beside the target; from its flank, to one on its flank if there is any.
pub fn plan_charge(battle: &Battle, piece: &Piece, target: &Piece) -> Result<Plan, Refusal> {
    let spread = i32::from(target.pose.formation == Formation::Open);
    if !piece.at().is_within(HEX * (budget(piece, piece.pose.formation) + 1 + spread) + 5, target.at()) {
        return Err(Refusal::TooFar);
    }
    let (ways, flanks) = (Ways::of(battle, piece, piece.pose.formation), target.is_flanked_from(piece.at()));
    let theirs: Vec<Cell> = target.pose.cells().flatten().collect();
    let beside = ways.steps.iter().filter(|step| theirs.iter().any(|cell| cell.distance(step.cell) == 1));
    let plans = beside.map(|step| ways.plan(step, Some(Point::of(step.cell).heading_to(target.at()))));
    let cost =
        |plan: &Plan| (flanks != target.is_flanked_from(plan.pose.at), plan.total(), plan.pose.at.distance(piece.at()));
    let barred = || {
        let straight = piece.at().cell().zip(target.at().cell()).map_or(Vec::new(), |(from, to)| from.line_to(to));
        let between: Vec<Cell> = straight.into_iter().skip(1).take_while(|cell| !theirs.contains(cell)).collect();
        what_bars(battle, piece, piece.pose.formation, &between)
    };
    plans.filter(|plan| battle.has_room_for(piece, plan.pose)).min_by_key(cost).ok_or_else(barred)
}
