//! A campaign's own battlefields: listing them, and taking one in hand.

use egui::Ui;

use super::{Editor, Tab, fields};
use crate::app::theme::{icon, widgets};
use crate::scenario::edit::WhichMap;

const PURPOSE: &str = "A battle at a town with no field of its own is fought on one made from the map round it.";

impl Editor {
    fn open_battlefield(&mut self, town: &str) {
        let index = self.work.battlefield_for(town);
        self.redraw();
        if let Some(index) = index {
            self.tab = Tab::Map;
            self.turn_to(WhichMap::Battlefield(index));
        }
    }

    /// For a town's inspector.
    pub(super) fn battlefield_button(&mut self, ui: &mut Ui, town: &str) {
        widgets::section(ui, "Battlefield");
        let has_one = self.work.scenario.battlefield_of(town).is_some();
        let text = if has_one { "Edit its battlefield" } else { "Make its battlefield" };
        if ui.button(text).on_hover_text(PURPOSE).clicked() {
            self.open_battlefield(town);
        }
    }

    /// For the Scenario tab.
    pub(super) fn battlefield_list(&mut self, ui: &mut Ui) {
        fields::seek(ui, &mut self.sought, "battlefields");
        widgets::section(ui, "Battlefields");
        ui.label(widgets::muted(PURPOSE));
        let (theatre, mut opened, mut removed) = (self.work.built.theatre.clone(), None, None);
        let towns = || theatre.map.town_names().map(str::to_owned).collect::<Vec<_>>();
        for (index, field) in self.work.scenario.battlefields.iter_mut().enumerate() {
            ui.push_id(("battlefield", index), |ui| {
                ui.horizontal(|ui| {
                    fields::narrow(ui, 240.0, |ui| fields::pick(ui, "Battlefield", &mut field.town, towns));
                    opened = opened.or(ui.button("Edit the field").clicked().then_some(index));
                    let remove = widgets::icon_button(ui, icon::X, "Remove this battlefield", true);
                    removed = removed.or(remove.clicked().then_some(index));
                })
            });
        }
        let scenario = &self.work.scenario;
        let without_one = || {
            let towns = towns().into_iter().filter(|town| scenario.battlefield_of(town).is_none());
            towns.map(|town| (town.clone(), town)).collect()
        };
        let offer = |ui: &mut Ui| widgets::choose(ui, "New battlefield", "Make one for…", without_one);
        if let Some(town) = scenario.battle.is_none().then(|| fields::narrow(ui, 240.0, offer)).flatten() {
            self.open_battlefield(&town);
        } else if let Some(index) = opened {
            self.tab = Tab::Map;
            self.turn_to(WhichMap::Battlefield(index));
        } else if let Some(index) = removed {
            self.remove(|scenario| drop(scenario.battlefields.remove(index)));
        }
    }

    /// Over the tools, while a battlefield is in hand.
    pub(super) fn battlefield_heading(&mut self, ui: &mut Ui) {
        let WhichMap::Battlefield(index) = self.on else { return };
        ui.add_space(6.0);
        let back = widgets::card(ui, |ui| {
            ui.label(widgets::caption("The battlefield of"));
            widgets::name(ui, &self.work.scenario.battlefields[index].town);
            ui.button("Back to the campaign map").clicked()
        });
        if back {
            self.turn_to(WhichMap::Main);
        }
    }
}
