//! Who may march today in spite of the enemy (R14), and which routed troops will not march as ordered (B7).

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::communications::refuges;
use super::contact::contested;
use super::forces::Forces;
use super::state::AllIntelligence;
use crate::map::Cell;
use crate::model::{CommandId, Delay, Identity, SideId, Task, holds_the_enemy};

/// Settled at dawn, so that it does not turn on the order of march. Only ever looked up.
#[derive(Default)]
pub struct Leeway {
    /// Where enough of a side's troops stay to hold the enemy.
    held: FxHashSet<(Cell, SideId)>,
    /// Routed troops whose orders are to advance.
    unwilling: FxHashSet<CommandId>,
}

impl Leeway {
    pub fn at_dawn(forces: &Forces, intelligence: &AllIntelligence) -> Self {
        let (theatre, mut leeway) = (forces.theatre(), Self::default());
        for cell in contested(forces) {
            for side in forces.sides_at(cell) {
                let men = |meant: &dyn Fn(&Identity) -> bool| -> u64 {
                    forces.in_the_field_at(cell).filter(meant).map(|unit| forces.men(&[unit.id])).sum()
                };
                let stays = |unit: &Identity| {
                    let it = forces.get(unit.id);
                    theatre.allied(side, unit.side) && it.orders.stays_in_contact() && !it.condition.routed()
                };
                if holds_the_enemy(&theatre.rules, men(&stays), men(&|unit| forces.at_war(side, unit.side))) {
                    leeway.held.insert((cell, side));
                }
            }
        }
        let mut bases = BTreeMap::new();
        for Identity { id, side, .. } in forces.identities() {
            let unit = forces.get(id);
            let goal = match &unit.orders.task {
                _ if !unit.condition.routed() || unit.condition.broken => continue,
                Task::March(march) => theatre.map[march.to].cell,
                Task::Trek(trek) => trek.goal(unit.position.cell),
                _ => continue,
            };
            let (known, army) = (intelligence.viewpoint(forces, side), forces.army_of(id));
            let bases = bases.entry(army).or_insert_with(|| refuges(theatre, &known.knowledge.owners, army));
            let from_home = |cell: Cell| bases.iter().map(|&base| theatre.map[base].cell.distance(cell)).min();
            let is_a_base = theatre.map.town_at(goal).is_some_and(|town| bases.contains(&town));
            if known.enemy_at(goal) || !is_a_base && from_home(goal) > from_home(unit.position.cell) {
                leeway.unwilling.insert(id);
            }
        }
        leeway
    }

    /// Whether a command may pass through a hex with the enemy in it, or leave one.
    pub fn lets_pass(&self, forces: &Forces, id: CommandId, cell: Cell) -> bool {
        let unit = forces.get(id);
        self.held.contains(&(cell, unit.identity.side)) && !unit.orders.stays_in_contact()
    }

    pub fn free_to_move(&self, forces: &Forces, id: CommandId) -> Result<(), Delay> {
        match forces.free_to_move(id) {
            _ if self.unwilling.contains(&id) => Err(Delay::Routed),
            Err(Delay::Contact) if self.lets_pass(forces, id, forces.cell_of(id)) => forces.free_of_rest(id),
            otherwise => otherwise,
        }
    }

    /// R10: whether a command must stop in a hex that it has entered.
    pub fn halt_at(&self, forces: &Forces, id: CommandId, cell: Cell) -> Result<(), Delay> {
        if self.lets_pass(forces, id, cell) { Ok(()) } else { forces.halt_at(forces.side_of(id), cell) }
    }
}
