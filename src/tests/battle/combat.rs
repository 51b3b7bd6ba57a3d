//! T2, T3: formations, fire, reactions, morale and the end of the day.

use super::*;
use crate::battle::Formation::{self, *};
use crate::battle::geometry::Point;
use crate::battle::{Action, Battle, Deed, Morale, Reaction, Refusal, Volley, fire, melee};
use crate::tests::kit::parade::*;

type Troops = (&'static str, Formation);

fn facing(measure: Measure, blue: Troops, red: Troops, distance: i32) -> Parade {
    Parade::new(measure).blue(blue.0, blue.1, OPEN_GROUND).red(red.0, red.1, north_of(OPEN_GROUND, distance))
}

fn volley(parade: Parade) -> Option<Volley> {
    let battle = parade.battle();
    fire::volleys(&battle, battle.piece(FIRST)).next()
}

fn reaction(battle: &Battle) -> Option<Reaction> {
    melee::odds(battle, battle.piece(FIRST), battle.plan_charge(FIRST, SECOND).unwrap().pose, battle.piece(SECOND))
        .reaction
}

#[test]
fn t2_only_light_infantry_takes_open_order_and_only_guns_limber() {
    let may = |kind, was, now| {
        Parade::new(Measure::Ruler).blue(kind, was, OPEN_GROUND).battle().plan_north(FIRST, now, 0).map(drop)
    };
    assert_eq!([may(LIGHT, Line, Open), may(LINE, Line, Square)], [Ok(()); 2]);
    let refused = [
        may(LINE, Line, Open),
        may(HEAVY_HORSE, Line, Square),
        may(LINE, Line, Limbered),
        may(FOOT_GUNS, Limbered, Line),
    ];
    assert_eq!(refused, [Err(Refusal::NoSuchFormation); 4]);
}

#[test]
fn t3_muskets_reach_twenty_centimetres_or_three_hexes() {
    let reaches = |measure, distance| volley(facing(measure, (LINE, Line), (LINE, Line), distance)).is_some();
    assert_eq!([180, 240].map(|distance| reaches(Measure::Hex, distance)), [true, false]);
    // Two lines are 16 mm deep between them.
    assert_eq!([216, 217].map(|distance| reaches(Measure::Ruler, distance)), [true, false]);
}

#[test]
fn t3_a_regiment_type_has_its_own_range_or_none() {
    let types = r#"regiment_types: [
        (name: "Rifles", arm: Foot, men: 600, power: 100, scouting: Size, allowance: 4, range: 30),
        (name: "Pikes", arm: Foot, men: 600, power: 100, scouting: Size, allowance: 4, range: 0, melee: 150)]"#;
    let at = |kind, distance| facing(Measure::Hex, (kind, Line), (LINE, Line), distance).rules(types);
    assert!(volley(at("Rifles", 300)).is_some() && volley(at("Pikes", 60)).is_none());
    assert_eq!(at("Pikes", 60).battle().piece(FIRST).melee_value, 150);
}

#[test]
fn t3_guns_fire_canister_close_and_roundshot_far_worst_for_columns_and_squares() {
    for measure in MEASURES {
        let shot = |formation, distance| {
            volley(facing(measure, (FOOT_GUNS, Unlimbered), (LIGHT, formation), distance)).unwrap()
        };
        let (close, far) = (shot(Line, 180), shot(Line, 480));
        assert_eq!((close.kind, far.kind), ("Canister", "Roundshot"));
        assert!(close.hits > 3 * far.hits);
        assert!(
            [Open, Line, Column, Square]
                .map(|formation| shot(formation, 480).hits)
                .is_sorted_by(|one, next| one < next)
        );
    }
}

#[test]
fn t3_fire_needs_its_arc_and_a_clear_line_and_cover_lessens_it() {
    for measure in MEASURES {
        let guns = |from, target| Parade::new(measure).blue(FOOT_GUNS, Unlimbered, from).red(LINE, Line, target);
        let in_the_open = volley(guns(hex(16, 22), hex(16, 16))).unwrap();
        let at_the_woods_edge = guns(hex(16, 14), hex(16, 8));
        assert_eq!(volley(at_the_woods_edge.clone()), None, "until skirmishers find it");
        assert!(volley(at_the_woods_edge.blue(LIGHT, Open, hex(16, 11))).unwrap().hits < in_the_open.hits);
        assert_eq!(volley(guns(hex(16, 12), hex(16, 6))), None, "deep in the wood");
        assert_eq!(volley(guns(hex(16, 16), hex(16, 22))), None, "behind the guns");
        assert_eq!(volley(guns(hex(16, 22), hex(16, 16)).blue(LINE, Line, hex(16, 20))), None, "behind friends");
        assert!(volley(guns(hex(27, 5), hex(27, 0)).blue(LINE, Line, hex(27, 3))).is_some(), "from a hill");
    }
}

#[test]
fn t3_a_piece_fires_at_will_unless_told_to_hold() {
    for (hold, fires) in [(false, true), (true, false)] {
        let mut battle = facing(Measure::Hex, (LINE, Line), (LINE, Line), 120).battle();
        battle.act(Action::HoldFire { piece: FIRST, hold }).unwrap();
        battle.end_the_turn();
        assert_eq!(battle.piece(SECOND).men < 600, fires);
    }
}

#[test]
fn t3_a_charged_piece_does_what_suits_or_what_it_was_told() {
    let reactions = [
        (LINE, (LINE, Line), Reaction::Fire),
        (LINE, (FOOT_GUNS, Unlimbered), Reaction::Fire),
        (HEAVY_HORSE, (LINE, Line), Reaction::Square),
        (HEAVY_HORSE, (LINE, Square), Reaction::Fire),
        (HEAVY_HORSE, (HEAVY_HORSE, Line), Reaction::CounterCharge),
        (HEAVY_HORSE, (LIGHT, Open), Reaction::Evade),
    ];
    for measure in MEASURES {
        for (charger, target, usual) in reactions {
            assert_eq!(reaction(&facing(measure, (charger, Line), target, 180).battle()), Some(usual), "{target:?}");
        }
        let mut battle = facing(measure, (HEAVY_HORSE, Line), (LINE, Line), 180).battle();
        battle.pieces[1].reaction = Some(Reaction::Fire);
        assert_eq!(reaction(&battle), Some(Reaction::Fire));
    }
}

#[test]
fn t3_a_flank_is_safe_while_a_friend_covers_it() {
    let beside = |aside, ahead| Point { x: OPEN_GROUND.x + aside, y: OPEN_GROUND.y - ahead };
    let parade = Parade::new(Measure::Ruler).with(0, LINE, Column, beside(190, 40), 258).red(LINE, Line, OPEN_GROUND);
    assert_eq!(reaction(&parade.clone().battle()), None);
    assert_eq!(reaction(&parade.red(LINE, Column, beside(70, 90)).battle()), Some(Reaction::Fire));
}

#[test]
fn t3_the_odds_shown_are_the_odds_played() {
    for target in [(HEAVY_HORSE, Line), (LINE, Line)] {
        let drawn = facing(Measure::Ruler, (HEAVY_HORSE, Line), target, 200).drawn();
        let battle = drawn.battle(1);
        let shown = melee::odds(
            &battle,
            battle.piece(FIRST),
            battle.plan_charge(FIRST, SECOND).unwrap().pose,
            battle.piece(SECOND),
        );
        let won = drawn.how_often(super::tactics::charge_wins);
        assert!(shown.chance.abs_diff(won as u32) <= 12, "{} shown, {won} won", shown.chance);
    }
}

#[test]
fn t3_a_rout_tests_friends_within_twenty_centimetres() {
    let beside = |aside| Point { x: OPEN_GROUND.x + aside, y: OPEN_GROUND.y - 200 };
    let parade = facing(Measure::Ruler, (HEAVY_HORSE, Line), (LINE, Route), 200);
    let drawn = parade.red(LINE, Line, beside(200)).red(LINE, Line, beside(-201)).drawn();
    let unnerves = |friend: usize| {
        drawn.how_often(|mut battle| {
            battle.pieces[1].morale = Morale::Retreating;
            battle.act(Action::Charge { piece: FIRST, target: SECOND }).unwrap();
            battle.end_the_turn();
            assert_eq!(battle.piece(SECOND).morale, Morale::Routed);
            battle.pieces[friend].morale == Morale::Shaken
        })
    };
    assert!(unnerves(2) > 0);
    assert_eq!(unnerves(3), 0);
}

#[test]
fn t3_morale_mends_a_level_at_a_time_and_the_routed_run_off_the_field() {
    let drawn = Parade::new(Measure::Ruler).blue(LINE, Line, hex(20, 16)).blue(LINE, Line, hex(2, 16)).drawn();
    let after_a_turn = |before: Morale, after: Morale| {
        drawn.how_often(|mut battle| {
            battle.pieces[0].morale = before;
            battle.end_the_turn();
            battle.piece(FIRST).morale == after
        })
    };
    assert!(after_a_turn(Morale::Shaken, Morale::Steady) > 20 && after_a_turn(Morale::Retreating, Morale::Shaken) > 20);
    assert_eq!(
        [after_a_turn(Morale::Retreating, Morale::Steady), after_a_turn(Morale::Routed, Morale::Routed)],
        [0, 100]
    );
    let mut battle = drawn.battle(1);
    battle.pieces[0].morale = Morale::Routed;
    assert_eq!(battle.go_north(FIRST, Line, 10), Err(Refusal::NoOrders));
    (0..5).for_each(|_| battle.come_round_to_move());
    assert!(battle.piece(FIRST).gone);
}

#[test]
fn t3_an_army_breaks_at_its_stated_loss() {
    for (men, broken) in [(366, false), (360, true)] {
        let mut battle = Parade::new(Measure::Hex).blue(LINE, Line, OPEN_GROUND).battle();
        battle.hosts[1].breaks_at = 40;
        battle.pieces[1].men = men;
        battle.end_the_turn();
        assert_eq!(battle.verdict.map(|verdict| (verdict.victor, verdict.broken)), broken.then_some((0, true)));
    }
}

#[test]
fn t3_night_ends_the_battle_in_favour_of_whoever_has_the_objective() {
    for (at, victor) in [(OPEN_GROUND, 1), (hex(10, 2), 0)] {
        let mut battle = Parade::new(Measure::Hex).blue(LINE, Line, at).battle();
        while battle.act(Action::EndPhase).is_ok() {}
        assert_eq!(battle.verdict.map(|verdict| (verdict.victor, verdict.broken)), Some((victor, false)));
        assert_eq!(battle.time_of(battle.turn + 1).to_string(), "12:00");
        assert!(!battle.story.iter().any(|deed| matches!(deed.1, Deed::Fires { .. })));
    }
}

#[test]
fn t3_melee_goes_by_troop_type_formation_flank_and_ground() {
    let terms = |parade: Parade| {
        let battle = parade.battle();
        melee::odds(&battle, battle.piece(FIRST), battle.plan_charge(FIRST, SECOND).unwrap().pose, battle.piece(SECOND))
            .terms
    };
    let term = |terms: &[(&str, u32)], name| terms.iter().find(|term| term.0 == name).map_or(100, |term| term.1);
    let [column, skirmishers] = terms(facing(Measure::Ruler, (LINE, Column), (LIGHT, Open), 150));
    assert_eq!([term(&column, "Troop type"), term(&skirmishers, "Troop type")], [100, 85]);
    assert_eq!([term(&column, "Formation"), term(&skirmishers, "Formation")], [110, 55]);
    assert_eq!([term(&column, "In the flank"), term(&skirmishers, "Good ground")], [100, 100]);
    let from_behind = Parade::new(Measure::Ruler).blue(LINE, Column, OPEN_GROUND);
    let [column, _] = terms(from_behind.with(1, LINE, Line, north_of(OPEN_GROUND, 150), NORTH));
    assert_eq!(term(&column, "In the flank"), 180);
    let [_, in_the_wood] = terms(Parade::new(Measure::Hex).blue(LINE, Column, hex(16, 9)).red(LINE, Line, hex(16, 8)));
    assert_eq!(term(&in_the_wood, "Good ground"), 135);
}
