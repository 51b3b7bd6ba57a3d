use super::{Folder, WESTBURG};

#[test]
fn bad_arguments_exit_with_two_and_name_the_cause() {
    let folder = Folder::new();
    let faults = [
        ("run westberg", "Did you mean \"westburg\"?"),
        ("play westberg", "Did you mean \"westburg\"?"),
        ("run missing.ron", "Cannot read missing.ron"),
        ("run .", "Cannot read"),
        ("run w.ron --orders missing.orders", "Cannot read missing.orders"),
        ("run w.ron --ai cadet", "SIDE=LEVEL"),
        ("run w.ron --ai Bleu=cadet", "Did you mean \"Blue\"?"),
        ("run w.ron --ai Blue=kadet", "Did you mean \"cadet\"?"),
        ("run w.ron --view Green", "no side called"),
        ("run w.ron --turns many", "--turns"),
        ("replay w.ron", "not a saved game"),
        ("duel w.ron --ai idle --against idle --games 0", "--games"),
        ("generate --towns 1 --out g.ron", "Cannot generate 1 towns"),
        ("check", "GAME"),
        ("rnu", "unrecognized subcommand"),
    ];
    faults.into_iter().for_each(|(arguments, words)| folder.assert_fails(arguments, 2, words));
}

#[test]
fn a_file_that_cannot_be_written_exits_with_one() {
    let folder = Folder::new();
    folder.assert_fails("run w.ron --turns 1 --save nowhere/game.save", 1, "Cannot write nowhere/game.save");
    folder.assert_fails("generate --out nowhere/g.ron", 1, "Cannot write nowhere/g.ron");
}

#[test]
fn an_unreadable_or_refused_line_stops_the_run_and_is_named() {
    let folder = Folder::new();
    folder.write("typo.orders", "turn 9\n1st Mixed: march Farmakt");
    folder.assert_fails("run w.ron --orders typo.orders --turns 1", 2, "typo.orders:2:18: error: There is no town");
    folder.write("refused.orders", "turn 2\n\n1st Mixed: march Sideton, speed 2");
    folder.assert_fails("run w.ron --orders refused.orders --save game.save", 2, "refused.orders:3:1: error: ");
    assert!(!folder.path("game.save").exists());
}

#[test]
fn rubbish_is_bad_input_wherever_a_file_is_read() {
    let folder = Folder::new();
    let deep = format!("Scenario(rules: {}", "(a: [".repeat(50_000));
    for rubbish in [&b"\x89PNG\r\n\x1a\n\0\0\xff"[..], b"\xff\xfe\x00", b"{\"format\": []}", b"[1, 2]", deep.as_bytes()]
    {
        folder.write("rubbish", rubbish);
        for arguments in ["check rubbish", "run rubbish", "replay rubbish", "run w.ron --orders rubbish"] {
            folder.assert_fails(arguments, 2, "rubbish");
        }
    }
}

#[test]
fn a_scenario_sheet_or_save_with_a_byte_changed_never_panics() {
    let folder = Folder::new();
    folder.output("run w.ron --ai all=random --turns 1 --save good.save");
    let samples = [
        (WESTBURG.to_owned(), "run changed --ai all=random --turns 1"),
        (
            include_str!("../../data/cases/flank-march-to-eastville.orders").into(),
            "run w.ron --orders changed --turns 4",
        ),
        (folder.read("good.save"), "run changed --turns 1"),
    ];
    for (text, arguments) in samples {
        for (nth, byte) in b"09\"(,:#\xe9-".iter().cycle().take(36).enumerate() {
            let mut bytes = text.clone().into_bytes();
            let at = nth * bytes.len() / 36;
            bytes[at] = *byte;
            folder.write("changed", bytes);
            let outcome = folder.run(arguments);
            assert!(matches!(outcome.status, Some(0 | 2)), "{arguments}, byte {at}: {}", outcome.err);
        }
    }
}
