//! Where a piece of foot goes next: to a place to fire from, or abreast of its line.

use super::front::Front;
use crate::battle::geometry::{COLUMN, Heading, Point};
use crate::battle::{Battle, Formation, Piece, Pose, fire};
use crate::model::{Arm, Measure};

/// Millimetres between middles.
pub const FIREFIGHT: i32 = 105;
const BETWEEN_LINES: i32 = 85;
/// To either side of its path.
const LANE: i32 = 30;
/// For a line before it: from its middle, and beyond either end.
const SCREENS_WITHIN: i32 = 150;
const SCREENS_BEYOND: i32 = 10;
/// How far from its station it goes for a place to fire from: in an attack, and otherwise. And how much farther
/// for a flank or for guns.
const LEASH: [i32; 2] = [320, 90];
const PRIZE_IS_WORTH: i32 = 40;
/// The same for its own cover, and against the enemy's cover and walls.
const COVER_IS_WORTH: [i32; 2] = [80, 45];
const A_GARRISON_COSTS: i32 = 125;
/// From the enemy, and ahead of the middle of the line, for such a place.
const SEEKS_A_POST_WITHIN: i32 = 220;
const FARTHEST_FORWARD: i32 = 145;
/// To either side of its station, within which it marches straight ahead: in column, and in line, which turns slowly.
const DRESSING: [i32; 2] = [45, 260];
/// Degrees from the nearest enemy by which a line under his eye will turn aside, with the ruler.
const OBLIQUE: i32 = 25;

/// The nearest free place at close range of an enemy, with where that enemy is. Taking such places one after
/// another is what lengthens the line and bends it round a flank.
pub fn firing_post(battle: &Battle, front: &Front, piece: &Piece, formation: Formation) -> Option<(Point, Point)> {
    let (quarry, station) = (front.quarry_by_distance(battle, piece.at()), front.station(piece).at);
    let leash = LEASH[usize::from(!front.attacks())];
    let here = piece.at();
    let near = |enemy: &&&Piece| enemy.arm() != Arm::Horse && enemy.at().is_within(SEEKS_A_POST_WITHIN, here);
    let mut posts = Vec::new();
    for enemy in quarry.iter().filter(near).take(6) {
        for swing in [0, 25, -25, 55, -55] {
            let bearing = enemy.at().heading_to(piece.at()).turned(swing);
            let at = enemy.at().ahead(bearing, FIREFIGHT);
            let pose = battle.regular(Pose { at, facing: bearing.turned(180), formation });
            let prizes = i32::from(enemy.arm() == Arm::Guns) + i32::from(enemy.is_flanked_from(pose.at));
            let is_sheltered = |at| i32::from(battle.ground.at(at).shelter(&battle.rules).is_some());
            let cost =
                pose.at.distance(piece.at()) - PRIZE_IS_WORTH * prizes - COVER_IS_WORTH[0] * is_sheltered(pose.at)
                    + COVER_IS_WORTH[1] * is_sheltered(enemy.at())
                    + A_GARRISON_COSTS * i32::from(battle.is_a_garrison(enemy));
            posts.push((cost, pose, enemy.at()));
        }
    }
    posts.sort_by_key(|post| post.0);
    let is_clear = |from, heading, length| in_the_way(battle, piece, from, heading, length).next().is_none();
    let serves = |&(_, pose, target): &(i32, Pose, Point)| {
        pose.at.is_within(leash, station)
            && (!front.attacks() || front.ahead_of_the_line(pose.at) <= FARTHEST_FORWARD)
            && battle.has_room_for(piece, pose)
            && (front.attacks() || !battle.ground.has_a_river_between(here, pose.at))
            && quarry.iter().all(|enemy| !enemy.at().is_within(FIREFIGHT - 35, pose.at))
            && is_clear(pose.at, pose.facing.turned(180), BETWEEN_LINES)
            && (battle.measure == Measure::Hex || is_clear(here, here.heading_to(pose.at), here.distance(pose.at)))
            && fire::has_clear_shot(battle, &piece.posed(pose), target)
    };
    posts.into_iter().find(serves).map(|(_, pose, target)| (pose.at, target))
}

/// Where it should go with no enemy to fire on, and what it should face there. In an attack it never steps back.
pub fn next_station(battle: &Battle, front: &Front, piece: &Piece) -> (Point, Point) {
    let (at, station, forward) = (piece.at(), front.station(piece).at, front.facing(piece));
    let (ahead, aside) = (at.along(forward, station).max(0), at.along(forward.turned(90), station));
    let is_dressed = aside.abs() <= DRESSING[usize::from(piece.pose.formation.is_linear())];
    let aside = if is_dressed { 0 } else { aside };
    let place = match front.attacks() && !battle.ground.has_a_river_between(at, station) {
        true => keeping_its_distance(battle, piece, at.ahead(forward, ahead).ahead(forward.turned(90), aside)),
        false => station,
    };
    (place, place.ahead(forward, FIREFIGHT))
}

/// With the ruler a line faces the way it marches, so near the enemy it goes no more than obliquely.
pub fn without_showing_a_flank(piece: &Piece, enemy: &Piece, to: Point) -> Point {
    let (at, bearing) = (piece.at(), piece.at().heading_to(enemy.at()));
    let aside = bearing.turn_to(at.heading_to(to));
    let heading = bearing.turned(aside.clamp(-OBLIQUE, OBLIQUE));
    if aside.abs() <= OBLIQUE { to } else { at.ahead(heading, at.along(heading, to).max(0)) }
}

pub fn is_in_lane(from: Point, heading: Heading, length: i32, point: Point) -> bool {
    (20..length).contains(&from.along(heading, point)) && from.along(heading.turned(90), point).abs() < LANE
}

/// How far ahead each piece of formed friendly foot stands that is in this lane.
fn in_the_way(battle: &Battle, piece: &Piece, from: Point, heading: Heading, length: i32) -> impl Iterator<Item = i32> {
    let foot = battle.in_hand(piece.army).filter(|friend| friend.id != piece.id && friend.arm() == Arm::Foot);
    let near = foot.map(Piece::at).filter(move |at| at.is_within(length + LANE, from));
    near.filter(move |&at| is_in_lane(from, heading, length, at)).map(move |at| from.along(heading, at))
}

/// The nearest line or battery of its own army that stands square in its way.
pub fn screen_before<'a>(battle: &'a Battle, piece: &Piece, forward: Heading) -> Option<&'a Piece> {
    let (at, across) = (piece.at(), forward.turned(90));
    let screens = |friend: &&Piece| {
        matches!(friend.pose.formation, Formation::Line | Formation::Unlimbered)
            && friend.at().is_within(SCREENS_WITHIN, at)
            && at.along(forward, friend.at()) >= LANE
            && at.along(across, friend.at()).abs() < battle.base_of(friend).reach(across) + SCREENS_BEYOND
    };
    battle.in_hand(piece.army).filter(screens).min_by_key(|friend| at.along(forward, friend.at()))
}

/// As far toward a point as it can go and still leave the line before it room to fall back.
fn keeping_its_distance(battle: &Battle, piece: &Piece, to: Point) -> Point {
    let (from, heading, length) = (piece.at(), piece.at().heading_to(to), piece.at().distance(to));
    let ahead = in_the_way(battle, piece, from, heading, length + BETWEEN_LINES);
    // By the hex, a neighbour in a ragged line stands nearly a hex ahead.
    let leads = ahead.filter(|&lead| battle.measure == Measure::Ruler || lead > COLUMN + 3);
    let room = leads.min().map_or(length, |lead| lead - BETWEEN_LINES);
    from.toward(to, room.clamp(0, length), length)
}
