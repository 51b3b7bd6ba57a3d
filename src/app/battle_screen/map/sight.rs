//! How far the selected piece can go, and what it can fire on: its arc, less what the ground and its friends hide.

use egui::{Color32, Mesh, Pos2, Shape, Stroke};

use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{colour_of, spot};
use crate::app::map_view::Canvas;
use crate::app::theme::{self};
use crate::battle::geometry::{HEX, Point};
use crate::battle::{Battle, Piece, Pose, fire};
use crate::map::Cell;
use crate::model::Measure;

/// Degrees and millimetres: the size of the patches that the arc is tested in.
const SLICE: i32 = 3;
const BAND: i32 = 24;

/// Worked out once, until the selection, the battle or the pose being tried changes.
pub struct ReachAndArc {
    reach: Vec<Point>,
    pose: Pose,
    seen: Seen,
}

enum Seen {
    Hexes(Vec<Point>),
    Patches(Vec<[Point; 4]>),
}

fn seen_from(battle: &Battle, piece: &Piece) -> Seen {
    let (Pose { at, facing, .. }, arc) = (piece.pose, fire::arc(battle, piece));
    let range = if fire::firing(battle, piece) > 0 { fire::range_of(battle, piece) } else { 0 };
    match (battle.measure, at.cell()) {
        (Measure::Hex, Some(here)) => {
            let cells = battle.ground.cells();
            let in_range = |&cell: &Cell| cell != here && here.distance(cell) as i32 * HEX <= range;
            let seen = |&hex: &Point| fire::is_in_arc(battle, piece, hex) && fire::has_clear_shot(battle, piece, hex);
            Seen::Hexes(cells.filter(in_range).map(Point::of).filter(seen).collect())
        }
        _ => {
            let patches = (-arc..arc).step_by(SLICE as usize).flat_map(|turn| {
                let (left, right) = (facing.turned(turn), facing.turned((turn + SLICE).min(arc)));
                let edge = battle.base_of(piece).reach(left);
                let rim = if range > 0 { edge + range } else { 0 };
                (0..rim).step_by(BAND as usize).filter_map(move |near| {
                    let far = (near + BAND).min(rim);
                    let corners = [(left, near), (left, far), (right, far), (right, near)];
                    let corners = corners.map(|(heading, length)| at.ahead(heading, length));
                    fire::has_clear_shot(battle, piece, corners[0].toward(corners[2], 1, 2)).then_some(corners)
                })
            });
            Seen::Patches(patches.collect())
        }
    }
}

/// One mesh, so that no seams show between its parts.
fn wash(canvas: &Canvas, polygons: impl Iterator<Item = Vec<Pos2>>, colour: Color32) {
    let mut mesh = Mesh::default();
    for corners in polygons {
        let first = mesh.vertices.len() as u32;
        (2..corners.len() as u32).for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
        corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    }
    canvas.painter.add(mesh);
}

pub fn draw_sight(canvas: &Canvas, scene: &FieldScene, battle: &Battle, kept: &mut Option<ReachAndArc>) {
    let &[id] = &scene.selection.ids[..] else { return };
    let piece = battle.piece(id);
    if !scene.clips.is_empty() || !piece.is_on_the_field() {
        return;
    }
    let pose = scene.selection.foreseen(battle).piece(id).pose;
    let sight = match kept.take() {
        Some(sight) if sight.pose == pose => sight,
        old => ReachAndArc {
            reach: old.map_or_else(|| battle.reach(id), |old| old.reach),
            pose,
            seen: seen_from(battle, &piece.posed(pose)),
        },
    };
    let tint = colour_of(canvas, battle, piece.army).gamma_multiply(0.17);
    match &sight.seen {
        Seen::Hexes(hexes) => wash(canvas, hexes.iter().map(|&hex| canvas.hexagon(spot(canvas, hex), 1.0)), tint),
        Seen::Patches(patches) => {
            wash(canvas, patches.iter().map(|patch| patch.map(|corner| spot(canvas, corner)).into()), tint)
        }
    }
    let (fill, edge) = (theme::SELECTED.gamma_multiply(0.2), Stroke::new(1.3, theme::STAR));
    if battle.measure == Measure::Hex {
        let hexagons = sight.reach.iter().map(|&hex| canvas.hexagon(spot(canvas, hex), 0.86));
        canvas.painter.extend(hexagons.map(|corners| Shape::convex_polygon(corners, fill, edge)));
    } else if !sight.reach.is_empty() {
        let rim: Vec<Pos2> = sight.reach.iter().chain(&sight.reach[..1]).map(|&point| spot(canvas, point)).collect();
        wash(canvas, rim.windows(2).map(|pair| vec![spot(canvas, piece.at()), pair[0], pair[1]]), fill);
        canvas.painter.line(rim, edge);
    }
    *kept = Some(sight);
}
