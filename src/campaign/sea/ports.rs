//! What the evening brings to ships in port: prize money (N7), or the fall of the town.

use bevy_ecs::prelude::*;

use crate::campaign::casualties::Casualties;
use crate::campaign::forces::{Losses, Movement, Status, TakesLosses, Writer};
use crate::campaign::state::{Log, Owners};
use crate::model::{CommandId, Happening, News, Obstacle, SeaNews, ShipTypeId, Shipping, Ships, SideId, Undertaking};

/// Ships whose port has fallen put out, and must fight any enemy who lies off it.
pub fn settle_in_port(mut sea: Casualties<(Movement, Losses)>, owners: Res<Owners>) {
    for unit in sea.forces.navy() {
        let position = sea.forces.get(unit.id).position.clone();
        if !position.in_garrison {
            continue;
        }
        let owner = sea.forces.theatre().map.town_at(position.cell).and_then(|town| owners.of(town));
        if owner.is_none_or(|owner| sea.forces.theatre().allied(unit.side, owner)) {
            let prizes = std::mem::take(&mut sea.forces.ships_mut(unit.id).prizes);
            sell_prizes(&mut sea, unit.id, unit.side, prizes);
        } else {
            sea.forces.set_in_garrison(unit.id, false);
            sea.log.news(unit, position.cell, News::Sea(SeaNews::LeftPort));
        }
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
