//! Piquets, zones of control and reports (R9, Z1, Z2).

use crate::model::{CommandKind, Day, Depth, Happening};
use crate::tests::kit::Sketch;

fn depth(table: &crate::tests::kit::Table, side: &str, place: &str) -> Option<Depth> {
    table.report(side, place).map(|report| report.depth)
}

#[test]
fn r9_a_division_knows_the_rough_size_of_enemies_in_neighbouring_towns_from_the_start() {
    let table = Sketch::roads("A-B-C").blue("Foot A").red("Red1 B, Red2 B, Red3 C").play();
    let report = table.report("Blue", "B").unwrap();
    assert_eq!((report.depth, report.estimate.unwrap().men, report.names.len()), (Depth::Size, 10_000, 0));
    assert_eq!(table.report("Blue", "C"), None);
}

#[test]
fn r9_a_headquarters_alone_learns_nothing_of_neighbouring_towns() {
    assert_eq!(Sketch::roads("A-B K-L").blue("HQ A, Foot L").red("RedFoot B").play().report("Blue", "B"), None);
}

#[test]
fn r9_piquets_learn_more_and_screen_only_their_own_road() {
    let mut table = Sketch::roads("A-B-C").blue("Horse B, Foot B").red("RedMixed C, RedFoot A").play();
    table.turn("Horse: hold, piquets C");
    assert_eq!([depth(&table, "Blue", "C"), depth(&table, "Blue", "A")], [Some(Depth::Names), Some(Depth::Size)]);
    assert_eq!(depth(&table, "Red", "B"), Some(Depth::Size));
    let mut table = Sketch::roads("A-B-C").blue("Horse B, Foot B").red("RedMixed C").play();
    assert_eq!(depth(table.turn("Horse: piquets C"), "Red", "B"), Some(Depth::Piquets));
}

#[test]
fn r9_piquets_go_out_on_arrival_and_hide_who_came() {
    let mut table = Sketch::roads("A-B-C-D-E").blue("Horse A, Foot B").red("RedMixed E").play();
    assert_eq!(table.turn("Horse: march D, piquets E; Foot: march D").report("Red", "D"), None);
    let report = table.idle(1).report("Red", "D").unwrap();
    assert_eq!((report.depth, report.estimate), (Depth::Piquets, None));
}

#[test]
fn r9_piquets_screen_against_a_zone_of_control_too() {
    let mut table = Sketch::roads("A-K").blue("Horse A").red("RedMixed 2.4").play();
    assert_eq!(depth(&table, "Red", "A"), Some(Depth::Names));
    assert_eq!(depth(table.turn("Horse: piquets K"), "Red", "A"), Some(Depth::Piquets));
}

/// Whether Blue, at 10.10, has heard of an enemy in a hex.
fn sees(sketch: Sketch, enemies: &str, place: &str) -> bool {
    sketch.blue("Foot 10.10").red(enemies).play().report("Blue", place).is_some()
}

#[test]
fn z1_the_zone_is_the_six_neighbours_and_the_second_ring() {
    let seen = |place: &str| sees(Sketch::roads("A-B"), &format!("RedFoot {place}"), place);
    assert_eq!(["10.9", "10.8", "12.10", "10.7", "13.10"].map(seen), [true, true, true, false, false]);
}

#[test]
fn z1_rough_ground_is_seen_into_next_door_but_not_in_the_second_ring_nor_through() {
    for letter in ['f', 'h', 'M'] {
        let rough = |hexes: &[_]| Sketch::roads("A-B").ground(letter, hexes);
        assert!(sees(rough(&[(10, 9)]), "RedFoot 10.9", "10.9"));
        assert!(!sees(rough(&[(10, 8)]), "RedFoot 10.8", "10.8"));
        assert!(!sees(rough(&[(10, 9)]), "RedFoot 10.8", "10.8"));
        // 12.10 lies behind two hexes, and one open one is enough.
        assert!(sees(rough(&[(11, 9)]), "RedFoot 12.10", "12.10"));
        assert!(!sees(rough(&[(11, 9), (11, 10)]), "RedFoot 12.10", "12.10"));
    }
}

#[test]
fn z1_the_zone_reaches_neither_through_an_enemy_nor_across_the_sea() {
    assert!(!sees(Sketch::roads("A-B"), "Screen 10.9, RedFoot 10.8", "10.8"));
    assert!(!sees(Sketch::roads("A-B").ground('~', &[(10, 9)]), "RedFoot 10.8", "10.8"));
}

#[test]
fn z2_depth_grows_with_the_scouting_value() {
    let report = |regiment: &str| {
        let sketch = Sketch::roads("A-B").blue(&format!("Scout 10.10 type:{regiment}")).red("RedFoot 10.9");
        sketch.play().report("Blue", "10.9").unwrap()
    };
    let [line, light, dragoons, hussars] = ["Line_infantry", "Light_infantry", "Dragoons", "Light_horse"].map(report);
    assert_eq!((line.depth, line.estimate), (Depth::Presence, None));
    assert_eq!((light.estimate.unwrap().men, light.kinds.len()), (5000, 0));
    assert_eq!((dragoons.kinds, dragoons.names.len()), (vec![CommandKind::Infantry], 0));
    assert_eq!((hussars.estimate.unwrap().men, hussars.names.len()), (5600, 1));
}

#[test]
fn z2_cavalry_making_two_legs_reports_from_both_towns() {
    let mut table = Sketch::roads("A-B-C B-L C-M").blue("Horse A").red("Red1 L, Red2 M").play();
    table.turn("Horse: march C");
    assert_eq!([depth(&table, "Blue", "L"), depth(&table, "Blue", "M")], [Some(Depth::Size); 2]);
}

#[test]
fn z2_reports_are_dated_and_stay_until_the_place_is_seen_empty() {
    let mut table = Sketch::roads("A-B-C-D").blue("Foot B").red("RedFoot C").play();
    table.idle(1).turn("Foot: march A; RedFoot: march D").idle(5);
    assert_eq!(table.report("Blue", "C").unwrap().day, Day(1));
    assert_eq!(table.turn("Foot: march B").report("Blue", "C"), None);
    assert!(table.saw(|what| matches!(what, Happening::Vanished { .. })));
}
