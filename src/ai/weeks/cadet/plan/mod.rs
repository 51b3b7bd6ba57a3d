//! Shares the divisions among garrisons, detachments and the field army.

mod field_army;
mod stricken;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::targets;
use crate::ai::estimate::strength::{Force, power};
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::walls;
use crate::ai::estimate::ways::Ways;
use crate::ai::orders::moves::{Aim, Party};
use crate::map::Cell;
use crate::model::{Command, CommandId, Draws};

/// The most power that an objective is given to guard it, in 100 of its share of the points.
const GARRISON_SHARE: u64 = 150;
/// The days that a detachment or a new garrison will march.
const SHORT_MARCH: u32 = 10;
/// Our power, walls included, for each 100 of the enemy's men near a place, that is enough to stand there.
const STANDING_ODDS: u64 = 70;
/// How many of the nearest divisions or bases are looked at for one purpose.
const SHORTLIST: usize = 8;

struct Planner<'a> {
    survey: &'a Survey<'a>,
    ways: &'a Ways<'a>,
    free: BTreeMap<CommandId, &'a Command>,
    parties: Vec<Party<'a>>,
}

pub fn parties<'a>(survey: &'a Survey<'a>, ways: &'a Ways<'a>, dice: &mut Draws) -> Vec<Party<'a>> {
    let free = survey.view.divisions().map(|division| (division.id(), division)).collect();
    let mut planner = Planner { survey, ways, free, parties: Vec::new() };
    planner.see_to_the_stricken();
    planner.post_garrisons();
    planner.take_the_field(targets::list(survey, dice));
    planner.parties
}

impl<'a> Planner<'a> {
    fn post(&mut self, aim: Aim, goal: Cell, members: Vec<&'a Command>) {
        members.iter().for_each(|member| _ = self.free.remove(&member.id()));
        self.parties.push(Party::new(self.survey, aim, goal, members));
    }

    fn all_free(&self) -> Vec<&'a Command> {
        self.free.values().copied().collect()
    }

    fn force(&self, members: &[&'a Command]) -> Force {
        Force::of(self.survey.view, members.iter().copied())
    }

    fn can_stand_at(&self, cell: Cell, force: Force, regiments: usize) -> bool {
        let (view, map) = (self.survey.view, &self.survey.view.theatre.map);
        let walled = map.city_at(cell).map_or(0, |town| {
            let room = map[town].city.map_or(0, |city| usize::from(city.garrison)).min(regiments);
            walls::within(view, force.storm * room as u64 / regiments.max(1) as u64, town)
        });
        walled.max(force.power) * 100 >= self.survey.threat_to(cell) * STANDING_ODDS
    }

    /// The army cannot spare the division that has most of its siege guns.
    fn is_siege_park(&self, division: &'a Command) -> bool {
        let (own, army) = (self.force(&[division]), self.survey.army);
        u64::from(own.guns) * army.men > 3 * u64::from(army.guns) * own.men
    }

    /// One division to each objective, where there is one small enough to be spared for it.
    fn post_garrisons(&mut self) {
        let (survey, view) = (self.survey, self.survey.view);
        let mut ours: Vec<_> =
            view.theatre.objectives.iter().filter(|goal| view.owner(goal.town) == Some(view.side)).collect();
        ours.sort_by_key(|objective| Reverse(objective.points));
        let garrisons = self.parties.iter().filter(|party| party.aim == Aim::Garrison);
        let mut guarded: BTreeSet<Cell> = garrisons.map(|party| party.goal).collect();
        for cell in ours.into_iter().map(|objective| view.theatre.map[objective.town].cell) {
            if self.free.len() <= 1 || survey.is_held(cell) || guarded.contains(&cell) {
                continue;
            }
            let most = survey.share_of(survey.army.men, cell) * GARRISON_SHARE / 100;
            let suits = |division: &&'a Command| {
                u64::from(division.troops.men()) <= most
                    && !self.is_siege_park(division)
                    && survey.garrison_at(division.cell()) == 0
                    && self.can_stand_at(cell, self.force(&[division]), division.troops.regiments.len())
            };
            let nearest = self.nearest(cell, suits).into_iter();
            let cheapest = nearest.min_by_key(|&(days, division)| {
                (days > 0, !division.position.in_garrison, u64::from(days + 7) * power(view, division))
            });
            if let Some((_, division)) = cheapest {
                self.post(Aim::Garrison, cell, vec![division]);
                guarded.insert(cell);
            }
        }
    }

    /// Free divisions with a short and clear way to a hex, and the days that each needs, the soonest first.
    fn nearest(&self, cell: Cell, suits: impl Fn(&&'a Command) -> bool) -> Vec<(u32, &'a Command)> {
        let near = self.survey.divisions.nearest_first(cell, 3 * self.survey.weeks_march());
        let near = near.filter(|division| self.free.contains_key(&division.id())).filter(suits);
        let timed = |division: &'a Command| {
            let way =
                self.ways.of(division, cell).filter(|way| way.days() <= SHORT_MARCH && self.ways.is_clear(way))?;
            Some((way.days(), division))
        };
        let mut near: Vec<_> = near.take(SHORTLIST).filter_map(timed).collect();
        near.sort_by_key(|&(days, division)| (days, division.troops.men()));
        near
    }
}
