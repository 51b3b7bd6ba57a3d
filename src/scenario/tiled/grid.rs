//! From Tiled's four hex layouts to ours, with every neighbour kept.

use hexx::{Hex, HexOrientation, OffsetHexMode, Vec2};
use tiled::{Orientation, StaggerAxis, StaggerIndex};

/// Tiled's column and row. In an infinite map they may be negative.
pub type TilePlace = (i32, i32);

pub struct Grid {
    /// Columns are staggered, as ours are; otherwise rows.
    flat: bool,
    odd_shifted: bool,
    /// In pixels: a hex from point to point, from one staggered line to the next, and from hex to hex along one.
    depth: f64,
    step: f64,
    pitch: f64,
}

impl Grid {
    pub fn of(map: &tiled::Map) -> Result<Self, String> {
        if map.orientation != Orientation::Hexagonal {
            return Err(format!(
                "This map is {}, and only a hexagonal one can be imported. In Tiled, make a map whose orientation is Hexagonal.",
                map.orientation
            ));
        }
        let flat = map.stagger_axis == StaggerAxis::X;
        let (depth, pitch) = if flat { (map.tile_width, map.tile_height) } else { (map.tile_height, map.tile_width) };
        let side = f64::from(map.hex_side_length.unwrap_or(0).max(0));
        // Tiled halves these in whole pixels, which over a large map comes to whole hexes.
        let point = ((f64::from(depth) - side) / 2.0).trunc();
        Ok(Self {
            flat,
            odd_shifted: map.stagger_index == StaggerIndex::Odd,
            depth: side + 2.0 * point,
            step: (side + point).max(1.0),
            pitch: f64::from(pitch / 2 * 2).max(1.0),
        })
    }

    pub fn is_turned(&self) -> bool {
        !self.flat
    }

    fn hex(&self, (x, y): TilePlace) -> Hex {
        let mode = if self.odd_shifted { OffsetHexMode::Odd } else { OffsetHexMode::Even };
        if self.flat {
            return Hex::from_offset_coordinates([x, y], mode, HexOrientation::Flat);
        }
        // A quarter turn to the left, and not a swap of the axes, which would give a mirror image.
        let pointed = Hex::from_offset_coordinates([x, y], mode, HexOrientation::Pointy);
        Hex::new(pointed.y, -pointed.x - pointed.y)
    }

    /// The tile whose middle is nearest to a point in pixels.
    fn position_at(&self, point: Vec2) -> TilePlace {
        // `across` runs over the staggered lines, and `along` down one of them.
        let (x, y) = (f64::from(point.x), f64::from(point.y));
        let (across, along) = if self.flat { (x, y) } else { (y, x) };
        let Self { depth, step, pitch, .. } = *self;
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
    pub fn place(&self, positions: impl Iterator<Item = TilePlace> + Clone) -> Placed<'_> {
        let left = positions.clone().map(|position| self.hex(position).x).min().unwrap_or(0);
        let mut placed = Placed { grid: self, shift: Hex::new(-left, 0), last: (-1, -1) };
        placed.shift.y = -positions.clone().map(|position| placed.offset(position).1).min().unwrap_or(0);
        let offsets = positions.map(|position| placed.offset(position));
        placed.last = offsets.fold((-1, -1), |last, (col, row)| (last.0.max(col), last.1.max(row)));
        placed
    }
}

pub struct Placed<'a> {
    grid: &'a Grid,
    shift: Hex,
    last: (i32, i32),
}

impl Placed<'_> {
    fn offset(&self, position: TilePlace) -> (i32, i32) {
        self.hex(position).to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Flat).into()
    }

    pub fn size(&self) -> (usize, usize) {
        ((self.last.0 + 1) as usize, (self.last.1 + 1) as usize)
    }

    pub fn hex(&self, position: TilePlace) -> Hex {
        self.grid.hex(position) + self.shift
    }

    /// Under a point in pixels.
    pub fn hex_at(&self, point: Vec2) -> Hex {
        self.hex(self.grid.position_at(point))
    }
}
