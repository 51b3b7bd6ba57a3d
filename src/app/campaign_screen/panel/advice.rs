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
use crate::model::{Command, CommandId, Day, March, Order, Verb};
use crate::text::list;

const MOST_NAMES: usize = 3;

#[derive(Clone)]
pub struct Advice {
    pub text: String,
    pub order: Order,
}

fn arrival(forecast: &Forecast, command: CommandId) -> Option<Day> {
    forecast.arrivals.get(&command).copied()
}

pub fn offer_advice(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let advice = panel.state.advice.take().unwrap_or_else(|| advise(panel.book, command));
    panel.state.advice = Some(advice.clone());
    let Some(Advice { text, order }) = advice else { return };
    let applied = widgets::card(ui, |ui| {
        ui.label(egui::RichText::new(text).size(12.5));
        ui.link(widgets::strong("Apply")).clicked()
    });
    if applied {
        panel.ask(Intent::Write(vec![order]));
    }
}

fn advise(book: &OrderBook, command: &Command) -> Option<Advice> {
    if let Some(ships) = ships_of(book, command) {
        return advise_a_wait(book, ships);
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
        Some(Advice { text: format!("{how} arrives on {date}, and {price}."), order })
    })
}
