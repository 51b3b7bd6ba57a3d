//! Objectives that no road leads to.

use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::{days_left, enemy};
use crate::game::View;
use crate::map::{RouteTree, TownId};
use crate::model::{Command, CommandId, Course, Day, Order, Task, Trek, Verb};

/// At most one division in so many is sent off the roads.
const SPARED: usize = 3;
/// Its men for each 100 of the enemy's there.
const ODDS: u64 = 130;

/// The objectives still to be taken, and whether each can be reached by road.
fn objectives(view: &View) -> Vec<(TownId, bool)> {
    let starts = view.commander().into_iter().chain(view.divisions()).filter_map(|unit| view.setting_out_from(unit));
    let roads =
        RouteTree::new(&view.theatre.map, starts.filter(|&town| !view.theatre.map.exits(town).is_empty()), |_| true);
    let towns = view.theatre.objectives.iter().map(|objective| objective.town);
    let wanted = towns.filter(|&town| view.is_hostile(town) || view.owner(town).is_none());
    wanted.map(|town| (town, roads.legs_to(town).is_some())).collect()
}

/// Such a war cannot be planned on a board of roads.
pub fn roads_lead_nowhere(view: &View) -> bool {
    let objectives = objectives(view);
    !objectives.is_empty() && objectives.iter().all(|&(_, by_road)| !by_road)
}

/// The nearest division that is strong enough goes to each, with an order unless it is on its way.
pub fn expeditions(roads: &Roads) -> Vec<(CommandId, Option<Order>)> {
    let (view, mut sent) = (roads.view, Vec::<(CommandId, Option<Order>)>::new());
    let outliers = objectives(view).into_iter().filter(|objective| !objective.1);
    for (town, _) in outliers.take(view.divisions().count().div_ceil(SPARED)) {
        let cell = view.theatre.map[town].cell;
        let enemy: u64 = enemy::sightings(view).filter(|seen| seen.report.cell == cell).map(|seen| seen.men).sum();
        let suits = |division: &&Command| {
            u64::from(division.troops.men()) >= enemy * ODDS / 100
                && !division.condition.routed()
                && sent.iter().all(|other| other.0 != division.id())
        };
        let nearest = view.divisions().filter(suits).min_by_key(|division| division.cell().distance(cell));
        let in_time = |division: &&Command| {
            let going = division.going(&view.theatre.rules);
            let a_week = (going.allowance * view.theatre.hexes_per_leg) as usize;
            let way = view.best_way(going, division.cell(), cell);
            way.is_some_and(|way| way.len() * Day::WEEK as usize <= a_week * days_left(view) as usize)
        };
        if let Some(division) = nearest.filter(in_time) {
            let order = Order::new(division.id(), Verb::Trek(Trek::new(Course::Best(cell))));
            let going = matches!(&division.orders.task, Task::Trek(trek) if trek.goal(cell) == cell);
            let needs_telling = !going && division.cell() != cell && roads.letter_for(division).is_none();
            sent.push((division.id(), needs_telling.then_some(order)));
        }
    }
    sent
}
