//! What the commanders of one side make of its reports: who stands where, and what the odds would be.

use std::collections::BTreeMap;

use super::corps::Corps;
use crate::campaign::View;
use crate::map::{Cell, Nearby, TownId};
use crate::model::{Command, Regiment, TaskKind, Temperament, TurnLength};

/// The most legs over which anybody is reckoned with.
pub const NEAR: usize = 3;
/// Per cent of their power that is counted of those who would march in on the day of battle.
const LATE: u64 = 80;
/// Per cent of a routed enemy's.
const ROUTED: u64 = 20;

#[derive(Clone, Copy, Default)]
pub struct Strength {
    pub men: u64,
    /// In regular foot under an average leader.
    pub power: u64,
}

impl Strength {
    fn add(&mut self, other: Self, percent: u64) {
        self.men += other.men;
        self.power += other.power * percent / 100;
    }

    /// Whether it has so much power for each 100 of another's.
    pub fn reaches(self, odds: u64, other: Self) -> bool {
        self.power > 0 && self.power * 100 >= other.power * odds
    }
}

pub struct Surroundings<'a> {
    pub view: &'a View,
    /// In order of id.
    pub all_corps: Vec<Corps<'a>>,
    corps_near: Nearby<usize>,
    /// In the field.
    enemy: BTreeMap<Cell, Strength>,
    enemy_near: Nearby<()>,
    /// The side's own divisions in the field, and its allies' as reported.
    friends: BTreeMap<Cell, Strength>,
}

impl<'a> Surroundings<'a> {
    pub fn new(view: &'a View) -> Self {
        let (map, mut enemy, mut friends) =
            (&view.theatre.map, BTreeMap::<_, Strength>::new(), BTreeMap::<_, Strength>::new());
        for report in view.reports().filter(|report| !report.in_garrison && report.may_hold_divisions()) {
            let (men, worth) = (u64::from(report.likely_men()), view.knowledge.worth_of(report.side).unwrap_or(100));
            let whose = match view.trusts(report) {
                true => &mut enemy,
                false if view.theatre.allied(view.side, report.side) && report.day == view.today => &mut friends,
                false => continue,
            };
            whose.entry(report.cell).or_default().add(Strength { men, power: men }, worth);
        }
        for division in view.divisions().filter(|division| !division.position.in_garrison && !division.is_afloat()) {
            friends.entry(division.cell()).or_default().add(strength_of(view, division), 100);
        }
        let all_corps: Vec<Corps> = view.commands.iter().filter_map(|command| Corps::of(view, command)).collect();
        let corps_near = Nearby::new(map, all_corps.iter().enumerate().map(|(nth, corps)| (corps.body, nth)));
        let enemy_near = Nearby::new(map, enemy.keys().map(|&cell| (cell, ())));
        Self { view, all_corps, corps_near, enemy, enemy_near, friends }
    }

    pub fn enemy_at(&self, cell: Cell) -> Strength {
        self.enemy.get(&cell).copied().unwrap_or_default()
    }

    pub fn friends_at(&self, cell: Cell) -> Strength {
        self.friends.get(&cell).copied().unwrap_or_default()
    }

    /// By an enemy in the field or behind walls.
    pub fn is_held(&self, town: TownId) -> bool {
        self.view.enemy_in(town)
    }

    pub fn is_in_contact(&self, cell: Cell) -> bool {
        self.view.contacts.contains_key(&cell) || self.enemy.contains_key(&cell) && self.friends.contains_key(&cell)
    }

    /// By roads that are clear of the enemy where both are towns. None beyond [`NEAR`].
    pub fn legs_between(&self, from: Cell, to: Cell) -> Option<usize> {
        let (theatre, map) = (&self.view.theatre, &self.view.theatre.map);
        let across = from.distance(to).div_ceil(theatre.hexes_per_leg.max(1)) as usize;
        let Some((start, end)) = map.town_at(from).zip(map.town_at(to)) else {
            return (across <= NEAR).then_some(across);
        };
        let by_road = map.route_to_nearest(start, NEAR, |town| town == end, |town| !self.is_held(town));
        // In day turns a river may lie between, which only a road crosses.
        by_road
            .map(|route| route.len())
            .or((theatre.calendar.turn == TurnLength::Week && across <= NEAR).then_some(across))
    }

    /// The hexes within so many legs that might be meant. Legs are not all of one length.
    fn radius(&self, legs: usize) -> u32 {
        self.view.theatre.hexes_per_leg.max(1) * (3 * legs as u32).div_ceil(2) + 1
    }

    /// The enemy's hexes within so many legs, the nearest first and of those the weakest.
    pub fn enemies_within(&self, centre: Cell, legs: usize) -> Vec<Cell> {
        let near = self.enemy_near.within(centre, self.radius(legs)).map(|(cell, ())| cell);
        let timed = near.filter_map(|cell| Some((self.legs_between(centre, cell)?, self.enemy_at(cell).power, cell)));
        let mut found: Vec<_> = timed.filter(|found| found.0 <= legs).collect();
        found.sort();
        found.into_iter().map(|(.., cell)| cell).collect()
    }

    /// What a commander must reckon with in a hex: those there, and by his temperament some of those next to it.
    pub fn opposition(&self, corps: &Corps, cell: Cell) -> Strength {
        let (mut enemy, theatre) = (self.enemy_at(cell), &self.view.theatre);
        let rout = corps.in_hand.last_fight.filter(|fight| fight.enemy_routed && self.is_fresh(fight.day));
        if rout.and_then(|fight| self.legs_between(fight.trail?, cell)).is_some_and(|legs| legs <= 1) {
            return Strength { power: enemy.power * ROUTED / 100, ..enemy };
        }
        enemy.power = enemy.power * u64::from(theatre.rules.ground_percent(&theatre.map, cell)) / 100;
        if self.has_a_day_in_hand(cell) {
            let heeded = (50 - 25 * corps.temperament().boldness()) as u64;
            let free =
                self.enemies_within(cell, 1).into_iter().filter(|&other| other != cell && !self.is_in_contact(other));
            enemy.power += free.map(|other| self.enemy_at(other).power).sum::<u64>() * heeded * LATE / 10_000;
        }
        enemy
    }

    /// Whether a fight is recent enough to be followed up.
    pub fn is_fresh(&self, day: crate::model::Day) -> bool {
        self.view.today.since(day) < self.view.theatre.rules.pursuit_days.into()
    }

    /// R10: whether others could still march in before a battle in a hex.
    pub fn has_a_day_in_hand(&self, cell: Cell) -> bool {
        let calendar = self.view.theatre.calendar;
        calendar.turn == TurnLength::Day && self.view.contacts.get(&cell).is_none_or(|&met| met == self.view.today)
    }

    /// Those in a hex, with those of a corps and of its neighbours who could be there in so many days.
    pub fn support(&self, corps: &Corps, cell: Cell, days: usize) -> Strength {
        let (mut ours, rules) = (self.friends_at(cell), &self.view.theatre.rules);
        let neighbours = self.corps_near.within(cell, self.radius(NEAR)).map(|(_, nth)| &self.all_corps[nth]);
        let helpers = neighbours.filter(|other| other.id() != corps.id() && would_come(other, corps, cell));
        for (other, percent) in helpers.map(|other| (other, LATE)).chain([(corps, 100)]) {
            for division in other.divisions.iter().filter(|division| division.cell() != cell) {
                let reach = days * rules.pace(division.kind(), &division.troops, None);
                let is_free = !self.is_in_contact(division.cell());
                if is_free && self.legs_between(division.cell(), cell).is_some_and(|legs| legs <= reach) {
                    ours.add(strength_of(self.view, division), percent);
                }
            }
        }
        ours
    }
}

/// K3: whether a corps would leave its task for another's battle.
pub fn would_come(helper: &Corps, fighter: &Corps, cell: Cell) -> bool {
    let task = helper.in_hand.task;
    task.friend() == Some(fighter.id()) || task.place() == Some(cell) || heeds_the_guns(helper)
}

pub fn heeds_the_guns(corps: &Corps) -> bool {
    corps.kind().heeds_the_guns(corps.temperament())
}

/// As it is armed and led, and as fit as it is.
pub fn strength_of(view: &View, division: &Command) -> Strength {
    let (rules, condition) = (&view.theatre.rules, &division.condition);
    let worth: u64 = division.troops.regiments.iter().map(|regiment| regiment.worth(rules) / Regiment::PLAIN_MAN).sum();
    let fitness = if condition.fatigued { rules.fatigued_power.into() } else { 100 };
    match condition.routed() {
        true => Strength::default(),
        false => Strength {
            men: division.troops.men().into(),
            power: worth * u64::from(view.leadership(division)) * fitness / 10_000,
        },
    }
}
