//! The battlefield's keys.

use egui::{Key, Ui};

use super::dialogs::Dialog;
use super::manoeuvre::{Body, Gesture};
use super::{Field, Wish, chart_point};
use crate::app::keys::{self, Line, ctrl, plain};
use crate::app::table::Intent;
use crate::battle::{Action, Battle, Phase, Piece};
use crate::model::Measure;

#[derive(Clone, Copy)]
pub enum Shortcut {
    GoOn,
    Next,
    Brigade,
    SelectAll,
    Advance,
    /// 1 to the right, −1 to the left.
    Wheel(i32),
    HoldFire,
    Undo,
    Skip,
    Save,
    Help,
    Back,
}

pub const KEYS: [Line<Shortcut>; 12] = [
    ("Enter", "End the phase", &[plain(Key::Enter, Shortcut::GoOn)]),
    ("N", "Next piece that can act", &[plain(Key::N, Shortcut::Next)]),
    ("B", "Select everything of its command", &[plain(Key::B, Shortcut::Brigade)]),
    ("Ctrl+A", "Select the army", &[ctrl(Key::A, Shortcut::SelectAll)]),
    ("W", "Advance", &[plain(Key::W, Shortcut::Advance)]),
    ("Q, E", "Wheel left, right", &[plain(Key::Q, Shortcut::Wheel(-1)), plain(Key::E, Shortcut::Wheel(1))]),
    ("H", "Shoot only when told, or at will", &[plain(Key::H, Shortcut::HoldFire)]),
    ("Ctrl+Z", "Undo", &[ctrl(Key::Z, Shortcut::Undo)]),
    ("Space", "Skip the playback", &[plain(Key::Space, Shortcut::Skip)]),
    ("Ctrl+S", "Save", &[ctrl(Key::S, Shortcut::Save)]),
    ("F1", "This list", &[plain(Key::F1, Shortcut::Help)]),
    ("Esc", "Deselect, then the menu", &[plain(Key::Escape, Shortcut::Back)]),
];

impl Field {
    pub(super) fn read_keys(&mut self, ui: &Ui, battle: &Battle) {
        if self.dialog.is_none() && !keys::are_taken(ui.ctx()) {
            keys::steer(ui.ctx(), &mut self.camera, self.atlas.bounds);
            keys::read(ui.ctx(), &KEYS).into_iter().for_each(|shortcut| self.act(shortcut, battle));
        }
    }

    pub(super) fn act(&mut self, shortcut: Shortcut, battle: &Battle) {
        let body = Body::of(self.obeying(battle));
        match shortcut {
            Shortcut::Skip | Shortcut::GoOn | Shortcut::Back if !self.scenes.is_empty() => self.scenes.clear(),
            Shortcut::GoOn if battle.verdict.is_some() => self.intent = Some(Intent::MoveOn),
            Shortcut::Save => self.intent = Some(Intent::Save),
            Shortcut::Help => self.dialog = Some(Dialog::Keys),
            Shortcut::Back if self.grip.is_some() => self.grip = None,
            Shortcut::Back if self.selection.is_empty() => self.dialog = Some(Dialog::Menu),
            Shortcut::Back => self.select(Vec::new()),
            _ if !self.is_open(battle) => {}
            Shortcut::GoOn => self.wishes.push(Wish::EndPhase),
            Shortcut::Undo => self.wishes.push(Wish::Undo),
            Shortcut::Next => self.select_next(battle),
            Shortcut::Brigade => self.select_brigades(battle),
            Shortcut::SelectAll => self.select_where(battle, |_| true),
            Shortcut::Advance => self.wishes.extend(body.map(|body| Wish::Gesture(body.advance()))),
            Shortcut::Wheel(way) => {
                let degrees = way * if battle.measure == Measure::Hex { 60 } else { 15 };
                self.wishes.extend(body.map(|body| Wish::Gesture(Gesture::Wheel(body.facing.turned(degrees)))));
            }
            Shortcut::HoldFire => {
                let hold = self.obeying(battle).any(|piece| !piece.holds_fire);
                let orders = self.obeying(battle).flat_map(|piece| {
                    [Action::HoldFire { piece: piece.id, hold }, Action::Aim { piece: piece.id, target: None }]
                });
                self.wishes.push(Wish::Act(orders.collect()));
            }
            Shortcut::Skip => {}
        }
    }

    fn select_next(&mut self, battle: &Battle) {
        let can_act = |piece: &&Piece| match battle.phase {
            Phase::Fire => battle.volleys(piece).next().is_some(),
            _ => piece.takes_orders() && !piece.turn.moved && !piece.turn.done,
        };
        let last = self.selection.iter().max().copied();
        if let Some(next) = battle.army(battle.active).filter(can_act).min_by_key(|piece| Some(piece.id) <= last) {
            self.camera.reveal(chart_point(next.at()));
            self.select(vec![next.id]);
        }
    }
}
