//! What is shown of a battle besides the battle itself: its names, the selection, and what is playing back.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Commanders;
use super::clip::{Clip, RetreatTrail};
use super::manoeuvre::{self, Attempt, Gesture, GroupPose, PieceMove};
use crate::battle::{Battle, BattleSetup, Piece, PieceId};
use crate::model::{Fight, Theatre};

pub struct FieldScene {
    pub theatre: Arc<Theatre>,
    pub fight: Fight,
    pub setup: BattleSetup,
    pub commanders: Commanders,
    pub selection: SelectedPieces,
    pub clips: VecDeque<Clip>,
    /// The retreats and routs since a person last ended a phase.
    pub trails: Vec<RetreatTrail>,
}

#[derive(Default)]
pub struct SelectedPieces {
    pub ids: Vec<PieceId>,
    /// What would come of the gesture that the pointer is making.
    pub preview: Option<(Gesture, Attempt)>,
    /// Why the last thing the player tried was not done, or was done only in part.
    pub refusal: Option<String>,
}

impl SelectedPieces {
    pub fn gesture(&self) -> Option<Gesture> {
        self.preview.as_ref().map(|&(gesture, _)| gesture)
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.preview.as_ref().map(|(_, attempt)| attempt)
    }

    pub fn previewed_steps(&self) -> &[PieceMove] {
        self.attempt().map_or(&[], |attempt| &attempt.steps)
    }

    /// The battle as the gesture would leave it.
    pub fn foreseen<'a>(&'a self, battle: &'a Battle) -> &'a Battle {
        self.attempt().map_or(battle, |attempt| &attempt.after)
    }
}

impl FieldScene {
    /// Whether a person can give orders just now.
    pub fn is_open(&self, battle: &Battle) -> bool {
        self.clips.is_empty() && battle.verdict.is_none() && self.commanders.levels[battle.active].is_none()
    }

    pub fn obeys(&self, battle: &Battle, piece: &Piece) -> bool {
        self.is_open(battle) && piece.army == battle.active && piece.takes_orders()
    }

    /// The selected pieces that will take an order.
    pub fn obeying<'a>(&self, battle: &'a Battle) -> Vec<&'a Piece> {
        self.selection.ids.iter().map(|&id| battle.piece(id)).filter(|piece| self.obeys(battle, piece)).collect()
    }

    pub fn group_pose(&self, battle: &Battle) -> Option<GroupPose> {
        GroupPose::of(&self.obeying(battle))
    }

    pub fn try_out(&self, battle: &Battle, gesture: Gesture) -> Attempt {
        manoeuvre::try_out(battle, &self.obeying(battle), gesture)
    }

    pub fn side_name(&self, army: usize) -> &str {
        self.theatre.side_name(self.fight.armies[army].side)
    }

    pub fn brigade_name(&self, army: usize, division: usize) -> &str {
        self.theatre.command_name(self.fight.armies[army].divisions[division].id())
    }

    pub fn way_out(&self) -> &'static str {
        if self.theatre.single_battle.is_some() { "See the result" } else { "To the campaign" }
    }

    pub fn how_to_win(&self, battle: &Battle) -> String {
        let (night, attacker, defender) = (battle.time_of(battle.last_turn), self.side_name(0), self.side_name(1));
        format!(
            "Break the other army. Failing that, at {night} the attacker ({attacker}) must have more foot and horse in \
             good order inside the starred ring, or victory goes to the defender ({defender})."
        )
    }
}
