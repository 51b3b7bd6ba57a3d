//! Writes a scenario as RON that reads and diffs well: one town, road or command to a line, and no defaults.

use ron::extensions::Extensions;
use ron2::ast::{Document, Expr, MapEntry, StructField, parse_document};

use super::{field, fields, items, range, variant};
use crate::scenario::format::Scenario;

const WIDTH: usize = 120;
/// Fields that are spread over lines even when they would fit on one.
const SPREAD: [&str; 18] = [
    "map",
    "terrain",
    "heights",
    "features",
    "rivers",
    "towns",
    "roads",
    "objectives",
    "treaties",
    "sides",
    "commands",
    "regiments",
    "squadrons",
    "characters",
    "ship_types",
    "battlefields",
    "variants",
    "events",
];

pub fn to_ron(scenario: &Scenario) -> String {
    let flat = flat(scenario);
    let layout = RonLayout { flat: &flat, unit: "    ", newline: "\n" };
    format!("Scenario{}\n", layout.value(top(&tree(&flat)), Some("map"), "", 0))
}

/// The whole scenario on one line. Equal values give equal text.
pub fn flat(scenario: &Scenario) -> String {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.to_string(scenario).expect("a scenario holds only what RON can write")
}

pub fn tree(flat: &str) -> Document<'_> {
    parse_document(flat).expect("RON that was just written is valid")
}

pub fn top<'d, 'a>(document: &'d Document<'a>) -> &'d Expr<'a> {
    document.value.as_ref().expect("a scenario is a value")
}

pub struct RonLayout<'a> {
    /// The text that the values being written were parsed from.
    pub flat: &'a str,
    /// One level of indentation.
    pub unit: &'a str,
    pub newline: &'a str,
}

impl RonLayout<'_> {
    /// The value of the field `name`, or an item, on a line with this `indent` and `used` more letters before it.
    pub fn value(&self, expr: &Expr, name: Option<&str>, indent: &str, used: usize) -> String {
        let (parts, brackets): (Vec<(Option<&str>, &Expr)>, _) = match (expr, fields(expr)) {
            (Expr::Seq(list), _) => (list.items.iter().map(|item| (None, &item.expr)).collect(), ['[', ']']),
            (_, Some(fields)) => {
                (fields.iter().map(|field| (Some(&*field.name.name), &field.value)).collect(), ['(', ')'])
            }
            // As in All([…]).
            (Expr::Struct(_), None) if let Some(&[list @ Expr::Seq(_)]) = items(expr).as_deref() => {
                return format!(
                    "{}({})",
                    variant(expr),
                    self.value(list, None, indent, used + variant(expr).len() + 2)
                );
            }
            _ => return self.inline(expr),
        };
        let spread = is_spread(name) || parts.iter().any(|part| is_spread(part.0));
        let line = (!spread || parts.is_empty()).then(|| self.inline(expr));
        if let Some(line) = line.filter(|line| parts.is_empty() || indent.len() + used + line.chars().count() < WIDTH) {
            return line;
        }
        let (inner, newline) = (format!("{indent}{}", self.unit), self.newline);
        let own_line = |(name, value)| [newline, &inner, &self.part(value, name, &inner), ","].concat();
        let lines: String = parts.into_iter().map(own_line).collect();
        format!("{}{}{lines}{newline}{indent}{}", variant(expr), brackets[0], brackets[1])
    }

    /// Whether a value on one line has gained items that belong on lines of their own, and no longer fits.
    pub fn outgrows_a_line(&self, old: Option<&Expr>, new: &Expr, name: Option<&str>, indent: &str) -> bool {
        let length = |list: Option<&Expr>| list.and_then(items).map_or(0, |items| items.len());
        let grew = |old, new, name| is_spread(name) && length(Some(new)) > length(old);
        let has_grown = grew(old, new, name)
            || fields(new).into_iter().flatten().any(|inner| {
                let before = old.and_then(|old| field(old, &inner.name.name)).map(|field| &field.value);
                grew(before, &inner.value, Some(&inner.name.name))
            });
        has_grown && indent.len() + label(name).len() + self.inline(new).chars().count() >= WIDTH
    }

    /// A field with its name, or an item.
    pub fn part(&self, expr: &Expr, name: Option<&str>, indent: &str) -> String {
        label(name) + &self.value(expr, name, indent, label(name).len())
    }

    pub fn inline(&self, expr: &Expr) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match (expr, fields(expr), items(expr)) {
            (Expr::String(text), ..) => quoted(&text.value),
            (Expr::Map(table), ..) => {
                let line = |entry: &MapEntry| format!("{}: {}", self.inline(&entry.key), self.inline(&entry.value));
                format!("{{{}}}", joined(table.entries.iter().map(line).collect()))
            }
            (_, Some(fields), _) => {
                let named = |field: &StructField| format!("{}: {}", field.name.name, self.inline(&field.value));
                format!("{}({})", variant(expr), joined(fields.iter().map(named).collect()))
            }
            (_, _, Some(items)) => {
                let items = joined(items.into_iter().map(|item| self.inline(item)).collect());
                match expr {
                    Expr::Seq(_) => format!("[{items}]"),
                    _ => format!("{}({items})", variant(expr)),
                }
            }
            _ => self.flat[range(expr)].to_owned(),
        }
    }
}

/// What comes before a field's value. An item has nothing.
pub fn label(name: Option<&str>) -> String {
    name.map(|name| format!("{name}: ")).unwrap_or_default()
}

fn is_spread(name: Option<&str>) -> bool {
    name.is_some_and(|name| SPREAD.iter().any(|spread| spread.eq_ignore_ascii_case(name)))
}

/// Escapes only what must be: quotes, backslashes, and what cannot be seen or would be read as a plain space.
fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' | '\n' | '\r' | '\t' => letter.escape_default().to_string(),
        _ if letter.is_control() || letter == '\u{feff}' || letter.is_whitespace() && letter != ' ' => {
            letter.escape_unicode().to_string()
        }
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
