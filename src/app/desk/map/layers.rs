//! What the buttons over the map add to it.

use egui::{Color32, Rect, Ui, vec2};

use super::{Hits, Target};
use crate::app::chart::Canvas;
use crate::app::desk::Desk;
use crate::app::theme;
use crate::text::count;

/// Below this on-screen length of a leg, only roads in use are labelled.
const ROOM_FOR_EMPTY_ROADS: f32 = 130.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Roads,
    Supply,
    Scouting,
    Zones,
    Control,
}

impl Layer {
    pub const ALL: [(Self, &str, &str); 5] = [
        (Self::Roads, "Roads", "How many of each road's places your orders take"),
        (Self::Supply, "Supply", "Forage, bases, stores and lines of communications"),
        (Self::Scouting, "Scouting", "When each town was last looked into"),
        (Self::Zones, "Zones", "Zones of control, yours and those of reported troops"),
        (Self::Control, "Control", "Who owns each town, and the garrisons"),
    ];
}

pub fn in_view() -> Color32 {
    theme::GREEN.lerp_to_gamma(theme::INK, 0.35)
}

impl Desk {
    /// What lies under the roads.
    pub(super) fn draw_washes(&self, canvas: &Canvas) {
        match self.layer {
            _ if self.playback.is_some() => {}
            Layer::Supply => self.wash_forage(canvas),
            Layer::Zones => self.wash_zones(canvas),
            Layer::Control => self.wash_owners(canvas),
            Layer::Roads | Layer::Scouting => {}
        }
        if self.playback.is_none() {
            self.outline_zone_at_sea(canvas);
        }
    }

    pub(super) fn draw_lines(&self, canvas: &Canvas) {
        if self.layer == Layer::Supply {
            self.draw_supply_lines(canvas);
        }
    }

    pub(super) fn draw_badges(&self, canvas: &Canvas, hits: &mut Hits) {
        match self.layer {
            Layer::Roads => self.road_loads(canvas, hits),
            Layer::Supply => self.tag_bases(canvas),
            Layer::Scouting => self.last_looks(canvas),
            Layer::Control => self.tag_garrisons(canvas),
            Layer::Zones => {}
        }
    }

    /// The overlay's legend, or the days of a playback.
    pub(super) fn show_insets(&mut self, ui: &mut Ui, map: Rect) {
        match &mut self.playback {
            Some(playback) => playback.strip(ui, map, self.view.theatre.calendar),
            None => self.legend(ui, map),
        }
    }

    fn road_loads(&self, canvas: &Canvas, hits: &mut Hits) {
        let loads = self.forecast.days.get(self.preview).map(|day| &day.roads);
        for (road, (id, leg)) in
            canvas.atlas.roads.iter().zip(canvas.map().legs()).filter(|(road, _)| canvas.shows_course(&road.course))
        {
            let used = loads.and_then(|loads| loads.get(&id)).map_or(0, Vec::len);
            if canvas.leg_on_screen() < if used == 0 { ROOM_FOR_EMPTY_ROADS } else { ROOM_FOR_EMPTY_ROADS / 2.5 } {
                continue;
            }
            let spot = |(along, side): (f32, f32)| {
                let (point, heading) = road.course.at(along);
                let upper = if heading.rot90().y <= 0.0 { heading.rot90() } else { -heading.rot90() };
                canvas.lens.to_screen(point) + upper * side * vec2(44.0, 27.0)
            };
            let spots =
                [(road.label_at, 1.0), (road.label_at, -1.0), (0.68, 1.0), (0.68, -1.0), (0.32, 1.0), (0.32, -1.0)]
                    .map(spot);
            let places =
                spots.map(|spot| egui::Rect::from_center_size(spot, vec2(if used == 0 { 46.0 } else { 70.0 }, 22.0)));
            if used == 0 && !places.iter().any(|&place| canvas.is_free(place)) {
                continue;
            }
            let at = canvas.claim(places, |_| 0.0).1.center();
            let rect = match used {
                0 => canvas.badge(
                    at,
                    &format!("0 / {}", leg.capacity),
                    theme::LABEL.gamma_multiply(0.85),
                    theme::FADED_INK,
                ),
                _ if used < leg.capacity.into() => {
                    canvas.badge(at, &format!("{used} / {}", leg.capacity), theme::LABEL, theme::INK)
                }
                _ => canvas.badge(at, &format!("{used} / {} full", leg.capacity), theme::JAM, theme::LABEL),
            };
            hits.push((rect, Target::Road(id)));
        }
    }

    fn last_looks(&self, canvas: &Canvas) {
        for (id, town) in canvas.map().towns().filter(|(_, town)| canvas.shows(town.cell)) {
            let (text, fill, ink) = match self.view.knowledge.looked[id.index()].map(|day| self.view.today.since(day)) {
                Some(0) => ("in view".into(), in_view(), theme::LABEL),
                Some(days) => (format!("{} ago", count(days as usize, "day")), theme::LABEL, theme::INK),
                None => ("not seen".into(), theme::CONTROL, theme::TEXT),
            };
            if canvas.has_room_for_stacks() {
                canvas.badge(canvas.at(town.cell) + vec2(0.0, 12.0), &text, fill, ink);
            } else {
                let radius = (canvas.town_radius() * if town.halt { 0.4 } else { 0.6 }).max(3.0);
                canvas.painter.circle(canvas.at(town.cell), radius, fill, (1.2, ink));
            }
        }
    }
}
