//! The roads as one side knows them, with the searches that a plan repeats kept for their next use.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::campaign::View;
use crate::map::{Exit, Map, RouteChoice, RouteTree, TownId};

pub type Route = Vec<Exit>;
/// A start, a stop, and the towns to avoid between them.
type Journey = (TownId, TownId, Vec<TownId>);

pub struct Roads<'a> {
    view: &'a View,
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
    choices: RefCell<FxHashMap<Journey, Option<Rc<RouteChoice>>>>,
    /// None beyond an order's reach.
    legs_apart: RefCell<FxHashMap<(TownId, TownId), Option<usize>>>,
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
            view,
            map,
            reach: view.theatre.rules.reach(),
            places: map.legs().map(|(_, leg)| leg.capacity).collect(),
            rides: held.iter().map(|_| OnceCell::new()).collect(),
            choices: RefCell::default(),
            legs_apart: RefCell::default(),
            hostile: map.towns().map(|(town, _)| view.is_hostile(town)).collect(),
            held,
            cut,
        }
    }

    /// R5. None if no road leads there.
    pub fn choice(&self, from: TownId, to: TownId, avoid: &[TownId]) -> Option<Rc<RouteChoice>> {
        let search = || {
            let neutral = self.view.knowledge.board.neutral_towns(&self.view.theatre, self.view.side, [from, to]);
            let open = |town: TownId| !self.held[town.index()] && !avoid.contains(&town) && !neutral.contains(&town);
            RouteChoice::new(self.map, from, to, self.reach, open).map(Rc::new)
        };
        self.choices.borrow_mut().entry((from, to, avoid.to_vec())).or_insert_with(search).clone()
    }

    /// For no more `legs` than an order reaches.
    pub fn is_within(&self, from: TownId, to: TownId, legs: usize) -> bool {
        let search = || self.map.route_to_nearest(from, self.reach, |town| town == to, |_| true);
        let mut known = self.legs_apart.borrow_mut();
        known.entry((from, to)).or_insert_with(|| Some(search()?.len())).is_some_and(|apart| apart <= legs)
    }

    /// R8: a courier's routes from a town.
    pub fn rides(&self, from: TownId) -> &RouteTree {
        self.rides[from.index()].get_or_init(|| RouteTree::new(self.map, [from], |town| !self.held[town.index()]))
    }
}
