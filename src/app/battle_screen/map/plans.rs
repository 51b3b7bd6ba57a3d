//! What is about to happen: the move being tried with its ruler, the charges declared, and the volleys to come.

use egui::{Pos2, Stroke};

use super::pieces::{draw_piece, outline};
use crate::app::battle_screen::manoeuvre::{Proposal, Step};
use crate::app::battle_screen::{BattleScreen, panel};
use crate::app::map_view::Canvas;
use crate::app::theme::{self, livery};
use crate::battle::{Battle, Phase, Piece, PieceId, melee};

impl BattleScreen {
    pub(super) fn draw_plans(&self, canvas: &Canvas, battle: &Battle) {
        if !self.is_open(battle) {
            return;
        }
        let proposed = self.preview.as_ref().map(|preview| &preview.1);
        if battle.phase == Phase::Fire {
            return self.draw_volleys(canvas, proposed.map_or(battle, |proposal| &proposal.after));
        }
        for piece in battle.army(battle.active) {
            if let Some(target) = piece.turn.charging.map(|target| battle.piece(target)) {
                chance_of_a_charge(
                    canvas,
                    piece.at().toward(target.at(), 1, 2),
                    melee::odds(battle, piece, piece.pose, target).chance,
                );
            }
        }
        let steps = proposed.map_or(&[][..], |proposal| &proposal.steps);
        for step in steps {
            draw_step(canvas, battle, step);
        }
        if let Some(plan) = proposed.and_then(Proposal::tightest).filter(|_| battle.phase == Phase::Move) {
            let beside = canvas.spot(plan.pose.at) + egui::vec2(0.0, -30.0 - 16.0 * canvas.millimetre());
            let text = format!("{} of {}", panel::number(battle, plan.total()), panel::length(battle, plan.budget));
            canvas.tag(beside, &text, theme::LABEL, theme::INK);
        }
    }

    /// A line for each, and on each target the men that all of them should hit.
    fn draw_volleys(&self, canvas: &Canvas, battle: &Battle) {
        let mut hits = std::collections::BTreeMap::<PieceId, u32>::new();
        let colour = livery(battle.hosts[battle.active].side).colour;
        for shooter in battle.army(battle.active) {
            let Some(volley) = battle.intended_volley(shooter) else { continue };
            let ends = [shooter, battle.piece(volley.target)].map(|piece| canvas.spot(piece.at()));
            if self.selection.contains(&shooter.id) {
                canvas.dashed_arrow(&ends, colour);
            } else {
                canvas.painter.line_segment(ends, Stroke::new(1.6, colour.gamma_multiply(0.75)));
            }
            *hits.entry(volley.target).or_default() += volley.hits;
        }
        for (target, men) in hits {
            canvas.tag(behind(canvas, battle, battle.piece(target)), &format!("≈ {men} men"), colour, theme::LABEL);
        }
    }
}

fn behind(canvas: &Canvas, battle: &Battle, piece: &Piece) -> Pos2 {
    let depth = piece.footprint(battle.measure, piece.pose).depth as f32 * canvas.millimetre();
    canvas.spot(piece.at()) - super::direction(piece.pose.facing) * (depth / 2.0 + 16.0)
}

fn draw_step(canvas: &Canvas, battle: &Battle, Step { piece, plan, charge }: &Step) {
    let piece = battle.piece(*piece);
    plan.passes.iter().for_each(|&friend| outline(canvas, battle, battle.piece(friend), theme::JAM));
    draw_piece(canvas, battle, piece, plan.pose, 0.5);
    let path: Vec<Pos2> = plan.path.iter().map(|&point| canvas.spot(point)).collect();
    canvas.dashed_arrow(
        &path,
        if charge.is_some() { theme::FIGHTING } else { livery(battle.hosts[piece.army].side).colour },
    );
    if let Some((target, odds)) = charge {
        chance_of_a_charge(canvas, plan.pose.at.toward(battle.piece(*target).at(), 1, 2), odds.chance);
    }
}

fn chance_of_a_charge(canvas: &Canvas, at: crate::battle::geometry::Point, chance: u32) {
    canvas.medallion(canvas.spot(at), 8.0, theme::icon::SWORD, theme::FIGHTING);
    canvas.tag(canvas.spot(at), &format!("{chance}%"), theme::FIGHTING, theme::LABEL);
}
