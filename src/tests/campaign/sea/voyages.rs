//! Sailing at sea and on rivers (N2, N3, M3).

use crate::game::Refusal;
use crate::model::{Delay, News, Task};
use crate::tests::kit::{Sketch, Table};

fn fleet_at(place: &str) -> Sketch {
    Sketch::strait().blue(&format!("Fleet {place} ships:Gunboats")).funded()
}

/// From L due south, navigable as far as 6.11. V is at 6.10.
fn river(place: &str) -> Sketch {
    fleet_at(place).river("through: [(6, 13), (6, 6)], navigable: 6").town('V')
}

fn halt(table: &Table) -> Option<Delay> {
    table.news("Fleet").into_iter().find_map(|news| match news {
        News::Marched(marched) => marched.halted,
        News::Waited(why) => Some(why).filter(|&why| why != Delay::RoughGoing),
        _ => None,
    })
}

#[test]
fn n2_twelve_points_a_week_build_up_by_the_day_and_grow_with_the_scale() {
    let order = format!("Fleet: steps {}", "3 2 ".repeat(18));
    assert_eq!(fleet_at("0.4").play().turn(&order).moves("Fleet"), "1:1.4 2:3.4 3:5.4 4:6.4 5:8.4 6:10.4 7:12.4");
    assert_eq!(fleet_at("0.4").scale(3).play().turn(&order).at("Fleet"), "36.4");
    let mut daily = fleet_at("0.4").field("turn: Day").play();
    assert_eq!(daily.write(&order).track("Fleet", 8), "1.4 3.4 5.4 6.4 8.4 10.4 12.4 13.4");
}

#[test]
fn n2_leaving_and_entering_a_port_cost_a_point_each() {
    let mut table = fleet_at("A").owner("Blue", "C D").port("C D").play();
    assert!(table.is_inside("Fleet"));
    assert_eq!(table.turn("Fleet: sail D").at("Fleet"), "13.2");
    assert_eq!((table.idle(1).at("Fleet"), table.day_of("Fleet", "port")), ("D".into(), Some(9)));
    assert!(table.is_inside("Fleet"));
}

#[test]
fn n2_ships_go_into_a_friendly_port_unless_told_to_lie_offshore() {
    let ends_inside =
        |owner, order| fleet_at("A").owner(owner, "B").port("B").play().turn(order).idle(1).is_inside("Fleet");
    let cases = [("Blue", "Fleet: sail B"), ("Blue", "Fleet: sail B, offshore"), ("Red", "Fleet: sail B")];
    assert_eq!(cases.map(|(owner, order)| ends_inside(owner, order)), [true, false, false]);
}

#[test]
fn n2_the_best_course_goes_round_a_cape_and_a_straight_one_ends_at_it() {
    let cape: Vec<_> = (9..=11).flat_map(|col| (3..=4).map(move |row| (col, row))).collect();
    let sketch = fleet_at("7.3").ground('.', &cape);
    assert_eq!(sketch.play().turn("Fleet: sail 13.3").at("Fleet"), "13.3");
    let mut table = sketch.play();
    table.turn("Fleet: straight 13.3");
    assert_eq!((table.at("Fleet"), halt(&table)), ("9.3".into(), Some(Delay::Impassable)));
    assert_eq!(table.command("Fleet").orders.task, Task::None);
}

#[test]
fn m3_a_fleets_zero_step_waits_a_whole_day() {
    assert_eq!(fleet_at("2.4").play().turn("Fleet: steps 0 3 0 2").moves("Fleet"), "2:3.4 4:4.4");
}

#[test]
fn n3_upriver_costs_two_and_downriver_one() {
    let mut table = river("L").play();
    assert_eq!(table.turn("Fleet: sail V").moves("Fleet"), "2:6.7 3:6.8 4:6.9 5:V");
    assert_eq!(table.turn("Fleet: sail L").moves("Fleet"), "8:6.9 9:6.7 10:L");
}

#[test]
fn n3_a_river_is_navigable_only_so_far_and_not_by_deep_ships() {
    let table = river("L").play();
    assert_eq!(table.refusal("Fleet: sail 6.11"), None);
    assert_eq!(table.refusal("Fleet: sail 6.12"), Some(Refusal::NoWater { goal: table.cell("6.12"), deep: false }));
    let deep =
        Sketch::strait().river("through: [(6, 6), (6, 13)], navigable: 6").blue("Fleet L ships:Gunboats+Frigates");
    deep.play().assert_objections(&[("Fleet: sail 6.7", "too deep for a river"), ("Fleet: steps 4", "no water")]);
}

#[test]
fn n3_ships_reach_an_unfriendly_city_and_can_only_turn_back_from_it() {
    for (start, beyond, back, steps) in [("6.8", "6.11", "6.9", "4 4 4"), ("6.11", "6.9", "6.11", "1 1")] {
        let mut table = river(start).city("Red", "V", "").play();
        table.turn(&format!("Fleet: steps {steps}"));
        assert_eq!((table.at("Fleet"), halt(&table)), ("V".into(), Some(Delay::RiverBarred)));
        assert_eq!(table.turn(&format!("Fleet: sail {beyond}")).at("Fleet"), "V");
        assert_eq!(table.turn(&format!("Fleet: sail {back}")).at("Fleet"), back);
    }
    assert_eq!(river("6.8").city("Blue", "V", "").play().turn("Fleet: sail 6.11").at("Fleet"), "6.11");
}

#[test]
fn n3_a_city_at_the_mouth_cannot_be_got_round_by_the_coast() {
    let delta = Sketch::strait()
        .river("through: [(7, 11), (7, 6), (6, 6)], navigable: 5")
        .blue("Fleet 8.4 ships:Gunboats")
        .funded();
    assert_eq!(delta.clone().city("Blue", "L", "").play().turn("Fleet: sail 7.8").at("Fleet"), "7.8");
    let mut table = delta.city("Red", "L", "").play();
    assert_eq!(table.turn("Fleet: sail 7.8").at("Fleet"), "8.4");
    table.turn("Fleet: sail 7.6, steps 4");
    assert_eq!(table.at("Fleet"), "7.6");
}

#[test]
fn n3_an_enemy_division_closes_the_river_and_drives_ships_down_it() {
    let mut table = river("L").red("RedFoot 6.9").play();
    table.turn("Fleet: steps 4 4 4 4");
    assert_eq!((table.at("Fleet"), halt(&table)), ("6.8".into(), Some(Delay::RiverBarred)));
    assert_eq!(table.turn("RedFoot: go 6.8").at("RedFoot Fleet"), "6.8 6.7");
}

#[test]
fn r8_a_courier_takes_a_boat_to_ships_at_sea() {
    let sketch = Sketch::strait().field("turn: Day").rule("couriers: true");
    let mut table = sketch.blue("HQ A, Fleet 8.4 ships:Frigates, Foot K").funded().play();
    assert_eq!(table.write("Fleet: steps 4; Foot: march L").track("Fleet", 3), "8.4 8.4 8.5");
    assert_eq!(table.at("Foot"), "L");
}

#[test]
fn w7_a_side_with_only_a_fleet_fights_on_until_it_is_lost() {
    let sketch = Sketch::strait().blue("Foot A").red("Fleet 9.4 ships:Frigates").funded();
    assert_eq!(sketch.play().idle(2).game.outcome(), None);
    let mut table = sketch.rule("fleet_attrition: 100").play();
    table.idle(1);
    assert_eq!(table.game.outcome().unwrap().winner, Some(table.side("Blue")));
}
