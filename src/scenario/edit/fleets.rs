//! Ships, the troops aboard them, and a scenario's own ship types.

use super::{numbered, rename, same, unused};
use crate::model::sheet::Named;
use crate::model::{CommandKind, ShipType};
use crate::scenario::edit;
use crate::scenario::format::{Scenario, Side, Squadron};

impl Side {
    /// Those aboard a fleet or armada itself.
    pub fn passengers_of(&self, ships: usize) -> Vec<usize> {
        let name = &self.commands[ships].name;
        let is_aboard = |index: &usize| self.commands[*index].aboard.as_ref().is_some_and(|ships| same(ships, name));
        (0..self.commands.len()).filter(is_aboard).collect()
    }

    pub fn carrier_of(&self, troops: usize) -> Option<usize> {
        self.command_named(self.commands[troops].aboard.as_ref()?).filter(|&ships| self.commands[ships].kind.is_naval())
    }

    /// Some commands and what cannot stay behind: an armada whose fleets all go, and everyone aboard.
    pub(super) fn with_shipmates(&self, mut going: Vec<usize>) -> Vec<usize> {
        let (superiors, commands) = (self.superiors(), &self.commands);
        for armada in (0..commands.len()).filter(|&index| commands[index].kind == CommandKind::Armada) {
            let is_with_it =
                |&fleet: &usize| superiors[fleet] == Some(armada) && commands[fleet].at == commands[armada].at;
            let fleets: Vec<usize> = (0..commands.len()).filter(is_with_it).collect();
            if !fleets.is_empty() && fleets.iter().all(|fleet| going.contains(fleet)) {
                going.push(armada);
            }
        }
        let ships = going.iter().filter(|&&index| commands[index].kind.is_naval());
        let passengers: Vec<usize> = ships.flat_map(|&ships| self.passengers_of(ships)).collect();
        [going, passengers].concat()
    }

    /// Puts troops aboard, with those under them that stood with them. They take the ships' place and date.
    pub fn embark(&mut self, troops: usize, ships: usize) {
        let ships = self.commands[ships].clone();
        let mention = self.mention(Named::Command, &ships.name);
        for member in self.party(troops) {
            let command = &mut self.commands[member];
            command.aboard = Some(ships.name.clone());
            command.garrison = false;
            command.at = ships.at.clone();
            command.arrives = ships.arrives.clone();
            command.orders = mention.struck_from(&command.orders);
        }
    }
}

/// On the nearest land, with those under them in the same ships.
pub fn put_ashore(scenario: &mut Scenario, side: usize, troops: usize) {
    let side = &mut scenario.sides[side];
    side.party(troops).into_iter().for_each(|member| side.commands[member].aboard = None);
    edit::settle(scenario);
}

fn stock_ship_types(scenario: &Scenario) -> &'static [ShipType] {
    scenario.rules.catalogue.unwrap_or_default().ship_types()
}

/// What a new fleet begins with.
pub(super) fn first_squadron(scenario: &Scenario) -> Option<Squadron> {
    stock_ship_types(scenario).first().map(|kind| Squadron { kind: kind.name.clone(), ..Squadron::default() })
}

/// It replaces its model, unless another has already.
pub fn add_ship_type(scenario: &mut Scenario, model: ShipType) {
    let name = unused(numbered(&model.name), scenario.rules.ship_types.iter().map(|kind| &kind.name));
    scenario.rules.ship_types.push(ShipType { name, ..model });
}

/// Whether there are squadrons that no other type would serve.
pub fn depends_on_ship_type(scenario: &Scenario, index: usize) -> bool {
    let (own, name) = (&scenario.rules.ship_types, &scenario.rules.ship_types[index].name);
    let mut squadrons = scenario.sides.iter().flat_map(|side| &side.commands).flat_map(|command| &command.squadrons);
    own.iter().chain(stock_ship_types(scenario)).filter(|kind| same(&kind.name, name)).count() == 1
        && squadrons.any(|squadron| same(&squadron.kind, name))
}

/// Squadrons follow it, unless its old name is a stock type's too.
pub fn rename_ship_type(scenario: &mut Scenario, index: usize, name: &str) {
    refit(scenario, index, name);
    scenario.rules.ship_types[index].name = name.into();
}

/// Its squadrons become the most alike of the stock types.
pub fn remove_ship_type(scenario: &mut Scenario, index: usize) {
    let gone = &scenario.rules.ship_types[index];
    let unlikeness = |kind: &&ShipType| {
        (kind.deep && !gone.deep, kind.power.abs_diff(gone.power), kind.carries.abs_diff(gone.carries))
    };
    if let Some(likest) = stock_ship_types(scenario).iter().min_by_key(unlikeness) {
        refit(scenario, index, &likest.name);
    }
    scenario.rules.ship_types.remove(index);
}

fn refit(scenario: &mut Scenario, from: usize, to: &str) {
    if depends_on_ship_type(scenario, from) {
        let commands = scenario.sides.iter_mut().flat_map(|side| &mut side.commands);
        let kinds = commands.flat_map(|command| &mut command.squadrons).map(|squadron| &mut squadron.kind);
        rename(kinds, &scenario.rules.ship_types[from].name, to);
    }
}
