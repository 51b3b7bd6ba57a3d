//! How the general and the marshal weigh their plans: the stock weights, and a scenario's changes and goals for a side.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Day, options};
use crate::map::TownId;

options! {
    Weight {
        Conquest "Conquest",
        Guarding "Guarding",
        Bloodshed "Bloodshed",
        Thrift "Thrift",
        Caution "Caution",
        Wariness "Wariness",
        Haste "Haste",
        Constancy "Constancy",
        Flanks "Flanks",
        Communications "Communications",
        Scouting "Scouting",
    }
}

impl Weight {
    pub const MOST: u16 = 1000;

    pub fn stock(self) -> u16 {
        static STOCK: LazyLock<BTreeMap<Weight, u16>> = LazyLock::new(|| {
            ron::from_str(include_str!("../../assets/rules/doctrine.ron")).expect("the embedded weights are valid")
        });
        STOCK[&self]
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Conquest => "The worth of taking an objective.",
            Self::Guarding => "The worth of keeping an objective.",
            Self::Bloodshed => "The worth of the enemy's losses.",
            Self::Thrift => "The cost of its own losses.",
            Self::Caution => "How strong it takes the enemy for, man for man. More declines more battles.",
            Self::Wariness => "How many of the enemy it supposes out of sight.",
            Self::Haste => "How much it prefers what can be done soon.",
            Self::Constancy => "How slow it is to change an order.",
            Self::Flanks => "The worth of coming at an enemy by several roads, and of barring his retreat.",
            Self::Communications => "The worth of cutting the enemy's lines, and of guarding its own.",
            Self::Scouting => "The worth of looking where it has not looked lately.",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doctrine {
    /// Only the weights that are not the stock ones.
    changes: BTreeMap<Weight, u16>,
    pub goals: Vec<Goal>,
}

/// A town that the computer is to take or keep as if it scored so many points more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub town: TownId,
    pub points: u32,
    /// The last day on which it counts.
    pub until: Option<Day>,
}

impl Doctrine {
    pub fn new(changes: BTreeMap<Weight, u16>, goals: Vec<Goal>) -> Self {
        Self { changes, goals }
    }

    /// Per cent.
    pub fn weight(&self, weight: Weight) -> u16 {
        self.changes.get(&weight).copied().unwrap_or_else(|| weight.stock())
    }

    /// What the goals add to a town's points, for orders written on the evening of a day.
    pub fn points_for(&self, town: TownId, today: Day) -> u32 {
        let counts = |goal: &&Goal| goal.town == town && goal.until.is_none_or(|last| today < last);
        self.goals.iter().filter(counts).map(|goal| goal.points).sum()
    }
}
