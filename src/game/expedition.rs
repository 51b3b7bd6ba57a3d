//! The matching orders for carrying troops over the water: march, embark, sail, land and march on (N4).

use std::collections::{BTreeSet, HashSet};

use super::View;
use crate::map::Cell;
use crate::model::{
    Call, ChainOfCommand, Command, CommandId, Course, Gait, Order, Passage, Shipping, Trek, Verb, Voyage,
};

/// In half points, how much farther troops will march to a port or to their ships than to the nearest shore.
const WORTH_A_DETOUR: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NoExpedition {
    #[error("Choose troops and the fleet or armada that is to carry them.")]
    NobodyToSend,
    #[error("Choose a hex on land: the beach, or where to march from the nearest one.")]
    OpenSea,
    #[error("These ships can reach no shore that leads there.")]
    NoBeach,
    #[error("The troops can reach no shore that these ships can.")]
    NoMeeting,
    #[error("The troops have {needs} regiments, and the ships have room for {room}.")]
    NoRoom { needs: u32, room: u32 },
}

/// `goal` is the beach, or a place inland that the troops march to from the nearest one. The troops' orders come first,
/// and then the ships'.
pub fn expedition(view: &View, troops: &[CommandId], ships: CommandId, goal: Cell) -> Result<Vec<Order>, NoExpedition> {
    let carrier = view.command(ships).filter(|carrier| carrier.kind().is_naval()).ok_or(NoExpedition::NobodyToSend)?;
    let aboard: Vec<CommandId> = view.all_aboard(ships).into_iter().map(|passenger| passenger.0).collect();
    let is_free = |command: &&Command| !command.is_afloat() || aboard.contains(&command.id());
    let troops: Vec<&Command> = troops.iter().filter_map(|&id| view.command(id)).filter(is_free).collect();
    let ashore: Vec<&Command> = troops.iter().copied().filter(|command| !command.is_afloat()).collect();
    let needs = ashore.iter().map(|command| command.troops.regiments.len() as u32).sum();
    let (capacity, laden) = holds(view, carrier);
    if troops.is_empty() {
        return Err(NoExpedition::NobodyToSend);
    } else if !view.theatre.map.is_land(goal) {
        return Err(NoExpedition::OpenSea);
    } else if laden + needs > capacity {
        return Err(NoExpedition::NoRoom { needs, room: capacity.saturating_sub(laden) });
    }
    let waters = waters(view, carrier);
    // Troops bound for somewhere else are not landed under an enemy's walls.
    let is_open = |cell| cell == goal || !view.theatre.has_unfriendly_city(&view.knowledge.owners, view.side, cell);
    let beach =
        way(view, Gait::Foot, goal, |cell| waters.contains(&cell) && is_open(cell)).ok_or(NoExpedition::NoBeach)?.0;
    let largest = ashore.iter().rev().max_by_key(|command| command.troops.men());
    let embarks_at = largest
        .map(|largest| meeting_place(view, largest, carrier, &waters).ok_or(NoExpedition::NoMeeting))
        .transpose()?;
    let onward = (goal != beach).then_some(Course::Best(goal));
    let trek = |course| Verb::Trek(Trek::new(course));
    let order_for = |command: &&Command| match embarks_at.filter(|_| !command.is_afloat()) {
        None => Order::new(command.id(), onward.clone().map_or(Verb::Hold, trek)),
        Some(shore) => Order {
            passage: Some(Passage { ships, onward: onward.clone(), all: false }),
            ..Order::new(command.id(), if command.cell() == shore { Verb::Hold } else { trek(Course::Best(shore)) })
        },
    };
    let sail = |from: Cell, to: Cell| (from != to).then_some(Call::Sail(Course::Best(to)));
    let fetch =
        embarks_at.into_iter().flat_map(|shore| sail(carrier.cell(), shore).into_iter().chain([Call::Load(None)]));
    // Others who are aboard stay there.
    let everyone = aboard.iter().all(|&id| troops.iter().any(|command| command.id() == id));
    let landings = if everyone { vec![None] } else { troops.iter().map(|command| Some(command.id())).collect() };
    let calls =
        fetch.chain(sail(embarks_at.unwrap_or(carrier.cell()), beach)).chain(landings.into_iter().map(Call::Land));
    Ok(troops.iter().map(order_for).chain([Order::new(ships, Verb::Sail(Voyage::new(calls.collect())))]).collect())
}

/// The capacity and the load. An armada gathers its fleets before it loads, so all of them count.
pub fn holds(view: &View, ships: &Command) -> (u32, u32) {
    let gathered: Vec<CommandId> =
        view.ships_under(ships.id()).into_iter().filter(|&fleet| view.flag_over(fleet).is_none()).collect();
    let with_gathered =
        |figure: &dyn Fn(CommandId) -> u32| gathered.iter().chain([&ships.id()]).map(|&id| figure(id)).sum::<u32>();
    let capacity = with_gathered(&|id| view.capacity(id));
    (capacity, capacity - with_gathered(&|id| view.room(id)))
}

/// Every shore that the ships can reach.
pub fn beaches(view: &View, ships: &Command) -> BTreeSet<Cell> {
    waters(view, ships).into_iter().filter(|&cell| view.theatre.map.is_land(cell)).collect()
}

/// Every hex that the ships can reach, as far as the side knows. Only ever looked up.
fn waters(view: &View, ships: &Command) -> HashSet<Cell> {
    let (theatre, deep, start) = (&view.theatre, view.sails_deep(ships), ships.cell());
    let onward = |&from: &Cell| {
        let may_leave = move |to| view.knowledge.may_sail_on(theatre, view.side, (ships.ships.astern, start), from, to);
        theatre.map.neighbours(from).filter(move |&to| theatre.sailing_cost(deep, from, to).is_some() && may_leave(to))
    };
    pathfinding::prelude::bfs_reach(start, onward).collect()
}

/// The nearest hex of a kind over land, and the half points to it.
fn way(view: &View, gait: Gait, from: Cell, is_goal: impl Fn(Cell) -> bool) -> Option<(Cell, u32)> {
    let cost = |from, to| view.theatre.hoped_cost(gait, true, from, to);
    let cells = [vec![from], view.theatre.map.way(from, is_goal, cost)?].concat();
    Some((cells[cells.len() - 1], cells.windows(2).filter_map(|step| cost(step[0], step[1])).sum()))
}

/// Where the ships lie if that is near, else a friendly port if one is, else the nearest shore clear of the enemy.
fn meeting_place(view: &View, troops: &Command, ships: &Command, waters: &HashSet<Cell>) -> Option<Cell> {
    let (theatre, gait) = (&view.theatre, troops.going(view.rules()).gait);
    let is_open = |cell| {
        waters.contains(&cell)
            && (cell == troops.cell() || !view.knowledge.enemy_at(theatre, view.side, cell, view.today))
    };
    let nearest = way(view, gait, troops.cell(), is_open)?;
    let if_near = |is_goal: &dyn Fn(Cell) -> bool| {
        way(view, gait, troops.cell(), |cell| is_open(cell) && is_goal(cell))
            .filter(|found| nearest.1 > 0 && found.1 <= nearest.1 + WORTH_A_DETOUR)
    };
    let at_the_ships = theatre.map.is_land(ships.cell()).then(|| if_near(&|cell| cell == ships.cell())).flatten();
    Some(at_the_ships.or_else(|| if_near(&|cell| view.is_friendly_port(cell))).unwrap_or(nearest).0)
}
