//! How a force would take a garrisoned city, and what a garrison does about its besiegers.

use super::strength::Force;
use super::survey::Survey;
use super::walls;
use crate::map::Cell;
use crate::model::{CityOrder, CityState, Day, GarrisonOrder, Rules};

/// Our power for each 100 of a garrison's, walls included, at which to storm: by choice, and with no time or food left.
const STORMING_ODDS: u64 = 125;
const FORLORN_ODDS: u64 = 70;
/// The most weeks that a city is worth sitting before.
const PATIENCE: u32 = 10;
/// A garrison's power for each 100 of the besiegers' men at which it comes out to fight.
const SALLYING_ODDS: u64 = 110;

/// A city's garrison and walls, as far as a besieger knows them.
#[derive(Clone, Copy, Default)]
pub struct Defences {
    pub men: u64,
    /// In tenths of a level.
    pub walls: u16,
    /// The weeks for which it could be shut in. None if the sea feeds it.
    food: Option<u32>,
    /// Men who have seen the walls and held back know better than the reports.
    has_daunted: bool,
}

impl Defences {
    pub fn of(survey: &Survey, cell: Cell) -> Self {
        let (map, rules) = (&survey.view.theatre.map, &survey.view.theatre.rules);
        let Some((city, town)) = survey.city(cell).zip(map.town_at(cell)) else { return Self::default() };
        let food = (u32::from(city.stores) + u32::from(rules.hunger_weeks.get())).saturating_sub(city.hunger.into());
        Self {
            men: survey.likely_garrison(cell),
            walls: city.walls,
            food: (!city.is_open_to_the_sea(&map[town])).then_some(food),
            has_daunted: city.held_back && city.walls > 0,
        }
    }

    /// By the quickest way in. None if the force has none.
    pub fn weeks_to_take(self, rules: &Rules, force: Force) -> Option<u32> {
        let can_storm =
            |tenths| force.storm * 100 * 100 >= self.men * u64::from(rules.walls_percent(tenths)) * STORMING_ODDS;
        if self.men == 0 || can_storm(self.walls) && !self.has_daunted {
            return Some(0);
        }
        if force.men * 100 < self.men * u64::from(rules.investing_men) {
            return None;
        }
        let digging = u32::from(rules.city_effect(CityOrder::SiegeAndAssaultWithCare).walls);
        let wear = (digging + force.guns / u32::from(rules.guns_per_tenth.get())).min(rules.greatest_wear.into());
        let mut weeks = (1..=PATIENCE).take_while(|_| force.guns > 0);
        let breached = weeks.find(|&weeks| can_storm(self.walls.saturating_sub((weeks * wear) as u16)));
        breached.into_iter().chain(self.food).min().filter(|&weeks| weeks <= PATIENCE)
    }
}

fn weeks_to_take(survey: &Survey, cell: Cell, force: Force) -> Option<u32> {
    Defences::of(survey, cell).weeks_to_take(&survey.view.theatre.rules, force)
}

/// With no time or no food left it is an assault regardless, if that has a fair chance.
pub fn city_order(survey: &Survey, cell: Cell, force: Force, is_hungry: bool) -> CityOrder {
    let weeks = weeks_to_take(survey, cell, force).filter(|weeks| weeks * Day::WEEK < survey.days_left);
    let is_digging = |city: CityState| city.walls > 0 && city.investment.is_some_and(|investment| investment.siege);
    match weeks {
        Some(0) if survey.city(cell).is_some_and(is_digging) => CityOrder::SiegeAndAssaultWithCare,
        Some(0) => CityOrder::AssaultWithCare,
        _ if (survey.is_desperate() || is_hungry) && is_worth_a_throw(survey, cell, force) => {
            CityOrder::AssaultRegardless
        }
        Some(_) if force.guns > 0 => CityOrder::SiegeAndAssaultWithCare,
        Some(_) => CityOrder::Blockade,
        None => CityOrder::AssaultWithCare,
    }
}

/// Whether an assault regardless of loss has a fair chance.
fn is_worth_a_throw(survey: &Survey, cell: Cell, force: Force) -> bool {
    let defence = |city: CityState| walls::behind(survey.view, survey.likely_garrison(cell), city.walls);
    survey.city(cell).is_some_and(|city| force.storm * 100 >= defence(city) * FORLORN_ODDS)
}

/// The days from reaching a place to having it, or None if the force should not try.
pub fn days_to_take(survey: &Survey, cell: Cell, force: Force, marching: u32) -> Option<u32> {
    let spare = survey.days_left.checked_sub(marching).filter(|_| force.power >= survey.needed_at(cell))?;
    let patient = weeks_to_take(survey, cell, force).map(|weeks| weeks * Day::WEEK).filter(|&days| days <= spare);
    patient.or((survey.is_desperate() && is_worth_a_throw(survey, cell, force)).then_some(0))
}

pub fn garrison_order(survey: &Survey, cell: Cell, garrison: Force, relief_is_coming: bool) -> GarrisonOrder {
    let (rules, besiegers) = (&survey.view.theatre.rules, survey.field_at(cell));
    let Some(city) = survey.city(cell).filter(|_| besiegers > 0) else { return GarrisonOrder::StayInside };
    if relief_is_coming || garrison.power * 100 >= besiegers * SALLYING_ODDS {
        GarrisonOrder::SallyInFull
    } else if city.hunger > 0 && city.hunger + 1 >= rules.hunger_weeks.get() && survey.days_left >= Day::WEEK {
        GarrisonOrder::BreakOut
    } else if city.investment.is_some_and(|investment| investment.siege) && garrison.men * 5 > besiegers * 4 {
        // Against more, the odds would keep it in, and the order would only thin the walls.
        GarrisonOrder::SallyToDisorganise
    } else {
        GarrisonOrder::StayInside
    }
}
