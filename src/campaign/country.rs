//! R4: from open country a command first makes for the nearest town, at the rates of M1 and M2.

use bevy_ecs::prelude::*;

use super::forces::Forces;
use super::march::has_arrived;
use super::state::{Log, Setting};
use crate::model::{CommandId, Delay, Marched, News, Path, Task, Theatre};

/// The allowance is for a week, so movement is counted in sevenths of a half point.
const DAYS: u32 = 7;

pub fn make_for_the_roads(theatre: Res<Setting>, mut forces: Forces, mut log: Log) {
    for id in forces.ids() {
        let unit = forces.get(id);
        if unit.orders.march().is_none() || unit.today.moved || forces.town_of(id).is_some() {
            continue;
        }
        let (identity, mut path) = (*unit.identity, Path::starting_at(unit.position.cell));
        let resting = unit.condition.rests_on == Some(log.today());
        let halted = if resting { Some(Delay::Resting) } else { cross(&theatre, &mut forces, id, &mut path).err() };
        let (town, orders) = (forces.town_of(id), forces.get_mut(id).orders.into_inner());
        let arrived = matches!((&mut orders.task, town), (Task::March(march), Some(town)) if has_arrived(&mut march.clone(), town));
        if arrived {
            orders.task = Task::None;
        }
        let news = if path.went_anywhere() {
            News::Marched(Marched { path, detour: None, forced: false, arrived, halted })
        } else {
            News::Waited(halted.unwrap_or(Delay::RoughGoing))
        };
        log.news(identity, forces.cell_of(id), news);
    }
}

fn cross(theatre: &Theatre, forces: &mut Forces, id: CommandId, path: &mut Path) -> Result<(), Delay> {
    let unit = forces.get(id);
    let (kind, mut here) = (unit.identity.kind, unit.position.cell);
    let mut in_hand = unit.position.in_hand + 2 * unit.troops.allowance(&theatre.rules) * theatre.hexes_per_leg;
    for next in theatre.way_to_town(kind, here, |_| true).ok_or(Delay::NoRoad)? {
        if forces.pinned(id) {
            return Err(Delay::Contact);
        }
        let cost =
            theatre.rules.step_cost(&theatre.map, theatre.calendar.turn, kind, here, next).ok_or(Delay::NoRoad)?;
        let Some(left) = in_hand.checked_sub(cost * DAYS) else {
            forces.get_mut(id).position.in_hand = in_hand;
            break;
        };
        (in_hand, here) = (left, next);
        forces.relocate(id, next, None);
        path.stops.push(next);
    }
    Ok(())
}
