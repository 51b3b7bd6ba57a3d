//! A map's files, through the `tiled` crate. A tileset or a template that cannot be read is noted and done without.

use std::io::Cursor;
use std::path::Path;

use quick_xml::escape::escape;
use quick_xml::events::Event;
use tiled::{Loader, ResourceReader};

use super::prepare::{not_tmx, prepare};
use super::tilesets::stem;
use crate::files::{self, Encoding, NotText};

pub struct Loaded {
    pub map: tiled::Map,
    /// The global id of the first tile of each of its tilesets.
    pub first_ids: Vec<u32>,
    pub notes: Vec<String>,
}

pub fn load(path: &Path, xml: &str) -> Result<Loaded, String> {
    let prepared = prepare(xml)?;
    if prepared.root != "map" {
        return Err(format!("This is a <{}> and not a Tiled map. Choose a .tmx file.", prepared.root));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let files = Files { map: Some(prepared.xml), folder, bytes_left: files::LARGEST_IMPORT, notes: Vec::new() };
    let mut loader = Loader::with_reader(files);
    let map = loader.load_tmx_map(path).map_err(not_tmx)?;
    Ok(Loaded { map, first_ids: prepared.first_ids, notes: std::mem::take(&mut loader.reader_mut().notes) })
}

/// Like any text, but that XML may declare its own encoding.
pub fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<String, NotText> {
    let declared = match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => {
            declaration.encoding().and_then(Result::ok).and_then(|label| encoding_rs::Encoding::for_label(&label))
        }
        _ => None,
    };
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    let declared = declared.map(encoding_rs::Encoding::output_encoding).filter(|&one| one != encoding_rs::UTF_8);
    files::decode(bytes, named.or(declared))
}

struct Files<'a> {
    /// The first that the crate asks for.
    map: Option<String>,
    folder: &'a Path,
    /// For all the tilesets and templates together.
    bytes_left: u64,
    notes: Vec<String>,
}

impl ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = std::convert::Infallible;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Self::Error> {
        Ok(Cursor::new(self.map.take().unwrap_or_else(|| self.tileset_or_template(path))))
    }
}

impl Files<'_> {
    fn tileset_or_template(&mut self, path: &Path) -> String {
        let source = path.strip_prefix(self.folder).unwrap_or(path).to_string_lossy();
        let is_template = path.extension().is_some_and(|ending| ending == "tx" || ending == "tj");
        if let Some(xml) = self.read(&self.folder.join(source.replace('\\', "/"))) {
            return xml;
        }
        if is_template {
            let loss = "its objects lack its name and size";
            self.notes.push(format!("The template \"{source}\" is missing or is not a .tx file, so {loss}."));
            return "<template><object/></template>".into();
        }
        let loss = "its tiles have no names to guess from";
        self.notes.push(format!("The tileset \"{source}\" is missing or is not a .tsx file, so {loss}."));
        let name = stem(&source);
        format!(r#"<tileset name="{}" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#, escape(&name))
    }

    fn read(&mut self, path: &Path) -> Option<String> {
        // A pipe or a device might never end.
        let bytes = path.is_file().then(|| files::read_up_to(path, |_| self.bytes_left).ok())??;
        self.bytes_left -= bytes.len() as u64;
        let prepared = prepare(&decode(&bytes, None).ok()?).ok()?;
        let mut alone = Loader::with_reader(|_: &Path| std::io::Result::Ok(prepared.xml.as_bytes()));
        let is_sound = prepared.root == "template" || alone.load_tsx_tileset(path).is_ok();
        drop(alone);
        is_sound.then_some(prepared.xml)
    }
}
