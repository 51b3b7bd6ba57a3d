//! What `GAME` means on the command line: a stock scenario's name, a scenario file or a save.

use std::path::Path;

use super::{Game, save};
use crate::files;
use crate::scenario::{Setup, stock};
use crate::text::did_you_mean;

pub enum Source {
    Scenario(Setup),
    Save(Box<Game>),
}

impl Source {
    pub fn open(name: &Path) -> Result<Self, String> {
        let (text, label) = (Self::text(name)?, name.display().to_string());
        if save::looks_like_one(&text) {
            Game::from_save(&text).map(|game| Self::Save(Box::new(game))).map_err(|cause| format!("{label}: {cause}"))
        } else {
            super::read_scenario(&text).into_result(&label).map(Self::Scenario)
        }
    }

    pub fn text(name: &Path) -> Result<String, String> {
        Self::bytes(name).map(|bytes| files::decode(&bytes))
    }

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

    pub fn setup(&self) -> &Setup {
        match self {
            Self::Scenario(setup) => setup,
            Self::Save(game) => game.setup(),
        }
    }
}
