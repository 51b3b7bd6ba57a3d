//! What befalls fleets and those aboard, what is seen of them, and the record of a sea fight.

use serde::{Deserialize, Serialize};

use super::{Berth, SeaFormation, SeaStance};
use crate::map::Cell;
use crate::model::{CommandId, Day, Depth, ShipTypeId, SideId, Term};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SeaNews {
    /// Of the land command, with the regiments aboard its ships afterward and the most that they carry.
    Embarked {
        ships: CommandId,
        laden: u32,
        capacity: u32,
    },
    /// Of the land command.
    Landed {
        ships: CommandId,
    },
    EnteredPort,
    LeftPort,
    /// A week ended outside a port. `paid` is false if the treasury could not find the talents.
    Upkeep {
        berth: Berth,
        talents: u32,
        paid: bool,
    },
    Lost {
        squadrons: Vec<CommandId>,
        men: u32,
        how: Wreck,
    },
    /// Men for whom the ships that were left had no room.
    Drowned(u32),
    PrizesSold {
        squadrons: u32,
        talents: u32,
        to: SideId,
    },
    /// The fleet's last squadron is gone, and the enemy has its pay chest.
    Captured {
        by: SideId,
        talents: u32,
    },
    /// A squadron has become a fleet.
    Formed {
        from: CommandId,
        talents: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wreck {
    Storm,
    /// N5: a week ended at sea.
    Exposure,
    Unpaid,
    Sunk,
    /// In a failed assault.
    Walls,
    Taken(SideId),
}

/// One side's ships in a hex, as another has seen them (Z2).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FleetReport {
    pub cell: Cell,
    pub side: SideId,
    pub day: Day,
    pub depth: Depth,
    pub in_port: bool,
    /// From [`Depth::Size`]: the squadrons, and roughly their fighting strength.
    pub size: Option<(u32, u32)>,
    /// From [`Depth::Composition`].
    pub kinds: Vec<ShipTypeId>,
    /// From [`Depth::Composition`].
    pub carries_troops: bool,
    /// From [`Depth::Names`].
    pub names: Vec<CommandId>,
    /// The command or character that made it. A report in an older save has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_by: Option<CommandId>,
}

impl FleetReport {
    /// The strength of a fleet to someone who has seen only its sails.
    const USUAL_STRENGTH: u32 = 200;

    pub fn likely_strength(&self) -> u32 {
        self.size.map_or(Self::USUAL_STRENGTH, |size| size.1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeaFight {
    pub cell: Cell,
    /// The force that keeps the sea comes first.
    pub forces: [SeaForce; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeaForce {
    pub side: SideId,
    pub fleets: Vec<CommandId>,
    /// Its boldest stance before the odds were seen, and after.
    pub ordered: SeaStance,
    pub stance: SeaStance,
    pub formation: SeaFormation,
    pub squadrons: u32,
    pub strength: u32,
    pub terms: Vec<Term>,
    /// Its strength multiplied by every term.
    pub power: u64,
    /// Per cent of its strength disabled when the fight ended.
    pub disabled: u32,
    pub sunk: u32,
    pub taken: u32,
}

/// What a forecast makes of a coming sea fight, supposing that the enemy is as reported and on Probe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeaOutlook {
    pub cell: Cell,
    /// Ours and then the enemy's, with every term but the dice.
    pub forces: [SeaForce; 2],
    /// In 100, of keeping the sea.
    pub chance: u32,
}
