//! Washes of colour over hexes, for the overlays.

use std::collections::BTreeSet;

use egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2, vec2};

use super::room::kept_within;
use super::stack::{beside, compass};
use super::{Canvas, ROW_HEIGHT};
use crate::map::Cell;

/// Hexes with a smaller radius on screen are sampled, so that a wash costs the same however large the map is.
const FINEST: f32 = 6.0;

/// How many hexes each of [`Canvas::cells_on_screen`] stands for, each way.
fn stride(canvas: &Canvas) -> usize {
    (FINEST / canvas.lens.scale).ceil().max(1.0) as usize
}

pub fn cells_on_screen(canvas: &Canvas) -> impl Iterator<Item = Cell> + use<> {
    let (screen, map, stride) = (canvas.painter.clip_rect(), canvas.map(), stride(canvas));
    let (first, last) = (canvas.lens.to_map(screen.min), canvas.lens.to_map(screen.max));
    let span = |from: f32, to: f32, size: u16| {
        let start = (from - 1.0).max(0.0) as usize;
        (start - start % stride..((to + 2.0).max(0.0) as usize).min(size.into())).step_by(stride)
    };
    let rows = span(first.y / ROW_HEIGHT, last.y / ROW_HEIGHT, map.height);
    span(first.x / 1.5, last.x / 1.5, map.width)
        .flat_map(move |col| rows.clone().map(move |row| Cell::new(col as u16, row as u16)))
}

/// Tints every hex on screen that is given a colour.
pub fn wash(canvas: &Canvas, colour_of: impl Fn(Cell) -> Option<Color32>) {
    let (mut mesh, stride) = (Mesh::default(), stride(canvas));
    for (cell, colour) in cells_on_screen(canvas).filter_map(|cell| Some((cell, colour_of(cell)?))) {
        if stride == 1 {
            add_hexagon(&mut mesh, canvas.hexagon(canvas.at(cell), 1.0), colour);
        } else {
            let size = vec2(1.5, ROW_HEIGHT) * canvas.lens.scale * stride as f32;
            mesh.add_colored_rect(Rect::from_center_size(canvas.at(cell), size), colour);
        }
    }
    canvas.painter.add(mesh);
}

/// Some hexes, tinted, with a line round the whole.
pub fn region(canvas: &Canvas, cells: &BTreeSet<Cell>, fill: Color32, border: Stroke) {
    let (mut mesh, mut edges) = (Mesh::default(), Vec::new());
    let in_view = canvas.painter.clip_rect().expand(canvas.lens.scale + border.width);
    for &cell in cells.iter().filter(|&&cell| in_view.contains(canvas.at(cell))) {
        let corners = canvas.hexagon(canvas.at(cell), 1.0);
        for (side, next) in cell.around().into_iter().enumerate() {
            if canvas.lens.scale >= FINEST && next.is_none_or(|next| !cells.contains(&next)) {
                edges.push(egui::Shape::line_segment([corners[(side + 4) % 6], corners[(side + 5) % 6]], border));
            }
        }
        add_hexagon(&mut mesh, corners, fill);
    }
    canvas.painter.add(mesh);
    canvas.painter.extend(edges);
}

/// A badge beside a hex, where it covers least.
pub fn placard(canvas: &Canvas, cell: Cell, text: &str, fill: Color32, ink: Color32) -> Rect {
    let places = places_round(canvas, cell, canvas.badge_size(text));
    let remote = |place: Rect| places.iter().position(|&one| one == place).map_or(0, |nth| nth / 8) as f32;
    let place = canvas.claim(places, |place| 0.15 * place.area() * remote(place)).1;
    hang_placard(canvas, cell, place, text, fill, ink)
}

/// The same for one that is left out sooner than cover anything.
pub fn placard_if_room(canvas: &Canvas, cell: Cell, text: &str, fill: Color32, ink: Color32) -> Option<Rect> {
    let near = places_round(canvas, cell, canvas.badge_size(text)).into_iter().take(16);
    let place = canvas.take_if_free(near.filter(|&place| !canvas.hides_traffic(place)))?;
    Some(hang_placard(canvas, cell, place, text, fill, ink))
}

/// Three rings of them, the nearest first. While the hex is on screen, so are they.
fn places_round(canvas: &Canvas, cell: Cell, size: Vec2) -> [Rect; 24] {
    let (home, screen) = (canvas.at(cell), canvas.painter.clip_rect());
    std::array::from_fn(|nth| {
        let gap = 1.2 * canvas.town_radius() + 2.0 + 30.0 * (nth / 8) as f32;
        let place = beside(home, compass()[nth % 8], gap, size);
        if screen.contains(home) { kept_within(place, screen.shrink(2.0)) } else { place }
    })
}

fn hang_placard(canvas: &Canvas, cell: Cell, place: Rect, text: &str, fill: Color32, ink: Color32) -> Rect {
    let (home, screen) = (canvas.at(cell), canvas.painter.clip_rect());
    if !screen.contains(home) && !screen.contains_rect(place) {
        return Rect::NOTHING;
    }
    if place.distance_to_pos(home) > 1.2 * canvas.town_radius() + 12.0 {
        canvas.leader(home, place.shrink(2.0));
    }
    canvas.badge(place.center(), text, fill, ink)
}

fn add_hexagon(mesh: &mut Mesh, corners: Vec<Pos2>, colour: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    (1..5).for_each(|corner| mesh.add_triangle(first, first + corner, first + corner + 1));
}

#[cfg(test)]
mod tests {
    use super::super::{Lens, MapArt};
    use super::*;
    use crate::map::{Map, Terrain};

    #[test]
    fn a_wash_visits_every_hex_in_view_and_never_more_than_a_screenful() {
        let setup = crate::scenario::read(include_str!("../../../tests/data/westburg.ron")).into_result("test");
        let huge = setup.unwrap().theatre.on_other_ground(Map::new(1000, 1000, vec![Terrain::Clear; 1_000_000]));
        let (art, screen) = (MapArt::new(huge.into()), Rect::from_min_size(Pos2::ZERO, vec2(900.0, 600.0)));
        egui::__run_test_ui(|ui| {
            ui.set_clip_rect(screen);
            for scale in [0.3, 2.0, 6.0, 40.0] {
                let canvas = Canvas::new(ui, screen, &art, Lens::new(art.bounds.center(), scale, screen));
                let cells: Vec<Cell> = cells_on_screen(&canvas).collect();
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
