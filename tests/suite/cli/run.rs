use serde_json::json;

use super::{Folder, WESTBURG, each};

const JAM: &str = include_str!("../../data/cases/jam-on-the-farmarkt-road.orders");

#[test]
fn the_json_report_has_every_promised_field() {
    let folder = Folder::new();
    folder.write("jam.orders", JAM);
    let report = folder.json("run w.ron --orders jam.orders --turns 2");
    assert_eq!(report.get("result"), Some(&json!(null)));
    assert_eq!(each(&report["turns"], "turn"), [1, 2]);
    assert_eq!(each(&report["turns"], "date"), ["1809-06-13", "1809-06-14"]);
    let turn = &report["turns"][0];
    assert_eq!(turn["hash"].as_str().unwrap().len(), 16);
    let command = ["name", "side", "town", "hex", "strength"].map(|field| &turn["commands"][0][field]);
    assert_eq!(json!(command), json!(["1st Mixed", "Blue", "Centerburg", [11, 12], 5600]));
    assert_eq!(turn["roads"][0], json!({"between": ["Westburg", "Centerburg"], "used": 6, "capacity": 6}));
    assert_eq!([&turn["events"][0]["kind"], &turn["events"][0]["text"]], ["march", "1st Mixed marched to Centerburg."]);
    assert!(each(&report["turns"][1]["events"], "kind").contains(&&json!("wait")));
}

#[test]
fn town_is_null_in_open_country_and_a_weeks_date_is_its_last_day() {
    let folder = Folder::new();
    folder
        .write("week.ron", WESTBURG.replace("turn: Day", "turn: Week").replacen("Town(\"Westburg\")", "Hex(3, 14)", 1));
    let turn = &folder.json("run week.ron --turns 1")["turns"][0];
    assert_eq!((turn["commands"][0].get("town"), &turn["date"]), (Some(&json!(null)), &json!("1809-06-19")));
}

#[test]
fn it_plays_to_the_end_by_default_and_names_the_winner_or_a_draw() {
    let folder = Folder::new();
    let report = folder.json("run w.ron");
    assert_eq!((each(&report["turns"], "turn").len(), &report["result"]["winner"]), (12, &json!("Red")));
    assert_eq!([&report["result"]["grade"], &report["result"]["reason"]], ["clear", "time"]);
    let army = &report["result"]["armies"][0];
    assert!(army["name"].is_string() && army["lost"].as_u64().unwrap() < army["men"].as_u64().unwrap());
    folder.write("even.ron", WESTBURG.replace("points: 5", "points: 0"));
    assert_eq!(folder.json("run even.ron")["result"].get("winner"), Some(&json!(null)));
    assert!(folder.output("run w.ron --battles quick").ends_with("Result: victory to Red.\n"));
}

#[test]
fn the_seed_defaults_to_one_and_decides_the_game() {
    let folder = Folder::new();
    let game = |seed: &str| folder.json(&format!("run w.ron --ai all=random --turns 4 {seed}"));
    assert_eq!(game(""), game("--seed 1"));
    assert_ne!(game(""), game("--seed 2"));
}

#[test]
fn a_side_with_no_computer_and_no_sheet_does_nothing() {
    let commands = &Folder::new().json("run w.ron --ai red=random --turns 1")["turns"][0]["commands"];
    let towns = each(commands, "town");
    assert!(towns[..10].iter().all(|&town| town == "Westburg") && towns[10..].iter().any(|&town| town != "Bridgeton"));
}

#[test]
fn a_view_shows_one_sides_commands_and_only_reports_of_the_rest() {
    let folder = Folder::new();
    folder.write("red.orders", "Landwehr: march Midville");
    let turn = &folder.json("run w.ron --orders red.orders --turns 1 --view Blue")["turns"][0];
    assert_eq!(each(&turn["commands"], "side"), ["Blue"; 10]);
    assert_eq!(each(&turn["reports"], "town"), ["Bridgeton"]);
    assert!(each(&turn["roads"], "used").iter().all(|&used| used == 0));
    assert!(!turn.to_string().contains("Landwehr"));
    assert!(folder.output("run w.ron --orders red.orders --turns 1").contains("Landwehr reached Midville."));
}

#[test]
fn a_stock_scenario_is_played_by_name_from_any_folder() {
    assert!(Folder::new().json("run westburg --ai all=cadet")["result"].is_object());
}

#[test]
fn battles_are_fought_on_the_field_in_the_measure_asked_for_and_replay() {
    let folder = Folder::new();
    folder.write("attack.orders", "Wing HQ: march Bridgeton, all\nRed HQ: stance defend, odds never");
    let hashes = ["quick", "hex", "ruler"].map(|battles| {
        let report =
            folder.json(&format!("run w.ron --orders attack.orders --turns 2 --battles {battles} --save b.save"));
        let kinds = each(&report["turns"][1]["events"], "kind");
        assert!(kinds.contains(&&json!("battle")));
        assert_eq!(kinds.contains(&&json!("fire")), battles != "quick");
        assert!(folder.output("replay b.save").contains("matches"));
        report["turns"][1]["hash"].clone()
    });
    assert!(hashes[0] != hashes[1] && hashes[1] != hashes[2]);
}

#[test]
fn a_single_battle_is_fought_on_its_field_by_name() {
    let report = Folder::new().json("run quatre-bras-1815");
    assert!(each(&report["turns"][0]["events"], "kind").contains(&&json!("charge")));
    assert!(report["result"]["winner"].is_string());
}
