//! What moves on the map during a playback: columns on the march, ships, couriers, characters, smoke and flags.

use std::collections::BTreeMap;

use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::playback::{Actor, Incident, Playback, Whereabouts};
use super::{MapScene, corps, supply};
use crate::app::map_view::stack::beside;
use crate::app::map_view::{Canvas, Worth, scatter};
use crate::app::theme::plate::Form;
use crate::app::theme::{self, icon, livery};
use crate::model::{Command, CommandId, SideId};
use crate::text::{count, thousands};

/// A column of this many men takes up a whole leg of road.
const MEN_TO_A_LEG: f32 = 22_000.0;

/// Those on the move, each with its place on screen.
fn on_the_road<'a>(
    scene: &'a MapScene,
    canvas: &'a Canvas,
    playback: &'a Playback,
) -> impl Iterator<Item = (&'a Actor, &'a Command, Pos2)> {
    playback.actors().filter_map(|actor| match playback.whereabouts(actor)? {
        Whereabouts::OnTheRoad(point) => Some((actor, scene.command_shown(actor.id)?, canvas.lens.to_screen(point))),
        Whereabouts::At(..) => None,
    })
}

/// Before the counters, which keep off the roads that they will take.
pub fn draw_columns(scene: &MapScene, canvas: &Canvas, playback: &Playback) {
    let livery = livery(&canvas.art.theatre, scene.book.view.side);
    let marches = playback.actors().filter(|actor| !actor.kind.is_naval()).flat_map(Actor::courses);
    marches.filter(|course| canvas.shows_course(course)).for_each(|course| canvas.keep_in_view(&canvas.trace(course)));
    for (actor, command, at) in on_the_road(scene, canvas, playback) {
        let length = canvas.art.usual_leg * (command.troops.men() as f32 / MEN_TO_A_LEG).clamp(0.12, 0.6);
        let line = playback.column(actor, length).map(|column| canvas.trace(&column)).unwrap_or_default();
        if actor.kind.is_naval() {
            canvas.painter.line(line, (3.0, theme::LABEL.gamma_multiply(0.7)));
            let hull = Rect::from_center_size(at - vec2(0.0, 5.0), vec2(28.0, 22.0));
            theme::ship(&canvas.painter, hull, canvas.art.theatre.rules.catalogue, livery.colour);
        } else {
            canvas.painter.line(line.clone(), (9.5, theme::LABEL));
            canvas.painter.extend(Shape::dashed_line(&line, Stroke::new(7.0, livery.colour), 6.0, 2.0));
            canvas.painter.circle(at, 5.0, livery.colour, (1.2, theme::LABEL));
        }
    }
}

pub fn draw(scene: &MapScene, canvas: &Canvas, playback: &Playback) {
    let livery = livery(&canvas.art.theatre, scene.book.view.side);
    let mut marching = BTreeMap::<(CommandId, bool), (Pos2, Vec<&Command>)>::new();
    for (actor, command, at) in on_the_road(scene, canvas, playback) {
        let corps = marching.entry((corps::head_of(command), actor.kind.is_naval())).or_insert((at, Vec::new()));
        corps.0 = if command.kind().is_headquarters() { at } else { corps.0 };
        corps.1.push(command);
    }
    // Each corps' name goes with its commander, over him if that hides nothing.
    for (at, commands) in marching.into_values() {
        let plate = corps::plate(scene.shown(), &commands, false);
        let size = plate.size(&canvas.painter, Form::Tag, Vec2::ZERO);
        let round = |out| [Vec2::UP, Vec2::DOWN, Vec2::RIGHT, Vec2::LEFT].map(|way| beside(at, way, out, size));
        let places = [19.0, 40.0, 61.0, 82.0].into_iter().flat_map(round);
        let free = places.clone().find(|&place| canvas.is_free(place.expand(2.0)));
        let Some(place) = free.or_else(|| canvas.least_covered(places)) else { continue };
        canvas.take(place, Worth::Counter);
        canvas.painter.line_segment([at, place.clamp(at)], (1.4, livery.colour));
        plate.paint(&canvas.painter, place, Form::Tag, false);
    }
    let travellers: Vec<Pos2> = playback.travellers().collect();
    for &point in &travellers {
        let rect = Rect::from_center_size(canvas.lens.to_screen(point), canvas.person_size());
        livery.people(&canvas.painter, rect, travellers.iter().filter(|&&other| other == point).count(), 1.0);
    }
    for ride in playback.couriers() {
        let line = canvas.trace(&ride);
        canvas.painter.extend(Shape::dotted_line(&line, theme::FADED_INK, 6.0, 1.3));
        line.last().into_iter().for_each(|&at| _ = canvas.medallion(at, 10.0, icon::ENVELOPE_SIMPLE, livery.colour));
    }
    for (cell, incident, progress) in playback.incidents() {
        draw_incident(canvas, canvas.at(cell), incident, progress);
    }
}

fn draw_incident(canvas: &Canvas, at: Pos2, incident: &Incident, progress: f32) {
    let ring = |colour: Color32, out: f32| {
        let stroke = (4.0, colour.gamma_multiply(1.0 - progress));
        canvas.painter.circle_stroke(at, canvas.town_radius() + 6.0 + 34.0 * out, stroke);
    };
    let gun_smoke = canvas.art.theatre.rules.catalogue.has_powder().then_some(250);
    if gun_smoke.is_none() && matches!(incident, Incident::Fight | Incident::SeaFight | Incident::Assault) {
        draw_clash(canvas, at, progress);
    }
    let (smoke, glyph, fill) = match *incident {
        Incident::Fight | Incident::SeaFight => (gun_smoke, icon::SWORD, theme::FIGHTING),
        Incident::Wreck(side, squadrons) => return draw_wreck(canvas, at, side, squadrons, progress),
        Incident::Landing => return ring(theme::SELECTED, progress),
        Incident::Fall => (None, icon::SKULL, theme::INK),
        Incident::Assault => (gun_smoke, icon::LADDER_SIMPLE, theme::FIGHTING),
        Incident::Plunder => (Some(70), icon::FLAME, theme::JAM),
        Incident::Surrender => (None, icon::FLAG, theme::FADED_INK),
        Incident::Siege(by) => {
            ring(livery(&canvas.art.theatre, by).colour, 1.0 - progress);
            (None, icon::CASTLE_TURRET, livery(&canvas.art.theatre, by).colour)
        }
        Incident::Capture(by) => return ring(livery(&canvas.art.theatre, by).colour, progress),
        Incident::Meal { owed, starved } => {
            let (text, fill) = match (owed, starved) {
                (_, 1..) => (format!("{} starve", thousands(starved)), theme::FIGHTING),
                (0, _) => ("fed".into(), supply::LINE),
                _ => (format!("−{owed} supply"), theme::JAM),
            };
            canvas.badge(at - vec2(0.0, 14.0 + 12.0 * progress), &text, fill, theme::LABEL);
            return;
        }
    };
    for (puff, grey) in (0..9).filter_map(|puff| Some((puff, smoke?))) {
        let age = (progress * 2.2 + scatter(puff)).fract();
        let at = at + Vec2::angled(puff as f32 * 2.4) * (14.0 + 34.0 * age);
        canvas.painter.circle_filled(at, 7.0 + 13.0 * age, Color32::from_gray(grey).gamma_multiply(0.85 * (1.0 - age)));
    }
    canvas.medallion(at, 18.0, glyph, fill);
}

/// A fight without powder: strokes that fly outward.
fn draw_clash(canvas: &Canvas, at: Pos2, progress: f32) {
    for spark in 0..14 {
        let (age, out) = ((progress * 2.6 + scatter(spark)).fract(), Vec2::angled(spark as f32 * 2.4));
        let ends = [20.0, 30.0].map(|from| at + out * (from + 24.0 * age));
        canvas.painter.line_segment(ends, (2.4, theme::FIGHTING.gamma_multiply(1.0 - age)));
    }
}

/// A ship goes under, and the rings spread.
fn draw_wreck(canvas: &Canvas, at: Pos2, side: SideId, squadrons: usize, progress: f32) {
    let (size, water) = (vec2(40.0, 34.0), at + vec2(0.0, canvas.ship_size().y / 2.0 + 38.0));
    for ring in 0..3u8 {
        let age = (progress * 1.5 + f32::from(ring) / 3.0).fract();
        let stroke = egui::Stroke::new(2.0, theme::LABEL.gamma_multiply(1.0 - age));
        canvas.painter.add(egui::Shape::ellipse_stroke(water, vec2(1.0, 0.3) * (20.0 + 26.0 * age), stroke));
    }
    let above = canvas.painter.with_clip_rect(canvas.painter.clip_rect().with_max_y(water.y));
    let hull = Rect::from_center_size(water + vec2(0.0, size.y * (progress * progress - 0.45)), size);
    theme::ship(&above, hull, canvas.art.theatre.rules.catalogue, livery(&canvas.art.theatre, side).colour);
    canvas.badge(water + vec2(0.0, 22.0), &format!("−{}", count(squadrons, "squadron")), theme::FIGHTING, theme::LABEL);
}
