//! R15: breaking and mending bridges, and closing roads. Every side hears of each at once.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::events::Story;
use super::forces::{Forces, Supplies, Writer};
use super::state::{Log, TheatreRes};
use crate::map::{Closure, LegId, TownId};
use crate::model::{Audience, BridgeJob, BridgeWork, ChainOfCommand, CommandId, Happening, RoadNews};

/// What has been done today. It is laid on the map by a system of its own, since all the others read the map.
type Changes = Vec<(LegId, RoadNews)>;

pub fn work(forces: Forces) -> Changes {
    let (map, days) = (&forces.theatre().map, u16::from(forces.theatre().rules.mending_days.get()));
    // For each bridge, the most half days that anybody has put in. None if somebody breaks it.
    let mut done = BTreeMap::<LegId, Option<u16>>::new();
    for id in forces.identities().map(|unit| unit.id) {
        for BridgeJob { work, at, leg, .. } in jobs_done(&forces, id) {
            match work {
                BridgeWork::Break if !map.is_closed(leg) => _ = done.insert(leg, None),
                BridgeWork::Mend if map.is_broken(leg) => {
                    let most = done.entry(leg).or_default();
                    *most = Some(if has_the_enemy(&forces, id, map[leg].other_end(at)) { 1 } else { 2 }).max(*most);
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

fn has_the_enemy(forces: &Forces, id: CommandId, town: TownId) -> bool {
    forces
        .divisions_of(forces.theatre().map[town].cell, |side| forces.at_war(forces.side_of(id), side))
        .next()
        .is_some()
}

/// Those that a command has worked at today, by order or because a broken bridge has held it up.
fn jobs_done(forces: &Forces, id: CommandId) -> Vec<BridgeJob> {
    let (map, unit) = (&forces.theatre().map, forces.get(id));
    let in_its_way = unit.today.held_up_at.and_then(|leg| Some((leg, forces.town_of(id)?)));
    let in_its_way = in_its_way.map(|(leg, at)| BridgeJob { work: BridgeWork::Mend, at, leg, begun: None });
    // A headquarters has the work done by its divisions.
    let divisions_at = |town: TownId| {
        let troops = [id].into_iter().chain(forces.everything_under(id)).map(|id| forces.get(id));
        troops.filter(move |it| {
            it.identity.kind.is_division() && it.position.cell == map[town].cell && it.position.aboard.is_none()
        })
    };
    let is_done = |job: &BridgeJob| {
        let mut hands = divisions_at(job.at).filter(|division| !division.condition.routed());
        let can_be_done = match job.work {
            // Troops that march off leave a party to do it.
            BridgeWork::Break => {
                (hands.next().is_some() || job.begun == Some(forces.today()))
                    && divisions_at(map[job.leg].other_end(job.at)).next().is_none()
            }
            BridgeWork::Mend => hands.any(|division| !division.today.moved && !division.today.fought),
        };
        can_be_done && !has_the_enemy(forces, id, job.at)
    };
    unit.orders.bridge_jobs.iter().copied().chain(in_its_way).filter(is_done).collect()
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
pub fn strike_off_orders(mut forces: Writer<Supplies>, theatre: Res<TheatreRes>) {
    let busy = forces.identities().map(|unit| unit.id).filter(|&id| !forces.get(id).orders.bridge_jobs.is_empty());
    for id in busy.collect::<Vec<_>>() {
        let is_left = |job: &BridgeJob| theatre.map.is_broken(job.leg) == (job.work == BridgeWork::Mend);
        forces.get_mut(id).orders.bridge_jobs.retain(is_left);
    }
}
