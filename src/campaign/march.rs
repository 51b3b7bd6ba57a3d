//! Road marches: pace, capacity, priority and detours (R1 to R6).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;

use super::column::{self, Place};
use super::companions::Companions;
use super::forces::{Forces, Movement, Writer};
use super::state::{Contacts, Intelligence, Log, Seed, TheatreRes};
use crate::map::{Cell, Exit, LegId, Map, RouteChoice, TownId};
use crate::model::{CommandId, Delay, March, Marched, News, Task};

/// Today on the roads.
#[derive(Resource, Default)]
pub struct Traffic {
    pub companions: Companions,
    /// The places taken on each leg. Empty at night.
    pub used: Vec<u16>,
    pub order_of_march: Vec<CommandId>,
    /// The divisions that have marched into each contested hex by each road, or by none. Only ever looked up.
    joined: FxHashMap<(Cell, Option<LegId>), u16>,
}

impl Traffic {
    pub fn has_room(&self, map: &Map, leg: LegId) -> bool {
        self.used[leg.index()] < map[leg].capacity
    }

    pub fn take(&mut self, leg: LegId) {
        self.used[leg.index()] += 1;
    }

    pub fn give_back(&mut self, leg: LegId) {
        self.used[leg.index()] -= 1;
    }

    /// R10: divisions that march in on the day of battle join it one after another, road by road.
    pub fn place_among_reinforcements(
        &mut self,
        forces: &Forces,
        contacts: &Contacts,
        id: CommandId,
        day: &Marched,
    ) -> u16 {
        let unit = forces.get(id);
        if !day.path.went_anywhere() || !contacts.met_on.contains_key(&unit.position.cell) {
            return 0;
        }
        let ahead = self.joined.entry((unit.position.cell, unit.position.came_by)).or_default();
        let place = ahead.saturating_add(1);
        if unit.identity.kind.is_division() {
            *ahead = place;
        }
        place
    }
}

pub fn clear_roads(theatre: Res<TheatreRes>, mut traffic: ResMut<Traffic>) {
    traffic.used = vec![0; theatre.map.legs().len()];
    traffic.joined.clear();
}

/// R3: by priority, columns' leads first; within one, the sides take turns.
pub fn draw_up(forces: Forces, seed: Res<Seed>, log: Log, mut traffic: ResMut<Traffic>) {
    let sides = forces.theatre().sides.len();
    let first_side = seed.dice(log.today()).map_or(0, |dice| dice.roll("first to march", 0, sides as u32) as usize);
    let mut placed = vec![[0u32; 5]; sides];
    let mut keyed = Vec::new();
    for identity in forces.identities() {
        let orders = forces.get(identity.id).orders;
        let ordered = match &orders.task {
            Task::March(march) => march.priority,
            Task::Trek(trek) => trek.priority,
            Task::Join(_) => None,
            _ => continue,
        };
        let leads = orders.column.is_some_and(|column| column.lead == identity.id);
        let priority = if leads { 0 } else { ordered.unwrap_or(identity.kind.default_priority()) };
        let place = &mut placed[identity.side.index()][usize::from(priority)];
        *place += 1;
        keyed.push((priority, *place, (identity.side.index() + sides - first_side) % sides, identity.id));
    }
    keyed.sort_unstable();
    traffic.companions = Companions::at_dawn(&forces);
    traffic.order_of_march = keyed.into_iter().map(|key| key.3).collect();
}

pub fn march_in_order(mut roads: RoadMarches) {
    for id in roads.traffic.order_of_march.clone() {
        let place = column::take_place(&mut roads.forces, &mut roads.log, id);
        if let Some(here) = roads.forces.town_of(id) {
            roads.march(id, here, place);
        }
    }
}

#[derive(SystemParam)]
pub struct RoadMarches<'w, 's> {
    theatre: Res<'w, TheatreRes>,
    forces: Writer<'w, 's, Movement>,
    traffic: ResMut<'w, Traffic>,
    intelligence: Res<'w, Intelligence>,
    contacts: Res<'w, Contacts>,
    log: Log<'w>,
}

impl RoadMarches<'_, '_> {
    fn march(&mut self, id: CommandId, here: TownId, place: Place) {
        let unit = self.forces.get(id);
        let Some(mut march) = unit.orders.march().filter(|_| !unit.condition.reacting).cloned() else { return };
        let (identity, start) = (*unit.identity, unit.position.cell);
        let today = self.log.today();
        let pace = unit.condition.fitness().pace_on(today, self.usual_pace(id, &march));
        let legs =
            |id| self.forces.get(id).condition.fitness().legs_on(today, self.usual_pace(id, &march), march.forced);
        let steps = if place == Place::Alone { self.traffic.companions.keep_to(id, legs) } else { legs(id) };
        let (mut day, besieging) = (Marched::starting_at(start), unit.condition.at_city.is_some());
        let may_finish = place != Place::Rear;
        day.halted = match place {
            _ if may_finish && has_arrived(&mut march, here) => None,
            _ if let Err(why) = self.forces.free_to_move(id) => Some(why),
            _ if self.forces.is_halted_by_a_garrison(id) => (!besieging).then_some(Delay::Garrison),
            _ if steps == 0 => Some(Delay::Resting),
            Place::Alone => self.walk(id, &mut march, steps, &mut day).err(),
            Place::Lead => {
                let mut leading = March { direct: true, ..march.clone() };
                let halted = self.walk(id, &mut leading, steps, &mut day).err();
                march.via = leading.via;
                halted
            }
            Place::Waits(why) => Some(why),
            Place::Follows | Place::Rear => self.follow(id, here, &mut march, &mut day).err(),
        };
        let now = self.forces.town_of(id);
        let finished = column::may_finish(&self.forces, id) && now.is_some_and(|town| has_arrived(&mut march, town));
        day.arrived = finished;
        day.forced = day.path.legs.len() > pace;
        let joined = self.traffic.place_among_reinforcements(&self.forces, &self.contacts, id, &day);
        *self.forces.progress_mut(id) = Default::default();
        let unit = self.forces.get_mut(id);
        unit.today.forced = day.forced;
        unit.today.joined = joined;
        unit.today.spent = true;
        unit.orders.task = if finished { Task::None } else { Task::March(march) };
        let end = unit.position.cell;
        match day.halted.filter(|_| !finished) {
            halted if day.path.went_anywhere() => {
                self.log.news(identity, end, News::Marched(Marched { halted, ..day }))
            }
            Some(why) => self.log.news(identity, end, News::Waited(why)),
            None => {}
        }
    }

    fn usual_pace(&self, id: CommandId, march: &March) -> usize {
        let unit = self.forces.get(id);
        self.theatre.rules.pace(unit.identity.kind, unit.troops, march.speed)
    }

    /// R5, from stop to stop until the day's steps are spent.
    fn walk(&mut self, id: CommandId, march: &mut March, steps: usize, day: &mut Marched) -> Result<(), Delay> {
        while let Some(here) = self.forces.town_of(id).filter(|&here| !has_arrived(march, here)) {
            let left = steps - day.path.legs.len();
            if left == 0 {
                break;
            }
            let routes = self.routes(id, here, march).ok_or(Delay::NoRoad)?;
            let (map, best) = (&self.theatre.map, &routes.best);
            let has_room = |leg| self.traffic.has_room(map, leg);
            let stretch = routes.stretch(map, left, march.direct, has_room).ok_or(Delay::RoadFull(best[0].leg))?;
            day.detour = day.detour.or(stretch.detour);
            for &exit in &stretch.legs {
                self.take_leg(id, exit, day)?;
            }
            if let Some(leg) = stretch.full {
                return Err(Delay::RoadFull(leg));
            }
        }
        Ok(())
    }

    /// The routes that R5 lets a command consider.
    fn routes(&self, id: CommandId, here: TownId, march: &March) -> Option<RouteChoice> {
        let (map, side, stop) = (&self.theatre.map, self.forces.get(id).identity.side, march.next_stop());
        let knowledge = &self.intelligence.by_side[side.index()];
        let open = |town: TownId| {
            !march.avoid.contains(&town) && !knowledge.enemy_at(&self.theatre, side, map[town].cell, self.log.today())
        };
        RouteChoice::new(map, here, stop, self.theatre.rules.reach(), open)
    }

    /// R7: one leg to the lead, with no detour.
    fn follow(&mut self, id: CommandId, here: TownId, march: &mut March, day: &mut Marched) -> Result<(), Delay> {
        let Some(lead) = self.forces.get(id).orders.column.map(|column| column.lead) else { return Ok(()) };
        let to = self.forces.town_of(lead).ok_or(Delay::WithLead(lead))?;
        let leg = self.theatre.map.leg_between(here, to).ok_or(Delay::WithLead(lead))?;
        if !self.traffic.has_room(&self.theatre.map, leg) {
            return Err(Delay::RoadFull(leg));
        }
        // Where the lead has been, the column has been.
        march.via = self.forces.get(lead).orders.march().map(|march| march.via.clone()).unwrap_or_default();
        self.take_leg(id, Exit { to, leg }, day)
    }

    /// Marches one leg, or as far along it as the first hex that holds an enemy (R10).
    fn take_leg(&mut self, id: CommandId, exit: Exit, day: &mut Marched) -> Result<(), Delay> {
        let (leg, side) = (&self.theatre.map[exit.leg], self.forces.get(id).identity.side);
        let from = leg.other_end(exit.to);
        let met = leg.cells_from(from).find(|&cell| self.forces.held_against(side, cell));
        let end = met.unwrap_or(self.theatre.map[exit.to].cell);
        self.traffic.take(exit.leg);
        if day.path.went_anywhere() {
            self.forces.get_mut(id).today.passed.push(from);
        }
        self.forces.relocate(id, end, Some(exit.leg));
        day.path.legs.push(exit.leg);
        day.path.stops.push(end);
        self.forces.halt_at(side, end)
    }
}

/// Strikes off the waypoints that are done by standing `here` (R4).
pub fn has_arrived(march: &mut March, here: TownId) -> bool {
    while march.via.first() == Some(&here) {
        march.via.remove(0);
    }
    march.via.is_empty() && march.to == here
}
