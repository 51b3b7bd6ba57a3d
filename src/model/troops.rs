//! The regiments of a command, and how losses fall on them.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{Arm, Baggage, CommandId, Depth, Gait, Going, RegimentTypeId, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quality {
    Conscript,
    #[default]
    Regular,
    Veteran,
    Elite,
}

impl Quality {
    pub const ALL: [Self; 4] = [Self::Conscript, Self::Regular, Self::Veteran, Self::Elite];

    pub fn name(self) -> &'static str {
        ["conscript", "regular", "veteran", "elite"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regiment {
    /// What orders call it, and the command that it is when alone.
    pub id: CommandId,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub kind: RegimentTypeId,
    pub men: u32,
    pub quality: Quality,
}

impl Regiment {
    pub const PLAIN_MAN: u64 = 100 * 100;

    /// B5: its men by their arms and quality, where a regular of the line is [`Self::PLAIN_MAN`].
    pub fn worth(&self, rules: &Rules) -> u64 {
        let percents = u32::from(rules.regiment_type(self.kind).power) * rules.quality_power.of(self.quality);
        u64::from(self.men) * u64::from(percents)
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Troops {
    pub regiments: Vec<Regiment>,
    /// How many men it began with.
    pub establishment: u32,
}

impl Troops {
    pub const MOST_REGIMENTS: usize = 100;

    pub fn new(regiments: Vec<Regiment>) -> Self {
        Self { establishment: regiments.iter().map(|regiment| regiment.men).sum(), regiments }
    }

    pub fn men(&self) -> u32 {
        self.regiments.iter().map(|regiment| regiment.men).sum()
    }

    pub fn horsemen(&self, rules: &Rules) -> u32 {
        let horse = self.regiments.iter().filter(|regiment| rules.regiment_type(regiment.kind).arm == Arm::Horse);
        horse.map(|regiment| regiment.men).sum()
    }

    /// The average, man for man.
    pub fn quality(&self) -> Quality {
        let men = u64::from(self.men());
        let total: u64 = self.regiments.iter().map(|regiment| u64::from(regiment.men) * regiment.quality as u64).sum();
        (total + men / 2).checked_div(men).map_or_else(Quality::default, |average| Quality::ALL[average as usize])
    }

    /// That of its best scouts (Z2).
    pub fn scouting(&self, rules: &Rules) -> Depth {
        let depths = self.regiments.iter().map(|regiment| rules.regiment_type(regiment.kind).scouting);
        depths.max().unwrap_or(Depth::Presence)
    }

    /// That of its slowest regiment (M1).
    pub fn going(&self, rules: &Rules) -> Going {
        let kinds = self.regiments.iter().map(|regiment| rules.regiment_type(regiment.kind));
        let slowest = kinds.map(|kind| Going { allowance: kind.allowance.into(), gait: kind.gait() }).min();
        slowest.unwrap_or(Going { allowance: rules.headquarters_allowance.into(), gait: Gait::Horse })
    }

    pub fn going_with(&self, baggage: Baggage, rules: &Rules) -> Going {
        baggage.going(rules).into_iter().fold(self.going(rules), Going::min)
    }

    /// Its worth against walls (C3).
    pub fn siege(&self, rules: &Rules) -> u32 {
        let worth = |regiment: &Regiment| {
            let kind = rules.regiment_type(regiment.kind);
            (u32::from(kind.siege) * regiment.men).div_ceil(kind.men.max(1).into())
        };
        self.regiments.iter().map(worth).sum()
    }

    pub fn regiment(&self, id: CommandId) -> Option<&Regiment> {
        self.regiments.iter().find(|regiment| regiment.id == id)
    }

    /// Gives up a regiment, and its share of the men that the command began with.
    pub fn release(&mut self, id: CommandId) -> Option<Regiment> {
        let regiment = self.regiments.remove(self.regiments.iter().position(|regiment| regiment.id == id)?);
        self.establishment = self.establishment.saturating_sub(regiment.men).max(self.men());
        Some(regiment)
    }

    pub fn take_in(&mut self, regiment: Regiment) {
        self.establishment += regiment.men;
        self.regiments.push(regiment);
    }

    /// Shares a loss among the regiments by their size.
    pub fn lose(&mut self, men: u32) {
        let sizes: Vec<u32> = self.regiments.iter().map(|regiment| regiment.men).collect();
        self.lose_each(&share_out(men, &sizes));
    }

    /// B8: gunners are taken three times as readily as the rest. Returns how many of the men were gunners.
    pub fn lose_prisoners(&mut self, men: u32, rules: &Rules) -> u32 {
        let sizes = |guns: bool| -> Vec<u32> {
            let is_meant = |regiment: &Regiment| (rules.regiment_type(regiment.kind).arm == Arm::Guns) == guns;
            self.regiments.iter().map(|regiment| if is_meant(regiment) { regiment.men } else { 0 }).collect()
        };
        let (guns, others) = (sizes(true), sizes(false));
        let gunners: u32 = guns.iter().sum();
        let threefold = u64::from(men) * 3 * u64::from(gunners) / u64::from(self.men().max(1));
        let taken = threefold.min(gunners.min(men).into()) as u32;
        let losses = share_out(taken, &guns).into_iter().zip(share_out(men - taken, &others));
        self.lose_each(&losses.map(|(gunners, others)| gunners + others).collect::<Vec<_>>());
        taken
    }

    /// Returns how many men they had.
    pub fn lose_regiments(&mut self, lost: &[CommandId]) -> u32 {
        self.regiments.extract_if(.., |regiment| lost.contains(&regiment.id)).map(|regiment| regiment.men).sum()
    }

    pub fn lose_each(&mut self, losses: &[u32]) {
        for (regiment, &lost) in self.regiments.iter_mut().zip(losses) {
            regiment.men = regiment.men.saturating_sub(lost);
        }
        self.regiments.retain(|regiment| regiment.men > 0);
    }
}

/// Divides `total` in proportion to `sizes`, exactly, giving none more than its size.
pub fn share_out(total: u32, sizes: &[u32]) -> Vec<u32> {
    let mut pool: u64 = sizes.iter().copied().map(u64::from).sum();
    let mut left = u64::from(total).min(pool);
    let share = |&size: &u32| {
        let share = (left * u64::from(size)).div_ceil(pool.max(1));
        left -= share;
        pool -= u64::from(size);
        share as u32
    };
    sizes.iter().map(share).collect()
}
