//! Hex maps from the Tiled editor (TMX). No image is ever needed, and a missing tileset costs only its tiles' names.

mod grid;
mod guess;
mod layers;
mod tilesets;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use roxmltree::Node;

use super::WIDEST;
use super::edit::Destination;
use super::format::Scenario;
use crate::files;
use crate::map::{Cell, Terrain};
use crate::model::CommandKind;
use crate::text::{capitalised, tidy};
use grid::Grid;

/// Tiled's id for a place with no tile.
pub const EMPTY: u32 = 0;

#[derive(Clone, Debug)]
pub struct TiledMap {
    name: String,
    size: (usize, usize),
    /// The tiles on each hex, from the bottom layer up.
    stacks: HashMap<Cell, Vec<u32>>,
    towns: Vec<(String, Cell)>,
    /// Each tile in use, by its global id.
    pub tiles: BTreeMap<u32, Tile>,
    /// What the designer should know of how it was read.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub name: String,
    pub uses: usize,
    /// None where nothing is known: the layer below then shows through, and under them all is clear ground.
    pub terrain: Option<Terrain>,
}

fn number<T: std::str::FromStr>(node: Node, name: &str) -> Option<T> {
    node.attribute(name)?.trim().parse().ok()
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    // Old versions of Tiled wrote a DOCTYPE.
    roxmltree::Document::parse_with_options(text, roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() })
}

impl TiledMap {
    pub fn open(path: &Path) -> Result<Self, String> {
        let bytes = files::read_up_to(path, |_| files::LARGEST_IMPORT).map_err(|error| error.to_string())?;
        Self::read(&String::from_utf8_lossy(&bytes), path).map_err(|cause| format!("{}: {cause}", path.display()))
    }

    fn read(text: &str, path: &Path) -> Result<Self, String> {
        let document = parse_xml(text)
            .map_err(|error| format!("This is not a TMX file ({error}). In Tiled, save the map as .tmx."))?;
        let map = document.root_element();
        if !map.has_tag_name("map") {
            return Err(format!("This is a <{}> and not a Tiled map. Choose a .tmx file.", map.tag_name().name()));
        }
        let (grid, mut notes) = (Grid::of(map)?, Vec::new());
        let found = layers::read(map, &grid)?;
        let placed = grid.place(found.stacks.keys().copied());
        let size = placed.size();
        if found.stacks.is_empty() || size.0.max(size.1) > WIDEST {
            return Err(format!(
                "The map has {} × {} hexes with tiles. It needs from 1 to {WIDEST} each way.",
                size.0, size.1
            ));
        }
        if grid.is_turned() {
            notes.push(
                "Its hexes have pointed tops, so it is turned a quarter to the left: its east is now north.".into(),
            );
        }
        let names = tilesets::Names::read(map, path.parent().unwrap_or(Path::new("")), &mut notes);
        let mut tiles = BTreeMap::new();
        for stack in found.stacks.values() {
            for &id in if stack.is_empty() { &[EMPTY][..] } else { stack } {
                tiles.entry(id).or_insert_with(|| names.describe(id, found.layer_of.get(&id))).uses += 1;
            }
        }
        // A map with no tile at all has only its towns to give, and they need land.
        let has_tiles = tiles.len() > 1;
        if let Some(empty) = tiles.get_mut(&EMPTY).filter(|_| has_tiles) {
            empty.terrain = Some(Terrain::Sea);
            notes.push("Where it has no tile there will be sea, unless tile 0 is given another terrain.".into());
        }
        let mut towns = Vec::new();
        for (name, position) in found.objects {
            match placed.cell(position).filter(|_| found.stacks.contains_key(&position)) {
                Some(cell) if towns.iter().all(|town: &(String, Cell)| town.1 != cell) => towns.push((name, cell)),
                Some(_) => notes.push(format!("\"{name}\" is left out: another town is in its hex.")),
                None => notes.push(format!("\"{name}\" is left out: it lies off the map.")),
            }
        }
        let stacks =
            found.stacks.into_iter().filter_map(|(position, stack)| Some((placed.cell(position)?, stack))).collect();
        let name = tidy(&path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " "));
        Ok(Self { name: capitalised(&name), size, stacks, towns, tiles, notes })
    }

    fn terrain_at(&self, cell: Cell) -> Terrain {
        // Restaggering leaves half-hex gaps along the top and bottom, which take after the hex next to them.
        let rows = [Some(cell.row), cell.row.checked_add(1), cell.row.checked_sub(1)];
        let stack = rows.into_iter().flatten().find_map(|row| self.stacks.get(&Cell::new(cell.col, row)));
        let known = |id: &u32| self.tiles.get(id)?.terrain;
        match stack.map(Vec::as_slice) {
            None | Some([]) => known(&EMPTY),
            Some(stack) => stack.iter().rev().find_map(known),
        }
        .unwrap_or(Terrain::Clear)
    }

    /// A scenario that loads: with two towns at least, and a division for each of two sides. It has no roads yet.
    pub fn to_scenario(&self) -> Scenario {
        let (width, height) = (self.size.0.max(2), self.size.1);
        let mut scenario = Scenario::blank(0, 0, Terrain::Clear);
        if !self.name.is_empty() {
            scenario.name.clone_from(&self.name);
        }
        let cells = |row: usize| (0..width).map(move |col| Cell::new(col as u16, row as u16));
        scenario.map.terrain =
            (0..height).map(|row| cells(row).map(|cell| self.terrain_at(cell).letter()).collect()).collect();
        for (name, cell) in &self.towns {
            scenario.map.add_town(*cell, Some(name), None);
        }
        for side in 0..2 {
            let name = scenario.sides[side].name.clone();
            if self.towns.len() < 2 {
                // A camp on land, a quarter of the way in from its side's edge.
                let wanted = Cell::new((width * (1 + 2 * side) / 4) as u16, height as u16 / 2);
                let free =
                    (0..height).flat_map(cells).filter(|&cell| scenario.map.towns.iter().all(|town| town.at != cell));
                let site = free.min_by_key(|&cell| (self.terrain_at(cell) == Terrain::Sea, cell.distance(wanted)));
                site.map(|site| scenario.map.add_town(site, Some(&format!("{name} Camp")), Some(name.clone())));
            }
        }
        for side in 0..2 {
            scenario.add_command(Destination { side, command: None }, CommandKind::Infantry);
            scenario.sides[side].rename_command(0, &format!("{} Infantry", ["Blue", "Red"][side]));
        }
        let afloat: Vec<Cell> =
            scenario.map.towns.iter().map(|town| town.at).filter(|&at| self.terrain_at(at) == Terrain::Sea).collect();
        scenario.map.paint(afloat, Terrain::Clear);
        scenario
    }
}
