//! The desk's keys.

use egui::{Key, Ui};

use super::dialogs::Dialog;
use super::map::Layer;
use super::{Desk, Intent};
use crate::app::keys::{self, Group, Scope, Shortcut, cursor, focus};
use crate::app::settings::Settings;
use crate::app::theme::widgets;
use crate::model::Command;

pub fn shortcut_for(layer: Layer) -> Shortcut {
    match layer {
        Layer::Roads => Shortcut::Roads,
        Layer::Supply => Shortcut::Supply,
        Layer::Scouting => Shortcut::Scouting,
        Layer::Zones => Shortcut::Zones,
        Layer::Control => Shortcut::Control,
    }
}

impl Desk {
    pub(super) fn read_keys(&mut self, ui: &Ui, settings: &Settings) {
        self.cursor.take_if(|_| cursor::is_dismissed(ui));
        if self.dialog.is_some() || keys::are_taken(ui) || self.panel.is_typing() {
            return;
        }
        for shortcut in keys::read(ui, Scope::Desk) {
            focus::release(ui);
            if !keys::steer(shortcut, &mut self.camera, self.atlas.bounds) {
                self.act(shortcut, settings);
            }
        }
        if widgets::pressed(ui, Key::Escape) {
            self.back_out();
        }
    }

    fn back_out(&mut self) {
        if self.playback.take().is_some() || self.cursor.take().is_some() {
            return;
        }
        if self.planning().is_some() {
            self.close_planner();
        } else if self.selection.is_empty() && !self.panel.has_unwritten_line() {
            self.dialog = Some(Dialog::Menu);
        } else {
            self.select(Vec::new());
        }
    }

    fn would_waste_a_week(&self) -> bool {
        let by_the_week = self.view.theatre.calendar.turn == crate::model::TurnLength::Week;
        by_the_week
            && self.is_open()
            && self.draft().is_empty()
            && self.without_orders().count() * 2 > self.view.commands.len()
    }

    fn act(&mut self, shortcut: Shortcut, settings: &Settings) {
        let layer = Layer::ALL.iter().map(|layer| layer.0).find(|&layer| shortcut_for(layer) == shortcut);
        // The next cursor starts from whoever is selected then.
        self.cursor.take_if(|_| matches!(shortcut, Shortcut::NextIdle | Shortcut::Next | Shortcut::Previous));
        match shortcut {
            Shortcut::Skip | Shortcut::EndTurn if self.playback.is_some() => self.playback = None,
            _ if let Some(layer) = layer => self.layer = layer,
            Shortcut::Pause => self.playback.iter_mut().for_each(|playback| playback.pause_or_resume()),
            Shortcut::DayBefore => self.playback.iter_mut().for_each(|playback| playback.step(-1)),
            Shortcut::DayAfter => self.playback.iter_mut().for_each(|playback| playback.step(1)),
            Shortcut::MarchTable => self.table_open ^= true,
            Shortcut::Briefing => self.dialog = Some(Dialog::Briefing),
            Shortcut::Help => self.dialog = Some(Dialog::Keys),
            Shortcut::Save => self.intent = Some(Intent::Save),
            Shortcut::PlayAgain => self.play_back(),
            _ if self.playback.is_some() => {}
            Shortcut::Treasury => self.dialog = Some(Dialog::Treasury),
            _ if shortcut.group() == Group::Cursor => self.use_the_cursor(shortcut),
            Shortcut::EndTurn if self.planning().is_some() => self.issue_the_plan(),
            // Enter also closes each battle report, and one press too many should not cost a whole week.
            Shortcut::EndTurn if self.would_waste_a_week() => {
                self.announce("No orders yet. Use End week to let it pass.")
            }
            Shortcut::EndTurn => self.end_turn(settings),
            _ if !self.is_open() => {}
            Shortcut::Planner => self.open_or_close_planner(),
            Shortcut::Panel => self.panel.wants_the_keyboard = true,
            Shortcut::Type => {
                self.close_planner();
                self.panel.start_typing();
            }
            Shortcut::SelectAll => self.select(self.view.commands.iter().map(Command::id).collect()),
            Shortcut::Undo => self.undo(),
            Shortcut::Redo => self.redo(),
            _ if self.planner.is_some() => {}
            Shortcut::NextIdle => self.select_next_without_orders(),
            Shortcut::Next | Shortcut::Previous => self.select_neighbour(shortcut == Shortcut::Next),
            Shortcut::Hold => self.hold(),
            Shortcut::TearUp => self.tear_up(),
            _ => {}
        }
    }
}
