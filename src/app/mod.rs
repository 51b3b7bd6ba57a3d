//! The window. Everything in it is egui, driven by [`shell::Shell`]; Bevy hosts that and draws the terrain under it.

mod autosaves;
mod battle_screen;
mod campaign_screen;
mod editor;
mod field_picture;
mod formation_diagram;
mod formation_picker;
mod keys;
mod manual;
mod map_scene;
mod map_view;
mod order_book;
mod replay;
mod rescue;
mod screens;
mod services;
mod session;
mod settings;
mod shell;
mod sound;
mod storage;
#[cfg(test)]
mod tests;
mod theme;
mod tutorial;
mod window;
mod worker;

pub use services::Request;
pub use window::{Closed, run};

pub fn can_offer_an_encoding(file: &std::path::Path) -> bool {
    window::check_display().is_ok() && screens::EncodingOffer::for_file(file).is_some()
}
