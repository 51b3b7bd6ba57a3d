//! T5: heights, strongholds and water.

use super::*;
use crate::ai::field::{fight_out, play_phase};
use crate::battle::Formation::{Column, Limbered, Line, Unlimbered};
use crate::battle::geometry::Point;
use crate::battle::{Battle, Deed, FieldGoing, Piece, Refusal, fire, melee};
use crate::game::Level;
use crate::tests::kit::how_often;
use crate::tests::kit::parade::{Drill, FIRST, Parade, SECOND, hex};

/// Two levels high along row 18.
fn ridge(_: u16, row: u16) -> char {
    match row {
        18 => '2',
        17 | 19 => '1',
        _ => '0',
    }
}

fn farm(col: u16, row: u16) -> char {
    if (col, row) == (20, 18) { 'w' } else { '.' }
}

/// With the staff leading Blue, and Red doing nothing but shoot.
fn attacked_until(mut battle: Battle, turn: u32) -> Battle {
    while battle.turn < turn && battle.verdict.is_none() {
        let level = [Level::Cadet, Level::Idle][battle.active];
        play_phase(&mut battle, level, 0);
    }
    battle
}

#[test]
fn t5_a_reverse_slope_shelters_from_guns() {
    for measure in MEASURES {
        let suffers = |row: u16| {
            let parade = Parade::new(measure).heights(ridge).blue(FOOT_GUNS, Unlimbered, hex(20, 24));
            parade.red(LINE, Line, hex(20, row)).drawn().how_often(|mut battle| {
                (0..3).for_each(|_| battle.come_round_to_move());
                battle.piece(SECOND).men < battle.piece(SECOND).full
            })
        };
        assert_eq!([19, 18, 16].map(suffers), [100, 100, 0], "{measure:?}: forward slope, crest and reverse slope");
    }
}

#[test]
fn t5_higher_ground_tells_in_fire_and_in_melee() {
    for measure in MEASURES {
        let odds = |parade: Parade| {
            let battle = parade.blue(LINE, Line, hex(20, 20)).red(LINE, Line, hex(20, 18)).battle();
            let (blue, red) = (battle.piece(FIRST), battle.piece(SECOND));
            (fire::volleys(&battle, blue).next().unwrap().hits, melee::odds(&battle, blue, blue.pose, red).chance)
        };
        let (level, uphill) = (odds(Parade::new(measure)), odds(Parade::new(measure).heights(ridge)));
        assert!(uphill.0 < level.0 && uphill.1 < level.1, "{measure:?}: {level:?}, {uphill:?}");
    }
}

#[test]
fn t5_a_farm_holds_against_three_times_its_number_for_hours() {
    for measure in MEASURES {
        let holds = |parade: Parade| {
            let parade = [18, 20, 22]
                .into_iter()
                .fold(parade.red(LINE, Line, hex(20, 18)), |parade, col| parade.blue(LINE, Line, hex(col, 21)));
            // Three hours.
            parade.drawn().how_often(|battle| {
                let battle = attacked_until(battle, 9);
                let garrison = battle.piece(FIRST);
                assert!(garrison.men < garrison.full, "it was never attacked");
                garrison.takes_orders() && garrison.at() == hex(20, 18)
            })
        };
        let (in_a_farm, in_the_open) = (holds(Parade::new(measure).features(farm)), holds(Parade::new(measure)));
        assert!(in_a_farm >= 80 && in_the_open <= 20, "{measure:?}: {in_a_farm} and {in_the_open} in 100");
    }
}

#[test]
fn t5_horse_and_guns_cannot_enter_a_farm_and_horse_cannot_charge_its_garrison() {
    for measure in MEASURES {
        let parade = Parade::new(measure).features(farm).blue(HEAVY_HORSE, Line, hex(20, 20));
        let empty = parade.clone().blue(FOOT_GUNS, Limbered, hex(21, 18)).battle();
        assert_eq!(empty.plan_move(FIRST, Line, hex(20, 18), None), Err(Refusal::Impassable(hex(20, 18))));
        assert_eq!(empty.plan_move(SECOND, Limbered, hex(20, 18), None), Err(Refusal::Impassable(hex(20, 18))));
        let held = parade.red(LINE, Line, hex(20, 18)).battle();
        assert_eq!(held.plan_charge(FIRST, SECOND), Err(Refusal::OutOfReach(hex(20, 18))));
    }
}

#[test]
fn t5_an_unbridged_river_stops_an_army_and_the_staff_finds_a_bridge_or_a_ford() {
    let ford: fn(u16, u16) -> char = |col, row| if (col, row) == (3, 10) { 'x' } else { '.' };
    for measure in MEASURES {
        let crosses = |parade: Parade, level| {
            let parade = [4, 6, 8].into_iter().fold(parade, |parade, col| parade.blue(LINE, Column, hex(col, 13)));
            let drawn = parade.blue(LIGHT_HORSE, Column, hex(6, 15)).red(LINE, Line, hex(10, 1)).drawn();
            how_often(20, |seed| {
                let (mut battle, mut has_crossed) = (drawn.battle(seed), false);
                while battle.verdict.is_none() {
                    let level = [level, Level::Idle][battle.active];
                    play_phase(&mut battle, level, seed);
                    assert!(battle.on_the_field().all(|piece| battle.ground.at(piece.at()) != FieldGoing::River));
                    has_crossed |= battle.army(0).any(|piece| piece.at().y < hex(0, 9).y);
                }
                has_crossed
            })
        };
        let parade = Parade::new(measure);
        assert_eq!([Level::Cadet, Level::Random].map(|level| crosses(parade.clone().deep_river(false), level)), [0; 2]);
        assert_eq!(crosses(parade.clone().deep_river(true), Level::Cadet), 20, "{measure:?}");
        assert_eq!(crosses(parade.deep_river(false).features(ford), Level::Cadet), 20, "{measure:?}");
    }
}

#[test]
fn t5_nobody_is_driven_over_a_river_that_he_cannot_cross() {
    for measure in MEASURES {
        let parade = Parade::new(measure).deep_river(false).red(LINE, Line, hex(6, 12));
        let drawn = [4, 6, 8].into_iter().fold(parade, |parade, col| parade.blue(LINE, Line, hex(col, 14))).drawn();
        let broken = how_often(30, |seed| {
            let mut battle = drawn.battle(seed);
            fight_out(&mut battle, [Level::Cadet; 2], seed);
            assert!(battle.on_the_field().map(Piece::at).all(|at: Point| at.y > hex(0, 10).y));
            battle.story.iter().any(|told| matches!(told.1, Deed::Wavers { piece: FIRST, .. }))
        });
        assert!(broken > 15, "{measure:?}: {broken}");
    }
}

#[test]
fn t5_every_feature_has_an_effect_to_tell_of() {
    let rules = crate::model::BattleRules::default();
    for feature in crate::map::Feature::ALL {
        assert!(!FieldGoing::from(feature).usual_effects(&rules).is_empty(), "{feature:?}");
    }
}
