//! Candidate plans: everyone stays, or the whole army makes for one place. Each is bettered by sending divisions on
//! other errands, a party at a time, and the one that then scores best is kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::outcome::{Arrivals, Unaided, WeekAssessor};
use super::places::Locality;
use super::routes::{self, Candidate, Stay, Stop};

/// The plans that begin with the whole army on one errand.
const MAIN_EFFORTS: usize = 2;

/// In 1,000 of the worth of its men: what it is worth to have the whole army in one place for next week.
const UNITY: i64 = 300;

/// A route for each division.
#[derive(Clone)]
pub struct WeekPlan<'a, 'b> {
    pub assessor: &'b WeekAssessor<'b>,
    pub places: &'b [Locality],
    pub chosen: Vec<&'b Candidate<'a>>,
    pub arrivals: Vec<Arrivals>,
    /// For each place, what happens there and the men who stay.
    gains: Vec<i64>,
    unaided: Vec<Unaided>,
    staying: Vec<i64>,
    men: i64,
    score: i64,
    undo: Vec<Change<'a, 'b>>,
}

/// What a division's route or a place's gain was before.
#[derive(Clone)]
enum Change<'a, 'b> {
    Route(usize, &'b Candidate<'a>),
    Gain(usize, i64),
}

/// The divisions that could go on an errand, each by its order in the plan, the soonest first.
type Volunteers<'a, 'b> = Vec<(usize, &'b Candidate<'a>)>;

pub fn best_plan<'a, 'b>(
    assessor: &'b WeekAssessor,
    places: &'b [Locality],
    routes: &'b [Vec<Candidate<'a>>],
) -> WeekPlan<'a, 'b> {
    let routes: Vec<_> = routes.iter().filter(|routes| !routes.is_empty()).collect();
    let mut errands = BTreeMap::<Stay, Volunteers>::new();
    for (nth, route) in
        routes.iter().enumerate().flat_map(|(nth, &routes)| routes.iter().map(move |route| (nth, route)))
    {
        route.errand.into_iter().for_each(|errand| errands.entry(errand).or_default().push((nth, route)));
    }
    let mut errands: Vec<Volunteers> = errands.into_values().collect();
    let at_rest = WeekPlan::new(assessor, places, routes.iter().map(|routes| &routes[0]).collect());
    let all_on = |volunteers: &Volunteers<'a, 'b>| {
        let mut plan = at_rest.clone();
        let in_the_field = volunteers.iter().filter(|(_, route)| !route.division.position.in_garrison);
        in_the_field.for_each(|&(nth, route)| plan.send(nth, route));
        plan
    };
    errands.sort_by_cached_key(|volunteers| Reverse(all_on(volunteers).score));
    let bettered = |mut plan: WeekPlan<'a, 'b>| {
        errands.iter().for_each(|volunteers| plan.try_errand(volunteers));
        plan
    };
    let candidates = errands.iter().take(MAIN_EFFORTS).map(all_on).chain([at_rest.clone()]);
    candidates.map(bettered).max_by_key(|plan| plan.score).map_or(at_rest.clone(), bettered)
}

impl<'a, 'b> WeekPlan<'a, 'b> {
    fn new(assessor: &'b WeekAssessor, places: &'b [Locality], chosen: Vec<&'b Candidate<'a>>) -> Self {
        let (arrivals, nothing) = (vec![Arrivals::default(); places.len()], vec![0; places.len()]);
        let men = chosen
            .iter()
            .filter(|route| !routes::is_a_garrison(route.division))
            .map(|route| route.force.men as i64)
            .sum::<i64>()
            .max(1);
        let (gains, staying) = (nothing.clone(), nothing);
        let unaided = places.iter().map(|place| assessor.unaided(place)).collect();
        let mut plan = Self {
            assessor,
            places,
            chosen: chosen.clone(),
            arrivals,
            gains,
            unaided,
            staying,
            men,
            score: 0,
            undo: Vec::new(),
        };
        chosen.iter().for_each(|route| plan.count(route, 1));
        (0..places.len()).for_each(|place| plan.assess(place));
        plan
    }

    fn count(&mut self, route: &Candidate, sign: i64) {
        let goal = route.errand.map(|errand| errand.goal);
        let worth_of_goal = goal.map_or(0, |goal| self.places[goal].worth);
        for &stop in &route.stops {
            self.arrivals[stop.place][stop.week()].count(route, stop, worth_of_goal, sign);
        }
        goal.into_iter()
            .filter(|_| !routes::is_a_garrison(route.division))
            .for_each(|goal| self.staying[goal] += sign * route.force.men as i64);
        self.score -= sign * route.cost;
    }

    pub fn worth(&self, place: usize) -> (i64, usize) {
        self.assessor.worth(&self.places[place], &self.unaided[place], &self.arrivals[place])
    }

    fn assess(&mut self, place: usize) {
        let (stakes, men) = (self.assessor.stakes, self.staying[place]);
        let unity = if stakes.is_last_week() { 0 } else { stakes.own(men * men / self.men) * UNITY / 1000 };
        let gain = self.worth(place).0 + unity;
        self.undo.push(Change::Gain(place, self.gains[place]));
        self.score += gain - std::mem::replace(&mut self.gains[place], gain);
    }

    fn reroute(&mut self, nth: usize, route: &'b Candidate<'a>) -> &'b Candidate<'a> {
        let old = std::mem::replace(&mut self.chosen[nth], route);
        self.count(old, -1);
        self.count(route, 1);
        old
    }

    fn send(&mut self, nth: usize, route: &'b Candidate<'a>) {
        let old = self.reroute(nth, route);
        self.undo.push(Change::Route(nth, old));
        let is_new = |stop: &&Stop| route.stops.iter().all(|other| other.place != stop.place);
        old.stops.iter().filter(is_new).chain(&route.stops).for_each(|stop| self.assess(stop.place));
    }

    /// Keeps the changes made since the last that were kept, if they have bettered the plan.
    fn keep_if_better(&mut self, best: &mut i64) -> bool {
        let is_better = self.score > *best;
        if is_better {
            *best = self.score;
            self.undo.clear();
        }
        is_better
    }

    fn take_back(&mut self) {
        while let Some(change) = self.undo.pop() {
            match change {
                Change::Route(nth, route) => _ = self.reroute(nth, route),
                Change::Gain(place, gain) => self.score += gain - std::mem::replace(&mut self.gains[place], gain),
            }
        }
    }

    /// Each volunteer goes if that alone betters the plan. Then they are added up, those least missed first, since
    /// what is beyond one division may be within the power of several.
    fn try_errand(&mut self, volunteers: &Volunteers<'a, 'b>) {
        let (mut best, mut reluctant) = (self.score, Vec::new());
        self.undo.clear();
        for &(nth, route) in volunteers {
            if !std::ptr::eq(self.chosen[nth], route) {
                self.send(nth, route);
                if !self.keep_if_better(&mut best) {
                    let week = route.stops.last().map(|stop| stop.week());
                    reluctant.push((week, (best - self.score) * 1000 / route.force.power.max(1) as i64, nth, route));
                    self.take_back();
                }
            }
        }
        reluctant.sort_by_key(|&(week, missed, nth, _)| (week, missed, nth));
        for (_, _, nth, route) in reluctant {
            self.send(nth, route);
            self.keep_if_better(&mut best);
        }
        self.take_back();
    }
}
