//! Lines of communications in the wargame (R12): any way to a base that the enemy does not stand on.

use super::board::{THEM, Towns, US};
use super::wargame::Wargame;

impl Wargame<'_> {
    /// Each evening, with the will that it costs to be cut off.
    pub fn trace_lines(&mut self) {
        let mut held: [Towns; 2] = [0; 2];
        for body in self.bodies.iter().filter(|body| body.men > 0.0 && !body.routed) {
            held[body.side] |= 1 << body.at;
        }
        for side in [US, THEM] {
            let is_taken =
                |&at: &usize| self.owners[at] == Some(1 - side as u8) && self.board.places[at].home[side] == 0;
            let bases =
                self.board.bases[side].iter().copied().filter(|at| !is_taken(at)).fold(0, |all, at| all | 1 << at);
            self.lines[side] = self.board.flood(bases, held[1 - side] & !held[side]);
        }
        let cost = f64::from(self.setting.situation.view.theatre.rules.cut_off_will)
            * self.setting.situation.judgement.cut_off;
        for body in self.bodies.iter().filter(|body| self.lines[body.side] >> body.at & 1 == 0) {
            self.ledger.wills[body.army] -= cost * body.men / self.setting.armies[body.army].men;
        }
    }

    pub fn has_a_line(&self, side: usize, at: usize) -> bool {
        self.lines[side] >> at & 1 == 1
    }
}
