//! Laying out the blocks that share a hex, so that each can be read and clicked.

use egui::{Pos2, Rect, Vec2, vec2};

use super::Canvas;
use crate::map::Cell;

const GAP: f32 = 4.0;
/// Covering a road counts as covering a strip this wide.
const ROAD_WIDTH: f32 = 9.0;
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
    direction: Vec2,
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
    /// A tray under a stack, with a line to its hex, so that there is no doubt where it stands.
    pub fn tether(&self, stack: &Stack, colour: egui::Color32) {
        let (tray, line) = (stack.bounds.expand(2.5), egui::Stroke::new(1.6, colour));
        if stack.in_open_country {
            self.painter.add(egui::Shape::convex_polygon(
                self.hexagon(stack.home, 0.96),
                colour.gamma_multiply(0.2),
                line,
            ));
        }
        self.painter.line_segment([stack.home, tray.clamp(stack.home)], line);
        self.painter.circle_filled(stack.home, 3.0, colour);
        if stack.blocks.len() > 1 {
            self.painter.rect(
                tray,
                4,
                crate::app::theme::LABEL.gamma_multiply(0.8),
                (1.0, colour),
                egui::StrokeKind::Outside,
            );
        }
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

    /// Finds room beside a hex for `count` blocks, with a caption of some size under them.
    pub fn stack(&self, cell: Cell, count: usize, caption: Vec2) -> Stack {
        self.lay_out(cell, count, self.block_size(), self.if_there_is_room(caption), false)
    }

    /// One block, whose caption is shown however small the map.
    pub fn captioned_block(&self, cell: Cell, caption: Vec2) -> Stack {
        self.lay_out(cell, 1, self.block_size(), caption, false)
    }

    fn if_there_is_room(&self, caption: Vec2) -> Vec2 {
        if self.has_room_for_stacks() { caption } else { Vec2::ZERO }
    }

    /// The same for ships, which keep to the water.
    pub fn anchorage(&self, cell: Cell, count: usize, caption: Vec2) -> Stack {
        self.lay_out(cell, count, self.ship_size(), self.if_there_is_room(caption), true)
    }

    /// The same for characters.
    pub fn huddle(&self, cell: Cell, count: usize) -> Stack {
        let stack = self.lay_out(cell, count, self.person_size(), Vec2::ZERO, false);
        // Taken three times over, or counters so small would be the cheapest thing to cover.
        self.taken.borrow_mut().extend([stack.bounds.expand(3.0); 2]);
        stack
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
        let gap = match town {
            Some(town) if self.map()[town].halt => 8.0,
            // Beyond the port's anchor.
            Some(_) if afloat => self.town_radius() * 1.15 + 18.0,
            Some(_) => self.town_radius() + 7.0,
            None => (0.6 * self.lens.scale).max(12.0),
        };
        // In open country a stack stands in its hex if it fits there.
        let inside = Rect::from_min_size(self.at(cell) - vec2(whole.x, size.y) / 2.0, whole);
        let ashore = afloat && self.map().is_land(cell);
        let fits = town.is_none() && !ashore && (count == 1 || size.max_elem() <= 1.7 * self.lens.scale);
        // Where all round the hex is taken, a stack stands a rank farther out rather than hide another.
        let directions: [Vec2; 17] = std::array::from_fn(|nth| if nth == 8 { Vec2::ZERO } else { compass()[nth % 9] });
        let places: [Rect; 17] = std::array::from_fn(|nth| match nth {
            8 => inside,
            _ => beside(
                self.at(cell),
                directions[nth],
                if nth < 8 { gap } else { gap + 1.3 * self.block_size().x },
                whole,
            ),
        });
        let roads =
            town.iter().flat_map(|&town| self.map().exits(town)).map(|exit| &self.atlas.roads[exit.leg.index()].course);
        let roads: Vec<(Pos2, f32)> = roads
            .flat_map(|course| course.points.windows(2))
            .map(|run| (self.lens.to_screen(run[0]), run[0].distance(run[1]) * self.lens.scale))
            .collect();
        let sheet = self.lens.rect_to_screen(self.atlas.bounds);
        let in_the_way = |place: Rect| {
            let road: f32 = roads.iter().filter(|run| place.expand(14.0).contains(run.0)).map(|run| run.1).sum();
            let neighbours =
                town.iter().flat_map(|&town| self.map().exits(town)).map(|exit| self.at(self.map()[exit.to].cell));
            let astray: f32 =
                neighbours.map(|other| (self.leg_on_screen() * 0.45 - place.distance_to_pos(other)).max(0.0)).sum();
            (road + astray) * ROAD_WIDTH
        };
        // Only other counters and names are worth standing farther out for, and never a road.
        let worst_near = places[..8].iter().map(|&place| in_the_way(place)).fold(0.0, f32::max);
        let cost = |place: Rect| {
            let misplaced = match (place == inside, fits) {
                (true, false) => f32::INFINITY,
                (false, true) => 0.9 * size.x * size.y,
                _ => 0.0,
            };
            let is_sea = |cell| !self.map().is_land(cell);
            let is_on_water = super::cell_under(self.map(), self.lens.to_map(place.center())).is_some_and(is_sea);
            let remote = places[9..].contains(&place);
            let stranded = is_on_water != afloat && (afloat || remote);
            let awkward = (0.4 * f32::from(stranded) + 0.5 * f32::from(remote)) * size.x * size.y;
            let on_roads = if remote { worst_near } else { in_the_way(place) };
            misplaced + awkward + on_roads + place.area() - place.intersect(sheet).area().max(0.0)
        };
        let (nth, place) = self.claim(places, cost);
        let direction = directions[nth];
        let left = place.left() + (whole.x - size.x) * (0.5 - direction.x.round() / 2.0);
        let bounds = Rect::from_min_size(egui::pos2(left, place.top()).round(), size);
        let block = |nth: usize| {
            Rect::from_min_size(bounds.min + pitch * vec2((nth % columns) as f32, (nth / columns) as f32), each)
        };
        Stack {
            home: self.at(cell),
            in_open_country: town.is_none(),
            blocks: (0..count).map(block).collect(),
            bounds: bounds.expand(1.0),
            direction,
        }
    }
}
