//! A division as the general reckons with it: its power, and where and when a new order would find it.

use std::collections::BTreeMap;

use super::super::intelligence::{Intelligence, fighting_power};
use crate::game::View;
use crate::map::{RouteTree, TownId};
use crate::model::{Command, CommandId, CommandKind, Letter, March};

/// What is left of a routed division's power. It can still walk into an empty town.
const ROUTED: f64 = 0.02;

/// The days that a courier takes to a command that no open road leads to.
const CUT_OFF: usize = 3;

pub struct Unit<'a> {
    pub command: &'a Command,
    pub men: f64,
    pub power: f64,
    pub pace: usize,
    pub pinned: bool,
    pub can_force: bool,
    /// Where it stands tonight.
    pub now: TownId,
    /// Shared by all in that town, and counted from 0.
    pub stack: usize,
    /// Where a courier sent tonight will find it, since it keeps to its old orders until then.
    pub here: TownId,
    pub courier_days: usize,
    /// The march that it was last told to make, whether or not it has heard yet.
    pub heading: Option<&'a March>,
    /// Where it ends up if it is left alone, and the days before it sets out.
    pub bound_for: TownId,
    pub waits: usize,
}

/// The orders that are on their way, and how long tonight's would take.
pub struct Couriers<'a> {
    view: &'a View,
    on_the_way: BTreeMap<CommandId, &'a Letter>,
    /// None where orders need no courier.
    rides: Option<RouteTree>,
}

impl<'a> Couriers<'a> {
    pub fn new(view: &'a View, intelligence: &Intelligence) -> Self {
        let seat = view.seat().and_then(|cell| view.theatre.setting_out_from(CommandKind::Headquarters, cell));
        let rides = seat
            .filter(|_| view.theatre.rules.couriers)
            .map(|seat| RouteTree::new(&view.theatre.map, [seat], |town| !intelligence.certain[town.index()]));
        Self { view, on_the_way: view.orders_on_the_way(), rides }
    }

    /// Divisions, or headquarters, which have no men.
    pub fn muster(&self, intelligence: &Intelligence, is_wanted: fn(CommandKind) -> bool) -> Vec<Unit<'a>> {
        let mut stacks = BTreeMap::new();
        let commands = self.view.commands.iter().filter(|command| is_wanted(command.kind()));
        let stacked = |unit: Unit<'a>| {
            let next = stacks.len();
            Unit { stack: *stacks.entry(unit.now).or_insert(next), ..unit }
        };
        commands.filter_map(|command| self.reckon(intelligence, command)).map(stacked).collect()
    }

    fn reckon(&self, intelligence: &Intelligence, command: &'a Command) -> Option<Unit<'a>> {
        let (view, rules, map) = (self.view, &self.view.theatre.rules, &self.view.theatre.map);
        let (now, pinned) = (view.setting_out_from(command)?, view.is_pinned(command));
        let ride = |legs: usize| rules.courier_days(legs);
        let courier_days = self.rides.as_ref().map_or(0, |rides| rides.legs_to(now).map_or(CUT_OFF, ride));
        let letter = self.on_the_way.get(&command.id());
        let heading = letter.map_or(command.orders.march(), |letter| letter.order.march());
        let pace = rules.pace(command.kind(), &command.troops, heading.and_then(|march| march.speed));
        let courier = view
            .post
            .couriers
            .iter()
            .find(|courier| letter.is_some_and(|&letter| std::ptr::eq(letter, &courier.letter)));
        let riding = courier
            .map_or(0, |courier| map.town_at(courier.at).and_then(|at| map.legs_apart(at, now)).map_or(1, ride).max(1));
        let postdated = letter.and_then(|letter| letter.order.from).map_or(0, |day| day.since(view.today.next()));
        let rests = command.condition.rests_on == Some(view.today.next());
        let waits = (postdated as usize).max(riding).max(rests.into());
        let is_clear = |town: TownId| !intelligence.certain[town.index()];
        let marching = heading.filter(|_| !pinned && courier_days > waits);
        let route = marching.and_then(|march| map.route_preferring(now, march.next_stop(), is_clear));
        let can_force = !command.condition.fatigued;
        let stride = pace + usize::from(can_force && heading.is_some_and(|march| march.forced));
        let passed = route.iter().flatten().take_while(|exit| is_clear(exit.to));
        let here = passed.take(stride * courier_days.saturating_sub(waits)).last().map_or(now, |exit| exit.to);
        let follow_on = view.post.follow_ons.get(&command.id()).and_then(|later| later.order.march());
        Some(Unit {
            command,
            men: command.troops.men().into(),
            power: power(view, command),
            pace,
            pinned,
            can_force,
            now,
            stack: 0,
            here,
            courier_days: courier_days.max(rests.into()),
            heading,
            bound_for: follow_on.or(heading).filter(|_| !pinned).map_or(now, March::goal),
            waits,
        })
    }
}

impl Unit<'_> {
    pub fn id(&self) -> CommandId {
        self.command.id()
    }

    pub fn is_cavalry(&self) -> bool {
        self.command.kind() == CommandKind::Cavalry
    }
}

/// As it is led, and as fit as it is.
fn power(view: &View, division: &Command) -> f64 {
    let (rules, condition) = (&view.theatre.rules, &division.condition);

    let fitness = match (condition.routed(), condition.fatigued) {
        (true, _) => ROUTED,
        (false, true) => f64::from(rules.fatigued_power) / 100.0,
        (false, false) => 1.0,
    };
    fighting_power(view, division) * fitness * f64::from(view.leadership(division)) / 100.0
}
