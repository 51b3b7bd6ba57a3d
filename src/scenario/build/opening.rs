//! Checks how the commands begin: when they arrive, where they stand, and their first orders.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::forces::listed;
use crate::map::Cell;
use crate::model::{Command, CommandId, Day, Order, SideId, Theatre, parse_date, sheet};
use crate::scenario::format::{self, Place, Scenario};
use crate::scenario::problem::{Problems, Spot};
use crate::text::count;

pub fn arrivals(
    source: &Scenario,
    theatre: &Theatre,
    commands: &[Command],
    commanders: &[CommandId],
    problems: &mut Problems,
) -> Vec<(CommandId, Day)> {
    let (calendar, mut days) = (theatre.calendar, BTreeMap::new());
    let knows_its_end = !["start", "last_turn"].into_iter().any(|field| problems.has_one_at(&Spot::top(field)));
    for (id, spot, date) in listed(source, theatre)
        .filter_map(|(id, spot, entry)| Some((id, spot.field("arrives"), entry.arrives.as_ref()?)))
    {
        match parse_date(date).map(|date| calendar.day_of(date).filter(|&day| day > Day(0))) {
            Err(cause) => problems.error(spot, cause),
            Ok(None) => problems.error(
                spot,
                format!("{date} is not after the start, {}. Give a later date, or none.", calendar.iso(Day(0))),
            ),
            Ok(Some(_)) if commanders.contains(&id) => problems.error(
                spot,
                "A side's commander must be there from the start. Remove the date, or name another commander.",
            ),
            Ok(Some(day)) => {
                if knows_its_end && day > calendar.last_day() {
                    problems.warn(
                        spot,
                        format!(
                            "It arrives after the campaign ends on {}. Give an earlier date.",
                            calendar.iso(calendar.last_day())
                        ),
                    );
                }
                days.insert(id, day);
            }
        }
    }
    let is_dated = |id, entry: &format::Command| entry.arrives.is_none() || days.contains_key(&id);
    for (id, spot, _) in listed(source, theatre).filter(|&(id, _, entry)| !days.is_empty() && is_dated(id, entry)) {
        if let Some(superior) =
            commands[id.index()].chain.superior.filter(|superior| days.get(superior) > days.get(&id))
        {
            let (name, over) = (theatre.command_name(id), theatre.command_name(superior));
            problems.error(
                spot.field("arrives"),
                format!(
                    "{name} would be on the map before its headquarters, {over}. Give it the same date or a later one."
                ),
            );
        }
    }
    days.into_iter().collect()
}

/// A garrison stands in a city of its side or an ally's, within the city's limit.
pub fn check_garrisons(
    source: &Scenario,
    theatre: &Theatre,
    commands: &[Command],
    owners: &[Option<SideId>],
    problems: &mut Problems,
) {
    let mut regiments = HashMap::new();
    for (id, spot, entry) in listed(source, theatre).filter(|(_, _, entry)| entry.garrison && !entry.kind.is_naval()) {
        let (command, spot) = (&commands[id.index()], spot.field("garrison"));
        let city = theatre
            .map
            .city_at(command.cell())
            .filter(|city| theatre.is_friend(command.identity.side, owners[city.index()]));
        let Some(city) = city else {
            problems.error(
                spot,
                format!(
                    "{} is not in a city of its side or an ally's. Move it to one, or take it out of garrison.",
                    entry.name
                ),
            );
            continue;
        };
        let inside: &mut usize = regiments.entry(city).or_default();
        *inside += if entry.arrives.is_none() { command.troops.regiments.len() } else { 0 };
        let limit = theatre.map[city].city.map_or(0, |city| city.garrison);
        if *inside > limit.into() {
            let name = theatre.town_name(city);
            problems.error(
                spot,
                format!(
                    "{name} has room for a garrison of {}, and this makes {inside}. Raise the city's \"garrison\".",
                    count(limit.into(), "regiment")
                ),
            );
        }
    }
}

/// Once for each hex in which enemies start together.
pub fn check_enemies_apart(source: &Scenario, theatre: &Theatre, commands: &[Command], problems: &mut Problems) {
    let (mut first_of_each_side, mut reported) = (HashMap::<Cell, Vec<&Command>>::new(), HashSet::new());
    for (id, spot, entry) in listed(source, theatre) {
        let (command, side) = (&commands[id.index()], commands[id.index()].identity.side);
        let is_placed = match entry.at {
            Place::Town(ref town) => theatre.map.town_named(town).is_some(),
            Place::Hex(col, row) => command.cell() == Cell::new(col, row),
        };
        if !is_placed || command.is_afloat() || entry.arrives.is_some() || entry.joins.is_some() {
            continue;
        }
        let here = first_of_each_side.entry(command.cell()).or_default();
        if let Some(enemy) = here.iter().find(|other| {
            theatre.relations.at_war(side, other.identity.side) && !other.position.in_garrison && !entry.garrison
        }) && reported.insert(command.cell())
        {
            let (place, enemy) = (theatre.map.place_name(command.cell()), theatre.command_name(enemy.id()));
            let message =
                format!("It starts at {place} with the enemy's {enemy}. Move one, unless they should meet at once.");
            problems.warn(spot.field("at"), message);
        }
        if here.iter().all(|other| other.identity.side != side) {
            here.push(command);
        }
    }
}

/// A headquarters' order comes before its subordinates', so that their own win.
pub fn starting_orders(source: &Scenario, theatre: &Theatre, problems: &mut Problems) -> Vec<Order> {
    let written = listed(source, theatre).filter(|(_, _, entry)| !entry.orders.trim().is_empty());
    let read = |(id, spot, entry): (CommandId, Spot, &format::Command)| {
        if problems.are_many() {
            return None;
        }
        let order =
            sheet::read_order(theatre, id, &entry.orders).map_err(|cause| problems.error(spot.field("orders"), cause));
        Some((entry.kind.is_a_force(), entry.under.is_some(), order.ok()?))
    };
    let mut orders: Vec<_> = written.filter_map(read).collect();
    orders.sort_by_key(|&(division, subordinate, _)| (division, subordinate));
    orders.into_iter().map(|ranked| ranked.2).collect()
}
