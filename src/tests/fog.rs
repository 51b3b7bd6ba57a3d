//! Nothing that a side is given depends on what it has not seen.

use super::kit::{Sketch, Table};
use crate::ai;
use crate::game::report::Report;
use crate::game::{Level, itinerary};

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
        assert_alike(|table| ai::orders(level, &table.view("Blue"), &mut table.game.whims(table.side("Blue"))));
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
