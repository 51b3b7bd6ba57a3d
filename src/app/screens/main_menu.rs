use egui::{Button, CentralPanel, Panel, Rect, RichText, ScrollArea, StrokeKind, Ui, Vec2, vec2};

use super::outline;
use super::picture::ScenarioMap;
use crate::app::manual;
use crate::app::map_view::Lens;
use crate::app::services::{Request, Services};
use crate::app::sound::{self, Cue};
use crate::app::storage::{SaveFile, Storage};
use crate::app::theme::fitting::fitted;
use crate::app::theme::{self, widgets};
use crate::game::{Game, read_scenario};
use crate::model::SideId;
use crate::scenario::{Setup, stock};

const WIDTH: f32 = 420.0;
const CARD_WIDTH: f32 = 160.0;
const CARD_HEIGHT: f32 = 76.0;

pub struct MainMenu {
    /// The stock campaigns, each with its place among the stock scenarios.
    campaigns: Vec<(usize, Setup)>,
    /// The one whose map is shown.
    picture: Option<ScenarioMap>,
    /// The newest save that can be loaded.
    latest: Option<SaveFile>,
    work_to_recover: bool,
}

impl MainMenu {
    pub fn new(storage: &Storage) -> Self {
        let latest = storage.save_paths().into_iter().map(SaveFile::read).find(|save| save.summary.is_ok());
        Self {
            campaigns: Vec::new(),
            picture: None,
            latest,
            work_to_recover: !crate::editor::recovery::abandoned(&storage.recovery_folder()).is_empty(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        if self.campaigns.is_empty() {
            // Read only now, since a game opened from the command line never shows this screen.
            let setups =
                stock::ALL.iter().enumerate().filter_map(|(nth, stock)| Some((nth, read_scenario(stock.1).setup?)));
            self.campaigns = setups.take_while(|(_, setup)| setup.theatre.single_battle.is_none()).collect();
            // The first is an imagined war, for learning on.
            let is_to_win = |(_, setup): &(usize, Setup)| {
                services.settings.results.get(&setup.theatre.name).is_none_or(|best| !best.won)
            };
            self.look_at(self.campaigns.iter().skip(1).position(is_to_win).unwrap_or(0) + 1);
            sound::play(ui.ctx(), [Cue::Marlbrough]);
        }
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
        widgets::fixed(Panel::bottom("campaigns"), widgets::panel(theme::PANEL, 10, 10))
            .show(ui, |ui| self.campaigns(ui, services));
        CentralPanel::no_frame().show(ui, |ui| {
            let Some(picture) = &self.picture else { return };
            let (screen, theatre) = (ui.max_rect(), &picture.setup.theatre);
            let cartouche = Rect::from_min_size(screen.min + vec2(18.0, 18.0), vec2(330.0, 96.0));
            let lens = |bounds: Rect| {
                let seat = picture.seat_of_war();
                let scale = Lens::fitting(seat, screen).scale.max(Lens::covering(bounds.shrink(1.0), screen).scale);
                let slack = (bounds.size() - screen.size() / scale).max(Vec2::ZERO);
                Lens::new(Rect::from_center_size(bounds.center(), slack).clamp(seat.center()), scale, screen)
            };
            *services.backdrop = Some(picture.show(ui, Some(cartouche), lens));
            ui.painter().rect(cartouche, 0, theme::LABEL, (2.0, theme::INK), StrokeKind::Inside);
            ui.painter().rect_stroke(cartouche.shrink(5.0), 0, (0.8, theme::INK), StrokeKind::Inside);
            let lines =
                [(&theatre.name, theme::serif(32.0), -14.0), (&picture.setup.source.period, theme::italic(19.0), 20.0)];
            for (text, font, drop) in lines {
                let words = fitted(ui.painter(), text.clone(), font, theme::INK, cartouche.width() - 24.0);
                ui.painter().galley(cartouche.center() + vec2(0.0, drop) - words.size() / 2.0, words, theme::INK);
            }
        });
    }

    fn look_at(&mut self, campaign: usize) {
        self.picture = self.campaigns.get(campaign).map(|(_, setup)| ScenarioMap::new(setup.clone()));
        self.picture.iter_mut().for_each(|picture| picture.show_the_troops_of(Some(SideId(0)), None));
    }

    /// A card for each. Pointing at it shows its map, and a click offers it as a new game.
    fn campaigns(&mut self, ui: &mut Ui, services: &mut Services) {
        let (shown, mut pointed_at) = (self.picture.as_ref().map(|picture| &picture.setup.theatre.name), None);
        // In a narrow window there are two rows, so that no card's words are cut short.
        let rows = if ui.available_width() < CARD_WIDTH * self.campaigns.len() as f32 { 2 } else { 1 };
        let across = self.campaigns.len().div_ceil(rows);
        ui.columns(across, |columns| {
            for (nth, (stock, setup)) in self.campaigns.iter().enumerate() {
                let ui = &mut columns[nth % across];
                let is_shown = shown == Some(&setup.theatre.name);
                let card = ui
                    .vertical(|ui| {
                        widgets::card_button(ui, &format!("Play {}", setup.theatre.name), is_shown, |ui| {
                            ui.set_min_height(CARD_HEIGHT);
                            ui.spacing_mut().item_spacing.y = 1.0;
                            ui.add(
                                egui::Label::new(RichText::new(&setup.theatre.name).font(theme::serif(18.0)))
                                    .truncate(),
                            );
                            widgets::fine_print(ui, outline::date_and_length(setup));
                            outline::difficulty(ui, setup);
                            outline::best_result(ui, setup, services.settings);
                        })
                    })
                    .inner;
                pointed_at = pointed_at.or((card.hovered() && !is_shown).then_some(nth));
                if card.clicked() {
                    *services.request = Some(Request::NewGame(*stock));
                }
            }
        });
        pointed_at.into_iter().for_each(|nth| self.look_at(nth));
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
            ("New game", !resumable && taught, Some(Request::NewGame(0))),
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
