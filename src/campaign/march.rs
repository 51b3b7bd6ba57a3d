//! Road marches: pace, capacity, priority and detours (R1 to R6).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{self, ColumnPlace};
use super::companions::Companions;
use super::cross_country;
use super::forces::{Forces, Movement, Writer};
use super::holding::Leeway;
use super::land_allowance::LandAllowance;
use super::state::{AllIntelligence, Contacts, Log, Owners, Seed, TheatreRes};
use crate::map::{Cell, Exit, LegId, Map, RouteChoice, TownId};
use crate::model::{CommandId, Delay, Gait, March, Marched, News, SideId, Task};

/// Today on the roads.
#[derive(Resource, Default)]
pub struct RoadTraffic {
    pub companions: Companions,
    pub leeway: Leeway,
    /// The hexes from which a force has just been swept aside (R13).
    pub swept: Vec<Cell>,
    /// The legs marched so far by those whom the enemy has halted. Only ever looked up.
    halted: FxHashMap<CommandId, usize>,
    /// The same for those who go by the hex: what is left of their day.
    pub unspent: FxHashMap<CommandId, LandAllowance>,
    /// The places taken on each leg. Empty at night.
    pub used: Vec<u16>,
    pub order_of_march: Vec<CommandId>,
    /// The divisions that have marched into each contested hex by each road, or by none. Only ever looked up.
    joined: FxHashMap<(Cell, Option<LegId>), u16>,
    /// The best routes by side, gait, start and goal, since commands often go together. Only ever looked up.
    pub best_ways: FxHashMap<(SideId, Gait, Cell, Cell), Option<Vec<Cell>>>,
}

impl RoadTraffic {
    pub fn has_room(&self, map: &Map, leg: LegId) -> bool {
        self.used[leg.index()] < map[leg].capacity && !map.is_closed(leg)
    }

    pub fn take(&mut self, leg: LegId) {
        self.used[leg.index()] += 1;
    }

    pub fn give_back(&mut self, leg: LegId) {
        self.used[leg.index()] -= 1;
    }
}

pub fn clear_roads(theatre: Res<TheatreRes>, mut traffic: ResMut<RoadTraffic>) {
    traffic.used = vec![0; theatre.map.legs().len()];
    traffic.joined.clear();
    traffic.halted.clear();
    traffic.unspent.clear();
    traffic.best_ways.clear();
}

/// R3: by priority, columns' leads first; within one, the sides take turns.
pub fn draw_up(forces: Forces, seed: Res<Seed>, intelligence: Res<AllIntelligence>, mut traffic: ResMut<RoadTraffic>) {
    let sides = forces.theatre().sides.len();
    let first_side = seed.dice(forces.today()).map_or(0, |dice| dice.roll("first to march", 0, sides as u32) as usize);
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
    traffic.leeway = Leeway::at_dawn(&forces, &intelligence);
    traffic.order_of_march = keyed.into_iter().map(|key| key.3).collect();
}

pub fn march_in_order(mut land: Marching) {
    for id in land.traffic.order_of_march.clone() {
        let place = column::take_place(&mut land.forces, &mut land.log, id);
        if let Some(here) = land.forces.town_of(id) {
            land.march(id, here, place, 0);
        }
    }
}

/// R13: those whom a force halted before it was swept aside use what is left of their day.
pub fn march_on(mut land: Marching) {
    let halted = land.traffic.swept.iter().flat_map(|&cell| land.forces.at(cell)).map(|unit| unit.id);
    let freed: FxHashSet<CommandId> = halted.filter(|&id| !land.forces.pinned(id)).collect();
    if freed.is_empty() {
        return;
    }
    land.log.forget_halts(&freed);
    for id in land.traffic.order_of_march.clone().into_iter().filter(|id| freed.contains(id)) {
        if let Some(done) = land.traffic.halted.remove(&id) {
            land.finish_leg(id).into_iter().for_each(|here| land.march(id, here, ColumnPlace::Alone, done));
        } else if land.traffic.unspent.contains_key(&id) {
            cross_country::move_one(&mut land, id);
        }
    }
}

/// Moves commands over land: by the leg here, and by the hex in `land_allowance.rs`.
#[derive(SystemParam)]
pub struct Marching<'w, 's> {
    pub theatre: Res<'w, TheatreRes>,
    pub forces: Writer<'w, 's, Movement>,
    pub traffic: ResMut<'w, RoadTraffic>,
    pub intelligence: Res<'w, AllIntelligence>,
    pub owners: Res<'w, Owners>,
    pub log: Log<'w>,
    contacts: Res<'w, Contacts>,
}

impl Marching<'_, '_> {
    /// Ends a command's day, and tells of it.
    pub fn end_day(&mut self, id: CommandId, day: Marched, halted: Option<Delay>) {
        let unit = self.forces.get_mut(id);
        let (identity, at) = (*unit.identity, unit.position.cell);
        unit.today.joined = 0;
        let halted = halted.map(|why| match why {
            Delay::RoadFull(leg) if self.theatre.map.is_broken(leg) => Delay::BridgeDown(leg),
            why => why,
        });
        if let Some(Delay::BridgeDown(leg)) = halted {
            unit.today.held_up_at = Some(leg);
        }
        // R10: divisions that march in on the day of battle join it one after another, road by road.
        if day.path.went_anywhere() && self.contacts.met_on.contains_key(&at) {
            let ahead = self.traffic.joined.entry((at, unit.position.came_by)).or_default();
            unit.today.joined = ahead.saturating_add(1);
            if identity.kind.is_division() {
                *ahead = unit.today.joined;
            }
        }
        match halted.filter(|_| !day.arrived) {
            why if day.path.went_anywhere() => {
                let halted = why.filter(|&why| why != Delay::RoughGoing);
                self.log.news(identity, at, News::Marched(Marched { halted, ..day }));
            }
            Some(why) => self.log.news(identity, at, News::Waited(why)),
            None => {}
        }
    }

    /// With `done` legs of its day behind it.
    fn march(&mut self, id: CommandId, here: TownId, place: ColumnPlace, done: usize) {
        let unit = self.forces.get(id);
        let Some(mut march) = unit.orders.march().filter(|_| !unit.condition.reacting).cloned() else { return };
        let (start, today) = (unit.position.cell, self.log.today());
        let pace = unit.condition.fitness().pace_on(today, self.usual_pace(id, &march));
        let legs =
            |id| self.forces.get(id).condition.fitness().legs_on(today, self.usual_pace(id, &march), march.forced);
        let steps = if place == ColumnPlace::Alone { self.traffic.companions.keep_to(id, legs) } else { legs(id) };
        if done > 0 && done >= steps {
            return;
        }
        let steps = steps - done;
        let (mut day, besieging) = (Marched::starting_at(start), unit.condition.at_city.is_some());
        let may_finish = place != ColumnPlace::Rear;
        let halted = match place {
            _ if may_finish && has_arrived(&mut march, here) => None,
            _ if let Err(why) = self.traffic.leeway.free_to_move(&self.forces, id) => Some(why),
            _ if self.forces.is_halted_by_a_garrison(id) => (!besieging).then_some(Delay::Garrison),
            _ if steps == 0 => Some(Delay::Resting),
            ColumnPlace::Alone => self.walk(id, &mut march, steps, &mut day).err(),
            ColumnPlace::Lead => {
                let mut leading = March { direct: true, ..march.clone() };
                let halted = self.walk(id, &mut leading, steps, &mut day).err();
                march.via = leading.via;
                halted
            }
            ColumnPlace::Waits(why) => Some(why),
            ColumnPlace::Follows | ColumnPlace::Rear => self.follow_the_lead(id, here, &mut march, &mut day).err(),
        };
        let now = self.forces.town_of(id);
        day.arrived = column::may_finish(&self.forces, id) && now.is_some_and(|town| has_arrived(&mut march, town));
        day.forced = done + day.path.legs.len() > pace;
        if halted == Some(Delay::Contact) && place == ColumnPlace::Alone {
            self.traffic.halted.insert(id, done + day.path.legs.len());
        }
        *self.forces.progress_mut(id) = Default::default();
        let unit = self.forces.get_mut(id);
        unit.today.forced |= day.forced;
        unit.today.spent = true;
        unit.orders.task = if day.arrived { Task::None } else { Task::March(march) };
        self.end_day(id, day, halted);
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
            // A route leads to a broken bridge only where mending it is quicker than going round.
            let direct = march.direct || best.iter().take(left).any(|exit| map.is_broken(exit.leg));
            let stretch = routes.stretch(map, left, direct, has_room).ok_or(Delay::RoadFull(best[0].leg))?;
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
        let (map, known) = (&self.theatre.map, self.intelligence.viewpoint(&self.forces, self.forces.side_of(id)));
        let neutral = known.knowledge.board.neutral_towns(&self.theatre, known.side, [here, march.next_stop()]);
        let open = |town| !march.avoid.contains(&town) && !neutral.contains(&town) && !known.enemy_at(map[town].cell);
        RouteChoice::new(map, here, march.next_stop(), self.theatre.rules.reach(), open)
    }

    /// Brings a command that was halted between two towns to the farther. Gives its town, if it is free to go on from one.
    fn finish_leg(&mut self, id: CommandId) -> Option<TownId> {
        if let Some(town) = self.forces.town_of(id) {
            return Some(town);
        }
        let (map, position) = (&self.theatre.map, self.forces.get(id).position);
        let (start, leg, from) = (position.cell, position.came_by?, map.town_at(position.came_from?)?);
        let mut day = Marched::starting_at(start);
        let end = self.first_halt(id, map[leg].cells_from(from).skip_while(|&cell| cell != start).skip(1))?;
        self.forces.relocate(id, end, Some(leg));
        day.path.stops.push(end);
        let (town, halted) = (self.forces.town_of(id), self.traffic.leeway.halt_at(&self.forces, id, end).err());
        let orders = self.forces.get_mut(id).orders;
        if let (Task::March(march), Some(town)) = (&mut orders.task, town)
            && has_arrived(march, town)
        {
            (orders.task, day.arrived) = (Task::None, true);
        }
        self.end_day(id, day, halted);
        town.filter(|_| halted.is_none())
    }

    /// The first of some hexes that holds an enemy (R10), or else the last.
    fn first_halt(&self, id: CommandId, way: impl Iterator<Item = Cell>) -> Option<Cell> {
        let mut last = None;
        way.inspect(|&cell| last = Some(cell))
            .find(|&cell| self.traffic.leeway.halt_at(&self.forces, id, cell).is_err());
        last
    }

    /// R7: one leg to the lead, with no detour.
    fn follow_the_lead(
        &mut self,
        id: CommandId,
        here: TownId,
        march: &mut March,
        day: &mut Marched,
    ) -> Result<(), Delay> {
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
        let leg = &self.theatre.map[exit.leg];
        let from = leg.other_end(exit.to);
        let end = self.first_halt(id, leg.cells_from(from)).unwrap_or(self.theatre.map[exit.to].cell);
        self.traffic.take(exit.leg);
        if day.path.went_anywhere() {
            self.forces.get_mut(id).today.passed.push(from);
        }
        self.forces.relocate(id, end, Some(exit.leg));
        day.path.legs.push(exit.leg);
        day.path.stops.push(end);
        self.traffic.leeway.halt_at(&self.forces, id, end)
    }
}

/// Strikes off the waypoints that are done by standing `here` (R4).
pub fn has_arrived(march: &mut March, here: TownId) -> bool {
    while march.via.first() == Some(&here) {
        march.via.remove(0);
    }
    march.via.is_empty() && march.to == here
}
