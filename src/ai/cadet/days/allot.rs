//! Shares the divisions among the missions, the most rewarding first.

use std::collections::{BTreeMap, BinaryHeap};

use super::missions::{ANY_DIVISION, HOLDING_ODDS, Job, MissionAim};
use super::situation::{DaySituation, open_towns_outward};
use crate::ai::estimate::unit::{Unit, fit_men};
use crate::map::TownId;

/// How far a mission looks for divisions, in legs.
const RECRUITING_LEGS: usize = 10;
/// Added to a mission's days and divisions before they are multiplied, so that neither decides alone.
const BASE_EFFORT: u64 = 8;

pub type ByTown<'a> = BTreeMap<TownId, Vec<&'a Unit<'a>>>;

pub struct Pool<'a> {
    pub situation: &'a DaySituation<'a>,
    /// By the town they stand in.
    pub free: ByTown<'a>,
    /// By the town they are to take or hold.
    pub posted: ByTown<'a>,
}

/// The divisions that could do a mission soonest.
struct Levy<'a> {
    divisions: Vec<&'a Unit<'a>>,
    /// The mission's worth for the effort.
    reward: u64,
}

impl<'a> Pool<'a> {
    pub fn new(situation: &'a DaySituation<'a>, divisions: &'a [Unit<'a>]) -> Self {
        let mut pool = Self { situation, free: ByTown::new(), posted: ByTown::new() };
        for division in divisions {
            let list = if division.pinned { &mut pool.posted } else { &mut pool.free };
            list.entry(division.here).or_default().push(division);
        }
        pool
    }

    pub fn fill(&mut self, missions: &[Job]) {
        let rank = |(index, mission)| Some((self.levy(mission)?.reward, index));
        let mut ranked: BinaryHeap<(u64, usize)> = missions.iter().enumerate().filter_map(rank).collect();
        while let Some((promised, index)) = ranked.pop() {
            match self.levy(&missions[index]) {
                // A better mission has taken its divisions, so it waits its new turn.
                Some(levy) if levy.reward < promised => ranked.push((levy.reward, index)),
                Some(levy) => levy.divisions.into_iter().for_each(|division| self.post(division, missions[index].town)),
                None => {}
            }
        }
    }

    pub fn post(&mut self, division: &'a Unit<'a>, town: TownId) {
        for list in [&mut self.free, &mut self.posted].into_iter().filter_map(|lists| lists.get_mut(&division.here)) {
            list.retain(|other| other.command.id() != division.command.id());
        }
        self.posted.entry(town).or_default().push(division);
    }

    pub fn strength_at(&self, town: TownId) -> u64 {
        self.posted.get(&town).map_or(0, |posted| fit_men(posted))
    }

    /// None if the mission has its men already, or too few can come in time.
    fn levy(&self, mission: &Job) -> Option<Levy<'a>> {
        let mut missing = mission.men.checked_sub(self.strength_at(mission.town)).filter(|&men| men > 0)?;
        let mut candidates = self.candidates(mission, missing);
        // Cavalry is for the errands, and the last to be tied to a garrison.
        let errand = is_errand(mission);
        candidates.sort_by_key(|&(days, division)| {
            let diverted = division.bound_for != mission.town;
            (days + usize::from(diverted), diverted, division.is_cavalry() != errand, division.command.id())
        });
        let (mut divisions, mut slowest) = (Vec::new(), 0);
        for (days, division) in candidates {
            missing = missing.saturating_sub(division.fit_men);
            slowest = days.max(slowest);
            divisions.push(division);
            if missing == 0 {
                let effort = (slowest as u64 + BASE_EFFORT) * (divisions.len() as u64 + BASE_EFFORT);
                return Some(Levy { divisions, reward: mission.worth * 100 / effort });
            }
        }
        None
    }

    /// Enough of the nearest divisions that can come in time, each with the days it needs.
    fn candidates(&self, mission: &Job, missing: u64) -> Vec<(usize, &'a Unit<'a>)> {
        let situation = self.situation;
        let attacks = mission.aim != MissionAim::Guard && situation.enemy_in(mission.town) > 0;
        // A battle is fought the day after contact.
        let days_to_spare = situation.days_left.saturating_sub(attacks.into());
        let (mut candidates, mut found, mut farthest) = (Vec::new(), 0, RECRUITING_LEGS);
        for (town, legs) in open_towns_outward(situation, mission.town) {
            if legs > farthest {
                break;
            }
            let sally = if attacks && legs == 1 { self.sally(town, mission.town) } else { Vec::new() };
            for division in self.free.get(&town).into_iter().flatten().copied().chain(sally) {
                let fit = !division.is_routed() || is_errand(mission);
                let forced = situation.is_closing() && !attacks;
                if fit && division.days_to(mission.town, legs, forced) <= days_to_spare {
                    candidates.push((division.days_to(mission.town, legs, false) + usize::from(attacks), division));
                    found += division.fit_men;
                }
            }
            if found >= missing {
                // Cavalry from farther off may still come sooner.
                farthest = farthest.min(legs * 2 + 1);
            }
        }
        candidates
    }

    /// The part of a garrison that is there only because of the enemy next door, and so may as well attack him.
    fn sally(&self, from: TownId, against: TownId) -> Vec<&'a Unit<'a>> {
        let situation = self.situation;
        let Some(garrison) = self.posted.get(&from).filter(|_| situation.is_our_objective(from)) else {
            return Vec::new();
        };
        let others = situation.danger_to(from).saturating_sub(situation.enemy_in(against));
        let must_stay = (others * HOLDING_ODDS / 100).max(situation.ahead.into());
        let present: Vec<_> = garrison.iter().copied().filter(|unit| unit.here == from && !unit.pinned).collect();
        let mut spare = fit_men(&present).saturating_sub(must_stay);
        let can_go = |division: &&Unit| spare.checked_sub(division.fit_men).map(|left| spare = left).is_some();
        present.into_iter().filter(can_go).collect()
    }
}

fn is_errand(mission: &Job) -> bool {
    mission.aim == MissionAim::Take && mission.men == ANY_DIVISION
}
