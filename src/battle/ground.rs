//! The field as the rules need it: what each hex does to movement, sight and fire.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::geometry::Point;
use crate::map::{Cell, Map, Terrain};
use crate::model::BattleRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footing {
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

impl Footing {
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
pub struct FieldGround {
    pub width: u16,
    pub height: u16,
    hexes: Vec<Footing>,
    /// F4: for each hex, the cost that the scenario gives it. Empty if it gives none.
    own_costs: Vec<Option<NonZeroU8>>,
}

impl FieldGround {
    /// At this scale every river can be forded, slowly.
    pub fn of(map: &Map) -> Self {
        let going = |cell: Cell| match (map.terrain(cell), map.river_at(cell).is_some(), map.has_road(cell)) {
            _ if map.town_at(cell).is_some_and(|town| !map[town].halt) => Footing::Town,
            (Terrain::Sea, _, true) | (_, true, true) => Footing::Bridge,
            (Terrain::Sea, ..) => Footing::Water,
            (_, true, false) => Footing::Ford,
            (_, false, true) => Footing::Road,
            (Terrain::Forest, ..) => Footing::Wood,
            (Terrain::Mountains, ..) => Footing::Rough,
            (Terrain::Hills | Terrain::Pass, ..) => Footing::Hill,
            (Terrain::Clear | Terrain::Cultivated | Terrain::Desert, ..) => Footing::Open,
        };
        Self { width: map.width, height: map.height, hexes: map.cells().map(going).collect(), own_costs: Vec::new() }
    }

    /// Roads, towns and water keep their usual costs.
    pub fn with_costs(self, map: &Map, costs: &BTreeMap<Terrain, NonZeroU8>) -> Self {
        let own = |cell: Cell| {
            let bare = matches!(self.in_hex(cell), Footing::Open | Footing::Hill | Footing::Wood | Footing::Rough);
            costs.get(&map.terrain(cell)).copied().filter(|_| bare)
        };
        Self { own_costs: map.cells().filter(|_| !costs.is_empty()).map(own).collect(), ..self }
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
        self.own_cost(cell).or(self.in_hex(cell).cost(rules))
    }

    /// H3.
    pub fn is_bad(&self, cell: Cell) -> bool {
        self.own_cost(cell).map_or(self.in_hex(cell).is_bad(), |cost| cost > 1)
    }

    pub fn contains(&self, point: Point) -> bool {
        point.cell().is_some_and(|cell| self.place(cell).is_some())
    }

    pub fn has_sea(&self) -> bool {
        self.hexes.contains(&Footing::Water)
    }

    /// Water that is on the field, and not just its edge.
    pub fn is_sea(&self, point: Point) -> bool {
        self.at(point) == Footing::Water && self.contains(point)
    }

    /// Off the field there is only water.
    pub fn in_hex(&self, cell: Cell) -> Footing {
        self.place(cell).map_or(Footing::Water, |place| self.hexes[place])
    }

    pub fn at(&self, point: Point) -> Footing {
        point.cell().map_or(Footing::Water, |cell| self.in_hex(cell))
    }

    /// Woods and towns hide what is beyond them, and so do hills unless one end is on a hill too.
    pub fn is_in_sight(&self, from: Point, to: Point) -> bool {
        let (length, raised) = (from.distance(to), self.at(from).is_high() || self.at(to).is_high());
        let ends = [from.cell(), to.cell()];
        let between = (1..length / 20).map(|step| from.toward(to, step * 20, length).cell());
        let mut others = between.filter(|cell| !ends.contains(cell)).flatten().map(|cell| self.in_hex(cell));
        !others.any(|going| matches!(going, Footing::Wood | Footing::Town) || going.is_high() && !raised)
    }
}
