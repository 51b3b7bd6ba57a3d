//! For a file that is not UTF-8: the player says what it is, by how its names would read, and it is converted.

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText};
use encoding_rs::*;

use crate::app::services::Services;
use crate::app::storage::{file_called, free_name};
use crate::app::theme::{self, widgets};
use crate::files::{self, FileError, Kind, NotText};

const CHOICES: [(files::Encoding, &str); 19] = [
    (WINDOWS_1252, "Western European"),
    (WINDOWS_1250, "Central European"),
    (UTF_8, "Unicode with a few damaged letters"),
    (WINDOWS_1251, "Cyrillic"),
    (WINDOWS_1253, "Greek"),
    (WINDOWS_1254, "Turkish"),
    (WINDOWS_1257, "Baltic"),
    (MACINTOSH, "Old Mac"),
    (ISO_8859_2, "Central European"),
    (ISO_8859_15, "Western European"),
    (KOI8_R, "Cyrillic"),
    (WINDOWS_1255, "Hebrew"),
    (WINDOWS_1256, "Arabic"),
    (SHIFT_JIS, "Japanese"),
    (GBK, "Simplified Chinese"),
    (BIG5, "Traditional Chinese"),
    (EUC_KR, "Korean"),
    (UTF_16LE, "Unicode"),
    (UTF_16BE, "Unicode"),
];
const WORDS_SHOWN: usize = 8;

struct Reading {
    encoding: files::Encoding,
    title: String,
    /// The words in which encodings differ.
    sample: String,
}

pub struct EncodingOffer {
    path: PathBuf,
    kind: Kind,
    bytes: Vec<u8>,
    /// The first that is not UTF-8.
    line: usize,
    readings: Vec<Reading>,
    chosen: usize,
}

fn sample(text: &str) -> String {
    let mut words = Vec::new();
    let all = text.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
    for word in all.filter(|word| !word.is_ascii()) {
        let word: String = crate::text::printable(word).chars().take(24).collect();
        if !words.contains(&word) {
            words.push(word);
        }
        if words.len() == WORDS_SHOWN {
            break;
        }
    }
    if words.is_empty() { "Plain letters only".into() } else { words.join(", ") }
}

impl EncodingOffer {
    /// None if the file is UTF-8 already, or no encoding makes a scenario or a save of it.
    pub fn for_file(path: &Path) -> Option<Self> {
        Self::new(path, |text| Kind::of(Path::new(""), text.as_bytes()))
    }

    /// None if it is UTF-8 already.
    pub fn for_table(path: &Path) -> Option<Self> {
        Self::new(path, |_| Some(Kind::Table))
    }

    fn new(path: &Path, kind_of: impl Fn(&str) -> Option<Kind>) -> Option<Self> {
        let bytes = files::read_game(path).ok()?;
        let Err(NotText::Encoding { line, .. }) = files::decode(&bytes, None) else { return None };
        let (mut readings, mut kind) = (Vec::new(), None);
        for (encoding, script) in CHOICES {
            let (text, used, malformed) = encoding.decode(&bytes);
            // Most code pages give a control character for a byte that they have no letter for.
            let has_gaps = malformed || text.contains(|letter| ('\u{80}'..='\u{9f}').contains(&letter));
            let can_read = used == encoding && (!has_gaps || [WINDOWS_1252, UTF_8].contains(&encoding));
            let read_as = kind_of(&text).filter(|_| can_read);
            if read_as.is_some() {
                kind = read_as;
                let title = format!("{script} ({})", encoding.name());
                readings.push(Reading { encoding, title, sample: sample(&text) });
            }
        }
        Some(Self { path: path.into(), kind: kind?, bytes, line, readings, chosen: 0 })
    }

    /// Returns the file to open, once it is converted. The offer is gone after that, or when it is declined.
    pub fn show(offer: &mut Option<Self>, context: &Context, services: &mut Services) -> Option<PathBuf> {
        let accepted = offer.as_mut()?.ask(context)?;
        let converted = offer.take().filter(|_| accepted)?.convert(services);
        converted.map_err(|error| *services.trouble = Some(error.to_string())).ok()
    }

    /// The same for a table, which is left as its spreadsheet wrote it. Returns the encoding to read it in.
    pub fn choose(offer: &mut Option<Self>, context: &Context) -> Option<(PathBuf, files::Encoding)> {
        let accepted = offer.as_mut()?.ask(context)?;
        offer.take().filter(|_| accepted).map(|offer| (offer.path, offer.readings[offer.chosen].encoding))
    }

    fn ask(&mut self, context: &Context) -> Option<bool> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let (plan, action) = match self.kind {
            Kind::Table => ("The file will be left as it is.".into(), "Read it so"),
            _ => (format!("The file will be converted, and the original kept as {name}.bak."), "Convert and open"),
        };
        let (answer, closed) = widgets::dialog(context, "Which of these reads rightly?", 560.0, |ui| {
            widgets::dialog_body(ui, |ui| {
                ui.label(format!("Line {} of {name} is not UTF-8 text. {plan}", self.line));
                for (nth, reading) in self.readings.iter().enumerate() {
                    let card = widgets::card_button(ui, &reading.title, nth == self.chosen, |ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        let colour = if nth == self.chosen { theme::GOLD } else { theme::TEXT };
                        ui.add(Label::new(RichText::new(&reading.sample).size(16.0).color(colour)).truncate());
                        ui.label(widgets::muted(&reading.title));
                    });
                    if card.clicked() {
                        self.chosen = nth;
                    }
                }
            });
            widgets::buttons(ui, |ui| {
                let convert = ui.add(widgets::primary(action)).clicked();
                let cancel = ui.add(widgets::secondary("Cancel")).clicked();
                (convert || cancel).then_some(convert)
            })
        });
        answer.or(closed.then_some(false))
    }

    /// One that cannot be written is converted into the player's own folder.
    fn convert(self, services: &Services) -> Result<PathBuf, FileError> {
        let text = self.readings[self.chosen].encoding.decode(&self.bytes).0;
        files::write(&self.path, self.kind, text.as_bytes()).map(|()| self.path.clone()).or_else(|_| {
            let storage = services.storage;
            let folder = if self.kind == Kind::Save { storage.saves_folder() } else { storage.scenarios_folder() };
            let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
            let extension = self.kind.extension();
            let copy = file_called(&folder, &free_name(&folder, &name, extension), extension);
            files::make_folder_for(&copy)?;
            files::write(&copy, self.kind, text.as_bytes()).map(|()| copy)
        })
    }
}
