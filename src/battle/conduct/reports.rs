//! As his army's turn begins, a general judges whether his task is done or beyond him, and says so.

use super::front::{THE_PLACE, enemies, is_passed_by};
use super::shock;
use crate::battle::geometry::Point;
use crate::battle::task::{Report, main_body};
use crate::battle::{Battle, Deed, FieldTask, Piece, aides, ending, sight};

/// Per cent of the men that it began with, under which an attack is given up, and a defence asks for help.
const GIVES_UP: u64 = 40;
const ASKS_FOR_HELP: u64 = 70;
/// Millimetres from a place at which it is there, and that it goes back to rally.
const THERE: i32 = 130;
const RALLIES_BEHIND: i32 = 340;

pub fn review(battle: &mut Battle) {
    let army = battle.active;
    if battle.divisions[army].iter().all(|division| division.task == FieldTask::ByHand) {
        return;
    }
    let view = battle.view(army);
    for division in 0..view.divisions[army].len() {
        let men = Piece::men_of(view.division(army, division).troops());
        let own = &mut battle.divisions[army][division];
        own.began_with = own.began_with.max(men);
        own.assaults_at = shock::hour_of_the_assault(&view, division);
        let Some((report, next)) = judge(&view, division) else { continue };
        own.began_with = men;
        if let Some(piece) = view.army(army).find(|piece| piece.division == division) {
            sight::note(battle, Deed::Reports { piece: piece.id, report });
        }
        next.into_iter().for_each(|task| aides::take_up(battle, division, task));
    }
}

/// With the task that he then takes up.
fn judge(battle: &Battle, nth: usize) -> Option<(Report, Option<FieldTask>)> {
    let (army, forward) = (battle.active, battle.hosts[battle.active].forward);
    let (division, troops) = (&battle.divisions[army][nth], battle.division(army, nth).troops());
    let here = battle.division(army, nth).place()?;
    let is_under = |share| Piece::men_of(troops.iter().copied()) * 100 < division.began_with * share;
    let has_come_to = |place: Point| {
        let body = main_body(&troops);
        here.is_within(THE_PLACE, place) && body.iter().any(|piece| piece.at().is_within(THERE / 2, place))
            || here.is_within(THERE, place) && !body.is_empty()
    };
    let hold = |middle| Some(FieldTask::Hold { middle, facing: forward, front: None });
    match division.task {
        FieldTask::ByHand => None,
        FieldTask::Attack(_) if is_under(GIVES_UP) => {
            let rear = ending::rear_of(battle, here, RALLIES_BEHIND);
            Some((Report::Repulsed, Some(rear.map_or(FieldTask::Stand, FieldTask::FallBack))))
        }
        FieldTask::Attack(place) => {
            let mut left = enemies(battle).filter(|enemy| !is_passed_by(battle, division.task, enemy));
            let is_clear = left.all(|enemy| !enemy.at().is_within(THE_PLACE, place));
            (is_clear && has_come_to(place)).then(|| (Report::Carried, hold(place)))
        }
        // Those who were to rally there have run past it, and the rest are not to go forward alone.
        FieldTask::FallBack(place) if is_under(ASKS_FOR_HELP) && here.along(forward, place) > THERE => {
            Some((Report::FallenBack, Some(FieldTask::Stand)))
        }
        FieldTask::FallBack(place) => has_come_to(place).then(|| (Report::FallenBack, hold(place))),
        _ => is_under(ASKS_FOR_HELP).then_some((Report::HardPressed, None)),
    }
}
