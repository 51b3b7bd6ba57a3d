//! What stands on the map: towns, the roads between them, and rivers.

use serde::{Deserialize, Serialize};

use super::{Cell, LegId, TownId};
use crate::files::is_default;

#[derive(Clone, Debug, PartialEq)]
pub struct Town {
    pub name: String,
    pub cell: Cell,
    pub city: Option<City>,
    pub port: bool,
    /// A halting place on a road of several legs.
    pub halt: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct City {
    #[serde(skip_serializing_if = "is_default")]
    pub walls: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub stores: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub tax: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub garrison: u8,
}

impl City {
    /// A middling fortress, for a designer to start from.
    pub const USUAL: Self = Self { walls: 2, stores: 2, tax: 100, garrison: 6 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoadClass {
    Major,
    Minor,
}

/// A day's march of road between two towns.
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    pub ends: [TownId; 2],
    pub class: RoadClass,
    pub bridge: bool,
    /// Which of the scenario's roads it is part of.
    pub road: usize,
    /// How many commands can use it in a day (R2).
    pub capacity: u16,
    /// From the first end to the second, both included.
    pub cells: Vec<Cell>,
    /// Those of them at which a designer has bent it.
    pub bends: Vec<Cell>,
}

impl Leg {
    /// One that is no part of a campaign's roads, so that its places do not matter.
    pub fn plain(ends: [TownId; 2], class: RoadClass, cells: Vec<Cell>) -> Self {
        Self { ends, class, bridge: false, road: 0, capacity: 1, cells, bends: Vec::new() }
    }

    pub fn other_end(&self, town: TownId) -> TownId {
        self.ends[usize::from(self.ends[0] == town)]
    }

    pub fn middle(&self) -> Cell {
        self.cells[self.cells.len() / 2]
    }

    /// The hexes entered on a march from `start`, in order.
    pub fn cells_from(&self, start: TownId) -> impl Iterator<Item = Cell> {
        let (forward, last) = (self.ends[0] == start, self.cells.len() - 1);
        (1..=last).map(move |step| self.cells[if forward { step } else { last - step }])
    }
}

/// A road out of a town.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exit {
    pub to: TownId,
    pub leg: LegId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    pub name: String,
    pub through: Vec<Cell>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fordable: bool,
    /// On a battlefield, so small that it only slows those who cross.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stream: bool,
    /// Hexes from its mouth that ships can use (N3).
    #[serde(default, skip_serializing_if = "is_default")]
    pub navigable: u16,
}

impl River {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.through.windows(2).flat_map(|reach| reach[0].line_to(reach[1]))
    }
}

/// Hexes that a designer has painted, for events to name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub name: String,
    /// Players see it on their maps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown: bool,
    /// Above 0 it is neutral ground, and these are the points that a side gives its enemy by entering (E5).
    #[serde(default, skip_serializing_if = "is_default")]
    pub neutral: u16,
    pub hexes: std::collections::BTreeSet<Cell>,
}

/// A name that is lettered across a campaign's map. It changes no rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub name: String,
    pub from: Cell,
    pub to: Cell,
}
