//! What stands in the way of the move, the charge or the shot that is being tried.

use egui::{Shape, Stroke};

use crate::app::battle_screen::manoeuvre::Gesture;
use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{spot, tag};
use crate::app::field_picture::pieces::outline;
use crate::app::map_view::Canvas;
use crate::app::theme;
use crate::battle::geometry::Point;
use crate::battle::{Battle, Phase, Piece, Refusal, fire};
use crate::map::Cell;

pub fn draw_hindrances(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    let selection = &scene.selection;
    if !scene.is_open(battle) {
        return;
    }
    if let (Phase::Fire, Some(Gesture::Attack(target)), [shooter]) =
        (battle.phase, selection.gesture(), &scene.obeying(battle)[..])
    {
        let target = battle.piece(target).at();
        if let Some(cell) = battle.ground.blocking_sight(shooter.at(), target) {
            let going = battle.ground.in_hex(cell);
            ground(
                canvas,
                cell,
                Some(format!("{} hides the target", if going.stands_tall() { going.name() } else { "The rise" })),
            );
        } else if let Some(friend) = fire::masking(battle, shooter, target) {
            troops(canvas, battle, friend, true);
        }
    }
    let hindrances = selection.attempt().map_or(&selection.setback.hindrances, |attempt| &attempt.hindrances);
    let mut is_first = true;
    for hindrance in hindrances {
        match *hindrance {
            // Those who march together are always in each other's way a little.
            Refusal::Blocked(id) if battle.piece(id).is_on_the_field() && !selection.ids.contains(&id) => {
                troops(canvas, battle, battle.piece(id), std::mem::take(&mut is_first))
            }
            Refusal::Impassable(point) | Refusal::OutOfReach(point) if battle.ground.contains(point) => {
                let words = || format!("{} in the way", battle.ground.at(point).name());
                ground(canvas, point.cell().unwrap_or_default(), std::mem::take(&mut is_first).then(words))
            }
            _ => {}
        }
    }
}

fn troops(canvas: &Canvas, battle: &Battle, piece: &Piece, is_named: bool) {
    outline(canvas, battle, piece, theme::JAM);
    if is_named {
        tag(canvas, spot(canvas, piece.at()), &format!("{} in the way", piece.name), theme::JAM, theme::LABEL);
    }
}

fn ground(canvas: &Canvas, cell: Cell, words: Option<String>) {
    let at = spot(canvas, Point::of(cell));
    canvas.painter.add(Shape::convex_polygon(
        canvas.hexagon(at, 1.0),
        theme::JAM.gamma_multiply(0.3),
        Stroke::new(2.2, theme::JAM),
    ));
    if let Some(words) = words {
        tag(canvas, at - egui::vec2(0.0, canvas.lens.scale + 12.0), &words, theme::JAM, theme::LABEL);
    }
}
