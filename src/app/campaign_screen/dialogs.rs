use egui::{Context, Key, RichText, Ui};

use super::intent::{Intent, PanelContext};
use super::treasury::{Records, treasury};
use crate::app::keys;
use crate::app::map_scene::MapScene;
use crate::app::screens::{MenuChoice, battle_report, game_menu, sea_report};
use crate::app::services::SessionRequest;
use crate::app::theme::widgets::{self, close_button};
use crate::app::theme::{self, livery};
use crate::model::{BattleReport, Day, SeaFight, wording};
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

#[derive(Clone)]
pub enum Dialog {
    Briefing,
    Keys,
    Menu,
    Treasury,
    Warnings {
        ending: bool,
    },
    Battle(Day, Box<BattleReport>),
    SeaFight(Day, Box<SeaFight>),
    /// Not a dialog of its own: the next screen takes its turn after the last battle report.
    MoveOn,
}

#[derive(Default)]
pub struct Dialogs {
    pub open: Option<Dialog>,
    /// Those still to come, the next last. They wait for a playback to end.
    pub queued: Vec<Dialog>,
}

impl Dialogs {
    pub fn show(&mut self, panel: &mut PanelContext<Records>, context: &Context, testing: bool) {
        let next = || if panel.scene.playback.is_none() { self.queued.pop() } else { None };
        let Some(dialog) = self.open.take().or_else(next) else { return };
        let theatre = &panel.book.view.theatre;
        let (done, closed) = match &dialog {
            Dialog::Briefing => widgets::dialog(context, &theatre.name, 620.0, |ui| {
                widgets::dialog_body(ui, |ui| briefing(panel.scene, ui));
                close_button(ui, "To the map")
            }),
            Dialog::Keys => (keys::help(context, &MOUSE, keys::Scope::Campaign), false),
            Dialog::Treasury => widgets::dialog(context, "Treasury and treaties", 760.0, |ui| {
                let gone_to_a_city = widgets::dialog_body(ui, |ui| treasury(panel, ui));
                close_button(ui, "Close") || gone_to_a_city
            }),
            Dialog::Menu => (menu(panel, context, testing), false),
            Dialog::Warnings { ending } => {
                widgets::dialog(context, "The staff points out", 560.0, |ui| warnings(panel, ui, *ending))
            }
            Dialog::Battle(day, report) => {
                widgets::dialog(context, &wording::battle_title(theatre, report), 640.0, |ui| {
                    widgets::dialog_body(ui, |ui| battle_report::show(ui, theatre, *day, report));
                    close_button(ui, "Close")
                })
            }
            Dialog::SeaFight(day, fight) => {
                widgets::dialog(context, &wording::sea_fight_title(theatre, fight), 640.0, |ui| {
                    widgets::dialog_body(ui, |ui| sea_report::show(ui, theatre, *day, fight));
                    close_button(ui, "Close")
                })
            }
            Dialog::MoveOn => {
                panel.ask(Intent::Session(SessionRequest::MoveOn));
                (true, false)
            }
        };
        if done || closed {
            context.request_repaint();
        } else {
            self.open = Some(dialog);
        }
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
    for text in
        [&theatre.briefing, &theatre.sides[view.side.index()].briefing].into_iter().filter(|text| !text.is_empty())
    {
        widgets::prose(ui, text);
    }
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
        let owned: Vec<_> =
            theatre.objectives.iter().filter(|objective| scene.shown().owner(objective.town) == owner).collect();
        let named = owned
            .iter()
            .take(MOST_OBJECTIVES)
            .map(|objective| format!("{} ({})", theatre.town_name(objective.town), objective.points));
        let rest = owned.len().checked_sub(MOST_OBJECTIVES + 1).map(|more| format!("{} more", more + 1));
        if !owned.is_empty() {
            ui.horizontal_wrapped(|ui| {
                let name = widgets::strong(format!("{}:", owner.map_or("Nobody", |side| theatre.side_name(side))));
                ui.label(name.color(owner.map_or(theme::MUTED, |side| livery(side).light)));
                ui.label(format!("{}.", list(named.chain(rest))));
            });
        }
    }
    for coming in
        view.reinforcements.chunk_by(|one, next| (one.day, one.command.cell()) == (next.day, next.command.cell()))
    {
        let names = list(coming.iter().map(|coming| theatre.command_name(coming.command.id())));
        ui.label(format!(
            "Due at {} on {}: {names}.",
            theatre.locality(coming[0].command.cell()),
            calendar.short(coming[0].day)
        ));
    }
    if view.standing.treasury > 0 {
        ui.label(format!("Your treasury holds {} talents.", thousands(view.standing.treasury)));
    }
    widgets::section(ui, "How to play");
    ui.label(
        "Click a block to select it, and right-click a town or any land hex to go there; a corps headquarters takes its divisions along. \
         The map and the march table show what will come of it. Every side's orders are carried out together when you end the turn.",
    );
    if calendar.turn == crate::model::TurnLength::Week {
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
    let unit = panel.book.view.theatre.calendar.turn.name();
    let done = widgets::buttons(ui, |ui| {
        if ending
            && (ui.add(widgets::primary(&format!("End the {unit} anyway"))).clicked()
                || widgets::pressed(ui, Key::Enter))
        {
            panel.ask(Intent::Session(SessionRequest::EndTurn));
            return true;
        }
        ui.add(widgets::secondary("Back to the orders")).clicked()
    });
    clicked || done
}

/// Clicking one selects its commands and shows the place. Returns whether one was clicked.
pub fn warning_cards(
    panel: &mut PanelContext<impl Sized>,
    ui: &mut Ui,
    shown: impl Fn(&crate::game::Warning) -> bool,
) -> bool {
    let card = |warning: &&crate::game::Warning| {
        let button = widgets::card_button(ui, warning.concern.title(), false, |ui| {
            ui.label(RichText::new(warning.concern.title()).font(theme::bold(13.0)).color(theme::AMBER));
            ui.label(RichText::new(&warning.text).size(12.5));
        });
        button.clicked()
    };
    let clicked: Vec<_> =
        panel.book.forecast.warnings.iter().filter(|warning| shown(warning)).filter(card).cloned().collect();
    for warning in &clicked {
        panel.ask(Intent::Select(warning.commands.clone()));
        panel.ask(Intent::PointAt(warning.cell));
    }
    !clicked.is_empty()
}
