//! What the evening brings to ships in port: prize money (N7), or the fall of the town.

use bevy_ecs::prelude::*;

use super::wrecks::SeaLosses;
use crate::campaign::forces::{Losses, Movement, Status, Writer};
use crate::campaign::state::Log;
use crate::campaign::state::{Owners, Seed};
use crate::model::{
    CommandId, Happening, Identity, News, Obstacle, SeaNews, Shipping, Ships, SideId, Undertaking, Wreck,
};

pub fn settle_in_port(mut sea: SeaLosses<(Movement, Losses)>, owners: Res<Owners>, seed: Res<Seed>) {
    let mut fallen = Vec::new();
    for unit in sea.forces.navy() {
        let position = sea.forces.get(unit.id).position.clone();
        if !position.in_garrison {
            continue;
        }
        let owner = sea.forces.theatre().map.town_at(position.cell).and_then(|town| owners.by_town[town.index()]);
        let is_trapped = sea.forces.hostile_ships_at(unit.side, position.cell).next().is_some();
        match owner.filter(|&owner| !sea.forces.theatre().allied(unit.side, owner)) {
            None => sea.sell_prizes(unit),
            Some(captor) if is_trapped && sea.forces.at_war(unit.side, captor) && seed.value.is_some() => {
                sea.take_in_harbour(unit, captor);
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

impl SeaLosses<'_, '_, (Movement, Losses)> {
    fn sell_prizes(&mut self, fleet: Identity) {
        let prizes = std::mem::take(&mut self.forces.ships_mut(fleet.id).prizes);
        self.pay_prize_money(fleet.id, fleet.side, Ships { prizes, ..Ships::default() });
    }

    fn pay_prize_money(&mut self, fleet: CommandId, to: SideId, sold: Ships) {
        let (squadrons, talents) = (sold.prizes.len() as u32, sold.prize_money(self.forces.rules()));
        if squadrons > 0 {
            self.casualties.enrich(to, talents);
            let (at, news) = (self.forces.cell_of(fleet), News::Sea(SeaNews::PrizesSold { squadrons, talents, to }));
            self.log.tell(to, Happening::Command { command: fleet, at, news });
        }
    }

    /// With the town lost and the harbour watched, the ships are the captor's prizes, and are in his port already.
    fn take_in_harbour(&mut self, fleet: Identity, captor: SideId) {
        let squadrons: Vec<_> = self.forces.ships_mut(fleet.id).squadrons.iter().map(|squadron| squadron.id).collect();
        if !squadrons.is_empty() {
            let hulls = self.lose_squadrons(fleet.id, &squadrons, Wreck::Taken(captor));
            let prizes = [hulls, self.strike_flag(fleet.id, captor)].concat();
            self.pay_prize_money(fleet.id, captor, Ships { prizes, ..Ships::default() });
        }
    }
}
