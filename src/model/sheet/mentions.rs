//! Changes to the names, hexes and dates in what follows an order's colon, which keep the rest as it was written.

use super::mission::plain;
use super::words::{
    after_to, first_word, plainly_punctuated, quoted_if_needed, split_outside_quotes, split_unquoted, unquoted,
};
use crate::map::Cell;
use crate::text::fold;

/// What a name stands for. Where it could be more than one of these, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Command,
    Character,
    Place,
}

const BEFORE_A_COMMAND: [&str; 9] = ["support", "lead", "under", "join", "embark", "escort", "load", "land", "command"];
const BEFORE_A_CHARACTER: [&str; 2] = ["enlist", "handover"];
const BEFORE_A_HEX: [&str; 13] = [
    "attack", "hold", "screen", "pursue", "march", "go", "straight", "sail", "blockade", "onward", "move", "company",
    "scout",
];
const BEFORE_A_TOWN: [&str; 11] =
    ["column", "send", "via", "then", "avoid", "piquets", "centre", "center", "place", "break", "mend"];
/// It can be followed by any of the three.
const ATTACH: &str = "attach";

/// One thing of a side's world, as its orders refer to it.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub named: Named,
    pub name: &'a str,
    /// Something that goes before it has the same name.
    pub overshadowed: bool,
}

impl Mention<'_> {
    fn is_in(self, clause: &str) -> bool {
        let (word, object) = (word_of(clause), parts(clause).1);
        let fits = match self.named {
            _ if word == ATTACH => !self.overshadowed,
            Named::Command => BEFORE_A_COMMAND.contains(&&*word),
            Named::Character => BEFORE_A_CHARACTER.contains(&&*word),
            Named::Place => BEFORE_A_HEX.contains(&&*word) || BEFORE_A_TOWN.contains(&&*word),
        };
        let is_its_name = |name: String| fold(&name).trim_end_matches('.') == fold(self.name).trim_end_matches('.');
        fits && !object.is_empty() && [unquoted(object)].into_iter().chain(after_to(object)).any(is_its_name)
    }

    pub fn occurs_in(self, clauses: &str) -> bool {
        split_unquoted(&plainly_punctuated(clauses), ',').into_iter().any(|clause| self.is_in(clause))
    }

    pub fn renamed_in(self, clauses: &str, new: &str) -> String {
        reworded(clauses, |clause| match clause {
            _ if self.is_in(clause) => Some(with_object(clause, &quoted_if_needed(new))),
            _ if self.named == Named::Command && word_of(clause) == "steps" => Some(self.renamed_in_steps(clause, new)),
            _ => Some(clause.into()),
        })
    }

    /// In "E(NAME)" and "D(NAME)".
    fn renamed_in_steps(self, clause: &str, new: &str) -> String {
        let rename = |part: &str| match split_outside_quotes(part, ')') {
            Some((name, rest)) if fold(&unquoted(name)) == fold(self.name) => {
                format!("{}){rest}", quoted_if_needed(new))
            }
            _ => part.into(),
        };
        split_unquoted(clause, '(').into_iter().map(rename).collect::<Vec<_>>().join("(")
    }

    /// Without the clauses that name it. With the ships go the clauses about the landing.
    pub fn struck_from(self, clauses: &str) -> String {
        let mut unshipped = false;
        reworded(clauses, |clause| {
            let word = word_of(clause);
            unshipped |= word == "embark" && self.is_in(clause);
            let follows_a_landing = unshipped && ["onward", "then", "all"].contains(&&*word);
            (!self.is_in(clause) && !follows_a_landing).then(|| clause.into())
        })
    }

    /// For a town that is no more: its hex wherever a hex will do.
    pub fn razed_in(self, clauses: &str, hex: Cell) -> String {
        reworded(clauses, |clause| match word_of(clause).as_str() {
            _ if !self.is_in(clause) => Some(clause.into()),
            "via" | "then" | "avoid" | "piquets" | "centre" | "center" | "place" | "break" | "mend" => None,
            _ => Some(with_object(clause, &hex.to_string())),
        })
    }
}

/// The names that could each mean a command, a character or a place.
pub fn open_names_in(clauses: &str) -> impl Iterator<Item = String> {
    let attachments = split_unquoted(clauses, ',').into_iter().filter(|clause| word_of(clause) == ATTACH);
    attachments.map(|clause| unquoted(parts(clause).1))
}

/// With the date of its `from` clause changed.
pub fn redated_in(clauses: &str, redate: impl Fn(&str) -> Option<String>) -> String {
    with_objects(clauses, |word, date| (word == "from").then(|| redate(date)).flatten())
}

/// With every place that is given by its hex moved.
pub fn moved_in(clauses: &str, moved: impl Fn(Cell) -> Cell) -> String {
    with_objects(clauses, |word, hex| hex.parse().ok().filter(|_| word != "odds").map(|hex| moved(hex).to_string()))
}

fn with_objects(clauses: &str, change: impl Fn(&str, &str) -> Option<String>) -> String {
    reworded(clauses, |clause| {
        let object = parts(clause).1;
        let changed = change(&word_of(clause), &after_to(object).unwrap_or_else(|| unquoted(object)));
        Some(changed.map_or_else(|| clause.into(), |object| with_object(clause, &object)))
    })
}

/// A clause that is changed to None is left out.
fn reworded(clauses: &str, change: impl FnMut(&str) -> Option<String>) -> String {
    let plain = plainly_punctuated(clauses);
    let text = split_unquoted(&plain, ',').into_iter().filter_map(change).collect::<Vec<_>>().join(",");
    if text == plain { clauses.into() } else { text.trim_start().into() }
}

/// What it begins with, and its object. A task begins with two words.
fn parts(clause: &str) -> (&str, &str) {
    let (word, rest) = first_word(clause);
    let object = if fold(word) == "task" { first_word(rest).1 } else { rest };
    (clause.trim()[..clause.trim().len() - object.len()].trim_end(), object)
}

/// For a task, its kind.
fn word_of(clause: &str) -> String {
    plain(&fold(parts(clause).0.split_whitespace().last().unwrap_or_default())).into()
}

fn with_object(clause: &str, object: &str) -> String {
    let indent = &clause[..clause.len() - clause.trim_start().len()];
    format!("{indent}{} {object}", parts(clause).0)
}
