//! Sending ships somewhere, and troops by sea in one gesture.

use std::collections::BTreeSet;

use super::Desk;
use super::sending::{Way, steps_along, steps_through};
use super::writing::Stage;
use crate::game::{NoExpedition, beaches, expedition, holds};
use crate::map::Cell;
use crate::model::{
    Call, ChainOfCommand, Choice, CityOrder, Command, CommandId, Course, Order, Shipping, Step, Trek, Verb, Voyage,
};

/// The ships have been chosen, and the beach not yet.
pub struct Carrier {
    pub ships: CommandId,
    pub beaches: BTreeSet<Cell>,
}

impl Desk {
    pub(super) fn choose_carrier(&mut self, ships: CommandId) {
        let beaches = self.view.command(ships).map(|ships| beaches(&self.view, ships)).unwrap_or_default();
        self.panel.carrier = Some(Carrier { ships, beaches });
    }

    /// The selected land commands, each headquarters with the field force under it unless it goes `alone`.
    pub(super) fn selected_troops(&self, alone: bool) -> Vec<CommandId> {
        let on_land = || self.selected().filter(|command| !command.kind().is_naval());
        let takes_its_corps = |command: &&Command| {
            !alone
                && !self
                    .view
                    .everything_under(command.id())
                    .iter()
                    .any(|&id| self.selection.contains(&id) && !self.view.theatre.army_list.is_naval(id))
        };
        let under = on_land().filter(takes_its_corps).flat_map(|command| {
            let is_with_it = move |id: &CommandId| {
                let Some(other) = self.view.command(*id) else { return false };
                match command.position.aboard {
                    Some(_) => other.position.aboard.is_some() && other.cell() == command.cell(),
                    None => !other.is_afloat() && self.can_walk(other, command.cell()),
                }
            };
            self.view.field_force_under(command.id()).into_iter().filter(is_with_it)
        });
        on_land().map(Command::id).chain(under).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The same with their corps, for the panel to show. Finding them takes a search for each.
    pub(super) fn troops_in_hand(&mut self) -> Vec<CommandId> {
        let troops = self.panel.troops.take().unwrap_or_else(|| self.selected_troops(false));
        self.panel.troops.insert(troops).clone()
    }

    fn can_walk(&self, troops: &Command, goal: Cell) -> bool {
        self.view.best_way(troops.going(self.view.rules()), troops.cell(), goal).is_some()
    }

    /// The ships that a command is, is aboard, or is to board.
    pub(super) fn ships_of(&self, command: &Command) -> Option<CommandId> {
        let booked = || Some(self.status(command.id())?.order.passage.as_ref()?.ships);
        command.kind().is_naval().then_some(command.id()).or(command.position.aboard).or_else(booked)
    }

    /// Fleets and armadas that could carry troops, the likeliest first.
    pub(super) fn carriers_for(&self, troops: &Command) -> Vec<&Command> {
        let has_holds = |ships: &&Command| ships.kind().is_naval() && holds(&self.view, ships).0 > 0;
        let mut all: Vec<&Command> = self.view.commands.iter().filter(has_holds).collect();
        let is_busy = |id| {
            self.status(id).is_some_and(|status| status.order.voyage().is_some()) && self.ships_of(troops) != Some(id)
        };
        all.sort_by_key(|ships| {
            (is_busy(ships.id()), self.view.flag_over(ships.id()).is_some(), ships.cell().distance(troops.cell()))
        });
        all
    }

    /// Returns whether the gesture was one for the sea. With `alone`, ships only sail and a headquarters takes nobody.
    pub(super) fn send_by_sea(&mut self, goal: Cell, alone: bool, way: Option<Way>) -> bool {
        let (troops, ships) = (self.selected_troops(alone), self.selected_ships());
        let first = troops.first().and_then(|&id| self.view.command(id));
        let chosen = self.panel.carrier.as_ref().map(|carrier| carrier.ships).or(ships.first().copied());
        let on_land = self.view.theatre.map.is_land(goal);
        let passengers =
            |ships| self.view.all_aboard(ships).into_iter().map(|passenger| passenger.0).collect::<Vec<_>>();
        let attempts: Vec<(Vec<CommandId>, CommandId)> = match (first, chosen) {
            (Some(_), Some(ships)) => vec![(troops, ships)],
            (Some(first), None) if let Some(ships) = first.position.aboard => {
                // Troops whose landing is settled are told only where to go from the beach.
                if self.forecast.crossing(&self.view, ships).lands.is_some() {
                    return false;
                }
                vec![(troops, ships)]
            }
            (Some(first), None) if on_land && !self.can_walk(first, goal) => {
                self.carriers_for(first).iter().map(|ships| (troops.clone(), ships.id())).collect()
            }
            (None, Some(carrier))
                if on_land && !alone && way.is_none() && ships.len() == 1 && !passengers(carrier).is_empty() =>
            {
                vec![(passengers(carrier), carrier)]
            }
            (None, Some(_)) => {
                self.sail_to(goal, way, false);
                return true;
            }
            _ => Vec::new(),
        };
        let mut plans = attempts.iter().map(|(troops, ships)| expedition(&self.view, troops, *ships, goal));
        let Some(likeliest) = plans.next() else { return false };
        match likeliest.or_else(|why| plans.find(Result::is_ok).unwrap_or(Err(why))) {
            // Ships that were only selected with a whole port do not keep its troops from marching inland.
            Err(_)
                if self.panel.carrier.is_none()
                    && first.is_some_and(|first| !first.is_afloat() && on_land && self.can_walk(first, goal)) =>
            {
                self.selection.retain(|&id| !self.view.theatre.army_list.is_naval(id));
                return false;
            }
            Ok(orders) => self.write_expedition(orders, goal, &ships),
            Err(NoExpedition::NobodyToSend) if first.is_some_and(Command::is_afloat) => {
                self.refusal = Some("These troops are aboard other ships, and must land first.".into());
            }
            Err(why) => self.refusal = Some(why.to_string()),
        }
        true
    }

    /// Those selected whose armada is not.
    fn selected_ships(&self) -> Vec<CommandId> {
        let has_its_flag = |ships: &Command| {
            ships
                .chain
                .superior
                .is_some_and(|above| self.selection.contains(&above) && self.view.theatre.army_list.is_naval(above))
        };
        let mut ships: Vec<&Command> =
            self.selected().filter(|ships| ships.kind().is_naval() && !has_its_flag(ships)).collect();
        ships.sort_by_key(|ships| std::cmp::Reverse(holds(&self.view, ships).0));
        ships.into_iter().map(Command::id).collect()
    }

    /// Any other `selected` ships go as the escort. Tonight's standing instructions are kept.
    fn write_expedition(&mut self, planned: Vec<Order>, goal: Cell, selected: &[CommandId]) {
        let Some(carrier) = planned.last().map(|order| order.command) else { return };
        let escorts = selected.iter().filter(|&&id| id != carrier).map(|&id| Order::new(id, Verb::Escort(carrier)));
        let keeping = |Order { command, verb, passage, .. }| match self.draft.order_for(command) {
            Some(tonight) => Order { verb, passage, piquets: None, inside: None, from: None, ..tonight.clone() },
            None => Order { passage, ..Order::new(command, verb) },
        };
        let mut orders: Vec<Order> = self.by_corps(planned).into_iter().chain(escorts).map(keeping).collect();
        self.prepare_for_the_city(goal, &mut orders);
        self.write(orders);
    }

    /// A headquarters whose whole field force is to board with it has one order for all, so that they follow its changes.
    fn by_corps(&self, mut orders: Vec<Order>) -> Vec<Order> {
        let mut leaders: Vec<CommandId> =
            orders.iter().filter(|order| order.passage.is_some()).map(|order| order.command).collect();
        leaders.sort_by_key(|&id| self.view.upward(id).count());
        for leader in leaders {
            let under = self.view.field_force_under(leader);
            let is_under = |order: &Order| under.contains(&order.command) && order.passage.is_some();
            if under.is_empty() || orders.iter().filter(|order| is_under(order)).count() < under.len() {
                continue;
            }
            let march = orders.extract_if(.., |order| is_under(order)).filter_map(|order| order.trek().cloned()).last();
            if let Some(order) = orders.iter_mut().find(|order| order.command == leader) {
                match order.trek().cloned().or(march) {
                    Some(trek) => order.verb = Verb::Trek(Trek { all: true, ..trek }),
                    None => order.passage.iter_mut().for_each(|passage| passage.all = true),
                }
            }
        }
        orders
    }

    /// Tonight's calls of some ships, or the rest of the voyage that they are on.
    pub(super) fn voyage_of(&self, ships: CommandId) -> Voyage {
        self.status(ships).and_then(|status| status.order.voyage().cloned()).unwrap_or_default()
    }

    pub(super) fn amend_voyage(&mut self, change: impl Fn(&Self, &Command, &mut Voyage)) {
        let amended = |id: CommandId| {
            let (ships, status, mut voyage) = (self.command(id)?, self.status(id)?, self.voyage_of(id));
            change(self, ships, &mut voyage);
            let is_nothing = voyage == Voyage::default()
                && (ships.position.in_garrison || !self.view.is_friendly_port(ships.cell()));
            let idle =
                if status.stage == Stage::Unsent && !ships.orders.travels() { Verb::Instruct } else { Verb::Hold };
            Some(Order { verb: if is_nothing { idle } else { Verb::Sail(voyage) }, ..status.order.clone() })
        };
        self.write(self.selected_ships().into_iter().filter_map(amended).collect());
    }

    /// After the calls that they have if it `carries_on`. Warships sent to an enemy's port blockade it.
    pub(super) fn sail_to(&mut self, goal: Cell, way: Option<Way>, carries_on: bool) {
        self.amend_voyage(|desk, ships, voyage| {
            if !carries_on {
                *voyage = Voyage::default();
            }
            let from = voyage.goal(ships.cell());
            let steps = || steps_along(from, &desk.view.best_course(ships, from, goal)?);
            let course = match way {
                Some(Way::Straight) => Course::Straight(goal),
                Some(Way::Steps) => steps().map_or(Course::Best(goal), Course::Steps),
                _ => Course::Best(goal),
            };
            voyage.calls.extend((from != goal).then_some(Call::Sail(course)));
        });
        let map = &self.view.theatre.map;
        let is_hostile_port = map.city_at(goal).is_some_and(|city| map[city].port && self.view.is_hostile(city));
        let blockade = |id: CommandId| {
            let is_armed = self.view.is_armed(id);
            let order = self
                .draft
                .order_for(id)
                .filter(|_| is_armed && self.foreseen::<CityOrder>(id) == CityOrder::StayReady)?;
            Some(order.clone().with(Some(Choice::Own(CityOrder::Blockade))))
        };
        if is_hostile_port && self.refusal.is_none() {
            let orders = self.selected_ships().into_iter().filter_map(blockade).collect();
            self.rewrite(orders);
        }
        self.way = None;
    }

    /// Steps through these hexes, after the calls that the ships have if it `carries_on`.
    pub(super) fn steer_through(&mut self, through: &[Cell], carries_on: bool) {
        self.amend_voyage(|_, ships, voyage| {
            if !carries_on {
                *voyage = Voyage::default();
            }
            add_steps(voyage, steps_through(voyage.goal(ships.cell()), through));
        });
    }
}

pub fn add_steps(voyage: &mut Voyage, steps: Vec<Step>) {
    match voyage.calls.last_mut() {
        Some(Call::Sail(Course::Steps(so_far))) => so_far.extend(steps),
        _ if steps.is_empty() => {}
        _ => voyage.calls.push(Call::Sail(Course::Steps(steps))),
    }
}
