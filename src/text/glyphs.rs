//! Which letters the game's own font has, and which of the system's fonts have the others.

use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

/// Every other face of the game falls back on this one.
pub const PLAIN_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");

/// Those of the letters that a font can draw. The window draws only outlines.
fn drawn_by(font: &[u8], index: u32, letters: &[char]) -> Vec<char> {
    let Ok(font) = FontRef::from_index(font, index) else { return Vec::new() };
    let (glyphs, outlines) = (font.charmap(), font.outline_glyphs());
    letters.iter().copied().filter(|&letter| glyphs.map(letter).and_then(|id| outlines.get(id)).is_some()).collect()
}

/// The letters of a text that the game's own font lacks, each once.
pub fn lacking(text: impl IntoIterator<Item = char>) -> Vec<char> {
    let is_seen = |letter: &char| !letter.is_ascii() && !letter.is_whitespace() && !letter.is_control();
    let mut letters: Vec<char> = text.into_iter().filter(is_seen).collect();
    letters.sort_unstable();
    letters.dedup();
    let drawn = drawn_by(PLAIN_FONT, 0, &letters);
    letters.retain(|letter| drawn.binary_search(letter).is_err());
    letters
}

pub struct SystemFonts(Database);

pub struct Font {
    pub name: String,
    pub file: Vec<u8>,
    /// Of the face within the file.
    pub index: u32,
}

impl SystemFonts {
    /// This reads every font's header, so it is done only when a letter is lacking.
    pub fn find() -> Self {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        Self(fonts)
    }

    #[cfg(test)]
    pub fn of(file: &[u8]) -> Self {
        let mut fonts = Database::new();
        fonts.load_font_data(file.into());
        Self(fonts)
    }

    /// Takes out of `letters` those that some font has, and returns the fonts. Plain faces are tried first.
    pub fn cover(&self, letters: &mut Vec<char>) -> Vec<Font> {
        let mut faces: Vec<&FaceInfo> = self.0.faces().collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            let boldness = face.weight.0.abs_diff(Weight::NORMAL.0);
            (face.style != Style::Normal, boldness, face.monospaced, !name.contains("Sans"), name)
        });
        let mut fonts = Vec::new();
        // That of macOS draws a box for every letter.
        for face in faces.into_iter().filter(|face| !face.post_script_name.contains("LastResort")) {
            if letters.is_empty() {
                break;
            }
            self.0.with_face_data(face.id, |file, index| {
                let drawn = drawn_by(file, index, letters);
                if !drawn.is_empty() {
                    letters.retain(|letter| !drawn.contains(letter));
                    fonts.push(Font { name: face.post_script_name.clone(), file: file.into(), index });
                }
            });
        }
        fonts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_font_is_taken_for_the_letters_that_it_has() {
        let mut letters = lacking("Łódź Москва ❦ 関 関".chars());
        assert_eq!(letters, ['❦', '関']);
        let fonts = SystemFonts::of(include_bytes!("../../assets/fonts/EBGaramond12-Regular.otf")).cover(&mut letters);
        assert_eq!((fonts.len(), letters), (1, vec!['関']));
    }
}
