//! Moving from hex to hex (M1 to M4). Unless a test says otherwise L is 1, and everyone goes south down a column.

use crate::model::{Delay, Disorder, ForageHindrance, News, Ration};
use crate::tests::kit::{Sketch, Table};

const CAMELS: &str =
    r#"regiment_types: [(name: "Camels", arm: Horse, men: 600, power: 90, scouting: Size, allowance: 6, gait: Camel)]"#;

fn plain(commands: &str) -> Sketch {
    Sketch::roads("A-K").weeks().scale(1).blue(commands)
}

/// From row 1 down.
fn column(col: usize) -> Vec<(usize, usize)> {
    (1..14).map(|row| (col, row)).collect()
}

fn rows(table: &Table, names: &[&str]) -> Vec<u16> {
    names.iter().map(|name| table.command(name).cell().row).collect()
}

/// How far each regiment type gets in a week over one terrain.
fn hexes_in_a_week(terrain: char, kinds: &[&str]) -> Vec<u16> {
    let commands: Vec<_> = kinds.iter().map(|kind| format!("{kind} 20.0 type:{kind}")).collect();
    let mut table = plain(&commands.join(",")).rule(CAMELS).ground(terrain, &column(20)).play();
    table.turn(&kinds.iter().map(|kind| format!("{kind}: straight 20.13;")).collect::<String>());
    rows(&table, kinds)
}

#[test]
fn m1_each_arm_has_its_allowance() {
    let kinds = ["Light_horse", "Dragoons", "Heavy_horse", "Camels", "Line_infantry", "Foot_artillery", "Militia"];
    assert_eq!(hexes_in_a_week('.', &kinds), [8, 7, 6, 6, 4, 4, 3]);
    assert_eq!(plain("HQ 20.0, Foot A").play().turn("HQ: straight 20.13").at("HQ"), "20.8");
}

#[test]
fn m1_a_division_has_its_slowest_regiments_allowance_times_the_scale() {
    let sketch = plain("Mixed 20.0 of:Light_horse+Militia+Line_infantry");
    assert_eq!(
        [1, 3].map(|scale| sketch.clone().scale(scale).play().turn("Mixed: go 20.13").at("Mixed")),
        ["20.3", "20.9"]
    );
}

#[test]
fn m1_the_allowance_builds_up_evenly_and_a_hex_is_entered_once_paid_for() {
    // Four sevenths of a hex a day.
    assert_eq!(plain("Foot 20.0").play().turn("Foot: go 20.13").moves("Foot"), "2:20.1 4:20.2 6:20.3 7:20.4");
}

#[test]
fn m1_nothing_carries_past_the_weeks_end() {
    let mut table = plain("Horse 20.0 type:Light_horse").ground('d', &column(20)).play();
    assert_eq!(table.turn("Horse: straight 20.13").moves("Horse"), "3:20.1 6:20.2");
    assert_eq!(table.idle(1).moves("Horse"), "10:20.3 13:20.4");
}

#[test]
fn m1_points_carry_overnight_only_toward_the_next_hex_of_an_unfinished_move() {
    let second_day = |first: &[&str], then| {
        let mut table = plain("Foot 20.1").field("turn: Day").play();
        for orders in first {
            table.turn(orders);
        }
        table.turn(then).at("Foot")
    };
    assert_eq!(second_day(&["Foot: steps 4"], ""), "20.2");
    assert_eq!(second_day(&["Foot: steps 4"], "Foot: steps 1"), "20.1");
    assert_eq!(second_day(&["Foot: steps 4", "Foot: hold"], "Foot: steps 4"), "20.1");
}

#[test]
fn m1_a_day_spent_waiting_or_on_a_road_march_earns_nothing() {
    assert_eq!(plain("Foot 20.0").play().turn("Foot: steps 0 0 4 4 4").moves("Foot"), "4:20.1 6:20.2");
    let mut table = plain("Foot A").play();
    assert_eq!(table.turn("Foot: march K; Foot: steps 4, from 1809-06-14").moves("Foot"), "1:K 3:2.7");
}

#[test]
fn m1_commands_that_go_together_keep_the_slowest_pace() {
    let mut table = plain("HQ 20.0, Horse 20.0 under:HQ, Foot 20.0 under:HQ type:Militia").play();
    assert_eq!(table.turn("HQ: go 20.13, all").at("HQ Horse Foot"), "20.3 20.3 20.3");
}

#[test]
fn m2_each_terrain_has_its_cost_for_foot_horse_and_camels() {
    let expected =
        [('c', [4, 8, 6]), ('p', [4, 8, 6]), ('f', [4, 5, 4]), ('h', [4, 5, 4]), ('M', [2, 2, 2]), ('d', [2, 2, 3])];
    for (terrain, hexes) in expected {
        assert_eq!(hexes_in_a_week(terrain, &["Line_infantry", "Light_horse", "Camels"]), hexes, "{terrain}");
    }
}

#[test]
fn m2_a_road_cancels_the_terrain_for_as_many_as_it_has_places() {
    let sketch = Sketch::roads("").narrow("A-K", 1).weeks().scale(1).ground('M', &[(2, 3), (2, 4), (2, 5)]);
    let mut table = sketch.blue("First A, Second A").play();
    table.turn("First: steps 4 4 4 4; Second: steps 4 4 4");
    assert_eq!(table.moves("First"), "1:2.3 2:2.4 3:2.5 4:K");
    // It has paid for the mountain by the fourth day, and finds the road free on the fifth.
    assert_eq!(table.moves("Second"), "4:2.3 5:2.4 6:2.5");
}

#[test]
fn m2_a_city_cancels_terrain_and_road_and_costs_more_if_it_is_anothers() {
    let arrival = |owner| {
        let sketch = plain("Foot 2.5").ground('M', &[(2, 6)]).city(owner, "K", "");
        sketch.play().turn("Foot: steps 4").moves("Foot")
    };
    assert_eq!([arrival("Blue"), arrival("Red")], ["2:K", "4:K"]);
}

#[test]
fn m2_a_river_is_paid_for_on_entering_it_and_not_along_it() {
    let mut table = plain("Foot 20.0").river("through: [(20, 1), (20, 9)]").play();
    assert_eq!(table.turn("Foot: straight 20.13").moves("Foot"), "4:20.1 6:20.2 7:20.3");
}

#[test]
fn m2_in_a_day_scenario_a_river_is_crossed_only_by_road_or_ford() {
    let river = |fields: &str| {
        let sketch = Sketch::roads("A-K").river(&format!("through: [(0, 4), (41, 4)], {fields}"));
        sketch.blue("Foot 6.2")
    };
    let mut table = river("").play();
    assert_eq!(table.turn("Foot: straight 6.8").idle(1).at("Foot"), "6.3");
    table.turn("Foot: go 6.8");
    assert!((0..6).any(|_| table.idle(1).used("A", "K") == 1));
    assert_eq!(table.idle(6).at("Foot"), "6.8");
    assert_eq!(river("fordable: true").play().turn("Foot: straight 6.8").idle(3).at("Foot"), "6.8");
}

#[test]
fn m2_in_a_day_scenario_hexes_of_road_are_travelled_no_faster_than_legs() {
    let after_a_day = |sketch: Sketch| {
        let mut table = sketch.scale(12).blue("Foot A").play();
        table.turn("Foot: go J");
        let first = table.events().iter().find_map(|event| event.what.movement()).unwrap();
        first.1.stops.len() - 1
    };
    let road = Sketch::roads("A-B-C-D-E-F-G-H-I-J");
    assert_eq!(after_a_day(road.clone()), 4);
    // A seventh of 48 points, at half a point a hex.
    assert_eq!(after_a_day(road.weeks()), 13);
}

#[test]
fn m3_steps_run_clockwise_from_north() {
    let mut table = plain("Horse 20.6 type:Light_horse").play();
    assert_eq!(table.turn("Horse: steps 1 2 3 4 5 6").moves("Horse"), "1:20.5 2:21.4 3:22.5 4:22.6 5:21.6 6:20.6");
    assert!(!table.command("Horse").orders.travels());
}

#[test]
fn m3_straight_stops_at_impassable_ground_and_the_best_route_goes_round() {
    let sketch = plain("Horse 20.0 type:Light_horse").ground('~', &[(20, 2)]);
    let mut table = sketch.play();
    assert_eq!(table.turn("Horse: straight 20.4").at("Horse"), "20.1");
    assert_eq!(table.waited("Horse").or(halted(&table, "Horse")), Some(Delay::Impassable));
    assert_eq!(sketch.play().turn("Horse: go 20.4").at("Horse"), "20.4");
}

fn halted(table: &Table, name: &str) -> Option<Delay> {
    table.news(name).iter().find_map(|news| if let News::Marched(marched) = news { marched.halted } else { None })
}

#[test]
fn m3_the_best_route_is_the_cheapest_and_not_the_shortest() {
    let mut table = plain("Horse 20.0 type:Light_horse").ground('M', &[(20, 1), (20, 2), (20, 3)]).play();
    // Five clear hexes round the mountains, against 10 points over them.
    assert!(table.turn("Horse: go 20.4").moves("Horse").ends_with("5:20.4"));
}

#[test]
fn m3_the_best_route_goes_round_a_known_enemy_and_straight_runs_into_him() {
    let sketch = plain("Horse 20.0 type:Light_horse stance:Defend odds:Never");
    let sketch = sketch.red("RedFoot 20.2 stance:Defend odds:Never");
    let end = |verb| sketch.play().turn(&format!("Horse: {verb} 20.5; RedFoot: hold")).at("Horse");
    assert_eq!([end("go"), end("straight")], ["20.5", "20.2"]);
}

#[test]
fn m4_forcing_adds_half_the_allowance_rounded_up() {
    let mut table =
        plain("Foot 20.0, Militia 20.0 type:Militia, Horse 20.0 type:Dragoons").rule("forcing_loss: 0").play();
    table.turn("Foot: go 20.13, forced; Militia: go 20.13, forced; Horse: go 20.13, forced");
    assert_eq!(rows(&table, &["Foot", "Militia", "Horse"]), [6, 5, 11]);
}

#[test]
fn m4_only_forced_steps_use_the_extra_points() {
    let end =
        |steps| plain("Foot 20.0").rule("forcing_loss: 0").play().turn(&format!("Foot: steps {steps}")).at("Foot");
    assert_eq!([end("4 4 4 4 F4 F4 F4"), end("F4 4 4 4 4 4 4")], ["20.6", "20.4"]);
}

#[test]
fn m4_one_forced_step_marks_the_week_with_no_forage_and_disorder() {
    let mut table = plain("Foot A").scale(4).rule("forcing_loss: 0").play();
    table.turn("Foot: steps F1");
    let ration = Ration::Country { forage: 0, hindered: Some(ForageHindrance::Forcing), cut: false };
    assert!(table.news("Foot").contains(&News::Fed { ration, left: 3 }));
    assert_eq!(table.disorder("Foot"), [Disorder::Forced]);
}

#[test]
fn m4_forcing_loses_one_regiment_in_twenty_and_one_in_ten_in_a_second_week_running() {
    let regiments = ["Militia"; 100].join("+");
    let commands: Vec<_> = (0..10).map(|nth| format!("Foot{nth} A of:{regiments} packs:2")).collect();
    let mut table = plain(&commands.join(",")).scale(4).play();
    let mut week = |step: &str| {
        let count =
            |table: &Table| table.view("Blue").divisions().map(|unit| unit.troops.regiments.len()).sum::<usize>();
        let before = count(&table);
        table.turn(&(0..10).map(|nth| format!("Foot{nth}: steps {step};")).collect::<String>());
        (before - count(&table)) * 1000 / before
    };
    let lost = ["F1", "F4", "1", "F4"].map(&mut week);
    let expected = [30..70, 75..130, 0..1, 30..70];
    assert!(lost.iter().zip(expected).all(|(lost, range)| range.contains(lost)), "{lost:?} in 1,000");
}
