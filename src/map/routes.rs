//! Ways from place to place. A route lists the roads taken and leaves out its start. Between routes of equal
//! length, the one whose towns come first in the scenario's list always wins.

use std::collections::VecDeque;

use pathfinding::prelude::{astar, bfs, dijkstra};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Exit, LegId, Map, TownId};

/// Hexes beyond which the straight line is tried before any search.
const FAR: u32 = 48;

impl Map {
    /// The shortest route of at most `most` legs to a town that is a `goal`, passing only through `open` towns.
    pub fn route_to_nearest(
        &self,
        from: TownId,
        most: usize,
        goal: impl Fn(TownId) -> bool,
        open: impl Fn(TownId) -> bool,
    ) -> Option<Vec<Exit>> {
        self.route_by(from, most, goal, open, |_| true)
    }

    /// The same, by only those legs that are `clear`.
    pub fn route_by(
        &self,
        from: TownId,
        most: usize,
        goal: impl Fn(TownId) -> bool,
        open: impl Fn(TownId) -> bool,
        clear: impl Fn(LegId) -> bool,
    ) -> Option<Vec<Exit>> {
        let (mut legs, clear) = (FxHashMap::from_iter([(from, 0)]), &clear);
        let onward = |&town: &TownId| {
            let so_far = legs[&town];
            let exits = if so_far < most && (town == from || open(town)) { self.exits(town) } else { &[] };
            let onward = exits.iter().filter(move |exit| clear(exit.leg)).map(|exit| exit.to);
            for town in onward.clone() {
                legs.entry(town).or_insert(so_far + 1);
            }
            onward
        };
        let towns = bfs(&from, onward, |&town| goal(town))?;
        towns.windows(2).map(|step| Some(Exit { to: step[1], leg: self.leg_between(step[0], step[1])? })).collect()
    }

    pub fn route(&self, from: TownId, to: TownId, open: impl Fn(TownId) -> bool) -> Option<Vec<Exit>> {
        self.route_to_nearest(from, usize::MAX, |town| town == to, open)
    }

    pub fn is_within(&self, from: TownId, to: TownId, legs: usize) -> bool {
        self.route_to_nearest(from, legs, |town| town == to, |_| true).is_some()
    }

    /// The shortest route through open towns, or failing that the shortest of all.
    pub fn route_preferring(&self, from: TownId, to: TownId, open: impl Fn(TownId) -> bool) -> Option<Vec<Exit>> {
        self.route(from, to, open).or_else(|| self.route(from, to, |_| true))
    }

    pub fn legs_apart(&self, from: TownId, to: TownId) -> Option<usize> {
        self.route(from, to, |_| true).map(|route| route.len())
    }

    /// Every town that can be reached, with its distance in legs, the nearest first. It searches only as far as it is read.
    pub fn towns_outward(&self, from: TownId) -> impl Iterator<Item = (TownId, usize)> {
        let (mut seen, mut frontier) = (FxHashSet::from_iter([from]), VecDeque::from([(from, 0)]));
        std::iter::from_fn(move || {
            let (town, legs) = frontier.pop_front()?;
            frontier
                .extend(self.exits(town).iter().filter(|exit| seen.insert(exit.to)).map(|exit| (exit.to, legs + 1)));
            Some((town, legs))
        })
    }

    pub fn towns_within(&self, from: TownId, most: usize) -> impl Iterator<Item = (TownId, usize)> {
        self.towns_outward(from).take_while(move |&(_, legs)| legs <= most)
    }

    /// The cheapest way across country to a `goal` hex, without its start. `cost` is None for a step that is barred.
    pub fn way(
        &self,
        from: Cell,
        goal: impl Fn(Cell) -> bool,
        cost: impl Fn(Cell, Cell) -> Option<u32>,
    ) -> Option<Vec<Cell>> {
        let cost = &cost;
        let steps = |&here: &Cell| self.neighbours(here).filter_map(move |next| Some((next, cost(here, next)?)));
        dijkstra(&from, steps, |&cell| goal(cell)).map(|(cells, _)| cells[1..].to_vec())
    }

    /// A way to one hex, without its start. It is the cheapest if every step costs at least `least`.
    pub fn way_to(
        &self,
        from: Cell,
        to: Cell,
        least: u32,
        cost: impl Fn(Cell, Cell) -> Option<u32>,
    ) -> Option<Vec<Cell>> {
        let cost = &cost;
        let steps = |&here: &Cell| self.neighbours(here).filter_map(move |next| Some((next, cost(here, next)?)));
        astar(&from, steps, |cell| least * cell.distance(to), |&cell| cell == to).map(|(cells, _)| cells[1..].to_vec())
    }

    /// The way of fewest `passable` hexes to one hex, without its start. It searches little more than the way itself.
    pub fn straightest_way(&self, from: Cell, to: Cell, passable: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let line = (from.distance(to) > FAR).then(|| from.line_to(to).split_off(1));
        line.filter(|line| line.iter().all(|&cell| self.contains(cell) && passable(cell)))
            .or_else(|| self.way_to(from, to, 1, |_, next| passable(next).then_some(1)))
    }
}

/// The shortest routes from one or more towns to all others, for when many are wanted at once.
pub struct RouteTree {
    branches: Vec<Option<Branch>>,
}

#[derive(Clone, Copy)]
struct Branch {
    legs: u32,
    parent: TownId,
}

impl RouteTree {
    /// Routes may end in any town, but pass only through those that are `open`.
    pub fn new(map: &Map, roots: impl IntoIterator<Item = TownId>, open: impl Fn(TownId) -> bool) -> Self {
        let mut branches = vec![None; map.towns().len()];
        let mut frontier: VecDeque<(TownId, u32)> = roots.into_iter().map(|root| (root, 0)).collect();
        for &(root, _) in &frontier {
            branches[root.index()] = Some(Branch { legs: 0, parent: root });
        }
        while let Some((town, legs)) = frontier.pop_front() {
            for exit in map.exits(town) {
                if branches[exit.to.index()].is_none() {
                    branches[exit.to.index()] = Some(Branch { legs: legs + 1, parent: town });
                    if open(exit.to) {
                        frontier.push_back((exit.to, legs + 1));
                    }
                }
            }
        }
        Self { branches }
    }

    pub fn legs_to(&self, town: TownId) -> Option<usize> {
        self.branches[town.index()].map(|branch| branch.legs as usize)
    }

    pub fn root_of(&self, town: TownId) -> Option<TownId> {
        let first = self.towns_to(town)?.first().copied();
        first.map_or(Some(town), |first| self.branches[first.index()].map(|branch| branch.parent))
    }

    /// The towns on the way from the nearest root, without the root.
    pub fn towns_to(&self, town: TownId) -> Option<Vec<TownId>> {
        self.first_towns_to(town, usize::MAX)
    }

    /// Only the first `most` of those.
    pub fn first_towns_to(&self, mut town: TownId, most: usize) -> Option<Vec<TownId>> {
        let mut towns = Vec::new();
        while let Branch { legs: legs @ 1.., parent } = self.branches[town.index()]? {
            if legs as usize <= most {
                towns.push(town);
            }
            town = parent;
        }
        towns.reverse();
        Some(towns)
    }
}
