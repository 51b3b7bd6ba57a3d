//! Ships and characters in words, for the tooltips of the map and the roster.

use egui::{RichText, Ui};

use super::describe::describe_command;
use super::people::company_of;
use crate::app::manual::{self, Topic};
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, widgets};
use crate::model::{Character, Command, CommandId, Posting, Shipping, Ships, wording};
use crate::text::{capitalised, count, list, thousands};

/// Any command or character of the side.
pub fn particulars(book: &OrderBook, ui: &mut Ui, id: CommandId) {
    ui.set_max_width(320.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    match (book.command(id), book.view.character(id)) {
        (Some(ships), _) if ships.kind().is_naval() => particulars_of_ships(book, ui, ships),
        (Some(command), _) => describe_command(book, ui, command),
        (None, Some(character)) => particulars_of_character(book, ui, character),
        (None, None) => _ = ui.label(widgets::strong(book.view.theatre.command_name(id))),
    }
    let staff = book.view.characters.iter().filter(|one| one.post == Posting::With(id)).map(|one| one.id);
    name_line(book, ui, "With it", staff);
    manual::cite(ui, book.command(id).map_or(Topic::Ratings, |command| rule_for(book, command)));
}

/// The one that bears on it most at present.
fn rule_for(book: &OrderBook, command: &Command) -> Topic {
    match &command.condition {
        _ if command.kind().is_naval() => Topic::Fleets,
        _ if command.is_afloat() => Topic::Landings,
        condition if condition.routed() => Topic::Routs,
        _ if command.position.in_garrison => Topic::Garrisons,
        _ if book.view.is_pinned(command) => Topic::Contact,
        condition if !condition.disorder.is_empty() => Topic::Disorder,
        condition if condition.fatigued => Topic::ForcedMarches,
        _ => Topic::Commands,
    }
}

fn name_line(book: &OrderBook, ui: &mut Ui, heading: &str, ids: impl IntoIterator<Item = CommandId>) {
    let names = list(ids.into_iter().map(|id| book.view.theatre.command_name(id)));
    if !names.is_empty() {
        ui.label(widgets::muted(format!("{heading}: {names}.")));
    }
}

fn particulars_of_ships(book: &OrderBook, ui: &mut Ui, ships: &Command) {
    describe_command(book, ui, ships);
    let (view, rules, id) = (&book.view, &book.view.theatre.rules, ships.id());
    let fleets: Vec<&Command> = view.fleets_of(id).into_iter().filter_map(|fleet| view.command(fleet)).collect();
    name_line(book, ui, "Fleets", fleets.iter().map(|fleet| fleet.id()).filter(|&fleet| fleet != id));
    name_line(book, ui, "Aboard", view.all_aboard(id).into_iter().map(|passenger| passenger.0));
    let (upkeep, worth) = (view.total(id, Ships::upkeep), view.total(id, Ships::prize_money));
    if upkeep > 0 {
        ui.label(widgets::muted(format!("A week out of port costs {}.", count(upkeep as usize, "talent"))));
    }
    if worth > 0 {
        let prizes = wording::ship_tally(rules, fleets.iter().flat_map(|fleet| fleet.ships.prizes.iter().copied()));
        let text = format!("Prizes: {prizes}, worth {} talents in a friendly port.", thousands(worth));
        widgets::note(ui, text, 12.5, theme::GOLD);
    }
}

fn particulars_of_character(book: &OrderBook, ui: &mut Ui, character: &Character) {
    let (theatre, ratings) = (&book.view.theatre, character.ratings_today(&book.view.theatre));
    ui.label(widgets::strong(theatre.command_name(character.id)));
    ui.label(widgets::muted(capitalised(&wording::posting(theatre, character))));
    let figures =
        format!("Command {} · siege {} · scouting {}, of 9", ratings.command, ratings.siege, ratings.scouting);
    ui.label(RichText::new(figures).size(12.5));
    name_line(book, ui, "In the company", company_of(&book.view, character.id).map(|member| member.id));
    if let Some(day) = character.wounded_until.filter(|_| character.is_active()) {
        let (day, less) = (theatre.calendar.short(day), theatre.rules.wound_penalty);
        widgets::complaint(ui, &format!("Wounded until {day}, which takes {less} from each rating."));
    }
}
