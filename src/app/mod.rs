//! The window. Everything in it is egui, driven by [`shell::Shell`]; Bevy hosts that and draws the terrain under it.

mod autosaves;
mod chart;
mod desk;
mod editor;
mod field;
mod formation_diagram;
mod formation_picker;
mod graphics;
mod host;
mod icon;
mod keys;
mod log;
mod manual;
mod modifiers;
mod rescue;
mod screens;
mod settings;
mod shell;
mod start_up;
mod storage;
mod table;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod tutorial;
mod worker;

pub use host::{Closed, run};
pub use shell::Request;

pub fn can_offer_an_encoding(file: &std::path::Path) -> bool {
    start_up::check_display().is_ok() && screens::EncodingOffer::for_file(file).is_some()
}
