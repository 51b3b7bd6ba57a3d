//! The hands and eyes that every test of the panels uses. What only one screen needs is a function beside its tests.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::game;
use crate::app;
use crate::app::campaign_screen::CampaignScreen;
use crate::app::map_view::centre_of;
use crate::app::settings::Tables;
use crate::app::shell::{Screen, Shell};
use crate::app::storage::Storage;
use crate::game::{Game, Level, Player};
use crate::model::sheet;

/// A person at a 1280 × 720 window, with a home folder of their own.
pub struct User {
    pub window: Harness<'static, Shell>,
    pub home: TempDir,
}

impl User {
    pub fn opening(game: Option<Game>) -> Self {
        Self::returning_to(TempDir::new().unwrap(), game)
    }

    /// With the tables closed, as they are at first.
    pub fn new_to_the_game(game: Option<Game>) -> Self {
        Self::with_tables(TempDir::new().unwrap(), game, Tables::default())
    }

    pub fn returning_to(home: TempDir, game: Option<Game>) -> Self {
        Self::with_tables(home, game, Tables::BOTH)
    }

    /// Most tests find their commands in the order of battle and their forecasts in the march table, so have both open.
    pub fn with_tables(home: TempDir, game: Option<Game>, tables: Tables) -> Self {
        let mut shell = Shell::new(Storage::at(home.path()), game.map(|game| app::Request::Play(Box::new(game))));
        shell.settings.tables = tables;
        let window = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.1)
            .build_ui_state(|ui, shell: &mut Shell| shell.show(ui.ctx()), shell);
        let mut user = Self { window, home };
        user.wait();
        user
    }

    /// As Blue against an idle Red, with the briefing read.
    pub fn playing(scenario: &str) -> Self {
        let mut user = Self::opening(Some(game(scenario, &[Player::Human, Player::Computer(Level::Idle)])));
        user.click("To the map");
        user
    }

    pub fn storage(&self) -> Storage {
        Storage::at(self.home.path())
    }

    pub fn wait(&mut self) {
        self.window.run_steps(5);
    }

    /// The first thing on screen with exactly this label.
    pub fn find(&self, label: &str) -> egui::Rect {
        let found = self.window.query_all_by_label(label).next();
        found.unwrap_or_else(|| panic!("\"{label}\" is not on screen:\n{:#?}", self.window.root())).rect()
    }

    pub fn has(&self, label: &str) -> bool {
        self.window.query_all_by_label(label).next().is_some()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.click_at(self.find(label).center(), PointerButton::Primary);
    }

    pub fn scroll_to(&mut self, label: &str) {
        self.window.get_by_label(label).scroll_to_me();
        self.wait_a_while();
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.window.hover_at(pos);
        for pressed in [true, false] {
            self.window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.wait();
    }

    pub fn town(&self, name: &str) -> Pos2 {
        let map = &self.backdrop().theatre.map;
        self.hex(map[map.town_named(name).unwrap()].cell)
    }

    pub fn backdrop(&self) -> &app::map_view::Backdrop {
        self.window.state().backdrop.as_ref().expect("a map is on screen")
    }

    pub fn hex(&self, cell: impl Into<crate::map::Cell>) -> Pos2 {
        self.backdrop().lens.to_screen(centre_of(cell.into()))
    }

    /// An entry of an open list or a dialog, which come last among things of that name.
    pub fn find_last(&self, label: &str) -> egui::Rect {
        self.window.query_all_by_label(label).last().map_or_else(|| self.find(label), |node| node.rect())
    }

    pub fn click_last(&mut self, label: &str) {
        self.click_at(self.find_last(label).center(), PointerButton::Primary);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.window.hover_at(from);
        self.window.drag_at(from);
        (1..=4).for_each(|step| self.window.hover_at(from.lerp(to, step as f32 / 4.0)));
        self.window.drop_at(to);
        self.wait();
    }

    pub fn right_click(&mut self, town: &str) {
        self.click_at(self.town(town), PointerButton::Secondary);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.wait();
    }

    /// Replaces what is in the field that has the keyboard.
    pub fn type_over(&mut self, text: &str) {
        self.press_with(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
        self.wait();
    }

    pub fn type_order(&mut self, line: &str) {
        self.press(Key::T);
        self.type_over(line);
        self.press(Key::Enter);
    }

    /// Past any warnings, and past the playback if there is one to skip.
    pub fn end_day(&mut self) {
        self.click("End day");
        for label in ["End the day anyway", "Skip"] {
            if self.has(label) {
                self.click(label);
            }
        }
    }

    pub fn session(&self) -> &app::session::Session {
        match &self.window.state().screen {
            Screen::Session(session) => session,
            Screen::Tutorial(tutorial) => tutorial.session(),
            _ => panic!("no game is open"),
        }
    }

    pub fn game(&self) -> &Game {
        self.session().game()
    }

    pub fn screen(&self) -> &CampaignScreen {
        self.session().screen().expect("a player is at the screen")
    }

    /// The orders that the game holds for the player at the screen.
    pub fn lines(&self) -> Vec<String> {
        self.game()
            .draft(self.screen().book().view.side)
            .iter()
            .map(|order| sheet::line_of(self.game().theatre(), order))
            .collect()
    }

    /// Each text of the last frame, with its place. Unlike the picture, it owes nothing to earlier frames' glyphs.
    pub fn drawn_text(&self) -> Vec<String> {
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

    /// Where exactly these words are drawn on the map, as opposed to the panels.
    pub fn on_the_map(&self, words: &str) -> Option<Pos2> {
        let map = self.find("Map");
        self.window.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if text.galley.text() == words && map.contains(text.pos) => {
                Some(text.pos + text.galley.rect.center().to_vec2())
            }
            _ => None,
        })
    }

    pub fn selection(&self) -> Vec<&str> {
        self.screen().scene.selection.ids.iter().map(|&id| self.game().theatre().command_name(id)).collect()
    }

    /// Everything painted in the last frame.
    pub fn picture(&self) -> String {
        format!("{:?}", self.window.output().shapes)
    }

    /// Scrolls the panel to it first.
    pub fn choose(&mut self, label: &str) {
        self.find(label);
        let mut was = None;
        // A fold may still be opening, and a long scroll takes many frames.
        while was.replace(self.find_last(label)) != Some(self.find_last(label)) {
            self.window.query_all_by_label(label).for_each(|node| node.scroll_to_me());
            (0..4).for_each(|_| self.wait());
        }
        self.click_last(label);
    }

    pub fn turn_the_wheel_over(&mut self, label: &str) {
        self.window.hover_at(self.find(label).center());
        let (unit, phase, delta) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::vec2(0.0, -300.0));
        self.window.event(Event::MouseWheel { unit, phase, delta, modifiers: Modifiers::NONE });
        self.wait();
        self.wait();
    }

    pub fn rest_on(&mut self, spot: Pos2) {
        self.window.hover_at(spot);
        (0..3).for_each(|_| self.wait());
    }

    /// Whether the words are drawn on the map, where nothing has a label.
    pub fn reads(&self, words: &str) -> bool {
        let says = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text().contains(words));
        self.window.output().shapes.iter().any(|clipped| says(&clipped.shape))
    }

    pub fn click_all(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click_last(label));
    }

    pub fn fill_in(&mut self, field: &str, text: &str) {
        self.click(field);
        self.type_over(text);
        self.press(Key::Enter);
    }

    pub fn type_on(&mut self, text: &str) {
        for letter in text.chars() {
            self.window.event(egui::Event::Text(letter.into()));
            self.wait();
        }
    }

    pub fn wait_a_while(&mut self) {
        (0..4).for_each(|_| self.wait());
    }

    pub fn click_each(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    /// Scrolls to each control before clicking it.
    pub fn reach(&mut self, labels: &[&str]) {
        for label in labels {
            self.window.query_all_by_label(label).last().expect(label).scroll_to_me();
            self.wait_a_while();
            self.click_last(label);
            self.wait_a_while();
        }
    }
}
