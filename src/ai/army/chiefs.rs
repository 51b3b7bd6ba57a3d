//! What the two commanders-in-chief would order in the wargame's later days. Without it a plan would be judged as if nobody
//! could think again.

use super::board::{THEM, US, each};
use super::schemes::Scheme;
use super::wargame::{Body, Errand, LATE, Wargame};
use crate::model::{TaskKind, Temperament};

/// The legs within which an enemy is found out.
const SIGHT: u8 = 2;
/// The days' march from which troops are called to a battle.
const SUMMONS: u8 = 2;
/// The odds at which an enemy who is out for a battle turns on a force.
const HUNTING: f64 = 1.1;
/// An army does not turn on less than this share of its own men.
const TRIFLE: f32 = 0.08;

impl Wargame<'_> {
    /// At dawn. Tonight's orders are the plan itself, so ours begin on the second turn. In day turns each takes a day to arrive.
    pub fn give_orders(&mut self) {
        let turn = self.setting.situation.turn;
        self.open_letters();
        if (self.day - 1).is_multiple_of(turn) {
            self.write_letters(self.day + u32::from(turn == 1));
            self.open_letters();
        }
    }

    fn open_letters(&mut self) {
        for body in &mut self.bodies {
            if let Some((_, errand)) = body.letter.take_if(|(day, _)| *day <= self.day) {
                let is_called_off = errand != body.errand && body.temperament != Temperament::Headstrong;
                (body.errand, body.trail) = (errand, body.trail.filter(|_| !is_called_off));
            }
            let is_done = body.at == body.errand.goal && self.owners[body.at] == Some(body.side as u8);
            if let Some(next) = body.errand.then.filter(|_| is_done) {
                body.errand = Errand::new(next, TaskKind::Attack);
            }
        }
    }

    fn write_letters(&mut self, due: u32) {
        let quarries = [(self.day > 1).then(|| self.quarry(US)).flatten(), self.quarry(THEM)];
        for nth in 0..self.bodies.len() {
            let body = &self.bodies[nth];
            if body.letter.is_some() || !self.is_free(body) {
                continue;
            }
            let is_done = body.errand.kind == TaskKind::Attack && self.board.legs(body.at, body.errand.goal) == 0;
            // Nobody would stand idle in a town that he has taken.
            let goes_on = body.side == THEM || self.day > 1;
            let next = || (is_done && goes_on).then(|| self.next_prize(body)).flatten();
            // After a blow it goes on where it was going.
            let then = body.errand.then.or((!is_done).then_some(body.errand.goal));
            let blow = quarries[body.side].filter(|&at| self.is_called(body, at));
            let blow =
                blow.map(|at| Errand { then: then.filter(|&then| then != at), ..Errand::new(at, TaskKind::Attack) });
            let errand = blow.or_else(|| Some(Errand::new(next()?, TaskKind::Attack))).filter(|&it| it != body.errand);
            self.bodies[nth].letter = errand.map(|errand| (due, errand));
        }
    }

    fn is_free(&self, body: &Body) -> bool {
        body.men > 0.0
            && !body.routed
            && matches!(body.errand.kind, TaskKind::March | TaskKind::Attack)
            && self.met[body.at].is_none()
    }

    fn is_called(&self, body: &Body, at: usize) -> bool {
        self.board.legs(body.at, at) <= (SUMMONS + 1).max(self.setting.situation.turn as u8) * body.pace
    }

    /// The largest enemy force in sight that those within call could beat.
    fn quarry(&self, side: usize) -> Option<usize> {
        let (board, enemy, seen) = (self.board, &self.men[1 - side], &self.seen[1 - side]);
        let hunts = side == THEM && self.scheme == Scheme::Hunts;
        let odds = if hunts { HUNTING } else { self.setting.situation.judgement.striking };
        let own = || self.bodies.iter().filter(move |body| body.side == side && body.men > 0.0);
        let (mut quarry, mut most) = (None, TRIFLE * own().map(|body| body.men as f32).sum::<f32>());
        for at in each(self.held[1 - side]) {
            if enemy[at] <= most || own().all(|body| board.legs(body.at, at) > SIGHT) {
                continue;
            }
            let called = own().filter(|body| body.at == at || self.is_free(body) && self.is_called(body, at));
            let near: f32 = board.places[at].roads.iter().map(|road| seen[road.to]).sum();
            let theirs = f64::from(seen[at]) * board.places[at].ground + f64::from(near) * LATE;
            if called.map(Body::power).sum::<f64>() > theirs * odds {
                (quarry, most) = (Some(at), enemy[at]);
            }
        }
        quarry
    }

    /// The best objective for its distance that is not its side's, and has no garrison too strong for it.
    fn next_prize(&self, body: &Body) -> Option<usize> {
        let (board, wanted) = (self.board, |&at: &usize| self.owners[at] != Some(body.side as u8));
        let lure = |at: usize| board.places[at].stake / f64::from((u16::from(board.legs(body.at, at)) + 1).pow(2));
        let prizes = board.prizes.iter().copied().filter(wanted).filter(|&at| self.garrison_power(at) < body.power());
        prizes
            .max_by(|&one, &other| lure(one).total_cmp(&lure(other)))
            .filter(|_| !self.is_walled_against(body.side, body.at))
    }
}
