//! Which of two schemes is the better.

use super::rehearsal::Rehearsal;
use super::staff::{Part, Staff};
use crate::model::Day;

/// The less the better, field by field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// Members that never arrive.
    missing: usize,
    /// Towns entered that were to be avoided.
    trespasses: usize,
    /// Members that need an escort, and enter the goal before any division.
    unescorted: usize,
    /// The same for the enemy's towns on the way.
    rides_ahead: usize,
    /// Days after the date, for the last to arrive.
    late: u32,
    /// The same for all together.
    days_late: u32,
    /// They were to enter on one day, and do not.
    pub apart: bool,
    /// Forced days, if there is a date: once that is met, forcing buys nothing.
    forced_for_the_date: usize,
    pub last: Day,
    /// Days by which members that were to enter together come before the last.
    scatter: u32,
    forced: usize,
    /// The sum of the divisions' days of arrival.
    tardiness: u32,
    /// Legs marched by members.
    legs: usize,
    /// Clauses in the orders, weighted by how much they tie a command's hands.
    fuss: usize,
}

impl Score {
    /// What the player asked for, without the staff's own preferences.
    pub fn outcome(self) -> (usize, u32, bool, Day) {
        (self.missing, self.late, self.apart, self.last)
    }
}

impl Staff<'_> {
    pub fn score(&self, scheme: &[Part]) -> Score {
        let rehearsal = self.rehearse(scheme);
        let unescorted = self.rehearsed_entrances(scheme, &rehearsal).unescorted.len();
        Score { unescorted, ..self.score_with(scheme, &rehearsal, &self.arrivals(&rehearsal)) }
    }

    /// For a scheme that leaves nobody unescorted.
    pub fn score_with(&self, scheme: &[Part], rehearsal: &Rehearsal, arrivals: &[Option<Day>]) -> Score {
        let (brief, today) = (self.brief, self.view.today);
        let days = || arrivals.iter().flatten().copied();
        let divisions = self.members.iter().zip(arrivals).filter(|(member, _)| member.is_division);
        let last = days().max().unwrap_or(today);
        let late = |day: Day| brief.by.map_or(0, |by| day.since(by.max(today)));
        let scatter = days().filter(|&day| brief.together && day > today).map(|day| last.since(day)).sum();
        let mut score = Score {
            missing: arrivals.len() - days().count(),
            rides_ahead: self.rides_ahead(rehearsal),
            late: late(last),
            days_late: days().map(late).sum(),
            apart: scatter > 0,
            last,
            scatter,
            tardiness: divisions.filter_map(|(_, day)| *day).map(|day| day.since(today)).sum(),
            fuss: scheme.iter().map(|&part| self.fuss(part)).sum(),
            ..Score::default()
        };
        for step in rehearsal.steps.iter().filter(|step| self.marcher(step).is_some()) {
            score.legs += 1;
            score.forced += usize::from(step.forced);
            score.trespasses += usize::from(step.exit.to != brief.goal && brief.avoid.contains(&step.exit.to));
        }
        score.forced_for_the_date = if brief.by.is_some() { score.forced } else { 0 };
        score
    }

    fn fuss(&self, part: Part) -> usize {
        let Part::March(errand, from) = part else { return 0 };
        let course = &self.courses[errand.course];
        let clauses = [(errand.direct, 1), (errand.priority.is_some(), 2), (from.is_some(), 4), (errand.forced, 9)];
        let weights = clauses.into_iter().filter(|clause| clause.0).map(|clause| clause.1).sum::<usize>();
        weights + course.stops.len() + 2 * course.avoid.len() + 3 * usize::from(errand.speed.unwrap_or(0))
    }
}
