//! R5: which of the routes to its next stop a march takes. Dense roads give millions of them, so none is listed.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Exit, LegId, Map, TownId};

/// The routes between two towns that a march may consider.
pub struct RouteChoice {
    from: TownId,
    reach: usize,
    /// The legs to the stop from each town that those routes may enter.
    legs_left: FxHashMap<TownId, usize>,
    /// The first of the shortest.
    pub best: Vec<Exit>,
}

/// As much of a route as can be marched today.
pub struct Stretch {
    pub legs: Vec<Exit>,
    /// The full road on the best route, if this is another.
    pub detour: Option<LegId>,
    /// The full road at which it ends, with steps to spare.
    pub full: Option<LegId>,
}

impl RouteChoice {
    /// Those within `reach` through `open` towns; failing that, through any; failing that, only the shortest road.
    pub fn new(map: &Map, from: TownId, to: TownId, reach: usize, open: impl Fn(TownId) -> bool) -> Option<Self> {
        let beyond_reach = || {
            let best = map.route_preferring(from, to, &open)?;
            Some(Self { from, reach, legs_left: FxHashMap::default(), best })
        };
        Self::within(map, from, to, reach, &open)
            .or_else(|| Self::within(map, from, to, reach, |_| true))
            .or_else(beyond_reach)
    }

    fn within(map: &Map, from: TownId, to: TownId, reach: usize, open: impl Fn(TownId) -> bool) -> Option<Self> {
        let mut legs_left = FxHashMap::with_capacity_and_hasher(16, Default::default());
        legs_left.insert(to, 0);
        let mut frontier = VecDeque::from([(to, 0)]);
        while let Some((town, legs)) = frontier.pop_front().filter(|&(_, legs)| legs + 1 < reach) {
            for exit in map.exits(town) {
                if exit.to != from && !legs_left.contains_key(&exit.to) && open(exit.to) {
                    legs_left.insert(exit.to, legs + 1);
                    frontier.push_back((exit.to, legs + 1));
                }
            }
        }
        let mut choice = Self { from, reach, legs_left, best: Vec::new() };
        let first = choice.nearest_exit(map, from)?;
        choice.best = choice.finished(map, vec![first]);
        Some(choice)
    }

    /// Where so many `steps` lead through today's traffic. None if every road out is full.
    pub fn stretch(&self, map: &Map, steps: usize, direct: bool, has_room: impl Fn(LegId) -> bool) -> Option<Stretch> {
        let full_leg = |route: &[Exit]| route.iter().map(|exit| exit.leg).find(|&leg| !has_room(leg));
        let mut legs = self.in_traffic(map, steps, direct, &has_room)?;
        let detour = if legs == self.best { None } else { full_leg(&self.best) };
        legs.truncate(steps);
        let full = full_leg(&legs);
        legs.truncate(legs.iter().take_while(|exit| has_room(exit.leg)).count());
        Some(Stretch { legs, detour, full })
    }

    /// The route on which a day of so many `steps` leaves the fewest legs, then the shorter, then the first.
    /// A `direct` march considers only the best. None if every road out is full.
    pub fn in_traffic(
        &self,
        map: &Map,
        steps: usize,
        direct: bool,
        has_room: impl Fn(LegId) -> bool,
    ) -> Option<Vec<Exit>> {
        let open_legs = self.best.iter().take_while(|exit| has_room(exit.leg)).count();
        if direct || open_legs >= steps.min(self.best.len()) || self.legs_left.is_empty() {
            return (open_legs > 0).then(|| self.best.clone());
        }
        // The first of the shortest ways to each town that can be reached today, the nearest first.
        let mut starts: Vec<Vec<Exit>> = vec![Vec::new()];
        let (mut reached, mut next) = (FxHashSet::default(), 0);
        while let Some(start) = starts.get(next).filter(|start| start.len() < steps).cloned() {
            next += 1;
            for &exit in map.exits(self.end_of(&start)).iter().filter(|exit| has_room(exit.leg)) {
                let in_reach = self.legs_left.get(&exit.to).is_some_and(|left| start.len() + 1 + left <= self.reach);
                if in_reach && reached.insert(exit.to) {
                    starts.push([&start[..], &[exit]].concat());
                }
            }
        }
        let farthest = starts.into_iter().skip(1).min_by_key(|start| self.legs_left[&self.end_of(start)])?;
        Some(self.finished(map, farthest))
    }

    fn end_of(&self, route: &[Exit]) -> TownId {
        route.last().map_or(self.from, |exit| exit.to)
    }

    fn nearest_exit(&self, map: &Map, town: TownId) -> Option<Exit> {
        let exits = map.exits(town).iter().filter_map(|&exit| Some((self.legs_left.get(&exit.to)?, exit)));
        exits.min().map(|(_, exit)| exit)
    }

    /// The start of a route, carried on to the stop by the first of the shortest ways.
    fn finished(&self, map: &Map, mut route: Vec<Exit>) -> Vec<Exit> {
        for _ in 0..self.legs_left[&self.end_of(&route)] {
            route.extend(self.nearest_exit(map, self.end_of(&route)));
        }
        route
    }
}
