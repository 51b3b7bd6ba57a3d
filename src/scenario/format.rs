//! A scenario exactly as its file has it: everything by name, nothing checked. See docs/scenarios.md.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::events::{Event, Variant};
use super::frame::Frame;
use crate::files::is_default;
use crate::map::{Area, Cell, City, Region, River, RoadClass};
use crate::model::{
    Colour, CommandKind, Difficulty, Flag, Leader, Measure, OddsStep, Quality, Relation, RuleOverrides, Stance,
    Temperament, TurnLength, Weather, Weight,
};

pub const FORMAT: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub format: u32,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub author: String,
    /// The designer's own, as "1.2".
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: String,
    /// The war or the age that it is set in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub period: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: String,
    pub start: String,
    pub turn: TurnLength,
    pub last_turn: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hexes_per_leg: AtLeastOne,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RuleOverrides,
    /// That of the week before the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weather: Weather,
    /// Makes it a single battle, fought on its map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle: Option<Battle>,
    pub map: Map,
    #[serde(default, skip_serializing_if = "is_default")]
    pub objectives: Vec<Objective>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub treaties: Vec<Treaty>,
    pub sides: Vec<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub variants: Vec<Variant>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracing: Option<Tracing>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub battlefields: Vec<Battlefield>,
}

/// The ground on which a campaign's battles at one town are fought, in place of the generated field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battlefield {
    pub town: String,
    /// The place on the field that is fought for, if not the town itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective: Option<String>,
    /// Whatever the season, as is `snow`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mud_turns: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub snow: bool,
    pub map: Map,
}

impl Battlefield {
    pub fn fought_for(&self) -> &str {
        self.objective.as_ref().unwrap_or(&self.town)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub measure: Measure,
    pub from: String,
    pub until: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mud_turns: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub snow: bool,
}

/// A count that is 1 when left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AtLeastOne(pub u8);

impl Default for AtLeastOne {
    fn default() -> Self {
        Self(1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    /// Where it lies on the earth.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: Option<Frame>,
    pub terrain: Vec<String>,
    /// A digit for each hex.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heights: Vec<String>,
    /// On a battlefield, a letter for each hex.
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rivers: Vec<River>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub regions: Vec<Region>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub areas: Vec<Area>,
    pub towns: Vec<Town>,
    pub roads: Vec<Road>,
}

/// How the editor lays a picture over the map. The picture itself is kept in a file beside the scenario's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tracing {
    /// That of the file that it came from.
    pub name: String,
    /// In 1,000 of the size at which it just fits the map.
    pub size: u16,
    /// In 100.
    pub strength: u8,
    /// Of its middle from the map's, in hundredths of a hex's radius.
    pub shift: (i32, i32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Town {
    pub name: String,
    pub at: Cell,
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub city: Option<City>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub port: bool,
    /// On a battlefield, a point with no houses, where roads bend, meet or leave the field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signpost: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub between: (String, String),
    pub class: RoadClass,
    #[serde(default, skip_serializing_if = "is_default")]
    pub river: bool,
    /// Its bridge is down at the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub legs: AtLeastOne,
    #[serde(default, skip_serializing_if = "is_default")]
    pub halts: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub capacity: Option<u16>,
    /// The hexes where it bends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Vec<Cell>,
}

impl Road {
    pub fn new(from: &str, to: &str, class: RoadClass) -> Self {
        let between = (from.to_owned(), to.to_owned());
        Self {
            between,
            class,
            river: false,
            broken: false,
            legs: AtLeastOne(1),
            halts: Vec::new(),
            capacity: None,
            via: Vec::new(),
        }
    }

    pub fn title(&self) -> String {
        format!("The {}–{} road", self.between.0, self.between.1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub town: String,
    pub points: u16,
}

/// Sides with no treaty are at war.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Treaty {
    pub between: (String, String),
    pub relation: Relation,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub name: String,
    /// As in "the French".
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes_the: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: Option<Flag>,
    /// For a person who plays it against the general.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Option<Difficulty>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: String,
    /// Nobody plays it: its troops follow their first orders.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unplayed: bool,
    pub commander: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub treasury: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Morale,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doctrine: Doctrine,
    /// With none, the whole side is one army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armies: Vec<Army>,
    /// With none here or among its allies', it gets some from the objectives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition>,
    pub commands: Vec<Command>,
    /// Those who lead no command at the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub characters: Vec<Character>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub name: String,
    /// Each with all that is under it. The first one's leader commands the army. The side's first army has the rest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub commands: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub capital: Option<String>,
    /// At the start, if not the usual for its side's morale.
    #[serde(default, skip_serializing_if = "is_default")]
    pub will: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub auxiliary: bool,
    /// If not its side's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: Option<Flag>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub aim: Aim,
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u16,
    /// The last date for it, if not the campaign's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wins: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Take(String),
    Hold(String),
    Break(String),
    LossesUnder(u8),
    /// At this town, with so many per cent of the side's men.
    Leave(String, u8),
}

impl Aim {
    pub fn town_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Take(town) | Self::Hold(town) | Self::Leave(town, _) => Some(town),
            Self::Break(_) | Self::LossesUnder(_) => None,
        }
    }
}

/// For the general and the marshal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Doctrine {
    #[serde(skip_serializing_if = "is_default")]
    pub weights: BTreeMap<Weight, u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub goals: Vec<Goal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub town: String,
    pub points: u16,
    /// The last date on which it counts, if not the campaign's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub name: String,
    #[serde(default = "average", skip_serializing_if = "Leader::is_average")]
    pub command: u8,
    #[serde(default = "average", skip_serializing_if = "Leader::is_average")]
    pub siege: u8,
    #[serde(default = "average", skip_serializing_if = "Leader::is_average")]
    pub scouting: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub temperament: Temperament,
    /// He has either this or `with`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Place>,
    /// The command that he travels with, or the character whose company he is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Option<String>,
    /// His first order, as in a sheet after the colon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: String,
}

fn average() -> u8 {
    Leader::AVERAGE
}

/// From 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Morale(pub u8);

impl Morale {
    /// V1: that of an army which states none.
    pub fn usual_will(self) -> u8 {
        50 + self.0.min(100) / 2
    }
}

impl Default for Morale {
    fn default() -> Self {
        Self(50)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub name: String,
    pub kind: CommandKind,
    pub at: Place,
    #[serde(default, skip_serializing_if = "is_default")]
    pub under: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: Leader,
    /// Of each regiment or squadron that states none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Quality,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stance: Option<Stance>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub odds: Option<OddsStep>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub centre: Option<String>,
    /// It starts behind its city's walls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub garrison: bool,
    /// The fleet or armada that it starts aboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aboard: Option<String>,
    /// Its organic supply, if not full.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wagons: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub packs: u8,
    /// The date on which it joins the campaign, if not at the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: Option<String>,
    /// In a single battle, the time at which it enters the field, if not at the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joins: Option<String>,
    /// Its first order, as in a sheet after the colon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub regiments: Vec<Regiment>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub squadrons: Vec<Squadron>,
}

impl Command {
    pub fn new(name: String, kind: CommandKind, at: Place, under: Option<String>) -> Self {
        Self {
            name,
            kind,
            at,
            under,
            leader: Leader::default(),
            quality: Quality::default(),
            stance: None,
            odds: None,
            centre: None,
            garrison: false,
            supply: None,
            wagons: 0,
            packs: 0,
            arrives: None,
            joins: None,
            orders: String::new(),
            regiments: Vec::new(),
            squadrons: Vec::new(),
            aboard: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Town(String),
    Hex(u16, u16),
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Hex(cell.col, cell.row)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Regiment {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub men: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Option<Quality>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squadron {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Option<Quality>,
}
