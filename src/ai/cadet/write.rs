//! Turns postings into orders.

use std::collections::BTreeMap;

use super::allot::{Posting, men};
use super::missions::Situation;
use crate::game::{View, itinerary};
use crate::map::TownId;
use crate::model::{ChainOfCommand, Choice, Command, CommandId, CommandKind, Letter, March, Order, Stance, Verb};

struct Writer<'a> {
    situation: &'a Situation<'a>,
    view: &'a View,
    on_the_way: BTreeMap<CommandId, &'a Letter>,
    /// Where each division is to go next.
    goals: BTreeMap<CommandId, TownId>,
}

pub fn orders<'a>(situation: &'a Situation<'a>, postings: &[Posting]) -> Vec<Order> {
    let view = situation.view;
    let mut writer = Writer { situation, view, on_the_way: view.orders_on_the_way(), goals: BTreeMap::new() };
    postings.iter().for_each(|posting| writer.set_goals(posting));
    view.commands.iter().map(|command| writer.order(command)).filter(|order| !order.is_blank()).collect()
}

impl Writer<'_> {
    /// Against a held town the divisions gather a leg short, and go in together once there are enough.
    fn set_goals(&mut self, posting: &Posting) {
        let (view, map) = (self.view, &self.view.theatre.map);
        let route = |division: &Command| {
            let from = view.setting_out_from(division)?;
            Some((from, map.route_preferring(from, posting.town, |town| !view.enemy_in(town))?))
        };
        let routes: Vec<_> =
            posting.divisions.iter().filter_map(|&division| Some((division, route(division)?))).collect();
        let at_hand: Vec<&Command> =
            routes.iter().filter(|(_, (_, route))| route.len() <= 1).map(|(division, _)| *division).collect();
        let joined = routes.iter().any(|(_, (_, route))| route.is_empty());
        let go_in = joined || men(&at_hand) >= self.situation.needed_against(posting.town);
        for (division, (from, route)) in routes {
            let short_of_it = route.iter().rev().nth(1).map_or(from, |exit| exit.to);
            self.goals.insert(division.id(), if go_in { posting.town } else { short_of_it });
        }
    }

    fn order(&self, command: &Command) -> Order {
        let view = self.view;
        let mut order = Order::new(command.id(), self.verb(command).unwrap_or(Verb::Instruct));
        if command.condition.routed() {
            return order;
        }
        // On Defend, the odds turn a strong force to the attack and let a weak one give way.
        if command.chain.superior.is_none() && command.orders.stance.value == Choice::Inherit {
            order.stance = Some(Choice::Own(Stance::Defend));
        }
        if !command.kind().is_division() {
            order.centre = self.better_centre(command);
        }
        let stays = order.verb == Verb::Hold || (!order.moves() && self.heading(command).is_none());
        if command.kind() == CommandKind::Cavalry && stays && !view.is_pinned(command) && !command.condition.fatigued {
            let exits = view.town_of(command).map_or(&[][..], |town| view.theatre.map.exits(town));
            let facing = exits
                .iter()
                .map(|exit| exit.to)
                .filter(|&town| view.enemy_in(town))
                .max_by_key(|&town| self.situation.enemy_in(town));
            if facing.is_some() && facing != command.orders.piquets && !self.on_the_way.contains_key(&command.id()) {
                (order.verb, order.piquets) = (Verb::Hold, facing);
            }
        }
        order
    }

    /// None if the orders it has will do.
    fn verb(&self, command: &Command) -> Option<Verb> {
        let (view, here) = (self.view, self.view.setting_out_from(command)?);
        if view.is_pinned(command) {
            return None;
        }
        let (goal, speed) = match command.kind() {
            _ if command.condition.routed() => (self.shelter(here)?, None),
            CommandKind::Headquarters => self.follow_troops(command).map(|(goal, speed)| (goal, Some(speed)))?,
            _ => (*self.goals.get(&command.id())?, None),
        };
        let heading = self.heading(command);
        if view.town_of(command) == Some(goal) {
            return heading.map(|_| Verb::Hold);
        }
        let march = March { speed, direct: view.enemy_in(goal), ..itinerary(view, command, goal, &[]) };
        let same = heading.is_some_and(|old| old.speed == speed && (old.goal() == goal || old.to == march.to));
        (!same).then_some(Verb::March(march))
    }

    /// The march it was last told to make, whether or not it has heard yet.
    fn heading<'a>(&'a self, command: &'a Command) -> Option<&'a March> {
        self.on_the_way.get(&command.id()).map_or(command.orders.march(), |letter| letter.order.march())
    }

    fn shelter(&self, here: TownId) -> Option<TownId> {
        let mut near = self.view.theatre.map.towns_within(here, self.view.theatre.rules.reach()).map(|(town, _)| town);
        near.find(|&town| self.view.is_friendly(town) && self.situation.threat_to(town) == 0)
    }

    /// A headquarters marches with the largest body of its divisions, or rides to catch it up.
    fn follow_troops(&self, headquarters: &Command) -> Option<(TownId, u8)> {
        let mut bodies = BTreeMap::<(TownId, TownId), u32>::new();
        for division in self.view.everything_under(headquarters.id()).into_iter().filter_map(|id| self.view.command(id))
        {
            if let Some(body) = self.view.setting_out_from(division).zip(self.goals.get(&division.id()).copied()) {
                let men = bodies.entry(body).or_default();
                *men = men.saturating_add(division.troops.men());
            }
        }
        let ((at, goal), _) = bodies.into_iter().max_by_key(|&(_, men)| men)?;
        let with_them = self.view.town_of(headquarters) == Some(at);
        Some(if with_them { (goal, 1) } else { (at, self.view.theatre.rules.headquarters_top_speed.get()) })
    }

    /// A friendly town behind the corps, if its centre is lost or has been left far behind.
    fn better_centre(&self, headquarters: &Command) -> Option<TownId> {
        let (view, here) = (self.view, self.view.setting_out_from(headquarters)?);
        let (map, longest) = (&view.theatre.map, usize::from(view.theatre.rules.longest_line));
        let centre = view.centre(headquarters.id())?;
        if view.is_friendly(centre) && map.is_within(here, centre, longest.saturating_sub(1)) {
            return None;
        }
        let mut near = map.towns_within(here, longest).map(|(town, _)| town);
        near.find(|&town| town != centre && view.is_friendly(town) && !view.enemy_in(town))
    }
}
