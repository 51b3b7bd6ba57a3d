//! Marches to a far town, laid out so that they keep the rule of three (R4).

use super::View;
use crate::map::TownId;
use crate::model::{Command, March, TurnLength};

/// A march to any town that keeps the rule of three: with a waypoint if it needs one, and follow-on orders beyond
/// that. If no road leads there it is the plain march, for the check to refuse.
pub fn itinerary(view: &View, command: &Command, goal: TownId, avoid: &[TownId]) -> March {
    march_by(view, command, goal, avoid, |town| !view.enemy_in(town))
}

/// The same for troops that would rather fight than go round.
pub fn itinerary_through_the_enemy(view: &View, command: &Command, goal: TownId, avoid: &[TownId]) -> March {
    march_by(view, command, goal, avoid, |_| true)
}

fn march_by(view: &View, command: &Command, goal: TownId, avoid: &[TownId], safe: impl Fn(TownId) -> bool) -> March {
    let (map, reach) = (&view.theatre.map, view.theatre.rules.reach());
    let plain = March { avoid: avoid.to_vec(), ..March::to(goal) };
    let open = |town| safe(town) && !avoid.contains(&town);
    let far = view.setting_out_from(command).filter(|&from| !map.is_within(from, goal, reach));
    let Some(route) = far.and_then(|from| map.route_preferring(from, goal, open)) else { return plain };
    let mut stops: Vec<TownId> = route.chunks(reach).filter_map(|stage| stage.last()).map(|exit| exit.to).collect();
    let in_one_order = if view.theatre.calendar.turn == TurnLength::Week { stops.len() } else { 2 };
    let then = stops.split_off(in_one_order);
    let to = stops.pop().unwrap_or(goal);
    March { to, via: stops, then, ..plain }
}
