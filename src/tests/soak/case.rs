//! Which game each number stands for. A number is the same game however many are played.

use std::fmt;

use crate::game::{Game, Level};
use crate::model::{Day, Dice, Draws, Measure, Relation, SideId, TurnLength};
use crate::scenario::format::Scenario;
use crate::scenario::{Checked, Setup, generate, stock};
use crate::tests::kit::{self, Recipe, flooded};

/// The stock scenarios and six kinds of generated one. The first round of them is the short form.
pub const ROUND: u64 = stock::ALL.len() as u64 + 6;
/// A marshal thinks for up to a second a turn, so he gets one game in so many, and a short one.
const MARSHALS_GAME: u64 = 31;
const LEVELS: [Level; 9] = {
    use Level::{Cadet, General, Idle, Random};
    [Idle, Random, Random, Cadet, Cadet, Cadet, General, General, General]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    Quick,
    Hex,
    Ruler,
    Table,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Quick, Self::Hex, Self::Ruler, Self::Table];

    pub fn measure(self) -> Option<Measure> {
        match self {
            Self::Hex => Some(Measure::Hex),
            Self::Ruler => Some(Measure::Ruler),
            Self::Quick | Self::Table => None,
        }
    }
}

pub struct Case {
    /// It is also the seed of the map and the dice.
    pub number: u64,
    pub kind: &'static str,
    pub way: Way,
    pub levels: Vec<Level>,
    setup: Setup,
}

impl Case {
    pub fn new(number: u64) -> Self {
        let mut draws = Draws::new(Dice { seed: number, day: Day(0) }, "soak");
        let (kind, mut scenario) = scenario(number, &mut draws);
        let mut levels: Vec<Level> = scenario.sides.iter().filter_map(|_| draws.pick(&LEVELS)).collect();
        let has_a_marshal = number.is_multiple_of(MARSHALS_GAME);
        if has_a_marshal {
            levels[draws.below(2)] = Level::Marshal;
        }
        if has_a_marshal || number < ROUND {
            scenario.last_turn = scenario.last_turn.min(if scenario.turn == TurnLength::Week { 4 } else { 8 });
        }
        if number == 0 {
            // The short form's marshal has to be borne in a debug build.
            scenario.last_turn = 2;
        }
        let setup = Checked::of(scenario).into_result(kind).unwrap();
        Self { number, kind, way: Way::ALL[number as usize % Way::ALL.len()], levels, setup }
    }

    pub fn start(&self) -> Game {
        crate::ai::duel::between_computers(&self.setup, self.number, |side: SideId| self.levels[side.index()])
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let levels: Vec<_> = self.levels.iter().map(|level| level.name()).collect();
        write!(f, "{} {} {:?} {}", self.number, self.kind, self.way, levels.join("/"))
    }
}

fn scenario(number: u64, draws: &mut Draws) -> (&'static str, Scenario) {
    let place = (number % ROUND) as usize;
    if let Some((name, text)) = stock::ALL.get(place) {
        return (name, (*kit::setup(text).source).clone());
    }
    let (towns, divisions) = (4 + draws.below(13) as u32, 6 + draws.below(15) as u32);
    let plain = || generate::campaign(number, towns, divisions).unwrap();
    match place - stock::ALL.len() {
        0 => ("days", plain()),
        1 => ("weeks", generate::in_weeks(plain())),
        2 => ("awkward-days", awkward(number, false, draws)),
        3 => ("awkward-weeks", awkward(number, true, draws)),
        4 => ("sea-days", flooded(awkward(number, false, draws), number)),
        _ => ("sea-weeks", flooded(awkward(number, true, draws), number)),
    }
}

fn awkward(seed: u64, weeks: bool, draws: &mut Draws) -> Scenario {
    let relations = [Relation::War, Relation::Allied, Relation::Neutral, Relation::Treaty];
    let recipe = Recipe {
        seed,
        towns: 4 + draws.below(6) as u32,
        divisions: 6 + draws.below(7) as u32,
        weeks,
        turns: if weeks { 14 } else { 22 },
        open_country: draws.chance(50),
        long_roads: draws.chance(30),
        narrow_roads: draws.chance(50),
        cities: draws.chance(80),
        more_sides: (0..draws.below(3)).filter_map(|_| draws.pick(&relations)).collect(),
    };
    recipe.scenario()
}
