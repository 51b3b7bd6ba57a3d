//! What a division carries and what it eats (S2 to S5).

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{Gait, Going, Rules, Theatre, options};
use crate::map::{Cell, TownId};

options! {
    /// S5.
    Train {
        Wagons "Wagons",
        Packs "Packs",
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Baggage {
    /// Points of its organic supply that it has used.
    pub eaten: u8,
    pub wagons: u8,
    pub packs: u8,
}

/// What came of paying for a week.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meal {
    pub train: Option<Train>,
    /// A point was owed and none was left (S4).
    pub starving: bool,
}

impl Baggage {
    /// Its organic supply.
    pub fn points(self, rules: &Rules) -> u8 {
        rules.organic_supply.get().saturating_sub(self.eaten)
    }

    pub fn trains(self) -> u32 {
        u32::from(self.wagons) + u32::from(self.packs)
    }

    pub fn count_mut(&mut self, train: Train) -> &mut u8 {
        match train {
            Train::Wagons => &mut self.wagons,
            Train::Packs => &mut self.packs,
        }
    }

    /// That of its slowest train.
    pub fn going(self, rules: &Rules) -> Option<Going> {
        let trains = [(self.wagons, rules.wagon_allowance), (self.packs, rules.pack_allowance)];
        let allowance = trains.into_iter().filter(|train| train.0 > 0).map(|train| train.1.get()).min()?;
        Some(Going { allowance: allowance.into(), gait: Gait::Horse })
    }

    /// Refills from a train, the slow kind first.
    pub fn unload_a_train(&mut self) -> Option<Train> {
        let train = [Train::Wagons, Train::Packs].into_iter().find(|&train| *self.count_mut(train) > 0)?;
        *self.count_mut(train) -= 1;
        self.eaten = 0;
        Some(train)
    }

    /// A train is unloaded rather than let the supply fall to nothing.
    pub fn pay(&mut self, owed: u8, rules: &Rules) -> Meal {
        let runs_out = self.eaten > 0 && owed > 0 && owed >= self.points(rules);
        let train = runs_out.then(|| self.unload_a_train()).flatten();
        let starving = owed > self.points(rules);
        self.eaten = self.eaten.saturating_add(owed).min(rules.organic_supply.get());
        Meal { train, starving }
    }
}

/// How a division is fed in one week.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ration {
    /// It ends the week in a supply base.
    Base,
    /// It is shut in a city that has this many stores left afterward.
    Stores(u8),
    Country {
        /// In half points.
        forage: u32,
        /// Why it gathered none.
        hindered: Option<ForageHindrance>,
        /// It has no line of communications.
        cut: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ForageHindrance {
    Forcing,
    ShutIn,
}

impl Ration {
    pub const SHUT_IN: Self = Self::Country { forage: 0, hindered: Some(ForageHindrance::ShutIn), cut: true };

    /// S3, S4: the points that come out of organic supply.
    pub fn owed(self, rules: &Rules) -> u8 {
        let Self::Country { forage, cut, .. } = self else { return 0 };
        let short = (2 * u32::from(rules.forage_needed)).saturating_sub(forage).div_ceil(2);
        (short.min(rules.most_eaten.into()) as u8).saturating_add(if cut { rules.cut_line_cost } else { 0 })
    }
}

impl Theatre {
    /// S3: what a division gathers in a week at a hex, in half points.
    pub fn forage(&self, cell: Cell, under_a_headquarters: bool) -> u32 {
        let (map, rules) = (&self.map, &self.rules);
        let value = |cell| match map.city_at(cell) {
            Some(_) => u32::from(rules.city_forage),
            None => rules.terrain_forage.get(&map.terrain(cell)).map_or(0, |&halves| halves.into()),
        };
        let around: u32 = map.neighbours(cell).map(value).sum();
        let bonuses = [(map.river_at(cell).is_some(), rules.river_forage), (under_a_headquarters, rules.army_forage)];
        let bonus: u32 = bonuses.into_iter().filter(|bonus| bonus.0).map(|bonus| u32::from(bonus.1)).sum();
        // Half of the six around, rounded down to a whole point.
        value(cell) + around / 4 * 2 + bonus
    }
}

/// Something to be done once, as soon as it can be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// Refill from the city's stores, or else from a train.
    Draw,
    Build(Train),
    /// Put one of the side's spare supply points in a city.
    Place(TownId),
    /// On the bridge toward this town (R15). A command that takes it up keeps it as a `BridgeJob`.
    Bridge(super::BridgeWork, TownId),
}

/// Why an errand, a transfer or a move behind the walls cannot be done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    NotInACity,
    NotOurCity(TownId),
    NoStores(TownId),
    AlreadyFull,
    TooPoor {
        price: u32,
    },
    TooManyTrains,
    NoSpareStores,
    Invested(TownId),
    GarrisonFull(TownId),
    LastRegiment,
    NobodyToJoin,
    TooManyRegiments,
    /// In regiments.
    NoRoom {
        needs: u32,
        room: u32,
    },
    NoShore,
    NobodyToLoad,
    NobodyAboard,
    ShipsLost,
    /// N4.
    LooseRegiment,

    LastSquadron,
    TooManySquadrons,
    /// The troops aboard need its hold.
    HoldsNeeded,
    NotAlongside,
    ArmadaNeedsIt,
    /// From where its march ends.
    NoBridge(Option<TownId>),
    BridgeStands,
    BridgeDown,
}

/// A side's accounts for thirteen weeks (W6).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quarter {
    pub talents: u32,
    /// Supply points that were not used.
    pub lapsed: u32,
    pub stores: u32,
    /// Supply points for the player to place.
    pub spare: u8,
}
