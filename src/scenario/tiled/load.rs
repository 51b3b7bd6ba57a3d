//! A map's files, through the `tiled` crate. A tileset or a template that cannot be read is noted and done without.

use std::io::Cursor;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::escape::escape;
use quick_xml::events::Event;
use tiled::{Loader, ResourceReader};

use super::prepare::{not_tmx, prepare};
use super::tilesets::stem;
use crate::files;

pub struct Loaded {
    pub map: tiled::Map,
    /// The global id of the first tile of each of its tilesets.
    pub first_ids: Vec<u32>,
    pub notes: Vec<String>,
}

pub fn load(path: &Path, bytes: &[u8]) -> Result<Loaded, String> {
    let prepared = prepare(&decode(bytes)?)?;
    if prepared.root != "map" {
        return Err(format!("This is a <{}> and not a Tiled map. Choose a .tmx file.", prepared.root));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let files = Files { map: Some(prepared.xml), folder, bytes_left: files::LARGEST_IMPORT, notes: Vec::new() };
    let mut loader = Loader::with_reader(files);
    let map = loader.load_tmx_map(path).map_err(not_tmx)?;
    Ok(Loaded { map, first_ids: prepared.first_ids, notes: std::mem::take(&mut loader.reader_mut().notes) })
}

/// As XML has it: by the byte-order mark, else by the declaration, else UTF-8.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let declared = match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(|label| Encoding::for_label(&label.ok()?)),
        _ => None,
    };
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    let (text, encoding, is_faulty) = declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes);
    if is_faulty {
        let line = 1 + text.chars().take_while(|&letter| letter != '\u{fffd}').filter(|&letter| letter == '\n').count();
        return Err(format!(
            "Line {line} is not {} text. Save the file as UTF-8, or name its encoding on its first line: \
             <?xml version=\"1.0\" encoding=\"windows-1252\"?>",
            encoding.name()
        ));
    }
    Ok(text.into_owned())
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
            xml
        } else if is_template {
            self.notes.push(format!(
                "The template \"{source}\" is missing or is not a .tx file, so its objects lack its name and size."
            ));
            "<template><object/></template>".into()
        } else {
            self.notes.push(format!(
                "The tileset \"{source}\" is missing or is not a .tsx file, so its tiles have no names to guess from."
            ));
            let name = stem(&source);
            format!(r#"<tileset name="{}" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#, escape(&name))
        }
    }

    fn read(&mut self, path: &Path) -> Option<String> {
        // A pipe or a device might never end.
        let bytes = path.is_file().then(|| files::read_up_to(path, |_| self.bytes_left).ok())??;
        self.bytes_left -= bytes.len() as u64;
        let prepared = prepare(&decode(&bytes).ok()?).ok()?;
        let mut alone = Loader::with_reader(|_: &Path| std::io::Result::Ok(prepared.xml.as_bytes()));
        let is_sound = prepared.root == "template" || alone.load_tsx_tileset(path).is_ok();
        drop(alone);
        is_sound.then_some(prepared.xml)
    }
}
