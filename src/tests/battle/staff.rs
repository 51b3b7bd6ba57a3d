//! The staff's doctrine, and how its battles come out. `benches/balance.rs` has the same trials at full size.

use super::*;
use crate::ai::field::trials::{Matchup, history, parity, staff_against_random};
use crate::ai::field::{STAFF, give_orders, play_phase};
use crate::battle::Formation::*;
use crate::battle::geometry::Point;
use crate::battle::{Battle, Deed, Morale, Piece, fire};
use crate::game::Level;
use crate::model::{Arm, Catalogue};
use crate::tests::kit::parade::*;

/// The staff leads Blue and Red stands, until something holds or the turns run out. Returns whether it held.
fn within(turns: u32, battle: &mut Battle, holds: impl Fn(&Battle) -> bool) -> bool {
    while battle.turn < turns && battle.verdict.is_none() && !holds(battle) {
        play_phase(battle, [STAFF, Level::Idle][battle.active], 0);
    }
    holds(battle)
}

fn has_fired(battle: &Battle) -> bool {
    battle.story.iter().any(|deed| matches!(deed.1, Deed::Fires { piece: FIRST, .. }))
}

#[test]
fn it_marches_in_column_and_deploys_before_it_comes_under_fire() {
    for measure in MEASURES {
        let mut battle = Parade::new(measure).blue(LINE, Route, hex(20, 28)).red(LINE, Line, hex(20, 13)).battle();
        let gap = |battle: &Battle| fire::gap(battle, battle.piece(FIRST), battle.piece(SECOND));
        assert!(within(10, &mut battle, |battle| gap(battle) < 600));
        assert_eq!(battle.piece(FIRST).pose.formation, Column);
        assert!(within(10, &mut battle, |battle| gap(battle) <= 200));
        assert_eq!(battle.piece(FIRST).pose.formation, Line);
        assert!(within(12, &mut battle, has_fired));
    }
}

#[test]
fn it_brings_its_guns_up_to_where_they_can_fire() {
    for measure in MEASURES {
        let parade = Parade::new(measure).blue(FOOT_GUNS, Limbered, hex(20, 28)).blue(LINE, Line, hex(23, 24));
        let mut battle = parade.red(LINE, Line, hex(20, 13)).battle();
        assert!(within(8, &mut battle, has_fired), "{measure:?}");
    }
}

#[test]
fn it_forms_square_against_horse_and_leaves_it_when_the_horse_has_gone() {
    for measure in MEASURES {
        let parade =
            Parade::new(measure).blue(LINE, Column, OPEN_GROUND).red(HEAVY_HORSE, Line, north_of(OPEN_GROUND, 240));
        let mut battle = parade.red(LINE, Line, hex(1, 1)).battle();
        give_orders(&mut battle, Level::Cadet, 0);
        assert_eq!(battle.piece(FIRST).pose.formation, Square);
        battle.pieces[1].gone = true;
        assert!(within(2, &mut battle, |battle| battle.piece(FIRST).pose.formation != Square));
    }
}

#[test]
fn its_horse_works_round_to_the_flank_of_a_line_that_is_engaged() {
    for measure in MEASURES {
        let enemy = north_of(OPEN_GROUND, 120);
        let parade = Parade::new(measure).blue(HEAVY_HORSE, Line, hex(26, 27)).red(LINE, Line, enemy);
        let mut battle = parade.blue(LINE, Line, OPEN_GROUND).battle();
        let on_the_flank = |battle: &Battle| battle.piece(SECOND).is_flanked_from(battle.piece(FIRST).at());
        assert!(within(4, &mut battle, on_the_flank), "{measure:?}");
    }
}

/// Five battalions in a ragged line and one behind, against five.
fn two_lines(measure: Measure) -> Parade {
    let at = |file: i32, y| Point { x: 832 + 104 * file + file * i32::from(measure == Measure::Ruler) * 8, y };
    let first = (0..).zip([1500, 1560, 1440, 1560, 1500]);
    let parade = first.fold(Parade::new(measure), |parade, (file, y)| parade.blue(LINE, Line, at(file, y)));
    (0..5).fold(parade.blue(LINE, Column, at(2, 1680)), |parade, file| parade.red(LINE, Line, at(file, 780)))
}

#[test]
fn a_division_advances_in_line_and_keeps_a_second_line() {
    for measure in MEASURES {
        let mut battle = two_lines(measure).one_division();
        assert!(within(10, &mut battle, |battle| battle.pieces[..5].iter().any(|piece| piece.at().y < 1080)));
        let depths: Vec<i32> = battle.pieces[..5].iter().map(|piece| piece.at().y).collect();
        let (foremost, rearmost) = (depths.iter().min().unwrap(), depths.iter().max().unwrap());
        assert!(rearmost - foremost <= 60 && battle.pieces[5].at().y > rearmost + 60, "{measure:?}: {depths:?}");
    }
}

#[test]
fn it_holds_a_division_in_reserve() {
    for measure in MEASURES {
        let mut battle = two_lines(measure).battle();
        assert!(within(10, &mut battle, |battle| battle.army(1).any(|piece| piece.men < piece.full)));
        let reserve = &battle.pieces[5];
        assert!(reserve.men == reserve.full && reserve.at().y > 1080, "{measure:?}: {:?}", reserve.pose);
    }
}

#[test]
fn its_general_rides_to_a_piece_that_wavers() {
    let parade = Parade::new(Measure::Hex).blue(LINE, Line, OPEN_GROUND).blue(LINE, Line, hex(24, 22));
    let mut battle = parade.with_generals().battle();
    battle.pieces[1].morale = Morale::Routed;
    give_orders(&mut battle, Level::Cadet, 0);
    assert_eq!(battle.generals[0].with, Some(SECOND));
}

#[test]
fn an_army_is_drawn_up_with_its_horse_on_the_wings() {
    let set_out = |number| {
        let mut game = Matchup::even(number, 20_000).game(1);
        game.take_the_field(Measure::Ruler);
        game.battle().unwrap().clone()
    };
    let battle = (0..).map(set_out).find(|battle| battle.army(1).any(|piece| piece.arm() == Arm::Horse)).unwrap();
    let aside = |piece: &Piece| battle.objective.along(battle.hosts[1].forward.turned(90), piece.at()).abs();
    assert_eq!(battle.army(1).max_by_key(|piece| aside(piece)).unwrap().arm(), Arm::Horse);
}

#[test]
fn it_gives_no_orders_once_the_battle_is_over() {
    let mut battle = Parade::new(Measure::Hex).blue(LINE, Line, OPEN_GROUND).battle();
    battle.hosts[1].breaks_at = 0;
    battle.end_the_turn();
    let over = battle.clone();
    [Level::Cadet, Level::Random].into_iter().for_each(|level| play_phase(&mut battle, level, 0));
    assert_eq!(battle, over);
}

#[test]
fn it_wins_nine_games_in_ten_against_random() {
    for measure in MEASURES {
        let wins = staff_against_random(measure, 2_000, 20);
        assert!(wins >= 18, "{measure:?}: {wins}");
    }
}

#[test]
fn mollwitz_goes_to_the_prussian_foot_though_their_horse_is_beaten() {
    let all = history("mollwitz-1741", 6);
    assert!(all.wins[0] > all.wins[1] && all.horse_beat_horse[1] > all.horse_beat_horse[0], "{all:?}");
    assert!(all.horse_on_standing_foot[1].won * 2 < all.horse_on_standing_foot[1].made, "{all:?}");
    assert!((0..2).all(|army| (15..=35).contains(&(all.lost[army] * 100 / all.men[army]))), "{all:?}");
}

#[test]
fn the_allies_hold_quatre_bras_at_about_the_historical_cost() {
    let all = history("quatre-bras-1815", 6);
    assert!(all.wins[1] > all.wins[0] && all.lost.iter().all(|lost| (3_000..=6_000).contains(&(lost / 6))), "{all:?}");
}

#[test]
fn the_field_costs_within_a_third_of_what_the_quick_model_does() {
    let rows = parity(Catalogue::Musket, 1, 5, 1);
    let [quick, hex, ruler] =
        [0, 1, 2].map(|way| rows.iter().flat_map(|row| [row.quick, row.hex, row.ruler][way].lost).sum::<u32>());
    assert!([hex, ruler].iter().all(|field| field.abs_diff(quick) * 3 <= quick), "{quick} {hex} {ruler}");
}

#[test]
fn its_foot_keeps_its_front_and_place_while_horse_rides_round_the_wing() {
    for measure in MEASURES {
        let parade = Parade::new(measure).blue(LIGHT_HORSE, Line, hex(27, 14)).red(LINE, Line, hex(20, 13));
        let mut battle = parade.red(LINE, Line, hex(24, 13)).blue(LINE, Line, hex(20, 28)).battle();
        let before = battle.piece(SECOND).pose;
        while battle.turn < 2 {
            let level = [Level::Idle, Level::Cadet][battle.active];
            play_phase(&mut battle, level, 0);
        }
        assert_eq!(battle.piece(SECOND).pose, before, "{measure:?}");
    }
}

#[test]
fn an_army_is_drawn_up_wholly_on_the_field_with_each_divisions_first_line_together() {
    for number in 0..8 {
        let mut game = Matchup::even(number, 40_000).game(1);
        game.take_the_field(Measure::Ruler);
        let battle = game.battle().unwrap();
        for piece in battle.on_the_field() {
            let base = piece.footprint(battle.measure, piece.pose);
            let sides = [0, 90, 180, 270].map(|turn| piece.pose.facing.turned(turn));
            assert!(sides.iter().all(|&side| battle.ground.contains(piece.at().ahead(side, base.reach(side)))));
        }
        let mut line: Vec<&Piece> =
            battle.army(1).filter(|piece| piece.arm() == Arm::Foot && piece.pose.formation == Line).collect();
        line.sort_by_key(|piece| battle.objective.along(battle.hosts[1].forward.turned(90), piece.at()));
        assert!(line.is_sorted_by_key(|piece| piece.division), "match-up {number}");
    }
}
