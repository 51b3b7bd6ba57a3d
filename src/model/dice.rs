//! All chance in the game.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Day;
use crate::map::Cell;

/// Each roll depends only on the seed, the day, its purpose and its subject. So reloading never changes a roll, and a
/// new rule shifts no other. The subject is a hex, a town, a side or an `ArmyList::dice_subject`, and never a `CommandId`.
#[derive(Clone, Copy, Debug)]
pub struct Dice {
    pub seed: u64,
    pub day: Day,
}

impl Dice {
    /// A number below `faces`.
    pub fn roll(self, purpose: &str, subject: u64, faces: u32) -> u32 {
        let key = [&self.day.0.to_le_bytes()[..], &subject.to_le_bytes(), purpose.as_bytes()].concat();
        (xxh3_64_with_seed(&key, self.seed) % u64::from(faces.max(1))) as u32
    }

    pub fn chance(self, purpose: &str, subject: u64, percent: u32) -> bool {
        self.roll(purpose, subject, 100) < percent
    }

    pub fn two_dice(self, purpose: &str, subject: u64) -> u8 {
        let both = self.roll(purpose, subject, 36) as u8;
        both / 6 + both % 6 + 2
    }
}

/// A repeatable run of numbers for things outside the rules: the map generator and the computer's choices.
pub struct Draws {
    dice: Dice,
    purpose: String,
    drawn: u64,
}

impl Draws {
    pub fn new(dice: Dice, purpose: impl Into<String>) -> Self {
        Self { dice, purpose: purpose.into(), drawn: 0 }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.drawn += 1;
        self.dice.roll(&self.purpose, self.drawn, limit as u32) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// A rounded clump of hexes grown from one.
    pub fn patch(&mut self, centre: Cell, size: usize) -> Vec<Cell> {
        let mut cells = vec![centre];
        for _ in 0..size * 2 {
            let grown = cells[self.below(cells.len())].around()[self.below(6)];
            cells.extend(grown.filter(|cell| cells.len() < size && !cells.contains(cell)));
        }
        cells
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }
}
