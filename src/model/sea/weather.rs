//! N1: the week's weather, and N5: where a fleet lies when the week ends.

use serde::{Deserialize, Serialize};

use crate::map::Cell;
use crate::model::{Day, Dice, Options, Rules, Theatre, options};

options! {
    /// As a resource, that of the last week to have ended (N1).
    #[derive(Default, bevy_ecs::prelude::Resource)]
    Weather {
        #[default]
        Fine "Fine",
        FineCalm "Fine, calm",
        FineWind "Fine, wind",
        FineStrongWind "Fine, strong wind",
        Rain "Rain",
        RainWind "Rain, wind",
        RainStrongWind "Rain, strong wind",
        Storms "Storms",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeatherEffect {
    /// Added to next week's sailing points.
    pub allowance: i8,
    /// Per cent added to the week's upkeep.
    pub upkeep: u8,
    /// The chance in 100 that each squadron at sea sinks.
    pub sinking: u8,
    /// How often it comes, against the others: for most of the year, and from November to March.
    pub summer: u8,
    pub winter: u8,
}

impl Weather {
    pub fn effect(self, rules: &Rules) -> WeatherEffect {
        rules.weathers[&self]
    }

    /// N2: the sailing points of the week that follows it.
    pub fn allowance(self, theatre: &Theatre) -> u32 {
        let points = u32::from(theatre.rules.sailing_allowance.get());
        points.saturating_add_signed(self.effect(&theatre.rules).allowance.into()).max(1) * theatre.hexes_per_leg
    }

    /// N5, to the nearest talent.
    pub fn upkeep(self, rules: &Rules, in_fine_weather: u32) -> u32 {
        (in_fine_weather * (100 + u32::from(self.effect(rules).upkeep)) + 50) / 100
    }

    /// How likely each weather is in the week that ends on a day, after a week of this one.
    fn weights(self, theatre: &Theatre, ends: Day) -> Vec<(Self, u32)> {
        let (rules, winter) = (&theatre.rules, theatre.calendar.is_stormy_season(ends));
        let usual = |weather: Self| {
            let effect = weather.effect(rules);
            u32::from(if winter { effect.winter } else { effect.summer })
        };
        let (all, lasts) = (Self::ALL.iter().copied().map(usual).sum::<u32>(), u32::from(rules.weather_lasts.min(100)));
        let weight = |next| usual(next) * (100 - lasts) + if next == self { (all * lasts).max(1) } else { 0 };
        Self::ALL.iter().map(|&next| (next, weight(next))).collect()
    }

    pub fn followed_by(self, theatre: &Theatre, dice: Dice) -> Self {
        let weights = self.weights(theatre, dice.day);
        let mut roll = dice.roll("weather", 0, weights.iter().map(|next| next.1).sum());
        let is_drawn = |next: &&(Self, u32)| roll.checked_sub(next.1).map(|left| roll = left).is_none();
        weights.iter().find(is_drawn).map_or(self, |next| next.0)
    }

    /// The chance in 100 that the following week, which ends on a day, is one that sinks ships.
    pub fn chance_of_a_gale(self, theatre: &Theatre, ends: Day) -> u32 {
        let weights = self.weights(theatre, ends);
        let gales: u32 =
            weights.iter().filter(|next| next.0.effect(&theatre.rules).sinking > 0).map(|next| next.1).sum();
        let all: u32 = weights.iter().map(|next| next.1).sum();
        (gales * 100 + all / 2) / all
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Berth {
    /// Inside a friendly one.
    Port,
    River,
    Beach,
    /// It must keep the sea, with enemy troops too near the shore.
    HostileCoast,
    OpenSea,
}

impl Berth {
    pub fn is_at_sea(self) -> bool {
        matches!(self, Self::HostileCoast | Self::OpenSea)
    }

    /// For a fleet outside a port. `enemy_at` tells where there are enemy divisions.
    pub fn outside(theatre: &Theatre, cell: Cell, enemy_at: impl Fn(Cell) -> bool) -> Self {
        let near = || cell.within(theatre.rules.hostile_coast.into());
        if !theatre.map.is_land(cell) {
            Self::OpenSea
        } else if theatre.map.is_navigable_river(cell) {
            Self::River
        } else if near().any(enemy_at) {
            Self::HostileCoast
        } else {
            Self::Beach
        }
    }
}
