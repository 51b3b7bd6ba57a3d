//! Encodings, warnings, and what is refused rather than overwritten.

use super::{Folder, WESTBURG, each};

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

#[test]
fn a_code_page_is_never_guessed_and_is_read_once_it_is_named() {
    let folder = Folder::new();
    folder.write("polish.ron", include_bytes!("../../data/faults/windows-1250.ron"));
    folder.write("stray.ron", include_bytes!("../../data/faults/one-stray-byte.ron"));
    folder.assert_fails("run polish.ron", 2, "polish.ron:14:21: error: This is not UTF-8 text");
    folder.assert_fails("check stray.ron", 2, "stray.ron:1:9: error: This is not UTF-8 text");
    folder.assert_fails("check stray.ron --encoding klingon", 2, "not an encoding");
    let report = folder.json("run polish.ron --encoding windows-1250 --turns 1");
    assert_eq!(report["turns"][0]["commands"][0]["town"], "Łódź");
}

#[test]
fn windows_1252_files_of_the_first_release_play_the_same_game_and_can_be_converted() {
    let folder = Folder::new();
    let (scenario, sheet) = (WESTBURG.replace("Sideton", "Liège"), "1st Mixed: march Liège");
    folder.write("clean.ron", &scenario);
    folder.write("clean.orders", sheet);
    folder.write("old.ron", windows_1252(&scenario));
    folder.write("old.orders", windows_1252(sheet));
    folder.assert_fails("run clean.ron --orders old.orders", 2, "\"--orders-encoding windows-1252\"");
    assert_eq!(
        folder.json("run old.ron --encoding windows-1252 --orders old.orders --orders-encoding cp1252 --turns 2"),
        folder.json("run clean.ron --orders clean.orders --turns 2")
    );
    folder.output("export old.ron --encoding windows-1252 --out old.ron");
    assert_eq!(folder.read("old.ron"), scenario);
    assert_eq!(std::fs::read(folder.path("old.ron.bak")).unwrap(), windows_1252(&scenario));
}

#[test]
fn rich_text_and_an_empty_save_are_named_for_what_they_are() {
    let folder = Folder::new();
    folder.write("rich.ron", "{\\rtf1\\ansi\\ansicpg1252 Scenario(\\\n}");
    folder.write("empty.save", "");
    folder.write("odd.save", "{\"format\": []}");
    folder.assert_fails("check rich.ron", 2, "rich text");
    folder.assert_fails("run w.ron --orders rich.ron", 2, "rich text");
    folder.assert_fails("run empty.save", 2, "This save is damaged: the file is empty");
    folder.assert_fails("run odd.save", 2, "is not as the game writes it");
}

#[test]
fn another_kind_of_file_is_refused_with_status_one_and_the_same_kind_is_backed_up() {
    let folder = Folder::new();
    folder.assert_fails("run w.ron --turns 1 --save w.ron", 1, "not a saved game");
    folder.output("run w.ron --turns 1 --save game.save");
    folder.assert_fails("generate --out game.save", 1, "not a scenario");
    folder.output("generate --out w.ron");
    assert_eq!(folder.read("w.ron.bak"), WESTBURG);
}

#[test]
fn every_command_that_plays_a_scenario_gives_its_warnings_and_no_control_character() {
    let folder = Folder::new();
    folder.write("w.ron", WESTBURG.replace("Landwehr", "Land\\u{1b}[2Jwehr"));
    folder.write("w.orders", "Land\u{1b}[2Jwehr: march Midville");
    let commands = [
        "run w.ron --turns 2 --orders w.orders",
        "duel w.ron --ai idle --against idle --games 1",
        "export w.ron --out x.ron",
    ];
    for arguments in commands {
        let outcome = folder.run(arguments);
        assert_eq!(outcome.status, Some(0), "{}", outcome.err);
        assert!(outcome.err.contains("warning: This text has the control character U+001B"), "{arguments}");
        assert!(!(outcome.out + &outcome.err).contains('\u{1b}'));
    }
    folder.write("w.orders", "Land\u{1b}[1Jwehr: march \u{9b}2J");
    assert!(!folder.run("run w.ron --orders w.orders").err.contains(['\u{1b}', '\u{9b}']));
}

#[test]
fn check_names_a_letter_that_no_font_has() {
    let folder = Folder::new();
    // Unicode has left this one unassigned.
    folder.write("w.ron", WESTBURG.replace("Landwehr", "Łandwehr\u{378}"));
    let output = folder.output("check w.ron");
    assert!(output.contains("(U+0378)") && !output.contains("U+0141") && output.contains("1 warning"), "{output}");
}

#[test]
fn a_saves_computer_player_plays_on_unless_it_is_given_other_orders() {
    let folder = Folder::new();
    let whole = folder.json("run w.ron --ai Red=random --turns 3");
    folder.output("run w.ron --ai Red=random --turns 1 --save game.save");
    let hashes = |arguments: &str| {
        let report = folder.json(&format!("run game.save --turns 2 {arguments}"));
        each(&report["turns"], "hash").into_iter().cloned().collect::<Vec<_>>()
    };
    assert_eq!(hashes("").iter().collect::<Vec<_>>(), each(&whole["turns"], "hash")[1..]);
    assert_ne!(hashes("--ai Red=idle"), hashes(""));
    folder.write("red.orders", "Landwehr: hold");
    assert_eq!(hashes("--orders red.orders"), hashes("--orders red.orders --ai Red=idle"));
}
