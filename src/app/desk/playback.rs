//! A turn as animation. It is made only from events that the viewer was told, so it has his fog.

use std::collections::BTreeMap;
use std::ops::Range;

use egui::Pos2;

use crate::app::chart::{Atlas, Course};
use crate::game::View;
use crate::map::Cell;
use crate::model::{Command, CommandId, CourierNews, Event, Happening, News, Path, wording};

/// Seconds at normal speed.
const A_LEG: f32 = 0.9;
const LONGEST_MOVE: f32 = 2.0;
/// The last to set out follows the first by at most this.
const STAGGER: f32 = 1.2;
const A_FIGHT: f32 = 1.5;
const PAUSE: f32 = 0.35;

pub struct Playback {
    clock: f32,
    end: f32,
    moves: BTreeMap<CommandId, Vec<Move>>,
    rides: Vec<Move>,
    fights: Vec<(Range<f32>, Cell)>,
    captions: Vec<(f32, String)>,
    /// When the scouts' first reports come in, and when the old ones are struck out.
    scouted_at: f32,
    settled_at: f32,
    battle: bool,
}

struct Move {
    during: Range<f32>,
    course: Course,
    from: Cell,
}

pub enum Whereabouts {
    At(Cell),
    OnTheRoad(Pos2),
}

impl Playback {
    /// None if there is nothing to show.
    pub fn new(atlas: &Atlas, view: &View, events: &[Event]) -> Option<Self> {
        let mut playback = Self {
            clock: 0.0,
            end: PAUSE,
            moves: BTreeMap::new(),
            rides: Vec::new(),
            fights: Vec::new(),
            captions: Vec::new(),
            scouted_at: 0.0,
            settled_at: 0.0,
            battle: events.iter().any(|event| matches!(event.what, Happening::Battle(_))),
        };
        for day in events.chunk_by(|one, next| one.day == next.day) {
            playback.add_day(atlas, view, day);
        }
        playback.end += PAUSE;
        (!playback.captions.is_empty()).then_some(playback)
    }

    fn add_day(&mut self, atlas: &Atlas, view: &View, events: &[Event]) {
        let date = view.theatre.calendar.short(events[0].day);
        let paths = |pick: fn(&News) -> Option<&Path>| {
            let news = events.iter().filter_map(|event| event.what.news());
            news.filter_map(|(command, news)| Some((command, pick(news).filter(|path| path.went_anywhere())?)))
                .collect::<Vec<_>>()
        };
        let marches = paths(|news| if let News::Marched(marched) = news { Some(&marched.path) } else { None });
        for (command, step) in self.stage(atlas, format!("{date} · the marches"), marches) {
            self.moves.entry(command).or_default().push(step);
        }
        self.scouted_at = self.end;
        for event in events {
            let (cell, caption) = match &event.what {
                Happening::Battle(report) => (report.cell, wording::battle_title(&view.theatre, report)),
                Happening::Contact { cell, .. } => {
                    (*cell, format!("contact at {}", view.theatre.map.place_name(*cell)))
                }
                _ => continue,
            };
            self.captions.push((self.end, format!("{date} · {caption}")));
            self.fights.push((self.end..self.end + A_FIGHT, cell));
            self.end += A_FIGHT;
        }
        self.settled_at = self.end;
        let retreats = paths(|news| if let News::Retreated { path, .. } = news { Some(path) } else { None });
        for (command, step) in self.stage(atlas, format!("{date} · falling back"), retreats) {
            self.moves.entry(command).or_default().push(step);
        }
        let rides = paths(|news| match news {
            News::Courier(CourierNews::Riding(path) | CourierNews::Delivered { path, .. }) => Some(path),
            _ => None,
        });
        let rides = self.stage(atlas, format!("{date} · the couriers"), rides);
        self.rides.extend(rides.into_iter().map(|ride| ride.1));
    }

    /// Sets them off one after another, in the order in which they took the road.
    fn stage(&mut self, atlas: &Atlas, caption: String, paths: Vec<(CommandId, &Path)>) -> Vec<(CommandId, Move)> {
        let (start, gap) = (self.end, (STAGGER / paths.len().max(1) as f32).min(0.16));
        let step = |(nth, (command, path)): (usize, (CommandId, &Path))| {
            let (course, begins) = (atlas.course_of(path), start + nth as f32 * gap);
            let takes = (A_LEG * (course.length() / atlas.usual_leg).sqrt()).clamp(0.2, LONGEST_MOVE);
            (command, Move { during: begins..begins + takes, course, from: path.stops[0] })
        };
        let moves: Vec<_> = paths.into_iter().enumerate().map(step).collect();
        if !moves.is_empty() {
            self.captions.push((start, caption));
            self.end = moves.iter().map(|step| step.1.during.end).fold(start, f32::max) + PAUSE;
        }
        moves
    }

    /// Returns whether it has finished.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.clock += seconds;
        self.clock >= self.end
    }

    pub fn caption(&self) -> &str {
        self.captions
            .iter()
            .rfind(|caption| caption.0 <= self.clock)
            .or(self.captions.first())
            .map_or("", |caption| &caption.1)
    }

    pub fn has_scouted(&self) -> bool {
        self.clock >= self.scouted_at
    }

    /// With no battle, the evening's reports are already true when the marches end.
    pub fn is_peaceful(&self) -> bool {
        !self.battle
    }

    pub fn has_settled(&self) -> bool {
        self.clock >= self.settled_at
    }

    pub fn whereabouts(&self, command: &Command) -> Whereabouts {
        let next =
            self.moves.get(&command.id()).and_then(|moves| moves.iter().find(|step| self.clock < step.during.end));
        next.map_or(Whereabouts::At(command.cell()), |step| {
            self.on_the_road(step).map_or(Whereabouts::At(step.from), Whereabouts::OnTheRoad)
        })
    }

    pub fn start_of(&self, command: &Command) -> Cell {
        self.moves.get(&command.id()).and_then(|moves| moves.first()).map_or(command.cell(), |step| step.from)
    }

    pub fn couriers(&self) -> impl Iterator<Item = Pos2> {
        self.rides.iter().filter_map(|ride| self.on_the_road(ride))
    }

    /// Each fight going on, and how far through it is.
    pub fn fights(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.fights.iter().filter_map(|(during, cell)| Some((*cell, self.progress(during)?)))
    }

    fn on_the_road(&self, step: &Move) -> Option<Pos2> {
        Some(step.course.at(self.progress(&step.during)?).0)
    }

    fn progress(&self, during: &Range<f32>) -> Option<f32> {
        during.contains(&self.clock).then(|| (self.clock - during.start) / (during.end - during.start))
    }
}
