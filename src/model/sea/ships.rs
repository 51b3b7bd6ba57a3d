//! The squadrons of a fleet (W3), and their types.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::files::is_default;
use crate::map::Cell;
use crate::model::{CommandId, Depth, Quality, Rules, ShipTypeId};

/// The figures are for one squadron.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipType {
    pub name: String,
    /// Its crews, who count as men lost when it is.
    pub men: u16,
    /// What it deals out in a sea fight, and what it takes to disable it.
    pub power: u16,
    /// Regiments (N4).
    pub carries: u8,
    /// Talents for a week outside a friendly port (N5).
    pub supply: u16,
    /// Talents, of which a prize yields a part (N7).
    pub cost: u16,
    pub scouting: Depth,
    /// Its worth against walls (C3).
    #[serde(default, skip_serializing_if = "is_default")]
    pub siege: u8,
    /// It draws too much water for a river.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deep: bool,
}

impl ShipType {
    pub fn is_warship(&self) -> bool {
        self.power > self.carries.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squadron {
    /// What orders call it, and the fleet that it is the first of when detached.
    pub id: CommandId,
    pub kind: ShipTypeId,
    pub quality: Quality,
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ships {
    pub squadrons: Vec<Squadron>,
    /// Captured squadrons under escort (N7).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prizes: Vec<ShipTypeId>,
    /// The hex it came from, which is the only way out of an unfriendly city on a river (N3).
    #[serde(default, skip_serializing_if = "is_default")]
    pub astern: Option<Cell>,
}

impl Ships {
    pub const MOST_SQUADRONS: usize = 10;

    pub fn new(squadrons: Vec<Squadron>) -> Self {
        Self { squadrons, ..Self::default() }
    }

    pub fn types<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a ShipType> {
        self.squadrons.iter().map(|squadron| rules.ship_type(squadron.kind))
    }

    fn total<T: Into<u32>>(&self, rules: &Rules, figure: impl Fn(&ShipType) -> T) -> u32 {
        self.types(rules).map(|kind| figure(kind).into()).sum()
    }

    pub fn crews(&self, rules: &Rules) -> u32 {
        self.total(rules, |kind| kind.men)
    }

    pub fn strength(&self, rules: &Rules) -> u32 {
        self.total(rules, |kind| kind.power)
    }

    pub fn capacity(&self, rules: &Rules) -> u32 {
        self.total(rules, |kind| kind.carries)
    }

    /// For a week of fine weather.
    pub fn upkeep(&self, rules: &Rules) -> u32 {
        self.total(rules, |kind| kind.supply)
    }

    pub fn siege(&self, rules: &Rules) -> u32 {
        self.total(rules, |kind| kind.siege)
    }

    pub fn is_deep(&self, rules: &Rules) -> bool {
        self.types(rules).any(|kind| kind.deep)
    }

    pub fn has_warships(&self, rules: &Rules) -> bool {
        self.types(rules).any(ShipType::is_warship)
    }

    /// That of its best scouts (Z2).
    pub fn scouting(&self, rules: &Rules) -> Depth {
        self.types(rules).map(|kind| kind.scouting).max().unwrap_or(Depth::Presence)
    }

    /// N7: what its prizes will fetch in a friendly port.
    pub fn prize_money(&self, rules: &Rules) -> u32 {
        let cost: u64 = self.prizes.iter().map(|&kind| u64::from(rules.ship_type(kind).cost)).sum();
        (cost * u64::from(rules.prize_share) / 100).try_into().unwrap_or(u32::MAX)
    }

    pub fn squadron(&self, id: CommandId) -> Option<Squadron> {
        self.squadrons.iter().find(|squadron| squadron.id == id).copied()
    }

    pub fn release(&mut self, id: CommandId) -> Option<Squadron> {
        Some(self.squadrons.remove(self.squadrons.iter().position(|squadron| squadron.id == id)?))
    }
}
