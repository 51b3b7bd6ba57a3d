//! Washes of colour over hexes, for the overlays.

use std::collections::BTreeSet;

use egui::{Color32, Mesh, Pos2, Rect, Stroke, vec2};

use super::stack::{beside, compass};
use super::{Canvas, ROW_HEIGHT};
use crate::app::theme;
use crate::map::Cell;

/// Hexes with a smaller radius on screen are sampled, so that a wash costs the same however large the map is.
const FINEST: f32 = 6.0;

impl Canvas<'_> {
    /// How many hexes each of [`Self::cells_on_screen`] stands for, each way.
    fn stride(&self) -> usize {
        (FINEST / self.lens.scale).ceil().max(1.0) as usize
    }

    pub fn cells_on_screen(&self) -> impl Iterator<Item = Cell> + use<> {
        let (screen, map, stride) = (self.painter.clip_rect(), self.map(), self.stride());
        let (first, last) = (self.lens.to_map(screen.min), self.lens.to_map(screen.max));
        let span = |from: f32, to: f32, size: u16| {
            let start = (from - 1.0).max(0.0) as usize;
            (start - start % stride..((to + 2.0).max(0.0) as usize).min(size.into())).step_by(stride)
        };
        let rows = span(first.y / ROW_HEIGHT, last.y / ROW_HEIGHT, map.height);
        span(first.x / 1.5, last.x / 1.5, map.width)
            .flat_map(move |col| rows.clone().map(move |row| Cell::new(col as u16, row as u16)))
    }

    /// Tints every hex on screen that is given a colour.
    pub fn wash(&self, colour_of: impl Fn(Cell) -> Option<Color32>) {
        let (mut mesh, stride) = (Mesh::default(), self.stride());
        for (cell, colour) in self.cells_on_screen().filter_map(|cell| Some((cell, colour_of(cell)?))) {
            if stride == 1 {
                add_hexagon(&mut mesh, self.hexagon(self.at(cell), 1.0), colour);
            } else {
                let size = vec2(1.5, ROW_HEIGHT) * self.lens.scale * stride as f32;
                mesh.add_colored_rect(Rect::from_center_size(self.at(cell), size), colour);
            }
        }
        self.painter.add(mesh);
    }

    /// Some hexes, tinted, with a line round the whole.
    pub fn region(&self, cells: &BTreeSet<Cell>, fill: Color32, border: Stroke) {
        let (mut mesh, mut edges) = (Mesh::default(), Vec::new());
        for &cell in cells {
            let corners = self.hexagon(self.at(cell), 1.0);
            for (side, next) in cell.around().into_iter().enumerate() {
                if self.lens.scale >= FINEST && next.is_none_or(|next| !cells.contains(&next)) {
                    edges.push(egui::Shape::line_segment([corners[(side + 4) % 6], corners[(side + 5) % 6]], border));
                }
            }
            add_hexagon(&mut mesh, corners, fill);
        }
        self.painter.add(mesh);
        self.painter.extend(edges);
    }

    /// A badge beside a hex, where it covers least.
    pub fn placard(&self, cell: Cell, text: &str, fill: Color32, ink: Color32) -> Rect {
        let size = self.painter.layout_no_wrap(text.into(), theme::bold(11.5), ink).size() + vec2(14.0, 6.0);
        let (home, near) = (self.at(cell), 1.2 * self.town_radius() + 2.0);
        let places: [Rect; 16] =
            std::array::from_fn(|nth| beside(home, compass()[nth % 8], if nth < 8 { near } else { near + 40.0 }, size));
        let cut_off = |place: Rect| place.area() - place.intersect(self.painter.clip_rect()).area().max(0.0);
        let remote = |place: Rect| if places[8..].contains(&place) { 0.15 * place.area() } else { 0.0 };
        let (nth, place) = self.claim(places, |place| cut_off(place) + remote(place));
        if nth >= 8 {
            let end = place.shrink(4.0).clamp(home);
            self.painter.line_segment([home + (end - home).normalized() * near / 2.0, end], (1.0, theme::FADED_INK));
        }
        self.badge(place.center(), text, fill, ink)
    }
}

fn add_hexagon(mesh: &mut Mesh, corners: Vec<Pos2>, colour: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    (1..5).for_each(|corner| mesh.add_triangle(first, first + corner, first + corner + 1));
}

#[cfg(test)]
mod tests {
    use super::super::{Atlas, Lens};
    use super::*;
    use crate::map::{Map, Terrain};

    #[test]
    fn a_wash_visits_every_hex_in_view_and_never_more_than_a_screenful() {
        let setup = crate::scenario::read(include_str!("../../../tests/data/westburg.ron")).into_result("test");
        let huge = setup.unwrap().theatre.on_other_ground(Map::new(1000, 1000, vec![Terrain::Clear; 1_000_000]));
        let (atlas, screen) = (Atlas::new(huge.into()), Rect::from_min_size(Pos2::ZERO, vec2(900.0, 600.0)));
        egui::__run_test_ui(|ui| {
            ui.set_clip_rect(screen);
            for scale in [0.3, 2.0, 6.0, 40.0] {
                let canvas = Canvas::new(ui, screen, &atlas, Lens::new(atlas.bounds.center(), scale, screen));
                let cells: Vec<Cell> = canvas.cells_on_screen().collect();
                assert!((100..7000).contains(&cells.len()), "{} at {scale}", cells.len());
                for corner in [screen.min, screen.max].into_iter().filter(|_| scale >= FINEST) {
                    assert!(
                        cells.contains(&super::super::cell_under(canvas.map(), canvas.lens.to_map(corner)).unwrap())
                    );
                }
            }
        });
    }
}
