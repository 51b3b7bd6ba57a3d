//! Fits a Tiled file for the `tiled` crate, in one pass and without recursion.
//!
//! The crate trusts sizes and nesting, so they are checked here. It insists on attributes that older files lack, has no
//! XML tile data, and does not tell a tileset's first id. What an import never looks at is left out, so that it cannot
//! be the reason for a refusal.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use crate::scenario::WIDEST;
use crate::text::thousands;

/// Elements within elements.
const DEEPEST: usize = 100;
const MOST_TILESETS: usize = 1000;
/// On all layers together.
const MOST_TILES: usize = 32 * WIDEST * WIDEST;
/// The crate keeps at least so many tiles for each chunk.
const LEAST_CHUNK: usize = 256;
const FARTHEST_CHUNK: i32 = 100_000_000;

/// For each element, the attributes that the crate must have.
const DEFAULTS: [(&str, &[(&str, &str)]); 7] = [
    ("map", &[("version", "1"), ("orientation", "orthogonal"), ("width", "0"), ("height", "0")]),
    ("map", &[("tilewidth", "1"), ("tileheight", "1")]),
    ("tileset", &[("firstgid", "1"), ("tilewidth", "1"), ("tileheight", "1")]),
    ("image", &[("source", ""), ("width", "0"), ("height", "0")]),
    ("wangset", &[("name", ""), ("type", "mixed"), ("tile", "-1")]),
    ("wangcolor", &[("name", ""), ("color", "#000000"), ("tile", "-1"), ("probability", "1")]),
    ("chunk", &[("x", "0"), ("y", "0")]),
];

#[derive(Default)]
pub struct Prepared {
    pub xml: String,
    /// The name of the outermost element.
    pub root: String,
    /// The global id of each tileset's first tile, in the crate's order.
    pub first_ids: Vec<u32>,
    tiles: usize,
    /// The elements that have begun and not ended, the outermost first.
    open: Vec<Element>,
}

struct Element {
    tag: String,
    attributes: BTreeMap<String, String>,
    text: String,
    is_kept: bool,
}

pub fn prepare(xml: &str) -> Result<Prepared, String> {
    let (mut reader, mut prepared) = (quick_xml::Reader::from_str(xml), Prepared::default());
    reader.expand_empty_elements(true);
    loop {
        match reader.read_event().map_err(not_tmx)? {
            Event::Start(start) => prepared.begin(Element::of(&start).map_err(not_tmx)?)?,
            Event::Text(text) => prepared.add_text(&text.unescape().map_err(not_tmx)?),
            Event::CData(text) => prepared.add_text(&String::from_utf8_lossy(&text)),
            Event::End(_) => {
                prepared.end()?;
                if prepared.open.is_empty() {
                    return Ok(prepared);
                }
            }
            Event::Eof if prepared.root.is_empty() => return Err(not_tmx("it is not XML")),
            Event::Eof => return Err(not_tmx("it is cut short")),
            _ => {}
        }
    }
}

pub fn not_tmx(cause: impl std::fmt::Display) -> String {
    format!("This is not a TMX file ({cause}). In Tiled, save the map as .tmx.")
}

impl Element {
    fn of(start: &BytesStart) -> Result<Self, quick_xml::Error> {
        let local = |name: QName| String::from_utf8_lossy(name.0).rsplit(':').next().unwrap_or_default().to_owned();
        let mut attributes = BTreeMap::new();
        // The check for a repeated attribute takes quadratic time.
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            attributes.insert(local(attribute.key), attribute.unescape_value()?.trim().to_owned());
        }
        Ok(Self { tag: local(start.name()), attributes, text: String::new(), is_kept: true })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    fn set(&mut self, name: &str, value: &str) {
        self.attributes.insert(name.into(), value.into());
    }

    fn is_wanted_in(&self, parent: &str) -> bool {
        match self.tag.as_str() {
            "imagelayer" | "animation" => false,
            "tileset" => matches!(parent, "map" | "template"),
            // A tile's collision shapes.
            "objectgroup" => parent != "tile",
            "image" => parent == "tile",
            "data" => parent == "layer",
            "chunk" => parent == "data",
            "tile" => parent == "tileset" && self.get("id").is_some(),
            "properties" => matches!(parent, "tile" | "property" | "item"),
            "property" | "item" => {
                self.get("type").is_none_or(|kind| ["string", "bool", "class", "list"].contains(&kind))
            }
            // Before Tiled 1.5 this was one number.
            "wangtile" => self.get("wangid").is_some_and(|colours| colours.split(',').count() == 8),
            _ => true,
        }
    }

    fn tag_and_attributes(&self) -> String {
        let attribute = |(name, value): (&String, &String)| format!(" {name}=\"{}\"", escape(value));
        self.tag.clone() + &self.attributes.iter().map(attribute).collect::<String>()
    }
}

impl Prepared {
    fn begin(&mut self, mut element: Element) -> Result<(), String> {
        if self.open.len() == DEEPEST {
            return Err(format!(
                "It has groups or other elements over {DEEPEST} deep, which is the most. Flatten them."
            ));
        }
        match self.open.last_mut() {
            None => self.root.clone_from(&element.tag),
            Some(parent) => {
                element.is_kept = parent.is_kept && element.is_wanted_in(&parent.tag);
                if element.tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk") {
                    let _ = write!(parent.text, "{},", element.get("gid").unwrap_or("0"));
                }
            }
        }
        if element.is_kept {
            self.complete(&mut element)?;
            // The crate reads nothing within a reference to a tileset, not even an end tag.
            let is_reference = element.tag == "tileset" && element.get("source").is_some();
            let _ = write!(self.xml, "<{}{}>", element.tag_and_attributes(), if is_reference { "/" } else { "" });
            element.is_kept = !is_reference;
        }
        if element.tag == "map" && self.open.is_empty() {
            // The crate takes a tile of no tileset for no tile at all.
            self.xml += r#"<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#;
            self.first_ids.push(1);
        }
        self.open.push(element);
        Ok(())
    }

    fn complete(&mut self, element: &mut Element) -> Result<(), String> {
        let defaults = DEFAULTS.iter().filter(|(tag, _)| *tag == element.tag).flat_map(|(_, defaults)| *defaults);
        for &(name, value) in defaults {
            element.attributes.entry(name.into()).or_insert_with(|| value.into());
        }
        match element.tag.as_str() {
            "tileset" => {
                self.first_ids.push(element.get("firstgid").and_then(|id| id.parse().ok()).unwrap_or(1));
                if self.first_ids.len() > MOST_TILESETS + 1 {
                    return Err(format!("It has over {MOST_TILESETS} tilesets, which is the most. Remove some."));
                }
                // The crate sets memory aside by the count, and takes a tileset without one for a reference to a file.
                element.attributes.remove("tilecount");
                if element.get("source").is_none() {
                    element.set("tilecount", "0");
                    element.set("columns", "0");
                }
            }
            "layer" | "chunk" => {
                for name in ["width", "height"] {
                    let size = element.get(name).or_else(|| self.open.first()?.get(name)).unwrap_or("0").to_owned();
                    element.set(name, &size);
                }
            }
            "data" => {
                element.attributes.retain(|_, value| !value.is_empty());
                element.attributes.entry("encoding".into()).or_insert_with(|| "csv".into());
            }
            // Templates that named each other would be read without end.
            "object" if self.root == "template" => drop(element.attributes.remove("template")),
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut().filter(|element| element.is_kept) {
            element.text += text;
        }
    }

    fn end(&mut self) -> Result<(), String> {
        let Some(mut element) = self.open.pop().filter(|element| element.is_kept) else { return Ok(()) };
        let is_infinite = self.open.first().is_some_and(|map| map.get("infinite") == Some("1"));
        if element.tag == if is_infinite { "chunk" } else { "data" } {
            element.text.retain(|letter| !letter.is_whitespace());
            element.text.truncate(element.text.trim_end_matches(',').len());
            self.check_tiles(&element).map_err(|cause| {
                let layer = self.open.iter().rfind(|open| open.tag == "layer").and_then(|layer| layer.get("name"));
                format!("The layer \"{}\" cannot be read: {cause}. Save the map again from Tiled.", layer.unwrap_or(""))
            })?;
            if self.tiles > MOST_TILES {
                let most = thousands(MOST_TILES as u64);
                return Err(format!("Its layers have room for over {most} tiles, which is the most. Merge some."));
            }
        }
        let _ = write!(self.xml, "{}</{}>", escape(element.text.trim()), element.tag);
        Ok(())
    }

    /// That a finite layer's data, or a chunk, has as many tiles as it should.
    fn check_tiles(&mut self, block: &Element) -> Result<(), String> {
        let parent = self.open.last().ok_or("it is in no map")?;
        let (data, sized) = if block.tag == "chunk" { (parent, block) } else { (block, parent) };
        let size = |name| {
            let size = sized.get(name).and_then(|size| size.parse().ok());
            size.filter(|size| (1..=WIDEST).contains(size)).ok_or(format!("its {name} is missing or above {WIDEST}"))
        };
        let (width, height) = (size("width")?, size("height")?);
        let mut corner = ["x", "y"].into_iter().filter_map(|name| block.get(name)?.parse::<i32>().ok());
        if corner.any(|at| !(-FARTHEST_CHUNK..=FARTHEST_CHUNK).contains(&at)) {
            return Err("a chunk of it lies too far out".into());
        }
        let tiles = count_tiles(data, &block.text, width * height)?;
        if tiles != width * height {
            return Err(format!("it has {tiles} tiles where {width} × {height} belong"));
        }
        // A thin chunk may lie across many of the crate's own.
        self.tiles += if block.tag == "chunk" { width.div_ceil(16) * height.div_ceil(16) * LEAST_CHUNK } else { tiles };
        Ok(())
    }
}

/// Packed data is unpacked no further than one tile past those `expected`.
fn count_tiles(data: &Element, text: &str, expected: usize) -> Result<usize, String> {
    match data.get("encoding").unwrap_or_default() {
        "csv" => match text.split_terminator(',').find(|id| id.parse::<u32>().is_err()) {
            Some(id) => Err(format!("\"{id}\" is not a tile's number")),
            None => Ok(text.split_terminator(',').count()),
        },
        "base64" => {
            let packed = STANDARD.decode(text).map_err(|error| format!("its base64 is broken ({error})"))?;
            let does_not_unpack = |error| format!("it does not unpack ({error})");
            let stream: Box<dyn Read> = match data.get("compression") {
                None => Box::new(&packed[..]),
                Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                Some("zstd") => Box::new(zstd::Decoder::new(&packed[..]).map_err(does_not_unpack)?),
                Some(other) => return Err(format!("its compression, \"{other}\", is unknown")),
            };
            let bytes = std::io::copy(&mut stream.take(4 * expected as u64 + 4), &mut std::io::sink());
            Ok(bytes.map_err(does_not_unpack)? as usize / 4)
        }
        other => Err(format!("its encoding, \"{other}\", is unknown")),
    }
}
