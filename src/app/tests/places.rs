//! The way to each screen, for the tests that visit them all.

use egui::{Key, Modifiers, PointerButton};

use super::battles::{asked_how_to_fight, on_the_eve};
use super::editor::editing;
use super::{User, WESTBURG, game};
use crate::ai;
use crate::app::shell::Shell;
use crate::app::tutorial::LESSONS;
use crate::game::{Game, Level, Player};
use crate::model::SideId;
use crate::scenario::stock;

const ISLAND: &str = include_str!("../../../tests/data/island.ron");
const STRAIT: &str = include_str!("../../../tests/data/strait.ron");
const TILED: &str = r#"<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="3" height="2"
    tilewidth="32" tileheight="32" hexsidelength="16">
    <tileset firstgid="1" name="t"><tile id="0" type="grass"/><tile id="1" type="water"/><tile id="2" type="odd"/></tileset>
    <layer name="ground" width="3" height="2"><data encoding="csv">1,2,3,1,1,2</data></layer>
</map>"#;

pub type Place = (&'static str, fn() -> User);

pub const PLACES: [Place; 25] = [
    ("the main menu", || with_a_save(&[])),
    ("new game", || with_a_save(&["New game"])),
    ("the list of saves", || with_a_save(&["Load"])),
    ("the manual", || with_a_save(&["Manual"])),
    ("the first evening", || clicking(User::playing(WESTBURG), &["I Corps HQ"])),
    ("a later evening", || User::opening(Some(taken_over(WESTBURG, 3)))),
    ("the planner", planner),
    ("a week with fleets", || clicking(User::playing(ISLAND), &["Staff"])),
    ("a later week", || User::opening(Some(taken_over(STRAIT, 1)))),
    ("a week in Sicily", || clicking(User::opening(Some(taken_over(stock("sicily-262bc"), 0))), &["To the map"])),
    ("hotseat", || User::opening(Some(on_the_eve(&[Player::Human; 2])))),
    ("a battle on a table", || clicking(asked_how_to_fight(), &["On a table"])),
    ("a battle by the hex", || clicking(asked_how_to_fight(), &["By the hex"])),
    ("a battle with a ruler", single_battle),
    ("the replay", || clicking(User::opening(Some(taken_over(WESTBURG, u32::MAX))), &["Watch the replay"])),
    ("the tutorial", tutorial),
    ("the editor's first dialog", || with_a_save(&["Editor"])),
    ("a Tiled import", import),
    ("the editor's map", || at_a_town(editing(ISLAND), "Home", &[])),
    ("a battlefield in the editor", || at_a_town(editing(WESTBURG), "Bridgeton", &["Make its battlefield"])),
    ("the editor's armies", || clicking(editing(WESTBURG), &["Forces", "1st Cavalry"])),
    ("the editor's fleets", || clicking(editing(ISLAND), &["Forces", "Line"])),
    ("the editor's scenario", || clicking(editing(stock("mollwitz-1741")), &["Scenario"])),
    ("a test game", || clicking(editing(ISLAND), &["Test play", "As Blue", "To the map"])),
    ("the editor's rules", || clicking(editing(STRAIT), &["Rules"])),
];

fn stock(name: &str) -> &'static str {
    stock::text(name).unwrap()
}

fn clicking(mut user: User, labels: &[&str]) -> User {
    labels.iter().for_each(|label| user.click(label));
    user
}

fn at_a_town(mut user: User, town: &str, labels: &[&str]) -> User {
    user.click_at(user.town(town), PointerButton::Primary);
    clicking(user, labels)
}

/// Cadets play some turns, and then a person takes the first side.
fn taken_over(scenario: &str, turns: u32) -> Game {
    let mut game = game(scenario, &[]);
    game.theatre().clone().side_ids().for_each(|side| game.set_player(side, Player::Computer(Level::Cadet)));
    while game.outcome().is_none() && game.turns_played() < turns {
        ai::play_turn(&mut game);
    }
    game.set_player(SideId(0), Player::Human);
    game
}

fn with_a_save(labels: &[&str]) -> User {
    let home = tempfile::TempDir::new().unwrap();
    let game = taken_over(WESTBURG, 0);
    crate::app::autosaves::Autosaves::following(&game)
        .write(&crate::app::storage::Storage::at(home.path()), &game)
        .unwrap();
    clicking(User::returning_to(home, None), labels)
}

fn planner() -> User {
    let mut user = User::playing(WESTBURG);
    user.press_with(Modifiers::COMMAND, Key::A);
    user.press(Key::S);
    at_a_town(user, "Farmarkt", &[])
}

fn single_battle() -> User {
    let game = game(stock("quatre-bras-1815"), &[Player::Human; 2]);
    let mut user = clicking(User::opening(Some(game)), &["With a ruler"]);
    user.press_with(Modifiers::COMMAND, Key::A);
    user
}

pub fn tutorial() -> User {
    let mut user = User::opening(None);
    *user.window.state_mut() = Shell::new(user.storage(), Some(LESSONS[0].request(2)));
    user.wait();
    user
}

fn import() -> User {
    let mut user = User::opening(None);
    let path = user.home.path().join("coast.tmx");
    std::fs::write(&path, TILED).unwrap();
    user.storage().note_recent(&path);
    user.click("Editor");
    user.choose("Open coast");
    user
}
