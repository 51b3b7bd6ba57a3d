//! T9: how a battle ends: an army breaks, or breaks off, or night falls. Fresh troops decide what follows.

use serde::{Deserialize, Serialize};

use super::army_morale::{ArmyMorale, is_fresh};
use super::geometry::Point;
use super::state::Verdict;
use super::{Battle, Deed, FieldTask, Phase, Piece, Refusal, aides, phases, sight};
use crate::model::{Arm, FieldEnding};

/// Millimetres that an army goes back when it breaks off.
const RETREATS_BY: i32 = 700;

/// An army's way out of a battle that it has given up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retreat {
    pub rearguard: usize,
    /// The turn at which the army is clear.
    pub clear_at: u32,
}

/// The army that has broken off, if either has.
pub fn in_retreat(battle: &Battle) -> Option<(usize, Retreat)> {
    (0..2).find_map(|army| Some((army, battle.hosts[army].retreat?)))
}

/// The active army's division that is fittest to be left behind.
pub fn best_rearguard(battle: &Battle) -> Option<usize> {
    let steady = |&division: &usize| {
        let troops = battle.division(battle.active, division).troops();
        let fresh = Piece::men_of(troops.iter().copied().filter(|piece| is_fresh(&battle.rules, piece)));
        Piece::men_of(troops.into_iter().filter(|piece| piece.arm() != Arm::Guns && !piece.is_shaken())) + fresh
    };
    (0..battle.divisions[battle.active].len()).filter(|&nth| may_break_off(battle, nth).is_ok()).max_by_key(steady)
}

pub fn may_break_off(battle: &Battle, rearguard: usize) -> Result<(), Refusal> {
    match battle.phase {
        Phase::Deploy => Err(Refusal::WrongPhase),
        _ if battle.verdict.is_some() || in_retreat(battle).is_some() => Err(Refusal::WrongPhase),
        _ if battle.division(battle.active, rearguard).troops().is_empty() => Err(Refusal::NoOrders),
        _ => Ok(()),
    }
}

/// The aides ride to every division: the rearguard is to stand, and the rest to fall back.
pub(super) fn break_off(battle: &mut Battle, rearguard: usize) -> Result<(), Refusal> {
    may_break_off(battle, rearguard)?;
    let army = battle.active;
    for division in 0..battle.divisions[army].len() {
        let Some(here) = battle.division(army, division).place() else { continue };
        let rear = rear_of(battle, here, RETREATS_BY).filter(|_| division != rearguard);
        aides::send(battle, division, rear.map_or(FieldTask::Stand, FieldTask::FallBack), 0)?;
    }
    battle.hosts[army].retreat = Some(Retreat { rearguard, clear_at: battle.turn + battle.rules.retreat_turns });
    sight::note(battle, Deed::BreaksOff { army });
    Ok(())
}

/// So far toward the active army's rear, or as far as the field goes.
pub fn rear_of(battle: &Battle, place: Point, length: i32) -> Option<Point> {
    let way = place.steps_to(place.ahead(battle.hosts[battle.active].forward, -length), 20);
    way.rev().find(|&at| battle.ground.at(at).is_passable())
}

/// None until it is over.
pub fn kind_of(battle: &Battle) -> Option<FieldEnding> {
    let Verdict { victor, broken } = battle.verdict?;
    let beaten = 1 - victor;
    let is_rearguard =
        |piece: &&Piece| battle.hosts[beaten].retreat.is_some_and(|retreat| retreat.rearguard == piece.division);
    let rearguard =
        Piece::men_of(battle.in_hand(beaten).filter(is_rearguard).filter(|piece| !is_fresh(&battle.rules, piece)));
    let fresh = |army| ArmyMorale::of(battle, army).fresh_men;
    let unopposed = fresh(victor).saturating_sub(fresh(beaten) + rearguard);
    Some(match broken {
        true if unopposed * 100 >= Piece::men_of(battle.all_of(beaten)) * battle.rules.collapses_before => {
            FieldEnding::Collapse
        }
        false if battle.hosts[beaten].retreat.is_none() => FieldEnding::StandOff,
        _ => FieldEnding::FightingRetreat,
    })
}

pub(super) fn by_breaking(battle: &Battle) -> Option<Verdict> {
    let over =
        [0, 1].map(|army| ArmyMorale::of(battle, army)).map(|army| army.wastage.checked_sub(army.breaking_point));
    over.iter().any(Option::is_some).then_some(Verdict { victor: usize::from(over[1] <= over[0]), broken: true })
}

/// As a turn ends.
pub(super) fn by_the_clock(battle: &Battle) -> Option<Verdict> {
    let is_night = battle.turn + 1 >= battle.last_turn;
    let victor = match in_retreat(battle) {
        Some((army, retreat)) => (is_night || battle.turn + 1 >= retreat.clear_at).then_some(1 - army),
        None => is_night.then(|| usize::from(!phases::attacker_holds_the_objective(battle))),
    };
    victor.map(|victor| Verdict { victor, broken: false })
}
