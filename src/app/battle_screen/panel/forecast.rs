//! What the pointer's gesture would cost, and the odds of a volley or a charge, term by term.

use egui::{Align2, RichText, Sense, Ui};

use super::{distance, length, line, rule_for_moves};
use crate::app::battle_screen::manoeuvre::{Attempt, Gesture, PieceMove};
use crate::app::battle_screen::scene::FieldScene;
use crate::app::manual::{self, Topic};
use crate::app::theme::{self, livery, widgets};
use crate::battle::{Battle, Odds, Phase, Piece, Reaction, Volley, fire, melee};
use crate::model::Arm;
use crate::text::{count, list, thousands};

/// Returns whether there was anything to say.
pub fn forecast(ui: &mut Ui, scene: &FieldScene, battle: &Battle, pieces: &[&Piece]) -> bool {
    let selection = &scene.selection;
    let target =
        if let Some(Gesture::Attack(target)) = selection.gesture() { Some(battle.piece(target)) } else { None };
    match (selection.attempt().and_then(Attempt::complaint), target, pieces) {
        (Some(_), Some(target), [piece]) if battle.phase == Phase::Fire => {
            widgets::complaint(ui, &why_no_shot(battle, piece, target))
        }
        (Some(complaint), Some(_), _) => widgets::complaint(ui, &complaint),
        (Some(complaint), ..) => _ = ui.label(widgets::muted(complaint)),
        (None, ..) => {}
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    let charge_from_here = |ui: &mut Ui, heading, piece: &Piece, target: &Piece| {
        charge(ui, scene, battle, heading, [piece, target], &melee::odds(battle, piece, piece.pose, target));
    };
    let rule = match (battle.phase, selection.previewed_steps(), pieces) {
        (Phase::Deploy, ..) => return false,
        (Phase::Fire, ..) => {
            volleys(ui, selection.foreseen(battle), pieces, &format!("This {}", battle.words().volley));
            Topic::Fire
        }
        (_, [PieceMove { piece, charge: Some((target, odds)), .. }, ..], _) => {
            charge(ui, scene, battle, "This charge", [battle.piece(*piece), battle.piece(*target)], odds);
            Topic::Melee
        }
        (_, [], [piece]) if let Some(target) = target => {
            if piece.arm() != Arm::Guns && !piece.shies_from(target) {
                charge_from_here(ui, "If it could charge", piece, target);
            }
            Topic::Melee
        }
        (_, steps @ [_, ..], _) if let Some(attempt) = selection.attempt() => {
            bill(ui, battle, attempt);
            let movers: Vec<&Piece> = steps.iter().map(|step| battle.piece(step.piece)).collect();
            volleys(ui, &attempt.after, &movers, battle.words().fire_from_there);
            rule_for_moves(battle)
        }
        (.., [piece]) if let Some(target) = piece.turn.charging => {
            charge_from_here(ui, "Its charge", piece, battle.piece(target));
            Topic::Melee
        }
        _ => return false,
    };
    // What follows the pointer would be gone before a link could be reached.
    if selection.preview.is_some() {
        manual::cite(ui, rule);
    } else {
        manual::link(ui, rule);
    }
    true
}

fn why_no_shot(battle: &Battle, shooter: &Piece, target: &Piece) -> String {
    let gap = fire::gap(battle, shooter, target);
    if gap > fire::range_of(battle, shooter) {
        format!("Out of range, at {}.", distance(battle, gap))
    } else if !fire::bears_on(battle, shooter, target) {
        "That is outside its arc.".into()
    } else if !battle.ground.is_in_sight(shooter.at(), target.at()) {
        "The ground hides the target from it.".into()
    } else if let Some(friend) = fire::masking(battle, shooter, target.at()) {
        format!("Its fire is masked by {}.", friend.name)
    } else {
        "Its formation or its move keeps it from shooting.".into()
    }
}

fn bill(ui: &mut Ui, battle: &Battle, attempt: &Attempt) {
    let (Some(plan), steps) = (attempt.tightest(), &attempt.steps) else { return };
    widgets::section(ui, if steps.len() > 1 { "This move, for the slowest" } else { "This move" });
    for cost in &plan.costs {
        line(ui, cost.what, widgets::strong(length(battle, cost.amount)));
    }
    line(ui, widgets::muted("Left"), widgets::muted(length(battle, plan.left())));
    let passed: Vec<_> = steps.iter().flat_map(|step| &step.plan.passes).map(|&id| &battle.piece(id).name).collect();
    if !passed.is_empty() {
        widgets::complaint(ui, &format!("It passes through, halts and disorders {}.", list(passed)));
    }
}

/// `welcome` says whether the player wants these terms high.
fn terms(ui: &mut Ui, terms: &[(&str, u32)], welcome: bool) {
    for &(name, percent) in terms {
        let colour = if (percent > 100) == welcome { theme::GREEN } else { theme::AMBER };
        line(ui, RichText::new(name).size(12.5), widgets::strong(format!("× {percent}%")).color(colour));
    }
}

fn volleys(ui: &mut Ui, battle: &Battle, pieces: &[&Piece], heading: &str) {
    let volleys: Vec<Volley> =
        pieces.iter().filter_map(|piece| fire::intended_volley(battle, battle.piece(piece.id))).collect();
    match &volleys[..] {
        [] if battle.phase == Phase::Fire => _ = ui.label(widgets::muted("It has no target, or is told not to shoot.")),
        [] => {}
        [volley] => {
            widgets::section(ui, heading);
            ui.label(widgets::muted(format!("At {}", battle.piece(volley.target).name)));
            line(ui, volley.kind, widgets::strong(format!("about {} men hit", volley.hits)));
            terms(ui, &volley.terms, true);
        }
        _ => {
            widgets::section(ui, battle.words().their_fire);
            let hits: u32 = volleys.iter().map(|volley| volley.hits).sum();
            line(ui, count(volleys.len(), battle.words().volley), widgets::strong(format!("about {hits} men hit")));
        }
    }
}

fn charge(ui: &mut Ui, scene: &FieldScene, battle: &Battle, heading: &str, pieces: [&Piece; 2], odds: &Odds) {
    widgets::section(ui, heading);
    let (bar, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 22.0), Sense::hover());
    let (won, lost) = bar.split_left_right_at_fraction(odds.chance as f32 / 100.0);
    let liveries = pieces.map(|piece| livery(&scene.theatre, battle.hosts[piece.army].side));
    ui.painter().rect_filled(won, 0, liveries[0].colour);
    ui.painter().rect_filled(lost, 0, liveries[1].colour);
    let words = [format!("{}% win", odds.chance), format!("{}% thrown back", 100 - odds.chance)];
    for (anchor, text) in [Align2::LEFT_CENTER, Align2::RIGHT_CENTER].into_iter().zip(&words) {
        ui.painter().text(anchor.pos_in_rect(&bar.shrink(7.0)), anchor, text, theme::bold(12.0), theme::LABEL);
    }
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, words.join(", ")));
    let answer = odds.reaction.map_or("has no answer", |reaction| battle.words().reaction(reaction));
    let risk = match odds.reaction {
        Some(Reaction::Fire) => ", which may stop the charge",
        Some(Reaction::Evade) => " if it has room, and there is then no melee. These odds are for one if it has not",
        _ => "",
    };
    ui.label(widgets::muted(format!("The enemy {answer}{risk}.")));
    for (side, piece) in pieces.into_iter().enumerate() {
        let name = widgets::strong(&piece.name).color(liveries[side].light);
        line(ui, name, widgets::strong(format!("{} men", thousands(piece.men))));
        terms(ui, &odds.terms[side], side == 0);
    }
}
