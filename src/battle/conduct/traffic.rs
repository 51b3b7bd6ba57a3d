//! Behind the fight, with the ruler: a way round friends who stand at their posts. Swerving is not enough, for it leads
//! into the pockets between them.

use pathfinding::directed::astar::astar;

use super::front::{Front, enemies};
use crate::battle::geometry::{Footprint, Point};
use crate::battle::{Action, Battle, FieldTask, Formation, Piece};
use crate::model::{Arm, Measure};

/// Millimetres: between the points that are searched, round the piece that are searched, and ahead that friends matter.
const MESH: i32 = 30;
const SEARCHES: i32 = 420;
const LOOKS_AHEAD: i32 = 170;
/// From the enemy, within which it has other things to think of; and from its goal, within which it is as good as there.
const IN_THE_FIGHT: i32 = 380;
const THERE: i32 = 110;
/// The room that a column likes to either side of its middle, and what it costs to squeeze through less.
const ELBOW_ROOM: i32 = 28;
const A_SQUEEZE: i32 = 150;
/// The most that it will add to its march.
const LONGEST_DETOUR: i32 = 520;

pub fn round_friends(battle: &Battle, front: &Front, piece: &Piece) -> Option<Action> {
    let here = piece.at();
    let goal = front.task.place().filter(|_| front.attacks()).unwrap_or(front.station(piece).at);
    let is_near = |enemy: &Piece| enemy.at().is_within(IN_THE_FIGHT, here) && !battle.is_a_garrison(enemy);
    let is_on_the_march = battle.measure == Measure::Ruler
        && piece.arm() != Arm::Guns
        && !battle.is_a_garrison(piece)
        && !here.is_within(THERE, goal);
    if !is_on_the_march || enemies(battle).any(is_near) {
        return None;
    }
    let friends = standing_friends(battle, piece);
    let ahead =
        here.steps_to(here.ahead(here.heading_to(goal), LOOKS_AHEAD.min(here.distance(goal) - THERE / 2)), MESH / 2);
    ahead.skip(1).find(|&at| is_within(&friends, ELBOW_ROOM / 2, at))?;
    let step = |&to: &Point| {
        let plan =
            battle.plan_move(piece.id, Formation::Column, to, None).ok().filter(|plan| plan.passes.is_empty())?;
        (!to.is_within(MESH / 2, here)).then(|| plan.as_move(piece.id, None))
    };
    way(battle, piece, &friends, goal)?.iter().rev().find_map(step)
}

fn standing_friends(battle: &Battle, piece: &Piece) -> Vec<Footprint> {
    let stands = |friend: &&Piece| match friend.pose.formation {
        Formation::Unlimbered => true,
        Formation::Open => false,
        _ => friend.division != piece.division && !matches!(battle.task_of(friend), FieldTask::Attack(_)),
    };
    let near = battle.in_hand(piece.army).filter(|friend| friend.at().is_within(SEARCHES, piece.at()));
    near.filter(stands).map(|friend| battle.base_of(friend)).collect()
}

fn is_within(friends: &[Footprint], margin: i32, at: Point) -> bool {
    let wider =
        |base: &Footprint| Footprint { front: base.front + 2 * margin, depth: base.depth + 2 * margin, ..*base };
    friends.iter().any(|base| base.centre.is_within(base.front + base.depth + margin, at) && wider(base).contains(at))
}

/// To the goal, or to the edge of the search on the way there.
fn way(battle: &Battle, piece: &Piece, friends: &[Footprint], goal: Point) -> Option<Vec<Point>> {
    let (here, point) = (piece.at(), |(x, y): (i32, i32)| Point { x: x * MESH, y: y * MESH });
    let still_to_go = (here.distance(goal) - (SEARCHES - 2 * MESH)).max(THERE / 2);
    let left = |&node: &(i32, i32)| (point(node).distance(goal) - still_to_go).max(0);
    let steps = |&(x, y): &(i32, i32)| {
        let around = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        around.into_iter().filter_map(move |(east, south)| {
            let (from, node) = (point((x, y)), (x + east, y + south));
            let to = point(node);
            let is_open = to.is_within(SEARCHES, here)
                && battle.ground.at(to).admits(piece.arm())
                && !is_within(friends, ELBOW_ROOM / 2, to);
            is_open.then(|| (node, from.distance(to) + A_SQUEEZE * i32::from(is_within(friends, ELBOW_ROOM, to))))
        })
    };
    let start = ((here.x + MESH / 2) / MESH, (here.y + MESH / 2) / MESH);
    let (nodes, length) = astar(&start, steps, left, |node| left(node) == 0)?;
    (length <= left(&start) + LONGEST_DETOUR).then(|| nodes.into_iter().skip(1).map(point).collect())
}
