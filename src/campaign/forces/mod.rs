//! The systems' way to the command entities: by stable id and by hex, always in listing order.

mod writer;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

pub use writer::*;

use super::command_index::CommandIndex;
use super::state::{Clock, TheatreRes};
use crate::map::{Cell, TownId};
use crate::model::{
    ArmyId, Baggage, Chain, ChainOfCommand, CommandId, Condition, Day, Delay, Going, Identity, OrdersInForce, Position,
    Relations, Ships, SideId, Theatre, Today, Troops,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct UnitQuery {
    pub identity: &'static Identity,
    pub chain: &'static mut Chain,
    pub troops: &'static mut Troops,
    pub baggage: &'static mut Baggage,
    pub position: &'static mut Position,
    pub orders: &'static mut OrdersInForce,
    pub condition: &'static mut Condition,
    pub today: &'static mut Today,
}

/// It only reads. A system that changes commands takes a [`Writer`], which wraps this: Bevy does not lend one
/// component to two parameters of a system.
#[derive(SystemParam)]
pub struct Forces<'w, 's> {
    theatre: Res<'w, TheatreRes>,
    clock: Res<'w, Clock>,
    index: ResMut<'w, CommandIndex>,
    relations: ResMut<'w, Relations>,
    units: Query<'w, 's, UnitQuery>,
    /// Only fleets and armadas have ships.
    hulls: Query<'w, 's, &'static mut Ships>,
}

impl<'s> Forces<'_, 's> {
    pub fn theatre(&self) -> &Theatre {
        &self.theatre
    }

    pub fn today(&self) -> Day {
        self.clock.today
    }

    pub fn relations(&self) -> &Relations {
        &self.relations
    }

    pub fn at_war(&self, one: SideId, other: SideId) -> bool {
        self.relations.at_war(one, other)
    }

    /// Whether `one` is a side or its ally, and no ally of the `other`.
    pub fn stands_with(&self, one: SideId, side: SideId, other: SideId) -> bool {
        self.theatre.allied(side, one) && !self.theatre.allied(other, one)
    }

    /// The commands ashore, which are all that the rules for land concern.
    pub fn identities(&self) -> impl Iterator<Item = Identity> {
        self.index.ashore.iter().copied()
    }

    /// Ships, and the troops aboard them.
    pub fn afloat(&self) -> impl Iterator<Item = Identity> {
        self.index.afloat.iter().copied()
    }

    /// Ashore and afloat.
    pub fn everyone(&self) -> Vec<Identity> {
        self.index.everyone()
    }

    /// A list that stays put while the commands in it are changed.
    pub fn ids(&self) -> Vec<CommandId> {
        self.identities().map(|identity| identity.id).collect()
    }

    /// None if the command has been lost.
    pub fn find(&self, id: CommandId) -> Option<UnitQueryReadOnlyItem<'_, 's>> {
        self.units.get(self.index.entity(id)?).ok()
    }

    /// For an id that has just been read from the index.
    pub fn get(&self, id: CommandId) -> UnitQueryReadOnlyItem<'_, 's> {
        self.find(id).expect("the command is in the index")
    }

    pub fn ships(&self, id: CommandId) -> Option<&Ships> {
        self.hulls.get(self.index.entity(id)?).ok()
    }

    /// The command itself, or the division or fleet that a regiment or squadron is serving in.
    pub fn holder_of(&self, id: CommandId) -> Option<CommandId> {
        let holds = |holder: &CommandId| {
            self.find(*holder).is_some_and(|unit| unit.troops.regiment(id).is_some())
                || self.ships(*holder).is_some_and(|ships| ships.squadron(id).is_some())
        };
        let everyone = self.identities().chain(self.afloat()).map(|unit| unit.id);
        let search = |first| [first].into_iter().chain(everyone).find(holds);
        self.find(id).map(|_| id).or_else(|| self.theatre.army_list.first_division(id).and_then(search))
    }

    pub fn side_of(&self, id: CommandId) -> SideId {
        self.get(id).identity.side
    }

    pub fn army_of(&self, id: CommandId) -> ArmyId {
        self.theatre.army_of(id, self.side_of(id))
    }

    pub fn dice_subject(&self, id: CommandId) -> u64 {
        self.theatre.army_list.dice_subject(id)
    }

    pub fn cell_of(&self, id: CommandId) -> Cell {
        self.get(id).position.cell
    }

    pub fn men(&self, commands: &[CommandId]) -> u64 {
        commands.iter().map(|&id| u64::from(self.get(id).troops.men())).sum()
    }

    /// How a command by itself crosses country (M1).
    pub fn going(&self, id: CommandId) -> Going {
        let unit = self.get(id);
        unit.troops.going_with(*unit.baggage, &self.theatre.rules)
    }

    /// The hexes that a side's divisions stand in, and the towns that they have marched through today.
    pub fn trodden_by(&self, side: SideId) -> impl Iterator<Item = Cell> {
        let divisions = self.identities().filter(move |unit| unit.side == side && unit.kind.is_division());
        divisions.map(|unit| self.get(unit.id)).flat_map(|unit| {
            unit.today.passed.iter().map(|&town| self.theatre().map[town].cell).chain([unit.position.cell])
        })
    }

    pub fn town_of(&self, id: CommandId) -> Option<TownId> {
        self.theatre.map.town_at(self.cell_of(id))
    }

    /// Those ashore.
    pub fn at(&self, cell: Cell) -> &[Identity] {
        self.index.troops_at(cell)
    }

    /// Fleets and armadas.
    pub fn ships_at(&self, cell: Cell) -> &[Identity] {
        self.index.ships_at(cell)
    }

    pub fn divisions_at(&self, cell: Cell) -> impl Iterator<Item = Identity> {
        self.at(cell).iter().copied().filter(|identity| identity.kind.is_division())
    }

    /// Those aboard a fleet or armada itself.
    pub fn aboard(&self, carrier: CommandId) -> &[Identity] {
        self.index.aboard(carrier)
    }

    /// The sides with any command in a hex, ashore or afloat. A side may come twice.
    pub fn sides_at(&self, cell: Cell) -> impl Iterator<Item = SideId> {
        self.index.troops_by_side(cell).iter().chain(self.index.ships_by_side(cell)).map(|contingent| contingent.side)
    }

    /// The divisions in a hex of the sides that are `meant`, side by side and so not in listing order.
    pub fn divisions_of(&self, cell: Cell, meant: impl Fn(SideId) -> bool) -> impl Iterator<Item = Identity> {
        let contingents = self.index.troops_by_side(cell).iter().filter(move |contingent| meant(contingent.side));
        contingents.flat_map(|contingent| contingent.forces.iter().copied())
    }

    /// The same for fleets.
    pub fn fleets_of_sides(&self, cell: Cell, meant: impl Fn(SideId) -> bool) -> impl Iterator<Item = Identity> {
        let contingents = self.index.ships_by_side(cell).iter().filter(move |contingent| meant(contingent.side));
        contingents.flat_map(|contingent| contingent.forces.iter().copied())
    }

    /// Not behind walls.
    pub fn is_in_the_field(&self, id: CommandId) -> bool {
        self.find(id).is_some_and(|unit| !unit.position.in_garrison || unit.today.sallied.is_some())
    }

    /// The divisions that are not behind walls.
    pub fn in_the_field_at(&self, cell: Cell) -> impl Iterator<Item = Identity> {
        self.divisions_at(cell).filter(|identity| self.is_in_the_field(identity.id))
    }

    /// The sides of those divisions, in no particular order.
    pub fn sides_in_the_field(&self, cell: Cell) -> impl Iterator<Item = SideId> {
        let contingents = self.index.troops_by_side(cell).iter();
        let is_out = |divisions: &[Identity]| divisions.iter().any(|unit| self.is_in_the_field(unit.id));
        contingents.filter(move |contingent| is_out(&contingent.forces)).map(|contingent| contingent.side)
    }

    pub fn in_the_field_against(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.at_war(side, other)).any(|other| self.is_in_the_field(other.id))
    }

    pub fn in_the_field_for(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.theatre.allied(side, other)).any(|other| self.is_in_the_field(other.id))
    }

    /// W8: only divisions hold a place.
    pub fn held_against(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.at_war(side, other)).next().is_some()
    }

    pub fn held_for(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.theatre.allied(side, other)).next().is_some()
    }

    /// Enemy divisions bar a place unless friends are there too.
    pub fn is_barred(&self, side: SideId, cell: Cell) -> bool {
        self.held_against(side, cell) && !self.held_for(side, cell)
    }

    /// R10. A garrison pins nobody, but is itself shut in.
    pub fn pinned(&self, id: CommandId) -> bool {
        let unit = self.get(id);
        let is_ashore = !unit.identity.kind.is_naval() && unit.position.aboard.is_none();
        is_ashore && self.in_the_field_against(unit.identity.side, unit.position.cell)
    }

    pub fn free_to_move(&self, id: CommandId) -> Result<(), Delay> {
        let unit = self.get(id);
        match self.pinned(id) {
            true if unit.position.in_garrison => Err(Delay::ShutIn),
            true => Err(Delay::Contact),
            false => self.free_of_rest(id),
        }
    }

    pub fn free_of_rest(&self, id: CommandId) -> Result<(), Delay> {
        if self.get(id).condition.rests_on == Some(self.clock.today) { Err(Delay::Resting) } else { Ok(()) }
    }

    /// R10: whether a side's marchers must stop in a hex that they have entered.
    pub fn halt_at(&self, side: SideId, cell: Cell) -> Result<(), Delay> {
        match self.held_against(side, cell) {
            true if self.in_the_field_against(side, cell) => Err(Delay::Contact),
            true => Err(Delay::Garrison),
            false => Ok(()),
        }
    }

    /// The order that brought a command up against a garrison goes no farther while the city holds out. A later one does.
    pub fn is_halted_by_a_garrison(&self, id: CommandId) -> bool {
        let unit = self.get(id);
        let came_under_it = unit.position.since >= unit.orders.since.max(Day(1));
        came_under_it && self.halt_at(unit.identity.side, unit.position.cell) == Err(Delay::Garrison)
    }
}

impl ChainOfCommand for Forces<'_, '_> {
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &OrdersInForce)> {
        self.find(id).map(|unit| (unit.identity, unit.chain, unit.orders))
    }
}
