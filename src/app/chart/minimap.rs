use egui::{
    Color32, ColorImage, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use super::{Atlas, Camera, Canvas, Lens, centre_of};
use crate::app::theme;
use crate::map::{Cell, Map};

const LARGEST: Vec2 = vec2(150.0, 112.0);
/// More roads than this would be a smudge.
const MOST_ROADS: usize = 200;

/// The whole map in a corner. Clicking or dragging in it moves the view.
#[derive(Default)]
pub struct Minimap {
    terrain: Option<TextureHandle>,
}

impl Minimap {
    pub fn show(
        &mut self,
        ui: &Ui,
        main: &Canvas,
        camera: &mut Camera,
        dots: impl IntoIterator<Item = (Cell, Color32)>,
    ) {
        let (atlas, viewport): (&Atlas, Rect) = (main.atlas, main.painter.clip_rect());
        let size = atlas.bounds.size() * (LARGEST / atlas.bounds.size()).min_elem();
        let rect = Rect::from_min_size(viewport.right_bottom() - size - Vec2::splat(12.0), size);
        let (lens, painter) = (Lens::fitting(atlas.bounds, rect), ui.painter_at(rect));
        let terrain = self.terrain.get_or_insert_with(|| {
            ui.ctx().load_texture("minimap", terrain_picture(main.map()), TextureOptions::LINEAR)
        });
        main.painter.rect_filled(rect.expand(3.0), 3, theme::PANEL);
        painter.image(terrain.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        for river in &atlas.rivers {
            painter.line(
                river.points.iter().step_by(4).map(|&point| lens.to_screen(point)).collect(),
                Stroke::new(1.5, theme::WATER),
            );
        }
        for (_, leg) in main.map().legs().filter(|_| atlas.roads.len() <= MOST_ROADS) {
            painter.line_segment(
                leg.ends.map(|town| lens.to_screen(centre_of(main.map()[town].cell))),
                Stroke::new(1.0, theme::FADED_INK),
            );
        }
        // Where two sides share a hex, the later dot is the smaller, so that both show.
        let mut first = std::collections::HashMap::new();
        for (cell, colour) in dots {
            let size = if *first.entry(cell).or_insert(colour) == colour { 1.0 } else { 0.55 };
            painter.circle_filled(
                lens.to_screen(centre_of(cell)),
                (atlas.usual_leg * lens.scale / 4.0).clamp(1.5, 4.5) * size,
                colour,
            );
        }
        let seen = Rect::from_min_max(main.lens.to_map(viewport.min), main.lens.to_map(viewport.max));
        painter.rect_stroke(lens.rect_to_screen(seen).intersect(rect), 0, (1.5, theme::INK), StrokeKind::Inside);
        let response = ui.interact(rect, ui.id().with("minimap"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Minimap"));
        if let Some(pointer) = response.interact_pointer_pos() {
            camera.look_at(lens.to_map(pointer));
            ui.ctx().request_repaint();
        }
    }

    /// The terrain has changed.
    pub fn forget(&mut self) {
        self.terrain = None;
    }
}

/// Two pixels to a hex, so that odd columns can sit half a hex lower.
pub fn terrain_picture(map: &Map) -> ColorImage {
    let (width, height) = (usize::from(map.width), 2 * usize::from(map.height) + 1);
    let pixel = |index: usize| {
        let (col, half_row) = (index % width, index / width);
        theme::wash(
            map.terrain(Cell::new(col as u16, ((half_row.saturating_sub(col % 2) / 2) as u16).min(map.height - 1))),
        )
    };
    ColorImage::new([width, height], (0..width * height).map(pixel).collect())
}
