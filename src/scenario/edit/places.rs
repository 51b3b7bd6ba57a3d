//! Towns, roads and rivers.

use super::{numbered, rename, same, unused};
use crate::map::{self, Cell, River, RoadClass};
use crate::model::{Day, Dice, Draws, sheet};
use crate::scenario::build_map::meets_river;
use crate::scenario::format::{AtLeastOne, Objective, Place, Road, Scenario, Town};
use crate::scenario::generate::names;

impl Scenario {
    pub fn town_named(&self, name: &str) -> Option<usize> {
        let towns = &self.map.towns;
        towns.iter().position(|town| town.name == name).or_else(|| towns.iter().position(|town| same(&town.name, name)))
    }

    /// Under a name that no other town has; with none wanted, an invented one. Returns its index.
    pub fn add_town(&mut self, at: Cell, wanted: Option<&str>, owner: Option<String>) -> usize {
        let mut draws = Draws::new(Dice { seed: u64::from(at.col) << 16 | u64::from(at.row), day: Day(0) }, "town");
        let wanted = wanted.map_or_else(|| names::towns(1, &mut draws).remove(0), str::to_owned);
        let name = unused(numbered(&wanted), self.map.towns.iter().map(|town| &town.name));
        self.map.towns.push(Town { name, at, owner, ..Town::default() });
        self.map.towns.len() - 1
    }

    pub fn rename_town(&mut self, index: usize, name: &str) {
        let old = std::mem::replace(&mut self.map.towns[index].name, name.into());
        // While two towns share a name, what mentions it means the other.
        if self.town_named(&old).is_none_or(|other| other == index) {
            self.rename_place(&old, name);
        }
    }

    /// Every mention of a town or a halting place.
    pub fn rename_place(&mut self, old: &str, new: &str) {
        rename(self.map.roads.iter_mut().flat_map(|road| [&mut road.between.0, &mut road.between.1]), old, new);
        rename(self.objectives.iter_mut().map(|objective| &mut objective.town), old, new);
        for side in &mut self.sides {
            rename(&mut side.bases, old, new);
            for command in &mut side.commands {
                let place = if let Place::Town(town) = &mut command.at { Some(town) } else { None };
                rename(place.into_iter().chain(&mut command.centre), old, new);
                command.orders = sheet::renamed_in(&command.orders, old, new, false);
            }
        }
    }

    /// Its roads and objective go with it. Commands there stay in its hex.
    pub fn remove_town(&mut self, index: usize) {
        let Town { name, at, .. } = self.map.towns.remove(index);
        if self.town_named(&name).is_some() {
            return;
        }
        self.map.roads.retain(|road| !same(&road.between.0, &name) && !same(&road.between.1, &name));
        self.objectives.retain(|objective| !same(&objective.town, &name));
        for side in &mut self.sides {
            side.bases.retain(|base| !same(base, &name));
            for command in &mut side.commands {
                command.centre.take_if(|centre| same(centre, &name));
                if matches!(&command.at, Place::Town(town) if same(town, &name)) {
                    command.at = Place::Hex(at.col, at.row);
                }
            }
        }
    }

    pub fn points_for(&self, town: &str) -> u16 {
        self.objectives.iter().find(|objective| same(&objective.town, town)).map_or(0, |objective| objective.points)
    }

    /// No points make it no objective.
    pub fn set_points(&mut self, town: &str, points: u16) {
        match self.objectives.iter().position(|objective| same(&objective.town, town)) {
            Some(index) if points == 0 => drop(self.objectives.remove(index)),
            Some(index) => self.objectives[index].points = points,
            None if points > 0 => self.objectives.push(Objective { town: town.into(), points }),
            None => {}
        }
    }

    /// With the legs and the crossing that the map suggests. If the towns have a road already, returns that one.
    pub fn add_road(&mut self, ends: [usize; 2], class: RoadClass) -> usize {
        let [from, to] = ends.map(|town| &self.map.towns[town]);
        let joins = |road: &Road| {
            [(from, to), (to, from)]
                .iter()
                .any(|ends| same(&road.between.0, &ends.0.name) && same(&road.between.1, &ends.1.name))
        };
        if let Some(existing) = self.map.roads.iter().position(joins) {
            return existing;
        }
        // A little over a day's march is still one leg.
        let (hexes, scale) = (from.at.distance(to.at), u32::from(self.hexes_per_leg.0.max(1)));
        let mut road = Road {
            legs: AtLeastOne(((hexes + scale / 4) / scale).clamp(1, 255) as u8),
            ..Road::new(&from.name, &to.name, class)
        };
        road.river = self.crosses_river(&road);
        self.map.roads.push(road);
        self.map.roads.len() - 1
    }

    /// By the map, whatever the road's own flag says.
    pub fn crosses_river(&self, road: &Road) -> bool {
        self.crosses(&self.waters(), road)
    }

    /// Makes a change to towns or rivers, after which each road whose crossing agreed with the map agrees again.
    pub fn keeping_crossings(&mut self, change: impl FnOnce(&mut Self)) {
        let waters = self.waters();
        let agreed: Vec<bool> = self.map.roads.iter().map(|road| road.river == self.crosses(&waters, road)).collect();
        change(self);
        let waters = self.waters();
        for index in (0..self.map.roads.len()).filter(|&index| agreed.get(index) == Some(&true)) {
            self.map.roads[index].river = self.crosses(&waters, &self.map.roads[index]);
        }
    }

    pub fn add_river(&mut self, through: Vec<Cell>) -> usize {
        let mut draws = Draws::new(Dice { seed: self.map.rivers.len() as u64, day: Day(0) }, "river");
        let name = unused(numbered(&names::river(&mut draws)), self.map.rivers.iter().map(|river| &river.name));
        self.keeping_crossings(|scenario| scenario.map.rivers.push(River { name, through, fordable: false }));
        self.map.rivers.len() - 1
    }

    fn waters(&self) -> map::Map {
        let mut waters = map::Map::default();
        self.map.rivers.iter().for_each(|river| waters.add_river(river.clone()));
        waters
    }

    fn crosses(&self, waters: &map::Map, road: &Road) -> bool {
        let at = |name: &str| self.town_named(name).map(|town| self.map.towns[town].at);
        at(&road.between.0).zip(at(&road.between.1)).is_some_and(|(from, to)| meets_river(waters, &from.line_to(to)))
    }
}
