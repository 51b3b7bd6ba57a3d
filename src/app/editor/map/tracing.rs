//! A picture to trace the map from. Only the editor shows it.

use std::path::Path;
use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, Rect, Slider, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};
use egui_file_dialog::FileDialog;
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageResult, Limits, RgbaImage, imageops};
use jpeg_decoder::PixelFormat;

use crate::app::map_view::Canvas;
use crate::app::screens::picker;
use crate::app::services::Services;
use crate::app::theme::widgets;
use crate::editor::Workbench;
use crate::files;
use crate::scenario::format::Tracing;

/// Every graphics card takes a texture of this size.
const LARGEST: u32 = 2048;
const MOST_BYTES: usize = 400_000_000;

/// In 1,000.
const FITTED: u16 = 1000;

#[derive(Default)]
pub struct LightTable {
    /// With the file that it was made from. None if that is no picture.
    shown: Option<(Arc<[u8]>, Option<TextureHandle>)>,
    /// A drag on the map moves the picture.
    pub in_hand: bool,
    browser: Option<FileDialog>,
}

/// Takes a picture into the scenario.
pub fn lay(work: &mut Workbench, path: &Path) -> Result<(), String> {
    let bytes = files::read_up_to(path, |_| files::LARGEST_IMPORT).map_err(|error| error.to_string())?;
    decode(&bytes).map_err(|cause| {
        format!("{} cannot be read as a picture ({cause}). Choose a PNG or JPEG file.", path.display())
    })?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    work.scenario.tracing = Some(Tracing { name, size: FITTED, strength: 50, shift: (0, 0) });
    work.picture = Some(bytes.into());
    Ok(())
}

/// By some hex radii.
pub fn shift(work: &mut Workbench, by: Vec2) {
    if let Some(Tracing { shift: (east, south), .. }) = &mut work.scenario.tracing {
        *east = east.saturating_add((100.0 * by.x).round() as i32);
        *south = south.saturating_add((100.0 * by.y).round() as i32);
    }
}

impl LightTable {
    pub fn controls(&mut self, work: &mut Workbench, ui: &mut Ui, services: &mut Services) {
        widgets::section(ui, "Tracing");
        ui.horizontal(|ui| {
            let hint = "An old map or a sketch, to draw over. A copy is saved beside the scenario.";
            if ui.button("Lay a picture…").on_hover_text(hint).clicked() {
                self.browser = Some(picker::open("PNG and JPEG pictures", vec!["png", "jpg", "jpeg"]));
            }
            work.scenario.tracing.take_if(|_| ui.button("Remove").clicked());
        });
        match (&mut work.scenario.tracing, &self.shown) {
            (Some(tracing), Some((_, Some(_)))) => self.adjustments(tracing, ui),
            (Some(tracing), _) => {
                ui.label(widgets::muted(format!("The copy of {} is missing or damaged. Lay it again.", tracing.name)));
            }
            (None, _) => self.in_hand = false,
        }
        if let Some(Err(cause)) = picker::show(&mut self.browser, ui.ctx()).map(|path| lay(work, &path)) {
            *services.trouble = Some(cause);
        }
    }

    fn adjustments(&mut self, tracing: &mut Tracing, ui: &mut Ui) {
        let (mut strength, mut size) = (f32::from(tracing.strength), f32::from(tracing.size) / 10.0);
        for (label, value, range) in [("Strength", &mut strength, 5.0..=100.0), ("Size", &mut size, 20.0..=500.0)] {
            let by_ratio = *range.end() > 100.0;
            widgets::row(ui, label, "Drag the slider, or the figure for fine steps, or click it and type.", |ui| {
                ui.add(egui::DragValue::new(value).range(range.clone()).speed(0.1).max_decimals(1).suffix("%"))
            });
            ui.spacing_mut().slider_width = 234.0;
            let slider = Slider::new(value, range).logarithmic(by_ratio).smart_aim(false);
            ui.add(slider.show_value(false).trailing_fill(true));
        }
        (tracing.strength, tracing.size) = (strength.round() as u8, (10.0 * size).round() as u16);
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.in_hand, "Drag it on the map");
            if ui.button("Fit").on_hover_text("Back to the middle, at the map's size").clicked() {
                (tracing.shift, tracing.size) = ((0, 0), FITTED);
            }
        });
    }

    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub fn draw(&mut self, work: &Workbench, canvas: &Canvas) {
        self.shown.take_if(|shown| work.picture.as_ref().is_none_or(|file| !Arc::ptr_eq(file, &shown.0)));
        let Some((tracing, file)) = work.scenario.tracing.as_ref().zip(work.picture.as_ref()) else { return };
        let texture = |picture| canvas.painter.ctx().load_texture("tracing", picture, TextureOptions::LINEAR);
        let (_, Some(picture)) = self.shown.get_or_insert_with(|| (file.clone(), decode(file).ok().map(texture)))
        else {
            return;
        };
        let (bounds, shift) = (canvas.art.bounds, vec2(tracing.shift.0 as f32, tracing.shift.1 as f32) / 100.0);
        let fitted = picture.size_vec2() * (bounds.size() / picture.size_vec2()).min_elem();
        let rect =
            Rect::from_center_size(bounds.center() + shift, fitted * f32::from(tracing.size) / f32::from(FITTED));
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let tint = Color32::WHITE.gamma_multiply(f32::from(tracing.strength.min(100)) / 100.0);
        canvas.painter.image(picture.id(), canvas.lens.rect_to_screen(rect), whole, tint);
    }
}

pub fn decode(bytes: &[u8]) -> Result<ColorImage, String> {
    let decoded = match bytes {
        [0xff, 0xd8, ..] => jpeg(bytes),
        _ => png(bytes).map_err(|error| error.to_string()),
    };
    let (mut picture, orientation) = decoded?;
    let shrink = picture.width().max(picture.height()).div_ceil(LARGEST);
    if shrink > 1 {
        picture = imageops::thumbnail(&picture, picture.width().div_ceil(shrink), picture.height().div_ceil(shrink));
    }
    // A camera stores the picture as its sensor lay, with a note of how to turn it.
    let mut upright = DynamicImage::from(picture);
    upright.apply_orientation(orientation);
    let picture = upright.into_rgba8();
    Ok(ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture))
}

fn png(bytes: &[u8]) -> ImageResult<(RgbaImage, Orientation)> {
    let mut decoder = PngDecoder::with_limits(std::io::Cursor::new(bytes), Limits::default())?;
    Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?.into_rgba8(), orientation))
}

fn jpeg(bytes: &[u8]) -> Result<(RgbaImage, Orientation), String> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.set_max_decoding_buffer_size(MOST_BYTES);
    let samples = decoder.decode().map_err(|error| error.to_string())?;
    let info = decoder.info().ok_or("it has no size")?;
    let pixels = samples.chunks_exact(info.pixel_format.pixel_bytes()).flat_map(|pixel| match info.pixel_format {
        PixelFormat::L8 | PixelFormat::L16 => [pixel[0], pixel[0], pixel[0], 255],
        PixelFormat::RGB24 => [pixel[0], pixel[1], pixel[2], 255],
        PixelFormat::CMYK32 => [0, 1, 2, 3].map(|ink| {
            if ink == 3 { 255 } else { (u16::from(255 - pixel[ink]) * u16::from(255 - pixel[3]) / 255) as u8 }
        }),
    });
    let picture =
        RgbaImage::from_raw(info.width.into(), info.height.into(), pixels.collect()).ok_or("it is cut short")?;
    Ok((picture, decoder.exif_data().and_then(Orientation::from_exif_chunk).unwrap_or(Orientation::NoTransforms)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is stored 32 wide and 16 high with its left half black, and is marked to be turned a quarter to the right.
    #[test]
    fn a_photograph_is_turned_as_the_camera_was_held() {
        for name in ["turned.jpg", "turned.png"] {
            let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
            let picture = decode(&std::fs::read(file).unwrap()).unwrap();
            assert_eq!(picture.size, [16, 32], "{name}");
            assert!(picture[(8, 4)].r() < 20 && picture[(8, 28)].r() > 235, "{name}");
        }
    }
}
