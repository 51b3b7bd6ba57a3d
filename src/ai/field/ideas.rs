//! The few moves, of all that a piece could make, that are worth weighing. The rules may refuse any of them.

use crate::battle::conduct::{enemies_by_distance, open_to_a_charge};
use crate::battle::geometry::{Heading, Point};
use crate::battle::{Action, Battle, Formation, Piece, Pose};
use crate::model::{Arm, Measure};

/// With the ruler, as degrees to either side of its front and millimetres: for foot in any formation, and out of line.
const STEPS: [(i32, i32); 8] = [(0, 45), (0, 95), (0, 145), (20, 40), (20, 75), (45, 50), (90, 48), (180, 48)];
const STRIDES: [(i32, i32); 2] = [(45, 120), (90, 110)];
/// Millimetres, for horse.
const RIDES: [i32; 2] = [70, 150];

pub fn ideas(battle: &Battle, piece: &Piece) -> Vec<Action> {
    let near: Vec<Point> = enemies_by_distance(battle, piece.at()).into_iter().take(5).map(Piece::at).collect();
    let charge = |target: &Piece| Action::Charge { piece: piece.id, target: target.id };
    let mut ideas: Vec<Action> = open_to_a_charge(battle, piece).map(charge).collect();
    let deploys = Some(Formation::Line).filter(|&line| piece.arm() == Arm::Foot && piece.pose.formation != line);
    for formation in [piece.pose.formation].into_iter().chain(deploys) {
        for to in places(battle, piece) {
            let facings = facings(battle, piece, Pose { at: to, formation, ..piece.pose }, near.clone());
            ideas.extend(facings.map(|facing| Action::Move { piece: piece.id, formation, to, facing }));
        }
    }
    ideas.dedup();
    ideas
}

fn places(battle: &Battle, piece: &Piece) -> Vec<Point> {
    let place = |(turn, length): (i32, i32)| piece.at().ahead(piece.pose.facing.turned(turn), length);
    if piece.arm() == Arm::Horse {
        (0..360).step_by(45).flat_map(|turn| RIDES.map(|length| place((turn, length)))).collect()
    } else if battle.measure == Measure::Hex {
        piece.at().cell().into_iter().flat_map(|cell| cell.within(2)).map(Point::of).collect()
    } else {
        let steps = STEPS.into_iter().chain(STRIDES.into_iter().filter(|_| piece.pose.formation != Formation::Line));
        let mut places: Vec<Point> =
            steps.flat_map(|(turn, length)| [(turn, length), (-turn, length)]).map(place).collect();
        places.dedup();
        places.push(piece.at());
        places
    }
}

/// Toward the nearest enemy. By the hex also toward the next, and with the ruler also with no time spent on a wheel.
fn facings(battle: &Battle, piece: &Piece, there: Pose, mut near: Vec<Point>) -> impl Iterator<Item = Option<Heading>> {
    near.sort_by_cached_key(|at| at.distance(there.at));
    let toward =
        |nth: usize| near.get(nth).map(|&at| battle.regular(Pose { facing: there.at.heading_to(at), ..there }).facing);
    let other = match battle.measure {
        _ if piece.arm() == Arm::Horse => toward(0),
        Measure::Hex => toward(1),
        Measure::Ruler => Some(there.facing).filter(|&facing| piece.at().along(facing, there.at) < 10),
    };
    [toward(0), other].into_iter()
}
