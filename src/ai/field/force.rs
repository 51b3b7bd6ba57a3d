//! A division as its commander sees it.

use crate::battle::conduct::{ENGAGED, enemies, frontage};
use crate::battle::geometry::Point;
use crate::battle::{Battle, FieldTask, Piece, main_body};
use crate::model::Arm;

/// Per cent of its men with which it is still fit to attack.
const FIT: u64 = 30;

pub struct Force<'a> {
    pub division: usize,
    pub at: Point,
    /// Of its main body.
    pub arm: Arm,
    /// Those in hand, or with none on the field those that are coming.
    pub pieces: Vec<&'a Piece>,
    pub width: i32,
    pub is_fit: bool,
    /// Enemy foot keeps it where it is.
    pub is_pinned: bool,
    /// Its last order names an hour that has yet to come.
    pub awaits_its_hour: bool,
    pub task: FieldTask,
}

impl<'a> Force<'a> {
    pub fn all(battle: &'a Battle) -> Vec<Self> {
        (0..battle.divisions[battle.active].len()).filter_map(|nth| Self::of(battle, nth)).collect()
    }

    fn of(battle: &'a Battle, division: usize) -> Option<Self> {
        let own = battle.division(battle.active, division).all();
        let pieces = battle.division(battle.active, division).troops_for_a_task();
        let full: u64 = own.filter(|piece| piece.due.is_none()).map(|piece| u64::from(piece.full)).sum();
        let orders = &battle.divisions[battle.active][division];
        let mut force = Self {
            division,
            at: battle.division(battle.active, division).place()?,
            arm: main_body(&pieces).first()?.arm(),
            width: frontage(battle, &pieces),
            is_fit: Piece::men_of(pieces.iter().copied()) * 100 >= full * FIT,
            is_pinned: false,
            awaits_its_hour: orders.aides.last().is_some_and(|aide| aide.is_timed),
            task: orders.last_order(),
            pieces,
        };
        force.is_pinned = force.has_foot_within(battle, ENGAGED);
        Some(force)
    }

    pub fn is_within(&self, reach: i32, place: Point) -> bool {
        self.pieces.iter().any(|piece| piece.arm() == self.arm && piece.at().is_within(reach, place))
    }

    /// Of the enemy's. A garrison will not come out, and does not count.
    pub fn has_foot_within(&self, battle: &Battle, reach: i32) -> bool {
        enemies(battle).any(|it| it.arm() == Arm::Foot && !battle.is_a_garrison(it) && self.is_within(reach, it.at()))
    }

    pub fn men(&self) -> u64 {
        Piece::men_of(self.pieces.iter().copied())
    }

    pub fn attacks(&self) -> bool {
        matches!(self.task, FieldTask::Attack(_))
    }

    /// Enemy foot is upon it, and it is not attacking.
    pub fn stands_at_bay(&self) -> bool {
        self.is_pinned && !self.attacks()
    }

    pub fn has_guns(&self) -> bool {
        self.pieces.iter().any(|piece| piece.arm() == Arm::Guns)
    }

    /// It is on the field, and is not just the garrison of some farm.
    pub fn can_manoeuvre(&self, battle: &Battle) -> bool {
        let body = main_body(&self.pieces);
        body.iter().any(|piece| piece.due.is_none() && !battle.is_a_garrison(piece))
    }
}
