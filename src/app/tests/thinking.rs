//! The window while the computer thinks.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use egui::Key;

use super::{User, WESTBURG, game};
use crate::ai;
use crate::app::session::{Session, Thinking};
use crate::app::shell::Screen;
use crate::game::{Game, Level, Player};
use crate::model::{SideId, sheet};

const SOLO: [Player; 2] = [Player::Human, Player::Computer(Level::Cadet)];
const NOTICE: &str = "The enemy is writing his orders…";
const ORDER: &str = "1st Cavalry: march Farmarkt";

/// Holds the computer up until it is opened.
#[derive(Clone, Default)]
struct Gate {
    open: Arc<OnceLock<()>>,
    arrivals: Arc<AtomicUsize>,
}

impl Gate {
    fn thinking(&self) -> Thinking {
        let gate = self.clone();
        let thinker = move |level, view: &_, dice: &mut _| {
            gate.arrivals.fetch_add(1, Ordering::SeqCst);
            gate.open.wait();
            ai::orders(level, view, dice)
        };
        Thinking::new(Arc::new(thinker), Duration::ZERO)
    }
}

fn playing_against(game: Game, thinking: Thinking) -> User {
    let mut user = User::opening(None);
    user.window.state_mut().screen = Screen::Session(Box::new(Session::new(game).with_thinking(thinking)));
    user.wait();
    user
}

fn wait_until(user: &mut User, done: impl Fn(&User) -> bool) {
    for _ in 0..20_000 {
        if done(user) {
            return;
        }
        user.wait();
    }
    panic!("it never came about");
}

fn hashes(game: &Game) -> Vec<String> {
    game.history().iter().map(|turn| turn.hash.clone()).collect()
}

/// The first turn, as the command line plays it.
fn expected(players: &[Player]) -> Game {
    let mut game = game(WESTBURG, players);
    game.submit_sheet(&sheet::read(game.theatre(), ORDER).unwrap(), true).unwrap();
    ai::play_turn(&mut game);
    game
}

fn having_ended_the_day(game: Game, thinking: Thinking) -> User {
    let mut user = playing_against(game, thinking);
    user.click("To the map");
    user.type_order(ORDER);
    user.end_day();
    user
}

#[test]
fn frames_are_drawn_while_the_computer_is_held_up_and_the_orders_sent_cannot_be_changed() {
    let gate = Gate::default();
    let mut user = playing_against(game(WESTBURG, &SOLO), gate.thinking());
    // It has begun before the person has written anything.
    wait_until(&mut user, |_| gate.arrivals.load(Ordering::SeqCst) == 1);
    user.click("To the map");
    user.type_order(ORDER);
    user.end_day();
    user.wait();
    assert!(user.has(NOTICE) && user.window.state().backdrop.is_some() && user.game().turns_played() == 0);

    user.press_with(egui::Modifiers::COMMAND, Key::Z);
    user.click("1st Mixed");
    user.right_click("Sideton");
    assert_eq!((user.screen().book().draft.orders().len(), user.lines()), (1, vec![ORDER.into()]));
    assert_eq!(gate.arrivals.load(Ordering::SeqCst), 1);

    gate.open.get_or_init(|| ());
    wait_until(&mut user, |user| user.game().turns_played() == 1);
    assert!(!user.has(NOTICE) && user.has("Skip"));
    assert_eq!(hashes(user.game()), hashes(&expected(&SOLO)));
}

#[test]
fn a_window_closed_while_the_computer_thinks_leaves_an_autosave_that_plays_on_the_same() {
    let gate = Gate::default();
    let mut user = having_ended_the_day(game(WESTBURG, &SOLO), gate.thinking());
    user.press(Key::Escape);
    user.click("Save");
    user.type_over("Meanwhile");
    user.press(Key::Enter);
    let mut saved = Game::load(&user.storage().save_path("Meanwhile")).unwrap();
    ai::play_turn(&mut saved);
    assert_eq!(hashes(&saved), hashes(&expected(&SOLO)));

    let mut user = having_ended_the_day(game(WESTBURG, &SOLO), gate.thinking());
    user.window.state_mut().ask_to_quit();
    user.wait();
    assert!(user.window.state().has_quit() && user.game().turns_played() == 0);
    let mut user = User::returning_to(user.home, None);
    user.click("Continue");
    assert!(user.has("Skip"), "the turn is played back");
    assert_eq!(hashes(user.game()), hashes(&saved));
    gate.open.get_or_init(|| ());
}

#[test]
fn in_hotseat_the_wait_shows_no_map() {
    let (gate, mut three) = (Gate::default(), three_sides());
    three.set_player(SideId(2), Player::Computer(Level::Cadet));
    let mut user = playing_against(three, gate.thinking());
    for side in ["I am Blue", "I am Red"] {
        user.click(side);
        user.click("To the map");
        user.end_day();
    }
    user.wait();
    assert!(user.has(NOTICE) && user.window.state().backdrop.is_none() && user.session().screen().is_none());
    gate.open.get_or_init(|| ());
    wait_until(&mut user, |user| user.sees("Dispatches for Blue"));
}

fn three_sides() -> Game {
    let table =
        crate::tests::kit::Sketch::roads("A-B-C-D-E").blue("Foot A").red("Guard C").side("Green", "Horse E").play();
    Game::new(table.game.setup().clone(), 1)
}

#[test]
fn a_computer_that_panics_is_named_the_game_is_kept_and_another_can_stand_in() {
    let thinker = |level, view: &_, dice: &mut _| match level {
        Level::Random => panic!("the map is upside down"),
        _ => ai::orders(level, view, dice),
    };
    let players = [Player::Human, Player::Computer(Level::Random)];
    let mut user = having_ended_the_day(game(WESTBURG, &players), Thinking::new(Arc::new(thinker), Duration::MAX));
    assert!(user.sees("No orders from Red") && user.sees("the map is upside down"));
    let kept = Game::load(&user.storage().saves()[0].path).unwrap();
    assert_eq!((kept.turns_played(), kept.draft(SideId(0)).len()), (0, 1));
    user.click("Let the cadet write them");
    assert_eq!(hashes(user.game()), hashes(&expected(&SOLO)));
}

#[test]
fn a_game_between_computers_is_the_same_in_the_window_as_without_it() {
    let players = [Level::Cadet, Level::Random].map(Player::Computer);
    let (mut user, mut without) = (User::opening(Some(game(WESTBURG, &players))), game(WESTBURG, &players));
    wait_until(&mut user, |user| user.game().outcome().is_some());
    while without.outcome().is_none() {
        ai::play_turn(&mut without);
    }
    assert_eq!(hashes(user.game()), hashes(&without));
}
