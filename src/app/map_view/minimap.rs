use egui::{Color32, ColorImage, Pos2, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};
use resvg::tiny_skia::{self, Paint, PathBuilder, Pixmap, Transform};
use rustc_hash::{FxHashMap, FxHashSet};

use super::room::Worth;
use super::{Camera, Canvas, Lens, MapArt, centre_of};
use crate::app::theme;
use crate::map::{Cell, Map};

const LARGEST: Vec2 = vec2(150.0, 112.0);
/// More roads than this would be a smudge.
const MOST_ROADS: usize = 200;

/// The whole map in a corner. Clicking or dragging in it moves the view.
#[derive(Default)]
pub struct Minimap {
    /// The terrain, and the rivers and roads over it.
    pictures: Option<[TextureHandle; 2]>,
}

impl Minimap {
    pub fn place(main: &Canvas) -> Rect {
        let whole = main.art.bounds.size();
        let size = whole * (LARGEST / whole).min_elem();
        Rect::from_min_size(main.painter.clip_rect().right_bottom() - size - Vec2::splat(12.0), size)
    }

    /// Keeps the names and counters that are still to be placed from under it.
    pub fn make_room(main: &Canvas) {
        main.take(Self::place(main), Worth::Place);
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        main: &Canvas,
        camera: &mut Camera,
        dots: impl IntoIterator<Item = (Cell, Color32)>,
    ) {
        let (art, viewport): (&MapArt, Rect) = (main.art, main.painter.clip_rect());
        let rect = Self::place(main);
        let (lens, painter) = (Lens::fitting(art.bounds, rect), ui.painter_at(rect));
        let pictures = self.pictures.get_or_insert_with(|| {
            [terrain_picture(main.map()), ways_picture(art, rect.size())]
                .map(|picture| ui.ctx().load_texture("minimap", picture, TextureOptions::LINEAR))
        });
        main.painter.rect_filled(rect.expand(3.0), 3, theme::PANEL);
        for picture in pictures {
            painter.image(picture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        // Where two sides share a hex, the later dot is the smaller, so that both show.
        let (mut first, mut drawn) = (FxHashMap::default(), FxHashSet::default());
        for (cell, colour) in dots.into_iter().filter(|&dot| drawn.insert(dot)) {
            let size = if *first.entry(cell).or_insert(colour) == colour { 1.0 } else { 0.55 };
            let radius = (art.usual_leg * lens.scale / 4.0).clamp(1.5, 4.5) * size;
            painter.circle_filled(lens.to_screen(centre_of(cell)), radius, colour);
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

    /// The map has changed.
    pub fn forget(&mut self) {
        self.pictures = None;
    }
}

/// Rivers and roads at two pixels to a point, drawn once so that a frame need not walk them.
fn ways_picture(art: &MapArt, size: Vec2) -> ColorImage {
    let (map, pixels) = (&art.theatre.map, (2.0 * size).ceil().max(Vec2::splat(1.0)));
    let lens = Lens::fitting(art.bounds, Rect::from_min_size(Pos2::ZERO, pixels));
    let mut sheet = Pixmap::new(pixels.x as u32, pixels.y as u32).expect("the minimap is never empty");
    let mut draw = |points: &mut dyn Iterator<Item = Pos2>, width: f32, colour: Color32| {
        let (mut path, mut paint) = (PathBuilder::new(), Paint::default());
        for at in points.map(|point| lens.to_screen(point)) {
            if path.is_empty() { path.move_to(at.x, at.y) } else { path.line_to(at.x, at.y) }
        }
        paint.set_color_rgba8(colour.r(), colour.g(), colour.b(), 255);
        if let Some(path) = path.finish() {
            let stroke = tiny_skia::Stroke { width, ..Default::default() };
            sheet.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    };
    for river in &art.rivers {
        draw(&mut river.points.iter().copied().step_by(4), 3.0, theme::WATER);
    }
    for (_, leg) in map.legs().filter(|_| art.roads.len() <= MOST_ROADS) {
        draw(&mut leg.ends.into_iter().map(|town| centre_of(map[town].cell)), 1.8, theme::FADED_INK);
    }
    ColorImage::from_rgba_premultiplied([pixels.x as usize, pixels.y as usize], sheet.data())
}

/// Two pixels to a hex, so that odd columns can sit half a hex lower.
pub fn terrain_picture(map: &Map) -> ColorImage {
    let (width, height) = (usize::from(map.width), 2 * usize::from(map.height) + 1);
    let pixel = |index: usize| {
        let (col, half_row) = (index % width, index / width);
        let row = ((half_row.saturating_sub(col % 2) / 2) as u16).min(map.height - 1);
        theme::wash(map.terrain(Cell::new(col as u16, row)))
    };
    ColorImage::new([width, height], (0..width * height).map(pixel).collect())
}
