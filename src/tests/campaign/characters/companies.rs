//! Companies (P1), and the timing of their disbanding (P5).

use crate::game::Concern;
use crate::model::{CharacterNews, Failure, News};
use crate::tests::kit::{Sketch, Table, how_often};

fn company(others: &str) -> Sketch {
    Sketch::strait().blue("Foot 30.0").characters(&format!("Head A, Member with:Head{others}"))
}

/// Where the two end, once it is checked that the company is no more.
fn disbanding(seed: u64, orders: &str) -> String {
    let mut table = company("").seeded(seed);
    table.turn(orders);
    assert!(table.news("Head").contains(&News::Character(CharacterNews::CompanyDisbanded)));
    assert!(["Head", "Member"].iter().all(|name| table.post(name).starts_with("alone")));
    table.whereabouts("Head Member")
}

fn warnings(orders: &str) -> Vec<String> {
    let warnings = company("").play().write(orders).forecast().warnings.into_iter();
    warnings.filter(|warning| warning.concern == Concern::Timing).map(|warning| warning.text).collect()
}

#[test]
fn p5_with_820_and_810_the_member_moves_and_the_commander_stays() {
    let orders = "Head: 820 B; Member: 810 K";
    assert_eq!(how_often(6, |seed| disbanding(seed, orders) == "A K"), 6);
    assert!(matches!(&warnings(orders)[..], [text] if text.starts_with("Head: its last member leaves first")));
}

#[test]
fn p5_with_810_and_810_the_commander_moves_only_if_drawn_second() {
    let orders = "Head: 810 B; Member: 810 K";
    let [second, first] = ["B K", "A K"].map(|places| how_often(60, |seed| disbanding(seed, orders) == places));
    assert!(first + second == 60 && first >= 15 && second >= 15, "{first} and {second}");
    assert!(
        matches!(&warnings(orders)[..], [text] if text.starts_with("Head: those who move alone set out in a drawn order"))
    );
}

#[test]
fn p5_with_820_and_870_both_move_if_the_member_keeps_within_range_of_his_start() {
    let orders = "Head: 820 B; Member: 870 14.2";
    assert_eq!((how_often(6, |seed| disbanding(seed, orders) == "B 14.2"), warnings(orders).len()), (6, 0));
    let mut table = company("").play();
    table.turn("Head: 820 B; Member: 870 15.2");
    assert_eq!(
        (table.whereabouts("Head Member"), table.post("Member")),
        ("B B".into(), "in the company of Head".into())
    );
}

#[test]
fn p5_with_870_and_810_both_move() {
    let orders = "Head: 870 B; Member: 810 K";
    assert_eq!((how_often(6, |seed| disbanding(seed, orders) == "B K"), warnings(orders).len()), (6, 0));
}

#[test]
fn p5_only_a_companys_commander_moves_it_and_he_cannot_leave_it() {
    let mut table = company("").play();
    table.turn("Head: 810 B; Member: 820 K");
    assert_eq!(
        [table.failure("Head"), table.failure("Member")],
        [Some(Failure::Commands(None)), Some(Failure::NoCompany)]
    );
    assert_eq!(table.turn("Head: 820 K").whereabouts("Head Member"), "K K");
}

fn posts(table: &Table) -> [String; 3] {
    ["Head", "Member", "Third"].map(|name| table.post(name).replace("in the company of", "under").replace(" at A", ""))
}

#[test]
fn p1_a_company_is_formed_joined_left_handed_over_and_disbanded() {
    let mut table = company(", Third B command:9").play();
    let steps = [
        ("Third: attach Member", ["commands a company", "under Head", "under Head"]),
        ("Head: handover", ["under Third", "under Third", "commands a company"]),
        ("Third: handover Member", ["under Member", "commands a company", "under Member"]),
        ("Head: leave", ["alone", "commands a company", "under Member"]),
        ("Member: disband", ["alone", "alone", "alone"]),
        ("Third: enlist Head", ["under Third", "alone", "commands a company"]),
        ("Member: attach A", ["under Third", "under Third", "commands a company"]),
    ];
    for (order, expected) in steps {
        assert_eq!(posts(table.turn(order)), expected, "{order}");
    }
}

#[test]
fn p1_a_company_has_at_most_eight_members() {
    let members: String = (2..=8).map(|number| format!(", M{number} with:Head")).collect();
    let mut table = company(&format!("{members}, Ninth A, Tenth B")).play();
    table.turn("Head: enlist Ninth; Tenth: attach Head");
    assert_eq!([table.failure("Head"), table.failure("Tenth")], [Some(Failure::CompanyFull); 2]);
    assert_eq!(table.whereabouts("Tenth"), "B");
}

#[test]
fn p1_a_company_passes_to_its_ablest_member_when_its_commander_is_taken() {
    let mut table = company(", Third with:Head command:9").rule("spying_risk: 100").red("RedFoot 2.0").play();
    assert_eq!(posts(table.turn("Head: scout")), ["captured", "under Third", "commands a company"]);
}
