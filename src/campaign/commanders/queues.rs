//! K5: the places that a side's corps mean to take on the roads in the coming days, so that those behind choose other roads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::corps::Corps;
use super::surroundings::Surroundings;
use crate::map::{Exit, LegId, Map, TownId};

/// The days ahead for which places are booked.
const HORIZON: usize = 12;
/// The most towns that a commander thinks of in search of a quicker road.
const MOST_TOWNS: usize = 200;

/// Times are in legs of the corps' own pace, from this dawn.
#[derive(Default)]
pub struct Queues {
    /// By day. Only ever looked up.
    booked: FxHashMap<LegId, [u16; HORIZON]>,
}

impl Queues {
    /// When a corps that is ready at a time will be at the leg's end: it waits until there is room for half of it.
    fn passed(&self, map: &Map, corps: &Corps, leg: LegId, ready: usize) -> usize {
        let (capacity, days) = (map[leg].capacity, self.booked.get(&leg).map_or(&[][..], |days| days));
        let is_full = |&&taken: &&u16| 2 * capacity.saturating_sub(taken) < corps.places().min(capacity);
        let waits = days.iter().skip(ready / corps.pace).take_while(is_full).count();
        1 + if waits == 0 { ready } else { (ready / corps.pace + waits) * corps.pace }
    }

    pub fn book(&mut self, map: &Map, corps: &Corps, route: &[Exit]) {
        let mut time = 0;
        for exit in route.iter().take(HORIZON) {
            time = self.passed(map, corps, exit.leg, time);
            let mut left = corps.places();
            for taken in self.booked.entry(exit.leg).or_default().iter_mut().skip((time - 1) / corps.pace) {
                let takes = left.min(map[exit.leg].capacity - *taken);
                (*taken, left) = (*taken + takes, left - takes);
            }
        }
    }

    /// A route, or one clear of the enemy that would save a day's wait behind other corps.
    pub fn quickest(
        &self,
        around: &Surroundings,
        corps: &Corps,
        from: TownId,
        route: Vec<Exit>,
        shunned: &[TownId],
    ) -> Vec<Exit> {
        let map = &around.view.theatre.map;
        let ahead = route.len().min(HORIZON / 2);
        let usual = route[..ahead].iter().fold(0, |time, exit| self.passed(map, corps, exit.leg, time));
        let Some(to) = route[..ahead].last().map(|last| last.to).filter(|_| usual >= ahead + corps.pace) else {
            return route;
        };
        let (mut ways, mut open) =
            (FxHashMap::from_iter([(from, (0, Vec::new()))]), BinaryHeap::from([Reverse((0, from))]));
        while let Some(Reverse((time, town))) = open.pop().filter(|_| ways.len() < MOST_TOWNS) {
            if town == to {
                return [&ways[&to].1, &route[ahead..]].concat();
            }
            for &exit in map
                .exits(town)
                .iter()
                .filter(|exit| exit.to == to || !around.is_held(exit.to) && !shunned.contains(&exit.to))
            {
                let there = self.passed(map, corps, exit.leg, time);
                if there + corps.pace <= usual && ways.get(&exit.to).is_none_or(|way| there < way.0) {
                    ways.insert(exit.to, (there, [&ways[&town].1[..], &[exit]].concat()));
                    open.push(Reverse((there, exit.to)));
                }
            }
        }
        route
    }
}
