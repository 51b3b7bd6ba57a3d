//! Rivers, roads, bridges, towns and the map's frame.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::names::ROOM_FOR_NAMES;
use super::{Canvas, Worth, scatter};
use crate::app::theme::{self, livery};
use crate::map::{RoadClass, Town, TownId};
use crate::model::SideId;

/// The on-screen length of a leg below which houses are left out.
const ROOM_FOR_HOUSES: f32 = 34.0;

impl Canvas<'_> {
    /// What lies under routes and blocks.
    pub fn draw_ways(&self) {
        self.rivers();
        self.roads();
        self.frame();
    }

    pub fn town_radius(&self) -> f32 {
        (self.lens.scale * 0.72).min(self.leg_on_screen() * 0.2).clamp(3.0, 46.0)
    }

    pub fn shows_houses(&self) -> bool {
        self.leg_on_screen() >= ROOM_FOR_HOUSES
    }

    /// Towns and their names, for a map whose counters may lie over those.
    pub fn draw_towns(&self, owner: impl Fn(TownId) -> Option<SideId>) {
        self.draw_sites(owner);
        self.draw_names();
    }

    /// Towns, each flying its owner's flag. Their names are left for [`Self::draw_names`].
    pub fn draw_sites(&self, owner: impl Fn(TownId) -> Option<SideId>) {
        let towns: Vec<_> = self.map().towns().filter(|(_, town)| self.shows(town.cell)).collect();
        let in_view = self.painter.clip_rect().expand(1.5 * self.town_radius() + 12.0);
        for &(id, town) in towns.iter().filter(|(_, town)| in_view.contains(self.at(town.cell))) {
            if !self.shows_houses() || town.halt {
                let fill = owner(id).map_or(theme::LABEL, |side| livery(side).colour);
                let radius = self.town_radius().min(if town.halt && self.leg_on_screen() < 1.25 * ROOM_FOR_NAMES {
                    2.6
                } else {
                    4.5
                });
                if town.city.is_some() {
                    self.painter.circle(self.at(town.cell), radius + 2.5, theme::LABEL, (1.2, theme::INK));
                }
                self.painter.circle(self.at(town.cell), radius, fill, (1.0, theme::INK));
            } else {
                self.houses(id, town);
                self.flag(town, owner(id));
            }
        }
        // From far off, a halt's dot may lie under an objective's name.
        for (_, town) in towns.iter().filter(|(_, town)| !town.halt || self.shows_houses()) {
            let width = if town.halt { 9.0 } else { 1.6 * self.town_radius() };
            self.take(Rect::from_center_size(self.at(town.cell), Vec2::splat(width)), Worth::Place);
        }
        let ports = towns.iter().filter(|(_, town)| town.port && self.leg_on_screen() >= ROOM_FOR_HOUSES / 2.0);
        ports.for_each(|(_, town)| self.anchor(town.cell));
        self.pencil_names();
    }

    pub(super) fn weight(&self) -> f32 {
        (self.lens.scale / 26.0).min(self.leg_on_screen() / 150.0).clamp(0.22, 2.2)
    }

    pub(super) fn river_width(&self) -> f32 {
        (self.lens.scale * 0.36).clamp(1.5, 26.0)
    }

    fn rivers(&self) {
        let rivers = self.atlas.rivers.iter().zip(self.map().rivers()).filter(|(course, _)| self.shows_course(course));
        let runs: Vec<_> = rivers.map(|(course, river)| (self.trace_in_view(course), river.fordable)).collect();
        let width = self.river_width();
        for (extra, colour) in
            [(width * 0.8, theme::WATER.gamma_multiply(0.25)), (2.0, theme::DEEP_WATER), (0.0, theme::WATER)]
        {
            for (runs, fordable) in &runs {
                let stroke = Stroke::new(if *fordable { width * 0.55 } else { width } + extra, colour);
                self.painter.extend(runs.iter().map(|run| Shape::line(run.clone(), stroke)));
            }
        }
        self.channels(width);
    }

    fn roads(&self) {
        let visible: Vec<_> = self
            .atlas
            .roads
            .iter()
            .zip(self.map().legs())
            .filter(|(road, _)| self.shows_course(&road.course))
            .collect();
        let width = |class| self.weight() * if class == RoadClass::Major { 5.6 } else { 3.2 };
        for (road, (_, leg)) in &visible {
            self.painter.line(
                self.trace(&road.course),
                Stroke::new(width(leg.class) + 2.6 * self.weight().min(1.0), theme::INK),
            );
        }
        for (road, (_, leg)) in visible.iter().filter(|_| self.leg_on_screen() >= ROOM_FOR_HOUSES) {
            let fill = if leg.class == RoadClass::Major { theme::HIGHWAY } else { theme::LABEL };
            self.painter.line(self.trace(&road.course), Stroke::new(width(leg.class), fill));
            let Some((point, along)) = road.bridge else { continue };
            let (at, half) = (self.lens.to_screen(point), (self.lens.scale * 0.42).max(4.0));
            for side in [along.rot90(), -along.rot90()] {
                let (parapet, wing) = (at + side * (width(leg.class) / 2.0 + 2.6 * self.weight()), half * 0.36);
                let ends = [parapet - along * half, parapet + along * half];
                let points = vec![ends[0] + (side - along) * wing, ends[0], ends[1], ends[1] + (side + along) * wing];
                self.painter.line(points, Stroke::new(2.2 * self.weight().max(0.6), theme::INK));
            }
        }
    }

    /// Covers the ragged edge of the hexes with a margin and a ruled border.
    fn frame(&self) {
        let (sheet, screen) = (self.lens.rect_to_screen(self.atlas.bounds), self.painter.clip_rect());
        let outside = [
            screen.with_max_x(sheet.left()),
            screen.with_min_x(sheet.right()),
            screen.with_max_y(sheet.top()),
            screen.with_min_y(sheet.bottom()),
        ];
        for strip in outside.into_iter().filter(Rect::is_positive) {
            self.painter.rect_filled(strip, 0, theme::WELL);
        }
        self.painter.rect_stroke(sheet, 0, (14.0, theme::LABEL), StrokeKind::Outside);
        self.painter.rect_stroke(sheet, 0, (1.0, theme::INK), StrokeKind::Outside);
        self.painter.rect_stroke(sheet.expand(4.0), 0, (2.0, theme::INK), StrokeKind::Outside);
    }

    fn houses(&self, id: TownId, town: &Town) {
        let (centre, radius) = (self.at(town.cell), self.town_radius());
        if let Some(city) = town.city {
            self.painter.circle_filled(centre, radius * 1.1, theme::wash(crate::map::Terrain::Hills));
            // The higher the walls, the heavier the line. An open city has only its boundary.
            let (bastions, weight) = (star(centre, radius * 1.3, 0.82, 7), f32::from(city.walls.min(6)));
            if city.walls == 0 {
                self.painter.circle_stroke(centre, radius * 1.1, (1.0, theme::FADED_INK));
            } else {
                let width = (radius / 14.0).max(1.0) * (1.2 + 0.5 * weight);
                self.painter.add(Shape::closed_line(bastions.clone(), Stroke::new(width + 1.2, theme::INK)));
                self.painter.add(Shape::closed_line(bastions, Stroke::new(width - 0.8, theme::STONE)));
            }
        } else {
            self.painter.circle_filled(centre, radius * 0.6, theme::wash(crate::map::Terrain::Hills));
        }
        for house in 0..12 {
            let chance = |salt: u32| scatter(id.0 << 8 | house << 2 | salt);
            let bearing = (house as f32 + chance(0) * 0.5) * TAU / 12.0;
            let at = centre + Vec2::angled(bearing) * radius * (0.42 + 0.34 * (house % 2) as f32 + 0.14 * chance(1));
            let along = Vec2::angled(bearing + PI / 2.0 + chance(2) - 0.5) * radius * (0.18 + 0.08 * chance(3));
            let across = along.normalized().rot90() * radius * 0.14;
            let corners = vec![at - along + across, at + along + across, at + along - across, at - along - across];
            self.painter.add(Shape::convex_polygon(corners, theme::ROOF, Stroke::new(0.8, theme::INK)));
        }
    }

    fn flag(&self, town: &Town, owner: Option<SideId>) {
        let Some(side) = owner else { return };
        let (foot, height) = (self.at(town.cell), (self.town_radius() * 1.15).clamp(11.0, 30.0));
        let top = foot - vec2(0.0, height);
        self.painter.line_segment([foot, top], Stroke::new(1.4, theme::INK));
        self.painter.add(livery(side).shape(
            Rect::from_min_size(top, vec2(0.74, 0.5) * height),
            livery(side).colour,
            Stroke::new(1.0, theme::LABEL),
        ));
    }

    pub(super) fn fill_star(&self, centre: Pos2, radius: f32, colour: Color32) {
        let corners = star(centre, radius, 0.42, 5);
        for tip in (0..10).step_by(2) {
            self.painter.add(Shape::convex_polygon(
                vec![centre, corners[(tip + 9) % 10], corners[tip], corners[tip + 1]],
                colour,
                Stroke::new(0.5, colour),
            ));
        }
    }
}

fn star(centre: Pos2, radius: f32, waist: f32, tips: usize) -> Vec<Pos2> {
    let corner = |nth: usize| {
        centre
            + Vec2::angled(nth as f32 * PI / tips as f32 - PI / 2.0)
                * radius
                * if nth.is_multiple_of(2) { 1.0 } else { waist }
    };
    (0..2 * tips).map(corner).collect()
}
