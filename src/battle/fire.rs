//! T3: fire, in either measure.

use super::geometry::{HEX, Heading, Point};
use super::{Battle, Deed, Formation, Morale, Piece, PieceId, by_hex, generals, morale};
use crate::model::{Arm, Measure, TroopClass};

/// Degrees to either side of its front.
const ARC: i32 = 45;
/// By the hex a line faces a corner, and this takes in both hexes before it and those behind them.
const HEX_ARC: i32 = 62;

#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    pub target: PieceId,
    pub kind: &'static str,
    /// Per cent.
    pub terms: Vec<(&'static str, u32)>,
    /// Men hit on an average roll.
    pub hits: u32,
}

pub(super) fn by_percents(amount: u64, percents: impl IntoIterator<Item = u32>) -> u64 {
    percents.into_iter().fold(amount * 1000, |amount, percent| amount * u64::from(percent) / 100) / 1000
}

pub(super) fn scaled(amount: u64, terms: &[(&'static str, u32)]) -> u64 {
    by_percents(amount, terms.iter().map(|&(_, percent)| percent))
}

impl Battle {
    /// To either side of its front, in degrees.
    pub fn arc(&self, piece: &Piece) -> i32 {
        match (piece.pose.formation, self.measure) {
            (Formation::Square | Formation::Open, _) => 180,
            _ if self.is_a_garrison(piece) => 180,
            (_, Measure::Hex) => HEX_ARC,
            (_, Measure::Ruler) => ARC,
        }
    }

    /// F1: with the ruler only light troops fire and then move, unless there is nothing to reload.
    pub fn may_move_after_firing(&self, piece: &Piece) -> bool {
        matches!(piece.class, TroopClass::LightFoot | TroopClass::LightHorse)
            || !self.has_gunpowder() && piece.arm() != Arm::Guns
    }

    /// As far as it can fire by the present light.
    pub fn range_of(&self, piece: &Piece) -> i32 {
        if self.is_dark() { piece.range.min(self.rules.night_range) } else { piece.range }
    }

    pub fn is_in_arc(&self, piece: &Piece, point: Point) -> bool {
        piece.turn_toward(point).abs() <= self.arc(piece)
    }

    /// Between the nearest parts of two pieces; by the hex, in whole hexes.
    pub fn gap(&self, one: &Piece, other: &Piece) -> i32 {
        let heading = one.at().heading_to(other.at());
        match one.at().cell().zip(other.at().cell()).filter(|_| self.measure == Measure::Hex) {
            Some((from, to)) => from.distance(to) as i32 * HEX,
            None => {
                one.at().distance(other.at()) - self.base_of(one).reach(heading) - self.base_of(other).reach(heading)
            }
        }
    }

    /// For muskets, bows and the like.
    pub fn is_at_close_range(&self, shooter: &Piece, target: &Piece) -> bool {
        self.gap(shooter, target) <= self.close_range(shooter)
    }

    fn close_range(&self, shooter: &Piece) -> i32 {
        shooter.range * self.rules.close_range / 100
    }

    /// Per cent of a line's fire.
    pub fn firing(&self, piece: &Piece) -> u32 {
        if self.mans_the_walls(piece) {
            self.rules.garrison_fire
        } else {
            self.rules.firing[piece.pose.formation as usize]
        }
    }

    /// Its formation then makes no difference.
    pub(super) fn mans_the_walls(&self, piece: &Piece) -> bool {
        piece.arm() == Arm::Foot && self.is_a_garrison(piece)
    }

    pub fn has_clear_shot(&self, shooter: &Piece, at: Point) -> bool {
        self.ground.is_in_sight(shooter.at(), at) && self.masking(shooter, at).is_none()
    }

    /// A formed friend in the line of fire. A piece shoots over those on lower ground.
    pub fn masking(&self, shooter: &Piece, at: Point) -> Option<&Piece> {
        let (from, heading, length) = (shooter.at(), shooter.at().heading_to(at), shooter.at().distance(at));
        let is_near = |friend: &&Piece| friend.id != shooter.id && friend.at().is_within(length + 70, from);
        self.army(shooter.army).filter(is_near).find(|friend| self.masks(friend, from, heading, length))
    }

    pub fn stands_in_the_line_of_fire(&self, friend: &Piece, from: Point, to: Point) -> bool {
        self.masks(friend, from, from.heading_to(to), from.distance(to))
    }

    fn masks(&self, friend: &Piece, from: Point, heading: Heading, length: i32) -> bool {
        let (ahead, across) = (from.along(heading, friend.at()), heading.turned(90));
        friend.pose.formation != Formation::Open
            && ahead >= 20
            && from.along(across, friend.at()).abs() < self.base_of(friend).reach(across)
            && ahead < length
            && self.ground.level(friend.at()) >= self.ground.level(from)
    }

    /// Every volley that it could fire now.
    pub fn volleys<'a>(&'a self, shooter: &'a Piece) -> impl Iterator<Item = Volley> + 'a {
        let able = shooter.takes_orders()
            && !shooter.turn.done
            && (self.measure == Measure::Ruler || by_hex::may_fire(shooter));
        self.army(1 - shooter.army).filter(move |_| able).filter_map(move |target| self.volley(shooter, target))
    }

    pub fn has_a_target(&self, shooter: &Piece) -> bool {
        self.volleys(shooter).next().is_some()
    }

    pub fn volley(&self, shooter: &Piece, target: &Piece) -> Option<Volley> {
        let is_near = shooter.at().is_within(shooter.range + 130, target.at()) && self.sees(shooter.army, target);
        let gap = (is_near && self.is_in_arc(shooter, target.at())).then(|| self.gap(shooter, target))?;
        self.volley_at(gap, shooter, target).filter(|_| self.has_clear_shot(shooter, target.at()))
    }

    /// With the target in sight and this far off. A charge is met at no distance at all.
    pub fn volley_at(&self, gap: i32, shooter: &Piece, target: &Piece) -> Option<Volley> {
        let firing = self.firing(shooter);
        if shooter.range == 0 || firing == 0 || gap > self.range_of(shooter) {
            return None;
        }
        let close_range = self.close_range(shooter);
        let (close, rates, exposure) = match shooter.arm() {
            Arm::Guns => (gap <= self.rules.canister_range, self.rules.gun_hits, &self.rules.under_guns),
            Arm::Foot => (gap <= close_range, self.rules.foot_hits, &self.rules.under_musketry),
            Arm::Horse => (gap <= close_range, self.rules.horse_hits, &self.rules.under_musketry),
        };
        let going = self.ground.at(target.at());
        let is_uphill = self.ground.level(target.at()) > self.ground.level(shooter.at());
        let is_smothered = shooter.arm() == Arm::Guns && !close && self.is_heavy_going_for(Arm::Guns);
        let terms = [
            ("Training and leader", shooter.skill),
            (if self.mans_the_walls(shooter) { "From the walls" } else { "Its formation" }, firing),
            (shooter.disorder(), if shooter.is_shaken() { self.rules.shaken_fire } else { 100 }),
            (
                "Target's formation",
                if self.mans_the_walls(target) { 100 } else { exposure[target.pose.formation as usize] },
            ),
            ("Cover", going.shelter(&self.rules).map_or(100, |shelter| shelter.fire)),
            ("Uphill", if is_uphill { self.rules.uphill_fire } else { 100 }),
            ("Soft ground", if is_smothered { self.rules.soft_ground } else { 100 }),
            ("Enfilade", if self.is_flanked_from(target, shooter.at()) { self.rules.enfilade } else { 100 }),
        ];
        let hits =
            scaled(u64::from(shooter.men) * u64::from(if close { rates.close } else { rates.long }), &terms) / 1000;
        Some(Volley {
            target: target.id,
            kind: self.words().weapons[shooter.arm() as usize][usize::from(!close)],
            terms: terms.into_iter().filter(|term| term.1 != 100).collect(),
            hits: hits as u32,
        })
    }

    /// Those worth firing. A piece that a friend is charging is left to the bayonet, and the routed are let go unless
    /// they are aimed at.
    pub(super) fn open_volleys<'a>(&'a self, shooter: &'a Piece) -> impl Iterator<Item = Volley> + 'a {
        self.volleys(shooter).filter(move |volley| {
            let target = self.piece(volley.target);
            !self.is_being_charged(target) && (target.morale < Morale::Routed || shooter.turn.aim == Some(target.id))
        })
    }

    /// The volley it will fire when the phase ends: at the target it was given, or where it will hit most.
    pub fn intended_volley(&self, shooter: &Piece) -> Option<Volley> {
        let fires = !shooter.holds_fire && !shooter.turn.means_to_move || shooter.turn.aim.is_some();
        let volleys = self.open_volleys(shooter).filter(|_| fires);
        volleys.max_by_key(|volley| (shooter.turn.aim == Some(volley.target), volley.hits))
    }

    pub(super) fn fire_at_will(&mut self) {
        let volleys: Vec<_> =
            self.army(self.active).filter_map(|shooter| Some((shooter.id, self.intended_volley(shooter)?))).collect();
        let before: Vec<u32> = self.pieces.iter().map(|piece| piece.men).collect();
        for (shooter, volley) in volleys {
            let piece = self.piece(shooter);
            let gun_has_moved = self.measure == Measure::Hex && piece.arm() == Arm::Guns && piece.turn.moved;
            // The sum of two dice is as often odd as even.
            if !gun_has_moved || self.two_dice("ready", shooter, shooter).is_multiple_of(2) {
                self.piece_mut(shooter).turn.fired = true;
                self.fire(shooter, &volley);
            }
        }
        for (index, had) in before.into_iter().enumerate() {
            morale::test_after_fire(self, PieceId::at(index), had);
        }
    }

    pub(super) fn fire(&mut self, shooter: PieceId, volley: &Volley) {
        let hits = (volley.hits * u32::from(self.two_dice("fire", shooter, volley.target)) + 3) / 7;
        let men = self.lose(volley.target, hits);
        self.note(Deed::Fires { piece: shooter, target: volley.target, men });
        generals::risk_generals(self, volley.target, men, shooter, false);
    }

    /// Returns how many it really lost.
    pub(super) fn lose(&mut self, id: PieceId, men: u32) -> u32 {
        let piece = &mut self.pieces[id.index()];
        let lost = men.min(piece.men);
        piece.men -= lost;
        piece.gone |= piece.men == 0;
        lost
    }
}
