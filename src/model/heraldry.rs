//! The colours and flags that sides and armies are known by.

use serde::{Deserialize, Serialize};

use super::options;

/// Red, green and blue. A file writes it as "#24508f".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let is_six_digits = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if is_six_digits => Ok(Self([red, green, blue])),
            _ => Err(format!("\"{text}\" is not a colour. Write six hexadecimal digits, as in \"#24508f\".")),
        }
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

options! {
    /// Stripes take one colour each. In the others the first is the field, and the rest lie on it in turn.
    #[derive(Default)]
    FlagPattern {
        #[default]
        Vertical "Vertical stripes",
        Horizontal "Horizontal stripes",
        Cross "Cross",
        Saltire "Saltire",
        Union "Cross on a saltire",
        Disc "Disc",
        Crescent "Crescent",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flag {
    #[serde(default)]
    pub pattern: FlagPattern,
    pub colours: Vec<Colour>,
}

impl Flag {
    pub const MOST_COLOURS: usize = 3;
}

/// What a scenario gives a side. The window has a stock of its own for those that it leaves out.
#[derive(Clone, Debug, Default)]
pub struct Heraldry {
    pub colour: Option<Colour>,
    pub flag: Option<Flag>,
}
