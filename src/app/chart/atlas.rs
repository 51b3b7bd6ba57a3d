//! Where everything on a map is drawn, worked out once.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2};

use super::{Course, bounds, centre_of};
use crate::map::{Cell, LegId, Map, TownId};
use crate::model::{Path, Theatre};

pub struct Atlas {
    pub theatre: Arc<Theatre>,
    pub bounds: Rect,
    pub roads: Vec<RoadArt>,
    pub rivers: Vec<Course>,
    /// For each town, the directions clear of roads: first its name's, then its blocks'.
    pub clearings: Vec<[Vec2; 4]>,
    /// The median length of a leg.
    pub usual_leg: f32,
}

pub struct RoadArt {
    pub course: Course,
    pub bridge: Option<(Pos2, Vec2)>,
    /// How far along it the label of its load goes.
    pub label_at: f32,
}

impl Atlas {
    pub fn new(theatre: Arc<Theatre>) -> Self {
        let map = &theatre.map;
        let rivers: Vec<Course> = (0..)
            .zip(map.rivers())
            .map(|(key, river)| Course::river(&river_points(map, &river.through), key))
            .collect();
        let road = |(_, leg): (LegId, &crate::map::Leg)| {
            let [from, to] = leg.ends.map(|town| map[town].cell);
            let course = Course::road(centre_of(from), centre_of(to), key_of(from).rotate_left(7) ^ key_of(to));
            let bridge = rivers
                .iter()
                .filter(|river| river.bounds.intersects(course.bounds))
                .find_map(|river| course.crossing(river));
            let label_at = [0.5, 0.7, 0.3]
                .into_iter()
                .find(|&at| bridge.is_none_or(|bridge| bridge.0.distance(course.at(at).0) > 1.6));
            RoadArt { course, bridge, label_at: label_at.unwrap_or(0.5) }
        };
        let roads: Vec<RoadArt> = map.legs().map(road).collect();
        let mut lengths: Vec<f32> = roads.iter().map(|road| road.course.bounds.size().length()).collect();
        lengths.sort_by(f32::total_cmp);
        let usual_leg = lengths.get(lengths.len() / 2).copied().unwrap_or(8.0).max(1.5);
        let clearings = map.towns().map(|(town, _)| clearings(map, town)).collect();
        Self { bounds: bounds(map), roads, rivers, clearings, usual_leg, theatre }
    }

    /// The part of the map to show at first: every town if there are few, else the country round `home`.
    pub fn opening_area(&self, home: Option<Cell>) -> Rect {
        let towns: Vec<Pos2> = self.theatre.map.towns().map(|(_, town)| centre_of(town.cell)).collect();
        let all = Rect::from_points(&towns).expand2(egui::vec2(0.62, 0.36) * self.usual_leg);
        let room = egui::vec2(7.5, 5.5) * self.usual_leg;
        match home {
            _ if towns.is_empty() => self.bounds,
            Some(home) if all.width() > room.x || all.height() > room.y => {
                Rect::from_center_size(centre_of(home), room * 0.8)
            }
            _ => all,
        }
    }

    /// The way from one stop of a path to the next: along their road if they have one.
    pub fn step(&self, from: Cell, to: Cell) -> Course {
        let map = &self.theatre.map;
        match map.town_at(from).zip(map.town_at(to)).and_then(|(from, to)| Some((from, map.leg_between(from, to)?))) {
            Some((from, leg)) if map[leg].ends[0] == from => self.roads[leg.index()].course.clone(),
            Some((_, leg)) => self.roads[leg.index()].course.reversed(),
            None => Course::new(vec![centre_of(from), centre_of(to)]),
        }
    }

    pub fn course_of(&self, path: &Path) -> Course {
        Course::new(path.stops.windows(2).flat_map(|pair| self.step(pair[0], pair[1]).points).collect())
    }

    /// The direction from a hex in which its `nth` group of blocks goes.
    pub fn slot(&self, cell: Cell, nth: usize) -> Vec2 {
        let open_country = [Vec2::ZERO, Vec2::DOWN, Vec2::UP];
        self.theatre.map.town_at(cell).map_or(open_country[nth % 3], |town| self.clearings[town.index()][1 + nth % 3])
    }
}

fn key_of(cell: Cell) -> u32 {
    u32::from(cell.col) << 16 | u32::from(cell.row)
}

/// A river that ends on the map's edge is carried on under the frame.
fn river_points(map: &Map, through: &[Cell]) -> Vec<Pos2> {
    let beyond = |cell: &Cell| {
        let outward = |at: u16, size: u16| f32::from(at + 1 == size) - f32::from(at == 0);
        let away = egui::vec2(outward(cell.col, map.width), outward(cell.row, map.height));
        (away != Vec2::ZERO).then(|| centre_of(*cell) + away * 2.2)
    };
    let middle = through.iter().map(|&cell| centre_of(cell));
    through.first().and_then(beyond).into_iter().chain(middle).chain(through.last().and_then(beyond)).collect()
}

fn clearings(map: &Map, town: TownId) -> [Vec2; 4] {
    let here = centre_of(map[town].cell);
    let mut taken: Vec<(Vec2, f32)> =
        map.exits(town).iter().map(|exit| ((centre_of(map[exit.to].cell) - here).normalized(), 1.0)).collect();
    let compass = [-2, 2, -1, -3, 1, 3, 0, 4].map(|eighth| Vec2::angled(eighth as f32 * std::f32::consts::FRAC_PI_4));
    let mut claim = |for_name: bool| {
        let crowding = |way: &Vec2| {
            let near: f32 =
                taken.iter().map(|(other, weight)| weight * ((way.dot(*other) + 0.3) / 1.3).max(0.0).powi(4)).sum();
            let off_the_map = f32::from(!bounds(map).contains(here + *way * 4.0));
            near + off_the_map * if for_name { 0.2 } else { 1.0 }
                + if for_name { 0.25 * way.x.abs() + 0.06 * way.y } else { 0.0 }
        };
        let best = compass.into_iter().min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(Vec2::UP);
        taken.push((best, 6.0));
        best
    };
    [claim(true), claim(false), claim(false), claim(false)]
}
