//! What the cadet makes of its reports, the score and the calendar, town by town.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::ai::estimate::{aims, days_left, enemy, is_ahead, odds, walls};
use crate::game::View;
use crate::map::TownId;
use crate::model::Draws;

/// Days over which a reported force is written off as a threat.
const MEMORY: u32 = 4;
/// Our men for each 100 of the enemy's that make good odds for an attack when ahead.
const CAUTIOUS_ODDS: u64 = 130;
/// The share in 100 of a threat that is guarded against when not ahead.
const HEEDED_WITH_NO_LEAD: u64 = 50;
/// With so few days left, a town that is lost may never be won back.
const CLOSING_DAYS: usize = 5;

pub struct DaySituation<'a> {
    pub view: &'a View,
    pub ahead: bool,
    pub days_left: usize,
    odds: u64,
    /// By town: the enemy's men thought to be there, and the same faded with the report's age.
    enemy: Vec<u64>,
    menace: Vec<u64>,
}

impl<'a> DaySituation<'a> {
    pub fn new(view: &'a View, dice: &mut Draws) -> Self {
        let map = &view.theatre.map;
        let [mut enemy, mut menace] = [(); 2].map(|()| vec![0; map.towns().len()]);
        for seen in enemy::sightings(view).filter(|seen| view.trusts(seen.report)) {
            if let Some(town) = map.town_at(seen.report.cell) {
                enemy[town.index()] +=
                    if seen.report.in_garrison { walls::within(view, seen.men, town) } else { seen.men };
                menace[town.index()] += seen.faded(MEMORY);
            }
        }
        let (ahead, days_left) = (is_ahead(view), days_left(view) as usize);
        let odds = odds::for_an_attack(CAUTIOUS_ODDS, ahead, days_left <= CLOSING_DAYS, dice);
        Self { view, ahead, days_left, odds, enemy, menace }
    }

    pub fn is_closing(&self) -> bool {
        self.days_left <= CLOSING_DAYS
    }

    pub fn enemy_in(&self, town: TownId) -> u64 {
        self.enemy[town.index()]
    }

    pub fn points(&self, town: TownId) -> u64 {
        aims::town_worth(self.view, town).into()
    }

    pub fn is_our_objective(&self, town: TownId) -> bool {
        self.points(town) > 0 && self.view.owner(town) == Some(self.view.side)
    }

    pub fn is_objective_to_take(&self, town: TownId) -> bool {
        self.points(town) > 0 && (self.view.is_hostile(town) || self.view.owner(town).is_none())
    }

    /// The enemy who could be at a town soon: all of those in it or next to it, and half of those a leg farther.
    pub fn threat_to(&self, town: TownId) -> u64 {
        let near = self.view.theatre.map.towns_within(town, 2);
        near.map(|(other, legs)| self.menace[other.index()] / legs.max(1) as u64).sum()
    }

    /// The threat that a garrison has to match.
    pub fn danger_to(&self, town: TownId) -> u64 {
        match (self.days_left, self.ahead) {
            // Whoever comes on the last day comes too late to fight (R10).
            (..=1, _) => self.enemy_in(town),
            (_, true) => self.threat_to(town),
            // Keeping what it has will not win the game, so it takes risks at home.
            (_, false) => (self.threat_to(town) * HEEDED_WITH_NO_LEAD / 100).max(self.enemy_in(town)),
        }
    }

    /// Whether nobody has a town in sight, and an enemy was there when it was last looked into.
    pub fn is_suspect(&self, town: TownId) -> bool {
        let (view, theatre) = (self.view, &self.view.theatre);
        let mut reports = view.knowledge.reports.get(&theatre.map[town].cell).into_iter().flatten();
        reports.any(|old| old.day < view.today && view.at_war(view.side, old.side) && old.may_hold_divisions())
    }

    /// The men it takes to attack a town at good odds.
    pub fn needed_against(&self, town: TownId) -> u64 {
        self.enemy_in(town) * self.odds / 100
    }
}

/// The towns that can be reached without passing an enemy, with their distance in legs, the nearest first.
pub fn open_towns_outward(situation: &DaySituation, from: TownId) -> impl Iterator<Item = (TownId, usize)> {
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
