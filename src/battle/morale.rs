//! T3: steady, shaken, retreating, routed, and back again.

use super::geometry::{Heading, Point};
use super::{Battle, Deed, Formation, Morale, Piece, PieceId, Pose, elephants, fire, generals, sight};
use crate::model::{Arm, Quality};

/// A test failed by this much costs two levels.
const PANIC: i32 = 5;
/// Degrees from its front.
const BEHIND_ITS_FLANK: i32 = 95;

/// What is added to two dice in each of its tests.
pub fn resolve(battle: &Battle, piece: &Piece) -> i32 {
    let losses = piece.per_cent_lost() / battle.rules.loss_for_a_point;
    let shelter = battle.ground.at(piece.at()).shelter(&battle.rules).map_or(0, |shelter| shelter.morale as i32);
    piece.quality as i32 - Quality::Regular as i32
        + battle.hosts[piece.army].inspiration
        + shelter.max(i32::from(piece.pose.formation == Formation::Square))
        + generals::general_with(battle, piece.id).map_or(0, |general| general.steadies_by(&battle.rules))
        - i32::from(piece.is_shaken())
        - losses as i32
        + company(battle, piece)
}

/// What the troops round it add to its tests: for the weight of numbers, and for an enemy behind its flank.
pub fn company(battle: &Battle, piece: &Piece) -> i32 {
    let (rules, mut men, mut is_outflanked) = (&battle.rules, [0u64; 2], false);
    let is_near = |other: &&Piece| other.at().is_within(rules.support_range, piece.at()) && other.takes_orders();
    for other in battle.pieces.iter().filter(is_near).filter(|other| battle.sees(piece.army, other)) {
        let is_an_enemy = other.army != piece.army;
        men[usize::from(is_an_enemy)] += u64::from(other.men) * if other.arm() == Arm::Guns { 2 } else { 1 };
        is_outflanked |= is_an_enemy && outflanks(battle, other, piece);
    }
    let steps = |more: u64, fewer: u64| {
        (more.saturating_sub(fewer) * 100 / (fewer.max(1) * rules.odds_for_a_point)).min(2) as i32
    };
    let numbers = match men {
        _ if battle.is_a_garrison(piece) => 0,
        [_, 0] => 0,
        [ours, theirs] => steps(ours, theirs).min(1) - steps(theirs, ours),
    };
    numbers - i32::from(is_outflanked) * rules.outflanked
}

pub fn outflanks(battle: &Battle, enemy: &Piece, piece: &Piece) -> bool {
    enemy.is_formed_up()
        && enemy.at().is_within(battle.rules.covering_range, piece.at())
        && battle.is_flanked_from(piece, enemy.at())
        && piece.turn_toward(enemy.at()).abs() > BEHIND_ITS_FLANK
}

/// Of the 36 that two dice can fall, in a test.
pub fn ways_to_fail(battle: &Battle, piece: &Piece) -> u32 {
    let needed = battle.rules.holds_on - resolve(battle, piece);
    super::melee::falls_where(|roll| i32::from(roll) < needed)
}

/// By how much it fails a test, for this purpose and because of this other piece.
fn shortfall(battle: &Battle, purpose: &str, id: PieceId, cause: PieceId) -> i32 {
    battle.rules.holds_on - i32::from(battle.two_dice(purpose, id, cause)) - resolve(battle, battle.piece(id))
}

/// Toward its own rear, if it goes anywhere.
fn waver(battle: &mut Battle, id: PieceId, levels: usize) {
    let piece = battle.piece(id);
    give_way(battle, id, piece.morale.worse(levels), battle.hosts[piece.army].forward.turned(180));
}

pub(super) fn test_after_fire(battle: &mut Battle, id: PieceId, had: u32) {
    let piece = battle.piece(id);
    let tells = had > piece.men && (had - piece.men) * 100 >= piece.full * battle.rules.telling_loss;
    if tells && piece.is_on_the_field() && piece.morale < Morale::Routed {
        let short = shortfall(battle, "under fire", id, id);
        if short > 0 {
            waver(battle, id, 1 + usize::from(short >= PANIC));
        }
    }
}

pub(super) fn give_way(battle: &mut Battle, id: PieceId, morale: Morale, away: Heading) {
    // Elephants cannot be drawn off in order.
    let morale = if battle.piece(id).elephants && morale == Morale::Retreating { Morale::Routed } else { morale };
    let (was, from) = (std::mem::replace(&mut battle.piece_mut(id).morale, morale), battle.piece(id).at());
    sight::note(battle, Deed::Wavers { piece: id, morale });
    if !battle.piece(id).gone {
        run_if_beaten(battle, id, away);
    }
    if morale != Morale::Routed || was == Morale::Routed {
        return;
    }
    let scattered = u64::from(battle.piece(id).men) * battle.rules.rout_loss / 100;
    fire::lose(battle, id, scattered as u32);
    alarm_its_friends(battle, id, from, battle.rules.panic_range);
}

/// Those within `reach` of where it stood must test.
pub(super) fn alarm_its_friends(battle: &mut Battle, id: PieceId, from: Point, reach: i32) {
    let near = |friend: &&Piece| friend.at().distance(from) <= reach;
    for friend in battle.in_hand(battle.piece(id).army).filter(near).map(|friend| friend.id).collect::<Vec<_>>() {
        if battle.piece(friend).takes_orders() && shortfall(battle, "panic", friend, id) > 0 {
            waver(battle, friend, 1);
        }
    }
}

fn run_if_beaten(battle: &mut Battle, id: PieceId, away: Heading) {
    match battle.piece(id).morale {
        Morale::Retreating => _ = fall_back(battle, id, away, battle.rules.retreat_distance, false),
        Morale::Routed => _ = fall_back(battle, id, away, battle.rules.rout_distance, true),
        Morale::Steady | Morale::Shaken => {}
    }
}

/// Returns whether it found room. One that `flees` turns its back, and is gone if it leaves the field or is
/// hemmed in.
pub(super) fn fall_back(battle: &mut Battle, id: PieceId, away: Heading, distance: i32, flees: bool) -> bool {
    if flees && battle.piece(id).elephants {
        elephants::stampede(battle, id, away);
    }
    let piece = battle.piece(id);
    let formation = match piece.pose.formation {
        Formation::Square => Formation::Column,
        Formation::Unlimbered => Formation::Limbered,
        _ if flees && piece.arm() != Arm::Guns => Formation::Column,
        other => other,
    };
    let wanted =
        Pose { at: piece.at().ahead(away, distance), facing: if flees { away } else { away.turned(180) }, formation };
    let farther =
        |pose: Pose| piece.at().along(away, pose.at) > 0 && !battle.ground.has_a_river_between(piece.at(), pose.at);
    let pose = battle.room_near(piece, wanted, 120, farther).filter(|_| !flees || battle.ground.contains(wanted.at));
    let piece = battle.piece_mut(id);
    piece.pose = pose.unwrap_or(piece.pose);
    piece.gone = piece.gone || flees && pose.is_none();
    pose.is_some()
}

/// At the end of its side's turn the shaken and retreating may recover a level. The routed run on, unless a
/// general among them can stop them.
pub(super) fn rally(battle: &mut Battle) {
    let home = battle.hosts[battle.active].forward.turned(180);
    for id in battle.army(battle.active).map(|piece| piece.id).collect::<Vec<_>>() {
        let piece = battle.piece(id);
        let called = i32::from(generals::is_within_a_generals_call(battle, piece));
        let rallies =
            i32::from(battle.two_dice("rally", id, id)) + resolve(battle, piece) + called >= battle.rules.rallies_on;
        let rested = !piece.turn.done;
        let recovered = match piece.morale {
            Morale::Routed if generals::general_with(battle, id).is_some() => Some(Morale::Retreating),
            Morale::Retreating => Some(Morale::Shaken),
            Morale::Shaken => Some(Morale::Steady),
            Morale::Routed | Morale::Steady => None,
        };
        if let Some(morale) = recovered.filter(|_| rallies) {
            battle.piece_mut(id).morale = morale;
            sight::note(battle, Deed::Rallies(id));
        } else {
            run_if_beaten(battle, id, home);
        }
        battle.piece_mut(id).disordered &= !rested;
    }
}
