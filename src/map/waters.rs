//! Where ships can go: the sea, its coast, and rivers as far as they are navigable (N2, N3).

use super::{Cell, Map, River};

/// What a ship's step from one hex to the next is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Water {
    Sea,
    Downriver,
    Upriver,
}

impl Map {
    /// The navigable hexes of a river, from its mouth up. The mouth is its last point, unless only its first is at the sea.
    pub fn navigable_reach(&self, river: &River) -> Vec<Cell> {
        let mut cells: Vec<Cell> = river.cells().collect();
        cells.dedup();
        let at_sea = |cell: Option<&Cell>| cell.is_some_and(|&cell| self.is_sea_or_coast(cell));
        if at_sea(cells.last()) || !at_sea(cells.first()) {
            cells.reverse();
        }
        cells.into_iter().skip_while(|&cell| !self.is_land(cell)).take(river.navigable.into()).collect()
    }

    pub(super) fn add_waterway(&mut self, river: &River) {
        let reach = self.navigable_reach(river);
        self.downstream.extend(reach.windows(2).map(|step| (step[1], step[0])));
        self.navigable.extend(reach);
    }

    fn is_sea_or_coast(&self, cell: Cell) -> bool {
        self.contains(cell) && (!self.is_land(cell) || self.is_coast(cell))
    }

    pub fn is_navigable_river(&self, cell: Cell) -> bool {
        self.navigable.contains(&cell)
    }

    /// On a navigable river, above its mouth.
    pub fn is_inland_water(&self, cell: Cell) -> bool {
        self.is_navigable_river(cell) && !self.is_sea_or_coast(cell)
    }

    /// Whether a ship can lie in a hex.
    pub fn floats(&self, cell: Cell) -> bool {
        self.is_sea_or_coast(cell) || self.is_navigable_river(cell)
    }

    /// Land that ships can come to.
    pub fn is_shore(&self, cell: Cell) -> bool {
        self.is_land(cell) && self.floats(cell)
    }

    pub fn downstream_of(&self, cell: Cell) -> Option<Cell> {
        self.neighbours(cell).find(|&next| self.downstream.contains(&(cell, next)))
    }

    /// For two neighbouring hexes. Two of the coast are joined only by a sea hex that both touch.
    pub fn water_between(&self, from: Cell, to: Cell) -> Option<Water> {
        let is_sea = |cell| !self.is_land(cell);
        if !self.contains(to) {
            None
        } else if is_sea(from) || is_sea(to) || self.neighbours(from).any(|by| is_sea(by) && by.distance(to) == 1) {
            Some(Water::Sea)
        } else if self.downstream.contains(&(from, to)) {
            Some(Water::Downriver)
        } else {
            self.downstream.contains(&(to, from)).then_some(Water::Upriver)
        }
    }

    /// Z1 for ships, without the centre: the hexes they could reach in one step, and over open water in two.
    pub fn zone_at_sea(&self, centre: Cell) -> Vec<Cell> {
        self.zone_at_sea_among(centre, |_| false)
    }

    /// The same, where nothing is seen beyond an enemy.
    pub fn zone_at_sea_among(&self, centre: Cell, is_enemy: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let ring = |cell| self.neighbours(cell).filter(move |&next| self.water_between(cell, next).is_some());
        let is_open = |cell: &Cell| !self.terrain(*cell).blocks_sight();
        let gaps = ring(centre).filter(|cell| is_open(cell) && !is_enemy(*cell));
        let mut outer: Vec<Cell> =
            gaps.flat_map(ring).filter(|cell| cell.distance(centre) == 2 && is_open(cell)).collect();
        outer.sort();
        outer.dedup();
        ring(centre).chain(outer).collect()
    }
}
