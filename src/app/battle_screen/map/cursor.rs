//! The field's cursor, with which pieces are selected, moved and given targets by keys.

use super::FieldMap;
use super::pointer::{can_be_attacked, click_on, knob, piece_under};
use crate::app::battle_screen::intent::Intent;
use crate::app::battle_screen::manoeuvre::Gesture;
use crate::app::battle_screen::scene::FieldScene;
use crate::app::field_picture::drawing::{chart_point, spot};
use crate::app::keys::{Shortcut, cursor};
use crate::app::map_view::Canvas;
use crate::battle::geometry::Point;
use crate::battle::{Battle, Phase, Piece};
use crate::model::Measure;

/// Millimetres, with the ruler.
const STEP: i32 = 10;

/// Where the cursor first appears, and what the enemies are counted outward from.
fn home(scene: &FieldScene, battle: &Battle) -> Point {
    let selected = Point::mean(scene.selection.ids.iter().map(|&id| battle.piece(id).at()));
    selected.or(Point::mean(battle.army(battle.active).map(Piece::at))).unwrap_or(battle.objective)
}

/// What the cursor would order at this point.
pub fn gesture_at(scene: &FieldScene, battle: &Battle, to: Point) -> Option<Gesture> {
    if scene.is_tasking(battle) {
        return Some(Gesture::Task { kind: scene.selection.armed, from: None, to });
    }
    let from = scene.group_pose(battle)?.middle;
    match piece_under(battle, to, 0).filter(|piece| can_be_attacked(battle, piece)) {
        Some(enemy) => Some(Gesture::Attack(enemy.id)),
        None => (battle.phase != Phase::Fire && to != from).then_some(Gesture::March { from, to, facing: None }),
    }
}

impl FieldMap {
    /// A key that needs the cursor first brings it out.
    pub fn use_the_cursor(&mut self, shortcut: Shortcut, scene: &FieldScene, battle: &Battle) -> Option<Intent> {
        let home = home(scene, battle);
        let mut at = self.cursor.unwrap_or(home);
        let mut picked = None;
        match shortcut {
            _ if let Some(direction) = cursor::direction(shortcut) => at = self.stepped(battle, at, direction),
            Shortcut::Jump | Shortcut::JumpBack => {
                let mut places: Vec<Point> = battle.army(1 - battle.active).map(Piece::at).collect();
                places.sort_by_key(|place| place.distance(home));
                at = cursor::cycle(&places, Some(at), shortcut == Shortcut::Jump).unwrap_or(at);
            }
            _ if self.cursor.is_none() => {}
            Shortcut::Pick | Shortcut::PickMore => {
                let (piece, adding) = (piece_under(battle, at, 0), shortcut == Shortcut::PickMore);
                picked = Some(click_on(battle, &scene.selection.ids, piece, false, adding));
            }
            _ => {
                let wheel = scene.group_pose(battle).map(|body| Gesture::Wheel(body.middle.heading_to(at)));
                if let Some(gesture) = if shortcut == Shortcut::Face { wheel } else { gesture_at(scene, battle, at) } {
                    self.cursor = None;
                    return Some(Intent::Make(gesture));
                }
            }
        }
        self.cursor = Some(at);
        self.camera.reveal(chart_point(at));
        picked
    }

    fn stepped(&self, battle: &Battle, from: Point, direction: [i16; 2]) -> Point {
        if battle.measure == Measure::Hex {
            return Point::of(cursor::step(&self.art.theatre.map, from.cell().unwrap_or_default(), direction));
        }
        let [across, down] = direction.map(|way| i32::from(way) * STEP);
        let to = Point { x: from.x + across, y: from.y + down };
        if to.cell().is_some_and(|cell| self.art.theatre.map.contains(cell)) { to } else { from }
    }

    pub(super) fn draw_cursor(&self, canvas: &Canvas, scene: &FieldScene, battle: &Battle) {
        let Some(at) = self.cursor else { return };
        cursor::draw(canvas, spot(canvas, at), (canvas.lens.scale * 0.7).max(12.0));
        let go = gesture_at(scene, battle, at).map(|gesture| match gesture {
            Gesture::Attack(_) if battle.phase == Phase::Fire => (Shortcut::Go, "aim at it"),
            Gesture::Attack(_) => (Shortcut::Go, "charge it"),
            Gesture::Task { .. } => (Shortcut::Go, "give the task"),
            _ => (Shortcut::Go, "go here"),
        });
        let face = knob(canvas, scene, battle).map(|_| (Shortcut::Face, "face it"));
        let offers = [go, face, Some((Shortcut::Jump, "next enemy")), Some((Shortcut::Pick, "select"))];
        cursor::prompt(canvas, &offers.into_iter().flatten().collect::<Vec<_>>());
    }
}
