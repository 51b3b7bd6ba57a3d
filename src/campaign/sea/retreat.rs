//! N6: beaten ships fall back.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::sea_allowance::is_barred;
use crate::campaign::forces::{Forces, Movement, Writer};
use crate::campaign::knowledge::Viewpoint;
use crate::campaign::state::{AllIntelligence, Log, Owners};
use crate::campaign::wayfinding::feel_the_way;
use crate::map::Cell;
use crate::model::{CommandId, Leaving, News, Path, SeaNews, SideId, Task};

/// It comes after the fates of the characters, so that those are met where the fight was and boats can pick them up.
pub fn fall_back(mut forces: Writer<Movement>, owners: Res<Owners>, intelligence: Res<AllIntelligence>, mut log: Log) {
    let mut beaten = BTreeMap::<(Cell, SideId), Vec<CommandId>>::new();
    for unit in forces.navy() {
        if forces.get_mut(unit.id).today.leaving.take().is_some() {
            beaten.entry((forces.cell_of(unit.id), unit.side)).or_default().push(unit.id);
        }
    }
    for ((cell, side), ships) in beaten {
        let way = way_home(&forces, &owners, intelligence.viewpoint(&forces, side), cell, &ships);
        let end = way.last().copied().unwrap_or(cell);
        let shelters = owners.has_friendly_port(&forces, side, end);
        let path = Path { stops: [vec![cell], way].concat(), legs: Vec::new() };
        for id in ships {
            path.stops[1..].iter().for_each(|&next| forces.sail(id, next));
            let enters = shelters && !forces.get(id).position.in_garrison;
            forces.set_in_garrison(id, shelters);
            let unit = forces.get_mut(id);
            unit.today.retreated = true;
            unit.condition.at_city = None;
            if !matches!(unit.orders.task, Task::Escort(_)) {
                unit.orders.cancel_movement();
            }
            let retreated = path.went_anywhere().then(|| News::Retreated { path: path.clone(), why: Leaving::Retreat });
            for news in retreated.into_iter().chain(enters.then_some(News::Sea(SeaNews::EnteredPort))) {
                log.news(*unit.identity, end, news);
            }
        }
    }
}

/// Toward the nearest port that the side believes friendly; with none, simply away.
fn way_home(forces: &Forces, owners: &Owners, known: Viewpoint, start: Cell, ships: &[CommandId]) -> Vec<Cell> {
    let Viewpoint { knowledge, theatre, side, .. } = known;
    let hexes = u32::from(theatre.rules.sea_retreat) * theatre.hexes_per_leg;
    let deep = forces.has_deep_fleets(ships);
    let astern = ships.first().and_then(|&id| forces.ships(id)?.astern);
    let plan = |met: &[Cell]| {
        let cost = |from, to| {
            let is_open = !met.contains(&to) && knowledge.may_sail_on(theatre, side, (astern, start), from, to);
            theatre.sailing_cost(deep, from, to).filter(|_| is_open)
        };
        let away = |hexes| theatre.map.way(start, |to| to.distance(start) >= hexes, cost);
        let home = theatre.map.way(start, |to| theatre.is_friendly_port(&knowledge.owners, side, to), cost);
        let mut way = home.or_else(|| (1..=hexes).rev().find_map(away))?;
        way.truncate(hexes as usize);
        Some(way)
    };
    let held = |cell| {
        forces.hostile_ships_at(side, cell).next().is_some()
            || theatre.map.is_inland_water(cell) && forces.in_the_field_against(side, cell)
    };
    let mut way = feel_the_way(&mut Vec::new(), plan, held).unwrap_or_default();
    // A city that has fallen unheard of stops them.
    let mut last_step = (astern, start);
    let is_stopped = |&to: &Cell| {
        let (astern, from) = last_step;
        last_step = (Some(from), to);
        is_barred(forces, owners, side, astern, from, to)
    };
    way.truncate(way.iter().position(is_stopped).unwrap_or(way.len()));
    way
}
