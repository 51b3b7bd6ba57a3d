use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Calendar, CommandId, CommandKind, Rules, SetPiece, SideId, TimeOfDay};
use crate::map::{Cell, Map, TownId};
use crate::text::fold;

/// What every player knows and no turn changes. It holds nobody's position or strength.
#[derive(Debug)]
pub struct Theatre {
    pub name: String,
    pub briefing: String,
    pub calendar: Calendar,
    pub hexes_per_leg: u32,
    pub rules: Rules,
    pub map: Map,
    pub objectives: Vec<Objective>,
    pub sides: Vec<Side>,
    pub army_list: ArmyList,
    pub set_piece: Option<SetPiece>,
    pub battlefields: Vec<Battlefield>,
}

/// A designer's own field for the battles at one town.
#[derive(Debug)]
pub struct Battlefield {
    /// The town's hex on the campaign map. None only in a draft with errors.
    pub site: Option<Cell>,
    pub map: Map,
    /// The town's hex on the field.
    pub objective: Cell,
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

#[derive(Debug)]
pub struct Side {
    pub name: String,
    pub briefing: String,
    /// Its supply bases other than cities (S1).
    pub bases: Vec<TownId>,
    /// Toward each side, itself included.
    pub relations: Vec<Relation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Allied,
    Treaty,
    Neutral,
    War,
}

/// The name of every command, living or lost, so that old events and orders can still be read.
#[derive(Debug, Default)]
pub struct ArmyList {
    entries: Vec<(SideId, String)>,
    by_name: HashMap<(SideId, String), CommandId>,
}

impl ArmyList {
    pub fn add(&mut self, side: SideId, name: &str) -> CommandId {
        let id = CommandId::at(self.entries.len());
        self.entries.push((side, name.to_owned()));
        self.by_name.entry((side, fold(name))).or_insert(id);
        id
    }

    pub fn find(&self, side: SideId, name: &str) -> Option<CommandId> {
        self.by_name.get(&(side, fold(name))).copied()
    }

    pub fn side_of(&self, command: CommandId) -> SideId {
        self.entries[command.index()].0
    }

    /// The names of one side, or of all.
    pub fn names(&self, side: Option<SideId>) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |entry| side.is_none_or(|side| side == entry.0)).map(|entry| entry.1.as_str())
    }

    /// The first id that no real command has.
    pub fn end(&self) -> CommandId {
        CommandId::at(self.entries.len())
    }
}

impl Theatre {
    /// A bare theatre with another map, for drawing a battlefield.
    pub fn on_other_ground(&self, map: Map) -> Self {
        let (name, briefing, rules) = (self.name.clone(), String::new(), self.rules.clone());
        let (objectives, sides, army_list) = Default::default();
        Self {
            name,
            briefing,
            calendar: self.calendar,
            hexes_per_leg: 6,
            rules,
            map,
            objectives,
            sides,
            army_list,
            set_piece: None,
            battlefields: Vec::new(),
        }
    }

    pub fn battlefield_at(&self, site: Cell) -> Option<&Battlefield> {
        self.battlefields.iter().find(|field| field.site == Some(site))
    }

    pub fn battles_open_at(&self) -> TimeOfDay {
        self.set_piece.as_ref().map_or(TimeOfDay::DAWN, |battle| battle.from)
    }

    pub fn battles_end_at(&self) -> TimeOfDay {
        self.set_piece.as_ref().map_or(TimeOfDay::DUSK, |battle| battle.until)
    }

    pub fn side_ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.sides.len()).map(SideId::at)
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.sides[side.index()].name
    }

    pub fn side_named(&self, name: &str) -> Result<SideId, String> {
        self.side_ids().find(|&side| fold(self.side_name(side)) == fold(name)).ok_or_else(|| {
            let sides = crate::text::list(self.sides.iter().map(|side| format!("\"{}\"", side.name)));
            let hint = crate::text::did_you_mean(name, self.sides.iter().map(|side| side.name.as_str()));
            format!("There is no side called \"{name}\"; there are {sides}.{hint}")
        })
    }

    pub fn command_name(&self, command: CommandId) -> &str {
        self.army_list.entries.get(command.index()).map_or("the enemy", |entry| &entry.1)
    }

    pub fn town_name(&self, town: TownId) -> &str {
        &self.map[town].name
    }

    pub fn at_war(&self, one: SideId, other: SideId) -> bool {
        self.sides[one.index()].relations[other.index()] == Relation::War
    }

    /// True also of a side and itself.
    pub fn allied(&self, one: SideId, other: SideId) -> bool {
        self.sides[one.index()].relations[other.index()] == Relation::Allied
    }

    pub fn points_for(&self, town: TownId) -> u32 {
        self.objectives.iter().filter(|objective| objective.town == town).map(|objective| objective.points).sum()
    }

    /// The cheapest way across country to a town that is `welcome`, without its start.
    pub fn way_to_town(&self, kind: CommandKind, from: Cell, welcome: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let cost = |from, to| self.rules.step_cost(&self.map, self.calendar.turn, kind, from, to);
        self.map.way(from, |cell| self.map.town_at(cell).is_some() && welcome(cell), cost)
    }

    /// The town from which a command's road marches are counted: its own, or from open country the nearest (R4).
    pub fn setting_out_from(&self, kind: CommandKind, cell: Cell) -> Option<TownId> {
        self.map.town_at(cell).or_else(|| self.map.town_at(*self.way_to_town(kind, cell, |_| true)?.last()?))
    }
}
