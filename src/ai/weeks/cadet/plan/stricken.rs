//! Divisions that have no choice of work, and where they can shelter and eat.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::{Planner, SHORTLIST, STANDING_ODDS};
use crate::ai::estimate::siege::is_worth_a_throw;
use crate::ai::estimate::strength::{Force, power};
use crate::ai::orders::moves::Aim;
use crate::campaign::provisions;
use crate::map::{Cell, TownId};
use crate::model::{Command, Day};

impl Planner<'_> {
    /// Those who are shut in, routed, in contact or starving have no choice of work.
    pub(super) fn see_to_the_stricken(&mut self) {
        let (survey, view) = (self.survey, self.survey.view);
        let mut stacks = BTreeMap::new();
        for division in self.all_free() {
            let here = division.cell();
            let beside = || Force::of(view, survey.divisions_within(here, 0));
            let (aim, goal) = if view.is_pinned(division) {
                match stacks.entry(here).or_insert_with(beside).power * 100 / survey.field_at(here).max(1) {
                    _ if division.position.in_garrison => (Aim::Garrison, here),
                    100.. => (Aim::Attack, here),
                    STANDING_ODDS.. if survey.points(here) > 0 => (Aim::Station, here),
                    _ => (Aim::Withdraw, here),
                }
            } else if division.condition.routed() {
                (Aim::Refit, self.refuge(division).unwrap_or(here))
            } else if provisions::starves_at(view, division, here)
                && let Some(base) = self.refuge(division)
                && !self.has_food_in_reach(division, base)
            {
                (Aim::Refit, base)
            } else if division.position.in_garrison && division.chain.superior.is_none() && survey.points(here) > 0 {
                (Aim::Garrison, here)
            } else if let Some(supply_forecast) = self.supply_forecast(division) {
                (Aim::Refit, supply_forecast)
            } else {
                continue;
            };
            self.post(aim, goal, vec![division]);
        }
    }

    /// The nearest base that it can reach, and by preference one where it will be left alone.
    pub(super) fn refuge(&self, division: &Command) -> Option<Cell> {
        let (survey, view) = (self.survey, self.survey.view);
        let bases = survey.open_bases(division.cell()).map(|base| view.theatre.map[base].cell);
        let rank = |cell: Cell| {
            let way = self.ways.of(division, cell)?;
            let danger = survey.threat_to(cell) > power(view, division)
                && !provisions::starves_at(view, division, division.cell());
            Some((!self.ways.is_clear(&way), danger, way.days(), cell))
        };
        bases.take(SHORTLIST).filter_map(rank).min().map(|best| best.3)
    }

    /// Whether an enemy's city that could be stormed is nearer than the base that it would go back to.
    fn has_food_in_reach(&self, division: &Command, base: Cell) -> bool {
        let (survey, view, map, here) = (self.survey, self.survey.view, &self.survey.view.theatre.map, division.cell());
        let near = LazyCell::new(|| Force::of(view, survey.divisions_within(here, survey.weeks_march() / 2)));
        let farthest = base.distance(here).min(survey.weeks_march());
        survey.towns.within(here, farthest).any(|(cell, town)| {
            cell.distance(here) < farthest
                && map[town].city.is_some()
                && view.is_hostile(town)
                && near.power >= survey.field_at(cell)
                && is_worth_a_throw(survey, cell, *near)
        })
    }

    /// A near city with stores, for a division that has nothing left and no siege on its hands.
    fn supply_forecast(&self, division: &Command) -> Option<Cell> {
        let (survey, view, map) = (self.survey, self.survey.view, &self.survey.view.theatre.map);
        if provisions::carried(view, division) > 0
            || survey.is_held(division.cell())
            || survey.days_left <= 2 * Day::WEEK
        {
            return None;
        }
        let stocked = |&town: &TownId| view.is_our_city(town) && view.city(town).is_some_and(|city| city.stores > 0);
        let nearest = map[survey.open_bases(division.cell()).find(stocked)?].cell;
        // One that is there already draws as it marches off.
        let way = self.ways.of(division, nearest)?;
        ((1..=Day::WEEK).contains(&way.days()) && self.ways.is_clear(&way)).then_some(nearest)
    }
}
