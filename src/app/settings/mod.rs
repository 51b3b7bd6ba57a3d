//! What the player has chosen, and how it reaches the screens.

mod animation;
mod file;
mod results;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use animation::AnimationSpeed;
pub use results::BestResult;

use super::keys::{self, Keymap, Shortcut};
use crate::model::Measure;

const FORMAT: u32 = 1;
/// In points: what every screen is laid out to fit.
const LEAST_ROOM: egui::Vec2 = egui::vec2(1024.0, 600.0);
/// What is left of 1366 × 768 at 125%, under a title bar and over a task bar. The interface shrinks to fit it.
pub const LEAST_WINDOW: egui::Vec2 = egui::vec2(880.0, 510.0);

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    format: u32,
    /// Per cent.
    pub interface_scale: u16,
    pub full_screen: bool,
    pub animation_speed: AnimationSpeed,
    pub volumes: Volumes,
    pub tables: Tables,
    /// List the staff's new warnings before the turn ends.
    pub confirm_warnings: bool,
    /// With none the players are asked before each battle.
    pub way_to_fight: Option<WayToFight>,
    /// Two people at one screen see the whole of a battle, and need no handovers in it.
    pub open_table: bool,
    pub keys: Keymap,
    /// By each lesson's key.
    pub lessons: BTreeMap<String, Bookmark>,
    /// By each scenario's name.
    pub results: BTreeMap<String, BestResult>,
}

/// Per cent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub effects: u8,
    pub music: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { effects: 75, music: 75 }
    }
}

/// Which are open beside the campaign map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tables {
    pub order_of_battle: bool,
    pub marches: bool,
}

impl Tables {
    pub const BOTH: Self = Self { order_of_battle: true, marches: true };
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

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            interface_scale: 100,
            full_screen: false,
            animation_speed: AnimationSpeed::Normal,
            volumes: Volumes::default(),
            tables: Tables::default(),
            confirm_warnings: true,
            way_to_fight: None,
            open_table: false,
            keys: Keymap::default(),
            lessons: BTreeMap::new(),
            results: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub const SCALES: [u16; 5] = [85, 100, 125, 150, 200];

    /// To be called once a frame, before the screen.
    pub fn put_into_effect(&mut self, context: &egui::Context) {
        keys::install(context, &self.keys);
        self.animation_speed.install(context);
        self.full_screen ^= Shortcut::FullScreen.pressed(context);
    }

    /// Zooms the interface to suit the window. That takes a frame, so it returns whether this one has room to be drawn.
    pub fn fit(&self, context: &egui::Context) -> bool {
        let (zoom, size) = (context.zoom_factor(), context.viewport_rect().size());
        let before = context.data_mut(|data| std::mem::replace(data.get_temp_mut_or("zoom".into(), zoom), zoom));
        // In the frame of a change egui only guesses the window's size, and leaves the tutorial's card out of it.
        if before == zoom {
            context.set_zoom_factor(self.zoom_for(size * zoom));
        } else {
            context.request_repaint();
        }
        (size / LEAST_ROOM).min_elem() > 0.85
    }

    /// The interface scale, made no larger than leaves every panel on a screen of this many unscaled points.
    fn zoom_for(&self, screen: egui::Vec2) -> f32 {
        let room = (screen / LEAST_ROOM).min_elem();
        // Rounded down, but not for the last digit of a size that has been scaled and unscaled.
        ((f32::from(self.interface_scale) / 100.0).clamp(0.6, 3.0).min(room).max(0.1) * 20.0 + 0.02).floor() / 20.0
    }
}
