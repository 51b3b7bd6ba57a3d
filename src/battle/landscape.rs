//! T4: the field is the campaign hex and its neighbours, enlarged, with their roads, rivers and town.

use hexx::Hex;

use crate::map::{Cell, Leg, Map, River, Terrain, Town};
use crate::model::{Day, Dice, Draws, way_to};

pub const WIDTH: u16 = 30;
pub const HEIGHT: u16 = 20;
pub const MIDDLE: Cell = Cell::new(14, 10);
/// Field hexes from the middle of one campaign hex to the next.
const ENLARGEMENT: i32 = 11;
/// Field hexes from the middle of an island of one hex to its shore.
const ISLET: u32 = 12;
const PATCHES: usize = 46;
/// A road leaves the field toward where it is this many campaign hexes on.
const BEARING: usize = 4;
/// A river that runs through a town's hex passes this far to one side of it.
const BESIDE_THE_TOWN: Hex = Hex::new(2, 2);

/// The same place always gives the same field. Each road ends at a halting place named for where it leads.
pub fn make(campaign: &Map, site: Cell) -> Map {
    let mut field = Map::new(WIDTH, HEIGHT, terrain(campaign, site));
    let is_a_river_town = campaign.town_at(site).is_some() && campaign.river_at(site).is_some();
    let shift = if is_a_river_town { BESIDE_THE_TOWN } else { Hex::ZERO };
    for river in campaign.rivers() {
        let course: Vec<Hex> = river.cells().map(|cell| enlarged(site, cell) + shift).collect();
        let near =
            course.windows(2).filter(|reach| reach[0].unsigned_distance_to(MIDDLE.hex()) < 4 * ENLARGEMENT as u32);
        let mut wet: Vec<Option<Cell>> = near.flat_map(|reach| reach[0].line_to(reach[1])).map(on_the_field).collect();
        wet.dedup();
        for stretch in wet.split(Option::is_none).filter(|stretch| stretch.len() > 1) {
            let bends = stretch.iter().enumerate().filter(|(nth, _)| nth % 4 == 0 || nth + 1 == stretch.len());
            field.add_river(River { through: bends.filter_map(|(_, &cell)| cell).collect(), ..river.clone() });
        }
    }
    roads(campaign, site, &mut field);
    field
}

fn enlarged(site: Cell, cell: Cell) -> Hex {
    MIDDLE.hex() + (cell.hex() - site.hex()) * ENLARGEMENT
}

fn on_the_field(hex: Hex) -> Option<Cell> {
    Cell::from_hex(hex).filter(|cell| cell.col < WIDTH && cell.row < HEIGHT)
}

/// Sea is sea throughout. Other terrain lies in patches, each of the kind of the campaign hex that it falls in.
fn terrain(campaign: &Map, site: Cell) -> Vec<Terrain> {
    let sources: Vec<Cell> = [site].into_iter().chain(campaign.neighbours(site)).collect();
    // An island of one hex is made larger, or the attacker would have no ground to form on.
    let islet = campaign.neighbours(site).all(|cell| campaign.terrain(cell) == Terrain::Sea);
    let source_of = |cell: Cell| {
        if islet && cell.hex().unsigned_distance_to(MIDDLE.hex()) <= ISLET {
            return campaign.terrain(site);
        }
        let nearest = sources.iter().min_by_key(|&&source| enlarged(site, source).unsigned_distance_to(cell.hex()));
        nearest.map_or(Terrain::Clear, |&source| campaign.terrain(source))
    };
    let cells = (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |col| Cell::new(col, row)));
    let bare = |terrain| if matches!(terrain, Terrain::Sea | Terrain::Desert) { terrain } else { Terrain::Clear };
    let mut ground: Vec<Terrain> = cells.map(source_of).map(bare).collect();
    let mut draws = Draws::new(Dice { seed: u64::from(site.col) << 16 | u64::from(site.row), day: Day(0) }, "field");
    for _ in 0..PATCHES {
        let centre = Cell::new(draws.below(WIDTH.into()) as u16, draws.below(HEIGHT.into()) as u16);
        let (terrain, size) = match source_of(centre) {
            Terrain::Sea | Terrain::Desert => continue,
            // Open country still has a copse or a rise here and there.
            Terrain::Clear if draws.chance(18) => ([Terrain::Forest, Terrain::Hills][draws.below(2)], 5),
            Terrain::Clear => continue,
            Terrain::Pass => (Terrain::Hills, 9),
            terrain => (terrain, 9),
        };
        for cell in draws.patch(centre, size).into_iter().filter_map(|cell| on_the_field(cell.hex())) {
            let hex = &mut ground[usize::from(cell.row * WIDTH + cell.col)];
            *hex = if *hex == Terrain::Clear { terrain } else { *hex };
        }
    }
    ground
}

/// By the first of its bearings that keeps a road out of the sea. If none does, it stops at the shore.
fn road_end(field: &Map, site: Cell, bearings: impl Iterator<Item = Cell>) -> Option<Cell> {
    let edge = |toward: Cell| {
        let far = MIDDLE.hex() + (toward.hex() - site.hex()) * i32::from(WIDTH);
        MIDDLE.hex().line_to(far).map_while(on_the_field).last()
    };
    let is_dry = |&end: &Cell| MIDDLE.line_to(end).iter().all(|&cell| field.terrain(cell) != Terrain::Sea);
    let edges: Vec<Cell> = bearings.filter_map(edge).collect();
    edges.iter().copied().find(is_dry).or_else(|| MIDDLE.line_to(*edges.last()?).into_iter().rfind(is_dry))
}

fn roads(campaign: &Map, site: Cell, field: &mut Map) {
    let place = |name: String, cell, halt| Town { name, cell, city: None, port: false, halt };
    let through: Vec<_> =
        campaign.legs().filter_map(|(_, leg)| Some((leg, leg.cells.iter().position(|&cell| cell == site)?))).collect();
    let town = campaign.town_at(site).map(|town| Town { cell: MIDDLE, ..campaign[town].clone() });
    let Some(middle) = town.or_else(|| (!through.is_empty()).then(|| place(String::new(), MIDDLE, true))) else {
        return;
    };
    let middle = field.add_town(middle);
    for (leg, at) in through {
        let bearings = |on: usize| [leg.cells[at.saturating_sub(on)], leg.cells[(at + on).min(leg.cells.len() - 1)]];
        for (way, end) in leg.ends.into_iter().enumerate().filter(|&(way, _)| bearings(BEARING)[way] != site) {
            let Some(edge) = road_end(field, site, (1..=BEARING).rev().map(|on| bearings(on)[way])) else { continue };
            let (edge, cells) = (field.add_town(place(way_to(&campaign[end].name), edge, true)), MIDDLE.line_to(edge));
            let bridge = cells.iter().any(|&cell| field.river_at(cell).is_some());
            field.add_leg(Leg { ends: [middle, edge], bridge, cells, ..leg.clone() });
        }
    }
}
