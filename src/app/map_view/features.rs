//! Rivers, roads, bridges, towns and the map's frame.

use std::f32::consts::PI;

use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::names::ROOM_FOR_NAMES;
use super::{Canvas, Worth, region_names, waters};
use crate::app::theme::{self, livery};
use crate::map::{RoadClass, Town, TownId};
use crate::model::SideId;

/// The on-screen length of a leg below which a town is only a dot.
const ROOM_FOR_SIGNS: f32 = 34.0;
const ROAD: Color32 = Color32::from_rgb(0x6b, 0x4c, 0x2c);

/// What lies under routes and blocks.
pub fn draw_ways(canvas: &Canvas) {
    if !canvas.art.look.is_a_battlefield() {
        canvas.map().areas.iter().for_each(|area| super::areas::draw(canvas, area, 0.22));
        region_names::draw(canvas);
        rivers(canvas);
        roads(canvas);
    }
    frame(canvas);
}

pub fn shows_town_signs(canvas: &Canvas) -> bool {
    canvas.leg_on_screen() >= ROOM_FOR_SIGNS
}

/// Towns, each in its owner's colour. Their names are left for [`Canvas::draw_names`].
pub fn draw_sites(canvas: &Canvas, owner: impl Fn(TownId) -> Option<SideId>) {
    let towns: Vec<_> = canvas.map().towns().filter(|(_, town)| canvas.shows(town.cell)).collect();
    let in_view = canvas.painter.clip_rect().expand(1.5 * canvas.town_radius() + 12.0);
    let is_painted = canvas.art.look.is_a_battlefield();
    for &(id, town) in towns.iter().filter(|(_, town)| !is_painted && in_view.contains(canvas.at(town.cell))) {
        if !shows_town_signs(canvas) || town.halt {
            let fill = owner(id).map_or(theme::LABEL, |side| livery(&canvas.art.theatre, side).colour);
            let is_a_speck = town.halt && canvas.leg_on_screen() < 1.25 * ROOM_FOR_NAMES;
            let radius = canvas.town_radius().min(if is_a_speck { 2.6 } else { 4.5 });
            if town.city.is_some() {
                canvas.painter.circle(canvas.at(town.cell), radius + 2.5, theme::LABEL, (1.2, theme::INK));
            }
            canvas.painter.circle(canvas.at(town.cell), radius, fill, (1.0, theme::INK));
        } else {
            town_sign(canvas, town, owner(id));
        }
    }
    // From far off, a halt's dot may lie under an objective's name.
    for (_, town) in towns.iter().filter(|(_, town)| !town.halt || shows_town_signs(canvas)) {
        let width = if town.halt { 9.0 } else { 1.6 * canvas.town_radius() };
        canvas.take(Rect::from_center_size(canvas.at(town.cell), Vec2::splat(width)), Worth::Place);
    }
    let ports = towns.iter().filter(|(_, town)| town.port && canvas.leg_on_screen() >= ROOM_FOR_SIGNS / 2.0);
    ports.for_each(|(_, town)| waters::anchor(canvas, town.cell));
    canvas.pencil_names();
}

pub(super) fn weight(canvas: &Canvas) -> f32 {
    (canvas.lens.scale / 26.0).min(canvas.leg_on_screen() / 150.0).clamp(0.22, 2.2)
}

pub(super) fn river_width(canvas: &Canvas) -> f32 {
    (canvas.lens.scale * 0.27).clamp(1.5, 18.0)
}

fn rivers(canvas: &Canvas) {
    let rivers = canvas.art.rivers.iter().zip(canvas.map().rivers()).filter(|(course, _)| canvas.shows_course(course));
    let runs: Vec<_> = rivers.map(|(course, river)| (canvas.trace_in_view(course), river.fordable)).collect();
    let width = river_width(canvas);
    for (extra, colour) in [(1.6, theme::DEEP_WATER.lerp_to_gamma(theme::WATER, 0.4)), (0.0, theme::WATER)] {
        for (runs, fordable) in &runs {
            let stroke = Stroke::new(if *fordable { width * 0.55 } else { width } + extra, colour);
            canvas.painter.extend(runs.iter().map(|run| Shape::line(run.clone(), stroke)));
        }
    }
    waters::channels(canvas, width);
}

fn roads(canvas: &Canvas) {
    let all = canvas.art.roads.iter().zip(canvas.map().legs());
    let visible: Vec<_> = all.filter(|(road, _)| canvas.shows_course(&road.course)).collect();
    let width = |class| (weight(canvas) * if class == RoadClass::Major { 5.6 } else { 2.3 }).max(1.0);
    for (road, (_, leg)) in &visible {
        canvas.painter.line(canvas.trace(&road.course), Stroke::new(width(leg.class), ROAD));
    }
    for (road, (_, leg)) in visible.iter().filter(|_| shows_town_signs(canvas)) {
        if leg.class == RoadClass::Major {
            canvas.painter.line(canvas.trace(&road.course), Stroke::new(0.58 * width(leg.class), theme::HIGHWAY));
        }
        let Some((point, along)) = road.bridge else { continue };
        let (at, half) = (canvas.lens.to_screen(point), (canvas.lens.scale * 0.3).max(3.5));
        for side in [along.rot90(), -along.rot90()] {
            let (parapet, wing) = (at + side * (width(leg.class) / 2.0 + 2.6 * weight(canvas)), half * 0.36);
            let ends = [parapet - along * half, parapet + along * half];
            let points = vec![ends[0] + (side - along) * wing, ends[0], ends[1], ends[1] + (side + along) * wing];
            canvas.painter.line(points, Stroke::new(1.6 * weight(canvas).max(0.7), ROAD));
        }
    }
}

/// Covers the ragged edge of the hexes with a margin and a ruled border.
fn frame(canvas: &Canvas) {
    let (sheet, screen) = (canvas.lens.rect_to_screen(canvas.art.bounds), canvas.painter.clip_rect());
    let outside = [
        screen.with_max_x(sheet.left()),
        screen.with_min_x(sheet.right()),
        screen.with_max_y(sheet.top()),
        screen.with_min_y(sheet.bottom()),
    ];
    for strip in outside.into_iter().filter(Rect::is_positive) {
        canvas.painter.rect_filled(strip, 0, theme::WELL);
    }
    canvas.painter.rect_stroke(sheet, 0, (14.0, theme::LABEL), StrokeKind::Outside);
    canvas.painter.rect_stroke(sheet, 0, (1.0, theme::INK), StrokeKind::Outside);
    canvas.painter.rect_stroke(sheet.expand(4.0), 0, (2.0, theme::INK), StrokeKind::Outside);
}

/// A fortress is a star of bastions, with a heavier line for higher walls. An open city has only its boundary.
fn town_sign(canvas: &Canvas, town: &Town, owner: Option<SideId>) {
    let (centre, radius, painter) = (canvas.at(town.cell), canvas.town_radius(), &canvas.painter);
    match town.city.map(|city| city.walls.min(6)) {
        Some(0) => _ = painter.circle(centre, radius * 0.95, theme::LABEL, (1.0, theme::INK)),
        Some(walls) => {
            let (bastions, width) = (star(centre, radius * 1.3, 0.68, 6), (radius / 12.0).max(0.8));
            fill_from_the_middle(canvas, centre, &bastions, theme::LABEL);
            painter.add(Shape::closed_line(bastions, Stroke::new(width * (1.0 + 0.25 * f32::from(walls)), theme::INK)));
        }
        None => {}
    }
    let (houses, edge) =
        (Rect::from_center_size(centre, Vec2::splat((radius * 0.85).max(8.0))), Stroke::new(1.0, theme::INK));
    painter.add(match owner.map(|side| livery(&canvas.art.theatre, side)) {
        Some(livery) => livery.shape(houses, livery.colour, edge),
        None => {
            egui::epaint::CircleShape { center: centre, radius: houses.width() / 2.0, fill: theme::STONE, stroke: edge }
                .into()
        }
    });
}

pub(super) fn fill_star(canvas: &Canvas, centre: Pos2, radius: f32, colour: Color32) {
    fill_from_the_middle(canvas, centre, &star(centre, radius, 0.42, 5), colour);
}

/// A star is not convex, so it is filled ray by ray.
fn fill_from_the_middle(canvas: &Canvas, centre: Pos2, corners: &[Pos2], colour: Color32) {
    for tip in (0..corners.len()).step_by(2) {
        let ray = vec![centre, corners[(tip + corners.len() - 1) % corners.len()], corners[tip], corners[tip + 1]];
        canvas.painter.add(Shape::convex_polygon(ray, colour, Stroke::new(0.5, colour)));
    }
}

fn star(centre: Pos2, radius: f32, waist: f32, tips: usize) -> Vec<Pos2> {
    let reach = |nth: usize| if nth.is_multiple_of(2) { 1.0 } else { waist };
    let corner = |nth: usize| centre + Vec2::angled(nth as f32 * PI / tips as f32 - PI / 2.0) * radius * reach(nth);
    (0..2 * tips).map(corner).collect()
}
