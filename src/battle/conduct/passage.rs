//! F6, the passage of lines. With the ruler, an attack that finds a line of its own army in the way goes through it, and
//! that line keeps its fire to let it.

use super::foot_places::screen_before;
use super::front::{Front, enemies};
use super::steering::good_charges;
use super::{horse, shock};
use crate::battle::{Action, Battle, FieldTask, Piece, PieceId, melee};
use crate::model::{Arm, Measure};

/// Per cent of the weight of a line that is itself attacking, which foot needs to take its place.
const RELIEVES_AT: u64 = 135;
/// Millimetres: to the line in its way, and beyond it that it may halt.
const CLOSE_BEHIND: i32 = 130;
const CLEAR_OF_IT: [i32; 3] = [60, 45, 28];
/// From any enemy, for the place where it halts.
const NO_NEARER: i32 = 60;

pub struct Passage {
    pub action: Action,
    pub through: Vec<PieceId>,
}

pub fn passage(battle: &Battle, front: &Front, piece: &Piece) -> Option<Passage> {
    let may_pass = battle.measure == Measure::Ruler && front.attacks() && piece.is_formed_up();
    let makes_way = |passage: &Passage| {
        !passage.through.is_empty() && passage.through.iter().all(|&id| makes_way(battle, battle.piece(id), piece))
    };
    match piece.arm() {
        _ if !may_pass => None,
        Arm::Guns => None,
        Arm::Horse => charges(battle, front, piece).find(makes_way),
        Arm::Foot => {
            let screen = screen_before(battle, piece, front.forward)?;
            charges(battle, front, piece).chain(marches(battle, front, piece, screen)).find(makes_way)
        }
    }
}

fn makes_way(battle: &Battle, friend: &Piece, piece: &Piece) -> bool {
    let is_weaker = || melee::weight(battle, piece) * 100 >= melee::weight(battle, friend) * RELIEVES_AT;
    match battle.task_of(friend) {
        FieldTask::ByHand => false,
        _ if battle.is_a_garrison(friend) => false,
        FieldTask::Attack(_) if friend.arm() == piece.arm() => is_weaker(),
        _ => true,
    }
}

fn charges<'a>(battle: &'a Battle, front: &'a Front, piece: &'a Piece) -> impl Iterator<Item = Passage> + 'a {
    let needs = move |target: &Piece| match piece.arm() {
        Arm::Horse if horse::is_in_bounds(front, piece, target.at()) => horse::charges_at(front, target),
        Arm::Horse => u32::MAX,
        _ => shock::charges_at(battle, front, piece, target),
    };
    good_charges(battle, piece, true, needs)
        .map(|(_, plan, target)| Passage { action: Action::Charge { piece: piece.id, target }, through: plan.passes })
}

fn marches<'a>(
    battle: &'a Battle,
    front: &'a Front,
    piece: &'a Piece,
    screen: &'a Piece,
) -> impl Iterator<Item = Passage> + 'a {
    let lead = piece.at().along(front.forward, screen.at());
    let goes_on = front.task.place().is_some_and(|place| screen.at().along(front.forward, place) > 0);
    CLEAR_OF_IT.into_iter().filter(move |_| goes_on && lead <= CLOSE_BEHIND).filter_map(move |beyond| {
        let to = piece.at().ahead(front.forward, lead + beyond);
        let plan = battle.plan_move(piece.id, piece.pose.formation, to, None).ok()?;
        let action = plan.as_move(piece.id, None);
        enemies(battle).all(|it| !it.at().is_within(NO_NEARER, to)).then_some(Passage { action, through: plan.passes })
    })
}
