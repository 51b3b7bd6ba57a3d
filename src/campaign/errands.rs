//! Drawing and placing stores, and building trains (S2, S5).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::forces::{Supplies, Writer};
use super::state::{Cities, Log, Owners, Standings, TheatreRes};
use crate::map::TownId;
use crate::model::{CommandId, Errand, News, Obstacle, Train, Undertaking};

#[derive(SystemParam)]
pub struct Stores<'w, 's> {
    theatre: Res<'w, TheatreRes>,
    forces: Writer<'w, 's, Supplies>,
    owners: Res<'w, Owners>,
    cities: ResMut<'w, Cities>,
    standings: ResMut<'w, Standings>,
    log: Log<'w>,
}

/// At dawn, after the commanders' orders and after the marches. Stores are placed first, so that they can be drawn at once.
pub fn run(mut stores: Stores) {
    let forces = &stores.forces;
    let everyone = forces.identities().chain(forces.afloat()).map(|unit| unit.id);
    let busy: Vec<CommandId> = everyone.filter(|&id| !forces.get(id).orders.errands.is_empty()).collect();
    for placing in [true, false] {
        for &id in &busy {
            let errands = &mut stores.forces.get_mut(id).orders.errands;
            let is_due = |errand: &mut Errand| matches!(errand, Errand::Place(_)) == placing;
            let due: Vec<Errand> = errands.extract_if(.., is_due).collect();
            due.into_iter().for_each(|errand| stores.attempt(id, errand));
        }
    }
}

impl Stores<'_, '_> {
    /// An errand that needs a city waits while its command is on the march, or before a city that it may take.
    fn attempt(&mut self, id: CommandId, errand: Errand) {
        let unit = self.forces.get(id);
        let (identity, at) = (*unit.identity, unit.position.cell);
        let can_wait = unit.orders.travels()
            || unit.position.aboard.is_some()
            || matches!(self.city_of(id), Err(Obstacle::NotOurCity(_)));
        let done = match errand {
            Errand::Draw => self.draw(id, can_wait),
            Errand::Build(train) => self.build(id, train),
            Errand::Place(city) => self.place(id, city),
            Errand::Bridge(..) => unreachable!("it is kept as a bridge job"),
        };
        match done {
            Ok(news) => self.log.news(identity, at, news),
            Err(_) if can_wait && !matches!(errand, Errand::Place(_)) => {
                self.forces.get_mut(id).orders.errands.push(errand)
            }
            Err(why) => self.log.news(identity, at, News::Undone { what: Undertaking::Errand(errand), why }),
        }
    }

    fn city_of(&self, id: CommandId) -> Result<TownId, Obstacle> {
        let position = self.forces.get(id).position;
        let city = self.theatre.map.city_at(position.cell).filter(|_| position.aboard.is_none());
        self.ours(id, city.ok_or(Obstacle::NotInACity)?)
    }

    fn ours(&self, id: CommandId, city: TownId) -> Result<TownId, Obstacle> {
        let friendly = self.theatre.is_friend(self.forces.side_of(id), self.owners.of(city));
        if friendly { Ok(city) } else { Err(Obstacle::NotOurCity(city)) }
    }

    fn take_a_store(&mut self, id: CommandId) -> Result<(), Obstacle> {
        let town = self.city_of(id)?;
        let city = self.cities.by_town.get_mut(&town).ok_or(Obstacle::NotInACity)?;
        city.stores = city.stores.checked_sub(1).ok_or(Obstacle::NoStores(town))?;
        Ok(())
    }

    fn draw(&mut self, id: CommandId, can_wait: bool) -> Result<News, Obstacle> {
        if self.forces.get(id).baggage.eaten == 0 {
            return Err(Obstacle::AlreadyFull);
        }
        let drawn = self.take_a_store(id);
        let baggage = self.forces.baggage_mut(id);
        match drawn {
            Ok(()) => {
                baggage.eaten = 0;
                Ok(News::Refilled(None))
            }
            Err(why) if can_wait => Err(why),
            Err(why) => baggage.unload_a_train().map(|train| News::Refilled(Some(train))).ok_or(why),
        }
    }

    fn build(&mut self, id: CommandId, train: Train) -> Result<News, Obstacle> {
        let (unit, price) = (self.forces.get(id), self.theatre.rules.train_price(train));
        let side = unit.identity.side.index();
        if unit.baggage.trains() >= self.theatre.rules.most_trains.into() {
            return Err(Obstacle::TooManyTrains);
        }
        let left = self.standings.sides[side].treasury.checked_sub(price).ok_or(Obstacle::TooPoor { price })?;
        self.take_a_store(id)?;
        self.standings.sides[side].treasury = left;
        *self.forces.baggage_mut(id).count_mut(train) += 1;
        Ok(News::Built(train))
    }

    fn place(&mut self, id: CommandId, town: TownId) -> Result<News, Obstacle> {
        self.ours(id, town)?;
        let city = self.cities.by_town.get_mut(&town).ok_or(Obstacle::NotInACity)?;
        if city.investment.is_some() {
            return Err(Obstacle::Invested(town));
        }
        let spare = &mut self.standings.sides[self.forces.side_of(id).index()].spare_stores;
        *spare = spare.checked_sub(1).ok_or(Obstacle::NoSpareStores)?;
        city.stores = city.stores.saturating_add(1);
        Ok(News::Placed(town))
    }
}
