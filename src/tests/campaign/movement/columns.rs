//! The continuous column (R7).

use crate::game::Refusal;
use crate::model::{Delay, News};
use crate::tests::kit::Sketch;

const CORPS: &str = "HQ A, Horse A under:HQ, Foot A under:HQ, Mixed A under:HQ";
const MEMBERS: &str = "Mixed Foot Horse HQ";

#[test]
fn r7_the_lead_is_the_one_named_else_the_first_mixed_else_infantry_else_cavalry() {
    let first = |corps, order| {
        let marchers = Sketch::roads("A-B").blue(corps).play().turn(order).marchers();
        marchers.split(' ').next().unwrap().to_owned()
    };
    assert_eq!(first(CORPS, "HQ: column B, lead Horse"), "Horse");
    assert_eq!(first(CORPS, "HQ: column B"), "Mixed");
    assert_eq!(first("HQ A, Horse A under:HQ, Foot2 A under:HQ, Foot1 A under:HQ", "HQ: column B"), "Foot2");
    assert_eq!(first("HQ A, Horse A under:HQ", "HQ: column B"), "Horse");
}

#[test]
fn r7_the_lead_goes_ahead_of_other_priority_one_commands_and_the_headquarters_last() {
    let mut table = Sketch::roads("A-B").blue(&format!("OtherMixed A, {CORPS}")).play();
    table.turn("OtherMixed: march B; HQ: column B, lead Foot");
    assert_eq!(table.marchers(), "Foot OtherMixed Mixed Horse HQ");
}

#[test]
fn r7_members_keep_to_the_leads_pace_and_pass_its_waypoint() {
    let mut table = Sketch::roads("A-B-C A-K-L-C").blue(CORPS).play();
    assert_eq!(table.turn("HQ: column C, via K").at(MEMBERS), "K K K K");
    assert_eq!(table.idle(2).at(MEMBERS), "C C C C");
    assert!(table.view("Blue").commands.iter().all(|command| command.orders.march().is_none()));
}

#[test]
fn r7_the_lead_waits_for_its_headquarters_and_members_take_no_detour() {
    let mut table = Sketch::roads("A-K-B-C").narrow("A-B", 2).blue(CORPS).play();
    assert_eq!(table.turn("HQ: column C").at(MEMBERS), "B B A A");
    assert_eq!(table.idle(1).at(MEMBERS), "B B B B");
    assert_eq!(table.waited("Mixed"), Some(Delay::ForHeadquarters(table.id("HQ"))));
    assert_eq!(table.idle(1).at(MEMBERS), "C C C C");
}

#[test]
fn r7_a_member_two_legs_from_the_lead_leaves_for_good_and_marches_that_same_day() {
    let mut table = Sketch::roads("A-B-C-D-E").blue("HQ B, Mixed B under:HQ, Horse A under:HQ").play();
    assert_eq!(table.turn("HQ: column E").at("Mixed HQ Horse"), "C C C");
    assert_eq!(table.news("Horse")[0], News::LeftColumn);
    assert_eq!(table.idle(1).at("Mixed HQ Horse"), "D D E");
}

#[test]
fn r7_a_cavalry_lead_or_a_forced_march_breaks_the_column() {
    for (order, lead) in [("HQ: column D, lead Horse", "Horse"), ("HQ: column D, forced", "Mixed")] {
        let mut table = Sketch::roads("A-B-C-D").blue(CORPS).play();
        assert_eq!(table.turn(order).at(lead), "C");
        assert_eq!(table.news("HQ")[0], News::LeftColumn);
        assert_eq!(table.idle(1).news(lead)[0], News::ColumnDissolved);
        assert_eq!(table.idle(1).at(MEMBERS), "D D D D");
    }
}

#[test]
fn r7_another_order_to_the_lead_or_headquarters_dissolves_the_column_but_not_one_to_a_member() {
    let after = |order| Sketch::roads("A-B-C-D").blue(CORPS).play().turn("HQ: column D").turn(order).at(MEMBERS);
    assert_eq!(after("Mixed: hold"), "B C D C");
    assert_eq!(after("HQ: hold"), "C C D B");
    assert_eq!(after("Foot: hold"), "C B C C");
    assert_eq!(after("Mixed: stance defend"), "C C C C");
}

#[test]
fn r7_the_column_dissolves_when_its_lead_retreats_or_is_lost() {
    for (behind, lead_ends) in [("", "A"), (", RedRear A", "lost")] {
        let sketch = Sketch::roads("A-B K-L-M-N").blue("HQ K, Mixed B under:HQ stance:Withdraw, Horse K under:HQ");
        let mut table = sketch.red(&format!("RedFoot B stance:Defend{behind}")).play();
        assert_eq!(table.turn("HQ: column N").at("Mixed"), lead_ends);
        assert_eq!(table.idle(2).at("HQ Horse"), "N N");
    }
}

#[test]
fn r7_a_column_waits_until_the_courier_has_reached_its_lead() {
    let mut table = Sketch::roads("A-B-C").rule("couriers: true").blue("HQ A, Mixed B under:HQ").play();
    assert_eq!(table.turn("HQ: column C").waited("HQ"), Some(Delay::ForOrderToReach(table.id("Mixed"))));
    assert_eq!(table.idle(2).at("HQ Mixed"), "C C");
}

#[test]
fn r7_a_column_with_no_division_is_refused() {
    let table = Sketch::roads("A-B").blue("ArmyHQ A, HQ A under:ArmyHQ, Foot A under:HQ").play();
    assert_eq!(table.refusal("ArmyHQ: column B"), Some(Refusal::EmptyColumn));
}
