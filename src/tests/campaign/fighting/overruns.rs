//! Overruns, holding the enemy, and what routed troops cannot do (R13, R14, B7).

use crate::ai;
use crate::game::{Concern, Level, Player};
use crate::model::{Delay, Encounter, Happening, News, SideId};
use crate::tests::kit::{Sketch, Table};

/// Red has a large reserve, so that its army outlasts the day.
fn road(blue: &str, red: &str) -> Sketch {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H").in_earnest().owner("Red", "B C D E F G H");
    sketch.blue(blue).red(&format!("Reserve H men:60000, {red}"))
}

fn is_overrun(table: &Table) -> bool {
    table.battle().is_some_and(|report| report.encounter == Encounter::Overrun)
}

#[test]
fn r13_five_to_one_sweeps_a_force_aside_in_the_days_march_and_less_waits_for_a_battle() {
    let march = |men: u32| {
        let mut table =
            road(&format!("Foot1 A men:{men}, Foot2 A men:10000"), "RedFoot B men:4000 stance:Defend odds:Never")
                .play();
        table.turn("Foot1: march B; Foot2: march B");
        (is_overrun(&table), table.at("RedFoot"), table.owner("B") == Some("Blue"))
    };
    assert_eq!([10_000, 9_999].map(march), [(true, "D".into(), true), (false, "B".into(), false)]);
}

#[test]
fn r13_the_victor_marches_on_that_day_and_the_next_and_is_never_said_to_be_pinned() {
    let mut table = road("Horse A men:20000 type:Dragoons", "RedFoot B men:2000 stance:Defend odds:Never").play();
    table.write("Horse: march C");
    assert_eq!(table.turn("").at("Horse"), "C");
    assert!(table.news("Horse").iter().all(|news| matches!(news, News::Marched(marched) if marched.halted.is_none())));
    assert!(!table.saw(|what| matches!(what, Happening::Contact { .. })));
    assert_eq!(table.turn("Horse: march B").at("Horse"), "B");
}

#[test]
fn r13_a_weak_force_cannot_pin_a_strong_one_by_marching_into_it() {
    let mut table = road("Foot B men:30000 stance:Defend", "RedFoot C men:3000 stance:Attack odds:Never").play();
    assert!(is_overrun(table.turn("RedFoot: march B")));
    assert_eq!(table.turn("Foot: march A").at("Foot"), "A");
}

#[test]
fn r13_skirmishers_give_way_unrouted_and_in_week_turns_too() {
    for sketch in [|sketch| sketch, Sketch::weeks]
        .map(|turn: fn(Sketch) -> Sketch| turn(road("Foot A men:30000", "RedFoot B men:3000")))
    {
        let mut table = sketch.play();
        assert!(is_overrun(table.turn("Foot: march B; RedFoot: hold")));
        assert!(!table.command("RedFoot").condition.routed() && table.at("RedFoot") == "C");
    }
}

#[test]
fn r13_a_pass_a_bridge_or_walls_call_for_longer_odds() {
    let sweeps = |sketch: &Sketch, men: u32| {
        let sketch = sketch
            .clone()
            .in_earnest()
            .blue(&format!("Foot A men:{men}"))
            .red("RedFoot B men:2000 stance:Defend odds:Never");
        is_overrun(sketch.play().turn("Foot: march B"))
    };
    let pass = Sketch::roads("A-B-C").ground('p', &[(6, 2)]);
    let bridge = Sketch::roads("B-C").road("A-B", "class: Minor, river: true");
    let walls = Sketch::roads("A-B-C").city("Red", "B", "walls: 4");
    for (place, needed) in [(pass, 20_000), (bridge, 15_000), (walls, 30_000)] {
        assert_eq!([needed - 1, needed].map(|men| sweeps(&place, men)), [false, true]);
    }
}

#[test]
fn r13_the_forecast_shows_an_overrun_either_way() {
    let mut table = road("Horse A men:30000 type:Dragoons", "RedFoot B men:2000").play();
    let forecast = table.write("Horse: march C").forecast();
    assert_eq!(forecast.entries(table.id("Horse"))[0].brief, "overruns");
    assert!(
        road("Foot A men:2000", "RedFoot B men:30000")
            .play()
            .write("Foot: march B")
            .concerns()
            .contains(&Concern::Overrun)
    );
}

/// Red's division is routed, and at D.
fn after_a_rout(more_blue: &str) -> Table {
    let mut table = road(&format!("Foot A men:30000{more_blue}"), "RedFoot B men:5000 stance:Defend odds:Never").play();
    assert_eq!(table.turn("Foot: march B").at("RedFoot"), "D");
    table
}

#[test]
fn r13_b7_routed_troops_pin_nobody_and_any_who_catch_them_take_prisoners() {
    let mut table = after_a_rout(", Horse A men:600 type:Light_horse");
    table.turn("Horse: march C; RedFoot: hold").turn("Horse: march D");
    let report = table.battle().unwrap();
    assert_eq!((report.encounter, report.forces[1].prisoners()), (Encounter::Overrun, 360));
    assert_eq!(table.at("Horse RedFoot"), "D F");
}

#[test]
fn b7_routed_troops_will_not_advance() {
    let mut table = after_a_rout("");
    assert_eq!(table.turn("RedFoot: march C").waited("RedFoot"), Some(Delay::Routed));
    assert_eq!(table.turn("RedFoot: march E").at("RedFoot"), "E");
}

#[test]
fn b7_routed_troops_take_no_town() {
    let sketch = Sketch::roads("A-B-C-D-E").in_earnest().owner("Blue", "C D").blue("Foot A men:30000");
    let mut table = sketch.red("Reserve E men:60000, RedFoot B men:5000 stance:Defend odds:Never").play();
    assert_eq!(table.turn("Foot: march B").at("RedFoot"), "D");
    assert_eq!(table.owner("D"), Some("Blue"));
}

#[test]
fn r14_enough_left_to_hold_the_enemy_lets_the_rest_march_on_and_through() {
    let next_day = |holding: u32| {
        let blue = format!(
            "Holder A men:{holding} stance:Defend odds:Never, Foot A men:8000 stance:Defend odds:Never, Horse A men:1000 type:Dragoons"
        );
        let mut table = road(&blue, "RedFoot B men:8000 stance:Defend odds:Never").play();
        table.turn("Holder: march B, stance defend; Foot: march B, stance defend");
        table.turn("Foot: march C; Horse: march C, stance defend").at("Holder Foot Horse")
    };
    assert_eq!([6_000, 5_999].map(next_day), ["B C C", "B B B"]);
}

#[test]
fn r13_those_who_go_by_the_hex_get_as_far_as_if_nobody_had_been_in_the_way() {
    let reached = |red: &str| road("Horse A men:20000 type:Dragoons", red).play().turn("Horse: straight D").at("Horse");
    assert_eq!(reached("RedFoot 4.2 men:2000 stance:Defend odds:Never"), reached("RedFoot G men:2000"));
}

#[test]
fn r13_a_march_that_is_halted_between_two_towns_goes_on() {
    let mut table = road("Foot A men:20000", "RedFoot 4.2 men:2000 stance:Defend odds:Never").play();
    assert!(is_overrun(table.turn("Foot: march B")));
    assert_eq!(table.at("Foot"), "B");
    assert!(table.command("Foot").orders.is_idle());
}

#[test]
fn r14_the_computer_leaves_enough_to_hold_a_stand_off_and_sends_the_rest_on() {
    // Together they are too few to drive him off.
    let blue = "Holder B men:8000 stance:Defend odds:Never, Foot B men:2000 stance:Defend odds:Never";
    let sketch = Sketch::roads("A-B-C B-L").owner("Red", "C L").owner("Blue", "B");
    let sketch = sketch.field(r#"objectives: [(town: "L", points: 30), (town: "B", points: 10)]"#);
    let mut table = sketch.blue(blue).red("RedFoot B men:10000 stance:Defend odds:Never").play();
    table.idle(2).game.set_player(SideId(0), Player::Computer(Level::General));
    ai::play_turn(&mut table.game);
    assert_eq!(table.at("Holder Foot"), "B L");
}
