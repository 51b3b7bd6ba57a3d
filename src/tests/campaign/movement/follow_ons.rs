//! Marches too long for one order: the staff sends each later stage when it is due (R4, R8).

use crate::game::{Concern, check, itinerary};
use crate::model::{Order, Verb};
use crate::tests::kit::Sketch;

const WHOLE_WAY: &str = "B C D E F G H I J";

fn post_road() -> Sketch {
    Sketch::roads("A-B-C-D-E-F-G-H-I-J").rule("couriers: true")
}

#[test]
fn a_command_marches_through_its_follow_on_orders_with_no_idle_day() {
    for army in ["Foot A", "HQ A, Foot A"] {
        for order in ["Foot: march D, then G, then J", "Foot: march G, via D, then J"] {
            assert_eq!(post_road().blue(army).play().write(order).track("Foot", 9), WHOLE_WAY, "{army}; {order}");
        }
    }
}

#[test]
fn cavalry_with_no_courier_to_wait_for_keeps_its_pace_from_one_order_to_the_next() {
    for order in ["Horse: march D, then G, then J", "Horse: march G, via D, then J"] {
        assert_eq!(post_road().blue("Horse A").play().write(order).track("Horse", 5), "C E G I J");
    }
}

#[test]
fn a_column_marches_through_its_follow_on_orders_with_no_idle_day() {
    for commander in ["", "ArmyHQ A,"] {
        let mut table = post_road().blue(&format!("{commander} HQ A, Mixed A under:HQ, Horse A under:HQ")).play();
        table.write("HQ: column D, then G, then J");
        for town in WHOLE_WAY.split(' ') {
            assert_eq!(table.idle(1).at("Mixed Horse HQ"), [town; 3].join(" "), "{commander}");
        }
    }
}

#[test]
fn a_column_holds_together_when_a_follow_on_order_reaches_its_members_on_different_days() {
    let corps = "ArmyHQ A, HQ A, Mixed A under:HQ, Foot A under:HQ, Horse A under:HQ";
    let narrow = post_road().rule("minor_road_places: 2").blue(corps);
    for order in ["HQ: column D, then G", "HQ: column C, then F, then G", "HQ: column E, via C, then G"] {
        let mut table = narrow.play();
        assert!(!table.write(order).concerns().contains(&Concern::ColumnBreaks), "{order}");
        assert_eq!(table.track("Mixed", 11), "B B C C D D E E F F G", "{order}");
        assert_eq!(table.idle(1).at("Foot Horse HQ"), "G G G");
    }
}

#[test]
fn everything_under_a_headquarters_shares_its_follow_on_orders_whatever_its_pace() {
    let mut table = post_road().blue("HQ A, Foot A under:HQ, Horse A under:HQ").play();
    assert_eq!(table.write("HQ: march D, then G, all").track("Foot", 6), "B C D E F G");
    assert_eq!(table.at("HQ Horse"), "G G");
}

#[test]
fn another_order_cancels_the_follow_ons() {
    let mut table = post_road().blue("HQ A, Foot A").play();
    table.turn("Foot: march D, then G").turn("Foot: march D");
    assert_eq!(table.idle(6).at("Foot"), "D");
    assert!(table.view("Blue").post.follow_ons.is_empty());
}

#[test]
fn piquets_go_out_at_the_end_of_the_last_stage() {
    let mut table = post_road().blue("Horse A").play();
    table.turn("Horse: march D, then G, piquets H").idle(2);
    assert_eq!((table.at("Horse"), table.command("Horse").orders.screening()), ("G".into(), Some(table.town("H"))));
}

#[test]
fn an_itinerary_to_any_town_passes_the_check_and_ends_there() {
    let table = post_road().blue("Foot A").play();
    let (view, foot) = (table.view("Blue"), table.command("Foot"));
    for goal in WHOLE_WAY.split(' ').map(|town| table.town(town)) {
        let march = itinerary(&view, &foot, goal, &[]);
        assert_eq!(march.goal(), goal);
        assert_eq!(check(&view, &Order::new(foot.id(), Verb::March(march))), Ok(()));
    }
}
