//! The fields of whatever is selected.

mod bases;
mod character;
mod command;
mod doctrine;
mod mission;
mod orders;
mod place;
mod ships;
mod side;
mod voyage;

use egui::Ui;

use super::{Editor, Selection, Tab};
use crate::app::theme::widgets;
use crate::model::{Calendar, Day};
use crate::scenario::edit::WhichMap;

const MOST_DATES: u32 = 400;

/// The campaign's days, for a list to pick from.
fn dates(calendar: Calendar) -> Vec<String> {
    (1..=calendar.last_day().0.min(MOST_DATES)).map(|day| calendar.iso(Day(day))).collect()
}

impl Editor {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        let Some(selection) = self.selection.filter(|selection| selection.exists_in(&self.work.scenario, self.on))
        else {
            return self.guidance(ui);
        };
        let noun = match selection {
            Selection::Town(town) if self.work.scenario.map_of(self.on).towns[town].signpost => "signpost",
            Selection::Town(_) if self.work.scenario.is_fought_on(self.on) => "village",
            Selection::Town(_) => "town",
            Selection::Road(_) => "road",
            Selection::River(_) => "river",
            Selection::Side(_) => "side",
            Selection::Command(..) => "command",
            Selection::Character(..) => "character",
        };
        let (_, delete) = egui::Sides::new().show(
            ui,
            |ui| widgets::title(ui, crate::text::capitalised(noun), 26.0),
            |ui| ui.link(format!("Delete this {noun}")).on_hover_text("Delete. Undo brings it back.").clicked(),
        );
        ui.push_id(format!("{:?} {selection:?}", self.on), |ui| match selection {
            Selection::Town(town) => self.town_fields(ui, town),
            Selection::Road(road) => self.road_fields(ui, road),
            Selection::River(river) => self.river_fields(ui, river),
            Selection::Side(side) => self.side_fields(ui, side),
            Selection::Command(side, command) => self.command_fields(ui, side, command),
            Selection::Character(side, index) => self.character_fields(ui, side, index),
        });
        if delete {
            self.delete_selection();
        }
    }

    fn guidance(&self, ui: &mut Ui) {
        let steps: &[&str] = match self.tab {
            Tab::Forces if self.work.scenario.battle.is_some() => &[
                "The first side attacks. Select a side or a headquarters, and add its divisions.",
                "Each draws up round its hex. Drag its block, or right-click the map, to move it.",
                "Give a latecomer an hour under Joins, and put it where it enters the field.",
            ],
            Tab::Forces => &[
                "Select a side, and add a headquarters and its divisions.",
                "Drag a command onto a headquarters to put it under that one, or onto a division to march before it.",
                "Right-click the map to move the selected command there, or drag its block.",
                "Drag troops onto a fleet to put them aboard, and a character onto a command or another to join it.",
            ],
            _ if self.on != WhichMap::Main => &[
                "Battles at this town are fought on this field. Paint it, and add villages, roads and rivers.",
                "The ringed place is fought for, and the defender draws up before it.",
                "Troops come on at the signpost called \"to\" and the town that they marched from.",
            ],
            _ if self.work.scenario.battle.is_some() => &[
                "Paint the field, and add villages, roads and rivers. A hex is 6 cm of table.",
                "The ringed place is fought for. Choose it, and the hours, under Scenario.",
                "Then draw up the armies under Forces, and try it with Test play.",
            ],
            _ => &[
                "Paint the terrain, and draw any rivers.",
                "Found towns, and join them with roads. Armies move fastest from town to town.",
                "Give some towns points: they are what is fought for.",
                "Then raise the armies under Forces, and try it with Test play.",
            ],
        };
        widgets::title(ui, "Nothing is selected", 26.0);
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            steps.iter().for_each(|step| drop(ui.label(*step)));
        });
    }

    /// Halting places too.
    fn town_names(&self) -> impl Fn() -> Vec<String> + use<> {
        let theatre = self.work.built.theatre.clone();
        move || theatre.map.town_names().map(str::to_owned).collect()
    }
}
