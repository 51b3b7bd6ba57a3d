//! Carries out what the panels, the pointer and the keys ask for, and takes in what came of it.

use std::rc::Rc;

use super::BattleScreen;
use super::clip::Clip;
use super::intent::{FieldOrder, Intent};
use super::scene::{SelectedPieces, Setback};
use crate::battle::{Battle, BattleView, Deed, Piece, PieceId, Refusal};

impl BattleScreen {
    pub(super) fn act_on_all(&mut self, intents: impl IntoIterator<Item = Intent>, battle: &Battle) {
        for intent in intents {
            match intent {
                Intent::Select(ids) => self.select(ids),
                Intent::SelectDivisions(divisions) => {
                    let pieces = battle.army(battle.active).filter(|piece| divisions.contains(&piece.division));
                    self.select(pieces.map(|piece| piece.id).collect());
                    self.scene.selection.divisions = divisions;
                }
                Intent::Arm(kind) => self.scene.selection.armed = Some(kind),
                Intent::Preview(gesture) => {
                    self.scene.selection.preview = gesture.map(|tried| (tried, self.scene.try_out(battle, tried)));
                    if gesture.is_some() {
                        self.scene.selection.setback = Setback::default();
                    }
                }
                Intent::Press(shortcut) => self.press(shortcut, battle),
                Intent::Open(dialog) => self.dialog = Some(dialog),
                Intent::Order(order) => self.order(order, battle),
                Intent::Make(gesture) if self.scene.is_open(battle) => {
                    let attempt = self.scene.try_out(battle, gesture);
                    self.order(FieldOrder::Act(attempt.after.actions.clone()), battle);
                    self.scene.selection.setback =
                        Setback { words: attempt.complaint(), hindrances: attempt.hindrances };
                }
                Intent::Make(_) => {}
                Intent::Session(request) => self.request = Some(request),
            }
        }
    }

    pub(super) fn select(&mut self, ids: Vec<PieceId>) {
        self.scene.selection = SelectedPieces { ids, ..SelectedPieces::default() };
        self.map.sight = None;
    }

    fn order(&mut self, order: FieldOrder, battle: &Battle) {
        if self.scene.is_open(battle)
            || matches!(order, FieldOrder::StaffFinishes | FieldOrder::HandOver | FieldOrder::Watch { .. })
        {
            self.scene.selection.setback = Setback::default();
            self.scene.selection.armed = None;
            if matches!(order, FieldOrder::EndPhase) {
                self.scene.trails.clear();
            }
            self.orders.push(order);
        }
    }

    /// What the rules made of the orders last given, where that is not what the preview showed.
    pub fn report(&mut self, refusals: &[Refusal], after: &Battle) {
        let is_new = |enemy: &&Piece| !self.view.piece(enemy.id).is_on_the_field();
        let sighted: Vec<&Piece> = after.army(1 - after.active).filter(is_new).collect();
        let setback = &mut self.scene.selection.setback;
        if let Some(&(_, Deed::RunsInto { target, .. })) = after.story.get(self.view.story.len()) {
            *setback = Setback {
                words: Some("It ran into an unseen enemy, and halted.".into()),
                hindrances: vec![Refusal::Blocked(target)],
            };
        } else if let [first, others @ ..] = &sighted[..] {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            *setback = Setback {
                words: Some(format!("Now in sight: {}{more}. The move cannot be undone.", first.name)),
                hindrances: sighted.iter().map(|enemy| Refusal::Blocked(enemy.id)).collect(),
            };
        } else if let Some(refusal) = refusals.first() {
            setback.words = Some(refusal.to_string());
        }
    }

    /// Queues a change, to be shown happening.
    pub fn play_back(&mut self, before: &Battle, after: &Battle) {
        if self.scene.reel.is_some() && before.turn != after.turn {
            self.scene.trails.clear();
        }
        if let Some(clip) = Clip::between(before, after) {
            self.scene.trails.extend(clip.trails());
            self.scene.clips.push_back(clip);
        }
    }

    pub fn skip_to_the_end(&mut self) {
        self.scene.clips.clear();
        self.scene.trails.clear();
        self.select(Vec::new());
    }

    /// Drops what was worked out from the battle as it stood.
    pub fn look_at(&mut self, view: BattleView) {
        let same_turn = view.active == self.view.active;
        self.scene.selection.ids.retain(|&id| same_turn && view.piece(id).is_on_the_field());
        let is_coming = |&division: &usize| same_turn && !view.division(view.active, division).on_the_road().is_empty();
        if self.scene.selection.ids.is_empty() && !self.scene.selection.divisions.iter().any(is_coming) {
            self.select(Vec::new());
        }
        self.scene.is_running &= view.verdict.is_none();
        self.scene.selection.preview = None;
        self.map.sight = None;
        self.map.dead_ground = None;
        self.view = Rc::new(view);
    }
}
