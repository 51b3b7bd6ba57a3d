//! Routes that keep clear of the enemy, and the marches that follow them.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::situation::Situation;
use crate::map::{Exit, RouteBooks, TownId};
use crate::model::{March, Theatre};

pub struct Roads<'a> {
    situation: &'a Situation<'a>,
    routes: RouteBooks<'a>,
}

impl<'a> Roads<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self { situation, routes: RouteBooks::new(&situation.view.theatre.map, |town| situation.enemy_in(town) == 0) }
    }

    pub fn route(&self, from: TownId, to: TownId) -> Option<Vec<Exit>> {
        self.routes.route(from, to)
    }

    /// The march from a town that a command has still `legs_on` legs to go to reach.
    pub fn march(&self, from: TownId, legs_on: usize, to: TownId) -> Option<March> {
        march_along(&self.situation.view.theatre, (from, legs_on), &self.route(from, to)?, to)
    }
}

/// A way round the enemy gets waypoints even when the goal is within reach, or R5 would march straight into him.
pub fn march_along(theatre: &Theatre, (from, legs_on): (TownId, usize), route: &[Exit], to: TownId) -> Option<March> {
    let towns = std::iter::once(from).chain(route.iter().map(|exit| exit.to)).take(route.len());
    let reach = theatre.rules.reach();
    let mut via: Vec<TownId> = towns.skip(reach.saturating_sub(legs_on)).step_by(reach).chain([to]).collect();
    let then = via.split_off(via.len().min(2));
    let to = via.pop()?;
    Some(March { via, then, ..March::to(to) })
}

/// The towns that can be reached without passing an enemy, with their distance in legs, the nearest first.
pub fn open_towns_outward(situation: &Situation, from: TownId) -> impl Iterator<Item = (TownId, usize)> {
    let (mut seen, mut frontier) = (FxHashSet::from_iter([from]), VecDeque::from([(from, 0)]));
    std::iter::from_fn(move || {
        let (town, legs) = frontier.pop_front()?;
        if town == from || situation.enemy_in(town) == 0 {
            let unseen = situation.view.theatre.map.exits(town).iter().filter(|exit| seen.insert(exit.to));
            frontier.extend(unseen.map(|exit| (exit.to, legs + 1)));
        }
        Some((town, legs))
    })
}
