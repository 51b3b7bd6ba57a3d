//! Bytes as text. Code pages cannot be told apart, so nothing is guessed.

use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

pub type Encoding = &'static encoding_rs::Encoding;

#[derive(Debug, PartialEq)]
pub enum NotText {
    Encoding { tried: Encoding, line: usize, column: usize },
    RichText,
}

impl NotText {
    /// `flag` is the one that names this file's encoding on the command line.
    pub fn in_file(&self, file: &Path, flag: &str) -> String {
        let file = file.display();
        match self {
            Self::Encoding { tried, line, column } => format!(
                "{file}:{line}:{column}: error: This is not {} text. Save the file as UTF-8, or name its encoding, \
                 as in \"{flag} windows-1252\". If only the letter here was pasted in wrongly, type it again, \
                 or read past it with \"{flag} utf-8\".",
                tried.name()
            ),
            Self::RichText => format!("{file}:1:1: error: This file is rich text (RTF). Save it as plain text."),
        }
    }
}

pub fn encoding_named(label: &str) -> Result<Encoding, String> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| "It is not an encoding. Write one such as windows-1252, windows-1250 or utf-16le.".into())
}

/// By its byte-order mark, or else in the encoding that was named, or else as UTF-8. To name UTF-8 is to ask that
/// damaged letters be read past.
pub fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<String, NotText> {
    let (text, tried, malformed) = named.unwrap_or(UTF_8).decode(bytes);
    // No text has a null in it, but UTF-16 with no mark is full of them and would pass for UTF-8.
    let is_strict = malformed && named != Some(UTF_8);
    let is_bad = |letter| is_strict && letter == char::REPLACEMENT_CHARACTER || named.is_none() && letter == '\0';
    if text.starts_with("{\\rtf") {
        Err(NotText::RichText)
    } else if let Some(at) = text.find(is_bad) {
        let before: Vec<&str> = crate::text::lines(&text[..at]).collect();
        let column = before.last().map_or(0, |line| line.chars().count()) + 1;
        Err(NotText::Encoding { tried, line: before.len(), column })
    } else {
        Ok(text.into_owned())
    }
}

/// In the form that the byte-order mark of `original` names, or else as UTF-8.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding_rs::Encoding::for_bom(original) {
        Some((wide, _)) if wide == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some((wide, _)) if wide == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Some(_) => marked.into(),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1252};

    use super::*;

    fn wide(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn a_mark_decides_and_then_the_encoding_that_was_named() {
        for bytes in ["\u{feff}Liège".into(), wide("\u{feff}Liège")] {
            assert_eq!([None, Some(WINDOWS_1250)].map(|named| decode(&bytes, named).unwrap()), ["Liège"; 2]);
        }
        assert_eq!(decode(b"Li\xe8ge", Some(WINDOWS_1252)).unwrap(), "Liège");
        assert_eq!(decode(b"\xa3\xf3d\x9f", Some(WINDOWS_1250)).unwrap(), "Łódź");
        assert_eq!(decode(&wide("Aue"), Some(UTF_16LE)).unwrap(), "Aue");
    }

    #[test]
    fn what_is_not_utf_8_is_refused_with_its_place() {
        let at = |line, column| Err(NotText::Encoding { tried: UTF_8, line, column });
        assert_eq!(decode(b"Li\xc3\xa8ge\r\n\r// \x92", None), at(3, 4));
        assert_eq!(decode(&wide("Aue"), None), at(1, 2));
        assert_eq!(decode(b"{\\rtf1\\ansi Scenario(", None), Err(NotText::RichText));
    }
}
