//! Sending ships somewhere, and troops by sea in one gesture.

use std::collections::BTreeSet;

use super::city_orders::prepare_for_the_city;
use super::instructions::foreseen;
use super::sending::{Routing, course, steps_through};
use super::status::OrderStage;
use super::{OrderBook, Selection};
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

pub fn choose_carrier(book: &mut OrderBook, selection: &mut Selection, ships: CommandId) {
    let beaches = book.view.command(ships).map(|ships| beaches(&book.view, ships)).unwrap_or_default();
    selection.carrier = Some(Carrier { ships, beaches });
}

/// The selected land commands, each headquarters with the field force under it unless it goes `alone`.
pub fn selected_troops(book: &OrderBook, selection: &Selection, alone: bool) -> Vec<CommandId> {
    let view = &book.view;
    let on_land = || selection.commands(book).filter(|command| !command.kind().is_naval());
    let is_selected = |&id: &CommandId| selection.ids.contains(&id) && !view.theatre.army_list.is_naval(id);
    let takes_its_corps = |leader: &&Command| !alone && !view.everything_under(leader.id()).iter().any(is_selected);
    let under = on_land().filter(takes_its_corps).flat_map(|command| {
        let is_with_it = move |id: &CommandId| {
            let Some(other) = view.command(*id) else { return false };
            match command.position.aboard {
                Some(_) => other.position.aboard.is_some() && other.cell() == command.cell(),
                None => !other.is_afloat() && can_walk(book, other, command.cell()),
            }
        };
        view.field_force_under(command.id()).into_iter().filter(is_with_it)
    });
    on_land().map(Command::id).chain(under).collect::<BTreeSet<_>>().into_iter().collect()
}

fn can_walk(book: &OrderBook, troops: &Command, goal: Cell) -> bool {
    book.view.best_way(troops.going(book.view.rules()), troops.cell(), goal).is_some()
}

/// The ships that a command is, is aboard, or is to board.
pub fn ships_of(book: &OrderBook, command: &Command) -> Option<CommandId> {
    let booked = || Some(book.status(command.id())?.order.passage.as_ref()?.ships);
    command.kind().is_naval().then_some(command.id()).or(command.position.aboard).or_else(booked)
}

/// Fleets and armadas that could carry troops, the likeliest first.
pub fn carriers_for<'a>(book: &'a OrderBook, troops: &Command) -> Vec<&'a Command> {
    let has_holds = |ships: &&Command| ships.kind().is_naval() && holds(&book.view, ships).0 > 0;
    let mut all: Vec<&Command> = book.view.commands.iter().filter(has_holds).collect();
    let is_busy = |id| {
        book.status(id).is_some_and(|status| status.order.voyage().is_some()) && ships_of(book, troops) != Some(id)
    };
    all.sort_by_key(|ships| {
        (is_busy(ships.id()), book.view.flag_over(ships.id()).is_some(), ships.cell().distance(troops.cell()))
    });
    all
}

/// Returns whether the gesture was one for the sea. With `alone`, ships only sail and a headquarters takes nobody.
pub fn send_by_sea(
    book: &mut OrderBook,
    selection: &mut Selection,
    goal: Cell,
    alone: bool,
    way: Option<Routing>,
) -> bool {
    let (troops, ships) = (selected_troops(book, selection, alone), selected_ships(book, selection));
    let first = troops.first().and_then(|&id| book.view.command(id));
    let chosen = selection.carrier.as_ref().map(|carrier| carrier.ships).or(ships.first().copied());
    let on_land = book.view.theatre.map.is_land(goal);
    let passengers = |ships| book.view.all_aboard(ships).into_iter().map(|passenger| passenger.0).collect::<Vec<_>>();
    let attempts: Vec<(Vec<CommandId>, CommandId)> = match (first, chosen) {
        (Some(_), Some(ships)) => vec![(troops, ships)],
        (Some(first), None) if let Some(ships) = first.position.aboard => {
            // Troops whose landing is settled are told only where to go from the beach.
            if book.forecast.crossing(&book.view, ships).lands.is_some() {
                return false;
            }
            vec![(troops, ships)]
        }
        (Some(first), None) if on_land && !can_walk(book, first, goal) => {
            carriers_for(book, first).iter().map(|ships| (troops.clone(), ships.id())).collect()
        }
        (None, Some(carrier))
            if on_land && !alone && way.is_none() && ships.len() == 1 && !passengers(carrier).is_empty() =>
        {
            vec![(passengers(carrier), carrier)]
        }
        (None, Some(_)) => {
            sail_to(book, selection, goal, way, false);
            return true;
        }
        _ => Vec::new(),
    };
    let mut plans = attempts.iter().map(|(troops, ships)| expedition(&book.view, troops, *ships, goal));
    let Some(likeliest) = plans.next() else { return false };
    let can_march = |troops: &Command| !troops.is_afloat() && on_land && can_walk(book, troops, goal);
    match likeliest.or_else(|why| plans.find(Result::is_ok).unwrap_or(Err(why))) {
        // Ships that were only selected with a whole port do not keep its troops from marching inland.
        Err(_) if selection.carrier.is_none() && first.is_some_and(can_march) => {
            selection.ids.retain(|&id| !book.view.theatre.army_list.is_naval(id));
            return false;
        }
        Ok(orders) => write_expedition(book, orders, goal, &ships),
        Err(NoExpedition::NobodyToSend) if first.is_some_and(Command::is_afloat) => {
            book.refusal = Some("These troops are aboard other ships, and must land first.".into());
        }
        Err(why) => book.refusal = Some(why.to_string()),
    }
    true
}

/// Those selected whose armada is not.
fn selected_ships(book: &OrderBook, selection: &Selection) -> Vec<CommandId> {
    let is_selected = |id| selection.ids.contains(&id) && book.view.theatre.army_list.is_naval(id);
    let has_its_flag = |ships: &Command| ships.chain.superior.is_some_and(is_selected);
    let mut ships: Vec<&Command> =
        selection.commands(book).filter(|ships| ships.kind().is_naval() && !has_its_flag(ships)).collect();
    ships.sort_by_key(|ships| std::cmp::Reverse(holds(&book.view, ships).0));
    ships.into_iter().map(Command::id).collect()
}

/// Any other `selected` ships go as the escort. Tonight's standing instructions are kept.
fn write_expedition(book: &mut OrderBook, planned: Vec<Order>, goal: Cell, selected: &[CommandId]) {
    let Some(carrier) = planned.last().map(|order| order.command) else { return };
    let escorts = selected.iter().filter(|&&id| id != carrier).map(|&id| Order::new(id, Verb::Escort(carrier)));
    let keeping = |Order { command, verb, passage, .. }| match book.draft.order_for(command) {
        Some(tonight) => Order { verb, passage, piquets: None, inside: None, from: None, ..tonight.clone() },
        None => Order { passage, ..Order::new(command, verb) },
    };
    let mut orders: Vec<Order> = by_corps(book, planned).into_iter().chain(escorts).map(keeping).collect();
    prepare_for_the_city(book, goal, &mut orders);
    book.write(orders);
}

/// A headquarters whose whole field force is to board with it has one order for all, so that they follow its changes.
fn by_corps(book: &OrderBook, mut orders: Vec<Order>) -> Vec<Order> {
    let mut leaders: Vec<CommandId> =
        orders.iter().filter(|order| order.passage.is_some()).map(|order| order.command).collect();
    leaders.sort_by_key(|&id| book.view.upward(id).count());
    for leader in leaders {
        let under = book.view.field_force_under(leader);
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
pub fn voyage_of(book: &OrderBook, ships: CommandId) -> Voyage {
    book.status(ships).and_then(|status| status.order.voyage().cloned()).unwrap_or_default()
}

pub fn amended_voyages(book: &OrderBook, selection: &Selection, change: impl Fn(&Command, &mut Voyage)) -> Vec<Order> {
    let amended = |id: CommandId| {
        let (ships, status, mut voyage) = (book.command(id)?, book.status(id)?, voyage_of(book, id));
        change(ships, &mut voyage);
        let is_nothing =
            voyage == Voyage::default() && (ships.position.in_garrison || !book.view.is_friendly_port(ships.cell()));
        let idle =
            if status.stage == OrderStage::Unsent && !ships.orders.travels() { Verb::Instruct } else { Verb::Hold };
        Some(Order { verb: if is_nothing { idle } else { Verb::Sail(voyage) }, ..status.order.clone() })
    };
    selected_ships(book, selection).into_iter().filter_map(amended).collect()
}

/// After the calls that they have if it `carries_on`. Warships sent to an enemy's port blockade it.
pub fn sail_to(book: &mut OrderBook, selection: &mut Selection, goal: Cell, way: Option<Routing>, carries_on: bool) {
    let orders = amended_voyages(book, selection, |ships, voyage| {
        if !carries_on {
            *voyage = Voyage::default();
        }
        let from = voyage.goal(ships.cell());
        let course = course(way, from, goal, || book.view.best_course(ships, from, goal));
        voyage.calls.extend((from != goal).then_some(Call::Sail(course)));
    });
    book.write(orders);
    let map = &book.view.theatre.map;
    let is_hostile_port = map.city_at(goal).is_some_and(|city| map[city].port && book.view.is_hostile(city));
    let blockade = |id: CommandId| {
        let is_armed = book.view.is_armed(id);
        let order =
            book.draft.order_for(id).filter(|_| is_armed && foreseen::<CityOrder>(book, id) == CityOrder::StayReady)?;
        Some(order.clone().with(Some(Choice::Own(CityOrder::Blockade))))
    };
    if is_hostile_port && book.refusal.is_none() {
        let orders = selected_ships(book, selection).into_iter().filter_map(blockade).collect();
        book.rewrite(orders);
    }
    selection.way = None;
}

/// Steps through these hexes, after the calls that the ships have if it `carries_on`.
pub fn steer_through(book: &mut OrderBook, selection: &mut Selection, through: &[Cell], carries_on: bool) {
    let orders = amended_voyages(book, selection, |ships, voyage| {
        if !carries_on {
            *voyage = Voyage::default();
        }
        add_steps(voyage, steps_through(voyage.goal(ships.cell()), through));
    });
    book.write(orders);
}

pub fn add_steps(voyage: &mut Voyage, steps: Vec<Step>) {
    match voyage.calls.last_mut() {
        Some(Call::Sail(Course::Steps(so_far))) => so_far.extend(steps),
        _ if steps.is_empty() => {}
        _ => voyage.calls.push(Call::Sail(Course::Steps(steps))),
    }
}
