//! What stands on the map at one moment of a replay.
//!
//! A scene has one side's counters and plays its turn back. A side's knowledge is therefore one scene, and the truth
//! is a scene for each side laid over one for the towns.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Eyes;
use super::evenings::Evenings;
use crate::app::map_scene::MapScene;
use crate::app::map_scene::playback::Playback;
use crate::app::map_view::{Curve, MapArt};
use crate::app::order_book::{Moment, OrderBook};
use crate::game::{Evening, Game, View};
use crate::map::Cell;
use crate::model::{CommandId, Day, Event, Happening, News, Path, Report, SideId};

/// All that a picture depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Sitting {
    pub turn: usize,
    pub eyes: Eyes,
    pub with_the_unseen: bool,
    /// The turn is being played, from the evening before it.
    pub in_motion: bool,
    /// Its evening has been recovered.
    pub has_forces: bool,
}

pub struct MomentShown {
    pub sitting: Sitting,
    /// The first also has the towns and cities. Empty if the evening cannot be shown.
    pub scenes: Vec<MapScene>,
    /// Other sides' forces that the one whose picture this is had not seen.
    pub unseen: Vec<MapScene>,
    /// The ground covered in the turn.
    pub trails: Vec<(SideId, Curve)>,
    /// Each day of the turn in motion, and the seconds that the slowest scene takes over it.
    days: BTreeMap<Day, f32>,
}

impl MomentShown {
    pub(super) fn new(game: &Game, art: &Arc<MapArt>, evenings: &Evenings, sitting: Sitting) -> Self {
        let (theatre, events) = (game.theatre(), &game.history()[sitting.turn].events);
        let known: Vec<Event> = events.iter().filter(|event| sitting.eyes.know_of(event)).cloned().collect();
        let trails = trails(art, &known);
        let mut picture = Self { sitting, scenes: Vec::new(), unseen: Vec::new(), trails, days: BTreeMap::new() };
        let Some(evening) = evenings.get(sitting.turn).filter(|_| sitting.has_forces) else { return picture };
        let eve = sitting.turn.checked_sub(1).filter(|_| sitting.in_motion).and_then(|turn| evenings.get(turn));
        let scene = |view_of: &dyn Fn(&Evening) -> View, events: &[Event]| {
            let book = OrderBook::new(view_of(evening), Vec::new(), Moment::GameOver);
            let mut scene = MapScene::new(art.clone(), book, eve.map(view_of));
            scene.play_back(events);
            scene
        };
        // Every army's script is written from all the events, so that they keep time with each other.
        let script = |side: Option<SideId>| -> Vec<Event> {
            let is_acted = |event: &&Event| match event.what {
                Happening::Command { command, news: News::Courier(_), .. } => {
                    Some(theatre.army_list.side_of(command)) == side
                }
                ref what => !is_hearsay(what),
            };
            events.iter().filter(|event| sitting.in_motion && is_acted(event)).cloned().collect()
        };
        match sitting.eyes {
            Eyes::Truth => {
                picture.scenes.push(scene(&towns, &script(None)));
                let army = |side| scene(&|evening| forces(evening, side), &script(Some(side)));
                picture.scenes.extend(theatre.side_ids().map(army));
                // All sides' troops that are still to come would crowd those that are there.
                picture.scenes.iter_mut().for_each(|scene| scene.book.view.reinforcements.clear());
            }
            Eyes::Of(side) => {
                let own = scene(&|evening| evening.view(side), &known);
                let hidden = |other| {
                    let mut scene = scene(&|evening| forces(evening, other), &script(None));
                    clear_markers(&mut scene.book.view);
                    // In motion they come in and out of sight, so all are shown.
                    if !sitting.in_motion {
                        leave_only_the_unseen(&mut scene.book.view, &own.book.view);
                    }
                    scene
                };
                let others = theatre.side_ids().filter(|&other| sitting.with_the_unseen && other != side);
                picture.unseen = others.map(hidden).collect();
                picture.scenes.push(own);
            }
        }
        let playbacks = picture.scenes.iter().chain(&picture.unseen).filter_map(|scene| scene.playback.as_ref());
        for (day, during) in playbacks.flat_map(|playback| &playback.days) {
            let seconds = picture.days.entry(*day).or_default();
            *seconds = seconds.max(during.end - during.start);
        }
        picture
    }

    /// In seconds.
    pub fn duration(&self) -> f32 {
        self.days.values().sum()
    }

    /// Every scene begins each day together, and one that is done early waits for the rest.
    pub fn seek(&mut self, mut seconds: f32) {
        let mut days = self.days.iter().skip_while(|&(_, &length)| {
            let is_past = seconds >= length;
            seconds -= if is_past { length } else { 0.0 };
            is_past
        });
        let Some(today) = days.next().map(|day| *day.0) else { return };
        for scene in self.scenes.iter_mut().chain(&mut self.unseen) {
            let Some(playback) = &mut scene.playback else { continue };
            let clock = playback.days.iter().rfind(|day| day.0 <= today).map_or(0.0, |(day, during)| {
                let dusk = during.end - 0.001;
                if *day == today { dusk.min(during.start + seconds) } else { dusk }
            });
            playback.seek(clock);
        }
    }

    fn playback(&self) -> Option<&Playback> {
        self.scenes.first()?.playback.as_ref()
    }

    /// Where the action is.
    pub fn focus(&self) -> Option<egui::Rect> {
        self.playback()?.focus()
    }

    /// While the turn is in motion.
    pub fn today(&self) -> Option<Day> {
        self.playback().map(Playback::today)
    }
}

/// What one side was told of another, which the truth has no need of.
pub fn is_hearsay(what: &Happening) -> bool {
    matches!(what, Happening::Sighting { .. } | Happening::Vanished { .. } | Happening::FleetSighted { .. })
}

fn towns(evening: &Evening) -> View {
    let mut view = evening.true_view(SideId(0));
    view.commands.clear();
    view.characters.clear();
    clear_markers(&mut view);
    view
}

fn forces(evening: &Evening, side: SideId) -> View {
    let mut view = evening.true_view(side);
    view.knowledge.cities.clear();
    view
}

fn clear_markers(view: &mut View) {
    view.reinforcements.clear();
    view.post.couriers.clear();
    view.contacts.clear();
}

fn leave_only_the_unseen(theirs: &mut View, ours: &View) {
    theirs.commands.retain(|command| {
        let (side, cell) = (command.identity.side, command.cell());
        let is_seen = if command.is_afloat() {
            ours.fleet_reports().any(|report| (report.side, report.cell, report.day) == (side, cell, ours.today))
        } else {
            // A garrison is supposed to stay, so an old report of it is as good as a new one.
            let stands =
                |report: &Report| report.day == ours.today || report.in_garrison && command.position.in_garrison;
            ours.knowledge.reports.get(&cell).into_iter().flatten().any(|report| report.side == side && stands(report))
        };
        !is_seen
    });
}

/// One for each stretch that a command covered without a break, and one for all who covered the same.
fn trails(art: &MapArt, events: &[Event]) -> Vec<(SideId, Curve)> {
    let mut stretches = BTreeMap::<CommandId, Vec<Vec<Cell>>>::new();
    for (command, path) in events.iter().filter_map(|event| event.what.movement()).filter(|way| way.1.went_anywhere()) {
        let own = stretches.entry(command).or_default();
        match own.last_mut().filter(|stops| stops.last() == path.stops.first()) {
            Some(stops) => stops.extend(&path.stops[1..]),
            None => own.push(path.stops.clone()),
        }
    }
    let list = &art.theatre.army_list;
    let distinct: BTreeSet<(SideId, bool, Vec<Cell>)> = stretches
        .into_iter()
        .flat_map(|(id, own)| own.into_iter().map(move |stops| (list.side_of(id), list.is_naval(id), stops)))
        .collect();
    let course = |(side, afloat, stops): (SideId, bool, Vec<Cell>)| {
        (side, if afloat { art.wake(&stops) } else { art.course_of(&Path { stops, legs: Vec::new() }) })
    };
    distinct.into_iter().map(course).collect()
}
