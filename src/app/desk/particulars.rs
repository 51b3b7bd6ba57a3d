//! Ships and characters in words, for the tooltips of the map and the roster.

use egui::{RichText, Ui};

use super::Desk;
use crate::app::manual::{self, Topic};
use crate::app::theme::{self, widgets};
use crate::model::{Character, Command, CommandId, Posting, Shipping, Ships, wording};
use crate::text::{capitalised, count, list, thousands};

impl Desk {
    /// Any command or character of the side.
    pub(super) fn particulars(&self, ui: &mut Ui, id: CommandId) {
        ui.set_max_width(320.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        match (self.command(id), self.view.character(id)) {
            (Some(ships), _) if ships.kind().is_naval() => {
                self.describe_command(ui, ships);
                self.particulars_of_ships(ui, ships.id());
            }
            (Some(command), _) => self.describe_command(ui, command),
            (None, Some(character)) => self.particulars_of_character(ui, character),
            (None, None) => _ = ui.label(widgets::strong(self.view.theatre.command_name(id))),
        }
        let staff = self.view.characters.iter().filter(|one| one.post == Posting::With(id)).map(|one| one.id);
        self.name_line(ui, "With it", staff);
        manual::cite(ui, self.command(id).map_or(Topic::Ratings, |command| self.rule_for(command)));
    }

    /// The one that bears on it most at present.
    fn rule_for(&self, command: &Command) -> Topic {
        match &command.condition {
            _ if command.kind().is_naval() => Topic::Fleets,
            _ if command.is_afloat() => Topic::Landings,
            condition if condition.routed() => Topic::Routs,
            _ if command.position.in_garrison => Topic::Garrisons,
            _ if self.view.is_pinned(command) => Topic::Contact,
            condition if !condition.disorder.is_empty() => Topic::Disorder,
            condition if condition.fatigued => Topic::ForcedMarches,
            _ => Topic::Commands,
        }
    }

    fn name_line(&self, ui: &mut Ui, heading: &str, ids: impl IntoIterator<Item = CommandId>) {
        let names = list(ids.into_iter().map(|id| self.view.theatre.command_name(id)));
        if !names.is_empty() {
            ui.label(widgets::muted(format!("{heading}: {names}.")));
        }
    }

    fn particulars_of_ships(&self, ui: &mut Ui, id: CommandId) {
        let (view, rules) = (&self.view, &self.view.theatre.rules);
        let fleets: Vec<&Command> = view.fleets_of(id).into_iter().filter_map(|fleet| view.command(fleet)).collect();
        self.name_line(ui, "Fleets", fleets.iter().map(|fleet| fleet.id()).filter(|&fleet| fleet != id));
        self.name_line(ui, "Aboard", view.all_aboard(id).into_iter().map(|passenger| passenger.0));
        let (upkeep, worth) = (view.total(id, Ships::upkeep), view.total(id, Ships::prize_money));
        if upkeep > 0 {
            ui.label(widgets::muted(format!("A week out of port costs {}.", count(upkeep as usize, "talent"))));
        }
        if worth > 0 {
            let prizes = wording::ship_tally(rules, fleets.iter().flat_map(|fleet| fleet.ships.prizes.iter().copied()));
            let text = format!("Prizes: {prizes}, worth {} talents in a friendly port.", thousands(worth));
            ui.label(RichText::new(text).size(12.5).color(theme::GOLD));
        }
    }

    fn particulars_of_character(&self, ui: &mut Ui, character: &Character) {
        let (theatre, ratings) = (&self.view.theatre, character.ratings_today(&self.view.theatre));
        ui.label(widgets::strong(theatre.command_name(character.id)));
        ui.label(widgets::muted(capitalised(&wording::posting(theatre, character))));
        let figures =
            format!("Command {} · siege {} · scouting {}, of 9", ratings.command, ratings.siege, ratings.scouting);
        ui.label(RichText::new(figures).size(12.5));
        self.name_line(ui, "In the company", self.company_of(character.id));
        if let Some(day) = character.wounded_until.filter(|_| character.is_active()) {
            let (day, less) = (theatre.calendar.short(day), theatre.rules.wound_penalty);
            widgets::complaint(ui, &format!("Wounded until {day}, which takes {less} from each rating."));
        }
    }
}
