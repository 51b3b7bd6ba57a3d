//! The field as the rules need it: what each hex does to movement, sight and fire.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::geometry::Point;
use crate::map::{Cell, Map, Terrain};
use crate::model::BattleRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Going {
    Open,
    Road,
    Hill,
    Wood,
    Rough,
    Town,
    Bridge,
    Ford,
    Water,
}

impl Going {
    pub fn name(self) -> &'static str {
        ["Open ground", "Road", "Hill", "Wood", "Rough ground", "Town", "Bridge", "Ford", "Water"][self as usize]
    }

    /// F4: times each millimetre. None where nobody can go.
    pub fn cost(self, rules: &BattleRules) -> Option<i32> {
        match self {
            Self::Open | Self::Road | Self::Hill | Self::Town => Some(1),
            Self::Wood | Self::Rough => Some(rules.rough_cost),
            Self::Bridge => Some(rules.bridge_cost),
            Self::Ford => Some(rules.ford_cost),
            Self::Water => None,
        }
    }

    pub fn is_passable(self) -> bool {
        self != Self::Water
    }

    /// H3.
    pub fn is_bad(self) -> bool {
        matches!(self, Self::Wood | Self::Rough | Self::Ford)
    }

    pub fn is_road(self) -> bool {
        matches!(self, Self::Road | Self::Bridge | Self::Town)
    }

    pub fn gives_cover(self) -> bool {
        matches!(self, Self::Wood | Self::Rough | Self::Town)
    }

    pub fn is_high(self) -> bool {
        matches!(self, Self::Hill | Self::Rough)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    pub width: u16,
    pub height: u16,
    hexes: Vec<Going>,
    /// F4: for each hex, the cost that the scenario gives it. Empty if it gives none.
    own_costs: Vec<Option<NonZeroU8>>,
}

impl Ground {
    /// At this scale every river can be forded, slowly.
    pub fn of(map: &Map) -> Self {
        let going = |cell: Cell| match (map.terrain(cell), map.river_at(cell).is_some(), map.has_road(cell)) {
            _ if map.town_at(cell).is_some_and(|town| !map[town].halt) => Going::Town,
            (Terrain::Sea, _, true) | (_, true, true) => Going::Bridge,
            (Terrain::Sea, ..) => Going::Water,
            (_, true, false) => Going::Ford,
            (_, false, true) => Going::Road,
            (Terrain::Forest, ..) => Going::Wood,
            (Terrain::Mountains, ..) => Going::Rough,
            (Terrain::Hills | Terrain::Pass, ..) => Going::Hill,
            (Terrain::Clear | Terrain::Cultivated | Terrain::Desert, ..) => Going::Open,
        };
        Self { width: map.width, height: map.height, hexes: map.cells().map(going).collect(), own_costs: Vec::new() }
    }

    /// Roads, towns and water keep their usual costs.
    pub fn with_costs(self, map: &Map, costs: &BTreeMap<Terrain, NonZeroU8>) -> Self {
        let own = |cell: Cell| {
            let bare = matches!(self.in_hex(cell), Going::Open | Going::Hill | Going::Wood | Going::Rough);
            costs.get(&map.terrain(cell)).copied().filter(|_| bare)
        };
        Self { own_costs: map.cells().filter(|_| !costs.is_empty()).map(own).collect(), ..self }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.hexes.len() == usize::from(self.width) * usize::from(self.height)
    }

    fn own_cost(&self, cell: Cell) -> Option<i32> {
        let place =
            (cell.col < self.width).then(|| usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col));
        Some((*self.own_costs.get(place?)?)?.get().into())
    }

    /// F4: times each millimetre in this hex. None where nobody can go.
    pub fn cost_in(&self, rules: &BattleRules, cell: Cell) -> Option<i32> {
        self.own_cost(cell).or(self.in_hex(cell).cost(rules))
    }

    /// H3.
    pub fn is_bad(&self, cell: Cell) -> bool {
        self.own_cost(cell).map_or(self.in_hex(cell).is_bad(), |cost| cost > 1)
    }

    pub fn contains(&self, point: Point) -> bool {
        point.cell().is_some_and(|cell| cell.col < self.width && cell.row < self.height)
    }

    pub fn has_sea(&self) -> bool {
        self.hexes.contains(&Going::Water)
    }

    /// Water that is on the field, and not just its edge.
    pub fn is_sea(&self, point: Point) -> bool {
        self.at(point) == Going::Water && self.contains(point)
    }

    /// Off the field there is only water.
    pub fn in_hex(&self, cell: Cell) -> Going {
        let on = cell.col < self.width && cell.row < self.height;
        if on {
            self.hexes[usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col)]
        } else {
            Going::Water
        }
    }

    pub fn at(&self, point: Point) -> Going {
        point.cell().map_or(Going::Water, |cell| self.in_hex(cell))
    }

    /// Woods and towns hide what is beyond them, and so do hills unless one end is on a hill too.
    pub fn is_in_sight(&self, from: Point, to: Point) -> bool {
        let (length, raised) = (from.distance(to), self.at(from).is_high() || self.at(to).is_high());
        let (between, ends) =
            ((1..length / 20).map(|step| from.toward(to, step * 20, length)), [from.cell(), to.cell()]);
        let mut others =
            between.map(Point::cell).filter(|cell| !ends.contains(cell)).flatten().map(|cell| self.in_hex(cell));
        !others.any(|going| matches!(going, Going::Wood | Going::Town) || going.is_high() && !raised)
    }
}
