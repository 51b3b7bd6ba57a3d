//! Marks on the ground: the grid, the deployment line, and where troops will come on.

use std::collections::BTreeSet;

use egui::{Pos2, Shape, Stroke, Vec2};

use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{Note, colour_of, direction, spot, tag};
use crate::app::map_view::Canvas;
use crate::app::theme;
use crate::battle::{Battle, NO_MANS_LAND, Phase};
use crate::map::Cell;
use crate::model::Measure;

/// Hexes from a selected piece at which the grid has faded out.
const GRID: u32 = 7;

/// Only round what is selected, where it helps. Three sides of each hex, so that no side is drawn twice.
fn draw_grid(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    let selected: Vec<Cell> = scene.selection.ids.iter().filter_map(|&id| battle.piece(id).at().cell()).collect();
    let near: BTreeSet<Cell> = selected.iter().flat_map(|cell| cell.within(GRID)).collect();
    for cell in near.into_iter().filter(|&cell| canvas.shows(cell)) {
        let distance = selected.iter().map(|piece| piece.distance(cell)).min().unwrap_or(GRID);
        let ink = theme::FADED_INK.gamma_multiply((0.1 * (GRID + 1 - distance) as f32).min(0.35));
        canvas.painter.line(canvas.hexagon(canvas.at(cell), 1.0)[..4].into(), Stroke::new(1.0, ink));
    }
}

pub fn draw_ground(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    if battle.measure == Measure::Hex {
        draw_grid(canvas, scene, battle);
    }
    if let Some((middle, ahead)) = deployment_line(canvas, scene, battle) {
        let length = canvas.lens.rect_to_screen(canvas.art.bounds).size().length();
        let ends = [1.0, -1.0].map(|way| middle + ahead.rot90() * way * length);
        let forbidden = vec![ends[0], ends[1], ends[1] + ahead * length, ends[0] + ahead * length];
        canvas.painter.add(Shape::convex_polygon(forbidden, theme::INK.gamma_multiply(0.07), Stroke::NONE));
        canvas.painter.extend(Shape::dashed_line(
            &ends,
            Stroke::new(2.2, colour_of(canvas, battle, battle.active)),
            12.0,
            7.0,
        ));
    }
}

/// The words by the deployment line, where they cover least.
pub fn label_the_ground(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    let Some((middle, ahead)) = deployment_line(canvas, scene, battle) else { return };
    let along = |steps: f32| middle + ahead * 22.0 + ahead.rot90() * steps * 110.0;
    let note = Note::new(canvas, "Deploy behind this line", 18.0, colour_of(canvas, battle, battle.active));
    note.write([0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0].map(along));
}

/// Its middle on screen, and the way to the enemy. None unless the player is deploying.
fn deployment_line(canvas: &Canvas, scene: &FieldScene, battle: &Battle) -> Option<(Pos2, Vec2)> {
    let host = &battle.hosts[battle.active];
    let edge = battle.no_mans_land.ahead(host.forward, -NO_MANS_LAND);
    (battle.phase == Phase::Deploy && scene.is_open(battle)).then(|| (spot(canvas, edge), direction(host.forward)))
}

/// The next arrival at each road's end, and the enemy's dust.
pub fn draw_entries(canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
    // It is kept in view, since the roads' ends seldom are.
    let in_view = |at| canvas.painter.clip_rect().shrink2(egui::vec2(100.0, 18.0)).clamp(spot(canvas, at));
    for (army, at) in scene.dust(battle) {
        tag(canvas, in_view(at), &scene.words_for_dust(at), colour_of(canvas, battle, army), theme::LABEL);
    }
    let mut coming: Vec<_> =
        battle.pieces.iter().filter_map(|piece| Some((piece.at(), piece.due?, piece.army))).collect();
    coming.sort_by_key(|&(at, due, army)| (at.x, at.y, army, due));
    coming.dedup_by_key(|&mut (at, _, army)| (at, army));
    for (at, due, army) in coming {
        let text = format!("more at {}", battle.time_of(due.max(battle.turn)));
        tag(canvas, spot(canvas, at), &text, colour_of(canvas, battle, army), theme::LABEL);
    }
}
