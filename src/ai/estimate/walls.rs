//! What walls are worth.

use crate::game::View;
use crate::model::{Command, Day};

/// What men are worth behind so many tenths of a level of wall.
pub fn behind(view: &View, men: u64, walls: u16) -> u64 {
    men * u64::from(view.theatre.rules.walls_percent(walls)) / 100
}

/// It has been behind the same walls since the war began, and belongs to no army.
pub fn is_standing_garrison(division: &Command) -> bool {
    division.position.in_garrison && division.chain.superior.is_none() && division.position.since == Day(0)
}
