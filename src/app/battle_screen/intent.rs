//! What a panel, the pointer or a key asks for.

use super::dialogs::FieldDialog;
use super::manoeuvre::Gesture;
use super::scene::FieldScene;
use crate::app::keys::Shortcut;
use crate::app::services::SessionRequest;
use crate::battle::{Action, Battle, Piece, PieceId};

pub enum Intent {
    Select(Vec<PieceId>),
    Preview(Option<Gesture>),
    /// Whatever this key does.
    Press(Shortcut),
    Open(FieldDialog),
    Change(BattleChange),
    Session(SessionRequest),
}

/// It is made once everything is drawn.
pub enum BattleChange {
    /// For the selected pieces.
    Gesture(Gesture),
    Act(Vec<Action>),
    Undo,
    EndPhase,
    StaffOrders,
    StaffFinishes,
}

impl Intent {
    pub fn select_where(battle: &Battle, wanted: impl Fn(&Piece) -> bool) -> Self {
        Self::Select(battle.in_hand(battle.active).filter(|piece| wanted(piece)).map(|piece| piece.id).collect())
    }

    pub fn order(gesture: Gesture) -> Self {
        Self::Change(BattleChange::Gesture(gesture))
    }

    pub fn act(actions: impl IntoIterator<Item = Action>) -> Self {
        Self::Change(BattleChange::Act(actions.into_iter().collect()))
    }
}

/// What a panel is lent for one frame, and what it has asked for.
pub struct FieldPanel<'a> {
    pub scene: &'a FieldScene,
    pub battle: &'a Battle,
    pub intents: Vec<Intent>,
}
