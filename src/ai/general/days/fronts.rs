//! The towns that divisions might be sent to: what is at stake in each, and who could come against it.

use super::approaches::{Approach, Danger};
use super::survey::DaySurvey;
use crate::ai::estimate::is_ahead;
use crate::ai::estimate::walls;
use crate::map::{RouteTree, TownId};
use crate::model::{Draws, Estimate};

/// The most towns that are weighed, whatever the size of the map.
pub const MOST_FRONTS: usize = 64;
/// The enemy is reckoned with up to so many days' march from a town.
pub const HORIZON: usize = 7;
/// Cavalry, which can raid from twice as far, as a share of an army.
const HORSE: f64 = 0.25;
/// With so few days left, a town that is lost will not be won back.
pub const CLOSING_DAYS: usize = 3;

pub struct Front {
    pub town: TownId,
    pub is_ours: bool,
    /// It is an objective that gives us a lead, and he is seen next to it.
    pub is_his_hope: bool,
    /// The worth of owning it.
    pub stake: f64,
    /// The worth of having any division there: for what it sees, and for the roads that it bars.
    pub presence: f64,
    /// The worth of each man there, for being near the objectives in question.
    pub forward: f64,
    /// The enemy's men who could be there in so many days, and not sooner. The first are there already.
    pub enemy: [f64; HORIZON + 1],
    /// The chance that he is there.
    pub occupied: f64,
    /// The two sides face each other there, and whether they fight tomorrow.
    pub contact: bool,
    pub fight_is_due: bool,
    /// What the place multiplies its holder's power by, and the enemy's garrison's.
    pub ground: f64,
    pub walls: f64,
    /// The power that could be counted on from the towns next to it.
    pub support: f64,
    /// The chance that it is lost if it is left empty.
    pub raided: f64,
    /// By unit. None if no road is open.
    pub approaches: Vec<Option<Approach>>,
}

impl Front {
    pub fn matters(&self) -> bool {
        self.stake > 0.0 || self.occupied == 1.0
    }
}

impl DaySurvey<'_> {
    /// The chance that the enemy next to a town attacks it.
    pub fn comes_against(&self, front: &Front) -> f64 {
        let is_pressed = front.is_his_hope || front.stake > 0.0 && self.days_left() <= CLOSING_DAYS;
        if is_pressed { self.judgement.comes_late } else { self.judgement.comes }.min(1.0)
    }

    pub fn fronts(&self, dice: &mut Draws) -> Vec<Front> {
        let towns = self.view.theatre.map.towns().len();
        let mut held = vec![0.0; towns];
        self.units.iter().for_each(|unit| held[unit.now.index()] += unit.power);
        let (ours, his, is_ahead) = (self.our_lines(), self.his_lines(), is_ahead(self.view));
        let points: Vec<f64> = (0..towns).map(|town| self.points(TownId::at(town))).collect();
        let perils: Vec<Danger> = (0..towns).map(|town| self.peril_in(TownId::at(town))).collect();
        let front = |town: TownId| {
            let mut front = self.front(town, &held, &points, &perils);
            let judgement = self.judgement;
            let worth = match (front.is_ours, is_ahead) {
                (true, true) => judgement.guarding * judgement.ahead,
                (true, false) => judgement.guarding,
                (false, true) => judgement.conquest,
                (false, false) => judgement.conquest * judgement.ahead,
            };
            let whim = 1.0 + judgement.whim * (dice.below(201) as f64 / 100.0 - 1.0);
            front.stake = points[town.index()] * worth * whim;
            let is_faced = self.view.theatre.map.exits(town).iter().any(|exit| !self.is_open(exit.to));
            front.is_his_hope = is_ahead && front.is_ours && front.stake > 0.0 && is_faced;
            if self.days_left() > 2 {
                front.stake += ours[town.index()];
                front.presence += his[town.index()];
            }
            front
        };
        self.shortlist(&points).into_iter().map(front).collect()
    }

    /// Every division's own post, then the objectives and the enemy, then other towns, each the nearest first.
    fn shortlist(&self, points: &[f64]) -> Vec<TownId> {
        let map = &self.view.theatre.map;
        let mut towns: Vec<TownId> = self.units.iter().flat_map(|unit| [unit.bound_for, unit.here]).collect();
        towns.sort();
        towns.dedup();
        let near = RouteTree::new(map, towns.iter().copied(), |_| true);
        let rank = |(town, _): (TownId, _)| {
            let matters = points[town.index()] > 0.0 || self.intelligence.certain[town.index()];
            let legs = near.legs_to(town).filter(|&legs| legs > 0 && (matters || legs <= 2))?;
            Some(((!matters, legs), town))
        };
        let mut others: Vec<_> = map.towns().filter_map(rank).collect();
        others.sort();
        let room = MOST_FRONTS.saturating_sub(towns.len()).max(MOST_FRONTS / 4);
        towns.extend(others.into_iter().take(room).map(|other| other.1));
        towns
    }

    fn front(&self, town: TownId, held: &[f64], points: &[f64], perils: &[Danger]) -> Front {
        let (view, judgement, intelligence) = (self.view, self.judgement, self.intelligence);
        let (map, cell, days_left) = (&view.theatre.map, view.theatre.map[town].cell, self.days_left());
        let division = f64::from(Estimate::DIVISION);
        let (mut enemy, mut forward, mut unseen) = ([0.0; HORIZON + 1], 0.0, 0.0);
        let unbarred = RouteTree::new(map, [town], |other| held[other.index()] == 0.0);
        for (other, legs) in map.towns_within(town, HORIZON) {
            let men = intelligence.expected[other.index()];
            // Our own troops are in his way, unless a road as short leads round them.
            let is_barred = unbarred.legs_to(other) != Some(legs);
            let delayed = if is_barred { judgement.barred.min(1.0) } else { 0.0 };
            enemy[legs] += men * (1.0 - delayed);
            enemy.get_mut(legs + 1).into_iter().for_each(|later| *later += men * delayed);
            if legs < days_left && !view.is_friendly(other) {
                forward += points[other.index()] * 2.0 / (legs + 1).max(2) as f64;
            }
            if legs <= 1 && !intelligence.certain[other.index()] && days_left > 3 {
                unseen += (men / division).min(1.0);
            }
        }
        let (mut safe, mut chance) = (1.0, judgement.raids);
        for (days, &men) in enemy.iter().enumerate().skip(1).filter(|&(days, _)| days <= 2 * days_left + 1) {
            let in_time = if days <= days_left { men } else { men * HORSE };
            safe *= 1.0 - chance.min(1.0) * (in_time / division).min(1.0);
            chance *= judgement.raids_farther;
        }
        let (met, routes) = (view.contacts.get(&cell), RouteTree::new(map, [town], |other| self.is_open(other)));
        Front {
            town,
            is_ours: view.is_friendly(town),
            is_his_hope: false,
            stake: 0.0,
            presence: unseen * judgement.scouting,
            forward: forward * judgement.forward / 10_000.0,
            occupied: if intelligence.certain[town.index()] {
                1.0
            } else {
                enemy[0] / (enemy[0] + intelligence.usual_garrison).max(division)
            },
            enemy,
            contact: met.is_some(),
            fight_is_due: met == Some(&view.today),
            ground: f64::from(view.theatre.rules.ground_percent(map, cell)) / 100.0 * judgement.holding,
            walls: view.garrison_in(town).map_or(1.0, |_| walls::within(view, 100, town) as f64 / 100.0),
            support: judgement.support * map.exits(town).iter().map(|exit| held[exit.to.index()]).sum::<f64>(),
            raided: 1.0 - safe,
            approaches: self.units.iter().map(|unit| self.approach(unit, town, &routes, perils)).collect(),
        }
    }
}
