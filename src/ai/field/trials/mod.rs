//! Computer battles in numbers, for the tests and for `benches/`: the staff against random, the two historical
//! battles, and the field against the quick model.

mod history;
mod levels;
mod matchup;
mod parity;
mod record;

use std::time::{Duration, Instant};

use rayon::prelude::*;

pub use history::{BattleTotals, Charges, history};
pub use levels::{LevelsCompared, compare_levels};
pub use matchup::Matchup;
pub use parity::{Comparison, Parity, parity};
pub use record::{RecordedArmy, RecordedBattle, Refought};

use super::{fight_out, play_phase};
use crate::battle::landscape::{self, FieldSize};
use crate::battle::{Battle, Morale};
pub use crate::game::Level;
use crate::game::{Game, read_scenario};
use crate::model::Arm;
pub use crate::model::{Catalogue, Measure};
use crate::painter::{GroundLook, Painter, Patch};
use crate::scenario::stock;

/// Sets out the battle that a game has stopped before.
fn set_out(game: &mut Game, measure: Measure) -> Battle {
    game.take_the_field(measure);
    game.battle().expect("a battle waits").clone()
}

/// A stock single battle, in its own measure.
pub(crate) fn stock_battle(name: &str, seed: u64) -> Battle {
    let text = stock::text(name).expect("it is a stock scenario");
    let setup = read_scenario(text).into_result(name).expect("stock scenarios are sound");
    let measure = setup.theatre.single_battle.as_ref().expect("it is a single battle").measure;
    let mut game = Game::new(setup, seed);
    game.resolve_until_any_battle();
    set_out(&mut game, measure)
}

fn men_lost(battle: &Battle) -> [u32; 2] {
    [0, 1].map(|army| battle.all_of(army).map(|piece| piece.full - piece.men).sum())
}

/// How many games the staff wins against random, with like armies of about this many men on varied ground. It
/// attacks in every other game.
pub fn staff_against_random(measure: Measure, men: u32, games: u64) -> usize {
    let wins = |&game: &u64| {
        let (mut battle, staff) = (set_out(&mut Matchup::even(game / 2, men).game(game), measure), game as usize % 2);
        fight_out(&mut battle, [0, 1].map(|army| if army == staff { Level::Cadet } else { Level::Random }), game);
        battle.verdict.is_some_and(|verdict| verdict.victor == staff)
    };
    (0..games).into_par_iter().filter(wins).count()
}

/// Of the steady foot after 15 turns, or at the end if that is sooner: how many are with their division, and how many
/// there are. A piece is with it if it stands near another of its division's foot, who stands near the next, and so on to
/// the greater part of them.
pub fn cohesion(measure: Measure, men: u32, games: u64) -> [usize; 2] {
    const NEAR: i32 = 200;
    let count = |game: u64| {
        let mut battle = set_out(&mut Matchup::even(game, men).game(game), measure);
        while battle.verdict.is_none() && battle.turn < 15 {
            play_phase(&mut battle, Level::General, 0);
        }
        let divisions = (0..2).flat_map(|army| (0..battle.divisions[army].len()).map(move |nth| (army, nth)));
        divisions.fold([0, 0], |[together, all], (army, division)| {
            let mut foot = battle.division(army, division).troops();
            foot.retain(|piece| piece.arm() == Arm::Foot);
            let places: Vec<usize> = (0..foot.len()).collect();
            let near = |&one: &usize| {
                places
                    .iter()
                    .copied()
                    .filter(|&other| foot[one].at().is_within(NEAR, foot[other].at()))
                    .collect::<Vec<_>>()
            };
            let is_steady = |place: &&usize| foot[**place].morale == Morale::Steady;
            let bodies = pathfinding::undirected::connected_components::connected_components(&places, near);
            let largest = bodies.iter().map(|body| (body.len(), body.iter().filter(is_steady).count())).max();
            [together + largest.map_or(0, |body| body.1), all + places.iter().filter(is_steady).count()]
        })
    };
    (0..games).into_par_iter().map(count).reduce(|| [0, 0], |one, other| [one[0] + other[0], one[1] + other[1]])
}

pub struct Timing {
    pub pieces: usize,
    pub turns: u32,
    pub whole: Duration,
    /// Both sides' phases together, with the marshal attacking the general.
    pub slowest_turn: Duration,
}

pub fn time_stock_battle(name: &str, seed: u64) -> Timing {
    time(stock_battle(name, seed))
}

/// Between like armies of about this many men.
pub fn time_even_battle(measure: Measure, men: u32, seed: u64) -> Timing {
    time(set_out(&mut Matchup::even(seed, men).game(seed), measure))
}

fn time(mut battle: Battle) -> Timing {
    let mut turns = vec![Duration::ZERO; battle.last_turn as usize];
    while battle.verdict.is_none() {
        let (turn, start) = (battle.turn, Instant::now());
        let level = [Level::Marshal, Level::General][battle.active];
        play_phase(&mut battle, level, 0);
        turns[turn as usize] += start.elapsed();
    }
    let slowest_turn = turns.iter().copied().max().unwrap_or_default();
    Timing { pieces: battle.pieces.len(), turns: battle.turn + 1, whole: turns.iter().sum(), slowest_turn }
}

/// Of a stock campaign's field at a town, from nothing to a picture so many pixels wide, on one thread.
pub fn time_painting(name: &str, town: &str, pixels: u32) -> Duration {
    let setup = read_scenario(stock::text(name).expect("it is a stock scenario")).into_result(name);
    let (theatre, start) = (setup.expect("stock scenarios are sound").theatre, Instant::now());
    let site = theatre.map[theatre.map.town_named(town).expect("it is one of its towns")].cell;
    let generated = || landscape::make(&theatre, site, FieldSize::Great).0;
    let field = theatre.battlefield_at(site).map_or_else(generated, |own| own.map.clone());
    std::hint::black_box(
        Painter::new(&field, GroundLook::Battlefield(theatre.scenery(false))).paint(Patch::whole(&field, pixels)),
    );
    start.elapsed()
}
