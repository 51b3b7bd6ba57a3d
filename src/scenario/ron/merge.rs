//! Carries edits into a file's own text, so that its comments, spelling and layout stay wherever nothing changed.
//!
//! Three trees are walked together: the file, and the scenario written flat before and after the edits. Where the
//! last two agree, the file's text is copied.

use std::collections::{BTreeMap, BTreeSet};

use ron2::ast::{Expr, MapEntry, StructField, parse_document};

use super::comments::Comments;
use super::group::{GroupPart, Groups};
use super::layout::{RonLayout, flat, to_ron, top, tree};
use super::origins::origins;
use super::{field, fields, items, range, tolerant, variant, word};
use crate::scenario::format::Scenario;
use crate::scenario::{Spot, SpotStep};

/// An item of a list that has gone to another place, which no comparison could be sure of.
pub struct ItemMove {
    pub from: Spot,
    pub to: Spot,
}

/// None if the text does not parse.
pub fn merge(text: &str, after: &Scenario, moves: &[ItemMove]) -> Option<String> {
    let comments = Comments::of(text);
    let document = parse_document(&comments.plain).ok()?;
    let file = document.value.as_ref()?;
    // As the file has it, so that what its migration changes is written too.
    let before = tolerant::deserialize::<Scenario>(file);
    let [old, new] = [&before.value?, after].map(flat);
    let (old_tree, new_tree) = (tree(&old), tree(&new));
    let moved = |ItemMove { from, to }: &ItemMove| {
        let (&SpotStep::Item(nth), list) = from.0.split_last()? else { return None };
        let source = Source { list: at(file, list)?, nth, file: at(file, &from.0)?, old: at(top(&old_tree), &from.0)? };
        Some((range(at(top(&new_tree), &to.0)?).start, source))
    };
    let moved: BTreeMap<usize, Source> = moves.iter().filter_map(moved).collect();
    let departed = moved.values().map(|source| range(source.file).start).collect();
    let layout = RonLayout { flat: &new, unit: "    ", newline: newline_of(text) };
    let mut groups = Groups { text, comments: &comments, layout, departed };
    let first_indent = fields(file)?.first().map(|field| groups.indent_at(field.name.span.start_offset));
    groups.layout.unit = first_indent.filter(|indent| !indent.is_empty()).unwrap_or("    ");
    let lapses = before.lapses.into_iter().map(|(offset, _)| offset).collect();
    let merged =
        Merger { text, old: &old, groups, moved, lapses }.value(file, Some(top(&old_tree)), top(&new_tree), None);
    let merged = [&text[..range(file).start], &merged, &text[range(file).end..]].concat();
    Some(comments.restored_to(merged, text, newline_of(text)))
}

/// For a text whose layout is too odd to merge into. Only its comments are kept.
pub fn afresh(text: &str, scenario: &Scenario) -> String {
    Comments::of(text).restored_to(to_ron(scenario), text, "\n")
}

fn newline_of(text: &str) -> &'static str {
    ["\r\n", "\r"].into_iter().find(|newline| text.contains(newline)).unwrap_or("\n")
}

fn at<'e, 'a>(expr: &'e Expr<'a>, steps: &[SpotStep]) -> Option<&'e Expr<'a>> {
    steps.iter().try_fold(expr, |expr, step| match *step {
        SpotStep::Field(name) => field(expr, name).map(|field| &field.value),
        SpotStep::Item(nth) => items(expr)?.get(nth).copied(),
    })
}

fn entries<'e, 'a>(expr: &'e Expr<'a>) -> &'e [MapEntry<'a>] {
    if let Expr::Map(table) = expr { &table.entries } else { &[] }
}

/// The value that a table has for the key of another's line.
fn line_of<'e, 'a>(table: &'e [MapEntry<'a>], like: &MapEntry) -> Option<&'e Expr<'a>> {
    let has_its_key = |entry: &&MapEntry| {
        word(&entry.key).zip(word(&like.key)).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
    };
    table.iter().find(has_its_key).map(|entry| &entry.value)
}

struct Merger<'a> {
    text: &'a str,
    old: &'a str,
    groups: Groups<'a>,
    /// The items that have moved, by their offsets in the new flat text.
    moved: BTreeMap<usize, Source<'a>>,
    /// The offsets of what only format 1 allows, which cannot be copied as it is.
    lapses: BTreeSet<usize>,
}

/// Where a moved item was: the nth of a list in the file.
struct Source<'a> {
    list: &'a Expr<'a>,
    nth: usize,
    file: &'a Expr<'a>,
    old: &'a Expr<'a>,
}

impl<'a> Merger<'a> {
    /// The new text of a value in the file. `old` is None where the file spells out a default.
    fn value(&self, file: &Expr, old: Option<&Expr>, new: &Expr, name: Option<&str>) -> String {
        let (written, indent) = (&self.text[range(file)], self.groups.indent_at(range(file).start));
        let has_arrivals = self.moved.range(range(new).start + 1..).next().is_some_and(|(&at, _)| at < range(new).end);
        let has_lapses = self.lapses.range(range(file)).next().is_some();
        if !has_arrivals && !has_lapses && self.is_unchanged(old, new) {
            return written.to_owned();
        }
        let is_a_bare_line = !["\n", "\r", "//", "/*"].iter().any(|mark| written.contains(mark));
        let group = match (file, fields(file).zip(fields(new))) {
            _ if !variant(new).is_empty() && !variant(new).eq_ignore_ascii_case(variant(file)) => None,
            _ if is_a_bare_line && !has_arrivals && self.groups.layout.outgrows_a_line(old, new, name, indent) => None,
            (Expr::Seq(list), _) if !list.items.is_empty() || written.contains('/') || has_arrivals => {
                self.list(file, old, new)
            }
            (Expr::Map(table), _) if !table.entries.is_empty() || !is_a_bare_line => {
                Some(self.table(file, old, entries(new)))
            }
            (Expr::Tuple(_) | Expr::Struct(_), None) if !is_a_bare_line => self.tuple(file, old, new),
            (_, Some((in_file, wanted))) if !in_file.is_empty() => Some(self.record(file, in_file, old, wanted)),
            _ => None,
        };
        group.unwrap_or_else(|| self.groups.layout.value(new, name, indent, name.map_or(0, str::len) + 2))
    }

    fn is_unchanged(&self, old: Option<&Expr>, new: &Expr) -> bool {
        old.is_some_and(|old| self.old[range(old)] == self.groups.layout.flat[range(new)])
    }

    fn record(&self, file: &Expr, in_file: &[StructField], old: Option<&Expr>, wanted: &[StructField]) -> String {
        let ranges: Vec<_> =
            in_file.iter().map(|field| field.name.span.start_offset..range(&field.value).end).collect();
        let before = |name: &str| old.and_then(|old| field(old, name)).map(|field| &field.value);
        let mut parts: Vec<(&str, GroupPart)> = Vec::new();
        for (nth, written) in in_file.iter().enumerate() {
            let (name, label) = (&*written.name.name, &self.text[ranges[nth].start..range(&written.value).start]);
            let value = match (before(name), wanted.iter().find(|field| field.name.name.eq_ignore_ascii_case(name))) {
                (before, Some(after)) => self.value(&written.value, before, &after.value, Some(name)),
                (None, None) => self.text[range(&written.value)].to_owned(),
                // It has gone back to its default. An emptied list stays if it holds comments.
                (Some(_), None) if let Some(emptied) = self.emptied(&written.value) => emptied,
                (Some(_), None) => continue,
            };
            parts.push((name, GroupPart::Kept(nth, [label, &value].concat())));
        }
        let mut place = 0;
        for after in wanted {
            let name = &*after.name.name;
            if let Some(found) = parts.iter().position(|part| part.0.eq_ignore_ascii_case(name)) {
                place = found + 1;
            } else if !self.is_unchanged(before(name), &after.value) {
                parts.insert(place, (name, GroupPart::Added(Some(name), &after.value)));
                place += 1;
            }
        }
        self.groups.rebuild(file, &ranges, parts.into_iter().map(|part| part.1).collect())
    }

    /// Of a key that the file has twice, the last line stays.
    fn table(&self, file: &Expr, old: Option<&Expr>, wanted: &[MapEntry]) -> String {
        let (in_file, old) = (entries(file), old.map(entries).unwrap_or_default());
        let ranges: Vec<_> = in_file.iter().map(|entry| range(&entry.key).start..range(&entry.value).end).collect();
        let mut parts = Vec::new();
        for (nth, written) in in_file.iter().enumerate() {
            let is_last = line_of(&in_file[nth + 1..], written).is_none();
            if let Some(after) = line_of(wanted, written).filter(|_| is_last) {
                let label = &self.text[ranges[nth].start..range(&written.value).start];
                let value = self.value(&written.value, line_of(old, written), after, None);
                parts.push(GroupPart::Kept(nth, [label, &value].concat()));
            }
        }
        let added = wanted.iter().filter(|entry| line_of(in_file, entry).is_none());
        parts.extend(added.map(|entry| GroupPart::Added(word(&entry.key), &entry.value)));
        self.groups.rebuild(file, &ranges, parts)
    }

    fn tuple(&self, file: &Expr, old: Option<&Expr>, new: &Expr) -> Option<String> {
        let (in_file, old, new) = (items(file)?, items(old?)?, items(new)?);
        let kept = |nth: usize| GroupPart::Kept(nth, self.value(in_file[nth], Some(old[nth]), new[nth], None));
        let ranges: Vec<_> = in_file.iter().map(|item| range(item)).collect();
        let is_alike = old.len() == in_file.len() && new.len() == in_file.len();
        is_alike.then(|| self.groups.rebuild(file, &ranges, (0..new.len()).map(kept).collect()))
    }

    fn emptied(&self, file: &Expr) -> Option<String> {
        let ranges: Vec<_> = items(file).filter(|_| matches!(file, Expr::Seq(_)))?.into_iter().map(range).collect();
        Some(self.groups.rebuild(file, &ranges, Vec::new())).filter(|rest| rest.contains('/'))
    }

    fn list(&self, file: &Expr, old: Option<&Expr>, new: &Expr) -> Option<String> {
        let (in_file, old, new) = (items(file)?, old.and_then(items).unwrap_or_default(), items(new)?);
        if in_file.len() != old.len() {
            return None;
        }
        let staying: Vec<usize> =
            (0..old.len()).filter(|&nth| !self.groups.departed.contains(&range(in_file[nth]).start)).collect();
        let source_of = |item: &Expr| self.moved.get(&range(item).start);
        let old_texts: Vec<&str> = staying.iter().map(|&nth| &self.old[range(old[nth])]).collect();
        let unmoved = new.iter().filter(|item| source_of(item).is_none());
        let new_texts: Vec<&str> = unmoved.map(|item| &self.groups.layout.flat[range(item)]).collect();
        // Terrain rows are often alike, and must keep their places whatever a diff would make of them.
        let mut origins = match new.first() {
            Some(Expr::String(_)) if staying.len() < old.len() => Vec::new(),
            Some(Expr::String(_)) if old.len() == new.len() => (0..new.len()).map(Some).collect(),
            _ => origins(&old_texts, &new_texts),
        }
        .into_iter();
        let mut parts = Vec::new();
        for item in new {
            let kept = |nth: usize| GroupPart::Kept(nth, self.value(in_file[nth], Some(old[nth]), item, None));
            parts.push(match source_of(item) {
                Some(source) if range(source.list) == range(file) => kept(source.nth),
                Some(source) => self.brought(source, item)?,
                None => origins.next().flatten().map_or(GroupPart::Added(None, item), |nth| kept(staying[nth])),
            });
        }
        Some(self.groups.rebuild(file, &in_file.into_iter().map(range).collect::<Vec<_>>(), parts))
    }

    fn brought(&self, source: &Source, new: &Expr) -> Option<GroupPart<'a>> {
        let ranges: Vec<_> = items(source.list)?.into_iter().map(range).collect();
        let [lead, tail] = [source.nth, source.nth + 1].map(|nth| self.groups.gap(source.list, &ranges, nth));
        let body = self.value(source.file, Some(source.old), new, None);
        Some(GroupPart::Brought { lead: lead.lead, body, tail: tail.tail })
    }
}
