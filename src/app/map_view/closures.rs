//! The signs of closed roads and broken bridges.

use egui::{Rect, Shape, Stroke};

use super::{Canvas, Worth, features};
use crate::app::theme::{self, icon};
use crate::map::{Closure, Closures, LegId};

/// Returns where each sign stands.
pub fn draw(canvas: &Canvas, closures: &Closures) -> Vec<(Rect, LegId)> {
    let sign = |(&leg, closure): (&LegId, &Closure)| {
        let road = Some(&canvas.art.roads[leg.index()]).filter(|road| canvas.shows_course(&road.course))?;
        // Gaps in the road, so that it reads as out of use from end to end.
        let gaps = Stroke::new(6.0 * features::weight(canvas) + 1.0, theme::PAPER);
        canvas.painter.extend(Shape::dashed_line(&canvas.trace(&road.course), gaps, 5.0, 6.0));
        let (glyph, fill) = match closure {
            Closure::Closed => (icon::BARRICADE, theme::FIGHTING),
            Closure::Broken(0) => (icon::BRIDGE, theme::FIGHTING),
            Closure::Broken(_) => (icon::HAMMER, theme::JAM),
        };
        // A bridge in a town's own hex would be lost under the town.
        let is_clear = |at: &egui::Pos2| [0.0, 1.0].iter().all(|&end| at.distance(road.course.at(end).0) > 1.2);
        let point = road.bridge.map(|bridge| bridge.0).filter(is_clear).unwrap_or(road.course.at(0.5).0);
        let (at, radius) = (canvas.lens.to_screen(point), (canvas.leg_on_screen() / 9.0).clamp(7.5, 12.0));
        let place = canvas.medallion(at, radius, glyph, fill);
        if *closure == Closure::Broken(0) {
            let half = egui::vec2(0.7, -0.7) * radius;
            canvas.painter.line_segment([at - half, at + half], (1.6, theme::LABEL));
        }
        canvas.take(place, Worth::Place);
        Some((place, leg))
    };
    closures.iter().filter_map(sign).collect()
}
