//! N2, N4: a fleet's orders to sail, load and land, the troops' order to go with it, and what each costs.

use serde::{Deserialize, Serialize};

use crate::map::{Cell, Terrain, Water};
use crate::model::{CommandId, Course, SideId, Theatre};

/// The most hexes of coast that a river is followed along to the sea.
const MOUTH: usize = 8;

/// It ends inside any friendly port that it ends at, unless it is to lie `offshore`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    /// Those not yet made.
    pub calls: Vec<Call>,
    pub offshore: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    Sail(Course),
    /// Waits for one command, or for all that are ordered aboard, and takes them on.
    Load(Option<CommandId>),
    /// One command and those under it, or everyone.
    Land(Option<CommandId>),
}

impl Voyage {
    pub fn new(calls: Vec<Call>) -> Self {
        Self { calls, offshore: false }
    }

    pub fn to(goal: Cell) -> Self {
        Self::new(vec![Call::Sail(Course::Best(goal))])
    }

    /// Each call with the hex that it ends in, were nothing in the way.
    pub fn stops(&self, from: Cell) -> impl Iterator<Item = (&Call, Cell)> {
        self.calls.iter().scan(from, |here, call| {
            if let Call::Sail(course) = call {
                *here = course.goal(*here);
            }
            Some((call, *here))
        })
    }

    pub fn goal(&self, from: Cell) -> Cell {
        self.stops(from).last().map_or(from, |stop| stop.1)
    }
}

/// A land command boards once it has halted and its ships have come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// A fleet or an armada.
    pub ships: CommandId,
    /// Its way from the beach.
    pub onward: Option<Course>,
    /// With everything under it, where the order has no march to say so.
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub all: bool,
}

impl Theatre {
    /// N2: points to sail from one hex into the next, or None if no water that the ships can use joins them.
    pub fn sailing_cost(&self, deep: bool, from: Cell, to: Cell) -> Option<u32> {
        let cost = match self.map.water_between(from, to)? {
            Water::Sea => self.rules.sea_cost,
            _ if deep => return None,
            Water::Downriver => self.rules.downriver_cost,
            Water::Upriver => self.rules.upriver_cost,
        };
        Some(cost.get().into())
    }

    pub fn is_friendly_port(&self, owners: &[Option<SideId>], side: SideId, cell: Cell) -> bool {
        self.map.town_at(cell).is_some_and(|town| self.map[town].port && self.is_friend(side, owners[town.index()]))
    }

    /// One that belongs to a side that is not an ally.
    pub fn has_unfriendly_city(&self, owners: &[Option<SideId>], side: SideId, cell: Cell) -> bool {
        self.map.city_at(cell).and_then(|city| owners[city.index()]).is_some_and(|owner| !self.allied(side, owner))
    }

    /// N3: whether a step joins a river to a mouth that an unfriendly city commands. Ships could else go round the city
    /// by the coast.
    pub fn is_mouth_closed(&self, owners: &[Option<SideId>], side: SideId, from: Cell, to: Cell) -> bool {
        let mouth = match self.map.water_between(from, to) {
            Some(Water::Upriver) => from,
            Some(Water::Downriver) => to,
            _ => return false,
        };
        let mut below =
            std::iter::successors(self.map.downstream_of(mouth), |&cell| self.map.downstream_of(cell)).take(MOUTH);
        !self.map.is_inland_water(mouth) && below.any(|cell| self.has_unfriendly_city(owners, side, cell))
    }

    /// N3: whether ships that came from `astern` may take a step out of the hex of an unfriendly city.
    pub fn turns_back(&self, astern: Option<Cell>, from: Cell, to: Cell) -> bool {
        let came_down = astern.is_some_and(|astern| self.map.water_between(astern, from) == Some(Water::Downriver));
        match self.map.water_between(from, to) {
            Some(Water::Upriver) => astern == Some(to),
            Some(Water::Downriver) => !came_down,
            _ => true,
        }
    }

    /// N2: points to load or land troops. The quays of a `hostile` port are of no use.
    pub fn loading_cost(&self, cell: Cell, hostile: bool) -> u32 {
        let town = self.map.town_at(cell).map(|town| &self.map[town]);
        u32::from(match town {
            Some(town) if town.port && !hostile => self.rules.port_loading_cost,
            Some(town) if town.port || town.city.is_some() => self.rules.open_loading_cost,
            _ if self.map.terrain(cell) == Terrain::Clear => self.rules.open_loading_cost,
            _ => self.rules.rough_loading_cost,
        })
    }
}
