//! The shade over the ground that an army cannot see.

use egui::{Color32, Mesh, Pos2};

use crate::app::field_picture::drawing::Note;
use crate::app::map_view::{Canvas, centre_of};
use crate::battle::geometry::Point;
use crate::battle::{Battle, FieldGoing, sight};
use crate::map::Cell;

/// Cold, where the shade of a slope is warm.
const SHADE: Color32 = Color32::from_rgba_premultiplied(20, 28, 38, 100);
const INK: Color32 = Color32::from_rgb(0x3c, 0x44, 0x66);
/// Hexes of open dead ground round a place where it can be named.
const ROOM_FOR_ITS_NAME: u32 = 2;

/// In hex radii.
pub struct DeadGround {
    /// It fades from the middle of one hex to the next.
    shade: Mesh,
    /// Places deep in it, from the objective outward.
    depths: Vec<Pos2>,
}

impl DeadGround {
    pub fn of(battle: &Battle, army: usize) -> Self {
        let (ground, seen, mut mesh) = (&battle.ground, sight::ground_in_sight(battle, army), Mesh::default());
        let is_dead = |cell: Cell| ground.place(cell).map(|place| f32::from(!seen[place]));
        for cell in ground.cells() {
            let own = is_dead(cell).unwrap_or_default();
            let around: f32 = cell.around().map(|next| next.and_then(is_dead).unwrap_or(own)).iter().sum();
            // The outermost hexes carry it on to the frame.
            let outward = |at: u16, size: u16| 2.0 * (f32::from(at + 1 == size) - f32::from(at == 0));
            let at = centre_of(cell) + egui::vec2(outward(cell.col, ground.width), outward(cell.row, ground.height));
            mesh.colored_vertex(at, SHADE.gamma_multiply((0.58 * own + 0.08 * around - 0.06).max(0.0)));
        }
        for cell in ground.cells() {
            let [_, upper, lower, below, ..] = cell.around();
            for corners in [[Some(cell), lower, below], [Some(cell), upper, lower]] {
                if let [Some(a), Some(b), Some(c)] = corners.map(|corner| ground.place(corner?))
                    && [a, b, c].iter().any(|&corner| mesh.vertices[corner].color.a() > 0)
                {
                    mesh.add_triangle(a as u32, b as u32, c as u32);
                }
            }
        }
        let is_deep = |cell: &Cell| {
            let is_blank = |near: Cell| is_dead(near) == Some(1.0) && ground.in_hex(near) != FieldGoing::Wood;
            let is_clear_of_the_ring = !Point::of(*cell).is_within(2 * battle.rules.objective_range, battle.objective);
            is_clear_of_the_ring && cell.within(ROOM_FOR_ITS_NAME).all(is_blank)
        };
        let mut depths: Vec<Cell> = ground.cells().filter(is_deep).collect();
        depths.sort_by_key(|&cell| Point::of(cell).distance(battle.objective));
        Self { shade: mesh, depths: depths.into_iter().map(centre_of).collect() }
    }

    pub fn draw(&self, canvas: &Canvas) {
        let mut mesh = self.shade.clone();
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = canvas.lens.to_screen(vertex.pos));
        canvas.painter.add(mesh);
    }

    /// Once, so that the shade explains itself.
    pub fn name(&self, canvas: &Canvas) {
        let note = Note::new(canvas, "dead ground: out of our sight", 15.0, INK);
        note.write_if_free(self.depths.iter().map(|&at| canvas.lens.to_screen(at)));
    }
}
