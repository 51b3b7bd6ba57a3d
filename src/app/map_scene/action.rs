//! What moves on the map during a playback: blocks on the march, ships, couriers, characters, smoke and flags.

use std::collections::BTreeMap;

use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::faces::face;
use super::playback::{Incident, Playback, Whereabouts};
use super::supply;
use crate::app::map_view::{Canvas, scatter};
use crate::app::theme::{self, Face, icon, livery};
use crate::model::{Catalogue, SideId};
use crate::text::{count, thousands};

pub fn draw(canvas: &Canvas, playback: &Playback, side: SideId) {
    // Those that march together are one block with their number.
    let mut parties = BTreeMap::<([u32; 2], bool), (Pos2, Vec<Face>)>::new();
    for actor in playback.actors() {
        if let Some(Whereabouts::OnTheRoad(point)) = playback.whereabouts(actor) {
            let key = ([point.x, point.y].map(f32::to_bits), actor.kind.is_naval());
            parties.entry(key).or_insert((point, Vec::new())).1.push(face(&playback.picture, actor.id, actor.kind));
        }
    }
    for (point, faces) in parties.into_values() {
        let face = Face::of_all(faces);
        let rect = Rect::from_center_size(canvas.lens.to_screen(point), canvas.counter_size(face.is_ships()));
        livery(side).counter(&canvas.painter, rect, face, false, 1.0);
    }
    let travellers: Vec<Pos2> = playback.travellers().collect();
    for &point in &travellers {
        let rect = Rect::from_center_size(canvas.lens.to_screen(point), canvas.person_size());
        livery(side).people(&canvas.painter, rect, travellers.iter().filter(|&&other| other == point).count(), 1.0);
    }
    for point in playback.couriers() {
        canvas.medallion(canvas.lens.to_screen(point), 11.0, icon::ENVELOPE_SIMPLE, livery(side).colour);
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
    let gun_smoke = (canvas.atlas.theatre.rules.catalogue == Catalogue::Musket).then_some(250);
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
            ring(livery(by).colour, 1.0 - progress);
            (None, icon::CASTLE_TURRET, livery(by).colour)
        }
        Incident::Capture(by) => return ring(livery(by).colour, progress),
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
    theme::ship(&above, hull, canvas.atlas.theatre.rules.catalogue, livery(side).colour);
    canvas.badge(water + vec2(0.0, 22.0), &format!("−{}", count(squadrons, "squadron")), theme::FIGHTING, theme::LABEL);
}
