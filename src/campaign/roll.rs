//! The index of the command entities: by stable id, and by hex.

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

use crate::map::Cell;
use crate::model::{
    Baggage, Chain, Command, CommandId, Condition, Identity, Orders, Position, Ships, SideId, Today, Troops,
};

/// Ships and their passengers are listed apart, so that the rules for land never meet them.
#[derive(Resource, Default)]
pub struct Roll {
    /// Each in order of id.
    pub(super) ashore: Vec<Identity>,
    pub(super) afloat: Vec<Identity>,
    by_id: Vec<Option<Entity>>,
    troops_by_cell: Crowds,
    ships_by_cell: Crowds,
}

/// Only ever looked up, never gone through, so its order cannot reach the game.
type Crowds = FxHashMap<Cell, Vec<Identity>>;

fn insert(list: &mut Vec<Identity>, identity: Identity) {
    list.insert(list.partition_point(|other| other.id < identity.id), identity);
}

fn strike(list: &mut Vec<Identity>, id: CommandId) {
    if let Ok(place) = list.binary_search_by_key(&id, |other| other.id) {
        list.remove(place);
    }
}

impl Roll {
    pub fn enlist(&mut self, identity: Identity, position: &Position, entity: Entity) {
        self.by_id.resize(self.by_id.len().max(identity.id.index() + 1), None);
        self.by_id[identity.id.index()] = Some(entity);
        self.list(identity, position);
    }

    pub fn discharge(&mut self, identity: Identity, cell: Cell) -> Option<Entity> {
        self.unlist(identity, cell);
        self.by_id[identity.id.index()].take()
    }

    pub fn list(&mut self, identity: Identity, position: &Position) {
        let is_afloat = identity.kind.is_naval() || position.aboard.is_some();
        insert(if is_afloat { &mut self.afloat } else { &mut self.ashore }, identity);
        if position.aboard.is_none() {
            insert(self.crowd(identity, position.cell), identity);
        }
    }

    pub fn unlist(&mut self, identity: Identity, cell: Cell) {
        strike(&mut self.ashore, identity.id);
        strike(&mut self.afloat, identity.id);
        strike(self.crowd(identity, cell), identity.id);
    }

    /// For a command that is not aboard another.
    pub fn shift(&mut self, identity: Identity, from: Cell, to: Cell) {
        strike(self.crowd(identity, from), identity.id);
        insert(self.crowd(identity, to), identity);
    }

    fn crowd(&mut self, identity: Identity, cell: Cell) -> &mut Vec<Identity> {
        if identity.kind.is_naval() { &mut self.ships_by_cell } else { &mut self.troops_by_cell }
            .entry(cell)
            .or_default()
    }

    pub fn troops_at(&self, cell: Cell) -> &[Identity] {
        self.troops_by_cell.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub fn ships_at(&self, cell: Cell) -> &[Identity] {
        if self.afloat.is_empty() { &[] } else { self.ships_by_cell.get(&cell).map_or(&[], Vec::as_slice) }
    }

    /// In order of id.
    pub fn everyone(&self) -> Vec<Identity> {
        let mut all = self.ashore.clone();
        self.afloat.iter().for_each(|&identity| insert(&mut all, identity));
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
                ships: entity.get::<Ships>()?.clone(),
                position: entity.get::<Position>()?.clone(),
                orders: entity.get::<Orders>()?.clone(),
                condition: entity.get::<Condition>()?.clone(),
                today: entity.get::<Today>()?.clone(),
            })
        };
        self.everyone().into_iter().filter(|unit| only.is_none_or(|side| side == unit.side)).filter_map(copy).collect()
    }
}
