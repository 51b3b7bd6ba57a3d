//! The enemy's armies in the field: those that have been seen, and those that must be somewhere.

use std::cmp::Reverse;

use super::stakes::Stakes;
use crate::ai::estimate::enemy::{self, Sighting, Trail};
use crate::map::{Cell, TownId};
use crate::model::{Day, SideId, Weight};

/// The days after which a report says nothing of where an army is.
const MEMORY: u32 = 13;
/// The most reports of one side that are kept.
const MOST_SEEN: usize = 64;
/// In 100 of what a side is supposed to have raised: the least that it still has out of sight.
const LEAST_UNSEEN: i64 = 6;
/// The most towns that unseen troops are supposed to be about.
const HAUNTS: usize = 4;

/// Chances are in parts of this.
pub const SURE: i64 = 1000;

/// Troops who may be met at a place.
#[derive(Clone, Copy)]
pub struct Enemy {
    pub chance: i64,
    pub men: i64,
    pub power: i64,
    /// When they would be there; 0 if they are already.
    pub day: i64,
}

pub struct Host {
    pub side: SideId,
    pub men: i64,
    /// Where it was seen, or for unseen troops where they may be.
    pub haunts: Vec<Cell>,
    /// The days since it was seen.
    pub age: Option<u32>,
}

impl Host {
    pub fn as_enemy(&self, stakes: &Stakes) -> Enemy {
        Enemy { chance: SURE, men: self.men, power: stakes.power_of(self.side, self.men), day: 0 }
    }

    /// Between the nearest of its haunts and the mean of them.
    pub fn hexes_to(&self, cell: Cell) -> u32 {
        let hexes = self.haunts.iter().map(|haunt| haunt.distance(cell));
        (hexes.clone().min().unwrap_or(0) + hexes.sum::<u32>() / self.haunts.len() as u32) / 2
    }
}

pub fn hosts(stakes: &Stakes) -> Vec<Host> {
    let view = stakes.view;
    let of_side = |side| {
        let mut hosts = seen(stakes, side);
        hosts.extend(unseen(stakes, side, hosts.iter().map(|host| host.men).sum()));
        hosts
    };
    enemy::sides(view).flat_map(of_side).collect()
}

/// A report counts only for the men whom no later one could be of.
fn seen(stakes: &Stakes, side: SideId) -> Vec<Host> {
    let view = stakes.view;
    let is_of_an_army = |seen: &Sighting| seen.report.side == side && !seen.report.in_garrison && seen.age <= MEMORY;
    let mut sightings: Vec<_> = enemy::sightings(view).filter(is_of_an_army).collect();
    sightings.sort_by_key(|seen| (seen.age, Reverse(seen.men)));
    sightings.truncate(MOST_SEEN);
    let mut hosts: Vec<Host> = Vec::new();
    for of_one_day in sightings.chunk_by(|one, other| one.age == other.age) {
        let mut trail = Trail::default();
        hosts.iter().for_each(|host| trail.add(host.haunts[0], host.age.unwrap_or(0), host.men as f64));
        for &Sighting { report, men, age } in of_one_day {
            let is_within = |cell: Cell, legs| cell.distance(report.cell) <= legs * view.theatre.hexes_per_leg;
            let others = trail.others(men as f64, age, is_within) as i64;
            // A small remainder is only the error in counting.
            if 4 * others > men as i64 {
                hosts.push(Host { side, men: others, haunts: vec![report.cell], age: Some(age) });
            }
        }
    }
    hosts
}

/// A side is supposed to have begun as strong as ours, and to keep what has not been seen about its own cities.
fn unseen(stakes: &Stakes, side: SideId, in_sight: i64) -> Option<Host> {
    let (view, map) = (stakes.view, &stakes.view.theatre.map);
    let garrisons = enemy::sightings(view).filter(|seen| seen.report.side == side && seen.report.in_garrison);
    let seen = in_sight + garrisons.map(|seen| seen.men as i64).sum::<i64>();
    let missing = enemy::unaccounted_for(view, side, stakes.men_raised as f64, seen as f64) as i64;
    let men = missing.max(stakes.men_raised * LEAST_UNSEEN / 100);
    let theirs = view.theatre.objectives.iter().filter(|objective| view.owner(objective.town) == Some(side));
    let mut towns: Vec<_> = theirs.map(|objective| (objective.points, objective.town)).collect();
    // A side that has lost them all is most likely trying to win them back.
    if towns.is_empty() && missing < stakes.men_raised {
        towns.extend(map.towns().filter(|town| view.owner(town.0) == Some(side)).map(|town| (0, town.0)));
    }
    let unwatched = |town: TownId| {
        view.knowledge.looked[town.index()].map_or(Day::WEEK, |day| view.today.since(day).min(Day::WEEK))
    };
    towns.sort_by_key(|&(points, town)| Reverse((points + 1) * (1 + unwatched(town))));
    let haunts: Vec<Cell> = towns.iter().take(HAUNTS).map(|&(_, town)| map[town].cell).collect();
    let men = stakes.weighed(Weight::Wariness, men);
    (men > 0 && !haunts.is_empty()).then_some(Host { side, men, haunts, age: None })
}
