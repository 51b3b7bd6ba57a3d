//! Nothing that a side is given depends on what it has not seen.

use crate::ai;
use crate::game::report::Report;
use crate::game::{Level, itinerary};
use crate::model::{CourierNews, News};
use crate::tests::kit::{Sketch, Table};

/// The same game as Blue knows it, with an unseen enemy in different places doing different things.
fn twins() -> [Table; 2] {
    let sketch = Sketch::roads("A-B-C-D-E-F B-L-M-N-D N-O").rule("couriers: true");
    let sketch = sketch.field(r#"objectives: [(town: "E", points: 5)]"#).owner("Red", "D E F N O");
    let sketch = sketch.blue("HQ A, Foot A under:HQ, Horse A under:HQ");
    [("RedFoot E, RedHorse F", "RedFoot: march D"), ("RedFoot O men:20000, RedHorse N", "RedHorse: piquets M")].map(
        |(red, orders)| {
            let mut table = sketch.clone().red(red).play();
            table.turn("Foot: march B").turn(orders);
            table
        },
    )
}

fn assert_alike<T: PartialEq + std::fmt::Debug>(question: impl Fn(&mut Table) -> T) {
    let [mut one, mut other] = twins();
    assert_ne!(one.hashes(), other.hashes());
    assert_eq!(question(&mut one), question(&mut other));
}

#[test]
fn moving_an_unseen_enemy_changes_no_view_and_no_dispatch() {
    assert_alike(|table| {
        let view = table.view("Blue");
        (view.commands, view.knowledge, view.post, view.standing, view.contacts)
    });
    assert_alike(|table| table.game.events_for(table.side("Blue")));
}

#[test]
fn moving_an_unseen_enemy_changes_no_refusal_or_route() {
    assert_alike(|table| ["Foot: march D", "Horse: march F", "HQ: centre D"].map(|line| table.refusal(line)));
    assert_alike(|table| itinerary(&table.view("Blue"), &table.command("Horse"), table.town("F"), &[]));
}

#[test]
fn moving_an_unseen_enemy_changes_no_forecast() {
    assert_alike(|table| table.write("Foot: march E; Horse: march O, via M").forecast());
}

#[test]
fn moving_an_unseen_enemy_changes_no_computer_order() {
    for level in Level::ALL {
        assert_alike(|table| ai::orders(level, &table.view("Blue"), &mut table.game.ai_dice(table.side("Blue"))));
    }
}

#[test]
fn a_sides_printed_report_holds_only_what_it_saw_or_was_told() {
    assert_alike(|table| {
        let mut report = Report::default();
        report.add_last_turn(&table.game, Some(table.side("Blue")));
        report.to_string()
    });
}

#[test]
fn a_battle_between_others_is_not_heard_of() {
    let sketch = Sketch::roads("A-B H-I-J").blue("Foot A").red("RedFoot I stance:Attack");
    let mut table = sketch.side("Green", "GreenFoot I stance:Defend").play();
    assert!(table.idle(1).battle().is_some());
    assert_eq!(table.view("Blue").knowledge.losses, [0; 3]);
    assert!(table.view("Blue").contacts.is_empty());
    assert!(table.game.events_for(table.side("Blue"))[1].iter().all(|event| event.what.kind() == "capture"));
}

#[test]
fn r8_a_courier_learns_nothing_of_an_unseen_enemy_beyond_his_days_ride() {
    let news = |red: &str, turns| {
        let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J S-T").rule("couriers: true").blue("HQ A, Foot J");
        let mut table = sketch.red(&format!("RedFoot {red}")).play();
        table.write("Foot: march I").idle(turns).news("Foot")
    };
    assert!(matches!(news("T", 1)[..], [News::Courier(CourierNews::Riding(_))]));
    assert_eq!(["E", "F", "G"].map(|red| news(red, 1)), [(); 3].map(|()| news("T", 1)));
    assert_eq!(news("F", 2), [News::Courier(CourierNews::Blocked)]);
}

#[test]
fn r8_a_courier_who_has_turned_back_from_an_unseen_enemy_does_not_try_that_road_again() {
    let sketch = Sketch::roads("A-B-C-D-E-F-G-H A-K-L-M-N-O-P-Q-R-H").rule("couriers: true").rule("courier_pace: 1");
    let mut table = sketch.blue("HQ A, Foot H").red("RedFoot E").play();
    table.write("Foot: hold");
    let is_delivered = |table: &Table| matches!(table.news("Foot")[..], [News::Courier(CourierNews::Delivered { .. })]);
    // Three days to D, three back, and nine by the other road.
    assert_eq!((1..20).find(|_| is_delivered(table.idle(1))), Some(15));
}

#[test]
fn m4_the_number_of_unseen_enemies_changes_no_losses_on_a_forced_march() {
    let men_left = |red: &str, seed| {
        let sketch = Sketch::roads("A-B-C-D-E-F-G-H S-T").weeks().rule("forcing_loss: 50");
        sketch.red(red).blue("Foot A").seeded(seed).turn("Foot: march G, via D, forced").men("Foot")
    };
    let few: Vec<u32> = (1..=8).map(|seed| men_left("RedFoot T", seed)).collect();
    let many: Vec<u32> = (1..=8).map(|seed| men_left("RedFoot T, RedHorse T, RedMixed S", seed)).collect();
    assert_eq!(few, many);
    assert!(few.iter().any(|&men| men != few[0]));
}

#[test]
fn b7_an_unseen_enemy_beyond_the_days_retreat_does_not_turn_it() {
    let retreat = |red: &str| {
        let sketch = Sketch::roads("A-B-C-D-E-F-G-H-I-J S-T").blue("Foot 26.3 stance:Withdraw").with(r#"bases: ["A"]"#);
        let mut table = sketch.red(&format!("RedFoot 26.3 stance:Defend, RedFar {red}")).play();
        table.idle(1).moves("Foot")
    };
    assert_ne!(retreat("T"), "");
    assert_eq!(retreat("A"), retreat("T"));
}

#[test]
fn n6_unseen_ships_off_a_far_port_do_not_turn_a_beaten_fleet() {
    let retreat = |place: &str| {
        let line = "ships:10*Ships_of_the_line";
        let sketch =
            Sketch::strait().town('J').owner("Blue", "J").port("J").blue(&format!("Foot B, Fleet 20.4 {line}"));
        let red = format!("Absentee Far, RedFleet 22.4 {line}, RedFleet2 {place} ships:Frigates");
        let sketch = sketch.funded().red(&red).funded();
        crate::tests::campaign::sea::fights::clash(&sketch, 1, "stance retire, odds never", "stance attack")
            .command("Fleet")
            .cell()
            .col
    };
    assert_eq!([retreat("41.5"), retreat("J")], [25, 25]);
}
