//! Washes of colour over hexes, for the overlays.

use std::collections::BTreeSet;

use egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2, vec2};

use super::room::kept_within;
use super::stack::{beside, compass};
use super::{Canvas, ROW_HEIGHT};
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
        let in_view = self.painter.clip_rect().expand(self.lens.scale + border.width);
        for &cell in cells.iter().filter(|&&cell| in_view.contains(self.at(cell))) {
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
        let places = self.places_round(cell, self.badge_size(text));
        let remote = |place: Rect| places.iter().position(|&one| one == place).map_or(0, |nth| nth / 8) as f32;
        let place = self.claim(places, |place| 0.15 * place.area() * remote(place)).1;
        self.hang_placard(cell, place, text, fill, ink)
    }

    /// The same for one that is left out sooner than cover anything.
    pub fn placard_if_room(&self, cell: Cell, text: &str, fill: Color32, ink: Color32) -> Option<Rect> {
        let place = self.take_if_free(self.places_round(cell, self.badge_size(text)).into_iter().take(16))?;
        Some(self.hang_placard(cell, place, text, fill, ink))
    }

    /// Three rings of them, the nearest first. While the hex is on screen, so are they.
    fn places_round(&self, cell: Cell, size: Vec2) -> [Rect; 24] {
        let (home, screen) = (self.at(cell), self.painter.clip_rect());
        std::array::from_fn(|nth| {
            let gap = 1.2 * self.town_radius() + 2.0 + 30.0 * (nth / 8) as f32;
            let place = beside(home, compass()[nth % 8], gap, size);
            if screen.contains(home) { kept_within(place, screen.shrink(2.0)) } else { place }
        })
    }

    fn hang_placard(&self, cell: Cell, place: Rect, text: &str, fill: Color32, ink: Color32) -> Rect {
        let (home, screen) = (self.at(cell), self.painter.clip_rect());
        if !screen.contains(home) && !screen.contains_rect(place) {
            return Rect::NOTHING;
        }
        if place.distance_to_pos(home) > 1.2 * self.town_radius() + 12.0 {
            self.leader(home, place.shrink(2.0));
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
