//! Troops that go by sea: the choice of ships and beach, and the forecast of the crossing (N4).

use egui::{Grid, RichText, Ui};

use super::OrderPanel;
use super::advice::{Advice, offer_advice};
use super::fold::{Fold, fold};
use crate::app::campaign_screen::intent::Intent;
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::order_book::sailing::{carriers_for, selected_troops, ships_of};
use crate::app::order_book::status::OrderStage;
use crate::app::theme;
use crate::app::theme::widgets::{self, choice_row};
use crate::game::{Crossing, holds};
use crate::map::Cell;
use crate::model::{Call, Command, CommandId, Course, Day, Order, Shipping, Step, Verb, wording};
use crate::text::{count, list};

pub fn passage_controls(panel: &mut OrderPanel, ui: &mut Ui, troops: &Command) {
    let (theatre, booked) = (panel.theatre, ships_of(panel.book, troops));
    let chosen = panel.selection.carrier.as_ref().map(|carrier| carrier.ships).or(booked);
    let with_its_room = |ships: &Command| {
        let (capacity, laden) = holds(panel.view, ships);
        (ships.id(), format!("{} (room for {})", theatre.command_name(ships.id()), capacity - laden))
    };
    let carriers: Vec<_> = carriers_for(panel.book, troops).into_iter().map(with_its_room).collect();
    let shown = chosen.map_or("choose ships", |ships| theatre.command_name(ships));
    let summary = booked.map_or("", |ships| theatre.command_name(ships));
    if carriers.is_empty() && booked.is_none() || !fold(panel, ui, Fold::BySea, booked.is_some(), summary) {
        return;
    }
    if let Some(ships) = troops.position.aboard {
        let link = ui.link(format!("Aboard {shown}")).on_hover_text("Select the ships");
        panel.on_click(link, Intent::Select(vec![ships]));
    } else {
        let party = super::troops_in_hand(panel).into_iter().filter_map(|id| panel.view.command(id));
        let needs: usize = party.map(|one| one.troops.regiments.len()).sum();
        let hint = format!(
            "Each regiment takes one place, and these troops have {needs}. A command goes whole or not at all."
        );
        if let Some(ships) = choice_row(ui, "Carried by", (hint, Topic::Landings), shown, || carriers) {
            panel.ask(Intent::ChooseCarrier(ships));
        }
    }
    let Some(ships) = chosen else { return };
    let lands = panel.book.forecast.crossing(panel.view, ships).lands.filter(|_| panel.selection.carrier.is_none());
    let beach = lands.map_or("right-click map".into(), |lands| theatre.place_in_brief(lands.1));
    let hint = "A shore, or a place inland to march to from the nearest. The staff writes the orders to march, embark, sail, land and march on.";
    let towns = || {
        let mut towns: Vec<_> =
            theatre.map.towns().filter(|(_, town)| theatre.map.is_shore(town.cell) && !town.halt).collect();
        towns.sort_by_key(|(_, town)| &town.name);
        towns.into_iter().map(|(_, town)| (town.cell, town.name.clone())).collect()
    };
    if let Some(beach) = choice_row(ui, "Beach", (hint, Topic::Landings), &beach, towns) {
        panel.ask(Intent::ChooseCarrier(ships));
        panel.ask(Intent::SendTo(beach, None));
    }
    let is_to_embark = booked.is_some() && troops.position.aboard.is_none();
    if is_to_embark && ui.link(RichText::new("Do not embark").size(12.0)).clicked() {
        cancel_passage(panel, ships);
    }
}

/// The ships' unsent order goes too, if nobody else is to board them.
fn cancel_passage(panel: &mut OrderPanel, ships: CommandId) {
    let troops = selected_troops(panel.book, panel.selection, false);
    let passage = |id| panel.book.status(id).and_then(|status| status.order.passage.as_ref());
    let is_booked = |id| passage(id).is_some_and(|passage| passage.ships == ships);
    let others = panel.view.commands.iter().any(|other| is_booked(other.id()) && !troops.contains(&other.id()));
    let idle = |id: CommandId| {
        let was_sent = panel.view.command(id).is_some_and(|command| !command.orders.is_idle());
        Order::new(id, if was_sent { Verb::Hold } else { Verb::Instruct })
    };
    let ships = (!others && panel.view.all_aboard(ships).is_empty()).then_some(ships);
    panel.ask(Intent::Write(troops.iter().copied().filter(|&id| is_booked(id)).chain(ships).map(idle).collect()));
}

/// The day of each part of a landing, the room that it takes, and the risk of a week's end at sea.
pub fn crossing_card(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let Some(ships) = ships_of(panel.book, command) else { return };
    let (theatre, crossing) = (panel.theatre, panel.book.forecast.crossing(panel.view, ships));
    let carries = crossing.embarks.or(crossing.lands).is_some();
    if crossing == Crossing::default() {
        return;
    }
    widgets::section(ui, if carries { "The crossing" } else { "The voyage" });
    widgets::card(ui, |ui| {
        if carries {
            Grid::new("crossing").num_columns(3).min_row_height(16.0).spacing([12.0, 1.0]).show(ui, |ui| {
                for (stage, (day, cell)) in stages(panel.book, command, &crossing) {
                    widgets::note(ui, stage, 12.0, theme::MUTED);
                    ui.label(RichText::new(theatre.calendar.short(day)).font(theme::bold(12.5)));
                    ui.add(egui::Label::new(RichText::new(theatre.place_in_brief(cell)).size(12.5)).wrap());
                    ui.end_row();
                }
            });
            let (laden, capacity) = crossing.load.unwrap_or((panel.view.laden(ships), panel.view.capacity(ships)));
            let bar = egui::ProgressBar::new(laden as f32 / capacity.max(1) as f32).fill(theme::MARCHING);
            let text = RichText::new(format!("{laden} of {capacity} places taken")).size(11.5).color(theme::TEXT);
            ui.add(bar.desired_height(16.0).text(text));
        }
        let (text, colour) = match crossing.at_sea.first() {
            None if let Some(city) = crossing.doubtful => {
                let risk = wording::risk_at_sea(&theatre.rules, panel.view.chance_of_a_gale());
                let doubt = "While a garrison holds it, ships near it end each week at sea.";
                (format!("{} is not scouted. {doubt} {risk}", theatre.town_name(city)), theme::AMBER)
            }
            None => ("No week ends at sea.".to_owned(), theme::favourable()),
            Some(&(day, _, berth)) => {
                let risk = wording::risk_at_sea(&theatre.rules, panel.view.weather.chance_of_a_gale(theatre, day));
                (format!("Week {} ends {}. {risk}", day.week(), wording::berth(berth)), theme::AMBER)
            }
        };
        let hint = "Later weeks are supposed fine, with the usual sailing points.";
        widgets::note(ui, text, 12.0, colour).explain(ui, hint, Topic::Upkeep);
        if carries {
            escort_note(panel, ui, ships);
        }
    });
    offer_advice(panel, ui, command);
}

/// Who escorts the ships; or if nobody does and they cannot fight, warships in their hex that could.
fn escort_note(panel: &mut OrderPanel, ui: &mut Ui, ships: CommandId) {
    let (view, theatre) = (panel.view, panel.theatre);
    let is_armed = |id| view.is_armed(id);
    let verb_of = |id| panel.book.status(id).map(|status| &status.order.verb);
    let armed = || view.commands.iter().filter(|other| other.id() != ships && is_armed(other.id()));
    let escorts = armed().filter(|other| verb_of(other.id()) == Some(&Verb::Escort(ships)));
    let names = list(escorts.map(|other| theatre.command_name(other.id())));
    if !names.is_empty() {
        ui.label(RichText::new(format!("Escorted by {names}.")).size(12.0));
    } else if !is_armed(ships) {
        let is_at_hand = |other: &&Command| {
            view.command(ships).is_some_and(|ships| ships.cell() == other.cell())
                && matches!(verb_of(other.id()), Some(Verb::Instruct | Verb::Hold))
        };
        let at_hand = armed().find(is_at_hand).map(Command::id);
        widgets::note(ui, "No warship goes with them.", 12.0, theme::AMBER);
        if let Some(escort) = at_hand
            && ui.link(RichText::new(format!("Send {} too", theatre.command_name(escort))).size(12.0)).clicked()
        {
            let tonight = panel.book.draft.order_or_blank(escort);
            panel.ask(Intent::Write(vec![Order { verb: Verb::Escort(ships), ..tonight }]));
        }
    }
}

fn stages(book: &OrderBook, command: &Command, crossing: &Crossing) -> Vec<(&'static str, (Day, Cell))> {
    let order = book.status(command.id()).map(|status| &status.order).filter(|_| !command.kind().is_naval());
    let onward = order.and_then(|order| {
        order.passage.as_ref().map_or(order.trek().map(|trek| &trek.course), |passage| passage.onward.as_ref())
    });
    let arrives = crossing.lands.zip(onward).and_then(|((landed, beach), course)| {
        Some((*book.forecast.arrivals.get(&command.id()).filter(|&&day| day > landed)?, course.goal(beach)))
    });
    let stages =
        [("Embarks", crossing.embarks), ("Sails", crossing.sails), ("Lands", crossing.lands), ("Marches to", arrives)];
    stages.into_iter().filter_map(|(stage, when)| Some((stage, when?))).collect()
}

/// A wait before the longest passage of a voyage, if that spares the ships a week's end at sea.
pub fn advise_a_wait(book: &OrderBook, ships: CommandId) -> Option<Advice> {
    let (status, start) =
        (book.status(ships).filter(|status| status.stage == OrderStage::Unsent)?, book.command(ships)?.cell());
    let (voyage, now) = (status.order.voyage()?, book.forecast.crossing(&book.view, ships));
    now.at_sea.first().filter(|first| first.1 != voyage.goal(start))?;
    let ends: Vec<Cell> = [start].into_iter().chain(voyage.stops(start).map(|stop| stop.1)).collect();
    let longest = (0..voyage.calls.len()).rev().max_by_key(|&call| ends[call].distance(ends[call + 1]))?;
    let trials = (1..Day::WEEK as usize).map(|days| {
        let mut waiting = voyage.clone();
        waiting.calls.insert(longest, Call::Sail(Course::Steps(vec![Step::Wait; days])));
        let order = Order { verb: Verb::Sail(waiting), ..status.order.clone() };
        (book.forecast_with(vec![order.clone()]).crossing(&book.view, ships), days, order)
    });
    let (crossing, days, order) =
        trials.min_by_key(|trial| trial.0.at_sea.len()).filter(|trial| trial.0.at_sea.len() < now.at_sea.len())?;
    let (theatre, risk) =
        (&book.view.theatre, if crossing.at_sea.is_empty() { "no week ends" } else { "fewer weeks end" });
    let lands = crossing.lands.map(|(day, _)| format!(", and the troops land on {}", theatre.calendar.short(day)));
    let (wait, place) = (count(days, "day"), theatre.place(ends[longest]));
    let text = format!("If the ships wait {wait} {place:#}, {risk} at sea{}.", lands.unwrap_or_default());
    Some(Advice { text, orders: vec![order] })
}
