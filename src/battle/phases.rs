//! From phase to phase and turn to turn, until an army breaks or night falls.

use super::{Battle, Deed, Phase, Piece, aides, conduct, ending, fire, generals, melee, morale, shore, sight};
use crate::model::Arm;

/// Does what the phase does by itself, and goes on to the next in which a player has something to decide.
pub(super) fn end_phase(battle: &mut Battle) {
    loop {
        match battle.phase {
            Phase::Fire => {
                fire::fire_at_will(battle);
                sight::look_around(battle);
            }
            Phase::Melee => melee::fight_melees(battle),
            Phase::Rally => morale::rally(battle),
            Phase::Deploy => {
                // Where the staff had first drawn an army up is worth no mark.
                battle.outlooks.iter_mut().for_each(|outlook| outlook.sightings.clear());
                sight::look_around(battle);
            }
            Phase::Move => conduct::manoeuvre(battle),
        }
        battle.verdict = ending::by_breaking(battle);
        if battle.verdict.is_none() {
            next_phase(battle);
        }
        if battle.verdict.is_none() && battle.phase == Phase::Fire {
            conduct::choose_fire(battle);
        }
        if battle.verdict.is_some() || has_a_decision(battle) {
            return;
        }
    }
}

fn has_a_decision(battle: &Battle) -> bool {
    let mut pieces = battle.in_hand(battle.active);
    match battle.phase {
        Phase::Deploy if battle.hosts[battle.active].surprised => false,
        Phase::Deploy | Phase::Move => pieces.next().is_some(),
        Phase::Fire => pieces.any(|piece| fire::has_a_target(battle, piece)),
        Phase::Melee | Phase::Rally => false,
    }
}

fn next_phase(battle: &mut Battle) {
    let sequence = Phase::sequence(battle.measure);
    match (battle.phase, battle.active) {
        (Phase::Deploy, 1) => battle.active = 0,
        (Phase::Deploy, _) => begin_turn(battle, 0),
        (Phase::Rally, 0) => begin_turn(battle, 1),
        (Phase::Rally, _) => {
            battle.verdict = ending::by_the_clock(battle);
            if battle.verdict.is_none() {
                battle.turn += 1;
                begin_turn(battle, 0);
            }
        }
        (phase, _) => {
            battle.phase = sequence[sequence.iter().position(|&other| other == phase).map_or(0, |place| place + 1)]
        }
    }
}

fn begin_turn(battle: &mut Battle, army: usize) {
    battle.active = army;
    battle.phase = Phase::sequence(battle.measure)[0];
    for id in battle.all_of(army).map(|piece| piece.id).collect::<Vec<_>>() {
        let piece = battle.piece(id);
        if piece.due.is_some_and(|due| due <= battle.turn)
            && let Some(pose) = battle.room_near(piece, piece.pose, 300, |pose| shore::is_ashore(battle, piece, pose))
        {
            battle.piece_mut(id).pose = pose;
            battle.piece_mut(id).due = None;
            sight::note(battle, Deed::Enters(id));
        }
        battle.piece_mut(id).turn = Default::default();
    }
    battle.generals_have_moved = false;
    generals::remount_generals(battle);
    sight::look_around(battle);
    conduct::review(battle);
    aides::deliver(battle);
}

/// With more men in good order near it than the defender has.
pub fn attacker_holds_the_objective(battle: &Battle) -> bool {
    let is_near = |piece: &&Piece| piece.at().distance(battle.objective) <= battle.rules.objective_range;
    let holding = |army| Piece::men_of(battle.in_hand(army).filter(|piece| piece.arm() != Arm::Guns).filter(is_near));
    holding(0) > holding(1)
}
