//! Pace, capacity and priority (R1 to R3).

use crate::model::Delay;
use crate::tests::kit::{Sketch, how_often};

#[test]
fn r1_foot_marches_one_leg_a_day_and_cavalry_two() {
    let mut table = Sketch::roads("A-B-C-D").blue("Foot A, Mixed A, Horse A").play();
    assert_eq!(table.turn("Foot: march D; Mixed: march D; Horse: march D").at("Foot Mixed Horse"), "B B C");
}

#[test]
fn r1_a_headquarters_rides_one_leg_unless_ordered_two_or_three() {
    let mut table = Sketch::roads("A-B-C-D").blue("HQ1 A, HQ2 A, HQ3 A, Foot A").play();
    table.turn("HQ1: march D; HQ2: march D, speed 2; HQ3: march D, speed 3");
    assert_eq!(table.at("HQ1 HQ2 HQ3"), "B C D");
}

#[test]
fn r2_a_road_takes_ten_or_six_half_that_over_a_river_or_what_it_states() {
    let divisions: Vec<String> = (1..=12).map(|number| format!("Foot{number} A under:HQ")).collect();
    let crossing = |road| {
        let sketch = Sketch::roads("").road("A-B", road).blue(&format!("HQ A, {}", divisions.join(",")));
        sketch.play().turn("HQ: march B, all").used("A", "B")
    };
    let roads = [
        "class: Major",
        "class: Minor",
        "class: Major, river: true",
        "class: Minor, river: true",
        "class: Minor, river: true, capacity: 8",
    ];
    assert_eq!(roads.map(crossing), [10, 6, 5, 3, 8]);
}

#[test]
fn r2_both_directions_and_headquarters_share_the_places_which_are_free_again_next_day() {
    let mut table = Sketch::roads("").narrow("A-B", 2).blue("HQ A, Foot1 B, Foot2 A").play();
    table.turn("HQ: march B, priority 1; Foot1: march A; Foot2: march B");
    assert_eq!(table.at("HQ Foot1 Foot2"), "B A A");
    assert_eq!(table.waited("Foot2"), Some(Delay::RoadFull(table.leg("A", "B"))));
    assert_eq!(table.idle(1).at("Foot2"), "B");
}

#[test]
fn r2_all_sides_share_the_places() {
    let sketch = Sketch::roads("").narrow("A-B", 1).blue("Foot A").side("Green", "GreenMixed A");
    let mut table = sketch.treaty("Blue", "Green", "Neutral").play();
    assert_eq!(table.turn("Foot: march B; GreenMixed: march B").at("Foot GreenMixed"), "A B");
}

#[test]
fn r3_mixed_goes_first_then_infantry_cavalry_and_headquarters_each_in_listing_order() {
    let army = "HQ A, Horse A under:HQ, Foot2 A under:HQ, Foot1 A under:HQ, Mixed A under:HQ";
    let mut table = Sketch::roads("A-B").blue(army).play();
    assert_eq!(table.turn("HQ: march B, all").marchers(), "Mixed Foot2 Foot1 Horse HQ");
}

#[test]
fn r3_an_order_may_set_its_own_priority() {
    let mut table = Sketch::roads("A-B").blue("Mixed A, Foot A, Horse A").play();
    table.turn("Mixed: march B, priority 4; Foot: march B; Horse: march B, priority 1");
    assert_eq!(table.marchers(), "Horse Foot Mixed");
}

#[test]
fn r3_each_command_makes_its_whole_march_before_the_next_starts() {
    let mut table = Sketch::roads("A-B").narrow("B-C", 1).blue("Horse1 A, Horse2 B").play();
    assert_eq!(table.turn("Horse1: march C; Horse2: march C").at("Horse1 Horse2"), "C B");
}

#[test]
fn r3_sides_alternate_starting_with_one_drawn_each_day() {
    let sketch = Sketch::roads("A-B-C H-I-J").blue("B1 A, B2 A, B3 A").red("R1 J, R2 J");
    let blue_first = |seed| {
        let mut table = sketch.seeded(seed);
        table.write("B1: march C; B2: march C; B3: march C; R1: march H; R2: march H");
        [(); 2].map(|()| match table.idle(1).marchers().as_str() {
            "B1 R1 B2 R2 B3" => true,
            "R1 B1 R2 B2 B3" => false,
            other => panic!("{other}"),
        })
    };
    assert!((5..=15).contains(&how_often(20, |seed| blue_first(seed)[0])));
    assert!(how_often(20, |seed| matches!(blue_first(seed), [true, false] | [false, true])) >= 5);
}
