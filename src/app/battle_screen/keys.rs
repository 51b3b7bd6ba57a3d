//! The battlefield's keys.

use egui::{Key, Ui};

use super::dialogs::Dialog;
use super::manoeuvre::{Body, Gesture};
use super::{BattleScreen, Wish, chart_point};
use crate::app::keys::{self, Group, Scope, Shortcut, cursor, focus};
use crate::app::services::SessionRequest;
use crate::app::theme::widgets;
use crate::battle::{Action, Battle, Phase, Piece, PieceId};
use crate::model::Measure;

impl BattleScreen {
    pub(super) fn read_keys(&mut self, ui: &Ui, battle: &Battle) {
        self.cursor.take_if(|_| cursor::is_dismissed(ui) || !self.scenes.is_empty());
        if self.dialog.is_some() || keys::are_taken(ui) {
            return;
        }
        for shortcut in keys::read(ui, Scope::Battle) {
            focus::release(ui);
            if !keys::steer(shortcut, &mut self.camera, self.atlas.bounds) {
                self.act(shortcut, battle);
            }
        }
        if widgets::pressed(ui, Key::Escape) {
            self.back_out();
        }
    }

    fn back_out(&mut self) {
        if !self.scenes.is_empty() {
            self.scenes.clear();
        } else if self.grip.is_some() || self.cursor.is_some() {
            self.grip = None;
            self.cursor = None;
        } else if self.selection.is_empty() {
            self.dialog = Some(Dialog::Menu);
        } else {
            self.select(Vec::new());
        }
    }

    pub(super) fn act(&mut self, shortcut: Shortcut, battle: &Battle) {
        let body = Body::of(self.obeying(battle));
        match shortcut {
            Shortcut::Skip | Shortcut::EndTurn if !self.scenes.is_empty() => self.scenes.clear(),
            Shortcut::EndTurn if battle.verdict.is_some() => self.intent = Some(SessionRequest::MoveOn),
            Shortcut::Save => self.intent = Some(SessionRequest::Save),
            Shortcut::Help => self.dialog = Some(Dialog::Keys),
            _ if !self.is_open(battle) => {}
            _ if shortcut.group() == Group::Cursor => self.use_the_cursor(shortcut, battle),
            Shortcut::EndTurn => self.wishes.push(Wish::EndPhase),
            Shortcut::Undo => self.wishes.push(Wish::Undo),
            Shortcut::Panel => self.panel_wants_the_keyboard = true,
            Shortcut::NextIdle => self.select_next(battle),
            Shortcut::Next | Shortcut::Previous => {
                let pieces = battle.army(battle.active).filter(|piece| piece.takes_orders());
                let ids: Vec<PieceId> = pieces.map(|piece| piece.id).collect();
                let next = cursor::cycle(&ids, self.selection.last().copied(), shortcut == Shortcut::Next);
                next.into_iter().for_each(|id| self.turn_to(battle.piece(id)));
            }
            Shortcut::Brigade => self.select_brigades(battle),
            Shortcut::SelectAll => self.select_where(battle, |_| true),
            Shortcut::Advance => self.wishes.extend(body.map(|body| Wish::Gesture(body.advance()))),
            Shortcut::WheelLeft | Shortcut::WheelRight => {
                let step = if battle.measure == Measure::Hex { 60 } else { 15 };
                let degrees = if shortcut == Shortcut::WheelRight { step } else { -step };
                self.wishes.extend(body.map(|body| Wish::Gesture(Gesture::Wheel(body.facing.turned(degrees)))));
            }
            Shortcut::HoldFire => {
                let hold = self.obeying(battle).any(|piece| !piece.holds_fire);
                let orders = self.obeying(battle).flat_map(|piece| {
                    [Action::HoldFire { piece: piece.id, hold }, Action::Aim { piece: piece.id, target: None }]
                });
                self.wishes.push(Wish::Act(orders.collect()));
            }
            _ => {}
        }
    }

    fn select_next(&mut self, battle: &Battle) {
        let can_act = |piece: &&Piece| match battle.phase {
            Phase::Fire => battle.volleys(piece).next().is_some(),
            _ => piece.takes_orders() && !piece.turn.moved && !piece.turn.done,
        };
        let last = self.selection.iter().max().copied();
        if let Some(next) = battle.army(battle.active).filter(can_act).min_by_key(|piece| Some(piece.id) <= last) {
            self.turn_to(next);
        }
    }

    fn turn_to(&mut self, piece: &Piece) {
        self.camera.reveal(chart_point(piece.at()));
        self.cursor = None;
        self.select(vec![piece.id]);
    }
}
