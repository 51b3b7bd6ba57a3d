//! Places by the towns near them, for where a hex's number would tell the reader nothing.

use crate::map::{Cell, Map, Terrain, Town};
use crate::model::Theatre;

/// In hexes. Water as near to a town as this is "off" it.
const OFFING: u32 = 2;

impl Theatre {
    /// To follow "at", "to" or "from". The sea is named by the nearest town: "sea north of Alexandria".
    pub fn locality(&self, cell: Cell) -> String {
        match (!self.map.is_land(cell)).then(|| nearest_town(&self.map, cell)).flatten() {
            None => self.map.place_name(cell),
            Some(town) if town.cell.distance(cell) <= OFFING => format!("sea off {}", town.name),
            Some(town) => format!("sea {} of {}", bearing(town.cell, cell), town.name),
        }
    }
}

/// Where something stands, by the ground there.
pub fn ground(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Clear => "in the open",
        Terrain::Cultivated => "in farmland",
        Terrain::Forest => "in forest",
        Terrain::Hills => "in hills",
        Terrain::Mountains => "in mountains",
        Terrain::Pass => "in a pass",
        Terrain::Desert => "in desert",
        Terrain::Sea => "at sea",
    }
}

/// A halting place counts only on a map that has nothing better.
pub(super) fn nearest_town(map: &Map, cell: Cell) -> Option<&Town> {
    map.towns().map(|(_, town)| town).min_by_key(|town| (town.halt, town.cell.distance(cell)))
}

fn bearing(from: Cell, to: Cell) -> &'static str {
    // In eighths of a hex's height, of which a column is seven wide.
    let point = |cell: Cell| (7 * i32::from(cell.col), 8 * i32::from(cell.row) + 4 * i32::from(cell.col % 2));
    let (east, south) = (point(to).0 - point(from).0, point(to).1 - point(from).1);
    let part = |along: i32, across: i32| if 5 * along.abs() < 2 * across.abs() { 0 } else { along.signum() };
    match (part(south, east), part(east, south)) {
        (-1, -1) => "north-west",
        (-1, 1) => "north-east",
        (-1, _) => "north",
        (1, -1) => "south-west",
        (1, 1) => "south-east",
        (1, _) => "south",
        (_, -1) => "west",
        _ => "east",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bearing_is_the_nearest_of_eight() {
        let seen = [(10, 2), (11, 2), (16, 5), (18, 11), (15, 14), (9, 18), (4, 15), (2, 10), (5, 5)]
            .map(|(col, row)| bearing(Cell::new(10, 10), Cell::new(col, row)));
        assert_eq!(seen.join(" "), "north north north-east east south-east south south-west west north-west");
    }
}
