//! Choosing a file.

use std::path::{Path, PathBuf};

use egui::{Context, LayerId, Order};
use egui_file_dialog::{DialogState, FileDialog, Filter};

/// There is never more than one.
pub const ID: &str = "file dialog";

/// A closed dialog that will stand in the middle of the window, and begin in the working folder.
pub fn file_dialog(title: &str) -> FileDialog {
    let dialog = FileDialog::new().id(ID).title(title).initial_directory(std::env::current_dir().unwrap_or_default());
    dialog.anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO).default_size([760.0, 440.0])
}

/// Draws it if it is open, and keeps the keys from the screen behind, where Enter would end the turn.
pub fn update(dialog: &mut FileDialog, context: &Context) {
    if *dialog.state() == DialogState::Open {
        dialog.update(context);
        context.memory_mut(|memory| memory.set_modal_layer(LayerId::new(Order::Middle, dialog.get_window_id())));
    }
}

/// For files of one kind.
pub fn open(kind: &str, extensions: Vec<&'static str>) -> FileDialog {
    let is_wanted = move |path: &Path| {
        path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
    };
    let mut dialog = file_dialog(kind).add_file_filter(kind, Filter::new(is_wanted)).default_file_filter(kind);
    dialog.pick_file();
    dialog
}

/// Returns the file once it is chosen. The picker is gone after that, or when it is cancelled.
pub fn show(picker: &mut Option<FileDialog>, context: &Context) -> Option<PathBuf> {
    update(picker.as_mut()?, context);
    picker.take_if(|dialog| *dialog.state() != DialogState::Open)?.take_picked()
}
