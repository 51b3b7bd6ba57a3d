//! A battle in progress: its pieces, whose phase it is, and where there is room to stand.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ending::Retreat;
use super::geometry::{Footprint, Heading, Point};
use super::ground::FieldGround;
use super::sight::Outlook;
use super::task::{Division, FieldDivision, FieldTask};
use super::words::Words;
use super::{Action, BattlePlan, Deed, Formation, General, Piece, PieceId, Pose};
use crate::model::{Arm, BattleRules, Catalogue, Day, Dice, Measure, SideId, TimeOfDay};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Deploy,
    Fire,
    Move,
    Melee,
    Rally,
}

impl Phase {
    pub fn sequence(measure: Measure) -> [Self; 4] {
        match measure {
            Measure::Hex => [Self::Move, Self::Fire, Self::Melee, Self::Rally],
            Measure::Ruler => [Self::Fire, Self::Move, Self::Melee, Self::Rally],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldArmy {
    pub side: SideId,
    /// The way it faces, and the opposite of the way it flees.
    pub forward: Heading,
    /// Added to its pieces' tests, for its general.
    pub inspiration: i32,
    /// The share of its men, lost or in flight, at which it breaks if it has no fresh troops.
    pub breaks_at: u64,
    /// It must fight as it stands, with no chance to deploy.
    #[serde(default)]
    pub surprised: bool,
    /// Its men on the field at the start, which the enemy's scouts have counted.
    #[serde(default)]
    pub mustered: u64,
    /// From its formation, or its commander's choice. A view does not show the enemy's.
    #[serde(default)]
    pub plan: Option<BattlePlan>,
    #[serde(default)]
    pub retreat: Option<Retreat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub victor: usize,
    /// The loser's army broke; otherwise it broke off, or night fell.
    pub broken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub measure: Measure,
    /// It decides whether there is gunpowder, and some words.
    pub catalogue: Catalogue,
    /// A save has them with its scenario.
    #[serde(skip)]
    pub rules: Arc<BattleRules>,
    pub ground: Arc<FieldGround>,
    /// What the attacker must hold at nightfall.
    pub objective: Point,
    /// Each army deploys on its own side of this.
    pub no_mans_land: Point,
    /// The scenario has set each division in its place.
    #[serde(default)]
    pub at_posts: bool,
    pub hosts: [FieldArmy; 2],
    pub pieces: Vec<Piece>,
    pub generals: Vec<General>,
    pub men_per_figure: u32,
    pub opens: TimeOfDay,
    pub last_turn: u32,
    pub mud_turns: u32,
    #[serde(default)]
    pub snow: bool,
    /// From the start of a night attack until daylight.
    #[serde(default)]
    pub dark_turns: u32,
    /// From 0.
    pub turn: u32,
    pub active: usize,
    pub phase: Phase,
    pub verdict: Option<Verdict>,
    /// Everything that a die decided, with its turn.
    pub story: Vec<(u32, Deed)>,
    /// Everything that the players did, from which it can be fought again.
    pub actions: Vec<Action>,
    #[serde(default)]
    pub outlooks: [Outlook; 2],
    /// The players have agreed that nothing on the field is hidden.
    #[serde(default)]
    pub open_table: bool,
    /// In a view, the enemy's are left out.
    #[serde(default)]
    pub divisions: [Vec<Division>; 2],
    /// Orders need no aides, and any piece can be moved by hand.
    #[serde(default)]
    pub instant_orders: bool,
    /// In this turn of the active army.
    #[serde(default)]
    pub(super) generals_have_moved: bool,
    pub(super) seed: u64,
}

impl Battle {
    pub fn words(&self) -> &'static Words {
        Words::of(self.catalogue)
    }

    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.index()]
    }

    pub(super) fn piece_mut(&mut self, id: PieceId) -> &mut Piece {
        &mut self.pieces[id.index()]
    }

    /// The ground that it stands on now.
    pub fn base_of(&self, piece: &Piece) -> Footprint {
        piece.footprint(self.measure, piece.pose)
    }

    /// With it foot forms square, line foot that fires cannot move, and the computer trusts to fire.
    pub fn has_gunpowder(&self) -> bool {
        self.catalogue == Catalogue::Musket
    }

    pub fn formations_of(&self, piece: &Piece) -> &'static [Formation] {
        Formation::open_to(piece.class, self.has_gunpowder())
    }

    pub fn on_the_field(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.is_on_the_field())
    }

    pub fn army(&self, army: usize) -> impl Iterator<Item = &Piece> {
        self.on_the_field().filter(move |piece| piece.army == army)
    }

    /// Those of an army that take orders.
    pub fn in_hand(&self, army: usize) -> impl Iterator<Item = &Piece> {
        self.army(army).filter(|piece| piece.takes_orders())
    }

    /// With those still on the road and those that have gone.
    pub fn all_of(&self, army: usize) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.army == army)
    }

    pub fn division(&self, army: usize, nth: usize) -> FieldDivision<'_> {
        FieldDivision { battle: self, army, nth }
    }

    pub fn sees(&self, army: usize, piece: &Piece) -> bool {
        piece.army == army || self.outlooks[army].sees(piece.id)
    }

    /// The pieces on the field that an army can plan by: its own, and the enemy's that are in sight.
    pub fn seen_by(&self, army: usize) -> impl Iterator<Item = &Piece> {
        self.on_the_field().filter(move |piece| self.sees(army, piece))
    }

    pub fn is_dark(&self) -> bool {
        self.turn < self.dark_turns
    }

    /// In a view, the enemy's tasks are not known.
    pub fn task_of(&self, piece: &Piece) -> FieldTask {
        self.divisions[piece.army].get(piece.division).map_or(FieldTask::ByHand, |division| division.task)
    }

    pub fn is_being_charged(&self, piece: &Piece) -> bool {
        self.army(1 - piece.army).any(|enemy| enemy.turn.charging == Some(piece.id))
    }

    pub fn time_of(&self, turn: u32) -> TimeOfDay {
        self.opens.after_turns(turn)
    }

    pub fn figures(&self, piece: &Piece) -> u32 {
        piece.men.div_ceil(self.men_per_figure)
    }

    /// Keyed so that undoing a move, or making moves in another order, changes no roll.
    pub(super) fn two_dice(&self, purpose: &str, one: PieceId, other: PieceId) -> u8 {
        self.dice().two_dice(purpose, u64::from(one.0) << 16 | u64::from(other.0))
    }

    pub(super) fn dice(&self) -> Dice {
        Dice { seed: self.seed, day: Day(self.turn * 2 + self.active as u32) }
    }

    /// Off the roads. Snow holds up only wheels.
    pub fn is_heavy_going_for(&self, arm: Arm) -> bool {
        self.turn < self.mud_turns || self.snow && arm == Arm::Guns
    }

    pub fn is_a_garrison(&self, piece: &Piece) -> bool {
        self.ground.at(piece.at()).is_a_stronghold()
    }

    pub fn is_flanked_from(&self, piece: &Piece, point: Point) -> bool {
        piece.is_flanked_from(point) && !self.is_a_garrison(piece)
    }

    /// With the ruler: some of it is directly ahead of some of this piece's front.
    pub fn is_straight_before(&self, piece: &Piece, other: &Piece) -> bool {
        let (facing, across) = (piece.pose.facing, piece.pose.facing.turned(90));
        let abreast = || self.base_of(piece).reach(across) + self.base_of(other).reach(across);
        self.measure == Measure::Ruler
            && piece.at().along(facing, other.at()) > self.base_of(piece).depth / 2
            && piece.at().along(across, other.at()).abs() < abreast()
    }

    /// The one of some others that a piece in this pose would stand on.
    pub(super) fn stood_on<'a>(
        &self,
        piece: &Piece,
        pose: Pose,
        others: impl Iterator<Item = &'a Piece>,
    ) -> Option<&'a Piece> {
        let footprint = piece.footprint(self.measure, pose);
        others.filter(|other| other.id != piece.id).find(|other| match self.measure {
            Measure::Ruler => footprint.overlaps(self.base_of(other)),
            Measure::Hex => {
                (other.at().x - pose.at.x).abs() < 130
                    && (other.at().y - pose.at.y).abs() < 130
                    && other.pose.cells().any(|cell| pose.cells().any(|own| own == cell))
            }
        })
    }

    /// The same among those that its army can see.
    pub fn obstacle(&self, piece: &Piece, pose: Pose) -> Option<&Piece> {
        self.stood_on(piece, pose, self.seen_by(piece.army))
    }

    /// As far as its army knows.
    pub fn has_room_for(&self, piece: &Piece, pose: Pose) -> bool {
        self.ground.at(pose.at).admits(piece.arm()) && self.obstacle(piece, pose).is_none()
    }

    /// In truth.
    pub(super) fn is_vacant(&self, piece: &Piece, pose: Pose) -> bool {
        self.ground.at(pose.at).admits(piece.arm()) && self.stood_on(piece, pose, self.on_the_field()).is_none()
    }

    /// As the measure allows it.
    pub fn regular(&self, pose: Pose) -> Pose {
        if self.measure == Measure::Hex { pose.snapped() } else { pose }
    }

    /// The free pose nearest to the one wanted, within `radius`, that is also `allowed`.
    pub(super) fn room_near(
        &self,
        piece: &Piece,
        wanted: Pose,
        radius: i32,
        allowed: impl Fn(Pose) -> bool,
    ) -> Option<Pose> {
        let ring = |distance: i32| {
            let bearings = (0..360).step_by((2400 / distance.max(6)).clamp(5, 360) as usize);
            bearings.map(move |turn| Pose { at: wanted.at.ahead(wanted.facing.turned(180 + turn), distance), ..wanted })
        };
        let mut poses = (0..=radius).step_by(30).flat_map(ring).map(|pose| self.regular(pose));
        poses.find(|&pose| self.is_vacant(piece, pose) && allowed(pose))
    }
}
