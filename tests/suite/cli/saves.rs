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
