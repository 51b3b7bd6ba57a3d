//! Order 905: a character scouts a force near him, and may follow it beyond his range (P3).

use std::cmp::Reverse;

use bevy_ecs::prelude::*;

use super::People;
use super::travel::in_drawn_order;
use crate::campaign::scouting::Scouts;
use crate::campaign::state::Fortune;
use crate::map::Cell;
use crate::model::{Character, CharacterNews, Failure, Identity, LeaderFate, Posting, Scouting};

/// On a turn's last day, after the 870s.
pub fn scout(mut scouts: Scouts, mut people: People, fortune: Res<Fortune>) {
    let today = scouts.log.today();
    if !scouts.forces.theatre().calendar.ends_a_turn(today) {
        return;
    }
    for id in in_drawn_order(scouts.forces.theatre(), &people, &fortune, &scouts.log) {
        let agent = people.get(id).clone();
        let Some(order) = agent.mission.scouting else { continue };
        let Some(quarry) = quarry(&scouts, &agent, order) else {
            people.tell(&mut scouts.log, id, CharacterNews::Failed(Failure::NobodyNear));
            continue;
        };
        let (cell, theatre) = (scouts.forces.cell_of(quarry.id), scouts.forces.theatre());
        let (depth, risk) = (agent.spying_depth(theatre), agent.spying_risk(theatre));
        let follows = order.follow && matches!(agent.post, Posting::Alone | Posting::With(_) | Posting::Member(_));
        let followed = (follows && theatre.map.is_land(cell) && cell != agent.cell).then_some(agent.cell);
        people.get_mut(id).quarry = follows.then_some(quarry.id);
        if followed.is_some() {
            people.get_mut(id).cell = cell;
            people.post(&mut scouts.forces, &mut scouts.log, id, Posting::Alone);
        }
        let subject = scouts.forces.theatre().army_list.dice_subject(id);
        let is_enemy = scouts.forces.at_war(agent.side, quarry.side);
        if fortune.dice(today).is_some_and(|dice| is_enemy && dice.chance("spying", subject, risk)) {
            let audience = [agent.side, quarry.side].into_iter().collect();
            people.strike_down(&mut scouts.forces, &mut scouts.log, id, LeaderFate::Captured, audience);
        } else {
            people.tell(&mut scouts.log, id, CharacterNews::Scouted { cell, followed });
            scouts.file_reports(agent.side, cell, depth);
        }
    }
}

/// The force that he is following, wherever it has gone; else a foreign one within reach, an enemy before any other.
fn quarry(scouts: &Scouts, agent: &Character, order: Scouting) -> Option<Identity> {
    let (forces, theatre) = (&scouts.forces, scouts.forces.theatre());
    let followed = agent.quarry.and_then(|id| forces.find(id));
    let followed = followed.filter(|unit| theatre.map.is_land(unit.position.cell)).map(|unit| *unit.identity);
    let near = agent.cell.within(theatre.spying_reach());
    let present =
        near.flat_map(|cell| forces.at(cell).iter().chain(forces.ships_at(cell)).map(move |&unit| (cell, unit)));
    let foreign = present.filter(|&(_, unit)| unit.kind.is_a_force() && !theatre.allied(agent.side, unit.side));
    let rank = |&(cell, unit): &(Cell, Identity)| {
        let is_beside_the_point = order.near.is_none() && !forces.at_war(agent.side, unit.side);
        let found = forces.get(unit.id);
        let gap = cell.distance(order.near.unwrap_or(agent.cell));
        (
            is_beside_the_point,
            order.near.is_none() && found.position.in_garrison,
            gap,
            Reverse(found.troops.men()),
            unit.id,
        )
    };
    followed.or_else(|| foreign.min_by_key(rank).map(|found| found.1))
}
