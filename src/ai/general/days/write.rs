//! Turns a disposition into orders, leaving alone every command whose present orders will do.

use std::collections::BTreeMap;

use super::fronts::{CLOSING_DAYS, Front};
use super::plans::Disposition;
use super::stance::{self, Column};
use super::survey::Survey;
use super::units::Unit;

use crate::ai::cadet::roads::march_along;
use crate::ai::cadet::{formation, walls};
use crate::map::TownId;
use crate::model::{Alliance, ChainOfCommand, Choice, CityOrder, March, OddsStep, Order, Stance, Verb};

/// Where a division is told to go tonight, which may be short of its post.
#[derive(Clone, Copy)]
pub struct Errand {
    pub town: TownId,
    pub forced: bool,
    /// From tonight, when it is wanted there.
    pub due: usize,
}

pub fn errands(survey: &Survey, disposition: &Disposition) -> Vec<Errand> {
    let errand = |(index, &post): (usize, &usize)| {
        let (front, prospect) = (&disposition.fronts[post], disposition.prospects[post]);
        let Some(approach) = front.approaches[index] else {
            return Errand { town: survey.units[index].bound_for, forced: false, due: 0 };
        };
        let [unforced, forced] = approach.days;
        let forced = prospect.forced && forced < unforced && unforced > prospect.day;
        let is_early = front.occupied == 1.0 && (prospect.declines || !forced && unforced < prospect.day);
        let doorstep = approach.entry.filter(|_| is_early).map(|entry| entry.1);
        Errand {
            town: doorstep.unwrap_or(front.town),
            forced: forced && doorstep.is_none(),
            due: prospect.day.max(approach.days[usize::from(forced)]),
        }
    };
    disposition.posts.iter().enumerate().map(errand).collect()
}

pub fn orders(survey: &Survey, disposition: &Disposition, errands: &[Errand]) -> Vec<Order> {
    let mut bearings = BTreeMap::new();
    let order = |(index, unit): (usize, &Unit)| {
        let (post, errand) = (disposition.posts[index], errands[index]);
        let front =
            disposition.fronts.iter().find(|front| front.town == errand.town).unwrap_or(&disposition.fronts[post]);
        let attacks = front.occupied == 1.0;
        // Those who may meet the enemy on the way cannot count on the ones who come by other roads.
        let is_beside = |other: &Unit| other.now == unit.now || attacks || other.now == errand.town;
        let with_it =
            || survey.units.iter().zip(errands).filter(|(other, its)| its.town == errand.town && is_beside(other));
        let (men, power) = with_it().fold((0.0, 0.0), |sum, (other, _)| (sum.0 + other.men, sum.1 + other.power));
        let column = Column { men, power, is_pinned: unit.pinned, attacks };
        let stance_and_odds =
            *bearings.entry((errand.town, unit.now)).or_insert_with(|| stance::choose(survey, front, &column));
        Writer { survey, unit, front, stance_and_odds, men }.order(errand)
    };
    survey.units.iter().enumerate().map(order).collect()
}

/// The verb that takes a command to a town. None if the orders that it has will do.
pub fn movement(survey: &Survey, unit: &Unit, errand: Errand, speed: Option<u8>) -> Option<Verb> {
    let (view, theatre) = (survey.view, &survey.view.theatre);
    let is_there = view.town_of(unit.command) == Some(errand.town);
    let will_do = |old: &March| old.speed == speed && (old.forced || !errand.forced || !unit.can_force);
    if unit.pinned || unit.bound_for == errand.town && unit.heading.map_or(is_there, will_do) {
        return None;
    }
    if is_there && unit.here == unit.now {
        return Some(Verb::Hold);
    }
    let route = theatre.map.route_preferring(unit.here, errand.town, |town| survey.is_open(town))?;
    let march = march_along(theatre, (unit.here, theatre.map.legs_apart(unit.now, unit.here)?), &route, errand.town)?;
    Some(Verb::March(March { speed, forced: errand.forced, ..march }))
}

struct Writer<'a> {
    survey: &'a Survey<'a>,
    unit: &'a Unit<'a>,
    front: &'a Front,
    stance_and_odds: (Stance, OddsStep),
    /// Of those who would fight beside it.
    men: f64,
}

impl Writer<'_> {
    fn order(&self, errand: Errand) -> Order {
        let (view, division) = (self.survey.view, self.unit.command);
        let verb = movement(self.survey, self.unit, errand, None);
        let mut order = Order::new(division.id(), verb.unwrap_or(Verb::Instruct));
        if division.condition.routed() {
            return order;
        }
        let (stance, odds) = self.stance_and_odds;
        // A march that names no stance is an attack on any enemy at its end (B1).
        let is_new = order.march().is_some() || division.orders.instructions.stance.value != Choice::Own(stance);
        order.instructions.stance = is_new.then_some(Choice::Own(stance));
        order.instructions.odds =
            Some(Choice::Own(odds)).filter(|&odds| odds != division.orders.instructions.odds.value);
        let at_peace = |side| view.knowledge.relations.at_peace(view.side, side);
        if view.theatre.side_ids().any(at_peace) && view.instruction::<Alliance>(division.id()) != Alliance::OnlyEnemy {
            order.instructions.alliance = Some(Choice::Own(Alliance::OnlyEnemy));
        }
        let enemy = self.front.enemy[0].max(self.front.enemy[1]);
        if enemy > 0.0 {
            let (at, men) = (view.theatre.map[self.front.town].cell, [self.men as u64, enemy as u64]);
            order.instructions.formation =
                formation::better(view, division, stance.shifted(odds, men[0], men[1]), at, men);
        }
        self.at_the_walls(&mut order);
        self.screen(errand, &mut order);
        order
    }

    fn at_the_walls(&self, order: &mut Order) {
        let (view, division, town) = (self.survey.view, self.unit.command, self.front.town);
        if view.theatre.map[town].city.is_none() {
            return;
        }
        if !self.front.is_ours {
            let is_daunted = view.city(town).is_some_and(|city| city.held_back);
            let wanted = match (is_daunted, self.survey.days_left() <= CLOSING_DAYS) {
                (_, true) => CityOrder::AssaultRegardless,
                (true, false) => walls::patient_order(view, division),
                (false, false) => CityOrder::AssaultWithCare,
            };
            order.instructions.city =
                (wanted != view.instruction::<CityOrder>(division.id())).then_some(Choice::Own(wanted));
        } else if self.front.stake > 0.0 && self.unit.now == town && !order.moves() && !division.orders.inside.value {
            let fits = walls::has_room_for_all(view, division, town);
            order.inside = (fits && walls::within(view, 100, town) > 100).then_some(true);
        }
    }

    /// Cavalry at a halt puts piquets on the road to the most of the enemy.
    fn screen(&self, errand: Errand, order: &mut Order) {
        let (unit, expected) = (self.unit, &self.survey.intelligence.expected);
        let halted = !order.moves() && unit.heading.is_none();
        if !unit.is_cavalry() || !unit.can_force || unit.pinned || !self.survey.is_open(errand.town) {
            return;
        }
        let roads = self.survey.view.theatre.map.exits(errand.town).iter().map(|exit| exit.to);
        let toward = roads.filter(|&town| !self.survey.is_open(town)).max_by_key(|town| expected[town.index()] as u64);
        if order.moves() {
            order.piquets = toward;
        } else if halted && toward.is_some() && toward != unit.command.orders.piquets {
            (order.verb, order.piquets) = (Verb::Hold, toward);
        }
    }
}
