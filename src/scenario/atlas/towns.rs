//! Real towns: a well-spaced choice of them, and one that is asked for.

use std::collections::HashSet;

use super::data::{RealTown, TOWNS};
use crate::map::{self, Cell, Terrain};
use crate::scenario::format::{Map, Town};
use crate::scenario::frame::{Grid, Position};
use crate::text::{Spellings, fold, tidy};

/// Kilometres between two towns, at the least: a little under a day's march.
const NEAREST: f64 = 19.0;
/// On a large map they are spread so that about this many would fill it.
const MOST: f64 = 190.0;

/// Metres from a halting place, within which a town lends it its name.
const NAMES_A_HALT: u32 = 14_000;

/// A town of the coast may lie in a hex that is mostly sea.
fn site(grid: Grid, ground: &map::Map, position: Position) -> Option<Cell> {
    let cell = grid.cell_at(position)?;
    let shore = ground.neighbours(cell).chain([cell]).filter(|&near| ground.is_land(near));
    shore.min_by_key(|&near| (near != cell, (1000.0 * grid.position_of(near).kilometres_to(position)) as u32))
}

/// The largest first.
pub(super) fn choose(grid: Grid, ground: &map::Map) -> Vec<Town> {
    let hex = grid.kilometres_to_a_hex();
    let land = ground.cells().filter(|&cell| ground.is_land(cell)).count() as f64 * hex * hex;
    let apart = (land / MOST).sqrt().max(NEAREST);
    let (mut chosen, mut names) = (Vec::<(Position, Town)>::new(), HashSet::new());
    for town in TOWNS.iter().filter(|town| is_a_plain_name(&town.name)) {
        let Some(at) = site(grid, ground, town.position()).filter(|&at| !ground.is_edge(at)) else { continue };
        let is_clear_of =
            |other: &(Position, Town)| other.1.at.distance(at) > 2 && other.0.kilometres_to(town.position()) >= apart;
        if chosen.iter().all(is_clear_of) && names.insert(fold(short_name(town))) {
            chosen.push((town.position(), Town { name: tidy(short_name(town)), at, ..Town::default() }));
        }
    }
    chosen.into_iter().map(|town| town.1).collect()
}

/// Gives each road's halting places the names of the real towns nearest to them, where there are any.
pub(super) fn name_halts(grid: Grid, map: &mut Map) {
    let mut names: HashSet<String> = map.towns.iter().map(|town| fold(&town.name)).collect();
    let is_here = |town: &&RealTown| grid.cell_at(town.position()).is_some() && is_a_plain_name(&town.name);
    let here: Vec<&RealTown> = TOWNS.iter().filter(is_here).collect();
    for nth in 0..map.roads.len() {
        let (cells, legs) = (map.course_of(&map.roads[nth]).unwrap_or_default(), usize::from(map.roads[nth].legs.0));
        for halt in 1..legs {
            let at = grid.position_of(cells[(halt * (cells.len() - 1) + legs / 2) / legs]);
            let metres = |town: &&&RealTown| (1000.0 * town.position().kilometres_to(at)) as u32;
            let near =
                here.iter().filter(|town| metres(town) < NAMES_A_HALT && !names.contains(&fold(short_name(town))));
            let name = near.min_by_key(metres).map(|town| tidy(short_name(town))).unwrap_or_default();
            names.insert(fold(&name));
            map.roads[nth].halts.push(name);
        }
        while map.roads[nth].halts.pop_if(|name| name.is_empty()).is_some() {}
    }
}

/// "Biberach", for Biberach an der Riß.
fn short_name(town: &RealTown) -> &str {
    let ends = [" an der ", " am ", " ob der ", " in ", " im ", " bei ", " nad "].map(|link| town.name.find(link));
    &town.name[..ends.into_iter().flatten().min().unwrap_or(town.name.len())]
}

/// The rest are mostly districts of cities, such as "Paris 15 Vaugirard".
fn is_a_plain_name(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphabetic() || " -'’.".contains(letter))
}

/// The towns of the atlas that are called so, the largest first; or failing those, the ones whose names begin so.
pub fn towns_called(name: &str) -> Vec<&'static RealTown> {
    let plain = |name: &str| fold(&deunicode::deunicode(name));
    let wanted = plain(name);
    let begins = |town: &&RealTown| {
        plain(&town.name).strip_prefix(&wanted).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let mut found: Vec<&RealTown> = TOWNS.iter().filter(begins).filter(|_| !wanted.is_empty()).collect();
    found.sort_by_key(|town| plain(&town.name) != wanted);
    found
}

/// Adds "Memmingen" from the atlas, or "Elchingen 48.45 10.09" where that is. Returns its index.
pub fn add_real_town(map: &mut Map, typed: &str, owner: Option<String>) -> Result<usize, String> {
    let grid = map.grid().ok_or(super::NO_FRAME)?;
    let (name, position) = match coordinates_in(typed)? {
        (name, Some(position)) => (name, position),
        (name, None) => look_up(grid, &name)?,
    };
    let cell =
        grid.cell_at(position).ok_or_else(|| format!("{position} is off this map. The latitude comes first."))?;
    let at = site(grid, &map.chart(), position).unwrap_or(cell);
    if map.town_named(&name).is_some() {
        return Err(format!("{name} is on the map already."));
    } else if let Some(other) = map.towns.iter().find(|town| town.at == at) {
        return Err(format!("That is in the hex of {}. Rename that town, or click a hex beside it.", other.name));
    } else if map.terrain_at(at).is_some_and(Terrain::is_water) {
        return Err(format!("{position} is at sea on this map. Paint land there first."));
    }
    let town = map.add_town(at, Some(name.as_str()).filter(|name| !name.is_empty()), owner);
    map.join_to_its_roads(town);
    Ok(town)
}

/// A name that was typed with no capital gets the atlas's spelling.
fn look_up(grid: Grid, name: &str) -> Result<(String, Position), String> {
    let (called, is_on_the_map) = (towns_called(name), |town: &&RealTown| grid.cell_at(town.position()).is_some());
    let mend = "Add its latitude and longitude, as in \"Elchingen 48.45 10.09\".";
    match (called.iter().copied().find(is_on_the_map), called.first()) {
        (Some(town), _) if name.starts_with(char::is_lowercase) => Ok((town.name.clone(), town.position())),
        (Some(town), _) => Ok((name.into(), town.position())),
        (None, Some(town)) => Err(format!("The atlas has {} at {}, off this map. {mend}", town.name, town.position())),
        (None, None) => {
            let hint = Spellings::of(TOWNS.iter().filter(is_on_the_map).map(|town| town.name.as_str())).hint(name);
            Err(format!("The atlas has no town called \"{name}\" here.{hint} {mend}"))
        }
    }
}

/// A name, and any coordinates after it: "48.45, 10.09", "48,45 10,09" or "48.45° N 10.09° E".
fn coordinates_in(typed: &str) -> Result<(String, Option<Position>), String> {
    let typed = tidy(typed).replace('−', "-");
    let is_a_number =
        |word: &str| word.trim_start_matches(['-', '+', '(']).starts_with(|letter: char| letter.is_ascii_digit());
    let words: Vec<&str> = typed.split(' ').collect();
    let (name, rest) = words.split_at(words.iter().position(|word| is_a_number(word)).unwrap_or(words.len()));
    let (name, rest) = (name.join(" ").trim_end_matches([',', ':']).to_owned(), rest.join(" ").to_uppercase());
    if rest.is_empty() {
        return if name.is_empty() { Err("Type a town's name.".into()) } else { Ok((name, None)) };
    }
    // With a decimal point anywhere, a comma can only part the two.
    let rest = if rest.contains('.') { rest.replace(',', " ") } else { rest.replace(", ", " ").replace(',', ".") };
    let spaced = rest.replace(['°', ';', '(', ')'], " ").replace(['N', 'E'], " ").replace('W', " W").replace('S', " S");
    let (mut numbers, mut is_readable) = (Vec::<f64>::new(), true);
    for word in spaced.split_whitespace() {
        match (word.parse::<f64>(), numbers.last_mut()) {
            (Ok(number), _) => numbers.push(number),
            (_, Some(last)) if matches!(word, "W" | "S") => *last = -last.abs(),
            _ => is_readable = false,
        }
    }
    match numbers[..] {
        [latitude, longitude] if is_readable => Ok((name, Some(Position { latitude, longitude }))),
        _ => Err("Give a latitude and a longitude in decimal degrees after the name, as in \"Elchingen 48.45 10.09\"."
            .into()),
    }
}
