//! What the cadet thinks is worth doing, and with how many men.

use crate::game::View;
use crate::map::TownId;
use crate::model::{Draws, Estimate};

/// A report older than this is ignored.
const MEMORY_DAYS: u32 = 5;
/// Our men for each 100 of the enemy's that make good odds for an attack: when ahead, and when not.
const CAUTIOUS_ODDS: u64 = 160;
const USUAL_ODDS: u64 = 135;
/// The same when behind with time running out.
const DESPERATE_ODDS: u64 = 100;
const DESPERATE_DAYS: u32 = 6;
/// Our men for each 100 of the enemy's that can hold a town.
const HOLDING_ODDS: u64 = 85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Take,
    Guard,
    Strike,
}

#[derive(Clone, Debug)]
pub struct Mission {
    pub aim: Aim,
    pub town: TownId,
    /// In hundredths of a victory point.
    pub worth: u64,
    /// 1 where any one division will do.
    pub men: u64,
}

pub struct Situation<'a> {
    pub view: &'a View,
    /// The enemy's men thought to be in each town.
    enemy: Vec<u64>,
    pub ahead: bool,
    pub days_left: u32,
    odds: u64,
}

impl<'a> Situation<'a> {
    pub fn new(view: &'a View, whims: &mut Draws) -> Self {
        let theatre = &view.theatre;
        let mut enemy = vec![0; theatre.map.towns().len()];
        for report in
            view.reports().filter(|report| theatre.at_war(view.side, report.side) && report.may_hold_divisions())
        {
            if let Some(town) = theatre.map.town_at(report.cell).filter(|_| view.today.since(report.day) <= MEMORY_DAYS)
            {
                enemy[town.index()] += u64::from(report.likely_men());
            }
        }
        let rivals = theatre.side_ids().filter(|&side| !theatre.allied(view.side, side));
        let ahead = Some(view.score(view.side).total()) > rivals.map(|side| view.score(side).total()).max();
        let days_left = theatre.calendar.last_day().since(view.today);
        let odds = match (ahead, days_left <= DESPERATE_DAYS) {
            (true, _) => CAUTIOUS_ODDS,
            (false, false) => USUAL_ODDS,
            (false, true) => DESPERATE_ODDS,
        };
        Self { view, enemy, ahead, days_left, odds: odds + whims.below(15) as u64 }
    }

    pub fn enemy_in(&self, town: TownId) -> u64 {
        self.enemy[town.index()]
    }

    /// The enemy who could be at a town soon: all of those next to it, and half of those a leg farther.
    pub fn threat_to(&self, town: TownId) -> u64 {
        let near = self.view.theatre.map.towns_within(town, 2);
        near.map(|(other, legs)| self.enemy_in(other) / legs.max(1) as u64).sum()
    }

    /// The men it takes to attack a town at good odds.
    pub fn needed_against(&self, town: TownId) -> u64 {
        self.enemy_in(town) * self.odds / 100
    }

    pub fn missions(&self, whims: &mut Draws) -> Vec<Mission> {
        let (view, mut missions) = (self.view, Vec::new());
        let men_per_point = u64::from(view.theatre.rules.men_per_point.get());
        let mut points = vec![0; self.enemy.len()];
        view.theatre
            .objectives
            .iter()
            .for_each(|objective| points[objective.town.index()] += u64::from(objective.points));
        for (town, _) in view.theatre.map.towns() {
            // A town that changes hands counts twice, for one side and against the other.
            let (prize, enemy) = (points[town.index()] * 200, self.enemy_in(town));
            let bloodshed = enemy * 25 / men_per_point;
            let mut add = |aim, worth: u64, men: u64| {
                missions.push(Mission {
                    aim,
                    town,
                    worth: worth * (90 + whims.below(20) as u64) / 100,
                    men: men.max(1),
                })
            };
            if prize > 0 && view.owner(town) == Some(view.side) {
                match self.threat_to(town) {
                    0 if self.is_exposed(town) => add(Aim::Guard, prize / 3, 1),
                    0 => {}
                    threat => {
                        add(Aim::Guard, if self.ahead { prize * 2 } else { prize }, threat * HOLDING_ODDS / 100);
                        // Too few to hold it may still keep out a raid.
                        add(Aim::Guard, prize / 4, 1);
                    }
                }
            } else if prize > 0 && (view.is_hostile(town) || view.owner(town).is_none()) {
                add(Aim::Take, prize + bloodshed, self.needed_against(town));
            } else if view.enemy_in(town) {
                add(Aim::Strike, bloodshed, self.needed_against(town).max(Estimate::DIVISION.into()));
            }
        }
        missions
    }

    /// Whether an enemy that has not been seen could be upon the town before help came.
    fn is_exposed(&self, town: TownId) -> bool {
        self.view.theatre.map.towns_within(town, 2).any(|(near, _)| self.view.is_hostile(near))
    }
}
