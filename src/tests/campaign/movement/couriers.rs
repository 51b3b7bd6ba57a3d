//! Couriers (R8).

use crate::model::{CourierNews, News};
use crate::tests::kit::{Sketch, Table, setup};

fn post_road() -> Sketch {
    Sketch::roads("A-B-C-D-E-F-G-H-I-J").rule("couriers: true")
}

#[test]
fn r8_couriers_ride_by_default_in_day_scenarios_and_not_in_week_ones() {
    let on = |turn| {
        setup(&post_road().field(turn).blue("Foot A").ron().replace("couriers: true,", "")).theatre.rules.couriers
    };
    assert_eq!(["turn: Day", "turn: Week"].map(on), [true, false]);
}

#[test]
fn r8_an_order_holds_next_day_in_the_commanders_town_and_elsewhere_the_day_after_it_arrives() {
    let mut table = post_road().blue("HQ A, Near A, Three D, Four E").play();
    table.write("Near: march B; Three: march E; Four: march F");
    assert_eq!([(); 3].map(|()| table.idle(1).at("Near Three Four")), ["B D E", "B E E", "B E F"]);
}

#[test]
fn r8_the_old_order_holds_meanwhile_and_the_courier_rides_after_the_marches() {
    let mut table = post_road().blue("HQ A, Foot A").play();
    table.turn("Foot: march G, via D").idle(2);
    // It marches on to E, out of the first day's ride, and is caught at F.
    assert_eq!(table.write("Foot: march C").track("Foot", 3), "E F E");
}

#[test]
fn r8_a_courier_takes_no_place_on_the_road() {
    let mut table = Sketch::roads("").narrow("A-B", 1).rule("couriers: true").blue("HQ A, Foot1 A, Foot2 B").play();
    table.turn("Foot1: march B; Foot2: march A");
    assert!(matches!(table.news("Foot2")[..], [News::Courier(CourierNews::Delivered { .. })]));
    assert_eq!(table.used("A", "B"), 1);
}

#[test]
fn r8_a_courier_goes_round_towns_held_by_the_enemy_or_waits_for_a_way() {
    let sketch = |roads| Sketch::roads(roads).rule("couriers: true").blue("HQ A, Foot C").red("RedFoot B");
    assert_eq!(sketch("A-B-C-D A-K-L-M-C").play().write("Foot: march D").track("Foot", 3), "C C D");
    let mut table = sketch("A-B-C-D B-L").play();
    assert_eq!(table.turn("Foot: march D").news("Foot"), [News::Courier(CourierNews::Blocked)]);
    assert_eq!(table.write("RedFoot: march L").track("Foot", 2), "C D");
}

#[test]
fn r8_a_later_order_is_never_replaced_by_an_earlier_one_that_arrives_after_it() {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J").rule("couriers: true").rule("courier_pace: 1");
    let mut table = sketch.blue("HQ A, Foot D").play();
    table.turn("Foot: march G, stance attack; HQ: march D, speed 3").turn("Foot: hold, stance defend").idle(2);
    assert_eq!(table.news("Foot"), [News::Courier(CourierNews::Overtaken)]);
    assert_eq!(table.idle(2).at("Foot"), "D");
    assert_eq!(table.command("Foot").orders.instructions.stance.value.own(), Some(crate::model::Stance::Defend));
}

#[test]
fn r8_off_the_roads_a_courier_rides_three_legs_worth_of_hexes() {
    let delivered = |table: &Table| matches!(table.news("Foot")[..], [News::Courier(CourierNews::Delivered { .. })]);
    let days = |place: &str| {
        let mut table = post_road().blue(&format!("HQ A, Foot {place}")).play();
        table.write("Foot: hold");
        (1..5).find(|_| delivered(table.idle(1)))
    };
    assert_eq!([days("14.4"), days("15.4")], [Some(1), Some(2)]);
}

#[test]
fn r8_an_order_to_a_command_that_has_been_lost_is_only_an_event() {
    let sketch = Sketch::roads("A-B K-L").blue("HQ K, Depot K, Foot B stance:Withdraw");
    let mut table = sketch.red("RedRear A, RedFoot B stance:Defend").play();
    assert_eq!(table.idle(1).at("Foot"), "lost");
    assert_eq!(table.turn("Foot: march A").news("Foot"), [News::Courier(CourierNews::RecipientLost)]);
}

#[test]
fn r8_when_the_commander_is_lost_couriers_start_from_his_successor() {
    let sketch = Sketch::roads("A-B K-L").rule("couriers: true").blue("ArmyHQ B, HQ K under:ArmyHQ, Foot K under:HQ");
    let mut table = sketch.red("RedRear A, RedFoot B").play();
    assert_eq!(table.idle(1).news("HQ"), [News::TookCommand]);
    assert_eq!(table.turn("Foot: march L").at("ArmyHQ Foot"), "lost L");
}

#[test]
fn r8_a_courier_with_no_clear_road_loses_a_day_and_goes_across_country() {
    let mut table = Sketch::roads("A-B-C-D").rule("couriers: true").blue("HQ A, Foot C").red("RedFoot B").play();
    assert_eq!(table.write("Foot: march D").track("Foot", 3), "C C D");
}
