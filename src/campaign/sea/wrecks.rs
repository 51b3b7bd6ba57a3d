//! The one way that squadrons are lost, and what that does to the troops aboard (N4, N7).

use bevy_ecs::system::SystemParam;

use crate::campaign::casualties::Casualties;
use crate::campaign::contact::witnesses;
use crate::campaign::forces::{Losses, TakesLosses, Writer};
use crate::campaign::state::Log;
use crate::map::Cell;
use crate::model::{
    CommandId, CommandKind, Dice, Fate, Happening, News, SeaNews, ShipTypeId, Shipping, Ships, SideId, Wreck,
};

#[derive(SystemParam)]
pub struct SeaLosses<'w, 's, Kind: TakesLosses = Losses> {
    pub forces: Writer<'w, 's, Kind>,
    pub casualties: Casualties<'w>,
    pub log: Log<'w>,
}

impl<Kind: TakesLosses> SeaLosses<'_, '_, Kind> {
    fn tell(&mut self, command: CommandId, news: SeaNews) {
        let at = self.forces.cell_of(command);
        self.log.tell(witnesses(&self.forces, at), Happening::Command { command, at, news: News::Sea(news) });
    }

    pub fn dice_subject(&self, id: CommandId) -> u64 {
        self.forces.theatre().army_list.dice_subject(id)
    }

    /// Returns their types. [`Self::founder`] must follow.
    pub fn lose_squadrons(&mut self, fleet: CommandId, squadrons: &[CommandId], how: Wreck) -> Vec<ShipTypeId> {
        let ships = self.forces.ships_mut(fleet);
        let lost = Ships::new(squadrons.iter().filter_map(|&id| ships.release(id)).collect());
        if !squadrons.is_empty() {
            let (men, unit) = (lost.crews(self.forces.rules()), self.forces.get(fleet));
            self.casualties.record(unit.identity.side, men, witnesses(&self.forces, unit.position.cell));
            self.tell(fleet, SeaNews::Lost { squadrons: squadrons.to_vec(), men, how });
        }
        lost.squadrons.iter().map(|squadron| squadron.kind).collect()
    }

    /// Each squadron of a fleet is lost on a chance in 100.
    pub fn risk(&mut self, fleet: CommandId, dice: Dice, chance: u8, how: Wreck) {
        let squadrons =
            self.forces.ships(fleet).into_iter().flat_map(|ships| &ships.squadrons).map(|squadron| squadron.id);
        let purpose = format!("wreck {how:?}");
        let lost: Vec<CommandId> =
            squadrons.filter(|id| dice.chance(&purpose, self.dice_subject(*id), chance.into())).collect();
        self.lose_squadrons(fleet, &lost, how);
    }

    /// N7: a fleet with no squadron left yields its price to the enemy. Returns the prizes that it was escorting.
    pub fn strike_flag(&mut self, fleet: CommandId, by: SideId) -> Vec<ShipTypeId> {
        let talents = self.forces.rules().fleet_price.into();
        self.casualties.enrich(by, talents);
        self.tell(fleet, SeaNews::Captured { by, talents });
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
                self.casualties.lose_command(&mut self.forces, &mut self.log, passenger, Fate::AtSea);
            }
        }
    }

    fn drown_the_excess(&mut self, carrier: CommandId, dice: Dice) {
        let (forces, passengers) = (&self.forces, self.forces.passengers(carrier));
        let aboard = passengers.iter().flat_map(|passenger| &forces.get(passenger.0).troops.regiments);
        let mut drowned: Vec<CommandId> = aboard.map(|regiment| regiment.id).collect();
        drowned.sort_by_key(|id| dice.roll("drowned", self.dice_subject(*id), u32::MAX));
        drowned.truncate(forces.laden(carrier).saturating_sub(forces.capacity(carrier)) as usize);
        for (id, _) in passengers {
            let unit = self.forces.get(id);
            let (side, at, is_lost) = (unit.identity.side, unit.position.cell, |id: CommandId| drowned.contains(&id));
            if !unit.troops.regiments.is_empty() && unit.troops.regiments.iter().all(|regiment| is_lost(regiment.id)) {
                self.casualties.lose_command(&mut self.forces, &mut self.log, id, Fate::AtSea);
                continue;
            }
            let men = self.forces.troops_mut(id).lose_regiments(&drowned);
            if men > 0 {
                self.casualties.record(side, men, witnesses(&self.forces, at));
                self.tell(id, SeaNews::Drowned(men));
            }
        }
    }
}
