//! Routes that keep clear of the enemy, and how long an order takes to reach a command (R8).

use std::collections::BTreeMap;

use crate::game::View;
use crate::map::{Cell, Exit, RouteBooks, RouteTree, TownId};
use crate::model::{Command, CommandId, CommandKind, Day, Letter};

/// The days that a courier takes to a command that no open road leads to.
const CUT_OFF: usize = 3;

pub struct Roads<'a> {
    pub view: &'a View,
    /// By town, whether the enemy is there.
    held: &'a [bool],
    routes: RouteBooks<'a>,
    on_the_way: BTreeMap<CommandId, &'a Letter>,
    /// Where those letters have got to.
    couriers: BTreeMap<CommandId, Cell>,
    /// None where orders need no courier.
    rides: Option<RouteTree>,
}

impl<'a> Roads<'a> {
    pub fn new(view: &'a View, held: &'a [bool]) -> Self {
        let (theatre, on_the_way) = (&view.theatre, view.orders_on_the_way());
        let is_clear = |town: TownId| !held[town.index()];
        let seat = view.seat().and_then(|cell| theatre.setting_out_from(CommandKind::Headquarters, cell));
        let rides = seat.filter(|_| theatre.rules.couriers).map(|seat| RouteTree::new(&theatre.map, [seat], is_clear));
        let is_latest =
            |letter: &Letter| on_the_way.get(&letter.order.command).is_some_and(|&latest| std::ptr::eq(latest, letter));
        let riding = view.post.couriers.iter().filter(|courier| is_latest(&courier.letter));
        let couriers = riding.map(|courier| (courier.letter.order.command, courier.at)).collect();
        Self { view, held, routes: RouteBooks::new(&theatre.map, is_clear), on_the_way, couriers, rides }
    }

    pub fn is_clear(&self, town: TownId) -> bool {
        !self.held[town.index()]
    }

    /// Round the enemy if there is a way.
    pub fn route(&self, from: TownId, to: TownId) -> Option<Vec<Exit>> {
        self.routes.route(from, to)
    }

    /// The days that pass before an order written tonight holds in a town.
    pub fn courier_days(&self, town: TownId) -> usize {
        let ride = |legs| self.view.theatre.rules.courier_days(legs);
        self.rides.as_ref().map_or(0, |rides| rides.legs_to(town).map_or(CUT_OFF, ride))
    }

    /// The latest order to move that the command has yet to hear of.
    pub fn letter_for(&self, command: &Command) -> Option<&'a Letter> {
        self.on_the_way.get(&command.id()).copied()
    }

    /// The days before that letter is in a town.
    pub fn letter_days(&self, command: &Command, town: TownId) -> usize {
        let theatre = &self.view.theatre;
        let route = |&at: &Cell| self.routes.any.route(town, theatre.map.town_at(at)?);
        let days = |at| route(at).map_or(1, |route| theatre.rules.courier_days(route.len()).max(1));
        self.couriers.get(&command.id()).map_or(0, days)
    }
}

/// The first day on which a command in any hex, on a road or not, can be counted on to obey tonight's order.
pub fn obeyed_from(view: &View, cell: Cell) -> Day {
    let (theatre, hexes) = (&view.theatre, view.seat().map_or(0, |seat| seat.distance(cell)));
    // Roads wind.
    let legs = (hexes * 5 / 4).div_ceil(theatre.hexes_per_leg);
    view.today.plus(1 + if theatre.rules.couriers { theatre.rules.courier_days(legs as usize) as u32 } else { 0 })
}

/// What a goal is worth at so many days' distance. Time counts twice over, since a far goal is also an uncertain one.
pub fn reward(worth: u64, days: u32) -> u64 {
    worth * 10_000 / u64::from(days + 10).pow(2)
}
