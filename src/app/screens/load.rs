use egui::Ui;
use egui_file_dialog::{DialogState, FileDialog};

use super::EncodingOffer;
use crate::app::autosaves::Slot;
use crate::app::services::{Request, Services};
use crate::app::storage::{SaveFile, Storage};
use crate::app::theme::widgets;
use crate::game::Game;
use crate::game::save::LoadError;

pub struct LoadScreen {
    saves: Vec<SaveFile>,
    browser: FileDialog,
    offer: Option<EncodingOffer>,
}

pub fn open(loaded: Result<Game, LoadError>, services: &mut Services) {
    match loaded {
        Ok(game) => *services.request = Some(Request::Play(Box::new(game))),
        Err(error) => *services.trouble = Some(error.to_string()),
    }
}

fn load_or_offer(path: &std::path::Path, services: &mut Services) -> Option<EncodingOffer> {
    match Game::load(path) {
        Err(LoadError::NotText) if let Some(offer) = EncodingOffer::for_file(path) => return Some(offer),
        loaded => open(loaded, services),
    }
    None
}

/// An autosave's file is named for its line and slot, which tell a player nothing.
fn heading(save: &SaveFile) -> &str {
    if Slot::of(&save.path).is_some() { "Autosave" } else { &save.name }
}

impl LoadScreen {
    pub fn new(storage: &Storage) -> Self {
        Self { saves: storage.saves(), browser: super::picker::file_dialog("Open a saved game"), offer: None }
    }

    /// Returns whether it was closed.
    pub fn show(&mut self, context: &egui::Context, services: &mut Services) -> bool {
        if self.offer.is_some() {
            if let Some(path) = EncodingOffer::show(&mut self.offer, context, services) {
                open(Game::load(&path), services);
            }
            return false;
        }
        if *self.browser.state() == DialogState::Open {
            super::picker::update(&mut self.browser, context);
            if let Some(path) = self.browser.take_picked() {
                self.offer = load_or_offer(&path, services);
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
                        let name = |ui: &mut Ui| widgets::title(ui, heading(save), 19.0);
                        let age = |ui: &mut Ui| ui.label(widgets::muted(save.age()));
                        egui::Sides::new().shrink_left().truncate().show(ui, name, age);
                        match &save.summary {
                            Ok(summary) => drop(ui.label(widgets::muted(summary))),
                            Err(cause) => widgets::complaint(ui, cause),
                        }
                    });
                    if card.clicked() {
                        self.offer = load_or_offer(&save.path, services);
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
