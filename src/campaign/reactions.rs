//! Z3: what a command does about the forces that it has just reported in its zone.

use super::forces::Forces;
use super::march::Marching;
use super::sighted::{self, RANGE};
use super::strengths::Strengths;
use crate::map::Cell;
use crate::model::{ChainOfCommand, CityOrder, CommandId, Marched, News, OddsStep, Path, Reaction, Stance, Task};

pub fn react(mut land: Marching) {
    let mut strengths = Strengths::of_divisions(&land.forces, |_| true);
    for id in land.forces.ids() {
        let plan = order_in_force(&land, id).and_then(|reaction| plan(&land, &strengths, id, reaction));
        let unit = land.forces.get_mut(id);
        unit.condition.reacting = plan.is_some() && unit.orders.travels();
        let Some((reaction, mut way)) = plan.filter(|plan| !unit.today.spent && !plan.1.is_empty()) else { continue };
        let mut allowance = land.set_out(id, false);
        way.reverse();
        let halted = land.follow(&mut allowance, &mut way).err();
        let path = allowance.day.path.clone();
        allowance.day.reaction = Some(reaction);
        land.halt(allowance, halted.filter(|_| path.went_anywhere()));
        if path.went_anywhere() {
            let has_stance = land.forces.chosen::<Stance>(id).is_some();
            let unit = land.forces.get_mut(id);
            unit.today.reacted = true;
            unit.orders.attacking |= reaction.advances() && !has_stance;
            if unit.identity.kind.is_division() {
                strengths.shift(unit.identity.side, unit.troops.men().into(), path.stops[0], unit.position.cell);
            }
            bring_headquarters(&mut land, id, &path, reaction);
        }
    }
}

fn order_in_force(land: &Marching, id: CommandId) -> Option<Reaction> {
    let (forces, unit) = (&land.forces, land.forces.get(id));
    let (side, cell) = (unit.identity.side, unit.position.cell);
    let reaction = match unit.condition.routed() {
        true if unit.orders.travels() => return None,
        true => Reaction::Retreat,
        false => forces.reaction(id, land.theatre.calendar.turn),
    };
    if reaction == Reaction::None || unit.position.in_garrison || unit.condition.at_city.is_some() {
        return None;
    }
    let besieges = forces.held_against(side, cell) && forces.instruction::<CityOrder>(id) != CityOrder::StayReady;
    // A headquarters rides with its troops, and by itself never goes looking for the enemy.
    let keeps_still = unit.identity.kind.is_headquarters()
        && (has_troops_at(forces, id, cell) || !reaction.seeks_friends() && reaction != Reaction::Retreat);
    (!besieges && !keeps_still && forces.free_to_move(id).is_ok()).then_some(reaction)
}

/// The reaction as the odds leave it, and the hexes that it would enter. None if nobody is there to react to.
fn plan(land: &Marching, strengths: &Strengths, id: CommandId, reaction: Reaction) -> Option<(Reaction, Vec<Cell>)> {
    let (forces, unit) = (&land.forces, land.forces.get(id));
    let (side, here) = (unit.identity.side, unit.position.cell);
    let zone = land.theatre.map.zone_of_control(here, |cell| forces.held_against(side, cell));
    let friends_at = |cell| {
        let own = if cell == here && unit.identity.kind.is_division() { unit.troops.men().into() } else { 0 };
        strengths.total(cell, |other| land.theatre.allied(side, other)) - own
    };
    let known = land.intelligence.viewpoint(forces, side);
    let knowledge = known.knowledge;
    let enemies_at = |cell| {
        let reports = knowledge.reports.get(&cell).into_iter().flatten().filter(|report| !report.in_garrison);
        let fresh = reports.filter(|report| report.day == land.log.today());
        let enemies = fresh.filter(|report| knowledge.threatens(&land.theatre, side, report, report.day));
        enemies.map(|report| u64::from(report.likely_men())).sum::<u64>()
    };
    if reaction.seeks_friends() && friends_at(here) > 0 {
        return None;
    }
    let seen = sighted::among(&zone, |cell| if reaction.seeks_friends() { friends_at(cell) } else { enemies_at(cell) });
    let target = sighted::target(reaction, here, &seen)?;
    let ours = friends_at(here) + u64::from(unit.troops.men());
    let stance = forces.instruction::<Stance>(id).shifted(forces.instruction::<OddsStep>(id), ours, target.strength);
    let step_cost = |from, to| land.theatre.hoped_cost(forces.going(id).gait, true, from, to);
    if reaction == Reaction::Retreat || reaction.advances() && stance == Stance::Withdraw {
        let cost = |from, to| step_cost(from, to).filter(|_| !known.enemy_at(to));
        return Some((Reaction::Retreat, sighted::way_from(&land.theatre.map, here, &seen, cost)));
    }
    let is_open = |to: Cell| to == target.cell || !known.enemy_at(to) && to.distance(here) <= RANGE;
    let cost = |from, to| step_cost(from, to).filter(|_| is_open(to));
    Some((reaction, sighted::way_toward(&land.theatre.map, reaction, (here, target.cell), cost)?))
}

/// Whether any division under a headquarters is in a hex. Those listed last move last, so they are looked at first.
fn has_troops_at(forces: &Forces, headquarters: CommandId, cell: Cell) -> bool {
    forces.get(headquarters).chain.subordinates.iter().rev().filter_map(|&id| forces.find(id)).any(|unit| {
        let is_there = unit.position.cell == cell && unit.position.aboard.is_none();
        unit.identity.kind.is_division() && is_there || has_troops_at(forces, unit.identity.id, cell)
    })
}

/// A headquarters that is going nowhere else leaves with the last of its divisions in the hex.
fn bring_headquarters(land: &mut Marching, division: CommandId, path: &Path, reaction: Reaction) {
    let (from, to) = (path.stops[0], land.forces.cell_of(division));
    for id in land.forces.upward(division).skip(1).collect::<Vec<_>>() {
        let (forces, unit) = (&land.forces, land.forces.get(id));
        let is_free = unit.orders.task == Task::None
            || forces.reaction(id, land.theatre.calendar.turn) != Reaction::None && unit.orders.task == Task::Hold;
        let is_beside_them = unit.position.cell == from && !unit.position.in_garrison && unit.position.aboard.is_none();
        if is_beside_them && is_free && !unit.today.moved && !has_troops_at(forces, id, from) {
            // It takes a place on the road where there is one, and else rides beside it.
            let mut path = path.clone();
            path.legs.retain(|&leg| land.traffic.has_room(&land.theatre.map, leg));
            path.legs.iter().for_each(|&leg| land.traffic.take(leg));
            let marched = Marched { path, reaction: Some(reaction), ..Marched::starting_at(from) };
            land.log.news(*unit.identity, to, News::Marched(marched));
            land.forces.relocate(id, to, None);
            land.forces.get_mut(id).today.spent = true;
        }
    }
}
