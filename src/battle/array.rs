//! B3: an army drawn up by its formation's layout, stretched or squeezed to suit its size and the field.

use super::general_line::{self, pitch};
use super::geometry::{HEX, Heading, Point};
use super::{Battle, Formation, PieceId, Pose, deploy, shore};
use crate::model::{Arm, Body, Layout, Measure, Station};

/// The layout's measures from its middle to a wing, and from its front to its rear.
const SPAN: i32 = 100;
/// The least that the first comes to on the field, and the least and the most for the second.
const HALF_A_FRONT: i32 = 200;
const DEPTH: (i32, i32) = (180, 260);
/// The foremost troops stand this far before the place of a plain line.
const FORWARD: i32 = 45;
/// A flank march comes on this far into the enemy's half of the field.
const BEYOND_THE_MIDDLE: i32 = 100;

type Group = (Station, Vec<PieceId>);

/// A layout's place and size on the field.
struct Frame {
    /// The middle of the foremost line.
    front: Point,
    forward: Heading,
    half: i32,
    depth: i32,
    /// How far back the layout's foremost station is.
    foremost: i32,
}

/// In the layout's measure.
fn width(body: Body) -> i32 {
    match body {
        Body::Line => 34,
        Body::Horse | Body::Guns => 22,
        Body::Column => 16,
    }
}

/// With `marching` they are caught still in their columns of route.
pub(super) fn array(
    battle: &mut Battle,
    (army, line): (usize, Point),
    pieces: &[PieceId],
    layout: &Layout,
    marching: bool,
) {
    let (mut groups, detached) = allot(battle, pieces, layout);
    let frame = frame(battle, army, line, &groups);
    // Guns go first, or the foot would crowd them into a second rank where they cannot fire.
    groups.sort_by_key(|(station, _)| (station.body != Body::Guns, station.body == Body::Horse));
    let mut places: Vec<_> = groups.iter().flat_map(|group| places(battle, &frame, group, marching)).collect();
    places.sort_by_key(|place| place.0);
    for (_, id, wanted) in places {
        let piece = battle.piece(id);
        let in_its_ground = |pose: Pose| battle.may_deploy_at(army, pose.at) && shore::is_ashore(battle, piece, pose);
        let with_the_rest = |pose: Pose| !battle.ground.has_a_river_between(frame.front, pose.at);
        let tidy =
            |pose: Pose| in_its_ground(pose) && with_the_rest(pose) && general_line::stands_clear(battle, piece, pose);
        let pose =
            battle.room_near(piece, wanted, 600, tidy).or_else(|| battle.room_near(piece, wanted, 1500, in_its_ground));
        general_line::set_down(battle, id, wanted, pose);
    }
    for (station, group) in detached {
        let entry = flank_of_the_field(battle, army, station.aside.signum());
        deploy::keep_on_the_road(battle, &group, entry, battle.rules.flank_march_turns);
    }
}

/// The pieces for each station on the field, and for each detached one. Divisions keep together, from left to
/// right.
fn allot(battle: &Battle, pieces: &[PieceId], layout: &Layout) -> (Vec<Group>, Vec<Group>) {
    let [mut foot, mut horse, guns] = general_line::by_arm(battle, pieces);
    // Where horse is the main body, it takes the stations of the foot that is wanting.
    foot.extend(horse.drain(..horse.len().saturating_sub(foot.len()) * 2 / 3));
    if foot.is_empty() {
        std::mem::swap(&mut foot, &mut horse);
    }
    let (mut present, mut detached) = (Vec::new(), Vec::new());
    for (arm, troops) in [(Arm::Foot, foot), (Arm::Horse, horse), (Arm::Guns, guns)] {
        let all = layout.stations.iter().chain(&layout.detached).copied().enumerate();
        let mut stations: Vec<_> = all.filter(|(_, station)| station.body.arm() == arm).take(troops.len()).collect();
        let (each, over) = (troops.len() / stations.len().max(1), troops.len() % stations.len().max(1));
        let with_one_more: Vec<usize> = stations[..over].iter().map(|station| station.0).collect();
        stations.sort_by_key(|(_, station)| (station.aside, station.back));
        let mut troops = troops.into_iter();
        for (nth, station) in stations {
            let group = troops.by_ref().take(each + usize::from(with_one_more.contains(&nth))).collect();
            if nth < layout.stations.len() { &mut present } else { &mut detached }.push((station, group));
        }
    }
    (present, detached)
}

fn frame(battle: &Battle, army: usize, line: Point, groups: &[Group]) -> Frame {
    let forward = battle.hosts[army].forward;
    let front = line.ahead(forward, FORWARD);
    let room = |turn: i32, (least, most): (i32, i32)| {
        let on_the_field = |&length: &i32| battle.ground.contains(front.ahead(forward.turned(turn), length + HEX / 2));
        (least..=most).step_by(10).take_while(on_the_field).last().unwrap_or(least)
    };
    let largest = groups.iter().map(|(_, group)| group.len() as i32).max().unwrap_or(1);
    let wanted = (largest * pitch(battle, Body::Line) * SPAN / width(Body::Line)).max(HALF_A_FRONT);
    let span = (HALF_A_FRONT, general_line::widest(battle, groups.iter().map(|(_, group)| group.len()).sum()));
    let half = wanted.min(room(90, span)).min(room(-90, span));
    let foremost = groups.iter().map(|(station, _)| station.back).min().unwrap_or(0);
    let rearmost = groups.iter().map(|(station, _)| station.back).max().unwrap_or(0);
    let depth = (half * 2 / 3).clamp(DEPTH.0, DEPTH.1).min(room(180, DEPTH) * SPAN / (rearmost - foremost).max(1));
    // A defender whose foot stood behind the objective would give it away.
    let foot = groups.iter().filter(|(station, _)| station.body.arm() == Arm::Foot && army == 1);
    let (backs, number) = foot.fold((0, 0), |(sum, number), (station, _)| (sum + station.back - foremost, number + 1));
    let to_the_objective = (-front.along(forward, battle.objective) - HEX / 2).max(HEX);
    let depth = if backs > 0 { depth.min(to_the_objective * SPAN * number / backs) } else { depth };
    Frame { front, forward, half, depth, foremost }
}

/// A station's pieces in ranks as wide as it is, each with its rank.
fn places(battle: &Battle, frame: &Frame, (station, group): &Group, marching: bool) -> Vec<(i32, PieceId, Pose)> {
    let Station { body, aside, back, turn } = *station;
    let (pitch, facing) = (pitch(battle, body), frame.forward.turned(turn));
    let middle = (frame.front.ahead(frame.forward.turned(90), aside * frame.half / SPAN))
        .ahead(frame.forward, (frame.foremost - back) * frame.depth / SPAN);
    let files = ((width(body) * frame.half / SPAN + pitch * 2 / 3) / pitch).max(1) as usize;
    let between_ranks = match (battle.measure, body) {
        (Measure::Hex, _) => HEX,
        (Measure::Ruler, Body::Column) => 90,
        (Measure::Ruler, _) => 66,
    };
    let mut places = Vec::new();
    for (rank, line) in (0..).zip(group.chunks(files)) {
        for (file, &id) in (0..).zip(line) {
            let formation = match (battle.piece(id).arm(), body) {
                (arm, _) if marching => Formation::on_the_march(arm),
                (Arm::Guns, _) => Formation::Unlimbered,
                (_, Body::Column) => Formation::Column,
                _ => Formation::Line,
            };
            let at = middle.ahead(facing.turned(90), (2 * file + 1 - line.len() as i32) * pitch / 2);
            places.push((rank, id, Pose { at: at.ahead(facing, -rank * between_ranks), facing, formation }));
        }
    }
    places
}

/// The last firm ground to an army's left (−1) or right (1), between the lines.
fn flank_of_the_field(battle: &Battle, army: usize, hand: i32) -> Point {
    let forward = battle.hosts[army].forward;
    let (middle, outward) = (battle.no_mans_land.ahead(forward, BEYOND_THE_MIDDLE), forward.turned(90 * hand));
    let mut points = (0..=general_line::widest(battle, battle.all_of(army).count()) + 2 * HEX)
        .rev()
        .step_by(20)
        .map(|length| middle.ahead(outward, length));
    points.find(|&point| battle.ground.at(point).is_passable()).unwrap_or(middle)
}
