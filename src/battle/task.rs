//! T7: what a division has been told to do.

use serde::{Deserialize, Serialize};

use super::geometry::{Heading, Point};
use super::{Battle, Morale, Piece};
use crate::model::{Arm, CommandId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum FieldTask {
    /// Its general does nothing, and the player moves each piece.
    #[default]
    ByHand,
    Attack(Point),
    /// Each piece holds the place where it stands.
    Stand,
    /// With no `front`, as wide as suits its numbers.
    Hold {
        middle: Point,
        facing: Heading,
        front: Option<i32>,
    },
    Bombard(Point),
    Reserve(Point),
    FallBack(Point),
}

impl FieldTask {
    pub fn place(self) -> Option<Point> {
        match self {
            Self::ByHand | Self::Stand => None,
            Self::Hold { middle: at, .. } | Self::Attack(at) | Self::Bombard(at) => Some(at),
            Self::Reserve(at) | Self::FallBack(at) => Some(at),
        }
    }

    pub fn doing(self) -> &'static str {
        match self {
            Self::ByHand => "by hand",
            Self::Attack(_) => "attacks",
            Self::Stand | Self::Hold { .. } => "holds",
            Self::Bombard(_) => "bombards",
            Self::Reserve(_) => "in reserve",
            Self::FallBack(_) => "falls back",
        }
    }
}

/// An order on its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aide {
    pub task: FieldTask,
    pub arrives: u32,
    /// He has it sooner, but it names this hour.
    #[serde(default)]
    pub is_timed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Division {
    pub name: String,
    pub command: CommandId,
    pub task: FieldTask,
    /// The soonest first.
    pub aides: Vec<Aide>,
    /// Its fighting men when it took up the task, or last reported.
    pub(super) began_with: u64,
    /// While its attack is at close range: the turn in which its foot goes in with the bayonet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assaults_at: Option<u32>,
}

impl Division {
    pub fn assaults(&self, turn: u32) -> bool {
        matches!(self.task, FieldTask::Attack(_)) && self.assaults_at.is_some_and(|hour| hour <= turn)
    }

    /// What it will be doing once every aide has come.
    pub fn last_order(&self) -> FieldTask {
        self.aides.last().map_or(self.task, |aide| aide.task)
    }
}

/// What a general sends word of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    Carried,
    Repulsed,
    HardPressed,
    FallenBack,
}

/// Where a piece is to stand while its division holds, bombards, waits or falls back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub at: Point,
    pub facing: Heading,
}

/// No division has been given one yet.
pub fn has_no_tasks(battle: &Battle, army: usize) -> bool {
    battle.divisions[army].iter().all(|division| division.last_order() == FieldTask::ByHand)
}

pub fn has_troops_by_hand(battle: &Battle, army: usize) -> bool {
    battle.in_hand(army).any(|piece| battle.task_of(piece) == FieldTask::ByHand)
}

/// A division's pieces.
#[derive(Clone, Copy)]
pub struct FieldDivision<'a> {
    pub(super) battle: &'a Battle,
    pub(super) army: usize,
    pub(super) nth: usize,
}

impl<'a> FieldDivision<'a> {
    /// With those still on the road and those that have gone.
    pub fn all(self) -> impl Iterator<Item = &'a Piece> {
        self.battle.all_of(self.army).filter(move |piece| piece.division == self.nth)
    }

    /// Those that take orders.
    pub fn troops(self) -> Vec<&'a Piece> {
        self.all().filter(|piece| piece.is_on_the_field() && piece.takes_orders()).collect()
    }

    pub fn on_the_road(self) -> Vec<&'a Piece> {
        self.all().filter(|piece| piece.due.is_some()).collect()
    }

    /// Those that take orders, or with none on the field those that are coming.
    pub fn troops_for_a_task(self) -> Vec<&'a Piece> {
        let present = self.troops();
        if present.is_empty() { self.on_the_road() } else { present }
    }

    /// The middle of its main body, which may be in flight or still on the road. None once it is gone.
    pub fn place(self) -> Option<Point> {
        let left = || self.all().filter(|piece| !piece.gone);
        let state = |piece: &Piece| (piece.due.is_some(), piece.morale > Morale::Shaken);
        let best = left().map(state).min()?;
        Piece::middle_of(&main_body(&left().filter(|piece| state(piece) == best).collect::<Vec<_>>()))
    }
}

/// The foot, unless there is more horse. Guns only if there is nothing else.
pub fn main_body<'a>(pieces: &[&'a Piece]) -> Vec<&'a Piece> {
    let of = |arm| pieces.iter().copied().filter(|piece| piece.arm() == arm).collect::<Vec<_>>();
    let larger = [of(Arm::Horse), of(Arm::Foot)].into_iter().max_by_key(|body| Piece::men_of(body.iter().copied()));
    larger.filter(|body| !body.is_empty()).unwrap_or_else(|| of(Arm::Guns))
}
