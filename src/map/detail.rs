//! What hexes have besides their terrain: a height, and on a battlefield perhaps a feature.

use super::{Cell, Map, Terrain};

pub const HIGHEST_LEVEL: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Village,
    Farm,
    Church,
    Redoubt,
    Hedge,
    Lane,
    Orchard,
    Crops,
    Marsh,
    Pond,
    Ford,
}

impl Feature {
    pub const ALL: [Self; 11] = [
        Self::Village,
        Self::Farm,
        Self::Church,
        Self::Redoubt,
        Self::Hedge,
        Self::Lane,
        Self::Orchard,
        Self::Crops,
        Self::Marsh,
        Self::Pond,
        Self::Ford,
    ];
    /// How a scenario's rows spell a hex with none.
    pub const NONE: char = '.';

    pub fn letter(self) -> char {
        ['v', 'w', 'k', 'r', 'h', 's', 'o', 't', 'm', 'p', 'x'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|feature| feature.letter().eq_ignore_ascii_case(&letter))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Village => "village",
            Self::Farm => "walled farm",
            Self::Church => "church",
            Self::Redoubt => "redoubt",
            Self::Hedge => "hedge",
            Self::Lane => "sunken lane",
            Self::Orchard => "orchard",
            Self::Crops => "tall crops",
            Self::Marsh => "marsh",
            Self::Pond => "pond",
            Self::Ford => "ford",
        }
    }

    pub fn is_built(self) -> bool {
        matches!(self, Self::Village | Self::Farm | Self::Church | Self::Redoubt)
    }
}

impl Terrain {
    /// On a map that gives no heights.
    pub fn usual_level(self) -> u8 {
        match self {
            Self::Hills | Self::Pass => 1,
            Self::Mountains => 2,
            _ => 0,
        }
    }
}

impl Map {
    /// Each runs row by row, or is empty.
    pub fn with_detail(self, heights: Vec<u8>, features: Vec<Option<Feature>>) -> Self {
        Self { heights, features, ..self }
    }

    pub fn level(&self, cell: Cell) -> u8 {
        let given = self.place_of(cell).and_then(|place| self.heights.get(place));
        given.copied().unwrap_or_else(|| self.terrain(cell).usual_level())
    }

    /// A town's own hex has houses, unless it has some other building.
    pub fn feature(&self, cell: Cell) -> Option<Feature> {
        let given = self.place_of(cell).and_then(|place| *self.features.get(place)?);
        let is_a_town = self.town_at(cell).is_some_and(|town| !self[town].halt);
        if is_a_town { given.filter(|feature| feature.is_built()).or(Some(Feature::Village)) } else { given }
    }

    /// The same ground out of the growing season.
    pub fn after_the_harvest(mut self) -> Self {
        self.features.iter_mut().for_each(|feature| _ = feature.take_if(|feature| *feature == Feature::Crops));
        self
    }
}

/// What the country looks like. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scenery {
    Northern,
    Southern,
    Desert,
    Snow,
}
