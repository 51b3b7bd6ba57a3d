//! One player's campaign screen: the map and the panels round it. Each panel reads the scene and returns intents, and
//! `acting.rs` carries those out.

mod acting;
mod briefing;
mod cursor;
pub mod dialogs;
mod digest;
pub mod dispatches;
mod intent;
mod keys;
mod map;
mod march_table;
mod notices;
mod panel;
mod planner;
mod roster;
mod sea_digest;
mod top_bar;
mod treasury;
mod war;
mod weather;

use std::sync::Arc;

use egui::{CentralPanel, Panel, Ui};

use super::map_scene::MapScene;
use super::map_scene::playback::Playback;
use super::map_view::{Atlas, Camera, centre_of};
use super::order_book::{Moment, OrderBook};
use super::services::{Services, SessionRequest};
use super::settings::Settings;
use super::theme::{self, widgets};
use crate::game::{Game, View};
use crate::model::{Command, Event, Happening, SideId, wording};
use dialogs::{Dialog, Dialogs};
use dispatches::Dispatch;
use intent::PanelContext;
use map::CampaignMap;
use notices::Notices;
pub use roster::RosterState;

const PLANNER_BUTTON: f32 = 36.0;

pub struct CampaignScreen {
    pub scene: MapScene,
    pub map: CampaignMap,
    pub notices: Notices,
    last_turn: Vec<Event>,
    dispatches: Vec<Dispatch>,
    records: treasury::Records,
    panel: panel::PanelState,
    pub roster: RosterState,
    table_open: march_table::TableOpen,
    dialogs: Dialogs,
    request: Option<SessionRequest>,
}

impl CampaignScreen {
    /// It takes from the game only what the side may know.
    pub fn new(atlas: Arc<Atlas>, game: &Game, side: SideId) -> Self {
        let (view, mut told) = (game.view(side), game.events_for(side));
        let moment = match game.outcome() {
            Some(_) => Moment::GameOver,
            None if game.is_in_mid_turn() => Moment::BeforeBattle,
            None => Moment::Evening,
        };
        let book = OrderBook::new(view, game.draft(side).to_vec(), moment);
        Self {
            map: CampaignMap::new(Camera::framing(atlas.opening_area(book.view.commander().map(Command::cell)))),
            dispatches: dispatches::write_up(&book.view, &told),
            records: treasury::Records::new(side, &told),
            last_turn: told.pop().unwrap_or_default(),
            scene: MapScene::new(atlas, book, game.view_before_the_turn(side)),
            notices: Notices::default(),
            panel: panel::PanelState::default(),
            roster: RosterState::default(),
            table_open: true,
            dialogs: Dialogs::default(),
            request: None,
        }
    }

    pub fn book(&self) -> &OrderBook {
        &self.scene.book
    }

    pub fn begin_with_briefing(&mut self) {
        self.dialogs.open = Some(Dialog::Briefing);
    }

    /// Plays the last turn back, then opens its battle reports. Its first `seen` events were shown before a battle.
    pub fn begin_with_news(&mut self, before: Option<View>, seen: usize, settings: &Settings) {
        let mut seen = seen.min(self.last_turn.len());
        // A reopened game has only the view that the whole turn began from, and so keeps all its events.
        if before.is_some() {
            self.last_turn.drain(..std::mem::take(&mut seen));
            self.scene.before = before;
        }
        if settings.animation_speed.factor().is_some() {
            self.scene.play_back(&self.last_turn);
        }
        if let Some((playback, next)) = self.scene.playback.as_mut().zip(self.last_turn.get(seen)).filter(|_| seen > 0)
        {
            playback.skip_to(next.day);
        }
        let OrderBook { view, moment, .. } = &self.scene.book;
        let opens_by_itself = |event: &&Event| match &event.what {
            Happening::Battle(report) => dispatches::is_headline(view, report),
            Happening::SeaFight(fight) => fight.forces.iter().any(|force| force.side == view.side),
            Happening::Army { army, news } => wording::great_event(&view.theatre, *army, news).is_some(),
            _ => false,
        };
        let battles =
            self.last_turn[seen..].iter().rev().filter(opens_by_itself).cloned().map(Box::new).map(Dialog::Report);
        self.dialogs.queued =
            (*moment != Moment::Evening).then_some(Dialog::MoveOn).into_iter().chain(battles).collect();
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Option<SessionRequest> {
        let (settings, testing) = (&*services.settings, services.testing);
        self.pass_time(ui, settings);
        self.read_keys(ui, settings);
        self.consult_the_staff(ui);

        let bar = Panel::top("top bar").exact_size(50.0).frame(widgets::panel(theme::PANEL, 14, 8));
        let mut intents = PanelContext::run(&self.scene, &mut (), |panel| {
            bar.show_separator_line(false).show(ui, |ui| top_bar::top_bar(panel, ui, testing));
        });
        let wide = ui.available_width() >= 1400.0;
        let left = widgets::fixed(Panel::left("army"), widgets::panel(theme::PANEL, 8, 4));
        left.exact_size(if wide { 264.0 } else { 236.0 }).show(ui, |ui| intents.extend(self.army_column(ui)));
        self.act_on_all(ui, intents, settings);

        let right = Panel::right("orders").exact_size(if wide { 316.0 } else { 296.0 });
        let right = widgets::fixed(right, widgets::panel(theme::PANEL, 14, 8));
        let mut intents = PanelContext::run(&self.scene, &mut self.panel, |panel| {
            right.show(ui, |ui| panel::order_panel(panel, ui));
        });
        intents.extend(PanelContext::run(&self.scene, &mut self.table_open, |panel| {
            if !planner::table::planner_table(panel, ui) {
                march_table::march_table(panel, ui);
            }
        }));
        self.act_on_all(ui, intents, settings);

        let shown = CentralPanel::no_frame().show(ui, |ui| {
            let rect = ui.max_rect();
            let shown = self.map.show(ui, &self.scene, &self.notices, self.dialogs.open.is_some());
            if let Some(playback) = &mut self.scene.playback {
                playback.strip(ui, rect, self.scene.book.view.theatre.calendar);
            }
            shown
        });
        let (backdrop, mut intents) = shown.inner;
        intents.extend(PanelContext::run(&self.scene, &mut self.records, |panel| {
            self.dialogs.show(panel, ui.ctx(), testing)
        }));
        self.act_on_all(ui, intents, settings);
        *services.backdrop = Some(backdrop);
        self.request.take()
    }

    /// The order of battle, the planner's button and the dispatches.
    fn army_column(&mut self, ui: &mut Ui) -> Vec<intent::Intent> {
        let (scene, height) = (&self.scene, ui.available_height());
        let share =
            (height - roster::roster_height(scene, &self.roster) - PLANNER_BUTTON).clamp(height * 0.26, height * 0.6);
        let below = Panel::bottom("dispatches").frame(egui::Frame::new()).resizable(false).exact_size(share.round());
        let mut intents = PanelContext::run(scene, &mut self.dispatches, |panel| {
            below.show(ui, |ui| dispatches::dispatch_list(panel, ui));
        });
        intents.extend(PanelContext::run(scene, &mut self.roster, |panel| {
            let strip = widgets::fixed(Panel::bottom("planner button"), widgets::panel(theme::PANEL, 4, 3));
            strip.exact_size(PLANNER_BUTTON).show(ui, |ui| planner::panel::planner_button(panel, ui));
            roster::roster(panel, ui);
        }));
        intents
    }

    fn pass_time(&mut self, ui: &Ui, settings: &Settings) {
        let elapsed = ui.input(|input| input.unstable_dt.min(0.12));
        let playback = &mut self.scene.playback;
        playback.take_if(|playback| playback.advance(elapsed * settings.animation_speed.factor_when_asked()));
        if let Some(cell) = playback.as_ref().and_then(Playback::focus) {
            self.map.camera.reveal(centre_of(cell));
        }
        self.notices.pass_time(ui, elapsed, settings);
        let has_more_to_show = !self.dialogs.queued.is_empty() && self.dialogs.open.is_none();
        if has_more_to_show || playback.as_ref().is_some_and(|playback| !playback.is_paused()) {
            ui.ctx().request_repaint();
        }
    }
}
