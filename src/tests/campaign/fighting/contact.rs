//! Meeting the enemy (R10).

use crate::model::{Day, Delay, Factor, Happening};
use crate::tests::kit::Sketch;

#[test]
fn r10_a_command_stops_in_any_hex_that_holds_an_enemy() {
    let stop = |horse: &str, enemy: &str| {
        let sketch = Sketch::roads("A-K-L").blue(&format!("Horse {horse}")).red(&format!("RedFoot {enemy}"));
        sketch.play().turn("Horse: march L").at("Horse")
    };
    assert_eq!([stop("A", "K"), stop("A", "2.4"), stop("2.9", "2.8")], ["K", "2.4", "2.8"]);
}

#[test]
fn r10_enemies_never_pass_each_other() {
    for seed in 1..=6 {
        let mut table = Sketch::roads("A-B").blue("Foot A").red("RedFoot B").seeded(seed);
        assert_eq!(table.turn("Foot: march B; RedFoot: march A").at("Foot"), table.at("RedFoot"));
    }
}

#[test]
fn r10_contact_pins_both_until_one_falls_back() {
    let mut table = Sketch::roads("A-B-C").blue("HQ A, Foot B stance:Defend").red("RedFoot B stance:Defend").play();
    table.turn("Foot: march A; RedFoot: march C").idle(2);
    assert_eq!([table.waited("Foot"), table.waited("RedFoot")], [Some(Delay::Contact); 2]);
    assert_eq!(table.turn("Foot: retreat").at("Foot RedFoot"), "A B");
    assert_eq!(table.idle(1).at("RedFoot"), "C");
}

#[test]
fn r10_an_order_to_fall_back_counts_only_once_it_has_arrived() {
    let sketch = Sketch::roads("A-B-C").rule("couriers: true").blue("HQ A, Foot B stance:Defend");
    assert_eq!(sketch.red("RedFoot B stance:Defend").play().write("Foot: retreat").track("Foot", 2), "B A");
}

fn attack() -> Sketch {
    Sketch::roads("A-B-C-D").blue("Foot B").red("RedFoot C stance:Defend")
}

#[test]
fn r10_in_a_day_scenario_the_battle_is_fought_the_next_day() {
    let mut table = attack().play();
    assert_eq!(table.turn("Foot: march C").battle(), None);
    assert!(table.saw(|what| matches!(what, Happening::Contact { fought_on: Day(2), .. })));
    assert!(table.idle(1).battle().is_some());
}

#[test]
fn r10_in_a_week_scenario_it_is_fought_on_the_day_of_contact() {
    let mut table = attack().field("turn: Week").play();
    let battle = table.turn("Foot: march C").events().iter().find(|event| event.what.kind() == "battle");
    assert_eq!(battle.unwrap().day, Day(1));
}

#[test]
fn r10_commands_that_march_in_on_the_day_join_at_intervals_as_the_road_allows() {
    let sketch =
        Sketch::roads("B-C-D").narrow("A-B", 2).blue("Foot B stance:Attack odds:Never, Foot1 A, Foot2 A, Foot3 A");
    let mut table = sketch.red("RedFoot B stance:Defend odds:Never").play();
    let battle = table.turn("Foot1: march B; Foot2: march B; Foot3: march B").battle().unwrap();
    let blue = battle.forces.iter().find(|force| force.side == table.side("Blue")).unwrap();
    assert_eq!(blue.divisions.len(), 3);
    // The three fight at 100, 90 and 80.
    assert_eq!(blue.terms.iter().find(|term| term.factor == Factor::Lateness).unwrap().percent, 90);
}

#[test]
fn r10_of_three_hostile_sides_the_two_largest_fight_first() {
    let sketch = Sketch::roads("A-B-C").blue("Foot B men:4000 stance:Defend odds:Never");
    let mut table =
        sketch.red("RedFoot B men:6000 stance:Attack").side("Green", "GreenFoot B men:5500 stance:Attack").play();
    let mut sides = table.idle(1).battle().unwrap().forces.map(|force| force.side);
    sides.sort();
    assert_eq!(sides, ["Red", "Green"].map(|side| table.side(side)));
    assert!(table.idle(1).battle().unwrap().forces.iter().any(|force| force.side == table.side("Blue")));
}

#[test]
fn r10_allies_in_the_hex_fight_as_one_force() {
    let sketch = Sketch::roads("A-B-C").blue("Foot B stance:Attack").side("Green", "GreenFoot B stance:Attack");
    let mut table = sketch.red("RedFoot B stance:Defend odds:Never").treaty("Blue", "Green", "Allied").play();
    assert_eq!(table.idle(1).battle().unwrap().forces.map(|force| force.divisions.len()), [2, 1]);
}

#[test]
fn r10_a_third_side_may_fight_or_leave_while_the_two_largest_only_face_each_other() {
    let third = |stance: &str| {
        let sketch = Sketch::roads("A-B-C").blue(&format!("Foot B men:4000 odds:Never stance:{stance}"));
        let standing = "B men:6000 stance:Defend odds:Never";
        sketch.red(&format!("RedFoot {standing}")).side("Green", &format!("GreenFoot {standing}")).play()
    };
    assert_eq!(third("Defend").turn("Foot: retreat").at("Foot RedFoot GreenFoot"), "A B B");
    assert!(third("Attack").idle(1).battle().is_some());
}
