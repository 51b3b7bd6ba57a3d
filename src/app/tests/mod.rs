//! The panels, driven by clicks and keys with no window.

mod battles;
mod controls;
mod defaults;
mod display;
mod editor;
mod editor_fleets;
mod editor_weeks;
mod encodings;
mod field;
mod fleets_shown;
mod formations;
mod hotseat;
mod kept_work;
mod keyboard;
mod manual;
mod menus;
mod monkey;
mod orders;
mod places;
mod planner;
mod platforms;
mod replays;
mod rescue;
mod settings;
mod showing;
mod tasks;
mod thinking;
mod tutorial;
mod twins;
mod voyages;
mod war;
mod week;
mod window_clicks;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::campaign_screen::CampaignScreen;
use super::map_view::centre_of;
use super::shell::{Screen, Shell};
use super::storage::Storage;
use crate::game::{Game, Level, Player};
use crate::model::{SideId, sheet};

const WESTBURG: &str = include_str!("../../../tests/data/westburg.ron");

fn game(scenario: &str, players: &[Player]) -> Game {
    let mut game = Game::new(crate::scenario::read(scenario).into_result("test").unwrap(), 1);
    players.iter().enumerate().for_each(|(side, &player)| game.set_player(SideId::at(side), player));
    game
}

/// A person at a 1280 × 720 window, with a home folder of their own.
struct User {
    window: Harness<'static, Shell>,
    home: TempDir,
}

impl User {
    fn opening(game: Option<Game>) -> Self {
        Self::returning_to(TempDir::new().unwrap(), game)
    }

    fn returning_to(home: TempDir, game: Option<Game>) -> Self {
        let shell = Shell::new(Storage::at(home.path()), game.map(|game| super::Request::Play(Box::new(game))));
        let window = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.1)
            .build_ui_state(|ui, shell: &mut Shell| shell.show(ui.ctx()), shell);
        let mut user = Self { window, home };
        user.wait();
        user
    }

    /// As Blue against an idle Red, with the briefing read.
    fn playing(scenario: &str) -> Self {
        let mut user = Self::opening(Some(game(scenario, &[Player::Human, Player::Computer(Level::Idle)])));
        user.click("To the map");
        user
    }

    fn storage(&self) -> Storage {
        Storage::at(self.home.path())
    }

    fn wait(&mut self) {
        self.window.run_steps(5);
    }

    /// The first thing on screen with exactly this label.
    fn find(&self, label: &str) -> egui::Rect {
        let found = self.window.query_all_by_label(label).next();
        found.unwrap_or_else(|| panic!("\"{label}\" is not on screen:\n{:#?}", self.window.root())).rect()
    }

    fn has(&self, label: &str) -> bool {
        self.window.query_all_by_label(label).next().is_some()
    }

    fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, label: &str) {
        self.click_at(self.find(label).center(), PointerButton::Primary);
    }

    fn scroll_to(&mut self, label: &str) {
        self.window.get_by_label(label).scroll_to_me();
        self.wait_a_while();
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.window.hover_at(pos);
        for pressed in [true, false] {
            self.window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.wait();
    }

    fn town(&self, name: &str) -> Pos2 {
        let map = &self.backdrop().theatre.map;
        self.hex(map[map.town_named(name).unwrap()].cell)
    }

    fn backdrop(&self) -> &super::map_view::Backdrop {
        self.window.state().backdrop.as_ref().expect("a map is on screen")
    }

    fn hex(&self, cell: impl Into<crate::map::Cell>) -> Pos2 {
        self.backdrop().lens.to_screen(centre_of(cell.into()))
    }

    /// An entry of an open list or a dialog, which come last among things of that name.
    fn find_last(&self, label: &str) -> egui::Rect {
        self.window.query_all_by_label(label).last().map_or_else(|| self.find(label), |node| node.rect())
    }

    fn click_last(&mut self, label: &str) {
        self.click_at(self.find_last(label).center(), PointerButton::Primary);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.window.hover_at(from);
        self.window.drag_at(from);
        (1..=4).for_each(|step| self.window.hover_at(from.lerp(to, step as f32 / 4.0)));
        self.window.drop_at(to);
        self.wait();
    }

    fn right_click(&mut self, town: &str) {
        self.click_at(self.town(town), PointerButton::Secondary);
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.wait();
    }

    /// Replaces what is in the field that has the keyboard.
    fn type_over(&mut self, text: &str) {
        self.press_with(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
        self.wait();
    }

    fn type_order(&mut self, line: &str) {
        self.press(Key::T);
        self.type_over(line);
        self.press(Key::Enter);
    }

    /// Past any warnings, and past the playback if there is one to skip.
    fn end_day(&mut self) {
        self.click("End day");
        for label in ["End the day anyway", "Skip"] {
            if self.has(label) {
                self.click(label);
            }
        }
    }

    fn session(&self) -> &super::session::Session {
        match &self.window.state().screen {
            Screen::Session(session) => session,
            Screen::Tutorial(tutorial) => tutorial.session(),
            _ => panic!("no game is open"),
        }
    }

    fn game(&self) -> &Game {
        self.session().game()
    }

    fn screen(&self) -> &CampaignScreen {
        self.session().screen().expect("a player is at the screen")
    }

    /// The orders that the game holds for the player at the screen.
    fn lines(&self) -> Vec<String> {
        self.game()
            .draft(self.screen().book().view.side)
            .iter()
            .map(|order| sheet::line_of(self.game().theatre(), order))
            .collect()
    }

    /// Each text of the last frame, with its place. Unlike the picture, it owes nothing to earlier frames' glyphs.
    fn drawn_text(&self) -> Vec<String> {
        fn gather(shape: &egui::Shape, texts: &mut Vec<String>) {
            match shape {
                egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, texts)),
                egui::Shape::Text(text) => texts.push(format!("{} at {}", text.galley.text(), text.pos)),
                _ => {}
            }
        }
        let mut texts = Vec::new();
        self.window.output().shapes.iter().for_each(|clipped| gather(&clipped.shape, &mut texts));
        texts
    }

    /// Everything painted in the last frame.
    fn picture(&self) -> String {
        format!("{:?}", self.window.output().shapes)
    }
}
