//! A division's regiments, and the orders for one by itself: scouting, transfers and strategic moves (M5).

use egui::Ui;

use super::fold::{Fold, fold};
use super::{OrderPanel, member_card};
use crate::app::campaign_screen::intent::Intent;
use crate::app::manual::Topic;
use crate::app::theme::widgets::{self, choice_row, row};
use crate::game::{check, travel_days};
use crate::model::{Command, Order, Verb};
use crate::text::{count, thousands};

/// The longest list of divisions or cities that is offered.
const MOST_CHOICES: usize = 30;

pub fn regiment_list(panel: &mut OrderPanel, ui: &mut Ui, division: &Command) {
    let (theatre, regiments) = (panel.theatre, &division.troops.regiments);
    if !fold(panel, ui, Fold::Regiments, false, &regiments.len().to_string()) {
        return;
    }
    ui.label(widgets::muted("Click one to send it scouting, transfer it, or move it to another city."));
    for regiment in regiments {
        let kind = &theatre.rules.regiment_type(regiment.kind).name;
        let line = format!("{kind} · {} men · {}", thousands(regiment.men), regiment.quality.name());
        member_card(panel, ui, regiment.id, &line);
    }
}

/// For a regiment that is still in its division.
pub fn leaving_note(panel: &mut OrderPanel, ui: &mut Ui, regiment: &Command) {
    let view = panel.view;
    let Some(division) = view.division_of(regiment.id()).filter(|_| view.command(regiment.id()).is_none()) else {
        return;
    };
    let (theatre, tomorrow, id) = (panel.theatre, view.today.next(), division.id());
    let day = if division.condition.may_transfer(tomorrow) { tomorrow } else { view.today.end_of_week().next() };
    ui.label(widgets::muted(format!(
        "Any order takes it out of its division on {}. Alone it scouts and needs no supply, but holds nothing.",
        theatre.calendar.short(day)
    )));
    panel.on_click(ui.link(format!("Back to {}", theatre.command_name(id))), Intent::Select(vec![id]));
}

pub fn transfer_controls(panel: &mut OrderPanel, ui: &mut Ui, regiment: &Command, order: &Order) {
    let (view, theatre) = (panel.view, panel.theatre);
    let allowed = |verb: &Verb| check(view, &Order::new(regiment.id(), verb.clone())).is_ok();
    let divisions = || {
        let mut divisions: Vec<&Command> = view.divisions().collect();
        divisions.sort_by_key(|division| division.cell().distance(regiment.cell()));
        let named = |division: &Command| {
            let cell = division.cell();
            let place = if cell == regiment.cell() { "here".into() } else { theatre.place_in_brief(cell) };
            (Verb::Join(division.id()), format!("{} ({place})", theatre.command_name(division.id())))
        };
        divisions.into_iter().take(MOST_CHOICES).map(named).filter(|choice| allowed(&choice.0)).collect()
    };
    let shown =
        if let Verb::Join(division) = order.verb { theatre.command_name(division) } else { "choose a division" };
    let hint = "It marches to that division, and becomes part of it at the start of a week or just after an assault.";
    let mut chosen = choice_row(ui, "Transfer to", (hint, Topic::Regiments), shown, divisions);
    let hint = "A strategic move, from one friendly city to another with room in its garrison. It leaves the map meanwhile, and is lost if the city falls.";
    if theatre.map.cities().any(|(city, _)| allowed(&Verb::Send(city))) {
        let cities = || {
            let named = |(city, _): (crate::map::TownId, _)| {
                let days = travel_days(theatre, &regiment.troops, regiment.cell().distance(theatre.map[city].cell));
                (Verb::Send(city), format!("{} ({})", theatre.town_name(city), count(days as usize, "day")))
            };
            theatre.map.cities().map(named).filter(|choice| allowed(&choice.0)).take(MOST_CHOICES).collect()
        };
        let shown = if let Verb::Send(city) = order.verb { theatre.town_name(city) } else { "choose a city" };
        chosen = choice_row(ui, "Send to", (hint, Topic::Regiments), shown, cities).or(chosen);
    } else {
        row(ui, "Send to", (hint, Topic::Regiments), |ui| ui.label(widgets::muted("only between your cities")));
    }
    if let Some(verb) = chosen {
        panel.amend(|_, _, order| order.verb = verb.clone());
    }
}
