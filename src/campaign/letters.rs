//! From a written order to the in-trays of the commands that it moves (W3, W4, R8).

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::characters::People;
use super::forces::{Status, Writer};
use super::reinforcements::FirstOrders;
use super::state::{AllIntelligence, Courier, FollowOn, Log, Post, Standings, TheatreRes};
use crate::map::{Cell, RouteTree};
use crate::model::{
    ChainOfCommand, Choice, Column, CommandId, CommandKind, CorpsTask, CourierNews, Identity, Letter, March, News,
    Order, Serial, SideId, Trek, Verb,
};

/// The commands that an order moves, the one it names first.
pub fn recipients(chain: &impl ChainOfCommand, order: &Order) -> Vec<CommandId> {
    let field_force = || chain.field_force_under(order.command);
    let under = match &order.verb {
        Verb::Column(_) => chain.divisions_directly_under(order.command),
        Verb::March(March { all: true, .. }) | Verb::Trek(Trek { all: true, .. }) => field_force(),
        Verb::Hold if order.passage.as_ref().is_some_and(|passage| passage.all) => field_force(),
        Verb::Task(CorpsTask { all: true, .. }) => {
            let is_headquarters = |id: &CommandId| chain.link(*id).is_some_and(|link| link.0.kind.is_headquarters());
            field_force().into_iter().filter(is_headquarters).collect()
        }
        Verb::Sail(_) | Verb::Escort(_) => {
            let ships = chain.ships_under(order.command);
            ships.iter().flat_map(|&id| [vec![id], chain.ships_under(id)].concat()).collect()
        }
        _ => Vec::new(),
    };
    [vec![order.command], under].concat()
}

#[derive(SystemParam)]
pub struct Dispatcher<'w, 's> {
    theatre: Res<'w, TheatreRes>,
    forces: Writer<'w, 's, Status>,
    people: People<'w, 's>,
    post: ResMut<'w, Post>,
    intelligence: Res<'w, AllIntelligence>,
    standings: Res<'w, Standings>,
    log: Log<'w>,
}

pub fn send(In((side, orders)): In<(SideId, Vec<Order>)>, mut dispatcher: Dispatcher) {
    send_all(&mut dispatcher, side, &orders);
}

/// Orders that a scenario gives were received before the command came on the map, and need no courier.
pub fn hand_over_first_orders(mut first: ResMut<FirstOrders>, mut dispatcher: Dispatcher) {
    let orders = std::mem::take(&mut first.orders);
    for side in dispatcher.theatre.side_ids().filter(|_| !orders.is_empty()) {
        let is_own = |order: &&Order| dispatcher.theatre.army_list.side_of(order.command) == side;
        let own: Vec<Order> = orders.iter().filter(is_own).cloned().collect();
        let already_riding = dispatcher.post.by_side[side.index()].couriers.len();
        send_all(&mut dispatcher, side, &own);
        for Courier { letter, .. } in dispatcher.post.by_side[side.index()].couriers.split_off(already_riding) {
            dispatcher.forces.get_mut(letter.order.command).orders.in_tray.push(letter);
        }
    }
}

fn send_all(dispatcher: &mut Dispatcher, side: SideId, orders: &[Order]) {
    let moving = orders.iter().enumerate().filter(|(_, order)| order.moves() && order.from.is_none());
    let last_word: BTreeMap<CommandId, usize> = moving.map(|(index, order)| (order.command, index)).collect();
    for (index, order) in orders.iter().enumerate() {
        if let Some(mission) = order.mission().filter(|_| dispatcher.people.find(order.command).is_some()) {
            // Characters need no couriers.
            dispatcher.people.get_mut(order.command).next.push((order.from.unwrap_or_default(), mission.clone()));
            continue;
        }
        if dispatcher.forces.holder_of(order.command).is_none() {
            let lost = Identity { id: order.command, side, kind: CommandKind::Headquarters };
            let at = dispatcher.origin(side).unwrap_or_default();
            dispatcher.log.news(lost, at, News::Courier(CourierNews::RecipientLost));
            continue;
        }
        // A division with a later order of its own tonight is left out, so that it is not made a column's lead.
        let mut recipients = recipients(&*dispatcher.forces, order);
        recipients.retain(|id| *id == order.command || last_word.get(id).is_none_or(|&later| later < index));
        if matches!(order.verb, Verb::Column(_)) {
            recipients.retain(|&id| id == order.command || dispatcher.forces.get(id).position.aboard.is_none());
        }
        dispatcher.dispatch(side, order, &recipients, None);
    }
}

/// Sends each follow-on order in time for its command to march on without a halt.
pub fn send_follow_ons(mut dispatcher: Dispatcher) {
    for side in dispatcher.theatre.side_ids() {
        let follow_ons = std::mem::take(&mut dispatcher.post.by_side[side.index()].follow_ons);
        if follow_ons.is_empty() {
            continue;
        }
        let map = &dispatcher.theatre.map;
        let commander =
            dispatcher.origin(side).and_then(|cell| map.town_at(cell)).filter(|_| dispatcher.theatre.rules.couriers);
        let rides = RouteTree::new(map, commander, |_| true);
        let in_the_post = latest_movement_orders(&dispatcher.post.by_side[side.index()].couriers);
        for (id, follow_on) in follow_ons {
            match dispatcher.is_due(&rides, id, &follow_on) {
                Some(true) => dispatcher.send_follow_on(side, follow_on, &in_the_post),
                Some(false) => drop(dispatcher.post.by_side[side.index()].follow_ons.insert(id, follow_on)),
                None => {}
            }
        }
    }
}

impl Dispatcher<'_, '_> {
    fn origin(&self, side: SideId) -> Option<Cell> {
        let standing = &self.standings.sides[side.index()];
        let chief =
            standing.chief.and_then(|id| self.people.find(id)).map(|chief| self.people.cell_of(&self.forces, chief.id));
        chief.or_else(|| Some(self.forces.find(standing.commander?)?.position.cell))
    }

    /// `continued` is the column that a follow-on order carries on.
    fn dispatch(&mut self, side: SideId, order: &Order, recipients: &[CommandId], continued: Option<Column>) {
        let (origin, bag) = (self.origin(side), &mut self.post.by_side[side.index()]);
        bag.last_serial.0 += 1;
        let serial = bag.last_serial;
        let (order, rest) = split_off_follow_on(order);
        if order.moves() {
            recipients.iter().for_each(|id| drop(bag.follow_ons.remove(id)));
        }
        // A later stage of a division's old march would take it out of its commander's hands.
        for &id in recipients.iter().filter(|_| order.task().is_some()) {
            if self.forces.get(id).orders.corps_task.is_none() {
                self.forces
                    .divisions_directly_under(id)
                    .iter()
                    .for_each(|division| drop(bag.follow_ons.remove(division)));
            }
        }
        if let Some((rest, march)) = rest.zip(order.march()) {
            bag.follow_ons.insert(order.command, FollowOn { after: serial, from: march.to, order: rest });
        }
        let column = match &order.verb {
            Verb::Column(march) => {
                let named = march.lead.filter(|lead| recipients.contains(lead));
                let lead = named.or_else(|| self.forces.default_lead(&recipients[1..]));
                let formed = lead.map(|lead| Column { headquarters: order.command, lead, formed_by: serial });
                continued.filter(|column| Some(column.lead) == lead).or(formed)
            }
            _ => None,
        };
        let holders: Vec<CommandId> = recipients.iter().filter_map(|&id| self.forces.holder_of(id)).collect();
        let known = self.intelligence.viewpoint(&self.forces, side);
        let from = holders.first().map(|&id| self.forces.cell_of(id));
        let against_enemy = from.is_some_and(|from| known.is_against_the_enemy(&order.verb, from));
        let going_of = |&id: &CommandId| self.forces.going(id);
        let going = holders.iter().filter(|_| order.trek().is_some() && holders.len() > 1).map(going_of).min();
        let attacking = against_enemy && order.instructions.stance.and_then(Choice::own).is_none();
        for (&id, holder) in recipients.iter().zip(holders) {
            // Subordinates share the movement, and get the standing instructions by inheritance.
            let shared = || {
                // An armada's fleets do not each make its voyage, but sail with it.
                let is_armada = |&above: &CommandId| self.forces.get(above).identity.kind == CommandKind::Armada;
                let armada = self.forces.get(holder).chain.superior.filter(is_armada);
                let verb = armada.map_or_else(|| order.verb.clone(), Verb::Escort);
                // A commander is bound only by what comes with his own task (K2).
                let instructions = if order.task().is_some() { order.instructions } else { Default::default() };
                let (from, inside, passage) = (order.from, order.inside, order.passage.clone());
                Order { from, inside, passage, instructions, ..Order::new(id, verb) }
            };
            let order = if id == order.command { order.clone() } else { shared() };
            let letter = Letter { order, serial, column, attacking, going };
            match origin.filter(|&origin| self.theatre.rules.couriers && origin != self.forces.cell_of(holder)) {
                Some(at) => bag.couriers.push(Courier { at, letter, held_up: false, met: Vec::new() }),
                None => self.forces.get_mut(holder).orders.in_tray.push(letter),
            }
        }
    }

    /// None once it can never be: the command is lost, has retreated, or has had another order.
    fn is_due(&self, rides: &RouteTree, id: CommandId, follow_on: &FollowOn) -> Option<bool> {
        let (unit, map, rules) = (self.forces.find(id)?, &self.theatre.map, &self.theatre.rules);
        if unit.orders.serial != follow_on.after {
            return (unit.orders.serial < follow_on.after).then_some(false);
        }
        let Some(march) = unit.orders.march() else {
            return (unit.position.cell == map[follow_on.from].cell).then_some(true);
        };
        let Some(here) = map.town_at(unit.position.cell).filter(|_| march.via.is_empty()) else { return Some(false) };
        let pace = rules.pace(unit.identity.kind, unit.troops, march.speed) + usize::from(march.forced);
        let ride = |town| rides.legs_to(town).unwrap_or(0);
        Some(map.is_within(here, march.to, rules.follow_on_distance(pace, ride(here), ride(march.to))))
    }

    fn send_follow_on(&mut self, side: SideId, follow_on: FollowOn, in_the_post: &BTreeMap<CommandId, Serial>) {
        let FollowOn { after, from, mut order } = follow_on;
        // It is not for a command that has been written another order since, wherever that has got to.
        let still_follows = |id: &CommandId| {
            let orders = self.forces.get(*id).orders;
            let in_tray = orders.in_tray.iter().filter(|letter| letter.order.moves()).map(|letter| letter.serial);
            in_tray.chain(in_the_post.get(id).copied()).fold(orders.serial, Serial::max) == after
        };
        let mut recipients = recipients(&*self.forces, &order);
        recipients.retain(still_follows);
        let unit = self.forces.get(order.command);
        let (identity, cell, column) = (*unit.identity, unit.position.cell, unit.orders.column);
        if let Some(march) = order.march_mut().filter(|_| recipients.first() == Some(&identity.id)) {
            march.via = vec![from];
            self.log.news(identity, cell, News::Courier(CourierNews::FollowOnSent(march.to)));
            self.dispatch(side, &order, &recipients, column);
        }
    }
}

/// For each command, the latest movement order that a courier carries to it.
fn latest_movement_orders(couriers: &[Courier]) -> BTreeMap<CommandId, Serial> {
    // Couriers are kept in the order they set out, so the last for a command is the latest.
    let letters = couriers.iter().map(|courier| &courier.letter).filter(|letter| letter.order.moves());
    letters.map(|letter| (letter.order.command, letter.serial)).collect()
}

/// The part of an order that goes now, and the part that the staff keeps back.
fn split_off_follow_on(order: &Order) -> (Order, Option<Order>) {
    let mut now = order.clone();
    let Some(march) = now.march_mut().filter(|march| !march.then.is_empty()) else { return (now, None) };
    let then = std::mem::take(&mut march.then);
    let onward = March { to: then[0], via: Vec::new(), then: then[1..].to_vec(), ..march.clone() };
    let verb = if matches!(order.verb, Verb::Column(_)) { Verb::Column(onward) } else { Verb::March(onward) };
    let later = Order {
        piquets: now.piquets.take(),
        inside: now.inside.take(),
        passage: now.passage.take(),
        ..Order::new(order.command, verb)
    };
    (now, Some(later.with(order.instructions.stance)))
}
