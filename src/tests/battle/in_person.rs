//! What the computer's commander does with his own hand.

use super::*;
use crate::ai::field::trials::{Matchup, compare_levels, stock_battle};
use crate::ai::field::{fight_out, give_orders, play_phase};
use crate::battle::Formation::*;
use crate::battle::{Action, Battle, Phase, Piece, fire};
use crate::game::Level;
use crate::model::Arm;
use crate::tests::kit::parade::*;

fn is_by_hand(action: &Action) -> bool {
    matches!(action, Action::Move { .. } | Action::Charge { .. })
}

#[test]
fn the_cadet_leads_a_charge_that_the_general_and_the_marshal_would_not() {
    let charges = |level| {
        let horse = Parade::new(Measure::Ruler).blue(HEAVY_HORSE, Line, OPEN_GROUND);
        let mut battle = horse.red(HEAVY_HORSE, Line, north_of(OPEN_GROUND, 250)).battle();
        battle.pieces[1].men += 40;
        battle.pieces[1].full += 40;
        give_orders(&mut battle, level, 0);
        battle.actions.contains(&Action::Charge { piece: FIRST, target: SECOND })
    };
    assert_eq!([Level::Cadet, Level::General, Level::Marshal].map(charges), [true, false, false]);
}

#[test]
fn the_marshal_moves_pieces_by_hand_in_the_fight_and_the_general_none() {
    for measure in MEASURES {
        let mut battle = Matchup::even(1, 12_000).game(1).set_out(measure).unwrap();
        let mut by_hand = [0, 0];
        while battle.verdict.is_none() {
            let (army, phase, before) = (battle.active, battle.phase, battle.actions.len());
            play_phase(&mut battle, [Level::General, Level::Marshal][army], 1);
            by_hand[army] +=
                battle.actions[before..].iter().filter(|it| phase == Phase::Move && is_by_hand(it)).count();
        }
        assert!(by_hand[0] == 0 && by_hand[1] > 5, "{measure:?} {by_hand:?}");
    }
}

#[test]
fn fire_that_the_computer_holds_for_a_move_is_free_again_afterwards() {
    let mut battle = Matchup::even(2, 12_000).game(1).set_out(Measure::Ruler).unwrap();
    let mut held = 0;
    while battle.verdict.is_none() {
        let (army, phase) = (battle.active, battle.phase);
        play_phase(&mut battle, [Level::Cadet, Level::Marshal][army], 1);
        let holding = battle.in_hand(army).filter(|piece| piece.holds_fire).count();
        assert!(phase == Phase::Fire || holding == 0, "turn {}", battle.turn);
        held += holding;
    }
    assert!(held > 0);
}

#[test]
fn the_general_sites_his_guns_to_see_more_than_the_cadets() {
    let with_a_target = |level| {
        let count = |field| {
            let mut battle = Matchup::even_anywhere(field).game(1).set_out(Measure::Hex).unwrap();
            play_phase(&mut battle, Level::Idle, 0);
            play_phase(&mut battle, level, 0);
            battle.in_hand(0).filter(|piece| piece.arm() == Arm::Guns && fire::has_a_target(&battle, piece)).count()
        };
        (0..6).map(count).sum::<usize>()
    };
    assert!(with_a_target(Level::General) > with_a_target(Level::Cadet));
}

#[test]
fn troops_that_the_scenario_has_posted_are_not_drawn_up_afresh() {
    let places = |battle: &Battle| battle.pieces.iter().map(Piece::at).collect::<Vec<_>>();
    let mut battle = stock_battle("ligny-1815", 1);
    let posted = places(&battle);
    (0..2).for_each(|_| play_phase(&mut battle, Level::General, 0));
    assert!(battle.phase != Phase::Deploy && places(&battle) == posted);
}

#[test]
fn a_battle_fought_by_hand_is_the_same_when_its_orders_are_repeated() {
    for measure in MEASURES {
        let opening = Matchup::even(3, 12_000).game(1).set_out(measure).unwrap();
        let (mut fought, mut again) = (opening.clone(), opening);
        fight_out(&mut fought, [Level::Marshal, Level::Cadet], 1);
        fought.actions.iter().for_each(|&action| again.act(action).unwrap());
        assert!(again == fought);
    }
}

#[test]
fn the_marshal_beats_the_general_more_often_than_not() {
    let levels = [Level::Marshal, Level::General];
    let wins: u32 = MEASURES.iter().flat_map(|&measure| compare_levels(measure, levels, 0..16).wins).sum();
    assert!(wins > 32, "{wins} of 64");
}
