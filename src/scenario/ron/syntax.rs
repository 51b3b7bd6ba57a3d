//! Getting a text to parse. Slips with an obvious mend are reported and mended, so that checking can go on.

use ron2::ast::{Expr, parse_document};
use ron2::error::ErrorKind;

use super::pairs::{self, Unpaired};
use crate::scenario::Problem;
use crate::text::is_line_end;

const CURLY: [char; 3] = ['“', '”', '„'];
const MOST_MENDS: usize = 100;

/// The text as RON knows it: one letter for one, so that lines and columns stay true.
pub fn plain(text: &str) -> String {
    text.replace("\r\n", "\n").chars().map(plain_letters(text)).collect()
}

/// The same with every byte offset unchanged instead.
pub fn plain_at_same_offsets(text: &str) -> String {
    let (plain_letter, mut plain) = (plain_letters(text), String::with_capacity(text.len()));
    for letter in text.chars() {
        let stand_in = plain_letter(letter);
        plain.extend(std::iter::repeat_n(stand_in, letter.len_utf8() / stand_in.len_utf8()));
    }
    plain
}

fn plain_letters(text: &str) -> impl Fn(char) -> char + use<> {
    let odd_ends_are_spaces = first_odd_line_end(text).is_some();
    move |letter| plain_letter(letter, odd_ends_are_spaces)
}

fn plain_letter(letter: char, odd_ends_are_spaces: bool) -> char {
    match letter {
        _ if is_line_end(letter) && !(odd_ends_are_spaces && is_odd_line_end(letter)) => '\n',
        _ if letter.is_whitespace() && !letter.is_ascii() || letter == '\u{feff}' => ' ',
        _ => letter,
    }
}

fn is_odd_line_end(letter: char) -> bool {
    is_line_end(letter) && !matches!(letter, '\n' | '\r')
}

/// Only in a text of format 1, in which nothing but a line feed or a return ended a comment.
pub fn first_odd_line_end(text: &str) -> Option<(usize, usize)> {
    let before = text[..text.find(is_odd_line_end)?].replace("\r\n", "\n").replace('\r', "\n");
    let spaced: String = text.chars().map(|letter| plain_letter(letter, true)).collect();
    let is_format_1 =
        pairs::too_deep(&spaced).is_none() && stated_format(parse_document(&spaced).ok()?.value.as_ref()?)?.0 == 1;
    is_format_1.then(|| Lines::of(&before).position(before.len()))
}

/// With its offset.
pub fn stated_format(top: &Expr) -> Option<(u32, usize)> {
    let Expr::Number(number) = &super::field(top, "format")?.value else { return None };
    Some((number.raw.parse().ok()?, number.span.start_offset))
}

/// Turns byte offsets into lines and columns, both from 1.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, starts: std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect() }
    }

    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.starts.partition_point(|&start| start <= offset);
        (line, self.text.get(self.starts[line - 1]..offset).map_or(0, |before| before.chars().count()) + 1)
    }
}

struct Fault {
    offset: usize,
    position: (usize, usize),
    /// The cause, then the likely mend.
    message: String,
}

fn first_fault(text: &str) -> Option<Fault> {
    let error = parse_document(text).err()?;
    let offset = text.floor_char_boundary(error.span().start_offset);
    let message = match (error.kind(), text[offset..].trim_start().chars().next()) {
        (ErrorKind::InvalidEscape(_), _) => "A backslash here begins no escape. Write \\\\ for one in a text.".into(),
        _ if let Some(number) = grouped_number(text, offset) => {
            let plain: String = number.matches(|letter: char| letter.is_ascii_digit()).collect();
            format!("A number has no marks between its thousands. Write {plain} for {number}.")
        }
        (_, None) => "The file ends too soon. Check that all of it was copied.".into(),
        (_, Some('\'' | '‘' | '’')) => "Text goes in double quotation marks. Write \" at each end.".into(),
        (_, Some('=')) => "A field's name is followed by a colon. Write : for this =.".into(),
        (_, Some(';')) => "Fields and items are parted by commas. Write , for this ;.".into(),
        (_, Some('#')) => "A comment begins with //. Write that for this #.".into(),
        (_, Some(_)) => {
            let word: String = text[offset..].split_whitespace().next().unwrap_or_default().chars().take(24).collect();
            format!(
                "{word:?} does not belong here. Remove it, or add the comma, colon or bracket that it should follow."
            )
        }
    };
    Some(Fault { offset, position: Lines::of(text).position(offset), message })
}

/// A number such as 1,200 that the parser has stumbled in.
fn grouped_number(text: &str, offset: usize) -> Option<&str> {
    let is_other = |letter: char| !letter.is_ascii_digit() && !", '’".contains(letter);
    let start = text[..offset].trim_end_matches(|letter| !is_other(letter)).len();
    let end = text[offset..].find(is_other).map_or(text.len(), |length| offset + length);
    let number = text[start..end].trim_matches([',', ' ']);
    let is_a_value = text[..start].ends_with(':') && number.parse::<u64>().is_err();
    (is_a_value && crate::text::whole_number(number).is_some()).then_some(number)
}

/// Returns whether the text parses, as it is or once mended.
pub fn mend(text: &mut String, problems: &mut Vec<Problem>) -> bool {
    let placed =
        |text: &str, Unpaired { offset, message }| Problem::error_at(Lines::of(text).position(offset), message);
    if let Some(bracket) = pairs::too_deep(text) {
        problems.push(placed(text, bracket));
        return false;
    }
    for _ in 0..MOST_MENDS {
        let Some(fault) = first_fault(text) else { return true };
        let gets_farther = |(mended, _): &(String, Problem)| {
            first_fault(mended).is_none_or(|next| next.position > (fault.position.0, fault.position.1 + 1))
        };
        // One that is unpaired on a later line has not been reached yet, so it is not the cause.
        let unpaired = pairs::first_unpaired(text).map(|unpaired| placed(text, unpaired));
        let reached = unpaired.as_ref().is_some_and(|unpaired| unpaired.position < Some((fault.position.0 + 1, 0)));
        let is_in_a_number = grouped_number(text, fault.offset).is_some();
        let comma = || add_comma(text, &fault).filter(|mend| !reached && !is_in_a_number && gets_farther(mend));
        let Some((mended, problem)) = straighten(text, &fault).filter(gets_farther).or_else(comma) else {
            problems.extend((!reached).then(|| Problem::error_at(fault.position, fault.message)));
            problems.extend(unpaired);
            break;
        };
        *text = mended;
        problems.push(problem);
    }
    false
}

/// On the last line with curly quotes up to the fault: one that closes a string is noticed only some way on.
fn straighten(text: &str, fault: &Fault) -> Option<(String, Problem)> {
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |length| from + length);
    let last = text[..line_end(fault.offset)].rfind(CURLY)?;
    let line = text[..last].rfind('\n').map_or(0, |at| at + 1)..line_end(last);
    let first = line.start + text[line.clone()].find(CURLY)?;
    let mended = [&text[..line.start], &text[line.clone()].replace(CURLY, "\""), &text[line.end..]].concat();
    let message = "This line has curly quotation marks. Use straight ones: \".";
    Some((mended, Problem::error_at(Lines::of(text).position(first), message)))
}

fn add_comma(text: &str, fault: &Fault) -> Option<(String, Problem)> {
    let (before, after) = (text[..fault.offset].strip_suffix([' ', '\t'])?, &text[fault.offset..]);
    Some((format!("{before},{after}"), Problem::error_at(fault.position, "A comma is missing before this. Add one.")))
}
