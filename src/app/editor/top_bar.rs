//! The editor's bar and keys.

use egui::{Align, Key, Layout, RichText, Ui};

use super::dialog::Dialog;
use super::files::Next;
use super::tools::Tool;
use super::{Editor, Tab, balance, home};
use crate::app::keys::{self, Scope, Shortcut};
use crate::app::manual;
use crate::app::services::{Request, Services};
use crate::app::theme::widgets::{self, segment};
use crate::app::theme::{self, icon};
use crate::game::{Game, Level, Player};
use crate::model::SideId;
use crate::scenario::edit::WhichMap;

impl Editor {
    pub(super) fn top_bar(&mut self, ui: &mut Ui, services: &mut Services) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.trials(ui, services);
            if ui.add(widgets::secondary("Save")).on_hover_text(Shortcut::Save.hint(ui, "Save the scenario")).clicked()
            {
                self.save(services, None);
            }
            manual::button(ui);
            if widgets::icon_button(ui, icon::ARROW_U_UP_RIGHT, &Shortcut::Redo.hint(ui, "Redo"), self.work.can_redo())
                .clicked()
            {
                self.step(crate::editor::Workbench::redo);
            }
            if widgets::icon_button(ui, icon::ARROW_U_UP_LEFT, &Shortcut::Undo.hint(ui, "Undo"), self.work.can_undo())
                .clicked()
            {
                self.step(crate::editor::Workbench::undo);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.menu_button("File", |ui| self.file_menu(ui, services));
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
                if let Some(tab) = widgets::segmented(ui, 312.0, Some(self.tab), tabs) {
                    self.turn_to(WhichMap::Main);
                    (self.tab, self.selection) = (tab, None);
                    self.tools.finish();
                }
                ui.add_space(8.0);
                let place = self
                    .work
                    .path
                    .as_ref()
                    .map_or("It has no file of its own yet.".into(), |path| path.display().to_string());
                ui.add(egui::Label::new(RichText::new(self.title()).font(theme::serif(21.0))).truncate())
                    .on_hover_text(place);
            });
        });
    }

    fn file_menu(&mut self, ui: &mut Ui, services: &mut Services) {
        if ui.button("New, open or import…").clicked() {
            self.dialog = Some(Dialog::Home(Box::new(home::Home::new(services.storage))));
        }
        if ui.button("Save as…").clicked() {
            self.ask_where_to_save(services.storage, None, None);
        }
        if ui.button("Settings").clicked() {
            *services.request = Some(Request::Settings);
        }
        if ui.button("Main menu").clicked() {
            self.guarded(Next::Request(Request::Leave), services);
        }
    }

    fn trials(&mut self, ui: &mut Ui, services: &mut Services) {
        let (playable, why_not) = (self.work.playable().cloned(), "Mend the errors listed under the map first.");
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
                    self.write_recovery(services);
                    *services.request = Some(Request::Play(Box::new(game)));
                }
            }
        });
        if run.on_hover_text("Let the computer play it many times").clicked() {
            self.dialog = Some(Dialog::Balance(Box::new(balance::Balance::new(setup))));
        }
    }

    fn step(&mut self, step: fn(&mut crate::editor::Workbench)) {
        step(&mut self.work);
        self.tools.finish();
        self.redraw();
    }

    pub(super) fn read_keys(&mut self, ui: &Ui, services: &mut Services) {
        let context = ui.ctx();
        if self.dialog.is_some() || self.tracing.is_browsing() || keys::are_taken(context) {
            return;
        }
        for shortcut in keys::read(context, Scope::Editor) {
            match shortcut {
                Shortcut::SaveAs => self.ask_where_to_save(services.storage, None, None),
                Shortcut::Save => self.save(services, None),
                Shortcut::Open => self.dialog = Some(Dialog::Home(Box::new(home::Home::new(services.storage)))),
                // The rest would change what is being typed about.
                _ if context.text_edit_focused() => {}
                Shortcut::Redo => self.step(crate::editor::Workbench::redo),
                Shortcut::Undo => self.step(crate::editor::Workbench::undo),
                Shortcut::Copy => self.copy(),
                Shortcut::Paste => self.paste(),
                Shortcut::Delete => self.delete_selection(),
                Shortcut::WholeMap => self.frame_the_map(),
                _ => Tool::ALL.iter().filter(|tool| tool.2 == shortcut).for_each(|tool| self.take_up(tool.0)),
            }
        }
        if !context.egui_wants_keyboard_input() && widgets::pressed(ui, Key::Escape) {
            (self.selection, self.tracing.in_hand) = (None, false);
            self.tools.finish();
        }
    }
}
