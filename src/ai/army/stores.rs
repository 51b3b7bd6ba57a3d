//! Drawing and placing stores, and building trains for the lean country ahead.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::write::Journey;
use crate::ai::estimate::survey::Survey;
use crate::campaign::provisions::{carried, owed};
use crate::map::Cell;
use crate::model::{Command, Day, Errand, Order, Train, Verb};

/// How many weeks of its march a division provides for.
const FORESIGHT: u32 = 3;
/// The weeks that it expects to spend before walls.
const SIEGE_WEEKS: u32 = 2;

pub fn orders(survey: &Survey, journeys: &[Journey]) -> Vec<Order> {
    let (view, mut commissary) = (survey.view, Commissary::new(survey));
    let order = |command: &Command, errands| Order { errands, ..Order::new(command.id(), Verb::Instruct) };
    let clerk = view.commander().into_iter().chain(&view.commands).find(|command| !command.condition.routed());
    let mut orders = Vec::from_iter(clerk.map(|clerk| order(clerk, commissary.place_stores(journeys))));
    // The largest have first call on the stores.
    let mut fed: Vec<_> = journeys.iter().filter(|journey| !journey.division.condition.routed()).collect();
    fed.sort_by_key(|journey| Reverse(journey.division.troops.men()));
    orders.extend(fed.into_iter().map(|journey| order(journey.division, commissary.errands(journey))));
    orders
}

/// Keeps count of the talents and stores that this turn's errands will use.
struct Commissary<'a> {
    survey: &'a Survey<'a>,
    treasury: u32,
    stores: BTreeMap<Cell, u8>,
}

impl<'a> Commissary<'a> {
    fn new(survey: &'a Survey<'a>) -> Self {
        let map = &survey.view.theatre.map;
        let cells = map.cities().map(|(town, _)| map[town].cell).filter(|&cell| !survey.is_held(cell));
        let stores = cells.filter_map(|cell| Some((cell, survey.city(cell)?.stores))).collect();
        Self { survey, treasury: survey.view.standing.treasury, stores }
    }

    /// Spare stores go where the hungry are, or will pass this week.
    fn place_stores(&mut self, journeys: &[Journey]) -> Vec<Errand> {
        let (view, map) = (self.survey.view, &self.survey.view.theatre.map);
        let mut hungry: Vec<_> = journeys.iter().filter(|journey| self.is_short(journey)).collect();
        hungry.sort_by_key(|journey| carried(view, journey.division));
        let (mut errands, mut wanted) = (Vec::new(), BTreeMap::<Cell, u8>::new());
        for journey in hungry {
            let mut cities = journey.way.within(Day::WEEK).filter_map(|cell| map.city_at(cell));
            let Some(city) = cities.find(|&city| view.is_our_city(city)) else { continue };
            let Some(stores) = self.stores.get_mut(&map[city].cell) else { continue };
            let wanted = wanted.entry(map[city].cell).or_default();
            *wanted = wanted.saturating_add(1);
            if wanted > stores && errands.len() < view.standing.spare_stores.into() {
                *stores += 1;
                errands.push(Errand::Place(city));
            }
        }
        errands
    }

    fn is_short(&self, journey: &Journey) -> bool {
        journey.division.baggage.eaten >= self.survey.view.theatre.rules.draws_when_short.get()
    }

    fn errands(&mut self, journey: &Journey) -> Vec<Errand> {
        let (view, rules, division) = (self.survey.view, &self.survey.view.theatre.rules, journey.division);
        let (needed, mut carried, mut errands) = (self.needed(journey), carried(view, division), Vec::new());
        if (self.is_short(journey) || division.baggage.eaten > 1 && needed > carried) && self.take_a_store(journey) {
            carried += u32::from(division.baggage.eaten);
            errands.push(Errand::Draw);
        }
        // Wagons are slow only off the road.
        let can_pay = |train| self.treasury >= rules.train_price(train);
        let train = if !journey.way.is_by_road() && can_pay(Train::Packs) { Train::Packs } else { Train::Wagons };
        let has_room = division.baggage.trains() < rules.most_trains.into();
        if needed > carried && has_room && can_pay(train) && self.take_a_store(journey) {
            self.treasury -= rules.train_price(train);
            errands.push(Errand::Build(train));
        }
        errands
    }

    /// The points that its march and the sieges on it will cost, with one to spare.
    fn needed(&self, journey: &Journey) -> u32 {
        let (survey, division) = (self.survey, journey.division);
        let Some(way) = Some(&journey.way).filter(|way| way.days() > 0) else { return 0 };
        let weeks = (way.days().div_ceil(Day::WEEK) + 1).min(FORESIGHT).min(survey.days_left / Day::WEEK);
        let halts = (1..=weeks).map(|week| owed(survey.view, division, way.after(week * Day::WEEK)));
        let walled = way.within(FORESIGHT * Day::WEEK).filter(|&cell| survey.likely_garrison(cell) > 0);
        halts.sum::<u32>() + walled.map(|cell| SIEGE_WEEKS * owed(survey.view, division, cell)).max().unwrap_or(0) + 1
    }

    /// From the first city of the week's march that has one, which is where the errand will be done.
    fn take_a_store(&mut self, journey: &Journey) -> bool {
        let (view, map) = (self.survey.view, &self.survey.view.theatre.map);
        let will_be_ours = |cell| map.city_at(cell).is_some_and(|city| view.is_friendly(city) || view.is_hostile(city));
        let mut cities = journey.way.within(Day::WEEK - 1).filter(|&cell| will_be_ours(cell));
        let city = cities.find(|cell| self.stores.get(cell).is_some_and(|&stores| stores > 0));
        city.and_then(|cell| self.stores.get_mut(&cell)).map(|stores| *stores -= 1).is_some()
    }
}
