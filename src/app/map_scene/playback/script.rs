//! Sets a turn's events to a clock.

use std::collections::BTreeMap;

use super::{Actor, Change, Incident, Move, Playback};
use crate::app::map_scene::fights::FightSummary;
use crate::app::map_view::{Curve, MapArt};
use crate::game::{Picture, View};
use crate::map::Cell;
use crate::model::{
    CityNews, CommandId, CommandKind, CourierNews, Day, Encounter, Event, Happening, News, Path, SeaNews, TurnLength,
    wording,
};

/// Seconds at normal speed.
pub(super) const A_LEG: f32 = 0.9;
const LONGEST_MOVE: f32 = 2.0;
/// The last to set out follows the first by at most this.
const STAGGER: f32 = 1.2;
const A_MOMENT: f32 = 1.5;
const PAUSE: f32 = 0.35;
/// In a week, everyone marches at once and for this long each day.
const A_DAYS_MARCH: f32 = 0.85;
/// A week's moments share this much, but none is cut below the shortest.
const A_WEEKS_MOMENTS: f32 = 6.0;
const SHORTEST_MOMENT: f32 = 0.6;
/// Before a day's end, and before the point at which a playback of that day pauses.
const LAST_INSTANT: f32 = 0.02;

pub(super) struct Script<'a> {
    pub playback: Playback,
    pub art: &'a MapArt,
    pub view: &'a View,
    weekly: bool,
    a_moment: f32,
    /// The last day on which each command marched.
    pub marched: BTreeMap<CommandId, Day>,
}

pub fn write(art: &MapArt, view: &View, before: &View, events: &[Event]) -> Option<Playback> {
    let (first, last) = (events.first()?.day, events.last()?.day);
    let (opening, weekly) = (Picture::new(before.clone()), view.theatre.calendar.turn == TurnLength::Week);
    let actors = cast(view, before, events);
    let playback = Playback {
        end: PAUSE,
        picture: opening.clone(),
        opening,
        actors,
        clock: 0.0,
        stop_at: None,
        applied: 0,
        days: Vec::new(),
        rides: Vec::new(),
        journeys: Vec::new(),
        incidents: Vec::new(),
        captions: Vec::new(),
        moments: Vec::new(),
        fights: Vec::new(),
        changes: Vec::new(),
    };
    let mut script = Script { playback, art, view, weekly, a_moment: A_MOMENT, marched: BTreeMap::new() };
    let mut days = first.0..=last.0;
    if weekly {
        let moments = events.iter().filter(|event| script.moment(event, events).is_some()).count();
        script.a_moment = (A_WEEKS_MOMENTS / moments.max(1) as f32).clamp(SHORTEST_MOMENT, A_MOMENT);
        days = before.today.next().0.min(first.0)..=view.today.0.max(last.0);
    }
    for day in days.map(Day) {
        let until = |day: Day| events.partition_point(|event| event.day < day);
        script.add_day(day, &events[until(day)..until(day.next())]);
    }
    let mut playback = script.playback;
    playback.changes.push((playback.end - LAST_INSTANT, Change::Evening(Box::new(view.clone()))));
    playback.end += PAUSE;
    playback.changes.sort_by(|one, other| one.0.total_cmp(&other.0));
    (!playback.captions.is_empty()).then_some(playback)
}

/// Everyone of the side who is on the map at some time in the turn.
fn cast(view: &View, before: &View, events: &[Event]) -> BTreeMap<CommandId, Actor> {
    let actor = |id, kind, place| Actor {
        id,
        kind,
        ends: [place; 2],
        on_the_map: 0.0..f32::INFINITY,
        goes_inside: None,
        moves: Vec::new(),
    };
    let mut actors = BTreeMap::new();
    for command in before.commands.iter().chain(&view.commands) {
        let place = (command.cell(), command.position.in_garrison);
        actors.entry(command.id()).or_insert(actor(command.id(), command.kind(), place)).ends[1] = place;
    }
    for event in events {
        let Happening::Command { command, at, news } = &event.what else { continue };
        let list = &view.theatre.army_list;
        if matches!(news, News::Detached { .. } | News::Sea(SeaNews::Formed { .. }) | News::Arrived)
            && list.side_of(*command) == view.side
        {
            let mut coming = before.reinforcements.iter().map(|coming| &coming.command);
            let alone = if list.is_naval(*command) { CommandKind::Fleet } else { CommandKind::Scout };
            let kind = coming.find(|coming| coming.id() == *command).map_or(alone, |coming| coming.kind());
            actors.entry(*command).or_insert(actor(*command, kind, (*at, false)));
        }
        if let Some(gone) = actors.get_mut(command).filter(|_| leaves_the_map(news) && view.command(*command).is_none())
        {
            gone.ends[1].0 = *at;
        }
    }
    actors
}

fn leaves_the_map(news: &News) -> bool {
    matches!(news, News::Lost { .. } | News::Joined(_) | News::SetOut { .. })
}

fn paths(events: &[Event], pick: fn(&News) -> Option<&Path>) -> Vec<(CommandId, Path)> {
    let mut paths = Vec::<(CommandId, Path)>::new();
    let mut places = BTreeMap::<(CommandId, Cell), usize>::new();
    for (command, news) in events.iter().filter_map(|event| event.what.news()) {
        let Some(path) = pick(news).filter(|path| path.went_anywhere()) else { continue };
        // A reaction carries on from the day's march.
        match places.remove(&(command, path.stops[0])) {
            Some(earlier) => paths[earlier].1.stops.extend(&path.stops[1..]),
            None => {
                places.insert((command, path.stops[path.stops.len() - 1]), paths.len());
                paths.push((command, path.clone()));
            }
        }
    }
    paths
}

impl Script<'_> {
    fn add_day(&mut self, day: Day, events: &[Event]) {
        let (date, dawn) = (self.view.theatre.calendar.short(day), self.playback.end);
        let rides = paths(events, |news| match news {
            News::Courier(CourierNews::Riding(path) | CourierNews::Delivered { path, .. }) => Some(path),
            _ => None,
        });
        let marches = paths(events, |news| if let News::Marched(marched) = news { Some(&marched.path) } else { None });
        if self.weekly {
            self.playback.captions.push((dawn, date.clone()));
        }
        let all_afloat = marches.iter().all(|march| self.view.theatre.army_list.is_naval(march.0));
        let moving = if all_afloat { "at sea" } else { "the marches" };
        let (early, events_left) = super::seafaring::split_at_sailing(events);
        self.add_in_turn(&date, dawn, &early, events);
        for (command, mut step) in self.stage(format!("{date} · {moving}"), marches) {
            step.continues = self.marched.insert(command, day).is_some_and(|last| last.next() == day);
            self.playback.actors.entry(command).and_modify(|actor| actor.moves.push(step));
        }
        self.add_in_turn(&date, dawn, &events_left, events);
        // A week has no time to wait for its couriers.
        let dusk = self.playback.end;
        if self.weekly {
            let ride = |(_, path): (CommandId, Path)| {
                Move::along(self.art.course_of(&path), path.stops[0], dawn..dawn + A_DAYS_MARCH)
            };
            let rides: Vec<Move> = rides.into_iter().map(ride).collect();
            self.playback.end = (dusk + 0.08).max(dawn + if rides.is_empty() { PAUSE } else { A_DAYS_MARCH });
            self.playback.rides.extend(rides);
        } else {
            let rides = self.stage(format!("{date} · the couriers"), rides);
            self.playback.rides.extend(rides.into_iter().map(|ride| ride.1));
            // The evening comes after the day's last event, even if that one took no time.
            self.playback.end += 2.0 * LAST_INSTANT;
        }
        self.playback.days.push((day, dawn..self.playback.end));
    }

    /// Some of the events of a `day`, other than its marches and rides.
    fn add_in_turn(&mut self, date: &str, dawn: f32, events: &[&Event], day: &[Event]) {
        let mut retreats = paths(day, |news| if let News::Retreated { path, .. } = news { Some(path) } else { None });
        let mut fed = false;
        for event in events {
            self.playback.changes.push((self.playback.end, Change::Event(Box::new((*event).clone()))));
            match event.what {
                Happening::Command { news: News::Retreated { .. }, .. } => {
                    for (command, step) in self.stage(format!("{date} · falling back"), std::mem::take(&mut retreats))
                    {
                        self.marched.remove(&command);
                        self.playback.actors.entry(command).and_modify(|actor| actor.moves.push(step));
                    }
                }
                Happening::Command { news: News::Fed { .. }, .. } if !std::mem::replace(&mut fed, true) => {
                    self.add_meal(date, day);
                }
                Happening::Command { command, at, ref news } => {
                    if self.view.theatre.army_list.side_of(command) == self.view.side {
                        self.add_passage(date, command, at, news);
                        self.add_news(command, news, dawn);
                    }
                    self.add_happening(date, event, day);
                }
                _ => self.add_happening(date, event, day),
            }
        }
    }

    fn add_news(&mut self, command: CommandId, news: &News, dawn: f32) {
        let (now, survivor) = (self.playback.end, self.view.command(command));
        let Some(actor) = self.playback.actors.get_mut(&command) else { return };
        match news {
            News::Detached { .. } | News::Sea(SeaNews::Formed { .. }) => actor.on_the_map = dawn..f32::INFINITY,
            News::Arrived => {
                actor.on_the_map = now..f32::INFINITY;
                actor.goes_inside = survivor.filter(|command| command.position.in_garrison).map(|_| now);
            }
            News::EnteredGarrison => actor.goes_inside = Some(now),
            news if leaves_the_map(news) => actor.on_the_map.end = now,
            _ => {}
        }
    }

    fn add_happening(&mut self, date: &str, event: &Event, day: &[Event]) {
        let (now, moment) = (self.playback.end, self.moment(event, day));
        if let Happening::FleetSighted { report, .. } = &event.what {
            self.drop_older_sails(report);
        }
        if let Some((caption, place)) = moment {
            self.playback.captions.push((now, format!("{date} · {caption}")));
            self.playback.moments.push((now, format!("{date} · {caption}")));
            // A fight's card takes longer to read than a caption.
            let fight = FightSummary::of(&self.view.theatre, event);
            self.playback.end += self.a_moment * if fight.is_some() { 2.0 } else { 1.0 };
            self.playback.fights.extend(fight.map(|fight| (now..self.playback.end, fight)));
            if let Happening::SeaFight(fight) = &event.what {
                self.playback.changes.push((self.playback.end, Change::ShipsGone(fight.cell, fight.forces[1].side)));
            }
            self.playback.incidents.extend(place.map(|(cell, incident)| (now..self.playback.end, cell, incident)));
        } else if let Happening::Capture { town, by } = event.what {
            self.playback.incidents.push((now..now + A_LEG, self.view.theatre.map[town].cell, Incident::Capture(by)));
        }
    }

    /// The caption of an event that the playback stops for, and what is shown where.
    fn moment(&self, event: &Event, others: &[Event]) -> Option<(String, Option<(Cell, Incident)>)> {
        let (theatre, map) = (&self.view.theatre, &self.view.theatre.map);
        let is_fought = |cell: Cell| {
            let mut today = others.iter().filter(|other| other.day == event.day);
            today.any(|other| matches!(&other.what, Happening::Battle(report) if report.cell == cell))
        };
        Some(match event.what {
            Happening::Battle(ref report) => {
                let incident = if report.encounter == Encounter::Assault { Incident::Assault } else { Incident::Fight };
                (wording::battle_title(theatre, report), Some((report.cell, incident)))
            }
            Happening::Contact { cell, .. } if !(self.weekly && is_fought(cell)) => {
                (format!("contact {:#}", theatre.place(cell)), Some((cell, Incident::Fight)))
            }
            Happening::Capture { town, by } if self.weekly && map[town].city.is_some() => (
                format!("{} falls to {}", map[town].name, theatre.side_in_words(by)),
                Some((map[town].cell, Incident::Capture(by))),
            ),
            Happening::City { town, by, ref news } => {
                let (what, incident) = match *news {
                    CityNews::Invested { siege: true } => ("is besieged", Incident::Siege(by)),
                    CityNews::Invested { siege: false } => ("is blockaded", Incident::Siege(by)),
                    CityNews::Endured { .. } => ("is still shut in", Incident::Siege(by)),
                    CityNews::HarbourClosed => ("is closed by sea", Incident::Siege(by)),
                    CityNews::Raised | CityNews::HarbourOpen => ("is open again", Incident::Siege(by)),
                    CityNews::Sallied | CityNews::Sortie { .. } => ("makes a sally", Incident::Fight),
                    CityNews::BrokeOut { .. } => ("is abandoned", Incident::Fight),
                    CityNews::Plundered { .. } => ("is plundered", Incident::Plunder),
                    CityNews::StarvedOut => ("surrenders", Incident::Surrender),
                    CityNews::Unmet(_) | CityNews::HeldBack { .. } => return None,
                };
                (format!("{} {what}", map[town].name), Some((map[town].cell, incident)))
            }
            Happening::Army { army, ref news } => (wording::great_event(theatre, army, news)?, None),
            Happening::WarDeclared { by, on } => {
                (format!("war between {} and {}", theatre.side_in_words(by), theatre.side_in_words(on)), None)
            }
            _ => return self.moment_at_sea(event, others),
        })
    }

    /// The week's end. A day scenario stops for it only if somebody went short.
    fn add_meal(&mut self, date: &str, events: &[Event]) {
        let mut meals = BTreeMap::<Cell, (u8, u32)>::new();
        for event in events {
            match event.what {
                Happening::Command { at, news: News::Fed { ration, .. }, .. } => {
                    let meal = meals.entry(at).or_default();
                    meal.0 = meal.0.max(ration.owed(&self.view.theatre.rules));
                }
                Happening::Command { at, news: News::Starved(men), .. } => meals.entry(at).or_default().1 += men,
                _ => {}
            }
        }
        if self.weekly || meals.values().any(|meal| meal.0 > 0) {
            let during = self.playback.end..self.playback.end + A_MOMENT;
            self.playback.captions.push((during.start, format!("{date} · the week's forage")));
            self.playback.end = during.end;
            let shown = |(cell, (owed, starved))| (during.clone(), cell, Incident::Meal { owed, starved });
            self.playback.incidents.extend(meals.into_iter().map(shown));
        }
    }

    /// In a day scenario they set off one after another, in the order in which they took the road.
    fn stage(&mut self, caption: String, paths: Vec<(CommandId, Path)>) -> Vec<(CommandId, Move)> {
        let (start, gap) = (self.playback.end, (STAGGER / paths.len().max(1) as f32).min(0.16));
        let step = |(nth, (command, path)): (usize, (CommandId, Path))| {
            let afloat = self.view.theatre.army_list.is_naval(command) && path.legs.is_empty();
            let course = if afloat { self.art.wake(&path.stops) } else { self.art.course_of(&path) };
            let mut step = Move::along(course, path.stops[0], start..start + A_DAYS_MARCH);
            if !self.weekly {
                let takes = (A_LEG * (step.course.length() / self.art.usual_leg).sqrt()).clamp(0.2, LONGEST_MOVE);
                step.during = start + nth as f32 * gap..start + nth as f32 * gap + takes;
            }
            (command, step)
        };
        let moves: Vec<_> = paths.into_iter().enumerate().map(step).collect();
        if !moves.is_empty() {
            self.playback.captions.push((start, caption));
            let rest = if self.weekly { 0.0 } else { PAUSE };
            self.playback.end = moves.iter().map(|step| step.1.during.end).fold(start, f32::max) + rest;
        }
        moves
    }
}

impl Move {
    pub(super) fn along(course: Curve, from: Cell, during: std::ops::Range<f32>) -> Self {
        Self { during, course, from, continues: false }
    }
}
