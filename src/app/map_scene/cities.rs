//! What the war has done to each city: breaches, siege lines, plunder and closed harbours.

use std::f32::consts::TAU;

use egui::{Pos2, Shape, Stroke, Vec2, vec2};

use super::{Hits, MapScene, MapTarget, sieges};
use crate::app::map_view::{Canvas, Worth, features, regions, scatter, waters};
use crate::app::theme::fitting::short_date;
use crate::app::theme::{self, icon, livery};
use crate::map::{City, Terrain, TownId};
use crate::model::{CityState, Investment};

/// The on-screen length of a leg below which a siege is not spelt out.
const ROOM_FOR_TAGS: f32 = 50.0;

pub fn is_plundered(city: City, state: &CityState) -> bool {
    state.seized > 0 || state.tax < city.tax
}

/// How a city is shut in, if it is.
pub fn straits(city: &CityState) -> Option<&'static str> {
    match (city.investment.map(|investment| investment.siege), city.blockade.is_some()) {
        (Some(true), false) => Some("besieged"),
        (Some(true), true) => Some("besieged, harbour closed"),
        (Some(false), false) => Some("blockaded"),
        (Some(false), true) => Some("blockaded by land and sea"),
        (None, closed) => closed.then_some("harbour closed"),
    }
}

/// Those on screen, as they are known at the moment shown.
fn cities_shown<'a>(scene: &'a MapScene, canvas: &Canvas) -> impl Iterator<Item = (TownId, &'a CityState)> {
    let cities = &scene.shown().knowledge.cities;
    cities.iter().map(|(&town, state)| (town, state)).filter(|(town, _)| canvas.shows(canvas.map()[*town].cell))
}

/// Before the towns, so that their names lie on top.
pub fn draw_siege_lines(scene: &MapScene, canvas: &Canvas) {
    for (town, investment) in cities_shown(scene, canvas).filter_map(|(town, city)| Some((town, city.investment?))) {
        siege_lines(canvas, canvas.at(canvas.map()[town].cell), investment);
    }
}

pub fn draw_damage(scene: &MapScene, canvas: &Canvas) {
    for (town, state) in cities_shown(scene, canvas) {
        let place = &canvas.map()[town];
        let (at, radius, city) = (canvas.at(place.cell), canvas.town_radius(), place.city.unwrap_or_default());
        let down = CityState::full_walls(city).saturating_sub(state.walls);
        if down > 0 && features::shows_town_signs(canvas) {
            breach(canvas, at, f32::from(down) / f32::from(CityState::full_walls(city)));
        }
        if state.blockade.is_some() {
            let harbour = waters::harbour(canvas, place.cell).expand(1.5);
            canvas.medallion(harbour.center(), harbour.width() / 2.0, icon::ANCHOR, theme::FIGHTING);
            canvas.take(harbour, Worth::Counter);
            let bar = harbour.shrink(harbour.width() * 0.15);
            canvas.painter.line_segment([bar.left_bottom(), bar.right_top()], (1.6, theme::LABEL));
        }
        if is_plundered(city, state) {
            let corner = at + vec2(-radius, -radius * 0.8);
            canvas.take(canvas.medallion(corner, radius.clamp(6.0, 8.0), icon::FLAME, theme::JAM), Worth::Label);
        }
    }
}

/// Where there is room. The siege lines and the barred anchor say the same.
pub fn tag_sieges(scene: &MapScene, canvas: &Canvas, hits: &mut Hits) {
    for (town, city) in cities_shown(scene, canvas).filter(|_| canvas.leg_on_screen() >= ROOM_FOR_TAGS) {
        let cell = canvas.map()[town].cell;
        let Some(brief) = straits(city) else { continue };
        let (calendar, falls) = (canvas.art.theatre.calendar, sieges::starves_on(&scene.book, town));
        let falls = falls.filter(|&day| scene.playback.is_none() && day <= calendar.last_day());
        let date = falls.map(|day| short_date(&calendar.short(day)));
        let dated = date.map(|date| [format!("{brief}, falls by {date}"), format!("falls by {date}")]);
        let mut texts = dated.iter().flatten().map(String::as_str).chain([brief]);
        let tag = texts.find_map(|text| regions::placard_if_room(canvas, cell, text, theme::FIGHTING, theme::LABEL));
        hits.extend(tag.map(|tag| (tag, MapTarget::Name(town))));
    }
}

/// Rubble over a share of the walls.
fn breach(canvas: &Canvas, at: Pos2, share: f32) {
    let radius = canvas.town_radius();
    for stone in 0..(share * 28.0).ceil() as u32 {
        let spot = at + Vec2::angled(2.0 + stone as f32 * TAU / 28.0) * radius * 1.2;
        canvas.painter.circle_filled(spot, radius * 0.26, theme::wash(Terrain::Hills));
    }
    for stone in 0..(share * 20.0).ceil() as u32 {
        let out = 1.05 + 0.3 * scatter(stone);
        let spot = at + Vec2::angled(2.0 + stone as f32 * TAU / 20.0) * radius * out;
        canvas.painter.circle_filled(spot, (radius * 0.06).max(1.0), theme::FADED_INK);
    }
}

/// A blockade is a ring of posts. A siege joins them with a trench, and points its guns inward.
fn siege_lines(canvas: &Canvas, at: Pos2, investment: Investment) {
    let (colour, radius) = (livery(&canvas.art.theatre, investment.by).colour, canvas.town_radius() * 1.5 + 7.0);
    let size = (radius / 8.0).clamp(2.0, 5.0);
    if investment.siege {
        canvas.painter.circle_stroke(at, radius, (size + 1.5, theme::LABEL));
        canvas.painter.circle_stroke(at, radius, (size * 0.7, colour));
    }
    for post in 0..12 {
        let out = Vec2::angled(post as f32 * TAU / 12.0);
        let (foot, across) = (at + out * radius, out.rot90() * size);
        canvas.painter.add(match investment.siege {
            true => {
                Shape::convex_polygon(vec![foot + across, foot - across, foot - out * size * 2.0], colour, Stroke::NONE)
            }
            false => Shape::circle_filled(foot, size, colour),
        });
    }
}
