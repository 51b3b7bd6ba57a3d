//! F: moving with a ruler, at any position and angle.

use super::action::MoveGoal;
use super::geometry::{Footprint, Heading, Point};
use super::{Battle, Formation, Piece, Plan, Pose, Refusal, fire};
use crate::model::{Arm, BattleRules, Measure, TroopClass};

/// Millimetres between looks at the ground, and at other troops.
const GROUND_STEP: i32 = 5;
const CROWD_STEP: i32 = 15;
/// A piece may brush past another by this much on each side.
const ELBOW_ROOM: i32 = 8;

/// F2, F3.
fn allowance(rules: &BattleRules, class: TroopClass, formation: Formation, on_road: bool) -> i32 {
    match (class, formation) {
        (_, Formation::Square | Formation::Unlimbered) => 0,
        (TroopClass::HeavyHorse, _) => rules.heavy_horse_move,
        (TroopClass::LightHorse, _) => rules.light_horse_move,
        (TroopClass::FootGuns, _) => rules.foot_guns_move,
        (TroopClass::HorseGuns, _) => rules.horse_guns_move,
        (_, Formation::Line) => rules.line_move,
        (_, Formation::Open) => rules.open_order_move,
        _ if on_road => rules.road_move,
        _ => rules.column_move,
    }
}

pub fn longest_move(rules: &BattleRules, piece: &Piece, formation: Formation) -> i32 {
    allowance(rules, piece.class, formation, true).max(allowance(rules, piece.class, piece.pose.formation, true))
}

fn check_not_fired(battle: &Battle, piece: &Piece) -> Result<(), Refusal> {
    if piece.turn.fired && !fire::may_move_after_firing(battle, piece) { Err(Refusal::Fired) } else { Ok(()) }
}

pub fn plan(battle: &Battle, piece: &Piece, MoveGoal { formation, to, facing }: MoveGoal) -> Result<Plan, Refusal> {
    check_not_fired(battle, piece)?;
    let (changes, stays) = (formation != piece.pose.formation, to == piece.at());
    let unlimbers_on_arrival = changes && piece.class == TroopClass::HorseGuns && formation == Formation::Unlimbered;
    if changes && (piece.turn.was.is_some() || piece.turn.moved && !unlimbers_on_arrival) {
        return Err(Refusal::FormationComesFirst);
    }
    let marching = if unlimbers_on_arrival { Formation::Limbered } else { formation };
    let on_road = !stays && samples(piece.at(), to, GROUND_STEP).all(|(point, _)| battle.ground.at(point).is_road());
    let whole = allowance(&battle.rules, piece.class, marching, on_road);
    if whole == 0 && !stays {
        return Err(Refusal::Immobile);
    }
    // A square or a gun that cannot march can still turn where it stands.
    let whole = if whole == 0 { battle.rules.line_move } else { whole };
    let mut plan = Plan::new(Pose { formation, ..piece.pose }, vec![piece.at(), to], piece.turn.left_of(whole), whole);
    let turns_freely = changes && !unlimbers_on_arrival && piece.arm() == Arm::Guns;
    if turns_freely {
        let words = battle.words();
        plan.bill(if formation == Formation::Limbered { words.limbering } else { words.unlimbering }, whole);
    } else if changes && !unlimbers_on_arrival {
        plan.bill("Change of formation", whole * piece.drill / 100);
    }
    let mut pose = Pose { formation: marching, ..piece.pose };
    if !stays {
        let way = piece.at().heading_to(to);
        if facing.is_some_and(|facing| turns_its_bases(piece, pose, way, facing, whole)) {
            plan.bill("Turning the bases", whole / 2);
        } else {
            turn(&mut plan, piece, &mut pose, way, whole);
        }
        march(battle, piece, &mut plan, &mut pose, to)?;
    }
    match facing {
        Some(facing) if turns_freely => pose.facing = facing,
        Some(facing) => turn(&mut plan, piece, &mut pose, facing, whole),
        None => {}
    }
    plan.pose = Pose { formation, ..pose };
    if plan.total() > plan.budget { Err(Refusal::TooFar) } else { Ok(plan) }
}

/// F5: a wheel about the central base costs what the outermost figure walks. Facing about costs half a move.
fn turn(plan: &mut Plan, piece: &Piece, pose: &mut Pose, to: Heading, whole: i32) {
    let half_front = piece.footprint(Measure::Ruler, *pose).front / 2;
    let wheel = |degrees: i32| (half_front * degrees * 1745 + 50_000) / 100_000;
    let degrees = std::mem::replace(&mut pose.facing, to).turn_to(to).abs();
    if matches!(pose.formation, Formation::Open | Formation::Square) {
        // Each man turns where he stands.
    } else if whole / 2 + wheel(180 - degrees) < wheel(degrees) || degrees > 150 {
        plan.bill("Facing about", whole / 2);
        plan.bill("Wheel", wheel(180 - degrees));
    } else {
        plan.bill("Wheel", wheel(degrees));
    }
}

/// F5: whether it is cheaper to go to flank or rear with the front kept as it is, than to wheel there and back.
fn turns_its_bases(piece: &Piece, pose: Pose, way: Heading, facing: Heading, whole: i32) -> bool {
    let cost = |headings: &[Heading]| {
        let (mut plan, mut pose) = (Plan::new(pose, Vec::new(), whole, whole), pose);
        headings.iter().for_each(|&heading| turn(&mut plan, piece, &mut pose, heading, whole));
        plan.total()
    };
    piece.arm() != Arm::Guns && whole / 2 + cost(&[facing]) < cost(&[way, facing])
}

/// The middle of each stretch of a straight march, with its length.
fn samples(from: Point, to: Point, step: i32) -> impl Iterator<Item = (Point, i32)> {
    let length = from.distance(to);
    (0..length).step_by(step as usize).map(move |start| {
        let stretch = step.min(length - start);
        (from.toward(to, 2 * start + stretch, 2 * length), stretch)
    })
}

/// F4 and F6.
fn march(battle: &Battle, piece: &Piece, plan: &mut Plan, pose: &mut Pose, to: Point) -> Result<(), Refusal> {
    for (point, length) in samples(pose.at, to, GROUND_STEP) {
        let going = battle.ground.at(point);
        let cell = point.cell().filter(|_| going.admits(piece.arm())).ok_or(Refusal::Impassable(point))?;
        let cost = battle.ground.cost_in(&battle.rules, cell);
        if battle.is_heavy_going_for(piece.arm()) && cost < battle.rules.mud_cost && !going.is_road() {
            plan.bill(if battle.snow { "Snow" } else { "Mud" }, length * battle.rules.mud_cost);
        } else {
            plan.bill(going.name(), length * cost);
        }
    }
    if plan.total() > plan.budget {
        return Err(Refusal::TooFar);
    }
    // What it already touches as it sets out is not in its way.
    let whole = piece.footprint(Measure::Ruler, *pose);
    let slim = |at| Footprint { centre: at, front: (whole.front - 2 * ELBOW_ROOM).max(8), depth: 8, ..whole };
    let (midway, radius) = (pose.at.toward(to, 1, 2), pose.at.distance(to) / 2 + 140);
    for other in battle.seen_by(piece.army).filter(|other| other.id != piece.id && other.at().is_within(radius, midway))
    {
        let theirs = other.footprint(Measure::Ruler, other.pose);
        let crossed =
            |(point, _)| theirs.contains(point) || slim(point).overlaps(theirs) && !slim(pose.at).overlaps(theirs);
        let freely =
            other.army == piece.army && (pose.formation == Formation::Open || other.pose.formation == Formation::Open);
        if freely || !samples(pose.at, to, CROWD_STEP).any(crossed) {
            continue;
        }
        let idle =
            other.turn.spent == 0 && other.turn.was.is_none() && !other.turn.fired && other.turn.charging.is_none();
        let thin = matches!(other.pose.formation, Formation::Line | Formation::Unlimbered);
        if other.army != piece.army || piece.arm() == Arm::Guns || !idle || !thin {
            return Err(Refusal::Blocked(other.id));
        }
        plan.passes.push(other.id);
    }
    pose.at = to;
    Ok(())
}

/// At the target's middle, or straight ahead where there is no room for that.
pub fn plan_charge(battle: &Battle, piece: &Piece, target: &Piece) -> Result<Plan, Refusal> {
    charge_along(battle, piece, target, piece.at().heading_to(target.at())).or_else(|refusal| match refusal {
        Refusal::Blocked(_) if battle.is_straight_before(piece, target) => {
            charge_along(battle, piece, target, piece.pose.facing).map_err(|_| refusal)
        }
        _ => Err(refusal),
    })
}

fn charge_along(battle: &Battle, piece: &Piece, target: &Piece, heading: Heading) -> Result<Plan, Refusal> {
    check_not_fired(battle, piece)?;
    let whole = if piece.arm() == Arm::Horse { battle.rules.horse_charge } else { battle.rules.foot_charge };
    let left = piece.turn.left_of(whole);
    let theirs = target.footprint(Measure::Ruler, target.pose);
    if piece.at().distance(target.at()) > left + 130 {
        return Err(Refusal::TooFar);
    }
    let at = |length| Pose { at: piece.at().ahead(heading, length), facing: heading, ..piece.pose };
    let is_clear = |&length: &i32| !piece.footprint(Measure::Ruler, at(length)).overlaps(theirs);
    let clear = (0..=left + 4).step_by(4).take_while(is_clear).last();
    let end = clear.map_or(piece.pose, at);
    let mut plan = Plan::new(end, vec![piece.at(), end.at], left, whole);
    let mut pose = piece.pose;
    turn(&mut plan, piece, &mut pose, end.facing, whole);
    march(battle, piece, &mut plan, &mut pose, end.at)?;
    match battle.obstacle(piece, end) {
        Some(other) => Err(Refusal::Blocked(other.id)),
        None if battle.ground.at(end.at).admits(piece.arm()) => Ok(plan),
        None => Err(Refusal::Impassable(end.at)),
    }
}
