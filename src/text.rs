//! Names and numbers as people type and read them.

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: letter case, spacing and how accents were typed make no difference.
pub fn fold(name: &str) -> String {
    tidy(name).to_lowercase().replace('’', "'")
}

/// Composes accents and reduces every run of white space to one space.
pub fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// The candidate most like `word`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = fold(word);
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = fold(candidate);
        (!candidate.starts_with(&word), strsim::damerau_levenshtein(&word, &candidate))
    })
}

/// A sentence that offers the nearest spelling, with a leading space; empty if there is nothing to offer.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|near| format!(" Did you mean \"{near}\"?")).unwrap_or_default()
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

/// "1 leg", "3 legs".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "A, B and C".
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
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
    fn the_nearest_spelling_prefers_a_name_that_was_only_cut_short() {
        assert_eq!(nearest("Farmakt", ["Eastville", "Farmarkt"]), Some("Farmarkt"));
        assert_eq!(nearest("East", ["West", "Eastville"]), Some("Eastville"));
    }

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!([thousands(999u32), thousands(1_234_567u32)], ["999", "1,234,567"]);
        assert_eq!([list(["A"]), list(["A", "B", "C"])], ["A", "A, B and C"]);
    }
}
