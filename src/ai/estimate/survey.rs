//! The reports, the score and the calendar, hex by hex: for week turns, for ships and for agents.

use std::collections::BTreeMap;

use super::strength::Force;
use super::{days_left, enemy, is_ahead};
use super::{odds, walls};
use crate::game::View;
use crate::map::{Cell, Nearby, TownId};
use crate::model::{CityState, Command, Day, Draws};

/// Days over which a report of troops in the field fades to nothing.
const MEMORY: u32 = 21;
/// Our power for each 100 of the enemy's men that makes good odds for an attack when ahead.
const CAUTIOUS_ODDS: u64 = 140;
/// The men supposed for each regiment that an unseen city has room for.
const UNSEEN_REGIMENT: u64 = 300;
/// The most men, for each 100 of ours, that an unseen objective is supposed to have in the field.
const UNSEEN_ARMY: u64 = 40;

pub struct Survey<'a> {
    pub view: &'a View,
    pub ahead: bool,
    pub days_left: u32,
    pub army: Force,
    pub divisions: Nearby<&'a Command>,
    /// Those of all the objectives.
    all_points: u64,
    odds: u64,
    /// The enemy's men in the field, faded with the age of the report, and that age.
    pub sightings: BTreeMap<Cell, (u64, u32)>,
}

impl<'a> Survey<'a> {
    pub fn new(view: &'a View, dice: &mut Draws) -> Self {
        let theatre = &view.theatre;
        let mut sightings = BTreeMap::<Cell, (u64, u32)>::new();
        for seen in enemy::sightings(view).filter(|seen| !seen.report.in_garrison && seen.age < MEMORY) {
            let (men, age) = sightings.entry(seen.report.cell).or_insert((0, seen.age));
            *men += seen.faded(MEMORY);
            *age = seen.age.min(*age);
        }
        let (ahead, days_left) = (is_ahead(view), days_left(view));
        let army = Force::of(view, view.divisions());
        let mut survey = Self {
            view,
            ahead,
            days_left,
            army,
            divisions: Nearby::new(&theatre.map, view.divisions().map(|division| (division.cell(), division))),
            all_points: theatre.objectives.iter().map(|objective| u64::from(objective.points)).sum(),
            odds: 0,
            sightings,
        };
        survey.odds = odds::for_an_attack(CAUTIOUS_ODDS, ahead, survey.is_desperate(), dice);
        survey
    }

    /// Without a lead, and with two turns to get one.
    pub fn is_desperate(&self) -> bool {
        !self.ahead && self.days_left <= 2 * self.view.theatre.calendar.turn.days()
    }

    pub fn points(&self, cell: Cell) -> u64 {
        let theatre = &self.view.theatre;
        theatre.map.town_at(cell).map_or(0, |town| super::aims::town_worth(self.view, town).into())
    }

    /// A place's share of `whole`, by its victory points.
    pub fn share_of(&self, whole: u64, cell: Cell) -> u64 {
        whole * self.points(cell) / self.all_points.max(1)
    }

    pub fn divisions_within(&self, cell: Cell, hexes: u32) -> impl Iterator<Item = &'a Command> {
        self.divisions.within(cell, hexes).map(|(_, division)| division)
    }

    pub fn field_at(&self, cell: Cell) -> u64 {
        self.sightings.get(&cell).map_or(0, |seen| seen.0)
    }

    pub fn garrison_at(&self, cell: Cell) -> u64 {
        let report = self.view.theatre.map.town_at(cell).and_then(|town| self.view.garrison_in(town));
        report.map_or(0, |report| report.likely_men().into())
    }

    pub fn is_held(&self, cell: Cell) -> bool {
        self.field_at(cell) > 0 || self.garrison_at(cell) > 0
    }

    /// An enemy's town that nobody has looked into lately.
    pub fn is_unseen(&self, town: TownId) -> bool {
        let looked = self.view.knowledge.looked[town.index()];
        self.view.is_hostile(town) && looked.is_none_or(|day| self.view.today.since(day) >= MEMORY)
    }

    /// As reported, or else as its walls suggest.
    pub fn likely_garrison(&self, cell: Cell) -> u64 {
        let map = &self.view.theatre.map;
        let unseen = map.city_at(cell).filter(|&town| self.is_unseen(town)).and_then(|town| map[town].city);
        match (self.garrison_at(cell), unseen) {
            (0, Some(city)) if city.walls > 0 => {
                // Never so many that the army would not go and look.
                let daunting = self.army.storm * 100 / walls::behind(self.view, 100, CityState::full_walls(city));
                (u64::from(city.garrison) * UNSEEN_REGIMENT).min(daunting / 2)
            }
            (men, _) => men,
        }
    }

    /// As last seen, or else as it was built.
    pub fn city(&self, cell: Cell) -> Option<CityState> {
        let (map, view) = (&self.view.theatre.map, self.view);
        let town = map.city_at(cell)?;
        view.city(town).copied().or(map[town].city.map(|city| CityState::new(city, view.owner(town), false)))
    }

    /// The hexes that foot marches in a week.
    pub fn weeks_march(&self) -> u32 {
        let theatre = &self.view.theatre;
        Day::WEEK * u32::from(theatre.rules.foot_pace.get()) * theatre.hexes_per_leg
    }

    /// The enemy in the field who could be at a hex within the week. The farther half count for half.
    pub fn threat_to(&self, cell: Cell) -> u64 {
        let reach = self.weeks_march();
        let weighed = |(at, &(men, _)): (&Cell, &(u64, u32))| match at.distance(cell) {
            hexes if hexes <= reach / 2 => men,
            hexes if hexes <= reach => men / 2,
            _ => 0,
        };
        self.sightings.iter().map(weighed).sum()
    }

    /// The power that it takes to win the field at a hex.
    pub fn needed_at(&self, cell: Cell) -> u64 {
        let unseen = self.view.theatre.map.town_at(cell).is_some_and(|town| self.is_unseen(town));
        let supposed = if self.ahead && self.view.today.0 < MEMORY {
            // With a lead it can wait to learn where the enemy's army is.
            self.army.men
        } else {
            (2 * self.share_of(self.army.men, cell)).min(self.army.men * UNSEEN_ARMY / 100)
        };
        let known = (self.field_at(cell) + self.threat_to(cell)) / 2;
        known.max(if unseen { supposed } else { 0 }) * self.odds / 100
    }
}
