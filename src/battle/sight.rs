//! T6: what each army has seen of the other.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::geometry::Point;
use super::{Battle, Deed, Morale, Phase, Piece, PieceId, Pose};

/// What one army knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    /// By the pieces' ids.
    pub(super) sightings: Vec<Option<Sighting>>,
    /// The places in the story of what it did not see.
    pub(super) missed: BTreeSet<usize>,
    /// Where the enemy's troops will soon come on.
    pub dust: Vec<Point>,
}

/// An enemy piece, as it was when it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sighting {
    pub seen: Seen,
    pub turn: u32,
    pub pose: Pose,
    pub men: u32,
    pub morale: Morale,
    pub gone: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Seen {
    #[default]
    Now,
    /// It was there in this turn, and may be still.
    Earlier(u32),
    /// Nobody knows where it is.
    Nowhere,
}

/// How long a mark stays where a piece was seen.
pub const MARK_TURNS: u32 = 9;

impl Outlook {
    pub(super) fn of(&self, id: PieceId) -> Option<&Sighting> {
        self.sightings.get(id.index())?.as_ref()
    }

    pub(super) fn sees(&self, id: PieceId) -> bool {
        self.of(id).is_some_and(|sighting| sighting.seen == Seen::Now)
    }

    pub fn number_in_sight(&self) -> usize {
        self.sightings.iter().flatten().filter(|sighting| sighting.seen == Seen::Now).count()
    }
}

/// Only an enemy close by can see it.
pub fn is_hiding(battle: &Battle, piece: &Piece) -> bool {
    !piece.turn.fired && (battle.is_dark() || battle.ground.at(piece.at()).hides(piece.arm()))
}

fn spots(battle: &Battle, eye: Point, point: Point, hiding: bool) -> bool {
    (!hiding || eye.is_within(battle.rules.spotting_range, point)) && battle.ground.is_in_sight(eye, point)
}

fn is_spotted(battle: &Battle, piece: &Piece, eyes: &[Point]) -> bool {
    let hiding = is_hiding(battle, piece);
    // The defender chooses his ground before the attacker has formed.
    let has_formed = (battle.phase, battle.active, piece.army) != (Phase::Deploy, 1, 0);
    piece.is_on_the_field()
        && (battle.open_table || has_formed && eyes.iter().any(|&eye| spots(battle, eye, piece.at(), hiding)))
}

fn eyes(battle: &Battle, army: usize) -> Vec<Point> {
    battle.army(army).map(Piece::at).collect()
}

/// Whether an army would see an enemy who stood there in the open.
pub fn is_in_sight_of(battle: &Battle, army: usize, point: Point) -> bool {
    battle.army(army).any(|piece| spots(battle, piece.at(), point, battle.is_dark()))
}

/// The same for each hex.
pub fn ground_in_sight(battle: &Battle, army: usize) -> Vec<bool> {
    let mut eyes = eyes(battle, army);
    let is_seen = |cell| {
        // Who sees one hex most likely sees the next.
        let seer = eyes.iter().position(|&eye| spots(battle, eye, Point::of(cell), battle.is_dark()));
        seer.inspect(|&seer| eyes[..=seer].rotate_right(1)).is_some()
    };
    battle.ground.cells().map(is_seen).collect()
}

/// The enemy of this piece's army has it in sight.
fn record(battle: &mut Battle, id: PieceId) {
    let &Piece { army, pose, men, morale, gone, .. } = battle.piece(id);
    let sightings = &mut battle.outlooks[1 - army].sightings;
    sightings.resize(battle.pieces.len(), None);
    sightings[id.index()] = Some(Sighting { seen: Seen::Now, turn: battle.turn, pose, men, morale, gone });
}

/// With the eyes of the piece's enemy.
fn look_for(battle: &mut Battle, id: PieceId, eyes: &[Point]) {
    let (piece, turn) = (battle.piece(id), battle.turn);
    let (watcher, is_gone) = (1 - piece.army, piece.gone);
    if is_spotted(battle, piece, eyes) || is_gone && battle.outlooks[watcher].sees(id) {
        return record(battle, id);
    }
    let Some(&last) = battle.outlooks[watcher].of(id).filter(|last| last.seen != Seen::Nowhere) else { return };
    let is_searched = last.turn < turn && eyes.iter().any(|&eye| spots(battle, eye, last.pose.at, true));
    let is_stale = is_searched || last.morale == Morale::Routed || turn > last.turn + MARK_TURNS;
    let seen = if is_stale { Seen::Nowhere } else { Seen::Earlier(last.turn) };
    battle.outlooks[watcher].sightings[id.index()] = Some(Sighting { seen, ..last });
}

/// Both armies see afresh what is to be seen.
pub fn look_around(battle: &mut Battle) {
    for army in 0..2 {
        let eyes = eyes(battle, army);
        for id in battle.all_of(1 - army).map(|piece| piece.id).collect::<Vec<_>>() {
            look_for(battle, id, &eyes);
        }
        let is_near = |piece: &&Piece| piece.due.is_some_and(|due| due <= battle.turn + battle.rules.dust_turns);
        let roads = battle.all_of(1 - army).filter(is_near).filter(|_| !battle.is_dark());
        let roads: BTreeSet<_> = roads.map(|piece| (piece.at().x, piece.at().y)).collect();
        battle.outlooks[army].dust = roads.into_iter().map(|(x, y)| Point { x, y }).collect();
    }
}

/// For a battle that was saved with no record of what had been seen.
pub fn look_if_nobody_has(battle: &mut Battle) {
    if battle.outlooks == <[Outlook; 2]>::default() {
        look_around(battle);
    }
}

/// What an army has once seen in its move stays in sight until the move is over.
pub(super) fn look_after_a_move(battle: &mut Battle, id: PieceId) {
    let (army, eye) = (battle.piece(id).army, [battle.piece(id).at()]);
    let unseen = battle.army(1 - army).filter(|enemy| !battle.sees(army, enemy));
    for enemy in unseen.filter(|enemy| is_spotted(battle, enemy, &eye)).map(|enemy| enemy.id).collect::<Vec<_>>() {
        record(battle, enemy);
    }
    look_for(battle, id, &eyes(battle, 1 - army));
}

/// Adds to the story. An army knows what its own troops do and suffer, who does it to them, and what it can see.
pub(super) fn note(battle: &mut Battle, deed: Deed) {
    let pieces = deed.pieces();
    for army in 0..2 {
        let is_known = |id: PieceId| {
            battle.sees(army, battle.piece(id)) || is_spotted(battle, battle.piece(id), &eyes(battle, army))
        };
        let enemies: Vec<PieceId> = pieces.iter().copied().filter(|&id| battle.piece(id).army != army).collect();
        let is_secret = matches!(deed, Deed::Reports { .. });
        if enemies.len() < pieces.len() || !is_secret && enemies.iter().all(|&id| is_known(id)) {
            enemies.into_iter().for_each(|id| record(battle, id));
        } else {
            battle.outlooks[army].missed.insert(battle.story.len());
        }
    }
    battle.story.push((battle.turn, deed));
}
