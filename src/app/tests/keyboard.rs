//! Whole turns played with no mouse.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::battles::on_the_eve;
use super::field::battle_of;
use super::{User, WESTBURG, game};
use crate::app::theme;
use crate::battle::{Battle, Formation, Phase};
use crate::game::{Level, Player};
use crate::tests::kit::Sketch;

pub const AGAINST_NOBODY: [Player; 2] = [Player::Human, Player::Computer(Level::Idle)];

/// The name of the control that has the keyboard.
fn in_focus(user: &User) -> Option<String> {
    user.window.query_all_by(|node| node.is_focused()).last()?.accesskit_node().label()
}

/// Where the focus ring was painted.
fn focus_ring(user: &User) -> Option<egui::Rect> {
    user.window.output().shapes.iter().rev().find_map(|clipped| match &clipped.shape {
        egui::Shape::Rect(shape) if shape.stroke == egui::Stroke::new(2.0, theme::SELECTED) => Some(shape.rect),
        _ => None,
    })
}

/// Presses the key until that control has the keyboard, and checks that it is then ringed and in view.
fn walk_to(user: &mut User, key: Key, name: &str) {
    let mut passed = Vec::new();
    while !in_focus(user).is_some_and(|label| label.starts_with(name)) {
        assert!(passed.len() < 60, "{name} is not reached, only {passed:?}");
        user.window.key_press(key);
        user.window.run_steps(2);
        passed.push(in_focus(user));
    }
    user.wait();
    assert!(focus_ring(user).is_some_and(|ring| ring.height() > 14.0), "{name} is not ringed");
}

pub(super) fn tab_to(user: &mut User, name: &str) {
    walk_to(user, Key::Tab, name);
}

fn tab_and_enter(user: &mut User, name: &str) {
    tab_to(user, name);
    user.press(Key::Enter);
}

fn press_until(user: &mut User, key: Key, done: impl Fn(&User) -> bool) {
    for _ in 0..60 {
        if done(user) {
            return;
        }
        user.press(key);
    }
    panic!("{key:?} never gets there");
}

fn page_to(user: &mut User, command: &str) {
    press_until(user, Key::PageDown, |user| {
        user.screen().scene.selection.ids.first().is_some_and(|&id| user.game().theatre().command_name(id) == command)
    });
}

/// Through any playback and the computer's turn.
fn skip_by_key(user: &mut User) {
    press_until(user, Key::Space, |user| !user.has("Skip"));
}

#[test]
fn a_day_in_hotseat_is_played_from_one_handover_to_the_next_evening() {
    let mut user = User::opening(Some(game(WESTBURG, &[Player::Human; 2])));
    user.press(Key::Enter);
    tab_and_enter(&mut user, "I am Blue");
    user.press(Key::Enter);
    page_to(&mut user, "1st Cavalry");
    let map = &user.game().theatre().map;
    let town = map[map.town_named("Sideton").unwrap()].cell;
    press_until(&mut user, Key::J, |user| user.screen().scene.cursor == Some(town));
    user.press(Key::G);
    assert_eq!(user.lines(), ["1st Cavalry: march Sideton"]);

    user.press(Key::O);
    tab_and_enter(&mut user, "To: Sideton");
    walk_to(&mut user, Key::ArrowDown, "Farmarkt");
    user.press(Key::Enter);
    assert!(in_focus(&user).is_some_and(|name| name == "To: Farmarkt"));
    tab_and_enter(&mut user, "On meeting the enemy");
    tab_and_enter(&mut user, "Defend");
    assert_eq!(user.lines(), ["1st Cavalry: march Farmarkt, stance defend"]);
    user.press(Key::Escape);
    assert!(focus_ring(&user).is_none() && user.screen().scene.selection.ids.len() == 1);

    press_until(&mut user, Key::Enter, |user| user.sees("Dispatches for Red"));
    tab_and_enter(&mut user, "I am Red");
    [Key::Enter, Key::N, Key::H].into_iter().for_each(|key| user.press(key));
    assert!(user.lines()[0].ends_with(": hold"));
    press_until(&mut user, Key::Enter, |user| user.sees("Dispatches for Blue"));
    tab_and_enter(&mut user, "I am Blue");
    skip_by_key(&mut user);
    assert!(user.game().turns_played() == 1 && user.sees("1st Cavalry reached Farmarkt"));
}

#[test]
fn a_week_is_played_across_country() {
    let sketch = Sketch::roads("A-B-C").field("turn: Week").towns("C", "city: (walls: 2, stores: 3, garrison: 8)");
    let sketch = sketch.owner("Red", "C").blue("Foot A, Horse A").red("Guard C garrison:true men:3000");
    let mut user = User::opening(Some(game(&sketch.ron(), &AGAINST_NOBODY)));
    user.press(Key::Enter);
    page_to(&mut user, "Foot");
    let start = user.screen().book().view.commands[0].cell();
    user.press_with(Modifiers::SHIFT, Key::ArrowDown);
    user.press(Key::G);
    let goal = crate::map::Cell::new(start.col, start.row + 1);
    assert_eq!(user.screen().book().draft.orders()[0].destination(&user.game().theatre().map, start), Some(goal));

    user.type_order("Horse: march B");
    assert_eq!(user.lines().len(), 2);
    press_until(&mut user, Key::Enter, |user| user.game().turns_played() == 1);
    skip_by_key(&mut user);
    assert_eq!(user.screen().book().view.commands[0].cell(), goal);
}

#[test]
fn enter_presses_the_ringed_answer_and_held_down_answers_nothing() {
    let mut user = User::playing(WESTBURG);
    user.type_order("I Corps HQ: column Farmarkt, lead 1st Cavalry");
    for _ in 0..3 {
        user.window.key_down(Key::Enter);
        user.wait();
    }
    user.window.key_up(Key::Enter);
    tab_and_enter(&mut user, "Back to the orders");
    assert!(user.game().turns_played() == 0 && !user.has("Back to the orders"));
}

#[test]
fn a_question_opens_with_the_keyboard_on_its_safe_answer() {
    let mut user = super::battles::asked_how_to_fight();
    tab_and_enter(&mut user, "By the hex");
    skip_by_key(&mut user);
    tab_and_enter(&mut user, "Let the staff finish the battle");
    assert_eq!(in_focus(&user).as_deref(), Some("Fight on"));
    user.press(Key::Enter);
    assert!(!user.has("Fight on") && battle_of(&user).verdict.is_none());
    tab_and_enter(&mut user, "Let the staff finish the battle");
    tab_to(&mut user, "Finish it");
}

#[test]
fn the_cursor_selects_and_gives_the_planner_its_town() {
    let mut user = User::playing(WESTBURG);
    [Key::C, Key::C].into_iter().for_each(|key| user.press(key));
    let here =
        user.screen().book().view.commands.iter().filter(|command| Some(command.cell()) == user.screen().scene.cursor);
    assert!(here.map(|command| command.id()).eq(user.screen().scene.selection.ids.iter().copied()));
    [Key::S, Key::J, Key::G].into_iter().for_each(|key| user.press(key));
    assert!(user.lines().is_empty());
    user.press(Key::Enter);
    assert!(!user.lines().is_empty() && user.game().turns_played() == 0);
}

#[test]
fn a_battlefield_turn_is_played_by_either_measure() {
    for measure in ["By the hex", "With a ruler"] {
        let mut user = User::opening(Some(on_the_eve(&AGAINST_NOBODY)));
        press_until(&mut user, Key::Enter, |user| user.has(measure));
        tab_and_enter(&mut user, measure);
        skip_by_key(&mut user);
        user.press_with(Modifiers::COMMAND, Key::A);
        [Key::H, Key::Escape].into_iter().for_each(|key| user.press(key));
        while battle_of(&user).phase != Phase::Move {
            user.press(Key::Enter);
            skip_by_key(&mut user);
        }
        let changed = |before: &Battle, user: &User| {
            let pairs = before.pieces.iter().zip(&battle_of(user).pieces);
            pairs.filter(|(was, now)| was.pose != now.pose).map(|(was, now)| (was.pose, now.pose)).collect::<Vec<_>>()
        };

        // The first piece in line that has room ahead, and sights nobody there, so that its move can be undone.
        let mut before = battle_of(&user).clone();
        let facing = before.army(before.active).next().unwrap().pose.facing;
        let arrows = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
        let ahead = arrows[(facing.degrees() as usize + 45) / 90 % 4];
        for _ in 0..before.army(before.active).count() {
            before = battle_of(&user).clone();
            user.press(Key::N);
            (0..4).for_each(|_| user.window.key_press_modifiers(Modifiers::SHIFT, ahead));
            user.wait();
            assert!(changed(&before, &user).is_empty(), "{measure}");
            if user.has("THIS MOVE") && user.has("Column") {
                user.press(Key::G);
                let was_in_line = changed(&before, &user).iter().all(|(was, _)| was.formation == Formation::Line);
                if was_in_line && !user.window.get_by_label("Undo").accesskit_node().is_disabled() {
                    break;
                }
            }
        }
        let moved = changed(&before, &user);
        assert!(matches!(moved[..], [(was, now)] if was.at.along(facing, now.at) > 0), "{measure}: {moved:?}");

        user.press_with(Modifiers::COMMAND, Key::Z);
        user.press(Key::J);
        assert!(user.sees("% win"), "{measure}");
        [Key::Escape, Key::O].into_iter().for_each(|key| user.press(key));
        tab_and_enter(&mut user, "Column");
        assert!(
            matches!(changed(&before, &user)[..], [(_, now)] if now.formation == Formation::Column),
            "{measure}: {:?}",
            user.drawn_text()
        );

        user.press(Key::Escape);
        while battle_of(&user).turn == before.turn {
            user.press(Key::Enter);
            skip_by_key(&mut user);
        }
    }
}

#[test]
fn an_arrow_brings_out_the_ring_in_the_menu_and_enter_starts_a_new_game() {
    let mut user = User::opening(None);
    walk_to(&mut user, Key::ArrowDown, "New game");
    user.press(Key::Enter);
    assert!(user.has("Start"));
    user.press(Key::Enter);
    assert_eq!(user.game().people().count(), 1);
}
