//! Regiments of horse ride out alone, to end each week in sight of the towns that the army knows least about.

use std::cmp::Reverse;

use super::Situation;
use super::write::Journey;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::{Way, Ways};
use crate::ai::orders::marches;
use crate::game::check;
use crate::map::{Cell, TownId};
use crate::model::{Choice, Command, CommandKind, Day, Depth, Order, Reaction, Regiment, Task, Verb};

/// The most that are kept out, whatever the doctrine.
const MOST_SCOUTS: usize = 6;
/// The scouts together, if there are several, are no more than one part in so many of the army.
const ARMY_PART: u64 = 15;
/// The regiments that a division must have to spare one.
const ENOUGH_REGIMENTS: usize = 2;
/// The most towns that are watched, and that are weighed as posts for one scout.
const WATCHED: usize = 24;
const POSTS: usize = 16;
/// How much our own objectives need watching, in 100 of the enemy's.
const OUR_OWN: i64 = 30;

pub fn orders(situation: &Situation, journeys: &[Journey]) -> Vec<Order> {
    let Situation { view, survey, ways, .. } = *situation;
    let out = || view.commands.iter().filter(|command| command.kind() == CommandKind::Scout);
    // What is seen in the last week is of no use.
    let wanted = if survey.days_left > Day::WEEK { situation.mind.patrols.min(MOST_SCOUTS) } else { 0 };
    let mut watched = towns_to_watch(situation, journeys);
    let mut orders = Vec::new();
    for (nth, scout) in out().enumerate() {
        let ride = (nth < wanted).then(|| ride(survey, ways, scout, &mut watched)).flatten();
        orders.extend(ride.or_else(|| rejoin(survey, scout)));
    }
    let mut men: u64 = out().map(|scout| u64::from(scout.troops.men())).sum();
    for regiment in spare_horse(survey, journeys).into_iter().take(wanted.saturating_sub(out().count())) {
        men += u64::from(regiment.men);
        let scout =
            view.subject(regiment.id).filter(|_| men == u64::from(regiment.men) || men * ARMY_PART <= survey.army.men);
        orders.extend(scout.and_then(|scout| ride(survey, ways, &scout, &mut watched)));
    }
    orders
}

/// No more than one from a division, the smallest first.
fn spare_horse<'a>(survey: &Survey, journeys: &[Journey<'a>]) -> Vec<&'a Regiment> {
    let (view, rules) = (survey.view, &survey.view.theatre.rules);
    let can_spare = |division: &&Command| {
        division.troops.regiments.len() >= ENOUGH_REGIMENTS
            && !division.position.in_garrison
            && !view.is_pinned(division)
    };
    let sees = |regiment: &&Regiment| rules.regiment_type(regiment.kind).scouting >= Depth::Composition;
    let smallest = |division: &'a Command| division.troops.regiments.iter().filter(sees).min_by_key(|horse| horse.men);
    let mut horse: Vec<_> =
        journeys.iter().map(|journey| journey.division).filter(can_spare).filter_map(smallest).collect();
    horse.sort_by_key(|regiment| regiment.men);
    horse
}

/// Each with what a look at it is worth. The army sees for itself the towns near where it halts.
fn towns_to_watch(situation: &Situation, journeys: &[Journey]) -> Vec<(TownId, i64)> {
    let (view, survey, map) = (situation.view, situation.survey, &situation.view.theatre.map);
    let halts: Vec<Cell> = journeys.iter().map(|journey| journey.way.after(Day::WEEK)).collect();
    let weigh = |town: TownId| {
        let hexes = halts.iter().map(|halt| halt.distance(map[town].cell)).min()?;
        let is_threatened = survey.threat_to(map[town].cell) > 0;
        let interest = if view.is_hostile(town) { 100 } else { is_threatened.then_some(OUR_OWN)? };
        let worth = (situation.worths[town.index()] as i64 + 2) * interest;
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
    let verb = if way.days() == 0 { Verb::Hold } else { marches::along(&survey.view.theatre, &way) };
    // It is not to turn after the enemy on the way.
    Some(Order::new(scout.id(), verb).with(Some(Choice::Own(Reaction::None))))
}

fn rejoin(survey: &Survey, scout: &Command) -> Option<Order> {
    let view = survey.view;
    let joins = |division: &&Command| check(view, &Order::new(scout.id(), Verb::Join(division.id()))).is_ok();
    let mut hosts: Vec<_> = view.divisions().filter(|division| !division.position.in_garrison).collect();
    hosts.sort_by_key(|division| (division.kind() != CommandKind::Cavalry, division.cell().distance(scout.cell())));
    let host = hosts.into_iter().find(joins)?.id();
    (scout.orders.task != Task::Join(host)).then(|| Order::new(scout.id(), Verb::Join(host)))
}
