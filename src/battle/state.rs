//! A battle in progress: whose phase it is, and how it ends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::geometry::{Heading, Point};
use super::ground::Ground;
use super::rules::Period;
use super::{Action, Deed, Formation, General, Morale, Piece, PieceId, Pose, RULES};
use crate::model::{
    Arm, Catalogue, Day, Dice, FallenLeader, Fight, FightResult, Measure, SideId, TimeOfDay, share_out,
};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Host {
    pub side: SideId,
    /// The way it faces, and the opposite of the way it flees.
    pub forward: Heading,
    /// Added to its pieces' tests, for its general.
    pub inspiration: i32,
    /// The share of its men, lost or in flight, at which it breaks.
    pub breaks_at: u64,
    /// It must fight as it stands, with no chance to deploy.
    #[serde(default)]
    pub surprised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub victor: usize,
    /// The loser's army broke; otherwise night fell.
    pub broken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub measure: Measure,
    /// It decides the period, and so some figures and words.
    #[serde(default)]
    pub catalogue: Catalogue,
    pub ground: Arc<Ground>,
    /// What the attacker must hold at nightfall.
    pub objective: Point,
    /// Each army deploys on its own side of this.
    pub no_mans_land: Point,
    pub hosts: [Host; 2],
    pub pieces: Vec<Piece>,
    pub generals: Vec<General>,
    pub men_per_figure: u32,
    pub opens: TimeOfDay,
    pub last_turn: u32,
    pub mud_turns: u32,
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
    pub(super) seed: u64,
}

impl Battle {
    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.index()]
    }

    pub fn period(&self) -> &'static Period {
        RULES.period(self.catalogue)
    }

    pub fn formations_of(&self, piece: &Piece) -> &'static [Formation] {
        Formation::open_to(piece.class, self.period())
    }

    pub fn on_the_field(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.is_on_the_field())
    }

    pub fn army(&self, army: usize) -> impl Iterator<Item = &Piece> {
        self.on_the_field().filter(move |piece| piece.army == army)
    }

    /// With those still on the road and those that have gone.
    pub fn all_of(&self, army: usize) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.army == army)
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

    pub(super) fn note(&mut self, deed: Deed) {
        self.story.push((self.turn, deed));
    }

    /// The piece that a pose would stand on, if any.
    pub fn obstacle(&self, piece: &Piece, pose: Pose) -> Option<&Piece> {
        let (footprint, mut others) =
            (piece.footprint(self.measure, pose), self.on_the_field().filter(|other| other.id != piece.id));
        others.find(|other| match self.measure {
            Measure::Ruler => footprint.overlaps(other.footprint(self.measure, other.pose)),
            Measure::Hex => {
                (other.at().x - pose.at.x).abs() < 130
                    && (other.at().y - pose.at.y).abs() < 130
                    && other.pose.cells().any(|cell| pose.cells().any(|own| own == cell))
            }
        })
    }

    pub fn has_room_for(&self, piece: &Piece, pose: Pose) -> bool {
        self.ground.at(pose.at).cost().is_some() && self.obstacle(piece, pose).is_none()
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
        (0..=radius)
            .step_by(30)
            .flat_map(ring)
            .map(|pose| self.regular(pose))
            .find(|&pose| self.has_room_for(piece, pose) && allowed(pose))
    }

    /// How much of an army is lost or in flight, per cent.
    pub fn wastage(&self, army: usize) -> u64 {
        let pieces = || self.all_of(army);
        let fighting: u64 = pieces()
            .filter(|piece| !piece.gone && piece.morale < Morale::Routed)
            .map(|piece| u64::from(piece.men))
            .sum();
        100 - fighting * 100 / pieces().map(|piece| u64::from(piece.full)).sum::<u64>().max(1)
    }

    /// Does what the phase does by itself, and goes on to the next in which a player has something to decide.
    pub(super) fn end_phase(&mut self) {
        loop {
            match self.phase {
                Phase::Fire => self.fire_at_will(),
                Phase::Melee => self.fight_melees(),
                Phase::Rally => self.rally(),
                Phase::Deploy | Phase::Move => {}
            }
            self.verdict = self.broken().map(|loser| Verdict { victor: 1 - loser, broken: true });
            if self.verdict.is_none() {
                self.next_phase();
            }
            if self.verdict.is_some() || self.has_a_decision() {
                return;
            }
        }
    }

    fn has_a_decision(&self) -> bool {
        let mut pieces = self.army(self.active).filter(|piece| piece.takes_orders());
        match self.phase {
            Phase::Deploy if self.hosts[self.active].surprised => false,
            Phase::Deploy | Phase::Move => pieces.next().is_some(),
            Phase::Fire => pieces.any(|piece| self.volleys(piece).next().is_some()),
            Phase::Melee | Phase::Rally => false,
        }
    }

    fn broken(&self) -> Option<usize> {
        let over = [0, 1].map(|army| self.wastage(army).checked_sub(self.hosts[army].breaks_at));
        over.iter().any(Option::is_some).then_some(usize::from(over[1] > over[0]))
    }

    fn next_phase(&mut self) {
        let sequence = Phase::sequence(self.measure);
        match (self.phase, self.active) {
            (Phase::Deploy, 1) => self.active = 0,
            (Phase::Deploy, _) => self.begin_turn(0),
            (Phase::Rally, 0) => self.begin_turn(1),
            (Phase::Rally, _) if self.turn + 1 < self.last_turn => {
                self.turn += 1;
                self.begin_turn(0);
            }
            (Phase::Rally, _) => {
                self.verdict =
                    Some(Verdict { victor: usize::from(!self.attacker_holds_the_objective()), broken: false })
            }
            (phase, _) => {
                self.phase = sequence[sequence.iter().position(|&other| other == phase).map_or(0, |place| place + 1)]
            }
        }
    }

    fn begin_turn(&mut self, army: usize) {
        (self.active, self.phase) = (army, Phase::sequence(self.measure)[0]);
        for index in 0..self.pieces.len() {
            let piece = &self.pieces[index];
            if piece.army != army {
                continue;
            }
            let ashore = |pose| self.is_ashore(piece, pose);
            if let Some(pose) =
                piece.due.filter(|&due| due <= self.turn).and_then(|_| self.room_near(piece, piece.pose, 300, ashore))
            {
                (self.pieces[index].pose, self.pieces[index].due) = (pose, None);
                self.note(Deed::Enters(PieceId::at(index)));
            }
            self.pieces[index].turn = Default::default();
        }
        self.remount_generals();
    }

    /// With more men in good order near it than the defender has.
    pub fn attacker_holds_the_objective(&self) -> bool {
        let near = |army| {
            let holding = self.army(army).filter(|piece| piece.takes_orders() && piece.arm() != Arm::Guns);
            holding
                .filter(|piece| piece.at().distance(self.objective) <= RULES.objective_range)
                .map(|piece| piece.men)
                .sum::<u32>()
        };
        near(0) > near(1)
    }

    /// T4: each piece's losses go back to the regiments that it stood for. None until it is over.
    pub fn result(&self, fight: &Fight) -> Option<FightResult> {
        let Verdict { victor, broken } = self.verdict?;
        let regiments = [0, 1].map(|army| {
            let divisions = &fight.armies[army].divisions;
            let mut lost: Vec<Vec<u32>> =
                divisions.iter().map(|division| vec![0; division.troops.regiments.len()]).collect();
            for piece in self.all_of(army) {
                let (troops, lost) = (&divisions[piece.division].troops, &mut lost[piece.division]);
                let left: Vec<u32> =
                    piece.regiments.iter().map(|&place| troops.regiments[place].men - lost[place]).collect();
                piece
                    .regiments
                    .iter()
                    .zip(share_out(piece.full - piece.men, &left))
                    .for_each(|(&place, men)| lost[place] += men);
            }
            lost
        });
        let fallen = |general: &General| {
            Some(FallenLeader { command: general.command, name: general.name.clone(), fate: general.fate? })
        };
        let divisions = |which: fn(&Self, usize, usize) -> bool| {
            let all = (0..2).flat_map(|army| {
                fight.armies[army]
                    .divisions
                    .iter()
                    .enumerate()
                    .map(move |(index, division)| (army, index, division.id()))
            });
            all.filter(|&(army, index, _)| which(self, army, index)).map(|division| division.2).collect()
        };
        Some(FightResult {
            victor: self.hosts[victor].side,
            // An army that breaks before it has much hurt the other is in no state to cover its retreat.
            routed: broken && self.wastage(victor) * 4 < self.hosts[victor].breaks_at,
            losses: regiments.each_ref().map(|army| army.iter().map(|division| division.iter().sum()).collect()),
            regiments,
            measure: Some(self.measure),
            story: super::story::for_the_record(self),
            fallen: self.generals.iter().filter_map(fallen).collect(),
            spent: divisions(Self::is_spent),
            absent: divisions(Self::is_absent),
        })
    }

    fn is_absent(&self, army: usize, division: usize) -> bool {
        self.pieces.iter().all(|piece| (piece.army, piece.division) != (army, division) || piece.due.is_some())
    }

    /// Whether so much of a division is lost or out of order that it leaves the field fatigued.
    fn is_spent(&self, army: usize, division: usize) -> bool {
        let pieces = || self.pieces.iter().filter(|piece| (piece.army, piece.division) == (army, division));
        let in_order: u64 = pieces()
            .filter(|piece| !piece.gone && piece.morale == Morale::Steady)
            .map(|piece| u64::from(piece.men))
            .sum();
        in_order * 100 < pieces().map(|piece| u64::from(piece.full)).sum::<u64>() * (100 - RULES.spent_at)
    }
}
