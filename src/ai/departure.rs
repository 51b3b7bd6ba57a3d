//! The divisions that are to leave the map, for a side with such a condition of victory (V5).

use std::collections::BTreeSet;

use super::estimate::roads::obeyed_from;
use super::estimate::survey::Survey;
use super::estimate::ways::Ways;
use super::orders::marches;
use crate::game::View;
use crate::model::{Aim, Command, CommandId, Draws, Order};

/// Per cent more men than the condition asks for, against losses on the way.
const MARGIN: u64 = 10;

#[derive(Default)]
pub struct Departure {
    pub leaving: BTreeSet<CommandId>,
    pub orders: Vec<Order>,
}

/// The nearest go, if enough can be there in time. Unless that wins the war, they fight until they have to set out.
pub fn plan(view: &View, dice: &mut Draws) -> Departure {
    let (theatre, mut departure) = (&view.theatre, Departure::default());
    for condition in view.knowledge.board.open_conditions(theatre).filter(|condition| condition.side == view.side) {
        let Aim::Leave { town, share, by } = condition.aim else { continue };
        let (survey, exit) = (Survey::new(view, dice), theatre.map[town].cell);
        let (ways, by) = (Ways::new(&survey), by.unwrap_or(theatre.calendar.last_day()));
        let is_free = |division: &&Command| !view.is_pinned(division) && !departure.leaving.contains(&division.id());
        let timed = |division| {
            let way = ways.of(division, exit)?;
            Some((obeyed_from(view, division.cell()).plus(way.days().max(1) - 1), division, way))
        };
        let mut nearest: Vec<_> = view.divisions().filter(is_free).filter_map(timed).collect();
        nearest.sort_by_key(|(arrival, division, _)| (*arrival, division.id()));
        let armies = &view.standing.armies;
        let asked = (armies.iter().map(|army| army.men).sum::<u64>() * u64::from(share)).div_ceil(100);
        let (missing, mut men) = (asked.saturating_sub(armies.iter().map(|army| army.departed).sum()), 0);
        nearest.retain(|(arrival, division, _)| {
            let is_wanted = *arrival <= by.next() && men * 100 < missing * (100 + MARGIN);
            men += if is_wanted { u64::from(division.troops.men()) } else { 0 };
            is_wanted
        });
        let in_hand = 2 * theatre.calendar.turn.days() + 1;
        let is_bound = |division: &Command| division.orders.march().is_some_and(|march| march.goal() == town);
        let is_time = nearest.iter().any(|(arrival, division, _)| arrival.plus(in_hand) >= by || is_bound(division));
        let on_the_way = view.orders_on_the_way();
        for (_, division, way) in nearest.into_iter().filter(|_| men >= missing && (condition.wins || is_time)) {
            departure.leaving.insert(division.id());
            let is_told = match on_the_way.get(&division.id()) {
                Some(letter) => letter.order.destination(&theatre.map, division.cell()) == Some(exit),
                None => is_bound(division),
            };
            let verb = marches::along(theatre, &way);
            departure.orders.extend((!is_told).then(|| Order::new(division.id(), verb)));
        }
    }
    departure
}
