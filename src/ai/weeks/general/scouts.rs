//! Regiments of horse ride out alone, to end each week in sight of the towns that the army knows least about.

use std::cmp::Reverse;

use super::stakes::Stakes;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::{Way, Ways};
use crate::ai::orders::moves::Move;
use crate::ai::orders::scouts::{self, rejoin};
use crate::map::{Cell, TownId};
use crate::model::{Command, CommandKind, Day, Depth, Order, Regiment, Weight};

/// The scouts that are kept out, in hundredths, and the most whatever the doctrine.
const SCOUTS: i64 = 200;
const MOST_SCOUTS: i64 = 6;
/// The scouts together are no more than one part in so many of the army.
const ARMY_PART: u64 = 15;
/// The regiments that a division must have to spare one.
const ENOUGH_REGIMENTS: usize = 2;
/// The most towns that are watched, and that are weighed as posts for one scout.
const WATCHED: usize = 24;
const POSTS: usize = 16;
/// How much our own objectives need watching, in 100 of the enemy's.
const OUR_OWN: i64 = 30;

pub fn orders(survey: &Survey, ways: &Ways, stakes: &Stakes, moves: &[Move]) -> Vec<Order> {
    let view = survey.view;
    let out = || view.commands.iter().filter(|command| command.kind() == CommandKind::Scout);
    // What is seen in the last week is of no use.
    let wanted =
        if stakes.is_last_week() { 0 } else { (stakes.weighed(Weight::Scouting, SCOUTS) / 100).min(MOST_SCOUTS) };
    let mut watched = towns_to_watch(survey, stakes, moves);
    let mut orders = Vec::new();
    for (nth, scout) in out().enumerate() {
        let ride = (nth < wanted as usize).then(|| ride(survey, ways, scout, &mut watched)).flatten();
        orders.extend(ride.or_else(|| rejoin(survey, scout)));
    }
    let mut men: u64 = out().map(|scout| u64::from(scout.troops.men())).sum();
    for regiment in spare_horse(survey, moves).into_iter().take((wanted as usize).saturating_sub(out().count())) {
        men += u64::from(regiment.men);
        let scout = view.subject(regiment.id).filter(|_| men * ARMY_PART <= survey.army.men);
        orders.extend(scout.and_then(|scout| ride(survey, ways, &scout, &mut watched)));
    }
    orders
}

/// No more than one from a division, the smallest first.
fn spare_horse<'a>(survey: &Survey, moves: &[Move<'a>]) -> Vec<&'a Regiment> {
    let (view, rules) = (survey.view, &survey.view.theatre.rules);
    let can_spare = |division: &&Command| {
        division.troops.regiments.len() >= ENOUGH_REGIMENTS
            && !division.position.in_garrison
            && !view.is_pinned(division)
    };
    let sees = |regiment: &&Regiment| rules.regiment_type(regiment.kind).scouting >= Depth::Composition;
    let smallest = |division: &'a Command| division.troops.regiments.iter().filter(sees).min_by_key(|horse| horse.men);
    let mut horse: Vec<_> = moves.iter().map(|step| step.division).filter(can_spare).filter_map(smallest).collect();
    horse.sort_by_key(|regiment| regiment.men);
    horse
}

/// Each with what a look at it is worth. The army sees for itself the towns near where it halts.
fn towns_to_watch(survey: &Survey, stakes: &Stakes, moves: &[Move]) -> Vec<(TownId, i64)> {
    let (view, map) = (survey.view, &survey.view.theatre.map);
    let halts: Vec<Cell> = moves.iter().map(Move::halt).collect();
    let weigh = |town: TownId| {
        let hexes = halts.iter().map(|halt| halt.distance(map[town].cell)).min()?;
        let is_threatened = survey.threat_to(map[town].cell) > 0;
        let interest = if view.is_hostile(town) { 100 } else { is_threatened.then_some(OUR_OWN)? };
        let worth = (stakes.points(town) + 2) * interest;
        let weeks = i64::from(hexes / survey.weeks_march().max(1));
        (hexes > view.theatre.hexes_per_leg && weeks < 3).then_some((town, worth / (1 + weeks)))
    };
    let mut towns: Vec<_> = view.theatre.objectives.iter().filter_map(|objective| weigh(objective.town)).collect();
    towns.sort_by_key(|town| Reverse(town.1));
    towns.truncate(WATCHED);
    towns
}

/// To the town next to an objective from whose road the most is seen, late sights counting for more.
fn ride(survey: &Survey, ways: &Ways, scout: &Command, watched: &mut Vec<(TownId, i64)>) -> Option<Order> {
    let map = &survey.view.theatre.map;
    let is_closed = |cell: Cell| survey.is_held(cell) || survey.likely_garrison(cell) > 0;
    let sees = |from: Cell, town: TownId| {
        map.town_at(from).is_some_and(|post| post == town || map.leg_between(post, town).is_some())
    };
    let worth = |way: &Way| -> i64 {
        let look = |&(town, worth): &(TownId, i64)| match way.places().iter().rfind(|at| sees(at.0, town)) {
            Some(_) if sees(way.end(), town) => worth,
            Some(&(_, day)) => worth * i64::from(day) / i64::from(2 * Day::WEEK),
            None => 0,
        };
        watched.iter().map(look).sum()
    };
    let posts = watched.iter().flat_map(|&(town, _)| map.exits(town)).map(|exit| map[exit.to].cell);
    let ways_there = posts.filter(|&post| !is_closed(post)).take(POSTS).filter_map(|post| ways.of(scout, post));
    let open = ways_there.filter(|way| !way.cells().skip(1).any(is_closed));
    let way =
        open.max_by_key(|way| (worth(way) / i64::from(way.days().div_ceil(Day::WEEK).max(1)), Reverse(way.days())))?;
    watched.retain(|&(town, _)| !sees(way.end(), town));
    Some(scouts::ride(survey, scout, &way))
}
