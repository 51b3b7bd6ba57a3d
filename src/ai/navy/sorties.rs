//! The work of warships: to attack a weaker fleet, fetch a convoy, close a besieged port, or watch the enemy's.

use std::cmp::Reverse;

use super::flotilla::{ShipGroup, can_convoy};
use super::reckoning::Reckoning;
use super::{Admiralty, HeldBack};
use crate::map::{Cell, Town, TownId};
use crate::model::{Command, Day, FleetReport};

/// Our strength for each 100 of the enemy's at which to seek a fight, and at which to cruise where he may be met.
const ATTACKING_ODDS: u32 = 125;
const CRUISING_ODDS: u32 = 100;
/// The least strength that goes looking for an enemy of whom it knows nothing.
const PATROL_STRENGTH: u32 = 150;
/// The days that a sortie may take, there and back.
const LONGEST_SORTIE: u32 = 21;
/// A patrol may cost one part in so many of the treasury.
const PATROL_PART: u32 = 8;
/// How many of the likeliest places have a voyage laid out to them.
const SHORTLIST: usize = 3;

/// Against the largest fleet that has just been seen at sea and that it can beat.
pub fn chase<'a>(admiralty: &Admiralty<'a>, flotilla: &ShipGroup) -> Option<Reckoning<'a>> {
    let is_prey = |report: &&FleetReport| {
        !report.in_port
            && admiralty.view.is_recent(report.day)
            && flotilla.strength() * 100 >= report.likely_strength() * ATTACKING_ODDS
            && admiralty
                .chart
                .points(flotilla.deep, flotilla.cell(), report.cell)
                .is_some_and(|points| points <= admiralty.chart.week)
    };
    let mut prey: Vec<_> = admiralty.chart.enemy_fleets().filter(is_prey).collect();
    prey.sort_by_key(|report| (Reverse(report.day), Reverse(report.likely_strength())));
    prey.into_iter().take(SHORTLIST).find_map(|report| sortie(admiralty, flotilla, report.cell))
}

/// There, a wait for as long as the week allows, and home.
fn sortie<'a>(admiralty: &Admiralty<'a>, flotilla: &ShipGroup, goal: Cell) -> Option<Reckoning<'a>> {
    let (chart, mut course) = (admiralty.chart, Reckoning::new(admiralty.chart, flotilla));
    if goal == flotilla.cell() && flotilla.is_in_port() {
        course.voyage.offshore = true;
    } else {
        let home = chart.points(flotilla.deep, goal, chart.haven(flotilla.deep, goal)?)?;
        let reserve = home.min(chart.week / 2) + u32::from(admiralty.view.theatre.rules.port_cost);
        course.sail(goal, reserve)?;
        course.linger(reserve);
        course.go_home()?;
    }
    (course.days() <= LONGEST_SORTIE && course.weeks_at_sea == 0 && can_cruise(admiralty, flotilla, &course))
        .then_some(course)
}

fn can_cruise<'a>(admiralty: &Admiralty<'a>, flotilla: &ShipGroup, course: &Reckoning) -> bool {
    flotilla.strength() * 100 >= admiralty.chart.danger(&course.stops) * CRUISING_ODDS
        && admiralty.is_prudent(flotilla, course)
}

/// To transports that wait for want of an escort.
pub fn fetch_a_convoy<'a>(admiralty: &Admiralty<'a>, flotilla: &ShipGroup) -> Option<Reckoning<'a>> {
    let makes_enough = |held: &&HeldBack| can_convoy(flotilla.strength() + held.strength, held.danger);
    admiralty.held_back.iter().filter(makes_enough).filter(|held| held.cell != flotilla.cell()).find_map(|held| {
        let mut course = Reckoning::new(admiralty.chart, flotilla);
        course.sail(held.cell, admiralty.view.theatre.rules.port_cost.into())?;
        (course.days() <= LONGEST_SORTIE && can_cruise(admiralty, flotilla, &course)).then_some(course)
    })
}

/// To a city on the water that our troops or our allies' are before. Every week on a hostile coast costs ships, so
/// it is not done in stormy weather, nor by more than one flotilla.
pub fn blockade<'a>(admiralty: &Admiralty<'a>, flotilla: &ShipGroup) -> Option<Reckoning<'a>> {
    let (view, map) = (admiralty.view, &admiralty.view.theatre.map);
    let is_beset = |&(town, cell): &(TownId, Cell)| {
        let is_before = |division: &Command| !division.is_afloat() && division.cell() == cell;
        let by_allies = view.city(town).and_then(|city| city.investment).map(|investment| investment.by);
        admiralty.survey.garrison_at(cell) > 0
            && !admiralty.spoken_for.contains(&cell)
            && (admiralty.chart.is_shelter(cell) || !admiralty.chart.is_stormy())
            && (view.divisions().any(is_before) || by_allies.is_some_and(|by| view.theatre.allied(view.side, by)))
    };
    let cities = map.cities().map(|(town, _)| (town, map[town].cell)).filter(|city| map.floats(city.1));
    let mut beset: Vec<Cell> = cities.filter(is_beset).map(|city| city.1).collect();
    beset.sort_by_key(|&cell| (cell != flotilla.cell(), Reverse(admiralty.survey.points(cell))));
    beset.into_iter().find_map(|city| {
        let mut course = Reckoning::new(admiralty.chart, flotilla);
        course.sail(city, 0)?;
        // The week before the walls, and one to get home in.
        course.weeks_out += 2;
        (course.days() <= LONGEST_SORTIE && can_cruise(admiralty, flotilla, &course)).then_some(course)
    })
}

/// Off an enemy's port: one that has ships in it, or else the one that has gone longest unseen.
pub fn patrol<'a>(admiralty: &Admiralty<'a>, flotilla: &ShipGroup) -> Option<Reckoning<'a>> {
    let (view, chart) = (admiralty.view, admiralty.chart);
    if flotilla.strength() < PATROL_STRENGTH || chart.is_stormy() || !flotilla.is_in_port() {
        return None;
    }
    let weigh = |(id, town): (TownId, &Town)| {
        let is_open = town.port && view.is_hostile(id) && !admiralty.spoken_for.contains(&town.cell);
        let points = is_open.then(|| chart.points(flotilla.deep, flotilla.cell(), town.cell)).flatten()?;
        let ships = chart.enemy_fleets().any(|report| report.cell.distance(town.cell) <= 2);
        let unseen = view.knowledge.looked[id.index()].map_or(LONGEST_SORTIE, |day| view.today.since(day));
        let interest = if ships { 4 * LONGEST_SORTIE } else { unseen.min(2 * LONGEST_SORTIE) };
        (interest > Day::WEEK).then(|| (Reverse(interest * 100 / (points + chart.week / 2)), town.cell, ships))
    };
    let mut ports: Vec<_> = view.theatre.map.towns().filter_map(weigh).collect();
    ports.sort();
    ports.into_iter().take(SHORTLIST).find_map(|(_, port, has_ships)| {
        let course = sortie(admiralty, flotilla, port)?;
        // A mere look is not worth a week's upkeep.
        let budget = if has_ships { admiralty.treasury / PATROL_PART } else { 0 };
        (course.weeks_out * flotilla.upkeep() <= budget).then_some(course)
    })
}
