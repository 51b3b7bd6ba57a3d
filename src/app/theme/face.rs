//! What a counter bears, and the drawing of those that are not troops: ships and people.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::side::{Livery, faded, masonry};
use super::{GOLD, INK, LABEL, bold, icon, icons};
use crate::model::{Catalogue, CommandKind};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Face {
    /// With no kind, a question mark.
    Troops(Option<CommandKind>),
    Several(usize),
    Ships(Flotilla),
}

#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Flotilla {
    /// Sail or oars.
    pub rig: Catalogue,
    pub armada: bool,
    pub squadrons: Option<u32>,
    pub troops: bool,
    pub prizes: bool,
}

impl Face {
    /// One counter for all of these, which are all ships or all troops.
    pub fn of_all(faces: impl IntoIterator<Item = Self>) -> Self {
        let faces: Vec<Self> = faces.into_iter().collect();
        let ships = || faces.iter().filter_map(|face| if let Self::Ships(ships) = face { Some(ships) } else { None });
        // An armada's number is that of its fleets over again.
        let fleets = ships().filter(|ships| !ships.armada);
        match faces[..] {
            [face] => face,
            [Self::Ships(first), ..] => Self::Ships(Flotilla {
                rig: first.rig,
                armada: ships().any(|ships| ships.armada),
                squadrons: fleets.filter_map(|ships| ships.squadrons).reduce(|sum, more| sum + more),
                troops: ships().any(|ships| ships.troops),
                prizes: ships().any(|ships| ships.prizes),
            }),
            _ => Self::Several(faces.len()),
        }
    }

    pub fn is_ships(self) -> bool {
        matches!(self, Self::Ships(_))
    }
}

/// Convex parts in a unit square, with the bow to the right.
type Silhouette = &'static [&'static [(f32, f32)]];

const SAIL: Silhouette = &[
    &[(0.04, 0.78), (0.95, 0.78), (0.82, 1.0), (0.13, 1.0)],
    &[(0.0, 0.66), (0.16, 0.72), (0.16, 0.8), (0.05, 0.8)],
    &[(0.19, 0.42), (0.41, 0.42), (0.45, 0.56), (0.43, 0.7), (0.2, 0.68)],
    &[(0.23, 0.13), (0.37, 0.13), (0.41, 0.35), (0.2, 0.35)],
    &[(0.5, 0.36), (0.72, 0.36), (0.76, 0.53), (0.74, 0.7), (0.51, 0.7)],
    &[(0.53, 0.0), (0.67, 0.0), (0.72, 0.29), (0.5, 0.29)],
    &[(0.79, 0.22), (1.03, 0.68), (0.82, 0.7)],
];

const GALLEY: Silhouette = &[
    &[(0.06, 0.58), (0.92, 0.58), (0.9, 0.77), (0.2, 0.77)],
    &[(0.88, 0.68), (1.06, 0.77), (0.88, 0.77)],
    &[(0.84, 0.6), (0.94, 0.36), (0.98, 0.38), (0.92, 0.62)],
    &[(0.07, 0.61), (-0.02, 0.38), (0.04, 0.36), (0.19, 0.6)],
    &[(-0.02, 0.38), (0.02, 0.23), (0.13, 0.17), (0.04, 0.37)],
    &[(0.28, 0.03), (0.7, 0.03), (0.76, 0.24), (0.72, 0.47), (0.32, 0.47)],
    &[(0.49, 0.45), (0.55, 0.45), (0.55, 0.6), (0.49, 0.6)],
];

const OARS: [f32; 5] = [0.28, 0.42, 0.56, 0.7, 0.84];
const PENNANT: Silhouette = &[&[(0.0, 0.0), (1.0, 0.0), (0.0, 0.9)], &[(0.0, 0.1), (1.0, 1.0), (0.0, 1.0)]];

fn fill(painter: &Painter, field: Rect, silhouette: Silhouette, colour: Color32) {
    for part in silhouette {
        let corners = part.iter().map(|&(x, y)| field.lerp_inside(vec2(x, y))).collect();
        painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }
}

/// A ship by itself, for a counter or a wreck.
pub fn ship(painter: &Painter, field: Rect, rig: Catalogue, colour: Color32) {
    fill(painter, field, if rig == Catalogue::Ancient { GALLEY } else { SAIL }, colour);
    for along in OARS.into_iter().filter(|_| rig == Catalogue::Ancient) {
        let oar = [vec2(along, 0.76), vec2(along - 0.11, 1.02)].map(|end| field.lerp_inside(end));
        painter.line_segment(oar, Stroke::new((field.height() / 18.0).max(0.9), colour));
    }
}

/// Where the little block for troops aboard rides on their ships' counter.
fn deck(counter: Rect) -> Rect {
    let size = vec2(0.7, 0.52) * counter.height().max(20.0);
    Rect::from_center_size(counter.left_top() + vec2(0.2, -0.1) * size, size)
}

impl Livery {
    /// One that is `sheltered` is behind walls, or in port.
    pub fn counter(self, painter: &Painter, rect: Rect, face: Face, sheltered: bool, opacity: f32) {
        match face {
            Face::Troops(kind) => self.block(painter, rect, kind, opacity),
            Face::Several(number) => self.tally(painter, rect, &number.to_string(), opacity),
            Face::Ships(ships) => self.ships(painter, rect, ships, opacity),
        }
        match face {
            _ if !sheltered => {}
            Face::Ships(_) => quay(painter, rect, opacity),
            _ => self.rampart(painter, rect, opacity),
        }
    }

    pub(super) fn ships(self, painter: &Painter, rect: Rect, ships: Flotilla, opacity: f32) {
        self.blank(painter, rect, opacity);
        let (height, at) = (rect.height(), |x, y| rect.lerp_inside(vec2(x, y)));
        let middle = if ships.armada || ships.squadrons.is_some() { 0.37 } else { 0.5 };
        ship(painter, Rect::from_center_size(at(middle, 0.5), rect.size() * vec2(0.52, 0.72)), ships.rig, LABEL);
        if ships.armada {
            let top = if ships.squadrons.is_some() { 0.13 } else { 0.3 };
            fill(painter, Rect::from_min_max(at(0.68, top), at(0.91, top + 0.25)), PENNANT, faded(GOLD, opacity));
        }
        if let Some(squadrons) = ships.squadrons {
            let (level, size) = if ships.armada { (0.68, 0.48) } else { (0.52, 0.58) };
            let font = bold((height * if squadrons > 9 { 0.42 } else { size }).round());
            painter.text(at(0.79, level), Align2::CENTER_CENTER, squadrons, font, LABEL);
        }
        if ships.troops {
            let (deck, line) = (deck(rect), Stroke::new(1.0, LABEL));
            painter.rect_filled(deck.expand(1.0), 2, faded(self.colour.lerp_to_gamma(INK, 0.45), opacity));
            let deck = deck.shrink(1.5);
            painter.rect_stroke(deck, 0, line, egui::StrokeKind::Middle);
            painter.line_segment([deck.left_top(), deck.right_bottom()], line);
            painter.line_segment([deck.left_bottom(), deck.right_top()], line);
        }
        if ships.prizes {
            let (at, radius) = (rect.right_top() + vec2(0.0, -1.0), (height * 0.27).max(6.0));
            painter.circle(at, radius, faded(GOLD, opacity), (1.0, faded(INK, opacity)));
            painter.text(at, Align2::CENTER_CENTER, icon::COINS, icons((radius * 1.4).round()), INK);
        }
    }

    /// A round counter for one character, or for several together.
    pub fn people(self, painter: &Painter, rect: Rect, number: usize, opacity: f32) {
        let (middle, radius, ground) = (rect.center(), rect.height() / 2.0, faded(self.colour, opacity));
        if opacity >= 1.0 {
            painter.circle_filled(middle + vec2(1.0, 1.5), radius, Color32::from_black_alpha(120));
        }
        painter.circle(middle, radius - 0.6, ground, (1.2, LABEL));
        if number > 1 {
            for side in [-1.0, 1.0] {
                bust(painter, middle + vec2(0.42 * side, -0.06) * radius, radius * 0.6, Stroke::NONE);
            }
            bust(painter, middle + vec2(0.0, 0.14) * radius, radius * 0.8, Stroke::new(1.0, ground));
        } else {
            bust(painter, middle, radius, Stroke::NONE);
        }
    }
}

fn bust(painter: &Painter, middle: Pos2, size: f32, edge: Stroke) {
    let curve = |step: u8| Vec2::angled(std::f32::consts::PI * (1.0 + f32::from(step) / 8.0)) * vec2(0.54, 0.48);
    let shoulders = (0..=8).map(|step| middle + (vec2(0.0, 0.54) + curve(step)) * size).collect();
    painter.add(Shape::convex_polygon(shoulders, LABEL, edge));
    painter.circle(middle - vec2(0.0, 0.3 * size), 0.28 * size, LABEL, edge);
}

/// A stone quay on its piers, under ships in port.
fn quay(painter: &Painter, counter: Rect, opacity: f32) {
    let top = Rect::from_min_max(counter.lerp_inside(vec2(-0.07, 0.95)), counter.lerp_inside(vec2(1.07, 1.07)));
    let pier = |nth: u8| {
        let left = top.left() + top.width() * (0.04 + 0.275 * f32::from(nth));
        Rect::from_min_size(pos2(left, top.top()), vec2(top.width() * 0.095, counter.height() * 0.26))
    };
    masonry(painter, (0..4).map(pier).chain([top]), opacity);
}
