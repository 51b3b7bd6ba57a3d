//! Where the headquarters ride.

use std::collections::BTreeMap;

use super::approach::Goals;
use crate::game::View;
use crate::map::TownId;
use crate::model::{ChainOfCommand, Command};

/// A headquarters marches with the largest body of its divisions, or rides to catch it up. Gives the town and speed.
pub fn follow_troops(view: &View, goals: &Goals, headquarters: &Command) -> Option<(TownId, u8)> {
    let mut bodies = BTreeMap::<(TownId, TownId), u64>::new();
    for division in view.everything_under(headquarters.id()).into_iter().filter_map(|id| view.command(id)) {
        if let Some((goal, at)) =
            goals.get(&division.id()).and_then(|goal| Some((goal, view.setting_out_from(division)?)))
        {
            *bodies.entry((at, goal.town)).or_default() += u64::from(division.troops.men());
        }
    }
    let here = view.town_of(headquarters);
    let ((at, goal), _) = bodies.into_iter().max_by_key(|&((at, _), men)| (men, Some(at) == here))?;
    Some(if here == Some(at) { (goal, 1) } else { (at, view.theatre.rules.headquarters_top_speed.get()) })
}
