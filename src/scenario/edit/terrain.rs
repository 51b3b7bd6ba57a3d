//! Painting the ground.

use std::collections::HashSet;

use crate::map::{Cell, Terrain};
use crate::scenario::format::Map;

/// The hexes under a round brush drawn from one hex to another.
pub fn brush(from: Cell, to: Cell, radius: u32) -> impl Iterator<Item = Cell> {
    from.line_to(to).into_iter().flat_map(move |centre| centre.within(radius))
}

impl Map {
    pub fn width(&self) -> usize {
        self.terrain.iter().map(|row| row.trim().chars().count()).max().unwrap_or(0)
    }

    /// None off the map, or for a letter that is no terrain.
    pub(super) fn terrain_at(&self, cell: Cell) -> Option<Terrain> {
        Terrain::from_letter(self.terrain.get(usize::from(cell.row))?.trim().chars().nth(cell.col.into())?)
    }

    pub(super) fn grid(&self) -> Vec<Vec<char>> {
        self.terrain.iter().map(|row| row.trim().chars().collect()).collect()
    }

    /// Hexes off the map are passed over.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, terrain: Terrain) {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_by_key(|cell| cell.row);
        for in_row in cells.chunk_by(|one, next| one.row == next.row) {
            let Some(row) = self.terrain.get_mut(usize::from(in_row[0].row)) else { continue };
            let (mut letters, mut changed): (Vec<char>, bool) = (row.trim().chars().collect(), false);
            for cell in in_row {
                if let Some(letter) = letters.get_mut(usize::from(cell.col))
                    && Terrain::from_letter(*letter) != Some(terrain)
                {
                    *letter = terrain.letter();
                    changed = true;
                }
            }
            if changed {
                *row = letters.into_iter().collect();
            }
        }
    }

    /// Paints every hex of the same terrain that is joined to this one.
    pub fn fill(&mut self, start: Cell, terrain: Terrain) {
        let grid = self.grid();
        let at = |cell: Cell| {
            grid.get(usize::from(cell.row))?.get(usize::from(cell.col)).map(|&letter| Terrain::from_letter(letter))
        };
        let Some(ground) = at(start) else { return };
        let (mut region, mut edge) = (HashSet::from([start]), vec![start]);
        while let Some(cell) = edge.pop() {
            let around = cell.around().into_iter().flatten();
            edge.extend(around.filter(|&next| at(next) == Some(ground) && region.insert(next)));
        }
        self.paint(region, terrain);
    }
}
