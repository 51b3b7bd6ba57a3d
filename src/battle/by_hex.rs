//! H: moving by the hex. A piece makes one move a turn, and faces as it likes at the end of it.

use std::collections::{BTreeMap, VecDeque};

use super::geometry::{Heading, Point};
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
    let most = if piece.pose.formation == Formation::Open { 2 } else { 1 };
    piece.turn.was.is_none() && piece.turn.spent <= most
}

/// The cheapest way to each hex in reach, and whether it crosses bad terrain.
type Ways = BTreeMap<Cell, (Vec<Cell>, bool)>;

/// H3: bad terrain costs the same however much of it is crossed.
fn penalty(piece: &Piece, bad: bool) -> i32 {
    i32::from(bad) * if piece.arm() == Arm::Horse { 2 } else { 1 }
}

fn budget(piece: &Piece, formation: Formation) -> i32 {
    if piece.turn.moved { 0 } else { allowance(piece.class, piece.turn.was.unwrap_or(piece.pose.formation), formation) }
}

fn ways(battle: &Battle, piece: &Piece, formation: Formation) -> Ways {
    let (Some(start), budget) = (piece.at().cell(), budget(piece, formation)) else { return Ways::new() };
    // Skirmishers and their friends pass through each other.
    let solid = |other: &&Piece| {
        other.id != piece.id
            && (other.army != piece.army || formation != Formation::Open && other.pose.formation != Formation::Open)
    };
    let near = battle.on_the_field().filter(|other| other.at().distance(piece.at()) < 60 * (budget + 2));
    let taken: Vec<Cell> = near.filter(solid).flat_map(|other| other.pose.cells()).flatten().collect();
    let cost = |(path, bad): &(Vec<Cell>, bool)| path.len() as i32 - 1 + penalty(piece, *bad);
    let (mut ways, mut seen, mut frontier) =
        (Ways::new(), vec![(start, false)], VecDeque::from([(vec![start], false)]));
    while let Some(way) = frontier.pop_front() {
        let here = way.0[way.0.len() - 1];
        for next in here.around().into_iter().flatten().filter(|next| !taken.contains(next)) {
            let going = battle.ground.in_hex(next);
            let muddy = battle.turn < battle.mud_turns && !going.is_road();
            let onward = ([&way.0[..], &[next]].concat(), way.1 || going.is_bad() || muddy);
            if going.cost().is_some() && cost(&onward) <= budget && !seen.contains(&(next, onward.1)) {
                seen.push((next, onward.1));
                frontier.push_back(onward);
            }
        }
        if ways.get(&here).is_none_or(|known| cost(&way) < cost(known)) {
            ways.insert(here, way);
        }
    }
    ways
}

pub fn reach(battle: &Battle, piece: &Piece, formation: Formation) -> Vec<Cell> {
    ways(battle, piece, formation).into_keys().collect()
}

fn along(piece: &Piece, (path, bad): &(Vec<Cell>, bool), formation: Formation, facing: Option<Heading>) -> Plan {
    let path: Vec<Point> = path.iter().copied().map(Point::of).collect();
    let at = path[path.len() - 1];
    let facing = facing.unwrap_or(if path.len() > 1 { piece.at().heading_to(at) } else { piece.pose.facing });
    let mut plan = Plan {
        pose: Pose { at, facing, formation }.snapped(),
        path,
        costs: Vec::new(),
        budget: budget(piece, formation),
        passes: Vec::new(),
    };
    plan.bill("Hexes", plan.path.len() as i32 - 1);
    plan.bill("Bad terrain", penalty(piece, *bad));
    plan
}

pub fn plan(
    battle: &Battle,
    piece: &Piece,
    formation: Formation,
    to: Point,
    facing: Option<Heading>,
) -> Result<Plan, Refusal> {
    if formation != piece.pose.formation && (piece.turn.moved || piece.turn.was.is_some()) {
        return Err(Refusal::FormationComesFirst);
    }
    let refusal = if formation == Formation::Square { Refusal::Immobile } else { Refusal::TooFar };
    let cell = to
        .cell()
        .filter(|&cell| piece.at().cell().is_some_and(|here| here.distance(cell) as i32 <= budget(piece, formation)))
        .ok_or(refusal)?;
    ways(battle, piece, formation).get(&cell).map(|way| along(piece, way, formation, facing)).ok_or(refusal)
}

/// To the nearest free hex beside the target.
pub fn plan_charge(battle: &Battle, piece: &Piece, target: &Piece) -> Result<Plan, Refusal> {
    if piece.at().distance(target.at()) > 60 * (budget(piece, piece.pose.formation) + 2) {
        return Err(Refusal::TooFar);
    }
    let beside = |cell: &Cell| target.pose.cells().flatten().any(|theirs| theirs.distance(*cell) == 1);
    let ways = ways(battle, piece, piece.pose.formation);
    let plans = ways
        .iter()
        .filter(|(cell, _)| beside(cell))
        .map(|(&cell, way)| along(piece, way, piece.pose.formation, Some(Point::of(cell).heading_to(target.at()))));
    plans
        .filter(|plan| battle.has_room_for(piece, plan.pose))
        .min_by_key(|plan| (plan.total(), plan.pose.at.distance(piece.at())))
        .ok_or(Refusal::TooFar)
}
