use crate::app::settings::{PlaybackSpeed, Settings};
use crate::app::storage::Storage;
use crate::app::theme::widgets::{self, segment, segmented};

/// Returns whether it was closed.
pub fn settings(context: &egui::Context, settings: &mut Settings, storage: &Storage) -> bool {
    let (done, closed) = widgets::dialog(context, "Settings", 460.0, |ui| {
        widgets::row(ui, "Interface size", "A size too large for the window is reduced to fit.", |ui| {
            let scales = Settings::SCALES.map(|scale| segment(scale, format!("{scale}%"), ""));
            settings.interface_scale = segmented(ui, ui.available_width(), Some(settings.interface_scale), scales)
                .unwrap_or(settings.interface_scale);
        });
        widgets::row(ui, "Playback", "How fast a turn plays back on the map.", |ui| {
            let speeds = PlaybackSpeed::ALL.map(|(speed, name)| segment(speed, name, ""));
            settings.playback =
                segmented(ui, ui.available_width(), Some(settings.playback), speeds).unwrap_or(settings.playback);
        });
        ui.checkbox(&mut settings.full_screen, "Full screen");
        ui.checkbox(&mut settings.confirm_warnings, "List the staff's warnings before a turn ends");
        ui.checkbox(&mut settings.ask_how_to_fight, "Ask how each battle is to be fought");
        ui.add_space(6.0);
        ui.label(widgets::muted(format!("Games are saved in {}", storage.saves_folder().display())));
        widgets::buttons(ui, |ui| ui.add(widgets::primary("Done")).clicked())
    });
    done || closed
}
