//! The divisions' tasks, the orders on their way to them, and the commander who sends them.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{Note, colour_of, dashed_arrow, direction, millimetre, ring, spot};
use crate::app::map_view::Canvas;
use crate::app::theme::{self, icon};
use crate::battle::conduct::frontage;
use crate::battle::geometry::HEX;
use crate::battle::{Battle, FieldTask, Phase, aides};

const PROPOSED: Color32 = Color32::from_rgb(0xb4, 0x52, 0x00);
/// Millimetres from a division at which its arrow begins.
const CLEAR_OF_IT: f32 = 45.0;
/// With more aides riding than this, only the panel gives their hours.
const MOST_LABELS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    InForce,
    OnItsWay { after: FieldTask },
    Proposed,
}

/// The armies whose tasks the screen may show.
fn armies_shown(scene: &FieldScene, battle: &Battle) -> impl Iterator<Item = usize> {
    let own = scene.seat.army().or(Some(battle.active).filter(|&army| scene.seat.leads(army)));
    (0..2).filter(move |&army| battle.verdict.is_none() && (scene.reel.is_some() || own == Some(army)))
}

/// Under the pieces.
pub fn draw_tasks(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    for army in armies_shown(scene, battle) {
        for (nth, division) in battle.divisions[army].iter().enumerate() {
            draw_task(canvas, battle, (army, nth), division.task, Standing::InForce);
            let mut from = division.task;
            for aide in &division.aides {
                draw_task(canvas, battle, (army, nth), aide.task, Standing::OnItsWay { after: from });
                from = aide.task;
            }
        }
    }
    let army = battle.active;
    for &(division, task) in scene.selection.proposed() {
        draw_task(canvas, battle, (army, division), task, Standing::Proposed);
    }
    let shows_his_call = !scene.selection.ids.is_empty() && !battle.instant_orders && battle.phase != Phase::Deploy;
    if let Some(at) = aides::headquarters(battle, army).filter(|_| shows_his_call && scene.is_open(battle)) {
        let rim = ring(spot(canvas, at), battle.rules.commanders_call as f32 * millimetre(canvas));
        canvas.painter.extend(Shape::dotted_line(&rim, colour_of(canvas, battle, army).gamma_multiply(0.7), 7.0, 1.2));
    }
}

fn draw_task(canvas: &Canvas, battle: &Battle, (army, division): (usize, usize), task: FieldTask, standing: Standing) {
    // Whoever is on the road is told by the staff to wait, which is not worth a mark.
    let waits = matches!(task, FieldTask::Reserve(_)) && standing != Standing::Proposed;
    let troops = if waits {
        battle.division(army, division).troops()
    } else {
        battle.division(army, division).troops_for_a_task()
    };
    let Some((here, place)) = battle.division(army, division).place().zip(task.place()).filter(|_| !troops.is_empty())
    else {
        return;
    };
    // The second part of a plan begins where the first ends.
    let here = if let Standing::OnItsWay { after: FieldTask::Reserve(at) } = standing { at } else { here };
    let colour = if standing == Standing::Proposed { PROPOSED } else { colour_of(canvas, battle, army) };
    let (to, way) = (spot(canvas, place), (spot(canvas, place) - spot(canvas, here)).normalized());
    let from = spot(canvas, here) + way * CLEAR_OF_IT * millimetre(canvas);
    let is_to_come =
        matches!(standing, Standing::OnItsWay { .. }) || standing == Standing::InForce && troops[0].due.is_some();
    let is_there = here.is_within(2 * HEX, place);
    match task {
        FieldTask::Attack(_) if !is_to_come && !is_there => {
            let width = (26.0 * millimetre(canvas)).clamp(9.0, 26.0);
            broad_arrow(canvas, [from, to], width, colour.gamma_multiply(0.5));
        }
        FieldTask::Bombard(_) => {
            canvas.painter.extend(Shape::dotted_line(&[from, to], colour.gamma_multiply(0.8), 7.0, 1.3));
            canvas.painter.circle_stroke(to, 70.0 * millimetre(canvas), (2.0, colour.gamma_multiply(0.6)));
            canvas.painter.text(to, Align2::CENTER_CENTER, icon::CROSSHAIR, theme::icons(20.0), colour);
        }
        _ if is_there => {}
        _ => dashed_arrow(canvas, &[from, to], colour.gamma_multiply(0.8)),
    }
    if let FieldTask::Hold { facing, front, .. } = task {
        let half = front.unwrap_or_else(|| frontage(battle, &troops)) as f32 * millimetre(canvas) / 2.0;
        let (ahead, stroke) = (direction(facing), Stroke::new(3.0, colour.gamma_multiply(0.7)));
        let middle = to + ahead * 22.0 * millimetre(canvas);
        let along = |share: f32| middle + ahead.rot90() * half * share;
        canvas.painter.line_segment([along(-1.0), along(1.0)], stroke);
        for tooth in [-1.0, -0.5, 0.0, 0.5, 1.0].map(along) {
            canvas.painter.line_segment([tooth, tooth + ahead * 8.0], stroke);
        }
    }
}

fn broad_arrow(canvas: &Canvas, [from, to]: [Pos2; 2], width: f32, fill: Color32) {
    let way = (to - from).normalized();
    let (neck, side) = (to - way * (1.7 * width).min(from.distance(to)), way.rot90() * width);
    let shaft = vec![from - side * 0.6, from + side * 0.6, neck + side * 0.42, neck - side * 0.42];
    for corners in [shaft, vec![to, neck - side * 1.15, neck + side * 1.15]] {
        canvas.painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    }
}

/// Over the pieces.
pub fn label_the_orders(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    armies_shown(scene, battle).for_each(|army| label_an_armys_orders(canvas, battle, army));
}

fn label_an_armys_orders(canvas: &Canvas, battle: &Battle, army: usize) {
    if let Some(at) =
        aides::headquarters(battle, army).filter(|_| !battle.instant_orders && aides::commander(battle, army).is_some())
    {
        let places = [vec2(-18.0, -18.0), vec2(18.0, 18.0), vec2(-18.0, 18.0)];
        let places = places.map(|offset| Rect::from_center_size(spot(canvas, at) + offset, Vec2::splat(20.0)));
        canvas.medallion(
            canvas.claim(places, |_| 0.0).1.center(),
            10.0,
            icon::BINOCULARS,
            colour_of(canvas, battle, army),
        );
    }
    let last_aides = battle.divisions[army].iter().filter_map(|division| division.aides.last());
    let is_crowded = last_aides.filter(|aide| !aide.is_timed).count() > MOST_LABELS;
    for (nth, division) in battle.divisions[army].iter().enumerate() {
        let here = battle.division(army, nth).place().filter(|_| !battle.division(army, nth).troops().is_empty());
        let Some((aide, here)) = division.aides.last().zip(here) else { continue };
        let (hour, place) = (battle.time_of(aide.arrives), aide.task.place().unwrap_or(here));
        let (text, at) = match aide.is_timed {
            true => (format!("at {hour}"), here.toward(place, 3, 4)),
            false if is_crowded => continue,
            false => (format!("order reaches {} at {hour}", division.name), here.toward(place, 1, 2)),
        };
        let places = [16.0, -16.0, 38.0, -38.0, 60.0].map(|down| spot(canvas, at) + vec2(0.0, down));
        Note::new(canvas, &text, 14.0, colour_of(canvas, battle, army)).write_if_free(places);
    }
}

/// Beside each division that there is news of, and before each that is going in with the bayonet.
pub fn mark_the_alarms(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    let army = battle.active;
    for (nth, division) in battle.divisions[army].iter().enumerate().filter(|_| scene.is_open(battle)) {
        let is_in_the_news = scene.alarms.iter().any(|alarm| alarm.division == Some(nth));
        let signs =
            [(is_in_the_news, icon::BELL, theme::STAR), (division.assaults(battle.turn), icon::SWORD, theme::FIGHTING)];
        let Some(at) = battle.division(army, nth).place() else { continue };
        for (_, sign, colour) in signs.into_iter().filter(|sign| sign.0) {
            let places = [vec2(0.0, 0.0), vec2(20.0, 0.0), vec2(-20.0, 0.0), vec2(0.0, 20.0), vec2(0.0, -20.0)];
            let places = places.map(|offset| Rect::from_center_size(spot(canvas, at) + offset, Vec2::splat(18.0)));
            canvas.medallion(canvas.claim(places, |_| 0.0).1.center(), 9.0, sign, colour);
        }
    }
}
