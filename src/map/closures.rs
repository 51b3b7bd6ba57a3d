//! Roads that are closed and bridges that are broken (R15).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{LegId, Map, TownId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Closure {
    /// By an event, and only an event opens it.
    Closed,
    /// With the half days of work that have gone into mending it.
    Broken(u16),
}

impl Closure {
    /// The half days of work that it still needs, where a bridge takes so many days.
    pub fn work_left(self, mending_days: u8) -> Option<u16> {
        if let Self::Broken(done) = self { Some((2 * u16::from(mending_days)).saturating_sub(done)) } else { None }
    }
}

pub type Closures = BTreeMap<LegId, Closure>;

impl Map {
    pub fn closures(&self) -> &Closures {
        &self.closures
    }

    pub fn is_closed(&self, leg: LegId) -> bool {
        self.closures.contains_key(&leg)
    }

    pub fn is_broken(&self, leg: LegId) -> bool {
        matches!(self.closures.get(&leg), Some(Closure::Broken(_)))
    }

    /// No route takes a closed leg. One with a broken bridge is still taken if there is no way round it of at most
    /// `way_round` legs, since mending it is then the quicker.
    pub fn set_closures(&mut self, closures: Closures, way_round: usize) {
        self.exits.iter_mut().for_each(Vec::clear);
        self.road_steps.clear();
        for leg in (0..self.legs.len()).map(LegId::at).filter(|leg| !closures.contains_key(leg)) {
            self.add_exits(leg);
            self.add_steps(leg);
        }
        self.closures = closures;
        let is_needed = |&leg: &LegId| !self.is_within(self[leg].ends[0], self[leg].ends[1], way_round);
        let needed: Vec<LegId> =
            self.closures.keys().copied().filter(|&leg| self.is_broken(leg)).filter(is_needed).collect();
        needed.into_iter().for_each(|leg| self.add_exits(leg));
    }

    /// The bridges of a town's roads, standing or broken, each with the town at the far end.
    pub fn bridges_at(&self, town: TownId) -> Vec<(TownId, LegId)> {
        let broken = self.closures.keys().copied().filter(|&leg| self.is_broken(leg) && self[leg].ends.contains(&town));
        let standing =
            self.exits(town).iter().map(|exit| exit.leg).filter(|&leg| self[leg].bridge && !self.is_closed(leg));
        let mut bridges: Vec<_> = broken.chain(standing).map(|leg| (self[leg].other_end(town), leg)).collect();
        bridges.sort();
        bridges
    }

    pub fn bridge_toward(&self, town: TownId, toward: TownId) -> Option<LegId> {
        self.bridges_at(town).into_iter().find(|bridge| bridge.0 == toward).map(|bridge| bridge.1)
    }

    /// The leg at which the road between two places is closed: its first bridge there, or else its middle.
    /// They may be the road's ends or halting places on it.
    pub fn leg_to_close(&self, one: TownId, other: TownId) -> Option<LegId> {
        let roads = self.legs.chunk_by(|leg, next| leg.road == next.road).scan(0, |first, legs| {
            *first += legs.len();
            Some((*first - legs.len(), legs))
        });
        let stretch = |(first, legs): (usize, &[super::Leg])| {
            let stop = |town| {
                legs.iter().map(|leg| leg.ends[0]).chain([legs[legs.len() - 1].ends[1]]).position(|it| it == town)
            };
            let (one, other) = (stop(one)?, stop(other)?);
            Some(first + one.min(other)..first + one.max(other)).filter(|stretch| !stretch.is_empty())
        };
        let stretch = roads.filter_map(stretch).min_by_key(|stretch| stretch.len())?;
        let middle = (stretch.start + stretch.end - 1) / 2;
        Some(LegId::at(stretch.into_iter().find(|&leg| self.legs[leg].bridge).unwrap_or(middle)))
    }
}
