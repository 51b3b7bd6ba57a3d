//! A change in the battle, shown happening: first the fire and the blows, then whoever moves because of them.

use crate::app::sound::Cue;
use crate::battle::geometry::Point;
use crate::battle::{Battle, Deed, Morale, Phase, Piece, Seen};
use crate::model::Arm;

/// Seconds.
const COMBAT: f32 = 1.3;
const MOVEMENT: f32 = 0.7;

pub struct Clip {
    before: Battle,
    after: Vec<Piece>,
    pub deeds: Vec<Deed>,
    /// Seconds. Either part may take none.
    combat: f32,
    movement: f32,
    elapsed: f32,
}

/// The way a piece fell back.
pub struct RetreatTrail {
    pub army: usize,
    pub ends: [Point; 2],
}

impl Clip {
    /// None if there is nothing to see.
    pub fn between(before: &Battle, after: &Battle) -> Option<Self> {
        let deeds: Vec<Deed> = after.story[before.story.len()..].iter().map(|told| told.1).collect();
        let fought = deeds.iter().any(|deed| matches!(deed, Deed::Fires { .. } | Deed::Charges { .. }));
        let place = |piece: &Piece| (piece.pose, piece.is_on_the_field());
        let moved = before.pieces.iter().map(place).ne(after.pieces.iter().map(place));
        let mut before = before.clone();
        // An enemy who shows himself is there from the start, or his shot would come from nowhere.
        for (was, now) in before.pieces.iter_mut().zip(&after.pieces).filter(|(was, _)| was.seen != Seen::Now) {
            if now.seen == Seen::Now || deeds.iter().any(|deed| deed.pieces().contains(&now.id)) {
                *was = Piece { seen: Seen::Now, gone: false, ..now.clone() };
            }
        }
        let (combat, movement) = (f32::from(fought) * COMBAT, f32::from(moved) * MOVEMENT);
        (fought || moved).then(|| Self { before, after: after.pieces.clone(), deeds, combat, movement, elapsed: 0.0 })
    }

    /// Returns whether it is over.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.elapsed += seconds;
        self.elapsed >= self.combat + self.movement
    }

    /// What is heard as it begins, and nothing once it has.
    pub fn sounds(&self, has_powder: bool) -> impl Iterator<Item = Cue> {
        let fighting = self.deeds.iter().filter_map(move |deed| match *deed {
            Deed::Fires { piece, .. } if has_powder => {
                Some(if self.before.piece(piece).class.arm() == Arm::Guns { Cue::Guns } else { Cue::Volley })
            }
            Deed::Charges { piece, .. } if self.before.piece(piece).class.arm() == Arm::Horse => Some(Cue::Charge),
            Deed::Melee { .. } => Some(Cue::Melee),
            _ => None,
        });
        fighting.chain((self.combat == 0.0).then_some(Cue::Marching)).filter(|_| self.elapsed == 0.0)
    }

    /// How far the fighting has got, from 0 to 1, while it lasts.
    pub fn fighting(&self) -> Option<f32> {
        (self.elapsed < self.combat).then(|| self.elapsed / self.combat)
    }

    pub fn losses(&self) -> impl Iterator<Item = (&Piece, u32)> {
        self.pairs()
            .map(|(was, now)| (was, was.men.saturating_sub(now.men)))
            .filter(|loss| loss.1 > 0 && loss.0.is_on_the_field())
    }

    fn pairs(&self) -> impl Iterator<Item = (&Piece, &Piece)> {
        self.before.pieces.iter().zip(&self.after)
    }

    /// One that has fled the field is shown making for its army's rear.
    fn end_of(&self, now: &Piece) -> Point {
        let fled = now.gone && now.men > 0;
        now.at().ahead(self.before.hosts[now.army].forward, if fled { -self.before.rules.rout_distance } else { 0 })
    }

    pub fn trails(&self) -> impl Iterator<Item = RetreatTrail> {
        let beaten = self.pairs().filter(|(was, now)| was.is_on_the_field() && now.morale >= Morale::Retreating);
        let trails = beaten.map(|(was, now)| RetreatTrail { army: now.army, ends: [was.at(), self.end_of(now)] });
        trails.filter(|trail| trail.ends[0] != trail.ends[1])
    }

    /// The battle as it looks at this instant.
    pub fn frame(&self) -> Battle {
        let mut battle = self.before.clone();
        if battle.phase != Phase::Fire && self.combat > 0.0 {
            battle.phase = if self.fighting().is_some() { Phase::Melee } else { Phase::Rally };
        }
        if self.fighting().is_some() {
            return battle;
        }
        let eased = egui::emath::easing::cubic_in_out(((self.elapsed - self.combat) / MOVEMENT).min(1.0));
        for (piece, now) in battle.pieces.iter_mut().zip(&self.after).filter(|(was, _)| was.is_on_the_field()) {
            let (was, turn) = (piece.pose, piece.pose.facing.turn_to(now.pose.facing));
            *piece = Piece { gone: now.men == 0, ..now.clone() };
            piece.pose.at = was.at.toward(self.end_of(now), (eased * 1000.0) as i32, 1000);
            piece.pose.facing = was.facing.turned((turn as f32 * eased) as i32);
        }
        battle
    }
}
