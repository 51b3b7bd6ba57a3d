//! Cities, stores and treasuries are hidden as troops are.

use crate::ai;
use crate::game::Level;
use crate::game::report::Report;
use crate::tests::campaign::cities::sieges::leaguer;
use crate::tests::kit::{Sketch, Table};

/// Two weeks that Blue cannot tell apart. In one, Red empties its stores into trains and moves its garrison.
fn twins() -> [Table; 2] {
    let sketch =
        Sketch::roads("A-B-C-D-E-F").weeks().city("Blue", "A", "stores: 2").city("Red", "E F", "stores: 3, walls: 2");
    let sketch = sketch.blue("HQ A, Foot A under:HQ, Horse A under:HQ").with("treasury: 300");
    let sketch = sketch.red("Guard E garrison:true, Other F").with("treasury: 900");
    ["", "Guard: build wagons, build packs, place F; Guard line infantry: send F; Other: garrison"].map(|orders| {
        let mut table = sketch.play();
        table.turn(orders);
        table
    })
}

fn assert_alike<T: PartialEq + std::fmt::Debug>(question: impl Fn(&mut Table) -> T) {
    let [mut one, mut other] = twins();
    assert_ne!(one.city("E"), other.city("E"));
    assert_eq!(question(&mut one), question(&mut other));
}

#[test]
fn what_is_done_in_an_unseen_city_changes_no_view_dispatch_or_report() {
    assert_alike(|table| {
        let view = table.view("Blue");
        (view.commands, view.reinforcements, view.knowledge, view.standing)
    });
    assert_alike(|table| table.game.events_for(table.side("Blue")));
    assert_alike(|table| {
        let mut report = Report::default();
        report.add_last_turn(&table.game, Some(table.side("Blue")));
        report.to_json().replace(&table.hashes()[1], "")
    });
}

#[test]
fn what_is_done_in_an_unseen_city_changes_no_refusal_forecast_or_computer_order() {
    let lines = ["Foot: go F, garrison", "Foot: go E, draw", "Foot line infantry: send E", "HQ: place F"];
    assert_alike(|table| lines.map(|line| table.refusal(line)));
    assert_alike(|table| table.write("HQ: go E, all, city siege; Horse: go F, garrison, build packs").forecast());
    for level in Level::ALL {
        assert_alike(|table| ai::orders(level, &table.view("Blue"), &mut table.game.ai_dice(table.side("Blue"))));
    }
}

#[test]
fn an_enemy_city_is_known_as_it_was_last_seen() {
    let [_, mut table] = twins();
    let known = |table: &Table| table.view("Blue").city(table.town("E")).unwrap().stores;
    assert_eq!((known(&table), table.city("E").stores), (3, 1));
    assert_eq!(known(table.turn("Horse: march D")), 1);
    table.turn("Horse: march A").turn("Guard: build wagons");
    assert_eq!((known(&table), table.city("E").stores), (1, 0));
}

#[test]
fn a_garrison_cannot_tell_an_enemy_who_stays_ready_from_one_who_lacks_the_means_or_the_odds() {
    let [ready, no_guns, held_back] = ["stay ready", "siege", "assault with care"].map(|order| {
        let mut table = leaguer("men:4000", "").play();
        table.turn(&format!("Foot: march B, city {order}"));
        (table.view("Red").knowledge, table.game.events_for(table.side("Red")))
    });
    assert_eq!(ready, no_guns);
    assert_eq!(ready, held_back);
}
