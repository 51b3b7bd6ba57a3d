//! Hexes, terrain, towns and roads (W1, W2). Only which roads are closed changes during a game.

mod cell;
mod closures;
mod detail;
mod features;
mod nearby;
mod route_book;
mod route_choice;
mod routes;
mod terrain;
mod waters;

use std::collections::HashMap;
use std::ops::Index;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub use cell::Cell;
pub use closures::{Closure, Closures};
pub use detail::{Feature, HIGHEST_LEVEL, Scenery};
pub use features::{Area, City, Exit, Leg, Region, River, RoadClass, Town};
pub use nearby::Nearby;
pub use route_book::RouteBooks;
pub use route_choice::RouteChoice;
pub use routes::RouteTree;
pub use terrain::Terrain;
pub use waters::Water;

use crate::text::{Spellings, fold};

/// Declares a stable id that is a position in a list.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($number:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub $number);

        impl $name {
            pub fn at(index: usize) -> Self {
                Self(index as $number)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

id!(
    /// Towns in the scenario's order, then halting places. R5 breaks ties by this order.
    TownId(u32)
);
id!(LegId(u32));

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub width: u16,
    pub height: u16,
    pub regions: Vec<Region>,
    /// Those that players may see.
    pub areas: Vec<Area>,
    terrain: Vec<Terrain>,
    heights: Vec<u8>,
    features: Vec<Option<Feature>>,
    rivers: Vec<River>,
    towns: Vec<Town>,
    legs: Vec<Leg>,
    /// For each town, sorted by the town at the far end.
    exits: Vec<Vec<Exit>>,
    /// Row by row, whether a hex has a town, river or road, so that searches seldom need the tables below.
    marked: Vec<bool>,
    town_cells: FxHashMap<Cell, TownId>,
    town_names: HashMap<String, TownId>,
    /// Made when a name is first not found.
    spellings: OnceLock<Spellings>,
    river_cells: FxHashMap<Cell, usize>,
    navigable: FxHashSet<Cell>,
    /// Each step with the current of a navigable river.
    downstream: FxHashSet<(Cell, Cell)>,
    road_cells: FxHashSet<Cell>,
    /// For two neighbouring hexes, the lesser first, the legs that run from one to the other.
    road_steps: FxHashMap<(Cell, Cell), Vec<LegId>>,
    closures: Closures,
}

impl Map {
    /// `terrain` runs row by row.
    pub fn new(width: u16, height: u16, terrain: Vec<Terrain>) -> Self {
        Self { width, height, marked: vec![false; terrain.len()], terrain, ..Self::default() }
    }

    /// With no ground, for finding which roads cross a river.
    pub fn of_rivers(rivers: &[River]) -> Self {
        let mut map = Self::default();
        rivers.iter().for_each(|river| map.add_river(river.clone()));
        map
    }

    fn place_of(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col))
    }

    fn mark(&mut self, cell: Cell) {
        if let Some(marked) = self.place_of(cell).and_then(|place| self.marked.get_mut(place)) {
            *marked = true;
        }
    }

    fn is_bare(&self, cell: Cell) -> bool {
        self.place_of(cell).and_then(|place| self.marked.get(place)) == Some(&false)
    }

    pub fn add_river(&mut self, river: River) {
        self.river_cells.extend(river.cells().map(|cell| (cell, self.rivers.len())));
        river.cells().for_each(|cell| self.mark(cell));
        self.add_waterway(&river);
        self.rivers.push(river);
    }

    pub fn add_town(&mut self, town: Town) -> TownId {
        let id = TownId::at(self.towns.len());
        self.town_cells.entry(town.cell).or_insert(id);
        self.town_names.entry(fold(&town.name)).or_insert(id);
        self.spellings.take();
        self.mark(town.cell);
        self.towns.push(town);
        self.exits.push(Vec::new());
        id
    }

    pub fn add_leg(&mut self, leg: Leg) {
        let id = LegId::at(self.legs.len());
        self.road_cells.extend(&leg.cells);
        leg.cells.iter().for_each(|&cell| self.mark(cell));
        self.legs.push(leg);
        self.add_exits(id);
        self.add_steps(id);
    }

    fn add_exits(&mut self, id: LegId) {
        let leg = &self.legs[id.index()];
        for end in leg.ends {
            let exits = &mut self.exits[end.index()];
            exits.push(Exit { to: leg.other_end(end), leg: id });
            exits.sort();
        }
    }

    fn add_steps(&mut self, id: LegId) {
        for step in self.legs[id.index()].cells.windows(2) {
            self.road_steps.entry((step[0].min(step[1]), step[0].max(step[1]))).or_default().push(id);
        }
    }

    /// Whether the two differ in nothing but terrain.
    pub fn has_the_ways_of(&self, other: &Self) -> bool {
        (self.width, self.height, &self.rivers, &self.towns, &self.legs)
            == (other.width, other.height, &other.rivers, &other.towns, &other.legs)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.col < self.width && cell.row < self.height
    }

    /// Off the map there is only sea.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.place_of(cell).map_or(Terrain::Sea, |place| self.terrain[place])
    }

    pub fn is_land(&self, cell: Cell) -> bool {
        !self.terrain(cell).is_water()
    }

    pub fn is_coast(&self, cell: Cell) -> bool {
        self.is_land(cell) && self.neighbours(cell).any(|next| !self.is_land(next))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |col| Cell::new(col, row)))
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.around().into_iter().flatten().filter(|&next| self.contains(next))
    }

    pub fn rivers(&self) -> &[River] {
        &self.rivers
    }

    pub fn river_at(&self, cell: Cell) -> Option<&River> {
        if self.is_bare(cell) { None } else { self.river_cells.get(&cell).map(|&index| &self.rivers[index]) }
    }

    pub fn has_a_river_in(&self, cells: &[Cell]) -> bool {
        cells.iter().any(|&cell| self.river_at(cell).is_some())
    }

    /// Whether a straight road has to cross a river. One in the hex of an end does not count.
    pub fn has_a_river_between(&self, from: Cell, to: Cell) -> bool {
        matches!(&from.line_to(to)[..], [_, between @ .., _] if self.has_a_river_in(between))
    }

    pub fn has_road(&self, cell: Cell) -> bool {
        self.road_cells.contains(&cell)
    }

    pub fn legs_along(&self, from: Cell, to: Cell) -> &[LegId] {
        if self.is_bare(to) || self.is_bare(from) {
            return &[];
        }
        self.road_steps.get(&(from.min(to), from.max(to))).map_or(&[], Vec::as_slice)
    }

    pub fn is_edge(&self, cell: Cell) -> bool {
        self.contains(cell) && self.neighbours(cell).count() < 6
    }

    /// Z1, without the centre. A hex may be listed twice. `barred` hexes, the enemy's, hide those behind them.
    pub fn zone_of_control(&self, centre: Cell, barred: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let ring = |cell| self.neighbours(cell).filter(|&next| self.is_land(next));
        let open = |&cell: &Cell| !self.terrain(cell).blocks_sight();
        let gaps = ring(centre).filter(open).filter(|&cell| !barred(cell));
        let second = gaps.flat_map(ring).filter(|cell| cell.distance(centre) == 2).filter(open);
        ring(centre).chain(second).collect()
    }

    pub fn city_at(&self, cell: Cell) -> Option<TownId> {
        self.town_at(cell).filter(|&town| self[town].city.is_some())
    }

    pub fn cities(&self) -> impl Iterator<Item = (TownId, City)> {
        self.towns().filter_map(|(id, town)| Some((id, town.city?)))
    }

    pub fn towns(&self) -> impl ExactSizeIterator<Item = (TownId, &Town)> {
        self.towns.iter().enumerate().map(|(index, town)| (TownId::at(index), town))
    }

    pub fn legs(&self) -> impl ExactSizeIterator<Item = (LegId, &Leg)> {
        self.legs.iter().enumerate().map(|(index, leg)| (LegId::at(index), leg))
    }

    pub fn town_at(&self, cell: Cell) -> Option<TownId> {
        if self.is_bare(cell) { None } else { self.town_cells.get(&cell).copied() }
    }

    pub fn town_named(&self, name: &str) -> Option<TownId> {
        self.town_names.get(&fold(name)).copied()
    }

    /// For a name that is no town's exactly.
    pub fn spellings(&self) -> &Spellings {
        self.spellings.get_or_init(|| Spellings::of(self.town_names()))
    }

    pub fn town_names(&self) -> impl Iterator<Item = &str> {
        self.towns.iter().map(|town| town.name.as_str())
    }

    pub fn exits(&self, town: TownId) -> &[Exit] {
        &self.exits[town.index()]
    }

    pub fn leg_between(&self, from: TownId, to: TownId) -> Option<LegId> {
        self.exits(from).iter().find(|exit| exit.to == to).map(|exit| exit.leg)
    }

    /// The town's name, or the hex's number in open country.
    pub fn place_name(&self, cell: Cell) -> String {
        self.town_at(cell).map_or_else(|| format!("hex {cell}"), |town| self[town].name.clone())
    }

    pub fn leg_name(&self, leg: LegId) -> String {
        let [from, to] = self[leg].ends;
        format!("{}–{}", self[from].name, self[to].name)
    }
}

impl Index<TownId> for Map {
    type Output = Town;

    fn index(&self, town: TownId) -> &Town {
        &self.towns[town.index()]
    }
}

impl Index<LegId> for Map {
    type Output = Leg;

    fn index(&self, leg: LegId) -> &Leg {
        &self.legs[leg.index()]
    }
}
