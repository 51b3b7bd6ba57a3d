//! A small change that would get the selected command there sooner, found by forecasting it.

use egui::Ui;

use super::State;
use super::crossing::advise_a_wait;
use crate::app::campaign_screen::intent::{Intent, PanelContext};
use crate::app::order_book::OrderBook;
use crate::app::order_book::sailing::ships_of;
use crate::app::order_book::status::Stage;
use crate::app::order_book::writing::{Manner, in_manner, merged};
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

pub fn offer_advice(panel: &mut PanelContext<State>, ui: &mut Ui, command: &Command) {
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
    let status = book.status(command.id()).filter(|status| status.stage == Stage::Unsent && status.with.is_none())?;
    let top = book.view.theatre.rules.headquarters_top_speed.get();
    let changes = match &status.order.verb {
        Verb::March(march) if !march.all => vec![
            command
                .kind()
                .is_headquarters()
                .then(|| (format!("At speed {top} it"), March { speed: Some(top), ..march.clone() })),
            Some(("At priority 1 it".to_owned(), March { priority: Some(1), ..march.clone() })),
        ],
        Verb::Column(march) => {
            vec![Some(("If each takes its own best road, it".to_owned(), March { all: true, ..march.clone() }))]
        }
        _ => return None,
    };
    let now = arrival(&book.forecast, command.id())?;
    changes.into_iter().flatten().find_map(|(how, march)| {
        let order = Order { verb: in_manner(march, Manner::Alone), ..status.order.clone() };
        let trial = Forecast::new(&book.view, &merged(&book.view, book.draft.orders(), vec![order.clone()]));
        let sooner = arrival(&trial, command.id()).filter(|&day| day < now)?;
        let delayed = |id: &CommandId| {
            arrival(&book.forecast, *id).is_some_and(|was| arrival(&trial, *id).is_none_or(|day| day > was))
        };
        let delayed: Vec<&str> = book
            .forecast
            .timetable
            .keys()
            .copied()
            .filter(delayed)
            .map(|id| book.view.theatre.command_name(id))
            .collect();
        let price = match delayed.len() {
            0 => "delays nobody".to_owned(),
            1..=MOST_NAMES => format!("delays {}", list(delayed)),
            many => format!("delays {many} others"),
        };
        Some(Advice {
            text: format!("{how} arrives on {}, and {price}.", book.view.theatre.calendar.short(sooner)),
            order,
        })
    })
}
