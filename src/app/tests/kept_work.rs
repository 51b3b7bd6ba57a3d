//! No game, order, edit or setting is lost to another.

use egui::{Key, Modifiers};

use super::editor::{editing, scenario_of};
use super::{User, WESTBURG, game};
use crate::app::Request;
use crate::app::shell::Shell;
use crate::game::{Game, Level, Player};
use crate::model::{CommandKind, TurnLength};

/// In a window of its own, with the same folders.
fn open_beside(user: &mut User, game: Game) {
    *user.window.state_mut() = Shell::new(user.storage(), Some(Request::Play(Box::new(game))));
    user.wait();
}

/// The day of each save, in order.
fn saved_days(user: &User) -> Vec<u32> {
    let day = |path: &std::path::PathBuf| Game::load(path).unwrap().turns_played() + 1;
    let mut days: Vec<u32> = user.storage().save_paths().iter().map(day).collect();
    days.sort_unstable();
    days
}

#[test]
fn each_line_of_play_keeps_its_own_autosaves() {
    let mut user = User::playing(WESTBURG);
    user.end_day();
    let second_day = user.game().to_save();
    (0..6).for_each(|_| user.end_day());
    open_beside(&mut user, Game::from_save(&second_day).unwrap());
    (0..3).for_each(|_| user.end_day());
    assert_eq!(saved_days(&user), [3, 4, 5, 6, 7, 8]);

    open_beside(&mut user, game(WESTBURG, &[Player::Human, Player::Computer(Level::Idle)]));
    user.click("To the map");
    user.end_day();
    assert_eq!(saved_days(&user), [2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn continuing_goes_on_with_the_line_and_opening_an_older_autosave_of_it_does_not() {
    let mut user = User::playing(WESTBURG);
    (0..3).for_each(|_| user.end_day());
    let mut user = User::returning_to(user.home, None);
    user.click("Continue");
    user.end_day();
    assert_eq!(saved_days(&user), [3, 4, 5]);
    let older = Game::load(&user.storage().save_paths()[2]).unwrap();
    open_beside(&mut user, older);
    user.type_order("1st Mixed: march Sideton");
    user.end_day();
    assert_eq!(saved_days(&user), [3, 3, 4, 4, 5]);
}

#[test]
fn orders_are_on_disk_within_seconds_and_push_out_no_earlier_turn() {
    let mut user = User::playing(WESTBURG);
    (0..3).for_each(|_| user.end_day());
    let lines = ["1st Mixed: march Sideton", "2nd Mixed: march Centerburg", "1st Cavalry: march Farmarkt"];
    lines.into_iter().for_each(|line| user.type_order(line));
    user.wait_a_while();
    assert_eq!(saved_days(&user), [2, 3, 4]);
    // The window is never told to close.
    let mut user = User::returning_to(user.home, None);
    user.click("Continue");
    assert_eq!(user.lines(), lines);
}

#[test]
fn a_second_game_on_the_same_date_is_offered_a_free_name() {
    let mut user = User::playing(WESTBURG);
    for _ in 0..2 {
        user.press_with(Modifiers::COMMAND, Key::S);
        user.press(Key::Enter);
        open_beside(&mut user, game(WESTBURG, &[Player::Human, Player::Computer(Level::Cadet)]));
        user.click("To the map");
    }
    let mut names: Vec<String> = user.storage().saves().into_iter().map(|save| save.name).collect();
    names.sort();
    assert_eq!(names, ["The Road to Farmarkt, 12 June", "The Road to Farmarkt, 12 June (2)"]);
}

#[test]
fn two_windows_each_keep_their_change_of_the_settings() {
    let mut first = User::opening(None);
    let mut second = User::opening(None);
    *second.window.state_mut() = Shell::new(first.storage(), None);
    second.wait();
    first.press(Key::F11);
    second.click_all(&["Settings", "Fast"]);
    let stored = User::returning_to(first.home, None).window.state().settings.clone();
    assert_eq!((stored.full_screen, stored.animation_speed), (true, crate::app::settings::AnimationSpeed::Fast));
}

#[test]
fn changes_made_outside_the_editor_are_asked_about_and_outlive_any_number_of_saves() {
    let mut user = editing(WESTBURG);
    let (file, by_hand) = (user.home.path().join("mine.ron"), WESTBURG.replace("last_turn: 12", "last_turn: 20"));
    std::fs::write(&file, &by_hand).unwrap();
    user.wait_a_while();
    user.press(Key::Escape);
    user.click_all(&["Save", "Cancel"]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), by_hand);
    user.click_all(&["Save", "Replace it", "Scenario"]);
    for title in ["Second", "Third"] {
        user.fill_in("Title field", title);
        user.click("Save");
    }
    assert!(std::fs::read_to_string(&file).unwrap().contains("Third"));
    assert_eq!(std::fs::read_to_string(file.with_extension("ron.1.bak")).unwrap(), by_hand);
}

#[test]
fn a_change_of_kind_asks_before_it_drops_anything() {
    let regiments = "\"Landwehr\", quality: Elite, regiments: [(kind: \"Militia\", men: 900)],";
    let mut user = editing(&WESTBURG.replace("\"Landwehr\",", regiments));
    let landwehr = |user: &User| scenario_of(user).sides[1].commands[4].clone();
    user.click_all(&["Forces", "Landwehr", "Kind: infantry", "mixed"]);
    let before = landwehr(&user);
    assert_eq!((before.kind, before.regiments.len()), (CommandKind::Mixed, 1));
    user.click_all(&["Kind: mixed", "headquarters"]);
    assert!(user.sees("Landwehr would lose its regiments and its quality."));
    user.press(Key::Enter);
    assert_eq!(landwehr(&user), before);
    user.click_all(&["Kind: mixed", "headquarters", "Change it"]);
    assert_eq!(landwehr(&user).kind, CommandKind::Headquarters);
}

#[test]
fn a_campaign_in_weeks_comes_back_from_being_a_battle() {
    let mut user = editing(&WESTBURG.replace("turn: Day", "turn: Week"));
    user.click_all(&["Scenario", "A single battle", "Change it", "A campaign"]);
    assert_eq!((scenario_of(&user).turn, scenario_of(&user).last_turn), (TurnLength::Week, 12));
}

#[test]
fn a_typed_number_is_taken_with_its_separators_or_refused_aloud() {
    let regiments = "\"Landwehr\", regiments: [(kind: \"Militia\", men: 900)],";
    let mut user = editing(&WESTBURG.replace("\"Landwehr\",", regiments));
    user.click_all(&["Forces", "Landwehr"]);
    user.scroll_to("Men: 900");
    let mut men = 900;
    for (typed, taken) in
        [("1,763", Some(1763)), ("1.662", Some(1662)), ("1.5", None), ("70,000", None), ("lots", None)]
    {
        user.fill_in(&format!("Men: {men}"), typed);
        men = taken.unwrap_or(men);
        assert_eq!(scenario_of(&user).sides[1].commands[4].regiments[0].men, Some(men), "{typed}");
        assert_eq!(user.sees(&format!("\"{typed}\" is not a whole number")), taken.is_none(), "{typed}");
    }
}
