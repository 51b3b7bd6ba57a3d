//! Z3 for ships, and N3: ships on a river give way to troops.

use super::sea_allowance::Sailing;
use crate::campaign::sighted::{self, RANGE};
use crate::map::Cell;
use crate::model::{
    ChainOfCommand, CityOrder, CommandId, CommandKind, Delay, Leaving, News, OddsStep, Path, Reaction, SeaStance,
    Shipping, Ships,
};

pub fn react(mut seas: Sailing) {
    for unit in seas.forces.navy() {
        let plan = seas.reaction_in_force(unit.id).and_then(|reaction| seas.plan(unit.id, reaction));
        let ship = seas.forces.get_mut(unit.id);
        ship.condition.reacting = plan.is_some() && ship.orders.travels();
        let Some((reaction, way)) = plan.filter(|plan| !ship.today.spent && !plan.1.is_empty()) else { continue };
        let mut allowance = seas.weigh_anchor(unit.id);
        allowance.day.reaction = Some(reaction);
        let halted =
            seas.follow(&mut allowance, &way).err().filter(|&why| allowance.stirred || why == Delay::RoughGoing);
        seas.forces.get_mut(unit.id).today.reacted = allowance.stirred;
        seas.heave_to(allowance, halted);
    }
}

pub fn drop_downstream(mut seas: Sailing) {
    for unit in seas.forces.navy() {
        let (ship, map) = (seas.forces.get(unit.id), &seas.theatre.map);
        let from = ship.position.cell;
        let is_met = map.is_inland_water(from)
            && !ship.position.in_garrison
            && seas.forces.in_the_field_against(unit.side, from);
        if let Some(to) = map.downstream_of(from).filter(|_| is_met) {
            seas.forces.sail(unit.id, to);
            let path = Path { stops: vec![from, to], legs: Vec::new() };
            seas.log.news(unit, to, News::Retreated { path, why: Leaving::DrivenOff });
        }
    }
}

impl Sailing<'_, '_> {
    fn is_ordered_to_react(&self, id: CommandId) -> bool {
        self.forces.chosen::<Reaction>(id).is_some()
    }

    fn reaction_in_force(&self, id: CommandId) -> Option<Reaction> {
        let (forces, unit) = (&self.forces, self.forces.get(id));
        let (side, cell) = (unit.identity.side, unit.position.cell);
        let at_a_city = self.theatre.has_unfriendly_city(&self.owners.by_town, side, cell)
            && forces.instruction::<CityOrder>(id) != CityOrder::StayReady;
        let is_tied = unit.position.in_garrison || at_a_city || forces.keeps_station(id);
        // Unbidden, only a fleet of warships with no troops aboard leaves its anchorage.
        let cruises = unit.identity.kind == CommandKind::Fleet
            && forces.all_aboard(forces.flag_over(id).unwrap_or(id)).is_empty()
            && forces.is_armed(id)
            && forces.instruction::<SeaStance>(id).engages();
        let reaction = forces.reaction(id, self.theatre.calendar.turn);
        (reaction != Reaction::None && !is_tied && (cruises || self.is_ordered_to_react(id))).then_some(reaction)
    }

    /// The reaction as the odds leave it, and the hexes that it would enter. None if nobody is there to react to.
    fn plan(&self, id: CommandId, reaction: Reaction) -> Option<(Reaction, Vec<Cell>)> {
        let (forces, map, today) = (&self.forces, &self.theatre.map, self.log.today());
        let (side, here, convoy) = (forces.side_of(id), forces.cell_of(id), forces.convoy(id));
        let friends_at = |cell, counts: &dyn Fn(CommandId) -> bool| {
            let friends = forces.at_sea(cell).filter(|other| self.theatre.allied(side, other.side) && counts(other.id));
            friends.map(|other| forces.total(other.id, Ships::strength)).sum::<u32>()
        };
        let knowledge = &self.intelligence.by_side[side.index()];
        let seen_today = |cell| knowledge.enemy_ships_at(side, cell).filter(|seen| seen.day == today);
        let strength_at = |cell| match reaction.seeks_friends() {
            true => friends_at(cell, &|other| !convoy.contains(&other)),
            false => seen_today(cell).map(|seen| seen.likely_strength()).sum(),
        };
        if strength_at(here) > 0 {
            return None;
        }
        let seen = sighted::among(&forces.zone_of_ships(side, here), |cell| strength_at(cell).into());
        let target = sighted::target(reaction, here, &seen)?;
        let (step, ours) = (forces.instruction::<OddsStep>(id), friends_at(here, &|_| true));
        let stance = forces.instruction::<SeaStance>(id).shifted(step, ours.into(), target.strength);
        // Nobody is drawn out to end the week on the open sea unless he was told to follow.
        let (deep, ventures) = (convoy.iter().any(|&ship| forces.draws_deep(ship)), self.is_ordered_to_react(id));
        let cost =
            |from, to: Cell| self.theatre.sailing_cost(deep, from, to).filter(|_| to.distance(here) <= RANGE + 1);
        if reaction == Reaction::Retreat || reaction.advances() && stance == SeaStance::Withdraw {
            return Some((Reaction::Retreat, sighted::way_from(map, here, &seen, cost)));
        }
        let way = sighted::way_toward(map, reaction, (here, target.cell), cost)?;
        (ventures || way.iter().all(|&cell| map.is_land(cell))).then_some((reaction, way))
    }
}
