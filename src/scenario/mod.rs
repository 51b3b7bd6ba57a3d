//! Scenario files: their format, their checking, and the stock and generated ones.

mod build;
mod build_forces;
mod build_map;
pub mod format;
pub mod generate;
mod layout;
mod problem;
mod read;
pub mod stock;

use std::sync::Arc;

pub use layout::to_ron;
pub use problem::{Problem, Severity};
pub use read::read;

use crate::model::{Command, CommandId, SideId, Theatre};

/// A scenario that has passed its checks.
#[derive(Clone, Debug)]
pub struct Setup {
    pub source: Arc<format::Scenario>,
    pub theatre: Arc<Theatre>,
    pub commands: Vec<Command>,
    pub commanders: Vec<CommandId>,
    pub owners: Vec<Option<SideId>>,
}

/// Every problem found, and the scenario if none of them is an error.
pub struct Checked {
    pub setup: Option<Setup>,
    pub problems: Vec<Problem>,
}

impl Checked {
    /// The scenario, or its errors one to a line, each headed by `file`.
    pub fn into_result(self, file: &str) -> Result<Setup, String> {
        let errors = self.problems.iter().filter(|problem| problem.severity == Severity::Error);
        self.setup.ok_or_else(|| errors.map(|error| error.in_file(file)).collect::<Vec<_>>().join("\n"))
    }
}
