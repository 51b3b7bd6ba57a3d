//! The legs of a campaign's roads, as their lengths suggest.

use std::collections::HashMap;

use crate::map::Cell;
use crate::scenario::format::{AtLeastOne, Road, Scenario};
use crate::text::fold;

/// Enough for the halting places that it names.
pub fn legs_by_length(road: &Road, [from, to]: [Cell; 2], scale: u32) -> AtLeastOne {
    // A little over a day's march is still one leg.
    let legs = (from.distance(to) + scale / 4) / scale;
    AtLeastOne(legs.max(road.halts.len() as u32 + 1).min(255) as u8)
}

impl Scenario {
    /// Whether it has the same towns and roads as `before`, but at other distances in days.
    pub fn is_stretched_from(&self, before: &Self) -> bool {
        let (towns, earlier) = (&self.map.towns, &before.map.towns);
        let has_moved = || towns.iter().zip(earlier).any(|(town, earlier)| town.at != earlier.at);
        self.battle.is_none()
            && (towns.len(), self.map.roads.len()) == (earlier.len(), before.map.roads.len())
            && (self.hexes_per_leg != before.hexes_per_leg || has_moved())
    }

    /// Each road that had the legs of its length `before` gets those of its length now. The others were set by hand.
    pub fn let_legs_follow(&mut self, before: &Self) {
        let suggested = self.suggested_legs().into_iter().zip(before.suggested_legs());
        for ((road, earlier), (now, then)) in self.map.roads.iter_mut().zip(&before.map.roads).zip(suggested) {
            if let Some(legs) = now.filter(|_| then == Some(earlier.legs)) {
                road.legs = legs;
            }
        }
    }

    fn suggested_legs(&self) -> Vec<Option<AtLeastOne>> {
        let cells: HashMap<String, Cell> =
            self.map.towns.iter().rev().map(|town| (fold(&town.name), town.at)).collect();
        let legs = |road: &Road| {
            let ends = [*cells.get(&fold(&road.between.0))?, *cells.get(&fold(&road.between.1))?];
            Some(legs_by_length(road, ends, self.hexes_per_leg.0.max(1).into()))
        };
        self.map.roads.iter().map(legs).collect()
    }
}
