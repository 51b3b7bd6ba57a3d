//! What the computer makes of the field as a whole, before it gives any task.

use super::command::Schooling;
use crate::battle::army_morale::{men_never_seen, strains};
use crate::battle::conduct::{AT_GRIPS, enemies};
use crate::battle::geometry::{Heading, Point};
use crate::battle::{Battle, Morale, Piece, phases, strength};
use crate::model::Arm;

/// Turns before night at which the objective comes before everything else.
const LAST_HOURS: u32 = 7;
/// One army's strength, per cent of the other's, at which it has the upper hand.
const UPPER_HAND: u64 = 150;
/// The strain on either army at which the reserve is used, by schooling.
const COMMITS_AT: [u64; 2] = [70, 30];
/// The strain from which an attack on a stronger enemy is given up.
const REPULSED_AT: u64 = 75;
/// Turns for which a commander with no schooling keeps to a plan.
const OPENING: u32 = 6;
/// With this much of the enemy's strength found, per cent, it knows where his army stands.
const FOUND: u64 = 90;

pub struct FieldSurvey {
    pub schooling: Schooling,
    /// Ours, per cent of what the enemy's is believed to be.
    pub odds: u64,
    /// The attacker does, unless he is the weaker and either waits for troops on the road or is worn down.
    /// The defender stands until he has the upper hand, or has lost what he defends.
    pub presses_on: bool,
    /// Night is near, and the objective must be taken or, once taken, kept.
    pub must_take_the_objective: bool,
    /// Where the enemies are that have come to grips, or near the objective.
    pub threats: Vec<Point>,
    /// Too little of the enemy is known to tell where his army stands.
    pub is_groping: bool,
    /// It is time to use the reserve.
    pub needs_everyone: bool,
    /// The way that the army advances.
    pub forward: Heading,
    /// The middle of the first line of foot.
    pub line: Point,
}

impl FieldSurvey {
    pub fn of(battle: &Battle, schooling: Schooling) -> Self {
        let (us, them) = (battle.active, 1 - battle.active);
        let (ours, theirs): (Vec<_>, Vec<_>) = (battle.in_hand(us).collect(), enemies(battle).collect());
        let our_strength = strength(ours.iter().copied());
        let their_strength = believed_strength(battle, them, our_strength / Piece::men_of(ours.iter().copied()).max(1));
        let is_groping = strength(theirs.iter().copied()) * 100 < their_strength * FOUND;
        let attacker_has_it = phases::attacker_holds_the_objective(battle);
        let stronger = |one: u64, other: u64| one * 100 > other * UPPER_HAND;
        let [our_strain, their_strain] = strains(battle);
        let repulsed = stronger(their_strength, our_strength) && our_strain >= REPULSED_AT;
        let expected = |piece: &Piece| piece.army == us && piece.due.is_some_and(|due| due * 2 <= battle.last_turn);
        let waits =
            our_strength < their_strength && battle.turn * 2 < battle.last_turn && battle.pieces.iter().any(expected);
        let plan = battle.hosts[us].plan.filter(|_| schooling == Schooling::Generalship || battle.turn < OPENING);
        let presses_on = match plan {
            _ if battle.hosts[them].retreat.is_some() || us == 1 && attacker_has_it => true,
            Some(plan) if plan.is_an_attack() => !repulsed,
            Some(_) if us == 0 => false,
            _ if us == 0 => !repulsed && !waits,
            _ => stronger(our_strength, their_strength),
        };
        let late = battle.turn + LAST_HOURS >= battle.last_turn;
        // A farm is there to be attacked, and is no reason to leave the line.
        let is_an_outpost = |own: &Piece| schooling == Schooling::Generalship && battle.is_a_garrison(own);
        let is_a_threat = |enemy: &&&Piece| {
            (us == 1 || attacker_has_it) && enemy.at().is_within(battle.rules.objective_range + 100, battle.objective)
                || ours.iter().any(|own| {
                    own.arm() != Arm::Horse && !is_an_outpost(own) && own.at().is_within(AT_GRIPS, enemy.at())
                })
        };
        let mut foot: Vec<&Piece> = ours.iter().copied().filter(|piece| piece.arm() == Arm::Foot).collect();
        foot.sort_by_key(|piece| piece.at().along(battle.hosts[us].forward, battle.no_mans_land));
        let line =
            Piece::middle_of(&foot[..foot.len().div_ceil(2)]).or(Piece::middle_of(&ours)).unwrap_or(battle.objective);
        let their_foot: Vec<&Piece> = theirs.iter().copied().filter(|piece| piece.arm() == Arm::Foot).collect();
        let against = match is_groping {
            true => Some(battle.objective).filter(|_| presses_on),
            false => Piece::middle_of(&their_foot).or(Piece::middle_of(&theirs)),
        };
        let against = against.filter(|against| !against.is_within(battle.rules.objective_range, line));
        Self {
            schooling,
            odds: our_strength * 100 / their_strength.max(1),
            presses_on,
            must_take_the_objective: late && (us == 0 || attacker_has_it),
            threats: theirs
                .iter()
                .filter(is_a_threat)
                .filter(|enemy| !battle.is_a_garrison(enemy))
                .filter(|enemy| enemy.arm() != Arm::Horse || their_foot.is_empty())
                .map(|enemy| enemy.at())
                .collect(),
            is_groping,
            needs_everyone: late || our_strain.max(their_strain) >= COMMITS_AT[schooling as usize],
            forward: against.map_or(battle.hosts[us].forward, |against| line.heading_to(against)),
            line,
        }
    }
}

/// Each piece as it was last seen, and those whom only the scouts have counted at the `usual` skill.
fn believed_strength(battle: &Battle, army: usize, usual: u64) -> u64 {
    let standing = battle.all_of(army).filter(|piece| !piece.gone && piece.morale <= Morale::Shaken);
    strength(standing) + men_never_seen(battle, army) * usual
}
