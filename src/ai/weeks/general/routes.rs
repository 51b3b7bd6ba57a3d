//! What each division could do: stay, make for a place, or take one and go on to another.

use std::rc::Rc;

use super::enemy::{Host, SURE};
use super::places::Locality;
use super::stakes::Stakes;
use crate::ai::estimate::strength::Force;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::{Way, Ways};
use crate::campaign::provisions;
use crate::map::Cell;
use crate::model::{Command, Day, Task, Weight};

/// The longest march that is planned, in weeks.
pub const HORIZON: usize = 6;
/// How many of the nearest places are tried as a second goal after each first.
const ONWARD: usize = 3;
/// In 1,000 of a division's men: what giving up a march is reckoned to cost, and each point of supply that is eaten.
const FICKLENESS: i64 = 10;
const RATION: i64 = 8;
/// The same for each day on the road, where it may be caught alone.
const MARCHING: i64 = 2;
/// In 100 of its town's worth: what it costs for a standing garrison to leave walls that it may never get back behind.
const DESERTION: i64 = 40;
/// The chance of running into an army on a week's march to where it is, and in 100 the men lost if it is the stronger.
const COLLISION: i64 = 400;
const MAULED: i64 = 15;
/// In 100: what routed troops are worth in a fight.
const ROUTED: u64 = 30;

pub struct Candidate<'a> {
    pub division: &'a Command,
    pub force: Force,
    pub way: Rc<Way>,
    /// The places where it would spend a night or be stopped. It stays at the last, unless it only stays in the open.
    pub stops: Vec<Stop>,
    /// Divisions on the same errand can be sent together.
    pub errand: Option<Stay>,
    /// In hunger and in change of orders.
    pub cost: i64,
}

/// Places are known by their order in the front's list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stay {
    pub goal: usize,
    pub by_way_of: Option<usize>,
    /// Behind the goal's walls.
    pub inside: bool,
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub place: usize,
    pub day: u32,
    /// The hex that it comes from, if it is not there already.
    pub from: Option<Cell>,
}

impl Stop {
    /// From 0.
    pub fn week(self) -> usize {
        (self.day.saturating_sub(1) / Day::WEEK) as usize
    }
}

struct Guide<'a, 'b> {
    survey: &'b Survey<'b>,
    stakes: &'b Stakes<'b>,
    places: &'b [Locality],
    division: &'a Command,
    force: Force,
    /// The commands that take the road from its hex before it.
    ahead: u32,
    /// The enemy's armies that our whole field army could not face.
    terrors: &'b [&'b Host],
}

/// It is behind walls, and belongs to no army.
pub fn is_a_garrison(division: &Command) -> bool {
    division.position.in_garrison && division.chain.superior.is_none()
}

/// The first of each division's routes is to stay as it is.
pub fn of_each<'a>(
    survey: &Survey,
    ways: &Ways,
    stakes: &Stakes,
    places: &[Locality],
    hosts: &[Host],
    divisions: &[&'a Command],
) -> Vec<Vec<Candidate<'a>>> {
    let view = survey.view;
    let army = Force::of(view, divisions.iter().copied().filter(|division| !is_a_garrison(division)));
    let terrors: Vec<&Host> = hosts.iter().filter(|host| host.as_enemy(stakes).power > army.power as i64).collect();
    let routes = |&division: &&'a Command| {
        let mut force = Force::of(view, [division]);
        if division.condition.routed() {
            force.power = force.power * ROUTED / 100;
            force.storm = 0;
        }
        let turn = |command: &Command| (command.kind().default_priority(), command.id());
        let is_ahead = |other: &&&Command| other.cell() == division.cell() && turn(other) < turn(division);
        let ahead = divisions.iter().filter(is_ahead).count() as u32;
        Guide { survey, stakes, places, division, force, ahead, terrors: &terrors }.routes(ways)
    };
    divisions.iter().map(routes).collect()
}

impl<'a> Guide<'a, '_> {
    fn routes(&self, ways: &Ways) -> Vec<Candidate<'a>> {
        let (survey, division, here) = (self.survey, self.division, self.division.cell());
        let (is_inside, is_pinned) = (division.position.in_garrison, survey.view.is_pinned(division));
        let mut routes = Vec::from_iter(ways.of(division, here).and_then(|way| self.route(way, None, is_inside)));
        // A garrison goes no further than it must to save itself, or to take a town at the last.
        let weeks = if is_a_garrison(division) { 1 } else { HORIZON as u32 };
        // A second goal strings an army out, which is rash where the enemy is never far off.
        let may_tour = !self.stakes.is_cramped || self.stakes.is_last_week();
        for (first, place) in self.places.iter().enumerate().filter(|_| !is_pinned) {
            let is_near = place.cell.distance(here) <= weeks * survey.weeks_march();
            let Some(way) = is_near.then(|| ways.of(division, place.cell)).flatten() else { continue };
            let can_shelter = place.walls > 100
                && division.troops.regiments.len() as i64 <= place.room
                && !division.condition.routed()
                && way.days() <= Day::WEEK
                && (place.friendly || self.stakes.is_last_week());
            for inside in [false, true] {
                if (place.cell, inside) != (here, is_inside) && (!inside || can_shelter) {
                    routes.extend(self.route(way.clone(), None, inside));
                }
            }
            if may_tour && !place.friendly && place.worth > 0 && way.days() < Day::WEEK && place.cell != here {
                let mut onward: Vec<_> =
                    self.places.iter().filter(|next| next.cell != place.cell && next.worth > 0).collect();
                onward.sort_by_cached_key(|next| {
                    i64::from(next.cell.distance(place.cell)) * 1_000_000 / next.worth.isqrt()
                });
                let tours =
                    onward.into_iter().take(ONWARD).filter_map(|next| ways.by_way_of(division, place.cell, next.cell));
                let tours = tours.filter(|tour| tour.days() <= Day::WEEK);
                routes.extend(tours.filter_map(|tour| self.route(Rc::new(tour), Some(first), false)));
            }
        }
        routes
    }

    fn route(&self, way: Rc<Way>, by_way_of: Option<usize>, inside: bool) -> Option<Candidate<'a>> {
        let stops = self.stops(&way);
        let last = stops.last().filter(|stop| self.places[stop.place].cell == way.end());
        let is_too_far = |stop: &Stop| stop.week() >= HORIZON.min(self.stakes.weeks_left as usize);
        if last.is_some_and(is_too_far) {
            return None;
        }
        let errand = last.map(|stop| Stay { goal: stop.place, by_way_of, inside });
        let toll = self.hunger(&way) + self.restlessness(&way) + self.peril(&way);
        let cost = self.stakes.own(self.force.men as i64 * toll / 1000) + self.desertion(&way, inside);
        Some(Candidate { division: self.division, force: self.force, way, stops, errand, cost })
    }

    fn stops(&self, way: &Way) -> Vec<Stop> {
        let (view, rules, path) = (self.survey.view, &self.survey.view.theatre.rules, way.places());
        let queue = way.places_a_day(&view.theatre.map).map_or(0, |places| self.ahead / u32::from(places.max(1)));
        let slowed = self.division.condition.slowed_until.map_or(0, |until| until.since(view.today));
        let between_assaults = u32::from(rules.days_between_assaults.get());
        let last_assault = self.division.condition.last_assault;
        let mut can_storm = last_assault.map_or(0, |day| day.plus(between_assaults).since(view.today));
        let (mut stops, mut late) = (Vec::new(), 0);
        for (nth, &(cell, day)) in path.iter().enumerate() {
            let Ok(index) = self.places.binary_search_by_key(&cell, |place| place.cell) else { continue };
            let (place, next) = (&self.places[index], path.get(nth + 1));
            let is_night = next.is_none_or(|next| next.1 > day);
            let is_halted = place.is_barred() || self.survey.is_held(cell);
            if next.is_some() && (nth == 0 || !is_halted && (place.friendly || !is_night)) {
                continue;
            }
            let mut day = if nth == 0 { 0 } else { day + day.min(slowed / 2) + queue + late };
            if place.is_barred() {
                late += can_storm.saturating_sub(day);
                day = day.max(can_storm);
                can_storm = day + between_assaults;
            }
            // A place that it comes back to counts once.
            stops.retain(|stop: &Stop| stop.place != index);
            stops.push(Stop { place: index, day, from: nth.checked_sub(1).map(|before| path[before].0) });
        }
        stops
    }

    /// In 1,000 of its men, over the march and the week after it.
    fn hunger(&self, way: &Way) -> i64 {
        let (survey, view, division) = (self.survey, self.survey.view, self.division);
        let (rules, map) = (&view.theatre.rules, &view.theatre.map);
        let full = u32::from(rules.organic_supply.get());
        let (mut carried, mut loss) = (provisions::carried(view, division), 0);
        let weeks = way.days().div_ceil(Day::WEEK).max(1);
        let mut passed = way.places().iter().peekable();
        for week in 1..=weeks.min(self.stakes.weeks_left as u32) {
            while let Some(&(cell, _)) = passed.next_if(|place| place.1 <= week * Day::WEEK) {
                if map.city_at(cell).is_some()
                    && survey.city(cell).is_some_and(|city| city.stores > 0)
                    && !survey.is_held(cell)
                {
                    carried = carried.max(if weeks > 1 { full } else { full / 2 });
                }
            }
            let halt = way.after(week * Day::WEEK);
            // A city feeds those who take it.
            let will_be_fed = map.city_at(halt).is_some() && halt != division.cell();
            let owed = if will_be_fed { 0 } else { provisions::owed(view, division, halt) };
            loss += if owed > carried { 10 * i64::from(rules.starvation_loss) } else { 0 };
            carried = carried.saturating_sub(owed);
            let shortness = if carried < full / 2 { 3 } else { 1 };
            loss += self.stakes.weighed(Weight::Communications, RATION * shortness * i64::from(owed)) / i64::from(week);
        }
        loss
    }

    fn desertion(&self, way: &Way, inside: bool) -> i64 {
        let (stakes, division) = (self.stakes, self.division);
        let leaves = is_a_garrison(division) && !(inside && way.days() == 0) && !stakes.is_last_week();
        stakes.view.town_of(division).filter(|_| leaves).map_or(0, |town| stakes.town(town) * DESERTION / 100)
    }

    /// In 1,000 of its men, from marching toward an enemy who is too strong to fight.
    fn peril(&self, way: &Way) -> i64 {
        let (here, reach) = (self.division.cell(), self.survey.weeks_march().max(1));
        let nearing = |host: &&Host| {
            let nearest = way.within(Day::WEEK).map(|cell| host.hexes_to(cell)).min().unwrap_or(0);
            let exposure = |hexes: u32| i64::from(reach.saturating_sub(hexes)) * COLLISION / i64::from(reach);
            exposure(nearest) - exposure(host.hexes_to(here)) / 2
        };
        self.terrors.iter().map(nearing).max().unwrap_or(0) * MAULED * 10 / SURE
    }

    /// In 1,000 of its men.
    fn restlessness(&self, way: &Way) -> i64 {
        let (map, here) = (&self.survey.view.theatre.map, self.division.cell());
        let bound_for = match &self.division.orders.task {
            Task::March(march) => map[march.goal()].cell,
            Task::Trek(trek) => trek.goal(here),
            _ => here,
        };
        let change = if bound_for == way.end() { 0 } else { self.stakes.weighed(Weight::Constancy, FICKLENESS) };
        change + MARCHING * i64::from(way.days().min(Day::WEEK))
    }
}
