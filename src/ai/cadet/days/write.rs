//! What each command is told, to bring it to its goal.

use std::collections::BTreeMap;

use super::approach::{Goals, NextTown};
use super::headquarters::follow_troops;
use super::situation::DaySituation;
use crate::ai::estimate::roads::Roads;
use crate::ai::estimate::unit::Unit;
use crate::ai::orders::{OrderWriter, marches};
use crate::campaign::provisions::centre_by_road;
use crate::map::TownId;
use crate::model::{Choice, CityOrder, Command, March, OddsStep, Order, Stance, Verb};

/// With so few days left, a garrison stands whatever the odds.
const LAST_STAND_DAYS: usize = 3;

struct Plan<'a> {
    situation: &'a DaySituation<'a>,
    roads: &'a Roads<'a>,
    goals: &'a Goals,
    /// The men who are sent to each town.
    men_for: BTreeMap<TownId, u64>,
}

pub fn orders<'a>(situation: &'a DaySituation<'a>, roads: &'a Roads<'a>, goals: &'a Goals) -> Vec<Order> {
    let mut men_for = BTreeMap::new();
    for (division, goal) in goals.iter().filter_map(|(&id, goal)| Some((situation.view.command(id)?, goal))) {
        *men_for.entry(goal.town).or_default() += u64::from(division.troops.men());
    }
    let plan = Plan { situation, roads, goals, men_for };
    situation.view.commands.iter().map(|command| plan.order(command)).filter(|order| !order.is_blank()).collect()
}

impl<'a> Plan<'a> {
    fn order(&self, command: &'a Command) -> Order {
        let (view, unit) = (self.situation.view, Unit::of(self.roads, command));
        let mut writer = OrderWriter::new(view, command, unit.as_ref().and_then(|unit| self.verb(unit)));
        if command.condition.routed() {
            return writer.order;
        }
        // On Defend, the odds turn a strong force to the attack and let a weak one give way.
        if command.chain.superior.is_none() {
            writer.give(Stance::Defend);
        }
        writer.keep_the_peace();
        match self.goals.get(&command.id()) {
            Some(goal) => {
                writer.choose(self.odds(goal));
                self.prepare_to_fight(goal, &mut writer);
                self.at_the_walls(command, goal, &mut writer);
            }
            None if command.kind().is_division() => {}
            None => writer.order.centre = centre_by_road(view, command),
        }
        let stays = |unit: &Unit| writer.order.verb == Verb::Hold || !writer.order.moves() && unit.heading.is_none();
        writer.post_piquets(unit.filter(stays).and_then(|unit| self.road_to_screen(&unit)));
        writer.order
    }

    /// None if the orders it has will do.
    fn verb(&self, unit: &Unit) -> Option<Verb> {
        let (view, command) = (self.situation.view, unit.command);
        if !command.kind().is_division() {
            let (town, speed) = follow_troops(view, self.goals, command)?;
            return marches::movement(self.roads, unit, March { speed: Some(speed), ..March::to(town) });
        }
        let goal = self.goals.get(&command.id())?;
        let wanted = March { forced: goal.hurry, direct: goal.attack, ..March::to(goal.town) };
        // A march against a known enemy is an order to attack him, even in the command's own town (B1).
        let must_attack = goal.attack && !command.orders.attacking && !unit.awaits_courier;
        if unit.pinned {
            // An order that came after a lost battle would send the command back into it.
            let standoff = view.contacts.get(&command.cell()).is_some_and(|&since| since < view.today);
            let in_time = standoff || self.roads.courier_days(unit.now) == 0;
            (must_attack && in_time && !command.position.in_garrison).then(|| Verb::March(March::to(goal.town)))
        } else if must_attack && view.town_of(command) != Some(goal.town) {
            marches::afresh(self.roads, unit, wanted)
        } else {
            marches::movement(self.roads, unit, wanted)
        }
    }

    /// A garrison is slower than other troops to give way to numbers.
    fn odds(&self, goal: &NextTown) -> Choice<OddsStep> {
        match (self.situation.is_our_objective(goal.town), self.situation.days_left <= LAST_STAND_DAYS) {
            (false, _) => Choice::Inherit,
            (true, false) => Choice::Own(OddsStep::Whole),
            (true, true) => Choice::Own(OddsStep::Never),
        }
    }

    /// A formation is chosen only once a fight is in prospect.
    fn prepare_to_fight(&self, goal: &NextTown, writer: &mut OrderWriter) {
        let situation = self.situation;
        let enemy = if goal.attack { situation.enemy_in(goal.town) } else { situation.threat_to(goal.town) };
        if enemy > 0 {
            let stance = if goal.attack { Stance::Attack } else { Stance::Defend };
            writer.draw_up(stance, situation.view.theatre.map[goal.town].cell, [self.men_for[&goal.town], enemy]);
        }
    }

    fn at_the_walls(&self, division: &Command, goal: &NextTown, writer: &mut OrderWriter) {
        let (situation, view, town) = (self.situation, self.situation.view, goal.town);
        if view.theatre.map[town].city.is_none() {
            return;
        }
        if view.is_friendly(town) {
            if view.town_of(division) == Some(town)
                && situation.is_our_objective(town)
                && !division.position.in_garrison
            {
                writer.shelter_in(town);
            }
        } else if situation.is_closing() && !situation.ahead && view.city(town).is_some_and(|city| city.held_back) {
            writer.ensure(CityOrder::AssaultRegardless);
        } else {
            writer.take_city(town, !situation.is_closing());
        }
    }

    /// Fresh cavalry at a halt screens the road to the strongest enemy next to it.
    fn road_to_screen(&self, unit: &Unit) -> Option<TownId> {
        let (situation, view) = (self.situation, self.situation.view);
        let can_screen = unit.is_cavalry() && unit.can_force && !unit.pinned && !unit.awaits_courier;
        let post = view.town_of(unit.command).filter(|_| can_screen)?;
        let facing = view.theatre.map.exits(post).iter().map(|exit| exit.to).filter(|&town| view.enemy_in(town));
        facing.max_by_key(|&town| situation.enemy_in(town))
    }
}
