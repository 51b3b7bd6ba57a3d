//! The public interface. Released programs depend on all of it, so it stays small.

use std::path::Path;

use crate::game::{self, Source, report};
use crate::model::sheet;
use crate::scenario::{self, Checked, Setup};

/// Bad input or a file that cannot be used. Its text names the cause and the likely mend.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl ToString) -> Error {
    Error(crate::text::printable(&cause.to_string()))
}

/// A scenario that has passed its checks.
#[derive(Clone)]
pub struct Scenario(Setup);

impl Scenario {
    /// Opens a stock scenario by name, a scenario file, or the scenario inside a save.
    /// A file is UTF-8 unless it has a byte-order mark; decode any other yourself, for [`Scenario::from_ron`].
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        Source::open(name_or_path.as_ref(), None).map(|source| Self(source.setup().clone())).map_err(error)
    }

    /// Reads a scenario from RON text.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        game::read_scenario(text).into_result("scenario").map(Self).map_err(error)
    }

    /// Makes a random campaign. `divisions` is shared between its two sides.
    pub fn generate(seed: u64, towns: u32, divisions: u32) -> Result<Self, Error> {
        let source = scenario::generate::campaign(seed, towns, divisions).map_err(error)?;
        Checked::of(source).into_result("generated scenario").map(Self).map_err(error)
    }
}

/// A game in progress. The same scenario, seed and orders always give the same game.
pub struct Game(game::Game);

impl Game {
    /// Starts a game, ready for the first turn's orders.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self(game::Game::new(scenario.0.clone(), seed))
    }

    /// Opens a save. If it was made before a battle, or during one, the computer finishes that turn.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut game = game::Game::load(path.as_ref()).map_err(error)?;
        if game.is_in_mid_turn() {
            crate::ai::field::resolve_turn(&mut game, None);
        }
        Ok(Self(game))
    }

    /// Writes a save, and keeps one that it replaces as `PATH.bak`. It will not replace a file of another kind, or
    /// one that is write-protected. If it fails, any older file at the path is left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.0.save(path.as_ref()).map_err(error)
    }

    /// Adds an order sheet's orders for the coming turn: those under its `turn` heading, and those under none.
    /// If any is refused, none is added.
    pub fn submit_sheet(&mut self, text: &str) -> Result<(), Error> {
        let sheet = sheet::read(self.0.theatre(), text).map_err(error)?;
        crate::ai::planner::submit_sheet(&mut self.0, &sheet, true).map(drop).map_err(error)
    }

    /// Has the computer write a side's orders for the coming turn, in place of any written so far.
    pub fn submit_computer(&mut self, side: &str, level: &str) -> Result<(), Error> {
        let side = self.0.theatre().side_named(side).map_err(error)?;
        crate::ai::write_orders(&mut self.0, side, level.parse().map_err(error)?);
        Ok(())
    }

    /// What a side's staff expects of the orders written so far, with its warnings, as text for people.
    pub fn forecast(&self, side: &str) -> Result<String, Error> {
        let side = self.0.theatre().side_named(side).map_err(error)?;
        let view = self.0.view(side);
        Ok(report::forecast(&view, &game::Forecast::new(&view, self.0.draft(side))))
    }

    /// Resolves the turn. Does nothing once the game is over.
    pub fn advance(&mut self) {
        crate::ai::field::resolve_turn(&mut self.0, None);
    }

    /// Whether the game has reached its result.
    pub fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The last turn as the JSON of `estafette run --json`: the umpire's report, or one side's.
    pub fn report(&self, side: Option<&str>) -> Result<String, Error> {
        let viewer = side.map(|side| self.0.theatre().side_named(side)).transpose().map_err(error)?;
        let mut report = report::Report::default();
        report.add_last_turn(&self.0, viewer);
        Ok(report.to_json())
    }
}
