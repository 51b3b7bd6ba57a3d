//! N7: forming, splitting and merging fleets, at dawn.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::campaign::forces::{Hierarchy, Movement, Writer};
use crate::campaign::state::{Log, Standings};
use crate::model::{
    ChainOfCommand, Command, CommandId, CommandKind, CourierNews, Identity, Letter, News, Obstacle, Position, SeaNews,
    Shipping, Ships, Task, Undertaking, Verb,
};

#[derive(SystemParam)]
pub struct Regrouping<'w, 's> {
    forces: Writer<'w, 's, (Movement, Hierarchy)>,
    standings: ResMut<'w, Standings>,
    log: Log<'w>,
}

/// Any order to a squadron but `join` makes it a fleet.
pub fn form_fleets(mut sea: Regrouping) {
    sea.with_squadrons_letters(false, |sea, fleet, letter| {
        let (id, price) = (letter.order.command, sea.forces.rules().fleet_price.into());
        sea.forces.may_spare(fleet.id, id).map_err(|why| (Undertaking::FormFleet, why))?;
        if !sea.standings.sides[fleet.side.index()].spend(price) {
            return Err((Undertaking::FormFleet, Obstacle::TooPoor { price }));
        }
        let Some(squadron) = sea.forces.ships_mut(fleet.id).release(id) else { return Ok(()) };
        let astern = sea.forces.ships_mut(fleet.id).astern;
        let mut formed = Command::fleet_of(squadron, fleet.side, sea.forces.get(fleet.id).position);
        formed.ships.astern = astern;
        sea.forces
            .upward(fleet.id)
            .for_each(|above| formed.orders.instructions.inherit(&sea.forces.get(above).orders.instructions));
        formed.orders.in_tray = sea.take_letters(fleet.id, id);
        formed.orders.in_tray.push(letter);
        sea.log.news(formed.identity, formed.cell(), News::Sea(SeaNews::Formed { from: fleet.id, talents: price }));
        sea.forces.add(formed);
        Ok(())
    });
}

/// It follows [`form_fleets`], so that squadrons can join a fleet on the day that it is formed.
pub fn transfer_squadrons(mut sea: Regrouping) {
    sea.with_squadrons_letters(true, |sea, fleet, letter| {
        let (Verb::Join(other), id) = (&letter.order.verb, letter.order.command) else { return Ok(()) };
        let hindered = |why| (Undertaking::Transfer, why);
        let host = sea.forces.holder_of(*other).ok_or(hindered(Obstacle::NobodyToJoin))?;
        sea.forces.may_spare(fleet.id, id).and(sea.may_take(host, fleet.id, 1)).map_err(hindered)?;
        let squadron = sea.forces.ships_mut(fleet.id).release(id);
        sea.forces.ships_mut(host).squadrons.extend(squadron);
        let later = sea.take_letters(fleet.id, id);
        sea.forces.get_mut(host).orders.in_tray.extend(later);
        sea.log.news(Identity { id, ..fleet }, sea.forces.cell_of(host), News::Joined(host));
        Ok(())
    });
}

/// A fleet that has come up with the one it is to join becomes part of it, with its passengers and prizes.
pub fn merge_fleets(mut sea: Regrouping) {
    for fleet in sea.forces.navy() {
        let Task::Join(host) = sea.forces.get(fleet.id).orders.task else { continue };
        let (at, squadrons) = (sea.forces.cell_of(fleet.id), sea.forces.ships_mut(fleet.id).squadrons.len());
        let is_needed = sea.forces.flag_over(host) != sea.forces.flag_over(fleet.id)
            && sea.forces.is_needed_by_its_armada(fleet.id);
        match sea.may_take(host, fleet.id, squadrons).and(if is_needed { Err(Obstacle::ArmadaNeedsIt) } else { Ok(()) })
        {
            Err(Obstacle::NotAlongside) => {}
            Err(why) => {
                sea.forces.get_mut(fleet.id).orders.task = Task::None;
                sea.log.news(fleet, at, News::Undone { what: Undertaking::Transfer, why });
            }
            Ok(()) => {
                let Ships { squadrons, prizes, .. } = std::mem::take(sea.forces.ships_mut(fleet.id));
                sea.forces.ships_mut(host).squadrons.extend(squadrons);
                sea.forces.ships_mut(host).prizes.extend(prizes);
                for (id, _) in sea.forces.passengers(fleet.id) {
                    let position = sea.forces.get(id).position.clone();
                    sea.forces.set_berth(id, Position { aboard: Some(host), ..position });
                }
                let letters = std::mem::take(&mut sea.forces.get_mut(fleet.id).orders.in_tray);
                sea.forces.get_mut(host).orders.in_tray.extend(letters);
                sea.redirect(fleet.id, host);
                sea.forces.remove(fleet.id);
                sea.log.news(fleet, at, News::Joined(host));
            }
        }
    }
}

impl Regrouping<'_, '_> {
    /// Gives `act` each letter that is due for a squadron, either those that say `join` or the others.
    fn with_squadrons_letters(
        &mut self,
        joining: bool,
        act: impl Fn(&mut Self, Identity, Letter) -> Result<(), (Undertaking, Obstacle)>,
    ) {
        let today = self.log.today();
        for fleet in self.forces.navy() {
            let is_due = |Letter { order, .. }: &Letter| {
                order.command != fleet.id && order.is_due(today) && matches!(order.verb, Verb::Join(_)) == joining
            };
            // A fleet formed a moment ago is not in the world yet.
            while let Some(place) =
                self.forces.find(fleet.id).and_then(|unit| unit.orders.in_tray.iter().position(is_due))
            {
                let letter = self.forces.get_mut(fleet.id).orders.in_tray.remove(place);
                let (squadron, at) = (Identity { id: letter.order.command, ..fleet }, self.forces.cell_of(fleet.id));
                if self.forces.ships_mut(fleet.id).squadron(squadron.id).is_none() {
                    self.log.news(squadron, at, News::Courier(CourierNews::RecipientLost));
                } else if let Err((what, why)) = act(self, fleet, letter) {
                    self.log.news(squadron, at, News::Undone { what, why });
                }
            }
        }
    }

    fn take_letters(&mut self, fleet: CommandId, squadron: CommandId) -> Vec<Letter> {
        self.forces.get_mut(fleet).orders.in_tray.extract_if(.., |letter| letter.order.command == squadron).collect()
    }

    /// Those who were to sail with a fleet go with the one that it has become part of.
    fn redirect(&mut self, fleet: CommandId, host: CommandId) {
        for unit in self.forces.everyone() {
            let orders = self.forces.get_mut(unit.id).orders;
            orders.passage.iter_mut().filter(|passage| passage.ships == fleet).for_each(|passage| passage.ships = host);
            match &mut orders.task {
                Task::Escort(other) | Task::Join(other) if *other == fleet && unit.id == host => {
                    orders.task = Task::None
                }
                Task::Escort(other) | Task::Join(other) if *other == fleet => *other = host,
                _ => {}
            }
        }
    }

    fn may_take(&self, host: CommandId, from: CommandId, squadrons: usize) -> Result<(), Obstacle> {
        match self.forces.find(host).filter(|unit| unit.identity.kind == CommandKind::Fleet && host != from) {
            None => Err(Obstacle::NobodyToJoin),
            Some(unit) if unit.position.cell != self.forces.cell_of(from) => Err(Obstacle::NotAlongside),
            Some(_) => self.forces.may_add(host, squadrons),
        }
    }
}
