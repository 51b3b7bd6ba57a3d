//! What a general expects of a task, from what his army knows.

use super::conduct::enemies;
use super::geometry::{HEX, Point};
use super::{Battle, FieldTask, Piece, main_body};
use crate::model::Arm;

/// Millimetres that a division covers in a turn, with its halts to deploy: of foot or guns, and of horse.
const PACE: [i32; 2] = [105, 200];
/// Round a place, for the troops who hold it, and short of it, for where the fight begins.
const DEFENDED_FROM: i32 = 260;
const MUSKET_SHOT: i32 = 130;
/// A gunner counts for this many men with muskets.
const GUNNERS_WEIGHT: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    /// The turn in which he is there, or at grips with whoever is.
    pub arrives: u32,
    /// Of the enemy's, that bear on his way.
    pub batteries: usize,
    /// His strength, per cent of that of the enemies known to be at the place, with their ground.
    pub odds: Option<u64>,
    /// Some ground round the place cannot be seen.
    pub is_blind: bool,
}

pub fn strength<'a>(pieces: impl Iterator<Item = &'a Piece>) -> u64 {
    pieces.map(|piece| u64::from(piece.men) * u64::from(piece.skill)).sum()
}

fn weight(piece: &Piece) -> u64 {
    strength([piece].into_iter()) * if piece.arm() == Arm::Guns { GUNNERS_WEIGHT } else { 1 }
}

/// What it is worth against an attack.
pub fn weight_on_its_ground(battle: &Battle, piece: &Piece) -> u64 {
    let shelter = battle.ground.at(piece.at()).shelter(&battle.rules);
    weight(piece) * u64::from(shelter.map_or(100, |shelter| shelter.melee)) / 100
}

impl Prospect {
    /// For a division of the active army, that has the order in the turn `from`. None of a task with no place.
    pub fn of(battle: &Battle, division: usize, task: FieldTask, from: u32) -> Option<Self> {
        let (army, place) = (battle.active, task.place()?);
        let is_own = |piece: &&Piece| piece.division == division && (piece.takes_orders() || piece.due.is_some());
        let own: Vec<&Piece> = battle.all_of(army).filter(is_own).collect();
        let (here, body) = (battle.place_of(army, division)?, main_body(&own));
        let holders: Vec<&Piece> = enemies(battle).filter(|enemy| enemy.at().is_within(DEFENDED_FROM, place)).collect();
        let stops_short = match task {
            FieldTask::Attack(_) if !holders.is_empty() => MUSKET_SHOT,
            FieldTask::Bombard(_) => own.iter().map(|piece| piece.range * 3 / 4).max().unwrap_or(0),
            _ => HEX,
        };
        let way = (here.distance(place) - stops_short).max(0);
        let pace = PACE[usize::from(body.first()?.arm() == Arm::Horse)];
        let sets_out = body.iter().map(|piece| piece.due.unwrap_or(0)).min().unwrap_or(0).max(from);
        let steps = here.steps_to(here.toward(place, way, here.distance(place)), 2 * HEX);
        let bears = |gun: &&Piece| {
            let reaches = |at: Point| gun.at().is_within(gun.range, at) && battle.ground.is_in_sight(gun.at(), at);
            gun.arm() == Arm::Guns && steps.clone().any(reaches)
        };
        let ours: u64 = own.iter().map(|piece| weight(piece)).sum();
        let mut around = place.cell().into_iter().flat_map(|cell| cell.within(2)).map(Point::of);
        Some(Self {
            arrives: sets_out + (way / pace) as u32,
            batteries: enemies(battle).filter(bears).count(),
            odds: (ours * 100).checked_div(holders.iter().map(|enemy| weight_on_its_ground(battle, enemy)).sum()),
            is_blind: around.any(|at| battle.ground.contains(at) && !battle.is_in_sight_of(army, at)),
        })
    }
}
