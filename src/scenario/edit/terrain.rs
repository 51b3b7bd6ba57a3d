use std::collections::HashSet;

use crate::map::{Cell, Terrain};
use crate::scenario::format::{Map, Place, Scenario};

/// Columns and rows to add at each edge, or if negative to cut off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    /// In pairs: an odd number would change which hexes touch.
    pub left_pairs: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// The hexes under a round brush drawn from one hex to another.
pub fn brush(from: Cell, to: Cell, radius: u32) -> impl Iterator<Item = Cell> {
    from.line_to(to).into_iter().flat_map(move |centre| centre.hex().range(radius)).filter_map(Cell::from_hex)
}

impl Map {
    pub fn width(&self) -> usize {
        self.terrain.iter().map(|row| row.trim().chars().count()).max().unwrap_or(0)
    }

    fn grid(&self) -> Vec<Vec<char>> {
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
                if let Some(letter) = letters
                    .get_mut(usize::from(cell.col))
                    .filter(|letter| Terrain::from_letter(**letter) != Some(terrain))
                {
                    (*letter, changed) = (terrain.letter(), true);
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
            edge.extend(
                cell.around().into_iter().flatten().filter(|&next| at(next) == Some(ground) && region.insert(next)),
            );
        }
        self.paint(region, terrain);
    }
}

impl Margins {
    /// The map's size afterwards.
    pub fn applied_to(self, map: &Map) -> (i32, i32) {
        (map.width() as i32 + 2 * self.left_pairs + self.right, map.terrain.len() as i32 + self.top + self.bottom)
    }

    /// Where a hex ends up, unless it is cut off.
    fn moved(self, cell: Cell, size: (i32, i32)) -> Option<Cell> {
        let (col, row) = (i32::from(cell.col) + 2 * self.left_pairs, i32::from(cell.row) + self.top);
        ((0..size.0).contains(&col) && (0..size.1).contains(&row)).then(|| Cell::new(col as u16, row as u16))
    }

    /// The names of the towns and commands that would be cut off.
    pub fn casualties(self, scenario: &Scenario) -> Vec<&str> {
        let cut = |cell| self.moved(cell, self.applied_to(&scenario.map)).is_none();
        let towns = scenario.map.towns.iter().filter(|town| cut(town.at)).map(|town| town.name.as_str());
        let commands = scenario.sides.iter().flat_map(|side| &side.commands);
        let in_the_open =
            commands.filter(|command| matches!(command.at, Place::Hex(col, row) if cut(Cell::new(col, row))));
        towns.chain(in_the_open.map(|command| command.name.as_str())).collect()
    }
}

impl Scenario {
    /// New hexes take `ground`, and rivers stop at the new edges. Does nothing if a town or command would be cut off.
    /// With no margins it squares off ragged rows.
    pub fn resize(&mut self, margins: Margins, ground: Terrain) {
        let (size, grid) = (margins.applied_to(&self.map), self.map.grid());
        if size.0 < 1 || size.1 < 1 || !margins.casualties(self).is_empty() {
            return;
        }
        let letter = |col: i32, row: i32| {
            let (col, row) =
                (usize::try_from(col - 2 * margins.left_pairs).ok()?, usize::try_from(row - margins.top).ok()?);
            grid.get(row)?.get(col).copied()
        };
        self.map.terrain = (0..size.1)
            .map(|row| (0..size.0).map(|col| letter(col, row).unwrap_or(ground.letter())).collect())
            .collect();
        let moved = |cell| margins.moved(cell, size);
        self.map.towns.iter_mut().for_each(|town| town.at = moved(town.at).unwrap_or(town.at));
        for river in &mut self.map.rivers {
            let cells: Vec<Cell> = river.cells().filter(|&cell| moved(cell).is_some()).collect();
            let kept = cells
                .iter()
                .enumerate()
                .filter(|&(nth, cell)| nth == 0 || nth + 1 == cells.len() || river.through.contains(cell));
            let mut through: Vec<Cell> = kept.filter_map(|(_, &cell)| moved(cell)).collect();
            through.dedup();
            river.through = through;
        }
        self.map.rivers.retain(|river| river.through.len() > 1);
        for command in self.sides.iter_mut().flat_map(|side| &mut side.commands) {
            if let Place::Hex(col, row) = &mut command.at {
                (*col, *row) = moved(Cell::new(*col, *row)).map_or((*col, *row), Into::into);
            }
        }
    }
}
