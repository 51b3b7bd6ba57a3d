//! Random campaigns: two equal armies at either end of a road net, with objectives between them.

mod land;
pub(super) mod names;
mod weeks;

use pathfinding::undirected::kruskal::kruskal_indices;

pub use weeks::in_weeks;

use super::format::{self, AtLeastOne, Command, Objective, Place, Road, Scenario, Side, Town};
use crate::map::{Cell, Map, RoadClass, Terrain};
use crate::model::{CommandKind, Day, Dice, Draws, Leader, Quality};
use crate::text::{capitalised, ordinal};

pub const TOWNS: std::ops::RangeInclusive<u32> = 2..=20_000;
pub const DIVISIONS: std::ops::RangeInclusive<u32> = 2..=50_000;

/// Towns stand on a rough grid, this many hexes apart.
const SPACING: usize = 5;
const MARGIN: usize = 3;
const CORPS: [CommandKind; 5] =
    [CommandKind::Mixed, CommandKind::Infantry, CommandKind::Cavalry, CommandKind::Infantry, CommandKind::Infantry];
const SIDES: [&str; 2] = ["Blue", "Red"];

/// The towns' grid: they fill it column by column, west to east.
#[derive(Clone, Copy)]
struct Grid {
    towns: usize,
    rows: usize,
}

impl Grid {
    fn columns(self) -> usize {
        self.towns.div_ceil(self.rows)
    }

    /// The `nth` town of a side, counting from its own edge of the map.
    fn nth_from_home(self, side: usize, nth: usize) -> usize {
        if side == 0 { nth } else { self.towns - 1 - nth }
    }
}

pub fn campaign(seed: u64, towns: u32, divisions: u32) -> Result<Scenario, String> {
    for (noun, number, range) in [("towns", towns, TOWNS), ("divisions", divisions, DIVISIONS)] {
        if !range.contains(&number) {
            return Err(format!("Cannot generate {number} {noun}. Ask for {} to {}.", range.start(), range.end()));
        }
    }
    let mut draws = Draws::new(Dice { seed, day: Day(0) }, "generate");
    let grid = Grid { towns: towns as usize, rows: (towns as usize * 3 / 4).isqrt().max(1) };
    let mut towns = place_towns(grid, &mut draws);
    let (width, height) = ((grid.columns() - 1) * SPACING + 2 * MARGIN + 1, (grid.rows - 1) * SPACING + 2 * MARGIN + 1);
    let rivers = land::rivers(grid.columns(), height, &mut draws);
    let roads = roads(grid, &towns, &Map::of_rivers(&rivers), &mut draws);
    let terrain = land::terrain(width, height, &towns, &mut draws);
    let objectives = share_towns(grid, &mut towns, &mut draws);
    let halves = [divisions.div_ceil(2), divisions / 2];
    let sides = [0, 1].map(|side| army(grid, &towns, side, halves[side] as usize, seed));
    Ok(Scenario {
        period: String::new(),
        name: format!("The {} Campaign", towns[grid.towns / 2].name),
        briefing: "Two armies of a size face each other across open country. Take the towns marked with a star and keep your own.".into(),
        start: "1809-05-01".into(),
        last_turn: (10 + 2 * grid.columns() + grid.rows) as u32,
        hexes_per_leg: AtLeastOne(SPACING as u8),
        map: format::Map { terrain, rivers, towns, roads, ..Default::default() },
        objectives,
        sides: sides.into(),
        ..Scenario::blank(0, 0, Terrain::Clear)
    })
}

fn place_towns(grid: Grid, draws: &mut Draws) -> Vec<Town> {
    let names = names::towns(grid.towns, draws);
    let town = |(index, name)| {
        let [col, row] = [index / grid.rows, index % grid.rows]
            .map(|step: usize| (MARGIN + step * SPACING + draws.below(3) - 1) as u16);
        Town { name, at: Cell::new(col, row), ..Town::default() }
    };
    names.into_iter().enumerate().map(town).collect()
}

/// A random tree that joins every town, and enough other roads to give a choice of routes.
fn roads(grid: Grid, towns: &[Town], waters: &Map, draws: &mut Draws) -> Vec<Road> {
    let mut candidates = Vec::new();
    for from in 0..grid.towns {
        let (east, has_south) = (from + grid.rows, (from + 1) % grid.rows != 0);
        let diagonal = if draws.chance(50) { (from, east + 1) } else { (from + 1, east) };
        let links = [
            Some((from, east)),
            has_south.then_some((from, from + 1)),
            Some(diagonal).filter(|_| has_south && draws.chance(35)),
        ];
        candidates.extend(links.into_iter().flatten().filter(|link| link.1 < grid.towns));
    }
    // The weights differ, so that the tree does not depend on how a sort breaks ties.
    let weighted: Vec<_> =
        candidates.iter().enumerate().map(|(nth, &(from, to))| (from, to, (draws.below(1000), nth))).collect();
    let tree: std::collections::HashSet<usize> =
        kruskal_indices(grid.towns, &weighted).map(|(_, _, (_, nth))| nth).collect();
    let road = |(nth, &(from, to)): (usize, &(usize, usize))| {
        let river = waters.has_a_river_between(towns[from].at, towns[to].at);
        let highway = to == from + grid.rows && from % grid.rows % 3 == grid.rows / 2 % 3;
        let class = if highway || draws.chance(10) { RoadClass::Major } else { RoadClass::Minor };
        let kept = highway || tree.contains(&nth) || draws.chance(if river { 40 } else { 70 });
        kept.then(|| Road { river, ..Road::new(&towns[from].name, &towns[to].name, class) })
    };
    candidates.iter().enumerate().filter_map(road).collect()
}

/// Gives each side its half of the towns, and matching objectives in each half.
fn share_towns(grid: Grid, towns: &mut [Town], draws: &mut Draws) -> Vec<Objective> {
    let mut objectives = Vec::new();
    for nth in 0..grid.towns / 2 {
        let points = match nth {
            _ if nth == home(grid) => Some(10),
            _ if nth + 1 == grid.towns / 2 || draws.chance(20) => Some(5),
            _ => None,
        };
        for (side, name) in SIDES.into_iter().enumerate() {
            let town = &mut towns[grid.nth_from_home(side, nth)];
            town.owner = Some(name.into());
            objectives.extend(points.map(|points| Objective { town: town.name.clone(), points }));
        }
    }
    objectives
}

/// Which of a side's towns is its capital.
fn home(grid: Grid) -> usize {
    (grid.rows / 2).min(grid.towns / 2 - 1)
}

fn army(grid: Grid, towns: &[Town], side: usize, divisions: usize, seed: u64) -> Side {
    // Both sides draw the same numbers, so that neither has the better army.
    let mut draws = Draws::new(Dice { seed, day: Day(0) }, "army");
    let town = |nth: usize| towns[grid.nth_from_home(side, nth)].name.clone();
    let name = SIDES[side];
    let commander = format!("{name} Army HQ");
    let mut commands =
        vec![Command::new(commander.clone(), CommandKind::Headquarters, Place::Town(town(home(grid))), None)];
    let (corps_count, own_towns) = (divisions.div_ceil(CORPS.len()), grid.towns / 2);
    let mut numbered = [0; 3];
    for corps in 0..corps_count {
        let at = Place::Town(town((home(grid) + corps * own_towns / corps_count) % own_towns));
        let headquarters = format!("{name} {} Corps HQ", ordinal(corps + 1));
        let leader = Leader { command: 4 + draws.below(4) as u8, ..Leader::default() };
        let staff = Command::new(headquarters.clone(), CommandKind::Headquarters, at.clone(), Some(commander.clone()));
        commands.push(Command { leader, ..staff });
        for &kind in CORPS.iter().take((divisions + corps_count - 1 - corps) / corps_count) {
            numbered[kind as usize] += 1;
            let title = format!("{name} {} {}", ordinal(numbered[kind as usize]), capitalised(kind.name()));
            let quality = Quality::ALL[[0, 1, 1, 1, 2][draws.below(5)]];
            commands.push(Command { quality, ..Command::new(title, kind, at.clone(), Some(headquarters.clone())) });
        }
    }
    let is_a_base = |&nth: &usize| nth < grid.rows || ((nth / grid.rows).is_multiple_of(4) && nth.is_multiple_of(3));
    let bases = (0..own_towns).filter(is_a_base).map(town).collect();
    Side { name: name.into(), commander, bases, commands, ..Side::default() }
}
