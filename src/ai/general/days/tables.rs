//! Divisions that set out for one town have the staff planner share the roads among them, and time an attack.

use std::collections::BTreeMap;

use super::survey::DaySurvey;
use super::write::Sending;
use crate::ai::planner::{self, Brief};
use crate::map::TownId;
use crate::model::{Order, Verb};

/// The orders are those of the survey's units, in their order. Halts that must go first are returned.
pub fn draw_up(survey: &DaySurvey, errands: &[Sending], orders: &mut [Order]) -> Vec<Order> {
    let mut columns = BTreeMap::<TownId, Vec<usize>>::new();
    for (index, errand) in errands.iter().enumerate().filter(|&(index, _)| orders[index].march().is_some()) {
        columns.entry(errand.town).or_default().push(index);
    }
    let mut halts = Vec::new();
    for (town, members) in columns {
        let (map, first) = (&survey.view.theatre.map, &survey.units[members[0]]);
        let route = map.route_preferring(first.here, town, |town| survey.is_open(town)).unwrap_or_default();
        let places = route.iter().map(|exit| usize::from(map[exit.leg].capacity).max(1)).min().unwrap_or(usize::MAX);
        let together = !survey.is_open(town) && survey.view.is_hostile(town);
        let converges = together && members.iter().any(|&member| survey.units[member].here != first.here);
        // Troops that fit on one road are safer in one column, and a race is run by the shortest.
        if members.len() < places && !converges || members.iter().any(|&member| errands[member].forced) {
            continue;
        }
        let commands = members.iter().map(|&member| survey.units[member].id()).collect();
        let brief = Brief { together, ..Brief::new(commands, town) };
        let (plan, due) =
            (planner::sketch(survey.view, orders, &brief), members.iter().map(|&member| errands[member].due).max());
        // The staff goes round every enemy that has been reported, which may take longer than the plan allows.
        if plan.last_arrival() > due.map(|days| survey.view.today.plus((days + members.len() / places) as u32)) {
            continue;
        }
        for row in plan.rows.into_iter().filter(|row| row.arrival.is_some()) {
            let Some(order) = orders.iter_mut().find(|order| order.command == row.command) else { continue };
            let (march, first) = (row.orders.last(), row.orders.split_last().map_or(&[][..], |split| split.1));
            order.verb = march.map_or(Verb::Instruct, |march| march.verb.clone());
            order.from = march.and_then(|march| march.from);
            // Tomorrow's roads are not as the staff supposes, so a division keeps its freedom to go round.
            order.march_mut().into_iter().for_each(|march| (march.direct, march.priority) = (false, None));
            order.piquets.take_if(|_| march.is_none());
            halts.extend_from_slice(first);
        }
    }
    halts
}
