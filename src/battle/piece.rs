//! T1, T2: a body of troops on the field.

use serde::{Deserialize, Serialize};

use super::Seen;
use super::geometry::{Footprint, HEX, Heading, Point};
use super::task::Post;
use crate::map::{Cell, id};
use crate::model::{Arm, Measure, Quality, TroopClass};

id!(PieceId(u16));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formation {
    Line,
    Column,
    Route,
    Square,
    Open,
    Limbered,
    Unlimbered,
}

impl Formation {
    pub(super) fn on_the_march(arm: Arm) -> Self {
        [Self::Route, Self::Column, Self::Limbered][arm as usize]
    }

    /// It has a long front, and by the hex faces a corner.
    pub fn is_linear(self) -> bool {
        matches!(self, Self::Line | Self::Open | Self::Unlimbered)
    }

    pub(super) fn open_to(class: TroopClass, gunpowder: bool) -> &'static [Self] {
        match class {
            TroopClass::LineFoot if !gunpowder => &[Self::Line, Self::Column, Self::Route],
            TroopClass::LightFoot if !gunpowder => &[Self::Line, Self::Column, Self::Route, Self::Open],
            TroopClass::LineFoot => &[Self::Line, Self::Column, Self::Route, Self::Square],
            TroopClass::LightFoot => &[Self::Line, Self::Column, Self::Route, Self::Square, Self::Open],
            TroopClass::HeavyHorse | TroopClass::LightHorse => &[Self::Line, Self::Column],
            TroopClass::FootGuns | TroopClass::HorseGuns => &[Self::Limbered, Self::Unlimbered],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Morale {
    Steady,
    Shaken,
    Retreating,
    Routed,
}

impl Morale {
    pub fn name(self) -> &'static str {
        ["steady", "shaken", "retreating", "routed"][self as usize]
    }

    pub fn worse(self, levels: usize) -> Self {
        [Self::Steady, Self::Shaken, Self::Retreating, Self::Routed][(self as usize + levels).min(3)]
    }
}

/// What it does when charged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    Fire,
    Square,
    CounterCharge,
    Evade,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Point,
    pub facing: Heading,
    pub formation: Formation,
}

/// What it has done in its side's turn so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Millimetres, or hexes.
    pub spent: i32,
    /// The whole move that `spent` is a part of.
    pub out_of: i32,
    /// Where it began the turn, once it has done anything.
    pub set_out_from: Option<Point>,
    pub moved: bool,
    /// The formation that it changed from.
    pub was: Option<Formation>,
    pub fired: bool,
    /// It can do no more: it has charged, or had friends pass through it.
    pub done: bool,
    pub charging: Option<PieceId>,
    pub aim: Option<PieceId>,
    /// Its general keeps its fire, so that it can move or be passed through.
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub means_to_move: bool,
}

impl Turn {
    pub fn is_unspent(self) -> bool {
        !self.done && self.set_out_from.is_none()
    }

    /// What is left of a move at another pace, which has lost the same share.
    pub fn left_of(self, whole: i32) -> i32 {
        whole - (self.spent * whole + self.out_of.max(1) - 1) / self.out_of.max(1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub id: PieceId,
    pub name: String,
    /// 0 for the attacker.
    pub army: usize,
    /// Its division's place in the army, and its regiments' places in that.
    pub division: usize,
    pub regiments: Vec<usize>,
    pub class: TroopClass,
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub elephants: bool,
    /// Dragoons and the like: it moves as heavy horse, but has not the weight.
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub medium_horse: bool,
    pub quality: Quality,
    /// Per cent, from its type, quality, fatigue and leader.
    pub skill: u32,
    pub range: i32,
    pub melee_value: u32,
    /// What a change of formation costs it with the ruler, per cent of a move (F5).
    pub drill: i32,
    pub men: u32,
    pub full: u32,
    pub pose: Pose,
    pub morale: Morale,
    /// Shaken only by friends passing through, until its next move (F6).
    pub disordered: bool,
    /// The turn from which it may enter, while it is still on the road.
    pub due: Option<u32>,
    /// It has fled the field, or has no men left.
    pub gone: bool,
    pub holds_fire: bool,
    /// With none it does what suits the charge.
    pub reaction: Option<Reaction>,
    #[serde(default, skip_serializing_if = "crate::files::is_default")]
    pub post: Option<Post>,
    pub turn: Turn,
    /// Only an enemy in a view is ever out of sight.
    #[serde(skip)]
    pub seen: Seen,
}

impl Piece {
    /// What stands in a view for an enemy who has never been seen.
    pub(super) fn unknown(id: PieceId, army: usize) -> Self {
        Self {
            id,
            name: String::new(),
            army,
            division: 0,
            regiments: Vec::new(),
            class: TroopClass::LineFoot,
            elephants: false,
            medium_horse: false,
            quality: Quality::default(),
            skill: 0,
            range: 0,
            melee_value: 0,
            drill: 0,
            men: 0,
            full: 0,
            pose: Pose { at: Point::default(), facing: Heading::default(), formation: Formation::Line },
            morale: Morale::Steady,
            disordered: false,
            due: None,
            gone: false,
            holds_fire: false,
            reaction: None,
            post: None,
            turn: Turn::default(),
            seen: Seen::Nowhere,
        }
    }

    pub fn arm(&self) -> Arm {
        self.class.arm()
    }

    pub fn is_on_the_field(&self) -> bool {
        self.due.is_none() && !self.gone && matches!(self.seen, Seen::Now)
    }

    pub fn takes_orders(&self) -> bool {
        self.is_on_the_field() && self.morale <= Morale::Shaken
    }

    pub fn is_shaken(&self) -> bool {
        self.morale >= Morale::Shaken || self.disordered
    }

    /// What the odds call it when it is not in good order.
    pub(super) fn disorder(&self) -> &'static str {
        ["Disordered", "Shaken", "Retreating", "Routed"][self.morale as usize]
    }

    pub fn per_cent_lost(&self) -> u32 {
        (u64::from(self.full - self.men) * 100 / u64::from(self.full.max(1))) as u32
    }

    pub fn at(&self) -> Point {
        self.pose.at
    }

    /// As it would be in another pose.
    pub fn posed(&self, pose: Pose) -> Self {
        Self { pose, ..self.clone() }
    }

    pub fn men_of<'a>(pieces: impl IntoIterator<Item = &'a Self>) -> u64 {
        pieces.into_iter().map(|piece| u64::from(piece.men)).sum()
    }

    pub fn middle_of(pieces: &[&Self]) -> Option<Point> {
        Point::mean(pieces.iter().map(|piece| piece.at()))
    }

    /// Steady, and in line or column, as it must be to charge or to meet a charge firmly.
    pub fn is_formed_up(&self) -> bool {
        !self.is_shaken() && matches!(self.pose.formation, Formation::Line | Formation::Column)
    }

    pub fn footprint(&self, measure: Measure, Pose { at, facing, formation }: Pose) -> Footprint {
        let (front, depth) = match (measure, formation, self.arm()) {
            (Measure::Hex, Formation::Open, _) => (166, 24),
            (Measure::Hex, Formation::Line, _) => (50, 18),
            (Measure::Hex, Formation::Route | Formation::Limbered, _) => (18, 48),
            (Measure::Hex, Formation::Column, _) => (28, 36),
            (Measure::Hex, ..) => (34, 34),
            (Measure::Ruler, Formation::Line, Arm::Horse) => (88, 24),
            (Measure::Ruler, Formation::Line, _) => (104, 16),
            (Measure::Ruler, Formation::Column, _) => (36, 56),
            (Measure::Ruler, Formation::Route | Formation::Limbered, _) => (24, 68),
            (Measure::Ruler, Formation::Square, _) => (44, 44),
            (Measure::Ruler, Formation::Open, _) => (130, 24),
            (Measure::Ruler, Formation::Unlimbered, _) => (52, 32),
        };
        Footprint { centre: at, facing, front, depth }
    }

    /// Degrees from its front to a point, to the right if positive.
    pub fn turn_toward(&self, point: Point) -> i32 {
        self.pose.facing.turn_to(self.at().heading_to(point))
    }

    /// A square and open order have no flanks.
    pub fn is_flanked_from(&self, point: Point) -> bool {
        !matches!(self.pose.formation, Formation::Square | Formation::Open) && self.turn_toward(point).abs() > FLANK
    }
}

/// Degrees from its front at which a piece's flank begins.
const FLANK: i32 = 80;

impl Pose {
    /// H1: in a hex, where a line faces a corner and a column a hexside.
    pub fn snapped(self) -> Self {
        let (corner, degrees) = (self.formation.is_linear(), self.facing.degrees());
        let facing = Heading::new(if corner { degrees / 60 * 60 + 30 } else { (degrees + 30) / 60 * 60 });
        Self { at: self.at.cell().map_or(self.at, Point::of), facing, ..self }
    }

    /// H1: open order spreads over the hexes on its flanks too, four figures to each.
    pub fn cells(self) -> impl Iterator<Item = Option<Cell>> {
        let flanks = [90, -90].map(|turn| self.at.ahead(self.facing.turned(turn), HEX));
        let spread = flanks.into_iter().filter(move |_| self.formation == Formation::Open);
        std::iter::once(self.at).chain(spread).map(Point::cell)
    }
}
