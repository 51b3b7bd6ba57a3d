//! T6: the battle as one army knows it. The window, its previews and the computer are given nothing else.

use std::ops::Deref;

use super::piece::Turn;
use super::sight::Outlook;
use super::state::FieldArmy;
use super::{Action, Battle, General, Piece, Refusal, Seen};

/// It reads as a battle, so that the same rules answer questions about it. It holds no dice and no unseen enemy: a piece
/// that is out of sight is there as it was last seen, and off the field.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleView {
    known: Battle,
    /// Whose view it is. With none, both armies are in plain sight.
    pub army: Option<usize>,
}

impl Deref for BattleView {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.known
    }
}

impl Battle {
    /// Once it is over, nothing is hidden.
    pub fn view(&self, army: usize) -> BattleView {
        if self.verdict.is_some() {
            return self.open_view();
        }
        let outlook = &self.outlooks[army];
        let pieces: Vec<Piece> = self.pieces.iter().map(|piece| known_of(piece, army, outlook)).collect();
        let general = |general: &General| match general.army == army {
            true => general.clone(),
            false => {
                let with = general.with.filter(|id| pieces[id.index()].is_on_the_field());
                General { with, set_out_from: None, ..general.clone() }
            }
        };
        let told = self.story.iter().enumerate().filter(|(place, _)| !outlook.missed.contains(place));
        let mut outlooks = <[Outlook; 2]>::default();
        outlooks[army] =
            Outlook { missed: Default::default(), sightings: outlook.sightings.clone(), dust: outlook.dust.clone() };
        let known = Battle {
            divisions: [0, 1].map(|whose| if whose == army { self.divisions[whose].clone() } else { Vec::new() }),
            hosts: [0, 1]
                .map(|whose| FieldArmy { plan: self.hosts[whose].plan.filter(|_| whose == army), ..self.hosts[whose] }),
            generals_have_moved: self.generals_have_moved && self.active == army,
            generals: self.generals.iter().map(general).collect(),
            pieces,
            story: told.map(|(_, &told)| told).collect(),
            outlooks,
            actions: Vec::new(),
            seed: 0,
            rules: self.rules.clone(),
            ground: self.ground.clone(),
            ..*self
        };
        BattleView { known, army: Some(army) }
    }

    fn has_passed_friends_since(&self, earlier: &Battle) -> bool {
        self.all_of(self.active).any(|piece| piece.turn.done != earlier.piece(piece.id).turn.done)
    }

    pub fn open_view(&self) -> BattleView {
        BattleView { known: Battle { actions: Vec::new(), seed: 0, ..self.clone() }, army: None }
    }

    /// In a view, the enemies who were seen earlier and may be there still, each with that turn.
    pub fn marks(&self) -> impl Iterator<Item = (&Piece, u32)> {
        self.pieces
            .iter()
            .filter_map(|piece| if let Seen::Earlier(turn) = piece.seen { Some((piece, turn)) } else { None })
    }
}

fn known_of(piece: &Piece, army: usize, outlook: &Outlook) -> Piece {
    let orders_hidden =
        || Piece { holds_fire: false, reaction: None, post: None, turn: Turn::default(), ..piece.clone() };
    match outlook.of(piece.id) {
        _ if piece.army == army => piece.clone(),
        None => Piece::unknown(piece.id, piece.army),
        Some(last) if last.seen == Seen::Now => Piece {
            turn: Turn { fired: piece.turn.fired, charging: piece.turn.charging, ..Turn::default() },
            ..orders_hidden()
        },
        Some(last) => {
            let (pose, men, morale, gone, seen) = (last.pose, last.men, last.morale, last.gone, last.seen);
            Piece { pose, men, morale, gone, seen, disordered: false, ..orders_hidden() }
        }
    }
}

/// The place of whoever leads the army that is to act: he reads its view, and gives its orders.
pub struct BattleSeat<'a> {
    battle: &'a mut Battle,
    view: BattleView,
}

impl<'a> BattleSeat<'a> {
    pub fn at(battle: &'a mut Battle) -> Self {
        Self { view: battle.view(battle.active), battle }
    }

    pub fn known(&self) -> &BattleView {
        &self.view
    }

    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let army = self.view.active;
        self.battle.act(action)?;
        self.view = self.battle.view(army);
        Ok(())
    }

    /// For a division's general, who is with his troops and needs no aide.
    pub(super) fn obey(&mut self, action: Action) {
        let news = |battle: &Battle| (battle.story.len(), battle.outlooks[battle.active].number_in_sight());
        let before = news(self.battle);
        self.battle.apply(action).expect("it has just been planned");
        // Most moves change nothing but the piece, and a whole new view is dear.
        match action {
            Action::Move { piece, .. }
                if news(self.battle) == before && !self.battle.has_passed_friends_since(&self.view) =>
            {
                self.view.known.piece_mut(piece).clone_from(self.battle.piece(piece));
            }
            _ => self.view = self.battle.view(self.view.active),
        }
    }
}

impl Deref for BattleSeat<'_> {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.view
    }
}
