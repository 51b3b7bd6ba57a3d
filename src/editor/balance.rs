//! Computer games played in the background, to show a designer whether a scenario is fair.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use crate::ai;
use crate::game::{Game, Level};
use crate::model::{Day, Ending, SideId};
use crate::scenario::Setup;

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub seed: u64,
    pub winner: Option<SideId>,
    pub reason: Ending,
    /// Each side's, with its allies.
    pub scores: Vec<u64>,
    pub turns: u32,
    /// The day on which each event last did, and the answer that each question got, by their places in the list.
    pub fired: BTreeMap<usize, Day>,
    pub answered: BTreeMap<usize, usize>,
}

#[derive(Default)]
struct Shared {
    played: Mutex<Vec<Played>>,
    cancelled: AtomicBool,
    broken: OnceLock<u64>,
}

/// Dropping it cancels it.
pub struct BalanceRun {
    pub games: u32,
    shared: Arc<Shared>,
}

impl BalanceRun {
    /// With seeds from 1, and a level for each side.
    pub fn start(setup: Setup, levels: Vec<Level>, games: u32) -> Self {
        Self::of(games, move |shared, seed| {
            Played::of(&play_out(&setup, &levels, seed, || !shared.cancelled.load(Ordering::Relaxed))?)
        })
    }

    fn of(games: u32, play: impl Fn(&Shared, u64) -> Option<Played> + Send + Sync + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let worker = shared.clone();
        rayon::spawn(move || {
            (1..=u64::from(games)).into_par_iter().for_each(|seed| {
                // A panic that reached the pool would abort the process, with the designer's work in it.
                match catch_unwind(AssertUnwindSafe(|| play(&worker, seed))) {
                    Ok(played) => worker.played.lock().unwrap_or_else(PoisonError::into_inner).extend(played),
                    Err(_) => _ = worker.broken.set(seed),
                }
            });
        });
        Self { games, shared }
    }

    /// The games finished so far, in order of seed.
    pub fn played(&self) -> Vec<Played> {
        let mut played = self.shared.played.lock().unwrap_or_else(PoisonError::into_inner).clone();
        played.sort_by_key(|game| game.seed);
        played
    }

    /// The seed of a game that a fault in the program cut short.
    pub fn broken_game(&self) -> Option<u64> {
        self.shared.broken.get().copied()
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    /// Before its last game was played.
    pub fn was_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed) && self.played().len() < self.games as usize
    }

    pub fn is_running(&self) -> bool {
        !self.shared.cancelled.load(Ordering::Relaxed) && Arc::strong_count(&self.shared) > 1
    }
}

impl Drop for BalanceRun {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// None if it is called off.
pub fn play_out(setup: &Setup, levels: &[Level], seed: u64, goes_on: impl Fn() -> bool) -> Option<Game> {
    let mut game = goes_on().then(|| ai::duel::between_computers(setup, seed, |side| levels[side.index()]))?;
    while game.outcome().is_none() {
        goes_on().then(|| ai::play_turn(&mut game))?;
    }
    Some(game)
}

impl Played {
    fn of(game: &Game) -> Option<Self> {
        let (outcome, scores) =
            (game.outcome()?, game.history().last()?.scores.iter().map(|score| score.total()).collect());
        let story = game.snapshot().story;
        Some(Self {
            seed: game.seed(),
            winner: outcome.winner,
            reason: outcome.reason,
            scores,
            turns: game.turns_played(),
            fired: story.fired,
            answered: story.answered,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_panics_is_named_and_the_rest_are_played() {
        let run = BalanceRun::of(3, |_, seed| {
            assert_ne!(seed, 2);
            Some(Played {
                seed,
                winner: None,
                reason: Ending::Time,
                scores: Vec::new(),
                turns: 1,
                fired: BTreeMap::new(),
                answered: BTreeMap::new(),
            })
        });
        while run.is_running() {
            std::thread::yield_now();
        }
        assert_eq!((run.broken_game(), run.played().len()), (Some(2), 2));
    }
}
