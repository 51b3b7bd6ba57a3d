//! One regiment of horse rides ahead of the army to a goal that has not been seen, and then rejoins.

use std::cmp::Reverse;

use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::Ways;
use crate::ai::orders::moves::{Aim, Move};
use crate::ai::orders::scouts::{self, rejoin};
use crate::map::Cell;
use crate::model::{Command, CommandKind, Day, Depth, Order, Regiment};

/// The regiments that a division must have to spare one.
const ENOUGH_REGIMENTS: usize = 3;

pub fn orders(survey: &Survey, ways: &Ways, moves: &[Move]) -> Vec<Order> {
    let view = survey.view;
    let army = moves.iter().filter(|step| step.party.aim == Aim::Attack).max_by_key(|step| step.force.men);
    let unseen = |&cell: &Cell| view.theatre.map.town_at(cell).is_some_and(|town| survey.is_unseen(town));
    // What the army reaches this week it will see for itself.
    let ahead = army.filter(|step| step.halt() != step.party.goal).map(|step| step.party.goal).filter(unseen);
    let mut scouts = view.commands.iter().filter(|command| command.kind() == CommandKind::Scout);
    let first = match scouts.next() {
        Some(scout) => ahead.and_then(|goal| ride(survey, ways, scout, goal)).or_else(|| rejoin(survey, scout)),
        None => ahead.zip(army).and_then(|(goal, army)| detach(survey, ways, &army.party.members, goal)),
    };
    first.into_iter().chain(scouts.filter_map(|scout| rejoin(survey, scout))).collect()
}

fn detach(survey: &Survey, ways: &Ways, divisions: &[&Command], goal: Cell) -> Option<Order> {
    let (view, rules) = (survey.view, &survey.view.theatre.rules);
    let large = divisions.iter().filter(|division| division.troops.regiments.len() >= ENOUGH_REGIMENTS);
    let regiments = large.filter(|_| view.today.next().begins_a_week()).flat_map(|division| &division.troops.regiments);
    let sight = |regiment: &&Regiment| (rules.regiment_type(regiment.kind).scouting, Reverse(regiment.men));
    let best = regiments.max_by_key(sight).filter(|regiment| sight(regiment).0 >= Depth::Composition)?;
    ride(survey, ways, &*view.subject(best.id)?, goal)
}

/// To within sight of the goal, or of the first enemy on the way to it.
fn ride(survey: &Survey, ways: &Ways, scout: &Command, goal: Cell) -> Option<Order> {
    let way = ways.of(scout, goal)?;
    let is_closed = |cell| cell == goal || survey.is_held(cell) || survey.likely_garrison(cell) > 0;
    let post = way.within(Day::WEEK).skip(1).take_while(|&cell| !is_closed(cell)).last()?;
    Some(scouts::ride(survey, scout, &*ways.of(scout, post)?))
}
