//! The computer's orders for the coming turn, written on other threads while the people write theirs.
//!
//! They enter the game only as the turn is resolved. So a save never holds half of them, and a game that is loaded
//! thinks the same thoughts again.

use std::sync::Arc;
use std::time::Duration;

use crate::app::worker::{self, Fault, Worker};
use crate::game::{Game, Level, Player, View};
use crate::model::{Draws, Order, SideId};

pub type Thinker = Arc<dyn Fn(Level, &View, &mut Draws) -> Vec<Order> + Send + Sync>;

pub struct Thinking {
    thinker: Thinker,
    patience: Duration,
    /// How many turns had been played when the writers were set to work.
    begun_after: Option<u32>,
    writers: Vec<Writer>,
}

struct Writer {
    side: SideId,
    level: Level,
    worker: Worker<Vec<Order>>,
    written: Option<Result<Vec<Order>, Fault>>,
}

pub struct WriterFailure<'a> {
    pub side: SideId,
    pub level: Level,
    pub cause: &'a str,
}

impl Default for Thinking {
    fn default() -> Self {
        Self::new(Arc::new(crate::ai::orders), worker::PATIENCE)
    }
}

impl Thinking {
    pub fn new(thinker: Thinker, patience: Duration) -> Self {
        Self { thinker, patience, begun_after: None, writers: Vec::new() }
    }

    fn has_orders_to_write(game: &Game) -> bool {
        game.outcome().is_none() && !game.is_in_mid_turn() && game.theatre().single_battle.is_none()
    }

    /// Sets every computer side to work on the coming turn, unless it is at work already.
    pub fn begin(&mut self, game: &Game) {
        let turn = Some(game.turns_played());
        if Self::has_orders_to_write(game) && std::mem::replace(&mut self.begun_after, turn) != turn {
            let writer = |side| match game.player(side) {
                Player::Computer(level) => Some(self.writer(game, side, level)),
                Player::Human => None,
            };
            self.writers = game.theatre().side_ids().filter_map(writer).collect();
        }
    }

    fn writer(&self, game: &Game, side: SideId, level: Level) -> Writer {
        let (thinker, view, mut dice) = (self.thinker.clone(), game.view(side), game.ai_dice(side));
        let worker = Worker::start("computer player", move |outbox| _ = outbox.send(thinker(level, &view, &mut dice)));
        Writer { side, level, worker, written: None }
    }

    /// Hands in the computer's orders, if all are written. Returns whether the turn can go on.
    pub fn hand_in(&mut self, game: &mut Game) -> bool {
        self.begin(game);
        for writer in &mut self.writers {
            writer.written = writer.written.take().or_else(|| writer.worker.next(self.patience));
            if !matches!(writer.written, Some(Ok(_))) {
                return false;
            }
        }
        for Writer { side, written, .. } in self.writers.drain(..) {
            let orders = written.and_then(Result::ok).unwrap_or_default();
            game.set_draft(&game.view(side), orders).expect("the computer keeps only orders that pass the check");
        }
        true
    }

    pub fn failure(&self) -> Option<WriterFailure<'_>> {
        self.writers.iter().find_map(|writer| {
            let cause = writer.written.as_ref()?.as_ref().err()?;
            Some(WriterFailure { side: writer.side, level: writer.level, cause })
        })
    }

    /// Has another level write a side's orders, for this turn only.
    pub fn stand_in(&mut self, game: &Game, side: SideId, level: Level) {
        self.writers.retain(|writer| writer.side != side);
        self.writers.push(self.writer(game, side, level));
    }
}
