//! From Tiled's four hex layouts to ours, with every neighbour kept.

use hexx::{Hex, HexOrientation, OffsetHexMode};
use roxmltree::Node;

use super::number;
use crate::map::Cell;

/// Tiled's column and row. In an infinite map they may be negative.
pub type Position = (i32, i32);

pub struct Grid {
    /// Columns are staggered, as ours are; otherwise rows.
    flat: bool,
    odd_shifted: bool,
    tile: (f64, f64),
    side: f64,
}

impl Grid {
    pub fn of(map: Node) -> Result<Self, String> {
        match map.attribute("orientation").unwrap_or("orthogonal") {
            "hexagonal" => Ok(Self {
                flat: map.attribute("staggeraxis") == Some("x"),
                odd_shifted: map.attribute("staggerindex") != Some("even"),
                tile: (
                    number(map, "tilewidth").unwrap_or(1.0f64).max(1.0),
                    number(map, "tileheight").unwrap_or(1.0f64).max(1.0),
                ),
                side: number(map, "hexsidelength").unwrap_or(0.0f64).max(0.0),
            }),
            other => Err(format!(
                "This map is {other}, and only a hexagonal one can be imported. In Tiled, make a map whose orientation is Hexagonal."
            )),
        }
    }

    pub fn is_turned(&self) -> bool {
        !self.flat
    }

    fn hex(&self, (x, y): Position) -> Hex {
        let mode = if self.odd_shifted { OffsetHexMode::Odd } else { OffsetHexMode::Even };
        if self.flat {
            return Hex::from_offset_coordinates([x, y], mode, HexOrientation::Flat);
        }
        // A quarter turn to the left, and not a swap of the axes, which would give a mirror image.
        let pointed = Hex::from_offset_coordinates([x, y], mode, HexOrientation::Pointy);
        Hex::new(pointed.y, -pointed.x - pointed.y)
    }

    /// The tile whose middle is nearest to a point in pixels.
    pub fn position_at(&self, x: f64, y: f64) -> Position {
        // `across` runs over the staggered lines, and `along` down one of them.
        let ((across, along), (depth, pitch)) =
            if self.flat { ((x, y), self.tile) } else { ((y, x), (self.tile.1, self.tile.0)) };
        let step = (depth + self.side) / 2.0;
        let near = |line: i32| {
            let shift = if (line & 1 == 1) == self.odd_shifted { pitch / 2.0 } else { 0.0 };
            let place = ((along - shift) / pitch).floor().clamp(-1e8, 1e8);
            let (off_across, off_along) =
                (across - f64::from(line) * step - depth / 2.0, along - shift - (place + 0.5) * pitch);
            // Scaled to a regular hex, where nearest is the same as inside.
            ((off_across / step * 0.866).hypot(off_along / pitch), (line, place as i32))
        };
        let line = ((across - depth / 2.0) / step).floor().clamp(-1e8, 1e8) as i32;
        let (one, other) = (near(line), near(line + 1));
        let (line, place) = if one.0 <= other.0 { one.1 } else { other.1 };
        if self.flat { (line, place) } else { (place, line) }
    }

    /// Moves the given tiles as far up and left as they go.
    pub fn place(&self, positions: impl Iterator<Item = Position> + Clone) -> Placed<'_> {
        let left = positions.clone().map(|position| self.hex(position).x).min().unwrap_or(0);
        let mut placed = Placed { grid: self, shift: Hex::new(-left, 0), last: (-1, -1) };
        placed.shift.y = -positions.clone().map(|position| placed.offset(position).1).min().unwrap_or(0);
        placed.last = positions
            .map(|position| placed.offset(position))
            .fold((-1, -1), |last, (col, row)| (last.0.max(col), last.1.max(row)));
        placed
    }
}

pub struct Placed<'a> {
    grid: &'a Grid,
    shift: Hex,
    last: (i32, i32),
}

impl Placed<'_> {
    fn offset(&self, position: Position) -> (i32, i32) {
        (self.grid.hex(position) + self.shift).to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Flat).into()
    }

    pub fn size(&self) -> (usize, usize) {
        ((self.last.0 + 1) as usize, (self.last.1 + 1) as usize)
    }

    pub fn cell(&self, position: Position) -> Option<Cell> {
        Cell::from_hex(self.grid.hex(position) + self.shift)
    }
}
