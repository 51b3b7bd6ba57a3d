//! From what a piece wants to an action that the rules allow.

use super::way::{is_open, way_round};
use crate::battle::geometry::{Heading, Point};
use crate::battle::{Action, Battle, Formation, Morale, Piece, PieceId, Plan, Pose, fire, melee};
use crate::model::{Arm, Measure};

/// Degrees by which a march with the ruler may turn aside for friends in its way. Foot in line takes only the
/// first two.
const SWERVES: [i32; 4] = [30, -30, 65, -65];
/// Degrees off its front beyond which a line cuts its march short, to have time to wheel back.
const ASKEW: i32 = 18;
/// Millimetres that are not worth a move.
const NEAR_ENOUGH: i32 = 22;
/// How far ahead the way must be clear, and how far aside a piece goes to find it so.
const LOOKS_AHEAD: i32 = 90;
const WIDEST_SIDESTEP: i32 = 260;
/// In hexes.
const LONGEST_MOVE: usize = 5;

/// Enemies who may be within its reach. No two pieces charge the same one.
pub fn open_to_a_charge<'a>(battle: &'a Battle, piece: &'a Piece) -> impl Iterator<Item = &'a Piece> {
    let reach = if piece.arm() == Arm::Horse { 430 } else { 250 };
    battle.army(1 - piece.army).filter(move |enemy| {
        enemy.morale < Morale::Routed && enemy.at().is_within(reach, piece.at()) && !battle.is_being_charged(enemy)
    })
}

/// Each that has the chance it `needs` against its target, with that chance.
pub fn good_charges<'a>(
    battle: &'a Battle,
    piece: &'a Piece,
    passes_friends: bool,
    needs: impl Fn(&Piece) -> u32 + 'a,
) -> impl Iterator<Item = (u32, Plan, PieceId)> + 'a {
    open_to_a_charge(battle, piece).filter_map(move |enemy| {
        let plan = battle.plan_charge(piece.id, enemy.id).ok().filter(|it| it.passes.is_empty() != passes_friends)?;
        let chance = melee::odds(battle, piece, plan.pose, enemy).chance;
        (chance >= needs(enemy)).then_some((chance, plan, enemy.id))
    })
}

/// Of those that pass through no friends.
pub fn best_charge(battle: &Battle, piece: &Piece, needs: impl Fn(&Piece) -> u32) -> Option<Action> {
    let best = good_charges(battle, piece, false, needs).max_by_key(|(chance, plan, id)| (*chance, -plan.total(), *id));
    best.map(|(.., target)| Action::Charge { piece: piece.id, target })
}

/// The next move on the way to a point, which may lie round a farm or over a bridge.
pub fn march(
    battle: &Battle,
    piece: &Piece,
    formation: Formation,
    to: Point,
    facing: Option<Heading>,
) -> Option<Action> {
    let Some(way) = way_round(battle, piece, to) else { return march_straight(battle, piece, formation, to, facing) };
    let reached = |&hex: &Point| battle.plan_move(piece.id, formation, hex, None).ok();
    let by_hex = way.iter().take(LONGEST_MOVE).rev().filter(|_| battle.measure == Measure::Hex).find_map(reached);
    let in_plain_view = || way.iter().take(2 * LONGEST_MOVE).rfind(|&&hex| is_open(battle, piece, hex));
    by_hex
        .map(|plan| plan.as_move(piece.id, None))
        .or_else(|| march_straight(battle, piece, formation, *in_plain_view()?, None))
}

/// The move that gets nearest to a point without disordering friends, going round them if need be. It turns to
/// `facing` if it has the time. None if it would change nothing.
fn march_straight(
    battle: &Battle,
    piece: &Piece,
    formation: Formation,
    to: Point,
    facing: Option<Heading>,
) -> Option<Action> {
    let (heading, length) = (piece.at().heading_to(to), piece.at().distance(to));
    let toward = |aim: Point, facing| {
        battle.plan_toward(piece.id, formation, aim, facing).ok().filter(|plan| plan.passes.is_empty())
    };
    let worthwhile = |plan: &Plan| formation != piece.pose.formation || plan.pose.at.distance(to) < length;
    if length < NEAR_ENOUGH {
        return None;
    } else if battle.measure == Measure::Hex {
        return toward(to, facing).filter(worthwhile).map(|plan| plan.as_move(piece.id, facing));
    }
    let gain = |plan: &Plan| length - plan.pose.at.distance(to);
    let straight = toward(to, None);
    let plan = if straight.as_ref().is_some_and(|plan| plan.pose.at == to || plan.left() < NEAR_ENOUGH) {
        straight
    } else {
        let widest = if formation == Formation::Line && piece.arm() == Arm::Foot { 2 } else { SWERVES.len() };
        let aims = SWERVES[..widest].iter().map(|&swerve| piece.at().ahead(heading.turned(swerve), length));
        aims.filter_map(|aim| toward(aim, None)).chain(straight).max_by_key(gain)
    };
    let plan = plan.filter(worthwhile)?;
    let turned = facing.and_then(|_| battle.plan_move(piece.id, formation, plan.pose.at, facing).ok());
    let turns = turned.is_some_and(|plan| plan.passes.is_empty());
    let is_askew = |facing: &Heading| formation == Formation::Line && plan.pose.facing.turn_to(*facing).abs() > ASKEW;
    let dressed = facing.filter(|facing| !turns && piece.arm() == Arm::Foot && is_askew(facing));
    match dressed.and_then(|_| toward(plan.pose.at, facing)).filter(|shorter| gain(shorter) > NEAR_ENOUGH) {
        Some(shorter) => Some(shorter.as_move(piece.id, facing)),
        None => Some(plan.as_move(piece.id, facing.filter(|_| turns))),
    }
}

/// With the ruler, for foot that has friends in its way: toward the nearest place to one side from which it can go ahead.
pub fn sidestep(battle: &Battle, piece: &Piece, to: Point) -> Option<Action> {
    let (ahead, formation) = (piece.at().heading_to(to), piece.pose.formation);
    let is_clear_from = |from: &Point| {
        let lane = (0..=3).map(|step| Pose { at: from.ahead(ahead, step * LOOKS_AHEAD / 3), facing: ahead, formation });
        lane.into_iter().all(|pose| battle.has_room_for(piece, pose))
    };
    if battle.measure == Measure::Hex || to.is_within(NEAR_ENOUGH, piece.at()) || is_clear_from(&piece.at()) {
        return None;
    }
    let aside = |step: i32| [90, -90].map(|turn| piece.at().ahead(ahead.turned(turn), step * 20).ahead(ahead, -10));
    let step = |gap: Point| {
        let plan = battle.plan_toward(piece.id, formation, gap, Some(piece.pose.facing)).ok()?;
        (plan.passes.is_empty() && !plan.pose.at.is_within(10, piece.at()))
            .then(|| plan.as_move(piece.id, Some(piece.pose.facing)))
    };
    (1..=WIDEST_SIDESTEP / 20).flat_map(aside).filter(is_clear_from).take(3).find_map(step)
}

/// Turns as far as it can toward a point, in this formation if there is room for it. None if it is so already.
pub fn face(battle: &Battle, piece: &Piece, formation: Formation, toward: Point) -> Option<Action> {
    let turn = piece.turn_toward(toward);
    let askew = turn.abs() > (fire::arc(battle, piece) * 2 / 3).min(40) && formation != Formation::Square;
    let mut formations = [(formation, formation != piece.pose.formation), (piece.pose.formation, askew)].into_iter();
    formations.find_map(|(formation, needed)| {
        [turn, turn / 2, 0].into_iter().filter(|_| needed).find_map(|turn| {
            let facing = Some(piece.pose.facing.turned(turn));
            let plan = battle.plan_move(piece.id, formation, piece.at(), facing).ok()?;
            (plan.pose != piece.pose).then(|| plan.as_move(piece.id, facing))
        })
    })
}
