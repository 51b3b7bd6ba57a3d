//! Where everything on a map is drawn, worked out once.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2};

use super::room::kept_within;
use super::{Curve, bounds, centre_of};
use crate::map::{Cell, Leg, LegId, Map, River, TownId};
use crate::model::{Path, Theatre, TurnLength};
use crate::painter::{self, GroundLook};

/// In hex radii.
const BETWEEN_RIVER_LABELS: f32 = 42.0;
/// A battlefield has no day's march to set its level of detail by, so it is drawn as if this were one.
const BATTLEFIELD_LEG: f32 = 9.6;

#[derive(Clone)]
pub struct MapArt {
    pub theatre: Arc<Theatre>,
    pub look: GroundLook,
    pub bounds: Rect,
    pub roads: Vec<RoadArt>,
    pub rivers: Vec<Curve>,
    /// The navigable part of each river that has one, from its mouth up.
    pub reaches: Vec<Curve>,
    /// For each town, the direction in which its name is clear of roads.
    pub name_sides: Vec<Vec2>,
    /// For each town, its points as an objective.
    pub prizes: Vec<u32>,
    /// The towns in order of their call on the room for names: objectives first, and halting places last.
    pub by_rank: Vec<TownId>,
    pub river_labels: Vec<RiverLabel>,
    /// The median length of a leg.
    pub usual_leg: f32,
}

#[derive(Clone)]
pub struct RoadArt {
    pub course: Curve,
    pub bridge: Option<(Pos2, Vec2)>,
    /// How far along it the label of its load goes.
    pub label_at: f32,
}

#[derive(Clone)]
pub struct RiverLabel {
    pub river: usize,
    /// Points on the river beside which it may go, the best first, and the heading at each.
    pub spots: [(Pos2, Vec2); 5],
}

impl MapArt {
    /// Of a scenario's own map.
    pub fn new(theatre: Arc<Theatre>) -> Self {
        let snow = theatre.single_battle.as_ref().map(|battle| battle.underfoot.snow);
        let scenery = theatre.scenery(snow == Some(true));
        let look = if snow.is_some() { GroundLook::Battlefield(scenery) } else { GroundLook::Campaign(scenery) };
        Self::with_look(theatre, look)
    }

    pub fn of_a_battlefield(theatre: &Theatre, field: Map, snow: bool) -> Self {
        Self::with_look(Arc::new(theatre.on_other_ground(field)), GroundLook::Battlefield(theatre.scenery(snow)))
    }

    fn with_look(theatre: Arc<Theatre>, look: GroundLook) -> Self {
        let (map, is_a_battlefield) = (&theatre.map, look.is_a_battlefield());
        let river = |(key, river): (u32, &River)| match is_a_battlefield {
            true => Curve::new(painter::river_course(map, river).iter().map(|point| point.to_array().into()).collect()),
            false => Curve::river(&river_points(map, &river.through), key),
        };
        let rivers: Vec<Curve> = (0..).zip(map.rivers()).map(river).collect();
        let reach = |(course, river): (&Curve, &River)| {
            let cells = map.navigable_reach(river);
            let (mouth, head) = (centre_of(*cells.first()?), centre_of(*cells.last()?));
            let ends = [course.points.first()?, course.points.last()?];
            let outfall = ends.into_iter().min_by(|a, b| a.distance(mouth).total_cmp(&b.distance(mouth)))?;
            Some(Curve::new(course.between(*outfall, head))).filter(|reach| reach.points.len() > 1)
        };
        let reaches = rivers.iter().zip(map.rivers()).filter_map(reach).collect();
        let road = |(_, leg): (LegId, &Leg)| {
            let [from, to] = leg.ends.map(|town| map[town].cell);
            let course = match is_a_battlefield {
                true => Curve::smooth(leg.cells.iter().copied().map(centre_of).collect()),
                false if !leg.bends.is_empty() => {
                    Curve::smooth([&[from], &leg.bends[..], &[to]].concat().into_iter().map(centre_of).collect())
                }
                false => Curve::road(centre_of(from), centre_of(to), from.key().rotate_left(7) ^ to.key()),
            };
            let mut near = rivers.iter().filter(|river| river.bounds.intersects(course.bounds));
            let bridge = near.find_map(|river| course.crossing(river));
            let is_clear = |&at: &f32| bridge.is_none_or(|(bridge, _)| bridge.distance(course.at(at).0) > 1.6);
            let label_at = [0.5, 0.7, 0.3].into_iter().find(is_clear).unwrap_or(0.5);
            RoadArt { course, bridge, label_at }
        };
        let roads: Vec<RoadArt> = map.legs().map(road).collect();
        let mut lengths: Vec<f32> = roads.iter().map(|road| road.course.bounds.size().length()).collect();
        lengths.sort_by(f32::total_cmp);
        let usual_leg = lengths.get(lengths.len() / 2).copied().unwrap_or(1.6 * theatre.hexes_per_leg as f32).max(1.5);
        let usual_leg = if is_a_battlefield { BATTLEFIELD_LEG } else { usual_leg };
        let name_sides = map.towns().map(|(town, _)| name_side(map, town)).collect();
        let mut prizes = vec![0; map.towns().len()];
        theatre.objectives.iter().for_each(|objective| prizes[objective.town.index()] += objective.points);
        let mut by_rank: Vec<TownId> = map.towns().map(|town| town.0).collect();
        by_rank.sort_by_key(|&id| (std::cmp::Reverse(prizes[id.index()]), map[id].city.is_none(), map[id].halt));
        let (bounds, river_labels) = (bounds(map), river_labels(map, &rivers));
        Self { look, bounds, roads, rivers, reaches, name_sides, prizes, by_rank, river_labels, usual_leg, theatre }
    }

    /// The part of the map to show at first: the country round the `forces`, or if they are far apart round the first.
    pub fn opening_area(&self, forces: impl IntoIterator<Item = Cell>) -> Rect {
        let towns: Vec<Pos2> = self.theatre.map.towns().map(|(_, town)| centre_of(town.cell)).collect();
        let forces: Vec<Pos2> = forces.into_iter().map(centre_of).collect();
        let margin = egui::vec2(1.0, 1.0) * self.usual_leg;
        let all = Rect::from_points(&[&towns[..], &forces].concat()).expand2(margin);
        // A week's orders reach much farther than a day's.
        let least = egui::vec2(9.0, 6.0)
            * self.usual_leg
            * if self.theatre.calendar.turn == TurnLength::Week { 1.4 } else { 1.0 };
        let Some(&first) = forces.first() else { return if towns.is_empty() { self.bounds } else { all } };
        // Counters stand beside their places, and from afar they are wider than a leg.
        let spread = Rect::from_points(&forces);
        let round =
            spread.expand2(margin.max(0.09 * spread.size())).intersect(Rect::from_center_size(first, 4.0 * least));
        kept_within(Rect::from_center_size(round.center(), round.size().max(least).min(all.size())), all).union(round)
    }

    /// The way from one stop of a path to the next: along their road if they have one.
    pub fn step(&self, from: Cell, to: Cell) -> Curve {
        let map = &self.theatre.map;
        match map.town_at(from).zip(map.town_at(to)).and_then(|(from, to)| Some((from, map.leg_between(from, to)?))) {
            Some((from, leg)) if map[leg].ends[0] == from => self.roads[leg.index()].course.clone(),
            Some((_, leg)) => self.roads[leg.index()].course.reversed(),
            None => {
                let (start, end) = (self.waypoint(from), self.waypoint(to));
                let road =
                    map.legs_along(from, to).first().map(|leg| self.roads[leg.index()].course.between(start, end));
                Curve::new([vec![start], road.unwrap_or_default(), vec![end]].concat())
            }
        }
    }

    /// Where paths cross a hex: on its road if it has one, or they would zigzag from middle to middle beside it.
    fn waypoint(&self, cell: Cell) -> Pos2 {
        let (map, middle) = (&self.theatre.map, centre_of(cell));
        let leg = map.neighbours(cell).find_map(|next| map.legs_along(next, cell).first());
        let road = leg.filter(|_| map.town_at(cell).is_none()).map(|leg| &self.roads[leg.index()].course);
        road.map_or(middle, |road| road.points[road.nearest(middle)])
    }

    /// The way of ships through some hexes.
    pub fn wake(&self, stops: &[Cell]) -> Curve {
        Curve::smooth(stops.iter().map(|&cell| self.offing(cell)).collect())
    }

    /// Where ships cross a hex: on its river, or off its shore.
    pub fn offing(&self, cell: Cell) -> Pos2 {
        let (map, middle) = (&self.theatre.map, centre_of(cell));
        let on_a_river = self.reaches.iter().map(|reach| reach.points[reach.nearest(middle)]);
        let nearest = || on_a_river.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        map.is_navigable_river(cell)
            .then(nearest)
            .flatten()
            .unwrap_or(middle + 1.3 * self.seaward(cell).unwrap_or_default())
    }

    /// From a hex of the coast, the direction of the open water.
    pub fn seaward(&self, cell: Cell) -> Option<Vec2> {
        let map = &self.theatre.map;
        let sea = map.neighbours(cell).filter(|&next| map.is_land(cell) && !map.is_land(next));
        let ways: Vec<Vec2> = sea.map(|next| centre_of(next) - centre_of(cell)).collect();
        let mean = ways.iter().fold(Vec2::ZERO, |sum, &way| sum + way);
        // On an isthmus the two seas cancel out.
        ways.first().map(|&first| if mean.length() > 0.5 { mean } else { first }.normalized())
    }

    pub fn course_of(&self, path: &Path) -> Curve {
        Curve::new(path.stops.windows(2).flat_map(|pair| self.step(pair[0], pair[1]).points).collect())
    }
}

/// A long river is named several times, so that its name is seldom far off.
fn river_labels(map: &Map, rivers: &[Curve]) -> Vec<RiverLabel> {
    let mut labels = Vec::new();
    for (river, course) in rivers.iter().enumerate().filter(|(nth, _)| !map.rivers()[*nth].name.is_empty()) {
        let (length, shifts) = (course.length().max(1.0), [-2.0, -1.0, 0.0, 1.0, 2.0]);
        let times = (length / BETWEEN_RIVER_LABELS).round().max(1.0);
        let shift = (3.0 / length).min(0.18);
        let fractions = (0..times as usize).flat_map(|nth| shifts.map(|by| (nth as f32 + 0.5) / times + by * shift));
        // The name lies along the reach, and not along one of its bends.
        let heading = |at: f32| (course.at(at + 1.5 / length).0 - course.at(at - 1.5 / length).0).normalized();
        let spots: Vec<_> =
            course.along(fractions.clone()).zip(fractions).map(|(spot, at)| (spot.0, heading(at))).collect();
        labels.extend(spots.chunks(5).map(|five| RiverLabel { river, spots: [2, 1, 3, 0, 4].map(|nth| five[nth]) }));
    }
    labels
}

/// A river that ends on the map's edge is carried on under the frame, and one that ends on a coast into the water.
fn river_points(map: &Map, through: &[Cell]) -> Vec<Pos2> {
    let beyond = |cell: &Cell| {
        let outward = |at: u16, size: u16| f32::from(at + 1 == size) - f32::from(at == 0);
        let away = egui::vec2(outward(cell.col, map.width), outward(cell.row, map.height));
        let water = map.neighbours(*cell).find(|&next| map.is_land(*cell) && !map.is_land(next));
        let mouth = water.map(|water| centre_of(*cell).lerp(centre_of(water), 0.6));
        (away != Vec2::ZERO).then(|| centre_of(*cell) + away * 2.2).or(mouth)
    };
    let middle = through.iter().map(|&cell| centre_of(cell));
    through.first().and_then(beyond).into_iter().chain(middle).chain(through.last().and_then(beyond)).collect()
}

fn name_side(map: &Map, town: TownId) -> Vec2 {
    let here = centre_of(map[town].cell);
    let roads: Vec<Vec2> =
        map.exits(town).iter().map(|exit| (centre_of(map[exit.to].cell) - here).normalized()).collect();
    let crowding = |way: &Vec2| {
        let near: f32 = roads.iter().map(|road| ((way.dot(*road) + 0.3) / 1.3).max(0.0).powi(4)).sum();
        let off_the_map = f32::from(!bounds(map).contains(here + *way * egui::vec2(5.0, 2.0)));
        near + off_the_map + 0.3 * way.x.abs() + 0.06 * way.y
    };
    super::stack::compass().into_iter().min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(Vec2::UP)
}
