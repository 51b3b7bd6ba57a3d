//! Shares the divisions among the missions, the most rewarding first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::missions::{Aim, Mission, Situation};
use crate::map::{RouteTree, TownId};
use crate::model::{Command, CommandKind};

/// How far a mission looks for divisions, in legs.
const RECRUITING_LEGS: usize = 10;

/// Divisions with one town to take or hold.
pub struct Posting<'a> {
    pub town: TownId,
    pub divisions: Vec<&'a Command>,
}

struct Pool<'a> {
    situation: &'a Situation<'a>,
    free: BTreeMap<TownId, Vec<&'a Command>>,
    posted: BTreeMap<TownId, Vec<&'a Command>>,
}

pub fn allot<'a>(situation: &'a Situation<'a>, missions: &[Mission]) -> Vec<Posting<'a>> {
    let view = situation.view;
    let mut pool = Pool { situation, free: BTreeMap::new(), posted: BTreeMap::new() };
    for division in view.divisions().filter(|division| !division.condition.routed()) {
        let Some(town) = view.setting_out_from(division) else { continue };
        if view.is_pinned(division) { &mut pool.posted } else { &mut pool.free }
            .entry(town)
            .or_default()
            .push(division);
    }
    let mut ranked: Vec<(u64, &Mission)> =
        missions.iter().filter_map(|mission| Some((pool.recruit(mission)?.0, mission))).collect();
    ranked.sort_by_key(|&(reward, _)| Reverse(reward));
    for (_, mission) in ranked {
        for (town, division) in pool.recruit(mission).map(|recruited| recruited.1).unwrap_or_default() {
            pool.free.entry(town).or_default().retain(|other| other.id() != division.id());
            pool.posted.entry(mission.town).or_default().push(division);
        }
    }
    pool.post_the_rest(missions);
    pool.posted.into_iter().map(|(town, divisions)| Posting { town, divisions }).collect()
}

pub fn men(divisions: &[&Command]) -> u64 {
    divisions.iter().map(|division| u64::from(division.troops.men())).sum()
}

impl<'a> Pool<'a> {
    /// The divisions that could do a mission soonest, and its reward for the effort. None if too few can come in time.
    fn recruit(&self, mission: &Mission) -> Option<(u64, Vec<(TownId, &'a Command)>)> {
        let (view, mut candidates) = (self.situation.view, Vec::new());
        let mut missing = mission.men.saturating_sub(self.posted.get(&mission.town).map_or(0, |posted| men(posted)));
        let (mut found, mut enough_at) = (0, RECRUITING_LEGS);
        for (town, legs) in view.theatre.map.towns_within(mission.town, RECRUITING_LEGS) {
            if legs > enough_at {
                break;
            }
            for &division in self.free.get(&town).into_iter().flatten() {
                let days = self.days_to_come(division, legs, mission);
                if days <= self.situation.days_left as usize {
                    candidates.push((days, town, division));
                    found += u64::from(division.troops.men());
                }
            }
            // Cavalry from a little farther off may still come sooner.
            enough_at = if found >= missing { enough_at.min(legs * 2) } else { enough_at };
        }
        // Cavalry is for the errands, and the last to be tied to a garrison.
        let errand = mission.aim == Aim::Take && mission.men == 1;
        candidates.sort_by_key(|&(days, _, division)| {
            let under_way = division.orders.march().is_some_and(|march| march.goal() == mission.town);
            (days * 2 + usize::from(!under_way), (division.kind() == CommandKind::Cavalry) != errand, division.id())
        });
        let (mut chosen, mut slowest) = (Vec::new(), 0);
        for (days, town, division) in candidates {
            if missing > 0 {
                missing = missing.saturating_sub(division.troops.men().into());
                slowest = days.max(slowest);
                chosen.push((town, division));
            }
        }
        let effort = (slowest as u64 + 3) * (chosen.len() as u64 + 3);
        (missing == 0).then_some((mission.worth * 100 / effort, chosen))
    }

    fn days_to_come(&self, division: &Command, legs: usize, mission: &Mission) -> usize {
        let view = self.situation.view;
        let under_way = division.orders.march().is_some_and(|march| march.goal() == mission.town);
        let with_commander = view.commander().is_some_and(|commander| commander.cell() == division.cell());
        let courier = legs > 0 && view.theatre.rules.couriers && !under_way && !with_commander;
        let battle = mission.aim != Aim::Guard && self.situation.enemy_in(mission.town) > 0;
        legs.div_ceil(view.theatre.rules.pace(division.kind(), None)) + usize::from(courier) + usize::from(battle)
    }

    /// Spare cavalry scouts. Everyone else concentrates on the nearest posting that faces an enemy, or failing that
    /// makes for the nearest town still to be taken.
    fn post_the_rest(&mut self, missions: &[Mission]) {
        let (situation, map) = (self.situation, &self.situation.view.theatre.map);
        let mut fronts: Vec<TownId> =
            self.posted.keys().copied().filter(|&town| situation.threat_to(town) > 0).collect();
        if fronts.is_empty() {
            fronts = missions.iter().filter(|mission| mission.aim != Aim::Guard).map(|mission| mission.town).collect();
        }
        let nearest_front = RouteTree::new(map, fronts, |_| true);
        for (here, divisions) in std::mem::take(&mut self.free) {
            for division in divisions {
                let scouts = division.kind() == CommandKind::Cavalry && situation.threat_to(here) == 0;
                let town =
                    scouts.then(|| self.town_to_scout(here)).flatten().or(nearest_front.root_of(here)).unwrap_or(here);
                self.posted.entry(town).or_default().push(division);
            }
        }
    }

    /// The town in the enemy's country within reach that has gone longest without a look.
    fn town_to_scout(&self, from: TownId) -> Option<TownId> {
        let view = self.situation.view;
        let near = view.theatre.map.towns_within(from, view.theatre.rules.reach());
        let unwatched = near.filter(|&(town, _)| {
            view.is_hostile(town) && self.situation.enemy_in(town) == 0 && !self.posted.contains_key(&town)
        });
        unwatched.min_by_key(|&(town, legs)| (view.knowledge.looked[town.index()], legs)).map(|(town, _)| town)
    }
}
