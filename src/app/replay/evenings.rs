//! The state after each turn, as another thread recovers it from the record.

use std::time::Instant;

use crate::app::screens::plots::day_after;
use crate::app::worker::{Fault, PATIENCE, Worker};
use crate::game::{Astray, Evening, Game, RULES_VERSION};

enum Setback {
    Astray(Astray),
    Fault(Fault),
}

pub struct Evenings {
    /// From the opening on, as far as they have come.
    replayed: Vec<Evening>,
    /// The game holds this one itself, so it is there whatever becomes of the others.
    last: Evening,
    last_turn: usize,
    worker: Worker<Result<Evening, Astray>>,
    setback: Option<Setback>,
}

impl Evenings {
    pub fn of(game: &Game) -> Option<Self> {
        let ((record, last), last_turn) = (game.hindsight()?, game.turns_played() as usize);
        let worker = Worker::start("replay", move |outbox| {
            record.play_again().take(last_turn).all(|evening| outbox.send(evening));
        });
        Some(Self { replayed: Vec::new(), last, last_turn, worker, setback: None })
    }

    pub fn collect(&mut self) {
        let until = Instant::now() + PATIENCE;
        while self.are_coming() {
            match self.worker.next(until.saturating_duration_since(Instant::now())) {
                Some(Ok(Ok(evening))) => self.replayed.push(evening),
                Some(Ok(Err(astray))) => self.setback = Some(Setback::Astray(astray)),
                Some(Err(fault)) => self.setback = Some(Setback::Fault(fault)),
                None => return,
            }
        }
    }

    pub fn are_coming(&self) -> bool {
        self.setback.is_none() && self.first_missing().is_some()
    }

    /// From this turn to the one before the last there is nothing to show, or nothing yet.
    pub fn first_missing(&self) -> Option<usize> {
        Some(self.replayed.len()).filter(|&turn| turn < self.last_turn)
    }

    pub fn get(&self, turn: usize) -> Option<&Evening> {
        if turn == self.last_turn { Some(&self.last) } else { self.replayed.get(turn) }
    }

    pub fn last(&self) -> &Evening {
        &self.last
    }

    pub fn last_turn(&self) -> usize {
        self.last_turn
    }

    /// From which turn the positions cannot be shown, and why.
    pub fn apology(&self, game: &Game) -> Option<String> {
        let cause = match self.setback.as_ref()? {
            Setback::Astray(Astray::OtherRules(version)) => {
                format!("it was played under version {version} of the rules, and this is version {RULES_VERSION}")
            }
            Setback::Astray(Astray::Differs) => "played again, it does not come out as it was saved".into(),
            Setback::Fault(fault) => format!("playing it again met a fault in the program ({fault})"),
        };
        let calendar = game.theatre().calendar;
        let from = match self.replayed.len() {
            0 => "the opening".into(),
            turn => format!("{} {turn} ({})", calendar.turn.name(), calendar.short(day_after(game, turn))),
        };
        Some(format!(
            "The armies cannot be shown from {from} until the last evening: {cause}. \
             Events, orders and figures are from the save, and are complete."
        ))
    }
}
