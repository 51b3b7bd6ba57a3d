//! What a terrain costs to enter.

use std::num::NonZeroU8;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A file has the number, or the word `Impassable`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    HalfPoints(NonZeroU8),
    Impassable,
}

impl Cost {
    pub const IMPASSABLE: &str = "Impassable";

    pub fn half_points(self) -> Option<NonZeroU8> {
        if let Self::HalfPoints(halves) = self { Some(halves) } else { None }
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::HalfPoints(halves) => halves.serialize(writer),
            Self::Impassable => writer.serialize_unit_variant("Cost", 0, Self::IMPASSABLE),
        }
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(NumberOrWord)
    }
}

struct NumberOrWord;

const WANTED: &str = "a cost is a whole number from 1 to 255, or Impassable";

impl Visitor<'_> for NumberOrWord {
    type Value = Cost;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(WANTED)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Cost, E> {
        u8::try_from(number).ok().and_then(NonZeroU8::new).map(Cost::HalfPoints).ok_or_else(|| E::custom(WANTED))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Cost, E> {
        word.eq_ignore_ascii_case(Cost::IMPASSABLE).then_some(Cost::Impassable).ok_or_else(|| E::custom(WANTED))
    }
}
