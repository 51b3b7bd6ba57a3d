//! A small change that would get the selected command there sooner, found by forecasting it.

use egui::Ui;

use super::OrderPanel;
use super::crossing::advise_a_wait;
use crate::app::campaign_screen::intent::Intent;
use crate::app::order_book::OrderBook;
use crate::app::order_book::sailing::ships_of;
use crate::app::order_book::status::OrderStage;
use crate::app::order_book::writing::{Manner, in_manner};
use crate::app::theme::widgets;
use crate::game::Forecast;
use crate::model::{Command, CommandId, Day, Event, March, News, Order, Stance, Verb, holds_the_enemy};
use crate::text::list;

const MOST_NAMES: usize = 3;
const REPORTED_SHORT: u64 = 500;

#[derive(Clone)]
pub struct Advice {
    pub text: String,
    pub orders: Vec<Order>,
}

fn arrival(forecast: &Forecast, command: CommandId) -> Option<Day> {
    forecast.arrivals.get(&command).copied()
}

pub fn offer_advice(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let advice = panel.state.advice.take().unwrap_or_else(|| advise(panel.book, command));
    panel.state.advice = Some(advice.clone());
    let Some(Advice { text, orders }) = advice else { return };
    let applied = widgets::card(ui, |ui| {
        ui.label(egui::RichText::new(text).size(12.5));
        ui.link(widgets::strong("Apply")).clicked()
    });
    if applied {
        panel.ask(Intent::Write(orders));
    }
}

fn advise(book: &OrderBook, command: &Command) -> Option<Advice> {
    if let Some(ships) = ships_of(book, command) {
        return advise_a_wait(book, ships);
    }
    if book.view.is_pinned(command) {
        return advise_a_holding_force(book, command);
    }
    let status =
        book.status(command.id()).filter(|status| status.stage == OrderStage::Unsent && status.with.is_none())?;
    let top = book.view.theatre.rules.headquarters_top_speed.get();
    let mut changes = Vec::new();
    match &status.order.verb {
        Verb::March(march) if !march.all => {
            if command.kind().is_headquarters() {
                changes.push((format!("At speed {top} it"), March { speed: Some(top), ..march.clone() }));
            }
            changes.push(("At priority 1 it".into(), March { priority: Some(1), ..march.clone() }));
        }
        Verb::Column(march) => {
            changes.push(("If each takes its own best road, it".into(), March { all: true, ..march.clone() }))
        }
        _ => return None,
    }
    let now = arrival(&book.forecast, command.id())?;
    changes.into_iter().find_map(|(how, march)| {
        let order = Order { verb: in_manner(march, Manner::Alone), ..status.order.clone() };
        let trial = book.forecast_with(vec![order.clone()]);
        let sooner = arrival(&trial, command.id()).filter(|&day| day < now)?;
        let delayed = |id: &CommandId| {
            arrival(&book.forecast, *id).is_some_and(|was| arrival(&trial, *id).is_none_or(|day| day > was))
        };
        let delayed = book.forecast.timetable.keys().copied().filter(delayed);
        let delayed: Vec<&str> = delayed.map(|id| book.view.theatre.command_name(id)).collect();
        let price = match delayed.len() {
            0 => "delays nobody".to_owned(),
            1..=MOST_NAMES => format!("delays {}", list(delayed)),
            many => format!("delays {many} others"),
        };
        let date = book.view.theatre.calendar.short(sooner);
        Some(Advice { text: format!("{how} arrives on {date}, and {price}."), orders: vec![order] })
    })
}

/// R14: the fewest divisions to leave facing the enemy, so that a march which he has stopped can go on.
fn advise_a_holding_force(book: &OrderBook, command: &Command) -> Option<Advice> {
    let (view, id) = (&book.view, command.id());
    // An order that comes after the battle holds nobody.
    let gets_away = |forecast: &Forecast| {
        let marches = |event: &&Event| matches!(event.what.news(), Some((who, News::Marched(_))) if who == id);
        let leaves = forecast.days.iter().flat_map(|day| &day.events).find(marches).map(|event| event.day);
        let battle = forecast
            .outlook(id)
            .filter(|(_, outlook)| outlook.cell == command.cell() && outlook.stance == Stance::Attack);
        leaves.is_some_and(|leaves| battle.is_none_or(|(day, _)| leaves <= day))
    };
    let travels = |id| {
        book.status(id).is_some_and(|status| status.order.destination(&view.theatre.map, command.cell()).is_some())
    };
    if !travels(id) || gets_away(&book.forecast) {
        return None;
    }
    let reports =
        view.knowledge.reports.get(&command.cell())?.iter().filter(|report| view.trusts(report) && !report.in_garrison);
    // A report is rounded, and may be a little short.
    let enemy = reports.map(|report| u64::from(report.likely_men())).sum::<u64>() + REPORTED_SHORT;
    let is_beside_it = |other: &&Command| {
        other.cell() == command.cell() && other.id() != id && !other.condition.routed() && !other.position.in_garrison
    };
    let (mut marchers, staying): (Vec<&Command>, Vec<_>) =
        view.divisions().filter(is_beside_it).partition(|other| travels(other.id()));
    marchers.sort_by_key(|division| division.troops.men());
    let (mut men, mut left) =
        (staying.iter().map(|division| u64::from(division.troops.men())).sum::<u64>(), Vec::new());
    while !holds_the_enemy(&view.theatre.rules, men, enemy) {
        let division = marchers.pop()?;
        men += u64::from(division.troops.men());
        left.push(division.id());
    }
    let orders: Vec<Order> = left.iter().map(|&id| Order::new(id, Verb::Hold)).collect();
    let trial = (!orders.is_empty()).then(|| book.forecast_with(orders.clone())).filter(gets_away)?;
    let risk = trial
        .outlook(left[0])
        .map(|(_, outlook)| format!(" In a battle they would win {} times in 100.", outlook.chance));
    let names = list(left.iter().map(|&id| view.theatre.command_name(id)));
    Some(Advice {
        text: format!("Leave {names} to hold the enemy, and the rest can march on.{}", risk.unwrap_or_default()),
        orders,
    })
}
