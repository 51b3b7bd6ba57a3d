use egui::{Key, Modifiers};

use super::{User, WESTBURG};
use crate::app::autosaves::Autosaves;
use crate::game::{Level, Player};
use crate::model::SideId;
use crate::tests::kit::Sketch;

#[test]
fn a_game_runs_from_the_main_menu_to_the_victory_screen() {
    let mut user = User::opening(None);
    for label in ["New game", "Start", "To the map"] {
        user.click(label);
    }
    assert_eq!([0, 1].map(|side| user.game().player(SideId(side))), [Player::Human, Player::Computer(Level::Cadet)]);
    while user.game().outcome().is_none() {
        user.end_day();
        while let Some(label) = ["Quick result", "Skip", "Close"].into_iter().find(|label| user.has(label)) {
            user.click(label);
        }
    }
    assert!(user.sees("MEN UNDER ARMS") && user.sees("THE ARMIES"));
    user.click("Look at the map");
    user.click("See the result");
    user.click("Main menu");
    assert!(user.sees("finished"));
}

#[test]
fn a_player_sees_the_day_that_destroyed_his_army_before_the_result() {
    let sketch = Sketch::roads("A-B I-J").blue("HQ I, Foot B men:5000 stance:Withdraw");
    let mut user = User::playing(&sketch.red("RedFoot1 A, RedFoot2 B stance:Defend").ron());
    user.type_order("HQ: march J");
    user.click("End day");
    if user.has("End the day anyway") {
        user.click("End the day anyway");
    }
    assert!(user.game().is_out(SideId(0)));
    assert!(user.has("Skip"));
    while let Some(label) = ["Skip", "Close"].into_iter().find(|label| user.has(label)) {
        user.click(label);
    }
    user.click_each(&["Look at the map", "See the result"]);
    assert!(user.sees("MEN UNDER ARMS"));
}

#[test]
fn a_save_keeps_unsent_orders_under_the_name_typed() {
    let mut user = User::playing(WESTBURG);
    user.type_order("1st Mixed: march Sideton");
    user.press_with(Modifiers::COMMAND, Key::S);
    user.type_over("Blücher/1");
    user.press(Key::Enter);
    assert_eq!(user.game().turns_played(), 0);

    let mut user = User::returning_to(user.home, None);
    user.click("Load");
    user.click("Load Blücher-1");
    assert_eq!(user.lines(), ["1st Mixed: march Sideton"]);
}

#[test]
fn autosaves_rotate_and_another_game_leaves_them_alone() {
    let mut user = User::playing(WESTBURG);
    (0..5).for_each(|_| user.end_day());
    let other = super::game(&WESTBURG.replace("The Road to Farmarkt", "Other"), &[Player::Human]);
    (0..4).for_each(|_| Autosaves::following(&other).write(&user.storage(), &other).unwrap());
    let mut days: Vec<String> = user.storage().saves().into_iter().map(|save| save.summary.unwrap()).collect();
    days.sort();
    assert_eq!(days[1..], [4, 5, 6].map(|day| format!("The Road to Farmarkt · day {day} of 12 · playing Blue")));
}

#[test]
fn closing_the_window_saves_the_orders_first() {
    let mut user = User::playing(WESTBURG);
    user.type_order("1st Mixed: march Sideton");
    user.window.state_mut().ask_to_quit();
    user.wait();
    assert!(user.window.state().has_quit());

    let mut user = User::returning_to(user.home, None);
    user.click("Continue");
    assert_eq!(user.lines(), ["1st Mixed: march Sideton"]);
}

#[test]
fn a_game_that_cannot_be_saved_is_not_left_without_asking() {
    let mut user = User::playing(WESTBURG);
    std::fs::write(user.storage().saves_folder(), "a file where the folder should be").unwrap();
    user.type_order("1st Mixed: march Sideton");
    assert!(user.sees("The autosave failed"));
    user.click("Close");
    user.wait_a_while();
    assert!(!user.sees("The autosave failed"));
    user.window.state_mut().ask_to_quit();
    user.wait();
    assert!(user.sees("Cannot write") && !user.window.state().has_quit());
    user.click("Stay");
    user.press_with(Modifiers::COMMAND, Key::S);
    user.click("Save");
    assert!(user.sees("Cannot write") && user.sees("Save elsewhere…"));
    assert_eq!(user.lines(), ["1st Mixed: march Sideton"]);
}

#[test]
fn damaged_and_newer_saves_are_listed_as_such_and_continue_passes_over_them() {
    let mut user = User::playing(WESTBURG);
    user.end_day();
    let (storage, whole) = (user.storage(), user.game().to_save());
    std::fs::write(storage.save_path("Cut"), &whole[..whole.len() / 2]).unwrap();
    std::fs::write(storage.save_path("New"), r#"{"format": 99, "written_by": "9.0.0"}"#).unwrap();

    let mut user = User::returning_to(user.home, None);
    user.click("Load");
    assert!(user.sees("This save is damaged") && user.sees("format 99, from Estafette 9.0.0"));
    user.click("Cancel");
    user.click("Continue");
    assert_eq!(user.game().turns_played(), 1);
}
