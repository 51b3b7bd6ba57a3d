//! Armies on a battlefield, as the battle's screen and the choice before it both draw them.

pub mod drawing;
pub mod pieces;
pub mod tags;

use std::f32::consts::TAU;

use egui::{Rect, Shape, Stroke, Vec2};

use super::map_view::{Canvas, features};
use super::theme::{self, icon};
use crate::battle::Battle;
use drawing::{millimetre, ring, spot};

/// The whole picture, with nothing selected. The battle must list both armies' divisions.
pub fn draw_armies(canvas: &Canvas, battle: &Battle) {
    features::draw_ways(canvas);
    features::draw_sites(canvas, |_| None);
    ring_the_objective(canvas, battle);
    pieces::draw_pieces(canvas, battle, (&[], None), None);
    tags::draw_tags(canvas, battle, (&[], &[]), None, |army, nth| &battle.divisions[army][nth].name);
    canvas.draw_names();
    star_the_objective(canvas, battle);
}

fn objectives_radius(canvas: &Canvas, battle: &Battle) -> f32 {
    battle.rules.objective_range as f32 * millimetre(canvas)
}

pub fn ring_the_objective(canvas: &Canvas, battle: &Battle) {
    let rim = ring(spot(canvas, battle.objective), objectives_radius(canvas, battle));
    canvas.painter.extend(Shape::dashed_line(&rim, Stroke::new(1.6, theme::STAR), 8.0, 6.0));
}

/// On its ring, where it covers least.
pub fn star_the_objective(canvas: &Canvas, battle: &Battle) {
    let (centre, radius) = (spot(canvas, battle.objective), objectives_radius(canvas, battle));
    let on_the_ring = |eighths: i8| centre + Vec2::angled(f32::from(eighths) * TAU / 8.0) * radius;
    let places =
        [-1, -3, -2, 0, 4, 1, 3, 2].map(|eighths| Rect::from_center_size(on_the_ring(eighths), Vec2::splat(20.0)));
    canvas.medallion(canvas.claim(places, |_| 0.0).1.center(), 10.0, icon::STAR, theme::STAR);
}
