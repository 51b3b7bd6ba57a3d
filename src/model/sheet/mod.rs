//! Orders as lines of text: `NAME: verb object, clause, clause`.

mod clause;
mod mentions;
mod mission;
mod names;
mod object;
mod staff;
mod task;
mod voyage;
mod words;
mod write;

pub use mentions::{Mention, Named, moved_in, open_names_in, redated_in};
pub use staff::Gathering;
pub use write::{clauses_of, line_of};

use super::{CommandId, Order, SideId, Theatre};
use crate::text::{MOST_MISTAKES, did_you_mean, fold, lines};
use names::{Who, named};
use words::{before_comment, split_unquoted, unquoted};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub line: usize,
    /// None before the first `turn` heading: for whichever turn comes next.
    pub turn: Option<u32>,
    pub order: Order,
}

/// A line for the staff planner.
#[derive(Clone, Debug, PartialEq)]
pub struct StaffRequest {
    pub line: usize,
    pub turn: Option<u32>,
    pub gathering: Gathering,
}

/// A sheet's orders, which it reads as a slice of, and beside them its lines for the staff.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    entries: Vec<Entry>,
    pub requests: Vec<StaffRequest>,
}

impl std::ops::Deref for Sheet {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        &self.entries
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct LineError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl LineError {
    /// In the form of a scenario's problems, which text editors can jump to.
    pub fn in_file(&self, file: &str) -> String {
        format!("{file}:{}:{}: error: {}", self.line, self.column, self.cause)
    }
}

/// Every line of a sheet that cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", .0.iter().map(LineError::to_string).collect::<Vec<_>>().join("\n"))]
pub struct SheetError(pub Vec<LineError>);

/// What is wrong with a line, and how many bytes before its end that begins. Counting from the end stays true as
/// the front of the line is read and cut off.
struct Slip {
    from_end: usize,
    cause: String,
}

impl From<String> for Slip {
    fn from(cause: String) -> Self {
        Self { from_end: usize::MAX, cause }
    }
}

pub fn read(theatre: &Theatre, text: &str) -> Result<Sheet, SheetError> {
    let (mut reader, mut errors) = (Reader { theatre, turn: None, side: None, sheet: Sheet::default() }, Vec::new());
    // Sheets that were joined end to end have a byte-order mark where each began.
    for (index, line) in lines(&text.replace('\u{feff}', "")).enumerate() {
        if errors.len() == MOST_MISTAKES {
            let cause = format!("The sheet was read no further, after {MOST_MISTAKES} mistakes. Mend those first.");
            errors.push(LineError { line: index + 1, column: 1, cause });
            break;
        }
        let line = before_comment(line).trim_end();
        if let Err(Slip { from_end, cause }) = as_typed(line.trim_start(), |line| reader.read(index + 1, line)) {
            let column = line[..line.len() - from_end.min(line.trim_start().len())].chars().count() + 1;
            errors.push(LineError { line: index + 1, column, cause });
        }
    }
    if errors.is_empty() { Ok(reader.sheet) } else { Err(SheetError(errors)) }
}

/// Reads a line as it stands, since a name may hold any mark. Failing that, it takes semicolons for commas and drops
/// a full stop at the end.
fn as_typed<T>(line: &str, mut read: impl FnMut(&str) -> Result<T, Slip>) -> Result<T, Slip> {
    read(line).or_else(|slip| match words::plainly_punctuated(line) {
        plain if plain == line => Err(slip),
        plain => read(&plain).map_err(|Slip { from_end, cause }| Slip {
            from_end: from_end.saturating_add(line.len() - plain.len()),
            cause,
        }),
    })
}

struct Reader<'a> {
    theatre: &'a Theatre,
    turn: Option<u32>,
    side: Option<SideId>,
    sheet: Sheet,
}

impl Reader<'_> {
    fn read(&mut self, number: usize, line: &str) -> Result<(), Slip> {
        let (word, rest) = words::first_word(line);
        // A heading may end in a colon, but one with anything after it is an order.
        let heading = split_unquoted(line, ':').iter().skip(1).all(|part| part.trim().is_empty());
        let rest = rest.trim_end_matches(':').trim();
        let is_like = |heading: &str| strsim::damerau_levenshtein(&fold(word), heading) <= 1;
        match fold(word).as_str() {
            "" => {}
            "turn" if heading => self.turn = Some(self.turn_number(rest)?),
            "side" if heading => self.side = Some(self.theatre.side_named(&unquoted(rest))?),
            _ if !line.contains(':') && (is_like("turn") || is_like("side")) => {
                return Err(format!("\"{word}\" begins no heading.{}", did_you_mean(word, ["turn", "side"])).into());
            }
            _ if let Some(gathering) = staff::gathering_in(self.theatre, Writer::Sheet(self.side), line) => {
                self.sheet.requests.push(StaffRequest { line: number, turn: self.turn, gathering: gathering? });
            }
            _ => {
                let order = order_in(self.theatre, Writer::Sheet(self.side), line)?;
                self.sheet.entries.push(Entry { line: number, turn: self.turn, order });
            }
        }
        Ok(())
    }

    fn turn_number(&self, text: &str) -> Result<u32, String> {
        let last = self.theatre.calendar.last_turn;
        let turn = text.parse().ok().filter(|turn| (1..=last).contains(turn));
        turn.ok_or_else(|| format!("\"{text}\" is not a turn of this game. Write a number from 1 to {last}."))
    }
}

/// Whose commands a line may name.
#[derive(Clone, Copy)]
pub enum Writer {
    /// Any side's; the last `side` heading settles a shared name.
    Sheet(Option<SideId>),
    /// One side's only, so that no spelling hint names an enemy.
    Player(SideId),
}

pub fn read_line(theatre: &Theatre, writer: Writer, line: &str) -> Result<Order, String> {
    as_typed(before_comment(line).trim(), |line| order_in(theatre, writer, line)).map_err(|slip| slip.cause)
}

/// None if the line is not for the staff planner.
pub fn read_gathering(theatre: &Theatre, writer: Writer, line: &str) -> Option<Result<Gathering, String>> {
    let read = |line: &str| staff::gathering_in(theatre, writer, line).transpose();
    as_typed(before_comment(line).trim(), read).map_err(|slip| slip.cause).transpose()
}

fn order_in(theatre: &Theatre, writer: Writer, line: &str) -> Result<Order, Slip> {
    words::check_quotes(line)?;
    let (name, clauses) = words::split_outside_quotes(line, ':').ok_or_else(|| {
        format!("\"{line}\" has no colon. Write the command's name, a colon and the order, as in \"NAME: march TOWN\".")
    })?;
    // A leader may share his name with his command, so the order's first word tells which is meant.
    let (name, verb) = (unquoted(name), fold(words::first_word(split_unquoted(clauses, ',')[0]).0));
    let is_a_mission = mission::WORDS.contains(&mission::plain(&verb));
    let kinds = if is_a_mission { [Who::Character, Who::Command] } else { [Who::Command, Who::Character] };
    clause::read_clauses(theatre, named(theatre, writer, &kinds, &name)?, clauses)
}

/// What follows the colon, for a command already known.
pub fn read_order(theatre: &Theatre, command: CommandId, clauses: &str) -> Result<Order, String> {
    words::check_quotes(clauses)?;
    as_typed(clauses.trim_end(), |clauses| clause::read_clauses(theatre, command, clauses)).map_err(|slip| slip.cause)
}
