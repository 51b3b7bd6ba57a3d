//! T3, T8: an attack closes, fires and goes in, and fresh troops pass through those who are spent.

use super::tasks::pass;
use super::*;
use crate::ai::field::play_phase;
use crate::ai::field::trials::stock_battle;
use crate::battle::Formation::*;
use crate::battle::geometry::Point;
use crate::battle::{Action, Battle, Deed, FieldTask, Morale, PieceId, fire, melee};
use crate::game::Level;
use crate::model::Arm;
use crate::tests::kit::parade::*;

/// Nobody is hit or shaken, so that only the generals' choices show.
const BLANKS: &str = "battle: (foot_hits: (close: 1, long: 1))";

fn attack(battle: &mut Battle, division: usize, place: Point) {
    battle.act(Action::Task { division, task: FieldTask::Attack(place) }).unwrap();
}

fn wear(battle: &mut Battle, id: PieceId, per_cent: u32) {
    let piece = &mut battle.pieces[id.index()];
    piece.men -= piece.full * per_cent / 100;
}

fn first_charge(battle: &Battle, by: PieceId) -> Option<u32> {
    let is_it = |told: &&(u32, Deed)| matches!(told.1, Deed::Charges { piece, .. } if piece == by);
    battle.story.iter().find(is_it).map(|told| told.0)
}

#[test]
fn t8_an_attack_closes_the_range_and_goes_in_at_the_hour_that_its_general_names() {
    for measure in MEASURES {
        let enemy = north_of(OPEN_GROUND, if measure == Measure::Hex { 180 } else { 210 });
        let mut battle =
            Parade::new(measure).rules(BLANKS).blue(LINE, Line, OPEN_GROUND).red(LINE, Line, enemy).battle();
        wear(&mut battle, SECOND, 12);
        attack(&mut battle, 0, enemy);
        assert!(!fire::is_at_close_range(&battle, battle.piece(FIRST), battle.piece(SECOND)));
        pass(&mut battle, 1);
        assert!(fire::is_at_close_range(&battle, battle.piece(FIRST), battle.piece(SECOND)), "{measure:?}");
        let hour = battle.divisions[0][0].assaults_at.unwrap();
        pass(&mut battle, 5);
        assert!(hour > 1 && first_charge(&battle, FIRST) == Some(hour), "{measure:?}: {hour}");
    }
}

#[test]
fn f6_a_fresh_column_goes_through_a_spent_line_and_waits_behind_a_sound_one() {
    for (lost, goes_through) in [(25, true), (0, false)] {
        let (enemy, behind) = (north_of(OPEN_GROUND, 160), north_of(OPEN_GROUND, -70));
        let parade = Parade::new(Measure::Ruler).rules(BLANKS).blue(LINE, Line, OPEN_GROUND).blue(LINE, Column, behind);
        let mut battle = parade.red(LINE, Line, enemy).battle();
        wear(&mut battle, FIRST, lost);
        (0..2).for_each(|division| attack(&mut battle, division, enemy));
        pass(&mut battle, 1);
        let [line, column] = [FIRST, SECOND].map(|id| battle.piece(id));
        assert_eq!((column.at().y < line.at().y, line.disordered), (goes_through, goes_through), "{lost}");
    }
}

#[test]
fn t8_horse_that_is_sent_at_foot_charges_it_through_a_line_of_its_own() {
    let (enemy, behind) = (north_of(OPEN_GROUND, 160), north_of(OPEN_GROUND, -80));
    let parade =
        Parade::new(Measure::Ruler).rules(BLANKS).blue(LINE, Line, OPEN_GROUND).blue(HEAVY_HORSE, Line, behind);
    let mut battle = parade.red(LINE, Column, enemy).battle();
    battle.act(Action::Task { division: 0, task: FieldTask::Stand }).unwrap();
    attack(&mut battle, 1, enemy);
    pass(&mut battle, 2);
    assert!(first_charge(&battle, SECOND).is_some());
}

#[test]
fn t3_losses_weary_a_piece_down_to_a_half() {
    let worn = |per_cent: u32| {
        let parade = Parade::new(Measure::Ruler).blue(LINE, Line, OPEN_GROUND);
        let mut battle = parade.red(LINE, Line, north_of(OPEN_GROUND, 100)).battle();
        battle.pieces[1].full = 1000;
        battle.pieces[1].men = 1000 - 10 * per_cent;
        let odds = melee::odds(&battle, battle.piece(FIRST), battle.piece(FIRST).pose, battle.piece(SECOND));
        odds.terms[1].iter().find(|term| term.0 == "Worn by its losses").map(|term| term.1)
    };
    assert_eq!([0, 10, 40].map(worn), [None, Some(80), Some(50)]);
}

#[test]
fn t3_foot_that_is_driven_from_its_ground_makes_its_neighbours_test() {
    // Every test is failed, and no melee routs.
    let neighbour = |rules| {
        let enemy = north_of(OPEN_GROUND, 100);
        let parade = Parade::new(Measure::Ruler).rules(rules).blue(LINE, Column, OPEN_GROUND).red(LINE, Line, enemy);
        let mut battle = parade.red(LINE, Line, Point { x: enemy.x + 150, ..enemy }).battle();
        battle.act(Action::Charge { piece: FIRST, target: SECOND }).unwrap();
        battle.act(Action::EndPhase).unwrap();
        assert_eq!(battle.piece(SECOND).morale, Morale::Retreating);
        battle.piece(THIRD).morale
    };
    let rules = [
        "battle: (holds_on: 20, telling_loss: 100, foot_against_steady_foot: 300, routing_margin: 1000)",
        "battle: (holds_on: 20, telling_loss: 100, foot_against_steady_foot: 300, routing_margin: 1000, breach_range: 0)",
    ];
    assert_eq!(rules.map(neighbour), [Morale::Shaken, Morale::Steady]);
}

#[test]
fn an_army_that_comes_on_beside_the_attacker_marches_at_him_and_he_turns_to_face_it() {
    let mut battle = stock_battle("mont-saint-jean-1815", 1);
    let first =
        battle.all_of(1).filter(|it| it.arm() == Arm::Foot && it.due.is_some()).min_by_key(|it| it.due).unwrap();
    let (entry, division, due) = (first.at(), first.division, first.due.unwrap());
    let faces_them = |task| matches!(task, FieldTask::Hold { middle, facing, .. } if facing.turn_to(middle.heading_to(entry)).abs() < 50);
    let mut has_turned = false;
    while battle.turn < due + 4 {
        play_phase(&mut battle, Level::General, 1);
        has_turned |= battle.turn <= due && battle.divisions[0].iter().any(|it| faces_them(it.last_order()));
    }
    assert!(has_turned);
    assert!(battle.division(1, division).place().unwrap().x < entry.x - 200);
}

#[test]
fn t8_columns_that_attack_together_are_not_halted_by_the_sight_of_horse() {
    let (beside, place) = (Point { x: OPEN_GROUND.x - 100, ..OPEN_GROUND }, north_of(OPEN_GROUND, 600));
    let parade = Parade::new(Measure::Ruler).blue(LINE, Column, OPEN_GROUND).blue(LINE, Column, beside);
    let mut battle = parade.red(HEAVY_HORSE, Line, north_of(OPEN_GROUND, 280)).one_division();
    attack(&mut battle, 0, place);
    pass(&mut battle, 1);
    assert!(battle.army(0).all(|piece| piece.pose.formation == Column && piece.at().y < OPEN_GROUND.y - 50));
}
