//! What is about to happen: the move being tried with its ruler, the charges declared, and the volleys to come.

use egui::{Pos2, Stroke};

use crate::app::battle_screen::manoeuvre::{Attempt, PieceMove};
use crate::app::battle_screen::panel;
use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{colour_of, dashed_arrow, direction, millimetre, spot, tag};
use crate::app::field_picture::pieces::{draw_piece, outline};
use crate::app::map_view::Canvas;
use crate::app::theme::{self};
use crate::battle::geometry::Point;
use crate::battle::{Battle, Odds, Phase, Piece, PieceId, fire, melee};

pub fn draw_plans(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    if !scene.is_open(battle) {
        return;
    }
    if battle.phase == Phase::Fire {
        return draw_volleys(canvas, scene, scene.selection.foreseen(battle));
    }
    for piece in battle.army(battle.active) {
        if let Some(target) = piece.turn.charging.map(|target| battle.piece(target)) {
            draw_chance(canvas, piece.at(), target, &melee::odds(battle, piece, piece.pose, target));
        }
    }
    scene.selection.previewed_steps().iter().for_each(|step| draw_step(canvas, battle, step));
    if let Some(plan) = scene.selection.attempt().and_then(Attempt::tightest).filter(|_| battle.phase == Phase::Move) {
        let beside = spot(canvas, plan.pose.at) + egui::vec2(0.0, -30.0 - 16.0 * millimetre(canvas));
        let text = format!("{} of {}", panel::number(battle, plan.total()), panel::length(battle, plan.budget));
        tag(canvas, beside, &text, theme::LABEL, theme::INK);
    }
}

/// A line for each, and on each target the men that all of them should hit.
fn draw_volleys(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    let mut hits = std::collections::BTreeMap::<PieceId, u32>::new();
    let colour = colour_of(canvas, battle, battle.active);
    for shooter in battle.army(battle.active) {
        let Some(volley) = fire::intended_volley(battle, shooter) else { continue };
        let ends = [shooter, battle.piece(volley.target)].map(|piece| spot(canvas, piece.at()));
        if scene.selection.ids.contains(&shooter.id) {
            dashed_arrow(canvas, &ends, colour);
        } else {
            canvas.painter.line_segment(ends, Stroke::new(1.6, colour.gamma_multiply(0.75)));
        }
        *hits.entry(volley.target).or_default() += volley.hits;
    }
    for (target, men) in hits {
        tag(canvas, behind(canvas, battle, battle.piece(target)), &format!("≈ {men} men"), colour, theme::LABEL);
    }
}

fn behind(canvas: &Canvas, battle: &Battle, piece: &Piece) -> Pos2 {
    let depth = battle.base_of(piece).depth as f32 * millimetre(canvas);
    spot(canvas, piece.at()) - direction(piece.pose.facing) * (depth / 2.0 + 16.0)
}

fn draw_step(canvas: &Canvas, battle: &Battle, PieceMove { piece, plan, charge }: &PieceMove) {
    let piece = battle.piece(*piece);
    plan.passes.iter().for_each(|&friend| outline(canvas, battle, battle.piece(friend), theme::JAM));
    draw_piece(canvas, battle, piece, plan.pose, 0.5);
    let path: Vec<Pos2> = plan.path.iter().map(|&point| spot(canvas, point)).collect();
    dashed_arrow(canvas, &path, if charge.is_some() { theme::FIGHTING } else { colour_of(canvas, battle, piece.army) });
    if let Some((target, odds)) = charge {
        draw_chance(canvas, plan.pose.at, battle.piece(*target), odds);
    }
}

/// Of a charge, halfway to its target.
fn draw_chance(canvas: &Canvas, from: Point, target: &Piece, odds: &Odds) {
    let at = spot(canvas, from.toward(target.at(), 1, 2));
    canvas.medallion(at, 8.0, theme::icon::SWORD, theme::FIGHTING);
    tag(canvas, at, &format!("{}%", odds.chance), theme::FIGHTING, theme::LABEL);
}
