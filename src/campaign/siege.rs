//! Which city orders are being carried out (C1), and a week of siege or blockade (C3).

use bevy_ecs::prelude::*;

use super::casualties::Casualties;
use super::forces::{Forces, Status, Writer};
use super::garrison::HeldCity;
use super::state::{Cities, Log, Owners, TheatreRes};
use crate::map::Cell;
use crate::model::{
    Audience, ChainOfCommand, CityEffect, CityNews, CityOrder, CityState, CommandId, Day, Happening, Investment,
    Leader, Need, about_average,
};

/// Each evening, the divisions at a city take up their city orders if they can.
pub fn invest(mut forces: Writer<Status>, owners: Res<Owners>, mut cities: ResMut<Cities>, mut log: Log) {
    for (&town, city) in &mut cities.by_town {
        let cell = forces.theatre().map[town].cell;
        let present: Vec<CommandId> = forces.divisions_at(cell).map(|unit| unit.id).collect();
        let mut acting = free_to_act(&forces, cell);
        let held_city = HeldCity::at(&forces, town);
        acting.retain(|&id| {
            let order = forces.instruction::<CityOrder>(id);
            let is_friend = |owner| forces.theatre().is_friend(forces.side_of(id), owner);
            let conquered = is_friend(owners.of(town)) && !is_friend(city.home);
            let before_the_walls = held_city.as_ref().is_some_and(|held| held.outside.binary_search(&id).is_ok());
            order != CityOrder::StayReady && (before_the_walls || conquered && order.plunders())
        });
        match &held_city {
            Some(held_city) => shut_in(&forces, held_city, city, &mut acting, &mut log),
            None => {
                city.investment = None;
                city.unmet = None;
            }
        }
        acting.sort();
        for id in present {
            let order = acting.binary_search(&id).is_ok().then(|| forces.instruction::<CityOrder>(id));
            forces.get_mut(id).condition.at_city = order;
        }
    }
}

/// The divisions that are in the field, staying the night, and with no enemy in the field who is.
fn free_to_act(forces: &Forces, cell: Cell) -> Vec<CommandId> {
    let staying = || forces.in_the_field_at(cell).filter(|unit| forces.get(unit.id).today.leaving.is_none());
    let sides: Audience = staying().map(|unit| unit.side).collect();
    let is_opposed =
        |side| forces.theatre().side_ids().any(|other| sides.includes(other) && forces.at_war(side, other));
    let is_fit = |id| !forces.get(id).position.in_garrison && !forces.get(id).condition.routed();
    staying().filter(|unit| !is_opposed(unit.side) && is_fit(unit.id)).map(|unit| unit.id).collect()
}

/// With those of the fleets that besiege the place too.
fn guns(forces: &Forces, divisions: &[CommandId]) -> u32 {
    let afloat = divisions.first().map_or(0, |&id| forces.engines_afloat(forces.cell_of(id)));
    afloat + divisions.iter().map(|&id| forces.get(id).troops.siege(&forces.theatre().rules)).sum::<u32>()
}

/// P1: the best siege rating with some divisions or their superiors in the hex.
pub fn siegecraft(forces: &Forces, divisions: &[CommandId]) -> u8 {
    let with = |&id: &CommandId| forces.upward(id).filter(move |&above| forces.cell_of(above) == forces.cell_of(id));
    divisions.iter().flat_map(with).map(|id| forces.get(id).chain.siege()).max().unwrap_or(Leader::AVERAGE)
}

/// Strikes from `acting` those whose siege or blockade lacks something, and tells of any change.
fn shut_in(forces: &Forces, held_city: &HeldCity, city: &mut CityState, acting: &mut Vec<CommandId>, log: &mut Log) {
    let theatre = forces.theatre();
    let mut investing: Vec<CommandId> =
        acting.extract_if(.., |id| forces.instruction::<CityOrder>(*id).invests()).collect();
    let by = investing.first().map(|&id| forces.side_of(id));
    let besieges = |&id: &CommandId| forces.instruction::<CityOrder>(id).besieges();
    let mut unmet = None;
    if investing.iter().any(besieges) && guns(forces, &investing) == 0 {
        investing.retain(|id| !besieges(id));
        unmet = Some(Need::Guns);
    }
    let siege = investing.iter().any(besieges);
    let too_few =
        forces.men(&investing) * 100 < forces.men(&held_city.garrison) * u64::from(theatre.rules.investing_men);
    let lacks = [(!siege && city.is_open_to_the_sea(&theatre.map[held_city.town]), Need::Ships), (too_few, Need::Men)];
    if let Some((_, need)) = lacks.into_iter().find(|lack| lack.0 && !investing.is_empty()) {
        investing.clear();
        unmet = unmet.or(Some(need));
    }
    let since = city.investment.map_or(log.today(), |old| old.since);
    let investment = by.filter(|_| !investing.is_empty()).map(|by| Investment { by, since, siege });
    match (city.investment, investment) {
        (old, Some(new)) if old != investment => held_city.tell(forces, log, new.by, CityNews::Invested { siege }),
        (Some(old), None) => held_city.tell(forces, log, old.by, CityNews::Raised),
        _ => {}
    }
    if let Some((by, need)) = by.zip(unmet).filter(|_| unmet != city.unmet) {
        log.tell(by, Happening::City { town: held_city.town, by, news: CityNews::Unmet(need) });
    }
    city.investment = investment;
    city.unmet = unmet;
    acting.extend(investing);
}

/// How much of the week just ending lies since a day, that day included.
pub fn days_of_the_week_since(since: Day, today: Day) -> u32 {
    (today.since(since) + 1).min(Day::WEEK)
}

pub fn endure_the_week(theatre: Res<TheatreRes>, mut casualties: Casualties, mut cities: ResMut<Cities>) {
    let rules = &theatre.rules;
    for (&town, city) in &mut cities.by_town {
        let Casualties { forces, log, .. } = &mut casualties;
        let (held_city, spoiled) = (HeldCity::at(forces, town), std::mem::take(&mut city.works_spoiled));
        let Some((held_city, investment)) = held_city.as_ref().zip(city.investment) else {
            city.hunger = 0;
            if held_city.is_some_and(|held_city| held_city.outside.is_empty()) {
                let full = theatre.map[town].city.map_or(0, CityState::full_walls);
                city.walls = (city.walls + u16::from(rules.wall_repair)).min(full);
            }
            continue;
        };
        let days = days_of_the_week_since(investment.since, log.today());
        let order_of = |&id: &CommandId| forces.get(id).condition.at_city.filter(|order| order.invests());
        let investing: Vec<CommandId> = held_city.outside.iter().copied().filter(|id| order_of(id).is_some()).collect();
        let effects = || investing.iter().filter_map(|id| Some((*id, rules.city_effect(order_of(id)?))));
        let digging = effects().map(|(_, effect)| u32::from(effect.walls)).max().unwrap_or(0);
        let wear = (digging + guns(forces, &investing) / u32::from(rules.guns_per_tenth.get()))
            .min(rules.greatest_wear.into());
        let skill =
            about_average(siegecraft(forces, &investing), siegecraft(forces, &held_city.garrison), rules.siege_step);
        let wear =
            if investment.siege && !spoiled { (wear * days * skill + 50 * Day::WEEK) / (100 * Day::WEEK) } else { 0 };
        let fed_by_sea = city.is_open_to_the_sea(&theatre.map[town]);
        let walls_lost = city.walls.min(wear as u16);
        city.walls -= walls_lost;
        if days >= CityState::MOST_OF_A_WEEK && !fed_by_sea {
            city.hunger = if city.stores == 0 { city.hunger.saturating_add(1) } else { 0 };
            city.stores = city.stores.saturating_sub(1);
        }
        let toll = |(id, effect): (CommandId, CityEffect)| forces.men(&[id]) * u64::from(effect.toll.min(100));
        let besiegers_lost = (effects().map(toll).sum::<u64>() * u64::from(days) / u64::from(100 * Day::WEEK)) as u32;
        let CityState { walls, stores, hunger, .. } = *city;
        let news = CityNews::Endured { walls_lost, walls, stores, hunger, besiegers_lost, fed_by_sea };
        held_city.tell(forces, log, investment.by, news);
        casualties.share(&investing, besiegers_lost);
        if hunger >= rules.hunger_weeks.get() {
            held_city.tell(&casualties.forces, &mut casualties.log, investment.by, CityNews::StarvedOut);
            held_city.surrender(&mut casualties, city);
        }
    }
}
