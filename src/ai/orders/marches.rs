//! The wording of a march.

use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::unit::Unit;
use crate::ai::estimate::ways::Way;
use crate::map::TownId;
use crate::model::{Command, Course, March, Theatre, Trek, TurnLength, Verb};

/// Sends a command on the march that is `wanted`, clear of the enemy. None if the orders that it has will do.
pub fn movement(roads: &Roads, unit: &Unit, wanted: March) -> Option<Verb> {
    let is_there = roads.view.town_of(unit.command) == Some(wanted.to);
    let will_do = |old: &March| old.speed == wanted.speed && (old.forced || !wanted.forced || !unit.can_force);
    if unit.pinned || unit.bound_for == wanted.to && unit.heading.map_or(is_there, will_do) {
        return None;
    }
    if is_there && unit.here == unit.now { Some(Verb::Hold) } else { afresh(roads, unit, wanted) }
}

/// A way round the enemy gets waypoints even when the goal is within reach, or R5 would march straight into him.
pub fn afresh(roads: &Roads, unit: &Unit, wanted: March) -> Option<Verb> {
    let (theatre, reach) = (&roads.view.theatre, roads.view.theatre.rules.reach());
    // R4 measures from where it is tonight.
    let (from, legs_on) = if unit.legs_on > reach { (unit.now, 0) } else { (unit.here, unit.legs_on) };
    let route = roads.route(from, wanted.to)?;
    let towns = std::iter::once(from).chain(route.iter().map(|exit| exit.to)).take(route.len());
    Some(by_way_of(theatre, towns.skip(reach - legs_on).step_by(reach).collect(), wanted))
}

pub fn along(theatre: &Theatre, way: &Way, speed: Option<u8>, priority: Option<u8>) -> Verb {
    match way.waypoints(theatre) {
        Some((via, end)) => by_way_of(theatre, via, March { speed, priority, ..March::to(end) }),
        None => Verb::Trek(Trek { priority, ..Trek::new(Course::Best(way.end())) }),
    }
}

/// In day turns an order names two towns, and the rest follow on (R4).
fn by_way_of(theatre: &Theatre, mut via: Vec<TownId>, march: March) -> Verb {
    via.push(march.to);
    let in_one_order = if theatre.calendar.turn == TurnLength::Week { via.len() } else { via.len().min(2) };
    let then = via.split_off(in_one_order);
    Verb::March(March { to: via.pop().unwrap_or(march.to), via, then, ..march })
}

/// In day turns, clear of the enemy. A way round him gets waypoints even within reach, or R5 would march straight into him.
pub fn by_road(roads: &Roads, command: &Command, goal: TownId) -> Option<Verb> {
    let (view, reach) = (roads.view, roads.view.theatre.rules.reach());
    let from = view.setting_out_from(command)?;
    if view.town_of(command) == Some(goal) && !command.orders.travels() && roads.letter_for(command).is_none() {
        return Some(Verb::Hold);
    }
    let route = roads.route(from, goal)?;
    let towns = std::iter::once(from).chain(route.iter().map(|exit| exit.to)).take(route.len());
    Some(by_way_of(&view.theatre, towns.skip(reach).step_by(reach).collect(), March::to(goal)))
}
