//! The field's cursor, with which pieces are selected, moved and given targets by keys.

use super::manoeuvre::{Body, Gesture};
use super::{BattleScreen, Wish, chart_point};
use crate::app::keys::{Shortcut, cursor};
use crate::battle::geometry::Point;
use crate::battle::{Battle, Phase, Piece};
use crate::model::Measure;

/// Millimetres, with the ruler.
const STEP: i32 = 10;

pub fn piece_under(battle: &Battle, point: Point) -> Option<&Piece> {
    let is_under = |piece: &&Piece| piece.footprint(battle.measure, piece.pose).contains(point);
    battle.on_the_field().filter(is_under).min_by_key(|piece| piece.at().distance(point))
}

impl BattleScreen {
    /// Where the cursor first appears, and what the enemies are counted outward from.
    fn cursor_home(&self, battle: &Battle) -> Point {
        let selected = Point::mean(self.selection.iter().map(|&id| battle.piece(id).at()));
        selected.or(Point::mean(battle.army(battle.active).map(Piece::at))).unwrap_or(battle.objective)
    }

    /// What the cursor would order at this point.
    pub(super) fn gesture_at(&self, battle: &Battle, to: Point) -> Option<Gesture> {
        let from = Body::of(self.obeying(battle))?.middle;
        match piece_under(battle, to).filter(|piece| piece.army != battle.active && battle.phase != Phase::Deploy) {
            Some(enemy) => Some(Gesture::Attack(enemy.id)),
            None => (battle.phase != Phase::Fire && to != from).then_some(Gesture::March { from, to, facing: None }),
        }
    }

    /// A key that needs the cursor first brings it out.
    pub(super) fn use_the_cursor(&mut self, shortcut: Shortcut, battle: &Battle) {
        let home = self.cursor_home(battle);
        let mut at = self.cursor.unwrap_or(home);
        match shortcut {
            _ if let Some(direction) = cursor::direction(shortcut) => at = self.stepped(battle, at, direction),
            Shortcut::Jump | Shortcut::JumpBack => {
                let enemies = battle.on_the_field().filter(|piece| piece.army != battle.active);
                let mut places: Vec<Point> = enemies.map(Piece::at).collect();
                places.sort_by_key(|place| place.distance(home));
                at = cursor::cycle(&places, Some(at), shortcut == Shortcut::Jump).unwrap_or(at);
            }
            _ if self.cursor.is_none() => {}
            Shortcut::Pick | Shortcut::PickMore => {
                self.click_on(battle, piece_under(battle, at), false, shortcut == Shortcut::PickMore)
            }
            _ => {
                let wheel = Body::of(self.obeying(battle)).map(|body| Gesture::Wheel(body.middle.heading_to(at)));
                if let Some(gesture) = if shortcut == Shortcut::Face { wheel } else { self.gesture_at(battle, at) } {
                    self.wishes.push(Wish::Gesture(gesture));
                    self.cursor = None;
                    return;
                }
            }
        }
        self.cursor = Some(at);
        self.camera.reveal(chart_point(at));
    }

    fn stepped(&self, battle: &Battle, from: Point, direction: [i16; 2]) -> Point {
        let map = &self.atlas.theatre.map;
        if battle.measure == Measure::Hex {
            return Point::of(cursor::step(map, from.cell().unwrap_or_default(), direction));
        }
        let [across, down] = direction.map(|way| i32::from(way) * STEP);
        let to = Point { x: from.x + across, y: from.y + down };
        if to.cell().is_some_and(|cell| map.contains(cell)) { to } else { from }
    }
}
