//! Work for the divisions that no mission needs.

use super::allot::Pool;
use super::situation::{DaySituation, open_towns_outward};
use crate::map::{RouteTree, TownId};

/// Spare cavalry that no enemy is near rides out to look, while there is still time to act on what it finds.
pub fn send_scouts(pool: &mut Pool) {
    let situation = pool.situation;
    let spare = pool.free.values().flatten().copied().filter(|unit| unit.is_cavalry() && !unit.is_routed());
    let scouts: Vec<_> = spare.filter(|unit| !situation.is_closing() && situation.threat_to(unit.here) == 0).collect();
    for scout in scouts {
        let view = situation.view;
        let near =
            open_towns_outward(situation, scout.here).take_while(|&(_, legs)| legs <= view.theatre.rules.reach());
        let unwatched = near
            .filter(|&(town, _)| view.is_hostile(town) && situation.enemy_in(town) == 0 && pool.strength_at(town) == 0);
        let stalest =
            unwatched.min_by_key(|&(town, legs)| (town != scout.bound_for, view.knowledge.looked[town.index()], legs));
        if let Some((town, _)) = stalest {
            pool.post(scout, town);
        }
    }
}

/// The routed take shelter. Everyone else makes for the nearest front, or for the first enemy who bars the way to it.
pub fn concentrate(pool: &mut Pool) {
    let situation = pool.situation;
    let fronts = RouteTree::new(&situation.view.theatre.map, fronts(pool), |_| true);
    for (here, divisions) in std::mem::take(&mut pool.free) {
        let way_back = fronts.towns_to(here).unwrap_or_default();
        let barred = way_back.into_iter().rev().find(|&town| situation.enemy_in(town) > 0);
        let front = barred.or(fronts.root_of(here));
        for division in divisions {
            let town = if division.is_routed() { shelter(situation, here) } else { front };
            pool.posted.entry(town.unwrap_or(here)).or_default().push(division);
        }
    }
}

/// The objectives that are still to be taken, or with a lead to keep, those that are being fought for.
fn fronts(pool: &Pool) -> Vec<TownId> {
    let situation = pool.situation;
    let objectives = || situation.view.theatre.objectives.iter().map(|objective| objective.town);
    let contested = |&town: &TownId| pool.strength_at(town) > 0 && situation.threat_to(town) > 0;
    let mut fronts: Vec<TownId> = objectives().filter(|_| situation.ahead).filter(contested).collect();
    if fronts.is_empty() {
        fronts.extend(objectives().filter(|&town| situation.is_objective_to_take(town)));
    }
    if fronts.is_empty() {
        fronts.extend(objectives().filter(|&town| situation.is_our_objective(town)));
    }
    fronts
}

fn shelter(situation: &DaySituation, here: TownId) -> Option<TownId> {
    let view = situation.view;
    let near = open_towns_outward(situation, here).take_while(|&(_, legs)| legs <= view.theatre.rules.reach());
    near.map(|(town, _)| town).find(|&town| view.is_friendly(town) && situation.threat_to(town) == 0)
}
