//! The towns, roads and rivers of one map.

use super::legs::legs_by_length;
use super::{joins, numbered, rename, same, touches, unused};
use crate::map::{self, Cell, Closure, Closures, River, RoadClass};
use crate::model::{Day, Dice, Draws};
use crate::scenario::events::road_between;
use crate::scenario::format::{AtLeastOne, Map, Road, Town};
use crate::scenario::frame::Grid;
use crate::scenario::generate::names;

impl Map {
    pub fn town_named(&self, name: &str) -> Option<usize> {
        let towns = &self.towns;
        towns.iter().position(|town| town.name == name).or_else(|| towns.iter().position(|town| same(&town.name, name)))
    }

    /// Under a name that no other town has; with none wanted, an invented one. Returns its index.
    pub fn add_town(&mut self, at: Cell, wanted: Option<&str>, owner: Option<String>) -> usize {
        let mut draws = Draws::new(Dice { seed: at.key().into(), day: Day(0) }, "town");
        let wanted = wanted.map_or_else(|| names::towns(1, &mut draws).remove(0), str::to_owned);
        let name = unused(numbered(&wanted), self.towns.iter().map(|town| &town.name));
        self.towns.push(Town { name, at, owner, ..Town::default() });
        self.towns.len() - 1
    }

    /// Cuts in two each road that runs through a new town's hex, or has a halting place of its name.
    pub fn join_to_its_roads(&mut self, town: usize) {
        let Town { name, at, .. } = self.towns[town].clone();
        for index in 0..self.roads.len() {
            let mut road = self.roads[index].clone();
            let Some(course) = self.course_of(&road).filter(|_| !touches(&road.between, &name)) else { continue };
            let (legs, last) = (usize::from(road.legs.0.max(1)), (course.len() - 1).max(1));
            road.halts.resize(legs - 1, String::new());
            let own_halt = road.halts.iter().position(|halt| same(halt, &name));
            let on_the_way = course[..last].iter().position(|&cell| cell == at).filter(|&step| step > 0);
            let Some(step) = own_halt.map(|halt| (halt + 1) * last / legs).or(on_the_way) else { continue };
            // It takes the place of the nearest halt, unless that has a name of its own.
            let nearest = own_halt.or((legs > 1).then(|| ((step * legs + last / 2) / last).clamp(1, legs - 1) - 1));
            let replaced = nearest.filter(|&halt| own_halt.is_some() || road.halts[halt].is_empty());
            let before = replaced.unwrap_or(step * legs / last);
            let (early, late) = road.via.iter().partition(|bend| course[..step].contains(bend));
            let part = |between, halts: &[String], via: Vec<Cell>| {
                let named = halts.iter().rposition(|halt| !halt.is_empty()).map_or(0, |last| last + 1);
                let (legs, halts) = (AtLeastOne(halts.len() as u8 + 1), halts[..named].to_vec());
                let part = Road {
                    between,
                    legs,
                    halts,
                    via: via.into_iter().filter(|&bend| bend != at).collect(),
                    ..road.clone()
                };
                let river = self.crosses_river(&part);
                Road { river, broken: road.broken && river, ..part }
            };
            let first = part((road.between.0.clone(), name.clone()), &road.halts[..before], early);
            let second = part(
                (name.clone(), road.between.1.clone()),
                &road.halts[before + usize::from(replaced.is_some())..],
                late,
            );
            self.roads[index] = first;
            self.roads.push(second);
        }
    }

    /// Returns its old name, unless another town has that too: what mentions it then means the other.
    pub(super) fn rename_town(&mut self, index: usize, name: &str) -> Option<String> {
        let old = std::mem::replace(&mut self.towns[index].name, name.into());
        self.town_named(&old).is_none_or(|other| other == index).then(|| {
            self.rename_road_ends(&old, name);
            old
        })
    }

    pub(super) fn rename_road_ends(&mut self, old: &str, new: &str) {
        rename(self.roads.iter_mut().flat_map(|road| [&mut road.between.0, &mut road.between.1]), old, new);
    }

    /// With its roads. Returns it, unless another town has its name.
    pub fn remove_town(&mut self, index: usize) -> Option<Town> {
        let town = Some(self.towns.remove(index)).filter(|town| self.town_named(&town.name).is_none())?;
        self.roads.retain(|road| !touches(&road.between, &town.name));
        Some(town)
    }

    /// With the legs and the crossing that the map suggests; a battlefield has no `scale`, and its roads one leg. If
    /// the towns have a road already, returns that one.
    pub(super) fn add_road(&mut self, ends: [usize; 2], class: RoadClass, scale: Option<u32>) -> usize {
        let [from, to] = ends.map(|town| &self.towns[town]);
        if let Some(existing) = self.roads.iter().position(|road| joins(&road.between, &from.name, &to.name)) {
            return existing;
        }
        let mut road = Road::new(&from.name, &to.name, class);
        road.legs = scale.map_or(road.legs, |scale| legs_by_length(&road, [from.at, to.at], scale));
        road.river = self.crosses_river(&road);
        self.roads.push(road);
        self.roads.len() - 1
    }

    /// By the map, whatever the road's own flag says.
    pub fn crosses_river(&self, road: &Road) -> bool {
        self.crosses(&map::Map::of_rivers(&self.rivers), road)
    }

    /// Makes a change to towns or rivers, after which each road whose crossing agreed with the map agrees again.
    pub fn keeping_crossings(&mut self, change: impl FnOnce(&mut Self)) {
        let waters = map::Map::of_rivers(&self.rivers);
        let agreed: Vec<bool> = self.roads.iter().map(|road| road.river == self.crosses(&waters, road)).collect();
        change(self);
        let waters = map::Map::of_rivers(&self.rivers);
        for index in (0..self.roads.len()).filter(|&index| agreed.get(index) == Some(&true)) {
            self.roads[index].river = self.crosses(&waters, &self.roads[index]);
        }
    }

    pub fn add_river(&mut self, through: Vec<Cell>) -> usize {
        let mut draws = Draws::new(Dice { seed: self.rivers.len() as u64, day: Day(0) }, "river");
        let name = unused(numbered(&names::river(&mut draws)), self.rivers.iter().map(|river| &river.name));
        self.keeping_crossings(|map| map.rivers.push(River { name, through, ..River::default() }));
        self.rivers.len() - 1
    }

    fn crosses(&self, waters: &map::Map, road: &Road) -> bool {
        self.course_of(road)
            .is_some_and(|cells| matches!(&cells[..], [_, between @ .., _] if waters.has_a_river_in(between)))
    }

    /// Its hexes, with both its towns'.
    pub fn course_of(&self, road: &Road) -> Option<Vec<Cell>> {
        let at = |name: &str| self.town_named(name).map(|town| self.towns[town].at);
        Some(Cell::line_through(&[&[at(&road.between.0)?], &road.via[..], &[at(&road.between.1)?]].concat()))
    }

    /// Those that are down at the start, on the map that has been `built` from it.
    pub fn broken_bridges(&self, built: &map::Map) -> Closures {
        let broken = self.roads.iter().filter(|road| road.broken && road.river);
        broken.filter_map(|road| Some((road_between(built, &road.between)?, Closure::Broken(0)))).collect()
    }

    /// None unless it knows where it lies.
    pub fn grid(&self) -> Option<Grid> {
        let frame = self.frame.filter(|frame| frame.check().is_ok())?;
        Some(Grid { frame, width: self.width().try_into().ok()?, height: self.terrain.len().try_into().ok()? })
    }
}
