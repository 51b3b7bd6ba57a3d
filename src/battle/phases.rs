//! From phase to phase and turn to turn, until an army breaks or night falls.

use super::state::Verdict;
use super::{Battle, Deed, Morale, Phase, PieceId};
use crate::model::Arm;

impl Battle {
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
        self.active = army;
        self.phase = Phase::sequence(self.measure)[0];
        for index in 0..self.pieces.len() {
            let piece = &self.pieces[index];
            if piece.army != army {
                continue;
            }
            let ashore = |pose| self.is_ashore(piece, pose);
            if let Some(pose) =
                piece.due.filter(|&due| due <= self.turn).and_then(|_| self.room_near(piece, piece.pose, 300, ashore))
            {
                self.pieces[index].pose = pose;
                self.pieces[index].due = None;
                self.note(Deed::Enters(PieceId::at(index)));
            }
            self.pieces[index].turn = Default::default();
        }
        self.remount_generals();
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

    fn broken(&self) -> Option<usize> {
        let over = [0, 1].map(|army| self.wastage(army).checked_sub(self.hosts[army].breaks_at));
        over.iter().any(Option::is_some).then_some(usize::from(over[1] > over[0]))
    }

    /// With more men in good order near it than the defender has.
    pub fn attacker_holds_the_objective(&self) -> bool {
        let near = |army| {
            let holding = self.army(army).filter(|piece| piece.takes_orders() && piece.arm() != Arm::Guns);
            holding
                .filter(|piece| piece.at().distance(self.objective) <= self.rules.objective_range)
                .map(|piece| piece.men)
                .sum::<u32>()
        };
        near(0) > near(1)
    }
}
