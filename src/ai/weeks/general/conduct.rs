//! From a plan to each division's march: when it sets out, how far it goes this week, and how it meets the enemy.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::enemy::{Enemy, Host, SURE};
use super::outcome::{TroopTotals, chance};
use super::places::Locality;
use super::routes::{Candidate, Stop};
use super::search::WeekPlan;
use super::stance;
use crate::ai::estimate::strength::Force;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::ways::{Way, Ways};
use crate::ai::orders::moves::{Aim, Conduct, Move, Party, doorstep, main_body};
use crate::map::Cell;
use crate::model::{CityOrder, Command, Day, OddsStep, Stance};

/// The chance below which troops in contact fall back, and above which they attack.
const HOPELESS: i64 = 250;
const PROMISING: i64 = 700;

/// The divisions that are bound for one place.
pub struct Assignment<'a> {
    party: Party<'a>,
    force: Force,
    /// For each of the party: its way, the days that it waits first, and its conduct.
    marches: Vec<(Rc<Way>, u32, Conduct)>,
}

impl<'a> Assignment<'a> {
    pub fn moves(&'a self) -> impl Iterator<Item = Move<'a>> {
        let (party, force) = (&self.party, self.force);
        party.members.iter().zip(&self.marches).map(move |(&division, (way, delay, conduct))| Move {
            division,
            party,
            force,
            way: way.clone(),
            delay: *delay,
            conduct: Some(*conduct),
        })
    }
}

pub fn assignments<'a>(survey: &Survey, ways: &Ways, plan: &WeekPlan<'a, '_>, hosts: &[Host]) -> Vec<Assignment<'a>> {
    let stakes = plan.assessor.stakes;
    let mut parties = BTreeMap::<_, Vec<&Candidate>>::new();
    for &route in &plan.chosen {
        let inside = route.errand.is_some_and(|errand| errand.inside);
        parties.entry((route.way.end(), inside, survey.view.is_pinned(route.division))).or_default().push(route);
    }
    let assignment = |((goal, inside, pinned), routes): ((Cell, bool, bool), Vec<&Candidate<'a>>)| {
        let place = routes[0].errand.map(|errand| errand.goal);
        let odds = place.filter(|_| pinned && !inside).map(|place| chance_in_contact(plan, place));
        let aim = match (place.map(|place| &plan.places[place]), odds) {
            (_, Some(..HOPELESS)) => Aim::Withdraw,
            (Some(place), _) if inside && place.friendly => Aim::Garrison,
            (Some(place), _) if !place.friendly || survey.is_held(goal) => Aim::Attack,
            _ => Aim::Station,
        };
        let members: Vec<&Command> = routes.iter().map(|route| route.division).collect();
        let force = Force::of(survey.view, members.iter().copied());
        let (stance, step) = match odds {
            Some(PROMISING..) => (Stance::Attack, OddsStep::Never),
            _ => {
                let day = routes.iter().map(|route| route.way.days()).max().unwrap_or(0).min(Day::WEEK);
                let near = hosts.iter().filter(|host| host.hexes_to(goal) <= 2 * survey.weeks_march());
                let armies: Vec<Enemy> = near.map(|host| host.as_enemy(stakes)).collect();
                let this_week = routes.iter().any(|route| route.way.days() <= Day::WEEK);
                let place = place.filter(|_| this_week).map(|place| &plan.places[place]);
                stance::best(stakes, force, place, day.into(), &armies)
            }
        };
        let party = Party::new(survey, aim, goal, members);
        let gathering = gathering(survey, ways, &party);
        let march = |route: &&Candidate| {
            let short = gathering.filter(|_| route.way.days() > 0).and_then(|cell| ways.of(route.division, cell));
            let (way, delay) = short.map_or_else(|| march(survey, ways, plan, route, &routes), |way| (way, 0));
            (way, delay, Conduct { stance, odds: step, city: city_order(plan, route), inside })
        };
        let marches = routes.iter().map(march).collect();
        Assignment { party, force, marches }
    };
    parties.into_iter().map(assignment).collect()
}

/// The hex before an enemy, where the road would bring too few to him on one day.
fn gathering(survey: &Survey, ways: &Ways, party: &Party) -> Option<Cell> {
    let body = main_body(survey, &party.members).filter(|_| survey.field_at(party.goal) > 0)?;
    let way = ways.of(body, party.goal).filter(|way| way.days() <= Day::WEEK)?;
    doorstep(survey, party, body, &way)
}

fn chance_in_contact(plan: &WeekPlan, place: usize) -> i64 {
    let theirs = plan.places[place].threats.iter().filter(|threat| threat.day == 0).max_by_key(|threat| threat.chance);
    chance(plan.arrivals[place][0].power, theirs.map_or(0, |threat| threat.power))
}

fn is_defended(place: &Locality) -> bool {
    !place.garrisons.is_empty() || place.threats.iter().any(|threat| threat.day == 0 && threat.chance > SURE / 5)
}

/// Those who are to fight at a place come to it on one day. If that is not this week, none outruns the main body.
fn march(survey: &Survey, ways: &Ways, plan: &WeekPlan, route: &Candidate, party: &[&Candidate]) -> (Rc<Way>, u32) {
    let cell = |stop: &Stop| plan.places[stop.place].cell;
    let whole_way = Rc::new(Way::clone(&route.way).calling_at(route.stops.iter().rev().skip(1).map(cell).collect()));
    let Some(last) = route.stops.last().filter(|stop| stop.from.is_some()) else { return (whole_way, 0) };
    let (_, week) = plan.worth(last.place);
    let bodies = party.iter().filter(|other| other.stops.last().is_some_and(|stop| stop.week() == week));
    if week > 0
        && let Some(body) = bodies.max_by_key(|other| other.force.power)
    {
        let (halt, goal) = (body.way.after(Day::WEEK), route.way.end());
        if route.way.days() < body.way.days() && route.way.after(Day::WEEK).distance(goal) < halt.distance(goal) {
            let here = route.division.cell();
            let to = if here.distance(goal) < halt.distance(goal) && survey.threat_to(here) == 0 { here } else { halt };
            if let Some(way) = ways.of(route.division, to) {
                return (way.clone(), Day::WEEK.saturating_sub(way.days() + 1));
            }
        }
    }
    let fight = route.stops.iter().find(|stop| stop.week() == 0 && is_defended(&plan.places[stop.place]));
    let delay = fight.filter(|stop| stop.place == last.place).map_or(0, |fight| {
        let others = plan.chosen.iter().flat_map(|other| other.stops.iter().map(move |stop| (other, stop)));
        let there = others.filter(|(_, stop)| stop.place == fight.place && stop.week() == 0);
        let unhindered =
            |other: &Candidate| other.way.places().iter().find(|at| at.0 == cell(fight)).map_or(0, |at| at.1);
        let day = there.map(|(other, _)| unhindered(other)).max().unwrap_or(0);
        day.saturating_sub(unhindered(route)).min(Day::WEEK - fight.day)
    });
    (whole_way, delay)
}

/// For the first garrison that it will meet. None if it rests among friends.
fn city_order(plan: &WeekPlan, route: &Candidate) -> Option<CityOrder> {
    let Some(stop) = route.stops.iter().find(|stop| plan.places[stop.place].is_barred()) else {
        return (route.way.days() > 0).then_some(CityOrder::AssaultWithCare);
    };
    let (place, arrivals) = (&plan.places[stop.place], &plan.arrivals[stop.place]);
    let troops = arrivals[..=stop.week()].iter().fold(TroopTotals::default(), TroopTotals::with);
    let order = plan.assessor.entry(place, &troops, stop.week()).order;
    // An assault at any odds is for those who will be there this week.
    Some(if stop.week() > 0 { CityOrder::AssaultWithCare } else { order })
}
