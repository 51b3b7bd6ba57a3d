//! The staff's doctrine: keep a line, deploy from column, site the guns, go for flanks and hold a reserve. Squares
//! are left to the standing reaction.

use crate::battle::geometry::{Heading, Point};
use crate::battle::{Action, Battle, Formation, Morale, Piece, PieceId};
use crate::model::{Arm, Measure};

/// Millimetres from the nearest enemy.
const DEPLOY_WITHIN: i32 = 300;
const FIREFIGHT: i32 = 130;
const GUN_RANGE: i32 = 520;
const RESERVE_DISTANCE: i32 = 380;
const HORSE_WAITS_AT: i32 = 300;
/// How far a piece of the line may get ahead of the rest.
const AHEAD_OF_THE_LINE: i32 = 70;
/// Chances in 100 that are worth a charge.
const FOOT_CHARGES_AT: u32 = 70;
const HORSE_CHARGES_AT: u32 = 55;
/// The army's wastage, per cent, at which the reserve goes in.
const RESERVE_GOES_IN_AT: u64 = 6;

/// With the ruler, line infantry that fires cannot move, so it holds its fire to charge or to close the range.
pub fn choose_fire(battle: &mut Battle) {
    for id in own_pieces(battle) {
        let piece = battle.piece(id);
        let closing = battle.measure == Measure::Ruler
            && piece.arm() == Arm::Foot
            && !piece.is_shaken()
            && nearest_enemy(battle, piece).is_some_and(|enemy| {
                let deploying = piece.pose.formation != Formation::Line && enemy.arm() != Arm::Horse;
                deploying
                    || battle.odds(piece, piece.pose, enemy).chance >= FOOT_CHARGES_AT && enemy.arm() != Arm::Horse
                    || presses_on(battle) && battle.gap(piece, enemy) > FIREFIGHT
            });
        let _ = battle.act(Action::HoldFire { piece: id, hold: closing });
    }
}

pub fn manoeuvre(battle: &mut Battle) {
    let mut pieces = own_pieces(battle);
    // The front moves first, and makes room for those behind.
    pieces.sort_by_key(|&id| -advance_of(battle, battle.piece(id)));
    let mut line: Vec<i32> = pieces
        .iter()
        .map(|&id| battle.piece(id))
        .filter(|piece| piece.arm() == Arm::Foot)
        .map(|piece| advance_of(battle, piece))
        .collect();
    let reserve_behind =
        line.get(line.len() - line.len() / 5).copied().filter(|_| battle.wastage(battle.active) < RESERVE_GOES_IN_AT);
    line.truncate(line.len().div_ceil(2));
    let line = line.get(line.len() / 2).copied().unwrap_or(i32::MAX / 2);
    for id in pieces {
        let piece = battle.piece(id);
        let in_reserve = piece.arm() == Arm::Foot
            && reserve_behind
                .is_some_and(|behind| advance_of(battle, piece) <= behind && behind < line - AHEAD_OF_THE_LINE);
        let action = best_charge(battle, piece).or_else(|| match (piece.arm(), nearest_enemy(battle, piece)) {
            (_, None) => step(battle, piece, marching_order(piece), battle.objective, None),
            (Arm::Foot, Some(enemy)) => foot(battle, piece, enemy, line, in_reserve),
            (Arm::Horse, Some(enemy)) => horse(battle, piece, enemy, line),
            (Arm::Guns, Some(enemy)) => guns(battle, piece, enemy),
        });
        if let Some(action) = action {
            battle.act(action).expect("it has just been planned");
        }
    }
}

fn own_pieces(battle: &Battle) -> Vec<PieceId> {
    battle.army(battle.active).filter(|piece| piece.takes_orders()).map(|piece| piece.id).collect()
}

fn advance_of(battle: &Battle, piece: &Piece) -> i32 {
    battle.no_mans_land.along(battle.hosts[piece.army].forward, piece.at())
}

fn nearest_enemy<'a>(battle: &'a Battle, piece: &Piece) -> Option<&'a Piece> {
    battle
        .army(1 - piece.army)
        .filter(|enemy| enemy.morale < Morale::Routed)
        .min_by_key(|enemy| enemy.at().distance(piece.at()))
}

/// The attacker always does. The defender stands until he has the upper hand, or has lost what he defends.
fn presses_on(battle: &Battle) -> bool {
    let strength = |army| {
        battle
            .army(army)
            .filter(|piece| piece.takes_orders())
            .map(|piece| u64::from(piece.men) * u64::from(piece.skill))
            .sum::<u64>()
    };
    battle.active == 0 || strength(1) * 10 > strength(0) * 12 || battle.attacker_holds_the_objective()
}

fn marching_order(piece: &Piece) -> Formation {
    match piece.arm() {
        Arm::Foot => Formation::Column,
        Arm::Horse => piece.pose.formation,
        Arm::Guns => Formation::Limbered,
    }
}

fn best_charge(battle: &Battle, piece: &Piece) -> Option<Action> {
    let worth_it = if piece.arm() == Arm::Horse { HORSE_CHARGES_AT } else { FOOT_CHARGES_AT };
    let targets = battle.army(1 - piece.army).filter(|enemy| enemy.morale < Morale::Routed);
    let untaken = targets.filter(|enemy| battle.army(piece.army).all(|friend| friend.turn.charging != Some(enemy.id)));
    let odds = untaken.filter_map(|enemy| {
        let plan = battle.plan_charge(piece.id, enemy.id).ok().filter(|plan| plan.passes.is_empty())?;
        Some((battle.odds(piece, plan.pose, enemy).chance, enemy.id))
    });
    odds.max().filter(|best| best.0 >= worth_it).map(|(_, target)| Action::Charge { piece: piece.id, target })
}

/// The move that gets nearest to a point without disordering friends, going round them if need be.
fn step(battle: &Battle, piece: &Piece, formation: Formation, to: Point, facing: Option<Heading>) -> Option<Action> {
    let (heading, length) = (piece.at().heading_to(to), piece.at().distance(to));
    let swerves: &[i32] = if battle.measure == Measure::Hex || length == 0 { &[0] } else { &[0, 30, -30, 65, -65] };
    let plans = swerves.iter().filter_map(|&swerve| {
        let aim = if swerve == 0 { to } else { piece.at().ahead(heading.turned(swerve), length) };
        let plan = battle.plan_toward(piece.id, formation, aim, facing).ok().filter(|plan| plan.passes.is_empty())?;
        Some((plan.pose.at.distance(to) + swerve.abs() / 4, plan.pose.at))
    });
    plans.min_by_key(|plan| plan.0).map(|(_, to)| Action::Move { piece: piece.id, formation, to, facing })
}

/// Turns as far as it can toward the enemy, in this formation if there is room for it.
fn face(battle: &Battle, piece: &Piece, formation: Formation, enemy: &Piece) -> Option<Action> {
    let turn = piece.pose.facing.turn_to(piece.at().heading_to(enemy.at()));
    let turns = [turn, turn / 2, 0].map(|turn| Some(piece.pose.facing.turned(turn)));
    let needed = formation != piece.pose.formation || turn.abs() > battle.arc(piece) * 2 / 3;
    [formation, piece.pose.formation]
        .into_iter()
        .filter(|_| needed)
        .flat_map(|formation| turns.map(|facing| (formation, facing)))
        .find_map(|(formation, facing)| {
            battle.plan_move(piece.id, formation, piece.at(), facing).ok().map(|_| Action::Move {
                piece: piece.id,
                formation,
                to: piece.at(),
                facing,
            })
        })
}

fn foot(battle: &Battle, piece: &Piece, enemy: &Piece, line: i32, in_reserve: bool) -> Option<Action> {
    let (gap, toward) = (battle.gap(piece, enemy), piece.at().heading_to(enemy.at()));
    if piece.pose.formation == Formation::Square
        && enemy.arm() == Arm::Horse
        && enemy.takes_orders()
        && gap < HORSE_WAITS_AT
    {
        return None;
    }
    let can_fire = battle.volleys(piece).next().is_some();
    if can_fire && (gap <= FIREFIGHT || !presses_on(battle)) || piece.is_shaken() && gap < DEPLOY_WITHIN {
        return face(battle, piece, Formation::Line, enemy);
    }
    let near_the_front = advance_of(battle, piece) > line - AHEAD_OF_THE_LINE;
    if in_reserve && gap < RESERVE_DISTANCE || !presses_on(battle) && near_the_front && gap > DEPLOY_WITHIN {
        return face(battle, piece, if in_reserve { Formation::Column } else { Formation::Line }, enemy)
            .filter(|_| !in_reserve);
    }
    let formation = if gap <= DEPLOY_WITHIN && near_the_front || gap <= 2 * FIREFIGHT {
        Formation::Line
    } else {
        Formation::Column
    };
    // A line that is already formed and near the enemy keeps its formation.
    let formation =
        if piece.pose.formation == Formation::Line && gap < 2 * DEPLOY_WITHIN { Formation::Line } else { formation };
    let leash = if gap > DEPLOY_WITHIN && battle.turn < battle.last_turn / 2 {
        (line + AHEAD_OF_THE_LINE + 100 - advance_of(battle, piece)).max(0)
    } else {
        gap
    };
    let to = piece.at().ahead(toward, (gap - FIREFIGHT / 2).max(60).min(leash));
    let facing = Some(toward).filter(|_| battle.measure == Measure::Hex);
    step(battle, piece, formation, to, facing)
        .or_else(|| step(battle, piece, marching_order(piece), to, facing))
        .or_else(|| face(battle, piece, formation, enemy))
}

/// Waits on its wing until the lines meet, then works round to a flank.
fn horse(battle: &Battle, piece: &Piece, enemy: &Piece, line: i32) -> Option<Action> {
    let forward = battle.hosts[piece.army].forward;
    let engaged = battle.wastage(0) + battle.wastage(1) > 2;
    if piece.is_shaken() || !engaged && advance_of(battle, piece) > line - AHEAD_OF_THE_LINE {
        return face(battle, piece, piece.pose.formation, enemy);
    }
    let side = if enemy.at().along(enemy.pose.facing.turned(90), piece.at()) >= 0 { 110 } else { -110 };
    let to = if engaged {
        enemy.at().ahead(enemy.pose.facing.turned(side), HORSE_WAITS_AT - 60)
    } else {
        piece.at().ahead(forward, line.min(5000) - advance_of(battle, piece))
    };
    let facing = Some(to.heading_to(enemy.at()));
    step(battle, piece, piece.pose.formation, to, facing)
        .or_else(|| step(battle, piece, piece.pose.formation, to, None))
}

fn guns(battle: &Battle, piece: &Piece, enemy: &Piece) -> Option<Action> {
    let in_view = |enemy: &&Piece| {
        enemy.takes_orders() && battle.gap(piece, enemy) <= GUN_RANGE && battle.has_clear_shot(piece, enemy.at())
    };
    match battle.army(1 - piece.army).filter(in_view).min_by_key(|enemy| enemy.at().distance(piece.at())) {
        _ if piece.pose.formation == Formation::Unlimbered && battle.volleys(piece).next().is_some() => None,
        Some(target) => face(battle, piece, Formation::Unlimbered, target),
        None if battle.gap(piece, enemy) < DEPLOY_WITHIN => None,
        None if piece.pose.formation == Formation::Unlimbered => face(battle, piece, Formation::Limbered, enemy),
        None => step(battle, piece, Formation::Limbered, piece.at().toward(enemy.at(), 1, 3), None),
    }
}
