//! Section N: fleets, the troops aboard them, and the weather.

pub mod blockade;
mod combat_rounds;
mod embarking;
pub mod fight;
pub mod lookout;
pub mod muster;
pub mod ports;
pub mod reactions;
pub mod retreat;
mod sea_allowance;
pub mod squadrons;
pub mod voyage;
pub mod week;
mod wrecks;

use std::collections::BTreeSet;

use super::forces::Forces;
use super::state::Owners;
use crate::map::Cell;
use crate::model::{ChainOfCommand, CommandId, CommandKind, Identity, Rules, Shipping, Ships, SideId, Squadron, Task};

impl Shipping for Forces<'_, '_> {
    fn rules(&self) -> &Rules {
        &self.theatre().rules
    }

    fn hull(&self, id: CommandId) -> Option<(&Ships, Cell)> {
        Some((self.ships(id)?, self.find(id)?.position.cell))
    }

    fn passengers(&self, carrier: CommandId) -> Vec<(CommandId, u32)> {
        let aboard = self.aboard(carrier).iter().filter_map(|unit| self.find(unit.id));
        aboard.map(|unit| (unit.identity.id, unit.troops.regiments.len() as u32)).collect()
    }
}

impl Forces<'_, '_> {
    /// Fleets and armadas, in a list that stays put.
    pub fn navy(&self) -> Vec<Identity> {
        self.afloat().filter(|unit| unit.kind.is_naval()).collect()
    }

    /// Empty for a command that is lost, or is not a fleet.
    fn squadrons(&self, id: CommandId) -> &[Squadron] {
        self.ships(id).map_or(&[], |ships| &ships.squadrons)
    }

    /// Whether any of the fleets among these ships is too deep for a river.
    fn has_deep_fleets(&self, ships: &[CommandId]) -> bool {
        ships.iter().any(|&id| self.get(id).identity.kind == CommandKind::Fleet && self.draws_deep(id))
    }

    /// The fleets in a hex that are not inside its port.
    pub fn at_sea(&self, cell: Cell) -> impl Iterator<Item = Identity> {
        let is_out = |unit: &Identity| unit.kind == CommandKind::Fleet && !self.get(unit.id).position.in_garrison;
        self.ships_at(cell).iter().copied().filter(is_out)
    }

    /// Not in listing order.
    pub fn hostile_ships_at(&self, side: SideId, cell: Cell) -> impl Iterator<Item = Identity> {
        let fleets = self.fleets_of_sides(cell, move |other| self.at_war(side, other));
        fleets.filter(|fleet| !self.get(fleet.id).position.in_garrison)
    }

    /// Z1.
    pub fn zone_of_ships(&self, side: SideId, cell: Cell) -> Vec<Cell> {
        self.theatre().map.zone_at_sea_among(cell, |cell| self.hostile_ships_at(side, cell).next().is_some())
    }

    /// Whether it is in the hex of the ships that it escorts, and so moves only with them.
    fn keeps_station(&self, id: CommandId) -> bool {
        let unit = self.get(id);
        let is_alongside = |other| self.find(other).is_some_and(|other| other.position.cell == unit.position.cell);
        matches!(unit.orders.task, Task::Escort(other) if is_alongside(other))
    }

    /// The ships that move when these do, themselves first: their escorts, and an armada whose fleets all go.
    fn convoy(&self, leader: CommandId) -> Vec<CommandId> {
        self.gathered_on(leader, |convoy, unit| {
            let fleets = if unit.kind == CommandKind::Armada { self.fleets_of(unit.id) } else { Vec::new() };
            let carried = !fleets.is_empty() && fleets.iter().all(|fleet| convoy.contains(fleet));
            carried || self.escorts_one_of(convoy, unit) && !self.get(unit.id).today.spent
        })
    }

    fn escorts_one_of(&self, ships: &[CommandId], unit: &Identity) -> bool {
        matches!(self.get(unit.id).orders.task, Task::Escort(other) if ships.contains(&other))
    }

    /// Some ships, and one by one each other in their hex that `joins` those gathered so far.
    fn gathered_on(&self, leader: CommandId, joins: impl Fn(&[CommandId], &Identity) -> bool) -> Vec<CommandId> {
        let (mut gathered, present) = (vec![leader], self.ships_at(self.cell_of(leader)));
        while let Some(next) = present.iter().find(|unit| !gathered.contains(&unit.id) && joins(&gathered, unit)) {
            gathered.push(next.id);
        }
        gathered
    }

    /// An armada by itself has none.
    fn has_hulls(&self, convoy: &[CommandId]) -> bool {
        convoy.iter().any(|&id| self.get(id).identity.kind == CommandKind::Fleet)
    }

    /// The superiors of some fleets that are in their hex, the most senior first.
    fn flags_present(&self, fleets: &[CommandId]) -> BTreeSet<(usize, CommandId)> {
        let present =
            |fleet| self.upward(fleet).skip(1).filter(move |&above| self.cell_of(above) == self.cell_of(fleet));
        fleets.iter().flat_map(|&fleet| present(fleet)).map(|above| (self.upward(above).count(), above)).collect()
    }
}

impl Owners {
    pub fn has_friendly_port(&self, forces: &Forces, side: SideId, cell: Cell) -> bool {
        forces.theatre().is_friendly_port(&self.by_town, side, cell)
    }
}
