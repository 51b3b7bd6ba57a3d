//! Carries edits into a file's own text, so that its comments, spelling and layout stay wherever nothing changed.
//!
//! Three trees are walked together: the file, and the scenario written flat before and after the edits. Where the
//! last two agree, the file's text is copied.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use ron2::ast::{Expr, StructField, parse_document};

use super::layout::{Layout, flat, top, tree};
use super::origins::origins;
use super::{field, fields, items, range};
use crate::scenario::format::Scenario;
use crate::scenario::{Spot, Step};

/// An item of a list that has gone to another place, which no comparison could be sure of.
pub struct Move {
    pub from: Spot,
    pub to: Spot,
}

/// `text` must read as `before`. None if it does not parse.
pub fn merge(text: &str, before: &Scenario, after: &Scenario, moves: &[Move]) -> Option<String> {
    let parsable = same_length_ron(text);
    let document = parse_document(&parsable).ok()?;
    let (file, [old, new]) = (document.value.as_ref()?, [before, after].map(flat));
    let newline = if text.contains("\r\n") {
        "\r\n"
    } else if text.contains('\r') {
        "\r"
    } else {
        "\n"
    };
    let (old_tree, new_tree) = (tree(&old), tree(&new));
    let moved = |Move { from, to }: &Move| {
        let (&Step::Item(nth), list) = from.0.split_last()? else { return None };
        let source = Source { list: at(file, list)?, nth, file: at(file, &from.0)?, old: at(top(&old_tree), &from.0)? };
        Some((range(at(top(&new_tree), &to.0)?).start, source))
    };
    let moved: BTreeMap<usize, Source> = moves.iter().filter_map(moved).collect();
    let departed = moved.values().map(|source| range(source.file).start).collect();
    let mut merger = Merger { text, old: &old, layout: Layout { flat: &new, unit: "    ", newline }, moved, departed };
    let first_indent = fields(file)?.first().map(|field| merger.indent_at(field.name.span.start_offset));
    merger.layout.unit = first_indent.filter(|indent| !indent.is_empty()).unwrap_or("    ");
    let merged = merger.value(file, Some(top(&old_tree)), top(&new_tree), None);
    Some([&text[..range(file).start], &merged, &text[range(file).end..]].concat())
}

fn at<'e, 'a>(expr: &'e Expr<'a>, steps: &[Step]) -> Option<&'e Expr<'a>> {
    steps.iter().try_fold(expr, |expr, step| match *step {
        Step::Field(name) => field(expr, name).map(|field| &field.value),
        Step::Item(nth) => items(expr)?.get(nth).copied(),
    })
}

/// Odd spaces and line ends as RON knows them, with every byte offset unchanged.
fn same_length_ron(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\r' => plain.push('\n'),
            _ if letter.is_whitespace() && !letter.is_ascii() => {
                plain.extend(std::iter::repeat_n(' ', letter.len_utf8()))
            }
            _ => plain.push(letter),
        }
    }
    plain
}

struct Merger<'a> {
    text: &'a str,
    old: &'a str,
    layout: Layout<'a>,
    /// The items that have moved, by their offsets in the new flat text.
    moved: BTreeMap<usize, Source<'a>>,
    /// The same, by their offsets in the file.
    departed: HashSet<usize>,
}

/// Where a moved item was: the nth of a list in the file.
struct Source<'a> {
    list: &'a Expr<'a>,
    nth: usize,
    file: &'a Expr<'a>,
    old: &'a Expr<'a>,
}

/// One field or item of a group after the edits.
enum Part<'e> {
    /// The file's nth, with its new text.
    Kept(usize, String),
    /// From another list, with what stood before and after it there.
    Brought {
        lead: &'e str,
        body: String,
        tail: &'e str,
    },
    Added(Option<&'e str>, &'e Expr<'e>),
}

impl<'a> Merger<'a> {
    fn indent_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1)..offset];
        &line[..line.len() - line.trim_start().len()]
    }

    /// The new text of a value in the file. `old` is None where the file spells out a default.
    fn value(&self, file: &Expr, old: Option<&Expr>, new: &Expr, name: Option<&str>) -> String {
        let (written, indent) = (&self.text[range(file)], self.indent_at(range(file).start));
        let has_arrivals = self.moved.range(range(new).start + 1..).next().is_some_and(|(&at, _)| at < range(new).end);
        if !has_arrivals && old.is_some_and(|old| self.old[range(old)] == self.layout.flat[range(new)]) {
            return written.to_owned();
        }
        let is_a_bare_line = !["\n", "\r", "//", "/*"].iter().any(|mark| written.contains(mark));
        let group = match (file, fields(file).zip(fields(new))) {
            _ if is_a_bare_line && !has_arrivals && self.layout.outgrows_a_line(old, new, name, indent) => None,
            (Expr::Seq(list), _) if !list.items.is_empty() || written.contains('/') || has_arrivals => {
                self.list(file, old, new)
            }
            (_, Some((in_file, wanted))) if !in_file.is_empty() => Some(self.record(file, in_file, old, wanted)),
            _ => None,
        };
        group.unwrap_or_else(|| self.layout.value(new, name, indent, name.map_or(0, str::len) + 2))
    }

    fn record(&self, file: &Expr, in_file: &[StructField], old: Option<&Expr>, wanted: &[StructField]) -> String {
        let ranges: Vec<_> =
            in_file.iter().map(|field| field.name.span.start_offset..range(&field.value).end).collect();
        let before = |name: &str| old.and_then(|old| field(old, name)).map(|field| &field.value);
        let mut parts: Vec<(&str, Part)> = Vec::new();
        for (nth, written) in in_file.iter().enumerate() {
            let (name, label) = (&*written.name.name, &self.text[ranges[nth].start..range(&written.value).start]);
            let value = match (before(name), wanted.iter().find(|field| field.name.name.eq_ignore_ascii_case(name))) {
                (before, Some(after)) => self.value(&written.value, before, &after.value, Some(name)),
                (None, None) => self.text[range(&written.value)].to_owned(),
                // It has gone back to its default. An emptied list stays if it holds comments.
                (Some(_), None) if let Some(emptied) = self.emptied(&written.value) => emptied,
                (Some(_), None) => continue,
            };
            parts.push((name, Part::Kept(nth, [label, &value].concat())));
        }
        let mut place = 0;
        for after in wanted {
            let name = &*after.name.name;
            if let Some(found) = parts.iter().position(|part| part.0.eq_ignore_ascii_case(name)) {
                place = found + 1;
            } else if before(name).is_none_or(|before| self.old[range(before)] != self.layout.flat[range(&after.value)])
            {
                parts.insert(place, (name, Part::Added(Some(name), &after.value)));
                place += 1;
            }
        }
        self.rebuild(file, &ranges, parts.into_iter().map(|part| part.1).collect())
    }

    fn emptied(&self, file: &Expr) -> Option<String> {
        let ranges: Vec<_> = items(file).filter(|_| matches!(file, Expr::Seq(_)))?.into_iter().map(range).collect();
        Some(self.rebuild(file, &ranges, Vec::new())).filter(|rest| rest.contains('/'))
    }

    fn list(&self, file: &Expr, old: Option<&Expr>, new: &Expr) -> Option<String> {
        let (in_file, old, new) = (items(file)?, old.and_then(items).unwrap_or_default(), items(new)?);
        if in_file.len() != old.len() {
            return None;
        }
        let staying: Vec<usize> =
            (0..old.len()).filter(|&nth| !self.departed.contains(&range(in_file[nth]).start)).collect();
        let source_of = |item: &Expr| self.moved.get(&range(item).start);
        let old_texts: Vec<&str> = staying.iter().map(|&nth| &self.old[range(old[nth])]).collect();
        let new_texts: Vec<&str> =
            new.iter().filter(|item| source_of(item).is_none()).map(|item| &self.layout.flat[range(item)]).collect();
        // Terrain rows are often alike, and must keep their places whatever a diff would make of them.
        let mut origins = match new.first() {
            Some(Expr::String(_)) if staying.len() < old.len() => Vec::new(),
            Some(Expr::String(_)) if old.len() == new.len() => (0..new.len()).map(Some).collect(),
            _ => origins(&old_texts, &new_texts),
        }
        .into_iter();
        let mut parts = Vec::new();
        for item in new {
            let kept = |nth: usize| Part::Kept(nth, self.value(in_file[nth], Some(old[nth]), item, None));
            parts.push(match source_of(item) {
                Some(source) if range(source.list) == range(file) => kept(source.nth),
                Some(source) => self.brought(source, item)?,
                None => origins.next().flatten().map_or(Part::Added(None, item), |nth| kept(staying[nth])),
            });
        }
        Some(self.rebuild(file, &in_file.into_iter().map(range).collect::<Vec<_>>(), parts))
    }

    fn brought(&self, source: &Source, new: &Expr) -> Option<Part<'a>> {
        let ranges: Vec<_> = items(source.list)?.into_iter().map(range).collect();
        let [lead, tail] = [source.nth, source.nth + 1].map(|nth| self.gap(source.list, &ranges, nth));
        let body = self.value(source.file, Some(source.old), new, None);
        Some(Part::Brought { lead: lead.lead, body, tail: tail.tail })
    }

    /// The offset after a group's opening bracket.
    fn opened(&self, group: &Expr) -> usize {
        range(group).start + self.text[range(group)].find(['(', '[']).unwrap_or(0) + 1
    }

    /// Before a group's nth part, or after its last.
    fn gap(&self, group: &Expr, ranges: &[Range<usize>], nth: usize) -> Gap<'a> {
        let start = nth.checked_sub(1).map_or_else(|| self.opened(group), |before| ranges[before].end);
        Gap::new(&self.text[start..ranges.get(nth).map_or(range(group).end - 1, |next| next.start)])
    }

    /// Puts a group together again. Each part of the file keeps the comments above it and the one at the end of its
    /// line; comments above a part that has been deleted stay where they were.
    fn rebuild(&self, file: &Expr, ranges: &[Range<usize>], parts: Vec<Part>) -> String {
        let (whole, opened, newline) = (range(file), self.opened(file), self.layout.newline);
        let gaps: Vec<Gap> = (0..=ranges.len()).map(|nth| self.gap(file, ranges, nth)).collect();
        let breaks = |gap: &Gap| gap.lead.contains(['\n', '\r']);
        let own_line =
            (0..ranges.len()).find(|&nth| breaks(&gaps[nth])).map(|nth| self.indent_at(ranges[nth].start).to_owned());
        let own_line =
            own_line.or_else(|| ranges.is_empty().then(|| [self.indent_at(whole.start), self.layout.unit].concat()));
        let usual_lead = own_line.as_ref().map_or(" ".to_owned(), |indent| [newline, indent].concat());
        let used: HashSet<usize> =
            parts.iter().filter_map(|part| if let Part::Kept(nth, _) = part { Some(*nth) } else { None }).collect();
        let is_deleted = |nth: &usize| !used.contains(nth) && !self.departed.contains(&ranges[*nth].start);
        let mut orphans = (0..ranges.len()).filter(is_deleted).peekable();
        let mut out = Output {
            text: [&self.text[whole.start..opened], gaps[0].tail].concat(),
            in_comment: gaps[0].tail.contains("//"),
            newline,
        };
        let count = parts.len();
        for (place, part) in parts.into_iter().enumerate() {
            let (lead, body, tail) = match part {
                Part::Kept(nth, body) => {
                    while let Some(gone) = orphans.next_if(|&gone| gone < nth) {
                        out.comments(gaps[gone].lead);
                    }
                    (gaps[nth].lead, body, gaps[nth + 1].tail)
                }
                Part::Brought { lead, body, tail } => (if lead.contains('/') { lead } else { &usual_lead }, body, tail),
                Part::Added(name, value) if let Some(indent) = &own_line => {
                    (&*usual_lead, self.layout.part(value, name, indent), ",")
                }
                Part::Added(name, value) => {
                    (" ", name.map(|name| format!("{name}: ")).unwrap_or_default() + &self.layout.inline(value), ",")
                }
            };
            // On one line, the first part follows its bracket closely and the others their comma after a space.
            let lead = match place {
                _ if !lead.trim_matches(' ').is_empty() => lead,
                0 if !breaks(&gaps[0]) => {
                    gaps[0].lead.get(..gaps[0].lead.len() - gaps[0].lead.trim_start().len()).unwrap_or("")
                }
                0 => &usual_lead,
                _ if lead.is_empty() && (count != ranges.len() || used.len() != count) => " ",
                _ => lead,
            };
            out.push(lead);
            out.push(&body);
            let wants_comma = place + 1 < count || has_comma(gaps[ranges.len()].tail) || ranges.is_empty();
            out.push(&match (wants_comma, has_comma(tail)) {
                (true, false) => format!(",{tail}"),
                (false, true) if tail.trim() == "," => String::new(),
                _ => tail.to_owned(),
            });
            out.in_comment = tail.contains("//");
        }
        orphans.for_each(|gone| out.comments(gaps[gone].lead));
        out.push(gaps[ranges.len()].lead);
        if ranges.is_empty() && count > 0 && !breaks(&gaps[0]) {
            out.push(&[newline, self.indent_at(whole.start)].concat());
        }
        out.push(&self.text[whole.end - 1..whole.end]);
        out.text
    }
}

/// What lies between two parts: the end of one's line, and the way to the next.
struct Gap<'a> {
    tail: &'a str,
    lead: &'a str,
}

impl<'a> Gap<'a> {
    fn new(text: &'a str) -> Self {
        let after_comma = if has_comma(text) { text.find(',').map_or(0, |at| at + 1) } else { 0 };
        let line_end = text[after_comma..].find(['\n', '\r']).map(|length| after_comma + length);
        let (tail, lead) = text.split_at(
            line_end.filter(|&end| !text[..end].contains("/*") || text[..end].contains("*/")).unwrap_or(after_comma),
        );
        Self { tail, lead }
    }
}

fn has_comma(gap: &str) -> bool {
    let after_block =
        gap.trim_start().strip_prefix("/*").and_then(|rest| rest.split_once("*/")).map_or(gap, |parts| parts.1);
    after_block.trim_start().starts_with(',')
}

struct Output<'a> {
    text: String,
    /// The text so far ends in a line comment, so nothing may follow on that line.
    in_comment: bool,
    newline: &'a str,
}

impl Output<'_> {
    fn push(&mut self, text: &str) {
        if !text.is_empty() && std::mem::take(&mut self.in_comment) && !text.starts_with(['\n', '\r']) {
            self.text += self.newline;
        }
        self.text += text;
    }

    /// Keeps the comments that led up to a part that has gone.
    fn comments(&mut self, lead: &str) {
        if !lead.trim().is_empty() {
            self.push(lead.trim_end());
            self.in_comment = !lead.trim_end().ends_with("*/");
        }
    }
}
