//! What is drawn on the campaign map, in play, in a playback and in a replay.

mod action;
mod aims;
mod bridges;
pub mod cities;
pub mod control;
pub mod corps;
mod counter;
pub mod describe;
mod divisions;
pub mod faces;
pub mod fights;
mod gathering;
mod ghosts;
mod layers;
pub mod legend;
mod marks;
pub mod particulars;
pub mod people;
pub mod pieces;
mod plans;
pub mod playback;
mod reach;
mod reported;
pub mod sieges;
pub mod supply;
pub mod tooltip;
mod voyages;

use std::sync::Arc;

use egui::{Rect, vec2};

pub use cities::{is_plundered, straits};
pub use layers::MapLayer;
pub use tooltip::target_at;

use super::map_view::{Canvas, MapArt, closures, features, waters};
use super::order_book::planner::{Planner, StaffProposal};
use super::order_book::{Moment, OrderBook, Selection, sightings};
use super::theme;
use crate::game::{View, WarningsGiven};
use crate::map::{Cell, LegId, TownId};
use crate::model::{Command, CommandId, Day, Event, SideId};
use playback::Playback;

/// Something on the map that can be pointed at.
#[derive(Clone)]
pub enum MapTarget {
    Commands(Vec<CommandId>),
    /// Characters who are alone or head companies.
    People(Cell, Vec<CommandId>),
    /// Where they are expected to be.
    Ghosts(Cell, Vec<CommandId>),
    /// Reinforcements.
    Due(Cell, Day, Vec<CommandId>),
    Reports(Cell),
    Sails(Cell),
    Note(Cell, Note),
    /// One of the last turn.
    Fight(Cell, Box<Event>),
    Couriers(Cell),
    Contact(Cell),
    Town(TownId),
    /// A town's name or tag, which tells of the town but lies over other ground.
    Name(TownId),
    Road(LegId),
    Ground(Cell),
}

/// A heading, and the lines under it.
type Note = (String, Vec<String>);

/// What was drawn where, the topmost last.
pub type Hits = Vec<(Rect, MapTarget)>;

/// One side's map at one moment. Panels only read it.
pub struct MapScene {
    pub art: Arc<MapArt>,
    pub book: OrderBook,
    pub selection: Selection,
    pub planner: Option<Planner>,
    /// The view before the last turn, which its playback starts from.
    pub before: Option<View>,
    pub playback: Option<Playback>,
    pub layer: MapLayer,
    /// Which of the forecast's days is shown.
    pub preview: usize,
    /// The hex that the keys point at, while they are in use.
    pub cursor: Option<Cell>,
    /// The last turn's that are worth a tag.
    pub fights: Vec<fights::FightSummary>,
    /// With the march table open, everyone has a ghost and every road in use its load.
    pub shows_all_marches: bool,
    pub warned: WarningsGiven,
}

impl MapScene {
    pub fn new(art: Arc<MapArt>, book: OrderBook, before: Option<View>) -> Self {
        let turns_last_day = book.view.theatre.calendar.turn.days() as usize - 1;
        Self {
            preview: turns_last_day.min(book.forecast.days.len().saturating_sub(1)),
            art,
            book,
            before,
            selection: Selection::default(),
            planner: None,
            playback: None,
            layer: MapLayer::Roads,
            cursor: None,
            fights: Vec::new(),
            shows_all_marches: false,
            warned: WarningsGiven::default(),
        }
    }

    /// Does nothing if the view that the events start from is not to hand.
    pub fn play_back(&mut self, events: &[Event]) {
        let before = self.before.as_ref();
        self.playback = before.and_then(|before| Playback::new(&self.art, &self.book.view, before, events));
    }

    /// What the side knows at the moment shown.
    pub fn shown(&self) -> &View {
        self.playback.as_ref().map_or(&self.book.view, |playback| &playback.picture)
    }

    /// In a playback it may be one that is lost by now, or is still to come.
    pub fn command_shown(&self, id: CommandId) -> Option<&Command> {
        [self.shown(), &self.book.view].into_iter().chain(&self.before).find_map(|view| view.command(id))
    }

    /// Whether orders can be written just now.
    pub fn is_open(&self) -> bool {
        self.playback.is_none() && self.book.moment == Moment::Evening
    }

    /// The planner, if it is on screen.
    pub fn planning(&self) -> Option<&Planner> {
        self.planner.as_ref().filter(|_| self.is_open())
    }

    /// Its plan, if it has one.
    pub fn proposal(&self) -> Option<&StaffProposal> {
        self.planning()?.proposal.as_ref()
    }

    /// Everything, from the bottom up.
    pub fn draw(&self, canvas: &Canvas) -> Hits {
        let mut hits = Hits::new();
        waters::draw_weather(canvas, self.shown().weather);
        self.shown().knowledge.told.weather.into_iter().for_each(|spell| waters::draw_land_weather(canvas, spell.kind));
        layers::draw_washes(self, canvas);
        features::draw_ways(canvas);
        let signs = closures::draw(canvas, self.shown().theatre.map.closures());
        hits.extend(signs.into_iter().map(|(sign, leg)| (sign, MapTarget::Road(leg))));
        if self.is_open() {
            reach::draw_reach(&self.book, &self.selection, canvas);
            layers::draw_lines(self, canvas);
            gathering::draw_the_brief(self, canvas);
            plans::draw_routes(self, canvas);
        }
        cities::draw_siege_lines(self, canvas);
        features::draw_sites(canvas, |town| self.shown().owner(town));
        pieces::draw_pieces(self, canvas, &mut hits);
        pieces::draw_names(self, canvas, &mut hits);
        if self.is_open() {
            voyages::draw_prospects(&self.book, canvas, &mut hits);
            layers::draw_badges(self, canvas, &mut hits);
            plans::draw_nights(self, canvas, &hits);
            gathering::tag_the_bottleneck(self, canvas);
            plans::tag_tasks(self, canvas);
            bridges::tag_the_work(&self.book, canvas, &mut hits);
            aims::tag_aims(&self.book.view, canvas, &mut hits);
        }
        hits
    }

    /// For the minimap: where each side is known to be at the moment shown.
    pub fn dots(&self) -> Vec<(Cell, SideId)> {
        let view = self.shown();
        let free = view.characters.iter().filter(|one| one.is_active() && one.command().is_none());
        let ashore = view.commands.iter().filter(|command| command.position.aboard.is_none());
        let own = free.map(|one| one.cell).chain(ashore.map(Command::cell)).map(|cell| (cell, view.side));
        sightings(view).chain(own).collect()
    }
}

/// A line over the top of the map.
pub fn draw_caption(canvas: &Canvas, text: &str) {
    let galley = canvas.painter.layout_no_wrap(text.into(), theme::serif(22.0), theme::TEXT);
    let centre = canvas.painter.clip_rect().center_top() + vec2(0.0, 66.0);
    let rect = Rect::from_center_size(centre, galley.size() + vec2(36.0, 12.0));
    canvas.painter.rect_filled(rect, 6, theme::PANEL);
    canvas.painter.galley(rect.min + vec2(18.0, 6.0), galley, theme::TEXT);
}
