//! N4: troops go aboard, and land.

use super::sea_allowance::{Sailing, SeaAllowance};
use crate::campaign::garrison::has_room;
use crate::map::Cell;
use crate::model::{
    ChainOfCommand, CommandId, CommandKind, Delay, Letter, News, Obstacle, SeaNews, Shipping, Stance, Task, Trek,
    Undertaking,
};

impl Sailing<'_, '_> {
    /// Whether a land command's orders are to board any of these ships.
    fn is_booked(&self, id: CommandId, ships: &[CommandId]) -> bool {
        self.forces.get(id).orders.passage.as_ref().is_some_and(|passage| ships.contains(&passage.ships))
    }

    /// It has halted there, and can get away to the shore.
    fn is_ready(&self, id: CommandId, shore: Cell) -> bool {
        let unit = self.forces.get(id);
        unit.position.cell == shore && !unit.orders.travels() && (unit.position.in_garrison || !self.forces.pinned(id))
    }

    pub(super) fn has_troops_waiting(&self, ships: CommandId) -> bool {
        let shore = self.forces.cell_of(ships);
        let troops = self.forces.at(shore);
        let convoy = if troops.is_empty() { Vec::new() } else { self.forces.convoy(ships) };
        troops.iter().any(|unit| self.is_booked(unit.id, &convoy) && self.is_ready(unit.id, shore))
    }

    /// One that is still marching, or has yet to get or take up its order to board; or a fleet whose holds are wanted.
    fn awaited(&self, allowance: &SeaAllowance, is_meant: &impl Fn(CommandId) -> bool) -> Option<CommandId> {
        let books = |letter: &&Letter| {
            let is_news = self.forces.find(letter.order.command).is_none_or(|unit| unit.orders.serial < letter.serial);
            is_news && letter.order.passage.as_ref().is_some_and(|passage| allowance.convoy.contains(&passage.ships))
        };
        let trays = self.forces.identities().flat_map(|unit| &self.forces.get(unit.id).orders.in_tray);
        let riding = self.post.by_side[allowance.side.index()].couriers.iter().map(|courier| &courier.letter);
        let unopened = trays.chain(riding).filter(books).map(|letter| letter.order.command);
        let booked = self.forces.ids().into_iter().filter(|&id| self.is_booked(id, &allowance.convoy));
        let marching = booked.filter(|&id| self.forces.get(id).orders.travels());
        let is_coming = |&fleet: &CommandId| {
            self.forces.get(fleet).orders.task == Task::Escort(allowance.convoy[0])
                && !allowance.convoy.contains(&fleet)
        };
        let stragglers = || self.forces.ships_under(allowance.convoy[0]).into_iter().find(is_coming);
        marching.chain(unopened).find(|&id| is_meant(id)).or_else(stragglers)
    }

    fn is_or_is_under(&self, id: CommandId, named: Option<CommandId>) -> bool {
        named.is_none_or(|named| self.forces.upward(id).any(|above| above == named))
    }

    /// N4: a lone regiment passes only between the ships and a city or a command.
    fn suits_loose_troops(&self, id: CommandId, shore: Cell, with: &[CommandId]) -> bool {
        let identity = self.forces.get(id).identity;
        let city = self.theatre.map.city_at(shore).and_then(|city| self.owners.of(city));
        identity.kind != CommandKind::Scout
            || self.theatre.is_friend(identity.side, city)
            || self.forces.held_for(identity.side, shore)
            || with.iter().any(|&other| self.forces.get(other).identity.kind.is_division())
    }

    fn pay_for_the_boats(&mut self, allowance: &mut SeaAllowance) -> Result<(), Delay> {
        let shore = self.here(allowance);
        let owner = self.theatre.map.town_at(shore).and_then(|town| self.owners.of(town));
        let hostile = owner.is_some() && !self.theatre.is_friend(allowance.side, owner);
        self.free_to_sail(allowance)?;
        Self::pay(allowance, self.theatre.loading_cost(shore, hostile))
    }

    fn give_up(&mut self, id: CommandId, what: Undertaking, why: Obstacle) {
        self.log.news(*self.forces.get(id).identity, self.forces.cell_of(id), News::Undone { what, why });
    }

    pub(super) fn load(&mut self, allowance: &mut SeaAllowance, named: Option<CommandId>) -> Result<(), Delay> {
        let (shore, is_meant) = (self.here(allowance), |id| self.is_or_is_under(id, named));
        if let Some(late) = self.awaited(allowance, &is_meant).filter(|_| self.theatre.map.is_land(shore)) {
            return Err(Delay::ToLoad(late));
        }
        let mut ready = self.forces.ids();
        ready.retain(|&id| self.is_booked(id, &allowance.convoy) && is_meant(id) && self.is_ready(id, shore));
        if ready.is_empty() {
            self.give_up(allowance.convoy[0], Undertaking::Load, Obstacle::NobodyToLoad);
            return Ok(());
        }
        self.pay_for_the_boats(allowance)?;
        for &id in &ready {
            let Some(passage) = self.forces.get_mut(id).orders.passage.take() else { continue };
            let (ships, needs) = (passage.ships, self.forces.get(id).troops.regiments.len() as u32);
            if needs > self.forces.room(ships) {
                self.give_up(id, Undertaking::Embark, Obstacle::NoRoom { needs, room: self.forces.room(ships) });
            } else if !self.suits_loose_troops(id, shore, &ready) {
                self.give_up(id, Undertaking::Embark, Obstacle::LooseRegiment);
            } else {
                self.forces.put_aboard(id, Some(ships));
                let orders = self.forces.get_mut(id).orders;
                orders.task = passage.onward.map_or(Task::None, |course| Task::Trek(Trek::new(course)));
                // A centre of communications does not serve across the water.
                orders.column = None;
                orders.piquets = None;
                orders.centre = Default::default();
                let (laden, capacity) = (self.forces.laden(ships), self.forces.capacity(ships));
                let news = SeaNews::Embarked { ships, laden, capacity };
                self.log.news(*self.forces.get(id).identity, shore, News::Sea(news));
            }
        }
        Ok(())
    }

    pub(super) fn land(&mut self, allowance: &mut SeaAllowance, named: Option<CommandId>) -> Result<(), Delay> {
        let shore = self.here(allowance);
        let aboard =
            allowance.convoy.iter().flat_map(|&ships| self.forces.passengers(ships)).map(|passenger| passenger.0);
        let landing: Vec<CommandId> = aboard.filter(|&id| self.is_or_is_under(id, named)).collect();
        if landing.is_empty() || !self.theatre.map.is_land(shore) {
            let why = if landing.is_empty() { Obstacle::NobodyAboard } else { Obstacle::NoShore };
            self.give_up(allowance.convoy[0], Undertaking::Land, why);
            return Ok(());
        }
        self.pay_for_the_boats(allowance)?;
        let goals: Vec<_> =
            landing.iter().map(|&id| (self.forces.get(id).orders.task.clone(), self.forces.going(id))).collect();
        for &id in &landing {
            let Some(ships) = self.forces.get(id).position.aboard else { continue };
            if !self.suits_loose_troops(id, shore, &landing) {
                self.give_up(id, Undertaking::Land, Obstacle::LooseRegiment);
                continue;
            }
            self.forces.put_aboard(id, None);
            let (knowledge, today) = (&self.intelligence.by_side[allowance.side.index()], self.log.today());
            let has_stance = self.forces.chosen::<Stance>(id).is_some();
            let unit = self.forces.get_mut(id);
            // Those that go on to the same place keep together.
            unit.orders.going = goals.iter().filter(|other| other.0 == unit.orders.task).map(|other| other.1).min();
            let goal = if let Task::Trek(trek) = &unit.orders.task { trek.goal(shore) } else { shore };
            unit.orders.attacking |= !has_stance && knowledge.enemy_at(&self.theatre, allowance.side, goal, today);
            self.log.news(*unit.identity, shore, News::Sea(SeaNews::Landed { ships }));
            self.man_the_walls(id);
        }
        Ok(())
    }

    /// Troops for a port's garrison land at its quays, so no besieger can keep them out.
    fn man_the_walls(&mut self, id: CommandId) {
        let unit = self.forces.get(id);
        let (identity, at, regiments) = (*unit.identity, unit.position.cell, unit.troops.regiments.len());
        let is_meant = unit.orders.inside.value && !unit.orders.travels();
        let city =
            self.theatre.map.city_at(at).filter(|_| self.owners.has_friendly_port(&self.forces, identity.side, at));
        if is_meant && city.is_some_and(|city| has_room(&self.forces, city, regiments)) {
            self.forces.set_in_garrison(id, true);
            self.log.news(identity, at, News::EnteredGarrison);
        }
    }
}
