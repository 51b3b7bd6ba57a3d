//! Laying out the blocks that share a hex, so that each can be read and clicked.

use egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, vec2};

use super::placement::{Berth, FARTHEST};
use super::{Canvas, Worth};
use crate::app::theme;
use crate::map::Cell;

const GAP: f32 = 4.0;
const CAPTION_GAP: f32 = 4.0;
const LINE: f32 = 14.0;
/// The last block of a fuller stack stands for all the rest.
const MOST_BLOCKS: usize = 20;
/// Below this on-screen length of a leg, a stack is one block with a number.
const ROOM_FOR_STACKS: f32 = 135.0;

/// The eight directions, in the order they are preferred.
pub fn compass() -> [Vec2; 8] {
    [2, 3, 1, 4, 0, -3, -1, -2].map(|eighth: i8| Vec2::angled(f32::from(eighth) * std::f32::consts::FRAC_PI_4))
}

/// A box of `size` next to a point, in a direction.
pub fn beside(point: Pos2, direction: Vec2, gap: f32, size: Vec2) -> Rect {
    let side = |part: f32| if part.abs() < 0.3 { 0.0 } else { part.signum() };
    Rect::from_center_size(point + direction * gap + vec2(side(direction.x), side(direction.y)) * size / 2.0, size)
}

pub struct Stack {
    /// Fewer than were asked for if there is no room; the last then stands for the rest.
    pub blocks: Vec<Rect>,
    pub bounds: Rect,
    home: Pos2,
    in_open_country: bool,
}

impl Stack {
    /// Each block with what it stands for: one thing, or for the last block all that remain.
    pub fn groups<'a, T>(&'a self, things: &'a [T]) -> impl Iterator<Item = (Rect, &'a [T])> {
        let group =
            move |(nth, &rect)| (rect, if nth + 1 == self.blocks.len() { &things[nth..] } else { &things[nth..=nth] });
        self.blocks.iter().take(things.len()).enumerate().map(group)
    }
}

impl Canvas<'_> {
    /// A tray under a stack, with a line to its hex, so that there is no doubt where it stands.
    pub fn tether(&self, stack: &Stack, colour: Color32) {
        let tray = stack.bounds.expand(2.5);
        if stack.in_open_country {
            let hexagon = self.hexagon(stack.home, 0.96);
            self.painter.add(egui::Shape::convex_polygon(hexagon, colour.gamma_multiply(0.2), (1.6, colour)));
        }
        self.tie(tray, stack.home, colour);
        if stack.blocks.len() > 1 {
            self.painter.rect(tray, 4, theme::LABEL.gamma_multiply(0.8), (1.0, colour), egui::StrokeKind::Outside);
        }
    }

    /// Lines of text under a stack, in the room that was kept for them.
    pub fn caption(&self, stack: &Stack, lines: &[(&str, FontId)], ink: Color32) {
        for (nth, (text, font)) in lines.iter().enumerate() {
            let at = stack.bounds.center_bottom() + vec2(0.0, CAPTION_GAP + LINE * nth as f32);
            self.lettering(at, Align2::CENTER_TOP, text, font.clone(), ink);
        }
    }

    pub fn caption_size(&self, lines: &[(&str, FontId)]) -> Vec2 {
        let width =
            |line: &(&str, FontId)| self.painter.layout_no_wrap(line.0.into(), line.1.clone(), Color32::BLACK).size().x;
        let height = CAPTION_GAP * f32::from(!lines.is_empty()) + LINE * lines.len() as f32;
        vec2(lines.iter().map(width).fold(0.0, f32::max), height)
    }

    pub fn block_size(&self) -> Vec2 {
        let width = (self.leg_on_screen() / 7.8).max(1.05 * self.lens.scale).clamp(25.0, 44.0).round();
        vec2(width, (width * 0.68).round())
    }

    /// Larger, since it bears a number too.
    pub fn ship_size(&self) -> Vec2 {
        let width = (self.block_size().x * 1.2).max(36.0).round();
        vec2(width, (width * 0.62).round())
    }

    pub fn person_size(&self) -> Vec2 {
        Vec2::splat((self.block_size().y * 0.85).max(18.0).round())
    }

    pub fn has_room_for_stacks(&self) -> bool {
        self.leg_on_screen() >= ROOM_FOR_STACKS
    }

    pub fn counter_size(&self, afloat: bool) -> Vec2 {
        if afloat { self.ship_size() } else { self.block_size() }
    }

    /// Finds room beside a hex for `count` blocks and a caption. Those `afloat` keep to the water.
    pub fn stack(&self, cell: Cell, count: usize, caption: Vec2, afloat: bool) -> Stack {
        self.lay_out(cell, count, self.counter_size(afloat), caption, afloat)
    }

    /// The same for characters.
    pub fn huddle(&self, cell: Cell, count: usize) -> Stack {
        self.lay_out(cell, count, self.person_size(), Vec2::ZERO, false)
    }

    fn lay_out(&self, cell: Cell, count: usize, each: Vec2, caption: Vec2, afloat: bool) -> Stack {
        let count = count.clamp(1, if self.has_room_for_stacks() { MOST_BLOCKS } else { 1 });
        let columns = match count {
            ..=2 => count,
            3 if afloat => 3,
            3 | 4 => 2,
            5..=9 => 3,
            10..=16 => 4,
            _ => 5,
        };
        // Ships have passengers above them and a quay below.
        let gap = if afloat { vec2(GAP + 2.0, 3.0 * GAP) } else { Vec2::splat(GAP) };
        let pitch = each + gap;
        let size = pitch * vec2(columns as f32, count.div_ceil(columns) as f32) - gap;
        let whole = vec2(size.x.max(caption.x), size.y + caption.y);
        let town = self.map().town_at(cell);
        // In open country a stack stands in its hex if it fits there.
        let inside = Rect::from_min_size(self.at(cell) - vec2(whole.x, size.y) / 2.0, whole);
        let fits = town.is_none() && (count == 1 || size.max_elem() <= 1.7 * self.lens.scale);
        let berth = Berth { cell, size: whole, afloat, reach: FARTHEST - (whole - size).max_elem() / 2.0 };
        let place = self.free_place(berth, fits.then_some(inside)).unwrap_or_else(|| self.least_crowded_place(berth));
        self.take(place, Worth::Counter);
        let bounds = Align2::CENTER_TOP.align_size_within_rect(size, place);
        let block = |nth: usize| {
            Rect::from_min_size(bounds.min + pitch * vec2((nth % columns) as f32, (nth / columns) as f32), each)
        };
        let (home, blocks) = (self.at(cell), (0..count).map(block).collect());
        Stack { home, in_open_country: town.is_none(), blocks, bounds: bounds.expand(1.0) }
    }
}
