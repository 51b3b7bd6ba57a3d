//! The city order that the staff writes for troops sent to a hostile city, so that a newcomer need only point.

use std::collections::BTreeSet;

use super::OrderBook;
use super::instructions::{foreseen, latest_told};
use super::writing::without_movement;
use crate::game::{check, recipients};
use crate::map::Cell;
use crate::model::{Choice, CityOrder, CommandId, Order, OutlookKind, Shipping};

/// The city orders that the staff writes unasked, and will replace. It never overrules another.
const STAFF_CHOICES: [CityOrder; 4] =
    [CityOrder::StayReady, CityOrder::AssaultWithCare, CityOrder::SiegeAndAssaultWithCare, CityOrder::Blockade];

/// An assault with care if the forecast makes that safe, otherwise a siege, or without guns a blockade.
pub fn prepare_for_the_city(book: &OrderBook, goal: Cell, orders: &mut Vec<Order>) {
    let (view, map, rules) = (&book.view, &book.view.theatre.map, &book.view.theatre.rules);
    let may_hold_out = |&city: &_| view.is_hostile(city) && map[city].city.is_some_and(|city| city.garrison > 0);
    let Some(city) = map.city_at(goal).filter(may_hold_out) else { return };
    let is_refused = |order: &Order| check(view, order).is_err();
    if !orders.iter().any(|order| is_left_to_the_staff(book, order)) || orders.iter().any(is_refused) {
        return;
    }
    let sent: Vec<CommandId> = orders.iter().flat_map(|order| recipients(view, order)).collect();
    let assault = with_city_order(book, orders, CityOrder::AssaultWithCare, map[city].port);
    let trial = book.forecast_with(assault.clone());
    let safe = rules.city_effect(CityOrder::SiegeAndAssaultWithCare).least_chance;
    let is_safe = sent.iter().filter_map(|&id| trial.outlook(id)).any(|(_, outlook)| {
        outlook.cell == goal && outlook.kind == OutlookKind::Assault && outlook.chance >= safe.into()
    });
    let mut commands = sent.iter().filter_map(|&id| view.command(id));
    let has_guns = commands.any(|command| command.troops.siege(rules) + command.ships.siege(rules) > 0);
    let patient = if has_guns { CityOrder::SiegeAndAssaultWithCare } else { CityOrder::Blockade };
    *orders = if is_safe { assault } else { with_city_order(book, orders, patient, map[city].port) };
}

fn is_left_to_the_staff(book: &OrderBook, order: &Order) -> bool {
    let command = book.view.command(order.command);
    let has_troops = command.is_some_and(|command| command.kind().is_a_force() || command.kind().is_naval())
        || recipients(&book.view, order).len() > 1;
    let routed = command.is_some_and(|command| command.condition.routed());
    has_troops && !routed && STAFF_CHOICES.contains(&foreseen::<CityOrder>(book, order.command))
}

fn with_city_order(book: &OrderBook, orders: &[Order], city_order: CityOrder, at_a_port: bool) -> Vec<Order> {
    let (view, mut orders) = (&book.view, orders.to_vec());
    let addressed: BTreeSet<CommandId> = orders.iter().map(|order| order.command).collect();
    let mut taken_along = Vec::new();
    for order in orders.iter_mut().filter(|order| is_left_to_the_staff(book, order)) {
        let is_a_ferry = view.theatre.army_list.is_naval(order.command) && !view.is_armed(order.command);
        // Transports would add nothing to an assault but their wrecks. They can close a harbour.
        let wanted = match is_a_ferry {
            true if at_a_port && city_order.invests() => CityOrder::Blockade,
            true => CityOrder::StayReady,
            false => city_order,
        };
        if wanted != CityOrder::StayReady || foreseen::<CityOrder>(book, order.command) != wanted {
            order.instructions.city = Some(Choice::Own(wanted));
        }
        taken_along.extend(recipients(view, order).into_iter().filter(|id| !addressed.contains(id)));
    }
    orders.extend(taken_along.into_iter().filter_map(|id| giving_up_its_city_order(book, id)));
    orders
}

/// For a command that goes with its headquarters, and would not inherit from it for an order of its own.
fn giving_up_its_city_order(book: &OrderBook, id: CommandId) -> Option<Order> {
    let command = book.view.command(id).filter(|command| !command.condition.routed())?;
    let told = latest_told(book, id, |order| order.instructions.city);
    let own = told.unwrap_or(command.orders.instructions.city.value).own()?;
    let tonight = book.draft.order_or_blank(id);
    let follows = STAFF_CHOICES.contains(&own) && tonight.inside != Some(true);
    follows.then(|| without_movement(tonight).with::<CityOrder>(Some(Choice::Inherit)))
}
