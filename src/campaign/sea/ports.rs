//! What the evening brings to ships in port: prize money (N7), or the fall of the town.

use bevy_ecs::prelude::*;

use crate::campaign::casualties::Casualties;
use crate::campaign::forces::{Losses, Movement, Status, TakesLosses, Writer};
use crate::campaign::state::{Log, Owners, Seed};
use crate::model::{
    CommandId, Happening, Identity, News, Obstacle, SeaNews, ShipTypeId, Shipping, Ships, SideId, Undertaking, Wreck,
};

pub fn settle_in_port(mut sea: Casualties<(Movement, Losses)>, owners: Res<Owners>, seed: Res<Seed>) {
    let mut fallen = Vec::new();
    for unit in sea.forces.navy() {
        let position = sea.forces.get(unit.id).position.clone();
        if !position.in_garrison {
            continue;
        }
        let owner = sea.forces.theatre().map.town_at(position.cell).and_then(|town| owners.of(town));
        let is_trapped = sea.forces.hostile_ships_at(unit.side, position.cell).next().is_some();
        match owner.filter(|&owner| !sea.forces.theatre().allied(unit.side, owner)) {
            None => {
                let prizes = std::mem::take(&mut sea.forces.ships_mut(unit.id).prizes);
                sell_prizes(&mut sea, unit.id, unit.side, prizes);
            }
            Some(captor) if is_trapped && sea.forces.at_war(unit.side, captor) && seed.value.is_some() => {
                take_in_harbour(&mut sea, unit, captor);
                // An armada lives on in any of its fleets that lay outside.
                sea.forces.set_in_garrison(unit.id, false);
                fallen.push(position.cell);
            }
            Some(_) => {
                sea.forces.set_in_garrison(unit.id, false);
                sea.log.news(unit, position.cell, News::Sea(SeaNews::LeftPort));
            }
        }
    }
    if let Some(dice) = seed.dice(sea.log.today()) {
        fallen.into_iter().for_each(|cell| sea.founder(cell, dice));
    }
}

/// Troops stop waiting for ships that are no more.
pub fn cancel_lost_passages(mut forces: Writer<Status>, mut log: Log) {
    for id in if forces.theatre().army_list.has_fleets() { forces.ids() } else { Vec::new() } {
        let unit = forces.get(id);
        if unit.orders.passage.as_ref().is_some_and(|passage| forces.holder_of(passage.ships).is_none()) {
            let news = News::Undone { what: Undertaking::Embark, why: Obstacle::ShipsLost };
            log.news(*unit.identity, unit.position.cell, news);
            forces.get_mut(id).orders.passage = None;
        }
    }
}

fn sell_prizes(sea: &mut Casualties<impl TakesLosses>, fleet: CommandId, to: SideId, prizes: Vec<ShipTypeId>) {
    let sold = Ships { prizes, ..Ships::default() };
    let (squadrons, talents) = (sold.prizes.len() as u32, sold.prize_money(sea.forces.rules()));
    if squadrons > 0 {
        sea.enrich(to, talents);
        let (at, news) = (sea.forces.cell_of(fleet), News::Sea(SeaNews::PrizesSold { squadrons, talents, to }));
        sea.log.tell(to, Happening::Command { command: fleet, at, news });
    }
}

/// With the town lost and the harbour watched, the ships are the captor's prizes, and are in his port already.
fn take_in_harbour(sea: &mut Casualties<impl TakesLosses>, fleet: Identity, captor: SideId) {
    let squadrons: Vec<_> = sea.forces.squadrons(fleet.id).iter().map(|squadron| squadron.id).collect();
    if !squadrons.is_empty() {
        let hulls = sea.lose_squadrons(fleet.id, &squadrons, Wreck::Taken(captor));
        let prizes = [hulls, sea.strike_flag(fleet.id, captor)].concat();
        sell_prizes(sea, fleet.id, captor, prizes);
    }
}
