//! The curves of roads and rivers. They are only for the eye: by the rules both run straight.

use std::f32::consts::{PI, TAU};

use egui::{Pos2, Rect, Vec2};

use super::scatter;

#[derive(Clone, Debug)]
pub struct Course {
    pub points: Vec<Pos2>,
    pub bounds: Rect,
}

impl Course {
    pub fn new(points: Vec<Pos2>) -> Self {
        Self { bounds: Rect::from_points(&points), points }
    }

    /// Bends a little on the way, differently for each `key`.
    pub fn road(from: Pos2, to: Pos2, key: u32) -> Self {
        let (length, across) = (from.distance(to), (to - from).normalized().rot90());
        let (bow, phase) = (scatter(key) - 0.5, scatter(!key) * TAU);
        let (steps, swing) = ((length * 2.0).clamp(8.0, 120.0) as usize, (length / 14.0).min(0.7));
        let point = |step: usize| {
            let along = step as f32 / steps as f32;
            let wander = bow * 1.3 + 0.32 * (along * length * 0.85 + phase).sin();
            from.lerp(to, along) + across * wander * swing * (along * PI).sin()
        };
        Self::new((0..=steps).map(point).collect())
    }

    /// A bow from one place to another, for a journey that takes no account of the ground.
    pub fn arc(from: Pos2, to: Pos2) -> Self {
        Self::smooth(vec![from, from.lerp(to, 0.5) + (to - from).rot90() * 0.2, to])
    }

    pub fn river(through: &[Pos2], key: u32) -> Self {
        let mut points = Vec::from_iter(through.first().copied());
        for reach in through.windows(2) {
            let (steps, across) = (
                (reach[0].distance(reach[1]) / 1.6).ceil().max(1.0) as u32,
                (reach[1] - reach[0]).normalized().rot90(),
            );
            for step in 1..=steps {
                let meander = if step == steps { 0.0 } else { scatter(key << 16 ^ points.len() as u32) - 0.5 };
                points.push(reach[0].lerp(reach[1], step as f32 / steps as f32) + across * meander * 0.9);
            }
        }
        Self::smooth(points)
    }

    /// Cutting every corner three times over leaves a smooth curve.
    pub fn smooth(mut points: Vec<Pos2>) -> Self {
        for _ in 0..3 {
            let cut = points.windows(2).flat_map(|pair| [pair[0].lerp(pair[1], 0.25), pair[0].lerp(pair[1], 0.75)]);
            points = points.first().copied().into_iter().chain(cut).chain(points.last().copied()).collect();
        }
        points.dedup();
        Self::new(points)
    }

    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    /// The point a fraction of the way along, and the heading there.
    pub fn at(&self, fraction: f32) -> (Pos2, Vec2) {
        let mut left = fraction.clamp(0.0, 1.0) * self.length();
        let mut last = (self.points.first().copied().unwrap_or_default(), Vec2::X);
        for pair in self.points.windows(2).filter(|pair| pair[0] != pair[1]) {
            let (span, heading) = (pair[0].distance(pair[1]), (pair[1] - pair[0]).normalized());
            if left <= span {
                return (pair[0] + heading * left, heading);
            }
            (left, last) = (left - span, (pair[1], heading));
        }
        last
    }

    /// The stretch between two fractions of the way, moved `aside` to the right of the march.
    pub fn stretch(&self, from: f32, to: f32, aside: f32) -> Self {
        let steps = self.points.len().max(2);
        let point = |step: usize| {
            let (point, heading) = self.at(egui::lerp(from..=to, step as f32 / steps as f32));
            point - heading.rot90() * aside
        };
        Self::new((0..=steps).map(point).collect())
    }

    /// Which of its points is closest.
    pub fn nearest(&self, point: Pos2) -> usize {
        let distance = |nth: &usize| self.points[*nth].distance_sq(point);
        (0..self.points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    /// Its points that lie between two places on it, in order from the first.
    pub fn between(&self, from: Pos2, to: Pos2) -> Vec<Pos2> {
        let (first, last) = (self.nearest(from), self.nearest(to));
        let mut points = self.points.get(first.min(last) + 1..first.max(last)).unwrap_or_default().to_vec();
        if first > last {
            points.reverse();
        }
        points
    }

    pub fn reversed(&self) -> Self {
        Self { points: self.points.iter().rev().copied().collect(), bounds: self.bounds }
    }

    /// Where it first crosses another, and its heading there.
    pub fn crossing(&self, other: &Self) -> Option<(Pos2, Vec2)> {
        let cross = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
        let near: Vec<&[Pos2]> =
            other.points.windows(2).filter(|pair| self.bounds.intersects(Rect::from_points(pair))).collect();
        self.points.windows(2).find_map(|ours| {
            near.iter().find_map(|theirs| {
                let (run, their_run, gap) = (ours[1] - ours[0], theirs[1] - theirs[0], theirs[0] - ours[0]);
                let (along, their_along) =
                    (cross(gap, their_run) / cross(run, their_run), cross(gap, run) / cross(run, their_run));
                ((0.0..=1.0).contains(&along) && (0.0..=1.0).contains(&their_along))
                    .then(|| (ours[0] + run * along, run.normalized()))
            })
        })
    }

    pub fn distance_to(&self, point: Pos2) -> f32 {
        let to_segment = |pair: &[Pos2]| {
            let run = pair[1] - pair[0];
            point.distance(pair[0] + run * ((point - pair[0]).dot(run) / run.length_sq().max(1e-6)).clamp(0.0, 1.0))
        };
        self.points.windows(2).map(to_segment).fold(f32::INFINITY, f32::min)
    }
}
