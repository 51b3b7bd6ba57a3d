//! What a general expects of a task, from what his army knows.

use super::conduct::{enemies, is_passed_by};
use super::geometry::{HEX, Point};
use super::{Battle, FieldTask, Piece, fire, main_body, sight};
use crate::model::Arm;

/// Millimetres that a division covers in a turn, with its halts to deploy: of foot or guns, and of horse.
const PACE: [i32; 2] = [105, 200];
/// Round a place, for the troops who hold it, and short of it, for where the fight begins.
const DEFENDED_FROM: i32 = 190;
const MUSKET_SHOT: i32 = 130;
/// Before a piece, for friends who keep it from going on.
const QUEUE: i32 = 190;
/// Between the places of two attacks that help each other.
const SIDE_BY_SIDE: i32 = 200;
/// A gunner counts for this many men with muskets.
const GUNNERS_WEIGHT: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    /// The turn in which he is there, or at grips with whoever is.
    pub arrives: u32,
    /// Of the enemy's, that bear on his way.
    pub batteries: usize,
    /// His strength with that of others sent to the same place, per cent of that of the enemies known to be at the place, with their ground.
    pub odds: Option<u64>,
    /// Some ground round the place cannot be seen.
    pub is_blind: bool,
    /// With any, the turn of his arrival cannot be told.
    pub held_up: Option<HeldUp>,
}

/// Why an attack is getting no farther.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeldUp {
    InAFirefight,
    /// Another division of his army, which stands in its way.
    Behind(usize),
}

impl HeldUp {
    /// By what is true of half its main body or more.
    pub fn of(battle: &Battle, division: usize, task: FieldTask) -> Option<Self> {
        let FieldTask::Attack(place) = task else { return None };
        let is_firing = |piece: &Piece| {
            let bears =
                |enemy: &Piece| fire::volley(battle, piece, enemy).is_some() && !is_passed_by(battle, task, enemy);
            battle.has_gunpowder()
                && piece.arm() == Arm::Foot
                && piece.pose.formation.is_linear()
                && battle.in_hand(1 - piece.army).any(bears)
        };
        // Farther back, friends are soon gone round.
        let is_in_the_fight = |friend: &Piece| {
            let is_near = |enemy: &Piece| enemy.at().is_within(2 * QUEUE, friend.at()) && !battle.is_a_garrison(enemy);
            friend.arm() != Arm::Guns && enemies(battle).any(is_near)
        };
        let cause = |piece: &&Piece| {
            let way = piece.at().heading_to(place);
            let bars = |friend: &&Piece| {
                (0..QUEUE).contains(&piece.at().along(way, friend.at()))
                    && piece.at().along(way.turned(90), friend.at()).abs() < HEX
                    && friend.division != division
                    && (is_firing(friend) || friend.at().is_within(QUEUE / 2, piece.at()) && is_in_the_fight(friend))
            };
            let in_front = || battle.in_hand(piece.army).find(bars);
            is_firing(piece).then_some(Self::InAFirefight).or_else(|| Some(Self::Behind(in_front()?.division)))
        };
        let body = main_body(&battle.division(battle.active, division).troops());
        let causes: Vec<Self> = body.iter().filter_map(cause).collect();
        let firing = causes.iter().find(|&&cause| cause == Self::InAFirefight);
        firing.or(causes.first()).copied().filter(|_| 2 * causes.len() >= body.len())
    }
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
        let own = battle.division(army, division).troops_for_a_task();
        let (here, body) = (battle.division(army, division).place()?, main_body(&own));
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
        let helps = |piece: &&Piece| {
            let order = battle.divisions[army][piece.division].last_order();
            piece.division != division && matches!(order, FieldTask::Attack(at) if at.is_within(SIDE_BY_SIDE, place))
        };
        let ours: u64 = own.iter().copied().chain(battle.in_hand(army).filter(helps)).map(weight).sum();
        // Mud halves the pace until it dries.
        let turns = (way / pace) as u32;
        let delay = (battle.mud_turns.saturating_sub(sets_out) / 2).min(turns);
        let mut around = place.cell().into_iter().flat_map(|cell| cell.within(2)).map(Point::of);
        Some(Self {
            arrives: sets_out + turns + delay,
            batteries: enemies(battle).filter(bears).count(),
            odds: (ours * 100).checked_div(holders.iter().map(|enemy| weight_on_its_ground(battle, enemy)).sum()),
            held_up: HeldUp::of(battle, division, task),
            is_blind: around.any(|at| battle.ground.contains(at) && !sight::is_in_sight_of(battle, army, at)),
        })
    }
}
