//! Foot marches in column, deploys before it comes under fire, and advances in line abreast to close range. Those
//! behind another line stay in column.

use super::foot_formations::{AWAITS_WITHIN, fears_horse, fighting_order, marching_order};
use super::foot_places::{FIREFIGHT, firing_post, is_in_lane, next_station, screen_before, without_showing_a_flank};
use super::front::{AT_GRIPS, DEPLOY_WITHIN, Front, calls_for_a_line, deploys_within, enemies, is_passed_by};
use super::shock;
use super::stations::{Rank, Station, is_worn_out};
use super::steering::{face, march, sidestep};
use crate::battle::geometry::{HEX, Point};
use crate::battle::{Action, Battle, FieldTask, Formation, Piece, fire, morale};
use crate::model::{Arm, Measure};

/// Millimetres within which it turns to face horse, and any other enemy.
const HORSE_IS_UPON_IT: i32 = 340;
const UPON_IT: i32 = 400;
/// From the enemy in the thick of an attack: within which a column deploys, and beyond which a line forms column.
const IN_THE_PRESS: [i32; 2] = [290, 350];
/// From its post, for a piece that is engaged.
const KEEPS_FIGHTING_WITHIN: i32 = 300;
/// From the enemy, within which a piece that is likely to run is drawn back, and how far.
const DRAWS_BACK_WITHIN: i32 = 200;
const DRAWS_BACK_BY: i32 = 135;
/// Of 36, the ways to fail its next test from which it is likely to.
const LIKELY_TO_RUN: u32 = 14;
/// Turns before night, from which even those who would rather shoot from afar close in.
const HURRIES_FOR: u32 = 12;
/// Millimetres of a move that is blocked almost at once.
const NO_HEADWAY: i32 = 15;

pub fn decide(battle: &Battle, front: &Front, piece: &Piece) -> Option<Action> {
    let foot = Foot::of(battle, front, piece);
    if battle.is_a_garrison(piece) && (foot.is_posted || fire::has_a_target(battle, piece) && !front.falls_back()) {
        None
    } else if battle.formations_of(piece).contains(&Formation::Square) && fears_horse(battle, front, piece) {
        face(battle, piece, Formation::Square, foot.watched())
    } else if let Some(action) =
        shock::charge(battle, front, piece).or_else(|| draw_back(battle, front, piece, foot.enemy?))
    {
        Some(action)
    } else if front.falls_back() && !foot.is_posted {
        foot.retire().or_else(|| foot.stand())
    } else if foot.keeps_firing() {
        None
    } else if foot.waits() {
        foot.stand()
    } else {
        foot.go_on().or_else(|| foot.stand())
    }
}

/// One piece, as its general sees it.
struct Foot<'a> {
    battle: &'a Battle,
    front: &'a Front,
    piece: &'a Piece,
    station: Station,
    is_posted: bool,
    /// In an attack with the ruler, it has a line of its own army before it.
    is_screened: bool,
    /// The nearest that concerns it, and how far off he is.
    enemy: Option<&'a Piece>,
    distance: i32,
    fighting_order: Formation,
}

impl<'a> Foot<'a> {
    fn of(battle: &'a Battle, front: &'a Front, piece: &'a Piece) -> Self {
        let (at, station) = (piece.at(), front.station(piece));
        let counts = |enemy: &&Piece| concerns_it(battle, front, piece, enemy);
        let enemy = enemies(battle).filter(counts).min_by_key(|enemy| enemy.at().distance(at));
        Self {
            battle,
            front,
            piece,
            station,
            is_posted: !front.attacks() && at.is_within(HEX * 2 / 3, station.at),
            is_screened: battle.measure == Measure::Ruler
                && front.attacks()
                && screen_before(battle, piece, front.forward).is_some(),
            enemy,
            distance: enemy.map_or(i32::MAX, |enemy| enemy.at().distance(at)),
            fighting_order: fighting_order(battle, piece),
        }
    }

    /// It turns only to an enemy that is upon it. Otherwise it keeps its front.
    fn watched(&self) -> Point {
        let ahead = self.piece.at().ahead(self.front.facing(self.piece), FIREFIGHT);
        self.enemy.filter(|_| self.distance <= UPON_IT).map_or(ahead, Piece::at)
    }

    fn deploys(&self) -> bool {
        let Self { battle, front, piece, .. } = *self;
        let is_within = |reach| {
            let mut near = enemies(battle).filter(|enemy| calls_for_a_line(battle, piece, reach, enemy));
            near.any(|enemy| concerns_it(battle, front, piece, enemy))
        };
        match self.station.rank {
            _ if self.is_screened && self.piece.pose.formation == Formation::Column => false,
            _ if self.is_in_the_press() => {
                !self.is_screened && is_within(IN_THE_PRESS[usize::from(piece.pose.formation != Formation::Column)])
            }
            Rank::First if self.front.deploys && self.distance <= 2 * AWAITS_WITHIN => true,
            Rank::First if self.front.attacks() => is_within(deploys_within(self.battle)),
            Rank::First => is_within(DEPLOY_WITHIN) || self.is_posted && self.front.task != FieldTask::Stand,
            Rank::Behind => is_within(UPON_IT.min(deploys_within(self.battle))),
        }
    }

    /// Once the fight is joined a line is too wide and slow to get through it, and only those at the front keep one.
    fn is_in_the_press(&self) -> bool {
        let Self { battle, front, .. } = *self;
        battle.measure == Measure::Ruler && battle.has_gunpowder() && front.attacks() && front.joined
    }

    fn has_foot_before_it(&self) -> bool {
        let (at, facing) = (self.piece.at(), self.front.facing(self.piece));
        enemies(self.battle).any(|enemy| enemy.arm() == Arm::Foot && is_in_lane(at, facing, AWAITS_WITHIN, enemy.at()))
    }

    fn is_near_its_post(&self) -> bool {
        self.piece.at().is_within(KEEPS_FIGHTING_WITHIN, self.station.at)
    }

    /// It has the order and the weapons for a firefight.
    fn can_fire(&self) -> bool {
        self.piece.pose.formation == self.fighting_order && !shock::fights_hand_to_hand(self.battle, self.piece)
    }

    fn keeps_firing(&self) -> bool {
        let Self { battle, front, piece, .. } = *self;
        self.can_fire()
            && fire::volleys(battle, piece).any(|volley| concerns_it(battle, front, piece, battle.piece(volley.target)))
            && if front.attacks() {
                !self.enemy.is_some_and(|enemy| must_close(battle, piece, enemy))
            } else {
                self.is_near_its_post()
            }
    }

    fn waits(&self) -> bool {
        let is_unfit = self.piece.is_shaken() || is_worn_out(self.piece) && self.front.attacks();
        is_unfit && self.distance < DEPLOY_WITHIN
            || !self.front.attacks() && self.is_near_its_post() && self.has_foot_before_it()
    }

    fn stand(&self) -> Option<Action> {
        let formation = match self.piece.pose.formation {
            _ if self.deploys() => self.fighting_order,
            Formation::Line if self.is_screened && self.is_in_the_press() => Formation::Column,
            Formation::Square | Formation::Route => Formation::Column,
            now => now,
        };
        face(self.battle, self.piece, formation, self.watched())
    }

    fn retire(&self) -> Option<Action> {
        let (is_pressed, to) = (self.distance <= AT_GRIPS, self.station.at);
        let formation = if is_pressed { self.fighting_order } else { Formation::Column };
        let facing = (is_pressed || self.piece.at().is_within(2 * HEX, to)).then_some(self.front.forward);
        march(self.battle, self.piece, formation, to, facing).or_else(|| sidestep(self.battle, self.piece, to))
    }

    /// To a place to fire from, or else to its station.
    fn go_on(&self) -> Option<Action> {
        let Self { battle, front, piece, distance, .. } = *self;
        let is_first = self.station.rank == Rank::First;
        let goes_straight =
            battle.measure == Measure::Ruler && front.attacks() && self.has_foot_before_it() && !self.is_screened;
        let fights = (is_first || distance <= UPON_IT) && !goes_straight;
        let post = fights.then(|| firing_post(battle, front, piece, self.fighting_order)).flatten();
        if post.is_none() && self.is_posted {
            return None;
        }
        let (to, toward) = post.unwrap_or_else(|| next_station(battle, front, piece));
        let to = self.enemy.map_or(to, |enemy| self.warily(enemy, to, post.is_some()));
        let formation = match self.deploys() {
            false if self.is_in_the_press() && self.fighting_order == Formation::Line => Formation::Column,
            false if post.is_none() => marching_order(battle, piece, to),
            _ => self.fighting_order,
        };
        let facing = Some(to.heading_to(toward)).filter(|_| to != toward);
        let straight = march(battle, piece, formation, to, facing);
        let is_blocked = |action: &Action| {
            matches!(*action, Action::Move { formation, to, .. }
                if formation == piece.pose.formation && to.is_within(NO_HEADWAY, piece.at()))
        };
        // A column does not queue behind friends if there is a way past them.
        let is_queueing = formation == Formation::Column && front.attacks() && to.is_within(2 * NO_HEADWAY, piece.at());
        let beyond = if is_queueing && is_first { self.station.at } else { to };
        let round = || (is_first || distance > UPON_IT).then(|| sidestep(battle, piece, beyond)).flatten();
        let in_column = || (distance > UPON_IT).then(|| march(battle, piece, Formation::Column, to, facing)).flatten();
        straight.filter(|action| !is_blocked(action)).or_else(round).or(straight).or_else(in_column)
    }

    /// How much of the way it goes under an enemy's eye.
    fn warily(&self, enemy: &Piece, to: Point, is_a_firing_post: bool) -> Point {
        let (piece, at) = (self.piece, self.piece.at());
        let is_in_line = self.distance <= DEPLOY_WITHIN && self.fighting_order == Formation::Line && self.deploys();
        match self.battle.measure {
            Measure::Ruler if is_in_line && (self.front.attacks() || is_a_firing_post) => {
                without_showing_a_flank(piece, enemy, to)
            }
            // It can fire after one step, and not after two.
            Measure::Hex
                if is_a_firing_post && self.can_fire() && fire::gap(self.battle, piece, enemy) <= piece.range + HEX =>
            {
                at.toward(to, HEX.min(at.distance(to)), at.distance(to))
            }
            _ => to,
        }
    }
}

/// It does not deploy for a garrison that it is only passing, nor for distant horse while it could form square.
fn concerns_it(battle: &Battle, front: &Front, piece: &Piece, enemy: &Piece) -> bool {
    match front.task {
        _ if enemy.arm() == Arm::Horse && battle.has_gunpowder() => enemy.at().is_within(HORSE_IS_UPON_IT, piece.at()),
        FieldTask::Reserve(_) | FieldTask::Bombard(_) => !battle.is_a_garrison(enemy),
        task => !is_passed_by(battle, task, enemy),
    }
}

/// An attack with muskets does not halt at long range.
fn must_close(battle: &Battle, piece: &Piece, enemy: &Piece) -> bool {
    let presses = battle.has_gunpowder() && !piece.is_shaken() || battle.turn + HURRIES_FOR > battle.last_turn;
    presses && enemy.arm() != Arm::Horse && !fire::is_at_close_range(battle, piece, enemy)
}

/// A piece that would run at the next volley is taken out of the fire, where it can rally and leaves room for another.
/// With the ruler it would have to turn its back.
fn draw_back(battle: &Battle, front: &Front, piece: &Piece, enemy: &Piece) -> Option<Action> {
    let would_run = battle.has_gunpowder()
        && battle.measure == Measure::Hex
        && enemy.arm() != Arm::Horse
        && enemy.at().is_within(DRAWS_BACK_WITHIN, piece.at())
        && morale::ways_to_fail(battle, piece) >= LIKELY_TO_RUN;
    let rear = piece.at().ahead(front.forward, -DRAWS_BACK_BY);
    would_run.then(|| march(battle, piece, piece.pose.formation, rear, Some(front.forward))).flatten()
}
