//! Candidate plans, each of which sends some divisions to one town. One is adopted if it gains more there than is lost
//! where they were.

use super::super::Care;
use super::fronts::Front;
use super::survey::DaySurvey;
use super::worth::{Appraisal, DayAssessor};

/// The most times that every town's plans are scored.
const ROUNDS: usize = 3;
/// A gain that is no more than rounding.
const NOTHING: f64 = 1e-4;
/// A town with nothing at stake draws on divisions only so many days away.
const NEAR: usize = 2;

/// A plan that already wins its town is given up after so many divisions that add nothing.
const PATIENCE: usize = 4;

/// Where every division is to go.
pub struct Disposition<'a> {
    assessor: DayAssessor<'a>,
    survey: &'a DaySurvey<'a>,
    pub fronts: &'a [Front],
    /// By unit, its front.
    pub posts: Vec<usize>,
    /// By front, its units.
    pub members: Vec<Vec<usize>>,
    pub prospects: Vec<Appraisal>,
}

/// The order in which a plan calls on the divisions.
#[derive(Clone, Copy)]
enum Levy {
    Soonest,
    LeastMissed,
}

impl<'a> Disposition<'a> {
    /// As the orders already given would have it.
    pub fn present(survey: &'a DaySurvey<'a>, fronts: &'a [Front]) -> Self {
        let front_at = |town| fronts.iter().position(|front| front.town == town).unwrap_or(0);
        let posts: Vec<usize> = survey.units.iter().map(|unit| front_at(unit.bound_for)).collect();
        let mut members = vec![Vec::new(); fronts.len()];
        posts.iter().enumerate().for_each(|(unit, &post)| members[post].push(unit));
        let assessor = DayAssessor::new(survey);
        let prospects = fronts.iter().zip(&members).map(|(front, members)| assessor.prospect(front, members)).collect();
        Self { assessor, survey, fronts, posts, members, prospects }
    }

    pub fn improve(&mut self, care: Care) {
        let mut order: Vec<usize> = (0..self.fronts.len()).collect();
        let interest = |&front: &usize| self.fronts[front].stake + self.fronts[front].enemy[0] / 10_000.0;
        order.sort_by(|one, other| interest(other).total_cmp(&interest(one)));
        let mut missed = self.missed();
        for _ in 0..if care == Care::Full { ROUNDS } else { 1 } {
            let mut changed = false;
            for &front in &order {
                let levies =
                    [Levy::LeastMissed, Levy::Soonest].into_iter().take(1 + usize::from(self.fronts[front].matters()));
                let best = levies
                    .map(|levy| self.best_plan(front, levy, &missed))
                    .max_by(|one, other| one.0.total_cmp(&other.0));
                if let Some((_, units)) = best.filter(|plan| plan.0 > NOTHING) {
                    for unit in units {
                        self.send(unit, front);
                    }
                    missed = self.missed();
                    changed = true;
                }
            }
            if !changed {
                break;
            }
        }
    }

    /// By unit, what its front would lose without it.
    fn missed(&self) -> Vec<f64> {
        let without = |(unit, &post): (usize, &usize)| {
            let rest: Vec<usize> = self.members[post].iter().copied().filter(|&other| other != unit).collect();
            self.prospects[post].worth - self.assessor.prospect(&self.fronts[post], &rest).worth
        };
        self.posts.iter().enumerate().map(without).collect()
    }

    /// Tries one division more each time, and gives the best gain with those who make it.
    fn best_plan(&mut self, front: usize, levy: Levy, missed: &[f64]) -> (f64, Vec<usize>) {
        let (place, units) = (&self.fronts[front], self.survey.units);
        let reach = if place.matters() { usize::MAX } else { NEAR };
        let ranked = |unit: usize| {
            let approach = place.approaches[unit].filter(|way| self.posts[unit] != front && way.days[0] <= reach)?;
            let (days, missed) =
                (approach.days[0] as f64, (missed[unit] + approach.cost) * 10_000.0 / units[unit].power);
            Some(match levy {
                Levy::Soonest => (days + missed / (2.0 + 2.0 * missed.abs()), unit),
                Levy::LeastMissed => (missed + days / 4.0, unit),
            })
        };
        let mut called: Vec<(f64, usize)> = (0..units.len()).filter_map(ranked).collect();
        called.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (before, posts) = (self.prospects.clone(), self.posts.clone());
        let (mut gain, mut best) = (0.0, (0.0, 0));
        for (nth, &(_, unit)) in called.iter().enumerate() {
            gain += self.send(unit, front);
            if gain > best.0 {
                best = (gain, nth + 1);
            } else if nth > best.1 + PATIENCE && self.prospects[front].chance > 0.85 {
                break;
            }
        }
        called.iter().for_each(|&(_, unit)| self.post(unit, posts[unit]));
        self.prospects = before;
        (best.0, called.into_iter().take(best.1).map(|called| called.1).collect())
    }

    /// Returns the gain.
    fn send(&mut self, unit: usize, front: usize) -> f64 {
        let left = self.posts[unit];
        self.post(unit, front);
        let reassess = |changed: usize| {
            let prospect = self.assessor.prospect(&self.fronts[changed], &self.members[changed]);
            prospect.worth - std::mem::replace(&mut self.prospects[changed], prospect).worth
        };
        [left, front].map(reassess).into_iter().sum()
    }

    fn post(&mut self, unit: usize, front: usize) {
        self.members[std::mem::replace(&mut self.posts[unit], front)].retain(|&other| other != unit);
        let place = self.members[front].partition_point(|&other| other < unit);
        self.members[front].insert(place, unit);
    }
}
