//! Where each division goes next. Against a held town they gather a leg short, and go in together.

use std::collections::BTreeMap;

use super::allot::ByTown;
use super::situation::{DaySituation, open_towns_outward};
use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::unit::{Unit, fit_men};
use crate::campaign::provisions::starves_at;
use crate::map::TownId;
use crate::model::CommandId;

/// A road brings troops to a battle on the day of contact and on the day it is fought.
const DAYS_TO_MARCH_IN: usize = 2;
/// With no more days left than this, there is no time to halt outside a town and look into it.
const DAYS_TO_LOOK_FIRST: usize = 3;
/// Allowed for delays on the way back to a base.
const DAYS_IN_HAND: usize = 2;

#[derive(Clone, Copy)]
pub struct NextTown {
    pub town: TownId,
    /// The enemy is there, and the odds are good.
    pub attack: bool,
    /// Only a forced march gets there before the end.
    pub hurry: bool,
}

pub type Goals = BTreeMap<CommandId, NextTown>;

pub fn goals(situation: &DaySituation, roads: &Roads, posted: &ByTown) -> Goals {
    let mut goals = Goals::new();
    for (&target, divisions) in posted {
        let held = situation.enemy_in(target) > 0;
        let attack = held && strength_at_hand(situation, target, divisions) >= situation.needed_against(target);
        let relief = situation.is_our_objective(target);
        let wary = situation.is_suspect(target) && situation.days_left > DAYS_TO_LOOK_FIRST;
        let gathers = !relief && if held { !attack } else { wary };
        for division in divisions {
            let route = (gathers || situation.is_closing()).then(|| roads.route(division.here, target));
            let route = route.flatten().unwrap_or_default();
            let short_of_it = route.iter().rev().nth(1).map_or(division.here, |exit| exit.to);
            let in_time = |forced| division.days_to(target, route.len(), forced) <= situation.days_left;
            let goal = NextTown {
                town: if gathers { short_of_it } else { target },
                attack,
                hurry: !held && !in_time(false) && in_time(true),
            };
            let hungry = base_in_time(situation, division, goal.town);
            let goal = hungry.map_or(goal, |town| NextTown { town, attack: false, hurry: false });
            goals.insert(division.command.id(), goal);
        }
    }
    goals
}

/// The nearest base, once a division that would starve at the week's end has only just time to get there.
fn base_in_time(situation: &DaySituation, division: &Unit, goal: TownId) -> Option<TownId> {
    let view = situation.view;
    let starves = |town: TownId| starves_at(view, division.command, view.theatre.map[town].cell);
    if division.pinned || !starves(goal) && !starves(division.here) {
        return None;
    }
    let is_open = |&(town, _): &(TownId, usize)| view.is_base(town) && situation.enemy_in(town) == 0;
    let (base, legs) = open_towns_outward(situation, division.here).find(is_open)?;
    let days_left = view.today.next().end_of_week().since(view.today) as usize;
    (days_left <= division.days_to(base, legs, false) + DAYS_IN_HAND).then_some(base)
}

/// The men in a town or next to it, as far as the roads can bring them in time for a battle there.
fn strength_at_hand(situation: &DaySituation, target: TownId, divisions: &[&Unit]) -> u64 {
    let map = &situation.view.theatre.map;
    let standing_in = |town: TownId, most: usize| {
        fit_men(&divisions.iter().copied().filter(|division| division.here == town).take(most).collect::<Vec<_>>())
    };
    let by_road = map
        .exits(target)
        .iter()
        .map(|exit| standing_in(exit.to, usize::from(map[exit.leg].capacity) * DAYS_TO_MARCH_IN));
    standing_in(target, usize::MAX) + by_road.sum::<u64>()
}
