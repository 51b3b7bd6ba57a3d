//! What a general makes of his task and of the enemy, before he moves any piece.

use std::collections::BTreeMap;

use super::stations::{Rank, Station, first_line, frontage, stations};
use crate::battle::geometry::{Heading, Point};
use crate::battle::task::{Division, main_body};
use crate::battle::{Battle, FieldTask, Formation, Morale, Piece, PieceId};
use crate::model::{Arm, Measure};

/// Turns for which an enemy is believed to be still where he was seen.
const BELIEVES_FOR: u32 = 3;
/// Millimetres within which an enemy has come to grips, within which he keeps a division where it is, and within which
/// a defence and an attack take him on.
pub const AT_GRIPS: i32 = 230;
pub const ENGAGED: i32 = 240;
const THREATENS_WITHIN: i32 = 440;
const IN_THE_WAY: i32 = 370;
/// For an enemy at the place that is attacked.
const A_LONG_SHOT: i32 = 1140;
/// Round the place that is attacked.
pub const THE_PLACE: i32 = 240;
/// How far the line goes in a move. Foot's is by the hex and with the ruler, far from the enemy and near him. It is less
/// than a piece can go, so that those behind catch up.
const TROT: i32 = 220;
const ROUTE_MARCH: i32 = 175;
const MARCH: [i32; 2] = [110, 135];
const PACE: [i32; 2] = [115, 95];
/// With the ruler once the fight is joined, when most are in column.
const PRESSES_ON: i32 = 110;
pub const DEPLOY_WITHIN: i32 = 420;
/// The same for an attack with muskets and the ruler, whose lines are slow and clumsy. And how much nearer guns must be.
const COLUMNS_DEPLOY_WITHIN: i32 = 400;
const GUNS_NEARER_BY: i32 = 100;

pub struct Front {
    pub task: FieldTask,
    /// The way that the line faces.
    pub forward: Heading,
    /// The middle of its first line.
    pub line: Point,
    /// The enemies that it goes for.
    pub quarry: Vec<PieceId>,
    /// Foot of its army is at grips with some of them.
    pub joined: bool,
    /// Its main body is horse.
    pub is_mounted: bool,
    /// In an attack the first line does so together, and so stays abreast.
    pub deploys: bool,
    /// Its foot has fired long enough, and goes in with the bayonet.
    pub assaults: bool,
    stations: BTreeMap<PieceId, Station>,
}

impl Front {
    /// For each division of the active army that has a task, and troops to do it.
    pub fn of_all(battle: &Battle) -> Vec<Option<Self>> {
        let divisions = battle.divisions[battle.active].iter().enumerate();
        divisions
            .map(|(nth, division)| Self::of(battle, division, &battle.division(battle.active, nth).troops()))
            .collect()
    }

    fn of(battle: &Battle, division: &Division, pieces: &[&Piece]) -> Option<Self> {
        let (task, body) = (division.task, main_body(pieces));
        let here = Piece::middle_of(&body).filter(|_| task != FieldTask::ByHand)?;
        let is_near = |enemy: &Piece, reach| pieces.iter().any(|own| own.at().is_within(reach, enemy.at()));
        let concerns_it = |enemy: &&Piece| match task {
            FieldTask::Attack(place) => {
                is_near(enemy, IN_THE_WAY) || enemy.at().is_within(THE_PLACE, place) && is_near(enemy, A_LONG_SHOT)
            }
            FieldTask::FallBack(_) => false,
            _ => is_near(enemy, THREATENS_WITHIN),
        };
        let quarry: Vec<&Piece> =
            enemies(battle).filter(concerns_it).filter(|enemy| !is_passed_by(battle, task, enemy)).collect();
        let is_held = |enemy: &&Piece| {
            battle.in_hand(battle.active).any(|own| own.arm() == Arm::Foot && own.at().is_within(AT_GRIPS, enemy.at()))
        };
        let mut front = Self {
            task,
            forward: battle.hosts[battle.active].forward,
            line: here,
            joined: quarry.iter().any(is_held),
            quarry: quarry.iter().map(|enemy| enemy.id).collect(),
            is_mounted: body[0].arm() == Arm::Horse,
            deploys: false,
            assaults: division.assaults(battle.turn),
            stations: BTreeMap::new(),
        };
        match task {
            FieldTask::Attack(place) => front.advance(battle, pieces, &quarry, place),
            _ => front.keep_posts(pieces, &body),
        }
        Some(front)
    }

    /// The stations of the line after one more move.
    fn advance(&mut self, battle: &Battle, pieces: &[&Piece], quarry: &[&Piece], place: Point) {
        let standing = quarry.iter().filter(|enemy| self.is_mounted || enemy.arm() != Arm::Horse);
        let enemy = Point::mean(standing.map(|enemy| enemy.at()));
        let toward = if self.line.is_within(THE_PLACE, place) { enemy.unwrap_or(place) } else { place };
        if toward != self.line {
            self.forward = self.line.heading_to(toward);
        }
        let width = frontage(battle, pieces);
        let first = first_line(battle, pieces, self.forward, width);
        self.line = Piece::middle_of(&first).unwrap_or(self.line);
        let is_near =
            |enemy: &Piece| first.iter().any(|own| calls_for_a_line(battle, own, deploys_within(battle), enemy));
        self.deploys = enemies(battle).filter(|enemy| !is_passed_by(battle, self.task, enemy)).any(is_near);
        let stride = match self.deploys {
            _ if self.is_mounted => TROT,
            true if self.joined && battle.measure == Measure::Ruler => PRESSES_ON,
            true => PACE[battle.measure as usize],
            false if battle.measure == Measure::Ruler => MARCH[1],
            false if pieces.iter().any(|piece| piece.pose.formation == Formation::Route) => ROUTE_MARCH,
            false => MARCH[0],
        };
        let next = self.line.ahead(self.forward, self.line.along(self.forward, toward).clamp(0, stride));
        // No line can be kept over a bridge. Each piece makes its own way, and they form beyond it.
        let bank = self
            .line
            .steps_to(toward, 30)
            .rfind(|&at| battle.ground.has_a_river_between(at, at.ahead(self.forward, 30)));
        let next = bank.map_or(next, |bank| bank.ahead(self.forward, ROUTE_MARCH));
        self.stations = stations(battle, pieces, next, self.forward, width);
    }

    fn keep_posts(&mut self, pieces: &[&Piece], body: &[&Piece]) {
        let post = |piece: &Piece| piece.post.map_or(piece.at(), |post| post.at);
        if let FieldTask::Hold { facing, .. } = self.task {
            self.forward = facing;
        }
        self.line = Point::mean(body.iter().map(|piece| post(piece))).unwrap_or(self.line);
        for piece in pieces {
            let is_behind = matches!(self.task, FieldTask::Reserve(_)) || self.ahead_of_the_line(post(piece)) < -50;
            let rank = if is_behind { Rank::Behind } else { Rank::First };
            self.stations.insert(piece.id, Station { at: post(piece), rank });
        }
    }

    pub fn attacks(&self) -> bool {
        matches!(self.task, FieldTask::Attack(_))
    }

    pub fn falls_back(&self) -> bool {
        matches!(self.task, FieldTask::FallBack(_))
    }

    pub fn station(&self, piece: &Piece) -> Station {
        self.stations.get(&piece.id).copied().unwrap_or(Station { at: piece.at(), rank: Rank::Behind })
    }

    /// The way that a piece faces while no enemy is upon it.
    pub fn facing(&self, piece: &Piece) -> Heading {
        piece.post.filter(|_| !self.attacks()).map_or(self.forward, |post| post.facing)
    }

    pub fn quarry_by_distance<'a>(&self, battle: &'a Battle, from: Point) -> Vec<&'a Piece> {
        let mut enemies = enemies_by_distance(battle, from);
        enemies.retain(|enemy| self.quarry.contains(&enemy.id));
        enemies
    }

    /// Negative behind it.
    pub fn ahead_of_the_line(&self, point: Point) -> i32 {
        self.line.along(self.forward, point)
    }
}

pub fn deploys_within(battle: &Battle) -> i32 {
    if battle.measure == Measure::Ruler && battle.has_gunpowder() { COLUMNS_DEPLOY_WITHIN } else { DEPLOY_WITHIN }
}

/// Against horse a column will do, where it can form square.
pub fn calls_for_a_line(battle: &Battle, piece: &Piece, reach: i32, enemy: &Piece) -> bool {
    let is_within = |reach| enemy.at().is_within(reach, piece.at());
    match enemy.arm() {
        Arm::Horse if battle.has_gunpowder() => false,
        Arm::Guns => is_within(reach - GUNS_NEARER_BY),
        _ => is_within(reach),
    }
}

/// An attack does not stop for a garrison that it was not sent against, or it would stand there all day.
pub fn is_passed_by(battle: &Battle, task: FieldTask, enemy: &Piece) -> bool {
    matches!(task, FieldTask::Attack(place) if battle.is_a_garrison(enemy) && !enemy.at().is_within(THE_PLACE / 2, place))
}

/// Of the active army: those that still stand and fight, in sight or lately seen.
pub fn enemies(battle: &Battle) -> impl Iterator<Item = &Piece> {
    let believed = |&(piece, turn): &(&Piece, u32)| {
        piece.morale <= Morale::Shaken && !piece.gone && battle.turn <= turn + BELIEVES_FOR
    };
    battle.in_hand(1 - battle.active).chain(battle.marks().filter(believed).map(|mark| mark.0))
}

pub fn distance_to_the_enemy(battle: &Battle, from: Point) -> Option<i32> {
    enemies(battle).map(|enemy| enemy.at().distance(from)).min()
}

pub fn enemies_by_distance(battle: &Battle, from: Point) -> Vec<&Piece> {
    let mut enemies: Vec<&Piece> = enemies(battle).collect();
    let squared = |at: Point| i64::from(at.x - from.x).pow(2) + i64::from(at.y - from.y).pow(2);
    enemies.sort_by_cached_key(|enemy| squared(enemy.at()));
    enemies
}
