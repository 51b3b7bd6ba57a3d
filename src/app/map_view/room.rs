//! Keeping names, blocks and labels off each other.

use egui::{Pos2, Rect};
use rustc_hash::FxHashMap;

use super::Canvas;

/// In points. A search looks only at the squares that it touches, so its cost does not grow with the crowd.
const SQUARE: f32 = 128.0;
/// Things have a margin of their own, into which another may reach this far.
const LEEWAY: f32 = 4.0;

/// How much worse it is to cover a thing than to cover a label.
#[derive(Clone, Copy)]
pub enum Worth {
    Label = 1,
    Place = 2,
    Counter = 4,
}

/// Parts of the screen that are spoken for.
#[derive(Default)]
pub struct Room {
    squares: FxHashMap<[i32; 2], Vec<(Rect, Worth)>>,
}

fn square_of(point: Pos2) -> [i32; 2] {
    [point.x, point.y].map(|along| (along / SQUARE).floor() as i32)
}

fn squares_under(rect: Rect) -> impl Iterator<Item = [i32; 2]> {
    let (first, last) = (square_of(rect.min), square_of(rect.max));
    (first[0]..=last[0]).flat_map(move |col| (first[1]..=last[1]).map(move |row| [col, row]))
}

impl Room {
    pub fn take(&mut self, rect: Rect, worth: Worth) {
        squares_under(rect).for_each(|square| self.squares.entry(square).or_default().push((rect, worth)));
    }

    fn give_up(&mut self, rect: Rect) {
        squares_under(rect).for_each(|square| self.squares.entry(square).or_default().retain(|thing| thing.0 != rect));
    }

    /// Each thing once: in the square where its overlap with `place` begins.
    fn under(&self, place: Rect) -> impl Iterator<Item = (Rect, Worth)> {
        squares_under(place).flat_map(move |square| {
            let things = self.squares.get(&square).into_iter().flatten().copied();
            things.filter(move |thing| thing.0.intersects(place) && square_of(thing.0.min.max(place.min)) == square)
        })
    }

    pub fn in_the_way_of(&self, place: Rect) -> impl Iterator<Item = Rect> {
        self.under(place.shrink(LEEWAY)).map(|thing| thing.0)
    }

    pub fn is_free(&self, place: Rect) -> bool {
        self.in_the_way_of(place).next().is_none()
    }

    pub fn things_under(&self, place: Rect) -> usize {
        self.under(place).count()
    }

    /// In square points, each counted by its worth.
    fn covered(&self, place: Rect) -> f32 {
        self.under(place).map(|(thing, worth)| thing.intersect(place).area() * f32::from(worth as u8)).sum()
    }
}

impl Canvas<'_> {
    pub fn is_free(&self, place: Rect) -> bool {
        self.taken.borrow().is_free(place) && self.names.borrow().room.is_free(place)
    }

    pub fn take(&self, place: Rect, worth: Worth) {
        self.taken.borrow_mut().take(place.expand(3.0), worth);
    }

    /// Undoes [`Self::take`].
    pub fn give_up(&self, place: Rect) {
        self.taken.borrow_mut().give_up(place.expand(3.0));
    }

    /// Takes the first of some places that is free, for something that can be left out.
    pub fn take_if_free(&self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        places.into_iter().find(|&place| self.is_free(place)).inspect(|&place| self.take(place, Worth::Label))
    }

    /// Takes the place that covers least of what is there already, counting `cost` as more square points covered.
    /// Returns which it was.
    pub fn claim<const N: usize>(&self, places: [Rect; N], cost: impl Fn(Rect) -> f32) -> (usize, Rect) {
        let best = self.clearest(&places, cost);
        self.take(places[best], Worth::Label);
        (best, places[best])
    }

    pub(super) fn clearest(&self, places: &[Rect], cost: impl Fn(Rect) -> f32) -> usize {
        let (taken, names) = (self.taken.borrow(), self.names.borrow());
        let price = |place: Rect| taken.covered(place) + names.room.covered(place) + cost(place);
        // Rounded, and not at whole numbers, so that a tie goes to the first place however the map is panned.
        (0..places.len()).min_by_key(|&nth| ((price(places[nth]) + 0.37) / 20.0) as u32).unwrap_or(0)
    }
}

/// The least move that brings `place` inside `bounds`.
pub fn kept_within(place: Rect, bounds: Rect) -> Rect {
    let zero = egui::Vec2::ZERO;
    place.translate((bounds.min - place.min).max(zero) + (bounds.max - place.max).min(zero))
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn a_thing_that_lies_in_several_squares_is_counted_once() {
        let (mut room, thing) = (Room::default(), Rect::from_min_size(pos2(-100.0, -100.0), vec2(300.0, 300.0)));
        room.take(thing, Worth::Place);
        assert_eq!(room.covered(thing.translate(vec2(50.0, 0.0))), 2.0 * 250.0 * 300.0);
        assert!(!room.is_free(thing.translate(vec2(290.0, 0.0))) && room.is_free(thing.translate(vec2(298.0, 0.0))));
    }
}
