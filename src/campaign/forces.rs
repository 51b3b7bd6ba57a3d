//! The systems' way to the command entities: by stable id and by hex, always in listing order.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use super::roll::Roll;
use super::state::{Clock, Setting, Treaties};
use crate::map::{Cell, LegId, TownId};
use crate::model::{
    Baggage, Chain, ChainOfCommand, Command, CommandId, Condition, Day, Delay, Going, Identity, Orders, Position,
    Relation, Relations, Ships, SideId, Theatre, Today, Troops,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Unit {
    pub identity: &'static Identity,
    pub chain: &'static mut Chain,
    pub troops: &'static mut Troops,
    pub baggage: &'static mut Baggage,
    pub position: &'static mut Position,
    pub orders: &'static mut Orders,
    pub condition: &'static mut Condition,
    pub today: &'static mut Today,
}

#[derive(SystemParam)]
pub struct Forces<'w, 's> {
    setting: Res<'w, Setting>,
    clock: Res<'w, Clock>,
    roll: ResMut<'w, Roll>,
    treaties: ResMut<'w, Treaties>,
    units: Query<'w, 's, Unit>,
    hulls: Query<'w, 's, &'static mut Ships>,
    commands: Commands<'w, 's>,
}

impl<'s> Forces<'_, 's> {
    pub fn theatre(&self) -> &Theatre {
        &self.setting
    }

    pub fn relations(&self) -> &Relations {
        &self.treaties.0
    }

    pub fn at_war(&self, one: SideId, other: SideId) -> bool {
        self.treaties.0.at_war(one, other)
    }

    /// Whether `one` is a side or its ally, and no ally of the `other`.
    pub fn stands_with(&self, one: SideId, side: SideId, other: SideId) -> bool {
        self.setting.allied(side, one) && !self.setting.allied(other, one)
    }

    pub fn declare_war(&mut self, one: SideId, other: SideId) {
        self.treaties.0.set(one, other, Relation::War);
    }

    /// The commands ashore, which are all that the rules for land concern.
    pub fn identities(&self) -> impl Iterator<Item = Identity> {
        self.roll.ashore.iter().copied()
    }

    /// Ships, and the troops aboard them.
    pub fn afloat(&self) -> impl Iterator<Item = Identity> {
        self.roll.afloat.iter().copied()
    }

    /// Ashore and afloat.
    pub fn everyone(&self) -> Vec<Identity> {
        self.roll.everyone()
    }

    /// A list that stays put while the commands in it are changed.
    pub fn ids(&self) -> Vec<CommandId> {
        self.identities().map(|identity| identity.id).collect()
    }

    /// None if the command has been lost.
    pub fn find(&self, id: CommandId) -> Option<UnitReadOnlyItem<'_, 's>> {
        self.units.get(self.roll.entity(id)?).ok()
    }

    /// For an id that has just been read from the roll.
    pub fn get(&self, id: CommandId) -> UnitReadOnlyItem<'_, 's> {
        self.find(id).expect("the command is on the roll")
    }

    pub fn get_mut(&mut self, id: CommandId) -> UnitItem<'_, 's> {
        self.roll.entity(id).and_then(|entity| self.units.get_mut(entity).ok()).expect("the command is on the roll")
    }

    pub fn ships(&self, id: CommandId) -> Option<&Ships> {
        self.hulls.get(self.roll.entity(id)?).ok()
    }

    pub fn ships_mut(&mut self, id: CommandId) -> &mut Ships {
        self.roll
            .entity(id)
            .and_then(|entity| self.hulls.get_mut(entity).ok())
            .expect("the command is on the roll")
            .into_inner()
    }

    /// The command itself, or the division or fleet that a regiment or squadron is serving in.
    pub fn holder_of(&self, id: CommandId) -> Option<CommandId> {
        let holds = |holder: &CommandId| {
            self.find(*holder).is_some_and(|unit| unit.troops.regiment(id).is_some())
                || self.ships(*holder).is_some_and(|ships| ships.squadron(id).is_some())
        };
        let search =
            |first| [first].into_iter().chain(self.identities().chain(self.afloat()).map(|unit| unit.id)).find(holds);
        self.find(id).map(|_| id).or_else(|| self.setting.army_list.first_division(id).and_then(search))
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
        unit.troops.going_with(*unit.baggage, &self.setting.rules)
    }

    pub fn town_of(&self, id: CommandId) -> Option<TownId> {
        self.setting.map.town_at(self.cell_of(id))
    }

    /// Those ashore.
    pub fn at(&self, cell: Cell) -> &[Identity] {
        self.roll.troops_at(cell)
    }

    /// Fleets and armadas.
    pub fn ships_at(&self, cell: Cell) -> &[Identity] {
        self.roll.ships_at(cell)
    }

    pub fn divisions_at(&self, cell: Cell) -> impl Iterator<Item = Identity> {
        self.at(cell).iter().copied().filter(|identity| identity.kind.is_division())
    }

    /// Those aboard a fleet or armada itself.
    pub fn aboard(&self, carrier: CommandId) -> &[Identity] {
        self.roll.aboard(carrier)
    }

    /// The sides with any command in a hex, ashore or afloat. A side may come twice.
    pub fn sides_at(&self, cell: Cell) -> impl Iterator<Item = SideId> {
        self.roll.troops_by_side(cell).iter().chain(self.roll.ships_by_side(cell)).map(|contingent| contingent.side)
    }

    /// The divisions in a hex of the sides that are `meant`, side by side and so not in listing order.
    pub fn divisions_of(&self, cell: Cell, meant: impl Fn(SideId) -> bool) -> impl Iterator<Item = Identity> {
        let contingents = self.roll.troops_by_side(cell).iter().filter(move |contingent| meant(contingent.side));
        contingents.flat_map(|contingent| contingent.forces.iter().copied())
    }

    /// The same for fleets.
    pub fn fleets_of_sides(&self, cell: Cell, meant: impl Fn(SideId) -> bool) -> impl Iterator<Item = Identity> {
        let contingents = self.roll.ships_by_side(cell).iter().filter(move |contingent| meant(contingent.side));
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
        let contingents = self.roll.troops_by_side(cell).iter();
        let is_out = |divisions: &[Identity]| divisions.iter().any(|unit| self.is_in_the_field(unit.id));
        contingents.filter(move |contingent| is_out(&contingent.forces)).map(|contingent| contingent.side)
    }

    pub fn in_the_field_against(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.at_war(side, other)).any(|other| self.is_in_the_field(other.id))
    }

    pub fn in_the_field_for(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.setting.allied(side, other)).any(|other| self.is_in_the_field(other.id))
    }

    /// W8: only divisions hold a place.
    pub fn held_against(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.at_war(side, other)).next().is_some()
    }

    pub fn held_for(&self, side: SideId, cell: Cell) -> bool {
        self.divisions_of(cell, |other| self.setting.allied(side, other)).next().is_some()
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
            false if unit.condition.rests_on == Some(self.clock.0) => Err(Delay::Resting),
            false => Ok(()),
        }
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

    /// Puts a command under another headquarters.
    pub fn reassign(&mut self, id: CommandId, superior: CommandId) {
        self.leave_its_superior(id);
        self.get_mut(id).chain.superior = Some(superior);
        let subordinates = &mut self.get_mut(superior).chain.into_inner().subordinates;
        subordinates.insert(subordinates.partition_point(|&other| other < id), id);
    }

    fn leave_its_superior(&mut self, id: CommandId) {
        let Some(superior) = self.get_mut(id).chain.superior.take() else { return };
        let subordinates = &mut self.get_mut(superior).chain.into_inner().subordinates;
        if let Ok(place) = subordinates.binary_search(&id) {
            subordinates.remove(place);
        }
    }

    pub fn relocate(&mut self, id: CommandId, to: Cell, by: Option<LegId>) {
        let today = self.clock.0;
        let mut unit = self.get_mut(id);
        let (identity, from) = (*unit.identity, unit.position.cell);
        // The roll would still have it afloat, until a save was loaded. The soak is a release build, and looks for this.
        assert!(!cfg!(test) || unit.position.aboard.is_none(), "a passenger leaves only by put_aboard");
        *unit.position = Position { cell: to, since: today, came_by: by, ..Position::default() };
        (unit.today.moved, unit.condition.at_city) = (true, None);
        self.roll.shift(identity, from, to);
    }

    /// Moves ships one hex, with their passengers.
    pub fn sail(&mut self, id: CommandId, to: Cell) {
        self.ships_mut(id).astern = Some(self.cell_of(id));
        self.relocate(id, to, None);
        let town = self.town_of(id);
        self.get_mut(id).today.passed.extend(town);
        for (passenger, _) in crate::model::Shipping::passengers(self, id) {
            self.get_mut(passenger).position.cell = to;
        }
    }

    /// Aboard ships in its hex, or with None ashore. Either takes the rest of its day.
    pub fn put_aboard(&mut self, id: CommandId, aboard: Option<CommandId>) {
        let position = Position { cell: self.cell_of(id), since: self.clock.0, aboard, ..Position::default() };
        self.set_berth(id, position);
        let mut unit = self.get_mut(id);
        unit.orders.way = Vec::new();
        (unit.today.moved, unit.today.spent, unit.condition.at_city, unit.condition.reacting) =
            (true, true, None, false);
    }

    /// Changes a position that may be aboard ships, and keeps the roll in step.
    pub fn set_berth(&mut self, id: CommandId, position: Position) {
        let mut unit = self.get_mut(id);
        let identity = *unit.identity;
        let old = std::mem::replace(&mut *unit.position, position.clone());
        self.roll.unlist(identity, &old);
        self.roll.list(identity, &position);
    }

    /// Brings a command into the game. Systems after this one can find it.
    pub fn add(&mut self, command: Command) {
        let (identity, position) = (command.identity, command.position.clone());
        let entity = self.commands.spawn(command).id();
        self.roll.enlist(identity, &position, entity);
    }

    /// Takes a command out of the game. Its subordinates pass to its superior, and keep what they had inherited.
    pub fn remove(&mut self, id: CommandId) {
        let unit = self.get(id);
        let (identity, position) = (*unit.identity, unit.position.clone());
        let (chain, orders) = (unit.chain.clone(), unit.orders.clone());
        self.leave_its_superior(id);
        for orphan in chain.subordinates {
            self.get_mut(orphan).chain.superior = None;
            self.get_mut(orphan).orders.inherit(&orders);
            chain.superior.into_iter().for_each(|superior| self.reassign(orphan, superior));
        }
        if let Some(entity) = self.roll.discharge(identity, &position) {
            self.commands.entity(entity).despawn();
        }
    }
}

impl ChainOfCommand for Forces<'_, '_> {
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &Orders)> {
        self.find(id).map(|unit| (unit.identity, unit.chain, unit.orders))
    }
}
