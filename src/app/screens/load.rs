use egui_file_dialog::{DialogState, FileDialog};

use crate::app::shell::{Request, Services};
use crate::app::storage::{SaveFile, Storage};
use crate::app::theme::widgets;
use crate::game::Game;
use crate::game::save::LoadError;

pub struct LoadScreen {
    saves: Vec<SaveFile>,
    browser: FileDialog,
}

pub fn open(loaded: Result<Game, LoadError>, services: &mut Services) {
    match loaded {
        Ok(game) => *services.request = Some(Request::Play(Box::new(game))),
        Err(error) => *services.trouble = Some(error.to_string()),
    }
}

/// An autosave's file is named for its game and slot, which tell a player nothing.
fn heading(name: &str) -> &str {
    let code = name.strip_prefix("Autosave ").and_then(|code| code.split_once('-'));
    let is_automatic = |(game, slot): (&str, &str)| u16::from_str_radix(game, 16).is_ok() && slot.parse::<u8>().is_ok();
    if code.is_some_and(is_automatic) { "Autosave" } else { name }
}

impl LoadScreen {
    pub fn new(storage: &Storage) -> Self {
        Self { saves: storage.saves(), browser: super::picker::file_dialog("Open a saved game") }
    }

    /// Returns whether it was closed.
    pub fn show(&mut self, context: &egui::Context, services: &mut Services) -> bool {
        if *self.browser.state() == DialogState::Open {
            super::picker::update(&mut self.browser, context);
            if let Some(path) = self.browser.take_picked() {
                open(Game::load(&path), services);
            }
            return false;
        }
        let (cancelled, closed) = widgets::dialog(context, "Load a game", 560.0, |ui| {
            widgets::dialog_body(ui, |ui| {
                if self.saves.is_empty() {
                    ui.label(widgets::muted("There is no saved game yet. The game saves itself after every turn."));
                }
                for save in &self.saves {
                    let card = widgets::card_button(ui, &format!("Load {}", save.name), false, |ui| {
                        egui::Sides::new().shrink_left().truncate().show(
                            ui,
                            |ui| widgets::title(ui, heading(&save.name), 19.0),
                            |ui| ui.label(widgets::muted(save.age())),
                        );
                        match &save.summary {
                            Ok(summary) => drop(ui.label(widgets::muted(summary))),
                            Err(cause) => widgets::complaint(ui, cause),
                        }
                    });
                    if card.clicked() {
                        open(Game::load(&save.path), services);
                    }
                }
            });
            widgets::buttons(ui, |ui| {
                let cancelled = ui.add(widgets::secondary("Cancel")).clicked();
                if ui.add(widgets::secondary("Open a file…")).clicked() {
                    self.browser.pick_file();
                }
                cancelled
            })
        });
        cancelled || closed
    }
}
