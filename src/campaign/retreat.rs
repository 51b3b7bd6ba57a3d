//! Falling back, rearguards, routs and surrender (R11, B7, W8).

use std::mem::{Discriminant, discriminant};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;

use super::casualties::Casualties;
use super::communications::refuges;
use super::forces::{Movement, Writer};
use super::front::Front;
use super::garrison::shelters_with_the_garrison;
use super::knowledge::Viewpoint;
use super::march::RoadTraffic;
use super::state::{AllIntelligence, Log, TheatreRes};
use super::wayfinding::feel_the_way;
use crate::map::{Cell, Exit, LegId, TownId};
use crate::model::{ArmyId, ChainOfCommand, CommandId, Course, Fate, Identity, Leaving, News, Path, Task, Trek};
use std::rc::Rc;

/// How far a retreating command looks for its centre or a base, in legs.
const HORIZON: usize = 12;

/// While nobody moves, the ways out are the same for all of an army in one hex who have one centre and one reason
/// to leave. Only ever looked up.
type KnownWays = FxHashMap<(ArmyId, Cell, Option<TownId>, Discriminant<Leaving>), Rc<WaysOut>>;

struct WaysOut {
    /// The best first.
    roads: Vec<Exit>,
    front: Front,
    /// Its army's bases.
    refuges: Vec<TownId>,
}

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
            && let Some(exit) = ways.roads.iter().find(|exit| retreats.has_room(exit.leg))
        {
            retreats.traffic.take(exit.leg);
            retreats.forces.get_mut(id).today.reserved = Some(exit.leg);
        }
    }
}

pub fn fall_back(mut both: ParamSet<(Retreats, Casualties)>) {
    let leaving = both.p0().all_who_must_leave(|_| true);
    withdraw(both, leaving, false);
}

/// R13: those who have been swept aside go at once, with their staffs.
pub fn give_way(mut both: ParamSet<(Retreats, Casualties)>) {
    let retreats = both.p0();
    // They are in order, as the hexes were gone through.
    let swept = &retreats.traffic.swept;
    if !swept.is_empty() {
        let leaving = retreats.all_who_must_leave(|cell| swept.binary_search(&cell).is_ok());
        withdraw(both, leaving, true);
    }
}

/// Those `in_haste` wait for no room on the road.
fn withdraw(mut both: ParamSet<(Retreats, Casualties)>, mut leaving: Vec<(CommandId, Leaving)>, in_haste: bool) {
    let retreats = both.p0();
    // A single battle ends with its day, and its map has no roads to fall back by.
    if retreats.theatre.single_battle.is_some() {
        return;
    }
    let (forces, mut known) = (&retreats.forces, KnownWays::default());
    // Rearguards go first, into the places kept for them; then headquarters, which cannot cover themselves.
    leaving.sort_by_key(|&(id, _)| {
        (forces.get(id).today.reserved.is_none(), forces.get(id).identity.kind.is_division(), id)
    });
    leaving.retain(|&(id, how)| how != Leaving::DrivenOff || !shelters_with_the_garrison(forces, id));
    // Ways are chosen before anyone moves, so that a force stays together.
    let ways: Vec<_> = leaving.iter().map(|&(id, how)| retreats.shared_ways_out(&mut known, id, how)).collect();
    for ((id, how), ways) in leaving.into_iter().zip(ways) {
        if !both.p0().leave(id, how, &ways, in_haste || how == Leaving::Rout) && both.p0().forces.pinned(id) {
            both.p1().lose_command(id, Fate::Surrendered);
        }
    }
}

impl Retreats<'_, '_> {
    fn has_room(&self, leg: LegId) -> bool {
        self.traffic.has_room(&self.theatre.map, leg)
    }

    /// Falls back, or stays as rearguard if no road has room. False if there is no way out at all.
    fn leave(&mut self, id: CommandId, how: Leaving, ways: &WaysOut, in_haste: bool) -> bool {
        if let Some(leg) = self.forces.get_mut(id).today.reserved.take() {
            self.traffic.give_back(leg);
        }
        let exits = |town| self.theatre.map.exits(town);
        let path = match self.forces.town_of(id) {
            Some(_) if !ways.roads.is_empty() => Some(self.by_road(id, how, ways, in_haste)),
            Some(town) if !exits(town).is_empty() && self.open_roads(id, town).is_empty() => None,
            _ => self.across_country(id, how, ways),
        };
        let Some(path) = path else { return false };
        let (unit, got_away) = (self.forces.get_mut(id), path.went_anywhere());
        unit.orders.cancel_movement();
        unit.today.leaving = None;
        unit.today.retreated |= got_away;
        unit.today.spent = true;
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

    fn all_who_must_leave(&self, from: impl Fn(Cell) -> bool) -> Vec<(CommandId, Leaving)> {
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
        self.forces.identities().filter(|unit| from(self.forces.cell_of(unit.id))).filter_map(leaving).collect()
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

    /// Whether a town is what a command makes for: its centre, or in a rout or with none a base of its army's.
    fn refuge(&self, id: CommandId, how: Leaving, bases: &[TownId]) -> impl Fn(TownId) -> bool {
        let (here, flees) = (self.forces.town_of(id), matches!(how, Leaving::Rout | Leaving::BreakOut));
        let centre = self.forces.centre(id).filter(|&centre| !flees && Some(centre) != here);
        move |town| {
            Some(town) != here && centre.map_or_else(|| bases.binary_search(&town).is_ok(), |centre| town == centre)
        }
    }

    fn shared_ways_out(&self, known: &mut KnownWays, id: CommandId, how: Leaving) -> Rc<WaysOut> {
        let (army, cell) = (self.forces.army_of(id), self.forces.cell_of(id));
        let find = || {
            let front = Front::at(&self.forces, self.forces.side_of(id), cell);
            let refuges = refuges(&self.theatre, &self.viewpoint(id).knowledge.owners, army);
            Rc::new(WaysOut { roads: self.roads_out(id, how, &front, &refuges), front, refuges })
        };
        known.entry((army, cell, self.forces.centre(id), discriminant(&how))).or_insert_with(find).clone()
    }

    fn open_roads(&self, id: CommandId, town: TownId) -> Vec<Exit> {
        let (map, side) = (&self.theatre.map, self.forces.side_of(id));
        let is_open = |exit: &Exit| !map[exit.leg].cells_from(town).any(|cell| self.forces.is_barred(side, cell));
        map.exits(town).iter().copied().filter(|exit| !map.is_closed(exit.leg)).filter(is_open).collect()
    }

    /// The roads a command may fall back by, the best first.
    fn roads_out(&self, id: CommandId, how: Leaving, front: &Front, bases: &[TownId]) -> Vec<Exit> {
        let (map, side) = (&self.theatre.map, self.forces.side_of(id));
        let Some(here) = self.forces.town_of(id) else { return Vec::new() };
        let mut exits = self.open_roads(id, here);
        exits.retain(|exit| !front.is_past_him(map[exit.to].cell));
        let known = self.viewpoint(id);
        let known_enemy = |town: TownId| known.enemy_at(map[town].cell);
        let refuge = self.refuge(id, how, bases);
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

    /// One leg, or in a rout more. If no road has room the path goes nowhere, unless they spill over the fields `in_haste`.
    fn by_road(&mut self, id: CommandId, how: Leaving, out: &WaysOut, in_haste: bool) -> Path {
        let (side, mut ways) = (self.forces.side_of(id), out.roads.clone());
        let mut path = Path::starting_at(self.forces.cell_of(id));
        // An enemy who fell back a moment ago may have taken the best way.
        ways.sort_by_key(|exit| self.forces.is_barred(side, self.theatre.map[exit.to].cell));
        let legs = if how == Leaving::Rout { self.theatre.rules.rout_legs.get() } else { 1 };
        for _ in 0..legs {
            let onward = |exit: &&Exit| {
                (in_haste || self.has_room(exit.leg)) && !path.stops.contains(&self.theatre.map[exit.to].cell)
            };
            let Some(&exit) = ways.iter().find(onward) else { break };
            if self.has_room(exit.leg) {
                self.traffic.take(exit.leg);
                path.legs.push(exit.leg);
            }
            self.forces.relocate(id, self.theatre.map[exit.to].cell, Some(exit.leg));
            path.stops.push(self.theatre.map[exit.to].cell);
            let is_home = out.refuges.binary_search(&exit.to).is_ok();
            if how != Leaving::Rout || self.forces.pinned(id) || is_home {
                break;
            }
            ways = self.roads_out(id, how, &out.front, &out.refuges);
        }
        path
    }

    /// B7: a leg's worth of hexes toward its refuge, or in a rout more, ending in any town on the way.
    /// None if it is hemmed in.
    fn across_country(&mut self, id: CommandId, how: Leaving, out: &WaysOut) -> Option<Path> {
        let (side, start) = (self.forces.side_of(id), self.forces.cell_of(id));
        let known = self.viewpoint(id);
        // A report may be out of date, and is no reason to surrender.
        let plan = |met: &[Cell]| {
            let is_near = |cell: Cell| cell.distance(start) <= self.theatre.hexes_per_leg;
            let is_open = |cell| !(met.contains(&cell) || is_near(cell) && out.front.is_past_him(cell));
            self.way_back(id, how, &out.refuges, |cell| is_open(cell) && !known.enemy_at(cell))
                .or_else(|| self.way_back(id, how, &out.refuges, is_open))
        };
        let way = feel_the_way(&mut Vec::new(), plan, |cell| self.forces.held_against(side, cell))?;
        self.forces.relocate(id, *way.last()?, None);
        Some(Path { stops: [vec![start], way].concat(), legs: Vec::new() })
    }

    /// Today's part of the way through `open` hexes to its refuge, or else to any town.
    fn way_back(
        &self,
        id: CommandId,
        how: Leaving,
        bases: &[TownId],
        open: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let (gait, start, theatre) = (self.forces.get(id).identity.kind.gait(), self.forces.cell_of(id), &self.theatre);
        let cost = |from, to| theatre.hoped_cost(gait, true, from, to).filter(|_| open(to));
        let way_to = |goal: &dyn Fn(TownId) -> bool| {
            theatre.map.way(start, |cell| cell != start && theatre.map.town_at(cell).is_some_and(goal), cost)
        };
        // A search for a refuge that the enemy holds would cover the whole map before it failed.
        let refuge = self.refuge(id, how, bases);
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
