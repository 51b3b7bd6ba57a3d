//! A picture to trace the map from. It is a drawing aid, and no part of the scenario.

use std::path::Path;

use egui::{Color32, ColorImage, Pos2, Rect, Slider, TextureHandle, TextureOptions, Ui, Vec2, pos2};
use egui_file_dialog::FileDialog;
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageResult, Limits, RgbaImage, imageops};
use jpeg_decoder::PixelFormat;

use crate::app::map_view::Canvas;
use crate::app::screens::picker;
use crate::app::services::Services;
use crate::app::theme::widgets;
use crate::files;

/// Every graphics card takes a texture of this size.
const LARGEST: u32 = 2048;
const MOST_BYTES: usize = 400_000_000;

pub struct Tracing {
    picture: Option<TextureHandle>,
    /// Of its middle from the map's, in hex radii.
    pub shift: Vec2,
    /// In 100 of the size at which it just fits the map.
    size: f32,
    /// In 100.
    strength: f32,
    /// A drag on the map moves the picture.
    pub in_hand: bool,
    browser: Option<FileDialog>,
}

impl Default for Tracing {
    fn default() -> Self {
        Self { picture: None, shift: Vec2::ZERO, size: 100.0, strength: 50.0, in_hand: false, browser: None }
    }
}

impl Tracing {
    pub fn controls(&mut self, ui: &mut Ui, services: &mut Services) {
        widgets::section(ui, "Tracing");
        ui.horizontal(|ui| {
            let hint = "An old map or a sketch, to draw over. It is not saved with the scenario.";
            if ui.button("Lay a picture…").on_hover_text(hint).clicked() {
                self.browser = Some(picker::open("PNG and JPEG pictures", vec!["png", "jpg", "jpeg"]));
            }
            if self.picture.is_some() && ui.button("Remove").clicked() {
                *self = Self::default();
            }
        });
        if self.picture.is_some() {
            self.adjustments(ui);
        }
        match picker::show(&mut self.browser, ui.ctx()).map(|path| load(&path)) {
            Some(Ok(picture)) => self.lay(ui.ctx(), picture),
            Some(Err(cause)) => *services.trouble = Some(cause),
            None => {}
        }
    }

    pub fn lay(&mut self, context: &egui::Context, picture: ColorImage) {
        self.picture = Some(context.load_texture("tracing", picture, TextureOptions::LINEAR));
    }

    fn adjustments(&mut self, ui: &mut Ui) {
        let sliders = [("Strength", &mut self.strength, 5.0..=100.0), ("Size", &mut self.size, 20.0..=500.0)];
        for (label, value, range) in sliders {
            let by_ratio = *range.end() > 100.0;
            widgets::row(ui, label, "Drag the slider, or the figure for fine steps, or click it and type.", |ui| {
                ui.add(egui::DragValue::new(value).range(range.clone()).speed(0.1).max_decimals(1).suffix("%"))
            });
            ui.spacing_mut().slider_width = 234.0;
            let slider = Slider::new(value, range).logarithmic(by_ratio).smart_aim(false);
            ui.add(slider.show_value(false).trailing_fill(true));
        }
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.in_hand, "Drag it on the map");
            if ui.button("Fit").on_hover_text("Back to the middle, at the map's size").clicked() {
                self.shift = Vec2::ZERO;
                self.size = 100.0;
            }
        });
    }

    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub fn draw(&self, canvas: &Canvas) {
        let (Some(picture), bounds) = (&self.picture, canvas.atlas.bounds) else { return };
        let size = picture.size_vec2() * (bounds.size() / picture.size_vec2()).min_elem() * self.size / 100.0;
        let rect = Rect::from_center_size(bounds.center() + self.shift, size);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let tint = Color32::WHITE.gamma_multiply(self.strength / 100.0);
        canvas.painter.image(picture.id(), canvas.lens.rect_to_screen(rect), whole, tint);
    }
}

pub fn load(path: &Path) -> Result<ColorImage, String> {
    let bytes = files::read_up_to(path, |_| files::LARGEST_IMPORT).map_err(|error| error.to_string())?;
    let decoded = match bytes[..] {
        [0xff, 0xd8, ..] => jpeg(&bytes),
        _ => png(&bytes).map_err(|error| error.to_string()),
    };
    let (mut picture, orientation) = decoded.map_err(|cause| {
        format!("{} cannot be read as a picture ({cause}). Choose a PNG or JPEG file.", path.display())
    })?;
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
            let picture = load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).unwrap();
            assert_eq!(picture.size, [16, 32], "{name}");
            assert!(picture[(8, 4)].r() < 20 && picture[(8, 28)].r() > 235, "{name}");
        }
    }
}
