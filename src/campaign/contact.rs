//! R10: where enemies meet, and when they fight.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use super::forces::{Forces, Status, Writer};
use super::state::{BattleQueue, Contacts, Log};
use crate::map::Cell;
use crate::model::{Audience, Day, Happening, SideId, Task, TurnLength};

/// The two sides at war in a hex that have the most men there, the larger first.
fn opponents(forces: &Forces, cell: Cell) -> Option<[SideId; 2]> {
    hostile_pairs(forces, cell).first().copied()
}

/// Every two sides at war in a hex, from the largest down.
pub fn hostile_pairs(forces: &Forces, cell: Cell) -> Vec<[SideId; 2]> {
    let divisions = |side: SideId| forces.in_the_field_at(cell).filter(move |unit| unit.side == side);
    let men = |side| divisions(side).map(|unit| forces.men(&[unit.id])).sum::<u64>();
    let mut sides: Vec<_> = forces.theatre().side_ids().map(|side| (men(side), side)).collect();
    sides.retain(|&(men, _)| men > 0);
    sides.sort_by_key(|&(men, side)| (Reverse(men), side));
    let pairs = sides.iter().enumerate().flat_map(|(nth, one)| sides[nth + 1..].iter().map(|other| [one.1, other.1]));
    pairs.filter(|&[one, other]| forces.at_war(one, other)).collect()
}

/// Every side with a command in the hex.
pub fn witnesses(forces: &Forces, cell: Cell) -> Audience {
    forces.sides_at(cell).collect()
}

/// The hexes in which divisions face an enemy in the field.
pub fn contested(forces: &Forces) -> BTreeSet<Cell> {
    let pinned = forces.identities().filter(|unit| unit.kind.is_division() && forces.pinned(unit.id));
    pinned.map(|unit| forces.cell_of(unit.id)).collect()
}

/// Those who meet on the last day fight at once.
pub fn day_of_battle(forces: &Forces, met: Day) -> Day {
    match forces.theatre().calendar.turn {
        TurnLength::Day => met.next().min(forces.theatre().calendar.last_day()),
        TurnLength::Week => met.max(Day(1)),
    }
}

pub fn note_contacts(forces: Forces, mut contacts: ResMut<Contacts>, mut log: Log) {
    note(&forces, &mut contacts, &mut log, day_of_battle(&forces, forces.today()));
}

/// Those that the evening's retreats have made, too late for today.
pub fn note_late_contacts(forces: Forces, mut contacts: ResMut<Contacts>, mut log: Log) {
    if forces.today() < forces.theatre().calendar.last_day() {
        note(&forces, &mut contacts, &mut log, forces.today().next());
    }
}

fn note(forces: &Forces, contacts: &mut Contacts, log: &mut Log, fought_on: Day) {
    for cell in contested(forces) {
        if let Some(sides) = opponents(forces, cell).filter(|_| !contacts.met_on.contains_key(&cell)) {
            contacts.met_on.insert(cell, log.today());
            log.tell(witnesses(forces, cell), Happening::Contact { cell, sides, fought_on });
        }
    }
}

pub fn queue_battles(forces: Forces, contacts: Res<Contacts>, mut queue: ResMut<BattleQueue>) {
    let due = contacts.met_on.iter().filter(|&(_, &met)| day_of_battle(&forces, met) <= forces.today());
    queue.cells = due.map(|(&cell, _)| cell).collect();
}

pub fn forget_ended(mut forces: Writer<Status>, mut contacts: ResMut<Contacts>) {
    contacts.met_on.retain(|&cell, _| opponents(&forces, cell).is_some());
    for id in forces.ids() {
        if !forces.pinned(id) || forces.get(id).position.in_garrison {
            let unit = forces.get_mut(id);
            unit.condition.rearguard = false;
            if unit.orders.task == Task::Retreat {
                unit.orders.task = Task::None;
            }
            // An attack is over once the command has arrived and has the place to itself.
            unit.orders.attacking &= unit.orders.travels();
        }
    }
}
