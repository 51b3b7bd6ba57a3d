//! The battlefield's keys.

use std::collections::BTreeSet;

use egui::{Key, Ui};

use super::BattleScreen;
use super::dialogs::FieldDialog;
use super::intent::{FieldOrder, Intent};
use super::manoeuvre::Gesture;
use super::scene::FieldScene;
use crate::app::field_picture::drawing::chart_point;
use crate::app::keys::{self, Group, Scope, Shortcut, cursor, focus};
use crate::app::services::SessionRequest;
use crate::app::theme::widgets;
use crate::battle::{Action, Battle, Phase, Piece, PieceId, fire};
use crate::model::Measure;

impl BattleScreen {
    pub(super) fn read_keys(&mut self, ui: &Ui, battle: &Battle) {
        self.map.cursor.take_if(|_| cursor::is_dismissed(ui) || !self.scene.clips.is_empty());
        if self.dialog.is_some() || keys::are_taken(ui) {
            return;
        }
        for shortcut in keys::read(ui, Scope::Battle) {
            focus::release(ui);
            if !keys::steer(shortcut, &mut self.map.camera, self.map.art.bounds) {
                self.press(shortcut, battle);
            }
        }
        if widgets::pressed(ui, Key::Escape) {
            self.back_out();
        }
    }

    fn back_out(&mut self) {
        if self.scene.reel.is_some() {
            self.request = Some(SessionRequest::MoveOn);
        } else if self.scene.is_running {
            self.scene.is_running = false;
        } else if !self.scene.clips.is_empty() {
            self.scene.clips.clear();
        } else if self.scene.selection.armed.is_some() {
            self.scene.selection.armed = None;
        } else if self.map.grip.is_some() || self.map.cursor.is_some() {
            self.map.grip = None;
            self.map.cursor = None;
        } else if self.scene.selection.is_empty() {
            self.dialog = Some(FieldDialog::Menu);
        } else {
            self.select(Vec::new());
        }
    }

    pub(super) fn press(&mut self, shortcut: Shortcut, battle: &Battle) {
        let selected = &self.scene.selection.ids;
        match shortcut {
            Shortcut::EndTurn if self.scene.reel.is_some() => self.request = Some(SessionRequest::MoveOn),
            Shortcut::EndTurn | Shortcut::RunOn if self.scene.is_running => self.scene.is_running = false,
            Shortcut::Skip | Shortcut::EndTurn if !self.scene.clips.is_empty() => self.scene.clips.clear(),
            Shortcut::EndTurn if battle.verdict.is_some() => self.request = Some(SessionRequest::MoveOn),
            Shortcut::EndTurn if self.scene.must_hand_over(battle) => self.orders.push(FieldOrder::HandOver),
            Shortcut::Save => self.request = Some(SessionRequest::Save),
            Shortcut::Help => self.dialog = Some(FieldDialog::Keys),
            _ if !self.scene.is_open(battle) => {}
            _ if shortcut.group() == Group::Cursor => {
                let intent = self.map.use_the_cursor(shortcut, &self.scene, battle);
                self.act_on_all(intent, battle);
            }
            Shortcut::RunOn if self.scene.can_run(battle) => {
                self.select(Vec::new());
                (self.scene.is_running, self.scene.has_run_a_turn) = (true, false);
            }
            Shortcut::Panel => self.panel_wants_the_keyboard = true,
            Shortcut::NextIdle => self.turn_to(next_idle(battle, selected.iter().max().copied())),
            Shortcut::Next | Shortcut::Previous => {
                let ids: Vec<PieceId> = battle.in_hand(battle.active).map(|piece| piece.id).collect();
                let next = cursor::cycle(&ids, selected.last().copied(), shortcut == Shortcut::Next);
                self.turn_to(next.map(|id| battle.piece(id)));
            }
            _ => self.act_on_all(meaning(shortcut, &self.scene, battle), battle),
        }
    }

    fn turn_to(&mut self, piece: Option<&Piece>) {
        let Some(piece) = piece else { return };
        self.map.camera.reveal(chart_point(piece.at()));
        self.map.cursor = None;
        self.select(vec![piece.id]);
    }
}

/// Of a key that selects or orders.
fn meaning(shortcut: Shortcut, scene: &FieldScene, battle: &Battle) -> Option<Intent> {
    let (pieces, wheel) = (scene.obeying(battle), if battle.measure == Measure::Hex { 60 } else { 15 });
    Some(match shortcut {
        Shortcut::EndTurn => Intent::Order(FieldOrder::EndPhase),
        Shortcut::Undo => Intent::Order(FieldOrder::Undo),
        Shortcut::Brigade => {
            let own =
                scene.selection.ids.iter().map(|&id| battle.piece(id)).filter(|piece| piece.army == battle.active);
            Intent::SelectDivisions(Vec::from_iter(own.map(|piece| piece.division).collect::<BTreeSet<_>>()))
        }
        Shortcut::SelectAll => Intent::select_where(battle, |_| true),
        Shortcut::Advance => Intent::Make(scene.group_pose(battle)?.advance()),
        Shortcut::WheelLeft => Intent::Make(Gesture::Wheel(scene.group_pose(battle)?.facing.turned(-wheel))),
        Shortcut::WheelRight => Intent::Make(Gesture::Wheel(scene.group_pose(battle)?.facing.turned(wheel))),
        Shortcut::HoldFire => {
            let hold = pieces.iter().any(|piece| !piece.holds_fire);
            let orders = |piece| [Action::HoldFire { piece, hold }, Action::Aim { piece, target: None }];
            Intent::act(pieces.iter().flat_map(|piece| orders(piece.id)))
        }
        _ => return None,
    })
}

fn next_idle(battle: &Battle, after: Option<PieceId>) -> Option<&Piece> {
    let can_act = |piece: &&Piece| match battle.phase {
        Phase::Fire => fire::has_a_target(battle, piece),
        _ => !piece.turn.moved && !piece.turn.done,
    };
    battle.in_hand(battle.active).filter(can_act).min_by_key(|piece| Some(piece.id) <= after)
}
