//! A scenario file as it is on disk, so that saving changes only what was edited.

use std::path::Path;

use super::format::Scenario;
use super::{ItemMove, Problem, respell, ron};
use crate::files::{self, Encoding, FileError, Kind};

#[derive(Clone, Debug)]
pub struct Document {
    /// The text as it is written: in UTF-8, or what its byte-order mark says.
    bytes: Vec<u8>,
    text: String,
    scenario: Scenario,
    /// What its older format is warned of.
    warnings: Vec<Problem>,
    /// No file has held these bytes, so there is no layout of anyone's to keep.
    fresh: bool,
}

const UNREADABLE: &str =
    "What would have been written does not read back the same, so nothing was. Undo the last change and try again.";

impl Document {
    /// Fails on mistakes of form, as saving would have to drop what it could not read. Other errors can be edited away.
    pub fn from_text(text: &str) -> Result<Self, Vec<Problem>> {
        let (scenario, warnings) = ron::parse(text)?;
        Ok(Self { bytes: text.into(), text: text.into(), scenario, warnings, fresh: false })
    }

    /// The same for the contents of `file`, with its errors one to a line.
    pub fn read(bytes: &[u8], encoding: Option<Encoding>, file: &Path) -> Result<Self, String> {
        let text = files::decode(bytes, encoding).map_err(|cause| cause.in_file(file, "--encoding"))?;
        let listed = |problems: Vec<Problem>| {
            problems.iter().map(|problem| problem.in_file(&file.display().to_string())).collect::<Vec<_>>().join("\n")
        };
        Self::from_text(&text).map(|document| document.encoded_like(bytes)).map_err(listed)
    }

    pub fn encoded_like(self, original: &[u8]) -> Self {
        Self { bytes: files::encode_like(original, &self.text), ..self }
    }

    /// A scenario that has no file yet.
    pub fn fresh(scenario: Scenario) -> Self {
        let text = ron::to_ron(&scenario);
        Self { bytes: text.clone().into(), text, scenario, warnings: Vec::new(), fresh: true }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub fn is_fresh(&self) -> bool {
        self.fresh
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    #[cfg(test)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The same file holding `scenario`: in today's format, unless nothing has changed. It has been read back and
    /// found equal.
    pub fn edited(&self, scenario: &Scenario) -> Result<Self, String> {
        self.rearranged(scenario, &[])
    }

    /// The same, where items are known to have moved. They take their comments with them.
    pub fn rearranged(&self, scenario: &Scenario, moves: &[ItemMove]) -> Result<Self, String> {
        if *scenario == self.scenario && !self.fresh {
            return Ok(self.clone());
        }
        let mut wanted = scenario.clone();
        respell::respell_references(&mut wanted);
        let faithful = |text: String| Self::from_text(&text).ok().filter(|read| read.scenario == wanted);
        let merged = (!self.fresh).then(|| ron::merge(&self.text, scenario, moves)).flatten();
        let read = merged.and_then(faithful).or_else(|| faithful(ron::afresh(&self.text, scenario)));
        Ok(Self { scenario: scenario.clone(), ..read.ok_or(UNREADABLE)?.encoded_like(&self.bytes) })
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        // It could not be opened again.
        if self.bytes.len() as u64 > files::LARGEST_TEXT {
            return Err(FileError::TooLarge { path: path.into(), limit: files::LARGEST_TEXT });
        }
        files::write(path, Kind::Scenario, &self.bytes)
    }
}
