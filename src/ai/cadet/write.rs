//! Turns goals into orders, leaving alone every command whose present orders will do.

use std::collections::BTreeMap;

use super::approach::{Goal, Goals};
use super::headquarters::{better_centre, follow_troops};
use super::roads::Roads;
use super::situation::Situation;
use super::{formation, walls};
use crate::map::TownId;
use crate::model::{
    Alliance, ChainOfCommand, Choice, Command, CommandKind, Formation, March, OddsStep, Order, Stance, Verb,
};

/// With so few days left, a garrison stands whatever the odds.
const LAST_STAND_DAYS: usize = 3;

struct Writer<'a> {
    situation: &'a Situation<'a>,
    roads: &'a Roads<'a>,
    goals: &'a Goals,
    /// The men who are sent to each town.
    men_for: BTreeMap<TownId, u64>,
}

pub fn orders<'a>(situation: &'a Situation<'a>, roads: &'a Roads<'a>, goals: &'a Goals) -> Vec<Order> {
    let mut men_for = BTreeMap::new();
    for (division, goal) in goals.iter().filter_map(|(&id, goal)| Some((situation.view.command(id)?, goal))) {
        *men_for.entry(goal.town).or_default() += u64::from(division.troops.men());
    }
    let writer = Writer { situation, roads, goals, men_for };
    situation.view.commands.iter().map(|command| writer.order(command)).filter(|order| !order.is_blank()).collect()
}

impl<'a> Writer<'a> {
    fn order(&self, command: &'a Command) -> Order {
        let mut order = Order::new(command.id(), self.verb(command).unwrap_or(Verb::Instruct));
        if command.condition.routed() {
            return order;
        }
        // On Defend, the odds turn a strong force to the attack and let a weak one give way.
        if command.chain.superior.is_none() && command.orders.instructions.stance.value != Choice::Own(Stance::Defend) {
            order.instructions.stance = Some(Choice::Own(Stance::Defend));
        }
        let view = self.situation.view;
        let at_peace = |side| !view.at_war(view.side, side) && !view.theatre.allied(view.side, side);
        if view.theatre.side_ids().any(at_peace) && view.instruction::<Alliance>(command.id()) != Alliance::OnlyEnemy {
            order.instructions.alliance = Some(Choice::Own(Alliance::OnlyEnemy));
        }
        match self.goals.get(&command.id()) {
            Some(goal) => {
                order.instructions.odds =
                    Some(self.odds(goal)).filter(|&odds| odds != command.orders.instructions.odds.value);
                order.instructions.formation = self.formation(command, goal);
                walls::instruct(self.situation, command, goal, &mut order);
            }
            None if command.kind().is_division() => {}
            None => order.centre = better_centre(self.situation.view, command),
        }
        let stays = order.verb == Verb::Hold || (!order.moves() && self.situation.heading(command).is_none());
        if let Some(toward) = stays.then(|| self.new_piquets(command)).flatten() {
            (order.verb, order.piquets) = (Verb::Hold, Some(toward));
        }
        order
    }

    /// None if the orders it has will do.
    fn verb(&self, command: &'a Command) -> Option<Verb> {
        let (situation, view) = (self.situation, self.situation.view);
        let now = view.setting_out_from(command)?;
        let (goal, speed) = if command.kind().is_division() {
            (*self.goals.get(&command.id())?, None)
        } else {
            let (town, speed) = follow_troops(view, self.goals, command)?;
            (Goal { town, from: now, legs_on: 0, attack: false, hurry: false }, Some(speed))
        };
        // A march against a known enemy is an order to attack him, even in the command's own town (B1).
        let must_attack = goal.attack && !command.orders.attacking && !situation.awaits_courier(command);
        if view.is_pinned(command) {
            // An order that came after a lost battle would send the command back into it.
            let standoff = view.contacts.get(&command.cell()).is_some_and(|&since| since < view.today);
            let in_time = standoff || situation.courier_days(now) == 0;
            return (must_attack && in_time && !command.position.in_garrison)
                .then(|| Verb::March(March::to(goal.town)));
        }
        let heading = situation.heading(command);
        let will_do = |old: &March| old.speed == speed && (old.forced || !goal.hurry) && !must_attack;
        if heading.is_some_and(will_do) && situation.bound_for(command) == Some(goal.town) {
            return None;
        }
        if view.town_of(command) == Some(goal.town) && (heading.is_none() || situation.courier_days(now) == 0) {
            return heading.map(|_| Verb::Hold);
        }
        let march = self.roads.march(goal.from, goal.legs_on, goal.town)?;
        Some(Verb::March(March { speed, forced: goal.hurry, direct: goal.attack, ..march }))
    }

    /// A garrison is slower than other troops to give way to numbers.
    fn odds(&self, goal: &Goal) -> Choice<OddsStep> {
        match (self.situation.is_our_objective(goal.town), self.situation.days_left <= LAST_STAND_DAYS) {
            (false, _) => Choice::Inherit,
            (true, false) => Choice::Own(OddsStep::Whole),
            (true, true) => Choice::Own(OddsStep::Never),
        }
    }

    /// Chosen only once a fight is in prospect, to spare the couriers.
    fn formation(&self, division: &Command, goal: &Goal) -> Option<Choice<Formation>> {
        let (situation, view) = (self.situation, self.situation.view);
        let enemy = if goal.attack { situation.enemy_in(goal.town) } else { situation.threat_to(goal.town) };
        let ours = self.men_for[&goal.town];
        let stance = if goal.attack { Stance::Attack } else { Stance::Defend };
        (enemy > 0)
            .then(|| formation::better(view, division, stance, view.theatre.map[goal.town].cell, [ours, enemy]))?
    }

    /// Fresh cavalry at a halt screens the road to the strongest enemy next to it.
    fn new_piquets(&self, command: &Command) -> Option<TownId> {
        let (situation, view) = (self.situation, self.situation.view);
        let free = !command.condition.fatigued && !view.is_pinned(command) && !situation.awaits_courier(command);
        let post = view.town_of(command).filter(|_| free && command.kind() == CommandKind::Cavalry)?;
        let facing = view.theatre.map.exits(post).iter().map(|exit| exit.to).filter(|&town| view.enemy_in(town));
        facing.max_by_key(|&town| situation.enemy_in(town)).filter(|&town| Some(town) != command.orders.piquets)
    }
}
