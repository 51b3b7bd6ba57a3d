//! Marches to a far town, laid out so that they keep the rule of three (R4).

use super::View;
use crate::map::{Exit, TownId};
use crate::model::{Command, March, TurnLength};

/// A march to any town that keeps the rule of three: with a waypoint if it needs one, and follow-on orders beyond
/// that. If no road leads there it is the plain march, for the check to refuse.
pub fn itinerary(view: &View, command: &Command, goal: TownId, avoid: &[TownId]) -> March {
    march_by(view, command, goal, avoid, |town| !view.enemy_in(town))
}

/// The same for troops that would rather fight than go round. They too go round a garrison, which offers no battle.
pub fn itinerary_through_the_enemy(view: &View, command: &Command, goal: TownId, avoid: &[TownId]) -> March {
    march_by(view, command, goal, avoid, |_| true)
}

fn march_by(view: &View, command: &Command, goal: TownId, avoid: &[TownId], safe: impl Fn(TownId) -> bool) -> March {
    itinerary_along(view, command, goal, avoid, |from| {
        let neutral = view.knowledge.board.neutral_towns(&view.theatre, view.side, [from, goal]);
        view.theatre
            .map
            .route_preferring(from, goal, |town| safe(town) && !avoid.contains(&town) && !neutral.contains(&town))
    })
}

/// The same for a caller that has its own way of finding the route from a town to a goal beyond reach.
pub fn itinerary_along(
    view: &View,
    command: &Command,
    goal: TownId,
    avoid: &[TownId],
    far_route: impl FnOnce(TownId) -> Option<Vec<Exit>>,
) -> March {
    let (map, reach) = (&view.theatre.map, view.theatre.rules.reach());
    let plain = March { avoid: avoid.to_vec(), ..March::to(goal) };
    let Some(from) = view.setting_out_from(command) else { return plain };
    let shortest = map.route_to_nearest(from, reach, |town| town == goal, |_| true);
    let Some(route) = shortest.or_else(|| far_route(from)) else { return plain };
    let open = |town| !view.enemy_in(town) && !avoid.contains(&town);
    let route = way_round_garrisons(view, from, &route, open).unwrap_or(route);
    if route.len() <= reach {
        return plain;
    }
    let mut stops: Vec<TownId> = route.chunks(reach).filter_map(|stage| stage.last()).map(|exit| exit.to).collect();
    let in_one_order = if view.theatre.calendar.turn == TurnLength::Week { stops.len() } else { 2 };
    let then = stops.split_off(in_one_order);
    let to = stops.pop().unwrap_or(goal);
    March { to, via: stops, then, ..plain }
}

/// For a route that a known garrison would halt: another that is at most one order's reach longer.
fn way_round_garrisons(view: &View, from: TownId, route: &[Exit], open: impl Fn(TownId) -> bool) -> Option<Vec<Exit>> {
    let (goal, passed) = route.split_last()?;
    let is_barred = |town| view.garrison_in(town).is_some();
    passed.iter().find(|exit| is_barred(exit.to))?;
    let most = route.len() + view.theatre.rules.reach();
    view.theatre.map.route_to_nearest(from, most, |town| town == goal.to, |town| open(town) && !is_barred(town))
}
