use egui::{Context, Key, RichText, Ui};

use super::intent::{Intent, PanelContext};
use super::treasury::{Records, treasury};
use crate::app::keys;
use crate::app::map_scene::MapScene;
use crate::app::map_scene::describe::list_at_most;
use crate::app::screens::{MenuChoice, battle_report, game_menu, sea_report};
use crate::app::services::SessionRequest;
use crate::app::theme::widgets::{self, close_button};
use crate::app::theme::{self, livery};
use crate::game::Warning;
use crate::model::{Event, Happening, Theatre, TurnLength, wording};
use crate::text::{count, list, thousands};

const MOUSE: [(&str, &str); 10] = [
    ("Click", "Select a block, or everyone in a town"),
    ("Shift+click", "Add to the selection"),
    ("Shift+drag", "Select everything in a box"),
    ("Double-click", "Select a headquarters and all under it"),
    ("Right-click", "Go to that town or hex by the best route"),
    ("Ctrl+right-click", "Add steps to that hex, one by one"),
    ("Right-drag", "Draw a route hex by hex"),
    ("Shift+right-click", "Move a headquarters by itself"),
    ("Drag", "Pan"),
    ("Wheel", "Zoom at the pointer"),
];
const MOST_OBJECTIVES: usize = 30;

pub(super) enum Dialog {
    Briefing,
    Keys,
    Menu,
    Treasury,
    Warnings {
        ending: bool,
    },
    /// Of a battle or a sea fight.
    Report(Box<Event>),
    /// Not a dialog of its own: the next screen takes its turn after the last battle report.
    MoveOn,
}

#[derive(Default)]
pub(super) struct Dialogs {
    pub open: Option<Dialog>,
    /// Those still to come, the next last. They wait for a playback to end.
    pub queued: Vec<Dialog>,
}

impl Dialogs {
    pub fn show(&mut self, panel: &mut PanelContext<Records>, context: &Context, testing: bool) {
        let next = || if panel.scene.playback.is_none() { self.queued.pop() } else { None };
        let Some(dialog) = self.open.take().or_else(next) else { return };
        let theatre = panel.theatre;
        let is_done = match &dialog {
            Dialog::Briefing => page(context, &theatre.name, 620.0, "To the map", |ui| briefing(panel.scene, ui)),
            Dialog::Keys => keys::help(context, &MOUSE, keys::Scope::Campaign),
            Dialog::Treasury => until_done(context, "Treasury and treaties", 760.0, |ui| {
                let gone_to_a_city = widgets::dialog_body(ui, |ui| treasury(panel, ui));
                close_button(ui, "Close") || gone_to_a_city
            }),
            Dialog::Menu => menu(panel, context, testing),
            Dialog::Warnings { ending } => {
                until_done(context, "The staff points out", 560.0, |ui| warnings(panel, ui, *ending))
            }
            Dialog::Report(event) => show_report(context, theatre, event),
            Dialog::MoveOn => {
                panel.ask(Intent::Session(SessionRequest::MoveOn));
                true
            }
        };
        if is_done {
            context.request_repaint();
        } else {
            self.open = Some(dialog);
        }
    }
}

/// Returns whether its contents say that it is done with, or the player has closed it.
fn until_done(context: &Context, heading: &str, width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let (done, closed) = widgets::dialog(context, heading, width, contents);
    done || closed
}

/// A dialog that is only read.
fn page(context: &Context, heading: &str, width: f32, button: &str, body: impl FnOnce(&mut Ui)) -> bool {
    until_done(context, heading, width, |ui| {
        widgets::dialog_body(ui, body);
        close_button(ui, button)
    })
}

/// Of a battle or a sea fight. Returns whether it was closed.
pub fn show_report(context: &Context, theatre: &Theatre, event: &Event) -> bool {
    let show = |title: String, body: &dyn Fn(&mut Ui)| page(context, &title, 640.0, "Close", body);
    match &event.what {
        Happening::Battle(report) => {
            show(wording::battle_title(theatre, report), &|ui| battle_report::show(ui, theatre, event.day, report))
        }
        Happening::SeaFight(fight) => {
            show(wording::sea_fight_title(theatre, fight), &|ui| sea_report::show(ui, theatre, event.day, fight))
        }
        _ => true,
    }
}

/// Returns whether it is done with.
fn menu(panel: &mut PanelContext<Records>, context: &Context, testing: bool) -> bool {
    match game_menu(context, testing) {
        None => return false,
        Some(MenuChoice::Back) => {}
        Some(MenuChoice::Briefing) => panel.ask(Intent::Open(Dialog::Briefing)),
        Some(MenuChoice::Keys) => panel.ask(Intent::Open(Dialog::Keys)),
        Some(MenuChoice::Session(request)) => panel.ask(Intent::Session(request)),
    }
    true
}

fn briefing(scene: &MapScene, ui: &mut Ui) {
    let (view, theatre) = (scene.shown(), &scene.book.view.theatre);
    let briefings = [&theatre.briefing, &theatre.sides[view.side.index()].briefing];
    briefings.into_iter().filter(|text| !text.is_empty()).for_each(|text| widgets::prose(ui, text));
    widgets::section(ui, "How to win");
    let has_cities = theatre.map.cities().next().is_some();
    let walled = if has_cities { " A city with a garrison must be stormed or starved out." } else { "" };
    let (calendar, rate) = (theatre.calendar, thousands(theatre.rules.men_per_point.get()));
    ui.label(format!(
        "Have the higher score on {}, after {}. You score the points shown for each objective you own, and a point for each {rate} enemy men lost. \
         A town is yours once a division ends a day there unopposed.{walled}",
        calendar.short(calendar.last_day()),
        count(calendar.last_turn as usize, calendar.turn.name()),
    ));
    for owner in theatre.side_ids().map(Some).chain([None]) {
        let owned = theatre.objectives.iter().filter(|objective| view.owner(objective.town) == owner);
        let named = owned.map(|objective| format!("{} ({})", theatre.town_name(objective.town), objective.points));
        let owned = list_at_most(MOST_OBJECTIVES, named);
        if !owned.is_empty() {
            ui.horizontal_wrapped(|ui| {
                let name = widgets::strong(format!("{}:", owner.map_or("Nobody", |side| theatre.side_name(side))));
                ui.label(name.color(owner.map_or(theme::MUTED, |side| livery(side).light)));
                ui.label(format!("{owned}."));
            });
        }
    }
    let due = &view.reinforcements;
    for coming in due.chunk_by(|one, next| (one.day, one.command.cell()) == (next.day, next.command.cell())) {
        let (day, cell) = (coming[0].day, coming[0].command.cell());
        let names = list(coming.iter().map(|coming| theatre.command_name(coming.command.id())));
        ui.label(format!("Due at {} on {}: {names}.", theatre.locality(cell), calendar.short(day)));
    }
    if view.standing.treasury > 0 {
        ui.label(format!("Your treasury holds {} talents.", thousands(view.standing.treasury)));
    }
    widgets::section(ui, "How to play");
    ui.label(
        "Click a block to select it, and right-click a town or any land hex to go there; a corps headquarters takes its divisions along. \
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

fn warnings(panel: &mut PanelContext<Records>, ui: &mut Ui, ending: bool) -> bool {
    let clicked = widgets::dialog_body(ui, |ui| warning_cards(panel, ui, |_| true));
    let anyway = widgets::primary(&format!("End the {} anyway", panel.theatre.calendar.turn.name()));
    let done = widgets::buttons(ui, |ui| {
        if ending && (ui.add(anyway).clicked() || widgets::pressed(ui, Key::Enter)) {
            panel.ask(Intent::Session(SessionRequest::EndTurn));
            return true;
        }
        ui.add(widgets::secondary("Back to the orders")).clicked()
    });
    clicked || done
}

/// Clicking one selects its commands and shows the place. Returns whether one was clicked.
pub(super) fn warning_cards<S>(panel: &mut PanelContext<S>, ui: &mut Ui, shown: impl Fn(&Warning) -> bool) -> bool {
    let mut clicked = false;
    for warning in panel.book.forecast.warnings.iter().filter(|warning| shown(warning)) {
        if widgets::card_button(ui, warning.concern.title(), false, |ui| spell_out(ui, warning)).clicked() {
            panel.ask(Intent::Select(warning.commands.clone()));
            panel.ask(Intent::PointAt(warning.cell));
            clicked = true;
        }
    }
    clicked
}

pub fn spell_out(ui: &mut Ui, warning: &Warning) {
    widgets::bold_note(ui, warning.concern.title(), 13.0, theme::AMBER);
    ui.label(RichText::new(&warning.text).size(12.5));
}
