//! What the cadet makes of its reports, the score and the calendar, town by town.

use std::collections::BTreeMap;

use super::{odds, walls};
use crate::game::View;
use crate::map::{RouteTree, TownId};
use crate::model::{Command, CommandId, Draws, Letter, March};

/// The share in 100 of a reported force that is written off as a threat for each day since it was seen.
const FADING: u64 = 25;
/// Our men for each 100 of the enemy's that make good odds for an attack when ahead.
const CAUTIOUS_ODDS: u64 = 130;
/// The share in 100 of a threat that is guarded against when not ahead.
const HEEDED_WITH_NO_LEAD: u64 = 50;
/// With so few days left, a town that is lost may never be won back.
const CLOSING_DAYS: usize = 5;

pub struct Situation<'a> {
    pub view: &'a View,
    pub ahead: bool,
    pub days_left: usize,
    odds: u64,
    /// By town: the enemy's men thought to be there, and the same faded with the report's age.
    enemy: Vec<u64>,
    menace: Vec<u64>,
    on_the_way: BTreeMap<CommandId, &'a Letter>,
    /// None where orders need no courier.
    couriers: Option<RouteTree>,
}

impl<'a> Situation<'a> {
    pub fn new(view: &'a View, dice: &mut Draws) -> Self {
        let (theatre, map) = (&view.theatre, &view.theatre.map);
        let [mut enemy, mut menace] = [(); 2].map(|()| vec![0; map.towns().len()]);
        for report in view.reports().filter(|report| view.trusts(report)) {
            if let Some(town) = map.town_at(report.cell) {
                let (men, age) = (u64::from(report.likely_men()), u64::from(view.today.since(report.day)));
                enemy[town.index()] += if report.in_garrison { walls::within(view, men, town) } else { men };
                menace[town.index()] += men * 100u64.saturating_sub(age * FADING) / 100;
            }
        }
        let rivals = theatre.side_ids().filter(|&side| !theatre.allied(view.side, side));
        let ahead = Some(view.score(view.side).total()) > rivals.map(|side| view.score(side).total()).max();
        let days_left = theatre.calendar.last_day().since(view.today) as usize;
        let odds = odds::for_an_attack(CAUTIOUS_ODDS, ahead, days_left <= CLOSING_DAYS, dice);
        let seat = view.commander().and_then(|commander| view.setting_out_from(commander));
        let couriers = seat.filter(|_| theatre.rules.couriers).map(|seat| RouteTree::new(map, [seat], |_| true));
        Self { view, ahead, days_left, odds, enemy, menace, on_the_way: view.orders_on_the_way(), couriers }
    }

    pub fn is_closing(&self) -> bool {
        self.days_left <= CLOSING_DAYS
    }

    pub fn enemy_in(&self, town: TownId) -> u64 {
        self.enemy[town.index()]
    }

    pub fn points(&self, town: TownId) -> u64 {
        self.view.theatre.points_for(town).into()
    }

    pub fn is_our_objective(&self, town: TownId) -> bool {
        self.points(town) > 0 && self.view.owner(town) == Some(self.view.side)
    }

    pub fn is_objective_to_take(&self, town: TownId) -> bool {
        self.points(town) > 0 && (self.view.is_hostile(town) || self.view.owner(town).is_none())
    }

    /// The enemy who could be at a town soon: all of those in it or next to it, and half of those a leg farther.
    pub fn threat_to(&self, town: TownId) -> u64 {
        let near = self.view.theatre.map.towns_within(town, 2);
        near.map(|(other, legs)| self.menace[other.index()] / legs.max(1) as u64).sum()
    }

    /// The threat that a garrison has to match.
    pub fn danger_to(&self, town: TownId) -> u64 {
        match (self.days_left, self.ahead) {
            // Whoever comes on the last day comes too late to fight (R10).
            (..=1, _) => self.enemy_in(town),
            (_, true) => self.threat_to(town),
            // Keeping what it has will not win the game, so it takes risks at home.
            (_, false) => (self.threat_to(town) * HEEDED_WITH_NO_LEAD / 100).max(self.enemy_in(town)),
        }
    }

    /// Whether nobody has a town in sight, and an enemy was there when it was last looked into.
    pub fn is_suspect(&self, town: TownId) -> bool {
        let (view, theatre) = (self.view, &self.view.theatre);
        let mut reports = view.knowledge.reports.get(&theatre.map[town].cell).into_iter().flatten();
        reports.any(|old| old.day < view.today && view.at_war(view.side, old.side) && old.may_hold_divisions())
    }

    /// The men it takes to attack a town at good odds.
    pub fn needed_against(&self, town: TownId) -> u64 {
        self.enemy_in(town) * self.odds / 100
    }

    /// The days that pass before an order written tonight holds in a town.
    pub fn courier_days(&self, town: TownId) -> usize {
        let legs = self.couriers.as_ref().and_then(|routes| routes.legs_to(town));
        self.view.theatre.rules.courier_days(legs.unwrap_or(0))
    }

    pub fn awaits_courier(&self, command: &Command) -> bool {
        self.on_the_way.contains_key(&command.id())
    }

    /// The march a command was last told to make, whether or not it has heard yet.
    pub fn heading(&self, command: &'a Command) -> Option<&'a March> {
        self.on_the_way.get(&command.id()).map_or(command.orders.march(), |letter| letter.order.march())
    }

    /// Where its last march ends, follow-on orders included.
    pub fn bound_for(&self, command: &'a Command) -> Option<TownId> {
        let follow_on = self.view.post.follow_ons.get(&command.id()).and_then(|later| later.order.march());
        follow_on.or(self.heading(command)).map(March::goal)
    }
}
