//! Neutral ground, and which of it a side still keeps off (E5).

use super::{Scoreboard, SideId, Theatre};
use crate::map::{Area, TownId};

impl Scoreboard {
    /// The neutral areas that a side has not entered yet, each with its place in the map's list.
    pub fn respected_by<'a>(&self, theatre: &'a Theatre, side: SideId) -> impl Iterator<Item = (usize, &'a Area)> {
        let areas = theatre.map.areas.iter().enumerate();
        areas.filter(move |&(nth, area)| area.neutral > 0 && !self.trespasses.contains(&(nth, side)))
    }

    /// The towns that a march keeps out of: those on such ground, unless it starts or ends there.
    pub fn neutral_towns(&self, theatre: &Theatre, side: SideId, ends: [TownId; 2]) -> Vec<TownId> {
        let is_meant = |area: &Area| ends.iter().any(|&end| area.hexes.contains(&theatre.map[end].cell));
        let areas = self.respected_by(theatre, side).filter(|(_, area)| !is_meant(area));
        areas.flat_map(|(_, area)| &area.hexes).filter_map(|&cell| theatre.map.town_at(cell)).collect()
    }
}
