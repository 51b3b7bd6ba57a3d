//! One player's desk: the map, the panels round it, and tonight's orders. It is given that side's view and no more.

mod city_orders;
mod cursor;
pub mod dialogs;
mod digest;
pub mod dispatches;
mod draft;
mod fitting;
mod keys;
pub mod map;
mod march_table;
mod missions;
mod navy;
mod outlay;
mod panel;
mod particulars;
mod planner;
pub mod playback;
mod roster;
mod sailing;
mod sea_digest;
mod sending;
mod top_bar;
mod treasury;
mod weather;
mod writing;

use std::sync::Arc;

use egui::{CentralPanel, Panel, Ui};

use super::chart::{Atlas, Camera, Minimap, centre_of};
use super::settings::Settings;
use super::shell::Services;
use super::table::Intent;
use super::theme::{self, widgets};
use crate::game::{Forecast, View};
use crate::map::Cell;
use crate::model::{Command, CommandId, Event, Happening, Order};
use dialogs::Dialog;
use dispatches::Dispatch;
use draft::Draft;
use map::Layer;
use playback::Playback;
use writing::{Manner, Status};

const PLANNER_BUTTON: f32 = 36.0;

/// Orders can be written only in the evening.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Evening,
    /// The day has stopped before a battle.
    BeforeBattle,
    GameOver,
}

pub struct Desk {
    pub view: View,
    pub camera: Camera,
    atlas: Arc<Atlas>,
    last_turn: Vec<Event>,
    dispatches: Vec<Dispatch>,
    records: treasury::Records,
    moment: Moment,

    draft: Draft,
    pub forecast: Forecast,
    outlay: outlay::Outlay,
    /// Regiments that are selected or have orders, as they would be on leaving their divisions.
    prospects: Vec<Command>,
    /// For each of those and of the view's commands, in order of id.
    statuses: Vec<Status>,
    /// Why the last thing the player tried was not written.
    refusal: Option<String>,

    pub selection: Vec<CommandId>,
    /// March or Column has been chosen, and the town not yet.
    manner: Option<Manner>,
    /// The same for the way to go.
    way: Option<sending::Way>,
    sketch: map::Sketch,
    /// The hex that the keys point at, while they are in use.
    pub cursor: Option<Cell>,
    panel: panel::State,
    planner: Option<planner::Planner>,
    roster: roster::State,
    table_open: bool,
    layer: Layer,
    /// Which of the forecast's days the map shows.
    preview: usize,
    minimap: Minimap,
    /// A hex that a dispatch or warning pointed at, and for how many more seconds it is ringed.
    beacon: Option<(Cell, f32)>,
    announcement: Option<(String, f32)>,

    /// The view before the last turn, which its playback starts from.
    pub before: Option<View>,
    pub playback: Option<Playback>,
    dialog: Option<Dialog>,
    /// Dialogs still to come after this one, the next last.
    queued: Vec<Dialog>,
    intent: Option<Intent>,
}

impl Desk {
    /// `told` holds each turn's events that the side knows of.
    pub fn new(atlas: Arc<Atlas>, view: View, mut told: Vec<Vec<Event>>, orders: Vec<Order>, moment: Moment) -> Self {
        let last_day_of_the_turn = view.theatre.calendar.turn.days() as usize - 1;
        let mut desk = Self {
            camera: Camera::framing(atlas.opening_area(view.commander().map(Command::cell))),
            dispatches: dispatches::write_up(&view, &told),
            records: treasury::Records::new(view.side, &told),
            last_turn: told.pop().unwrap_or_default(),
            view,
            atlas,
            moment,
            draft: Draft::new(orders),
            forecast: Forecast::default(),
            outlay: outlay::Outlay::default(),
            statuses: Vec::new(),
            refusal: None,
            selection: Vec::new(),
            manner: None,
            way: None,
            sketch: map::Sketch::default(),
            cursor: None,
            prospects: Vec::new(),
            panel: panel::State::default(),
            planner: None,
            roster: roster::State::default(),
            table_open: true,
            layer: Layer::Roads,
            preview: last_day_of_the_turn,
            minimap: Minimap::default(),
            beacon: None,
            announcement: None,
            before: None,
            playback: None,
            dialog: None,
            queued: Vec::new(),
            intent: None,
        };
        desk.reconsider();
        desk
    }

    pub fn begin_with_briefing(&mut self) {
        self.dialog = Some(Dialog::Briefing);
    }

    /// Plays the last turn back, then opens its battle reports. Its first `seen` events were shown before a battle.
    pub fn begin_with_news(&mut self, before: Option<View>, seen: usize, settings: &Settings) {
        let mut seen = seen.min(self.last_turn.len());
        // A reopened game has only the view that the whole turn began from, and so keeps all its events.
        if before.is_some() || self.before.is_none() {
            self.last_turn.drain(..std::mem::take(&mut seen));
            self.before = before;
        }
        if settings.animation_speed.factor().is_some() {
            self.play_back();
        }
        if let Some((playback, next)) = self.playback.as_mut().zip(self.last_turn.get(seen)).filter(|_| seen > 0) {
            playback.skip_to(next.day);
        }
        let battles = self.last_turn[seen..].iter().rev().filter_map(|event| match &event.what {
            Happening::Battle(report) if dispatches::is_headline(&self.view, report) => {
                Some(Dialog::Battle(event.day, report.clone()))
            }
            Happening::SeaFight(fight) if fight.forces.iter().any(|force| force.side == self.view.side) => {
                Some(Dialog::SeaFight(event.day, fight.clone()))
            }
            _ => None,
        });
        self.queued = (self.moment != Moment::Evening).then_some(Dialog::MoveOn).into_iter().chain(battles).collect();
    }

    fn play_back(&mut self) {
        self.playback =
            self.before.as_ref().and_then(|before| Playback::new(&self.atlas, &self.view, before, &self.last_turn));
    }

    /// What the side knows at the moment shown.
    pub fn shown(&self) -> &View {
        self.playback.as_ref().map_or(&self.view, |playback| &playback.picture)
    }

    fn picture_on(&self, _day: usize) -> &View {
        &self.view
    }

    pub fn draft(&self) -> &[Order] {
        self.draft.orders()
    }

    /// A line shown over the map for a moment.
    pub fn announce(&mut self, text: &str) {
        self.announcement = Some((text.into(), 2.5));
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Option<Intent> {
        let elapsed = ui.input(|input| input.unstable_dt.min(0.12));
        self.pass_time(ui, elapsed, services.settings);
        self.read_keys(ui, services.settings);
        self.consult_the_staff(ui);

        let bar = widgets::panel(theme::PANEL, 14, 8);
        Panel::top("top bar")
            .exact_size(50.0)
            .frame(bar)
            .show_separator_line(false)
            .show(ui, |ui| self.top_bar(ui, services));
        let wide = ui.available_width() >= 1400.0;
        let left =
            Panel::left("army").exact_size(if wide { 264.0 } else { 236.0 }).frame(widgets::panel(theme::PANEL, 8, 4));
        left.resizable(false).show_separator_line(false).show(ui, |ui| {
            let height = ui.available_height();
            let share = (height - self.roster_height() - PLANNER_BUTTON).clamp(height * 0.26, height * 0.6);
            let below =
                Panel::bottom("dispatches").frame(egui::Frame::new()).resizable(false).exact_size(share.round());
            below.show(ui, |ui| self.dispatch_list(ui));
            let strip = Panel::bottom("planner button").frame(widgets::panel(theme::PANEL, 4, 3)).resizable(false);
            strip.exact_size(PLANNER_BUTTON).show_separator_line(false).show(ui, |ui| self.planner_button(ui));
            self.roster(ui);
        });
        let right = Panel::right("orders").exact_size(if wide { 316.0 } else { 296.0 }).frame(widgets::panel(
            theme::PANEL,
            14,
            8,
        ));
        right.resizable(false).show_separator_line(false).show(ui, |ui| self.order_panel(ui));
        if !self.planner_table(ui) {
            self.march_table(ui);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let (rect, backdrop) = (ui.max_rect(), self.map(ui));
            self.draw_the_cursor(ui, rect, backdrop.lens);
            *services.backdrop = Some(backdrop);
        });
        self.dialogs(ui.ctx(), services.testing);
        self.intent.take()
    }

    fn pass_time(&mut self, ui: &Ui, elapsed: f32, settings: &Settings) {
        let speed = settings.animation_speed;
        self.playback.take_if(|playback| playback.advance(elapsed * speed.factor_when_asked()));
        if let Some(cell) = self.playback.as_ref().and_then(Playback::focus) {
            self.camera.reveal(centre_of(cell));
        }
        // With animations off the ring stands still until the next key or click.
        let is_a_press = |event: &egui::Event| {
            matches!(event, egui::Event::Key { pressed: true, .. } | egui::Event::PointerButton { pressed: true, .. })
        };
        if speed.factor().is_some() || ui.input(|input| input.events.iter().any(is_a_press)) {
            self.beacon.iter_mut().for_each(|beacon| beacon.1 -= speed.age(elapsed));
        }
        self.announcement.iter_mut().for_each(|line| line.1 -= elapsed);
        self.beacon.take_if(|beacon| beacon.1 <= 0.0);
        self.announcement.take_if(|line| line.1 <= 0.0);
        if self.playback.as_ref().is_some_and(|playback| !playback.is_paused())
            || self.beacon.is_some() && speed.factor().is_some()
            || self.announcement.is_some()
            || !self.queued.is_empty() && self.dialog.is_none()
        {
            ui.ctx().request_repaint();
        }
    }

    /// Whether orders can be written just now.
    fn is_open(&self) -> bool {
        self.playback.is_none() && self.moment == Moment::Evening
    }

    fn command(&self, id: CommandId) -> Option<&Command> {
        self.view.command(id).or_else(|| self.prospects.iter().find(|regiment| regiment.id() == id))
    }

    fn selected(&self) -> impl Iterator<Item = &Command> {
        self.selection.iter().filter_map(|&id| self.command(id))
    }

    fn select(&mut self, commands: Vec<CommandId>) {
        self.selection = commands;
        self.selection.retain(|&id| self.view.subject(id).is_some() || self.view.character(id).is_some());
        (self.refusal, self.manner, self.way) = (None, None, None);
        self.take_stock();
        self.roster.follow_selection = true;
        self.panel.refresh();
    }

    /// A click on some commands: with Shift or Ctrl it adds them to the selection or takes them out.
    fn click_on(&mut self, commands: Vec<CommandId>, modifiers: egui::Modifiers) {
        if self.planning().is_some() {
            return self.tick(commands, modifiers.shift || modifiers.command);
        }
        let (kept, dropped): (Vec<CommandId>, Vec<CommandId>) =
            self.selection.iter().partition(|id| !commands.contains(id));
        self.select(match modifiers.shift || modifiers.command {
            false => commands,
            true if dropped.len() == commands.len() => kept,
            true => [kept, commands].concat(),
        });
    }

    fn point_at(&mut self, cell: Cell) {
        self.camera.reveal(centre_of(cell));
        self.beacon = Some((cell, 1.2));
    }

    fn end_turn(&mut self, settings: &Settings) {
        if self.has_a_plan_to_issue() {
            return self.announce("Issue the staff's orders first, or close the planner.");
        }
        self.close_planner();
        if self.moment != Moment::Evening {
            self.intent = Some(Intent::MoveOn);
        } else if self.panel.has_unwritten_line() {
            self.refusal =
                Some("The typed line is not an order yet. Press Enter in it to write it, or Esc to drop it.".into());
        } else if settings.confirm_warnings && !self.forecast.warnings.is_empty() {
            self.dialog = Some(Dialog::Warnings { ending: true });
        } else {
            self.intent = Some(Intent::EndTurn);
        }
    }
}
