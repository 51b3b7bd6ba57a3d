//! Saves and replays.

use serde_json::{Value, json};

use crate::game::save::{self, LoadError, digest};
use crate::game::{Game, Replay};
use crate::tests::kit::{Sketch, Table, westburg};

/// On the eve of a battle, with a courier riding, a follow-on order waiting and a draft unsent.
fn under_way() -> Table {
    let mut table = westburg(7);
    table.turn("1st Cavalry: march Eastville, then Midville, forced").turn("I Corps HQ: march Bridgeton, all");
    table.write("Grenadiers: stance defend");
    table
}

/// A save as another version of the game might have written it.
fn rewritten(game: &Game, change: impl Fn(&mut Value)) -> String {
    let mut save: Value = serde_json::from_str(&game.to_save()).unwrap();
    change(&mut save);
    save["checksum"] = digest(&save["game"]).into();
    save.to_string()
}

fn failure(text: &str) -> LoadError {
    Game::from_save(text).err().expect("it does not load")
}

#[test]
fn the_same_orders_after_a_reload_give_the_same_result() {
    let mut table = under_way();
    let mut loaded = Table { game: Game::from_save(&table.game.to_save()).unwrap() };
    assert_eq!(loaded.game.to_save(), table.game.to_save());
    assert_eq!(loaded.idle(4).game.history(), table.idle(4).game.history());
    assert!(table.game.snapshot().standings.iter().any(|side| side.men_lost > 0));
}

#[test]
fn a_save_from_a_newer_version_is_refused_naming_both() {
    let newer = json!({"format": save::FORMAT + 1, "written_by": "9.9.9", "unheard_of": []}).to_string();
    let message = failure(&newer).to_string();
    assert!(message.contains("9.9.9") && message.contains(env!("CARGO_PKG_VERSION")), "{message}");
}

#[test]
fn a_save_that_is_empty_cut_short_or_altered_is_called_damaged() {
    let text = under_way().game.to_save();
    for bad in ["", "{}", &text[..text.find("history").unwrap()], &text.replacen("\"men\":1300", "\"men\":9300", 1)] {
        assert!(matches!(failure(bad), LoadError::Damaged(_)));
    }
    assert!(matches!(failure(crate::tests::kit::WESTBURG), LoadError::NotASave));
}

#[test]
fn a_list_of_saves_gets_a_summary_of_a_good_file_and_the_cause_for_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    under_way().game.save(&path).unwrap();
    assert_eq!(save::summary(&path).unwrap(), "The Road to Farmarkt · day 3 of 12 · hotseat");
    std::fs::write(&path, "{\"format\": 1, \"writ").unwrap();
    assert!(save::summary(&path).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_save_carries_every_rule_figure() {
    let save: Value = serde_json::from_str(&under_way().game.to_save()).unwrap();
    let rules = &save["game"]["scenario"]["rules"];
    assert_eq!([&rules["minor_road_places"], &rules["regiment_types"][0]["men"]], [6, 1300]);
}

#[test]
fn regiments_keep_their_type_when_the_stock_list_has_grown_since_the_save() {
    let camels = r#"regiment_types: [(name: "Camels", arm: Horse, men: 500, power: 90, scouting: Size, allowance: 6)]"#;
    let table = Sketch::roads("A-B").rule(camels).blue("Horse A type:Camels").red("RedFoot B men:900").play();
    // The version that wrote it had no militia, so every later type stood one place higher.
    let older = rewritten(&table.game, |save| {
        let types = save["game"]["scenario"]["rules"]["regiment_types"].as_array_mut().unwrap();
        types.retain(|kind| kind["name"] != "Militia");
        let place = types.iter().position(|kind| kind["name"] == "Camels");
        save["game"]["state"]["commands"][0]["troops"]["regiments"][0]["kind"] = json!(place);
    });
    let game = Game::from_save(&older).unwrap();
    assert_eq!(game.theatre().rules.regiment_type(game.snapshot().commands[0].troops.regiments[0].kind).name, "Camels");
}

#[test]
fn a_replay_that_differs_stops_and_names_the_turn() {
    let other_orders = rewritten(&under_way().game, |save| save["game"]["history"][2]["orders"][0] = json!([]));
    assert!(matches!(Game::from_save(&other_orders).unwrap().replay(), Replay::Differs { turn: 2, .. }));
}

#[test]
fn hashes_are_not_compared_under_another_rules_version() {
    let older = rewritten(&under_way().game, |save| save["game"]["history"][1]["rules_version"] = json!(0));
    assert_eq!(Game::from_save(&older).unwrap().replay(), Replay::OtherRules { turn: 1, saved: 0 });
}

/// The stock figure differs from the one that the game was played with, as it would after a later version changed it.
#[test]
fn a_save_replays_by_its_own_unit_data_and_with_other_data_stops_at_the_turn_that_differs() {
    let weak =
        r#"regiment_types: [(name: "Line infantry", arm: Foot, men: 1300, power: 31, scouting: Size, allowance: 5)]"#;
    let sketch = Sketch::roads("A-B").rule(weak).blue("Foot A stance:Attack odds:Never");
    let mut table = sketch.red("RedHorse B stance:Defend odds:Never").play();
    assert!(table.turn("Foot: march B").idle(1).battle().is_some());
    assert_eq!(Game::from_save(&table.game.to_save()).unwrap().replay(), Replay::Matches { turns: 2 });
    let changed =
        rewritten(&table.game, |save| save["game"]["scenario"]["rules"]["regiment_types"][0]["power"] = json!(100));
    // The enemy takes their measure as they meet.
    assert!(matches!(Game::from_save(&changed).unwrap().replay(), Replay::Differs { turn: 1, .. }));
}
