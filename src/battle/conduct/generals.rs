//! A general rides to whoever of his troops most needs rallying, and otherwise keeps out of the fire. The commander
//! goes only where the player sends him.

use crate::battle::{Action, BattleSeat, FieldTask, Morale, Piece, aides, generals};

/// Millimetres from the enemy: out of musket shot, and within a ride of the line.
const WATCHES_FROM: i32 = 330;

pub fn ride(battle: &mut BattleSeat) {
    let (army, commander) = (battle.active, aides::commander(battle, battle.active));
    for general in (0..battle.generals.len()).filter(|&general| Some(general) != commander) {
        let own = &battle.generals[general];
        let is_led = own.with.is_some_and(|escort| battle.task_of(battle.piece(escort)) != FieldTask::ByHand);
        if !is_led || own.with != own.set_out_from {
            continue;
        }
        let division = battle.divisions[army].iter().position(|division| division.command == own.command);
        let free = |piece: &&Piece| {
            let mut others = battle.generals.iter().enumerate().filter(|(other, _)| *other != general);
            division.is_none_or(|division| piece.division == division)
                && generals::may_ride(battle, general, piece.id).is_ok()
                && others.all(|(_, other)| other.with != Some(piece.id))
        };
        let need = |piece: &&Piece| {
            let wavering = |friend: &&Piece| {
                friend.morale > Morale::Steady && friend.at().distance(piece.at()) <= battle.rules.rally_range
            };
            let danger = battle.army(1 - army).map(|enemy| enemy.at().distance(piece.at())).min();
            let worth_saving = piece.men * 2 > piece.full;
            let morale = if worth_saving { piece.morale } else { Morale::Steady };
            (morale, battle.army(army).filter(wavering).count(), -(danger.unwrap_or(0) - WATCHES_FROM).abs())
        };
        let best = battle.army(army).filter(free).max_by_key(need).map(|piece| piece.id);
        if let Some(piece) = best.filter(|&piece| own.with != Some(piece)) {
            battle.obey(Action::Ride { general, piece });
        }
    }
}
