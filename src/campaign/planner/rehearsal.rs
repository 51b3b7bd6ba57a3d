//! Plays marches on a bare road network, some hundreds of times quicker than a forecast.
//!
//! Paces, routes and couriers' days come from the rules' own functions. It only ranks schemes: a plan's dates come from
//! a forecast.

use super::roads::Roads;
use super::traffic::{Course, Mover, Stage, Traffic};
use crate::campaign::View;
use crate::map::{Exit, LegId, TownId};
use crate::model::Day;

/// No plan looks further ahead.
pub const MOST_DAYS: u32 = 90;

/// One leg marched.
#[derive(Clone, Copy)]
pub struct Step {
    pub day: Day,
    pub mover: usize,
    pub exit: Exit,
    pub forced: bool,
}

pub struct Rehearsal<'a> {
    view: &'a View,
    roads: &'a Roads<'a>,
    courses: &'a [Course],
    pub traffic: Traffic,
    pub steps: Vec<Step>,
    today: Day,
    used: Vec<u16>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(view: &'a View, roads: &'a Roads<'a>, courses: &'a [Course], traffic: Traffic) -> Self {
        Self { view, roads, courses, traffic, steps: Vec::new(), today: view.today, used: vec![0; roads.places.len()] }
    }

    /// Plays until none of the `watched` has anything left to do.
    pub fn run(mut self, watched: impl Fn(usize) -> bool) -> Self {
        let mut order_of_march = Vec::new();
        while self.today < self.view.today.plus(MOST_DAYS) && self.is_astir(&watched) {
            self.send_follow_ons();
            self.today = self.today.next();
            self.open_letters();
            self.used.fill(0);
            order_of_march.clear();
            order_of_march.extend(self.traffic.movers.iter().enumerate().filter_map(|(index, mover)| {
                Some((mover.stage.filter(|_| !mover.stuck)?.errand.priority.unwrap_or(mover.priority), index))
            }));
            order_of_march.sort_unstable();
            order_of_march.iter().for_each(|&(_, mover)| self.march(mover));
            self.ride();
        }
        self
    }

    fn is_astir(&self, watched: impl Fn(usize) -> bool) -> bool {
        let busy = |mover: &Mover| !mover.stuck && (mover.stage.is_some() || mover.follow_on.is_some());
        self.traffic.letters.iter().any(|letter| watched(letter.mover))
            || self.traffic.movers.iter().enumerate().any(|(index, mover)| busy(mover) && watched(index))
    }

    fn send_follow_ons(&mut self) {
        for index in 0..self.traffic.movers.len() {
            let mover = &self.traffic.movers[index];
            let Some((stage, after)) = mover.follow_on else { continue };
            match self.is_due(mover, self.courses[stage.errand.course].stops[stage.next], after) {
                Some(true) => {
                    let by_hand = mover.off_road == 0 && self.traffic.seat() == Some(mover.at);
                    self.traffic.send(self.courses, index, Some(stage), None, by_hand);
                }
                Some(false) => {}
                None => self.traffic.movers[index].follow_on = None,
            }
        }
    }

    /// None once it can never be.
    fn is_due(&self, mover: &Mover, from: TownId, after: u32) -> Option<bool> {
        if mover.serial != after {
            return (mover.serial < after).then_some(false);
        }
        let Some(stage) = mover.stage else { return (mover.at == from).then_some(true) };
        if mover.off_road > 0 || stage.next + 1 < stage.end {
            return Some(false);
        }
        let rides = self.traffic.seat().filter(|_| self.traffic.couriers).map(|seat| self.roads.rides(seat));
        let legs_to = |town| rides.and_then(|rides| rides.legs_to(town)).unwrap_or(0);
        let pace = pace(mover, stage) + usize::from(stage.errand.forced);
        Some(self.roads.is_within(
            mover.at,
            from,
            self.view.theatre.rules.follow_on_distance(pace, legs_to(mover.at), legs_to(from)),
        ))
    }

    fn open_letters(&mut self) {
        let Traffic { movers, letters, .. } = &mut self.traffic;
        letters.retain(|letter| {
            let (mover, due) = (&mut movers[letter.mover], letter.courier.is_none() && letter.from <= self.today);
            if due && letter.serial > mover.serial {
                mover.stage = letter.stage;
                mover.serial = letter.serial;
                mover.since = self.today;
            }
            !due
        });
    }

    fn march(&mut self, index: usize) {
        let mut mover = self.traffic.movers[index];
        let Some(mut stage) = mover.stage else { return };
        let course = &self.courses[stage.errand.course];
        let usual = pace(&mover, stage);
        let pace = mover.fitness.pace_on(self.today, usual);
        let mut legs = mover.fitness.legs_on(self.today, usual, stage.errand.forced);
        if mover.off_road > 0 && mover.fitness.rests_on != Some(self.today) {
            mover.off_road -= 1;
            mover.moved = self.today;
            legs = 0;
        }
        let mut marched = 0;
        loop {
            while mover.off_road == 0 && stage.next < stage.end && course.stops[stage.next] == mover.at {
                stage.next += 1;
            }
            if stage.next == stage.end || marched >= legs || mover.stuck {
                break;
            }
            let has_room = |leg: LegId| self.used[leg.index()] < self.roads.places[leg.index()];
            let Some(choice) = self.roads.choice(mover.at, course.stops[stage.next], &course.avoid) else { break };
            let Some(stretch) = choice.stretch(self.roads.map, legs - marched, stage.errand.direct, has_room) else {
                break;
            };
            for exit in stretch.legs {
                self.used[exit.leg.index()] += 1;
                marched += 1;
                mover.stuck = self.roads.cut[exit.leg.index()];
                if !mover.stuck {
                    self.steps.push(Step { day: self.today, mover: index, exit, forced: marched > pace });
                    mover.at = exit.to;
                    mover.moved = self.today;
                    mover.stuck = self.roads.held[exit.to.index()];
                }
                if mover.stuck {
                    break;
                }
            }
            if stretch.full.is_some() {
                legs = marched;
            }
        }
        mover.stage = (stage.next < stage.end).then_some(stage);
        self.traffic.movers[index] = mover;
    }

    fn ride(&mut self) {
        let (pace, map) = (self.courier_pace(), self.roads.map);
        let Traffic { movers, letters, .. } = &mut self.traffic;
        for letter in letters {
            let to = movers[letter.mover].at;
            letter.courier.take_if(|rider| {
                let Some(at) = rider.at else { return true };
                match self.roads.rides(at).legs_to(to) {
                    Some(legs) if legs <= pace => return true,
                    Some(_) => {
                        rider.at = self.roads.rides(at).first_towns_to(to, pace).and_then(|mut towns| towns.pop())
                    }
                    None => rider.astray += 1,
                }
                // With no road he loses a day, and then goes across country.
                let hexes = rider.astray.saturating_sub(1) * pace as u32 * self.view.theatre.hexes_per_leg;
                hexes >= map[at].cell.distance(map[to].cell)
            });
        }
    }

    fn courier_pace(&self) -> usize {
        self.view.theatre.rules.courier_pace.get().into()
    }
}

fn pace(mover: &Mover, stage: Stage) -> usize {
    mover.pace.unwrap_or(stage.errand.speed.unwrap_or(1).into())
}
