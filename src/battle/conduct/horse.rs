//! Horse takes any good charge near its station. Given its head it goes first for weaker horse, and then works round to
//! the flank of foot that is engaged, keeping out of musket shot.

use super::front::{Front, THE_PLACE, enemies, enemies_by_distance};
use super::shock;
use super::steering::{best_charge, face, march, sidestep};
use crate::battle::geometry::{HEX, Heading, Point};
use crate::battle::{Action, Battle, FieldTask, Formation, Piece, fire};
use crate::model::{Arm, Measure};

/// Chances in 100 that are worth a charge: as a rule; at a place that it was sent to attack; and against foot in the
/// thick of the fight, where even a charge that fails leaves a square for the muskets and guns.
const CHARGES_AT: u32 = 55;
const WHEN_ORDERED: u32 = 8;
const FORCES_A_SQUARE_AT: u32 = 5;
/// Millimetres between middles.
const WING: i32 = 130;
const POISED_AT: i32 = 290;
/// From the enemy, for horse that comes out from behind friends; and ahead of it, for those friends.
const PRESSES_TO: i32 = 110;
const CROWDED_WITHIN: i32 = 170;
/// How far from its station it goes after an enemy: in an attack, in a defence, and when it is held back.
const LEASH: [i32; 3] = [600, 550, 300];
/// And from the place that it attacks, once it is there.
const ROUND_THE_PLACE: i32 = 400;
/// Per cent of the enemy horse's weight that it needs, to go looking for it.
const SEEKS_HORSE_AT: u64 = 170;

pub fn decide(battle: &Battle, front: &Front, piece: &Piece) -> Option<Action> {
    let (us, formation, station) = (piece.army, piece.pose.formation, front.station(piece).at);
    let is_in_bounds = |at: Point| is_in_bounds(front, piece, at);
    let charge = |worth_it: &dyn Fn(&Piece) -> u32| {
        best_charge(battle, piece, |target| if is_in_bounds(target.at()) { worth_it(target) } else { u32::MAX })
    };
    if let Some(charge) = charge(&|_| CHARGES_AT) {
        return Some(charge);
    }
    let enemies = enemies_by_distance(battle, piece.at());
    let threat = enemies.first().map(|enemy| enemy.at()).filter(|enemy| enemy.is_within(2 * POISED_AT, piece.at()));
    let watched = |from: Point| threat.unwrap_or(from.ahead(front.facing(piece), HEX));
    let is_sent = front.is_mounted && front.attacks() && battle.has_gunpowder();
    let ride = |to: Point, toward: Point| ride(battle, piece, (to, toward), is_sent);
    let out_of_shot = || {
        let enemy = threat.filter(|_| is_under_fire(battle, piece.at()));
        let back = enemy.and_then(|enemy| ride(piece.at().ahead(enemy.heading_to(piece.at()), POISED_AT / 2), enemy));
        back.or_else(|| face(battle, piece, formation, watched(piece.at())))
    };
    if piece.is_shaken() && !front.falls_back() {
        return out_of_shot();
    }
    let is_engaged = |target: &Piece| {
        let mut foot = battle.in_hand(us).filter(|friend| friend.arm() == Arm::Foot);
        front.joined && target.arm() == Arm::Foot && foot.any(|friend| friend.at().is_within(WING, target.at()))
    };
    let worth_it = |target: &Piece| match is_engaged(target) {
        true if battle.has_gunpowder() => FORCES_A_SQUARE_AT.min(charges_at(front, target)),
        true => shock::hand_to_hand_at(battle, front),
        false => charges_at(front, target),
    };
    let rival = enemies.iter().find(|enemy| enemy.arm() == Arm::Horse && !piece.shies_from(enemy)).filter(|rival| {
        front.quarry.contains(&rival.id)
            && is_in_bounds(rival.at())
            && weight(battle, us, piece.at()) * 100 >= weight(battle, 1 - us, rival.at()) * SEEKS_HORSE_AT
    });
    let before = |rival: &&Piece| (rival.at().ahead(rival.at().heading_to(piece.at()), POISED_AT), rival.at());
    let beside = |target: &Piece, turn| (target.at().ahead(target.pose.facing.turned(turn), POISED_AT), target.at());
    let quarry = front.quarry_by_distance(battle, piece.at()).into_iter().filter(|_| front.joined).take(6);
    let flanks = quarry.flat_map(|target| [beside(target, 115), beside(target, -115)]);
    let safe = |&(post, _): &(Point, Point)| {
        battle.ground.at(post).admits(Arm::Horse)
            && is_in_bounds(post)
            && (front.attacks() || !battle.ground.has_a_river_between(piece.at(), post))
            && !is_under_fire(battle, post)
            && !is_under_fire(battle, piece.at().toward(post, 1, 2))
            && enemies.iter().all(|enemy| !enemy.at().is_within(POISED_AT / 2, post))
    };
    let flank = || flanks.filter(safe).min_by_key(|(post, _)| post.distance(piece.at()));
    if let Some((post, target)) = rival.map(before).filter(safe).or_else(flank) {
        return ride(post, target).or_else(|| charge(&worth_it)).or_else(|| face(battle, piece, formation, target));
    }
    // Sent at an enemy whom its own troops hide, it comes out from behind them.
    let is_masked = is_sent && is_among_friends(battle, piece, front.forward);
    let is_clear = |&post: &Point| {
        let keeps_off = if is_masked { PRESSES_TO } else { POISED_AT - HEX };
        (is_masked || !is_under_fire(battle, post))
            && enemies.iter().all(|enemy| !enemy.at().is_within(keeps_off, post))
    };
    let to_its_station = || {
        let post = piece
            .at()
            .steps_to(station, HEX / 2)
            .rfind(is_clear)
            .filter(|post| !post.is_within(HEX * 2 / 3, piece.at()))?;
        ride(post, watched(post))
    };
    charge(&worth_it).or_else(to_its_station).or_else(out_of_shot)
}

/// One charge is not to lead to the next, across the field.
pub fn is_in_bounds(front: &Front, piece: &Piece, at: Point) -> bool {
    let leash = match front.task {
        FieldTask::Attack(_) => LEASH[0],
        FieldTask::Stand | FieldTask::Hold { .. } => LEASH[1],
        FieldTask::FallBack(_) => 0,
        _ => LEASH[2],
    };
    let is_on_its_way = |place: Point| at.is_within(piece.at().distance(place).max(ROUND_THE_PLACE), place);
    at.is_within(leash, front.station(piece).at)
        && front.task.place().filter(|_| front.attacks()).is_none_or(is_on_its_way)
}

/// Horse that `is_sent` to attack with the ruler threads its way through friends in column.
fn ride(battle: &Battle, piece: &Piece, (to, toward): (Point, Point), is_sent: bool) -> Option<Action> {
    let (facing, heading) = (Some(to.heading_to(toward)), piece.at().heading_to(to));
    let threads = is_sent && battle.measure == Measure::Ruler && is_among_friends(battle, piece, heading);
    let in_column = || march(battle, piece, Formation::Column, to, facing).or_else(|| sidestep(battle, piece, to));
    threads.then(in_column).flatten().or_else(|| march(battle, piece, piece.pose.formation, to, facing))
}

fn is_among_friends(battle: &Battle, piece: &Piece, heading: Heading) -> bool {
    let is_ahead = |friend: &Piece| {
        (1..CROWDED_WITHIN).contains(&piece.at().along(heading, friend.at()))
            && piece.at().along(heading.turned(90), friend.at()).abs() < CROWDED_WITHIN / 2
    };
    battle.army(piece.army).any(|friend| friend.division != piece.division && is_ahead(friend))
}

/// The chance that it needs.
pub fn charges_at(front: &Front, target: &Piece) -> u32 {
    match front.task {
        FieldTask::Attack(place) if front.is_mounted && target.at().is_within(THE_PLACE, place) => WHEN_ORDERED,
        _ => CHARGES_AT,
    }
}

/// Of an army's horse on the wing round a point.
fn weight(battle: &Battle, army: usize, wing: Point) -> u64 {
    let horse = battle.in_hand(army).filter(|piece| piece.arm() == Arm::Horse);
    let weight = |piece: &Piece| u64::from(piece.men) * u64::from(piece.skill) * u64::from(piece.melee_value);
    horse.filter(|piece| piece.at().is_within(WING, wing)).map(weight).sum()
}

/// Of muskets or canister, or of such missiles as the enemy has.
fn is_under_fire(battle: &Battle, point: Point) -> bool {
    enemies(battle).any(|enemy| {
        let range =
            if battle.has_gunpowder() { battle.rules.musket_range } else { enemy.range.min(battle.rules.musket_range) };
        enemy.arm() != Arm::Horse && enemy.at().is_within(range + 15, point) && fire::is_in_arc(battle, enemy, point)
    })
}
