//! What a player reads before the first turn.

use egui::Ui;

use super::war;
use crate::app::keys;
use crate::app::map_scene::MapScene;
use crate::app::theme::{self, livery, widgets};
use crate::game::View;
use crate::model::{TurnLength, wording};
use crate::text::{count, list, list_at_most, thousands};

const MOST_OBJECTIVES: usize = 30;

pub fn briefing(scene: &MapScene, variant: &str, ui: &mut Ui) {
    let (view, theatre) = (scene.shown(), &scene.book.view.theatre);
    let briefings = [&theatre.briefing, variant, &theatre.sides[view.side.index()].briefing];
    briefings.into_iter().filter(|text| !text.is_empty()).for_each(|text| widgets::prose(ui, text));
    widgets::section(ui, "How to win");
    how_to_win(view, ui);
    widgets::section(ui, "Objectives");
    let has_cities = theatre.map.cities().next().is_some();
    let walled = if has_cities { " A city with a garrison must be stormed or starved out." } else { "" };
    let (calendar, rate) = (theatre.calendar, thousands(theatre.rules.men_per_point.get()));
    ui.label(format!(
        "Each scores its points for the share of the campaign in which you hold it with a line of communications, and each {rate} enemy \
         men lost score one more. A town is yours once a division ends a day there unopposed.{walled}"
    ));
    for owner in theatre.side_ids().map(Some).chain([None]) {
        let owned = theatre.objectives.iter().filter(|objective| view.owner(objective.town) == owner);
        let named = owned.map(|objective| format!("{} ({})", theatre.town_name(objective.town), objective.points));
        let owned = list_at_most(MOST_OBJECTIVES, named);
        if !owned.is_empty() {
            ui.horizontal_wrapped(|ui| {
                let name = widgets::strong(format!("{}:", owner.map_or("Nobody", |side| theatre.side_name(side))));
                ui.label(name.color(owner.map_or(theme::MUTED, |side| livery(theatre, side).light)));
                ui.label(format!("{owned}."));
            });
        }
    }
    let due = &view.reinforcements;
    for coming in due.chunk_by(|one, next| (one.day, one.command.cell()) == (next.day, next.command.cell())) {
        let (day, cell) = (coming[0].day, coming[0].command.cell());
        let names = list(coming.iter().map(|coming| theatre.command_name(coming.command.id())));
        ui.label(format!("Due {:#} on {}: {names}.", theatre.place(cell), calendar.short(day)));
    }
    if view.standing.treasury > 0 {
        ui.label(format!("Your treasury holds {} talents.", thousands(view.standing.treasury)));
    }
    widgets::section(ui, "How to play");
    ui.label(
        "Click a counter to select it, and right-click a town or any land hex to go there; a corps commander takes that as his task, and meets what he finds. \
         The map and the march table show what will come of it. Every side's orders are carried out together when you end the turn.",
    );
    if calendar.turn == TurnLength::Week {
        ui.label(format!(
            "A turn is seven days without new orders, and troops that meet may fight that day. Each week a division lives \
             off its base or the country; where that is too poor it eats the {} supply it carries, and then starves. \
             {} shows where. Give troops sent against a garrison a city order, such as Siege.",
            theatre.rules.organic_supply,
            keys::Shortcut::Supply.hint(ui, "The Supply overlay")
        ));
    }
    if view.commands.iter().any(|command| command.kind().is_naval()) {
        ui.label(
            "Fleets are ordered the same way, and troops sent over the water are found ships. A fleet pays for each week \
             that it ends out of port, and may lose squadrons if it ends one at sea. The top bar shows the weather.",
        );
    }
}

fn how_to_win(view: &View, ui: &mut Ui) {
    let (theatre, calendar) = (&*view.theatre, view.theatre.calendar);
    let is_an_enemy = |&army: &_| view.at_war(view.side, theatre.army(army).side) && !theatre.army(army).auxiliary;
    let enemies = list(theatre.army_ids().filter(is_an_enemy).map(|army| wording::army(theatre, army)));
    let outright = if enemies.is_empty() { String::new() } else { format!("Break {enemies}, and the war is won. ") };
    ui.label(format!(
        "{outright}An army breaks when lost men and lost battles have worn its will to nothing. \
         If both sides still have one on {}, after {}, the higher score wins.",
        calendar.short(calendar.last_day()),
        count(calendar.last_turn as usize, calendar.turn.name()),
    ));
    let allies = theatre.allies(view.side).filter(|&side| side != view.side);
    let allies = list(allies.map(|side| theatre.side_in_words(side).to_string()));
    if !allies.is_empty() {
        ui.label(format!("You win or lose with your allies, on one score: {allies}."));
    }
    for army in &view.standing.armies {
        let bases = list(theatre.named_bases(army.army).into_iter().map(|town| theatre.town_name(town)));
        let bases = if bases.is_empty() { "your cities".to_owned() } else { bases };
        let capital = theatre
            .army(army.army)
            .capital
            .map(|town| format!(" It will lose heart if {} falls.", theatre.town_name(town)));
        let name = wording::army(theatre, army.army);
        ui.label(format!(
            "{name} has a will of {}, and falls back on {bases}.{}",
            army.will,
            capital.unwrap_or_default()
        ));
    }
    war::all_conditions(view, ui);
}
