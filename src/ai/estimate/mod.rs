//! What the computer reckons from a view: the enemy, strength, odds and delay. Every level asks here, and the figures
//! come from the scenario's rules.

pub mod aims;
pub mod enemy;
pub mod odds;
pub mod roads;
pub mod siege;
pub mod strength;
pub mod survey;
pub mod unit;
pub mod walls;
pub mod ways;

use crate::game::View;

/// Whether the side and its allies have a better score than any other.
pub fn is_ahead(view: &View) -> bool {
    let best = |allied| {
        let sides = view.theatre.side_ids().filter(|&side| view.theatre.allied(view.side, side) == allied);
        sides.map(|side| view.score(side).total()).max()
    };
    best(true) > best(false)
}

pub fn days_left(view: &View) -> u32 {
    view.theatre.calendar.last_day().since(view.today)
}
