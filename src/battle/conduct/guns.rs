//! Guns make for their post, or follow an attack. There they stay while they have a target, and otherwise look for the
//! nearest place that has one, on a hill if they can.

use super::front::{Front, enemies_by_distance};
use super::steering::{face, march};
use crate::battle::geometry::{HEX, Heading, Point};
use crate::battle::{Action, Battle, FieldTask, Formation, Piece, Pose, fire};

/// Millimetres from the enemy, for a new site.
const NEAREST: i32 = 110;
const FARTHEST: i32 = 610;
/// How much farther it will go for higher ground.
const HILL_IS_WORTH: i32 = 150;
const RINGS: [i32; 3] = [115, 175, 290];
/// Behind an attack, while it has no target.
const FOLLOWS_AT: i32 = 110;
/// How far before the line a site may be, and how far from its station: in an attack, and otherwise.
const BEFORE_THE_LINE: i32 = 220;
const LEASH: [i32; 2] = [470, 120];

pub fn decide(battle: &Battle, front: &Front, piece: &Piece) -> Option<Action> {
    let (deployed, station) = (piece.pose.formation == Formation::Unlimbered, front.station(piece).at);
    let go = |to: Point, facing: Heading| {
        let limber = || face(battle, piece, Formation::Limbered, to).filter(|_| deployed);
        march(battle, piece, Formation::Limbered, to, Some(facing)).or_else(limber)
    };
    let leash = match front.task {
        FieldTask::Attack(_) => LEASH[0],
        FieldTask::Stand | FieldTask::Hold { .. } if deployed || piece.at().is_within(HEX, station) => LEASH[1],
        _ => HEX * 2 / 3,
    };
    let is_away = !piece.at().is_within(leash, station);
    if deployed && fire::has_a_target(battle, piece) && (front.attacks() || !is_away) {
        return None;
    }
    let enemies = enemies_by_distance(battle, piece.at());
    let target_from = |at: Point, within: i32| {
        let there = piece.posed(Pose { at, ..piece.pose });
        let in_range =
            enemies.iter().filter(|enemy| enemy.is_on_the_field() && enemy.at().is_within(within.min(piece.range), at));
        in_range.take(12).map(|enemy| enemy.at()).find(|&target| fire::has_clear_shot(battle, &there, target))
    };
    let target = target_from(piece.at(), if deployed || !front.attacks() { piece.range } else { FARTHEST });
    let unlimber = |toward| face(battle, piece, Formation::Unlimbered, toward);
    let ahead = piece.at().ahead(front.facing(piece), HEX);
    match front.task {
        FieldTask::Bombard(place) => {
            return is_away.then(|| go(station, station.heading_to(place))).flatten().or_else(|| unlimber(place));
        }
        FieldTask::Reserve(_) | FieldTask::FallBack(_) => {
            return is_away.then(|| go(station, front.forward)).flatten().or_else(|| unlimber(target?));
        }
        _ if let Some(target) = target.filter(|_| front.attacks() || !is_away) => return unlimber(target),
        _ => {}
    }
    let ring = |radius| (0..360).step_by(45).map(move |bearing| piece.at().ahead(Heading::new(bearing), radius));
    let rise = |site: Point| i32::from(battle.ground.level(site)) - i32::from(battle.ground.level(piece.at()));
    let mut sites: Vec<Pose> =
        RINGS.into_iter().flat_map(ring).map(|at| battle.regular(Pose { at, ..piece.pose })).collect();
    sites.sort_by_cached_key(|site| site.at.distance(piece.at()) - HILL_IS_WORTH * rise(site.at).signum());
    let sheltered = |site: &Pose| {
        front.ahead_of_the_line(site.at) < BEFORE_THE_LINE.max(front.ahead_of_the_line(station))
            && site.at.is_within(LEASH[usize::from(!front.attacks())], station)
            && !battle.ground.has_a_river_between(piece.at(), site.at)
            && battle.has_room_for(piece, *site)
            && enemies.iter().all(|enemy| !enemy.at().is_within(NEAREST, site.at))
    };
    match sites.into_iter().filter(sheltered).find_map(|site| Some((site.at, target_from(site.at, FARTHEST)?))) {
        Some((site, target)) => go(site, site.heading_to(target)),
        None if front.attacks() => {
            let follows = station.ahead(front.forward, -FOLLOWS_AT);
            (!piece.at().is_within(HEX, follows)).then(|| go(follows, front.forward)).flatten()
        }
        None => {
            is_away.then(|| go(station, front.facing(piece))).flatten().or_else(|| unlimber(target.unwrap_or(ahead)))
        }
    }
}
