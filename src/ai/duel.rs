//! Seeded games between two computer players.

use rayon::prelude::*;
use serde::Serialize;

use crate::game::{Game, Level, Player};
use crate::model::SideId;
use crate::scenario::Setup;

/// Counted for the first player.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    /// The games won by each side of the scenario with its allies, whoever played it.
    pub wins_by_side: Vec<SideWins>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SideWins {
    pub side: String,
    pub wins: u32,
}

/// The players swap the first two sides and their allies each game, and any other side is idle. Games are seeded from `first_seed` up.
pub fn duel(setup: &Setup, players: [Level; 2], games: u32, first_seed: u64, on_game: impl Fn() + Sync) -> Tally {
    let play = |number: u32| {
        let ours = SideId((number % 2) as u8);
        let level = |side| leader_of(setup, side).map_or(Level::Idle, |leader| players[usize::from(leader != ours)]);
        let game = play_out(setup, first_seed.wrapping_add(number.into()), level);
        on_game();

        (ours, game.outcome().and_then(|outcome| outcome.winner))
    };
    let results: Vec<_> = (0..games).into_par_iter().map(play).collect();
    let theatre = &setup.theatre;
    let count = |counts: &dyn Fn(SideId, SideId) -> bool| {
        results.iter().filter(|(ours, winner)| winner.is_some_and(|winner| counts(*ours, winner))).count() as u32
    };
    let (wins, losses) =
        (count(&|ours, winner| theatre.allied(ours, winner)), count(&|ours, winner| !theatre.allied(ours, winner)));
    let by_side = |side| SideWins {
        side: theatre.side_name(side).into(),
        wins: count(&|_, winner| theatre.allied(winner, side)),
    };
    Tally { games, wins, losses, draws: games - wins - losses, wins_by_side: theatre.side_ids().map(by_side).collect() }
}

/// Which of the first two sides a side is, or else is allied to.
pub fn leader_of(setup: &Setup, side: SideId) -> Option<SideId> {
    [side, SideId(0), SideId(1)].into_iter().find(|&leader| leader.0 < 2 && setup.theatre.allied(leader, side))
}

pub fn between_computers(setup: &Setup, seed: u64, level: impl Fn(SideId) -> Level) -> Game {
    let mut game = Game::new(setup.clone(), seed);
    for side in setup.theatre.side_ids() {
        game.set_player(side, Player::Computer(level(side)));
    }
    game
}

pub fn play_out(setup: &Setup, seed: u64, level: impl Fn(SideId) -> Level) -> Game {
    let mut game = between_computers(setup, seed, level);
    while game.outcome().is_none() {
        super::play_turn(&mut game);
    }
    game
}
