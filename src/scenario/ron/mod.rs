//! A scenario as RON text: read forgivingly, written tidily, and changed without disturbing the rest.

mod comments;
mod group;
mod layout;
mod merge;
mod origins;
mod pairs;
mod read;
mod syntax;
mod tolerant;

use ron2::ast::{Expr, StructBody, StructField};

pub use layout::to_ron;
pub use merge::{ItemMove, afresh, merge};
pub use read::{parse, read_audited};

fn fields<'e, 'a>(expr: &'e Expr<'a>) -> Option<&'e [StructField<'a>]> {
    match expr {
        Expr::Unit(_) => Some(&[]),
        Expr::AnonStruct(body) => Some(&body.fields),
        Expr::Struct(named) if let Some(StructBody::Fields(body)) = &named.body => Some(&body.fields),
        _ => None,
    }
}

fn field<'e, 'a>(expr: &'e Expr<'a>, name: &str) -> Option<&'e StructField<'a>> {
    fields(expr)?.iter().find(|field| field.name.name.eq_ignore_ascii_case(name))
}

/// The items of a list or a tuple.
fn items<'e, 'a>(expr: &'e Expr<'a>) -> Option<Vec<&'e Expr<'a>>> {
    let elements = match expr {
        Expr::Seq(list) => return Some(list.items.iter().map(|item| &item.expr).collect()),
        Expr::Tuple(tuple) => &tuple.elements,
        Expr::Struct(named) if let Some(StructBody::Tuple(body)) = &named.body => &body.elements,
        _ => return None,
    };
    Some(elements.iter().map(|element| &element.expr).collect())
}

/// The word before its brackets, as in `Holds(…)`. Empty if it has none.
fn variant<'e>(expr: &'e Expr) -> &'e str {
    if let Expr::Struct(named) = expr { &named.name.name } else { "" }
}

fn range(expr: &Expr) -> std::ops::Range<usize> {
    expr.span().start_offset..expr.span().end_offset
}

/// A bare word, or the same in quotes.
fn word<'e>(expr: &'e Expr) -> Option<&'e str> {
    match expr {
        Expr::Struct(named) => Some(&named.name.name),
        Expr::String(text) => Some(&text.value),
        _ => None,
    }
}
