//! How a command gets somewhere, by road or across country, and where it is on each day.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::survey::Survey;
use crate::map::{Cell, Map, RouteBooks, TownId};
use crate::model::{Command, CommandKind, Day, Going, Theatre};

/// The legs that are worth marching to go round an enemy.
const DETOUR: usize = 3;
/// A road this many times as long as the straight line may be slower than the open country.
const ROUNDABOUT: u32 = 2;
/// An army of more divisions keeps to the roads on every long journey. A far way across country is a search of much of
/// the map, and is searched for again by the rules.
const GREAT_ARMY: usize = 60;

#[derive(Clone)]
pub struct Way {
    places: Vec<(Cell, u32)>,
    /// None for a way that is all across country.
    towns: Option<Vec<TownId>>,
}

type Journey = (Cell, Cell, usize, Going);

/// Remembers each way that it finds, since many divisions share one.
pub struct Ways<'a> {
    survey: &'a Survey<'a>,
    routes: RouteBooks<'a>,
    is_great_army: bool,
    found: RefCell<FxHashMap<Journey, Option<Rc<Way>>>>,
}

impl<'a> Ways<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        let map = &survey.view.theatre.map;
        Self {
            survey,
            routes: RouteBooks::new(map, |town| !survey.is_held(map[town].cell)),
            is_great_army: survey.view.divisions().count() > GREAT_ARMY,
            found: RefCell::default(),
        }
    }

    pub fn of(&self, command: &Command, to: Cell) -> Option<Rc<Way>> {
        self.between(command, command.cell(), to)
    }

    pub fn days(&self, command: &Command, to: Cell) -> Option<u32> {
        self.of(command, to).map(|way| way.days())
    }

    pub fn between(&self, command: &Command, from: Cell, to: Cell) -> Option<Rc<Way>> {
        let rules = &self.survey.view.theatre.rules;
        self.journey((from, to, rules.pace(command.kind(), &command.troops, None), command.going(rules)))
    }

    fn journey(&self, journey: Journey) -> Option<Rc<Way>> {
        self.found.borrow_mut().entry(journey).or_insert_with(|| self.find(journey).map(Rc::new)).clone()
    }

    fn find(&self, (from, to, pace, going): Journey) -> Option<Way> {
        let scale = self.survey.view.theatre.hexes_per_leg.max(1);
        let is_far = from.distance(to) > scale * self.survey.view.theatre.rules.reach() as u32;
        if let Some(way) =
            (self.is_great_army && is_far).then(|| self.by_the_nearest_road(from, to, pace.max(1))).flatten()
        {
            return Some(way);
        }
        let straight = from.distance(to).div_ceil(scale * pace.max(1) as u32);
        match self.by_road(from, to, pace.max(1)) {
            Some(road) if road.days() <= ROUNDABOUT * straight + 1 => Some(road),
            road => road.into_iter().chain(self.across_country(from, to, going)).min_by_key(Way::days),
        }
    }

    fn by_road(&self, from: Cell, to: Cell, pace: usize) -> Option<Way> {
        let map = &self.survey.view.theatre.map;
        let (start, end) = (map.town_at(from)?, map.town_at(to)?);
        let shortest = self.routes.any.route(start, end)?;
        // The first of the shortest is also the first of those that are clear.
        let is_clear = shortest.iter().all(|exit| exit.to == end || !self.survey.is_held(map[exit.to].cell));
        let round = (!is_clear).then(|| self.routes.open.route_within(start, end, shortest.len() + DETOUR)).flatten();
        let towns: Vec<_> = [start].into_iter().chain(round.unwrap_or(shortest).iter().map(|exit| exit.to)).collect();
        Some(Way::through(map, towns, pace))
    }

    /// Across country only from the start to its nearest town, and to the end from its own.
    fn by_the_nearest_road(&self, from: Cell, to: Cell, pace: usize) -> Option<Way> {
        let theatre = &self.survey.view.theatre;
        let town_near = |cell| Some(theatre.map[theatre.setting_out_from(CommandKind::Infantry, cell)?].cell);
        let (start, end) = town_near(from).zip(town_near(to)).filter(|(start, end)| start != end)?;
        let days = |hexes: u32| hexes.div_ceil(theatre.hexes_per_leg.max(1) * pace as u32);
        let mut way = self.by_road(start, end, pace)?;
        if from != start {
            way.places.iter_mut().for_each(|(_, day)| *day += days(from.distance(start)));
            way.places.insert(0, (from, 0));
        }
        if to != end {
            way.places.push((to, way.days() + days(end.distance(to))));
        }
        Some(way)
    }

    pub fn across_country(&self, from: Cell, to: Cell, going: Going) -> Option<Way> {
        let (view, theatre) = (self.survey.view, &self.survey.view.theatre);
        let a_week = (2 * going.allowance * theatre.hexes_per_leg).max(1);
        let (mut places, mut here, mut spent) = (vec![(from, 0)], from, 0);
        for next in view.best_way(going, from, to)? {
            let welcome = theatre.map.town_at(next).is_some_and(|town| view.is_friendly(town));
            spent += theatre.hoped_cost(going.gait, welcome, here, next)?;
            places.push((next, (spent * Day::WEEK).div_ceil(a_week)));
            here = next;
        }
        Some(Way { places, towns: None })
    }
}

impl Way {
    fn through(map: &Map, towns: Vec<TownId>, pace: usize) -> Self {
        let places = towns.iter().enumerate().map(|(legs, &town)| (map[town].cell, legs.div_ceil(pace) as u32));
        Self { places: places.collect(), towns: Some(towns) }
    }

    /// The towns that an order must name on the way, and the last. None for a way that is all across country.
    pub fn waypoints(&self, theatre: &Theatre) -> Option<(Vec<TownId>, TownId)> {
        let (&end, towns) = self.towns.as_ref()?.split_last()?;
        let is_named = |&(legs, _): &(usize, &TownId)| legs % theatre.rules.reach() == 0;
        // From open country the first town is named too, since the stops are counted from it.
        let passed = usize::from(theatre.map.town_at(self.after(0)).is_some());
        Some((towns.iter().enumerate().skip(passed).filter(is_named).map(|(_, &town)| town).collect(), end))
    }

    /// The start, and then each town or hex with the day on which it is reached.
    pub fn places(&self) -> &[(Cell, u32)] {
        &self.places
    }

    pub fn days(&self) -> u32 {
        self.places.last().map_or(0, |place| place.1)
    }

    pub fn end(&self) -> Cell {
        self.after(u32::MAX)
    }

    pub fn is_by_road(&self) -> bool {
        self.towns.is_some()
    }

    /// The commands that its narrowest leg passes. None across country.
    pub fn places_a_day(&self, map: &Map) -> Option<u16> {
        let legs = self.towns.as_ref()?.windows(2).filter_map(|ends| map.leg_between(ends[0], ends[1]));
        legs.map(|leg| map[leg].capacity).min()
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.within(u32::MAX)
    }

    /// The start, and what is reached in so many days.
    pub fn within(&self, days: u32) -> impl DoubleEndedIterator<Item = Cell> {
        self.places.iter().filter(move |place| place.1 <= days).map(|place| place.0)
    }

    pub fn after(&self, days: u32) -> Cell {
        self.within(days).next_back().unwrap_or_default()
    }
}
