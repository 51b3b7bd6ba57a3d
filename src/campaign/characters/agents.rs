//! Order 905: a character scouts a force near him, and may follow it beyond his range (P3).

use std::cmp::Reverse;

use bevy_ecs::prelude::*;

use super::Postings;
use crate::campaign::forces::Forces;
use crate::campaign::scouting::Scouts;
use crate::map::Cell;
use crate::model::{
    Character, CharacterNews, CommandId, Depth, Failure, Identity, LeaderFate, Posting, Scouting, SideId,
};

/// On a turn's last day, after characters have joined others.
pub fn scout(mut both: ParamSet<(Postings, Scouts)>) {
    let postings = both.p0();
    if !postings.forces.theatre().calendar.ends_a_turn(postings.log.today()) {
        return;
    }
    for id in postings.in_drawn_order() {
        if let Some((side, cell, depth)) = spy(&mut both.p0(), id) {
            both.p1().file_reports(side, cell, depth, id);
        }
    }
}

/// Returns the side that learns of a hex from him, and how much.
fn spy(postings: &mut Postings, id: CommandId) -> Option<(SideId, Cell, Depth)> {
    let agent = Character { cell: postings.cell_of(id), ..postings.people.get(id).clone() };
    let order = agent.mission.scouting?;
    let Some(quarry) = quarry(&postings.forces, &agent, order) else {
        postings.tell(id, CharacterNews::Failed(Failure::NobodyNear));
        return None;
    };
    let (cell, theatre) = (postings.forces.cell_of(quarry.id), postings.forces.theatre());
    let (depth, risk) = (agent.spying_depth(theatre), agent.spying_risk(theatre));
    let subject = postings.forces.dice_subject(id);
    let follows = order.follow && matches!(agent.post, Posting::Alone | Posting::With(_) | Posting::Member(_));
    let followed = (follows && theatre.map.is_land(cell) && cell != agent.cell).then_some(agent.cell);
    postings.people.get_mut(id).quarry = follows.then_some(quarry.id);
    if followed.is_some() {
        postings.post_at(id, cell, Posting::Alone);
    }
    let is_enemy = postings.forces.at_war(agent.side, quarry.side);
    if postings.seed.dice(postings.log.today()).is_some_and(|dice| is_enemy && dice.chance("spying", subject, risk)) {
        postings.strike_down(id, LeaderFate::Captured, [agent.side, quarry.side].into_iter().collect());
        return None;
    }
    postings.tell(id, CharacterNews::Scouted { cell, followed });
    Some((agent.side, cell, depth))
}

/// The force that he is following, wherever it has gone; else a foreign one within reach, an enemy before any other.
fn quarry(forces: &Forces, agent: &Character, order: Scouting) -> Option<Identity> {
    let theatre = forces.theatre();
    let followed = agent.quarry.and_then(|id| forces.find(id));
    let followed = followed.filter(|unit| theatre.map.is_land(unit.position.cell)).map(|unit| *unit.identity);
    let near = agent.cell.within(theatre.spying_reach());
    let present =
        near.flat_map(|cell| forces.at(cell).iter().chain(forces.ships_at(cell)).map(move |&unit| (cell, unit)));
    let foreign = present.filter(|&(_, unit)| unit.kind.is_a_force() && !theatre.allied(agent.side, unit.side));
    let rank = |&(cell, unit): &(Cell, Identity)| {
        // Unless he is told where to look, he prefers an enemy, and one in the field.
        let (found, chooses) = (forces.get(unit.id), order.near.is_none());
        let at_peace = !forces.at_war(agent.side, unit.side);
        let gap = cell.distance(order.near.unwrap_or(agent.cell));
        (chooses && at_peace, chooses && found.position.in_garrison, gap, Reverse(found.troops.men()), unit.id)
    };
    followed.or_else(|| foreign.min_by_key(rank).map(|found| found.1))
}
