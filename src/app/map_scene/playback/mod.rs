//! A turn as animation. It is made only from events that the viewer was told, so it has his fog.

mod script;
mod seafaring;
mod sounds;
mod strip;

use std::collections::BTreeMap;
use std::ops::Range;

use egui::{Pos2, Rect};

use super::fights::FightSummary;
use crate::app::map_view::{Curve, MapArt, centre_of};
use crate::game::{Picture, View};
use crate::map::Cell;
use crate::model::{CommandId, CommandKind, Day, Event, SideId};

/// The hex radii of country that are kept in view.
const ROUND_AN_INCIDENT: f32 = 7.0;

/// What alters the picture at some time of the clock.
enum Change {
    Event(Box<Event>),
    /// The fleet of an earlier report has been seen elsewhere, or was not found again.
    ShipsGone(Cell, SideId),
    /// The turn is over, and all is as the evening's view has it.
    Evening(Box<View>),
}

pub struct Playback {
    clock: f32,
    end: f32,
    /// It pauses here.
    stop_at: Option<f32>,
    pub days: Vec<(Day, Range<f32>)>,
    actors: BTreeMap<CommandId, Actor>,
    rides: Vec<Move>,
    /// Those of characters.
    journeys: Vec<(CommandId, Move)>,
    incidents: Vec<(Range<f32>, Cell, Incident)>,
    captions: Vec<(f32, String)>,
    /// The captions of the moments that it stops for.
    moments: Vec<(f32, String)>,
    fights: Vec<(Range<f32>, FightSummary)>,
    /// In order of time.
    changes: Vec<(f32, Change)>,
    opening: Picture,
    /// The opening with the first `applied` changes made.
    pub picture: Picture,
    applied: usize,
}

/// One of the side's commands, even if it does not last the turn.
pub struct Actor {
    pub id: CommandId,
    pub kind: CommandKind,
    /// Its hex at the start, and whether it is behind the walls there; and the same at the end.
    pub ends: [(Cell, bool); 2],
    on_the_map: Range<f32>,
    goes_inside: Option<f32>,
    moves: Vec<Move>,
}

impl Actor {
    pub fn courses(&self) -> impl Iterator<Item = &Curve> {
        self.moves.iter().map(|step| &step.course)
    }
}

struct Move {
    during: Range<f32>,
    course: Curve,
    from: Cell,
    /// It comes straight on from the day before, so its block does not leave the road for the night.
    continues: bool,
}

/// Something that has its moment at a hex.
#[derive(Clone, PartialEq)]
pub enum Incident {
    Fight,
    Assault,
    Siege(SideId),
    Plunder,
    Surrender,
    Capture(SideId),
    SeaFight,
    /// So many of a side's squadrons go down.
    Wreck(SideId, usize),
    Landing,
    /// A character is killed or taken.
    Fall,
    /// The week's end: the most supply that a division there used, and the men who starved.
    Meal {
        owed: u8,
        starved: u32,
    },
}

pub enum Whereabouts {
    /// And whether it is behind the walls.
    At(Cell, bool),
    OnTheRoad(Pos2),
}

impl Playback {
    /// `before` is the view that the events start from. None if there is nothing to show.
    pub fn new(art: &MapArt, view: &View, before: &View, events: &[Event]) -> Option<Self> {
        script::write(art, view, before, events)
    }

    /// Returns whether it has finished.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.seek((self.clock + seconds).min(self.stop_at.unwrap_or(f32::INFINITY)));
        self.clock >= self.end
    }

    pub fn seek(&mut self, clock: f32) {
        if clock < self.clock {
            self.picture = self.opening.clone();
            self.applied = 0;
        }
        self.clock = clock;
        while let Some((_, change)) = self.changes.get(self.applied).filter(|change| change.0 <= clock) {
            match change {
                Change::Event(event) => self.picture.apply(event),
                Change::ShipsGone(cell, side) => self.picture.forget_ships(*cell, *side),
                Change::Evening(view) => self.picture = Picture::new((**view).clone()),
            }
            self.applied += 1;
        }
    }

    pub fn is_paused(&self) -> bool {
        self.stop_at.is_some_and(|stop| self.clock >= stop)
    }

    pub fn pause_or_resume(&mut self) {
        self.stop_at = (!self.is_paused()).then_some(self.clock);
    }

    pub fn today(&self) -> Day {
        self.days.iter().rfind(|day| day.1.start <= self.clock).or(self.days.first()).map_or(Day(0), |day| day.0)
    }

    /// Plays one day from its morning, and pauses on its evening.
    fn play_day(&mut self, day: Day) {
        if let Some((_, during)) = self.days.iter().find(|known| known.0 == day).cloned() {
            self.seek(during.start);
            self.stop_at = Some(during.end - 0.01);
        }
    }

    pub fn skip_to(&mut self, day: Day) {
        let morning = self.days.iter().find(|known| known.0 == day).map(|known| known.1.start);
        self.seek(morning.unwrap_or(self.clock));
    }

    pub fn step(&mut self, days: i32) {
        self.play_day(Day(self.today().0.saturating_add_signed(days)));
    }

    pub fn caption(&self) -> &str {
        let latest = self.captions.iter().rfind(|&&(start, _)| start <= self.clock);
        latest.or(self.captions.first()).map_or("", |(_, text)| text)
    }

    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.actors.values()
    }

    /// None while it is off the map, or aboard ship.
    pub fn whereabouts(&self, actor: &Actor) -> Option<Whereabouts> {
        let next = actor.moves.iter().find(|step| self.clock < step.during.end);
        let has_left = actor.moves.first().is_some_and(|first| first.during.start <= self.clock);
        let inside = actor.ends[0].1 && !has_left || actor.goes_inside.is_some_and(|time| time <= self.clock);
        let position = self.picture.command(actor.id).map(|command| &command.position);
        let inside = if actor.kind.is_naval() { position.is_some_and(|position| position.in_garrison) } else { inside };
        let is_shown = actor.on_the_map.contains(&self.clock) && position.is_none_or(|place| place.aboard.is_none());
        is_shown.then(|| match next {
            None => Whereabouts::At(actor.ends[1].0, inside),
            Some(step) if let Some(point) = self.on_the_road(step) => Whereabouts::OnTheRoad(point),
            Some(step) if step.continues => Whereabouts::OnTheRoad(step.course.at(0.0).0),
            Some(step) => Whereabouts::At(step.from, inside),
        })
    }

    /// The way that each has ridden so far.
    pub fn couriers(&self) -> impl Iterator<Item = Curve> {
        self.rides.iter().filter_map(|ride| Some(ride.course.stretch(0.0, self.progress(&ride.during)?.max(0.01), 0.0)))
    }

    pub fn travellers(&self) -> impl Iterator<Item = Pos2> {
        self.journeys.iter().filter_map(|(_, journey)| self.on_the_road(journey))
    }

    pub fn is_travelling(&self, character: CommandId) -> bool {
        self.journeys.iter().any(|(id, journey)| *id == character && journey.during.contains(&self.clock))
    }

    /// Each that is going on, and how far through it is.
    pub fn incidents(&self) -> impl Iterator<Item = (Cell, &Incident, f32)> {
        self.incidents.iter().filter_map(|(during, cell, incident)| Some((*cell, incident, self.progress(during)?)))
    }

    pub fn fight(&self) -> Option<&FightSummary> {
        self.fights.iter().find(|fight| fight.0.contains(&self.clock)).map(|fight| &fight.1)
    }

    pub fn moments_so_far(&self) -> impl Iterator<Item = &str> {
        self.moments.iter().take_while(|moment| moment.0 <= self.clock).map(|moment| moment.1.as_str())
    }

    /// The road that it has just come by, up to where it is, for at most `length` hex radii.
    pub fn column(&self, actor: &Actor, length: f32) -> Option<Curve> {
        let (step, progress) = actor.moves.iter().find_map(|step| Some((step, self.progress(&step.during)?)))?;
        let tail = (progress - length / step.course.length()).max(0.0);
        (tail < progress).then(|| step.course.stretch(tail, progress, 0.0))
    }

    /// What the map should keep in view: the incident of the moment, or else those who are on the move.
    pub fn focus(&self) -> Option<Rect> {
        let mut incidents = self.incidents().filter(|it| !matches!(it.1, Incident::Meal { .. } | Incident::Capture(_)));
        let moving = self.actors().flat_map(|actor| &actor.moves).filter_map(|step| self.on_the_road(step));
        let incident = incidents.next().map(|incident| Rect::from_pos(centre_of(incident.0)).expand(ROUND_AN_INCIDENT));
        let area = incident.unwrap_or_else(|| Rect::from_points(&moving.collect::<Vec<_>>()));
        (area.is_finite() && !self.is_paused()).then_some(area)
    }

    fn on_the_road(&self, step: &Move) -> Option<Pos2> {
        Some(step.course.at(self.progress(&step.during)?).0)
    }

    fn progress(&self, during: &Range<f32>) -> Option<f32> {
        during.contains(&self.clock).then(|| (self.clock - during.start) / (during.end - during.start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Campaign;
    use crate::game::{Game, Level, Player};
    use crate::model::Command;
    use crate::tests::kit::Sketch;

    #[test]
    fn a_lost_command_is_seen_until_it_falls_and_a_town_changes_hands_on_its_day() {
        let city = Sketch::roads("A-B-C-D").field("turn: Week").towns("D", "city: (walls: 1, garrison: 6)");
        let mut table = city
            .owner("Blue", "D K")
            .blue("Reserve K, Watch D men:500 garrison:true")
            .road("K-L", "class: Minor")
            .red("Foot A")
            .play();
        let before = table.view("Blue");
        table.turn("Foot: march D, city assault regardless");
        let (view, red, town) = (table.view("Blue"), table.side("Red"), table.town("D").index());
        let events = table.game.events_for(view.side).pop().unwrap();
        let fell = events.iter().find(|event| event.what.kind() == "capture").unwrap().day;
        let mut playback = Playback::new(&MapArt::new(view.theatre.clone()), &view, &before, &events).unwrap();
        assert!((4.0..15.0).contains(&playback.end), "{}", playback.end);
        for (day, holds) in [(Day(fell.0 - 1), true), (fell, false), (Day(1), true)] {
            playback.play_day(day);
            assert!(!playback.advance(60.0) && playback.is_paused());
            assert_eq!(playback.today(), day);
            let watch = playback.whereabouts(&playback.actors[&table.id("Watch")]);
            assert_eq!(matches!(watch, Some(Whereabouts::At(_, true))), holds);
            assert_eq!(playback.picture.knowledge.owners[town], Some(if holds { view.side } else { red }));
        }
    }

    #[test]
    fn each_evening_of_a_playback_has_the_commands_and_strengths_of_that_evening() {
        let listed = |commands: &[Command]| -> Vec<_> {
            commands.iter().map(|one| (one.id(), one.troops.men(), one.ships.squadrons.len())).collect()
        };
        let egypt = include_str!("../../../../scenarios/egypt-1798.ron");
        let sicily = include_str!("../../../../scenarios/sicily-262bc.ron");
        for (scenario, level) in [(egypt, Level::Cadet), (sicily, Level::Random)] {
            let mut game = Game::new(crate::tests::kit::setup(scenario), 1);
            let (theatre, art) = (game.theatre().clone(), MapArt::new(game.theatre().clone()));
            theatre.side_ids().for_each(|side| game.set_player(side, Player::Computer(level)));
            for _ in 0..12 {
                let before: Vec<_> = theatre.side_ids().map(|side| game.view(side)).collect();
                let mut truth = Campaign::default();
                truth.restore(&theatre, game.snapshot(), Some(game.seed()));
                crate::ai::play_turn(&mut game);
                let orders = &game.history().last().unwrap().orders;
                theatre.side_ids().zip(orders).for_each(|(side, orders)| truth.send(side, orders));
                let playback = |before: &crate::game::View| {
                    let events = game.events_for(before.side).pop().unwrap();
                    Playback::new(&art, &game.view(before.side), before, &events)
                };
                let mut playbacks: Vec<_> = before.iter().filter_map(playback).collect();
                while truth.today() < game.today() {
                    truth.run_day();
                    for playback in &mut playbacks {
                        playback.play_day(truth.today());
                        playback.advance(f32::MAX);
                        let army = &playback.picture;
                        let real = truth.snapshot_for(army.side).commands;
                        assert_eq!(listed(&army.commands), listed(&real), "{}, {:?}", theatre.name, truth.today());
                    }
                }
            }
        }
    }
}
