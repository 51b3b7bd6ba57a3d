//! What the tests share: little scenarios, and a table to play them on.

mod afloat;
mod flood;
pub mod parade;
mod recipe;
mod sketch;
mod table;
mod twins;

pub use flood::flooded;
pub use recipe::Recipe;
pub use sketch::Sketch;
pub use table::Table;
pub use twins::{Twins, with_names};

use crate::scenario::{self, Setup};

/// The scenario of the worked cases. Unlike the stock one, it is never rebalanced.
pub const WESTBURG: &str = include_str!("../../../tests/data/westburg.ron");

pub fn setup(ron: &str) -> Setup {
    scenario::read(ron).into_result("test").unwrap_or_else(|errors| panic!("{errors}\n{ron}"))
}

pub fn westburg(seed: u64) -> Table {
    Table::new(setup(WESTBURG), seed)
}

/// In how many of the seeds from 1 to `seeds` something happens.
pub fn how_often(seeds: u64, happens: impl Fn(u64) -> bool) -> usize {
    (1..=seeds).filter(|&seed| happens(seed)).count()
}

pub const ANCIENT_BATTLE: &str = include_str!("../../../tests/data/ancient-battle.ron");

/// The first that has no place in an ancient battle.
pub fn gunpowder_word_in(text: &str) -> Option<&str> {
    let stems = [
        "musket",
        "volley",
        "canister",
        "carbine",
        "batter",
        "battalion",
        "brigade",
        "limber",
        "unlimber",
        "gun",
        "fire",
        "firing",
        "square",
    ];
    text.split(|letter: char| !letter.is_alphabetic())
        .find(|word| stems.iter().any(|stem| word.to_lowercase().starts_with(stem)))
}
