use std::process::Stdio;
use std::time::Instant;

use serde_json::Value;

use super::{Folder, each};

#[test]
fn a_game_played_in_two_sittings_is_the_game_played_in_one() {
    let folder = Folder::new();
    folder.write("flank.orders", include_str!("../../data/cases/flank-march-to-eastville.orders"));
    let play = |game: &str| folder.json(&format!("run {game} --orders flank.orders --ai Red=idle"));
    let whole = play("w.ron --seed 5 --turns 4");
    play("w.ron --seed 5 --turns 1 --save game.save");
    assert_eq!(play("game.save --turns 3")["turns"].as_array().unwrap()[..], whole["turns"].as_array().unwrap()[1..]);
    folder.assert_fails("run game.save --seed 6", 2, "keeps the seed");
}

#[test]
fn a_finished_game_plays_no_more_turns_and_still_gives_its_result() {
    let folder = Folder::new();
    let result = folder.json("run w.ron --save game.save")["result"].clone();
    let again = folder.json("run game.save");
    assert_eq!((each(&again["turns"], "turn").len(), &again["result"]), (0, &result));
}

#[test]
fn replay_passes_a_true_save_and_exits_with_one_naming_the_turn_that_differs() {
    let folder = Folder::new();
    folder.output("run w.ron --ai all=random --turns 5 --save game.save");
    assert_eq!(folder.output("replay game.save"), "The replay matches: 5 turns compared.\n");
    assert!(folder.output("check game.save").contains("no errors"));
    let mut save: Value = serde_json::from_str(&folder.read("game.save")).unwrap();
    save["hashes"][3] = "0000000000000000".into();
    folder.write("game.save", serde_json::to_string_pretty(&save).unwrap());
    folder.assert_fails("replay game.save", 1, "differs at turn 3");
}

#[test]
fn after_a_kill_at_any_moment_the_old_or_the_new_save_loads() {
    const KILLS: u32 = 24;
    const RUN: &str = "run w.ron --ai all=random --turns 3 --save game.save";
    let folder = Folder::new();
    let start = Instant::now();
    folder.output(RUN);
    let (whole_run, new) = (start.elapsed(), folder.read("game.save"));
    folder.output("run w.ron --turns 1 --save game.save");
    let old = folder.read("game.save");
    for kill in 0..KILLS {
        folder.write("game.save", &old);
        let mut child = folder.command(RUN).stdout(Stdio::null()).spawn().unwrap();
        if kill % 2 == 0 {
            std::thread::sleep(whole_run * kill / KILLS);
        } else {
            // The likeliest moment for harm is when the folder first changes.
            let look =
                || (folder.0.path().read_dir().unwrap().count(), folder.path("game.save").metadata().unwrap().len());
            let before = look();
            while look() == before && child.try_wait().unwrap().is_none() {}
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!([&old, &new].contains(&&folder.read("game.save")), "kill {kill}");
        folder.output("check game.save");
    }
}
