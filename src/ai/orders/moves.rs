//! What a level decides for a week: parties with an aim, and a move for each of their divisions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::ai::estimate::strength::{Force, power};
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::Way;
use crate::campaign::provisions;
use crate::map::Cell;
use crate::model::{CityOrder, Command, Day, OddsStep, Stance};

/// The power, for each 100 of the enemy's men, that must reach a battle on its first day.
const VAN_ODDS: u64 = 120;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Attack,
    Garrison,
    /// Waits at a base for something to do.
    Station,
    /// Goes to a base to rally or be fed.
    Refit,
    /// Gets out of contact.
    Withdraw,
}

pub struct Party<'a> {
    pub aim: Aim,
    pub goal: Cell,
    /// What lies beyond a goal that is only in the way.
    pub final_goal: Cell,
    pub members: Vec<&'a Command>,
    /// The hexes in which some of them stand, and would starve by staying.
    pub starving_in: BTreeSet<Cell>,
}

impl<'a> Party<'a> {
    pub fn new(survey: &Survey, aim: Aim, goal: Cell, members: Vec<&'a Command>) -> Self {
        let starving = members.iter().filter(|member| provisions::starves_at(survey.view, member, member.cell()));
        let starving_in = starving.map(|member| member.cell()).collect();
        Self { aim, goal, final_goal: goal, members, starving_in }
    }
}

pub struct Move<'a> {
    pub division: &'a Command,
    pub party: &'a Party<'a>,
    /// The whole party's.
    pub force: Force,
    pub way: Rc<Way>,
    /// The days that it waits first.
    pub delay: u32,
    /// None leaves it to the writer, who goes by the party's aim.
    pub conduct: Option<Conduct>,
}

/// How a division is to meet what it finds.
#[derive(Clone, Copy)]
pub struct Conduct {
    pub stance: Stance,
    pub odds: OddsStep,
    /// None for troops at rest, who may plunder.
    pub city: Option<CityOrder>,
    /// Behind the walls, once it has halted.
    pub inside: bool,
}

impl Move<'_> {
    /// Where it should be a week from now.
    pub fn halt(&self) -> Cell {
        self.way.after(Day::WEEK.saturating_sub(self.delay))
    }

    pub fn stays(&self) -> bool {
        self.way.end() == self.division.cell()
    }
}

/// The slowest division in the hex that holds the most of a force.
pub fn main_body<'a>(survey: &Survey, members: &[&'a Command]) -> Option<&'a Command> {
    let (view, rules) = (survey.view, &survey.view.theatre.rules);
    let mut bodies = BTreeMap::<Cell, u64>::new();
    members.iter().for_each(|member| *bodies.entry(member.cell()).or_default() += u64::from(member.troops.men()));
    let (cell, _) = bodies.into_iter().max_by_key(|body| body.1)?;
    let there = members.iter().copied().filter(|member| member.cell() == cell);
    there.min_by_key(|member| (rules.pace(member.kind(), &member.troops, None), Reverse(power(view, member))))
}

/// The hex before the goal, if the road would bring too few at once. From there all can step in on one day.
pub fn doorstep(survey: &Survey, party: &Party, body: &Command, way: &Way) -> Option<Cell> {
    let (view, rules) = (survey.view, &survey.view.theatre.rules);
    // One place is the general's.
    let places = usize::from(way.places_a_day(&view.theatre.map)?).saturating_sub(1).max(1);
    let mut column = party.members.clone();
    column.sort_by_key(|member| member.kind().default_priority());
    let van = Force::of(view, column.into_iter().take(places));
    let is_narrow = party.members.len() > places && van.power * 100 < survey.field_at(party.goal) * VAN_ODDS;
    let has_time = survey.days_left > Day::WEEK;
    let hexes = (is_narrow && has_time).then(|| view.best_way(body.going(rules), body.cell(), party.goal))??;
    hexes.into_iter().rev().nth(1).filter(|&cell| !survey.is_held(cell))
}
