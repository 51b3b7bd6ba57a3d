//! The state of a command's troops, and what one stage of a day leaves for the next.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{CityOrder, Day, GarrisonOrder, LeaderFate, options};
use crate::files::is_default;
use crate::map::{LegId, TownId};

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub fatigued: bool,
    /// The day on whose evening it recovers from a rout.
    pub routed_until: Option<Day>,
    /// The day it must rest, after a pursuit.
    pub rests_on: Option<Day>,
    pub rearguard: bool,
    pub forced_days: u8,
    pub forced_last_week: bool,
    /// This week counts as one of forcing (M4).
    #[serde(default, skip_serializing_if = "is_default")]
    pub forcing: bool,
    /// The last day of the half allowance that follows a pursuit (B7).
    #[serde(default, skip_serializing_if = "is_default")]
    pub slowed_until: Option<Day>,
    /// E4.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weather: Option<super::Spell>,
    /// Each count with its last day.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disorder: Vec<(Disorder, Day)>,
    /// The city order that it is carrying out, other than staying ready.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_city: Option<CityOrder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_assault: Option<Day>,
    /// Its interaction order has taken the place of its march (Z3).
    #[serde(default, skip_serializing_if = "is_default")]
    pub reacting: bool,
    /// By how much its army's will is under `low_will` (V3).
    #[serde(default, skip_serializing_if = "is_default")]
    pub low_will: u8,
    /// Its army is broken, and it is on its way home (V4).
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: bool,
    /// The evenings running on which it has been ringed (V4).
    #[serde(default, skip_serializing_if = "is_default")]
    pub ringed_days: u8,
}

options! {
    /// B6.
    Disorder {
        Withdrew "withdrew from a battle",
        Fought "fought a battle",
        Repulsed "bloodily repulsed",
        Forced "a week of forced marches",
        Ambushed "ambushed",
        Hungry "out of supply",
    }
}

impl Condition {
    pub fn routed(&self) -> bool {
        self.routed_until.is_some() || self.broken
    }

    /// B6, B7: what a leader's rating is worth over these troops.
    pub fn rating(&self, leader: u8) -> u8 {
        if self.routed() { 1 } else { leader.saturating_sub(self.disorder.len() as u8).max(1) }
    }

    /// A cause counts once, from its latest day; only weeks of forcing add up.
    pub fn disorder(&mut self, cause: Disorder, today: Day) {
        self.disorder.retain(|count| count.0 != cause || cause == Disorder::Forced);
        self.disorder.push((cause, today.end_of_week().plus(Day::WEEK)));
    }

    pub fn mark_forcing(&mut self, today: Day) {
        if !std::mem::replace(&mut self.forcing, true) {
            self.disorder(Disorder::Forced, today);
        }
    }

    /// M5: at a week's start, or just after an assault.
    pub fn may_transfer(&self, day: Day) -> bool {
        day.begins_a_week() || self.last_assault.is_some_and(|assault| assault.next() == day)
    }
}

/// What one stage of the day leaves for a later one. Cleared each evening.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Today {
    pub moved: bool,
    pub forced: bool,
    /// Towns it marched through, which it reports from (Z2).
    pub passed: Vec<TownId>,
    /// Its place among those that marched to the sound of the guns, from 1; 0 if it was there at dawn.
    pub joined: u16,
    pub engaged: bool,
    pub fought: bool,
    /// It must leave its hex this evening.
    pub leaving: Option<Leaving>,
    pub retreated: bool,
    /// The place on the road that a rearguard has claimed (R11).
    pub reserved: Option<LegId>,
    /// It has had the day's movement, on the road or across country, or spent the day waiting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: bool,
    /// It is out of its garrison for the day's battle, under this order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sallied: Option<GarrisonOrder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reacted: bool,
    /// It owed supply that it did not have (S4).
    #[serde(default, skip_serializing_if = "is_default")]
    pub starving: bool,
    /// What a fight has just done to its characters, until that is worked out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub peril: Option<BattlePeril>,
    /// The broken bridge that has held it up since dawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held_up_at: Option<LegId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BattlePeril {
    Won,
    Lost,
    Routed,
    /// On the battlefield, where its leader's fate was seen.
    Fell(LeaderFate),
}

impl Today {
    /// A fatigued division that has to march in comes two places later than it would have (R6).
    pub fn place_in_the_queue(&self, condition: &Condition) -> u32 {
        u32::from(self.joined) + if condition.fatigued && self.joined > 0 { 2 } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaving {
    Retreat,
    Rout,
    DrivenOff,
    /// A garrison abandons its city (C2).
    BreakOut,
}
