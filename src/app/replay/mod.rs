//! The replay of a finished game: any evening, as it was or as one side knew it.
//!
//! Orders, events and figures are read from the record. The positions come from playing it again, in `evenings`.

mod controls;
mod evenings;
mod fights;
mod journal;
mod map;
mod moment;
mod timeline;

use std::sync::Arc;

use egui::{CentralPanel, Panel, Pos2, Rect, Ui};

use super::campaign_screen::dialogs::show_report;
use super::map_view::{Camera, MapArt, Minimap, centre_of};
use super::services::Services;
use super::theme::{self, widgets};
use crate::game::Game;
use crate::map::Cell;
use crate::model::{Event, SideId};
use evenings::Evenings;
use fights::MarkedFight;
use journal::{JournalPage, TurnJournal};
use moment::{MomentShown, Sitting};

/// Seconds for which each evening stays up while the game plays.
const NIGHT: f32 = 1.0;

/// Whose knowledge is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Eyes {
    Truth,
    Of(SideId),
}

impl Eyes {
    fn know_of(self, event: &Event) -> bool {
        match self {
            Self::Truth => true,
            Self::Of(side) => event.audience.includes(side),
        }
    }

    fn follow(self, side: SideId) -> bool {
        self == Self::Truth || self == Self::Of(side)
    }
}

/// How far the turn on show has got, in seconds.
#[derive(Clone, Copy, PartialEq)]
enum Clock {
    Marching(f32),
    /// With so long to go before the next turn plays.
    Evening(f32),
}

pub struct ReplayScreen {
    art: Arc<MapArt>,
    evenings: Evenings,
    fights: Vec<MarkedFight>,

    /// The opening is turn 0.
    turn: usize,
    clock: Clock,
    playing: bool,
    speed: u8,
    eyes: Eyes,
    shows_the_unseen: bool,
    shows_territory: bool,
    page: JournalPage,

    picture: MomentShown,
    journal: TurnJournal,
    camera: Camera,
    minimap: Minimap,
    /// The hex that an entry of the journal last pointed at.
    marked: Option<Cell>,
    /// The fight whose report is open.
    report: Option<Event>,
    leaving: bool,
}

impl ReplayScreen {
    /// None until the game is over.
    pub fn new(game: &Game, art: Arc<MapArt>) -> Option<Self> {
        let evenings = Evenings::of(game)?;
        let (truth, page) = (Eyes::Truth, JournalPage::Events);
        let sitting = Sitting { turn: 0, eyes: truth, with_the_unseen: false, in_motion: false, has_forces: false };
        Some(Self {
            fights: fights::of(game),
            picture: MomentShown::new(game, &art, &evenings, sitting),
            journal: TurnJournal::new(game, &evenings, (page, 0, truth)),
            camera: Camera::framing(seat_of_war(game, &art)),
            art,
            evenings,
            turn: 0,
            clock: Clock::Evening(0.0),
            playing: false,
            speed: 1,
            eyes: truth,
            shows_the_unseen: false,
            shows_territory: false,
            page,
            minimap: Minimap::default(),
            marked: None,
            report: None,
            leaving: false,
        })
    }

    #[cfg(test)]
    pub fn picture(&self) -> &MomentShown {
        &self.picture
    }

    /// Returns whether the player has finished with it.
    pub fn show(&mut self, ui: &mut Ui, services: &mut Services, game: &Game) -> bool {
        self.evenings.collect();
        self.read_keys(ui, game);
        if self.playing && self.report.is_none() {
            let speed = f32::from(self.speed) * services.settings.animation_speed.factor_when_asked();
            self.pass_time(ui.input(|input| input.unstable_dt.min(0.12)) * speed);
            ui.ctx().request_repaint();
        }
        self.bring_up_to_date(game, ui.input(|input| input.unstable_dt.min(0.12)));

        let bar = |vertical| widgets::panel(theme::PANEL, 14, vertical);
        let top = Panel::top("replay bar").exact_size(50.0).frame(bar(8));
        top.show_separator_line(false).show(ui, |ui| self.top_bar(ui, game));
        widgets::fixed(Panel::bottom("timeline"), bar(6)).show(ui, |ui| self.timeline(ui, game));
        let width = if ui.available_width() >= 1400.0 { 300.0 } else { 264.0 };
        let left = widgets::fixed(Panel::left("journal").exact_size(width), widgets::panel(theme::PANEL, 8, 4));
        left.show(ui, |ui| self.journal_panel(ui, game));
        widgets::fixed(Panel::right("figures").exact_size(width + 16.0), bar(4)).show(ui, |ui| self.figures(ui, game));
        CentralPanel::no_frame().show(ui, |ui| *services.backdrop = Some(self.map(ui, game)));
        self.report.take_if(|report| show_report(ui.ctx(), game.theatre(), report));

        if self.evenings.are_coming() || self.picture.sitting != self.sitting() {
            ui.ctx().request_repaint();
        }
        self.leaving
    }

    fn sitting(&self) -> Sitting {
        Sitting {
            turn: self.turn,
            eyes: self.eyes,
            with_the_unseen: self.shows_the_unseen,
            in_motion: matches!(self.clock, Clock::Marching(_)),
            has_forces: self.evenings.get(self.turn).is_some(),
        }
    }

    fn bring_up_to_date(&mut self, game: &Game, elapsed: f32) {
        if self.picture.sitting != self.sitting() {
            self.picture = MomentShown::new(game, &self.art, &self.evenings, self.sitting());
        }
        if let Clock::Marching(seconds) = self.clock {
            self.picture.seek(seconds);
            if let Some(action) = self.picture.focus().filter(|_| self.playing) {
                self.camera.follow(action, elapsed);
            }
        }
        // While the armies march, the orders on show are those that they are carrying out.
        let turn = self.turn - usize::from(self.page == JournalPage::Orders && self.picture.sitting.in_motion);
        if !self.journal.is_of(&self.evenings, (self.page, turn, self.eyes)) {
            self.journal = TurnJournal::new(game, &self.evenings, (self.page, turn, self.eyes));
        }
    }

    fn pass_time(&mut self, seconds: f32) {
        let (last, next) = (self.evenings.last_turn(), self.turn + 1);
        self.clock = match self.clock {
            Clock::Marching(gone) if gone + seconds < self.picture.duration() => Clock::Marching(gone + seconds),
            Clock::Marching(_) => Clock::Evening(NIGHT),
            Clock::Evening(left) if left > 0.0 || self.turn == last => Clock::Evening(left - seconds),
            Clock::Evening(_) if self.evenings.get(next).is_none() && self.evenings.are_coming() => return,
            Clock::Evening(_) => {
                let can_be_played = self.evenings.get(self.turn).and(self.evenings.get(next)).is_some();
                self.turn = next;
                self.marked = None;
                if can_be_played { Clock::Marching(0.0) } else { Clock::Evening(NIGHT) }
            }
        };
        self.playing &= self.turn < last || matches!(self.clock, Clock::Marching(_));
    }

    /// In turns from the opening.
    fn position(&self) -> f32 {
        match self.clock {
            Clock::Marching(gone) => self.turn as f32 - 1.0 + (gone / self.picture.duration().max(0.01)).min(1.0),
            Clock::Evening(_) => self.turn as f32,
        }
    }

    /// Stops on the evening after a turn.
    fn go_to(&mut self, turn: usize) {
        self.turn = turn.min(self.evenings.last_turn());
        self.clock = Clock::Evening(0.0);
        self.playing = false;
        self.marked = None;
    }

    fn point_at(&mut self, cell: Cell) {
        self.camera.reveal(centre_of(cell));
        self.marked = Some(cell);
    }
}

/// The part of the map where most of the marching was done. Voyages and strays would leave it too small to read.
fn seat_of_war(game: &Game, art: &MapArt) -> Rect {
    let moves = game.history().iter().flat_map(|turn| &turn.events).filter_map(|event| event.what.movement());
    let marches = moves.filter(|(command, _)| !game.theatre().army_list.is_naval(*command));
    let stops: Vec<Pos2> = marches.flat_map(|(_, path)| &path.stops).map(|&cell| centre_of(cell)).collect();
    let extent = |axis: usize| {
        let mut places: Vec<f32> = stops.iter().map(|stop| stop[axis]).collect();
        places.sort_by(f32::total_cmp);
        let strays = places.len() / 50;
        Some(*places.get(strays)?..=places[places.len() - 1 - strays])
    };
    let usual = art.opening_area(None);
    match extent(0).zip(extent(1)) {
        // A small map is shown whole.
        Some((across, down)) if usual.width() > 7.0 * art.usual_leg => {
            Rect::from_x_y_ranges(across, down).expand(art.usual_leg).scale_from_center(1.08)
        }
        _ => usual,
    }
}
