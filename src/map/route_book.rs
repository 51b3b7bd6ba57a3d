//! The routes of [`Map::route`], for when many share a start or a goal. Each search is kept, and carried on as needed.

use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Exit, LegId, Map, TownId};

pub struct RouteBook<'a> {
    map: &'a Map,
    /// Routes may start and end anywhere, but pass only through these.
    open: Box<dyn Fn(TownId) -> bool + 'a>,
    searches: RefCell<FxHashMap<TownId, Search>>,
}

/// Outward from one town.
#[derive(Default)]
struct Search {
    /// The routes that have been wanted to or from it.
    uses: u32,
    reached: FxHashMap<TownId, Reached>,
    frontier: VecDeque<(TownId, u32)>,
}

#[derive(Clone, Copy)]
struct Reached {
    legs: u32,
    /// None for the town that the search is from.
    by: Option<LegId>,
}

impl<'a> RouteBook<'a> {
    pub fn new(map: &'a Map, open: impl Fn(TownId) -> bool + 'a) -> Self {
        Self { map, open: Box::new(open), searches: RefCell::default() }
    }

    pub fn route(&self, from: TownId, to: TownId) -> Option<Vec<Exit>> {
        self.route_within(from, to, usize::MAX)
    }

    pub fn route_within(&self, from: TownId, to: TownId, most: usize) -> Option<Vec<Exit>> {
        let mut searches = self.searches.borrow_mut();
        let [start_uses, goal_uses] = [from, to].map(|town| {
            let search = searches.entry(town).or_default();
            search.uses += 1;
            search.uses
        });
        // The busier end is the likelier to be wanted again.
        let (root, other) = if start_uses > goal_uses { (from, to) } else { (to, from) };
        let search = searches.entry(root).or_default();
        self.carry_on(search, root, other, most);
        let legs = search.reached.get(&other).filter(|reached| reached.legs as usize <= most)?.legs;
        Some(if root == from { self.outward(search, to) } else { self.inward(search, from, legs) })
    }

    fn carry_on(&self, search: &mut Search, root: TownId, wanted: TownId, most: usize) {
        if search.reached.is_empty() {
            search.reached.insert(root, Reached { legs: 0, by: None });
            search.frontier.push_back((root, 0));
        }
        while !search.reached.contains_key(&wanted)
            && let Some((town, legs)) = search.frontier.pop_front_if(|&mut (_, legs)| (legs as usize) < most)
        {
            for exit in self.map.exits(town) {
                search.reached.entry(exit.to).or_insert_with(|| {
                    search.frontier.extend((self.open)(exit.to).then_some((exit.to, legs + 1)));
                    Reached { legs: legs + 1, by: Some(exit.leg) }
                });
            }
        }
    }

    fn outward(&self, search: &Search, mut town: TownId) -> Vec<Exit> {
        let mut route = Vec::new();
        while let Some(leg) = search.reached[&town].by {
            route.push(Exit { to: town, leg });
            town = self.map[leg].other_end(town);
        }
        route.reverse();
        route
    }

    /// By the first road that leads nearer, at each town, as a search from the start would choose.
    fn inward(&self, search: &Search, mut town: TownId, legs: u32) -> Vec<Exit> {
        let step = |left: u32| {
            let is_nearer = |exit: &&Exit| {
                search.reached.get(&exit.to).is_some_and(|next| next.legs == left)
                    && (left == 0 || (self.open)(exit.to))
            };
            let exit = *self.map.exits(town).iter().find(is_nearer)?;
            town = exit.to;
            Some(exit)
        };
        (0..legs).rev().map_while(step).collect()
    }
}

/// The same for [`Map::route_preferring`].
pub struct RouteBooks<'a> {
    pub open: RouteBook<'a>,
    pub any: RouteBook<'a>,
}

impl<'a> RouteBooks<'a> {
    pub fn new(map: &'a Map, open: impl Fn(TownId) -> bool + 'a) -> Self {
        Self { open: RouteBook::new(map, open), any: RouteBook::new(map, |_| true) }
    }

    pub fn route(&self, from: TownId, to: TownId) -> Option<Vec<Exit>> {
        self.open.route(from, to).or_else(|| self.any.route(from, to))
    }
}
