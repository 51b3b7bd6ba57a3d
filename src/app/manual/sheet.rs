//! Drawing a page, block by block.

use egui::{ColorImage, FontId, Id, Label, Rect, Sense, TextFormat, TextureHandle, TextureOptions, Ui, vec2};

use super::book::BOOK;
use super::page::{Block, Span};
use super::table;
use super::typeset::{BODY, Style, Typesetter, marked};
use crate::app::theme::{self, widgets};

const INDENT: f32 = 24.0;
/// Longer lines of prose are hard to follow. Tables and code have the whole width.
const MEASURE: f32 = 760.0;

/// Returns where it stands.
pub fn block(ui: &mut Ui, block: &Block, setter: &mut Typesetter) -> Rect {
    ui.add_space(match block {
        Block::Heading { level: 1, .. } => 0.0,
        Block::Heading { level: 2, .. } => 26.0,
        Block::Heading { .. } => 18.0,
        Block::Paragraph { depth: 1.., .. } => 5.0,
        _ => 10.0,
    });
    let drawn = ui.scope(|ui| match block {
        Block::Heading { level, text, .. } => heading(ui, *level, text, setter),
        Block::Paragraph { text, depth, marker } => paragraph(ui, text, *depth, marker.as_deref(), setter),
        Block::Code(text) => code(ui, text, setter),
        Block::Table(rows) => table::show(ui, rows, setter),
        Block::Picture { address, caption } => picture(ui, address, caption),
    });
    drawn.response.rect
}

fn heading(ui: &mut Ui, level: u8, text: &str, setter: &Typesetter) {
    // Rules are numbered, and the serif's 1 reads as I.
    let format = match level {
        1 => TextFormat::simple(theme::serif(36.0), theme::GOLD),
        2 => TextFormat::simple(theme::bold(20.0), theme::TEXT),
        _ => TextFormat::simple(theme::bold(16.0), theme::TEXT),
    };
    ui.label(marked(text, format, setter.query));
    if level == 2 {
        ui.add(egui::Separator::default().spacing(8.0));
    }
}

fn paragraph(ui: &mut Ui, text: &[Span], depth: u8, marker: Option<&str>, setter: &mut Typesetter) {
    let indent = vec2(INDENT * f32::from(depth), 0.0);
    let galley = setter.set(ui, text, BODY, ui.available_width().min(MEASURE) - indent.x);
    let corner = ui.allocate_exact_size(galley.size() + indent, Sense::hover()).0.min + indent;
    if let Some(marker) = marker {
        let marker = [Span { text: marker.into(), ..Span::default() }];
        let marker = setter.set(ui, &marker, Style { colour: theme::MUTED, ..BODY }, f32::INFINITY);
        ui.painter().galley(corner - vec2(marker.size().x + 7.0, 0.0), marker, theme::MUTED);
    }
    setter.paint(ui, corner, galley, text);
}

fn code(ui: &mut Ui, text: &str, setter: &Typesetter) {
    widgets::panel(theme::WELL, 12, 10).corner_radius(5).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let format = TextFormat { line_height: Some(17.0), ..TextFormat::simple(FontId::monospace(12.0), theme::TEXT) };
        ui.add(Label::new(marked(text, format, setter.query)).selectable(true));
    });
}

fn picture(ui: &mut Ui, address: &str, caption: &str) {
    let id = Id::new(("manual picture", address));
    let texture = ui.data(|data| data.get_temp::<Option<TextureHandle>>(id)).unwrap_or_else(|| {
        let texture = decode(address).map(|image| ui.ctx().load_texture(address, image, TextureOptions::LINEAR));
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    if let Some(texture) = texture {
        let shown = ui.add(egui::Image::new(&texture).max_width(ui.available_width().min(MEASURE)).corner_radius(5));
        ui.painter().rect_stroke(shown.rect, 5, (1.0, theme::HOVER), egui::StrokeKind::Inside);
        ui.add_space(4.0);
    }
    ui.label(widgets::muted(caption));
}

pub fn decode(address: &str) -> Option<ColorImage> {
    let image = image::load_from_memory(BOOK.picture(address)?).ok()?.into_rgba8();
    Some(ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image))
}
