//! Checks a side's doctrine for the computer.

use super::town;
use crate::map::Map;
use crate::model::{Calendar, Day, Doctrine, Goal, Options, Weight, parse_date};
use crate::scenario::format;
use crate::scenario::problem::{Problems, Spot};

pub fn build(
    source: &format::Doctrine,
    map: &Map,
    calendar: Calendar,
    spot: Spot,
    problems: &mut Problems,
) -> Doctrine {
    for (weight, &percent) in &source.weights {
        let what = format!("The weight of {}", weight.name());
        problems.within(spot.field("weights"), &what, percent, 0..=Weight::MOST.into());
    }
    let goal = |(index, goal): (usize, &format::Goal)| {
        let spot = spot.field("goals").item(index);
        let until = goal.until.as_ref().and_then(|date| last_day(date, calendar, spot.field("until"), problems));
        Some(Goal { town: town(map, &goal.town, spot.field("town"), problems)?, points: goal.points.into(), until })
    };
    Doctrine::new(source.weights.clone(), source.goals.iter().enumerate().filter_map(goal).collect())
}

fn last_day(date: &str, calendar: Calendar, spot: Spot, problems: &mut Problems) -> Option<Day> {
    let parsed = parse_date(date).map_err(|cause| problems.error(spot.clone(), cause)).ok()?;
    let day = calendar.day_of(parsed).filter(|&day| day > Day(0));
    if day.is_none() {
        let start = calendar.iso(Day(0));
        problems.error(spot, format!("{date} is not after the start, {start}. Give a later date, or none."));
    }
    day
}
