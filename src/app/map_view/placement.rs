//! Finding a counter a place near its hex, where it hides no other, no town or name, and no road in use.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2};

use super::room::Room;
use super::{Canvas, Worth, cell_under};
use crate::app::theme;
use crate::map::Cell;

/// How far out from its hex a counter may stand, in points. Those beyond the first few are for the crowded.
const RINGS: [f32; 9] = [0.0, 11.0, 23.0, 37.0, 53.0, 71.0, 92.0, 116.0, FARTHEST];
pub const FARTHEST: f32 = 144.0;
const DIRECTIONS: u8 = 16;
/// Between two counters.
pub const GAP: f32 = 4.0;
/// Half the width of a counter's tie, where it leaves the counter.
const WEDGE: f32 = 5.5;
/// A road is kept as a row of squares of this size.
const ROAD: f32 = 9.0;
/// What each fault of a place is worth, in points of distance.
const A_SQUARE_OF_ROAD: f32 = 3.0;
const A_POINT_ASTRAY: f32 = 2.5;
const A_CROSSING: f32 = 16.0;
const A_CORNER_AGROUND: f32 = 10.0;
const TROOPS_AT_SEA: f32 = 30.0;
const OFF_THE_SCREEN: f32 = 60.0;

/// What is asked for.
#[derive(Clone, Copy)]
pub struct Berth {
    pub cell: Cell,
    pub size: Vec2,
    /// It must be on the water that its hex lies on.
    pub afloat: bool,
    /// The most that it may stand out, of [`FARTHEST`].
    pub reach: f32,
}

/// The roads in view, as squares.
#[derive(Default)]
pub struct Ways {
    in_use: Room,
    /// All the roads, and the towns. Made when the first counter is placed.
    country: Option<(Room, Room)>,
    /// Those that are being kept for laying under the counters.
    ties: Option<Vec<Shape>>,
}

fn cover(room: &mut Room, line: &[Pos2], screen: Rect) {
    for run in line.windows(2) {
        let steps = (run[0].distance(run[1]) / ROAD).ceil().max(1.0);
        let points = (0..steps as u16).map(|step| run[0].lerp(run[1], (f32::from(step) + 0.5) / steps));
        for point in points.filter(|&point| screen.contains(point)) {
            room.take(Rect::from_center_size(point, Vec2::splat(ROAD)), Worth::Label);
        }
    }
}

impl Canvas<'_> {
    /// No counter will be put over this line.
    pub fn keep_in_view(&self, line: &[Pos2]) {
        cover(&mut self.ways.borrow_mut().in_use, line, self.surroundings());
    }

    pub fn hides_traffic(&self, place: Rect) -> bool {
        self.ways.borrow().in_use.things_under(place) > 0
    }

    /// Where a counter's line ends: at its hex, or for ships out of port on the water there.
    pub fn mooring(&self, cell: Cell, is_at_sea: bool) -> Pos2 {
        if is_at_sea { self.lens.to_screen(self.art.offing(cell)) } else { self.at(cell) }
    }

    /// The best place that hides nothing. It is `wished` if that will do.
    pub fn free_place(&self, berth: Berth, wished: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let is_fit = |&place: &Rect| self.is_clear(place) && (!berth.afloat || self.is_on_its_water(berth.cell, place));
        let is_adrift = |place: &Rect| !berth.afloat && self.is_sea(place.center());
        if let Some(place) = wished.into_iter().filter(|place| !is_adrift(place)).find(is_fit) {
            return Some(place);
        }
        let mut best: Option<(f32, Rect)> = None;
        for (out, place) in self.places_round(berth) {
            if best.is_some_and(|best| best.0 <= out) {
                break;
            }
            // Rounded, so that a tie goes to the first place however the map is panned.
            let cost = is_fit(&place).then(|| (out + self.faults(berth, place) + 0.37).floor());
            best = cost.filter(|&cost| best.is_none_or(|best| cost < best.0)).map(|cost| (cost, place)).or(best);
        }
        best.map(|best| best.1)
    }

    /// For a counter that must be shown though no place is free.
    pub fn least_crowded_place(&self, berth: Berth) -> Rect {
        let places: Vec<Rect> = self
            .places_round(Berth { reach: if berth.afloat { FARTHEST } else { RINGS[2] }, ..berth })
            .map(|place| place.1)
            .collect();
        let aground =
            |place: Rect| f32::from(berth.afloat && !self.is_on_its_water(berth.cell, place)) * 9.0 * place.area();
        let on_its_hex = Rect::from_center_size(self.mooring(berth.cell, berth.afloat), berth.size);
        let faults = |place: Rect| aground(place) + f32::from(self.hides_traffic(place)) * 2.0 * place.area();
        places.get(self.clearest(&places, faults)).copied().unwrap_or(on_its_hex)
    }

    pub fn least_covered(&self, places: impl Iterator<Item = Rect>) -> Option<Rect> {
        let places: Vec<Rect> = places.collect();
        let mut ways = self.ways.borrow_mut();
        let (_, towns) = ways.country.get_or_insert_with(|| self.country());
        places
            .get(self.clearest(&places, |place| towns.things_under(place.expand(ROAD)) as f32 * place.area()))
            .copied()
    }

    pub fn is_clear(&self, place: Rect) -> bool {
        self.is_free(place.expand(GAP)) && !self.hides_traffic(place) && self.sheet().contains_rect(place)
    }

    /// Each with how far out it is, the nearest first.
    fn places_round(&self, Berth { cell, size, afloat, reach }: Berth) -> Box<dyn Iterator<Item = (f32, Rect)> + '_> {
        let home = self.at(cell);
        if afloat && self.map().is_inland_water(cell) {
            let channels = self.art.reaches.iter().flat_map(|reach| &reach.points);
            let places = channels.map(|&point| Rect::from_center_size(self.lens.to_screen(point), size));
            let mut places: Vec<_> = places.map(|place| (place.distance_to_pos(home), place)).collect();
            places.retain(|place| place.0 <= reach + self.town_radius());
            places.sort_by(|one, other| one.0.total_cmp(&other.0));
            return Box::new(places.into_iter());
        }
        let is_a_town = self.map().town_at(cell).is_some_and(|town| !self.map()[town].halt);
        let clearance = if is_a_town || afloat && self.map().is_land(cell) { self.town_radius() + 9.0 } else { 13.0 };
        let ring = move |out: f32| {
            (0..DIRECTIONS).map(move |nth| {
                // From the top, and then to either side by turns.
                let turn = f32::from(nth.div_ceil(2)) * if nth % 2 == 0 { -1.0 } else { 1.0 };
                let way = Vec2::angled(TAU * (turn / f32::from(DIRECTIONS) - 0.25));
                let middle = home + way * (clearance + out) + way / way.abs().max_elem() * size / 2.0;
                (out, Rect::from_center_size(middle, size))
            })
        };
        let places = RINGS.into_iter().take_while(move |&out| out <= reach).flat_map(ring);
        Box::new(places.filter(move |place| place.1.distance_to_pos(home) <= clearance + FARTHEST + GAP))
    }

    /// Whether ships at a place are plainly afloat, with no land between them and their hex.
    pub fn is_on_its_water(&self, cell: Cell, place: Rect) -> bool {
        let (home, middle) = (self.at(cell), place.center());
        if self.map().is_inland_water(cell) {
            let point = self.lens.to_map(middle);
            return self.art.reaches.iter().any(|reach| reach.distance_to(point) * self.lens.scale < GAP);
        }
        let steps = (home.distance(middle) / self.lens.scale).ceil().clamp(1.0, 24.0);
        let on_the_way = (1..steps as u8).map(|step| home.lerp(middle, f32::from(step) / steps));
        let mut under =
            [0.25, 0.5, 0.75].into_iter().map(|share| place.left_center().lerp(place.right_center(), share));
        // From afar, a spit of land beside the port is too small to matter.
        let shore = (1.3 * self.lens.scale).max(26.0);
        under.all(|at| self.is_sea(at)) && on_the_way.into_iter().all(|at| self.is_sea(at) || at.distance(home) < shore)
    }

    fn is_sea(&self, at: Pos2) -> bool {
        cell_under(self.map(), self.lens.to_map(at)).is_some_and(|cell| !self.map().is_land(cell))
    }

    fn country(&self) -> (Room, Room) {
        let (mut roads, mut towns, near) = (Room::default(), Room::default(), self.surroundings());
        for road in self.art.roads.iter().filter(|road| near.intersects(self.lens.rect_to_screen(road.course.bounds))) {
            cover(&mut roads, &self.trace(&road.course), near);
        }
        for (_, town) in
            self.map().towns().filter(|&(id, town)| self.shows(town.cell) && (!town.halt || self.is_named(id)))
        {
            towns.take(Rect::from_pos(self.at(town.cell)), Worth::Place);
        }
        (roads, towns)
    }

    /// A counter is taken to be at the town nearest to it. This is how much nearer than its own another one is.
    pub fn astray(&self, cell: Cell, place: Rect) -> f32 {
        let (own, mut ways) = (place.distance_to_pos(self.at(cell)), self.ways.borrow_mut());
        let (_, towns) = ways.country.get_or_insert_with(|| self.country());
        own - towns
            .in_the_way_of(place.expand(own))
            .map(|town| place.distance_to_pos(town.center()))
            .fold(own, f32::min)
    }

    /// All that is wrong with a place short of hiding something.
    fn faults(&self, berth: Berth, place: Rect) -> f32 {
        let astray = self.astray(berth.cell, place);
        let (home, screen, mut ways) = (self.at(berth.cell), self.painter.clip_rect(), self.ways.borrow_mut());
        let (roads, _) = ways.country.get_or_insert_with(|| self.country());
        let end = place.clamp(home);
        let clear_of_home = (self.town_radius() + 8.0).min(home.distance(end));
        let line = (clear_of_home as u16..home.distance(end) as u16).step_by(10);
        let line = line
            .map(|along| Rect::from_center_size(home + (end - home).normalized() * f32::from(along), Vec2::splat(9.0)));
        // A line through another town would seem to end there.
        let weight =
            |spot: Rect| if self.town_under(spot.center()).is_some() { 5 } else { usize::from(!self.is_free(spot)) };
        let crossings: usize = line.map(weight).sum();
        let corners = [place.left_top(), place.right_top(), place.left_bottom(), place.right_bottom()];
        let misplaced = corners.into_iter().filter(|&corner| self.is_sea(corner) != berth.afloat).count();
        A_POINT_ASTRAY * astray
            + A_SQUARE_OF_ROAD * roads.things_under(place) as f32
            + A_CROSSING * crossings as f32
            + A_CORNER_AGROUND * misplaced as f32
            + TROOPS_AT_SEA * f32::from(!berth.afloat && self.is_sea(place.center()))
            + OFF_THE_SCREEN * f32::from(screen.contains(home) && !screen.contains_rect(place))
    }

    /// Ties are found after their counters, and must cross none of them.
    pub fn with_ties_beneath(&self, draw: impl FnOnce()) {
        let beneath = self.painter.add(Shape::Noop);
        self.ways.borrow_mut().ties = Some(Vec::new());
        draw();
        self.painter.set(beneath, self.ways.borrow_mut().ties.take().unwrap_or_default());
    }

    /// A wedge from a counter to where it truly is. A line would be taken for a road.
    pub fn tie(&self, counter: Rect, home: Pos2, colour: Color32) {
        if counter.contains(home) {
            return;
        }
        let (end, is_in_a_town) = (counter.shrink(WEDGE + 1.5).clamp(home), self.town_under(home).is_some());
        let way = (end - home).normalized();
        // A town keeps its sign, which says whose it is.
        let start = home + way * if is_in_a_town { 4.0 } else { 0.0 };
        let [tip, base] = [0.7, WEDGE].map(|half| way.rot90() * half);
        let mut shapes = vec![
            Shape::line_segment([start, end], Stroke::new(4.0, theme::LABEL.gamma_multiply(0.7))),
            Shape::convex_polygon(vec![start - tip, start + tip, end + base, end - base], colour, Stroke::NONE),
        ];
        if !is_in_a_town {
            shapes.extend([Shape::circle_filled(home, 4.8, theme::LABEL), Shape::circle_filled(home, 3.6, colour)]);
        }
        match &mut self.ways.borrow_mut().ties {
            Some(ties) => ties.extend(shapes),
            None => self.painter.extend(shapes),
        }
    }

    fn town_under(&self, point: Pos2) -> Option<Cell> {
        let cell = cell_under(self.map(), self.lens.to_map(point))?;
        self.map().town_at(cell).map(|_| cell).filter(|&cell| self.at(cell).distance(point) < ROAD)
    }
}
