//! From a file's text to a checked scenario in today's format, with a line and column for each problem.

use std::collections::HashSet;

use ron2::ast::{Expr, parse_document};

use super::syntax::{self, Lines};
use super::{field, items, range, tolerant};
use crate::scenario::build::wrong_format;
use crate::scenario::format::{FORMAT, Scenario};
use crate::scenario::problem::SpotStep;
use crate::scenario::{Audit, Checked, Problem, Severity, respell, strict_problems};

/// What could be made of a text.
struct Parsed {
    scenario: Option<Scenario>,
    /// Mistakes of form, and what an older format is warned of.
    problems: Vec<Problem>,
    /// Of what only format 2 forbids.
    strictness: Severity,
}

impl Parsed {
    fn failed(problems: Vec<Problem>) -> Self {
        Self { scenario: None, problems, strictness: Severity::Error }
    }
}

/// The scenario and its warnings, if its text has no mistake of form. What it says is not checked.
pub fn parse(text: &str) -> Result<(Scenario, Vec<Problem>), Vec<Problem>> {
    with_scenario(text, |Parsed { scenario, problems, .. }, _| match scenario {
        Some(scenario) if Problem::are_all_warnings(&problems) => Ok((scenario, problems)),
        _ => Err(problems),
    })
}

pub fn read_audited(text: &str, audit: Audit) -> Checked {
    with_scenario(text, |Parsed { scenario, mut problems, strictness }, locate| {
        let Some(scenario) = scenario else { return Checked { setup: None, problems } };
        let mut checked = Checked::audited(scenario, audit);
        checked.problems.extend(checked.setup.iter().flat_map(|setup| strict_problems(setup, strictness)));
        // What follows only from a stand-in is found where the mistake already was.
        let mistakes = problems.iter().filter(|problem| problem.severity == Severity::Error);
        let noted: HashSet<_> = mistakes.map(|problem| problem.position).collect();
        problems.extend(checked.problems.into_iter().map(locate).filter(|problem| !noted.contains(&problem.position)));
        problems.sort_by_key(|problem| problem.position);
        Checked { setup: checked.setup.filter(|_| Problem::are_all_warnings(&problems)), problems }
    })
}

/// Gives a problem the line and column of its spot.
type Locate<'a> = &'a dyn Fn(Problem) -> Problem;

fn with_scenario<R>(written: &str, then: impl FnOnce(Parsed, Locate) -> R) -> R {
    let (mut text, mut problems) = (syntax::plain(written), Vec::new());
    if !syntax::mend(&mut text, &mut problems) {
        return then(Parsed::failed(problems), &|problem| problem);
    }
    let (document, lines) = (parse_document(&text).ok(), Lines::of(&text));
    let top = document.as_ref().and_then(|document| document.value.as_ref());
    let Some(top) = top.filter(|top| super::fields(top).is_some()) else {
        let cause = if top.is_none() { "The file is empty" } else { "This is not a scenario" };
        let problem = Problem::error_at((1, 1), format!("{cause}. A scenario begins with \"Scenario(\"."));
        return then(Parsed::failed(vec![problem]), &|problem| problem);
    };
    // A newer format may have fields that this version cannot know; the version is then the only real cause.
    if let Some((format, offset)) = syntax::stated_format(top).filter(|&(format, _)| format > FORMAT) {
        let problem = Problem::error_at(lines.position(offset), wrong_format(format));
        return then(Parsed::failed(vec![problem]), &|problem| problem);
    }
    let locate = |problem: Problem| {
        let (offset, letters) = find(top, &problem.spot.0);
        let (line, column) = lines.position(offset);
        Problem { position: Some((line, column + letters)), ..problem }
    };
    let mut read = tolerant::deserialize::<Scenario>(top);
    let is_old = read.value.as_ref().is_some_and(|scenario| scenario.format == 1);
    let strictness = if is_old { Severity::Warning } else { Severity::Error };
    let placed = |(offset, message)| Problem::error_at(lines.position(offset), message);
    problems.extend(read.mistakes.into_iter().map(placed));
    problems.extend(read.lapses.into_iter().map(placed).map(|lapse| Problem { severity: strictness, ..lapse }));
    problems.extend(syntax::first_odd_line_end(written).map(|position| {
        let message = "In format 1 this unusual line end does not end a comment. Replace it with a plain one.";
        Problem { severity: Severity::Warning, ..Problem::error_at(position, message) }
    }));
    if let Some(scenario) = &mut read.value {
        problems.extend(scenario.migrate().into_iter().map(locate));
        respell::respell_references(scenario);
    }
    problems.sort_by_key(|problem| problem.position);
    then(Parsed { scenario: read.value, problems, strictness }, &locate)
}

/// The byte offset of the deepest value on the way that the text has, and how many letters into it the spot lies.
fn find(expr: &Expr, steps: &[SpotStep]) -> (usize, usize) {
    let inner = match (expr, steps.first()) {
        (Expr::String(text), Some(SpotStep::Item(letter))) => return (text.span.start_offset, letter + 1),
        (Expr::Seq(list), Some(&SpotStep::Item(index))) => list.items.get(index).map(|item| &item.expr),
        (_, Some(&SpotStep::Item(index))) => items(expr).and_then(|items| items.get(index).copied()),
        (_, Some(SpotStep::Field(name))) => field(expr, name).map(|field| &field.value),
        (_, None) => None,
    };
    inner.map_or((range(expr).start, 0), |inner| find(inner, &steps[1..]))
}
