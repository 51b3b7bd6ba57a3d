//! Laying out the blocks that share a hex, so that each can be read and clicked.

use egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, vec2};

use super::room::kept_within;
use super::{Canvas, Worth};
use crate::app::theme;
use crate::map::Cell;

const GAP: f32 = 4.0;
const CAPTION_GAP: f32 = 4.0;
const LINE: f32 = 14.0;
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
    /// With the room for its caption.
    place: Rect,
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
}

impl Canvas<'_> {
    /// A tray under a stack, with a line to its hex, so that there is no doubt where it stands.
    pub fn tether(&self, stack: &Stack, colour: Color32) {
        let (tray, line) = (stack.bounds.expand(2.5), egui::Stroke::new(1.6, colour));
        if stack.in_open_country {
            let hexagon = self.hexagon(stack.home, 0.96);
            self.painter.add(egui::Shape::convex_polygon(hexagon, colour.gamma_multiply(0.2), line));
        }
        self.painter.line_segment([stack.home, tray.clamp(stack.home)], line);
        self.painter.circle_filled(stack.home, 3.0, colour);
        if stack.blocks.len() > 1 {
            self.painter.rect(tray, 4, theme::LABEL.gamma_multiply(0.8), (1.0, colour), egui::StrokeKind::Outside);
        }
    }

    /// Lines of text under a stack, leaning away from the town, if room was kept for them or happens to be left.
    pub fn caption(&self, stack: &Stack, lines: &[(&str, FontId)], ink: Color32) -> Option<Rect> {
        let (at, anchor) = match stack.direction.x {
            ..-0.3 => (stack.bounds.right_bottom(), Align2::RIGHT_TOP),
            0.3.. => (stack.bounds.left_bottom(), Align2::LEFT_TOP),
            _ => (stack.bounds.center_bottom(), Align2::CENTER_TOP),
        };
        lines.first()?;
        let place = anchor.anchor_size(at + vec2(0.0, CAPTION_GAP), self.caption_size(lines) - vec2(0.0, CAPTION_GAP));
        // While its stack is on screen, it is not cut by either side.
        let screen = self.painter.clip_rect();
        let inward =
            if screen.contains_rect(stack.bounds) { kept_within(place, screen).left() - place.left() } else { 0.0 };
        let (at, place) = (at + vec2(inward, 0.0), place.translate(vec2(inward, 0.0)));
        if stack.place.bottom() < place.center().y {
            self.take_if_free([place])?;
        }
        for (nth, (text, font)) in lines.iter().enumerate() {
            self.lettering(at + vec2(0.0, CAPTION_GAP + LINE * nth as f32), anchor, text, font.clone(), ink);
        }
        Some(place)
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
        self.set_down(self.lay_out(cell, count, self.counter_size(afloat), caption, afloat))
    }

    /// The same for characters.
    pub fn huddle(&self, cell: Cell, count: usize) -> Stack {
        self.set_down(self.lay_out(cell, count, self.person_size(), Vec2::ZERO, false))
    }

    /// For counters that take no orders. In a crowd they become one block, and then give up their caption.
    pub fn yielding_stack(&self, cell: Cell, count: usize, caption: Vec2, afloat: bool) -> Stack {
        let each = self.counter_size(afloat);
        let mut roomy = [count, 1].into_iter().map(|count| self.lay_out(cell, count, each, caption, afloat));
        let free = roomy.find(|stack| self.is_free(stack.place));
        self.set_down(free.unwrap_or_else(|| self.lay_out(cell, 1, each, Vec2::ZERO, afloat)))
    }

    fn set_down(&self, stack: Stack) -> Stack {
        self.take(stack.place, Worth::Counter);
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
            ..8 => beside(self.at(cell), directions[nth], gap, whole),
            _ => beside(self.at(cell), directions[nth], gap + 1.3 * self.block_size().x, whole),
        });
        let roads =
            town.iter().flat_map(|&town| self.map().exits(town)).map(|exit| &self.atlas.roads[exit.leg.index()].course);
        let roads: Vec<(Pos2, f32)> = roads
            .flat_map(|course| course.points.windows(2))
            .map(|run| (self.lens.to_screen(run[0]), run[0].distance(run[1]) * self.lens.scale))
            .collect();
        let sheet = self.sheet();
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
            let on_the_sheet = Some(place.intersect(sheet)).filter(Rect::is_positive).map_or(0.0, |part| part.area());
            misplaced + awkward + on_roads + 2.0 * (place.area() - on_the_sheet)
        };
        let nth = self.clearest(&places, cost);
        let (place, direction) = (places[nth], directions[nth]);
        let left = place.left() + (whole.x - size.x) * (0.5 - direction.x.round() / 2.0);
        let bounds = Rect::from_min_size(egui::pos2(left, place.top()).round(), size);
        let block = |nth: usize| {
            Rect::from_min_size(bounds.min + pitch * vec2((nth % columns) as f32, (nth / columns) as f32), each)
        };
        let (home, blocks) = (self.at(cell), (0..count).map(block).collect());
        Stack { home, in_open_country: town.is_none(), blocks, bounds: bounds.expand(1.0), place, direction }
    }
}
