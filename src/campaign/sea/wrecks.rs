//! The one way that squadrons are lost, and what that does to the troops aboard (N4, N7).

use crate::campaign::casualties::Casualties;
use crate::campaign::forces::TakesLosses;
use crate::map::Cell;
use crate::model::{CommandId, CommandKind, Dice, Fate, News, SeaNews, ShipTypeId, Shipping, Ships, SideId, Wreck};

impl<Kind: TakesLosses> Casualties<'_, '_, Kind> {
    /// Returns their types. [`Self::founder`] must follow.
    pub fn lose_squadrons(&mut self, fleet: CommandId, squadrons: &[CommandId], how: Wreck) -> Vec<ShipTypeId> {
        let ships = self.forces.ships_mut(fleet);
        let lost = Ships::new(squadrons.iter().filter_map(|&id| ships.release(id)).collect());
        if !squadrons.is_empty() {
            let men = lost.crews(self.forces.rules());
            self.record_in_sight(fleet, men);
            self.announce(fleet, News::Sea(SeaNews::Lost { squadrons: squadrons.to_vec(), men, how }));
        }
        lost.squadrons.iter().map(|squadron| squadron.kind).collect()
    }

    /// Each squadron of a fleet is lost on a chance in 100.
    pub fn risk(&mut self, fleet: CommandId, dice: Dice, chance: u8, how: Wreck) {
        let purpose = format!("wreck {how:?}");
        let is_lost = |&id: &CommandId| dice.chance(&purpose, self.forces.dice_subject(id), chance.into());
        let lost: Vec<_> = self.forces.squadrons(fleet).iter().map(|squadron| squadron.id).filter(is_lost).collect();
        self.lose_squadrons(fleet, &lost, how);
    }

    /// N7: a fleet with no squadron left yields its price to the enemy. Returns the prizes that it was escorting.
    pub fn strike_flag(&mut self, fleet: CommandId, by: SideId) -> Vec<ShipTypeId> {
        let talents = self.forces.rules().fleet_price.into();
        self.enrich(by, talents);
        self.announce(fleet, News::Sea(SeaNews::Captured { by, talents }));
        std::mem::take(&mut self.forces.ships_mut(fleet).prizes)
    }

    /// After losses in a hex: troops drown for want of room, and commands with no ships left are struck off.
    pub fn founder(&mut self, cell: Cell, dice: Dice) {
        let mut present = self.forces.ships_at(cell).to_vec();
        present.sort_by_key(|unit| unit.kind == CommandKind::Armada);
        for unit in present {
            if self.forces.squadron_count(unit.id) > 0 {
                self.drown_the_excess(unit.id, dice);
                continue;
            }
            for (passenger, _) in self.forces.passengers(unit.id).into_iter().chain([(unit.id, 0)]) {
                self.lose_command(passenger, Fate::AtSea);
            }
        }
    }

    fn drown_the_excess(&mut self, carrier: CommandId, dice: Dice) {
        let (forces, passengers) = (&self.forces, self.forces.passengers(carrier));
        let aboard = passengers.iter().flat_map(|passenger| &forces.get(passenger.0).troops.regiments);
        let mut drowned: Vec<CommandId> = aboard.map(|regiment| regiment.id).collect();
        drowned.sort_by_key(|id| dice.roll("drowned", self.forces.dice_subject(*id), u32::MAX));
        drowned.truncate(forces.laden(carrier).saturating_sub(forces.capacity(carrier)) as usize);
        for (id, _) in passengers {
            let regiments = &self.forces.get(id).troops.regiments;
            if !regiments.is_empty() && regiments.iter().all(|regiment| drowned.contains(&regiment.id)) {
                self.lose_command(id, Fate::AtSea);
                continue;
            }
            let men = self.forces.troops_mut(id).lose_regiments(&drowned);
            if men > 0 {
                self.record_in_sight(id, men);
                self.announce(id, News::Sea(SeaNews::Drowned(men)));
            }
        }
    }
}
