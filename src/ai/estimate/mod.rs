//! What the computer reckons from a view: the enemy, strength, odds and delay. Every level asks here, and the figures
//! come from the scenario's rules.

pub mod aims;
pub mod enemy;
pub mod odds;
pub mod roads;
pub mod siege;
pub mod strength;
pub mod survey;
pub mod walls;
pub mod ways;

use crate::game::View;

/// The score of the side and its allies, less the best of any other.
pub fn lead(view: &View) -> i64 {
    let best_rival = view.theatre.rivals(view.side).map(|side| view.score(side).total()).max();
    view.score(view.side).total() as i64 - best_rival.unwrap_or(0) as i64
}

pub fn is_ahead(view: &View) -> bool {
    lead(view) > 0
}

pub fn days_left(view: &View) -> u32 {
    view.theatre.calendar.last_day().since(view.today)
}
