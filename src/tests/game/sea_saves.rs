//! One landing, saved at every point on the way and reported as JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::game::report::Report;
use crate::tests::kit::{Sketch, Table};

const ORDERS: &str = "TaskForce: embark Armada, all, onward L; Armada: load, steps 4 4 4 4, land, sail A, stance attack
    Spy: move L, scout, follow; Aide: attach A; RedFleet: hold, stance attack, odds never; RedFoot: hold, stance defend";

fn landing(turn: &str) -> Table {
    let sketch =
        Sketch::strait().field(turn).rule("weather_lasts: 25").rule("losers_risk: 50").rule("prize_chance: 100");
    let sketch = sketch.blue(
        "TaskForce A leader:Ney, Foot A under:TaskForce stance:Attack, Armada A under:TaskForce leader:Suffren,
        Fleet A under:Armada ships:4*Ships_of_the_line, BoatFleet A under:Armada ships:2*Transports",
    );
    let sketch = sketch.funded().characters("Spy A, Aide with:Foot");
    let mut table = sketch.red("RedFoot K men:5000 leader:Mack, RedFleet 2.5 ships:3*Frigates, Absentee Far").play();
    table.write(ORDERS);
    table
}

#[test]
fn saving_after_every_day_of_a_voyage_changes_nothing() {
    let (mut table, mut seen) = (landing("turn: Day"), [false; 2]);
    for _ in 0..12 {
        table.reload();
        seen[0] |= table.idle(1).carrier("Foot").is_some();
        seen[1] |= !table.command("Fleet").ships.prizes.is_empty();
    }
    assert_eq!(seen, [true; 2], "troops aboard and prizes in tow");
    assert_eq!(table.game.history(), landing("turn: Day").idle(12).game.history());
}

#[test]
fn saving_before_the_battle_on_the_beach_changes_nothing() {
    let mut table = landing("turn: Week");
    table.game.resolve_until_any_battle();
    assert!(table.game.is_in_mid_turn() && table.at("Foot") == "K");
    table.reload();
    assert_eq!(table.idle(2).hashes(), landing("turn: Week").idle(2).hashes());
}

fn json_of(table: &Table, viewer: Option<&str>) -> Value {
    let mut report = Report::default();
    report.add_last_turn(&table.game, viewer.map(|side| table.side(side)));
    serde_json::from_str::<Value>(&report.to_json()).unwrap()["turns"][0].take()
}

#[test]
fn the_json_names_the_kinds_of_event_at_sea_and_shows_a_side_only_its_own() {
    let mut table = landing("turn: Week");
    table.idle(1);
    let values = |viewer, list: &str, field: &str| -> BTreeSet<String> {
        json_of(&table, viewer)[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item[field].as_str().unwrap().into())
            .collect()
    };
    let kinds =
        ["weather", "embark", "landing", "sea_fight", "character", "port", "upkeep", "wreck"].map(String::from).into();
    assert!(values(None, "events", "kind").is_superset(&kinds), "{:#?}", table.dispatches());
    assert!(values(Some("Red"), "events", "kind").is_disjoint(&["embark", "landing", "port"].map(String::from).into()));
    assert_eq!(values(Some("Red"), "characters", "name"), ["Mack".into()].into());
}

#[test]
fn the_json_gives_squadrons_passengers_characters_and_the_weather() {
    let turn = json_of(landing("turn: Day").idle(1), None);
    assert_eq!((&turn["weather"], &turn["commands"][1]["aboard"]), (&json!("Fine"), &json!("Armada")));
    let boats = &turn["commands"][4];
    assert_eq!((&boats["kind"], &boats["strength"]), (&json!("fleet"), &json!(600)));
    assert_eq!(boats["squadrons"], json!(["BoatFleet transports", "BoatFleet transports 2"]));
    let ratings = json!({"command": 5, "siege": 5, "scouting": 5});
    let ney = json!({"name": "Ney", "side": "Blue", "town": "A", "hex": [2, 2], "post": "leads TaskForce", "active": true,
        "wounded": false, "ratings": ratings});
    assert_eq!(turn["characters"][0], ney);
}
