//! Lines of communications: the towns at which an enemy's could be cut, and those at which he has cut ours.

use std::collections::BTreeMap;

use super::stakes::Stakes;
use crate::ai::estimate::survey::Survey;
use crate::map::{Cell, TownId};
use crate::model::{ChainOfCommand, Command, Weight};

/// In 1,000 of an army's men: what a week with its line cut is worth, and what having its last road barred is.
const CUT: i64 = 12;
const BARRED: i64 = 25;
/// The largest armies that are looked at.
const ARMIES: usize = 2;

/// What it is worth to have troops in each such hex.
pub fn posts(survey: &Survey, stakes: &Stakes, divisions: &[&Command]) -> BTreeMap<Cell, i64> {
    let mut posts = BTreeMap::new();
    if !stakes.is_last_week() {
        for (cell, worth) in behind_the_enemy(survey, stakes).chain(across_our_lines(survey, stakes, divisions)) {
            *posts.entry(cell).or_default() += worth;
        }
    }
    posts
}

/// Only an army that is before our walls or our troops will still be there to be cut off.
fn behind_the_enemy(survey: &Survey, stakes: &Stakes) -> impl Iterator<Item = (Cell, i64)> {
    let (view, theatre, map) = (survey.view, &survey.view.theatre, &survey.view.theatre.map);
    let mut armies: Vec<_> = survey.sightings.iter().map(|(&cell, &(men, _))| (men as i64, cell)).collect();
    armies.retain(|&(_, cell)| view.divisions().any(|division| division.cell() == cell));
    armies.sort();
    armies.into_iter().rev().take(ARMIES).filter_map(move |(men, cell)| {
        let town = map.town_at(cell)?;
        let is_his_base = |other: TownId| other != town && view.is_hostile(other) && map[other].city.is_some();
        let behind = map.route_to_nearest(town, theatre.rules.longest_line.into(), is_his_base, |_| true)?.first()?.to;
        let barred = if map.exits(town).len() <= 2 { stakes.weighed(Weight::Flanks, BARRED) } else { 0 };
        Some((map[behind].cell, stakes.enemy(men) * (stakes.weighed(Weight::Communications, CUT) + barred) / 1000))
    })
}

fn across_our_lines(survey: &Survey, stakes: &Stakes, divisions: &[&Command]) -> impl Iterator<Item = (Cell, i64)> {
    let (view, theatre, map) = (survey.view, &survey.view.theatre, &survey.view.theatre.map);
    let mut lines = BTreeMap::<(TownId, TownId), i64>::new();
    for division in divisions.iter().filter(|_| !survey.sightings.is_empty()) {
        if let Some(ends) = view.town_of(division).zip(view.centre(division.id())) {
            *lines.entry(ends).or_default() += i64::from(division.troops.men());
        }
    }
    lines.into_iter().filter_map(move |((town, centre), men)| {
        let road = |open: &dyn Fn(TownId) -> bool| {
            map.route_to_nearest(town, theatre.rules.longest_line.into(), |end| end == centre, open)
        };
        let is_held = |town: TownId| survey.field_at(map[town].cell) > 0;
        let cut = road(&|_| true)?.iter().map(|exit| exit.to).find(|&town| is_held(town))?;
        let worth = stakes.own(men) * stakes.weighed(Weight::Communications, CUT) / 1000;
        road(&|town| !is_held(town)).is_none().then_some((map[cut].cell, worth))
    })
}
