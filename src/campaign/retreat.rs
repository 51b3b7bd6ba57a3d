//! Falling back, rearguards, routs and surrender (R11, B7, W8).

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;

use super::casualties::Casualties;
use super::communications::is_base;
use super::forces::{Losses, Movement, Writer};
use super::garrison::shelters_with_the_garrison;
use super::knowledge::Knowledge;
use super::march::Traffic;
use super::state::{Intelligence, Log, TheatreRes};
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
    forces: Writer<'w, 's, (Movement, Losses)>,
    traffic: ResMut<'w, Traffic>,
    log: Log<'w>,
}

/// Yesterday's rearguards have first call on the road.
pub fn reserve_roads(mut retreats: Retreats, intelligence: Res<Intelligence>) {
    let mut known = KnownWays::default();
    for id in retreats.forces.ids() {
        if retreats.forces.get(id).condition.rearguard
            && let Some(exit) = retreats
                .shared_ways_out(&mut known, &intelligence, id, Leaving::Retreat)
                .into_iter()
                .find(|exit| retreats.has_room(exit.leg))
        {
            retreats.traffic.take(exit.leg);
            retreats.forces.get_mut(id).today.reserved = Some(exit.leg);
        }
    }
}

pub fn fall_back(mut retreats: Retreats, mut casualties: Casualties) {
    // A single battle ends with its day, and its map has no roads to fall back by.
    if retreats.theatre.single_battle.is_some() {
        return;
    }
    let (mut leaving, mut known) = (retreats.all_who_must_leave(), KnownWays::default());
    // Rearguards go first, into the places kept for them; then headquarters, which cannot cover themselves.
    leaving.sort_by_key(|&(id, _)| {
        (retreats.forces.get(id).today.reserved.is_none(), retreats.forces.get(id).identity.kind.is_division(), id)
    });
    leaving.retain(|&(id, how)| how != Leaving::DrivenOff || !shelters_with_the_garrison(&retreats.forces, id));
    // Ways are chosen before anyone moves, so that a force stays together.
    let ways: BTreeMap<_, _> = leaving
        .iter()
        .map(|&(id, how)| (id, retreats.shared_ways_out(&mut known, casualties.intelligence(), id, how)))
        .collect();
    for (id, how) in leaving {
        if let Some(leg) = retreats.forces.get_mut(id).today.reserved.take() {
            retreats.traffic.give_back(leg);
        }
        let unit = retreats.forces.get(id);
        let (identity, start) = (*unit.identity, unit.position.cell);
        let path = match retreats.forces.town_of(id) {
            Some(_) if !ways[&id].is_empty() => Some(retreats.by_road(casualties.intelligence(), id, how, &ways[&id])),
            Some(town) if !retreats.theatre.map.exits(town).is_empty() => None,
            _ => retreats.across_country(casualties.intelligence(), id, how),
        };
        let Some(path) = path else {
            if retreats.forces.pinned(id) {
                casualties.lose_command(&mut retreats.forces, &mut retreats.log, id, Fate::Surrendered);
            }
            continue;
        };
        let unit = retreats.forces.get_mut(id);
        unit.orders.cancel_movement();
        unit.today.retreated = path.went_anywhere();
        unit.condition.rearguard = !path.went_anywhere();
        let end = path.stops.last().copied().unwrap_or(start);
        if how == Leaving::BreakOut && path.went_anywhere() {
            retreats.make_for_a_city(&casualties.intelligence().by_side[identity.side.index()], id, start);
        }
        retreats.log.news(
            identity,
            end,
            if path.went_anywhere() { News::Retreated { path, why: how } } else { News::Rearguard },
        );
    }
}

impl Retreats<'_, '_> {
    fn has_room(&self, leg: LegId) -> bool {
        self.traffic.has_room(&self.theatre.map, leg)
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
        let staying = |friendly: bool| {
            let mut divisions =
                self.forces.divisions_at(cell).filter(|other| self.forces.get(other.id).today.leaving.is_none());
            divisions.any(|other| {
                if friendly { self.theatre.allied(side, other.side) } else { self.forces.at_war(side, other.side) }
            })
        };
        let friends_hold_the_field = || {
            let mut friends = self.forces.in_the_field_at(cell).filter(|other| self.theatre.allied(side, other.side));
            friends.any(|other| self.forces.get(other.id).today.leaving.is_none())
        };
        let mut troops = self.forces.divisions_at(cell).filter(|other| other.side == side);
        match troops.find_map(|other| self.forces.get(other.id).today.leaving) {
            Some(how) if !staying(true) || !unit.position.in_garrison && !friends_hold_the_field() => Some(how),
            _ if !staying(false) => None,
            _ if !staying(true) || !unit.position.in_garrison && !friends_hold_the_field() => Some(Leaving::DrivenOff),
            _ => (unit.orders.task == Task::Retreat).then_some(Leaving::Retreat),
        }
    }

    /// C2: troops that have broken out go on to the nearest other city of their side.
    fn make_for_a_city(&mut self, knowledge: &Knowledge, id: CommandId, abandoned: Cell) {
        let (side, here, map) = (self.forces.get(id).identity.side, self.forces.cell_of(id), &self.theatre.map);
        let friendly = map.cities().filter(|city| self.theatre.is_friend(side, knowledge.owners[city.0.index()]));
        let nearest = friendly
            .map(|city| map[city.0].cell)
            .filter(|&cell| cell != abandoned)
            .min_by_key(|cell| cell.distance(here));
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
    fn refuge(&self, knowledge: &Knowledge, id: CommandId, how: Leaving) -> impl Fn(TownId) -> bool {
        let (side, here) = (self.forces.get(id).identity.side, self.forces.town_of(id));
        let centre = self
            .forces
            .centre(id)
            .filter(|&centre| !matches!(how, Leaving::Rout | Leaving::BreakOut) && Some(centre) != here);
        move |town| {
            Some(town) != here
                && centre.map_or_else(|| is_base(&self.theatre, &knowledge.owners, side, town), |centre| town == centre)
        }
    }

    fn shared_ways_out(
        &self,
        known: &mut KnownWays,
        intelligence: &Intelligence,
        id: CommandId,
        how: Leaving,
    ) -> Vec<Exit> {
        let alike =
            (self.forces.get(id).identity.side, self.forces.cell_of(id), self.forces.centre(id), discriminant(&how));
        known.entry(alike).or_insert_with(|| self.ways_out(intelligence, id, how)).clone()
    }

    /// The roads a command may fall back by, the best first.
    fn ways_out(&self, intelligence: &Intelligence, id: CommandId, how: Leaving) -> Vec<Exit> {
        let (map, side, cell) = (&self.theatre.map, self.forces.get(id).identity.side, self.forces.cell_of(id));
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
        let knowledge = &intelligence.by_side[side.index()];
        let known_enemy = |town: TownId| knowledge.enemy_at(&self.theatre, side, map[town].cell, self.log.today());
        let refuge = self.refuge(knowledge, id, how);
        let rank = |exit: Exit| {
            let onward = map.route_to_nearest(exit.to, HORIZON, &refuge, |town| town != here && !known_enemy(town));
            let foreign = knowledge.owners[exit.to.index()].is_some_and(|owner| !self.theatre.allied(side, owner));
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
    fn by_road(&mut self, intelligence: &Intelligence, id: CommandId, how: Leaving, ways: &[Exit]) -> Path {
        let side = self.forces.get(id).identity.side;
        let mut path = Path::starting_at(self.forces.cell_of(id));
        let mut ways = ways.to_vec();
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
            let is_home = is_base(&self.theatre, &intelligence.by_side[side.index()].owners, side, exit.to);
            if how != Leaving::Rout || self.forces.pinned(id) || is_home {
                break;
            }
            ways = self.ways_out(intelligence, id, how);
        }
        path
    }

    /// B7: a leg's worth of hexes toward its refuge, or in a rout more, ending in any town on the way.
    /// None if it is hemmed in.
    fn across_country(&mut self, intelligence: &Intelligence, id: CommandId, how: Leaving) -> Option<Path> {
        let (side, start) = (self.forces.get(id).identity.side, self.forces.cell_of(id));
        let knowledge = &intelligence.by_side[side.index()];
        let is_reported = |cell| knowledge.enemy_at(&self.theatre, side, cell, self.log.today());
        // A report may be out of date, and is no reason to surrender.
        let plan = |met: &[Cell]| {
            self.way_back(knowledge, id, how, |cell| !met.contains(&cell) && !is_reported(cell))
                .or_else(|| self.way_back(knowledge, id, how, |cell| !met.contains(&cell)))
        };
        let way = feel_the_way(&mut Vec::new(), plan, |cell| self.forces.held_against(side, cell))?;
        self.forces.relocate(id, *way.last()?, None);
        Some(Path { stops: [vec![start], way].concat(), legs: Vec::new() })
    }

    /// Today's part of the way through `open` hexes to its refuge, or else to any town.
    fn way_back(
        &self,
        knowledge: &Knowledge,
        id: CommandId,
        how: Leaving,
        open: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let (gait, start, theatre) = (self.forces.get(id).identity.kind.gait(), self.forces.cell_of(id), &self.theatre);
        let cost = |from, to| theatre.hoped_cost(gait, true, from, to).filter(|_| open(to));
        let way_to = |goal: &dyn Fn(TownId) -> bool| {
            theatre.map.way(start, |cell| cell != start && theatre.map.town_at(cell).is_some_and(goal), cost)
        };
        // A search for a refuge that the enemy holds would cover the whole map before it failed.
        let refuge = self.refuge(knowledge, id, how);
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
