//! Checks and builds the terrain, rivers, towns and roads.

use std::collections::HashSet;

use super::battle::WIDEST_FIELD;
use super::{detail, side, town};
use crate::map::{Cell, Leg, Map, Region, River, RouteTree, Terrain, Town, TownId};
use crate::model::{Rules, SideId};
use crate::scenario::edit::WhichMap;
use crate::scenario::format::{self, Place, Scenario};
use crate::scenario::frame::Frame;
use crate::scenario::problem::{Problems, Spot};
use crate::text::{count, tidy};

pub const WIDEST: usize = 1000;
/// A leg longer than this many times the map's scale draws a warning.
const VERY_LONG: u32 = 2;
const MOST_BENDS: usize = 200;
const MOST_REGIONS: usize = 500;

/// One of the scenario's maps, and the owner of each of its towns.
pub fn build(source: &Scenario, on: WhichMap, rules: &Rules, problems: &mut Problems) -> (Map, Vec<Option<SideId>>) {
    let written = source.map_of(on);
    let spot = on.spot();
    let widest = if on == WhichMap::Main { WIDEST } else { WIDEST_FIELD };
    let map = terrain(&written.terrain, widest, &spot.field("terrain"), problems);
    // Terrain of the wrong size has been reported, and a stand-in has taken its place.
    let has_detail = written.terrain.len() == usize::from(map.height);
    let map = if has_detail { detail::add(map, written, source.is_fought_on(on), &spot, problems) } else { map };
    let mut builder = Builder { source, on, rules, problems, map, owners: Vec::new(), names: HashSet::new() };
    builder.problems.read(written.frame.map_or(Ok(()), Frame::check), spot.field("frame"));
    builder.rivers(&written.rivers, &spot.field("rivers"));
    builder.regions(&written.regions, &spot.field("regions"));
    for (index, town) in written.towns.iter().enumerate() {
        builder.town(town, &spot.field("towns").item(index));
    }
    for (index, road) in written.roads.iter().enumerate() {
        builder.road(index, road, &spot.field("roads").item(index));
    }
    // On a battlefield, roads need neither join every village nor be a day long.
    if source.is_fought_on(on) {
        detail::check_fords(&builder.map, &spot, builder.problems);
    } else {
        builder.check_connected(&spot.field("towns"));
        detail::warn_on_a_campaign_map(written, &spot, builder.problems);
    }
    (builder.map, builder.owners)
}

fn terrain(rows: &[String], widest: usize, spot: &Spot, problems: &mut Problems) -> Map {
    let lengths: Vec<usize> = rows.iter().map(|row| row.trim().chars().count()).collect();
    // Most rows are right, so the median is the width that was meant.
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let width = sorted.get(sorted.len() / 2).copied().unwrap_or_default();
    if !(1..=widest).contains(&width) || rows.len() > widest {
        let message = format!("The map is {width} × {} hexes. Make each side from 1 to {widest}.", rows.len());
        problems.error(spot.clone(), message);
        return Map::new(widest as u16, widest as u16, vec![Terrain::Clear; widest * widest]);
    }
    let mut terrain = Vec::with_capacity(width * rows.len());
    for (index, (row, &length)) in rows.iter().zip(&lengths).enumerate() {
        if length != width {
            let mend =
                if length < width { format!("Add {}", width - length) } else { format!("Remove {}", length - width) };
            let message = format!("Terrain row {index} has {length} letters, and the others {width}. {mend}.");
            problems.error(spot.item(index), message);
        }
        let unknown = |letter: char| !letter.is_whitespace() && Terrain::from_letter(letter).is_none();
        let inner_space = row.trim().chars().position(char::is_whitespace).map(|at| (at, ' '));
        if let Some((column, letter)) = row.chars().enumerate().find(|&(_, letter)| unknown(letter)).or(inner_space) {
            let key = Terrain::ALL.map(|terrain| format!("{} {}", terrain.letter(), terrain.name())).join(", ");
            let message = format!("\"{letter}\" is not a terrain letter. Use one of: {key}.");
            problems.error(spot.item(index).item(column), message);
        }
        let letters = row.trim().chars().take(width);
        terrain.extend(letters.map(|letter| Terrain::from_letter(letter).unwrap_or(Terrain::Clear)));
        terrain.resize(width * (index + 1), Terrain::Clear);
    }
    Map::new(width as u16, rows.len() as u16, terrain)
}

/// The hex of a town, or a hex that is checked to be land.
pub fn cell_on_land(map: &Map, place: &Place, what: &str, spot: Spot, problems: &mut Problems) -> Option<Cell> {
    match *place {
        Place::Town(ref name) => town(map, name, spot, problems).map(|town| map[town].cell),
        Place::Hex(col, row) => Some(Cell::new(col, row)).filter(|&cell| on_land(map, cell, what, spot, problems)),
    }
}

/// Checks that something stands on the map and on land.
fn on_land(map: &Map, cell: Cell, what: &str, spot: Spot, problems: &mut Problems) -> bool {
    if !map.contains(cell) {
        problems.error(spot, off_the_map(map, cell, what));
    } else if !map.is_land(cell) {
        let message = format!("{what} is in the sea at ({}, {}). Move it, or make that hex land.", cell.col, cell.row);
        problems.error(spot, message);
    }
    map.is_land(cell)
}

fn off_the_map(map: &Map, cell: Cell, what: &str) -> String {
    let (cols, rows) = (map.width - 1, map.height - 1);
    let Cell { col, row } = cell;
    format!("{what} is off the map at ({col}, {row}). Columns run from 0 to {cols} and rows from 0 to {rows}.")
}

pub fn unnamed_halt([from, to]: [&str; 2], number: usize) -> String {
    format!("{from}-{to} {number}")
}

struct Builder<'a> {
    source: &'a Scenario,
    on: WhichMap,
    rules: &'a Rules,
    problems: &'a mut Problems,
    map: Map,
    owners: Vec<Option<SideId>>,
    names: HashSet<String>,
}

impl Builder<'_> {
    fn regions(&mut self, regions: &[Region], spot: &Spot) {
        if self.source.is_fought_on(self.on) && !regions.is_empty() {
            let message = "Only a campaign's map has regions. Name a place on a battlefield with a signpost.";
            return self.problems.warn(spot.clone(), message);
        } else if regions.len() > MOST_REGIONS {
            let message = format!("There are {} regions. Keep at most {MOST_REGIONS}.", regions.len());
            return self.problems.error(spot.clone(), message);
        }
        for (index, region) in regions.iter().enumerate() {
            let (spot, name) = (spot.item(index), tidy(&region.name));
            let astray = [("from", region.from), ("to", region.to)].into_iter().find(|end| !self.map.contains(end.1));
            if let Some((field, cell)) = astray {
                self.problems.error(spot.field(field), off_the_map(&self.map, cell, "The region"));
            } else if name.is_empty() || region.from == region.to {
                self.problems.warn(spot, "A region needs a name, and two hexes to spread it between. It is not shown.");
            } else {
                self.map.regions.push(Region { name, ..region.clone() });
            }
        }
    }

    fn rivers(&mut self, rivers: &[River], spot: &Spot) {
        for (index, river) in rivers.iter().enumerate() {
            let spot = spot.item(index).field("through");
            match river.through.iter().position(|&cell| !self.map.contains(cell)) {
                Some(at) => self.problems.error(spot.item(at), off_the_map(&self.map, river.through[at], "The river")),
                None if river.through.len() < 2 => {
                    self.problems.error(spot, "A river needs at least two points. Add one.")
                }
                None => {
                    let mouth = self.map.navigable_reach(river).first().copied();
                    let joins_another =
                        |mouth| rivers.iter().any(|other| other != river && other.cells().any(|cell| cell == mouth));
                    if mouth.is_some_and(|mouth| !self.map.is_coast(mouth) && !joins_another(mouth)) {
                        let message = "It is navigable, but reaches neither the sea nor another river. Draw it to one.";
                        self.problems.warn(spot, message);
                    }
                    self.map.add_river(River { name: tidy(&river.name), ..river.clone() })
                }
            }
        }
    }

    fn town(&mut self, town: &format::Town, spot: &Spot) {
        let name = self.problems.new_name(&mut self.names, spot.field("name"), "town", &town.name);
        if town.signpost && !self.source.is_fought_on(self.on) {
            self.problems.error(spot.field("signpost"), "Only a battlefield has signposts. Make it a town.");
        }
        if town.owner.is_some() && self.on != WhichMap::Main {
            self.problems.error(spot.field("owner"), "Nobody owns a place on a battlefield. Remove the owner.");
        }
        // Two roads may leave a field by one hex, and one may leave it on a causeway.
        let stands_anywhere = town.signpost && self.map.contains(town.at);
        if !stands_anywhere && on_land(&self.map, town.at, &name, spot.field("at"), self.problems) {
            if let Some(other) = self.map.town_at(town.at) {
                let message = format!("{name} is in the same hex as {}. Move one.", self.map[other].name);
                self.problems.error(spot.field("at"), message);
            }
            if town.port && !self.map.is_coast(town.at) && self.map.river_at(town.at).is_none() {
                self.problems
                    .warn(spot.field("port"), format!("{name} is a port on neither coast nor river. Move it to one."));
            }
        }
        if let Some(city) = town.city {
            self.problems.within(spot.field("city").field("walls"), "The walls", city.walls, 0..=9);
            self.problems.within(spot.field("city").field("stores"), "The stores", city.stores, 0..=4);
        }
        let owner = |name: &String| side(&self.source.sides, name, spot.field("owner"), self.problems);
        self.owners.push(town.owner.as_ref().and_then(owner));
        self.map.add_town(Town { name, cell: town.at, city: town.city, port: town.port, halt: town.signpost });
    }

    fn road(&mut self, index: usize, road: &format::Road, spot: &Spot) {
        let between = spot.field("between");
        let from = town(&self.map, &road.between.0, between.item(0), self.problems);
        let to = town(&self.map, &road.between.1, between.item(1), self.problems);
        self.problems.within(spot.field("legs"), "The number of legs", road.legs.0, 1..=255);
        if let Some(capacity) = road.capacity {
            self.problems.within(spot.field("capacity"), "The capacity", capacity, 1..=u16::MAX.into());
        }
        let Some((from, to)) = from.zip(to) else { return };
        if from == to {
            return self.problems.error(between, "This road ends where it begins. Name two different towns.");
        }
        if road.legs.0 == 1 && self.map.leg_between(from, to).is_some() {
            let message = "These towns already have a road. Keep one, and give it a \"capacity\" if it needs more.";
            return self.problems.error(between, message);
        }
        if !self.map.contains(self.map[from].cell) || !self.map.contains(self.map[to].cell) {
            return;
        }
        let bends = &road.via[..];
        if bends.len() > MOST_BENDS {
            let message = format!("The road has {} bends, and the most is {MOST_BENDS}. Remove some.", bends.len());
            return self.problems.error(spot.field("via"), message);
        } else if let Some(at) = bends.iter().position(|&cell| !self.map.contains(cell)) {
            return self.problems.error(spot.field("via").item(at), off_the_map(&self.map, bends[at], "The bend"));
        }
        let cells = Cell::line_through(&[&[self.map[from].cell], bends, &[self.map[to].cell]].concat());
        if !self.source.is_fought_on(self.on) {
            self.check_course(road, &cells, spot);
        }
        if let Some(halts) = self.halts(road, [from, to], &cells, spot) {
            self.lay_legs(index, road, &[vec![(from, 0)], halts, vec![(to, cells.len() - 1)]].concat(), &cells);
        }
    }

    fn check_course(&mut self, road: &format::Road, cells: &[Cell], spot: &Spot) {
        let name = road.title();
        let (hexes, scale) = (cells.len() as u32 - 1, u32::from(self.source.hexes_per_leg.0.max(1)));
        if hexes > VERY_LONG * scale * u32::from(road.legs.0) {
            let mend = format!("Give it \"legs: {}\" or raise \"hexes_per_leg\".", hexes.div_ceil(scale));
            self.problems.warn(spot.clone(), format!("{name} is {hexes} hexes long, and a leg is {scale}. {mend}"));
        }
        let between = cells.get(1..cells.len() - 1).unwrap_or_default();
        if let Some(town) = between.iter().find_map(|&cell| self.map.town_at(cell)) {
            let town = &self.map[town].name;
            let message =
                format!("{name} crosses the hex of {town} without stopping. Make it two roads that meet there.");
            self.problems.warn(spot.clone(), message);
        }
        if between.iter().any(|&cell| !self.map.is_land(cell)) {
            self.problems.warn(
                spot.clone(),
                format!("{name} crosses the sea or a lake. Bend it, or take it round by another town."),
            );
        }
        if road.broken && !road.river {
            self.problems.warn(spot.field("broken"), format!("{name} has no bridge to be broken. Take that out."));
        }
        // A town on a river may lie on either bank, so there the flag is taken at its word.
        if road.river && !self.map.has_a_river_in(cells) {
            let message = format!("{name} has \"river: true\" but meets no river. Remove the flag, or draw the river.");
            self.problems.warn(spot.field("river"), message);
        } else if !road.river && self.map.has_a_river_in(between) {
            let message = format!("{name} crosses a river. Add \"river: true\" to halve its capacity.");
            self.problems.warn(spot.field("river"), message);
        }
    }

    /// W2: adds a road's halting places, evenly spaced, and returns each with its place among the road's hexes.
    fn halts(
        &mut self,
        road: &format::Road,
        ends: [TownId; 2],
        cells: &[Cell],
        spot: &Spot,
    ) -> Option<Vec<(TownId, usize)>> {
        let (legs, last) = (usize::from(road.legs.0.max(1)), cells.len() - 1);
        if road.halts.len() >= legs {
            let [legs, halts] = [count(legs, "leg"), count(legs - 1, "halting place")];
            let message = format!("A road of {legs} has {halts}. Raise \"legs\" or remove a name.");
            self.problems.error(spot.field("halts"), message);
        }
        let owner = self.owners[ends[0].index()].filter(|&owner| self.owners[ends[1].index()] == Some(owner));
        let mut halts: Vec<(TownId, usize)> = Vec::new();
        for number in 1..legs {
            let free =
                (halts.last().map_or(0, |halt| halt.1) + 1..last).filter(|&at| self.map.town_at(cells[at]).is_none());
            let Some(at) = free.min_by_key(|at| (2 * at * legs).abs_diff(2 * number * last)) else {
                self.problems
                    .error(spot.field("legs"), format!("{legs} legs do not fit in a road of {last} hexes. Use fewer."));
                return None;
            };
            let unnamed = || unnamed_halt(ends.map(|end| self.map[end].name.as_str()), number);
            let name = road.halts.get(number - 1).filter(|name| !name.is_empty()).cloned().unwrap_or_else(unnamed);
            let name = self.problems.new_name(&mut self.names, spot.field("halts").item(number - 1), "town", &name);
            self.owners.push(owner);
            halts.push((self.map.add_town(Town { name, cell: cells[at], city: None, port: false, halt: true }), at));
        }
        Some(halts)
    }

    fn lay_legs(&mut self, index: usize, road: &format::Road, stops: &[(TownId, usize)], cells: &[Cell]) {
        let wet = |leg: &[(TownId, usize)]| self.map.has_a_river_in(&cells[leg[0].1 + 1..=leg[1].1]);
        let mut bridges: Vec<bool> = stops.windows(2).map(|leg| road.river && wet(leg)).collect();
        if road.river && !bridges.contains(&true) {
            bridges[0] = true;
        }
        for (leg, bridge) in stops.windows(2).zip(bridges) {
            self.map.add_leg(Leg {
                ends: [leg[0].0, leg[1].0],
                class: road.class,
                bridge,
                road: index,
                capacity: road.capacity.unwrap_or(self.rules.road_capacity(road.class, bridge)),
                cells: cells[leg[0].1..=leg[1].1].to_vec(),
                bends: cells[leg[0].1..leg[1].1]
                    .iter()
                    .skip(1)
                    .copied()
                    .filter(|cell| road.via.contains(cell))
                    .collect(),
            });
        }
    }

    fn check_connected(&mut self, spot: &Spot) {
        let Some((first, _)) = self.map.towns().next() else {
            return self.problems.error(spot.clone(), "The map has no town. Add one for each side to start in.");
        };
        let ports: Vec<_> = self.map.towns().filter(|(_, town)| town.port).map(|(id, _)| id).collect();
        let by_land = RouteTree::new(&self.map, [first], |_| true);
        let has_port = ports.iter().any(|&port| by_land.legs_to(port).is_some());
        let tree = if has_port { RouteTree::new(&self.map, ports, |_| true) } else { by_land };
        if let Some((id, town)) = self.map.towns().find(|&(id, _)| tree.legs_to(id).is_none()) {
            let [from, to] = [&self.map[first].name, &town.name];
            let message = format!("No road leads from {from} to {to}. Add one, or give both a way to a port.");
            self.problems.warn(spot.item(id.index()), message);
        }
    }
}
