//! Characters and companies (section P): who they are, where they serve, their orders and their news.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{CommandId, Day, Depth, Leader, LeaderFate, SideId, Temperament, Theatre, TurnLength};
use crate::map::Cell;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: CommandId,
    pub side: SideId,
    /// When unhurt.
    pub ratings: Ratings,
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub temperament: Temperament,
    pub post: Posting,
    /// In the rules' world, one who is with a command is wherever that is: ask `People::cell_of`.
    pub cell: Cell,
    /// Where the turn found him, which his range is counted from (P3).
    pub began: Cell,
    /// The day on whose evening his wound has healed.
    pub wounded_until: Option<Day>,
    #[serde(default)]
    pub mission: Mission,
    /// Written, and waiting for the first turn that begins on or after its day.
    #[serde(default)]
    pub next: Vec<(Day, Mission)>,
    /// The foreign command that he is following. No view holds it.
    pub quarry: Option<CommandId>,
}

/// Each from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratings {
    pub command: u8,
    pub siege: u8,
    pub scouting: u8,
}

impl Ratings {
    pub fn best_of(self, other: Self) -> Self {
        Self {
            command: self.command.max(other.command),
            siege: self.siege.max(other.siege),
            scouting: self.scouting.max(other.scouting),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posting {
    Leads(CommandId),
    /// He travels with a command.
    With(CommandId),
    Alone,
    /// The commander of a company.
    Heads,
    /// Of the company that this character heads.
    Member(CommandId),
    /// Killed or captured.
    Gone(LeaderFate),
}

impl Character {
    pub fn new(id: CommandId, side: SideId, ratings: Ratings, post: Posting, cell: Cell) -> Self {
        let (temperament, wounded_until, mission, next, quarry) = Default::default();
        Self { id, side, ratings, temperament, post, cell, began: cell, wounded_until, mission, next, quarry }
    }

    pub fn is_active(&self) -> bool {
        !matches!(self.post, Posting::Gone(_))
    }

    /// The command that he leads or travels with.
    pub fn command(&self) -> Option<CommandId> {
        if let Posting::Leads(id) | Posting::With(id) = self.post { Some(id) } else { None }
    }

    /// As a wound leaves them.
    pub fn ratings_today(&self, theatre: &Theatre) -> Ratings {
        let hurt = if self.wounded_until.is_some() { theatre.rules.wound_penalty } else { 0 };
        let [command, siege, scouting] = [self.ratings.command, self.ratings.siege, self.ratings.scouting]
            .map(|rating| rating.saturating_sub(hurt).max(1));
        Ratings { command, siege, scouting }
    }

    pub fn as_leader(&self, theatre: &Theatre) -> Leader {
        let Ratings { command, siege, scouting } = self.ratings_today(theatre);
        Leader { name: theatre.command_name(self.id).into(), command, siege, scouting, temperament: self.temperament }
    }

    /// P3: the hexes that would be left to him in the coming turn if he ended it at `cell`; None if it is out of range.
    pub fn range_left(&self, theatre: &Theatre, cell: Cell) -> Option<u32> {
        theatre.character_range().checked_sub(self.cell.distance(cell))
    }

    /// Z2: what he learns of a force that he scouts.
    pub fn spying_depth(&self, theatre: &Theatre) -> Depth {
        Depth::Composition.with_scouting(self.ratings_today(theatre).scouting, &theatre.rules)
    }

    /// The chance in 100 of being caught at it, each turn.
    pub fn spying_risk(&self, theatre: &Theatre) -> u32 {
        let week = u32::from(theatre.rules.spying_risk) * u32::from(10 - self.ratings_today(theatre).scouting.min(9));
        (week * theatre.calendar.turn.days()).div_ceil(Day::WEEK)
    }
}

impl Theatre {
    /// P3, in hexes.
    pub fn character_range(&self) -> u32 {
        let range = if self.calendar.turn == TurnLength::Week { self.rules.week_range } else { self.rules.day_range };
        u32::from(range) * self.hexes_per_leg
    }

    /// How near a force must be for order 905.
    pub fn spying_reach(&self) -> u32 {
        u32::from(self.rules.spying_reach) * self.hexes_per_leg
    }
}

/// A character's orders for a turn. Scouting stands until it is replaced.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mission {
    /// Done in this order, before anyone moves.
    pub duties: Vec<Duty>,
    pub travel: Option<Travel>,
    pub scouting: Option<Scouting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duty {
    /// Forms a company with another character in his hex, or adds him to it.
    Enlist(CommandId),
    /// His company, or the command that he travels with.
    Leave,
    /// His company or command, to a character in his hex or else to the next in line.
    HandOver(Option<CommandId>),
    Disband,
    /// If he is not with it yet, he does so after his 870.
    TakeCommand(CommandId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Travel {
    /// 810.
    Move(Cell),
    /// 820.
    MoveCompany(Cell),
    /// 870.
    Join(Rendezvous),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rendezvous {
    /// Whatever company or command of his side is there.
    At(Cell),
    /// A command or a character, wherever it ends the turn.
    With(CommandId),
}

/// 905.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scouting {
    /// Of the forces within reach, the one nearest this hex; else the one nearest him.
    pub near: Option<Cell>,
    pub follow: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CharacterNews {
    Travelled {
        from: Cell,
    },
    /// To the command, or to the company of the character.
    Joined(CommandId),
    Left(CommandId),
    TookOver(CommandId),
    HeadsCompany,
    CompanyDisbanded,
    Scouted {
        cell: Cell,
        followed: Option<Cell>,
    },
    Failed(Failure),
    Fell(LeaderFate),
    /// His command is lost, and he is not.
    Escaped,
    Healed,
    /// Of a command: nobody of name was there to succeed its leader.
    Deputy,
}

/// Why a character's order came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// So many hexes from where he began the turn.
    OutOfRange(u32),
    /// P5: he cannot leave the command that he leads, or with None his company.
    Commands(Option<CommandId>),
    NoCompany,
    NothingToHandOver,
    NothingToLeave,
    CompanyFull,
    NotHere(CommandId),
    NotFree(CommandId),
    NotAMember(CommandId),
    AtSea,
    NobodyNear,
}
