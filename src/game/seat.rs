//! Who plays a side: a person, or the computer at some level.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::campaign::Snapshot;
use crate::model::{Order, Side};
use crate::text::{did_you_mean, fold, list};

/// One side's place at the table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlayerSeat {
    pub player: Player,
    pub draft: Vec<Order>,
    /// Its player has ended the turn.
    pub finished: bool,
    /// The state as its player left it before the last turn, so that a reopened game can play that turn back.
    pub eve: Option<Snapshot>,
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub warned: super::WarningsGiven,
}

impl PlayerSeat {
    pub fn take_orders(&mut self) -> Vec<Order> {
        self.finished = false;
        std::mem::take(&mut self.draft)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    #[default]
    Human,
    Computer(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Idle,
    Random,
    Cadet,
    General,
    Marshal,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Idle, Self::Random, Self::Cadet, Self::General, Self::Marshal];

    /// Who plays a side unless somebody chooses. A side with a doctrine is meant to be played well.
    pub fn usual_for(side: &Side) -> Self {
        if side.doctrine == Default::default() { Self::Cadet } else { Self::General }
    }

    pub fn name(self) -> &'static str {
        ["idle", "random", "cadet", "general", "marshal"][self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Idle => "Writes no orders. Good for learning the roads.",
            Self::Random => "Gives every command a random order each turn.",
            Self::Cadet => "Looks only a little way ahead, is slow to gather its army, and can be rash.",
            Self::General => "Weighs many plans, marches divided and fights united, and declines bad battles.",
            Self::Marshal => "A general who tries many more plans, and will refuse you battle.",
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = Self::ALL.map(Self::name);
        Self::ALL.into_iter().find(|level| level.name() == fold(name)).ok_or_else(|| {
            format!("\"{name}\" is not a computer player; there are {}.{}", list(names), did_you_mean(name, names))
        })
    }
}
