//! What the buttons over the map add to it.

use egui::{Color32, Rect, Vec2};

use super::control::{outline_zone_at_sea, tag_garrisons, wash_owners, wash_zones};
use super::supply::{draw_supply_lines, tag_bases, wash_forage};
use super::{Hits, MapScene, MapTarget};
use crate::app::map_view::{Canvas, regions};
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, icon};
use crate::map::LegId;
use crate::text::count;

/// The on-screen length of a leg.
const ROOM_FOR_LOADS: f32 = 52.0;

#[derive(Clone, Copy, PartialEq)]
pub enum MapLayer {
    Roads,
    Supply,
    Scouting,
    Zones,
    Control,
}

impl MapLayer {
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

/// What lies under the roads.
pub fn draw_washes(scene: &MapScene, canvas: &Canvas) {
    match scene.layer {
        _ if scene.playback.is_some() => {}
        MapLayer::Supply => wash_forage(&scene.book, &scene.selection, canvas),
        MapLayer::Zones => wash_zones(&scene.book, &scene.selection, canvas),
        MapLayer::Control => wash_owners(scene, canvas),
        MapLayer::Roads | MapLayer::Scouting => {}
    }
    if scene.playback.is_none() {
        outline_zone_at_sea(&scene.book, &scene.selection, canvas);
    }
}

pub fn draw_lines(scene: &MapScene, canvas: &Canvas) {
    if scene.layer == MapLayer::Supply {
        draw_supply_lines(&scene.book, &scene.selection, canvas);
    }
}

pub fn draw_badges(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    match scene.layer {
        MapLayer::Roads => road_loads(scene, canvas, hits),
        MapLayer::Supply => tag_bases(&scene.book, canvas, hits),
        MapLayer::Scouting => last_looks(&scene.book, canvas, hits),
        MapLayer::Control => tag_garrisons(&scene.book, canvas, hits),
        MapLayer::Zones => {}
    }
}

fn road_loads(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    let loads = scene.book.forecast.days.get(scene.preview).map(|day| &day.roads);
    let in_use = loads.into_iter().flatten().map(|(&id, users)| (id, users.len())).filter(|load| load.1 > 0);
    // Light traffic is left to its arrow, unless the marches are being studied.
    let in_use = in_use.filter(|&(id, used)| scene.shows_all_marches || 2 * used >= canvas.map()[id].capacity.into());
    let is_shown = |id: &LegId| canvas.shows_course(&canvas.art.roads[id.index()].course);
    for (id, used) in in_use.filter(|load| canvas.leg_on_screen() >= ROOM_FOR_LOADS && is_shown(&load.0)) {
        let (road, leg) = (&canvas.art.roads[id.index()], &canvas.map()[id]);
        let (text, fill, ink) = match used < leg.capacity.into() {
            true => (format!("{used} / {}", leg.capacity), theme::LABEL, theme::INK),
            false => (format!("{used} / {} full", leg.capacity), theme::JAM, theme::LABEL),
        };
        let size = canvas.badge_size(&text);
        // Alongside if it can be, clear of the arrows.
        let spot = |along: f32, side: f32| {
            let (point, heading) = road.course.at(along);
            let upper = if heading.rot90().y <= 0.0 { heading.rot90() } else { -heading.rot90() };
            let aside = upper * side * (size / 2.0 + Vec2::splat(13.0));
            Rect::from_center_size(canvas.lens.to_screen(point) + aside, size)
        };
        let alongs = [road.label_at, 0.62, 0.38];
        let on_the_road = alongs.into_iter().map(|along| spot(along, 0.0));
        let alongside = alongs.into_iter().flat_map(|along| [spot(along, 1.0), spot(along, -1.0)]);
        // A full road must be seen even where there is no room for words. No counter stands on the road itself.
        let sign = || canvas.medallion(spot(0.5, 0.0).center(), 7.5, icon::HOURGLASS, fill);
        let badge =
            canvas.take_if_free(alongside.chain(on_the_road)).map(|at| canvas.badge(at.center(), &text, fill, ink));
        hits.extend(badge.or_else(|| (used >= leg.capacity.into()).then(sign)).map(|at| (at, MapTarget::Road(id))));
    }
}

fn last_looks(book: &OrderBook, canvas: &Canvas, hits: &mut Hits) {
    for (id, town) in canvas.map().towns().filter(|(_, town)| canvas.shows(town.cell)) {
        let (text, fill, ink) = match book.view.knowledge.looked[id.index()].map(|day| book.view.today.since(day)) {
            Some(0) => ("in view".into(), in_view(), theme::LABEL),
            Some(days) => (format!("{} ago", count(days as usize, "day")), theme::LABEL, theme::INK),
            None => ("not seen".into(), theme::CONTROL, theme::TEXT),
        };
        let has_room = canvas.has_room_for_stacks();
        let tag = has_room.then(|| regions::placard_if_room(canvas, town.cell, &text, fill, ink)).flatten();
        hits.extend(tag.map(|tag| (tag, MapTarget::Name(id))));
        let radius = (canvas.town_radius() * if town.halt { 0.4 } else { 0.6 }).max(3.0);
        canvas.painter.circle(canvas.at(town.cell), radius, fill, (1.2, ink));
    }
}
