//! Everything that a map calls its tiles, and which of those names to believe.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use tiled::{Properties, PropertyValue, Tileset};

use super::Tile;
use super::guess::{terrains_in, terrains_of_one_tile, words};
use super::layers::LayerInUse;
use crate::map::Terrain;
use crate::text::tidy;

/// A property with one of these in its name says what the ground is, and not what is on it.
const TERRAIN_PROPERTIES: [&str; 3] = ["terrain", "biome", "ground"];

pub fn stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |parts| parts.0).to_owned()
}

/// What the name of a tileset or a layer says of all its tiles.
#[derive(Clone)]
struct SharedHint {
    /// How many tiles in use share it. The fewer, the more it tells.
    tiles: usize,
    terrains: Vec<Terrain>,
}

/// Each tile that the layers use, by its global id, with no uses counted yet.
pub fn describe(sets: &[Arc<Tileset>], first_ids: &[u32], layers: &[LayerInUse]) -> BTreeMap<u32, Tile> {
    let sets: BTreeMap<u32, &Arc<Tileset>> = first_ids.iter().copied().zip(sets).collect();
    let mut shared = BTreeMap::<u32, Vec<SharedHint>>::new();
    for layer in layers {
        let hint = SharedHint { tiles: layer.tiles.len(), terrains: terrains_in(&layer.name) };
        layer.tiles.iter().for_each(|&id| shared.entry(id).or_default().push(hint.clone()));
    }
    let mut tiles = BTreeMap::new();
    for (&first, set) in sets.iter().rev() {
        let in_set = shared.split_off(&first);
        let of_the_set = SharedHint { tiles: in_set.len(), terrains: terrains_in(&set.name) };
        let painted = terrain_set_names(set);
        for (id, mut hints) in in_set {
            let own = own_names(set, id - first, &painted);
            let telling =
                own.iter().map(|name| (name, terrains_of_one_tile(name))).find(|(_, found)| !found.is_empty());
            hints.push(of_the_set.clone());
            let (name, terrains) = match (telling, own.first()) {
                (Some((name, terrains)), _) => (name.clone(), terrains),
                // A tile called "house" is not grass for being in a tileset of that name.
                (None, Some(name)) => (name.clone(), Vec::new()),
                (None, None) if set.name.is_empty() => (format!("tile {id}"), most_telling(hints)),
                (None, None) => (format!("{}, tile {}", set.name, id - first), most_telling(hints)),
            };
            let terrain = if let [only] = terrains[..] { Some(only) } else { None };
            tiles.insert(id, Tile { name: tidy(&name), uses: 0, terrain });
        }
    }
    tiles
}

/// What all those that are shared by the fewest tiles agree on.
fn most_telling(mut hints: Vec<SharedHint>) -> Vec<Terrain> {
    hints.retain(|hint| !hint.terrains.is_empty());
    let fewest = hints.iter().map(|hint| hint.tiles).min();
    hints.retain(|hint| Some(hint.tiles) == fewest);
    let is_agreed = |terrain: &Terrain| !hints.is_empty() && hints.iter().all(|hint| hint.terrains.contains(terrain));
    Terrain::ALL.into_iter().filter(is_agreed).collect()
}

/// The most specific first.
fn own_names(set: &Tileset, id: u32, painted: &HashMap<u32, String>) -> Vec<String> {
    let mut names = Vec::new();
    if let Some(tile) = set.get_tile(id) {
        let is_of_terrain = |name: &str| words(name).iter().any(|word| TERRAIN_PROPERTIES.contains(&word.as_str()));
        let image = tile.image.as_ref().map(|image| image.source.to_string_lossy());
        names.extend([
            values(&tile.properties, &is_of_terrain).join(", "),
            tile.user_type.clone(),
            values(&tile.properties, &|name| !is_of_terrain(name)).join(", "),
        ]);
        // With no source it is the bare folder.
        names.extend(image.filter(|path| !path.ends_with(['/', '\\'])).map(|path| stem(&path)));
    }
    names.extend(painted.get(&id).cloned());
    names.retain(|name| !name.is_empty());
    names
}

/// A property says something in its value, or if it is a tick in its name.
fn values(properties: &Properties, is_meant: &dyn Fn(&str) -> bool) -> Vec<String> {
    let meant: BTreeMap<_, _> = properties.iter().filter(|(name, _)| is_meant(name)).collect();
    meant.into_iter().flat_map(|(name, value)| words_of(name, value)).filter(|value| !value.is_empty()).collect()
}

fn words_of(name: &str, value: &PropertyValue) -> Vec<String> {
    match value {
        PropertyValue::StringValue(value) => vec![value.clone()],
        PropertyValue::BoolValue(true) => vec![name.into()],
        PropertyValue::ClassValue { properties, .. } => values(properties, &|_| true),
        PropertyValue::ListValue(items) => items.iter().flat_map(|item| words_of(name, item)).collect(),
        _ => Vec::new(),
    }
}

/// For each tile of a terrain set, the terrain that covers most of it, or those that tie.
fn terrain_set_names(set: &Tileset) -> HashMap<u32, String> {
    let mut names = HashMap::new();
    for terrain_set in &set.wang_sets {
        for (&id, tile) in &terrain_set.wang_tiles {
            let mut parts = BTreeMap::<&str, usize>::new();
            for colour in tile.wang_id.0.into_iter().filter_map(|colour| usize::from(colour).checked_sub(1)) {
                if let Some(colour) = terrain_set.wang_colors.get(colour) {
                    *parts.entry(&colour.name).or_default() += 1;
                }
            }
            let most = parts.values().max().copied();
            let widest: Vec<&str> = parts.into_iter().filter(|part| Some(part.1) == most).map(|part| part.0).collect();
            if !widest.is_empty() {
                names.entry(id).or_insert_with(|| widest.join(", "));
            }
        }
    }
    names
}
