//! Whole turns played with no mouse.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::battles::on_the_eve;
use super::{User, WESTBURG, game};
use crate::app::theme;
use crate::battle::{Battle, Formation, Phase};
use crate::game::{Level, Player};
use crate::tests::kit::Sketch;

pub const AGAINST_NOBODY: [Player; 2] = [Player::Human, Player::Computer(Level::Idle)];

impl User {
    /// The name of the control that has the keyboard.
    fn focused(&self) -> Option<String> {
        self.window.query_all_by(|node| node.is_focused()).last()?.accesskit_node().label()
    }

    /// Where the focus ring was painted.
    fn ring(&self) -> Option<egui::Rect> {
        self.window.output().shapes.iter().rev().find_map(|clipped| match &clipped.shape {
            egui::Shape::Rect(shape) if shape.stroke == egui::Stroke::new(2.0, theme::SELECTED) => Some(shape.rect),
            _ => None,
        })
    }

    /// Presses the key until that control has the keyboard, and checks that it is then ringed and in view.
    fn walk_to(&mut self, key: Key, name: &str) {
        let mut passed = Vec::new();
        while !self.focused().is_some_and(|label| label.starts_with(name)) {
            assert!(passed.len() < 60, "{name} is not reached, only {passed:?}");
            self.window.key_press(key);
            self.window.run_steps(2);
            passed.push(self.focused());
        }
        self.wait();
        assert!(self.ring().is_some_and(|ring| ring.height() > 14.0), "{name} is not ringed");
    }

    pub(super) fn tab_to(&mut self, name: &str) {
        self.walk_to(Key::Tab, name);
    }

    fn tab_and_enter(&mut self, name: &str) {
        self.tab_to(name);
        self.press(Key::Enter);
    }

    fn press_until(&mut self, key: Key, done: impl Fn(&Self) -> bool) {
        for _ in 0..60 {
            if done(self) {
                return;
            }
            self.press(key);
        }
        panic!("{key:?} never gets there");
    }

    fn page_to(&mut self, command: &str) {
        self.press_until(Key::PageDown, |user| {
            user.screen()
                .scene
                .selection
                .ids
                .first()
                .is_some_and(|&id| user.game().theatre().command_name(id) == command)
        });
    }

    fn field(&self) -> &Battle {
        self.game().battle().expect("a battle is on the field")
    }

    /// Through any playback and the computer's turn.
    fn skip_by_key(&mut self) {
        self.press_until(Key::Space, |user| !user.has("Skip"));
    }
}

#[test]
fn a_day_in_hotseat_is_played_from_one_handover_to_the_next_evening() {
    let mut user = User::opening(Some(game(WESTBURG, &[Player::Human; 2])));
    user.press(Key::Enter);
    user.tab_and_enter("I am Blue");
    user.press(Key::Enter);
    user.page_to("1st Cavalry");
    let map = &user.game().theatre().map;
    let town = map[map.town_named("Sideton").unwrap()].cell;
    user.press_until(Key::J, |user| user.screen().scene.cursor == Some(town));
    user.press(Key::G);
    assert_eq!(user.lines(), ["1st Cavalry: march Sideton"]);

    user.press(Key::O);
    user.tab_and_enter("To: Sideton");
    user.walk_to(Key::ArrowDown, "Farmarkt");
    user.press(Key::Enter);
    assert!(user.focused().is_some_and(|name| name == "To: Farmarkt"));
    user.tab_and_enter("Defend");
    assert_eq!(user.lines(), ["1st Cavalry: march Farmarkt, stance defend"]);
    user.press(Key::Escape);
    assert!(user.ring().is_none() && user.screen().scene.selection.ids.len() == 1);

    user.press_until(Key::Enter, |user| user.sees("Dispatches for Red"));
    user.tab_and_enter("I am Red");
    [Key::Enter, Key::N, Key::H].into_iter().for_each(|key| user.press(key));
    assert!(user.lines()[0].ends_with(": hold"));
    user.press_until(Key::Enter, |user| user.sees("Dispatches for Blue"));
    user.tab_and_enter("I am Blue");
    user.skip_by_key();
    assert!(user.game().turns_played() == 1 && user.sees("1st Cavalry reached Farmarkt"));
}

#[test]
fn a_week_is_played_across_country() {
    let sketch = Sketch::roads("A-B-C").field("turn: Week").towns("C", "city: (walls: 2, stores: 3, garrison: 8)");
    let sketch = sketch.owner("Red", "C").blue("Foot A, Horse A").red("Guard C garrison:true men:3000");
    let mut user = User::opening(Some(game(&sketch.ron(), &AGAINST_NOBODY)));
    user.press(Key::Enter);
    user.page_to("Foot");
    let start = user.screen().book().view.commands[0].cell();
    user.press_with(Modifiers::SHIFT, Key::ArrowDown);
    user.press(Key::G);
    let goal = crate::map::Cell::new(start.col, start.row + 1);
    assert_eq!(user.screen().book().draft.orders()[0].destination(&user.game().theatre().map, start), Some(goal));

    user.type_order("Horse: march B");
    assert_eq!(user.lines().len(), 2);
    user.press_until(Key::Enter, |user| user.game().turns_played() == 1);
    user.skip_by_key();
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
    user.tab_and_enter("Back to the orders");
    assert!(user.game().turns_played() == 0 && !user.has("Back to the orders"));
}

#[test]
fn a_question_opens_with_the_keyboard_on_its_safe_answer() {
    let mut user = super::battles::asked_how_to_fight();
    user.tab_and_enter("By the hex");
    user.skip_by_key();
    user.tab_and_enter("Let the staff finish the battle");
    assert_eq!(user.focused().as_deref(), Some("Fight on"));
    user.press(Key::Enter);
    assert!(!user.has("Fight on") && user.field().verdict.is_none());
    user.tab_and_enter("Let the staff finish the battle");
    user.tab_to("Finish it");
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
        user.press_until(Key::Enter, |user| user.has(measure));
        user.tab_and_enter(measure);
        user.skip_by_key();
        user.press_with(Modifiers::COMMAND, Key::A);
        [Key::H, Key::Escape].into_iter().for_each(|key| user.press(key));
        while user.field().phase != Phase::Move {
            user.press(Key::Enter);
            user.skip_by_key();
        }
        let before = user.field().clone();
        let changed = |user: &User| {
            let pairs = before.pieces.iter().zip(&user.field().pieces);
            pairs.filter(|(was, now)| was.pose != now.pose).map(|(was, now)| (was.pose, now.pose)).collect::<Vec<_>>()
        };

        // The first piece that the cursor finds room ahead of.
        let facing = before.army(before.active).next().unwrap().pose.facing;
        let arrows = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
        let ahead = arrows[(facing.degrees() as usize + 45) / 90 % 4];
        for _ in before.army(before.active) {
            user.press(Key::N);
            (0..4).for_each(|_| user.window.key_press_modifiers(Modifiers::SHIFT, ahead));
            user.wait();
            if user.has("THIS MOVE") {
                break;
            }
        }
        assert!(user.has("THIS MOVE") && changed(&user).is_empty(), "{measure}");
        user.press(Key::G);
        let moved = changed(&user);
        assert!(matches!(moved[..], [(was, now)] if was.at.along(facing, now.at) > 0), "{measure}: {moved:?}");

        user.press_with(Modifiers::COMMAND, Key::Z);
        user.press(Key::J);
        assert!(user.sees("% win"), "{measure}");
        [Key::Escape, Key::O].into_iter().for_each(|key| user.press(key));
        user.tab_and_enter("Column");
        assert!(matches!(changed(&user)[..], [(_, now)] if now.formation == Formation::Column), "{measure}");

        user.press(Key::Escape);
        while user.field().turn == before.turn {
            user.press(Key::Enter);
            user.skip_by_key();
        }
    }
}

#[test]
fn an_arrow_brings_out_the_ring_in_the_menu_and_enter_starts_a_new_game() {
    let mut user = User::opening(None);
    user.walk_to(Key::ArrowDown, "New game");
    user.press(Key::Enter);
    assert!(user.has("Start"));
    user.press(Key::Enter);
    assert_eq!(user.game().people().count(), 1);
}
