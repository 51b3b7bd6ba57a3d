//! Tile layers in every encoding, and named objects.

use std::collections::HashMap;
use std::io::Read;

use base64::Engine;
use roxmltree::Node;

use super::grid::{Grid, Position};
use super::{EMPTY, children, number};
use crate::scenario::WIDEST;
use crate::text::tidy;

/// The top four bits of an id say how the tile is flipped or turned.
const ID_BITS: u32 = 0x0fff_ffff;
const FARTHEST: i32 = 100_000_000;

#[derive(Default)]
pub struct Found {
    /// Every place within the map's bounds, with its tiles from the bottom up.
    pub stacks: HashMap<Position, Vec<u32>>,
    /// The first layer on which each tile is used.
    pub layer_of: HashMap<u32, String>,
    pub objects: Vec<(String, Position)>,
}

pub fn read(map: Node, grid: &Grid) -> Result<Found, String> {
    let mut found = Found::default();
    let visible = |node: &Node| {
        node.ancestors().all(|above| above.attribute("visible") != Some("0") && !above.has_tag_name("tileset"))
    };
    for node in map.descendants().filter(visible) {
        let name = tidy(node.attribute("name").unwrap_or_default());
        match node.tag_name().name() {
            "layer" => found.add_layer(map, node, &name).map_err(|cause| {
                format!("The layer \"{name}\" cannot be read: {cause}. Save the map again from Tiled.")
            })?,
            "object" if !name.is_empty() => found.objects.push((name, middle_of(node, grid))),
            _ => {}
        }
    }
    let (from, to) = if map.attribute("infinite") == Some("1") {
        let used = || found.stacks.keys().copied();
        let corner = |pick: fn(i32, i32) -> i32| used().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
        corner(i32::min).zip(corner(i32::max)).unwrap_or(((0, 0), (-1, -1)))
    } else {
        let last = |name| {
            number::<u16>(map, name)
                .map(|size| i32::from(size) - 1)
                .ok_or(format!("The map has no usable {name}. Save it again from Tiled."))
        };
        ((0, 0), (last("width")?, last("height")?))
    };
    if (to.0 - from.0).max(to.1 - from.1) >= WIDEST as i32 {
        return Err(format!(
            "The map is {} × {} tiles, and the most is {WIDEST} each way. Crop it in Tiled.",
            to.0 - from.0 + 1,
            to.1 - from.1 + 1
        ));
    }
    for position in (from.1..=to.1).flat_map(|y| (from.0..=to.0).map(move |x| (x, y))) {
        found.stacks.entry(position).or_default();
    }
    Ok(found)
}

impl Found {
    fn add_layer(&mut self, map: Node, layer: Node, name: &str) -> Result<(), String> {
        let Some(data) = children(layer, "data").next() else { return Ok(()) };
        let chunks: Vec<Node> = children(data, "chunk").collect();
        let blocks = if chunks.is_empty() && map.attribute("infinite") != Some("1") {
            vec![(data, layer)]
        } else {
            chunks.into_iter().map(|chunk| (chunk, chunk)).collect()
        };
        for (block, sized) in blocks {
            let size = |name| {
                number::<u16>(sized, name)
                    .or(number(map, name))
                    .map(usize::from)
                    .filter(|&size| size <= WIDEST)
                    .ok_or(format!("its {name} is missing or above {WIDEST}"))
            };
            let (width, height) = (size("width")?, size("height")?);
            let [left, top] = ["x", "y"].map(|name| number(block, name).unwrap_or(0i32).clamp(-FARTHEST, FARTHEST));
            let ids = ids(data, block, width * height)?;
            if ids.len() != width * height {
                return Err(format!("it has {} tiles where {width} × {height} belong", ids.len()));
            }
            for (nth, id) in ids.into_iter().map(|id| id & ID_BITS).enumerate().filter(|tile| tile.1 != EMPTY) {
                self.stacks.entry((left + (nth % width) as i32, top + (nth / width) as i32)).or_default().push(id);
                self.layer_of.entry(id).or_insert_with(|| name.into());
            }
        }
        Ok(())
    }
}

fn ids(data: Node, block: Node, expected: usize) -> Result<Vec<u32>, String> {
    let text: String = block.text().unwrap_or_default().split_whitespace().collect();
    match data.attribute("encoding") {
        None => Ok(children(block, "tile").map(|tile| number(tile, "gid").unwrap_or(EMPTY)).collect()),
        Some("csv") => text
            .split_terminator(',')
            .map(|id| id.parse().map_err(|_| format!("\"{id}\" is not a tile's number")))
            .collect(),
        Some("base64") => {
            let packed = base64::engine::general_purpose::STANDARD
                .decode(text)
                .map_err(|error| format!("its base64 is broken ({error})"))?;
            let stream: Box<dyn Read> = match data.attribute("compression").unwrap_or_default() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(
                    ruzstd::decoding::StreamingDecoder::new(&packed[..])
                        .map_err(|error| format!("its zstd is broken ({error})"))?,
                ),
                other => return Err(format!("its compression, \"{other}\", is unknown")),
            };
            let mut bytes = Vec::new();
            stream
                .take(4 * expected as u64 + 4)
                .read_to_end(&mut bytes)
                .map_err(|error| format!("it does not unpack ({error})"))?;
            Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        Some(other) => Err(format!("its encoding, \"{other}\", is unknown")),
    }
}

fn middle_of(object: Node, grid: &Grid) -> Position {
    let pixels = |node: Node, name| number::<f64>(node, name).filter(|value| value.is_finite()).unwrap_or(0.0);
    let offset = |name| object.ancestors().map(|above| pixels(above, name)).sum::<f64>();
    // A tile object hangs up from its corner, and a shape down.
    let downward = if object.has_attribute("gid") { -0.5 } else { 0.5 };
    grid.position_at(
        pixels(object, "x") + offset("offsetx") + pixels(object, "width") / 2.0,
        pixels(object, "y") + offset("offsety") + pixels(object, "height") * downward,
    )
}
