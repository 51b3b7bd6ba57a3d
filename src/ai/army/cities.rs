//! What the computer's troops are told to do at a city: take it, garrison it, plunder it or sally from it.

use std::collections::{BTreeMap, BTreeSet};

use super::Situation;
use super::board::US;
use super::groups::Group;
use super::wargame::Errand;
use super::write::{Assignment, Journey, errands};
use crate::ai::estimate::siege::{Defences, city_order, garrison_order};
use crate::ai::estimate::strength::Force;
use crate::ai::orders::OrderWriter;
use crate::campaign::provisions::starves_at;
use crate::map::{Cell, TownId};
use crate::model::{CityOrder, Command, Order, TaskKind, Train};

/// The treasury is filled by raiding while it would buy fewer wagon trains than this.
const TRAINS_IN_HAND: u32 = 4;

/// A garrison on the only road to a goal would cut the line of those who passed it, so they go for that first if they can take it.
pub fn take_what_bars_the_way(situation: &Situation, assignments: &mut [Assignment]) {
    let (view, survey) = (situation.view, situation.survey);
    for (group, errand) in assignments.iter_mut().filter_map(|(group, task)| Some((group, task.as_mut()?))) {
        let can_be_taken = |town: &TownId| {
            let defences = Defences::of(survey, view.theatre.map[*town].cell);
            defences.weeks_to_take(&view.theatre.rules, Force::of(view, group.divisions.iter().copied())).is_some()
        };
        let route = situation.roads.route(group.town, errand.goal).unwrap_or_default();
        let mut towns = route.iter().map(|exit| exit.to).filter(|&town| town != errand.goal);
        if let Some(town) =
            towns.find(|&town| view.is_hostile(town) && view.garrison_in(town).is_some()).filter(can_be_taken)
        {
            *errand = Errand::new(town, TaskKind::Attack);
        }
    }
}

/// Troops that a garrison could sally on and beat halt a leg short of it.
pub fn keep_clear_of_sallies(situation: &Situation, assignments: &mut [Assignment]) {
    let (map, mut bound) = (&situation.view.theatre.map, BTreeMap::<TownId, u64>::new());
    for (group, errand) in errands(assignments) {
        *bound.entry(errand.goal).or_default() += u64::from(group.men());
    }
    for (group, errand) in assignments.iter_mut().filter_map(|(group, task)| Some((group, task.as_mut()?))) {
        if situation.view.is_hostile(errand.goal)
            && situation.survey.garrison_at(map[errand.goal].cell) > bound[&errand.goal]
        {
            let behind = situation.homes[US].towns_to(errand.goal).unwrap_or_default();
            let short = behind.iter().rev().nth(1).copied().unwrap_or(group.town);
            *errand = Errand::new(short, TaskKind::March);
        }
    }
}

/// For troops with no commander. `all` are the groups that have the same goal.
pub fn instruct(
    situation: &Situation,
    writer: &mut OrderWriter,
    group: &Group,
    errand: Errand<TownId>,
    all: &[&Group],
) {
    let (view, town) = (situation.view, errand.goal);
    if view.theatre.map[town].city.is_none() {
        return;
    }
    let divisions = || all.iter().flat_map(|group| group.divisions.iter().copied());
    let plunder = plunder(situation, group, town);
    writer.ensure(if view.is_hostile(town) {
        way_in(situation, town, divisions())
    } else {
        plunder.unwrap_or_default()
    });
    let is_safe = situation.survey.threat_to(view.theatre.map[town].cell) == 0;
    let shelters = errand.kind == TaskKind::Hold && situation.turn > 1 && !(is_safe && plunder.is_some());
    let is_inside = group.divisions[0].position.in_garrison && group.town == town;
    writer.order.inside = (shelters != is_inside).then_some(shelters);
}

/// In week turns. A commander would not storm regardless, nor plunder, nor dig before he has seen the walls, unless he were told.
pub fn for_a_corps(situation: &Situation, group: &Group, town: TownId) -> Option<CityOrder> {
    situation.view.theatre.map[town].city.filter(|_| situation.turn > 1)?;
    let way_in = situation.view.is_hostile(town).then(|| way_in(situation, town, group.divisions.iter().copied()));
    way_in.filter(|&order| order != CityOrder::AssaultWithCare).or_else(|| plunder(situation, group, town))
}

fn way_in<'a>(situation: &Situation, town: TownId, divisions: impl Iterator<Item = &'a Command> + Clone) -> CityOrder {
    let (view, cell) = (situation.view, situation.view.theatre.map[town].cell);
    let is_hungry = divisions.clone().any(|division| division.cell() == cell && starves_at(view, division, cell));
    city_order(situation.survey, cell, Force::of(view, divisions), is_hungry)
}

/// Troops that wait in a conquered city take its tax early if money is short, and loot it if it cannot be kept.
fn plunder(situation: &Situation, group: &Group, town: TownId) -> Option<CityOrder> {
    let (view, theatre) = (situation.view, &situation.view.theatre);
    let waits = group.town == town && view.is_friendly(town) && situation.turn > 1;
    let city = view.city(town).filter(|city| waits && !theatre.is_friend(view.side, city.home))?;
    let is_poor = view.standing.treasury < TRAINS_IN_HAND * theatre.rules.train_price(Train::Wagons);
    let is_lost = situation.survey.threat_to(theatre.map[town].cell) > 2 * u64::from(group.men());
    (is_poor && city.tax > city.seized).then_some(if is_lost { CityOrder::Loot } else { CityOrder::Raid })
}

pub fn garrison_orders(situation: &Situation, journeys: &[Journey]) -> Vec<Order> {
    let (view, survey) = (situation.view, situation.survey);
    let on_the_march = journeys.iter().filter(|journey| journey.way.days() > 0);
    let reliefs: BTreeSet<Cell> = on_the_march.map(|journey| journey.way.after(situation.turn)).collect();
    let order = |division: &Command| {
        let (cell, mut writer) = (division.cell(), OrderWriter::new(view, division, None));
        let garrison = Force::of(view, survey.divisions_within(cell, 0).filter(|other| other.position.in_garrison));
        writer.ensure(garrison_order(survey, cell, garrison, reliefs.contains(&cell)));
        writer.order
    };
    view.divisions()
        .filter(|division| division.position.in_garrison && !division.condition.routed())
        .map(order)
        .collect()
}
