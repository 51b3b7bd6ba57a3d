//! Things on the map, filed by square so that the nearest are found without looking at the rest.

use super::{Cell, Map};

/// The side of a square, in hexes.
const SQUARE: usize = 16;

pub struct Nearby<T> {
    items: Vec<(Cell, T)>,
    /// Row by row, the places in `items` of those in each square.
    squares: Vec<Vec<usize>>,
    columns: usize,
}

impl<T: Copy> Nearby<T> {
    pub fn new(map: &Map, items: impl IntoIterator<Item = (Cell, T)>) -> Self {
        let items: Vec<_> = items.into_iter().filter(|&(cell, _)| map.contains(cell)).collect();
        let [columns, rows] = [map.width, map.height].map(|hexes| usize::from(hexes) / SQUARE + 1);
        let mut squares = vec![Vec::new(); columns * rows];
        for (index, (cell, _)) in items.iter().enumerate() {
            squares[usize::from(cell.row) / SQUARE * columns + usize::from(cell.col) / SQUARE].push(index);
        }
        Self { items, squares, columns }
    }

    /// Those up to so many hexes from a hex, in no particular order.
    pub fn within(&self, centre: Cell, hexes: u32) -> impl Iterator<Item = (Cell, T)> {
        let rings = (hexes as usize).div_ceil(SQUARE).min(self.rings());
        let filed = (0..=rings).flat_map(move |ring| self.in_ring(centre, ring));
        filed.map(|index| self.items[index]).filter(move |(cell, _)| cell.distance(centre) <= hexes)
    }

    /// Enough rings of squares to cover the map from anywhere on it.
    fn rings(&self) -> usize {
        if self.items.is_empty() { 0 } else { self.columns.max(self.squares.len() / self.columns) }
    }

    fn in_ring(&self, centre: Cell, ring: usize) -> impl Iterator<Item = usize> {
        let (col, row) = (usize::from(centre.col) / SQUARE, usize::from(centre.row) / SQUARE);
        let rows = row.saturating_sub(ring)..(row + ring + 1).min(self.squares.len() / self.columns);
        let squares = rows.flat_map(move |other_row| {
            let columns = col.saturating_sub(ring)..(col + ring + 1).min(self.columns);
            let on_the_ring = columns.filter(move |other| other.abs_diff(col).max(other_row.abs_diff(row)) == ring);
            on_the_ring.map(move |other| other_row * self.columns + other)
        });
        squares.flat_map(|square| self.squares[square].iter().copied())
    }
}
