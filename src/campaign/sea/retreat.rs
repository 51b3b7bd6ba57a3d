//! N6: beaten ships fall back.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::helm::is_barred;
use crate::campaign::forces::Forces;
use crate::campaign::state::{Log, Owners};
use crate::map::Cell;
use crate::model::{CommandId, CommandKind, Leaving, News, Path, SeaNews, Shipping, SideId, Task};

/// It comes after the fates of the characters, so that those are met where the fight was and boats can pick them up.
pub fn fall_back(mut forces: Forces, owners: Res<Owners>, mut log: Log) {
    let mut beaten = BTreeMap::<(Cell, SideId), Vec<CommandId>>::new();
    for unit in forces.navy() {
        if forces.get_mut(unit.id).today.leaving.take().is_some() {
            beaten.entry((forces.cell_of(unit.id), unit.side)).or_default().push(unit.id);
        }
    }
    for ((cell, side), ships) in beaten {
        let way = way_home(&forces, &owners, (cell, side), &ships);
        let end = way.last().copied().unwrap_or(cell);
        let shelters = owners.has_friendly_port(&forces, side, end);
        let path = Path { stops: [vec![cell], way].concat(), legs: Vec::new() };
        for id in ships {
            path.stops[1..].iter().for_each(|&next| forces.sail(id, next));
            let mut unit = forces.get_mut(id);
            let enters = !std::mem::replace(&mut unit.position.in_garrison, shelters) && shelters;
            (unit.today.retreated, unit.condition.at_city) = (true, None);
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

/// Toward the nearest friendly port; with none, simply away.
fn way_home(forces: &Forces, owners: &Owners, (cell, side): (Cell, SideId), ships: &[CommandId]) -> Vec<Cell> {
    let theatre = forces.theatre();
    let hexes = u32::from(theatre.rules.sea_retreat) * theatre.hexes_per_leg;
    let deep = ships.iter().any(|&id| forces.get(id).identity.kind == CommandKind::Fleet && forces.draws_deep(id));
    let astern = ships.first().and_then(|&id| forces.ships(id)?.astern);
    let cost = |from: Cell, to| {
        let passing =
            from != cell && theatre.has_unfriendly_city(&owners.0, side, from) && theatre.map.is_inland_water(from);
        let barred = passing || is_barred(forces, owners, side, (astern.filter(|_| from == cell), from, to));
        theatre.sailing_cost(deep, from, to).filter(|_| !barred && forces.hostile_ships_at(side, to).next().is_none())
    };
    let away = |hexes| theatre.map.way(cell, |to| to.distance(cell) >= hexes, cost);
    let home = theatre.map.way(cell, |to| owners.has_friendly_port(forces, side, to), cost);
    let mut way = home.or_else(|| (1..=hexes).rev().find_map(away)).unwrap_or_default();
    way.truncate(hexes as usize);
    way
}
