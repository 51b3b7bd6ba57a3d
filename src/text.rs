//! Names and numbers as people type and read them.

pub mod glyphs;
mod spellings;

pub use spellings::Spellings;
use unicode_normalization::UnicodeNormalization;

/// Beyond this many wrong letters it is another name.
const MOST_SLIPS: usize = 3;
/// Of one file. Each may be compared with every name there is, for its likely spelling.
pub const MOST_MISTAKES: usize = 50;

/// The form in which names are compared: letter case, spacing and how accents were typed make no difference.
pub fn fold(name: &str) -> String {
    let mut name = tidy(name);
    name.make_ascii_lowercase();
    if name.is_ascii() { name } else { name.to_lowercase().replace('’', "'") }
}

/// Composes accents, reduces every run of white space to one space, and makes control characters harmless.
pub fn tidy(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.bytes().all(|letter| matches!(letter, b' '..=b'~')) { name } else { printable(&name).nfc().collect() }
}

/// With a symbol in the place of each character that a terminal would take for an instruction, such as ␛ for an escape.
pub fn printable(text: &str) -> String {
    let symbol = |letter: char| match u32::from(letter) {
        _ if !letter.is_control() || matches!(letter, '\n' | '\t') => letter,
        code @ ..0x20 => char::from_u32(0x2400 + code).unwrap_or(letter),
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(symbol).collect()
}

/// Any of Unicode's.
pub fn is_line_end(letter: char) -> bool {
    matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// With an empty one last, if the text ends in a line end.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(is_line_end))
}

/// A whole number, with or without a mark between its thousands: 1763, 1,763, 1.763, 1 763 or 1'763.
pub fn whole_number(typed: &str) -> Option<i64> {
    let typed = tidy(typed).replace('−', "-");
    let digits = typed.strip_prefix(['-', '+']).unwrap_or(&typed);
    let Some(mark) = digits.chars().find(|letter| ",. '’_".contains(*letter)) else { return typed.parse().ok() };
    let (first, rest) = digits.split_once(mark)?;
    let is_grouped =
        (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(mark).all(|group| group.len() == 3);
    typed.replace(mark, "").parse().ok().filter(|_| is_grouped)
}

/// The candidate most like `word`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = fold(word);
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = fold(candidate);
        (!candidate.starts_with(&word), strsim::damerau_levenshtein(&word, &candidate))
    })
}

/// The candidate that `word` is likely a slip for: a few letters out, cut short, or with a word too many.
fn meant<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(word);
    let is_like = |candidate: &&str| {
        let candidate = fold(candidate);
        let (letters, its_letters) = (typed.chars().count(), candidate.chars().count());
        let slips = (2 * letters.max(its_letters) / 5).min(MOST_SLIPS);
        letters > 1 && candidate.starts_with(&typed)
            || typed.strip_prefix(&candidate).is_some_and(|rest| rest.starts_with(' '))
            || letters.abs_diff(its_letters) <= slips && strsim::damerau_levenshtein(&typed, &candidate) <= slips
    };
    nearest(word, candidates.into_iter().filter(is_like))
}

/// A sentence that offers the likely spelling, with a leading space; empty if no candidate is like the word.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    meant(word, candidates).map(|near| format!(" Did you mean \"{near}\"?")).unwrap_or_default()
}

/// The same, or else all the candidates, for where they are few.
pub fn likely_or_all<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    let hint = did_you_mean(word, candidates.iter().copied());
    if hint.is_empty() { format!(" Use one of: {}.", candidates.join(", ")) } else { hint }
}

/// "A, B and 3 more".
pub fn list_at_most(most: usize, names: impl IntoIterator<Item = String>) -> String {
    let mut names = names.into_iter();
    let named: Vec<String> = names.by_ref().take(most).collect();
    let more = names.count();
    list(named.into_iter().chain((more > 0).then(|| format!("{more} more"))))
}

pub fn thousands(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// Where there is little room: "300", "5.4k", "23k".
pub fn in_thousands(number: impl Into<u64>) -> String {
    let number = number.into();
    match (number + 50) / 100 {
        _ if number < 1000 => number.to_string(),
        hundreds @ ..100 if hundreds % 10 > 0 => format!("{}.{}k", hundreds / 10, hundreds % 10),
        _ => format!("{}k", (number + 500) / 1000),
    }
}

/// To the nearest whole number.
pub fn percent(part: usize, whole: usize) -> usize {
    (200 * part + whole) / (2 * whole.max(1))
}

/// "1 leg", "3 legs".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number as u64), if number == 1 { "" } else { "s" })
}

/// A chance: "once in 100", or "3 times in 100".
pub fn times_in_100(chance: impl Into<u32>) -> String {
    match chance.into() {
        1 => "once in 100".into(),
        times => format!("{times} times in 100"),
    }
}

/// "A, B and C".
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

pub fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_however_they_were_typed() {
        assert_eq!(fold(" BLU\u{308}CHER’s\u{a0} Corps\t"), fold("Blücher's corps"));
    }

    #[test]
    fn a_number_may_have_its_thousands_marked_but_no_fraction() {
        for typed in ["1763", " 1,763", "1.763", "1 763", "1\u{202f}763", "1'763", "+1763"] {
            assert_eq!(whole_number(typed), Some(1763), "{typed}");
        }
        assert_eq!(["-2", "1,234,567"].map(whole_number), [Some(-2), Some(1_234_567)]);
        assert_eq!(["1.5", "0.763", "1,76", "1,763.000", "1763,000", "many", ""].map(whole_number), [None; 7]);
    }

    #[test]
    fn the_nearest_spelling_prefers_a_name_that_was_only_cut_short() {
        assert_eq!(nearest("Farmakt", ["Eastville", "Farmarkt"]), Some("Farmarkt"));
        assert_eq!(nearest("East", ["West", "Eastville"]), Some("Eastville"));
    }

    #[test]
    fn only_a_name_like_the_one_typed_is_offered() {
        let offered = |word| meant(word, ["Westburg", "Sideton", "Red", "Wing HQ"]);
        assert_eq!(["Paris", "Green", "W", "", "Southampton"].map(offered), [None; 5]);
        assert_eq!(
            ["wesbtrug", "Wing", "Sideton Bridge", "Rde"].map(offered),
            ["Westburg", "Wing HQ", "Sideton", "Red"].map(Some)
        );
        assert_eq!(likely_or_all("fly", ["march", "hold"]), " Use one of: march, hold.");
    }

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!([thousands(999u32), thousands(1_234_567u32)], ["999", "1,234,567"]);
        assert_eq!([999u32, 1000, 5449, 9960, 23_500].map(in_thousands), ["999", "1k", "5.4k", "10k", "24k"]);
        assert_eq!([percent(2, 3), percent(1, 3), percent(1, 40), percent(0, 0)], [67, 33, 3, 0]);
        assert_eq!([list(["A"]), list(["A", "B", "C"])], ["A", "A, B and C"]);
    }
}
