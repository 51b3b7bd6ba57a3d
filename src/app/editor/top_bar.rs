//! The editor's bar and keys.

use egui::{Align, Key, Layout, RichText, Ui};

use super::deleting::delete_selection;
use super::dialog::Dialog;
use super::files::Next;
use super::focus::Tab;
use super::form::{Form, Intent};
use super::tools::Tool;
use super::{balance, home};
use crate::app::keys::{self, Scope, Shortcut};
use crate::app::manual;
use crate::app::services::{Request, Services};
use crate::app::theme::widgets::{self, segment};
use crate::app::theme::{self, icon};
use crate::editor::Workbench;
use crate::game::{Game, Level, Player};
use crate::model::SideId;

pub fn top_bar(form: &mut Form, ui: &mut Ui, services: &mut Services) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        trials(form, ui);
        if ui.add(widgets::secondary("Save")).on_hover_text(Shortcut::Save.hint(ui, "Save the scenario")).clicked() {
            form.ask(Intent::Save);
        }
        manual::button(ui);
        if widgets::icon_button(ui, icon::ARROW_U_UP_RIGHT, &Shortcut::Redo.hint(ui, "Redo"), form.work.can_redo())
            .clicked()
        {
            form.ask(Intent::Redo);
        }
        if widgets::icon_button(ui, icon::ARROW_U_UP_LEFT, &Shortcut::Undo.hint(ui, "Undo"), form.work.can_undo())
            .clicked()
        {
            form.ask(Intent::Undo);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.menu_button("File", |ui| file_menu(form, ui, services));
            let tabs = [
                segment(Tab::Map, "Map", "Terrain, rivers, roads and towns"),
                segment(Tab::Forces, "Forces", "Sides, commands, fleets, characters, orders and reinforcements"),
                segment(
                    Tab::Scenario,
                    "Scenario",
                    "Name, dates, weather, briefing, objectives, treaties and battlefields",
                ),
                segment(Tab::Rules, "Rules", "Any figure of the rules"),
            ];
            if let Some(tab) = widgets::segmented(ui, 312.0, Some(form.focus.tab), tabs) {
                form.ask(Intent::OpenTab(tab));
            }
            ui.add_space(8.0);
            let place = form
                .work
                .path
                .as_ref()
                .map_or("It has no file of its own yet.".into(), |path| path.display().to_string());
            ui.add(egui::Label::new(RichText::new(title(form.work)).font(theme::serif(21.0))).truncate())
                .on_hover_text(place);
        });
    });
}

fn file_menu(form: &mut Form, ui: &mut Ui, services: &mut Services) {
    if ui.button("New, open or import…").clicked() {
        form.ask(Intent::Open(Dialog::Home(Box::new(home::Home::new(services.storage)))));
    }
    if ui.button("Save as…").clicked() {
        form.ask(Intent::SaveAs);
    }
    if ui.button("Settings").clicked() {
        *services.request = Some(Request::Settings);
    }
    if ui.button("Main menu").clicked() {
        form.ask(Intent::Leave(Next::Request(Request::Leave)));
    }
}

fn trials(form: &mut Form, ui: &mut Ui) {
    let (playable, why_not) = (form.work.playable().cloned(), "Mend the errors listed under the map first.");
    let look = if playable.is_some() { widgets::primary } else { widgets::secondary };
    let test = ui
        .add_enabled(playable.is_some(), look("Test play").min_size(egui::vec2(120.0, 32.0)))
        .on_disabled_hover_text(why_not);
    let run = ui.add_enabled(playable.is_some(), widgets::secondary("Balance")).on_disabled_hover_text(why_not);
    let Some(setup) = playable else { return };
    egui::Popup::menu(&test).show(|ui| {
        let theatre = &setup.theatre;
        let alone = theatre.side_ids().map(|side| (Some(side), format!("As {}", theatre.side_name(side))));
        for (person, text) in alone.chain([(None, "As every side, in hotseat".into())]) {
            if ui.button(text).clicked() {
                let mut game = Game::new(setup.clone(), Game::fresh_seed());
                let computers: Vec<SideId> =
                    theatre.side_ids().filter(|&side| person.is_some_and(|person| person != side)).collect();
                for side in computers {
                    game.set_player(side, Player::Computer(Level::usual_for(&theatre.sides[side.index()])));
                }
                form.ask(Intent::TestPlay(Box::new(game)));
            }
        }
    });
    if run.on_hover_text("Let the computer play it many times").clicked() {
        form.ask(Intent::Open(Dialog::Balance(Box::new(balance::Balance::new(setup)))));
    }
}

pub fn read_keys(form: &mut Form, ui: &Ui, services: &mut Services) {
    let context = ui.ctx();
    for shortcut in keys::read(context, Scope::Editor) {
        match shortcut {
            Shortcut::SaveAs => form.ask(Intent::SaveAs),
            Shortcut::Save => form.ask(Intent::Save),
            Shortcut::Open => form.ask(Intent::Open(Dialog::Home(Box::new(home::Home::new(services.storage))))),
            // The rest would change what is being typed about.
            _ if context.text_edit_focused() => {}
            Shortcut::Redo => form.ask(Intent::Redo),
            Shortcut::Undo => form.ask(Intent::Undo),
            Shortcut::Copy => form.ask(Intent::Copy),
            Shortcut::Paste => form.ask(Intent::Paste),
            Shortcut::Delete => delete_selection(form),
            Shortcut::WholeMap => form.ask(Intent::FrameTheMap),
            _ => Tool::ALL.iter().filter(|tool| tool.2 == shortcut).for_each(|tool| form.ask(Intent::TakeUp(tool.0))),
        }
    }
    if !context.egui_wants_keyboard_input() && widgets::pressed(ui, Key::Escape) {
        form.ask(Intent::LetGo);
    }
}

pub fn title(work: &Workbench) -> String {
    format!("{}{}", work.scenario.name, if work.is_unsaved() { " (unsaved)" } else { "" })
}
