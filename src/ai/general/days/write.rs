//! Turns a disposition into orders, leaving alone every command whose present orders will do.

use std::collections::BTreeMap;

use super::fronts::{CLOSING_DAYS, Front};
use super::plans::Disposition;
use super::stance::{self, MarchingForce};
use super::survey::DaySurvey;
use crate::ai::estimate::unit::Unit;
use crate::ai::orders::{OrderWriter, marches};
use crate::map::TownId;
use crate::model::{Choice, CityOrder, March, OddsStep, Order, Stance};

/// Where a division is told to go tonight, which may be short of its post.
#[derive(Clone, Copy)]
pub struct Sending {
    pub town: TownId,
    pub forced: bool,
    /// From tonight, when it is wanted there.
    pub due: usize,
}

pub fn errands(survey: &DaySurvey, disposition: &Disposition) -> Vec<Sending> {
    let errand = |(index, &post): (usize, &usize)| {
        let (front, prospect) = (&disposition.fronts[post], disposition.prospects[post]);
        let Some(approach) = front.approaches[index] else {
            return Sending { town: survey.units[index].bound_for, forced: false, due: 0 };
        };
        let [unforced, forced] = approach.days;
        let forced = prospect.forced && forced < unforced && unforced > prospect.day;
        let is_early = front.occupied == 1.0 && (prospect.declines || !forced && unforced < prospect.day);
        let doorstep = approach.entry.filter(|_| is_early).map(|entry| entry.1);
        Sending {
            town: doorstep.unwrap_or(front.town),
            forced: forced && doorstep.is_none(),
            due: prospect.day.max(approach.days[usize::from(forced)]),
        }
    };
    disposition.posts.iter().enumerate().map(errand).collect()
}

pub fn orders(survey: &DaySurvey, disposition: &Disposition, errands: &[Sending]) -> Vec<Order> {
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
        let column = MarchingForce { men, power, is_pinned: unit.pinned, attacks };
        let stance_and_odds =
            *bearings.entry((errand.town, unit.now)).or_insert_with(|| stance::choose(survey, front, &column));
        Posted { survey, unit, front, stance_and_odds, men }.order(errand)
    };
    survey.units.iter().enumerate().map(order).collect()
}

/// A division at its post.
struct Posted<'a> {
    survey: &'a DaySurvey<'a>,
    unit: &'a Unit<'a>,
    front: &'a Front,
    stance_and_odds: (Stance, OddsStep),
    /// Of those who would fight beside it.
    men: f64,
}

impl Posted<'_> {
    fn order(&self, errand: Sending) -> Order {
        let (view, division) = (self.survey.view, self.unit.command);
        let wanted = March { forced: errand.forced, ..March::to(errand.town) };
        let mut writer = OrderWriter::new(view, division, marches::movement(self.survey.roads, self.unit, wanted));
        if division.condition.routed() {
            return writer.order;
        }
        let (stance, odds) = self.stance_and_odds;
        writer.give(stance);
        // A march that names no stance is an attack on any enemy at its end (B1).
        if writer.order.march().is_some() {
            writer.order.instructions.stance = Some(Choice::Own(stance));
        }
        writer.give(odds);
        writer.keep_the_peace();
        let enemy = self.front.enemy[0].max(self.front.enemy[1]);
        if enemy > 0.0 {
            let (at, men) = (view.theatre.map[self.front.town].cell, [self.men as u64, enemy as u64]);
            writer.draw_up(stance.shifted(odds, men[0], men[1]), at, men);
        }
        if view.theatre.map[self.front.town].city.is_some() {
            self.at_the_walls(&mut writer);
        }
        self.screen(errand, &mut writer);
        writer.order
    }

    fn at_the_walls(&self, writer: &mut OrderWriter) {
        if self.front.is_ours {
            if self.front.stake > 0.0 && self.unit.now == self.front.town && !writer.order.moves() {
                writer.shelter_in(self.front.town);
            }
        } else if self.survey.days_left() <= CLOSING_DAYS {
            writer.ensure(CityOrder::AssaultRegardless);
        } else {
            writer.take_city(self.front.town, true);
        }
    }

    /// Cavalry at a halt puts piquets on the road to the most of the enemy.
    fn screen(&self, errand: Sending, writer: &mut OrderWriter) {
        let (unit, expected) = (self.unit, &self.survey.intelligence.expected);
        if !unit.is_cavalry() || !unit.can_force || unit.pinned || !self.survey.is_open(errand.town) {
            return;
        }
        let roads = self.survey.view.theatre.map.exits(errand.town).iter().map(|exit| exit.to);
        let toward = roads.filter(|&town| !self.survey.is_open(town)).max_by_key(|town| expected[town.index()] as u64);
        if writer.order.moves() {
            writer.order.piquets = toward;
        } else if unit.heading.is_none() {
            writer.post_piquets(toward);
        }
    }
}
