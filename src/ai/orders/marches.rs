//! The wording of a march.

use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::ways::Way;
use crate::map::{Cell, TownId};
use crate::model::{Command, Course, March, Theatre, Trek, TurnLength, Verb};

pub fn along(theatre: &Theatre, way: &Way) -> Verb {
    way.waypoints(theatre)
        .map_or_else(|| across_country(way.end()), |(via, end)| by_way_of(theatre, via, March::to(end)))
}

fn across_country(goal: Cell) -> Verb {
    Verb::Trek(Trek::new(Course::Best(goal)))
}

/// In day turns an order names two towns, and the rest follow on (R4).
fn by_way_of(theatre: &Theatre, mut via: Vec<TownId>, march: March) -> Verb {
    via.push(march.to);
    let in_one_order = if theatre.calendar.turn == TurnLength::Week { via.len() } else { via.len().min(2) };
    let then = via.split_off(in_one_order);
    Verb::March(March { to: via.pop().unwrap_or(march.to), via, then, ..march })
}

/// In day turns, clear of the enemy. A way round him gets waypoints even within reach, or R5 would march straight into him.
pub fn by_road(roads: &Roads, command: &Command, goal: TownId) -> Verb {
    let (view, reach) = (roads.view, roads.view.theatre.rules.reach());
    if view.town_of(command) == Some(goal) && !command.orders.travels() && roads.letter_for(command).is_none() {
        return Verb::Hold;
    }
    let Some((from, route)) = view.setting_out_from(command).and_then(|from| Some((from, roads.route(from, goal)?)))
    else {
        return across_country(view.theatre.map[goal].cell);
    };
    let towns = std::iter::once(from).chain(route.iter().map(|exit| exit.to)).take(route.len());
    by_way_of(&view.theatre, towns.skip(reach).step_by(reach).collect(), March::to(goal))
}
