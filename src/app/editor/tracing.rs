//! A picture to trace the map from. It is a drawing aid, and no part of the scenario.

use std::path::Path;

use egui::{Color32, ColorImage, Pos2, Rect, Slider, TextureHandle, TextureOptions, Ui, pos2};
use egui_file_dialog::FileDialog;
use image::{ImageFormat, RgbaImage, imageops};
use jpeg_decoder::PixelFormat;

use crate::app::chart::Canvas;
use crate::app::screens::file_dialog;
use crate::app::shell::Services;
use crate::app::theme::widgets;

/// Every graphics card takes a texture of this size.
const LARGEST: u32 = 2048;
const MOST_BYTES: usize = 400_000_000;

pub struct Tracing {
    picture: Option<TextureHandle>,
    /// Of its middle from the map's, and its size, as fractions of the map's.
    shift: [f32; 2],
    scale: f32,
    opacity: f32,
    browser: FileDialog,
}

impl Default for Tracing {
    fn default() -> Self {
        let browser = file_dialog("Choose a PNG or JPEG picture", std::env::current_dir().unwrap_or_default());
        Self { picture: None, shift: [0.0; 2], scale: 1.0, opacity: 0.5, browser }
    }
}

impl Tracing {
    pub fn controls(&mut self, ui: &mut Ui, services: &mut Services) {
        widgets::section(ui, "Tracing");
        ui.horizontal(|ui| {
            if ui
                .button("Lay a picture…")
                .on_hover_text("An old map or a sketch, to draw over. It is not saved with the scenario.")
                .clicked()
            {
                self.browser.pick_file();
            }
            self.picture.take_if(|_| ui.button("Remove").clicked());
        });
        if self.picture.is_some() {
            let [across, down] = &mut self.shift;
            let sliders = [
                ("Strength", &mut self.opacity, 0.0..=1.0),
                ("Size", &mut self.scale, 0.2..=3.0),
                ("Across", across, -1.0..=1.0),
                ("Down", down, -1.0..=1.0),
            ];
            for (label, value, range) in sliders {
                widgets::row(ui, label, "", |ui| ui.add(Slider::new(value, range).show_value(false)));
            }
        }
        self.browser.update(ui.ctx());
        match self.browser.take_picked().map(|path| load(&path)) {
            Some(Ok(picture)) => self.picture = Some(ui.ctx().load_texture("tracing", picture, TextureOptions::LINEAR)),
            Some(Err(cause)) => *services.trouble = Some(cause),
            None => {}
        }
    }

    pub fn draw(&self, canvas: &Canvas) {
        let (Some(picture), bounds) = (&self.picture, canvas.atlas.bounds) else { return };
        let size = picture.size_vec2() * (bounds.size() / picture.size_vec2()).min_elem() * self.scale;
        let rect = Rect::from_center_size(bounds.center() + bounds.size() * egui::Vec2::from(self.shift), size);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        canvas.painter.image(
            picture.id(),
            canvas.lens.rect_to_screen(rect),
            whole,
            Color32::WHITE.gamma_multiply(self.opacity),
        );
    }
}

pub fn load(path: &Path) -> Result<ColorImage, String> {
    let bytes = crate::files::read(path).map_err(|error| error.to_string())?;
    let decoded = match bytes[..] {
        [0xff, 0xd8, ..] => jpeg(&bytes),
        _ => image::load_from_memory_with_format(&bytes, ImageFormat::Png)
            .map(|png| png.into_rgba8())
            .map_err(|error| error.to_string()),
    };
    let mut picture = decoded.map_err(|cause| {
        format!("{} cannot be read as a picture ({cause}). Choose a PNG or JPEG file.", path.display())
    })?;
    let shrink = picture.width().max(picture.height()).div_ceil(LARGEST);
    if shrink > 1 {
        picture = imageops::thumbnail(&picture, picture.width().div_ceil(shrink), picture.height().div_ceil(shrink));
    }
    Ok(ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture))
}

fn jpeg(bytes: &[u8]) -> Result<RgbaImage, String> {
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
    RgbaImage::from_raw(info.width.into(), info.height.into(), pixels.collect()).ok_or_else(|| "it is cut short".into())
}
