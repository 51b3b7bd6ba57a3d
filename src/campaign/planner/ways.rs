//! The routes worth trying from a town to the goal, and the stops that hold a march to each.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::roads::{Roads, Route};
use super::staff::Effort;
use super::traffic::Course;
use crate::map::{Exit, LegId, TownId};

/// Legs by which a route may be longer than the shortest.
const LONGEST_DETOUR: usize = 5;

/// The roads that lead to one goal, clear of the enemy and of the towns to avoid.
pub struct Approaches<'a> {
    roads: &'a Roads<'a>,
    goal: TownId,
    avoid: &'a [TownId],
    /// For each road into the goal, every town's distance by it.
    by_entry: Vec<(LegId, Vec<Option<usize>>)>,
}

impl<'a> Approaches<'a> {
    pub fn new(roads: &'a Roads<'a>, goal: TownId, avoid: &'a [TownId]) -> Self {
        let mut approaches = Self { roads, goal, avoid, by_entry: Vec::new() };
        let entries = roads.map.exits(goal).iter().filter(|exit| !roads.cut[exit.leg.index()]);
        approaches.by_entry = entries.map(|&entry| (entry.leg, approaches.distances(entry))).collect();
        approaches
    }

    fn is_open(&self, town: TownId) -> bool {
        town != self.goal && !self.roads.held[town.index()] && !self.avoid.contains(&town)
    }

    fn exits(&self, town: TownId) -> impl Iterator<Item = Exit> {
        let passable =
            |exit: &Exit| !self.roads.cut[exit.leg.index()] && (exit.to == self.goal || self.is_open(exit.to));
        self.roads.map.exits(town).iter().copied().filter(passable)
    }

    fn distances(&self, entry: Exit) -> Vec<Option<usize>> {
        let mut legs = vec![None; self.roads.held.len()];
        legs[self.goal.index()] = Some(0);
        legs[entry.to.index()] = Some(1);
        let mut frontier = VecDeque::from([(entry.to, 1)]);
        while let Some((town, so_far)) = frontier.pop_front() {
            let exits = if self.is_open(town) { self.roads.map.exits(town) } else { &[] };
            for exit in exits.iter().filter(|exit| !self.roads.cut[exit.leg.index()]) {
                if legs[exit.to.index()].is_none() {
                    legs[exit.to.index()] = Some(so_far + 1);
                    frontier.push_back((exit.to, so_far + 1));
                }
            }
        }
        legs
    }

    pub fn legs_from(&self, town: TownId) -> Option<usize> {
        let by_road = self.by_entry.iter().filter_map(|(_, legs)| legs[town.index()]).min();
        if town == self.goal { Some(0) } else { by_road }
    }

    /// The shortest first. They differ where it is likeliest to matter: at the start, at the goal and at the narrowest leg.
    pub fn routes(&self, from: TownId, effort: Effort) -> Vec<Route> {
        let Some(shortest) = self.legs_from(from).filter(|&legs| legs > 0) else { return Vec::new() };
        let (mut routes, mut trodden) = (Vec::<Route>::new(), FxHashMap::default());
        for (entry, legs) in &self.by_entry {
            let mut firsts: Vec<Exit> =
                self.exits(from).filter(|exit| exit.to != self.goal || exit.leg == *entry).collect();
            firsts.sort_by_key(|exit| legs[exit.to.index()]);
            // The best way by each road in is kept however long, since "together" may need them all.
            for (rank, &first) in firsts.iter().enumerate() {
                let route = self.downhill(from, first, legs, &trodden);
                let kept = route.filter(|route| rank == 0 || route.len() <= shortest + effort.pick(1, LONGEST_DETOUR));
                kept.iter().flatten().for_each(|exit| *trodden.entry(exit.leg).or_default() += 1);
                routes.extend(kept);
            }
        }
        routes.sort_by_key(Vec::len);
        let mut narrow = routes.first().cloned().unwrap_or_default();
        narrow.sort_by_key(|exit| self.roads.places[exit.leg.index()]);
        // Each way round is a search of the map.
        let ways_round = if effort == Effort::OnePass { 0 } else { effort.pick(1, 8) };
        for shunned in narrow.iter().take(ways_round) {
            let clear = |leg: LegId| leg != shunned.leg && !self.roads.cut[leg.index()];
            let most = shortest + LONGEST_DETOUR;
            let round = self.roads.map.route_by(from, most, |town| town == self.goal, |town| self.is_open(town), clear);
            routes.extend(round.filter(|route| !routes.contains(route)));
        }
        if effort == Effort::Thorough {
            let mut visits = 4000;
            for legs in shortest..=shortest + LONGEST_DETOUR {
                self.every_route(from, legs, &mut Vec::new(), &mut routes, &mut visits);
            }
        }
        routes.sort_by_key(Vec::len);
        // Nobody is sent round through the enemy's country while a shortest road keeps out of it.
        let strays =
            |route: &Route| route.iter().any(|exit| exit.to != self.goal && self.roads.hostile[exit.to.index()]);
        if routes.iter().any(|route| route.len() == shortest && !strays(route)) {
            routes.retain(|route| !strays(route));
        }
        routes
    }

    /// From a first leg on by a shortest way, over the legs that other routes have used least.
    fn downhill(
        &self,
        from: TownId,
        first: Exit,
        legs: &[Option<usize>],
        trodden: &FxHashMap<LegId, u32>,
    ) -> Option<Route> {
        let (mut route, mut here) = (vec![first], first.to);
        while let left @ 1.. = legs[here.index()]? {
            let nearer = self.exits(here).filter(|exit| exit.to != from && legs[exit.to.index()] == Some(left - 1));
            let next = nearer
                .min_by_key(|exit| (trodden.get(&exit.leg), std::cmp::Reverse(self.roads.places[exit.leg.index()])))?;
            route.push(next);
            here = next.to;
        }
        Some(route)
    }

    /// Adds routes of exactly so many legs, until there are enough.
    fn every_route(&self, from: TownId, legs: usize, route: &mut Route, found: &mut Vec<Route>, visits: &mut u32) {
        for exit in self.exits(route.last().map_or(from, |exit| exit.to)) {
            let in_time = self.legs_from(exit.to).is_some_and(|left| route.len() + 1 + left <= legs);
            if *visits == 0 || found.len() >= 20 {
                return;
            } else if !in_time || exit.to == from || route.iter().any(|taken| taken.to == exit.to) {
                continue;
            }
            *visits -= 1;
            route.push(exit);
            if exit.to != self.goal {
                self.every_route(from, legs, route, found, visits);
            } else if route.len() == legs && !found.contains(route) {
                found.push(route.clone());
            }
            route.pop();
        }
    }

    /// The course on which a `direct` march from `from` keeps to a route. The order is written while the command is at
    /// `written_at`, from which R4 measures, and can name `in_one_order` stops.
    pub fn course(&self, written_at: TownId, from: TownId, route: &[Exit], in_one_order: usize) -> Option<Course> {
        // Waypoints read better than towns to avoid, so long as they add no follow-on order.
        let fewest = route.len().div_ceil(self.roads.reach).max(in_one_order);
        let plain = self.stops(written_at, from, route, false).filter(|plain| plain.0.len() <= fewest);
        let (stops, avoid) = plain.or_else(|| self.stops(written_at, from, route, true))?;
        Some(Course { first: stops.len().min(in_one_order), stops, avoid })
    }

    fn stops(
        &self,
        written_at: TownId,
        from: TownId,
        route: &[Exit],
        shuns: bool,
    ) -> Option<(Vec<TownId>, Vec<TownId>)> {
        let (mut stops, mut avoid, mut rest) = (Vec::new(), self.avoid.to_vec(), route);
        while !rest.is_empty() {
            let here = stops.last().copied().unwrap_or(from);
            let (legs, shunned) = (1..=rest.len().min(self.roads.reach)).rev().find_map(|legs| {
                let (stage, mut shunned) = (&rest[..legs], avoid.clone());
                let to = stage[legs - 1].to;
                if stops.is_empty() && !self.roads.is_within(written_at, to, self.roads.reach) {
                    return None;
                }
                // Each route that R5 would prefer is ruled out by avoiding one of its towns.
                while let Some(rival) = self.roads.choice(here, to, &shunned).filter(|rival| rival.best != stage) {
                    let is_off = |town: &TownId| shuns && route.iter().all(|exit| exit.to != *town);
                    let town = rival.best.iter().map(|exit| exit.to).find(is_off)?;
                    shunned.push(Some(town).filter(|town| !shunned.contains(town))?);
                }
                Some((legs, shunned))
            })?;
            stops.push(rest[legs - 1].to);
            avoid = shunned;
            rest = &rest[legs..];
        }
        Some((stops, avoid))
    }
}
