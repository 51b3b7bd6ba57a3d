//! Everything that a map's tilesets call their tiles.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use roxmltree::Node;

use super::guess::guess;
use super::{EMPTY, Tile, children, number, parse_xml};

#[derive(Default)]
pub struct Names {
    /// By the global id of the first tile.
    sets: BTreeMap<u32, String>,
    /// By global id, the most telling first.
    tiles: HashMap<u32, Vec<String>>,
}

fn stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |parts| parts.0).to_owned()
}

impl Names {
    pub fn read(map: Node, folder: &Path, notes: &mut Vec<String>) -> Self {
        let mut names = Self::default();
        for set in children(map, "tileset") {
            let first = number(set, "firstgid").unwrap_or(1);
            let Some(source) = set.attribute("source") else {
                names.add(first, set);
                continue;
            };
            names.sets.insert(first, stem(source));
            let text = Some(folder.join(source.replace('\\', "/")))
                .filter(|path| path.is_file())
                .and_then(|path| std::fs::read_to_string(&path).ok());
            match text.as_deref().map(parse_xml) {
                Some(Ok(document)) => names.add(first, document.root_element()),
                _ => notes.push(format!("The tileset \"{source}\" is missing or is not a .tsx file, so its tiles have no names to guess from.")),
            }
        }
        names
    }

    fn add(&mut self, first: u32, set: Node) {
        self.sets.insert(first, set.attribute("name").unwrap_or_default().into());
        let mut add = |local: Option<u32>, names: Vec<String>| {
            local.into_iter().for_each(|local| {
                self.tiles
                    .entry(first.saturating_add(local))
                    .or_default()
                    .extend(names.iter().filter(|name| !name.is_empty()).cloned())
            });
        };
        for tile in children(set, "tile") {
            let classes = ["class", "type"].into_iter().filter_map(|name| tile.attribute(name)).map(str::to_owned);
            // A property says something in its value, or if it is a tick in its name.
            let properties =
                children(tile, "properties").flat_map(|list| list.descendants()).filter_map(|property| match property
                    .attribute("type")
                {
                    None | Some("string") => property.attribute("value"),
                    Some("bool") if property.attribute("value") == Some("true") => property.attribute("name"),
                    Some(_) => None,
                });
            let images = children(tile, "image").filter_map(|image| image.attribute("source")).map(stem);
            add(number(tile, "id"), classes.chain(properties.map(str::to_owned)).chain(images).collect());
        }
        for terrain_set in set.descendants().filter(|node| node.has_tag_name("wangset")) {
            let colours: Vec<&str> =
                children(terrain_set, "wangcolor").map(|colour| colour.attribute("name").unwrap_or_default()).collect();
            for tile in children(terrain_set, "wangtile") {
                let used = tile
                    .attribute("wangid")
                    .unwrap_or_default()
                    .split(',')
                    .filter_map(|colour| colour.trim().parse::<usize>().ok()?.checked_sub(1));
                add(
                    number(tile, "tileid"),
                    used.filter_map(|colour| colours.get(colour)).take(1).map(|&name| name.to_owned()).collect(),
                );
            }
        }
    }

    pub fn describe(&self, id: u32, layer: Option<&String>) -> Tile {
        if id == EMPTY {
            return Tile { name: "no tile".into(), uses: 0, terrain: None };
        }
        let (own, set) = (self.tiles.get(&id).map_or(&[][..], Vec::as_slice), self.sets.range(..=id).next_back());
        let guessed = own.iter().find_map(|name| Some((name, guess(name)?)));
        let unnamed = || set.map_or(format!("tile {id}"), |(first, set)| format!("{set}, tile {}", id - first));
        // Only a tile with no name of its own is judged by its tileset's or its layer's.
        let by_company =
            || set.map(|set| set.1).into_iter().chain(layer).filter(|_| own.is_empty()).find_map(|name| guess(name));
        Tile {
            name: guessed.map(|guessed| guessed.0).or(own.first()).cloned().unwrap_or_else(unnamed),
            uses: 0,
            terrain: guessed.map(|guessed| guessed.1).or_else(by_company),
        }
    }
}
