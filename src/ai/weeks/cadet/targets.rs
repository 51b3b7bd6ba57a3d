//! What is worth marching against.

use std::collections::BTreeMap;

use crate::ai::estimate::aims;
use crate::ai::estimate::survey::Survey;
use crate::map::{Cell, Nearby};
use crate::model::Draws;

/// A point that changes hands counts twice, for one side and against the other.
const POINT: u64 = 200;
/// For a city that scores nothing, but has stores and is a base.
const CITY_WORTH: u64 = 60;
/// The share in 100 of a beaten enemy's men that counts as gain.
const EXPECTED_TOLL: u64 = 60;
/// Days after which an army is no longer where it was seen.
const COLD_TRAIL: u32 = 3;
/// How far in 100 the turn's whim moves a worth either way.
const WORTH_WHIM: u64 = 10;

#[derive(Clone, Copy)]
pub struct Prize {
    pub cell: Cell,
    /// In hundredths of a victory point.
    pub worth: u64,
}

pub fn list(survey: &Survey, dice: &mut Draws) -> Vec<Prize> {
    let (view, theatre) = (survey.view, &survey.view.theatre);
    let mut worths = BTreeMap::<Cell, u64>::new();
    for (id, town) in theatre.map.towns().filter(|&(id, _)| view.is_hostile(id) || view.owner(id).is_none()) {
        let worth = u64::from(aims::town_worth(view, id)) * POINT + town.city.map_or(0, |_| CITY_WORTH);
        worths.extend((worth > 0).then_some((town.cell, worth)));
    }
    let ours = theatre.objectives.iter().filter(|objective| view.is_friendly(objective.town));
    let ours = Nearby::new(&theatre.map, ours.map(|objective| (theatre.map[objective.town].cell, objective.points)));
    for (&cell, &(men, _)) in survey.sightings.iter().filter(|seen| seen.1.1 <= COLD_TRAIL) {
        // Beating an army saves the place that it besieges, and helps one that it is nearing.
        let at_stake = |(at, points): (Cell, u32)| u64::from(points) * POINT / if at == cell { 1 } else { 4 };
        let saved = ours.within(cell, survey.weeks_march() / 2).map(at_stake).max().unwrap_or(0);
        let base = theatre.map.city_at(cell).filter(|&city| view.is_friendly(city)).map_or(0, |_| CITY_WORTH);
        let bloodshed = men * EXPECTED_TOLL / u64::from(theatre.rules.men_per_point.get());
        *worths.entry(cell).or_default() += saved + base + bloodshed;
    }
    let mut whim = |worth: u64| worth * (100 - WORTH_WHIM + dice.below(2 * WORTH_WHIM as usize) as u64) / 100;
    worths.into_iter().map(|(cell, worth)| Prize { cell, worth: whim(worth) }).collect()
}
