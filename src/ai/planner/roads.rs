//! The roads as one side knows them, with the searches that a plan repeats kept for their next use.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::game::View;
use crate::map::{Exit, Map, RouteTree, TownId};

pub type Route = Vec<Exit>;
type Choices = Rc<[Route]>;

pub struct Roads<'a> {
    pub map: &'a Map,
    /// R4.
    pub reach: usize,
    /// For each leg, its places in a day.
    pub places: Vec<u16>,
    /// For each town, whether an enemy is reported there.
    pub held: Vec<bool>,
    /// For each town, whether it is the enemy's.
    pub hostile: Vec<bool>,
    /// For each leg, whether an enemy is reported between its ends.
    pub cut: Vec<bool>,
    choices: RefCell<FxHashMap<(TownId, TownId), Choices>>,
    rides: Vec<OnceCell<RouteTree>>,
}

impl<'a> Roads<'a> {
    pub fn new(view: &'a View) -> Self {
        let map = &view.theatre.map;
        let (mut held, mut cut) = (vec![false; map.towns().len()], vec![false; map.legs().len()]);
        for cell in view.reports().filter(|report| view.trusts(report)).map(|report| report.cell) {
            match map.town_at(cell) {
                Some(town) => held[town.index()] = true,
                None => {
                    let legs = map.neighbours(cell).flat_map(|next| map.legs_along(cell, next));
                    legs.for_each(|leg| cut[leg.index()] = true);
                }
            }
        }
        Self {
            map,
            reach: view.theatre.rules.reach(),
            places: map.legs().map(|(_, leg)| leg.capacity).collect(),
            rides: held.iter().map(|_| OnceCell::new()).collect(),
            choices: RefCell::default(),
            hostile: map.towns().map(|(town, _)| view.is_hostile(town)).collect(),
            held,
            cut,
        }
    }

    /// R5: every route within an order's reach, the best first, or else the shortest road.
    pub fn choices(&self, from: TownId, to: TownId) -> Choices {
        let search = || {
            let mut routes = self.map.routes_within(from, to, self.reach);
            if routes.is_empty() {
                routes.extend(self.map.route_preferring(from, to, |town| !self.held[town.index()]));
            }
            routes.into()
        };
        self.choices.borrow_mut().entry((from, to)).or_insert_with(search).clone()
    }

    pub fn is_within(&self, from: TownId, to: TownId, legs: usize) -> bool {
        from == to || self.choices(from, to).first().is_some_and(|route| route.len() <= legs)
    }

    /// Whether a route passes through no enemy and no town to avoid.
    pub fn is_clear(&self, route: &[Exit], avoid: &[TownId]) -> bool {
        route[..route.len() - 1].iter().all(|exit| !self.held[exit.to.index()] && !avoid.contains(&exit.to))
    }

    /// R8: a courier's routes from a town.
    pub fn rides(&self, from: TownId) -> &RouteTree {
        self.rides[from.index()].get_or_init(|| RouteTree::new(self.map, [from], |town| !self.held[town.index()]))
    }
}
