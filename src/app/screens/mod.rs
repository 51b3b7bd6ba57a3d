//! The screens and dialogs round a game: before it, between its players, and after it.

mod battle;
pub mod battle_report;
mod game_menu;
mod handover;
mod load;
mod main_menu;
mod new_game;
mod save;
pub mod sea_report;
mod settings;
mod victory;

pub use battle::{BattleChoice, BattleScreen};
pub use game_menu::{MenuChoice, game_menu};
pub use handover::handover;
pub use load::LoadScreen;
pub use main_menu::MainMenu;
pub use new_game::NewGame;
pub use save::{BRIEFING, GAME, SCENARIO, SaveDialog, Saved};
pub use settings::settings;
pub use victory::{AfterVictory, victory};

use egui::{Rect, Ui};

use super::chart::{Atlas, Backdrop, Canvas, Lens};
use crate::scenario::Setup;

/// A scenario's map with no armies on it.
struct Picture {
    setup: Setup,
    atlas: Atlas,
}

impl Picture {
    fn new(setup: Setup) -> Self {
        Self { atlas: Atlas::new(setup.theatre.clone()), setup }
    }

    fn show(&self, ui: &Ui, rect: Rect, lens: Lens) -> Backdrop {
        let canvas = Canvas::new(ui, rect, &self.atlas, lens);
        canvas.draw_ways();
        canvas.draw_towns(|town| self.setup.owners[town.index()]);
        canvas.backdrop()
    }
}

/// A file dialog that stands over everything, in the middle of the window.
pub fn file_dialog(title: &str, folder: std::path::PathBuf) -> egui_file_dialog::FileDialog {
    let dialog = egui_file_dialog::FileDialog::new().title(title).initial_directory(folder);
    dialog.anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO).default_size([760.0, 440.0])
}
