//! F: moving with a ruler. Lengths are in millimetres.

use super::*;
use crate::battle::Formation::{self, *};
use crate::battle::geometry::{Heading, Point};
use crate::battle::{Action, Battle, Phase, Plan, Refusal, fire};
use crate::tests::kit::parade::*;

fn parade() -> Parade {
    Parade::new(Measure::Ruler)
}

fn alone(kind: &'static str, formation: Formation) -> Battle {
    parade().blue(kind, formation, OPEN_GROUND).battle()
}

fn bill(plan: Result<Plan, Refusal>) -> Vec<(&'static str, i32)> {
    plan.unwrap().costs.iter().map(|cost| (cost.what, cost.amount)).collect()
}

fn turned(battle: &Battle, degrees: i32) -> Result<Plan, Refusal> {
    battle.plan_move(FIRST, battle.piece(FIRST).pose.formation, OPEN_GROUND, Some(Heading::new(degrees)))
}

/// Lets Blue fire, and leaves it about to move.
fn after_firing(parade: Parade) -> Battle {
    let mut battle = parade.battle();
    battle.phase = Phase::Fire;
    battle.act(Action::EndPhase).unwrap();
    assert_eq!((battle.active, battle.phase), (0, Phase::Move));
    battle
}

#[test]
fn f1_a_piece_stands_at_any_position_and_angle() {
    let (to, facing) = (Point { x: OPEN_GROUND.x + 7, y: OPEN_GROUND.y - 41 }, Heading::new(13));
    let pose = alone(LINE, Line).plan_move(FIRST, Line, to, Some(facing)).unwrap().pose;
    assert_eq!((pose.at, pose.facing), (to, facing));
}

#[test]
fn f1_only_light_troops_fire_and_then_move() {
    for (kind, outcome) in [(LINE, Err(Refusal::Fired)), (LIGHT, Ok(())), (LIGHT_HORSE, Ok(()))] {
        let mut battle =
            after_firing(parade().blue(kind, Line, OPEN_GROUND).red(LINE, Line, north_of(OPEN_GROUND, 110)));
        assert!(battle.piece(FIRST).turn.fired);
        assert_eq!(battle.go_north(FIRST, Line, 30), outcome, "{kind}");
    }
}

#[test]
fn f2_f3_each_formation_moves_its_centimetres() {
    let moves = [
        (LINE, Line, 100),
        (LINE, Column, 150),
        (LINE, Route, 150),
        (LINE, Square, 0),
        (LIGHT, Open, 180),
        (HEAVY_HORSE, Line, 240),
        (LIGHT_HORSE, Line, 300),
        (FOOT_GUNS, Limbered, 150),
        (HORSE_GUNS, Limbered, 240),
        (FOOT_GUNS, Unlimbered, 0),
    ];
    for (kind, formation, length) in moves {
        assert_eq!(alone(kind, formation).farthest_north(FIRST, formation), length, "{kind} in {formation:?}");
    }
}

#[test]
fn f2_a_column_goes_eighteen_on_a_road_and_a_line_no_faster() {
    let on_the_road = |formation| parade().blue(LINE, formation, hex(10, 22)).battle().farthest_north(FIRST, formation);
    assert_eq!([Column, Route, Line].map(on_the_road), [180, 180, 100]);
}

#[test]
fn f2_a_charge_is_allowed_only_if_it_reaches() {
    // With half the depth of the charger and of its target.
    for (kind, reach, depths) in [(LINE, 180, 16), (HEAVY_HORSE, 360, 20), (LIGHT_HORSE, 360, 20)] {
        let charge = |gap: i32| {
            let battle =
                parade().blue(kind, Line, OPEN_GROUND).red(LINE, Line, north_of(OPEN_GROUND, gap + depths)).battle();
            battle.plan_charge(FIRST, SECOND).map(|plan| plan.total())
        };
        assert_eq!([charge(reach), charge(reach + 5)], [Ok(reach), Err(Refusal::TooFar)], "{kind}");
    }
}

#[test]
fn f2_a_move_made_in_parts_goes_no_farther() {
    let mut battle = alone(LINE, Line);
    battle.go_north(FIRST, Line, 70).unwrap();
    assert_eq!(battle.farthest_north(FIRST, Line), 30);
    let mut battle = parade().blue(LINE, Line, hex(10, 22)).battle();
    battle.go_north(FIRST, Column, 0).unwrap();
    assert_eq!(battle.farthest_north(FIRST, Column), 90);
}

#[test]
fn f3_limbering_takes_a_whole_move() {
    for kind in [FOOT_GUNS, HORSE_GUNS] {
        let mut battle = alone(kind, Unlimbered);
        assert_eq!((battle.farthest_north(FIRST, Unlimbered), battle.farthest_north(FIRST, Limbered)), (0, 0));
        battle.go_north(FIRST, Limbered, 0).unwrap();
        assert_eq!(battle.farthest_north(FIRST, Limbered), 0);
    }
}

#[test]
fn f3_foot_guns_take_a_whole_move_to_unlimber_and_horse_guns_none() {
    let mut foot = alone(FOOT_GUNS, Limbered);
    assert!(foot.plan_north(FIRST, Unlimbered, 0).is_ok());
    foot.go_north(FIRST, Limbered, 10).unwrap();
    assert_eq!(foot.go_north(FIRST, Unlimbered, 0), Err(Refusal::FormationComesFirst));
    let mut horse = alone(HORSE_GUNS, Limbered);
    assert_eq!(horse.farthest_north(FIRST, Unlimbered), 240);
    horse.go_north(FIRST, Limbered, 240).unwrap();
    assert_eq!(horse.go_north(FIRST, Unlimbered, 0), Ok(()));
}

#[test]
fn f4_a_column_on_a_road_that_crosses_five_centimetres_of_bridge_has_eight_left() {
    // The bridge's hex is 6 cm across, and the column starts 1 cm into it.
    let battle = parade().blue(LINE, Column, north_of(hex(10, 10), -20)).battle();
    assert_eq!(battle.farthest_north(FIRST, Column), 50 + 80);
    assert_eq!(bill(battle.plan_north(FIRST, Column, 130)), [("Bridge", 100), ("Road", 80)]);
}

#[test]
fn f4_open_order_goes_nine_centimetres_in_a_wood_or_on_rough_ground() {
    for start in [hex(16, 8), hex(24, 8)] {
        assert_eq!(parade().blue(LIGHT, Open, start).battle().farthest_north(FIRST, Open), 90);
    }
}

#[test]
fn f4_a_ford_costs_four_for_one() {
    let battle = parade().blue(LINE, Line, north_of(hex(4, 10), -25)).battle();
    assert_eq!(bill(battle.plan_north(FIRST, Line, 25)), [("Ford", 100)]);
    assert_eq!(battle.farthest_north(FIRST, Line), 25);
}

#[test]
fn f4_mud_dries_after_five_moves() {
    let mut battle = parade().blue(LINE, Line, OPEN_GROUND).muddy_for(5).battle();
    let moves = [(); 6].map(|()| {
        let length = battle.farthest_north(FIRST, Line);
        battle.come_round_to_move();
        length
    });
    assert_eq!(moves, [50, 50, 50, 50, 50, 100]);
}

#[test]
fn f4_a_scenario_may_set_other_costs() {
    let battle = parade().blue(LIGHT, Open, hex(16, 8)).rules("field_costs: {Forest: 3}").battle();
    assert_eq!(battle.farthest_north(FIRST, Open), 60);
}

#[test]
fn f5_a_change_of_formation_costs_half_a_move_comes_first_and_keeps_the_centre_still() {
    let mut battle = alone(LINE, Line);
    assert_eq!((battle.farthest_north(FIRST, Column), alone(LINE, Column).farthest_north(FIRST, Line)), (75, 50));
    assert_eq!(battle.plan_north(FIRST, Column, 0).unwrap().pose.at, OPEN_GROUND);
    battle.go_north(FIRST, Line, 10).unwrap();
    assert_eq!(battle.go_north(FIRST, Column, 0), Err(Refusal::FormationComesFirst));
}

#[test]
fn f5_a_nation_may_have_its_own_cost() {
    let drilled = r#"regiment_types: [(name: "Guards", arm: Foot, men: 900, power: 100, scouting: Size, allowance: 4, drill: 25)]"#;
    assert_eq!(parade().blue("Guards", Column, OPEN_GROUND).rules(drilled).battle().farthest_north(FIRST, Line), 75);
}

#[test]
fn f5_a_wheel_costs_what_the_outermost_figure_walks() {
    for (formation, degrees) in [(Line, 30), (Line, -90), (Column, 90)] {
        let battle = alone(LINE, formation);
        let piece = battle.piece(FIRST);
        let arc =
            f64::from(piece.footprint(Measure::Ruler, piece.pose).front) / 2.0 * f64::from(degrees).abs().to_radians();
        assert_eq!(bill(turned(&battle, degrees)), [("Wheel", arc.round() as i32)]);
    }
}

#[test]
fn f5_facing_about_or_turning_the_bases_costs_half_a_move() {
    assert_eq!(bill(turned(&alone(LINE, Line), 180)), [("Facing about", 50)]);
    assert_eq!(bill(turned(&alone(HEAVY_HORSE, Line), 180)), [("Facing about", 120)]);
    let to_the_flank = Point { x: OPEN_GROUND.x + 50, ..OPEN_GROUND };
    let sidestep = alone(LINE, Line).plan_move(FIRST, Line, to_the_flank, Some(Heading::new(NORTH)));
    assert_eq!(bill(sidestep), [("Turning the bases", 50), ("Open ground", 50)]);
}

/// The first piece stands 7 cm behind the second.
fn one_behind_another(first: (&'static str, Formation), second: (&'static str, Formation)) -> Parade {
    parade().blue(first.0, first.1, OPEN_GROUND).blue(second.0, second.1, north_of(OPEN_GROUND, 70))
}

#[test]
fn f6_foot_and_horse_may_pass_only_a_line_or_deployed_guns() {
    let passes = |first: (&'static str, Formation), second| {
        one_behind_another(first, second).battle().plan_north(FIRST, first.1, 145).map(|plan| plan.passes)
    };
    for first in [(LINE, Column), (HEAVY_HORSE, Line)] {
        for second in [(LINE, Line), (FOOT_GUNS, Unlimbered)] {
            assert_eq!(passes(first, second), Ok(vec![SECOND]));
        }
        for second in [(LINE, Column), (LINE, Square), (FOOT_GUNS, Limbered)] {
            assert_eq!(passes(first, second), Err(Refusal::Blocked(SECOND)));
        }
    }
    assert_eq!(passes((FOOT_GUNS, Limbered), (LINE, Line)), Err(Refusal::Blocked(SECOND)));
}

#[test]
fn f6_a_line_that_is_passed_neither_moves_nor_fires_and_is_disordered_until_its_next_move() {
    let parade = one_behind_another((LINE, Column), (LINE, Line));
    let mut moved = parade.clone().battle();
    moved.go_north(SECOND, Line, 5).unwrap();
    assert_eq!(moved.go_north(FIRST, Column, 145), Err(Refusal::Blocked(SECOND)));
    let mut fired = after_firing(parade.clone().red(LINE, Line, north_of(OPEN_GROUND, 270)));
    assert_eq!(fired.go_north(FIRST, Column, 145), Err(Refusal::Blocked(SECOND)));

    let mut battle = parade.battle();
    battle.go_north(FIRST, Column, 145).unwrap();
    assert_eq!(battle.go_north(SECOND, Line, 5), Err(Refusal::Done));
    battle.end_the_turn();
    assert!(battle.piece(SECOND).is_shaken());
    battle.end_the_turn();
    battle.end_the_turn();
    assert!(!battle.piece(SECOND).is_shaken());
}

#[test]
fn f6_open_order_passes_and_is_passed_freely_even_after_firing() {
    let enemy = Point { x: OPEN_GROUND.x + 190, y: OPEN_GROUND.y - 60 };
    for (first, second) in [((LIGHT, Open), (LINE, Column)), ((FOOT_GUNS, Limbered), (LIGHT, Open))] {
        let mut battle = after_firing(one_behind_another(first, second).red(LINE, Line, enemy));
        assert!(battle.army(0).any(|piece| piece.pose.formation == Open && piece.turn.fired));
        assert_eq!(battle.go_north(FIRST, first.1, 145), Ok(()));
        assert!(!battle.piece(SECOND).is_shaken());
    }
}

#[test]
fn nobody_passes_through_an_enemy() {
    let battle = parade().blue(LIGHT, Open, OPEN_GROUND).red(LIGHT, Open, north_of(OPEN_GROUND, 70)).battle();
    assert_eq!(battle.plan_north(FIRST, Open, 145), Err(Refusal::Blocked(SECOND)));
}

#[test]
fn f5_lines_that_touch_with_their_middles_far_apart_can_fire_and_charge_with_no_room_to_wheel() {
    let ahead = north_of(OPEN_GROUND, 26);
    let blue = parade().blue(LINE, Line, OPEN_GROUND).blue(
        LINE,
        Column,
        Point { x: OPEN_GROUND.x + 25, y: OPEN_GROUND.y + 48 },
    );
    let battle = blue.red(LINE, Line, Point { x: ahead.x + 60, ..ahead }).battle();
    let (ours, theirs) = (battle.piece(FIRST), battle.army(1).next().unwrap());
    assert!(!fire::is_in_arc(&battle, ours, theirs.at()));
    assert!(fire::volley(&battle, ours, theirs).is_some() && fire::volley(&battle, theirs, ours).is_some());
    assert_eq!(battle.plan_charge(FIRST, theirs.id).unwrap().pose.facing, ours.pose.facing);
    let beyond_its_end = theirs.posed(crate::battle::Pose { at: Point { x: ahead.x + 130, ..ahead }, ..theirs.pose });
    assert!(!fire::bears_on(&battle, ours, &beyond_its_end));
}
