//! Gives each member a way and a start day on which it never finds a road full.
//!
//! Members bid for places. A leg that is overbooked on a day grows dearer from round to round, until those with
//! somewhere else to go have gone there.

use super::rehearsal::MOST_DAYS;
use super::staff::{Effort, Member, Part, Scheme, Staff, Way};
use super::traffic::Errand;
use crate::map::LegId;
use crate::model::Day;

/// Days that "together" may cost beyond the soonest last arrival.
const LONGEST_WAIT: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// Each as early as it can.
    Early,
    /// Each as near the day as it can.
    Late,
    OnTheDay,
}

/// The schemes worth rehearsing.
pub fn schemes(staff: &Staff) -> Vec<Scheme> {
    let mut schemes = Vec::new();
    let unforced = search(staff, false, &mut schemes);
    if staff.brief.forced && staff.brief.by.is_none_or(|by| unforced.is_none_or(|day| day > by)) {
        search(staff, true, &mut schemes);
    }
    schemes
}

/// Returns the day by which the brief is carried out.
fn search(staff: &Staff, forcing: bool, schemes: &mut Vec<Scheme>) -> Option<Day> {
    let (today, brief) = (staff.view.today, staff.brief);
    let soonest = staff.soonest(forcing)?;
    if staff.effort == Effort::OnePass {
        let (day, scheme) = Auction::new(staff, today.plus(MOST_DAYS), Aim::Early, forcing).first_come_first_served();
        schemes.push(scheme);
        return day;
    }
    let attempt = |day, aim| Auction::new(staff, day, aim, forcing).hold();
    // Nobody is forced for the sake of coming before the date.
    let enough =
        brief.by.filter(|_| forcing).map_or(soonest, |by| by.clamp(soonest, today.plus(MOST_DAYS).max(soonest)));
    let (mut too_soon, mut stride) = (Day(enough.0 - 1), 1);
    let (mut day, mut best) = loop {
        let day = too_soon.plus(stride);
        match attempt(day, Aim::Early) {
            Some(scheme) => break (day, scheme),
            None if day > today.plus(MOST_DAYS) => return None,
            None => {
                too_soon = day;
                stride *= 2;
            }
        }
    };
    while day.since(too_soon) > 1 {
        let middle = Day(day.0.midpoint(too_soon.0));
        match attempt(middle, Aim::Early) {
            Some(scheme) => {
                day = middle;
                best = scheme;
            }
            None => too_soon = middle,
        }
    }
    schemes.push(best);
    if !brief.together {
        return Some(day);
    }
    let entries =
        staff.roads.map.exits(brief.goal).iter().map(|exit| usize::from(staff.roads.places[exit.leg.index()]));
    let by_road = |member: &&Member| member.ways.iter().any(|way| !way.places.is_empty());
    let fit = staff.members.iter().filter(by_road).count() <= entries.sum();
    let mut days = (0..=staff.effort.pick(LONGEST_WAIT / 2, LONGEST_WAIT)).map(|wait| day.plus(wait)).filter(|_| fit);
    let at_once = days.find_map(|day| Some((day, attempt(day, Aim::OnTheDay)?)));
    if at_once.as_ref().is_none_or(|at_once| at_once.0 > day) {
        schemes.extend(attempt(day, Aim::Late));
    }
    let (day, scheme) = at_once?;
    schemes.push(scheme);
    Some(day)
}

/// With no bid, the member has no march to make by road.
fn part(member: &Member, bid: Option<(&Way, Day)>) -> Part {
    match bid {
        Some((way, start)) => Part::March(way.errand, (start > member.ready).then_some(start)),
        None if member.bound_there => Part::CarryOn,
        None => Part::March(member.plain, None),
    }
}

struct Auction<'a> {
    staff: &'a Staff<'a>,
    deadline: Day,
    aim: Aim,
    forcing: bool,
    /// For each day and leg, the places left, which may be fewer than none.
    free: Vec<i32>,
    /// And what has been added to their price.
    surcharge: Vec<u32>,
}

impl<'a> Auction<'a> {
    fn new(staff: &'a Staff<'a>, deadline: Day, aim: Aim, forcing: bool) -> Self {
        let a_day: Vec<i32> = staff.roads.places.iter().map(|&places| places.into()).collect();
        let free = a_day.repeat(deadline.since(staff.view.today) as usize + 1);
        let mut auction = Self { staff, deadline, aim, forcing, surcharge: vec![0; free.len()], free };
        for step in staff.fixed_steps.iter().filter(|step| step.day <= deadline) {
            let slot = auction.slot(step.day, step.exit.leg);
            auction.free[slot] -= 1;
        }
        auction
    }

    fn slot(&self, day: Day, leg: LegId) -> usize {
        day.since(self.staff.view.today) as usize * self.staff.roads.places.len() + leg.index()
    }

    fn slots(&self, (way, start): (&'a Way, Day)) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        let (first, legs) = (start.since(self.staff.view.today) as usize, self.staff.roads.places.len());
        way.places.iter().map(move |&(day, leg)| (first + day as usize) * legs + leg.index())
    }

    fn hold(mut self) -> Option<Scheme> {
        let members = &self.staff.members;
        let mut bidders: Vec<usize> = (0..members.len()).filter(|&index| !members[index].ways.is_empty()).collect();
        // Divisions first, and of those the ones with least time to spare.
        bidders.sort_by_key(|&index| {
            let member = &members[index];
            (!member.is_division, std::cmp::Reverse(member.ready.plus(member.ways[0].last_day)))
        });
        let mut bids = vec![None; members.len()];
        for round in 0..self.staff.effort.pick(8, 60) {
            for &index in &bidders {
                if let Some(bid) = bids[index] {
                    // Every third round the contented bid again too, and so make way.
                    if round % 3 != 0 && self.slots(bid).all(|slot| self.free[slot] >= 0) {
                        continue;
                    }
                    self.slots(bid).for_each(|slot| self.free[slot] += 1);
                }
                let bid = self.cheapest(&members[index])?;
                self.slots(bid).for_each(|slot| self.free[slot] -= 1);
                bids[index] = Some(bid);
            }
            let mut settled = true;
            for slot in bids.iter().flatten().flat_map(|&bid| self.slots(bid)).collect::<Vec<_>>() {
                if self.free[slot] < 0 {
                    self.surcharge[slot] += 150;
                    settled = false;
                }
            }
            if settled {
                return Some(members.iter().zip(bids).map(|(member, bid)| part(member, bid)).collect());
            }
        }
        None
    }

    /// With no bidding: the nearest choose first, so that the roads into the goal are soon busy and stay so.
    /// The day is that of the last arrival, or None if some find no places and must make their own way behind the rest.
    fn first_come_first_served(mut self) -> (Option<Day>, Scheme) {
        let members = &self.staff.members;
        let mut scheme: Scheme = members.iter().map(|member| part(member, None)).collect();
        let mut queue: Vec<usize> = (0..members.len()).filter(|&index| !members[index].ways.is_empty()).collect();
        queue.sort_by_key(|&index| {
            (!members[index].is_division, members[index].ready.plus(members[index].ways[0].last_day))
        });
        // Those who need an escort choose next after the first division, while every road still has room for them.
        if let Some(rest) = queue.get_mut(1..) {
            rest.sort_by_key(|&index| !members[index].needs_escort);
        }
        let (mut last, mut first_division) = (Some(self.staff.view.today), None);
        for index in queue {
            let member = &members[index];
            let escorted = first_division.filter(|_| member.needs_escort).map(|day: Day| day.plus(1));
            let Some(bid @ (way, start)) = self.soonest_free(member, escorted.unwrap_or(member.ready)) else {
                scheme[index] = Part::March(Errand { priority: Some(4), ..member.plain }, None);
                last = None;
                continue;
            };
            self.slots(bid).for_each(|slot| self.free[slot] -= 1);
            scheme[index] = part(member, Some(bid));
            let arrival = start.plus(way.last_day);
            first_division = first_division.or(member.is_division.then_some(arrival));
            last = last.map(|last| last.max(arrival));
        }
        (last, scheme)
    }

    fn soonest_free(&self, member: &'a Member, earliest_arrival: Day) -> Option<(&'a Way, Day)> {
        let last_start = self.staff.view.theatre.calendar.last_day().max(member.ready);
        let ways = || member.ways.iter().filter(|way| self.forcing || !way.errand.forced);
        let arriving_on = |day: u32| {
            let bids = ways().filter_map(move |way| Some((way, Day(day.checked_sub(way.last_day)?))));
            // The roads nearest the goal are the likeliest to be full.
            bids.filter(|&(_, start)| (member.ready..=last_start).contains(&start))
                .find(|&bid| self.slots(bid).rev().all(|slot| self.free[slot] > 0))
        };
        (earliest_arrival.0..=self.deadline.0).find_map(arriving_on)
    }

    fn cheapest(&self, member: &'a Member) -> Option<(&'a Way, Day)> {
        let last_start = self.staff.view.theatre.calendar.last_day().max(member.ready);
        let mut best: Option<(u32, (&Way, Day))> = None;
        for way in member.ways.iter().filter(|way| self.forcing || !way.errand.forced) {
            let Some(spare) = self.deadline.0.checked_sub(member.ready.0 + way.last_day) else { continue };
            let effort = way.places.len() as u32
                + 200 * u32::from(way.errand.forced)
                + 3 * u32::from(way.errand.speed.unwrap_or(0));
            for wait in if self.aim == Aim::OnTheDay { spare } else { 0 }..=spare {
                let timing = match self.aim {
                    Aim::Early if member.is_division => 8 * (way.last_day + wait),
                    Aim::Early if !member.needs_escort => wait,
                    _ => 8 * (spare - wait),
                };
                let bid = (way, member.ready.plus(wait));
                if bid.1 > last_start || best.is_some_and(|best| best.0 <= effort + timing) {
                    continue;
                }
                let price = |slot: usize| self.surcharge[slot] + 400 * (1 - self.free[slot]).max(0) as u32;
                let cost = effort + timing + self.slots(bid).map(price).sum::<u32>();
                if best.is_none_or(|best| cost < best.0) {
                    best = Some((cost, bid));
                }
            }
        }
        best.map(|best| best.1)
    }
}
