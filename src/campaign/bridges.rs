//! R15: breaking and mending bridges, and closing roads. Every side hears of each at once.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::events::Story;
use super::forces::{Forces, Supplies, Writer};
use super::state::{Log, TheatreRes};
use crate::map::{Closure, LegId, TownId};
use crate::model::{Audience, BridgeWork, ChainOfCommand, CommandId, Errand, Happening, RoadNews};

/// What has been done today. It is laid on the map by a system of its own, since all the others read the map.
type Changes = Vec<(LegId, RoadNews)>;

pub fn work(forces: Forces) -> Changes {
    let (map, days) = (&forces.theatre().map, u16::from(forces.theatre().rules.mending_days.get()));
    // For each bridge, the most half days that anybody has put in. None if somebody breaks it.
    let mut done = BTreeMap::<LegId, Option<u16>>::new();
    for id in forces.identities().map(|unit| unit.id) {
        for (work, toward, leg) in tasks(&forces, id) {
            let is_opposed =
                forces.divisions_of(map[toward].cell, |side| forces.at_war(forces.side_of(id), side)).next();
            match work {
                BridgeWork::Break if !map.is_closed(leg) => _ = done.insert(leg, None),
                BridgeWork::Mend if map.is_broken(leg) => {
                    let most = done.entry(leg).or_default();
                    *most = Some(if is_opposed.is_some() { 1 } else { 2 }).max(*most);
                }
                _ => {}
            }
        }
    }
    let news = |(leg, today): (LegId, Option<u16>)| match (map.closures().get(&leg), today) {
        (Some(&Closure::Broken(before)), Some(today)) if before + today < 2 * days => {
            (leg, RoadNews::Mending(before + today))
        }
        (_, Some(_)) => (leg, RoadNews::Mended),
        (_, None) => (leg, RoadNews::Broken),
    };
    done.into_iter().map(news).collect()
}

/// The bridges that a command has worked on today, each with the town beyond it.
fn tasks(forces: &Forces, id: CommandId) -> Vec<(BridgeWork, TownId, LegId)> {
    let (map, unit) = (&forces.theatre().map, forces.get(id));
    let here = forces.town_of(id).filter(|_| !unit.orders.errands.is_empty() || unit.today.held_up_at.is_some());
    let Some(here) = here.filter(|_| !forces.pinned(id) && unit.position.aboard.is_none()) else { return Vec::new() };
    // A headquarters has the work done by its divisions.
    let troops = [vec![id], forces.everything_under(id)].concat();
    let at = |town: TownId| {
        let troops = troops.iter().map(|&id| forces.get(id));
        troops.filter(move |it| it.identity.kind.is_division() && it.position.cell == map[town].cell)
    };
    let hands = || at(here).filter(|division| !division.condition.routed());
    let can_do = |work, toward| match work {
        BridgeWork::Break => hands().next().is_some() && at(toward).next().is_none(),
        BridgeWork::Mend => hands().any(|division| !division.today.moved && !division.today.fought),
    };
    let ordered = unit.orders.errands.iter().filter(|_| !unit.orders.travels()).filter_map(|errand| match *errand {
        Errand::Bridge(work, toward) => Some((work, toward)),
        _ => None,
    });
    let in_its_way = unit.today.held_up_at.map(|leg| (BridgeWork::Mend, map[leg].other_end(here)));
    let tasks = ordered.chain(in_its_way).filter(|&(work, toward)| can_do(work, toward));
    tasks.filter_map(|(work, toward)| Some((work, toward, map.bridge_toward(here, toward)?))).collect()
}

/// Those that a scenario's events have made this evening.
pub fn of_the_story(mut story: ResMut<Story>) -> Changes {
    std::mem::take(&mut story.roads)
}

pub fn change_the_map(In(changes): In<Changes>, mut theatre: ResMut<TheatreRes>, mut log: Log) {
    for (leg, news) in changes {
        let news = match (news, theatre.0.map.closures().get(&leg)) {
            (RoadNews::Opened, Some(Closure::Broken(_))) => RoadNews::Mended,
            (RoadNews::Opened, None) | (RoadNews::Closed | RoadNews::Broken, Some(Closure::Closed)) => continue,
            (RoadNews::Broken, Some(Closure::Broken(0))) => continue,
            _ => news,
        };
        news.apply(&mut theatre.0, leg);
        log.tell(Audience::EVERYONE, Happening::Road { leg, news });
    }
}

/// An order is done with once its bridge is as it asks, whoever did the work.
pub fn strike_off_orders(mut forces: Writer<Supplies>) {
    let busy = forces.identities().map(|unit| unit.id).filter(|&id| !forces.get(id).orders.errands.is_empty());
    for id in busy.collect::<Vec<_>>() {
        let (map, here) = (&forces.theatre().map, forces.town_of(id).filter(|_| !forces.get(id).orders.travels()));
        let is_done = |errand: &Errand| match *errand {
            Errand::Bridge(work, toward) => {
                let bridge = here.and_then(|here| map.bridge_toward(here, toward));
                bridge.is_some_and(|leg| map.is_broken(leg) == (work == BridgeWork::Break))
            }
            _ => false,
        };
        let left = forces.get(id).orders.errands.iter().copied().filter(|errand| !is_done(errand)).collect();
        forces.get_mut(id).orders.errands = left;
    }
}
