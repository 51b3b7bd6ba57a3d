//! The plan for an army, which its corps commanders carry out. Every level is this one program, in days and weeks alike.
//!
//! `intelligence` says where the enemy may be, and `guesses` draws armies that fit. The side's `groups` are shared among
//! fronts, each with its `board` and `setting`. The chief's `strategy` proposes a plan, `search` puts that and other
//! `ideas` for `plans` through `trials` in the `wargame`, and `write` sends the best.

mod board;
mod bridges;
mod by_hand;
mod chiefs;
mod cities;
mod fights;
pub mod figures;
mod formations;
mod groups;
mod guesses;
mod ideas;
mod intelligence;
mod lines;
mod patrols;
mod plans;
mod replies;
mod schemes;
mod scouts;
mod search;
mod setting;
mod sieges;
mod stores;
mod strategy;
mod tracks;
mod trials;
mod verdict;
mod wargame;
mod write;

use super::estimate::roads::Roads;
use super::estimate::survey::Survey;
use super::estimate::walls::is_standing_garrison;
use super::estimate::ways::Ways;
use super::estimate::{aims, days_left, enemy};
use crate::campaign::is_base;
use crate::game::{Level, View};
use crate::map::{RouteTree, TownId};
use crate::model::{Doctrine, Draws, Order, SideId, TaskKind, Weight};
use board::Board;
use figures::{Judgement, Mind};
use groups::Group;
use intelligence::Intelligence;
use plans::Plans;
use setting::Setting;
use wargame::Errand;

/// The most groups on one front.
const FRONT: usize = 18;
/// The fronts that share a level's search. Any more are each given the least, which is too little to overrule a strategy.
const FRONTS_SEARCHED: usize = 4;
const LEAST_SEARCH: usize = 48;
const LEAST_GUESSES: usize = 2;
/// The turns before the end in which it may play for luck.
const LAST_TURNS: u32 = 2;

/// All that the fronts have in common. Lists are by town.
pub struct Situation<'a> {
    view: &'a View,
    mind: Mind,
    judgement: &'a Judgement,
    intelligence: &'a Intelligence,
    roads: &'a Roads<'a>,
    survey: &'a Survey<'a>,
    ways: &'a Ways<'a>,
    /// The days in one.
    turn: u32,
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

/// A side's commander-in-chief, with what he makes of the enemy tonight.
pub struct Chief<'a> {
    mind: Mind,
    judgement: Judgement,
    doctrine: &'a Doctrine,
    intelligence: Intelligence,
    /// Besides its fortresses' garrisons, in any land or at sea.
    has_an_army: bool,
}

impl<'a> Chief<'a> {
    pub fn new(view: &'a View, level: Level) -> Self {
        let doctrine = view.doctrine();
        let (mut mind, mut judgement) = (Mind::of(view, level), Judgement::of(view, doctrine));
        judgement.caution *= 1.0 - mind.optimism;
        judgement.bloodshed *= 1.0 + 2.0 * mind.optimism;
        judgement.thrift /= 1.0 + 3.0 * mind.optimism;
        mind.patrols = mind.patrols * usize::from(doctrine.weight(Weight::Scouting)) / 100;
        let has_an_army = !view.divisions().all(is_standing_garrison);
        Self { intelligence: Intelligence::new(view, &judgement, mind.memory), mind, judgement, doctrine, has_an_army }
    }

    /// `view` has the troops of one land.
    pub fn orders(&self, view: &View, dice: &mut Draws) -> Vec<Order> {
        let (roads, survey) = (&Roads::new(view, &self.intelligence.certain), &Survey::new(view, dice));
        let (ways, groups) = (&Ways::new(survey), groups::muster(roads, self.mind.spare, self.has_an_army));
        let (situation, fronts) = (&Situation::new(self, roads, survey, ways), fronts(view, groups.iter().collect()));
        let guesses =
            if fronts.len() > FRONTS_SEARCHED { self.mind.guesses.min(LEAST_GUESSES) } else { self.mind.guesses };
        let guesses: Vec<_> =
            (0..guesses).map(|_| guesses::draw(&view.theatre.map, &self.intelligence, dice)).collect();
        let work = (self.mind.search / fronts.len().max(1)).max(LEAST_SEARCH.min(self.mind.search));
        let (mut assignments, is_rash) = (Vec::new(), dice.chance(self.mind.rashness));
        for front in &fronts {
            let board = Board::around(situation, front.iter().map(|group| group.town), dice);
            let mut search = |fortune| {
                let setting = Setting::new(situation, &board, front, &guesses, fortune, dice);
                let plans = Plans::new(&setting, front);
                let best = match self.mind.strategy.then(|| strategy::plan(&plans)).flatten() {
                    Some(proposed) if work == 0 || fronts.len() > FRONTS_SEARCHED => (proposed, 0.0),
                    proposed => search::best_plan(&plans, proposed, work, dice),
                };
                (plans.present.clone(), best)
            };
            let (mut present, (mut plan, merit)) = search(if is_rash { self.judgement.despair } else { 0.0 });
            // If only luck can still win the war, it plays for luck.
            if !is_rash && days_left(view) <= LAST_TURNS * situation.turn && merit < 0.0 && situation.lead < 0.0 {
                (present, (plan, _)) = search(self.judgement.despair);
            }
            for ((&group, errand), before) in front.iter().zip(plan).zip(present) {
                // A goal that is kept may lie beyond the board.
                let task = errand.map(|errand| errand.map(|at| board.places[at].town));
                let kept = group.task.filter(|_| errand == before).map(|task| Errand {
                    forced: false,
                    pressed: errand.is_some_and(|it| it.pressed),
                    ..task
                });
                assignments.push((group, kept.or(task)));
            }
        }
        scouts::send(situation, &mut assignments);
        cities::take_what_bars_the_way(situation, &mut assignments);
        cities::keep_clear_of_sallies(situation, &mut assignments);
        // `departure.rs` has chosen who is to leave the map, and any others who halted there would leave it too.
        for (group, task) in &mut assignments {
            *task = task
                .map(|it| if aims::is_our_exit(view, it.goal) { Errand::new(group.town, TaskKind::March) } else { it });
        }
        write::orders(situation, &assignments)
    }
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
    fn new(chief: &'a Chief, roads: &'a Roads<'a>, survey: &'a Survey<'a>, ways: &'a Ways<'a>) -> Self {
        let (&Chief { mind, doctrine, ref judgement, ref intelligence, .. }, view) = (chief, roads.view);
        let (theatre, map, turn) = (&view.theatre, &view.theatre.map, view.theatre.calendar.turn.days());
        let towns = || map.towns().map(|(town, _)| town);
        let can_be_had = |town| view.owner(town).is_none() || view.is_friendly(town) || view.is_hostile(town);
        let worth = |town| {
            f64::from(can_be_had(town))
                * f64::from(aims::town_worth(view, town) + doctrine.points_for(town, view.today))
        };
        let (worths, mut garrisons): (Vec<f64>, _) = (towns().map(worth).collect(), vec![0; map.towns().len()]);
        for division in view.divisions().filter(|division| groups::stays_inside(view, division)) {
            view.town_of(division)
                .into_iter()
                .for_each(|town| garrisons[town.index()] += u64::from(division.troops.men()));
        }
        let is_his_base = |town: &TownId| {
            let is_known = |side: &SideId| theatre.sides[side.index()].names_its_bases || map[*town].city.is_some();
            enemy::sides(view).filter(is_known).any(|side| is_base(theatre, &view.knowledge.owners, side, *town))
        };
        let named: Vec<TownId> = view.standing.armies.iter().flat_map(|army| theatre.named_bases(army.army)).collect();
        // A war of days is over before an army could live off any other.
        let is_our_base = |town: &TownId| view.is_base(*town) && (turn > 1 || named.contains(town));
        let homes = [
            RouteTree::new(map, towns().filter(is_our_base), |_| true),
            RouteTree::new(map, towns().filter(is_his_base), |_| true),
        ];
        let is_wanted = |town: &TownId| {
            worths[town.index()] * judgement.conquest > 0.0 && !view.is_friendly(*town) || view.enemy_in(*town)
        };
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
            survey,
            ways,
            turn,
            lead: super::estimate::lead(view) as f64 - 0.5,
            worths,
            garrisons,
            his_lines,
            homes,
            to_the_war,
        }
    }
}
