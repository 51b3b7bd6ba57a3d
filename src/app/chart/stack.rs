//! Laying out the blocks that share a hex, so that each can be read and clicked.

use egui::{Pos2, Rect, Vec2, vec2};

use super::Canvas;
use crate::map::Cell;

const GAP: f32 = 3.0;
/// The last block of a fuller stack stands for all the rest.
const MOST_BLOCKS: usize = 20;
/// Below this on-screen length of a leg, a stack is one block with a number.
const ROOM_FOR_STACKS: f32 = 88.0;

/// A box of `size` next to a point, in a direction.
pub fn beside(point: Pos2, direction: Vec2, gap: f32, size: Vec2) -> Rect {
    let side = |part: f32| if part.abs() < 0.3 { 0.0 } else { part.signum() };
    Rect::from_center_size(point + direction * gap + vec2(side(direction.x), side(direction.y)) * size / 2.0, size)
}

pub struct Stack {
    /// Fewer than were asked for if there is no room; the last then stands for the rest.
    pub blocks: Vec<Rect>,
    pub bounds: Rect,
    direction: Vec2,
}

impl Stack {
    /// Where a line of text under the stack goes, leaning away from the town.
    pub fn caption(&self) -> (Pos2, egui::Align2) {
        match self.direction.x {
            ..-0.3 => (self.bounds.right_bottom(), egui::Align2::RIGHT_TOP),
            0.3.. => (self.bounds.left_bottom(), egui::Align2::LEFT_TOP),
            _ => (self.bounds.center_bottom(), egui::Align2::CENTER_TOP),
        }
    }
}

impl Canvas<'_> {
    pub fn block_size(&self) -> Vec2 {
        let width = (self.leg_on_screen() / 6.6).clamp(25.0, 46.0).round();
        vec2(width, (width * 0.68).round())
    }

    pub fn has_room_for_stacks(&self) -> bool {
        self.leg_on_screen() >= ROOM_FOR_STACKS
    }

    /// Room for `count` blocks as a hex's `nth` group, with `footer` points of text under them.
    pub fn stack(&self, cell: Cell, nth: usize, count: usize, footer: f32) -> Stack {
        let count = count.clamp(1, if self.has_room_for_stacks() { MOST_BLOCKS } else { 1 });
        let columns = match count {
            ..=3 => count,
            4..=6 | 9 => 3,
            7..=12 => 4,
            _ => 5,
        };
        let (pitch, direction) = (self.block_size() + Vec2::splat(GAP), self.atlas.slot(cell, nth));
        let size = pitch * vec2(columns as f32, count.div_ceil(columns) as f32) - Vec2::splat(GAP);
        let gap = if self.map().town_at(cell).is_some() { self.town_radius() + 6.0 } else { pitch.y * 0.7 };
        let bounds =
            Rect::from_min_size(beside(self.at(cell), direction, gap, size + vec2(0.0, footer)).min.round(), size);
        let block = |nth: usize| {
            Rect::from_min_size(
                bounds.min + pitch * vec2((nth % columns) as f32, (nth / columns) as f32),
                self.block_size(),
            )
        };
        Stack { blocks: (0..count).map(block).collect(), bounds: bounds.expand(1.0), direction }
    }
}
