//! Movement from hex to hex (M1 to M4): the orders for it, and what a step costs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Theatre, TurnLength};
use crate::map::Cell;

/// An order to move by the hex, where a march goes by the leg.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trek {
    pub course: Course,
    /// Every step is a forced one.
    pub forced: bool,
    pub all: bool,
    pub priority: Option<u8>,
}

/// M3.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Course {
    Steps(Vec<Step>),
    Straight(Cell),
    Best(Cell),
}

impl Trek {
    pub fn new(course: Course) -> Self {
        Self { course, forced: false, all: false, priority: None }
    }

    pub fn goal(&self, from: Cell) -> Cell {
        self.course.goal(from)
    }
}

impl Course {
    /// Where it would end, were nothing in the way.
    pub fn goal(&self, from: Cell) -> Cell {
        match self {
            Self::Steps(steps) => Step::hexes(steps, from).last().copied().unwrap_or(from),
            Self::Straight(goal) | Self::Best(goal) => *goal,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Wait,
    /// `direction` runs from 1, north, clockwise to 6.
    Go {
        direction: u8,
        forced: bool,
    },
}

impl Step {
    /// None unless the hexes are neighbours.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let index = from.around().iter().position(|&next| next == Some(to))?;
        Some(Self::Go { direction: index as u8 + 1, forced: false })
    }

    /// None beyond the map's top or left edge.
    pub fn taken_from(self, cell: Cell) -> Option<Cell> {
        match self {
            Self::Wait => Some(cell),
            Self::Go { direction, .. } => *cell.around().get(usize::from(direction).checked_sub(1)?)?,
        }
    }

    /// The hex after each step, as far as there is one.
    pub fn hexes(steps: &[Self], from: Cell) -> Vec<Cell> {
        steps.iter().scan(from, |here, step| step.taken_from(*here).inspect(|next| *here = *next)).collect()
    }

    pub fn is_forced(self) -> bool {
        matches!(self, Self::Go { forced: true, .. })
    }

    /// "6 5 F3 0", with or without the spaces.
    pub fn read_all(text: &str) -> Result<Vec<Self>, String> {
        let (mut steps, mut letters) = (Vec::new(), text.chars().filter(|letter| !letter.is_whitespace()));
        while let Some(first) = letters.next() {
            let forced = first.eq_ignore_ascii_case(&'F');
            let digit = if forced { letters.next() } else { Some(first) };
            steps.push(match digit {
                Some('0') if !forced => Self::Wait,
                Some(digit @ '1'..='6') => Self::Go { direction: digit as u8 - b'0', forced },
                _ => {
                    let written = String::from_iter(forced.then_some(first).into_iter().chain(digit));
                    return Err(format!(
                        "\"{written}\" is not a step. Write 1 to 6, clockwise from north; 0 to wait a day; or F3 to force a step."
                    ));
                }
            });
        }
        Ok(steps)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wait => write!(f, "0"),
            Self::Go { direction, forced } => write!(f, "{}{direction}", if *forced { "F" } else { "" }),
        }
    }
}

/// Which costs of M2 troops pay, the dearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Gait {
    Horse,
    Camel,
    Foot,
}

/// How a command crosses country. The least of several is that of the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Going {
    /// Hexes of clear ground a week, before the map's scale.
    pub allowance: u32,
    pub gait: Gait,
}

/// What a step's cost depends on besides the ground.
#[derive(Clone, Copy)]
pub struct Footing {
    pub gait: Gait,
    /// It has a place on a road that joins the two hexes.
    pub by_road: bool,
    /// The city it enters, if there is one, is its side's or an ally's.
    pub welcome: bool,
}

impl Theatre {
    /// M2: half points to step from one hex into the next, or None if that is barred.
    pub fn step_cost(&self, footing: Footing, from: Cell, to: Cell) -> Option<u32> {
        let (map, rules) = (&self.map, &self.rules);
        let costs = match footing.gait {
            Gait::Foot => &rules.foot_costs,
            Gait::Horse => &rules.horse_costs,
            Gait::Camel => &rules.camel_costs,
        };
        let river = map.river_at(to).filter(|_| !footing.by_road && map.river_at(from).is_none());
        if !map.is_land(to) || river.is_some_and(|river| !river.fordable) && self.calendar.turn == TurnLength::Day {
            return None;
        }
        let ground = || costs.get(&map.terrain(to))?.half_points();
        let cost = match map.city_at(to) {
            Some(_) if footing.welcome => rules.own_city_cost,
            Some(_) => rules.other_city_cost,
            None if footing.by_road => rules.road_cost,
            None if river.is_some() => ground()?.max(rules.river_cost),
            None => ground()?,
        };
        Some(cost.get().into())
    }

    /// The same for laying out a route: supposing that every road has room.
    pub fn hoped_cost(&self, gait: Gait, welcome: bool, from: Cell, to: Cell) -> Option<u32> {
        self.step_cost(Footing { gait, by_road: !self.map.legs_along(from, to).is_empty(), welcome }, from, to)
    }
}
