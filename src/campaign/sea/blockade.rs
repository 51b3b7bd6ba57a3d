//! C1, C3: fleets before a city close its harbour, and lend their crews and engines to the troops.

use bevy_ecs::prelude::*;

use crate::campaign::casualties::Casualties;
use crate::campaign::contact::witnesses;
use crate::campaign::forces::{Forces, Status, Writer};
use crate::campaign::state::{AllIntelligence, Cities, Log, Owners, Seed};
use crate::map::Cell;
use crate::model::{
    BattlePeril, Call, ChainOfCommand, CityNews, CityOrder, CommandId, CommandKind, Happening, Identity, Leader,
    Shipping, Ships, Task, Wreck, about_average,
};

/// The fleets before an enemy's city take up their city orders, unless his ships dispute the water.
pub fn close_harbours(
    mut forces: Writer<Status>,
    owners: Res<Owners>,
    mut cities: ResMut<Cities>,
    mut intelligence: ResMut<AllIntelligence>,
    mut log: Log,
) {
    if !forces.theatre().army_list.has_fleets() {
        return;
    }
    for (&town, city) in &mut cities.by_town {
        let (cell, is_port) = (forces.theatre().map[town].cell, forces.theatre().map[town].port);
        let mut blockade = None;
        for fleet in forces.at_sea(cell).collect::<Vec<_>>() {
            let is_hostile = owners.of(town).is_some_and(|owner| forces.at_war(fleet.side, owner));
            let is_free = is_hostile
                && !forces.is_passing(fleet.id)
                && forces.hostile_ships_at(fleet.side, cell).next().is_none();
            let order = Some(forces.instruction::<CityOrder>(fleet.id))
                .filter(|&order| is_free && order != CityOrder::StayReady);
            blockade = blockade.or(order.filter(|order| is_port && order.invests()).map(|_| fleet.side));
            forces.get_mut(fleet.id).condition.at_city = order;
        }
        let (by, news) = match (std::mem::replace(&mut city.blockade, blockade), blockade) {
            (None, Some(by)) => (by, CityNews::HarbourClosed),
            (Some(by), None) => (by, CityNews::HarbourOpen),
            _ => continue,
        };
        let audience = witnesses(&forces, cell).and([by]).and(owners.of(town));
        for side in forces.theatre().side_ids().filter(|&side| audience.includes(side)) {
            intelligence.by_side[side.index()].cities.entry(town).and_modify(|known| known.blockade = blockade);
        }
        log.tell(audience, Happening::City { town, by, news });
    }
}

impl Forces<'_, '_> {
    /// Whether ships are only spending the night in their hex, on the way to another.
    fn is_passing(&self, id: CommandId) -> bool {
        let here = self.cell_of(id);
        let is_bound_elsewhere = |&ships: &CommandId| match &self.get(ships).orders.task {
            Task::Sail(voyage) => matches!(voyage.stops(here).next(), Some((Call::Sail(_), next)) if next != here),
            Task::Escort(other) | Task::Join(other) => {
                self.find(*other).is_some_and(|other| other.position.cell != here)
            }
            _ => false,
        };
        let mut present = self.ships_at(here).iter().map(|unit| unit.id);
        let with_escorts = |leader| self.gathered_on(leader, |ships, unit| self.escorts_one_of(ships, unit));
        present.any(|leader| is_bound_elsewhere(&leader) && with_escorts(leader).contains(&id))
    }

    /// The fleets that are carrying out a city order of some kind in a hex.
    fn fleets_at_the_city(&self, cell: Cell, is_meant: impl Fn(CityOrder) -> bool) -> Vec<Identity> {
        self.at_sea(cell).filter(|fleet| self.get(fleet.id).condition.at_city.is_some_and(&is_meant)).collect()
    }

    /// C3: the worth against walls of the fleets that besiege a city.
    pub fn engines_afloat(&self, cell: Cell) -> u32 {
        self.fleets_at_the_city(cell, CityOrder::besieges).iter().map(|fleet| self.total(fleet.id, Ships::siege)).sum()
    }

    /// The fleets that go in with an assault by these divisions.
    pub fn fleets_assaulting(&self, stormers: &[CommandId]) -> Vec<CommandId> {
        let Some(first) = stormers.first().map(|&id| self.get(id)) else { return Vec::new() };
        let fleets = self.fleets_at_the_city(first.position.cell, |order| self.rules().city_effect(order).assault > 0);
        let allies = fleets.into_iter().filter(|fleet| self.theatre().allied(fleet.side, first.identity.side));
        allies.map(|fleet| fleet.id).collect()
    }

    /// What those fleets are worth, in men. W3: they do best under a task force that is there and commands the troops too.
    pub fn marines(&self, stormers: &[CommandId]) -> u64 {
        let rules = self.rules();
        let worth = |fleet: CommandId| {
            let commands_both = |&above: &CommandId| {
                self.get(above).identity.kind == CommandKind::TaskForce
                    && stormers.iter().any(|&id| self.upward(id).any(|other| other == above))
            };
            let joint = self.flags_present(&[fleet]).into_iter().map(|flag| flag.1).find(commands_both);
            let rating = self.get(joint.unwrap_or(fleet)).chain.leader.command;
            let skill = about_average(rating, Leader::AVERAGE, rules.rating_step);
            let concert = if joint.is_some() { 100 } else { rules.no_headquarters_power.into() };
            let men = u64::from(self.total(fleet, Ships::strength)) * u64::from(rules.marines_per_power);
            men * u64::from(skill * concert) / 10_000
        };
        self.fleets_assaulting(stormers).into_iter().map(worth).sum()
    }
}

/// Ships that went in with an assault that failed may not all come out.
pub fn count_the_wrecks(mut sea: Casualties, seed: Res<Seed>) {
    let Some(dice) = seed.dice(sea.log.today()) else { return };
    for fleet in sea.forces.navy() {
        let Some(unit) = sea.forces.find(fleet.id) else { continue };
        if unit.today.fought && unit.today.peril == Some(BattlePeril::Lost) {
            let cell = unit.position.cell;
            sea.risk(fleet.id, dice, sea.forces.rules().assault_sinking, Wreck::Walls);
            sea.founder(cell, dice);
        }
    }
}
