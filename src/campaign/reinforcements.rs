//! Commands that join the campaign on a later day, after that day's marches.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::casualties::Casualties;
use super::forces::{Hierarchy, Movement, Writer};
use super::garrison::has_room;
use super::state::{Log, Owners, Standings};
use crate::map::Cell;
use crate::model::{ChainOfCommand, Command, CommandId, CommandKind, Day, Fate, News, Order};
use crate::scenario::Setup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reinforcement {
    pub day: Day,
    /// With its superior named, but not yet its subordinates.
    pub command: Command,
    /// Its starting order, and that order's place among the day's.
    pub order: Option<(usize, Order)>,
}

impl Reinforcement {
    /// Whether it is a regiment on a strategic move to this hex (M5).
    pub fn is_sent_to(&self, cell: Cell) -> bool {
        self.command.kind() == CommandKind::Scout && self.command.cell() == cell
    }
}

#[derive(Resource)]
pub struct Expected {
    pub coming: Vec<Reinforcement>,
}

/// The scenario's orders for the commands that have just come on the map.
#[derive(Resource, Default)]
pub struct FirstOrders {
    pub orders: Vec<Order>,
}

/// The commands that are there from the start, and the rest.
pub fn hold_back(setup: &Setup) -> (Vec<Command>, Vec<Reinforcement>) {
    let day_of = |id: CommandId| {
        setup.arrivals.binary_search_by_key(&id, |arrival| arrival.0).ok().map(|at| setup.arrivals[at].1)
    };
    let (mut present, mut later) = (Vec::new(), Vec::new());
    for mut command in setup.commands.iter().cloned() {
        command.chain.subordinates.retain(|&id| day_of(id).is_none());
        let Some(day) = day_of(command.id()) else {
            present.push(command);
            continue;
        };
        let order = setup.starting_orders.iter().enumerate().find(|(_, order)| order.command == command.id());
        later.push(Reinforcement { day, order: order.map(|(place, order)| (place, order.clone())), command });
    }
    later.sort_by_key(|coming| coming.day);
    (present, later)
}

/// M5: a regiment sent to a city that has fallen is lost on the day it would have come.
pub fn lose_the_misdirected(mut casualties: Casualties, mut expected: ResMut<Expected>, owners: Res<Owners>) {
    let (theatre, today) = (casualties.forces.theatre(), casualties.log.today());
    let is_lost = |coming: &mut Reinforcement| {
        let (side, cell) = (coming.command.identity.side, coming.command.cell());
        let fallen = theatre.map.town_at(cell).is_some_and(|city| !theatre.is_friend(side, owners.of(city)));
        coming.is_sent_to(cell) && (coming.day <= today && fallen || casualties.is_out(side))
    };
    for Reinforcement { command, .. } in expected.coming.extract_if(.., is_lost).collect::<Vec<_>>() {
        let (identity, men) = (command.identity, command.troops.men());
        casualties.record(identity, men, identity.side.into());
        casualties.log.news(identity, command.cell(), News::Lost { fate: Fate::TakenWithCity, men });
    }
}

pub fn arrive(mut forces: Writer<Hierarchy>, mut expected: ResMut<Expected>, standings: Res<Standings>, log: Log) {
    expected.coming.retain(|coming| !standings.sides[coming.command.identity.side.index()].out);
    for coming in expected.coming.iter().take_while(|coming| coming.day <= log.today()) {
        let mut command = coming.command.clone();
        command.position.since = log.today();
        command.today.moved = true;
        command.today.spent = true;
        // It takes its place once its superior, who may come with it, is in the world.
        command.chain.superior = None;
        forces.add(command);
    }
}

/// Each newcomer takes its place in the chain of command; if its superior has been lost, under the side's commander.
pub fn report_for_duty(
    mut forces: Writer<(Movement, Hierarchy)>,
    mut expected: ResMut<Expected>,
    mut first: ResMut<FirstOrders>,
    standings: Res<Standings>,
    mut log: Log,
) {
    let come = expected.coming.partition_point(|coming| coming.day <= log.today());
    let mut orders = Vec::new();
    for Reinforcement { command, order, .. } in expected.coming.drain(..come) {
        let leads =
            |&id: &CommandId| forces.find(id).is_some_and(|unit| unit.identity.kind.can_command(command.kind()));
        let commander = standings.sides[command.identity.side.index()].commander;
        let superior = command.chain.superior.and_then(|named| Some(named).filter(leads).or(commander.filter(leads)));
        forces.reassign(command.id(), superior);
        // The garrison may have filled up while a regiment was on its way.
        let is_inside = command.position.in_garrison && !command.is_afloat();
        if forces.town_of(command.id()).is_some_and(|city| is_inside && !has_room(&forces, city, 0)) {
            forces.set_in_garrison(command.id(), false);
        }
        // A commander with a task takes it in hand, whatever it was first told.
        orders.extend(order.filter(|_| forces.in_the_hands_of(command.id()).is_none()));
        log.news(command.identity, command.cell(), News::Arrived);
    }
    orders.sort_by_key(|order| order.0);
    first.orders = orders.into_iter().map(|order| order.1).collect();
}
