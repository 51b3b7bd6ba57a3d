use std::path::PathBuf;

use egui::{Key, TextEdit};
use egui_file_dialog::{DialogState, FileDialog};

use crate::app::storage::{Storage, file_name};
use crate::app::theme::widgets;
use crate::game::{Game, save};

pub struct SaveDialog {
    name: String,
    failure: Option<String>,
    browser: FileDialog,
    fresh: bool,
}

#[derive(PartialEq)]
pub enum Saved {
    Yes,
    Cancelled,
}

impl SaveDialog {
    pub fn new(game: &Game) -> Self {
        let name = format!("{}, {}", game.theatre().name, game.theatre().calendar.short(game.today()));
        let browser = super::file_dialog("Save the game", std::env::current_dir().unwrap_or_default());
        let browser = browser.default_file_name(&format!("{}.{}", file_name(&name), save::EXTENSION));
        Self { name, failure: None, browser, fresh: true }
    }

    /// None while it stays open.
    pub fn show(&mut self, context: &egui::Context, game: &Game, storage: &Storage) -> Option<Saved> {
        if *self.browser.state() == DialogState::Open {
            self.browser.update(context);
            let path = self.browser.take_picked()?;
            return self.write(game, storage, path);
        }
        let path = storage.save_path(&self.name);
        let ((save, cancel), closed) = widgets::dialog(context, "Save the game", 480.0, |ui| {
            let field = ui.add(TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).margin(8));
            if std::mem::take(&mut self.fresh) {
                field.request_focus();
            }
            ui.label(widgets::muted("Unsent orders are saved too."));
            if let Some(failure) = &self.failure {
                widgets::complaint(ui, failure);
            } else if path.exists() {
                widgets::complaint(ui, "There is a save of this name, which will be replaced.");
            }
            widgets::buttons(ui, |ui| {
                let save = ui.add(widgets::primary(if path.exists() { "Replace" } else { "Save" })).clicked()
                    || widgets::pressed(ui, Key::Enter);
                let cancel = ui.add(widgets::secondary("Cancel")).clicked();
                if ui.add(widgets::secondary("Save elsewhere…")).clicked() {
                    self.browser.save_file();
                }
                (save, cancel)
            })
        });
        if save {
            self.write(game, storage, storage.save_path(&self.name))
        } else {
            (cancel || closed).then_some(Saved::Cancelled)
        }
    }

    fn write(&mut self, game: &Game, storage: &Storage, path: PathBuf) -> Option<Saved> {
        self.failure = storage.save(game, &path).err().map(|error| error.to_string());
        self.failure.is_none().then_some(Saved::Yes)
    }
}
