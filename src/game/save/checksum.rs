//! Hashes of game data, and the form of JSON that a save's checksum is taken over.

use std::fmt;
use std::io::{BufWriter, Write};
use std::ops::Range;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

pub fn digest(value: &impl Serialize) -> String {
    // A great campaign's state is tens of megabytes of JSON, so it is hashed as it is written.
    let mut hash = Hashing(Xxh3::new());
    serde_json::to_writer(BufWriter::new(&mut hash), value).expect("the state holds only what JSON can write");
    format!("{:016x}", hash.0.digest())
}

struct Hashing(Xxh3);

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Any JSON, written again with no spaces and its keys in order. It is made as the JSON is read, since a tree of
/// values would take twenty times the room.
pub struct SortedJson(pub Vec<u8>);

impl SortedJson {
    pub fn checksum(&self) -> String {
        format!("{:016x}", xxh3_64(&self.0))
    }
}

impl<'de> Deserialize<'de> for SortedJson {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let mut json = Vec::new();
        CopyTo(&mut json).deserialize(reader)?;
        Ok(Self(json))
    }
}

struct CopyTo<'a>(&'a mut Vec<u8>);

impl CopyTo<'_> {
    fn scalar<E: de::Error>(self, value: impl Serialize) -> Result<(), E> {
        serde_json::to_writer(self.0, &value).map_err(E::custom)
    }

    /// In the place of the last comma.
    fn close(self, bracket: u8) {
        self.0.pop_if(|last| *last == b',');
        self.0.push(bracket);
    }
}

impl<'de> DeserializeSeed<'de> for CopyTo<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for CopyTo<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scalar(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.push(b'[');
        while items.next_element_seed(CopyTo(self.0))?.is_some() {
            self.0.push(b',');
        }
        self.close(b']');
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.0.push(b'{');
        let (start, mut copied) = (self.0.len(), Vec::<(String, Range<usize>)>::new());
        while let Some(key) = fields.next_key::<String>()? {
            let from = self.0.len() - start;
            CopyTo(self.0).scalar(&key)?;
            self.0.push(b':');
            fields.next_value_seed(CopyTo(self.0))?;
            self.0.push(b',');
            copied.push((key, from..self.0.len() - start));
        }
        if !copied.is_sorted_by_key(|(key, _)| key) {
            copied.sort_by(|(one, _), (other, _)| one.cmp(other));
            let unsorted = self.0.split_off(start);
            copied.into_iter().for_each(|(_, field)| self.0.extend_from_slice(&unsorted[field]));
        }
        self.close(b'}');
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_escapes_and_the_order_of_keys_make_no_difference() {
        let json = r#"{"b": [1, -2, 0.5, {}, []], "a": {"z": null, "y": "Li\u00e8ge,"}, "10": true, "9": ","}"#;
        let sorted: SortedJson = serde_json::from_str(json).unwrap();
        let wanted = r#"{"10":true,"9":",","a":{"y":"Liège,","z":null},"b":[1,-2,0.5,{},[]]}"#;
        assert_eq!(String::from_utf8(sorted.0).unwrap(), wanted);
    }
}
