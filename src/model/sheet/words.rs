//! Splitting a line where it is not in quotes. A quote inside a quoted name is doubled.

use crate::text::tidy;

/// Word processors curl the quotes that people type.
const QUOTES: [char; 3] = ['"', '“', '”'];

pub fn split_unquoted(text: &str, separator: char) -> Vec<&str> {
    let mut quoted = false;
    let splits = |letter: char| {
        quoted ^= QUOTES.contains(&letter);
        letter == separator && !quoted
    };
    text.split(splits).collect()
}

/// At the first separator that is not in quotes.
pub fn split_outside_quotes(text: &str, separator: char) -> Option<(&str, &str)> {
    let first = split_unquoted(text, separator)[0];
    Some((first, text.get(first.len() + separator.len_utf8()..)?))
}

pub fn before_comment(line: &str) -> &str {
    split_unquoted(line, '#')[0]
}

/// With commas for its semicolons, and no full stop at its end.
pub fn plainly_punctuated(line: &str) -> String {
    split_unquoted(line.strip_suffix('.').unwrap_or(line), ';').join(",")
}

/// "Aue" of "to Aue".
pub fn after_to(object: &str) -> Option<String> {
    let (word, rest) = first_word(object);
    (word.eq_ignore_ascii_case("to") && !rest.is_empty()).then(|| unquoted(rest))
}

pub fn check_quotes(line: &str) -> Result<(), String> {
    if line.matches(QUOTES).count().is_multiple_of(2) {
        Ok(())
    } else {
        Err("A quotation mark is never closed. Put one at each end of the name.".into())
    }
}

pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

pub fn unquoted(text: &str) -> String {
    let Some(inner) = text.trim().strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)) else {
        return tidy(text);
    };
    let undoubled = |name: String, quote: &char| name.replace(&format!("{quote}{quote}"), &quote.to_string());
    tidy(&QUOTES.iter().fold(inner.to_owned(), undoubled))
}

pub fn quoted_if_needed(name: &str) -> String {
    if name.contains([',', ';', ':', '#']) || name.contains(QUOTES) {
        let doubled: String =
            name.chars().flat_map(|letter| [letter].repeat(1 + usize::from(QUOTES.contains(&letter)))).collect();
        format!("\"{doubled}\"")
    } else {
        name.to_owned()
    }
}
