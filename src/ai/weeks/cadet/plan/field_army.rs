//! The field army's goal, and the detachments that it can spare.

use std::cmp::Reverse;

use super::Planner;
use crate::ai::estimate::roads::reward;
use crate::ai::estimate::siege::days_to_take;
use crate::ai::estimate::strength::{Force, power};
use crate::ai::orders::moves::{Aim, Party, main_body};
use crate::ai::weeks::cadet::targets::Prize;
use crate::campaign::provisions;
use crate::map::Cell;
use crate::model::{Command, Day, Objective};

/// In 100 of the field army: the most in one detachment, and in all of them while the army has work of its own.
const ONE_DETACHMENT: u64 = 25;
const ALL_DETACHMENTS: u64 = 35;
/// The enemy's men, for each 100 of the army's power, that it marches through without stopping to gather.
const BRUSHED_ASIDE: u64 = 25;
/// The days that the army will march when it has a lead to keep.
const CAUTIOUS_MARCH: u32 = 14;

impl<'a> Planner<'a> {
    pub(super) fn take_the_field(&mut self, mut targets: Vec<Prize>) {
        let mut army = self.force(&self.all_free());
        let whole = army.power;
        let largest = whole * ONE_DETACHMENT / 100;
        let for_the_army: Vec<_> =
            targets.iter().copied().filter(|target| self.detachment(target.cell, largest).is_none()).collect();
        let main = self.main_effort(&for_the_army);
        let mut spare = main.map_or(whole, |_| whole * ALL_DETACHMENTS / 100);
        targets.retain(|target| main.is_none_or(|(goal, beyond)| ![goal, beyond].contains(&target.cell)));
        targets.sort_by_cached_key(|target| {
            Reverse(self.detachment(target.cell, spare).map(|(days, _)| reward(target.worth, days)))
        });
        for target in targets {
            let Some((_, members)) = self.detachment(target.cell, spare.min(main.map_or(whole, |_| largest))) else {
                continue;
            };
            let rest = army.without(self.force(&members));
            // The army keeps a margin of a quarter over what its own work needs.
            let lean = Force { power: rest.power * 4 / 5, storm: rest.storm * 4 / 5, ..rest };
            if main.is_none_or(|(goal, _)| rest.men > 0 && days_to_take(self.survey, goal, lean, 0).is_some()) {
                spare = spare.saturating_sub(self.force(&members).power);
                army = rest;
                self.post(Aim::Attack, target.cell, members);
            }
        }
        if let Some((goal, _)) = main {
            self.shelter_stragglers(goal);
        }
        let members = self.all_free();
        match main {
            Some((goal, final_goal)) => {
                self.parties.push(Party { final_goal, ..Party::new(self.survey, Aim::Attack, goal, members) })
            }
            None => self.station(members),
        }
    }

    /// Those who could reach the army only through a stronger enemy, or by starving, wait at a base.
    fn shelter_stragglers(&mut self, goal: Cell) {
        let (survey, view) = (self.survey, self.survey.view);
        let Some(body) = main_body(survey, &self.all_free()) else { return };
        for division in self.all_free() {
            let far = division.cell().distance(body.cell()) > survey.weeks_march() / 2 && division.cell() != goal;
            let Some(way) = far.then(|| self.ways.of(division, body.cell())).flatten() else { continue };
            let stronger = |cell| survey.field_at(cell) + survey.garrison_at(cell) > power(view, division);
            let barred =
                self.ways.obstacle(&way).is_some_and(|cell| cell != goal && cell != body.cell() && stronger(cell));
            let can_draw = survey.city(division.cell()).is_some_and(|city| city.stores > 0);
            let starves = !can_draw && provisions::starves_at(view, division, way.after(Day::WEEK));
            if let Some(base) = (barred || starves).then(|| self.refuge(division)).flatten() {
                self.post(Aim::Station, base, vec![division]);
            }
        }
    }

    /// The fewest near divisions that can take a place without a siege, within `most` power, and the days they need.
    fn detachment(&self, cell: Cell, most: u64) -> Option<(u32, Vec<&'a Command>)> {
        let (survey, view) = (self.survey, self.survey.view);
        let suits = |division: &&'a Command| {
            power(view, division) <= most
                && !self.is_siege_park(division)
                && !provisions::starves_at(view, division, cell)
                && (survey.garrison_at(division.cell()) == 0 || division.cell() == cell)
        };
        let (mut members, mut force) = (Vec::new(), Force::default());
        for (days, division) in self.nearest(cell, suits) {
            if force.power + power(view, division) <= most {
                force = force.with(view, division);
                members.push(division);
                if days_to_take(survey, cell, force, days) == Some(0) {
                    return Some((days, members));
                }
            }
        }
        None
    }

    /// The field army's next goal, and the target that it lies on the way to.
    fn main_effort(&self, targets: &[Prize]) -> Option<(Cell, Cell)> {
        let (survey, force) = (self.survey, self.force(&self.all_free()));
        let body = main_body(survey, &self.all_free())?;
        let weigh = |target: &Prize| {
            let way = self.ways.of(body, target.cell).filter(|way| !survey.ahead || way.days() <= CAUTIOUS_MARCH)?;
            // A siege is raised only to meet an army.
            let before =
                Some(body.cell()).filter(|&here| survey.garrison_at(here) > 0 && survey.field_at(target.cell) == 0);
            let bars = |&cell: &Cell| {
                survey.garrison_at(cell) > 0 || survey.field_at(cell) * 100 > force.power * BRUSHED_ASIDE
            };
            let goal = before.or(way.cells().skip(1).find(bars)).unwrap_or(target.cell);
            let delay = if goal == target.cell { 0 } else { days_to_take(survey, goal, force, 0)? };
            let days = way.days() + delay + days_to_take(survey, target.cell, force, way.days() + delay)?;
            Some((reward(target.worth, days), goal, target.cell))
        };
        targets.iter().filter_map(weigh).max().map(|(_, goal, beyond)| (goal, beyond))
    }

    /// With nothing to attack, the army covers the objective that matters most and that it can hope to hold.
    fn station(&mut self, members: Vec<&'a Command>) {
        let (survey, view, map) = (self.survey, self.survey.view, &self.survey.view.theatre.map);
        let Some(body) = main_body(survey, &members) else { return };
        let (force, regiments) = (self.force(&members), members.iter().map(|one| one.troops.regiments.len()).sum());
        let weigh = |objective: &Objective| {
            let cell = map[objective.town].cell;
            let tenable =
                view.is_friendly(objective.town) && !survey.is_held(cell) && self.can_stand_at(cell, force, regiments);
            let way = tenable.then(|| self.ways.of(body, cell)).flatten().filter(|way| self.ways.is_clear(way))?;
            let urgency = if survey.threat_to(cell) > 0 { 3 } else { 1 };
            let own = if view.owner(objective.town) == Some(view.side) { 2 } else { 1 };
            let target = Prize { cell, worth: u64::from(objective.points) * urgency * own * 100 };
            (!provisions::starves_at(view, body, cell)).then(|| (reward(target.worth, way.days()), cell))
        };
        let best = view.theatre.objectives.iter().filter_map(weigh).max().map(|best| best.1);
        let goal = best.or_else(|| self.refuge(body)).unwrap_or(body.cell());
        self.post(Aim::Station, goal, members);
    }
}
