//! The field as the rules need it: what each hex does to movement, sight and fire.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::geometry::Point;
use crate::map::{Cell, Map, Terrain};
use crate::model::BattleRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldGoing {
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

impl FieldGoing {
    pub fn name(self) -> &'static str {
        ["Open ground", "Road", "Hill", "Wood", "Rough ground", "Town", "Bridge", "Ford", "Water"][self as usize]
    }

    pub fn is_passable(self) -> bool {
        self != Self::Water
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
pub struct FieldGround {
    pub width: u16,
    pub height: u16,
    hexes: Vec<FieldGoing>,
    /// F4: for each hex, the cost that the scenario gives it. Empty if it gives none.
    own_costs: Vec<Option<NonZeroU8>>,
}

impl FieldGround {
    /// At this scale every river can be forded, slowly.
    pub fn of(map: &Map, costs: &BTreeMap<Terrain, NonZeroU8>) -> Self {
        let going = |cell: Cell| match (map.terrain(cell), map.river_at(cell).is_some(), map.has_road(cell)) {
            _ if map.town_at(cell).is_some_and(|town| !map[town].halt) => FieldGoing::Town,
            (Terrain::Sea, _, true) | (_, true, true) => FieldGoing::Bridge,
            (Terrain::Sea, ..) => FieldGoing::Water,
            (_, true, false) => FieldGoing::Ford,
            (_, false, true) => FieldGoing::Road,
            (Terrain::Forest, ..) => FieldGoing::Wood,
            (Terrain::Mountains, ..) => FieldGoing::Rough,
            (Terrain::Hills | Terrain::Pass, ..) => FieldGoing::Hill,
            (Terrain::Clear | Terrain::Cultivated | Terrain::Desert, ..) => FieldGoing::Open,
        };
        // Roads, towns and water keep their usual costs.
        let own_cost = |cell: Cell| {
            let bare = [FieldGoing::Open, FieldGoing::Hill, FieldGoing::Wood, FieldGoing::Rough];
            costs.get(&map.terrain(cell)).copied().filter(|_| bare.contains(&going(cell)))
        };
        let own_costs = map.cells().filter(|_| !costs.is_empty()).map(own_cost).collect();
        Self { width: map.width, height: map.height, hexes: map.cells().map(going).collect(), own_costs }
    }

    pub(super) fn size(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.hexes.len() == self.size()
    }

    /// In a list of the hexes, row by row. None off the field.
    pub(super) fn place(&self, Cell { col, row }: Cell) -> Option<usize> {
        (col < self.width && row < self.height).then(|| usize::from(row) * usize::from(self.width) + usize::from(col))
    }

    fn own_cost(&self, cell: Cell) -> Option<i32> {
        Some((*self.own_costs.get(self.place(cell)?)?)?.get().into())
    }

    /// F4: times each millimetre in this hex. None where nobody can go.
    pub fn cost_in(&self, rules: &BattleRules, cell: Cell) -> Option<i32> {
        self.own_cost(cell).or(match self.in_hex(cell) {
            FieldGoing::Open | FieldGoing::Road | FieldGoing::Hill | FieldGoing::Town => Some(1),
            FieldGoing::Wood | FieldGoing::Rough => Some(rules.rough_cost),
            FieldGoing::Bridge => Some(rules.bridge_cost),
            FieldGoing::Ford => Some(rules.ford_cost),
            FieldGoing::Water => None,
        })
    }

    /// H3.
    pub fn is_bad(&self, cell: Cell) -> bool {
        let usually = matches!(self.in_hex(cell), FieldGoing::Wood | FieldGoing::Rough | FieldGoing::Ford);
        self.own_cost(cell).map_or(usually, |cost| cost > 1)
    }

    pub fn contains(&self, point: Point) -> bool {
        point.cell().is_some_and(|cell| self.place(cell).is_some())
    }

    pub fn has_sea(&self) -> bool {
        self.hexes.contains(&FieldGoing::Water)
    }

    /// Water that is on the field, and not just its edge.
    pub fn is_sea(&self, point: Point) -> bool {
        self.at(point) == FieldGoing::Water && self.contains(point)
    }

    /// Off the field there is only water.
    pub fn in_hex(&self, cell: Cell) -> FieldGoing {
        self.place(cell).map_or(FieldGoing::Water, |place| self.hexes[place])
    }

    pub fn at(&self, point: Point) -> FieldGoing {
        point.cell().map_or(FieldGoing::Water, |cell| self.in_hex(cell))
    }

    /// Woods and towns hide what is beyond them, and so do hills unless one end is on a hill too.
    pub fn is_in_sight(&self, from: Point, to: Point) -> bool {
        let (length, raised) = (from.distance(to), self.at(from).is_high() || self.at(to).is_high());
        let ends = [from.cell(), to.cell()];
        let between = (1..length / 20).map(|step| from.toward(to, step * 20, length).cell());
        let mut others = between.filter(|cell| !ends.contains(cell)).flatten().map(|cell| self.in_hex(cell));
        !others.any(|going| matches!(going, FieldGoing::Wood | FieldGoing::Town) || going.is_high() && !raised)
    }
}
