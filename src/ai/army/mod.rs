//! The plan for an army in day turns, which its corps commanders carry out. Every level is this one program.
//!
//! `intelligence` says where the enemy may be, and `guesses` draws armies that fit. The side's `groups` are shared among
//! fronts, each with its `board` and `setting`. `search` tries plans there in the `wargame`, and `write` sends the best.

mod board;
mod chiefs;
mod fights;
pub mod figures;
mod groups;
pub mod guesses;
pub mod intelligence;
mod lines;
mod outliers;
mod schemes;
mod scouts;
mod search;
mod setting;
mod verdict;
mod wargame;
mod write;

use super::estimate::roads::Roads;
use super::estimate::{aims, enemy, walls};
use crate::campaign::is_base;
use crate::game::{Level, View};
use crate::map::{RouteTree, TownId};
use crate::model::{Doctrine, Draws, Order, SideId};
use board::Board;
use figures::{Judgement, Mind};
use groups::Group;
use intelligence::Intelligence;
pub use outliers::roads_lead_nowhere;
use search::Search;
use setting::Setting;
use wargame::Errand;

/// The most groups on one front.
const FRONT: usize = 18;
/// The fronts that share a level's search. Any more are each given the least.
const FRONTS_SEARCHED: usize = 4;
const LEAST_SEARCH: usize = 48;
const LEAST_GUESSES: usize = 2;

/// All that the fronts have in common. Lists are by town.
pub struct Situation<'a> {
    view: &'a View,
    mind: Mind,
    judgement: &'a Judgement,
    intelligence: &'a Intelligence,
    roads: &'a Roads<'a>,
    /// In points, and under nothing for a draw.
    lead: f64,
    worths: Vec<f64>,
    /// Our men behind the walls.
    garrisons: Vec<u64>,
    /// The share of the enemy whose way to a base leads through it.
    his_lines: Vec<f64>,
    /// From our bases and from his, and from what is to be fought for.
    homes: [RouteTree; 2],
    to_the_war: RouteTree,
}

pub fn orders(view: &View, level: Level, doctrine: &Doctrine, dice: &mut Draws) -> Vec<Order> {
    let (mut mind, judgement) = (Mind::of(level), &Judgement::of(view, doctrine));
    let intelligence = &Intelligence::new(view, judgement, mind.memory);
    let roads = &Roads::new(view, &intelligence.certain);
    let expeditions = outliers::expeditions(roads);
    let groups = groups::muster(roads, mind.spare, |division| expeditions.iter().all(|sent| sent.0 != division.id()));
    let fronts = fronts(view, groups.iter().collect());
    if fronts.len() > FRONTS_SEARCHED {
        mind.guesses = mind.guesses.min(LEAST_GUESSES);
    }
    let situation = &Situation::new(view, mind, judgement, doctrine, intelligence, roads);
    let guesses: Vec<_> = (0..mind.guesses).map(|_| guesses::draw(&view.theatre.map, intelligence, dice)).collect();
    let mut assignments = Vec::new();
    for front in &fronts {
        let board = Board::around(situation, front.iter().map(|group| group.town), dice);
        let setting = Setting::new(situation, &board, front, &guesses, dice);
        let search = Search::new(&setting, front, (mind.search / fronts.len()).max(LEAST_SEARCH.min(mind.search)));
        let (present, plan) = (search.present.clone(), search.run(dice));
        for ((&group, errand), before) in front.iter().zip(plan).zip(present) {
            // A goal that is kept may lie beyond the board.
            let task = errand.map(|errand| errand.to(board.places[errand.goal].town));
            let kept = group.task.filter(|_| errand == before).map(|task| Errand::new(task.goal, task.kind));
            assignments.push((group, kept.or(task)));
        }
    }
    scouts::send(situation, &mut assignments);
    let mut orders = write::orders(situation, &assignments);
    orders.extend(expeditions.into_iter().filter_map(|sent| sent.1));
    orders
}

/// Halves the groups across their longer extent, until each part is small enough.
fn fronts<'a>(view: &View, mut groups: Vec<&'a Group<'a>>) -> Vec<Vec<&'a Group<'a>>> {
    if groups.len() <= FRONT {
        return Vec::from_iter((!groups.is_empty()).then_some(groups));
    }
    let cell = |group: &Group| view.theatre.map[group.town].cell;
    let extent = |axis: &dyn Fn(&Group) -> u16| {
        let along = || groups.iter().map(|group| axis(group));
        along().max().unwrap_or(0) - along().min().unwrap_or(0)
    };
    let is_wide = extent(&|group| cell(group).col) > extent(&|group| cell(group).row);
    groups.sort_by_key(
        |group| if is_wide { (cell(group).col, cell(group).row) } else { (cell(group).row, cell(group).col) },
    );
    let rest = groups.split_off(groups.len() / 2);
    [fronts(view, groups), fronts(view, rest)].concat()
}

impl<'a> Situation<'a> {
    fn new(
        view: &'a View,
        mind: Mind,
        judgement: &'a Judgement,
        doctrine: &Doctrine,
        intelligence: &'a Intelligence,
        roads: &'a Roads<'a>,
    ) -> Self {
        let (theatre, map) = (&view.theatre, &view.theatre.map);
        let towns = || map.towns().map(|(town, _)| town);
        let can_be_had = |town| view.owner(town).is_none() || view.is_friendly(town) || view.is_hostile(town);
        let worth = |town| {
            f64::from(can_be_had(town))
                * f64::from(aims::town_worth(view, town) + doctrine.points_for(town, view.today))
        };
        let (worths, mut garrisons): (Vec<f64>, _) = (towns().map(worth).collect(), vec![0; map.towns().len()]);
        for division in view.divisions().filter(|division| walls::is_standing_garrison(division)) {
            view.town_of(division)
                .into_iter()
                .for_each(|town| garrisons[town.index()] += u64::from(division.troops.men()));
        }
        let is_his_base = |town: &TownId| {
            let is_known = |side: &SideId| theatre.sides[side.index()].names_its_bases || map[*town].city.is_some();
            enemy::sides(view).filter(is_known).any(|side| is_base(theatre, &view.knowledge.owners, side, *town))
        };
        let own_bases = view
            .standing
            .armies
            .iter()
            .flat_map(|army| theatre.named_bases(army.army))
            .filter(|&town| view.is_base(town));
        let homes =
            [RouteTree::new(map, own_bases, |_| true), RouteTree::new(map, towns().filter(is_his_base), |_| true)];
        let is_wanted = |town: &TownId| worths[town.index()] > 0.0 && !view.is_friendly(*town) || view.enemy_in(*town);
        let to_the_war = RouteTree::new(map, towns().filter(is_wanted), |_| true);
        let mut his_lines = vec![0.0; map.towns().len()];
        for body in intelligence.bodies.iter().filter(|body| body.report.as_ref().is_some_and(|seen| !seen.in_garrison))
        {
            let line = homes[board::THEM].towns_to(body.whereabouts[0].0).unwrap_or_default();
            line.iter().rev().skip(1).for_each(|town| his_lines[town.index()] += body.men / intelligence.army.max(1.0));
        }
        Self {
            view,
            mind,
            judgement,
            intelligence,
            roads,
            lead: super::estimate::lead(view) as f64 - 0.5,
            worths,
            garrisons,
            his_lines,
            homes,
            to_the_war,
        }
    }
}
