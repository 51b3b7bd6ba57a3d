//! One command's day across country: what it earns (M1), what each hex costs (M2), and forcing (M4).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::forces::{Movement, Writer};
use super::march::Traffic;
use super::state::{Clock, Contacts, Intelligence, Log, Owners, TheatreRes};
use crate::map::{Cell, LegId};
use crate::model::{CommandId, Day, Delay, Footing, Gait, Going, Marched, News, Position, Progress, Today, TurnLength};

/// A whole leg, in the parts that its hexes are counted in.
const LEG: usize = 1_000_000;

#[derive(SystemParam)]
pub struct CrossCountry<'w, 's> {
    pub theatre: Res<'w, TheatreRes>,
    pub forces: Writer<'w, 's, Movement>,
    pub traffic: ResMut<'w, Traffic>,
    pub intelligence: Res<'w, Intelligence>,
    pub log: Log<'w>,
    owners: Res<'w, Owners>,
    contacts: Res<'w, Contacts>,
}

/// The allowance is for a week, so points are counted in sevenths of a half point.
pub struct LandAllowance {
    id: CommandId,
    pub gait: Gait,
    /// From last night, until the first step shows whether it still goes that way.
    carried: Progress,
    points: u32,
    forcing: u32,
    by_road: usize,
    pub day: Marched,
}

impl CrossCountry<'_, '_> {
    /// Gives a command its day's movement. Forced points build up only while it `may_force`.
    pub fn set_out(&mut self, id: CommandId, may_force: bool) -> LandAllowance {
        let allowance = self.traffic.companions.keep_to(id, |id| self.allowance(id));
        let gait = self.going(id).gait;
        let carried = std::mem::take(self.forces.progress_mut(id));
        let unit = self.forces.get_mut(id);
        unit.today.spent = true;
        let forcing = if may_force { carried.forcing + 2 * allowance.div_ceil(2) } else { 0 };
        let day = Marched::starting_at(unit.position.cell);
        LandAllowance { id, gait, carried, points: 2 * allowance, forcing, by_road: 0, day }
    }

    fn going(&self, id: CommandId) -> Going {
        let own = self.forces.going(id);
        self.forces.get(id).orders.going.map_or(own, |together| together.min(own))
    }

    /// For a week, and halved after a pursuit (B7).
    fn allowance(&self, id: CommandId) -> u32 {
        let slowed = self.forces.get(id).condition.slowed_until.is_some_and(|last| self.log.today() <= last);
        self.going(id).allowance * self.theatre.hexes_per_leg / if slowed { 2 } else { 1 }
    }

    /// Enters a neighbouring hex. [`Delay::RoughGoing`] means only that the day's movement is used up.
    pub fn step(&mut self, left: &mut LandAllowance, to: Cell, forced: bool) -> Result<(), Delay> {
        let (id, theatre) = (left.id, &*self.theatre);
        let (side, from) = (self.forces.get(id).identity.side, self.forces.cell_of(id));
        self.forces.free_to_move(id)?;
        if self.traffic.companions.rests(&self.forces, id, self.log.today()) {
            return Err(Delay::Resting);
        }
        let carried = std::mem::take(&mut left.carried);
        left.points += if carried.toward == Some(to) { carried.points } else { 0 };
        let roads = theatre.map.legs_along(from, to);
        let taken = roads.iter().find(|leg| left.day.path.legs.contains(leg));
        let road = taken.or(roads.iter().find(|&&leg| self.traffic.has_room(&theatre.map, leg))).copied();
        let welcome =
            theatre.map.town_at(to).is_some_and(|town| theatre.is_friend(side, self.owners.by_town[town.index()]));
        let cost = theatre.step_cost(Footing { gait: left.gait, by_road: road.is_some(), welcome }, from, to);
        let cost = Day::WEEK * cost.ok_or(roads.first().map_or(Delay::Impassable, |&leg| Delay::RoadFull(leg)))?;
        let by_road = left.by_road + road.map_or(0, |leg| LEG / (theatre.map[leg].cells.len() - 1));
        let most_by_road = self.traffic.companions.keep_to(id, |id| self.most_by_road(id, forced));
        let from_forcing = if forced { left.forcing.min(cost) } else { 0 };
        if left.points + from_forcing < cost || by_road > most_by_road {
            let progress = Progress { toward: Some(to), points: left.points.min(cost), forcing: left.forcing };
            *self.forces.progress_mut(id) = progress;
            return Err(Delay::RoughGoing);
        }
        left.points -= cost - from_forcing;
        left.forcing -= from_forcing;
        left.by_road = by_road;
        left.day.forced = left.day.forced || forced;
        self.enter(left, to, road);
        self.forces.halt_at(side, to)
    }

    /// M2: in a day scenario roads are travelled no faster than by R1.
    fn most_by_road(&self, id: CommandId, forced: bool) -> usize {
        let (unit, rules) = (self.forces.get(id), &self.theatre.rules);
        let pace = rules.pace(unit.identity.kind, unit.troops, Some(rules.headquarters_top_speed.get()));
        if self.theatre.calendar.turn == TurnLength::Day { LEG * (pace + usize::from(forced)) } else { usize::MAX }
    }

    fn enter(&mut self, left: &mut LandAllowance, to: Cell, road: Option<LegId>) {
        let (id, path) = (left.id, &mut left.day.path);
        if let Some(leg) = road.filter(|leg| !path.legs.contains(leg)) {
            self.traffic.take(leg);
            path.legs.push(leg);
        }
        let passed = self.forces.town_of(id).filter(|_| path.went_anywhere());
        self.forces.get_mut(id).today.passed.extend(passed);
        self.forces.relocate(id, to, road);
        path.stops.push(to);
    }

    /// Follows a way, given last hex first, and strikes off each hex as it is entered.
    pub fn follow(&mut self, left: &mut LandAllowance, way: &mut Vec<Cell>, forced: bool) -> Result<(), Delay> {
        while let Some(&next) = way.last() {
            let stepped = self.step(left, next, forced);
            way.pop_if(|next| *next == self.forces.cell_of(left.id));
            stepped?;
        }
        Ok(())
    }

    /// Ends the day, and tells of it.
    pub fn halt(&mut self, LandAllowance { id, day, .. }: LandAllowance, halted: Option<Delay>) {
        let joined = self.traffic.place_among_reinforcements(&self.forces, &self.contacts, id, &day);
        let unit = self.forces.get_mut(id);
        unit.today.joined = joined;
        if day.forced {
            unit.condition.mark_forcing(self.log.today());
        }
        let (identity, at) = (*unit.identity, unit.position.cell);
        match halted.filter(|_| !day.arrived) {
            why if day.path.went_anywhere() => {
                let halted = why.filter(|&why| why != Delay::RoughGoing);
                self.log.news(identity, at, News::Marched(Marched { halted, ..day }));
            }
            Some(why) => self.log.news(identity, at, News::Waited(why)),
            None => {}
        }
    }
}

/// M1: movement carries over only from a day spent on the move, and never past the week's end.
pub fn forfeit_progress(clock: Res<Clock>, mut commands: Query<(&mut Position, &Today)>) {
    for (mut position, _) in commands.iter_mut().filter(|(_, today)| !today.spent || clock.today.ends_a_week()) {
        position.progress = Progress::default();
    }
}
