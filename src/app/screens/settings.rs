use crate::app::settings::{PlaybackSpeed, Settings, WayToFight};
use crate::app::storage::Storage;
use crate::app::theme::widgets::{self, segment, segmented};
use crate::model::Measure;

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
        widgets::row(ui, "Battles", "How a campaign's battles are fought.", |ui| {
            let ways = [
                segment(None, "Ask", "Choose before each battle."),
                segment(Some(WayToFight::Quick), "Quick", "Settled at once."),
                segment(Some(WayToFight::Field(Measure::Hex)), "Hex", "On the field, by the hex."),
                segment(Some(WayToFight::Field(Measure::Ruler)), "Ruler", "On the field, with a ruler."),
                segment(Some(WayToFight::Table), "Table", "With your own miniatures."),
            ];
            settings.way_to_fight =
                segmented(ui, ui.available_width(), Some(settings.way_to_fight), ways).unwrap_or(settings.way_to_fight);
        });
        ui.checkbox(&mut settings.full_screen, "Full screen");
        ui.checkbox(&mut settings.confirm_warnings, "List the staff's warnings before a turn ends");

        ui.add_space(6.0);
        ui.label(widgets::muted(format!("Games are saved in {}", storage.saves_folder().display())));
        widgets::buttons(ui, |ui| ui.add(widgets::primary("Done")).clicked())
    });
    done || closed
}
