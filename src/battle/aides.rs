//! T7: orders ride from the commander, and he moves by hand only what is within his call.

use super::geometry::Point;
use super::soundness::{is_a_bearing, is_near};
use super::task::{Aide, Division, FieldTask};
use super::{Battle, Phase, Piece, Refusal, generals};
use crate::model::{Arm, Fight, Theatre};

/// Millimetres: more than any field is across.
const WIDEST_FRONT: i32 = 10_000;

/// For a new battle, or one that was saved before divisions had tasks. All are then moved by hand.
pub fn list_the_divisions(battle: &mut Battle, theatre: &Theatre, fight: &Fight) {
    for (divisions, army) in battle.divisions.iter_mut().zip(&fight.armies).filter(|(listed, _)| listed.is_empty()) {
        divisions.extend(army.divisions.iter().map(|division| Division {
            name: theatre.command_name(division.id()).into(),
            command: division.id(),
            task: FieldTask::ByHand,
            aides: Vec::new(),
            began_with: 0,
            assaults_at: None,
        }));
    }
}

/// The senior general on the field, by his place in `generals`.
pub fn commander(battle: &Battle, army: usize) -> Option<usize> {
    let is_here = |with: Option<_>| with.is_some_and(|escort| battle.piece(escort).is_on_the_field());
    battle.generals.iter().position(|general| general.army == army && is_here(general.with))
}

/// Where the aides set out: from the commander, or with none from the middle of the army.
pub fn headquarters(battle: &Battle, army: usize) -> Option<Point> {
    let escort = commander(battle, army).and_then(|commander| battle.generals[commander].with);
    escort.map(|escort| battle.piece(escort).at()).or_else(|| Point::mean(battle.army(army).map(Piece::at)))
}

/// Turns for an order that is given now.
pub fn delay_to(battle: &Battle, army: usize, place: Point) -> u32 {
    let from = headquarters(battle, army).filter(|_| !battle.instant_orders && battle.phase != Phase::Deploy);
    let beyond_call = from.map_or(0, |from| from.distance(place) - battle.rules.commanders_call).max(0);
    (beyond_call as u32).div_ceil(battle.rules.aides_ride as u32)
}

pub fn can_be_moved_by_hand(battle: &Battle, piece: &Piece) -> bool {
    battle.task_of(piece) == FieldTask::ByHand || delay_to(battle, piece.army, piece.at()) == 0
}

/// The turn in which the active army's division would have this order.
pub fn plan_task(battle: &Battle, division: usize, task: FieldTask) -> Result<u32, Refusal> {
    let place = battle.division(battle.active, division).place().ok_or(Refusal::NoOrders)?;
    let is_a_battery = |piece: &Piece| piece.division == division && piece.arm() == Arm::Guns && !piece.gone;
    match task {
        FieldTask::Bombard(_) if !battle.all_of(battle.active).any(is_a_battery) => Err(Refusal::NoGuns),
        _ if !is_on_the_map(battle, task) => Err(Refusal::OffTheField),
        _ => Ok(battle.turn + delay_to(battle, battle.active, place)),
    }
}

pub(super) fn is_on_the_map(battle: &Battle, task: FieldTask) -> bool {
    let is_a_line = |facing, front: Option<i32>| {
        is_a_bearing(facing) && front.is_none_or(|front| (0..=WIDEST_FRONT).contains(&front))
    };
    task.place().is_none_or(|at| is_near(at) && battle.ground.contains(at))
        && !matches!(task, FieldTask::Hold { facing, front, .. } if !is_a_line(facing, front))
}

/// An order that would come after a newer one is never obeyed.
pub(super) fn send(battle: &mut Battle, division: usize, task: FieldTask, not_before: u32) -> Result<(), Refusal> {
    let soonest = plan_task(battle, division, task)?;
    let arrives = soonest.max(not_before);
    let aides = &mut battle.divisions[battle.active][division].aides;
    aides.retain(|aide| aide.arrives < arrives);
    aides.push(Aide { task, arrives, is_timed: arrives > soonest });
    deliver(battle);
    Ok(())
}

pub(super) fn deliver(battle: &mut Battle) {
    for division in 0..battle.divisions[battle.active].len() {
        let turn = battle.turn;
        let come = battle.divisions[battle.active][division].aides.extract_if(.., |aide| aide.arrives <= turn);
        if let Some(aide) = come.last() {
            take_up(battle, division, aide.task);
        }
    }
}

pub(super) fn take_up(battle: &mut Battle, division: usize, task: FieldTask) {
    let army = battle.active;
    let began_with = Piece::men_of(battle.division(army, division).troops());
    let own = &mut battle.divisions[army][division];
    (own.task, own.began_with) = (task, began_with);
    let pieces = battle.pieces.iter_mut().filter(|piece| (piece.army, piece.division) == (army, division));
    pieces.for_each(|piece| piece.post = None);
    if matches!(task, FieldTask::Attack(_)) {
        generals::leave_the_commander_behind(battle, division);
    }
}
