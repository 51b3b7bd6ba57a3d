//! Putting a group in brackets together again, with the commas, line ends and comments between its parts.

use std::collections::HashSet;
use std::ops::Range;

use ron2::ast::Expr;

use super::comments::Comments;
use super::layout::{RonLayout, label};
use super::range;

/// One field or item of a group after the edits.
pub enum GroupPart<'e> {
    /// The file's nth, with its new text.
    Kept(usize, String),
    /// From another list, with what stood before and after it there.
    Brought {
        lead: String,
        body: String,
        tail: Tail,
    },
    Added(Option<&'e str>, &'e Expr<'e>),
}

/// What lies between two parts: the end of one's line, and the way to the next.
pub struct Gap {
    pub tail: Tail,
    pub lead: String,
    /// The offset of the lead.
    split: usize,
}

#[derive(Clone)]
pub struct Tail {
    text: String,
    has_comma: bool,
}

pub struct Groups<'a> {
    pub text: &'a str,
    pub comments: &'a Comments,
    pub layout: RonLayout<'a>,
    /// The items that have moved, by their offsets in the file.
    pub departed: HashSet<usize>,
}

impl<'a> Groups<'a> {
    pub fn indent_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1)..offset];
        &line[..line.len() - line.trim_start().len()]
    }

    /// The offset after a group's opening bracket.
    fn opened(&self, group: &Expr) -> usize {
        self.comments.find_outside(range(group), &['(', '[', '{']).unwrap_or(range(group).start) + 1
    }

    /// Before a group's nth part, or after its last. A comma that begins a line goes to the end of the one before.
    pub fn gap(&self, group: &Expr, ranges: &[Range<usize>], nth: usize) -> Gap {
        let start = nth.checked_sub(1).map_or_else(|| self.opened(group), |before| ranges[before].end);
        let end = ranges.get(nth).map_or(range(group).end - 1, |next| next.start);
        let comma = self.comments.find_outside(start..end, &[',']);
        let split = self.comments.find_outside(start..end, &['\n']).or(comma.map(|at| at + 1)).unwrap_or(start);
        let (tail, lead) = match comma.filter(|&comma| comma >= split) {
            Some(comma) => {
                let lead = [&self.text[split..comma], &self.text[comma + 1..end]].join(" ");
                (format!(",{}", &self.text[start..split]), lead)
            }
            None => (self.text[start..split].into(), self.text[split..end].into()),
        };
        Gap { tail: Tail { text: tail, has_comma: comma.is_some() }, lead, split }
    }

    /// Each part of the file keeps the comments above it and the one at the end of its line. Those above a part that
    /// has been deleted stay where they were, and so do all those of a field or a table's line.
    pub fn rebuild(&self, file: &Expr, ranges: &[Range<usize>], parts: Vec<GroupPart>) -> String {
        let is_in_place = |(place, part): (usize, &GroupPart)| matches!(part, GroupPart::Kept(nth, _) if *nth == place);
        if parts.len() == ranges.len() && parts.iter().enumerate().all(is_in_place) {
            return self.with_new_bodies(file, ranges, parts);
        }
        let (whole, opened, newline) = (range(file), self.opened(file), self.layout.newline);
        let gaps: Vec<Gap> = (0..=ranges.len()).map(|nth| self.gap(file, ranges, nth)).collect();
        let breaks = |gap: &Gap| gap.lead.contains(['\n', '\r']);
        let own_line =
            (0..ranges.len()).find(|&nth| breaks(&gaps[nth])).map(|nth| self.indent_at(ranges[nth].start).to_owned());
        let own_line =
            own_line.or_else(|| ranges.is_empty().then(|| [self.indent_at(whole.start), self.layout.unit].concat()));
        let usual_lead = own_line.as_ref().map_or(" ".to_owned(), |indent| [newline, indent].concat());
        let kept = |part: &GroupPart| if let GroupPart::Kept(nth, _) = part { Some(*nth) } else { None };
        let used: HashSet<usize> = parts.iter().filter_map(kept).collect();
        let is_deleted = |nth: &usize| !used.contains(nth) && !self.departed.contains(&ranges[*nth].start);
        let mut orphans = (0..ranges.len()).filter(is_deleted).peekable();
        let leave_behind = |out: &mut Output, gone: usize| {
            out.comments(&gaps[gone].lead);
            let its_own = ranges[gone].start..gaps[gone + 1].split;
            if matches!(file, Expr::Seq(_)) {
                return self.comments.delete(its_own);
            }
            self.comments
                .within(its_own)
                .for_each(|comment| out.comments(&[&usual_lead, &self.text[comment]].concat()));
        };
        let mut out = Output { text: self.text[whole.start..opened].into(), in_comment: false, newline };
        out.tail(&gaps[0].tail.text);
        let count = parts.len();
        for (place, part) in parts.into_iter().enumerate() {
            let comma = Tail { text: ",".into(), has_comma: true };
            let (lead, body, tail) = match part {
                GroupPart::Kept(nth, body) => {
                    while let Some(gone) = orphans.next_if(|&gone| gone < nth) {
                        leave_behind(&mut out, gone);
                    }
                    (gaps[nth].lead.clone(), body, gaps[nth + 1].tail.clone())
                }
                GroupPart::Brought { lead, body, tail } => {
                    (if lead.contains('/') { lead } else { usual_lead.clone() }, body, tail)
                }
                GroupPart::Added(name, value) if let Some(indent) = &own_line => {
                    (usual_lead.clone(), self.layout.part(value, name, indent), comma)
                }
                GroupPart::Added(name, value) => (" ".into(), label(name) + &self.layout.inline(value), comma),
            };
            // On one line, the first part follows its bracket closely and the others their comma after a space.
            out.push(match place {
                _ if !lead.trim_matches(' ').is_empty() => &lead,
                0 if !breaks(&gaps[0]) => &gaps[0].lead[..gaps[0].lead.len() - gaps[0].lead.trim_start().len()],
                0 => &usual_lead,
                _ if lead.is_empty() && (count != ranges.len() || used.len() != count) => " ",
                _ => &lead,
            });
            out.push(&body);
            let wants_comma = place + 1 < count || gaps[ranges.len()].tail.has_comma || ranges.is_empty();
            out.tail(&match (wants_comma, tail.has_comma) {
                (true, false) => format!(",{}", tail.text),
                (false, true) if tail.text.trim() == "," => String::new(),
                _ => tail.text,
            });
        }
        orphans.for_each(|gone| leave_behind(&mut out, gone));
        out.push(&gaps[ranges.len()].lead);
        if ranges.is_empty() && count > 0 && !breaks(&gaps[0]) {
            out.push(&[newline, self.indent_at(whole.start)].concat());
        }
        out.push(&self.text[whole.end - 1..whole.end]);
        out.text
    }

    /// Where no part has come, gone or moved, everything between them is copied.
    fn with_new_bodies(&self, file: &Expr, ranges: &[Range<usize>], parts: Vec<GroupPart>) -> String {
        let (mut text, mut copied_to) = (String::new(), range(file).start);
        for part in parts {
            if let GroupPart::Kept(nth, body) = part {
                text += &self.text[copied_to..ranges[nth].start];
                text += &body;
                copied_to = ranges[nth].end;
            }
        }
        text + &self.text[copied_to..range(file).end]
    }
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

    fn tail(&mut self, tail: &str) {
        self.push(tail);
        self.in_comment = tail.contains("//");
    }

    /// Keeps the comments that led up to a part that has gone.
    fn comments(&mut self, lead: &str) {
        if !lead.trim().is_empty() {
            self.push(lead.trim_end());
            self.in_comment =
                lead.lines().rfind(|line| !line.trim().is_empty()).is_some_and(|line| line.contains("//"));
        }
    }
}
