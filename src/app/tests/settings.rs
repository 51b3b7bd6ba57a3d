//! The Settings dialog, and the file behind it.

use egui::{Key, Modifiers};
use tempfile::TempDir;

use super::keyboard::AGAINST_NOBODY;
use super::keyboard::tab_to;
use super::{User, WESTBURG};
use crate::app::keys::{Group, Keymap, Shortcut};
use crate::app::settings::{AnimationSpeed, Bookmark, Settings, WayToFight};
use crate::app::storage::Storage;
use crate::model::Measure;

const FORMAT_1: &str = include_str!("../../../tests/data/format-1/settings.ron");

fn with_settings(text: &str) -> User {
    let home = TempDir::new().unwrap();
    std::fs::write(Storage::at(home.path()).settings_file(), text).unwrap();
    User::with_tables(home, None, Default::default())
}

fn at_the_keys_of(page: &str) -> User {
    let mut user = User::playing(WESTBURG);
    user.press(Key::Escape);
    ["Settings", page].into_iter().for_each(|label| user.click(label));
    user
}

fn settings_of(user: &User) -> &Settings {
    &user.window.state().settings
}

fn settings_file(user: &User) -> String {
    std::fs::read_to_string(user.storage().settings_file()).unwrap()
}

fn keys_of(user: &User, shortcut: Shortcut) -> Vec<String> {
    settings_of(user).keys.keys(shortcut).iter().map(ToString::to_string).collect()
}

#[test]
fn the_settings_of_format_1_open_whole() {
    let user = with_settings(FORMAT_1);
    assert!(!user.sees("cannot be read"));
    let settings = settings_of(&user);
    assert_eq!((settings.interface_scale, settings.full_screen, settings.confirm_warnings), (125, true, false));
    assert_eq!(settings.animation_speed, AnimationSpeed::Fast);
    assert_eq!(settings.way_to_fight, Some(WayToFight::Field(Measure::Ruler)));
    assert_eq!(settings.lessons["landing"], Bookmark { finished: false, step: 3 });
    assert_eq!(settings.lessons["roads"], Bookmark { finished: true, step: 0 });
    assert_eq!(keys_of(&user, Shortcut::EndTurn), ["Ctrl+Alt+Shift+Enter", "F9"]);
    assert!(keys_of(&user, Shortcut::FullScreen).is_empty());

    std::fs::remove_file(user.storage().settings_file()).unwrap();
    settings.store_changes(&Settings::default(), &user.storage()).unwrap();
    let stored = settings_file(&user);
    FORMAT_1.lines().for_each(|line| assert!(stored.contains(line), "{line} is lost"));
}

#[test]
fn every_general_setting_lasts_across_a_restart() {
    let mut user = User::opening(None);
    for label in ["Settings", "Full screen", "Slow", "Hex", "End at once", "85%", "Done"] {
        user.click(label);
    }
    let user = User::returning_to(user.home, None);
    let settings = settings_of(&user);
    assert_eq!((settings.interface_scale, settings.full_screen, settings.confirm_warnings), (85, true, false));
    assert_eq!(settings.animation_speed, AnimationSpeed::Slow);
    assert_eq!(settings.way_to_fight, Some(WayToFight::Field(Measure::Hex)));
    assert_eq!(user.window.ctx.zoom_factor(), 0.85);
}

#[test]
fn f11_switches_full_screen_even_over_the_manual_and_lasts() {
    let mut user = User::opening(None);
    user.press(Key::F2);
    user.press(Key::F11);
    let mut user = User::returning_to(user.home, None);
    assert!(settings_of(&user).full_screen);
    user.press(Key::F11);
    assert!(!settings_of(&user).full_screen);
}

#[test]
fn the_dialog_fits_the_window_at_every_scale() {
    for scale in Settings::SCALES {
        let mut user = with_settings(&format!("(interface_scale: {scale})"));
        tab_to(&mut user, "Settings");
        user.press(Key::Enter);
        for page in ["General", Group::Campaign.title()] {
            tab_to(&mut user, page);
            user.press(Key::Enter);
            let context = &user.window.ctx;
            let dialog = context.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id)).unwrap();
            assert!(context.content_rect().shrink(8.0).contains_rect(dialog), "{page} at {scale}%: {dialog}");
        }
    }
}

#[test]
fn a_faster_speed_plays_a_turn_back_in_fewer_frames_and_off_in_none() {
    let [slow, fast, off] = [AnimationSpeed::Slow, AnimationSpeed::Fast, AnimationSpeed::Off].map(|speed| {
        let mut user = User::playing(WESTBURG);
        let settings = &mut user.window.state_mut().settings;
        settings.animation_speed = speed;
        settings.confirm_warnings = false;
        user.type_order("1st Mixed: march Sideton");
        user.press(Key::Enter);
        assert_eq!(user.game().turns_played(), 1);
        let frames = (0..500).take_while(|_| {
            let is_playing = user.screen().scene.playback.is_some();
            user.window.step();
            is_playing
        });
        (frames.count(), user.window.ctx.global_style().animation_time)
    });
    assert!(slow.0 > fast.0 && slow.1 > fast.1 && fast.1 > 0.0, "{slow:?} {fast:?}");
    assert_eq!(off, (0, 0.0));
}

#[test]
fn a_new_key_works_in_place_of_the_old_is_shown_and_is_all_that_is_stored() {
    let mut user = at_the_keys_of("Everywhere");
    user.click("Undo, key 1: Ctrl+Z");
    user.press_with(Modifiers::ALT, Key::U);
    user.click("Done");
    assert!(settings_file(&user).contains("keys: {\n        \"undo\": [\"Alt+U\"],\n    },"));

    let mut user = User::returning_to(user.home, Some(super::game(WESTBURG, &AGAINST_NOBODY)));
    user.click("To the map");
    user.type_order("1st Mixed: march Sideton");
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.lines().len(), 1);
    user.press_with(Modifiers::ALT, Key::U);
    assert!(user.lines().is_empty() && user.has("Undo (Alt+U)"));
    user.press(Key::F1);
    assert!(user.has("Alt+U") && !user.has("Ctrl+Z"));

    user.window.ctx.set_os(egui::os::OperatingSystem::Mac);
    user.wait();
    assert!(user.has("Option+U") && user.has("Redo (Cmd+Y)") && !user.sees("Ctrl"));
}

#[test]
fn a_key_in_use_is_swapped_or_taken_only_on_the_players_word() {
    let mut user = at_the_keys_of("Campaign");
    for (answer, hold, planner) in [("Cancel", "H", "S"), ("Swap", "S", "H")] {
        user.click("Hold, key 1: H");
        user.press(Key::S);
        assert!(user.sees("S is the key of “Staff planner” (Campaign)"));
        user.click(answer);
        assert_eq!([Shortcut::Hold, Shortcut::Planner].map(|shortcut| keys_of(&user, shortcut)), [[hold], [planner]]);
    }
    user.click("Reset “Hold”");
    user.click("Take it");
    assert!(user.has("Hold, key 1: H") && user.has("Staff planner, key 1: none"));
    ["Reset all keys", "Reset them"].into_iter().for_each(|label| user.click(label));
    assert_eq!(settings_of(&user).keys, Keymap::default());
    assert!(settings_file(&user).contains("keys: {},"));
}

#[test]
fn the_key_that_is_being_bound_does_nothing_else() {
    let mut user = at_the_keys_of("Campaign");
    for key in [Key::F11, Key::F2, Key::Enter, Key::ArrowDown] {
        tab_to(&mut user, "Hold, key 2: none");
        user.press(Key::Enter);
        user.press(key);
        assert!(user.has("That key is in use") && !settings_of(&user).full_screen && !user.has("Close the manual"));
        user.press(Key::Escape);
    }
    user.press(Key::Enter);
    assert!(user.sees("Press the new key"));
    user.press(Key::Escape);
    assert!(user.has("Done") && !user.sees("Press the new key"));
    assert_eq!(settings_of(&user).keys, Keymap::default());
}

#[test]
fn what_is_not_understood_in_the_file_is_named_and_costs_no_other_setting() {
    let text = r#"(full_screen: true, animation_speed: Sideways, volume: (music: 3), lessons: {"roads": (step: 2), "x": 1},
        keys: {"dance": ["D"], "hold": ["Hyper+H"], "go": 7, "briefing": ["T"]})"#;
    let user = with_settings(text);
    for fault in ["animation_speed: ", "\"dance\": there is no such action", "\"Hyper+H\" is not a key", "\"go\""] {
        assert!(user.sees(fault), "{fault}");
    }
    assert!(settings_of(&user).full_screen && settings_of(&user).lessons["roads"].step == 2);
    let keys = [Shortcut::Hold, Shortcut::Go, Shortcut::Briefing, Shortcut::Type];
    assert_eq!(keys.map(|shortcut| keys_of(&user, shortcut).concat()), ["H", "G", "T", ""]);
    assert_eq!(std::fs::read_to_string(user.storage().settings_file().with_extension("ron.bak")).unwrap(), text);
}

#[test]
fn a_broken_or_newer_file_is_kept_and_named() {
    for (text, cause) in [("(full_screen: tr", "settings.ron cannot be read"), ("(format: 2)", "it is in format 2")] {
        let user = with_settings(text);
        assert!(user.sees(cause) && *settings_of(&user) == Settings::default());
        assert_eq!(std::fs::read_to_string(user.storage().settings_file().with_extension("ron.bak")).unwrap(), text);
    }
}
