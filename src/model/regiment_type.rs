//! A kind of regiment: what it is on the campaign map, and on the battlefield.

use serde::{Deserialize, Serialize};

use super::{Depth, Gait};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arm {
    Foot,
    Horse,
    Guns,
}

impl Arm {
    /// T1: in a company, a squadron or a gun's crew.
    pub fn figures(self) -> u32 {
        [12, 8, 6][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegimentType {
    pub name: String,
    pub arm: Arm,
    /// At full strength.
    pub men: u16,
    /// A man's worth in the quick battle; line infantry is 100.
    pub power: u16,
    /// The most that it learns of an enemy in its zone (Z2).
    pub scouting: Depth,
    /// Hexes of clear ground a week (M1).
    pub allowance: u8,
    /// Whose terrain costs it pays (M2); by default its arm's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gait: Option<Gait>,
    /// Its worth against walls at full strength (C3).
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub siege: u8,
    /// What it moves as on the battlefield; by default the plainest class of its arm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<TroopClass>,
    /// Of its fire there in centimetres, 0 for none; by default its class's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<u8>,
    /// Its worth in melee there, where line infantry is 100; by default its class's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub melee: Option<u16>,
    /// What a change of formation costs it with the ruler, per cent of a move; by default half (F5).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drill: Option<u8>,
    /// There horse will not face it, and it tramples its friends when it runs.
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub elephants: bool,
}

impl RegimentType {
    pub fn gait(&self) -> Gait {
        let mounted = self.arm == Arm::Horse || self.class() == TroopClass::HorseGuns;
        self.gait.unwrap_or(if mounted { Gait::Horse } else { Gait::Foot })
    }

    pub fn class(&self) -> TroopClass {
        self.class.unwrap_or(TroopClass::ALL[2 * self.arm as usize])
    }
}

/// T1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TroopClass {
    LineFoot,
    LightFoot,
    HeavyHorse,
    LightHorse,
    FootGuns,
    HorseGuns,
}

impl TroopClass {
    pub const ALL: [Self; 6] =
        [Self::LineFoot, Self::LightFoot, Self::HeavyHorse, Self::LightHorse, Self::FootGuns, Self::HorseGuns];

    pub fn arm(self) -> Arm {
        [Arm::Foot, Arm::Horse, Arm::Guns][self as usize / 2]
    }

    pub fn name(self) -> &'static str {
        ["line", "light foot", "heavy horse", "light horse", "guns", "horse guns"][self as usize]
    }

    pub fn figures(self) -> u32 {
        self.arm().figures()
    }

    /// The campaign power of a regiment type that is ordinary for the class.
    pub fn usual_power(self) -> u32 {
        [100, 95, 160, 110, 200, 200][self as usize]
    }
}
