//! The tiles and the named objects of a map's visible layers.

use std::collections::{BTreeSet, HashMap};

use hexx::Vec2;
use tiled::{ChunkData, Layer, LayerTileData, LayerType, TileLayer};

use super::grid::TilePlace;
use super::objects::Object;
use crate::scenario::WIDEST;

/// The top four bits of an id say how the tile is flipped or turned. The crate takes off only three.
const ID_BITS: u32 = 0x0fff_ffff;

#[derive(Default)]
pub struct Found {
    /// Every place within the map's bounds, with its tiles' global ids from the bottom up.
    pub stacks: HashMap<TilePlace, Vec<u32>>,
    /// Those that have tiles.
    pub layers: Vec<LayerInUse>,
    pub objects: Vec<Object>,
    /// How far the lowest layer of tiles is drawn from its place, in pixels.
    pub ground_offset: Vec2,
}

pub struct LayerInUse {
    pub name: String,
    pub tiles: BTreeSet<u32>,
}

pub fn read(map: &tiled::Map, first_ids: &[u32]) -> Result<Found, String> {
    let mut found = Found::default();
    map.layers().for_each(|layer| found.add(layer, Vec2::ZERO, first_ids));
    let (from, to) = if map.infinite() {
        let used = || found.stacks.keys().copied();
        let corner = |pick: fn(i32, i32) -> i32| used().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
        corner(i32::min).zip(corner(i32::max)).unwrap_or(((0, 0), (-1, -1)))
    } else {
        let last = |size: u32| i32::try_from(size).unwrap_or(i32::MAX) - 1;
        ((0, 0), (last(map.width), last(map.height)))
    };
    let [width, height] = [to.0 - from.0 + 1, to.1 - from.1 + 1];
    if width.max(height) > WIDEST as i32 {
        return Err(format!(
            "The map is {width} × {height} tiles, and the most is {WIDEST} each way. Crop it in Tiled."
        ));
    }
    for position in (from.1..=to.1).flat_map(|y| (from.0..=to.0).map(move |x| (x, y))) {
        found.stacks.entry(position).or_default();
    }
    Ok(found)
}

impl Found {
    fn add(&mut self, layer: Layer, offset: Vec2, first_ids: &[u32]) {
        let offset = offset + Vec2::new(layer.offset_x, layer.offset_y);
        match layer.layer_type() {
            _ if !layer.visible => {}
            LayerType::Group(group) => group.layers().for_each(|layer| self.add(layer, offset, first_ids)),
            LayerType::Objects(objects) => {
                self.objects.extend(objects.objects().filter_map(|object| Object::of(object, &layer, offset)));
            }
            LayerType::Tiles(tiles) => {
                let mut used = BTreeSet::new();
                visit_tiles(&tiles, |position, tile| {
                    let id = (first_ids[tile.tileset_index()] + tile.id()) & ID_BITS;
                    if id != super::EMPTY {
                        self.stacks.entry(position).or_default().push(id);
                        used.insert(id);
                    }
                });
                if !used.is_empty() {
                    if self.layers.is_empty() {
                        self.ground_offset = offset;
                    }
                    self.layers.push(LayerInUse { name: layer.name.clone(), tiles: used });
                }
            }
            LayerType::Image(_) => {}
        }
    }
}

fn visit_tiles(layer: &TileLayer, mut visit: impl FnMut(TilePlace, &LayerTileData)) {
    let area = |width: u32, height: u32| (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)));
    match layer {
        TileLayer::Finite(layer) => {
            for (x, y) in area(layer.width(), layer.height()) {
                layer.get_tile_data(x, y).inspect(|tile| visit((x, y), tile));
            }
        }
        TileLayer::Infinite(layer) => {
            for ((column, row), chunk) in layer.chunk_data() {
                let (left, top) = (column * ChunkData::WIDTH as i32, row * ChunkData::HEIGHT as i32);
                for (x, y) in area(ChunkData::WIDTH, ChunkData::HEIGHT) {
                    chunk.get_tile_data(x, y).inspect(|tile| visit((left + x, top + y), tile));
                }
            }
        }
    }
}
