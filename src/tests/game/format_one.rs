//! The files in `tests/data/format-1/`, which every version must open. They are never changed or made again.

use serde_json::{Value, json};

use crate::ai;
use crate::game::save::{FORMAT, digest};
use crate::game::{Game, RULES_VERSION, Replay};
use crate::model::sheet;
use crate::scenario::Document;
use crate::scenario::format::Scenario;
use crate::tests::kit;

/// Each with its summary, which says where it was made.
const SAVES: [(&str, &str); 5] = [
    ("days.save", "day"),
    ("days-before-battle.save", "a battle waits"),
    ("days-in-battle.save", "in battle"),
    ("weeks.save", "week"),
    ("battle.save", "in battle"),
];

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/format-1/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

fn load(name: &str) -> Game {
    Game::from_save(&fixture(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn saves_loads_and_plays_a_turn(name: &str, first: &Game) {
    let mut second = Game::from_save(&first.to_save()).expect(name);
    assert!(second.to_save() == first.to_save(), "{name}");
    ai::play_turn(&mut second);
    assert_eq!(second.turns_played(), first.turns_played() + 1, "{name}");
}

/// Fields may have been added, and lists may have grown.
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (key, old) in fields {
                // Standing instructions have moved into one field, which leaves out those that were never given.
                let found = new.get(key).unwrap_or(&new["instructions"][key]);
                if !found.is_null() || *old != json!({"serial": 0, "value": "Inherit"}) {
                    assert_holds(found, old, &format!("{path}/{key}"));
                }
            }
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(nth, old)| assert_holds(&new[nth], old, &format!("{path}/{nth}")));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn each_save_loads_saves_loads_and_plays_a_turn() {
    for (name, progress) in SAVES {
        let game = load(name);
        let again: Value = serde_json::from_str(&game.to_save()).unwrap();
        assert!(again["summary"].as_str().unwrap().contains(&format!("· {progress} ")), "{name}");
        saves_loads_and_plays_a_turn(name, &game);
    }
}

/// A field that was renamed and given a default would load without an error, and without its value.
#[test]
fn nothing_in_a_save_is_dropped_by_loading_it() {
    for (name, _) in SAVES {
        let [mut old, new] =
            [fixture(name), load(name).to_save()].map(|text| serde_json::from_str::<Value>(&text).unwrap());
        assert_eq!(old["hashes"], new["hashes"], "{name}");
        assert_eq!(new["format"], FORMAT);
        old["game"]["scenario"]["format"] = 2.into();
        assert_holds(&new["game"], &old["game"], name);
    }
}

/// So a change to the rules that leaves `RULES_VERSION` alone fails here.
#[test]
fn each_save_replays_or_is_known_to_be_of_other_rules() {
    for (name, _) in SAVES {
        let game = load(name);
        let saved = game.history()[0].rules_version;
        if saved == RULES_VERSION {
            assert_eq!(game.replay(), Replay::Matches { turns: game.turns_played() }, "{name}");
            assert!(game.is_in_mid_turn() || digest(&game.snapshot()) == game.history().last().unwrap().hash, "{name}");
        } else {
            assert_eq!(game.replay(), Replay::OtherRules { turn: 0, saved }, "{name}");
        }
    }
}

#[test]
fn each_scenario_means_what_it_did_and_is_saved_unchanged_and_played() {
    for name in ["days", "weeks", "battle"] {
        let text = fixture(&format!("{name}.ron"));
        let (setup, saved) = (kit::setup(&text), load(&format!("{name}.save")));
        // A save spells out the rule figures that the file leaves to the stock.
        let then = Scenario { rules: setup.source.rules.clone(), ..(*saved.setup().source).clone() };
        assert_eq!(*setup.source, then);

        let document = Document::from_text(&text).unwrap();
        assert!(document.edited(document.scenario()).unwrap().bytes() == text.as_bytes(), "{name}");
        saves_loads_and_plays_a_turn(name, &Game::new(setup, 1));
    }
}

/// The first turn of each campaign's save was played from its sheet.
#[test]
fn each_sheet_gives_the_orders_that_it_did_and_plays_to_its_end() {
    for name in ["days", "weeks"] {
        let saved = load(&format!("{name}.save"));
        let mut game = Game::new(kit::setup(&fixture(&format!("{name}.ron"))), saved.seed());
        let sheet = sheet::read(game.theatre(), &fixture(&format!("{name}.orders"))).unwrap();
        for turn in 1..=3 {
            ai::planner::submit_sheet(&mut game, &sheet, turn == 1).expect(name);
            game.resolve_turn();
        }
        assert_eq!(game.history()[1].orders, saved.history()[1].orders, "{name}");
        assert!(game.history()[1..].iter().all(|turn| !turn.orders[0].is_empty()), "{name}");
    }
}
