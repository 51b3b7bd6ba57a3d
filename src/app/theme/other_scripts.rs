//! Letters that the game's fonts lack are drawn from the system's, which are looked through when the first appears.

use std::collections::HashSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FullOutput, Shape};

use crate::text::glyphs::{SystemFonts, lacking};

/// The icons are in this part of Unicode, which is left to each font.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

#[derive(Default)]
pub struct OtherScripts {
    seen: HashSet<char>,
    system: Option<SystemFonts>,
}

impl OtherScripts {
    fn note_new_letters(&mut self, shape: &Shape, new: &mut Vec<char>) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.note_new_letters(shape, new)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let letters =
                    text.galley.text().chars().filter(|letter| !letter.is_ascii() && !PRIVATE_USE.contains(letter));
                new.extend(letters.filter(|&letter| self.seen.insert(letter)));
            }
            _ => {}
        }
    }
}

impl egui::Plugin for OtherScripts {
    fn debug_name(&self) -> &'static str {
        "fonts for other scripts"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let mut new = Vec::new();
        output.shapes.iter().for_each(|clipped| self.note_new_letters(&clipped.shape, &mut new));
        let mut letters = if new.is_empty() { new } else { lacking(new) };
        if letters.is_empty() {
            return;
        }
        for font in self.system.get_or_insert_with(SystemFonts::find).cover(&mut letters) {
            let last_in = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let families = context.fonts(|fonts| fonts.families()).into_iter().map(last_in).collect();
            let data = FontData { index: font.index, ..FontData::from_owned(font.file) };
            context.add_font(FontInsert::new(&font.name, data, families));
            context.request_repaint();
        }
    }
}
