//! What `GAME` means on the command line: a stock scenario's name, a scenario file or a save.

use std::path::Path;

use super::{Game, save};
use crate::files::{self, Encoding, Kind};
use crate::scenario::{Problem, Setup, stock};
use crate::text::did_you_mean;

/// Its text, not yet understood.
pub struct GameFile<'a> {
    pub name: &'a Path,
    pub text: String,
}

impl<'a> GameFile<'a> {
    /// A file of that name comes before a stock scenario.
    pub fn bytes(name: &Path) -> Result<Vec<u8>, String> {
        let word = name.to_string_lossy();
        match stock::text(&word).filter(|_| !name.is_file()) {
            Some(text) => Ok(text.into()),
            None if !name.exists() && !word.contains(['.', '/', '\\']) => {
                let hint = did_you_mean(&word, stock::ALL.map(|stock| stock.0));
                Err(format!("There is no file or stock scenario called \"{word}\".{hint}"))
            }
            None => files::read_game(name).map_err(|error| error.to_string()),
        }
    }

    pub fn read(name: &'a Path, encoding: Option<Encoding>) -> Result<Self, String> {
        Self::decode(name, &Self::bytes(name)?, encoding)
    }

    pub fn decode(name: &'a Path, bytes: &[u8], encoding: Option<Encoding>) -> Result<Self, String> {
        let text = files::decode(bytes, encoding.filter(|_| name.exists()));
        Ok(Self { name, text: text.map_err(|cause| cause.in_file(name, "--encoding"))? })
    }

    pub fn is_a_save(&self) -> bool {
        let is_an_empty_one = || self.text.trim().is_empty() && Kind::of(self.name, &[]) == Some(Kind::Save);
        save::looks_like_one(&self.text) || is_an_empty_one()
    }

    pub fn game(&self) -> Result<Game, String> {
        Game::from_save(&self.text).map_err(|cause| format!("{}: {cause}", self.name.display()))
    }
}

pub enum Source {
    Scenario { setup: Setup, warnings: Vec<Problem> },
    Save(Box<Game>),
}

impl Source {
    pub fn open(name: &Path, encoding: Option<Encoding>) -> Result<Self, String> {
        Self::of(&GameFile::read(name, encoding)?)
    }

    pub fn of(file: &GameFile) -> Result<Self, String> {
        if file.is_a_save() {
            return file.game().map(|game| Self::Save(Box::new(game)));
        }
        let checked = super::read_scenario(&file.text);
        let warnings = checked.problems.clone();
        Ok(Self::Scenario { setup: checked.into_result(&file.name.display().to_string())?, warnings })
    }

    pub fn setup(&self) -> &Setup {
        match self {
            Self::Scenario { setup, .. } => setup,
            Self::Save(game) => game.setup(),
        }
    }
}
