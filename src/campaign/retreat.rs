//! Falling back, rearguards, routs and surrender (R11, B7, W8).

use std::mem::{Discriminant, discriminant};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;

use super::casualties::Casualties;
use super::communications::is_base;
use super::forces::{Movement, Writer};
use super::garrison::shelters_with_the_garrison;
use super::knowledge::Viewpoint;
use super::march::RoadTraffic;
use super::state::{AllIntelligence, Log, TheatreRes};
use super::wayfinding::feel_the_way;
use crate::map::{Cell, Exit, LegId, TownId};
use crate::model::{ChainOfCommand, CommandId, Course, Fate, Identity, Leaving, News, Path, SideId, Task, Trek};

/// How far a retreating command looks for its centre or a base, in legs.
const HORIZON: usize = 12;

/// While nobody moves, the ways out are the same for all of a side in one hex who have one centre and one reason
/// to leave. Only ever looked up.
type KnownWays = FxHashMap<(SideId, Cell, Option<TownId>, Discriminant<Leaving>), Vec<Exit>>;

#[derive(SystemParam)]
pub struct Retreats<'w, 's> {
    theatre: Res<'w, TheatreRes>,
    forces: Writer<'w, 's, Movement>,
    intelligence: Res<'w, AllIntelligence>,
    traffic: ResMut<'w, RoadTraffic>,
    log: Log<'w>,
}

/// Yesterday's rearguards have first call on the road.
pub fn reserve_roads(mut retreats: Retreats) {
    let mut known = KnownWays::default();
    for id in retreats.forces.ids() {
        if retreats.forces.get(id).condition.rearguard
            && let ways = retreats.shared_ways_out(&mut known, id, Leaving::Retreat)
            && let Some(exit) = ways.iter().find(|exit| retreats.has_room(exit.leg))
        {
            retreats.traffic.take(exit.leg);
            retreats.forces.get_mut(id).today.reserved = Some(exit.leg);
        }
    }
}

pub fn fall_back(mut both: ParamSet<(Retreats, Casualties)>) {
    let retreats = both.p0();
    // A single battle ends with its day, and its map has no roads to fall back by.
    if retreats.theatre.single_battle.is_some() {
        return;
    }
    let (forces, mut leaving, mut known) = (&retreats.forces, retreats.all_who_must_leave(), KnownWays::default());
    // Rearguards go first, into the places kept for them; then headquarters, which cannot cover themselves.
    leaving.sort_by_key(|&(id, _)| {
        (forces.get(id).today.reserved.is_none(), forces.get(id).identity.kind.is_division(), id)
    });
    leaving.retain(|&(id, how)| how != Leaving::DrivenOff || !shelters_with_the_garrison(forces, id));
    // Ways are chosen before anyone moves, so that a force stays together.
    let ways: Vec<_> = leaving.iter().map(|&(id, how)| retreats.shared_ways_out(&mut known, id, how)).collect();
    for ((id, how), ways) in leaving.into_iter().zip(ways) {
        if !both.p0().leave(id, how, ways) && both.p0().forces.pinned(id) {
            both.p1().lose_command(id, Fate::Surrendered);
        }
    }
}

impl Retreats<'_, '_> {
    fn has_room(&self, leg: LegId) -> bool {
        self.traffic.has_room(&self.theatre.map, leg)
    }

    /// Falls back, or stays as rearguard if no road has room. False if there is no way out at all.
    fn leave(&mut self, id: CommandId, how: Leaving, ways: Vec<Exit>) -> bool {
        if let Some(leg) = self.forces.get_mut(id).today.reserved.take() {
            self.traffic.give_back(leg);
        }
        let path = match self.forces.town_of(id) {
            Some(_) if !ways.is_empty() => Some(self.by_road(id, how, ways)),
            Some(town) if !self.theatre.map.exits(town).is_empty() => None,
            _ => self.across_country(id, how),
        };
        let Some(path) = path else { return false };
        let (unit, got_away) = (self.forces.get_mut(id), path.went_anywhere());
        unit.orders.cancel_movement();
        unit.today.retreated = got_away;
        unit.condition.rearguard = !got_away;
        if how == Leaving::BreakOut && got_away {
            self.make_for_a_city(id, path.stops[0]);
        }
        let news = if got_away { News::Retreated { path, why: how } } else { News::Rearguard };
        self.log.news(*self.forces.get(id).identity, self.forces.cell_of(id), news);
        true
    }

    fn viewpoint(&self, id: CommandId) -> Viewpoint<'_> {
        self.intelligence.viewpoint(&self.forces, self.forces.side_of(id))
    }

    fn all_who_must_leave(&self) -> Vec<(CommandId, Leaving)> {
        // Staffs that are placed and ordered alike decide alike.
        let mut decided = FxHashMap::default();
        let leaving = |identity: Identity| {
            let unit = self.forces.get(identity.id);
            if identity.kind.is_division() {
                return Some((identity.id, unit.today.leaving?));
            }
            let alike =
                (identity.side, unit.position.cell, unit.position.in_garrison, unit.orders.task == Task::Retreat);
            Some((identity.id, (*decided.entry(alike).or_insert_with(|| self.must_leave(identity.id)))?))
        };
        self.forces.identities().filter_map(leaving).collect()
    }

    /// For a headquarters or a lone regiment.
    fn must_leave(&self, id: CommandId) -> Option<Leaving> {
        let unit = self.forces.get(id);
        let (side, cell) = (unit.identity.side, unit.position.cell);
        let leaving = |other: &Identity| self.forces.get(other.id).today.leaving;
        let staying = || self.forces.divisions_at(cell).filter(|other| leaving(other).is_none());
        // Friends behind the walls cover only those who are there too.
        let covers = |other: Identity| unit.position.in_garrison || self.forces.is_in_the_field(other.id);
        let is_uncovered = || !staying().any(|other| self.theatre.allied(side, other.side) && covers(other));
        match self.forces.divisions_at(cell).filter(|other| other.side == side).find_map(|other| leaving(&other)) {
            Some(how) if is_uncovered() => Some(how),
            _ if !staying().any(|other| self.forces.at_war(side, other.side)) => None,
            _ if is_uncovered() => Some(Leaving::DrivenOff),
            _ => (unit.orders.task == Task::Retreat).then_some(Leaving::Retreat),
        }
    }

    /// C2: troops that have broken out go on to the nearest other city of their side.
    fn make_for_a_city(&mut self, id: CommandId, abandoned: Cell) {
        let (known, here, map) = (self.viewpoint(id), self.forces.cell_of(id), &self.theatre.map);
        let is_friendly = |city: &TownId| self.theatre.is_friend(known.side, known.knowledge.owners[city.index()]);
        let friendly = map.cities().map(|(city, _)| city).filter(is_friendly).map(|city| map[city].cell);
        let nearest = friendly.filter(|&cell| cell != abandoned).min_by_key(|cell| cell.distance(here));
        let (today, orders) = (self.log.today(), self.forces.get_mut(id).orders);
        if let Some(city) = nearest.filter(|&city| city != here) {
            orders.task = Task::Trek(Trek::new(Course::Best(city)));
            orders.since = today;
        }
    }

    /// Enemy divisions bar a place unless friends are there to fall back on.
    fn is_barred(&self, side: SideId, cell: Cell) -> bool {
        self.forces.held_against(side, cell) && !self.forces.held_for(side, cell)
    }

    /// Whether a town is what a command makes for: its centre, or in a rout or with none a supply base.
    fn refuge(&self, id: CommandId, how: Leaving) -> impl Fn(TownId) -> bool {
        let (Viewpoint { knowledge, theatre, side, .. }, here) = (self.viewpoint(id), self.forces.town_of(id));
        let flees = matches!(how, Leaving::Rout | Leaving::BreakOut);
        let centre = self.forces.centre(id).filter(|&centre| !flees && Some(centre) != here);
        move |town| {
            Some(town) != here
                && centre.map_or_else(|| is_base(theatre, &knowledge.owners, side, town), |centre| town == centre)
        }
    }

    fn shared_ways_out(&self, known: &mut KnownWays, id: CommandId, how: Leaving) -> Vec<Exit> {
        let alike = (self.forces.side_of(id), self.forces.cell_of(id), self.forces.centre(id), discriminant(&how));
        known.entry(alike).or_insert_with(|| self.ways_out(id, how)).clone()
    }

    /// The roads a command may fall back by, the best first.
    fn ways_out(&self, id: CommandId, how: Leaving) -> Vec<Exit> {
        let (map, side, cell) = (&self.theatre.map, self.forces.side_of(id), self.forces.cell_of(id));
        let Some(here) = map.town_at(cell) else { return Vec::new() };
        let mut exits: Vec<Exit> = map.exits(here).to_vec();
        exits.retain(|exit| !map[exit.leg].cells_from(here).any(|cell| self.is_barred(side, cell)));
        // The enemy stands on the road he came by, so that is the last resort.
        let came_by = |friendly: bool, leg: LegId| {
            let divisions =
                self.forces.divisions_at(cell).filter(|other| self.forces.at_war(side, other.side) != friendly);
            divisions.map(|other| self.forces.get(other.id).position.came_by).any(|by| by == Some(leg))
        };
        let behind_enemy = |exit: &Exit| came_by(false, exit.leg) && !came_by(true, exit.leg);
        if !exits.iter().all(behind_enemy) {
            exits.retain(|exit| !behind_enemy(exit));
        }
        let known = self.viewpoint(id);
        let known_enemy = |town: TownId| known.enemy_at(map[town].cell);
        let refuge = self.refuge(id, how);
        let rank = |exit: Exit| {
            let onward = map.route_to_nearest(exit.to, HORIZON, &refuge, |town| town != here && !known_enemy(town));
            let foreign =
                known.knowledge.owners[exit.to.index()].is_some_and(|owner| !self.theatre.allied(side, owner));
            let enemies_near = map.exits(exit.to).iter().filter(|next| next.to != here && known_enemy(next.to)).count();
            (known_enemy(exit.to), onward.map_or(usize::MAX, |route| route.len()), foreign, enemies_near, exit)
        };
        let mut ranked: Vec<_> = exits.into_iter().map(rank).collect();
        ranked.sort();
        // A full road home is no reason to press on into the enemy's country: that is what rearguards are for.
        if let Some(&(_, nearest, best_is_foreign, ..)) = ranked.first() {
            ranked.retain(|&(_, legs, foreign, ..)| !foreign || best_is_foreign && legs <= nearest.saturating_add(1));
        }
        ranked.into_iter().map(|ranked| ranked.4).collect()
    }

    /// One leg, or in a rout more. The path goes nowhere if no road has room.
    fn by_road(&mut self, id: CommandId, how: Leaving, mut ways: Vec<Exit>) -> Path {
        let side = self.forces.side_of(id);
        let mut path = Path::starting_at(self.forces.cell_of(id));
        // An enemy who fell back a moment ago may have taken the best way.
        ways.sort_by_key(|exit| self.is_barred(side, self.theatre.map[exit.to].cell));
        let legs = if how == Leaving::Rout { self.theatre.rules.rout_legs.get() } else { 1 };
        for _ in 0..legs {
            let onward =
                |exit: &&Exit| self.has_room(exit.leg) && !path.stops.contains(&self.theatre.map[exit.to].cell);
            let Some(&exit) = ways.iter().find(onward) else { break };
            self.traffic.take(exit.leg);
            self.forces.relocate(id, self.theatre.map[exit.to].cell, Some(exit.leg));
            path.legs.push(exit.leg);
            path.stops.push(self.theatre.map[exit.to].cell);
            let is_home = is_base(&self.theatre, &self.viewpoint(id).knowledge.owners, side, exit.to);
            if how != Leaving::Rout || self.forces.pinned(id) || is_home {
                break;
            }
            ways = self.ways_out(id, how);
        }
        path
    }

    /// B7: a leg's worth of hexes toward its refuge, or in a rout more, ending in any town on the way.
    /// None if it is hemmed in.
    fn across_country(&mut self, id: CommandId, how: Leaving) -> Option<Path> {
        let (side, start) = (self.forces.side_of(id), self.forces.cell_of(id));
        let known = self.viewpoint(id);
        // A report may be out of date, and is no reason to surrender.
        let plan = |met: &[Cell]| {
            self.way_back(id, how, |cell| !met.contains(&cell) && !known.enemy_at(cell))
                .or_else(|| self.way_back(id, how, |cell| !met.contains(&cell)))
        };
        let way = feel_the_way(&mut Vec::new(), plan, |cell| self.forces.held_against(side, cell))?;
        self.forces.relocate(id, *way.last()?, None);
        Some(Path { stops: [vec![start], way].concat(), legs: Vec::new() })
    }

    /// Today's part of the way through `open` hexes to its refuge, or else to any town.
    fn way_back(&self, id: CommandId, how: Leaving, open: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let (gait, start, theatre) = (self.forces.get(id).identity.kind.gait(), self.forces.cell_of(id), &self.theatre);
        let cost = |from, to| theatre.hoped_cost(gait, true, from, to).filter(|_| open(to));
        let way_to = |goal: &dyn Fn(TownId) -> bool| {
            theatre.map.way(start, |cell| cell != start && theatre.map.town_at(cell).is_some_and(goal), cost)
        };
        // A search for a refuge that the enemy holds would cover the whole map before it failed.
        let refuge = self.refuge(id, how);
        let is_open = theatre.map.towns().any(|(id, town)| refuge(id) && open(town.cell));
        let mut way = is_open.then(|| way_to(&refuge)).flatten().or_else(|| way_to(&|_| true))?;
        if let Some(first_town) = way.iter().position(|&cell| theatre.map.town_at(cell).is_some()) {
            way.truncate(first_town + 1);
        }
        let legs = if how == Leaving::Rout { theatre.rules.rout_legs.get().into() } else { 1 };
        way.truncate((legs * theatre.hexes_per_leg) as usize);
        Some(way)
    }
}
