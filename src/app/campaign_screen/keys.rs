//! The campaign screen's keys.

use egui::{Key, Ui};

use super::CampaignScreen;
use super::cursor::{neighbour, use_the_cursor};
use super::dialogs::Dialog;
use super::intent::Intent;
use crate::app::keys::{self, Group, Scope, Shortcut, cursor, focus};
use crate::app::map_scene::{MapLayer, MapScene};
use crate::app::services::SessionRequest;
use crate::app::settings::Settings;
use crate::app::theme::widgets;
use crate::model::{Command, TurnLength};

pub fn shortcut_for(layer: MapLayer) -> Shortcut {
    match layer {
        MapLayer::Roads => Shortcut::Roads,
        MapLayer::Supply => Shortcut::Supply,
        MapLayer::Scouting => Shortcut::Scouting,
        MapLayer::Zones => Shortcut::Zones,
        MapLayer::Control => Shortcut::Control,
    }
}

fn would_waste_a_week(scene: &MapScene) -> bool {
    let book = &scene.book;
    book.view.theatre.calendar.turn == TurnLength::Week
        && scene.is_open()
        && book.draft.orders().is_empty()
        && book.without_orders().count() * 2 > book.view.commands.len()
}

impl CampaignScreen {
    pub(super) fn read_keys(&mut self, ui: &Ui, settings: &Settings) {
        self.scene.cursor.take_if(|_| cursor::is_dismissed(ui));
        if self.dialogs.open.is_some() || keys::are_taken(ui) || self.panel.is_typing() {
            return;
        }
        for shortcut in keys::read(ui, Scope::Campaign) {
            focus::release(ui);
            if !keys::steer(shortcut, &mut self.map.camera, self.scene.art.bounds)
                && let Some(intent) = self.meaning_of(shortcut, settings)
            {
                self.act_on(intent, settings);
            }
        }
        let scene = &mut self.scene;
        if widgets::pressed(ui, Key::Escape) && scene.playback.take().is_none() && scene.cursor.take().is_none() {
            let intent = match scene.planning() {
                Some(_) => Intent::OpenOrClosePlanner,
                None if scene.selection.ids.is_empty() && !self.panel.has_unwritten_line() => {
                    Intent::Open(Dialog::Menu)
                }
                None => Intent::Select(Vec::new()),
            };
            self.act_on(intent, settings);
        }
    }

    /// What no panel can do is done here and now.
    fn meaning_of(&mut self, shortcut: Shortcut, settings: &Settings) -> Option<Intent> {
        let layer = MapLayer::ALL.iter().map(|&(layer, ..)| layer).find(|&layer| shortcut_for(layer) == shortcut);
        let scene = &mut self.scene;
        // The next cursor starts from whoever is selected then.
        scene.cursor.take_if(|_| matches!(shortcut, Shortcut::NextIdle | Shortcut::Next | Shortcut::Previous));
        match shortcut {
            Shortcut::Skip | Shortcut::EndTurn if scene.playback.is_some() => scene.playback = None,
            _ if let Some(layer) = layer => scene.layer = layer,
            Shortcut::Pause => scene.playback.as_mut()?.pause_or_resume(),
            Shortcut::DayBefore => scene.playback.as_mut()?.step(-1),
            Shortcut::DayAfter => scene.playback.as_mut()?.step(1),
            Shortcut::OrderOfBattle => self.tables.order_of_battle ^= true,
            Shortcut::MarchTable => self.tables.marches ^= true,
            Shortcut::Briefing => return Some(Intent::Open(Dialog::Briefing)),
            Shortcut::Help => return Some(Intent::Open(Dialog::Keys)),
            Shortcut::Save => return Some(Intent::Session(SessionRequest::Save)),
            Shortcut::PlayAgain => return Some(Intent::PlayAgain),
            _ if scene.playback.is_some() => {}
            Shortcut::Treasury => return Some(Intent::Open(Dialog::Treasury)),
            _ if shortcut.group() == Group::Cursor => {
                let (cell, intent) = use_the_cursor(scene, shortcut);
                scene.cursor = Some(cell);
                self.act_on(Intent::Reveal(cell), settings);
                return intent;
            }
            Shortcut::EndTurn if scene.planning().is_some() => return Some(Intent::IssuePlan),
            // Enter also closes each battle report, and one press too many should not cost a whole week.
            Shortcut::EndTurn if would_waste_a_week(scene) => {
                self.notices.announce("No orders yet. Use End week to let it pass.")
            }
            Shortcut::EndTurn => return Some(Intent::EndTurn),
            _ if !scene.is_open() => {}
            Shortcut::Planner => return Some(Intent::OpenOrClosePlanner),
            Shortcut::Panel => self.panel.wants_the_keyboard = true,
            Shortcut::Type => {
                self.panel.start_typing();
                return scene.planner.is_some().then_some(Intent::OpenOrClosePlanner);
            }
            Shortcut::SelectAll => {
                return Some(Intent::Select(scene.book.view.commands.iter().map(Command::id).collect()));
            }
            Shortcut::Undo => return Some(Intent::Undo),
            Shortcut::Redo => return Some(Intent::Redo),
            _ if scene.planner.is_some() => {}
            Shortcut::NextIdle => return Some(Intent::SelectNextIdle),
            Shortcut::Next | Shortcut::Previous => {
                let (id, cell) = neighbour(&scene.book.view, &scene.selection, shortcut == Shortcut::Next)?;
                self.select(vec![id]);
                return Some(Intent::PointAt(cell));
            }
            Shortcut::Hold => return Some(Intent::Hold),
            Shortcut::TearUp => return Some(Intent::TearUp),
            _ => {}
        }
        None
    }
}
