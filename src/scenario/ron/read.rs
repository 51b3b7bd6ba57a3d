//! From a file's text to a checked scenario, with a line and column for each problem.

use std::collections::HashSet;

use ron2::ast::{Expr, parse_document};

use super::syntax::{self, Lines};
use super::{field, items, range, tolerant};
use crate::scenario::format::{FORMAT, Scenario};
use crate::scenario::problem::Step;
use crate::scenario::{Audit, Checked, Problem};

/// The scenario, if its text has no mistake of form. What it says is not checked.
pub fn parse(text: &str) -> Result<Scenario, Vec<Problem>> {
    with_scenario(text, |scenario, problems, _| scenario.filter(|_| problems.is_empty()).ok_or(problems))
}

pub fn read_audited(text: &str, audit: Audit) -> Checked {
    with_scenario(text, |scenario, mut problems, locate| {
        let Some(scenario) = scenario else { return Checked { setup: None, problems } };
        let checked = Checked::audited(scenario, audit);
        let setup = checked.setup.filter(|_| problems.is_empty());
        // What follows only from a stand-in is found where the mistake already was.
        let noted: HashSet<_> = problems.iter().map(|problem| problem.position).collect();
        let placed =
            checked.problems.into_iter().map(|problem| Problem { position: Some(locate(&problem.spot.0)), ..problem });
        problems.extend(placed.filter(|problem| !noted.contains(&problem.position)));
        problems.sort_by_key(|problem| problem.position);
        Checked { setup, problems }
    })
}

type Locate<'a> = &'a dyn Fn(&[Step]) -> (usize, usize);

/// Calls `then` with what could be made of the text, its mistakes of form, and a way to find a spot in it.
fn with_scenario<R>(text: &str, then: impl FnOnce(Option<Scenario>, Vec<Problem>, Locate) -> R) -> R {
    let (mut text, mut problems) = (syntax::plain(text), Vec::new());
    if !syntax::mend(&mut text, &mut problems) {
        return then(None, problems, &|_| (1, 1));
    }
    let (document, lines) = (parse_document(&text).ok(), Lines::of(&text));
    let top = document.as_ref().and_then(|document| document.value.as_ref());
    let Some(top) = top.filter(|top| super::fields(top).is_some()) else {
        let cause = if top.is_none() { "The file is empty" } else { "This is not a scenario" };
        return then(
            None,
            vec![Problem::error_at((1, 1), format!("{cause}. A scenario begins with \"Scenario(\"."))],
            &|_| (1, 1),
        );
    };
    // A newer format may have fields that this version cannot know; the version is then the only real cause.
    if let Some(Expr::Number(number)) = field(top, "format").map(|field| &field.value)
        && let Some(format) = number.raw.parse().ok().filter(|&format| format > FORMAT)
    {
        let problem =
            Problem::error_at(lines.position(number.span.start_offset), crate::scenario::build::wrong_format(format));
        return then(None, vec![problem], &|_| (1, 1));
    }
    let (scenario, mistakes) = tolerant::deserialize(top);
    problems.extend(mistakes.into_iter().map(|(offset, message)| Problem::error_at(lines.position(offset), message)));
    problems.sort_by_key(|problem| problem.position);
    then(scenario, problems, &|steps| {
        let (offset, letters) = find(top, steps);
        let (line, column) = lines.position(offset);
        (line, column + letters)
    })
}

/// The byte offset of the deepest value on the way that the text has, and how many letters into it the spot lies.
fn find(expr: &Expr, steps: &[Step]) -> (usize, usize) {
    let inner = match (expr, steps.first()) {
        (Expr::String(text), Some(Step::Item(letter))) => return (text.span.start_offset, letter + 1),
        (Expr::Seq(list), Some(&Step::Item(index))) => list.items.get(index).map(|item| &item.expr),
        (_, Some(&Step::Item(index))) => items(expr).and_then(|items| items.get(index).copied()),
        (_, Some(Step::Field(name))) => field(expr, name).map(|field| &field.value),
        (_, None) => None,
    };
    inner.map_or((range(expr).start, 0), |inner| find(inner, &steps[1..]))
}
