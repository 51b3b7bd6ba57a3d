//! Where each division of a party goes this week, and when it sets out, so that they come to a fight together.

use std::rc::Rc;

use super::force::Force;
use super::plan::{Aim, Party, main_body};
use super::survey::Survey;
use super::ways::{Way, Ways};
use crate::map::Cell;
use crate::model::{CityOrder, Command, Day, OddsStep, Stance};

/// The power, for each 100 of the enemy's men, that must reach a battle on its first day.
const VAN_ODDS: u64 = 120;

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

pub fn moves<'a>(survey: &Survey, ways: &Ways, party: &'a Party<'a>) -> Vec<Move<'a>> {
    let force = Force::of(survey.view, party.members.iter().copied());
    let meeting = (party.aim == Aim::Attack).then(|| meeting(survey, ways, party)).flatten();
    let (place, day) = meeting.unwrap_or((party.goal, 0));
    let unopposed = survey.threat_to(party.goal) == 0;
    let go = |&division: &&'a Command| {
        // Those in front go on if it is safe, and those at the goal keep up its siege.
        let in_front = division.cell().distance(party.goal) < place.distance(party.goal);
        let goes_on = division.cell() == party.goal || in_front && unopposed;
        let way = ways.of(division, if goes_on { party.goal } else { place });
        let way = way.or_else(|| ways.of(division, division.cell()))?;
        let delay = if goes_on { 0 } else { day.saturating_sub(way.days()) };
        Some(Move { division, party, force, way, delay, conduct: None })
    };
    party.members.iter().filter_map(go).collect()
}

/// The goal, if enough of the party can be there this week. Otherwise as far toward it as the main body gets.
fn meeting(survey: &Survey, ways: &Ways, party: &Party) -> Option<(Cell, u32)> {
    let body = main_body(survey, &party.members)?;
    let (way, needed) = (ways.of(body, party.goal)?, survey.needed_at(party.goal));
    let by = |day: u32| {
        let in_time = |member: &&Command| ways.days(member, party.goal).is_some_and(|days| days <= day);
        Force::of(survey.view, party.members.iter().copied().filter(in_time)).power
    };
    let week = Day::WEEK.min(survey.days_left);
    if way.days() <= week && by(week) >= needed {
        if let Some(doorstep) = doorstep(survey, party, body, &way) {
            return Some((doorstep, 0));
        }
        // Twice what is needed is not worth adding to.
        let enough = by(week).min(2 * needed);
        return Some((party.goal, (way.days()..=week).find(|&day| by(day) >= enough)?));
    }
    if body.cell().distance(party.goal) == 1 {
        return Some((body.cell(), 0));
    }
    let gap = survey.view.theatre.hexes_per_leg.saturating_sub(1).max(1);
    let short = way.within(week).rfind(|cell| cell.distance(party.goal) >= gap).unwrap_or(body.cell());
    Some((short, ways.days(body, short)?))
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
