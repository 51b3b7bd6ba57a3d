//! From a file's text to a checked scenario, with a line and column for each problem.

use ron::extensions::Extensions;
use ron2::ast::{Expr, StructBody, StructField};

use super::format::{FORMAT, Scenario};
use super::problem::{Spot, Step};
use super::{Checked, Problem, Severity};
use crate::text::did_you_mean;

pub fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn read(text: &str) -> Checked {
    // RON ends a comment only at a line feed.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // RON knows no other spaces than plain ones; one letter for one keeps the columns true.
    let text: String = text.chars().map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect();
    match parse(&text) {
        Ok(scenario) => {
            let mut checked = Checked::of(scenario);
            locate(&text, &mut checked.problems);
            checked
        }
        Err(problem) => Checked { setup: None, problems: vec![problem] },
    }
}

fn parse(text: &str) -> Result<Scenario, Problem> {
    options().from_str(text).map_err(|error| {
        // A newer format may have fields that this version cannot know; the version is then the real cause.
        let message = stated_format(text)
            .filter(|&format| format > FORMAT)
            .map_or_else(|| explain(text, &error), super::build::wrong_format);
        let position = Some((error.span.start.line, error.span.start.col));
        Problem { severity: Severity::Error, spot: Spot::default(), position, message }
    })
}

fn stated_format(text: &str) -> Option<u32> {
    let document = ron2::ast::parse_document(text).ok()?;
    match child(document.value.as_ref()?, Step::Field("format"))? {
        Expr::Number(number) => number.raw.parse().ok(),
        _ => None,
    }
}

fn explain(text: &str, error: &ron::error::SpannedError) -> String {
    use ron::Error;
    let line = text.lines().nth(error.span.end.line.saturating_sub(1)).unwrap_or_default();
    match &error.code {
        _ if text.trim().is_empty() => "The file is empty. A scenario begins with \"Scenario(\".".into(),
        Error::NoSuchStructField { expected, found, .. } => {
            format!("There is no field \"{found}\" here.{}", did_you_mean(found, expected.iter().copied()))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            format!(
                "\"{found}\" is not one of {}.{}",
                expected.join(", "),
                did_you_mean(found, expected.iter().copied())
            )
        }
        Error::MissingStructField { field, .. } => format!("The field \"{field}\" is missing. Add it."),
        Error::DuplicateStructField { field, .. } => format!("The field \"{field}\" is given twice. Keep one."),
        _ if line.contains(['“', '”', '„']) => {
            "This line has curly quotation marks. Use straight ones: \".".into()
        }
        Error::ExpectedDifferentStructName { .. } | Error::ExpectedNamedStructLike("Scenario") => {
            format!("{}. A scenario begins with \"Scenario(\".", error.code)
        }
        Error::ExpectedString => "Text is expected here. Put it in double quotes.".into(),
        Error::IntegerOutOfBounds => "This number is too large, or below zero. Use a smaller one from 0 up.".into(),
        other => format!(
            "{}. Check the commas, brackets and values up to here.",
            crate::text::capitalised(&other.to_string())
        ),
    }
}

fn locate(text: &str, problems: &mut [Problem]) {
    if problems.is_empty() {
        return;
    }
    let (document, _) = ron2::ast::parse_document_lossy(text);
    let line_starts: Vec<usize> = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    for problem in problems.iter_mut() {
        let (offset, letters) = document.value.as_ref().map_or((0, 0), |top| find(top, &problem.spot.0));
        let line = line_starts.partition_point(|&start| start <= offset);
        let column = text.get(line_starts[line - 1]..offset).map_or(0, |before| before.chars().count());
        problem.position = Some((line, column + letters + 1));
    }
    problems.sort_by_key(|problem| problem.position);
}

/// The byte offset of the deepest value on the way that the text has, and how many letters into it the spot lies.
fn find(expr: &Expr, steps: &[Step]) -> (usize, usize) {
    match (expr, steps) {
        (Expr::String(text), [Step::Item(letter)]) => (text.span.start_offset, letter + 1),
        (_, [step, rest @ ..]) if let Some(inner) = child(expr, *step) => find(inner, rest),
        _ => (expr.span().start_offset, 0),
    }
}

pub fn fields<'e, 'a>(expr: &'e Expr<'a>) -> Option<&'e [StructField<'a>]> {
    match expr {
        Expr::AnonStruct(body) => Some(&body.fields),
        Expr::Struct(named) if let Some(StructBody::Fields(body)) = &named.body => Some(&body.fields),
        _ => None,
    }
}

fn child<'e, 'a>(expr: &'e Expr<'a>, step: Step) -> Option<&'e Expr<'a>> {
    match (expr, step) {
        (_, Step::Field(name)) => fields(expr)?.iter().find(|field| field.name.name == name).map(|field| &field.value),
        (Expr::Seq(list), Step::Item(index)) => list.items.get(index).map(|item| &item.expr),
        (Expr::Tuple(tuple), Step::Item(index)) => tuple.elements.get(index).map(|item| &item.expr),
        _ => None,
    }
}
