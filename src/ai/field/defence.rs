//! What a general does with a division of foot while his army stands on the defensive.

use super::enemy_line::within_the_field;
use super::force::Force;
use super::handling::RESERVE_BEHIND;
use super::survey::FieldSurvey;
use crate::battle::conduct::{ENGAGED, enemies};
use crate::battle::geometry::Point;
use crate::battle::{Battle, FieldTask, Piece, strength};
use crate::model::Arm;

/// Per cent of the enemy's steady foot before it with which a defending division strikes back: by the hex, and with the ruler.
const STRIKES_BACK_AT: [u64; 2] = [115, 340];
/// Millimetres, for a division on no better ground than the enemy's, and for one on better. An enemy so near, and so
/// little beyond its flanks, keeps it from going to help another, and until everyone is needed it goes no farther
/// than the last to do so.
const FACED_WITHIN: [i32; 2] = [520, 800];
const FACED_BEYOND: [i32; 2] = [0, 90];
const SWINGS_IN_FROM: [i32; 2] = [900, 400];
/// Millimetres: from the army, for enemies who count as coming on; and to one side, for their mass to draw a division across.
const COMING_ON: i32 = 440;
const SHIFTS_FOR: i32 = 840;

/// Those who are attacked stand. The rest swing in on the attack, or march across to the wing that it threatens.
/// `threat` is the nearest.
pub fn in_a_defence(battle: &Battle, survey: &FieldSurvey, force: &Force, threat: Option<Point>) -> Option<FieldTask> {
    let foot = || enemies(battle).filter(|enemy| enemy.arm() == Arm::Foot && !battle.is_a_garrison(enemy));
    let near: Vec<&Piece> = foot().filter(|enemy| force.is_within(ENGAGED, enemy.at())).collect();
    let steady = |pieces: &[&Piece]| {
        strength(pieces.iter().copied().filter(|piece| !piece.is_shaken() && piece.arm() == Arm::Foot))
    };
    let is_stronger = steady(&force.pieces) * 100 >= steady(&near) * STRIKES_BACK_AT[battle.measure as usize];
    if force.is_pinned && is_stronger && threat.is_some() {
        return threat.map(FieldTask::Attack);
    } else if force.stands_at_bay() {
        return None;
    }
    let across = battle.hosts[battle.active].forward.turned(90);
    let approaching = foot().filter(|enemy| {
        battle.in_hand(battle.active).any(|own| own.arm() == Arm::Foot && own.at().is_within(COMING_ON, enemy.at()))
    });
    let mass = Point::mean(approaching.map(Piece::at));
    let is_well_posted = |threat: Point| {
        let has_an_edge = |piece: &&&Piece| {
            let ground = &battle.ground;
            ground.level(piece.at()) > ground.level(threat) || ground.at(piece.at()).shelter(&battle.rules).is_some()
        };
        2 * force.pieces.iter().filter(has_an_edge).count() >= force.pieces.len()
    };
    let posted = usize::from(threat.is_some_and(is_well_posted));
    let is_faced = foot().any(|enemy| {
        force.at.along(across, enemy.at()).abs() < force.width / 2 + FACED_BEYOND[posted]
            && force.is_within(FACED_WITHIN[posted], enemy.at())
    });
    let shift = mass.map(|mass| force.at.along(across, mass)).filter(|shift| shift.abs() > SHIFTS_FOR && !is_faced);
    let second_line = |shift: i32| {
        let behind = RESERVE_BEHIND + survey.line.along(survey.forward, force.at).min(0);
        let place = force.at.ahead(across, shift * 2 / 3).ahead(survey.forward, -behind.max(0) / 2);
        FieldTask::Reserve(within_the_field(battle, force.at, place))
    };
    threat
        .filter(|&threat| {
            force.attacks() || !is_faced && (survey.needs_everyone || force.is_within(SWINGS_IN_FROM[posted], threat))
        })
        .map(FieldTask::Attack)
        .or(shift.map(second_line))
}
