use std::collections::HashSet;

use crate::text::{fold, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub spot: Spot,
    /// Line and column, once the spot has been found in a text.
    pub position: Option<(usize, usize)>,
    /// The cause, then the likely mend.
    pub message: String,
}

impl Problem {
    pub fn error_at(position: (usize, usize), message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, spot: Spot::default(), position: Some(position), message: message.into() }
    }

    pub fn in_file(&self, file: &str) -> String {
        let position = self.position.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        format!("{file}{position}: {severity}: {}", self.message)
    }
}

/// The way from the top of a scenario to one of its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spot(pub Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Field(&'static str),
    /// In a list or a tuple, or a letter's place in a string.
    Item(usize),
}

impl Spot {
    pub fn top(field: &'static str) -> Self {
        Self(vec![Step::Field(field)])
    }

    pub fn command(side: usize, index: usize) -> Self {
        Self::top("sides").item(side).field("commands").item(index)
    }

    pub fn field(&self, field: &'static str) -> Self {
        Self([&self.0[..], &[Step::Field(field)]].concat())
    }

    pub fn item(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Item(index)]].concat())
    }
}

#[derive(Default)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn error(&mut self, spot: Spot, message: impl Into<String>) {
        self.0.push(Problem { severity: Severity::Error, spot, position: None, message: message.into() });
    }

    pub fn warn(&mut self, spot: Spot, message: impl Into<String>) {
        self.0.push(Problem { severity: Severity::Warning, spot, position: None, message: message.into() });
    }

    /// Passes on what a name was found to mean, or reports it with the nearest of the `known` names.
    pub fn known<'a, T>(
        &mut self,
        found: Option<T>,
        spot: Spot,
        (noun, name): (&str, &str),
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<T> {
        if found.is_none() {
            self.error(
                spot,
                format!("There is no {noun} called \"{name}\".{}", crate::text::did_you_mean(name, known)),
            );
        }
        found
    }

    /// Tidies a name that is being given, and checks that it is not blank or `taken`.
    pub fn new_name(&mut self, taken: &mut HashSet<String>, spot: Spot, noun: &str, name: &str) -> String {
        let name = tidy(name);
        if name.is_empty() {
            self.error(spot, format!("This {noun} has no name. Give it one."));
        } else if !taken.insert(fold(&name)) {
            self.error(spot, format!("There is already a {noun} called \"{name}\". Give one of them another name."));
        }
        name
    }

    pub fn within(&mut self, spot: Spot, what: &str, value: impl Into<u64>, range: std::ops::RangeInclusive<u64>) {
        let value = value.into();
        if !range.contains(&value) {
            self.error(spot, format!("{what} is {value}. Make it from {} to {}.", range.start(), range.end()));
        }
    }
}
