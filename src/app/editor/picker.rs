//! Choosing a file of one kind.

use std::path::{Path, PathBuf};

use egui::Context;
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::app::screens::file_dialog;

pub fn open(kind: &str, extensions: Vec<&'static str>) -> FileDialog {
    let is_wanted = move |path: &Path| {
        path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
    };
    let dialog = file_dialog(kind, std::env::current_dir().unwrap_or_default());
    let mut dialog = dialog.add_file_filter(kind, Filter::new(is_wanted)).default_file_filter(kind);
    dialog.pick_file();
    dialog
}

/// Returns the file once it is chosen. The picker is gone after that, or when it is cancelled.
pub fn show(picker: &mut Option<FileDialog>, context: &Context) -> Option<PathBuf> {
    picker.as_mut()?.update(context);
    picker.take_if(|dialog| *dialog.state() != DialogState::Open)?.take_picked()
}
