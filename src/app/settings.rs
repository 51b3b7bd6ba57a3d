use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::storage::Storage;
use crate::files::{self, FileError, make_folder_for};
use crate::model::Measure;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format: u32,
    /// Per cent.
    pub interface_scale: u16,
    pub full_screen: bool,
    pub playback: PlaybackSpeed,
    /// List the staff's warnings before the turn ends.
    pub confirm_warnings: bool,
    /// With none the players are asked before each battle.
    pub way_to_fight: Option<WayToFight>,
    /// By each lesson's key.
    pub lessons: BTreeMap<String, Bookmark>,
}

/// How far the player has come in a lesson of the tutorial.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub finished: bool,
    /// From 0.
    pub step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WayToFight {
    Quick,
    Field(Measure),
    /// With the players' own miniatures.
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlaybackSpeed {
    Slow,
    Normal,
    Fast,
    Off,
}

impl PlaybackSpeed {
    pub const ALL: [(Self, &str); 4] =
        [(Self::Slow, "Slow"), (Self::Normal, "Normal"), (Self::Fast, "Fast"), (Self::Off, "Off")];

    /// None when turns are not played back.
    pub fn factor(self) -> Option<f32> {
        [Some(0.6), Some(1.0), Some(2.2), None][self as usize]
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            interface_scale: 100,
            full_screen: false,
            playback: PlaybackSpeed::Normal,
            confirm_warnings: true,
            way_to_fight: None,
            lessons: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub const SCALES: [u16; 5] = [85, 100, 125, 150, 200];

    /// With what was wrong with the file, if anything.
    pub fn read(storage: &Storage) -> (Self, Option<String>) {
        Self::load(storage).map_or_else(|trouble| (Self::default(), Some(trouble)), |settings| (settings, None))
    }

    /// To be called once a frame, before the screen.
    pub fn put_into_effect(&mut self, context: &egui::Context) {
        self.full_screen ^= context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::F11));
    }

    /// The error says why the file was not used. A copy of it is kept, as the next change of a setting replaces it.
    pub fn load(storage: &Storage) -> Result<Self, String> {
        let path = storage.settings_file();
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = files::read_text(&path).map_err(|error| error.to_string())?;
        let read = ron::from_str::<Self>(&text).map_err(|error| error.to_string()).and_then(|settings| match settings
            .format
        {
            ..=FORMAT => Ok(settings),
            newer => Err(format!("it is in format {newer}, and this version reads format {FORMAT}")),
        });
        read.map_err(|cause| {
            let copy = path.with_extension("ron.bak");
            let kept = files::write(&copy, &text)
                .map_or_else(|error| error.to_string(), |()| format!("A copy is kept as {}.", copy.display()));
            format!("The settings in {} cannot be read ({cause}), so the usual ones are in use. {kept}", path.display())
        })
    }

    pub fn store(&self, storage: &Storage) -> Result<(), FileError> {
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new())
            .expect("settings hold only what RON can write");
        make_folder_for(&storage.settings_file())?;
        files::write(&storage.settings_file(), text + "\n")
    }

    /// The interface scale, made no larger than leaves every panel on a screen of this many unscaled points.
    pub fn zoom_for(&self, screen: egui::Vec2) -> f32 {
        let room = (screen / egui::vec2(1024.0, 600.0)).min_elem();
        ((f32::from(self.interface_scale) / 100.0).min(room).clamp(0.6, 3.0) * 20.0).round() / 20.0
    }
}
