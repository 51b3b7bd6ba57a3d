//! Distances by water, the places where ships can end a week, and the enemy's ships as last seen.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::ai::estimate::strength::Force;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::walls;
use crate::game::View;
use crate::map::Cell;
use crate::model::{Day, FleetReport, Weather};

/// Days for which ships seen in a port are supposed to be there still.
const PORT_MEMORY: u32 = 42;
/// The chance in 100 of a gale from which no week is ended at sea by choice.
const STORMY: u32 = 20;

/// The sailing points from one hex to each other.
type Distances = BTreeMap<Cell, u32>;

pub struct Chart<'a> {
    pub view: &'a View,
    /// Sailing points in a week of fine weather.
    pub week: u32,
    /// Within reach of the enemy's troops, or of a city that may hold some.
    hostile_coast: BTreeSet<Cell>,
    ports: Vec<Cell>,
    /// Those of the friendly ports that an enemy army could take within the week.
    threatened: Vec<Cell>,
    measured: RefCell<BTreeMap<(Cell, bool), Rc<Distances>>>,
}

impl<'a> Chart<'a> {
    pub fn new(survey: &Survey<'a>) -> Self {
        let (view, map) = (survey.view, &survey.view.theatre.map);
        let garrisons = map.cities().filter(|city| view.is_hostile(city.0)).map(|city| map[city.0].cell);
        let armies = survey.sightings.iter().filter(|seen| seen.1.1 <= Day::WEEK).map(|seen| *seen.0);
        let near = |cell: Cell| cell.within(view.theatre.rules.hostile_coast.into());
        let ports: Vec<Cell> =
            map.towns().map(|town| town.1.cell).filter(|&cell| view.is_friendly_port(cell)).collect();
        Self {
            view,
            week: Weather::Fine.allowance(&view.theatre),
            hostile_coast: garrisons.chain(armies).flat_map(near).collect(),
            threatened: ports.iter().copied().filter(|&port| may_fall(survey, port)).collect(),
            ports,
            measured: RefCell::default(),
        }
    }

    pub fn distances(&self, deep: bool, start: Cell) -> Rc<Distances> {
        self.measured.borrow_mut().entry((start, deep)).or_insert_with(|| Rc::new(self.measure(deep, start))).clone()
    }

    fn measure(&self, deep: bool, start: Cell) -> Distances {
        let (view, theatre) = (self.view, &self.view.theatre);
        let astern = view.commands.iter().filter(|ships| ships.cell() == start).find_map(|ships| ships.ships.astern);
        let step = |from: Cell, to: Cell| {
            // Only a river can be barred, so the open sea needs no more asking.
            let is_open = || {
                !theatre.map.is_land(from) || view.knowledge.may_sail_on(theatre, view.side, (astern, start), from, to)
            };
            Some((to, theatre.sailing_cost(deep, from, to).filter(|_| is_open())?))
        };
        let onward = |&from: &Cell| theatre.map.neighbours(from).filter_map(move |to| step(from, to));
        pathfinding::prelude::dijkstra_reach(&start, onward).map(|reached| (reached.node, reached.total_cost)).collect()
    }

    pub fn points(&self, deep: bool, from: Cell, to: Cell) -> Option<u32> {
        if from == to { Some(0) } else { self.distances(deep, from).get(&to).copied() }
    }

    pub fn ports(&self) -> impl Iterator<Item = Cell> {
        self.ports.iter().copied()
    }

    /// N5: whether a week ended there is safe from the weather.
    pub fn is_shelter(&self, cell: Cell) -> bool {
        let map = &self.view.theatre.map;
        map.is_navigable_river(cell) || map.is_land(cell) && !self.hostile_coast.contains(&cell)
    }

    /// The nearest friendly port, and by preference one that is not about to fall. Failing any, the nearest beach.
    pub fn haven(&self, deep: bool, from: Cell) -> Option<Cell> {
        let is_beset = |port| self.threatened.contains(&port);
        if self.ports.contains(&from) && !is_beset(from) {
            return Some(from);
        }
        let distances = self.distances(deep, from);
        let ports =
            self.ports().filter_map(|port| Some((distances.get(&port)? + u32::from(is_beset(port)) * self.week, port)));
        let beaches = distances.iter().filter(|beach| self.is_shelter(*beach.0)).map(|(&cell, &points)| (points, cell));
        ports.min().or_else(|| beaches.min()).map(|best| best.1)
    }

    pub fn is_stormy(&self) -> bool {
        self.view.chance_of_a_gale() >= STORMY
    }

    pub fn enemy_fleets(&self) -> impl Iterator<Item = &'a FleetReport> {
        let view = self.view;
        let is_forgotten = |report: &FleetReport| view.today.since(report.day) > PORT_MEMORY;
        view.fleet_reports().filter(move |report| view.at_war(view.side, report.side) && !is_forgotten(report))
    }

    /// The strongest enemy that a voyage by these stops may meet. One fleet leaves many reports, so they are not added.
    pub fn danger(&self, stops: &[Cell]) -> u32 {
        let legs = stops.windows(2).flat_map(|leg| leg[0].line_to(leg[1]));
        let track: Vec<Cell> = legs.chain(stops.last().copied()).collect();
        // A short dash is over before any but the nearest can come.
        let reach = (track.len() as u32 / 2).min(self.week / 3).max(2);
        let memory = u32::from(self.view.theatre.rules.report_trusted_days) + reach;
        let counts = |report: &&FleetReport| {
            (report.in_port || self.view.today.since(report.day) <= memory)
                && track.iter().any(|cell| cell.distance(report.cell) <= reach)
        };
        self.enemy_fleets().filter(counts).map(FleetReport::likely_strength).max().unwrap_or(0)
    }
}

fn may_fall(survey: &Survey, port: Cell) -> bool {
    let view = survey.view;
    let own = Force::of(view, view.divisions().filter(|division| division.cell() == port && !division.is_afloat()));
    let allies = view.reports().filter(|report| report.cell == port && view.theatre.allied(view.side, report.side));
    let men = own.men + allies.map(|report| u64::from(report.likely_men())).sum::<u64>();
    survey.threat_to(port) > walls::behind(view, men, survey.city(port).map_or(0, |city| city.walls))
}
