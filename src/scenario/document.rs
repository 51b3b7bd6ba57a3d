//! A scenario file as it is on disk, so that saving changes only what was edited.

use std::path::{Path, PathBuf};

use super::format::Scenario;
use super::{Move, Problem, ron};
use crate::files::{self, FileError, TextForm};

#[derive(Clone, Debug)]
pub struct Document {
    bytes: Vec<u8>,
    scenario: Scenario,
    /// No file has held these bytes, so there is no layout of anyone's to keep.
    fresh: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(
        "What would have been written does not read back the same, so nothing was. Undo the last change and try again."
    )]
    Unreadable,
}

impl Document {
    /// Fails on mistakes of form, as saving would have to drop what it could not read. Other errors can be edited away.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Vec<Problem>> {
        Ok(Self { scenario: ron::parse(&files::decode(&bytes))?, bytes, fresh: false })
    }

    /// A scenario that has no file yet.
    pub fn fresh(scenario: Scenario) -> Self {
        Self { bytes: ron::to_ron(&scenario).into_bytes(), scenario, fresh: true }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn is_fresh(&self) -> bool {
        self.fresh
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The same file, in the same encoding, holding `scenario`. It has been read back and found equal.
    pub fn edited(&self, scenario: &Scenario) -> Result<Self, SaveError> {
        self.rearranged(scenario, &[])
    }

    /// The same, where items are known to have moved. They take their comments with them.
    pub fn rearranged(&self, scenario: &Scenario, moves: &[Move]) -> Result<Self, SaveError> {
        let merged = || {
            let text = ron::merge(&files::decode(&self.bytes), &self.scenario, scenario, moves)?;
            Some(TextForm::of(&self.bytes).encode(&text))
        };
        let faithful = |bytes: Vec<u8>| Self::from_bytes(bytes).ok().filter(|read| read.scenario == *scenario);
        let kept = if *scenario == self.scenario { Some(self.bytes.clone()) } else { merged() };
        // A layout too odd to merge into is written afresh; the backup still has it.
        kept.filter(|_| !self.fresh)
            .and_then(faithful)
            .or_else(|| faithful(ron::to_ron(scenario).into_bytes()))
            .ok_or(SaveError::Unreadable)
    }

    /// Replaces the file in one step, first keeping what it held beside it.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        // It could not be opened again.
        if self.bytes.len() as u64 > files::LARGEST_TEXT {
            return Err(FileError::TooLarge { path: path.into(), limit: files::LARGEST_TEXT });
        }
        if path.is_file() {
            let old = files::read_game(path)?;
            if old == self.bytes {
                return Ok(());
            }
            files::write(&Self::backup_of(path), old)?;
        }
        files::write(path, &self.bytes)
    }

    pub fn backup_of(path: &Path) -> PathBuf {
        path.with_added_extension("bak")
    }
}
