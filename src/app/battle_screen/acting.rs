//! Carries out what the panels, the pointer and the keys ask for.

use super::clip::Clip;
use super::intent::{BattleChange, Intent};
use super::scene::SelectedPieces;
use super::{BattleScreen, Commanders};
use crate::ai::field as computer;
use crate::battle::{Action, Battle, PieceId};
use crate::game::Level;

impl BattleScreen {
    pub(super) fn act_on_all(&mut self, intents: impl IntoIterator<Item = Intent>, battle: &Battle) {
        for intent in intents {
            match intent {
                Intent::Select(ids) => self.select(ids),
                Intent::Preview(gesture) => {
                    self.scene.selection.preview = gesture.map(|tried| (tried, self.scene.try_out(battle, tried)));
                    self.scene.selection.refusal.take_if(|_| gesture.is_some());
                }
                Intent::Press(shortcut) => self.press(shortcut, battle),
                Intent::Open(dialog) => self.dialog = Some(dialog),
                Intent::Change(change) => self.pending.push(change),
                Intent::Session(request) => self.request = Some(request),
            }
        }
    }

    pub(super) fn select(&mut self, ids: Vec<PieceId>) {
        self.scene.selection = SelectedPieces { ids, ..SelectedPieces::default() };
        self.map.sight = None;
    }

    pub(super) fn make(&mut self, change: BattleChange, battle: &mut Battle) {
        if !self.scene.is_open(battle) && !matches!(change, BattleChange::StaffFinishes) {
            return;
        }
        let before = battle.clone();
        self.scene.selection.refusal = None;
        self.note_a_change();
        match change {
            BattleChange::Gesture(gesture) => {
                let attempt = self.scene.try_out(battle, gesture);
                self.scene.selection.refusal = attempt.complaint();
                *battle = attempt.after;
            }
            BattleChange::Act(actions) => {
                let refusals: Vec<_> = actions.into_iter().filter_map(|action| battle.act(action).err()).collect();
                self.scene.selection.refusal = refusals.first().map(ToString::to_string);
            }
            BattleChange::Undo => return *battle = self.earlier.pop().unwrap_or(before),
            BattleChange::StaffOrders => self.let_the_computer_order(battle, Level::Cadet),
            BattleChange::EndPhase => {
                self.scene.trails.clear();
                self.end_phase(battle);
            }
            BattleChange::StaffFinishes => {
                let Commanders { levels, whim } = self.scene.commanders;
                computer::fight_out(battle, levels.map(|level| level.unwrap_or(Level::Cadet)), whim);
                self.scene.clips.clear();
                self.scene.trails.clear();
                self.scene.selection.ids.clear();
            }
        }
        let chance = |battle: &Battle| (battle.turn, battle.active, battle.story.len(), battle.verdict);
        if chance(&before) != chance(battle) {
            self.earlier.clear();
        } else if before != *battle {
            self.earlier.push(before);
        }
    }

    pub(super) fn let_the_computer_order(&mut self, battle: &mut Battle, level: Level) {
        let whim = self.scene.commanders.whim;
        self.play(battle, |battle| computer::give_orders(battle, level, whim));
    }

    pub(super) fn end_phase(&mut self, battle: &mut Battle) {
        let army = battle.active;
        // It is refused only once the battle is over.
        self.play(battle, |battle| _ = battle.act(Action::EndPhase));
        self.scene.selection.ids.retain(|&id| battle.active == army && battle.piece(id).is_on_the_field());
    }

    /// Makes a change that is then shown happening.
    fn play(&mut self, battle: &mut Battle, change: impl FnOnce(&mut Battle)) {
        let before = battle.clone();
        change(battle);
        if let Some(clip) = Clip::between(before, battle) {
            self.scene.trails.extend(clip.trails());
            self.scene.clips.push_back(clip);
        }
        self.note_a_change();
    }

    /// Drops what was worked out from the battle as it stood.
    fn note_a_change(&mut self) {
        self.changed = true;
        self.scene.selection.preview = None;
        self.map.sight = None;
    }
}
