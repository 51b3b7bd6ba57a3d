//! The soonest that commands could possibly gather, found with none of the planner's code.
//!
//! Commands here may take any road, wait anywhere and go in any order, which is more than orders can say. Every
//! timetable of the fast commands is tried, and those on foot are then a maximum flow through the days.

use std::cell::Cell;
use std::collections::BTreeMap;

use crate::game::View;
use crate::map::{LegId, Map, TownId};

/// Flows after which the search gives up.
const MOST_FLOWS: u32 = 4000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Marcher {
    pace: usize,
    town: TownId,
    /// Its first day of marching, from 1.
    ready: usize,
}

/// The places free on each day and leg.
type Room = BTreeMap<(usize, LegId), i32>;
type Timetable = Vec<(usize, LegId)>;

/// Whether all of a side's commands, now halted in towns, could be at the goal within so many days. None if the
/// search gives up.
pub fn can_gather(view: &View, goal: TownId, days: usize) -> Option<bool> {
    let (map, rules) = (&view.theatre.map, &view.theatre.rules);
    let seat = view.town_of(view.commander().unwrap()).unwrap();
    let marchers = view.commands.iter().map(|command| {
        let town = view.town_of(command).unwrap();
        let ride = map.legs_apart(seat, town).unwrap().div_ceil(rules.courier_pace.get().into());
        let pace = rules.pace(command.kind(), &command.troops, Some(rules.headquarters_top_speed.get()));
        Marcher { pace, town, ready: 1 + if rules.couriers { ride } else { 0 } }
    });
    let (foot, fast): (Vec<_>, Vec<_>) = marchers.filter(|one| one.town != goal).partition(|one| one.pace == 1);
    let mut room =
        (1..=days).flat_map(|day| map.legs().map(move |(id, leg)| ((day, id), leg.capacity.into()))).collect();
    let left = map.towns().map(|(town, _)| map.legs_apart(town, goal).unwrap_or(usize::MAX)).collect();
    let search = Search { map, goal, days, foot, left, flows: Cell::new(0) };
    let timetables: Vec<_> = fast.iter().map(|&one| search.timetables(one)).collect();
    search.fits(fast.into_iter().zip(timetables.iter().map(|own| own.iter().collect())).collect(), &mut room)
}

struct Search<'a> {
    map: &'a Map,
    goal: TownId,
    days: usize,
    foot: Vec<Marcher>,
    /// For each town, its legs from the goal.
    left: Vec<usize>,
    flows: Cell<u32>,
}

impl Search<'_> {
    fn timetables(&self, marcher: Marcher) -> Vec<Timetable> {
        let mut found = Vec::new();
        self.extend(marcher, &mut vec![marcher.town], &mut Vec::new(), &mut found);
        found.sort_by_key(Vec::len);
        found
    }

    /// Coming back to a town is never better than waiting in it.
    fn extend(&self, marcher: Marcher, towns: &mut Vec<TownId>, so_far: &mut Timetable, found: &mut Vec<Timetable>) {
        let here = *towns.last().unwrap();
        if here == self.goal {
            return found.push(so_far.clone());
        }
        let day = so_far.last().map_or(marcher.ready, |step| step.0);
        let spent = so_far.iter().filter(|step| step.0 == day).count() == marcher.pace;
        for exit in self.map.exits(here) {
            let last = self.days.saturating_sub(self.left[exit.to.index()] / marcher.pace);
            let days = (day + usize::from(spent)..=last).filter(|_| !towns.contains(&exit.to));
            for day in days.collect::<Vec<_>>() {
                towns.push(exit.to);
                so_far.push((day, exit.leg));
                self.extend(marcher, towns, so_far, found);
                towns.pop();
                so_far.pop();
            }
        }
    }

    fn fits(&self, mut fast: Vec<(Marcher, Vec<&Timetable>)>, room: &mut Room) -> Option<bool> {
        let Some(on_foot) = self.flow(&self.foot, room, |_| false) else { return Some(false) };
        if fast.is_empty() {
            return Some(true);
        } else if self.flows.get() > MOST_FLOWS {
            return None;
        }
        // A place that the foot cannot do without is no use to anyone else.
        let mut spare = room.clone();
        spare.retain(|place, &mut places| {
            places > 0
                && (on_foot[place] < places || {
                    room.insert(*place, places - 1);
                    let does_without = self.flow(&self.foot, room, |_| false).is_some();
                    room.insert(*place, places);
                    does_without
                })
        });
        fast.iter_mut().for_each(|one| one.1.retain(|table| table.iter().all(|place| spare.contains_key(place))));
        let wanted: std::collections::BTreeSet<_> =
            fast.iter().flat_map(|one| &one.1).flat_map(|table| *table).collect();
        let everyone: Vec<_> = self.foot.iter().copied().chain(fast.iter().map(|one| one.0)).collect();
        if self.flow(&everyone, room, |place| wanted.contains(&place)).is_none() {
            return Some(false);
        }
        fast.sort_by_key(|one| std::cmp::Reverse(one.1.len()));
        for timetable in fast.pop()?.1 {
            timetable.iter().for_each(|place| *room.get_mut(place).unwrap() -= 1);
            let fits = self.fits(fast.clone(), room);
            timetable.iter().for_each(|place| *room.get_mut(place).unwrap() += 1);
            if fits != Some(false) {
                return fits;
            }
        }
        Some(false)
    }

    /// The places taken, if all get through at one leg a day. Where a place is `brisk` anyone may take it as a
    /// further leg of the day, which overrates the foot and so serves only to cut the search short.
    fn flow(&self, marchers: &[Marcher], room: &Room, brisk: impl Fn((usize, LegId)) -> bool) -> Option<Room> {
        self.flows.set(self.flows.get() + 1);
        let (all, towns) = (marchers.len() as i32, self.left.len());
        let dawn = |day: usize, town: TownId| 2 * (day.min(self.days + 2) * towns + town.index());
        let first_leg = 2 * (self.days + 3) * towns;
        let mut network = Network { exits: vec![Vec::new(); first_leg + 2 * room.len()], arcs: Vec::new() };
        let mut roads = Vec::new();
        for (index, (&(day, leg), &places)) in room.iter().enumerate() {
            let (onto, off) = (first_leg + 2 * index, first_leg + 2 * index + 1);
            roads.push(((day, leg), network.arcs.len()));
            network.join(onto, off, places);
            for end in self.map[leg].ends {
                let passing = dawn(day, end) + 1;
                network.join(dawn(day, end), onto, all);
                network.join(off, passing, all);
                if brisk((day, leg)) {
                    network.join(passing, onto, all);
                }
            }
        }
        for (day, (town, _)) in (1..=self.days).flat_map(|day| self.map.towns().map(move |town| (day, town))) {
            network.join(dawn(day, town), dawn(day + 1, town), all);
            network.join(dawn(day, town) + 1, dawn(day + 1, town), all);
        }
        let sink = dawn(self.days + 1, self.goal);
        let gets_through = |one: &Marcher| {
            let mut seen = vec![false; network.exits.len()];
            network.push(dawn(one.ready, one.town), sink, &mut seen)
        };
        let through = marchers.iter().all(gets_through);
        through.then(|| roads.into_iter().map(|(place, arc)| (place, network.arcs[arc + 1].1)).collect())
    }
}

/// Arcs in pairs, each with its head and what it can still carry; the second of a pair undoes the first.
struct Network {
    exits: Vec<Vec<usize>>,
    arcs: Vec<(usize, i32)>,
}

impl Network {
    fn join(&mut self, from: usize, to: usize, room: i32) {
        self.exits[from].push(self.arcs.len());
        self.exits[to].push(self.arcs.len() + 1);
        self.arcs.extend([(to, room), (from, 0)]);
    }

    /// Sends one more unit, by any augmenting path.
    fn push(&mut self, from: usize, sink: usize, seen: &mut [bool]) -> bool {
        seen[from] = true;
        from == sink
            || (0..self.exits[from].len()).any(|nth| {
                let arc = self.exits[from][nth];
                let (to, room) = self.arcs[arc];
                let sent = room > 0 && !seen[to] && self.push(to, sink, seen);
                self.arcs[arc].1 -= i32::from(sent);
                self.arcs[arc ^ 1].1 += i32::from(sent);
                sent
            })
    }
}
