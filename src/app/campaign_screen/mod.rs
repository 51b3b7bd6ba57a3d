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
mod questions;
mod roster;
mod sea_digest;
mod tool_bar;
mod top_bar;
mod treasury;
mod war;
mod weather;

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{CentralPanel, Panel, Ui};

use super::map_scene::MapScene;
use super::map_scene::fights::FightSummary;
use super::map_view::{Camera, MapArt, centre_of};
use super::order_book::{Moment, OrderBook};
use super::services::{Services, SessionRequest};
use super::settings::{Settings, Tables};
use super::sound::{self, Cue};
use super::theme::{self, widgets};
use crate::game::{Game, View};
use crate::map::Cell;
use crate::model::{Command, Event, Happening, SideId};
use dialogs::{Dialog, Dialogs};
use intent::PanelContext;
use map::CampaignMap;
use notices::Notices;
use roster::RosterState;

/// In seconds.
const COMING_BACK: f32 = 0.7;

pub struct CampaignScreen {
    pub scene: MapScene,
    pub map: CampaignMap,
    pub notices: Notices,
    last_turn: Vec<Event>,
    records: treasury::Records,
    panel: panel::PanelState,
    roster: RosterState,
    /// The settings keep it between frames.
    tables: Tables,
    dialogs: Dialogs,
    request: Option<SessionRequest>,
    /// The seconds that the camera still has to come back from where a playback took it.
    coming_back: f32,
}

/// How a player had the screen, which the next turn's keeps.
pub struct Habits {
    camera: Camera,
    roster: RosterState,
    folds: panel::fold::Folds,
}

impl CampaignScreen {
    /// It takes from the game only what the side may know.
    pub fn new(art: Arc<MapArt>, game: &Game, side: SideId) -> Self {
        let (view, mut told) = (game.view(side), game.events_for(side));
        let moment = match game.outcome() {
            Some(_) => Moment::GameOver,
            None if game.is_in_mid_turn() => Moment::BeforeBattle,
            None => Moment::Evening,
        };
        let book = OrderBook::new(view, game.draft(side).to_vec(), moment);
        let forces = book.view.commander().into_iter().chain(&book.view.commands).map(Command::cell);
        let map = CampaignMap::new(Camera::framing(art.opening_area(forces)));
        let (dispatches, records) = (dispatches::write_up(&book.view, &told), treasury::Records::new(side, &told));
        let (mut scene, last_turn) =
            (MapScene::new(art, book, game.view_before_the_turn(side)), told.pop().unwrap_or_default());
        let is_slight = |event: &&Event| matches!(&event.what, Happening::Battle(it) if !dispatches::is_headline(&scene.book.view, it));
        let headlines = last_turn.iter().filter(|event| !is_slight(event));
        scene.fights = headlines.filter_map(|event| FightSummary::of(game.theatre(), event)).collect();
        scene.warned = game.warnings_given(side).clone();
        Self {
            scene,
            map,
            records,
            last_turn,
            notices: Notices::default(),
            panel: panel::PanelState::new(dispatches),
            roster: RosterState::default(),
            tables: Tables::default(),
            dialogs: Dialogs {
                variant: game.setup().variant_briefing().into(),
                events: game.setup().source.events.iter().map(|event| event.name.clone()).collect(),
                ..Dialogs::default()
            },
            request: None,
            coming_back: 0.0,
        }
    }

    /// Returns the view that it had.
    pub fn put_away(self) -> (View, Habits) {
        (self.scene.book.view, Habits { camera: self.map.camera, roster: self.roster, folds: self.panel.folds })
    }

    pub fn resume(&mut self, habits: Habits) {
        self.map.camera = habits.camera;
        self.roster = habits.roster;
        self.panel.folds = habits.folds;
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
        let opens_by_itself = |event: &&Event| dispatches::opens_by_itself(view, event);
        let battles =
            self.last_turn[seen..].iter().rev().filter(opens_by_itself).cloned().map(Box::new).map(Dialog::Report);
        let question = questions::has_an_open_question(&self.scene.book).then_some(Dialog::Question);
        let last = if *moment == Moment::Evening { question } else { Some(Dialog::MoveOn) };
        self.dialogs.queued = last.into_iter().chain(battles).collect();
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Option<SessionRequest> {
        let (settings, testing) = (&*services.settings, services.testing);
        let revision = self.book().revision;
        self.tables = settings.tables;
        self.pass_time(ui, settings);
        self.read_keys(ui, settings);
        self.consult_the_staff(ui);

        let bar = Panel::top("top bar").exact_size(50.0).frame(widgets::panel(theme::PANEL, 14, 8));
        let mut intents = PanelContext::run(&self.scene, &mut (), |panel| {
            bar.show_separator_line(false).show(ui, |ui| top_bar::top_bar(panel, ui, testing));
        });
        let wide = ui.available_width() >= 1400.0;
        // The planner works through both.
        let open = if self.scene.planning().is_some() { Tables::BOTH } else { self.tables };
        if open.order_of_battle {
            let left = widgets::fixed(Panel::left("army"), widgets::panel(theme::PANEL, 8, 4));
            intents.extend(PanelContext::run(&self.scene, &mut self.roster, |panel| {
                left.exact_size(if wide { 264.0 } else { 236.0 }).show(ui, |ui| roster::roster(panel, ui));
            }));
        }
        self.scene.shows_all_marches = open.marches;
        self.act_on_all(ui, intents, settings);

        let right = Panel::right("orders").exact_size(if wide { 328.0 } else { 296.0 });
        let right = widgets::fixed(right, widgets::panel(theme::PANEL, 14, 8));
        let mut intents = PanelContext::run(&self.scene, &mut self.panel, |panel| {
            right.show(ui, |ui| panel::order_panel(panel, ui));
        });
        intents.extend(PanelContext::run(&self.scene, &mut (), |panel| {
            if open.marches && !planner::table::planner_table(panel, ui) {
                march_table::march_table(panel, ui);
            }
        }));
        self.act_on_all(ui, intents, settings);

        let shown = CentralPanel::no_frame().show(ui, |ui| {
            let rect = ui.max_rect();
            let mut shown = self.map.show(ui, &self.scene, &self.notices, self.dialogs.open.is_some());
            shown.1.extend(PanelContext::run(&self.scene, &mut (), |panel| tool_bar::tool_bar(panel, ui, rect, open)));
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
        services.settings.tables = self.tables;
        let is_written = self.book().revision != revision && !self.book().draft.orders().is_empty();
        sound::play(ui.ctx(), is_written.then_some(Cue::Order));
        self.request.take()
    }

    /// To its largest body of troops, with whatever else of both sides is near it.
    fn come_back_to_the_army(&mut self, seconds: f32) {
        let (view, camera) = (&self.scene.book.view, &mut self.map.camera);
        let field = view.divisions().filter(|division| !division.position.in_garrison);
        let mut men = BTreeMap::<Cell, u64>::new();
        field.for_each(|division| *men.entry(division.cell()).or_default() += u64::from(division.troops.men()));
        let enemy = view.reports().filter(|report| !report.in_garrison).map(|report| report.cell);
        if let Some((&main_body, _)) = men.iter().max_by_key(|body| body.1) {
            let others = men.keys().copied().chain(enemy).map(centre_of);
            camera.follow(camera.area_round(centre_of(main_body), others), seconds);
        }
    }

    fn pass_time(&mut self, ui: &Ui, settings: &Settings) {
        let elapsed = ui.input(|input| input.unstable_dt.min(0.12));
        let playback = &mut self.scene.playback;
        let played = elapsed * settings.animation_speed.factor_when_asked();
        sound::play(ui.ctx(), playback.iter().flat_map(|playback| playback.sounds(played)));
        playback.take_if(|playback| playback.advance(played));
        let is_dragged = ui.input(|input| input.pointer.any_down());
        if let Some(action) = playback.as_ref().and_then(|playback| playback.focus()).filter(|_| !is_dragged) {
            self.map.camera.follow(action, played);
            self.coming_back = COMING_BACK;
        } else if playback.is_none() && self.coming_back > 0.0 {
            self.coming_back = if is_dragged { 0.0 } else { self.coming_back - elapsed };
            self.come_back_to_the_army(elapsed);
            ui.ctx().request_repaint();
        }
        let playback = &self.scene.playback;
        self.notices.pass_time(ui, elapsed, settings);
        let has_more_to_show = !self.dialogs.queued.is_empty() && self.dialogs.open.is_none();
        if has_more_to_show || playback.as_ref().is_some_and(|playback| !playback.is_paused()) {
            ui.ctx().request_repaint();
        }
    }
}
