//! How a force would take a garrisoned city, and what a garrison does about its besiegers.

use super::strength::Force;
use super::survey::Survey;
use super::walls;
use crate::map::Cell;
use crate::model::{CityOrder, CityState, Day, GarrisonOrder};

/// Our power for each 100 of a garrison's, walls included, at which to storm: by choice, and with no time or food left.
const STORMING_ODDS: u64 = 125;
const FORLORN_ODDS: u64 = 70;
/// The most weeks that a city is worth sitting before.
const PATIENCE: u32 = 10;
/// A garrison's power for each 100 of the besiegers' men at which it comes out to fight.
const SALLYING_ODDS: u64 = 110;

#[derive(Clone, Copy)]
pub struct Prospect {
    pub order: CityOrder,
    pub weeks: u32,
}

/// The quickest way into a place. None if the force has none.
pub fn prospect(survey: &Survey, cell: Cell, force: Force) -> Option<Prospect> {
    let (theatre, garrison) = (&survey.view.theatre, survey.likely_garrison(cell));
    let storm = Prospect { order: CityOrder::AssaultWithCare, weeks: 0 };
    let Some(city) = survey.city(cell).filter(|_| garrison > 0) else { return Some(storm) };
    let rules = &theatre.rules;
    let fed_by_sea = theatre.map.town_at(cell).is_some_and(|town| city.is_open_to_the_sea(&theatre.map[town]));
    let can_storm = |tenths| force.storm * 100 >= walls::behind(survey.view, garrison, tenths) * STORMING_ODDS;
    // Men who have seen the walls and held back know better than the reports.
    if can_storm(city.walls) && !(city.held_back && city.walls > 0) {
        let digging = city.walls > 0 && city.investment.is_some_and(|investment| investment.siege);
        return Some(if digging { Prospect { order: CityOrder::SiegeAndAssaultWithCare, weeks: 0 } } else { storm });
    }
    if force.men * 100 < garrison * u64::from(rules.investing_men) {
        return None;
    }
    let order = if force.guns > 0 { CityOrder::SiegeAndAssaultWithCare } else { CityOrder::Blockade };
    let wear = u32::from(rules.city_effect(order).walls) + force.guns / u32::from(rules.guns_per_tenth.get());
    let worn = |weeks: u32| city.walls.saturating_sub((weeks * wear.min(rules.greatest_wear.into())) as u16);
    let breached = (1..=PATIENCE).find(|&weeks| force.guns > 0 && can_storm(worn(weeks)));
    let starved = (u32::from(city.stores) + u32::from(rules.hunger_weeks.get())).saturating_sub(city.hunger.into());
    let weeks =
        breached.into_iter().chain((!fed_by_sea).then_some(starved)).min().filter(|&weeks| weeks <= PATIENCE)?;
    Some(Prospect { order, weeks })
}

/// Whether an assault regardless of loss has a fair chance.
pub fn is_worth_a_throw(survey: &Survey, cell: Cell, force: Force) -> bool {
    let defence = |city: CityState| walls::behind(survey.view, survey.likely_garrison(cell), city.walls);
    survey.city(cell).is_some_and(|city| force.storm * 100 >= defence(city) * FORLORN_ODDS)
}

/// The days from reaching a place to having it, or None if the force should not try.
pub fn days_to_take(survey: &Survey, cell: Cell, force: Force, marching: u32) -> Option<u32> {
    let spare = survey.days_left.checked_sub(marching).filter(|_| force.power >= survey.needed_at(cell))?;
    let patient =
        prospect(survey, cell, force).map(|prospect| prospect.weeks * Day::WEEK).filter(|&days| days <= spare);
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
