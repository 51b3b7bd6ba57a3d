//! One day's sailing for ships that go together: what they earn, and what each hex and port costs (N2, N3).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::campaign::forces::{Forces, Movement, Writer};
use crate::campaign::state::{AllIntelligence, Log, Owners, Post, TheatreRes};
use crate::map::Cell;
use crate::model::{
    CommandId, CommandKind, Day, Delay, Marched, News, Path, Progress, SeaNews, Shipping, SideId, Weather,
};

#[derive(SystemParam)]
pub struct Sailing<'w, 's> {
    pub theatre: Res<'w, TheatreRes>,
    pub forces: Writer<'w, 's, Movement>,
    pub owners: Res<'w, Owners>,
    pub intelligence: Res<'w, AllIntelligence>,
    pub post: Res<'w, Post>,
    pub log: Log<'w>,
    weather: Res<'w, Weather>,
}

/// The allowance is for a week, so points are counted in sevenths.
pub struct SeaAllowance {
    /// The ships under orders come first.
    pub convoy: Vec<CommandId>,
    pub side: SideId,
    pub deep: bool,
    points: u32,
    /// The sailing that has not been told of yet.
    pub day: Marched,
    /// It has done anything today.
    pub stirred: bool,
}

impl Sailing<'_, '_> {
    pub fn weigh_anchor(&mut self, id: CommandId) -> SeaAllowance {
        let convoy = self.forces.convoy(id);
        let carried = self.forces.get(id).position.progress.points;
        for &ship in &convoy {
            self.forces.get_mut(ship).today.spent = true;
            *self.forces.progress_mut(ship) = Progress::default();
        }
        SeaAllowance {
            side: self.forces.side_of(id),
            deep: self.forces.has_deep_fleets(&convoy),
            points: carried + self.weather.allowance(&self.theatre),
            day: Marched::starting_at(self.forces.cell_of(id)),
            stirred: false,
            convoy,
        }
    }

    pub fn here(&self, allowance: &SeaAllowance) -> Cell {
        self.forces.cell_of(allowance.convoy[0])
    }

    /// [`Delay::RoughGoing`] means only that the day's points are used up.
    pub fn pay(allowance: &mut SeaAllowance, points: u32) -> Result<(), Delay> {
        allowance.points = allowance.points.checked_sub(points * Day::WEEK).ok_or(Delay::RoughGoing)?;
        allowance.stirred = true;
        Ok(())
    }

    /// Ships that meet an enemy's do nothing more that day, whichever of them came.
    pub fn free_to_sail(&self, allowance: &SeaAllowance) -> Result<(), Delay> {
        let ours =
            || allowance.convoy.iter().map(|&ship| self.forces.get(ship)).filter(|ship| !ship.position.in_garrison);
        let met_today = |enemy: CommandId| ours().any(|ship| ship.today.moved || self.forces.get(enemy).today.moved);
        let pinned =
            self.forces.hostile_ships_at(allowance.side, self.here(allowance)).any(|enemy| met_today(enemy.id));
        if pinned { Err(Delay::Contact) } else { Ok(()) }
    }

    /// Into the port of their hex, or out of it.
    pub fn cross_the_bar(&mut self, allowance: &mut SeaAllowance, inward: bool) -> Result<(), Delay> {
        let mut crossing = allowance.convoy.clone();
        crossing.retain(|&ship| self.forces.get(ship).position.in_garrison != inward);
        if crossing.is_empty() {
            return Ok(());
        }
        self.free_to_sail(allowance)?;
        Self::pay(allowance, self.theatre.rules.port_cost.into())?;
        self.tell_of_the_way(allowance, None);
        for ship in crossing {
            self.forces.set_in_garrison(ship, inward);
            let unit = self.forces.get_mut(ship);
            unit.today.moved = true;
            unit.condition.at_city = None;
            let news = if inward { SeaNews::EnteredPort } else { SeaNews::LeftPort };
            self.log.news(*unit.identity, unit.position.cell, News::Sea(news));
        }
        self.free_to_sail(allowance)
    }

    pub fn step(&mut self, allowance: &mut SeaAllowance, to: Cell) -> Result<(), Delay> {
        let from = self.here(allowance);
        let cost = self.theatre.sailing_cost(allowance.deep, from, to).ok_or(Delay::Impassable)?;
        let astern = self.forces.ships(allowance.convoy[0]).and_then(|ships| ships.astern);
        if is_barred(&self.forces, &self.owners, allowance.side, astern, from, to) {
            return Err(Delay::RiverBarred);
        }
        self.may_part_company(allowance)?;
        self.cross_the_bar(allowance, false)?;
        self.free_to_sail(allowance)?;
        Self::pay(allowance, cost)?;
        allowance.convoy.iter().for_each(|&ship| self.forces.sail(ship, to));
        allowance.day.path.stops.push(to);
        self.free_to_sail(allowance)
    }

    /// An armada needs a fleet to sail in, and room for its passengers in those that stay with it.
    fn may_part_company(&self, allowance: &SeaAllowance) -> Result<(), Delay> {
        let sails = |ship| allowance.convoy.contains(&ship);
        for armada in self.forces.ships_at(self.here(allowance)).iter().filter(|unit| unit.kind == CommandKind::Armada)
        {
            let fleets = self.forces.fleets_of(armada.id);
            if sails(armada.id) && !fleets.iter().copied().any(sails) {
                return Err(Delay::NoShips);
            }
            let parts = fleets.iter().any(|&fleet| sails(fleet) != sails(armada.id));
            if parts && !self.forces.has_berths(armada.id, |fleet| sails(fleet) == sails(armada.id)) {
                return Err(Delay::Laden);
            }
        }
        Ok(())
    }

    /// Follows a way, which leaves out its start.
    pub fn follow(&mut self, allowance: &mut SeaAllowance, way: &[Cell]) -> Result<(), Delay> {
        way.iter().try_for_each(|&next| self.step(allowance, next))
    }

    /// So that a day's events come in the order in which they happened.
    pub fn tell_of_the_way(&mut self, allowance: &mut SeaAllowance, halted: Option<Delay>) {
        let (here, day) = (self.here(allowance), &mut allowance.day);
        let sailed = Marched { halted, path: std::mem::replace(&mut day.path, Path::starting_at(here)), ..day.clone() };
        for &ship in allowance.convoy.iter().filter(|_| sailed.path.went_anywhere()) {
            self.log.news(*self.forces.get(ship).identity, here, News::Marched(sailed.clone()));
        }
        day.arrived = false;
    }

    /// Ends the day, and tells of it.
    pub fn heave_to(&mut self, mut allowance: SeaAllowance, halted: Option<Delay>) {
        if halted == Some(Delay::RoughGoing) {
            self.forces.progress_mut(allowance.convoy[0]).points = allowance.points;
        }
        let unit = self.forces.get(allowance.convoy[0]);
        let is_news = |why: &Delay| !allowance.stirred || !matches!(why, Delay::RoughGoing | Delay::Contact);
        match halted.filter(is_news).filter(|_| !allowance.day.path.went_anywhere()) {
            Some(why) => self.log.news(*unit.identity, unit.position.cell, News::Waited(why)),
            None => self.tell_of_the_way(&mut allowance, halted.filter(|&why| why != Delay::RoughGoing)),
        }
    }
}

/// N3: a step past an unfriendly city on a river, or into enemy troops there.
pub fn is_barred(forces: &Forces, owners: &Owners, side: SideId, astern: Option<Cell>, from: Cell, to: Cell) -> bool {
    let theatre = forces.theatre();
    theatre.has_unfriendly_city(&owners.by_town, side, from) && !theatre.turns_back(astern, from, to)
        || theatre.is_mouth_closed(&owners.by_town, side, from, to)
        || theatre.map.is_inland_water(to) && forces.in_the_field_against(side, to)
}
