//! What is shown of a battle besides the battle itself: its names, the selection, and what is playing back.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::Seat;
use super::clip::{Clip, RetreatTrail};
use super::manoeuvre::{self, Attempt, Gesture, GroupPose, PieceMove};
use super::tasking::TaskKind;
use crate::battle::alarms::Alarm;
use crate::battle::geometry::Point;
use crate::battle::{Battle, BattleSetup, FieldTask, Phase, Piece, PieceId, Refusal, aides};
use crate::model::{CommandId, Fight, Theatre, way_to};

pub struct FieldScene {
    pub theatre: Arc<Theatre>,
    pub fight: Fight,
    pub setup: BattleSetup,
    pub seat: Seat,
    /// On the button that leaves the field.
    pub way_out: &'static str,
    pub selection: SelectedPieces,
    /// Where the pointer or the cursor last was on the field.
    pub pointer: Option<Point>,
    /// Turns are passing until something happens.
    pub is_running: bool,
    /// What has happened since the player's last move that may need a decision.
    pub alarms: Vec<Alarm>,
    /// Of this run.
    pub has_run_a_turn: bool,
    /// While a battle is being watched again.
    pub reel: Option<Reel>,
    pub clips: VecDeque<Clip>,
    /// The retreats and routs since a person last ended a phase.
    pub trails: Vec<RetreatTrail>,
}

#[derive(Clone, Copy)]
pub struct Reel {
    pub last_turn: u32,
    pub is_playing: bool,
}

#[derive(Default)]
pub struct SelectedPieces {
    pub ids: Vec<PieceId>,
    /// Those that were selected as wholes, and so can be given tasks.
    pub divisions: Vec<usize>,
    pub armed: Option<TaskKind>,
    /// What would come of the gesture that the pointer is making.
    pub preview: Option<(Gesture, Attempt)>,
    pub setback: Setback,
}

/// Why the last thing the player tried was not done, or was done only in part.
#[derive(Default)]
pub struct Setback {
    pub words: Option<String>,
    pub hindrances: Vec<Refusal>,
}

impl SelectedPieces {
    /// A division that is still on the road is selected with no pieces.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.divisions.is_empty()
    }

    pub fn gesture(&self) -> Option<Gesture> {
        self.preview.as_ref().map(|&(gesture, _)| gesture)
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.preview.as_ref().map(|(_, attempt)| attempt)
    }

    pub fn proposed(&self) -> &[(usize, FieldTask)] {
        self.attempt().map_or(&[], |attempt| &attempt.tasks)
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
        self.clips.is_empty() && !self.is_running && battle.verdict.is_none() && self.seat.leads(battle.active)
    }

    /// Only against the computer, since another person would want his own turns.
    pub fn can_run(&self, battle: &Battle) -> bool {
        self.is_open(battle) && matches!(self.seat, Seat::Alone(_)) && battle.phase != Phase::Deploy
    }

    /// The player has seen the end of his turn, and the other waits for the screen.
    pub fn must_hand_over(&self, battle: &Battle) -> bool {
        self.clips.is_empty() && battle.verdict.is_none() && self.seat == Seat::InTurn(1 - battle.active)
    }

    pub fn obeys(&self, battle: &Battle, piece: &Piece) -> bool {
        self.is_open(battle)
            && piece.army == battle.active
            && piece.takes_orders()
            && aides::can_be_moved_by_hand(battle, piece)
    }

    /// Pointing at a place means a task for the selection, and not a move.
    pub fn is_tasking(&self, battle: &Battle) -> bool {
        let has_a_task = |&division: &usize| battle.divisions[battle.active][division].task != FieldTask::ByHand;
        self.is_open(battle) && (self.selection.armed.is_some() || self.selection.divisions.iter().any(has_a_task))
    }

    /// The selected pieces that will take an order.
    pub fn obeying<'a>(&self, battle: &'a Battle) -> Vec<&'a Piece> {
        self.selection.ids.iter().map(|&id| battle.piece(id)).filter(|piece| self.obeys(battle, piece)).collect()
    }

    pub fn group_pose(&self, battle: &Battle) -> Option<GroupPose> {
        GroupPose::of(&self.obeying(battle)).filter(|_| !self.is_tasking(battle))
    }

    pub fn try_out(&self, battle: &Battle, gesture: Gesture) -> Attempt {
        manoeuvre::try_out(battle, (&self.obeying(battle), &self.selection.divisions), gesture)
    }

    pub fn side_name(&self, army: usize) -> &str {
        self.theatre.side_name(self.fight.armies[army].side)
    }

    pub fn brigade_name(&self, army: usize, division: usize) -> &str {
        self.theatre.command_name(self.fight.armies[army].divisions[division].id())
    }

    /// The active army's divisions on the field, under their superiors.
    pub fn corps(&self, battle: &Battle) -> BTreeMap<Option<CommandId>, Vec<usize>> {
        let mut corps = BTreeMap::<_, Vec<usize>>::new();
        for (nth, division) in self.fight.armies[battle.active].divisions.iter().enumerate() {
            if battle.army(battle.active).any(|piece| piece.division == nth) {
                corps.entry(division.chain.superior).or_default().push(nth);
            }
        }
        corps
    }

    /// Where the player's enemy is about to come on, with that army.
    pub fn dust<'a>(&self, battle: &'a Battle) -> impl Iterator<Item = (usize, Point)> + 'a {
        let own = self.seat.army().filter(|_| battle.verdict.is_none());
        own.into_iter().flat_map(|army| battle.outlooks[army].dust.iter().map(move |&at| (1 - army, at)))
    }

    pub fn words_for_dust(&self, at: Point) -> String {
        let places = self.setup.field.towns().map(|town| town.1).filter(|town| !town.name.is_empty());
        match places.min_by_key(|town| Point::of(town.cell).distance(at)) {
            Some(town) if let Some(far) = town.name.strip_prefix(&way_to("")) => format!("dust on the {far} road"),
            Some(town) if town.name.ends_with(" road") => format!("dust on the {}", town.name),
            Some(town) => format!("dust near {}", town.name),
            None => "dust".into(),
        }
    }

    pub fn how_to_win(&self, battle: &Battle) -> String {
        let (night, attacker, defender) = (battle.time_of(battle.last_turn), self.side_name(0), self.side_name(1));
        format!(
            "Break the other army. Failing that, at {night} the attacker ({attacker}) must have more foot and horse in \
             good order inside the starred ring, or victory goes to the defender ({defender})."
        )
    }
}
