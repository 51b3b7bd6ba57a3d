//! Reads a save of format 1 as one of today's. No other code knows how that format was laid out.

use std::collections::BTreeMap;

use serde_json::Result;
use serde_json::value::{RawValue, to_raw_value};

use super::Contents;

/// They stood among an order's other fields, and among those of a command's orders in force.
const INSTRUCTIONS: [&str; 9] =
    ["stance", "odds", "formation", "alliance", "reaction", "city", "garrison", "sea_stance", "sea_formation"];
/// Only those two kinds of object have a field of one of these names.
const MARKS: [&str; 2] = ["verb", "in_tray"];

pub fn read(game: &RawValue) -> Result<Contents<'static>> {
    let mut contents: Contents = serde_json::from_str(with_instructions_gathered(game)?.get())?;
    contents.scenario.migrate();
    Ok(contents)
}

/// It works on text, since a tree of values would take twenty times the room.
fn with_instructions_gathered(json: &RawValue) -> Result<Box<RawValue>> {
    let text = json.get();
    if !MARKS.iter().any(|mark| text.contains(mark)) || text.starts_with('"') {
        return Ok(json.to_owned());
    }
    if text.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(text)?;
        return to_raw_value(&items.into_iter().map(with_instructions_gathered).collect::<Result<Vec<_>>>()?);
    }
    let old: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
    let has_instructions = MARKS.iter().any(|&mark| old.contains_key(mark));
    let (mut fields, mut instructions) = (BTreeMap::new(), BTreeMap::new());
    for (name, value) in old {
        if has_instructions && INSTRUCTIONS.contains(&name.as_str()) {
            instructions.insert(name, value);
        } else {
            fields.insert(name, with_instructions_gathered(value)?);
        }
    }
    if has_instructions {
        fields.insert("instructions".into(), to_raw_value(&instructions)?);
    }
    to_raw_value(&fields)
}
