//! How soon a division could be in a town, and at what risk and cost.

use super::survey::DaySurvey;
use crate::ai::estimate::unit::Unit;
use crate::campaign::provisions;
use crate::map::{LegId, RouteTree, TownId};
use crate::model::Estimate;

/// The legs that are supposed where no road is left to the town that a division is bound for.
const FAR: usize = 12;
/// The share of its men that a week's end without food is taken to cost a division.
const STARVED: f64 = 0.2;

#[derive(Clone, Copy)]
pub struct Approach {
    /// Unforced, and forced.
    pub days: [usize; 2],
    /// The last leg, and the town that it starts from. None for a division that is there.
    pub entry: Option<(LegId, TownId)>,
    pub places: u16,
    /// What a river at the last leaves of its power.
    pub crossing: f64,
    /// The chance that it meets the enemy on the way, and the most men that he may have there.
    pub peril: Danger,
    /// Of sending it: the new order, and any hunger.
    pub cost: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Danger {
    pub chance: f64,
    pub men: f64,
}

impl Danger {
    fn and(self, other: Self) -> Self {
        let chance = 1.0 - (1.0 - self.chance) * (1.0 - other.chance);
        Self {
            chance,
            men: (self.men * self.chance + other.men * other.chance) / (self.chance + other.chance).max(1e-9),
        }
    }
}

impl DaySurvey<'_> {
    /// To troops who spend a night there on their way.
    pub fn peril_in(&self, town: TownId) -> Danger {
        let peril = |town: TownId, chance: f64| {
            let (men, division) = (self.intelligence.expected[town.index()], f64::from(Estimate::DIVISION));
            // Troops whose place is unknown are met less often than they are spread, and in greater numbers.
            let body = if self.is_open(town) { (men + self.intelligence.usual_body).max(division) } else { men };
            Danger { chance: chance * men / body.max(1.0), men: body }
        };
        let neighbours = self.view.theatre.map.exits(town).iter();
        neighbours.map(|exit| peril(exit.to, self.judgement.waylays.min(1.0))).fold(peril(town, 1.0), Danger::and)
    }

    pub fn approach(&self, unit: &Unit, town: TownId, routes: &RouteTree, perils: &[Danger]) -> Option<Approach> {
        let (view, map) = (self.view, &self.view.theatre.map);
        let keeps_on = unit.bound_for == town;
        if unit.pinned && !keeps_on {
            return None;
        }
        let from = if keeps_on { unit.now } else { unit.here };
        let legs = routes.legs_to(from).or_else(|| keeps_on.then(|| map.legs_apart(from, town).unwrap_or(FAR)))?;
        let march = |delay: usize, legs: usize, forced: bool| delay + unit.days_for(legs, forced);
        let days = match unit.heading {
            _ if legs == 0 && from == unit.now => [0; 2],
            Some(heading) if keeps_on => {
                let as_it_is = march(unit.waits, legs, heading.forced);
                let hurried = routes.legs_to(unit.here).map(|legs| march(unit.courier_days, legs, true));
                [as_it_is, as_it_is.min(hurried.unwrap_or(as_it_is))]
            }
            _ => [false, true].map(|forced| march(unit.courier_days, legs, forced)),
        };
        let way = routes.towns_to(from).unwrap_or_default();
        let (doorstep, passed) = (way.first().copied(), way.iter().filter(|&&town| town != unit.now));
        let entry = doorstep.and_then(|doorstep| Some((map.leg_between(doorstep, town)?, doorstep)));
        let is_diverted = !keeps_on && doorstep != Some(unit.bound_for);
        let starves = provisions::starves_at(view, unit.command, map[town].cell);
        let starved = f64::from(starves) * self.judgement.thrift * unit.men * STARVED / self.men_per_point;
        let bridge = entry.is_some_and(|entry| map[entry.0].bridge);
        Some(Approach {
            days,
            entry,
            peril: passed.map(|town| perils[town.index()]).fold(Danger::default(), Danger::and),
            places: entry.map_or(u16::MAX, |entry| map[entry.0].capacity.max(1)),
            crossing: if bridge { f64::from(view.theatre.rules.bridge_power) / 100.0 } else { 1.0 },
            cost: self.judgement.constancy * unit.men / 10_000.0
                * (f64::from(is_diverted) + f64::from(!keeps_on) / 4.0)
                * (1.0 + self.judgement.distant * unit.courier_days as f64)
                + starved,
        })
    }
}
