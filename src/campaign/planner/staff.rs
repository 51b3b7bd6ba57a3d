//! One brief, made ready for the search: who can march, from when and where, and by which ways.

use std::collections::{BTreeMap, BTreeSet};

use super::Brief;
use super::rehearsal::{Rehearsal, Step};
use super::roads::Roads;
use super::table::{Omission, Plan, superseded};
use super::traffic::{Course, Errand, Seat, Stage, Traffic};
use super::ways::Approaches;
use crate::campaign::View;
use crate::campaign::itinerary::itinerary_along;
use crate::map::{LegId, RouteBooks, RouteTree, TownId};
use crate::model::{Command, CommandId, Day, March, Order, TurnLength, Verb};

/// The most members whose plan is searched for. More queue for so many days that no trial of a plan is cheap.
pub const MOST_SEARCHED: usize = 150;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// For more than [`MOST_SEARCHED`], whatever was asked: each takes the first free places, and keeps them.
    OnePass,
    /// Quick, and with no couriers.
    OnTheSpot,
    Thorough,
}

impl Effort {
    pub fn pick<T>(self, quick: T, thorough: T) -> T {
        if self == Self::Thorough { thorough } else { quick }
    }
}

/// What one member is told.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// Nothing: its present orders serve.
    CarryOn,
    March(Errand, Option<Day>),
    /// Nothing, since no division would enter the goal before it.
    LeftOut,
}

/// A part for each member.
pub type Scheme = Vec<Part>;

/// A command that the plan moves.
pub struct Member {
    pub id: CommandId,
    pub mover: usize,
    pub is_division: bool,
    /// It is no division, and the enemy may be at the goal.
    pub needs_escort: bool,
    /// The first day on which it can obey an order of tonight's.
    pub ready: Day,
    /// It has other orders, so it must be halted if it is to wait for its day.
    pub busy: bool,
    /// Its present orders bring it to the goal.
    pub bound_there: bool,
    /// The march that a player would write without the staff.
    pub plain: Errand,
    pub ways: Vec<Way>,
}

/// One route at one pace, with no traffic in the way. Days count from the one on which the order is taken up.
pub struct Way {
    pub errand: Errand,
    pub places: Vec<(u32, LegId)>,
    pub last_day: u32,
}

pub struct Staff<'a> {
    pub view: &'a View,
    pub brief: &'a Brief,
    pub other_orders: &'a [Order],
    pub effort: Effort,
    pub roads: Roads<'a>,
    pub courses: Vec<Course>,
    pub members: Vec<Member>,
    pub left_out: Vec<(CommandId, Omission)>,
    /// The legs marched whatever the plan says: by others, and by members before their orders reach them.
    pub fixed_steps: Vec<Step>,
    traffic: Traffic,
    /// For each mover, its place among the members.
    member_of: Vec<Option<usize>>,
}

/// The commands of a brief that can march, in order of id, and the others with the reason.
pub fn muster<'a>(view: &'a View, roads: &Roads, brief: &Brief) -> (Vec<&'a Command>, Vec<(CommandId, Omission)>) {
    let approaches = Approaches::new(roads, brief.goal, &brief.avoid);
    let joined = RouteTree::new(roads.map, [brief.goal], |_| true);
    let (mut able, mut left_out) = (Vec::new(), Vec::new());
    for id in brief.commands.iter().copied().collect::<BTreeSet<_>>() {
        match Omission::of(view, id, brief, &joined, |town| approaches.legs_from(town).is_some()) {
            Some(why) => left_out.push((id, why)),
            None => able.extend(view.command(id)),
        }
    }
    (able, left_out)
}

impl<'a> Staff<'a> {
    pub fn new(view: &'a View, other_orders: &'a [Order], brief: &'a Brief, effort: Effort) -> Self {
        let (roads, mut courses) = (Roads::new(view), Vec::new());
        let (able, left_out) = muster(view, &roads, brief);
        let couriers = view.theatre.rules.couriers && effort != Effort::OnTheSpot;
        let effort = if able.len() > MOST_SEARCHED { Effort::OnePass } else { effort };
        let is_member = |id| able.binary_search_by_key(&id, |command| command.id()).is_ok();
        let traffic = Traffic::new(view, &superseded(other_orders, is_member), couriers, &mut courses);
        let awaiting_letters: BTreeSet<usize> = traffic.letters.iter().map(|letter| letter.mover).collect();
        let routes = RouteBooks::new(roads.map, |town| !view.enemy_in(town) && !brief.avoid.contains(&town));
        let is_unguarded = !view.divisions().any(|ours| ours.cell() == roads.map[brief.goal].cell && !ours.is_afloat());
        // A lone regiment's work is to look into towns where no enemy has been seen.
        let needs_escort = |command: &Command| {
            let may_be_held = command.kind().is_headquarters() && view.is_hostile(brief.goal);
            is_unguarded && !command.kind().is_division() && (may_be_held || view.enemy_in(brief.goal))
        };
        let (mut members, mut member_of) = (Vec::new(), vec![None; traffic.movers.len()]);
        for (command, mover) in able.iter().filter_map(|command| Some((command, traffic.index_of(command.id())?))) {
            member_of[mover] = Some(members.len());
            let plain = itinerary_along(view, command, brief.goal, &brief.avoid, |from| routes.route(from, brief.goal));
            courses.push(Course::of(&plain));
            members.push(Member {
                id: command.id(),
                mover,
                is_division: command.kind().is_division(),
                needs_escort: needs_escort(command),
                ready: view.today.next(),
                busy: command.orders.travels() || awaiting_letters.contains(&mover),
                bound_there: false,
                plain: Errand { course: courses.len() - 1, ..Errand::default() },
                ways: Vec::new(),
            });
        }
        let fixed_steps = Vec::new();
        let mut staff = Self {
            view,
            brief,
            other_orders,
            effort,
            roads,
            courses,
            members,
            left_out,
            fixed_steps,
            traffic,
            member_of,
        };
        staff.survey();
        staff
    }

    /// Learns where and when each member's order would find it, and lists its ways from there.
    fn survey(&mut self) {
        let unaided = self.rehearse(&vec![Part::CarryOn; self.members.len()]).traffic;
        let mut halted = self.traffic.clone();
        for member in &self.members {
            halted.send(&self.courses, member.mover, None, None, halted.movers[member.mover].at_the_seat);
        }
        let Rehearsal { traffic: found, steps, .. } =
            Rehearsal::new(self.view, &self.roads, &self.courses, halted).run(|_| true);
        self.fixed_steps = steps;
        let approaches = Approaches::new(&self.roads, self.brief.goal, &self.brief.avoid);
        let in_one_order = if self.view.theatre.calendar.turn == TurnLength::Week { usize::MAX } else { 2 };
        let mut known = BTreeMap::<(TownId, TownId), Vec<(usize, Vec<LegId>)>>::new();
        for member in &mut self.members {
            let (mover, written_at) = (&found.movers[member.mover], self.traffic.movers[member.mover].at);
            let routes = known.entry((written_at, mover.at)).or_insert_with(|| {
                let routes = approaches.routes(mover.at, self.effort).into_iter();
                let held_to = routes.filter_map(|route| {
                    self.courses.push(approaches.course(written_at, mover.at, &route, in_one_order)?);
                    Some((self.courses.len() - 1, route.iter().map(|exit| exit.leg).collect()))
                });
                held_to.collect()
            });
            let paces: Vec<(usize, Option<u8>, bool)> = match mover.pace {
                Some(pace) if self.brief.forced && !mover.fitness.fatigued => {
                    vec![(pace, None, false), (pace + 1, None, true)]
                }
                Some(pace) => vec![(pace, None, false)],
                None => {
                    let speeds = 1..=self.view.theatre.rules.headquarters_top_speed.get();
                    speeds.map(|speed| (speed.into(), (speed > 1).then_some(speed), false)).collect()
                }
            };
            let idle = mover.off_road + u32::from(mover.fitness.rests_on == Some(mover.since));
            let way = |(course, legs): &(usize, Vec<LegId>), &(pace, speed, forced): &(usize, Option<u8>, bool)| Way {
                errand: Errand { course: *course, priority: None, speed, forced, direct: true },
                places: legs.iter().enumerate().map(|(step, &leg)| (idle + (step / pace) as u32, leg)).collect(),
                last_day: idle + ((legs.len() - 1) / pace) as u32,
            };
            member.ways = routes.iter().flat_map(|route| paces.iter().map(|pace| way(route, pace))).collect();
            if mover.at == self.brief.goal && mover.off_road > 0 {
                member.ways.push(Way { errand: member.plain, places: Vec::new(), last_day: idle - 1 });
            }
            let end = &unaided.movers[member.mover];
            member.ready = mover.since;
            member.bound_there = end.at == self.brief.goal && end.off_road == 0;
        }
        if self.effort == Effort::Thorough {
            self.time_long_ways();
        }
    }

    /// A command may have to wait for a follow-on order, or be slow after a pursuit, so such ways are tried out.
    fn time_long_ways(&mut self) {
        for index in 0..self.members.len() {
            let mut ways = std::mem::take(&mut self.members[index].ways);
            let member = &self.members[index];
            for way in &mut ways {
                let course = &self.courses[way.errand.course];
                if course.first == course.stops.len()
                    && self.traffic.movers[member.mover].fitness.slowed_until.is_none()
                {
                    continue;
                }
                let mut traffic = self.traffic.clone();
                if let Seat::With(seat) = traffic.seat
                    && let Some(chief) = self.member_of[seat].filter(|&chief| chief != index)
                {
                    self.give(&mut traffic, &self.members[chief], Part::March(self.members[chief].plain, None));
                }
                self.give(&mut traffic, member, Part::March(Errand { priority: Some(0), ..way.errand }, None));
                let alone =
                    Rehearsal::new(self.view, &self.roads, &self.courses, traffic).run(|mover| mover == member.mover);
                let own = alone.steps.iter().filter(|step| step.mover == member.mover && step.day >= member.ready);
                way.places = own.map(|step| (step.day.since(member.ready), step.exit.leg)).collect();
                way.last_day = way.places.last().map_or(way.last_day, |place| place.0);
            }
            self.members[index].ways = ways;
        }
    }

    /// Takes the days by which the forecast differs from the rehearsal as days off the road. False if there are none.
    pub fn learn(&mut self, scheme: &[Part], plan: &Plan) -> bool {
        let (expected, mut learnt) = (self.arrivals(&self.rehearse(scheme)), false);
        for (member, expected) in self.members.iter().zip(expected) {
            let Some((expected, real)) = expected.zip(plan.arrivals.get(&member.id)) else { continue };
            let off_road = &mut self.traffic.movers[member.mover].off_road;
            let corrected = (*off_road + real.0).saturating_sub(expected.0);
            learnt |= std::mem::replace(off_road, corrected) != corrected;
        }
        if learnt {
            self.survey();
        }
        learnt
    }

    fn give(&self, traffic: &mut Traffic, member: &Member, part: Part) {
        let Part::March(errand, from) = part else { return };
        let by_hand = traffic.movers[member.mover].at_the_seat;
        if member.busy && from.is_some() {
            traffic.send(&self.courses, member.mover, None, None, by_hand);
        }
        let stage = Stage { errand, next: 0, end: self.courses[errand.course].first };
        traffic.send(&self.courses, member.mover, Some(stage), from, by_hand);
    }

    pub fn rehearse(&self, scheme: &[Part]) -> Rehearsal<'_> {
        let mut traffic = self.traffic.clone();
        self.members.iter().zip(scheme).for_each(|(member, &part)| self.give(&mut traffic, member, part));
        Rehearsal::new(self.view, &self.roads, &self.courses, traffic).run(|mover| self.member_of[mover].is_some())
    }

    /// For each member. It is today for one that is at the goal and stays.
    pub fn arrivals(&self, rehearsal: &Rehearsal) -> Vec<Option<Day>> {
        let movers = self.members.iter().map(|member| &rehearsal.traffic.movers[member.mover]);
        movers.map(|mover| (mover.at == self.brief.goal && mover.off_road == 0).then_some(mover.moved)).collect()
    }

    /// The member that marched a step, if it did so on the plan's orders.
    pub fn marcher(&self, step: &Step) -> Option<usize> {
        self.member_of[step.mover].filter(|&member| step.day >= self.members[member].ready)
    }

    /// The last arrival if nobody were in anyone's way. None if nobody has a march to make.
    pub fn soonest(&self, forcing: bool) -> Option<Day> {
        let alone = |member: &Member| {
            let ways = member.ways.iter().filter(|way| forcing || !way.errand.forced);
            ways.map(|way| member.ready.plus(way.last_day)).min()
        };
        self.members.iter().filter_map(alone).max()
    }

    pub fn movers(&self) -> usize {
        self.member_of.len()
    }

    /// A part as orders: none, a march, or a halt and a march from a later day.
    pub fn orders(&self, member: &Member, part: Part) -> Vec<Order> {
        let Part::March(Errand { course, priority, speed, forced, direct }, from) = part else { return Vec::new() };
        let Course { stops, first, avoid } = &self.courses[course];
        let (via, then, avoid) = (stops[..first - 1].to_vec(), stops[*first..].to_vec(), avoid.clone());
        let march = March { via, then, avoid, priority, speed, forced, direct, ..March::to(stops[first - 1]) };
        let halt = (member.busy && from.is_some()).then(|| Order::new(member.id, Verb::Hold));
        halt.into_iter().chain([Order { from, ..Order::new(member.id, Verb::March(march)) }]).collect()
    }
}
