//! What the buttons over the map add to it.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Shape, Stroke, vec2};

use super::{Hits, Target};
use crate::app::chart::Canvas;
use crate::app::desk::Desk;
use crate::app::theme::{self, livery};
use crate::map::TownId;
use crate::model::ChainOfCommand;
use crate::text::count;

/// Below this on-screen length of a leg, only roads in use are labelled.
const ROOM_FOR_EMPTY_ROADS: f32 = 130.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Roads,
    Lines,
    Scouting,
}

impl Layer {
    pub const ALL: [(Self, &str, &str); 3] = [
        (Self::Roads, "Roads", "How many of each road's places your orders take (1)"),
        (Self::Lines, "Lines", "Lines of communications, centres and supply bases (2)"),
        (Self::Scouting, "Scouting", "When each town was last looked into (3)"),
    ];
}

impl Desk {
    /// The selected divisions' lines, or everyone's.
    pub(super) fn draw_lines(&self, canvas: &Canvas) {
        let lines = self.forecast.lines.iter().filter(|_| self.layer == Layer::Lines);
        let lines = lines.filter(|(id, _)| {
            self.selection.is_empty() || self.view.upward(*id).any(|id| self.selection.contains(&id))
        });
        let steps: BTreeSet<[TownId; 2]> = lines
            .flat_map(|(_, line)| line.towns.windows(2).map(|step| [step[0].min(step[1]), step[0].max(step[1])]))
            .collect();
        for [from, to] in steps.into_iter().map(|step| step.map(|town| canvas.map()[town].cell)) {
            let points = canvas.trace(&canvas.atlas.step(from, to));
            canvas.painter.line(points.clone(), Stroke::new(13.0, theme::GREEN.gamma_multiply(0.55)));
            canvas.painter.extend(Shape::dotted_line(&points, theme::INK, 9.0, 1.8));
        }
    }

    pub(super) fn draw_badges(&self, canvas: &Canvas, hits: &mut Hits) {
        match self.layer {
            Layer::Roads => self.road_loads(canvas, hits),
            Layer::Lines => self.centres_and_bases(canvas),
            Layer::Scouting => self.last_looks(canvas),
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

    fn centres_and_bases(&self, canvas: &Canvas) {
        let (view, mut roles) = (&self.view, BTreeMap::<TownId, Vec<&str>>::new());
        for (town, _) in canvas.map().towns().filter(|&(town, _)| view.is_base(town)) {
            roles.entry(town).or_default().push("base");
        }
        for centre in view.divisions().filter_map(|division| view.centre(division.id())).collect::<BTreeSet<_>>() {
            roles.entry(centre).or_default().push("centre");
        }
        for (town, roles) in roles {
            canvas.badge(
                canvas.at(canvas.map()[town].cell) + vec2(0.0, 12.0),
                &roles.join(", "),
                livery(view.side).colour,
                theme::LABEL,
            );
        }
        for &town in
            self.forecast.lines.iter().filter(|(_, line)| line.cut.is_some()).filter_map(|(_, line)| line.towns.first())
        {
            canvas.badge(
                canvas.at(canvas.map()[town].cell) - vec2(0.0, 10.0),
                "cut off",
                theme::FIGHTING,
                theme::LABEL,
            );
        }
    }

    fn last_looks(&self, canvas: &Canvas) {
        for (id, town) in
            canvas.map().towns().filter(|(_, town)| canvas.shows(town.cell) && canvas.has_room_for_stacks())
        {
            let (text, fill, ink) = match self.view.knowledge.looked[id.index()].map(|day| self.view.today.since(day)) {
                Some(0) => ("in view".into(), theme::GREEN.lerp_to_gamma(theme::INK, 0.35), theme::LABEL),
                Some(days) => (format!("{} ago", count(days as usize, "day")), theme::LABEL, theme::INK),
                None => ("not seen".into(), theme::CONTROL, theme::TEXT),
            };
            canvas.badge(canvas.at(town.cell) + vec2(0.0, 12.0), &text, fill, ink);
        }
    }
}
