//! A pitched battle about to be fought, and the result of one fought outside the game (B5).

use serde::{Deserialize, Serialize};

use super::{Command, Day, SideId, Stance};
use crate::map::Cell;

/// Both players see all of it, as they would across a field.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub cell: Cell,
    pub day: Day,
    /// The attacker first.
    pub armies: [Army; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Army {
    pub side: SideId,
    pub stance: Stance,
    /// With their orders left out.
    pub divisions: Vec<Command>,
    pub headquarters: Vec<Command>,
    /// In 100, by the quick model.
    pub chance: u32,
}

impl Army {
    pub fn men(&self) -> u64 {
        self.divisions.iter().map(|division| u64::from(division.troops.men())).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FightResult {
    /// The side that keeps the field.
    pub victor: SideId,
    pub routed: bool,
    /// Men, for each division of each army in the fight's order.
    pub losses: [Vec<u32>; 2],
}

impl FightResult {
    pub fn fits(&self, fight: &Fight) -> bool {
        let possible = |(army, losses): (&Army, &Vec<u32>)| {
            losses.len() == army.divisions.len()
                && army.divisions.iter().zip(losses).all(|(division, &lost)| lost <= division.troops.men())
        };
        let keeps_some_men = |(army, losses): (&Army, &Vec<u32>)| {
            army.side == self.victor && losses.iter().copied().map(u64::from).sum::<u64>() < army.men()
        };
        fight.armies.iter().zip(&self.losses).all(possible) && fight.armies.iter().zip(&self.losses).any(keeps_some_men)
    }
}
