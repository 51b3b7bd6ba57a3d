//! How an army means to fight: from its formation in the campaign, or by its commander's choice.

use serde::{Deserialize, Serialize};

use super::{Battle, Phase};
use crate::model::Formation;

/// As the army itself faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// To the right is positive.
    pub fn sign(self) -> i32 {
        if self == Self::Left { -1 } else { 1 }
    }

    fn name(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BattlePlan {
    Advance,
    /// One wing leads, and each division steps off after its neighbour.
    Echelon(Hand),
    TurnAFlank(Hand),
    Envelop,
    /// The army is drawn up afresh, all on one hand, and advances.
    MassOn(Hand),
    MassTheGuns,
    Hold,
    /// The army is drawn up afresh, with its wings behind its centre.
    HoldInDepth,
    /// Until help comes.
    Delay,
    FeignRetreat,
}

impl BattlePlan {
    pub const ALL: [Self; 13] = [
        Self::Hold,
        Self::HoldInDepth,
        Self::Advance,
        Self::TurnAFlank(Hand::Left),
        Self::TurnAFlank(Hand::Right),
        Self::Envelop,
        Self::MassOn(Hand::Left),
        Self::MassOn(Hand::Right),
        Self::Echelon(Hand::Left),
        Self::Echelon(Hand::Right),
        Self::MassTheGuns,
        Self::Delay,
        Self::FeignRetreat,
    ];

    /// None leaves it to the commander.
    pub fn of(formation: Formation, attacks: bool) -> Option<Self> {
        let (left, right) = (Hand::Left, Hand::Right);
        Some(match formation {
            Formation::StandAndDefend => return None,
            Formation::FeignedRout => Self::FeignRetreat,
            Formation::Withdraw => Self::Delay,
            _ if !attacks => Self::Hold,
            Formation::Echelon | Formation::RefuseTheLeft => Self::Echelon(right),
            Formation::RefuseTheRight => Self::Echelon(left),
            Formation::LeftFlankMarch | Formation::EnfiladeLeft => Self::TurnAFlank(left),
            Formation::RightFlankMarch | Formation::EnfiladeRight => Self::TurnAFlank(right),
            Formation::BullsHorns | Formation::Pincer => Self::Envelop,
            Formation::Wedge => Self::MassTheGuns,
            _ => Self::Advance,
        })
    }

    /// An army can be drawn up afresh only while it is free to choose where it forms.
    pub fn is_open(self, battle: &Battle) -> bool {
        let suits_it = battle.active == usize::from(!self.is_an_attack());
        !self.draws_up_afresh() || suits_it && battle.phase == Phase::Deploy && !battle.at_posts
    }

    pub fn draws_up_afresh(self) -> bool {
        matches!(self, Self::MassOn(_) | Self::HoldInDepth)
    }

    pub fn holds(self) -> bool {
        matches!(self, Self::Hold | Self::HoldInDepth)
    }

    pub fn is_an_attack(self) -> bool {
        !self.holds() && !matches!(self, Self::Delay | Self::FeignRetreat)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Advance => "General advance",
            Self::Echelon(hand) => ["Lead with the left", "Lead with the right"][hand as usize],
            Self::TurnAFlank(hand) => ["Round by the left", "Round by the right"][hand as usize],
            Self::Envelop => "Both wings",
            Self::MassOn(hand) => ["Mass on the left", "Mass on the right"][hand as usize],
            Self::MassTheGuns => "Break the centre",
            Self::Hold => "Hold the ground",
            Self::HoldInDepth => "Hold in depth",
            Self::Delay => "Delay",
            Self::FeignRetreat => "Draw him in",
        }
    }

    /// It follows "to".
    pub fn aim(self) -> String {
        match self {
            Self::Advance => "attack along the whole line".into(),
            Self::Echelon(hand) => format!("attack in echelon, with the {} wing leading", hand.name()),
            Self::TurnAFlank(hand) => format!("pin the front, and come round by the {}", hand.name()),
            Self::Envelop => "close in from both wings".into(),
            Self::MassOn(hand) => format!("draw up the whole army on the {}, and crush that wing", hand.name()),
            Self::MassTheGuns => "bombard the centre, and then break it".into(),
            Self::Hold => "hold the ground, and strike back".into(),
            Self::HoldInDepth => "hold the centre, with both wings drawn back behind it".into(),
            Self::Delay => "give ground until help comes".into(),
            Self::FeignRetreat => "give way in the centre, and draw the enemy in".into(),
        }
    }
}
