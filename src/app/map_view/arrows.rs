//! The arrows of routes, and the mark where one ends.

use egui::{Color32, Pos2, Shape, Stroke, Vec2};

use super::Canvas;
use crate::app::theme;
use crate::map::Cell;

#[derive(Default)]
pub struct Arrow {
    /// Someone takes this step on the day that the map shows.
    pub on_the_day: bool,
    pub selected: bool,
    /// Someone's day ends here.
    pub head: bool,
}

pub fn route_width(canvas: &Canvas) -> f32 {
    (canvas.leg_on_screen() / 50.0).clamp(2.2, 5.0)
}

pub fn route(canvas: &Canvas, points: &[Pos2], arrow: &Arrow, colour: Color32) {
    if arrow.on_the_day {
        canvas.keep_in_view(points);
    }
    if arrow.selected {
        draw_arrow(canvas, points, arrow, Stroke::new(route_width(canvas), theme::SELECTED), 3.5);
    }
    let colour = if arrow.on_the_day { colour } else { colour.lerp_to_gamma(theme::PAPER, 0.35) };
    draw_arrow(canvas, points, arrow, Stroke::new(route_width(canvas), colour), 0.0);
}

/// A ring round a town, or the outline of a hex of open country.
pub fn mark_destination(canvas: &Canvas, cell: Cell, stroke: Stroke) {
    match canvas.map().town_at(cell) {
        Some(_) => canvas.painter.circle_stroke(canvas.at(cell), canvas.town_radius() + 7.0, stroke),
        None => canvas.painter.add(Shape::closed_line(canvas.hexagon(canvas.at(cell), 0.92), stroke)),
    };
}

/// `halo` widens it all round.
fn draw_arrow(canvas: &Canvas, points: &[Pos2], arrow: &Arrow, stroke: Stroke, halo: f32) {
    let &[.., behind, tip] = points else { return };
    let (heading, length): (Vec2, f32) =
        ((tip - behind).normalized(), if arrow.head { stroke.width * 3.6 } else { 0.0 });
    let neck = tip - heading * length;
    // From the tip backward, since a voyage may pass its own end on the way out.
    let clear = points.iter().rposition(|point| point.distance(tip) > length + 1.0).map_or(0, |last| last + 1);
    let shaft: Vec<Pos2> = points[..clear].iter().copied().chain([neck]).collect();
    let line = Stroke::new(stroke.width * if arrow.on_the_day { 1.0 } else { 0.75 } + halo, stroke.color);
    if arrow.on_the_day {
        canvas.painter.line(shaft, line);
    } else {
        canvas.painter.extend(Shape::dashed_line(&shaft, line, stroke.width * 2.0, stroke.width * 1.6));
    }
    if arrow.head {
        let barb = heading.rot90() * stroke.width * 1.7;
        let edge = Stroke::new(halo, if halo > 0.0 { stroke.color } else { Color32::TRANSPARENT });
        canvas.painter.add(Shape::convex_polygon(vec![tip, neck - barb, neck + barb], stroke.color, edge));
    }
}
