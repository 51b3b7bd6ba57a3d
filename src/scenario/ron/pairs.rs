//! Finds a quotation mark or bracket that lacks its partner. A parser notices only some way on, and cannot say which.

use std::ops::Range;

/// Brackets within brackets. A scenario needs eight.
const DEEPEST: usize = 64;
const PAIRS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

pub struct Unpaired {
    pub offset: usize,
    /// The cause, then the likely mend.
    pub message: String,
}

#[derive(Clone, Copy)]
struct Bracket {
    offset: usize,
    letter: char,
    /// Of its line.
    indent: usize,
}

impl Bracket {
    fn partner(self) -> char {
        let other = |(open, close)| [(open, close), (close, open)].into_iter().find(|pair| pair.0 == self.letter);
        PAIRS.into_iter().find_map(other).map_or(self.letter, |pair| pair.1)
    }

    fn left_open(self) -> Unpaired {
        let message = format!("This \"{}\" is never closed. Add its \"{}\".", self.letter, self.partner());
        Unpaired { offset: self.offset, message }
    }

    fn spare(self) -> Unpaired {
        let (letter, partner) = (self.letter, self.partner());
        let message = format!("This \"{letter}\" closes nothing. Remove it, or add its \"{partner}\" before it.");
        Unpaired { offset: self.offset, message }
    }
}

/// The first bracket that lies too deep, if any does.
pub fn too_deep(text: &str) -> Option<Unpaired> {
    let mut depth = 0usize;
    let bracket = Brackets::of(text).map_while(Result::ok).find(|bracket| {
        depth = if opens(bracket.letter) { depth + 1 } else { depth.saturating_sub(1) };
        depth > DEEPEST
    })?;
    let message = format!("Brackets are nested more than {DEEPEST} deep here. Close those that were left open.");
    Some(Unpaired { offset: bracket.offset, message })
}

/// Once brackets are found not to balance, the first pair whose lines are indented differently is taken to be where.
pub fn first_unpaired(text: &str) -> Option<Unpaired> {
    let (mut open, mut closed_late, mut closed_early) = (Vec::<Bracket>::new(), None, None);
    for bracket in Brackets::of(text) {
        let bracket = match bracket {
            Ok(bracket) => bracket,
            Err(unpaired) => return Some(unpaired),
        };
        if opens(bracket.letter) {
            open.push(bracket);
            continue;
        }
        match open.pop() {
            Some(opener) if opener.partner() == bracket.letter => {
                let ends_its_line = || text[opener.offset + 1..].trim_start_matches([' ', '\t']).starts_with('\n');
                closed_late = closed_late.or((bracket.indent < opener.indent).then_some(opener));
                closed_early = closed_early.or((bracket.indent > opener.indent && ends_its_line()).then_some(bracket));
            }
            Some(opener) if bracket.indent <= opener.indent => return Some(closed_late.unwrap_or(opener).left_open()),
            _ => return Some(closed_early.unwrap_or(bracket).spare()),
        }
    }
    open.pop().map(|opener| closed_late.unwrap_or(opener).left_open())
}

fn opens(letter: char) -> bool {
    PAIRS.iter().any(|pair| pair.0 == letter)
}

/// Where the comments are, in a text that parses.
pub fn comments(text: &str) -> Vec<Range<usize>> {
    let mut brackets = Brackets::of(text);
    brackets.by_ref().for_each(drop);
    brackets.comments
}

/// The brackets outside texts and comments, or where one of those is broken.
struct Brackets<'a> {
    text: &'a str,
    offset: usize,
    indent: usize,
    /// Those passed so far.
    comments: Vec<Range<usize>>,
}

impl<'a> Brackets<'a> {
    fn of(text: &'a str) -> Self {
        Self { text, offset: 0, indent: 0, comments: Vec::new() }
    }

    /// The length of the text that begins with the quotation mark at `start`.
    fn quotation(&self, start: usize) -> Result<usize, &'static str> {
        const NEVER_CLOSED: &str = "The text that begins here is never closed. Put a quotation mark at its end.";
        let (before, inside) = (&self.text[..start], &self.text[start + 1..]);
        let is_boundary = |letter: char| letter.is_whitespace() || "()[]{},:/".contains(letter);
        let bare = before.trim_end_matches('#');
        if bare.strip_suffix('r').is_some_and(|rest| rest.ends_with(is_boundary)) {
            let end = format!("\"{}", &before[bare.len()..]);
            return inside.find(&end).map(|length| 1 + length + end.len()).ok_or(NEVER_CLOSED);
        }
        if !before.is_empty() && !before.ends_with(is_boundary) {
            return Err("This quotation mark ends a text that was never begun. Put one at its start.");
        }
        let mut escaped = false;
        let ends = |letter: char| {
            let ends = letter == '"' && !escaped;
            escaped = letter == '\\' && !escaped;
            ends
        };
        let length = inside.find(ends).ok_or(NEVER_CLOSED)?;
        let line = inside.split('\n').next().unwrap_or_default();
        match inside[length + 1..].chars().next() {
            Some(next) if !is_boundary(next) && length < line.len() && line.matches('"').count() % 2 == 1 => {
                Err("This text ends too soon. Write \\\" for a quotation mark inside it, or put a comma after it.")
            }
            Some(next) if !is_boundary(next) => Err(NEVER_CLOSED),
            _ => Ok(length + 2),
        }
    }
}

/// The length of the comment that a text begins with. Such comments can hold others.
fn block_comment(text: &str) -> Result<usize, &'static str> {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let step = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        depth += step;
        at += if step == 0 { 1 } else { 2 };
        if depth == 0 {
            return Ok(at);
        }
    }
    Err("This comment is never closed. Put */ at its end.")
}

impl Iterator for Brackets<'_> {
    type Item = Result<Bracket, Unpaired>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let offset = self.offset + self.text[self.offset..].find(|letter| "()[]{}\"/\n".contains(letter))?;
            let rest = &self.text[offset..];
            let length = match rest.as_bytes() {
                [b'\n', after @ ..] => {
                    self.indent = after.iter().take_while(|letter| b" \t".contains(letter)).count();
                    Ok(1)
                }
                [b'"', ..] => self.quotation(offset),
                [b'/', b'/', ..] => Ok(rest.find('\n').unwrap_or(rest.len())),
                [b'/', b'*', ..] => block_comment(rest),
                [b'/', ..] | [] => Ok(1),
                &[letter, ..] => {
                    self.offset = offset + 1;
                    return Some(Ok(Bracket { offset, letter: letter.into(), indent: self.indent }));
                }
            };
            self.offset = length.map_or(self.text.len(), |length| offset + length);
            if rest.starts_with("//") || rest.starts_with("/*") {
                self.comments.push(offset..self.offset);
            }
            if let Err(message) = length {
                return Some(Err(Unpaired { offset, message: message.into() }));
            }
        }
    }
}
