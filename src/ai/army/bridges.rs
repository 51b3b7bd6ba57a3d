//! R15: the bridges that troops on the defensive break before a much stronger enemy.

use super::Situation;
use super::write::{Assignment, errands};
use crate::ai::estimate::enemy;
use crate::map::{LegId, TownId};
use crate::model::{BridgeWork, Errand, Order, Verb};

/// The legs from which an enemy is a threat, and within which friends would help.
const THREAT: usize = 3;
const HELP: usize = 1;
/// Per cent of the defenders that must be coming by the bridge.
const ODDS: u64 = 150;

/// Adds them to the orders of those who will halt there by tomorrow.
pub fn add_demolitions(situation: &Situation, assignments: &[Assignment], orders: &mut Vec<Order>) {
    let (view, map) = (situation.view, &situation.view.theatre.map);
    let route = |from, to| map.route(from, to, |_| true).unwrap_or_default();
    let marches = errands(assignments);
    for (group, _) in assignments.iter().filter(|(group, errand)| group.corps.is_none() || errand.is_some()) {
        let command = group.headquarters.unwrap_or(group.divisions[0]);
        let written = orders.iter().position(|order| order.command == command.id());
        let mut order = written.map_or(Order::new(command.id(), Verb::Instruct), |nth| orders[nth].clone());
        let post = view.halts_at(command, &order).filter(|&post| map.is_within(group.town, post, 1));
        let Some(post) = post.filter(|&post| !view.enemy_in(post)) else { continue };
        for (toward, leg) in map.bridges_at(post).into_iter().filter(|bridge| !map.is_closed(bridge.1)) {
            let errand = Errand::Bridge(BridgeWork::Break, toward);
            let is_told = !order.moves() && command.orders.bridge_jobs.iter().any(|job| job.leg == leg);
            let needs_it = |(other, its): &(&super::Group, super::Errand<TownId>)| {
                // One who stays beyond it would lose his way back.
                let ways =
                    [route(other.town, its.goal), route(its.goal, post).into_iter().rev().take(THREAT).collect()];
                !std::ptr::eq(*other, *group) && ways.iter().flatten().any(|exit| exit.leg == leg)
            };
            if !is_told && is_threatened(situation, post, leg) && !marches.iter().any(needs_it) {
                order.errands.push(errand);
            }
        }
        match written {
            Some(nth) => orders[nth] = order,
            None => orders.extend(Some(order).filter(|order| !order.is_blank())),
        }
    }
}

fn is_threatened(situation: &Situation, post: TownId, bridge: LegId) -> bool {
    let (view, map) = (situation.view, &situation.view.theatre.map);
    let comes_by_it = |cell| {
        let route =
            map.town_at(cell).and_then(|from| map.route_to_nearest(from, THREAT, |town| town == post, |_| true));
        route.is_some_and(|route| route.last().is_some_and(|exit| exit.leg == bridge))
    };
    let coming = enemy::sightings(view).filter(|seen| seen.age <= 1 && !seen.report.in_garrison);
    let theirs: u64 = coming.filter(|seen| comes_by_it(seen.report.cell)).map(|seen| seen.men).sum();
    let near = map.towns_within(post, HELP).flat_map(|(town, _)| situation.survey.divisions_within(map[town].cell, 0));
    theirs > 0 && 100 * theirs >= ODDS * near.map(|division| u64::from(division.troops.men())).sum::<u64>()
}
