//! Where troops are put ashore: in a friendly port behind the war, or at an objective that they can take.

use std::cmp::Reverse;

use super::Admiralty;
use super::flotilla::{ShipGroup, can_convoy};
use super::reckoning::Reckoning;
use crate::ai::estimate::roads::reward;
use crate::ai::estimate::siege::days_to_take;
use crate::ai::estimate::strength::{Force, main_body};
use crate::map::Cell;
use crate::model::{Call, Command, Day};

/// The days that troops are kept at sea for a descent, and that they may then need to take the place.
const LONGEST_DESCENT: u32 = 16;
const LONGEST_SIEGE: u32 = 28;
/// The days of its week that a descent keeps for landing, storming and entering the port.
const DAYS_ASHORE: u32 = 2;
/// The days that another port must save, over the one that the ships lie in.
const PUTTING_OUT: u32 = 3;
/// A force of more than one part in so many of the army goes to the war before it tries anything else.
const SIDESHOW: u64 = 3;
/// How many of the likeliest places have a voyage laid out to them.
const SHORTLIST: usize = 3;

pub struct Landing<'a> {
    pub course: Reckoning<'a>,
    /// What the troops are to take; None if they land among friends.
    pub objective: Option<Cell>,
}

/// Why no landing can be made.
pub enum Hindrance {
    NowhereToGo,
    /// Enemy ships of this strength are in the way.
    Outmatched(u32),
}

#[derive(Clone, Copy)]
struct Beach {
    cell: Cell,
    objective: Option<Cell>,
}

impl<'a> Admiralty<'a> {
    /// Carries on a `course` that has the troops aboard. Those who `may_reinforce` have no war where they come from.
    pub fn landing(
        &self,
        flotilla: &ShipGroup,
        course: &Reckoning<'a>,
        troops: &[&Command],
        may_reinforce: bool,
    ) -> Result<Landing<'a>, Hindrance> {
        let force = Force::of(self.view, troops.iter().copied());
        let descents = self.descents(flotilla.deep, course.here(), force, may_reinforce);
        let ports =
            if may_reinforce { self.ports_behind_the_war(flotilla.deep, course.here(), force) } else { Vec::new() };
        let is_sideshow = force.men * SIDESHOW <= self.survey.army.men || force.men == self.survey.army.men;
        let has_choice = !ports.is_empty() || !may_reinforce;
        let mut hindrance = Hindrance::NowhereToGo;
        for beach in if is_sideshow { [descents, ports] } else { [ports, descents] }.concat() {
            let Some(sailed) = self.voyage_to(flotilla, course, beach) else { continue };
            if beach.objective.is_some() && has_choice && sailed.day.since(course.day) > LONGEST_DESCENT {
                continue;
            }
            let danger = self.chart.danger(&sailed.stops);
            if can_convoy(flotilla.strength(), danger) {
                return Ok(Landing { course: sailed, objective: beach.objective });
            } else if matches!(hindrance, Hindrance::NowhereToGo) {
                hindrance = Hindrance::Outmatched(danger);
            }
        }
        Err(hindrance)
    }

    fn voyage_to(&self, flotilla: &ShipGroup, course: &Reckoning<'a>, beach: Beach) -> Option<Reckoning<'a>> {
        let (rules, mut course) = (&self.view.theatre.rules, course.clone());
        let quay = u32::from(rules.port_loading_cost + rules.port_cost);
        let ashore = u32::from(rules.open_loading_cost) + self.chart.week * DAYS_ASHORE / Day::WEEK;
        course.sail(beach.cell, if beach.objective.is_some() { ashore } else { quay })?;
        course.call(Call::Land(None));
        let is_in_time = course.days() <= self.survey.days_left;
        // Before a port the ships stay, to join the assault and to shelter there afterward.
        if !self.view.theatre.map.town_at(beach.cell).is_some_and(|town| self.view.theatre.map[town].port) {
            course.go_home();
        }
        (is_in_time && self.is_prudent(flotilla, &course)).then_some(course)
    }

    fn days_by_sea(&self, deep: bool, from: Cell, to: Cell) -> Option<u32> {
        Some(self.chart.points(deep, from, to)? * Day::WEEK / self.chart.week)
    }

    /// The best first. Troops that have a war of their own do not sail to what they could as soon walk to.
    fn descents(&self, deep: bool, from: Cell, force: Force, is_stranded: bool) -> Vec<Beach> {
        let (survey, shores) = (self.survey, self.shores);
        let weigh = |objective: Cell| {
            let land = shores.land(objective)?;
            let walks = shores.holds(land, from) && objective.distance(from) <= survey.weeks_march();
            let is_in_hand = self.spoken_for.contains(&objective)
                || shores.troops(land).any(|troops| troops.cell().distance(objective) <= survey.weeks_march() / 2);
            if walks && !is_stranded || is_in_hand {
                return None;
            }
            let cell = self.beach_for(deep, from, objective)?;
            let days =
                self.days_by_sea(deep, from, cell)? + cell.distance(objective) * Day::WEEK / survey.weeks_march();
            let siege = days_to_take(survey, objective, force, days).filter(|&siege| siege <= LONGEST_SIEGE)?;
            let reward = reward(survey.points(objective) * 100, days + siege);
            Some((reward, Beach { cell, objective: Some(objective) }))
        };
        best(shores.prizes().filter_map(weigh).collect())
    }

    /// The place itself, or the shore nearest to it in a land that has no friendly port to march from.
    fn beach_for(&self, deep: bool, from: Cell, objective: Cell) -> Option<Cell> {
        let (land, waters) = (self.shores.land(objective)?, self.chart.distances(deep, from));
        if waters.contains_key(&objective) {
            return Some(objective);
        }
        let has_a_port = self.chart.ports().any(|port| self.shores.holds(land, port));
        let beaches = waters.iter().filter(|&(&cell, _)| self.shores.holds(land, cell) && !self.survey.is_held(cell));
        beaches
            .filter(|_| !has_a_port)
            .min_by_key(|(cell, points)| (cell.distance(objective), **points))
            .map(|best| *best.0)
    }

    /// The best first: those from which the army, or else the enemy, is soonest reached.
    fn ports_behind_the_war(&self, deep: bool, from: Cell, force: Force) -> Vec<Beach> {
        let (survey, shores) = (self.survey, self.shores);
        let weigh = |cell: Cell| {
            let land = shores.land(cell).filter(|_| !survey.is_held(cell))?;
            let fronts = shores.fronts(survey, land);
            let front = fronts.iter().copied().min_by_key(|front| front.distance(cell))?;
            let in_the_field: Vec<_> = shores
                .troops(land)
                .filter(|troops| troops.kind().is_division() && !troops.position.in_garrison)
                .collect();
            let goal = main_body(self.view, &in_the_field).map_or(front, Command::cell);
            let peril = if survey.threat_to(cell) > force.power { 2 * Day::WEEK } else { 0 };
            let days = self.days_by_sea(deep, from, cell)? + cell.distance(goal) * Day::WEEK / survey.weeks_march() / 2;
            let putting_out = if cell == from { 0 } else { PUTTING_OUT };
            let worth = 100 + fronts.iter().map(|&front| survey.points(front) * 100).sum::<u64>();
            Some((reward(worth, days + peril + putting_out), Beach { cell, objective: None }))
        };
        best(self.chart.ports().filter_map(weigh).collect())
    }
}

fn best(mut beaches: Vec<(u64, Beach)>) -> Vec<Beach> {
    beaches.sort_by_key(|beach| Reverse(beach.0));
    beaches.into_iter().take(SHORTLIST).map(|beach| beach.1).collect()
}
