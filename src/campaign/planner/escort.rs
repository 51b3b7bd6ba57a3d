//! No headquarters is sent into the enemy's town before a division.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::rehearsal::Rehearsal;
use super::staff::{Part, Scheme, Staff};
use super::traffic::Errand;
use crate::map::TownId;
use crate::model::{CommandId, Day};

/// How often a start is put off before its command is left where it is.
const POSTPONEMENTS: usize = 6;

/// Who comes to the goal before the troops.
#[derive(Default)]
pub struct Entrances {
    first_division: Option<Day>,
    /// The members that need an escort and have none, each with the day on which it enters.
    pub unescorted: BTreeMap<usize, Day>,
}

impl Staff<'_> {
    /// `entering` is each command that enters the goal, in the order in which they do.
    pub fn entrances(&self, scheme: &[Part], entering: impl IntoIterator<Item = (CommandId, Day)>) -> Entrances {
        let mut entrances = Entrances::default();
        for (id, day) in entering {
            if self.view.command(id).is_some_and(|command| command.kind().is_division()) {
                entrances.first_division = Some(day);
                break;
            }
            let Ok(index) = self.members.binary_search_by_key(&id, |member| member.id) else { continue };
            // What it does before the courier reaches it is no part of the plan.
            if self.members[index].needs_escort && day >= self.members[index].ready && scheme[index] != Part::LeftOut {
                entrances.unescorted.insert(index, day);
            }
        }
        entrances
    }

    pub fn rehearsed_entrances(&self, scheme: &[Part], rehearsal: &Rehearsal) -> Entrances {
        if !self.members.iter().any(|member| member.needs_escort) {
            return Entrances::default();
        }
        let (movers, goal) = (&rehearsal.traffic.movers, self.brief.goal);
        let by_road = rehearsal.steps.iter().filter(|step| step.exit.to == goal);
        // Those who come across country take no step on a road, and enter after the day's marches.
        let by_any_way = movers.iter().filter(|mover| mover.at == goal && mover.off_road == 0);
        let mut entering: Vec<_> = by_road.map(|step| (movers[step.mover].id, step.day)).collect();
        entering.extend(by_any_way.map(|mover| (mover.id, mover.moved)));
        entering.sort_by_key(|&(_, day)| day);
        self.entrances(scheme, entering)
    }

    /// The times that a headquarters passes through a town of the enemy's that no division has yet entered.
    pub fn rides_ahead(&self, rehearsal: &Rehearsal) -> usize {
        let (mut entered, mut times) = (FxHashSet::default(), 0);
        let is_on_the_way = |town: TownId| town != self.brief.goal && self.roads.hostile[town.index()];
        for step in rehearsal.steps.iter().filter(|step| is_on_the_way(step.exit.to)) {
            let kind = rehearsal.traffic.movers[step.mover].kind;
            if kind.is_division() {
                entered.insert(step.exit.to);
            } else if kind.is_headquarters() && self.marcher(step).is_some() && !entered.contains(&step.exit.to) {
                times += 1;
            }
        }
        times
    }

    /// Plays a scheme, and puts off the starts of the unescorted until there are none. Returns the last playing.
    pub fn escorted<T>(&self, scheme: &mut Scheme, play: impl Fn(&[Part]) -> (T, Entrances)) -> T {
        let mut postponed = 0;
        loop {
            let (played, Entrances { first_division, unescorted }) = play(scheme);
            if unescorted.is_empty() {
                return played;
            }
            let first_division = first_division.filter(|_| postponed < POSTPONEMENTS);
            for (index, day) in unescorted {
                let later = first_division.and_then(|first| self.put_off(index, scheme[index], first.since(day)));
                scheme[index] = later.unwrap_or(Part::LeftOut);
            }
            postponed += 1;
        }
    }

    /// The part of a member that is so many days ahead of the first division. None if the campaign ends too soon.
    fn put_off(&self, index: usize, part: Part, days_ahead: u32) -> Option<Part> {
        let member = &self.members[index];
        let (errand, from) = if let Part::March(errand, from) = part { (errand, from) } else { (member.plain, None) };
        // On the same day it may be enough to give up its priority.
        let days = days_ahead.max(errand.priority.is_none().into());
        let start = from.unwrap_or(member.ready).plus(days);
        let part = Part::March(Errand { priority: None, ..errand }, (start > member.ready).then_some(start));
        (start <= self.view.theatre.calendar.last_day()).then_some(part)
    }
}
