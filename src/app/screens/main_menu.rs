use egui::{Button, CentralPanel, Panel, Rect, RichText, ScrollArea, Ui, vec2};

use super::picture::ScenarioMap;
use crate::app::manual;
use crate::app::map_view::Lens;
use crate::app::services::{Request, Services};
use crate::app::storage::{SaveFile, Storage};
use crate::app::theme::{self, widgets};
use crate::game::{Game, read_scenario};
use crate::scenario::stock;

const WIDTH: f32 = 420.0;

pub struct MainMenu {
    picture: Option<ScenarioMap>,
    /// The newest save that can be loaded.
    latest: Option<SaveFile>,
    work_to_recover: bool,
}

impl MainMenu {
    pub fn new(storage: &Storage) -> Self {
        let latest = storage.save_paths().into_iter().map(SaveFile::read).find(|save| save.summary.is_ok());
        Self {
            picture: read_scenario(stock::ALL[0].1).setup.map(ScenarioMap::new),
            latest,
            work_to_recover: !crate::editor::recovery::abandoned(&storage.recovery_folder()).is_empty(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        let frame = widgets::panel(theme::PANEL, 56, 32);
        Panel::left("main menu").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            let foot = Panel::bottom("version").frame(egui::Frame::new()).resizable(false).show_separator_line(false);
            foot.show(ui, |ui| ui.label(widgets::muted(concat!("Version ", env!("CARGO_PKG_VERSION")))));
            let spare = ui.available_height() - 610.0;
            ui.add_space(spare.max(0.0) * 0.4);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let size = if spare < 0.0 { 60.0 } else { 76.0 };
                ui.label(RichText::new("Estafette").font(theme::serif(size)).color(theme::GOLD));
                let motto = RichText::new("Orders, couriers and crowded roads").font(theme::italic(21.0));
                ui.label(motto.color(theme::MUTED));
                ui.add_space(if spare < 0.0 { 0.0 } else { 28.0 });
                self.entries(ui, services);
            });
        });
        CentralPanel::no_frame().show(ui, |ui| {
            let covering = |bounds: Rect| Lens::covering(bounds.shrink(1.0), ui.max_rect());
            *services.backdrop = self.picture.as_ref().map(|picture| picture.show(ui, covering));
        });
    }

    fn entries(&self, ui: &mut Ui, services: &mut Services) {
        ui.spacing_mut().item_spacing.y = 7.0;
        let entry = |ui: &mut Ui, text: &str, first: bool, enabled: bool| {
            let text = RichText::new(text).font(theme::serif(23.0));
            let button = if first { Button::new(text.color(theme::INK)).fill(theme::GOLD) } else { Button::new(text) };
            ui.add_enabled_ui(enabled, |ui| ui.add_sized(vec2(ui.available_width(), 41.0), button)).inner
        };
        let resumable = self.latest.is_some();
        let resume = entry(ui, "Continue", resumable, resumable).on_disabled_hover_text("There is no saved game yet.");
        if let Some(save) = &self.latest {
            ui.label(widgets::muted(save.summary.clone().unwrap_or_default()));
            if resume.clicked() {
                super::load::open(Game::load(&save.path), services);
            }
        }
        let taught = services.settings.lessons.values().any(|bookmark| bookmark.finished);
        let entries = [
            ("New game", !resumable && taught, Some(Request::NewGame)),
            ("Load", false, Some(Request::Load)),
            ("Tutorial", !resumable && !taught, Some(Request::Lessons)),
            ("Manual", false, None),
            ("Editor", false, Some(Request::Edit(None))),
            ("Settings", false, Some(Request::Settings)),
            ("Quit", false, Some(Request::Quit)),
        ];
        for (text, first, request) in entries {
            if entry(ui, text, first, true).clicked() {
                match request {
                    Some(request) => *services.request = Some(request),
                    None => manual::open(ui.ctx()),
                }
            }
        }
        if self.work_to_recover {
            widgets::complaint(ui, "The editor was closed with unsaved work. Open it to recover that.");
        }
    }
}
