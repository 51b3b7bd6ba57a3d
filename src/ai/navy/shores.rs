//! The lands that the sea parts, and which of them have a war to walk to.

use std::collections::{BTreeMap, BTreeSet};

use crate::ai::estimate::siege::days_to_take;
use crate::ai::estimate::strength::Force;
use crate::ai::estimate::survey::Survey;
use crate::game::View;
use crate::map::Cell;
use crate::model::{Command, Objective};

/// A continent or an island, known by its first hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Land(Cell);

pub struct Shores<'a> {
    view: &'a View,
    lands: BTreeMap<Cell, Land>,
}

impl<'a> Shores<'a> {
    pub fn new(view: &'a View) -> Self {
        let (map, mut lands) = (&view.theatre.map, BTreeMap::new());
        for first in map.cells().filter(|&cell| map.is_land(cell)) {
            if !lands.contains_key(&first) {
                let onward = |&cell: &Cell| map.neighbours(cell).filter(|&next| map.is_land(next));
                lands.extend(pathfinding::prelude::bfs_reach(first, onward).map(|cell| (cell, Land(first))));
            }
        }
        Self { view, lands }
    }

    pub fn land(&self, cell: Cell) -> Option<Land> {
        self.lands.get(&cell).copied()
    }

    pub fn holds(&self, land: Land, cell: Cell) -> bool {
        self.land(cell) == Some(land)
    }

    /// Those where the side has troops ashore.
    pub fn occupied(&self) -> BTreeSet<Land> {
        self.view
            .commands
            .iter()
            .filter(|troops| !troops.is_afloat())
            .filter_map(|troops| self.land(troops.cell()))
            .collect()
    }

    pub fn troops(&self, land: Land) -> impl Iterator<Item = &'a Command> {
        self.view.commands.iter().filter(move |troops| !troops.is_afloat() && self.holds(land, troops.cell()))
    }

    /// The objectives that the side has still to take, anywhere.
    pub fn prizes(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let view = self.view;
        let is_wanted =
            |objective: &&Objective| view.is_hostile(objective.town) || view.owner(objective.town).is_none();
        view.theatre.objectives.iter().filter(is_wanted).map(|objective| view.theatre.map[objective.town].cell)
    }

    /// Where there is something to take or an army to fight.
    pub fn fronts(&self, survey: &Survey, land: Land) -> Vec<Cell> {
        self.prizes().chain(survey.sightings.keys().copied()).filter(|&cell| self.holds(land, cell)).collect()
    }

    /// A landing that has won no town, and can win none, has no more work there.
    pub fn has_work(&self, survey: &Survey, land: Land) -> bool {
        let (view, force) = (self.view, Force::of(self.view, self.troops(land)));
        let has_footing =
            view.theatre.map.towns().any(|(id, town)| view.is_friendly(id) && self.holds(land, town.cell));
        self.fronts(survey, land).into_iter().any(|cell| has_footing || days_to_take(survey, cell, force, 0).is_some())
    }
}
