//! M5: regiments leave and join divisions, and move strategically.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::forces::{Hierarchy, Writer};
use super::garrison::has_room;
use super::reinforcements::{Expected, Reinforcement};
use super::state::{Log, Owners};
use crate::map::TownId;
use crate::model::{
    Command, CommandId, CourierNews, Day, Identity, Letter, News, Obstacle, Task, Theatre, Troops, Undertaking, Verb,
};

/// Any order to a regiment takes it out of its division, as soon as regiments may change command.
pub fn detach(mut forces: Writer<Hierarchy>, mut log: Log) {
    let today = log.today();
    for id in forces.ids() {
        let unit = forces.get_mut(id);
        if !unit.condition.may_transfer(today) {
            continue;
        }
        let is_due = |letter: &mut Letter| letter.order.command != id && letter.order.is_due(today);
        let mut post = BTreeMap::<CommandId, Vec<Letter>>::new();
        for letter in unit.orders.in_tray.extract_if(.., is_due) {
            post.entry(letter.order.command).or_default().push(letter);
        }
        for (regiment, mut letters) in post {
            // Letters for a later day go with it.
            letters.extend(forces.get_mut(id).orders.in_tray.extract_if(.., |letter| letter.order.command == regiment));
            release(&mut forces, &mut log, id, regiment, letters);
        }
    }
}

fn release(forces: &mut Writer<Hierarchy>, log: &mut Log, division: CommandId, id: CommandId, letters: Vec<Letter>) {
    let at = forces.cell_of(division);
    let is_here = |other| forces.find(other).is_some_and(|other| other.position.cell == at);
    let joins_here = |letter: &Letter| matches!(letter.order.verb, Verb::Join(other) if is_here(other));
    let is_due = |letter: &&Letter| letter.order.is_due(log.today());
    let is_transfer = letters.iter().rfind(is_due).is_some_and(joins_here);
    let unit = forces.get(division);
    let identity = Identity { id, ..*unit.identity };
    if unit.troops.regiments.len() == 1 && unit.troops.regiment(id).is_some() {
        return log.news(identity, at, News::Undone { what: Undertaking::Transfer, why: Obstacle::LastRegiment });
    }
    let Some(regiment) = forces.troops_mut(division).release(id) else {
        return log.news(identity, at, News::Courier(CourierNews::RecipientLost));
    };
    let unit = forces.get(division);
    let mut scout = Command::detached(regiment, identity.side, unit.position);
    scout.orders.in_tray = letters;
    scout.condition.last_assault = unit.condition.last_assault;
    if !is_transfer {
        log.news(identity, at, News::Detached { from: division });
    }
    forces.add(scout);
}

#[derive(SystemParam)]
pub struct Transfers<'w, 's> {
    forces: Writer<'w, 's, Hierarchy>,
    owners: Res<'w, Owners>,
    expected: ResMut<'w, Expected>,
    log: Log<'w>,
}

pub fn join_or_set_out(mut transfers: Transfers) {
    for id in transfers.forces.ids() {
        let (what, done) = match transfers.forces.get(id).orders.task {
            Task::Join(division) => (Undertaking::Transfer, join(&mut transfers, id, division)),
            Task::Send(city) => (Undertaking::StrategicMove, set_out(&mut transfers, id, city)),
            _ => continue,
        };
        if let Err(why) = done {
            let unit = transfers.forces.get_mut(id);
            unit.orders.task = Task::Hold;
            transfers.log.news(*unit.identity, unit.position.cell, News::Undone { what, why });
        }
    }
}

/// Does nothing until the two are together on a day when regiments may change command.
fn join(Transfers { forces, log, .. }: &mut Transfers, id: CommandId, division: CommandId) -> Result<(), Obstacle> {
    let (scout, host) = (forces.get(id), forces.find(division).ok_or(Obstacle::NobodyToJoin)?);
    let (identity, at, today) = (*scout.identity, scout.position.cell, log.today());
    let may_transfer = host.condition.may_transfer(today) || scout.condition.may_transfer(today);
    if host.position.cell != at || host.position.aboard.is_some() || !may_transfer {
        return Ok(());
    }
    if host.troops.regiments.len() >= Troops::MOST_REGIMENTS {
        return Err(Obstacle::TooManyRegiments);
    }
    let walls = forces.town_of(id).filter(|_| host.position.in_garrison && !scout.position.in_garrison);
    if let Some(city) = walls.filter(|&city| !has_room(forces, city, 1)) {
        return Err(Obstacle::GarrisonFull(city));
    }
    let (regiments, letters) = (scout.troops.regiments.clone(), scout.orders.in_tray.clone());
    regiments.into_iter().for_each(|regiment| forces.troops_mut(division).take_in(regiment));
    forces.get_mut(division).orders.in_tray.extend(letters);
    forces.remove(id);
    log.news(identity, at, News::Joined(division));
    Ok(())
}

fn set_out(transfers: &mut Transfers, id: CommandId, to: TownId) -> Result<(), Obstacle> {
    let Transfers { forces, owners, expected, log } = transfers;
    let (theatre, unit) = (forces.theatre(), forces.get(id));
    let (identity, cell, goal) = (*unit.identity, unit.position.cell, theatre.map[to].cell);
    let from = theatre.map.city_at(cell).ok_or(Obstacle::NotInACity)?;
    if let Some(&lost) = [from, to].iter().find(|&&city| !theatre.is_friend(identity.side, owners.of(city))) {
        return Err(Obstacle::NotOurCity(lost));
    }
    if forces.pinned(id) {
        return Err(Obstacle::Invested(from));
    }
    let on_the_way = expected.coming.iter().filter(|coming| coming.is_sent_to(goal)).count();
    if !has_room(forces, to, on_the_way + 1) {
        return Err(Obstacle::GarrisonFull(to));
    }
    // The day it leaves is the first of its journey.
    let day = log.today().plus(travel_days(theatre, unit.troops, cell.distance(goal)) - 1);
    let mut command = Command::new(identity, unit.troops.clone(), goal);
    command.chain.leader = unit.chain.leader.clone();
    command.orders.in_tray = unit.orders.in_tray.clone();
    command.orders.task = Task::Hold;
    command.orders.serial = unit.orders.serial;
    command.position.in_garrison = true;
    let place = expected.coming.partition_point(|coming| (coming.day, coming.command.id()) < (day, id));
    expected.coming.insert(place, Reinforcement { day, command, order: None });
    forces.remove(id);
    log.news(identity, cell, News::SetOut { to, arrives: day });
    Ok(())
}

/// As the crow flies, at the cost of a road.
pub fn travel_days(theatre: &Theatre, troops: &Troops, hexes: u32) -> u32 {
    let half_points_a_week = 2 * troops.going(&theatre.rules).allowance * theatre.hexes_per_leg;
    (hexes * u32::from(theatre.rules.road_cost.get()) * Day::WEEK).div_ceil(half_points_a_week.max(1)).max(1)
}
