//! Checks a side's doctrine for the computer.

use super::{day_of, town};
use crate::map::Map;
use crate::model::{Calendar, Doctrine, Goal, Options, Weight};
use crate::scenario::format;
use crate::scenario::problem::{Problems, Spot};

pub fn build(entry: &format::Doctrine, map: &Map, calendar: Calendar, spot: Spot, problems: &mut Problems) -> Doctrine {
    for (weight, &percent) in &entry.weights {
        let what = format!("The weight of {}", weight.name());
        problems.within(spot.field("weights"), &what, percent, 0..=Weight::MOST.into());
    }
    let goal = |(index, goal): (usize, &format::Goal)| {
        let spot = spot.field("goals").item(index);
        let until = goal.until.as_ref().and_then(|date| day_of(date, calendar, spot.field("until"), problems));
        Some(Goal { town: town(map, &goal.town, spot.field("town"), problems)?, points: goal.points.into(), until })
    };
    Doctrine::new(entry.weights.clone(), entry.goals.iter().enumerate().filter_map(goal).collect())
}
