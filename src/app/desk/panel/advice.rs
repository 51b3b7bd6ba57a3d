//! A small change that would get the selected command there sooner, found by forecasting it.

use egui::Ui;

use crate::app::desk::Desk;
use crate::app::desk::writing::{Manner, Stage, in_manner, merged};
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

impl Desk {
    pub(super) fn offer_advice(&mut self, ui: &mut Ui, command: &Command) {
        let advice = self.panel.advice.take().unwrap_or_else(|| self.advise(command));
        self.panel.advice = Some(advice.clone());
        let Some(Advice { text, order }) = advice else { return };
        let applied = widgets::card(ui, |ui| {
            ui.label(egui::RichText::new(text).size(12.5));
            ui.link(widgets::strong("Apply")).clicked()
        });
        if applied {
            self.write(vec![order]);
        }
    }

    fn advise(&self, command: &Command) -> Option<Advice> {
        if let Some(ships) = self.ships_of(command) {
            return self.advise_a_wait(ships);
        }
        let status =
            self.status(command.id()).filter(|status| status.stage == Stage::Unsent && status.with.is_none())?;
        let top = self.view.theatre.rules.headquarters_top_speed.get();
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
        let now = arrival(&self.forecast, command.id())?;
        changes.into_iter().flatten().find_map(|(how, march)| {
            let order = Order { verb: in_manner(march, Manner::Alone), ..status.order.clone() };
            let trial = Forecast::new(&self.view, &merged(&self.view, self.draft.orders(), vec![order.clone()]));
            let sooner = arrival(&trial, command.id()).filter(|&day| day < now)?;
            let delayed = |id: &CommandId| {
                arrival(&self.forecast, *id).is_some_and(|was| arrival(&trial, *id).is_none_or(|day| day > was))
            };
            let delayed: Vec<&str> = self
                .forecast
                .timetable
                .keys()
                .copied()
                .filter(delayed)
                .map(|id| self.view.theatre.command_name(id))
                .collect();
            let price = match delayed.len() {
                0 => "delays nobody".to_owned(),
                1..=MOST_NAMES => format!("delays {}", list(delayed)),
                many => format!("delays {many} others"),
            };
            Some(Advice {
                text: format!("{how} arrives on {}, and {price}.", self.view.theatre.calendar.short(sooner)),
                order,
            })
        })
    }
}
