//! The autosaves of one line of play: its last three turns.
//!
//! A game goes on with a line only while that line's newest file is the very save that the game came from. So an
//! older save, another game with the same seed or a second window starts a line of its own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::storage::Storage;
use crate::files::{self, FileError};
use crate::game::Game;

const SLOTS: u8 = 3;
/// Seconds between autosaves in a turn, at the least.
const REST: f64 = 1.0;
/// A great campaign rests this many times as long as it takes to write.
const REST_PER_WRITE: f64 = 4.0;

/// A file's name: "Autosave 3fa0-2".
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    line: u16,
    number: u8,
}

impl Slot {
    pub fn of(path: &Path) -> Option<Self> {
        let (line, number) = path.file_stem()?.to_str()?.strip_prefix("Autosave ")?.split_once('-')?;
        Some(Self { line: u16::from_str_radix(line, 16).ok()?, number: number.parse().ok()? })
    }

    fn path(self, storage: &Storage) -> PathBuf {
        storage.save_path(&format!("Autosave {:04x}-{}", self.line, self.number))
    }

    fn next(self) -> Self {
        Self { number: self.number % SLOTS + 1, ..self }
    }
}

/// A save, known without keeping it.
#[derive(Clone, Copy, PartialEq)]
struct Version {
    length: u64,
    hash: u64,
}

impl Version {
    fn of(save: &[u8]) -> Self {
        Self { length: save.len() as u64, hash: xxh3_64(save) }
    }

    fn is_in(self, path: &Path) -> bool {
        path.metadata().is_ok_and(|found| found.len() == self.length)
            && files::read_game(path).is_ok_and(|save| Self::of(&save) == self)
    }
}

pub struct Autosaves {
    /// What was last written, or else the game as it was opened.
    last: Version,
    /// Saves of one turn replace each other, so that the earlier turns are kept.
    turn: u32,
    /// By the window's clock.
    began_at: f64,
    took: Duration,
    failing: bool,
}

impl Autosaves {
    pub fn following(game: &Game) -> Self {
        let last = Version::of(game.to_save().as_bytes());
        Self { last, turn: game.turns_played(), began_at: f64::MIN, took: Duration::ZERO, failing: false }
    }

    /// The last one failed, and has been reported. It is tried again only at the end of a turn, or on leaving.
    pub fn is_failing(&self) -> bool {
        self.failing
    }

    /// If it has, the next rest counts from now.
    pub fn has_rested(&mut self, now: f64) -> bool {
        let has_rested = now - self.began_at >= REST.max(self.took.as_secs_f64() * REST_PER_WRITE);
        if has_rested {
            self.began_at = now;
        }
        has_rested
    }

    pub fn write(&mut self, storage: &Storage, game: &Game) -> Result<(), FileError> {
        let (began, save, turn) = (Instant::now(), game.to_save(), game.turns_played());
        let path = self.slot_for(storage, turn).path(storage);
        let written = files::make_folder_for(&path).and_then(|()| files::write_scratch(&path, &save));
        self.failing = written.is_err();
        written?;
        self.last = Version::of(save.as_bytes());
        self.turn = turn;
        self.took = began.elapsed();
        Ok(())
    }

    fn slot_for(&self, storage: &Storage, turn: u32) -> Slot {
        let slots: Vec<Slot> = storage.save_paths().iter().filter_map(|path| Slot::of(path)).collect();
        let modified = |slot: Slot| files::modified(&slot.path(storage));
        let is_the_newest = |slot: Slot| modified(slot.next()) <= modified(slot);
        match slots.iter().find(|&&slot| self.last.is_in(&slot.path(storage)) && is_the_newest(slot)) {
            Some(&slot) if turn == self.turn => slot,
            Some(slot) => slot.next(),
            None => {
                let mut lines = (0..=u16::MAX).map(|step| (Game::fresh_seed() as u16).wrapping_add(step));
                Slot { line: lines.find(|&line| slots.iter().all(|slot| slot.line != line)).unwrap_or(0), number: 1 }
            }
        }
    }
}
