//! The rule of three and detours (R4, R5).

use crate::game::Refusal;
use crate::model::{Delay, News};
use crate::tests::kit::Sketch;

fn long_road() -> Sketch {
    Sketch::roads("A-B-C-D-E-F-G-H-I-J")
}

#[test]
fn r4_a_town_beyond_three_legs_is_refused_with_a_waypoint_that_works() {
    let table = long_road().blue("Foot A").play();
    assert_eq!(table.refusal("Foot: march D"), None);
    let [from, to, waypoint] = ["A", "G", "D"].map(|town| table.town(town));
    assert_eq!(table.refusal("Foot: march G"), Some(Refusal::TooFar { from, to, legs: 6, waypoint }));
    assert_eq!(table.refusal("Foot: march G, via D"), None);
    for order in ["Foot: march E", "Foot: march H, via D", "Foot: march F, via E"] {
        assert!(matches!(table.refusal(order), Some(Refusal::TooFar { .. })), "{order}");
    }
}

#[test]
fn r4_only_a_week_scenario_allows_more_than_one_waypoint() {
    let refusal = |turn| long_road().field(turn).blue("Foot A").play().refusal("Foot: march J, via D, via G");
    assert_eq!(["turn: Day", "turn: Week"].map(refusal), [Some(Refusal::TooManyWaypoints), None]);
}

#[test]
fn r4_a_waypoint_is_done_once_stood_in_and_steps_left_carry_on_that_day() {
    let mut table = Sketch::roads("A-B-C A-K-L-B").blue("Horse A, Foot A").play();
    assert_eq!(table.write("Horse: march C, via K").track("Horse", 2), "A C");
    assert_eq!(table.write("Foot: march B, via C").track("Foot", 4), "B C B B");
}

#[test]
fn r4_a_command_that_later_finds_its_stop_farther_off_takes_the_shortest_route() {
    let mut table = long_road().blue("Horse D").play();
    assert_eq!(table.write("Horse: march G; Horse: march A, from 1809-06-15").track("Horse", 5), "F G E C A");
}

#[test]
fn r4_from_open_country_a_command_first_goes_to_the_nearest_town() {
    let mut table = long_road().blue("Foot 6.5").play();
    assert!(matches!(table.refusal("Foot: march F"), Some(Refusal::TooFar { .. })));
    assert_eq!(table.write("Foot: march D").track("Foot", 4), "6.3 B C D");
}

#[test]
fn r4_in_a_day_scenario_open_country_ends_at_a_river_unless_it_is_fordable() {
    let refusal = |ford| {
        let river = format!("through: [(0, 8), (41, 8)], fordable: {ford}");
        Sketch::roads("A-B")
            .river(&river)
            .river("through: [(9, 8), (9, 13)]")
            .blue("Foot 2.11")
            .play()
            .refusal("Foot: march B")
    };
    assert_eq!([refusal(false), refusal(true)], [Some(Refusal::NoWayToATown), None]);
}

/// Mixed fills the direct road from A to B before anyone else moves.
fn jammed(other_roads: &str, army: &str) -> crate::tests::kit::Table {
    let mut table = Sketch::roads(other_roads).narrow("A-B", 1).blue(&format!("Mixed A, {army}")).play();
    table.write("Mixed: march B");
    table
}

#[test]
fn r5_a_command_goes_round_a_full_road_and_says_why() {
    let mut table = jammed("A-K-B", "Foot A");
    assert_eq!(table.turn("Foot: march B").at("Foot"), "K");
    assert!(matches!(&table.news("Foot")[0], News::Marched(day) if day.detour == Some(table.leg("A", "B"))));
}

#[test]
fn r5_it_takes_the_route_with_the_fewest_legs_left_after_today() {
    let sketch = Sketch::roads("A-B A-K-C").narrow("B-C", 1).blue("Mixed B, Horse A, Foot A");
    let mut table = sketch.play();
    assert_eq!(table.turn("Mixed: march C; Horse: march C; Foot: march C").at("Horse Foot"), "C B");
}

#[test]
fn r5_ties_go_to_the_shorter_route() {
    // Either way the cavalry ends one leg short: stopped at M, or two legs along the longer route.
    let mut table = Sketch::roads("A-M A-K-L-C").narrow("M-C", 1).blue("Mixed M, Horse A").play();
    assert_eq!(table.turn("Mixed: march C; Horse: march C").at("Horse"), "M");
}

#[test]
fn r5_further_ties_go_to_the_towns_listed_first_compared_from_the_start() {
    let mut table = Sketch::roads("A-L-B-D A-K-N-D K-M-D").blue("Foot A").play();
    assert_eq!(table.write("Foot: march D").track("Foot", 3), "K M D");
}

#[test]
fn r5_with_no_route_of_three_legs_open_it_waits() {
    let mut table = jammed("A-K-L-M-B", "Foot A");
    assert_eq!(table.turn("Foot: march B").waited("Foot"), Some(Delay::RoadFull(table.leg("A", "B"))));
}

#[test]
fn r5_a_direct_order_waits_rather_than_go_round() {
    assert_eq!(jammed("A-K-B", "Foot A").write("Foot: march B, direct").track("Foot", 2), "A B");
}

#[test]
fn r5_a_town_with_a_known_enemy_is_left_out_even_if_the_other_route_is_full() {
    let sketch = Sketch::roads("A-B-C K-L-C").narrow("A-K", 1).blue("Foot1 A, Foot2 A").red("RedFoot B");
    assert_eq!(sketch.play().turn("Foot1: march C; Foot2: march C").at("Foot1 Foot2"), "K A");
}

#[test]
fn r5_an_avoided_town_is_left_out_unless_there_is_no_other_route() {
    let after = |roads| Sketch::roads(roads).blue("Foot A").play().turn("Foot: march C, avoid B").at("Foot");
    assert_eq!([after("A-B-C A-K-L-C"), after("A-B-C")], ["K", "B"]);
}

#[test]
fn r5_with_a_road_between_every_two_towns_and_the_longest_reach_the_overflow_goes_by_the_first_other_town() {
    let pairs = ('A'..='T').flat_map(|one| ('A'..one).map(move |other| format!("{other}-{one}")));
    let roads = pairs.fold(Sketch::roads(""), |sketch, ends| sketch.narrow(&ends, 1));
    let mut table = roads.scale(50).rule("order_reach: 6").blue("Foot1 A, Foot2 A, Foot3 A").play();
    table.turn("Foot1: march D; Foot2: march D; Foot3: march D");
    assert_eq!(table.at("Foot1 Foot2 Foot3"), "D B C");
    assert_eq!(table.idle(1).at("Foot1 Foot2 Foot3"), "D D D");
}
