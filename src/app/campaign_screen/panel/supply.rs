//! A division's food: what it carries, what the staff expects, and the orders for more (S2 to S5).

use egui::{Button, RichText, Sense, Ui, vec2};

use super::OrderPanel;
use super::city::city_in_view;
use super::fold::{Fold, coloured_fold};
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::order_book::writing::take_back;
use crate::app::theme::{self, widgets};
use crate::game::SupplyForecast;
use crate::model::{ChainOfCommand, Command, Errand, Options, Train, wording};
use crate::text::{capitalised, count, list, thousands};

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
    let under = selected.iter().flat_map(|command| book.view.field_force_under(command.id()));
    let divisions = selected.iter().chain(under.filter_map(|id| book.view.command(id)));
    let supplies = divisions.filter_map(|division| Some((division, book.forecast.supplies.get(&division.id())?)));
    let left = |supply: &SupplyForecast| supply.weeks.first().map(|week| week.left);
    supplies.min_by_key(|(_, supply)| (supply.starves.is_none(), supply.starves, left(supply)))
}

pub fn supply_controls(panel: &mut OrderPanel, ui: &mut Ui, selected: &[Command]) {
    let Some((division, supply)) = hungriest(panel.book, selected) else { return };
    let theatre = panel.theatre;
    let (rules, points) = (&theatre.rules, division.baggage.points(&theatre.rules));
    let summary = match supply.starves {
        Some(day) => format!("{points} of {} · starves in week {}", rules.organic_supply, day.week()),
        None => format!("{points} of {}", rules.organic_supply),
    };
    let colour = if supply.starves.is_some() { theme::AMBER } else { theme::MUTED };
    if !coloured_fold(panel, ui, Fold::Supply, false, &summary, colour) {
        return;
    }
    if selected.len() > 1 || selected[0].id() != division.id() {
        ui.label(widgets::muted(format!("The worst off is {}.", theatre.command_name(division.id()))));
    }
    carried(panel.book, ui, division);
    for week in supply.weeks.iter().take(MOST_WEEKS) {
        let refills = if week.refills { " It refills." } else { "" };
        let (place, ration) = (theatre.place(week.at), wording::ration(rules, week.ration));
        let text = format!("Week {}, {place:#}: {ration}.{refills} Left: {}.", week.ends.week(), week.left);
        widgets::note(ui, text, 11.5, if week.ration.owed(rules) > 0 { theme::AMBER } else { theme::MUTED });
    }
    let unscouted = || city_in_view(panel.book, division).filter(|&city| panel.view.is_unscouted(city));
    let verdict = match supply.starves {
        Some(day) => {
            format!("It begins to starve in week {}, which ends on {}.", day.week(), theatre.calendar.short(day))
        }
        None if let Some(city) = unscouted() => {
            format!("It will not starve if {} falls at once. Allow for a siege.", theatre.town_name(city))
        }
        None if supply.on_the_march => "It does not starve on the march, as far as the staff can see.".into(),
        None => "It will not starve where its orders leave it.".into(),
    };
    ui.label(RichText::new(verdict).size(12.0));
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
            let at = rect.left_center() + vec2(6.0 + 16.0 * f32::from(point), 0.0);
            ui.painter().circle(at, 5.5, fill, (1.0, theme::HOVER));
        }
        let hint = "Organic supply. Short forage uses it up, and only a city's stores or a train refill it.";
        response.explain(ui, hint, Topic::Supply);
        let trains = [(baggage.wagons, Train::Wagons), (baggage.packs, Train::Packs)];
        let trains = trains.into_iter().filter(|&(number, _)| number > 0);
        ui.label(widgets::muted(list(trains.map(|(number, train)| count(number.into(), train_name(train))))));
    });
}

fn errand_controls(panel: &mut OrderPanel, ui: &mut Ui, divisions: &[&Command]) {
    let (theatre, first) = (panel.theatre, divisions[0]);
    let (rules, each) = (&theatre.rules, vec2((ui.available_width() - 8.0) / 3.0, 26.0));
    let price_of = |number: usize, train| thousands(number as u64 * u64::from(rules.train_price(train)));
    let build = |train: Train, allowance: std::num::NonZeroU8| {
        let total = match divisions.len() {
            1 => String::new(),
            many => format!(" One for each of the {many} divisions: {} talents.", price_of(many, train)),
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
                format!("To build {}: {} talents", count(ordered, train_name(train)), price_of(ordered, train))
            }
            _ => "To draw stores".into(),
        };
        ui.horizontal(|ui| {
            widgets::note(ui, text, 12.5, theme::GOLD);
            if widgets::icon_button(ui, theme::icon::X, "Take it back", true).clicked() {
                panel.instruct(|_, order| take_back(order, errand));
            }
        });
    }
    let friendly = theatre.map.city_at(first.cell()).filter(|&city| panel.view.is_friendly(city));
    let here = friendly.or(city_in_view(panel.book, first));
    let stores = here.and_then(|city| {
        Some(format!("{} has {}. ", theatre.town_name(city), count(panel.view.city(city)?.stores.into(), "store")))
    });
    ui.label(widgets::muted(stores.unwrap_or_default() + &panel.book.outlay.in_words()));
}
