//! Woods, orchards and hedges, and the reeds, stalks and rocks of the open ground.

use std::f32::consts::TAU;

use super::brush::{Brush, SHADOW, SOUTH_EAST};
use super::courses::Kind;
use super::land::Cover;
use super::pixels::EDGE;
use super::plots::{Strip, on_the_grid};
use super::{Area, Painter, Vec2, centre_of, draw_at};
use crate::map::{Feature, Scenery};

const BETWEEN_TREES: f32 = 0.34;
const BETWEEN_TUFTS: f32 = 0.52;
const BETWEEN_FRUIT_TREES: f32 = 0.44;
/// For each `Scenery`.
const LEAVES: [[u32; 4]; 4] = [
    [0x749a52ff, 0x7ca256ff, 0x6b924eff, 0x86a85eff],
    [0x869666ff, 0x93a074ff, 0x66804eff, 0x7c8e60ff],
    [0x4f7a3cff, 0x5c8842ff, 0x456e3aff, 0x6a9048ff],
    [0x8a9c92ff, 0x9aaba4ff, 0x72877cff, 0xb4c0c0ff],
];

/// The points of a grid, from the top down, with their places in it.
fn grid(area: Area, spacing: f32) -> impl Iterator<Item = ([i32; 2], Vec2)> {
    let [least, most] = [area.least, area.most].map(|corner| (corner / spacing).floor().as_ivec2());
    let places = (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| [x, y]));
    places.map(move |[x, y]| ([x, y], Vec2::new(x as f32 + (y & 1) as f32 / 2.0, y as f32) * spacing))
}

/// Points strewn over the ground where this cover has at least a `share`.
pub(super) fn strewn(painter: &Painter, area: Area, cover: Cover, spacing: f32, share: f32) -> Vec<([i32; 2], Vec2)> {
    let is_near =
        |area: Area| area.cells(&painter.map).any(|cell| painter.land.cover_of(&painter.map, cell) == Some(cover));
    if !is_near(Area { least: area.least - 2.0, most: area.most + 2.0 }) {
        return Vec::new();
    }
    let shaken = |(place, at): ([i32; 2], Vec2)| {
        (place, at + (Vec2::new(draw_at(place, 0), draw_at(place, 1)) - 0.5) * spacing * 0.75)
    };
    let is_covered = |at: Vec2| match cover {
        Cover::Crops => Strip::at(on_the_grid(&painter.land, at)).has_crops(painter),
        _ => painter.land.cover(&painter.map, at)[cover as usize] > share,
    };
    grid(area, spacing).map(shaken).filter(|&(_, at)| is_near(Area::round(at, 1.8)) && is_covered(at)).collect()
}

pub(super) fn tree(painter: &Painter, brush: &mut Brush, at: Vec2, radius: f32, place: [i32; 2]) {
    let radius = radius * (0.8 + 0.45 * draw_at(place, 2));
    let leaves = LEAVES[painter.scenery as usize][(4.0 * draw_at(place, 3)) as usize];
    if painter.scenery != Scenery::Desert {
        return brush.ball(at, radius, leaves);
    }
    // A palm.
    let frond = |nth: u8| {
        at + Vec2::from_angle(f32::from(nth) * TAU / 14.0 + draw_at(place, 5))
            * radius
            * [1.25, 0.3][usize::from(nth % 2)]
    };
    let crown: Vec<Vec2> = (0..14).map(frond).collect();
    brush.fill(&crown.iter().map(|&tip| tip + SOUTH_EAST * 1.5).collect::<Vec<_>>(), SHADOW);
    brush.fill(&crown, leaves);
}

pub(super) fn paint_trees(painter: &Painter, brush: &mut Brush) {
    let (area, courses) = (brush.area(0.8), &painter.courses);
    for (place, at) in strewn(painter, area, Cover::Wood, BETWEEN_TREES, EDGE) {
        if courses.leave_room(at, 0.12) {
            tree(painter, brush, at, 0.23, place);
        }
    }
    for cell in brush.area(1.6).cells(&painter.map).filter(|&cell| painter.map.feature(cell) == Some(Feature::Orchard))
    {
        let (middle, rows) = (centre_of(cell), Vec2::from_angle(0.3));
        // One grid for all, so that the rows run on from hex to hex.
        let places = grid(Area::round(rows.rotate(middle), 1.3), BETWEEN_FRUIT_TREES).map(|(place, _)| place);
        for (place, at) in places
            .map(|[x, y]| ([x, y], Vec2::from_angle(-0.3).rotate(Vec2::new(x as f32, y as f32) * BETWEEN_FRUIT_TREES)))
        {
            if at.distance(middle) < 0.9 && courses.leave_room(at, 0.14) {
                tree(painter, brush, at, 0.145, place);
            }
        }
    }
    for (_, stretch) in courses.within(brush.area(1.5)).filter(|(course, _)| course.kind == Kind::Hedge) {
        brush.line(stretch, 0.17, if painter.has_snow() { 0x66756cff } else { 0x476635ff });
        for &at in stretch {
            let place = (at * 64.0).as_ivec2().into();
            let radius = if draw_at(place, 4) < 0.1 { 0.22 } else { 0.125 };
            tree(painter, brush, at + (Vec2::new(draw_at(place, 0), draw_at(place, 1)) - 0.5) * 0.09, radius, place);
        }
    }
}

pub(super) fn paint_undergrowth(painter: &Painter, brush: &mut Brush) {
    if !brush.can_show(0.22) {
        return;
    }
    let (area, hair) = (brush.area(0.8), brush.hair());
    let tuft = |brush: &mut Brush, at: Vec2, height: f32, spread: f32, colour| {
        for lean in [-spread, 0.0, spread] {
            brush.line(
                &[at + Vec2::new(lean * 0.5, 0.0), at + Vec2::new(lean, lean.abs() * 0.4 - height)],
                hair,
                colour,
            );
        }
    };
    for (place, at) in strewn(painter, area, Cover::Marsh, BETWEEN_TUFTS, EDGE) {
        brush.line(&[at - Vec2::X * 0.2, at + Vec2::X * 0.2], 1.6 * hair, 0x5f97b5ff);
        if draw_at(place, 2) < 0.6 {
            tuft(brush, at - Vec2::Y * 0.04, 0.2, 0.11, 0x4c6f48ff);
        }
    }
    for (_, at) in strewn(painter, area, Cover::Crops, BETWEEN_TUFTS, EDGE) {
        tuft(brush, at + Vec2::Y * 0.1, 0.2, 0.08, 0x9c7a2660);
    }
    for (place, at) in strewn(painter, area, Cover::Rock, BETWEEN_TUFTS, EDGE)
        .into_iter()
        .filter(|(place, _)| draw_at(*place, 4) < 0.6)
    {
        brush.ball(at, 0.06 + 0.11 * draw_at(place, 2), if draw_at(place, 3) < 0.7 { 0xa39c8cff } else { 0x7d8f58ff });
    }
}
