//! A finished game's evenings, recovered by playing its record again.

use std::sync::Arc;

use super::{Game, RULES_VERSION, TurnRecord, View};
use crate::campaign::Snapshot;
use crate::model::{SideId, Theatre};
use crate::scenario::Setup;

/// The whole state at the opening, or after a turn.
pub struct Evening {
    theatre: Arc<Theatre>,
    state: Snapshot,
}

/// What it takes to play a game again, apart from the game, so that another thread can do it.
pub struct Record {
    setup: Setup,
    seed: u64,
    turns: Vec<TurnRecord>,
}

/// Why a turn did not come out as it was recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Astray {
    /// It was played under this version of the rules.
    OtherRules(u32),
    Differs,
}

impl Game {
    /// The record and the last evening. None until the game is over, since they hold every side's secrets.
    pub fn hindsight(&self) -> Option<(Record, Evening)> {
        self.outcome()?;
        let without_events = |turn: &TurnRecord| TurnRecord { events: Vec::new(), ..turn.clone() };
        let turns = self.history.iter().map(without_events).collect();
        Some((Record { setup: self.setup.clone(), seed: self.seed, turns }, self.evening()))
    }

    fn evening(&self) -> Evening {
        Evening { theatre: self.theatre().clone(), state: self.snapshot() }
    }
}

impl Record {
    /// The opening and each turn, ending with the first that goes astray. A turn played under other rules is as good
    /// as any while its hash matches.
    pub fn play_again(self) -> impl Iterator<Item = Result<Evening, Astray>> {
        let mut game = Some(Game::new(self.setup, self.seed));
        self.turns.into_iter().enumerate().map_while(move |(turn, record)| {
            if game.as_mut()?.repeat(turn, &record) == record.hash {
                return game.as_ref().map(|game| Ok(game.evening()));
            }
            game = None;
            Some(Err(match record.rules_version {
                RULES_VERSION => Astray::Differs,
                other => Astray::OtherRules(other),
            }))
        })
    }
}

impl Evening {
    /// What a side knew then.
    pub fn view(&self, side: SideId) -> View {
        View::new(self.theatre.clone(), side, self.state.clone().with_only(side))
    }

    /// A side's own forces among the towns as they really were, with no reports. All sides' together are the truth.
    pub fn true_view(&self, side: SideId) -> View {
        let mut view = self.view(side);
        let known = &mut view.knowledge;
        known.reports.clear();
        known.fleets.clear();
        known.owners.clone_from(&self.state.owners);
        known.cities.clone_from(&self.state.cities);
        known.looked.fill(Some(self.state.day));
        view
    }
}
