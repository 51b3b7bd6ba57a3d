//! Getting a text to parse. Slips with an obvious mend are reported and mended, so that checking can go on.

use ron2::ast::parse_document;
use ron2::error::ErrorKind;

use super::pairs::{self, Unpaired};
use crate::scenario::Problem;

const CURLY: [char; 3] = ['“', '”', '„'];
const MOST_MENDS: usize = 100;

/// The text as RON knows it: one letter for one, so that lines and columns stay true.
pub fn plain(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\r' => '\n',
        _ if letter.is_whitespace() && !letter.is_ascii() => ' ',
        _ => letter,
    };
    text.replace("\r\n", "\n").chars().map(plain).collect()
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
        let comma = || add_comma(text, &fault).filter(|mend| !reached && gets_farther(mend));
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
    Some((
        mended,
        Problem::error_at(
            Lines::of(text).position(first),
            "This line has curly quotation marks. Use straight ones: \".",
        ),
    ))
}

fn add_comma(text: &str, fault: &Fault) -> Option<(String, Problem)> {
    let (before, after) = (text[..fault.offset].strip_suffix([' ', '\t'])?, &text[fault.offset..]);
    Some((format!("{before},{after}"), Problem::error_at(fault.position, "A comma is missing before this. Add one.")))
}
