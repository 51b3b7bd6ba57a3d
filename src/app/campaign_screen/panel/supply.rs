//! A division's food: what it carries, what the staff expects, and the orders for more (S2 to S5).

use egui::{Button, RichText, Sense, Ui, vec2};

use super::State;
use super::city::city_in_view;
use super::fold::{Fold, fold};
use crate::app::campaign_screen::intent::PanelContext;
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, widgets};
use crate::game::SupplyForecast;
use crate::model::{Command, Errand, Options, Train, wording};
use crate::text::{capitalised, count, thousands};

/// Weeks of the forecast that are listed.
const MOST_WEEKS: usize = 4;

fn train_name(train: Train) -> &'static str {
    wording::train(train).trim_start_matches("a ")
}

fn takes_errands(command: &Command) -> bool {
    command.kind().is_division() && !command.condition.routed()
}

/// Of the selected divisions, or those under a selected headquarters: the one that runs short first.
fn hungriest<'a>(book: &'a OrderBook, selected: &'a [Command]) -> Option<(&'a Command, &'a SupplyForecast)> {
    use crate::model::ChainOfCommand;
    let under = selected.iter().flat_map(|command| book.view.field_force_under(command.id()));
    let divisions = selected.iter().chain(under.filter_map(|id| book.view.command(id)));
    let supplies = divisions.filter_map(|division| Some((division, book.forecast.supplies.get(&division.id())?)));
    supplies.min_by_key(|(_, supply_forecast)| {
        (
            supply_forecast.starves.is_none(),
            supply_forecast.starves,
            supply_forecast.weeks.first().map(|week| week.left),
        )
    })
}

pub fn supply_controls(panel: &mut PanelContext<State>, ui: &mut Ui, selected: &[Command]) {
    let Some((division, supply_forecast)) =
        hungriest(panel.book, selected).map(|found| (found.0.clone(), found.1.clone()))
    else {
        return;
    };
    let theatre = &panel.book.view.theatre;
    let (rules, points) = (&theatre.rules, division.baggage.points(&theatre.rules));
    let summary = match supply_forecast.starves {
        Some(day) => format!("{points} of {} · starves in week {}", rules.organic_supply, day.week()),
        None => format!("{points} of {}", rules.organic_supply),
    };
    if !fold(
        panel,
        ui,
        Fold::Supply,
        false,
        (&summary, if supply_forecast.starves.is_some() { theme::AMBER } else { theme::MUTED }),
    ) {
        return;
    }
    if selected.len() > 1 || selected[0].id() != division.id() {
        ui.label(widgets::muted(format!("The worst off is {}.", theatre.command_name(division.id()))));
    }
    carried(panel.book, ui, &division);
    for week in supply_forecast.weeks.iter().take(MOST_WEEKS) {
        let refills = if week.refills { " It refills." } else { "" };
        let (place, ration) = (theatre.map.place_name(week.at), wording::ration(rules, week.ration));
        let text = format!("Week {}, at {place}: {ration}.{refills} Left: {}.", week.ends.week(), week.left);
        ui.label(RichText::new(text).size(11.5).color(if week.ration.owed(rules) > 0 {
            theme::AMBER
        } else {
            theme::MUTED
        }));
    }
    ui.label(
        RichText::new(match supply_forecast.starves {
            Some(day) => {
                format!("It begins to starve in week {}, which ends on {}.", day.week(), theatre.calendar.short(day))
            }
            None if let Some(city) =
                city_in_view(panel.book, &division).filter(|&city| panel.book.view.is_unscouted(city)) =>
            {
                format!("It will not starve if {} falls at once. Allow for a siege.", theatre.town_name(city))
            }
            None if supply_forecast.on_the_march => {
                "It does not starve on the march, as far as the staff can see.".into()
            }
            None => "It will not starve where its orders leave it.".into(),
        })
        .size(12.0),
    );
    let divisions: Vec<&Command> = selected.iter().filter(|command| takes_errands(command)).collect();
    if !divisions.is_empty() {
        errand_controls(panel, ui, &divisions);
    }
}

fn carried(book: &OrderBook, ui: &mut Ui, division: &Command) {
    let (rules, baggage) = (&book.view.theatre.rules, division.baggage);
    ui.horizontal(|ui| {
        let full = rules.organic_supply.get().min(10);
        let (rect, response) = ui.allocate_exact_size(vec2(16.0 * f32::from(full), 14.0), Sense::hover());
        for point in 0..full {
            let fill = if point < baggage.points(rules) { theme::GREEN } else { theme::WELL };
            ui.painter().circle(
                rect.left_center() + vec2(6.0 + 16.0 * f32::from(point), 0.0),
                5.5,
                fill,
                (1.0, theme::HOVER),
            );
        }
        response.explain(
            ui,
            "Organic supply. Short forage uses it up, and only a city's stores or a train refill it.",
            Topic::Supply,
        );
        let trains = [(baggage.wagons, train_name(Train::Wagons)), (baggage.packs, train_name(Train::Packs))]
            .into_iter()
            .filter(|train| train.0 > 0);
        ui.label(widgets::muted(crate::text::list(trains.map(|(number, name)| count(number.into(), name)))));
    });
}

fn errand_controls(panel: &mut PanelContext<State>, ui: &mut Ui, divisions: &[&Command]) {
    let (theatre, first) = (&panel.book.view.theatre, divisions[0]);
    let (rules, each) = (&theatre.rules, vec2((ui.available_width() - 8.0) / 3.0, 26.0));
    let build = |train: Train, allowance: std::num::NonZeroU8| {
        let total = match divisions.len() as u64 {
            1 => String::new(),
            many => format!(
                " One for each of the {many} divisions: {} talents.",
                thousands(many * u64::from(rules.train_price(train)))
            ),
        };
        let hint = format!(
            "{}: {} talents and a store, in a city of yours. It refills the division once, and meanwhile limits it to {} points a week across country.{total}",
            capitalised(wording::train(train)),
            rules.train_price(train),
            u32::from(allowance.get()) * theatre.hexes_per_leg
        );
        (Errand::Build(train), format!("+ {}", train.name()), hint)
    };
    let draw = format!(
        "Refill from the city's stores, or else from a train. It does so unasked in a city when {} short.",
        rules.draws_when_short
    );
    let offers = [
        (Errand::Draw, "Draw stores".into(), draw),
        build(Train::Wagons, rules.wagon_allowance),
        build(Train::Packs, rules.pack_allowance),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 2.0;
        for (errand, text, hint) in offers {
            let topic = if errand == Errand::Draw { Topic::Stores } else { Topic::Trains };
            if ui.add_sized(each, Button::new(RichText::new(text).size(12.5))).explain(ui, hint, topic).clicked() {
                panel.instruct(|command, order| {
                    let again = errand == Errand::Draw && order.errands.contains(&errand);
                    order.errands.extend((takes_errands(command) && !again).then_some(errand));
                });
            }
        }
    });
    for errand in [Errand::Draw, Errand::Build(Train::Wagons), Errand::Build(Train::Packs)] {
        let orders = divisions.iter().filter_map(|division| panel.book.draft.order_for(division.id()));
        let ordered = orders.flat_map(|order| &order.errands).filter(|&&other| other == errand).count();
        let text = match errand {
            _ if ordered == 0 => continue,
            Errand::Build(train) => {
                let price = thousands(ordered as u64 * u64::from(rules.train_price(train)));
                format!("To build {}: {price} talents", count(ordered, train_name(train)))
            }
            _ => "To draw stores".into(),
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new(text).size(12.5).color(theme::GOLD));
            if widgets::icon_button(ui, theme::icon::X, "Take it back", true).clicked() {
                panel.instruct(|_, order| {
                    if let Some(place) = order.errands.iter().rposition(|&other| other == errand) {
                        order.errands.remove(place);
                    }
                });
            }
        });
    }
    let here = theatre
        .map
        .city_at(first.cell())
        .filter(|&city| panel.book.view.is_friendly(city))
        .or(city_in_view(panel.book, first));
    let stores = here.and_then(|city| {
        Some(format!("{} has {}. ", theatre.town_name(city), count(panel.book.view.city(city)?.stores.into(), "store")))
    });
    ui.label(widgets::muted(stores.unwrap_or_default() + &panel.book.outlay.in_words()));
}
