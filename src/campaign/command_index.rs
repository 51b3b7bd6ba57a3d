//! The index of the command entities: by stable id, and by hex.

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

use crate::map::Cell;
use crate::model::{
    Baggage, Chain, Command, CommandId, Condition, Identity, OrdersInForce, Position, Ships, SideId, Today, Troops,
};

/// Ships and their passengers are listed apart, so that the rules for land never meet them.
#[derive(Resource, Default)]
pub struct CommandIndex {
    /// Each in order of id.
    pub(super) ashore: Vec<Identity>,
    pub(super) afloat: Vec<Identity>,
    by_id: Vec<Option<Entity>>,
    troops_by_cell: Crowds,
    ships_by_cell: Crowds,
    /// For each fleet or armada, those aboard it in order of id. Only ever looked up.
    passengers: FxHashMap<CommandId, Vec<Identity>>,
}

/// Only ever looked up, never gone through, so its order cannot reach the game.
type Crowds = FxHashMap<Cell, Crowd>;

/// The troops or the ships in one hex.
#[derive(Default)]
struct Crowd {
    /// In order of id.
    commands: Vec<Identity>,
    /// The same by side, so that who holds a hex is known without going through all who are in it.
    contingents: Vec<Contingent>,
}

/// One side's part of a crowd. It has at least one command.
pub struct Contingent {
    pub side: SideId,
    /// Its divisions or fleets, in order of id.
    pub forces: Vec<Identity>,
    commands: usize,
}

impl Crowd {
    fn add(&mut self, identity: Identity) {
        insert(&mut self.commands, identity);
        let found = self.contingents.iter().position(|contingent| contingent.side == identity.side);
        let place = found.unwrap_or(self.contingents.len());
        if found.is_none() {
            self.contingents.push(Contingent { side: identity.side, forces: Vec::new(), commands: 0 });
        }
        self.contingents[place].commands += 1;
        if identity.kind.is_a_force() {
            insert(&mut self.contingents[place].forces, identity);
        }
    }

    fn remove(&mut self, identity: Identity) {
        if !strike(&mut self.commands, identity.id) {
            return;
        }
        for contingent in self.contingents.iter_mut().filter(|contingent| contingent.side == identity.side) {
            contingent.commands -= 1;
            strike(&mut contingent.forces, identity.id);
        }
        self.contingents.retain(|contingent| contingent.commands > 0);
    }
}

fn insert(list: &mut Vec<Identity>, identity: Identity) {
    list.insert(list.partition_point(|other| other.id < identity.id), identity);
}

/// False if it was not there.
fn strike(list: &mut Vec<Identity>, id: CommandId) -> bool {
    list.binary_search_by_key(&id, |other| other.id).map(|place| list.remove(place)).is_ok()
}

/// Gives an entity the components of a command.
pub fn fill(mut entity: EntityWorldMut, command: Command) {
    let Command { identity, chain, troops, baggage, ships, position, orders, condition, today } = command;
    entity.insert((identity, chain, troops, baggage, position, orders, condition, today));
    if identity.kind.is_naval() {
        entity.insert(ships);
    }
}

impl CommandIndex {
    pub fn enlist(&mut self, identity: Identity, position: &Position, entity: Entity) {
        self.by_id.resize(self.by_id.len().max(identity.id.index() + 1), None);
        self.by_id[identity.id.index()] = Some(entity);
        self.list(identity, position);
    }

    pub fn discharge(&mut self, identity: Identity, position: &Position) -> Option<Entity> {
        self.unlist(identity, position);
        self.by_id[identity.id.index()].take()
    }

    pub fn list(&mut self, identity: Identity, position: &Position) {
        let is_afloat = identity.kind.is_naval() || position.aboard.is_some();
        insert(if is_afloat { &mut self.afloat } else { &mut self.ashore }, identity);
        match position.aboard {
            Some(carrier) => insert(self.passengers.entry(carrier).or_default(), identity),
            None => self.crowd(identity, position.cell).add(identity),
        }
    }

    pub fn unlist(&mut self, identity: Identity, position: &Position) {
        strike(&mut self.ashore, identity.id);
        strike(&mut self.afloat, identity.id);
        match position.aboard {
            Some(carrier) => _ = strike(self.passengers.entry(carrier).or_default(), identity.id),
            None => self.crowd(identity, position.cell).remove(identity),
        }
    }

    /// For a command that is not aboard another.
    pub fn shift(&mut self, identity: Identity, from: Cell, to: Cell) {
        self.crowd(identity, from).remove(identity);
        self.crowd(identity, to).add(identity);
    }

    fn crowd(&mut self, identity: Identity, cell: Cell) -> &mut Crowd {
        let crowds = if identity.kind.is_naval() { &mut self.ships_by_cell } else { &mut self.troops_by_cell };
        crowds.entry(cell).or_default()
    }

    pub fn troops_at(&self, cell: Cell) -> &[Identity] {
        self.troops_by_cell.get(&cell).map_or(&[], |crowd| &crowd.commands)
    }

    pub fn ships_at(&self, cell: Cell) -> &[Identity] {
        self.ships_by_cell.get(&cell).map_or(&[], |crowd| &crowd.commands)
    }

    /// In no particular order.
    pub fn troops_by_side(&self, cell: Cell) -> &[Contingent] {
        self.troops_by_cell.get(&cell).map_or(&[], |crowd| &crowd.contingents)
    }

    /// In no particular order.
    pub fn ships_by_side(&self, cell: Cell) -> &[Contingent] {
        self.ships_by_cell.get(&cell).map_or(&[], |crowd| &crowd.contingents)
    }

    pub fn aboard(&self, carrier: CommandId) -> &[Identity] {
        self.passengers.get(&carrier).map_or(&[], Vec::as_slice)
    }

    /// In order of id.
    pub fn everyone(&self) -> Vec<Identity> {
        let mut all = [self.ashore.as_slice(), &self.afloat].concat();
        all.sort_by_key(|identity| identity.id);
        all
    }

    pub fn entity(&self, id: CommandId) -> Option<Entity> {
        *self.by_id.get(id.index())?
    }

    pub fn entities(&self) -> Vec<Entity> {
        self.by_id.iter().flatten().copied().collect()
    }

    pub fn copy_commands(&self, world: &World, only: Option<SideId>) -> Vec<Command> {
        let copy = |identity: Identity| {
            let entity = world.entity(self.entity(identity.id)?);
            Some(Command {
                identity,
                chain: entity.get::<Chain>()?.clone(),
                troops: entity.get::<Troops>()?.clone(),
                baggage: *entity.get::<Baggage>()?,
                ships: entity.get::<Ships>().cloned().unwrap_or_default(),
                position: entity.get::<Position>()?.clone(),
                orders: entity.get::<OrdersInForce>()?.clone(),
                condition: entity.get::<Condition>()?.clone(),
                today: entity.get::<Today>()?.clone(),
            })
        };
        self.everyone().into_iter().filter(|unit| only.is_none_or(|side| side == unit.side)).filter_map(copy).collect()
    }
}
