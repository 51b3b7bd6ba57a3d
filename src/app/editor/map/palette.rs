//! The terrain brushes, each with the symbol that it draws.

use egui::{Atom, Button, ColorImage, Context, Id, Image, RichText, TextureHandle, TextureOptions, Ui, vec2};
use resvg::{tiny_skia, usvg};

use super::tools::{Brush, Tools};
use crate::app::editor::fields;
use crate::app::theme::tiles::SYMBOLS;
use crate::app::theme::widgets::{self, segment};
use crate::app::theme::{self};
use crate::map::Terrain;
use crate::text::capitalised;

const PIXELS: u32 = 72;

pub fn show(ui: &mut Ui, tools: &mut Tools) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        ui.spacing_mut().icon_spacing = 1.0;
        for terrain in Terrain::ALL {
            let edge = if terrain == tools.terrain { (3.0, theme::JAM) } else { (0.0, theme::PANEL) };
            let picture = Image::new((symbol(ui.ctx(), terrain).id(), vec2(34.0, 34.0)));
            let name = RichText::new(capitalised(terrain.name())).font(theme::bold(12.5)).color(theme::INK);
            let button = Button::new((picture, name, Atom::grow())).fill(theme::wash(terrain)).stroke(edge);
            if ui.add(button.min_size(vec2(114.0, 40.0))).clicked() {
                tools.terrain = terrain;
            }
        }
    });
    widgets::section(ui, "Brush, in hexes across");
    let round = [0, 1, 2, 4]
        .map(|rings| segment(Brush::Round(rings), (2 * rings + 1).to_string(), "The brush's width in hexes"));
    let fill = segment(Brush::Fill, "Fill", "Every hex of one terrain that is joined to the one clicked");
    fields::segmented(ui, 234.0, &mut tools.brush, round.into_iter().chain([fill]));
}

/// The first variant of a terrain's tile, drawn once.
fn symbol(context: &Context, terrain: Terrain) -> TextureHandle {
    let id = Id::new(("terrain symbol", terrain as usize));
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let tree = usvg::Tree::from_str(SYMBOLS[terrain as usize], &usvg::Options::default())
            .expect("the embedded tiles are valid SVG");
        let mut tile = tiny_skia::Pixmap::new(PIXELS, PIXELS).expect("a tile is never empty");
        let scale = PIXELS as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut tile.as_mut());
        let picture = ColorImage::from_rgba_premultiplied([PIXELS as usize; 2], tile.data());
        let texture = context.load_texture(terrain.name(), picture, TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
