//! What the staff hands back: the orders, and the march table that explains them.

use std::collections::BTreeMap;

use super::staff::{Part, Staff};
use super::{Bottleneck, Brief};
use crate::campaign::View;
use crate::map::{RouteTree, TownId};
use crate::model::{Command, CommandId, Day, Order, Path, Verb};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// None for a command whose present orders serve. One that must wait for its day may have two: a halt and a march.
    pub orders: Vec<Order>,
    /// The day each enters the goal, which is today for one that is there and stays. One that never does is absent.
    pub arrivals: BTreeMap<CommandId, Day>,
    /// One for each command that is not left out, in listing order.
    pub rows: Vec<Row>,
    pub left_out: Vec<(CommandId, Omission)>,
    /// Days by which the last arrival misses the brief's date.
    pub days_late: u32,
    /// The brief says "together", and they do not all enter on one day.
    pub apart: bool,
    pub bottleneck: Option<Bottleneck>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub command: CommandId,
    pub orders: Vec<Order>,
    /// Days before its orders reach it.
    pub courier_days: u32,
    /// Each day on which it moves, under its old orders too.
    pub marches: Vec<DayMarch>,
    pub arrival: Option<Day>,
}

impl Row {
    pub fn forced_days(&self) -> usize {
        self.marches.iter().filter(|march| march.forced).count()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DayMarch {
    pub day: Day,
    pub path: Path,
    pub forced: bool,
}

/// Why the staff writes a command no orders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Omission {
    /// It is lost, yet to come, a character, or a regiment within a division.
    NotOnTheMap,
    Ships,
    Aboard,
    InContact,
    ShutIn,
    NoRoad,
    /// Every road passes a known enemy or a town to avoid.
    Barred,
    /// A headquarters or lone regiment that would enter the enemy's town before any division.
    Unescorted,
}

impl Omission {
    /// `joined` has the towns from which any road leads to the goal.
    pub fn of(
        view: &View,
        id: CommandId,
        brief: &Brief,
        joined: &RouteTree,
        has_a_way: impl Fn(TownId) -> bool,
    ) -> Option<Self> {
        let (Some(command), map) = (view.command(id), &view.theatre.map) else { return Some(Self::NotOnTheMap) };
        Some(match view.setting_out_from(command) {
            _ if command.kind().is_naval() => Self::Ships,
            _ if command.is_afloat() => Self::Aboard,
            _ if command.cell() == map[brief.goal].cell => return None,
            _ if view.is_pinned(command) && command.position.in_garrison => Self::ShutIn,
            _ if view.is_pinned(command) => Self::InContact,
            Some(town) if has_a_way(town) => return None,
            Some(town) if joined.legs_to(town).is_some() => Self::Barred,
            _ => Self::NoRoad,
        })
    }
}

impl Plan {
    pub fn new(staff: &Staff, scheme: &[Part], mut rows: Vec<Row>) -> Self {
        // An order that came as the battle began would only take the attack out of it (B1).
        for row in rows.iter_mut().filter(|row| row.meets_the_enemy(staff.view).is_some()) {
            let attacks = |command: &Command| {
                command.orders.attacking || command.orders.in_tray.iter().any(|letter| letter.attacking)
            };
            if staff.view.command(row.command).is_some_and(attacks) {
                row.orders.clear();
            }
        }
        let arrivals: BTreeMap<_, _> = rows.iter().filter_map(|row| Some((row.command, row.arrival?))).collect();
        let unescorted = staff.members.iter().zip(scheme).filter(|&(_, &part)| part == Part::LeftOut);
        let unescorted = unescorted.map(|(member, _)| (member.id, Omission::Unescorted));
        let entering = || arrivals.values().filter(|&&day| day > staff.view.today);
        Self {
            orders: rows.iter().flat_map(|row| row.orders.clone()).collect(),
            days_late: entering().max().zip(staff.brief.by).map_or(0, |(last, by)| last.since(by)),
            apart: staff.brief.together && entering().min() != entering().max(),
            left_out: staff.left_out.iter().copied().chain(unescorted).collect(),
            bottleneck: None,
            arrivals,
            rows,
        }
    }

    pub fn last_arrival(&self) -> Option<Day> {
        self.arrivals.values().copied().max()
    }

    /// Tonight's orders with the plan's in place of any that move its commands. Their standing instructions are kept.
    pub fn written_into(&self, other_orders: &[Order]) -> Vec<Order> {
        let planned = |id| self.rows.binary_search_by_key(&id, |row| row.command).is_ok();
        let mut others: Vec<Option<Order>> = superseded(other_orders, planned).into_iter().map(Some).collect();
        let mut instructions = BTreeMap::<CommandId, Vec<&mut Option<Order>>>::new();
        for other in &mut others {
            if let Some(plain) = other.as_ref().filter(|other| !other.moves() && other.from.is_none()) {
                instructions.entry(plain.command).or_default().push(other);
            }
        }
        let with_instructions = |order: &Order| {
            let its_own = instructions.get_mut(&order.command).filter(|_| order.from.is_none());
            let latest = its_own.and_then(|its_own| its_own.pop()?.take());
            latest.map_or_else(|| order.clone(), |kept| Order { verb: order.verb.clone(), ..kept })
        };
        let own: Vec<Order> = self.orders.iter().map(with_instructions).collect();
        others.into_iter().flatten().chain(own).collect()
    }
}

/// The orders without the movements of the commands that are `planned`, or what was to be done where those ended.
pub fn superseded(orders: &[Order], planned: impl Fn(CommandId) -> bool) -> Vec<Order> {
    let remains = |order: &Order| {
        if !order.moves() || !planned(order.command) {
            return Some(order.clone());
        }
        let (verb, errands) = (Verb::Instruct, Vec::new());
        let rest = Order { verb, errands, piquets: None, inside: None, passage: None, from: None, ..order.clone() };
        (!rest.is_blank()).then_some(rest)
    };
    orders.iter().filter_map(remains).collect()
}

impl Row {
    /// Where its marches end short of the goal, if that is against a known enemy.
    pub fn meets_the_enemy(&self, view: &View) -> Option<TownId> {
        let end = self.marches.last().filter(|_| self.arrival.is_none())?.path.stops.last()?;
        view.theatre.map.town_at(*end).filter(|&town| view.enemy_in(town))
    }
}
