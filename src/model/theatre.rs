//! A scenario's fixed facts: its map, calendar, rules, sides and names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{
    Armies, ArmyList, Calendar, Catalogue, CommandId, CommandKind, Doctrine, Heraldry, Relation, Relations, Rules,
    SideId, SingleBattle, Underfoot, VictoryCondition,
};
use crate::map::{Cell, Closures, Map, Scenery, Terrain, TownId};
use crate::text::{Spellings, list};

/// What every player knows. It holds nobody's position or strength. A turn changes only its map's closures, by making a copy.
#[derive(Clone, Debug)]
pub struct Theatre {
    pub name: String,
    pub briefing: String,
    pub calendar: Calendar,
    pub hexes_per_leg: u32,
    pub rules: Rules,
    pub map: Map,
    pub objectives: Objectives,
    pub sides: Vec<Side>,
    /// For each side.
    pub heraldry: Vec<Heraldry>,
    /// At the start. Wars may be declared later, but alliances never change.
    pub relations: Relations,
    pub army_list: ArmyList,
    pub armies: Armies,
    pub conditions: Vec<VictoryCondition>,
    pub single_battle: Option<SingleBattle>,
    pub battlefields: Vec<Battlefield>,
}

/// A designer's own field for the battles at one town.
#[derive(Clone, Debug)]
pub struct Battlefield {
    /// The town's hex on the campaign map. None only in a draft with errors.
    pub site: Option<Cell>,
    pub map: Map,
    /// The hex of the field that is fought for.
    pub objective: Cell,
    /// Besides what the season brings.
    pub underfoot: Underfoot,
}

/// The name of the place on a battlefield where troops from a neighbouring town come on.
pub fn way_to(town: &str) -> String {
    format!("to {town}")
}

#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub town: TownId,
    pub points: u32,
}

/// In the scenario's order.
#[derive(Clone, Debug, Default)]
pub struct Objectives {
    list: Vec<Objective>,
    points_by_town: BTreeMap<TownId, u32>,
}

impl From<Vec<Objective>> for Objectives {
    fn from(list: Vec<Objective>) -> Self {
        let mut points_by_town = BTreeMap::new();
        list.iter().for_each(|objective| *points_by_town.entry(objective.town).or_default() += objective.points);
        Self { list, points_by_town }
    }
}

impl std::ops::Deref for Objectives {
    type Target = [Objective];

    fn deref(&self) -> &[Objective] {
        &self.list
    }
}

#[derive(Clone, Debug)]
pub struct Side {
    pub name: String,
    pub takes_the: bool,
    pub briefing: String,
    /// Its supply bases other than cities (S1).
    pub bases: BTreeSet<TownId>,
    /// Otherwise its base is where its commander began, which others are not to know.
    pub names_its_bases: bool,
    /// Hexes on the map's edge that are bases too, each with the town that a line reaches it by.
    pub edge_bases: Vec<(Cell, TownId)>,
    /// For the computer when it plays this side, and never read for another.
    pub doctrine: Doctrine,
    /// Those that events may give it.
    pub later_doctrines: Vec<Doctrine>,
    /// Nobody plays it.
    pub unplayed: bool,
}

impl Theatre {
    /// A map that is a tenth desert is all in a hot country.
    pub fn scenery(&self, snow: bool) -> Scenery {
        let sand = self.map.cells().filter(|&cell| self.map.terrain(cell) == Terrain::Desert).count();
        match self.rules.catalogue {
            _ if snow => Scenery::Snow,
            _ if sand * 10 >= self.map.cells().count() => Scenery::Desert,
            Catalogue::Ancient => Scenery::Southern,
            Catalogue::Musket => Scenery::Northern,
        }
    }

    /// A bare theatre with another map, for drawing a battlefield.
    pub fn on_other_ground(&self, map: Map) -> Self {
        let (name, briefing, rules) = (self.name.clone(), String::new(), self.rules.clone());
        let (objectives, sides, relations, army_list) = Default::default();
        Self {
            name,
            briefing,
            calendar: self.calendar,
            hexes_per_leg: 6,
            rules,
            map,
            objectives,
            sides,
            heraldry: self.heraldry.clone(),
            relations,
            army_list,
            armies: Armies::default(),
            conditions: Vec::new(),
            single_battle: None,
            battlefields: Vec::new(),
        }
    }

    pub fn with_closures(self: &Arc<Self>, closures: &Closures) -> Arc<Self> {
        if self.map.closures() == closures {
            return self.clone();
        }
        let mut theatre = Self::clone(self);
        theatre.map.set_closures(closures.clone(), 1 + usize::from(self.rules.mending_days.get()));
        Arc::new(theatre)
    }

    pub fn battlefield_at(&self, site: Cell) -> Option<&Battlefield> {
        self.battlefields.iter().find(|field| field.site == Some(site))
    }

    pub fn side_ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.sides.len()).map(SideId::at)
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.sides[side.index()].name
    }

    pub fn side_named(&self, name: &str) -> Result<SideId, String> {
        let spellings = Spellings::of(self.sides.iter().map(|side| side.name.as_str()));
        self.side_ids().find(|&side| Some(self.side_name(side)) == spellings.meant_by(name)).ok_or_else(|| {
            let sides = list(self.sides.iter().map(|side| format!("\"{}\"", side.name)));
            format!("There is no side called \"{name}\"; there are {sides}.{}", spellings.hint(name))
        })
    }

    /// Of whichever side.
    pub fn command_named(&self, name: &str) -> Option<CommandId> {
        self.side_ids().filter_map(|side| self.army_list.find(side, name)).find(|&id| !self.army_list.is_regiment(id))
    }

    pub fn command_name(&self, command: CommandId) -> &str {
        self.army_list.name(command).unwrap_or("the enemy")
    }

    pub fn town_name(&self, town: TownId) -> &str {
        &self.map[town].name
    }

    /// True also of a side and itself.
    pub fn allied(&self, one: SideId, other: SideId) -> bool {
        self.relations.between(one, other) == Relation::Allied
    }

    /// With the side itself.
    pub fn allies(&self, side: SideId) -> impl Iterator<Item = SideId> {
        self.side_ids().filter(move |&other| self.allied(side, other))
    }

    /// Every other side, at war or not.
    pub fn rivals(&self, side: SideId) -> impl Iterator<Item = SideId> {
        self.side_ids().filter(move |&other| !self.allied(side, other))
    }

    /// Whether a town with this owner is the side's or an ally's.
    pub fn is_friend(&self, side: SideId, owner: Option<SideId>) -> bool {
        owner.is_some_and(|owner| self.allied(side, owner))
    }

    pub fn points_for(&self, town: TownId) -> u32 {
        self.objectives.points_by_town.get(&town).copied().unwrap_or(0)
    }

    /// The cheapest way across country to the nearest town, through `open` hexes and without its start.
    pub fn way_to_town(&self, kind: CommandKind, from: Cell, open: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let cost = |from, to| self.hoped_cost(kind.gait(), true, from, to).filter(|_| open(to));
        self.map.way(from, |cell| self.map.town_at(cell).is_some(), cost)
    }

    /// The town from which a command's road marches are counted: its own, or from open country the nearest (R4).
    pub fn setting_out_from(&self, kind: CommandKind, cell: Cell) -> Option<TownId> {
        self.map.town_at(cell).or_else(|| self.map.town_at(*self.way_to_town(kind, cell, |_| true)?.last()?))
    }
}
