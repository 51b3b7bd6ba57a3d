//! The enemy's troops, as far as reports tell of them.

use crate::game::View;
use crate::map::Cell;
use crate::model::{Report, SideId};

/// The most later sightings that an earlier one is held against.
const MOST_COMPARED: usize = 64;

/// A report of an enemy that may have divisions.
pub struct Sighting<'a> {
    pub report: &'a Report,
    pub men: u64,
    /// In days.
    pub age: u32,
}

pub fn sightings(view: &View) -> impl Iterator<Item = Sighting<'_>> {
    let reports = view.reports().filter(|report| view.at_war(view.side, report.side) && report.may_hold_divisions());
    reports.map(|report| Sighting { report, men: report.likely_men().into(), age: view.today.since(report.day) })
}

impl Sighting<'_> {
    /// The men still to be reckoned with there, if a report is worth nothing after `memory` days.
    pub fn faded(&self, memory: u32) -> u64 {
        self.men * u64::from(memory.saturating_sub(self.age)) / u64::from(memory)
    }
}

pub fn sides(view: &View) -> impl Iterator<Item = SideId> {
    view.theatre.side_ids().filter(|&side| view.at_war(view.side, side))
}

/// What is left of an army of `supposed` men, after those it is known to have lost and the `seen`.
pub fn unaccounted_for(view: &View, side: SideId, supposed: f64, seen: f64) -> f64 {
    supposed - view.knowledge.losses[side.index()] as f64 - seen
}

/// A marching army leaves a trail of reports. This keeps it from being counted once for each.
#[derive(Default)]
pub struct Trail {
    later: Vec<Seen>,
}

struct Seen {
    cell: Cell,
    age: u32,
    /// Those whom no earlier sighting has been taken for.
    men: f64,
}

impl Trail {
    pub fn add(&mut self, cell: Cell, age: u32, men: f64) {
        self.later.push(Seen { cell, age, men });
    }

    /// Of so many men, those whom no later sighting could be of. `is_within` tells if a hex is so many legs from them.
    pub fn others(&mut self, mut men: f64, age: u32, is_within: impl Fn(Cell, u32) -> bool) -> f64 {
        for later in self.later.iter_mut().take(MOST_COMPARED) {
            if later.age < age && is_within(later.cell, age - later.age + 1) {
                let same = men.min(later.men);
                men -= same;
                later.men -= same;
            }
        }
        men
    }
}
