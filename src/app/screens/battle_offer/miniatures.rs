//! A battle fought on a table: the briefing to print, and the form for its result.

use std::path::Path;

use egui::{RichText, Ui, WidgetInfo, WidgetType};

use super::{BattleChoice, BattleOffer, save_or_leave};
use crate::app::manual::{Explain, Topic};
use crate::app::screens::{BRIEFING, SaveDialog};
use crate::app::services::Services;
use crate::app::theme::number_field;
use crate::app::theme::widgets::{self, segment};
use crate::battle::{BattleSetup, briefing};
use crate::files;
use crate::game::ImpossibleResult;
use crate::model::{FightResult, SideId};

pub struct ResultForm {
    victor: Option<SideId>,
    routed: bool,
    figures_lost: [Vec<u32>; 2],
}

impl ResultForm {
    pub fn blank(setup: &BattleSetup) -> Self {
        Self { victor: None, routed: false, figures_lost: setup.armies.each_ref().map(|army| vec![0; army.len()]) }
    }

    /// For one division of one army, from the right.
    pub fn losses_field(&mut self, ui: &mut Ui, (army, nth): (usize, usize), name: &str, figures: u32) {
        ui.label(widgets::muted(format!("of {figures} figures lost")));
        let field = number_field::whole_number(ui, &mut self.figures_lost[army][nth], 0..=figures);
        field.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, format!("Figures lost by {name}")));
    }
}

impl BattleOffer {
    pub(super) fn result_controls(&mut self, ui: &mut Ui, services: &Services) -> Option<BattleChoice> {
        widgets::section(ui, "Before the battle");
        let save = ui.add(widgets::secondary("Save the briefing…"));
        if save.explain(ui, "One HTML file, to open in a browser and print.", Topic::Miniatures).clicked() {
            let folder = services.storage.briefings_folder();
            self.saving = Some(SaveDialog::new(&BRIEFING, self.setup.title.clone(), folder));
        }
        if let Some(path) = &self.briefing {
            let link = ui.link(RichText::new(path).size(12.0));
            if link.on_hover_text("Click to copy, and paste it into a browser.").clicked() {
                ui.ctx().copy_text(path.clone());
            }
        }
        let form = self.form.as_mut()?;
        widgets::section(ui, "After it: the losses above, and the outcome");
        let sides = self.fight.armies.each_ref().map(|army| segment(army.side, self.theatre.side_name(army.side), ""));
        let choose = |ui: &mut Ui| widgets::segmented(ui, ui.available_width(), form.victor, sides);
        form.victor = widgets::row(ui, "Keeps the field", "", choose).or(form.victor);
        let hint = "It flees farther and needs days to rally, and the victor rests tomorrow.";
        ui.checkbox(&mut form.routed, "The loser was routed").explain(ui, hint, Topic::Routs);
        let men = |army: usize| {
            let divisions = self.setup.armies[army].iter().zip(&form.figures_lost[army]);
            divisions.map(|(detachment, &lost)| detachment.men_in(lost)).collect()
        };
        let mut result = form.victor.map(|victor| FightResult::from_the_table(victor, form.routed, [men(0), men(1)]));
        if result.take_if(|result| !result.fits(&self.fight)).is_some() {
            widgets::complaint(ui, &ImpossibleResult.to_string());
        }
        let (entered, back) = widgets::buttons(ui, |ui| {
            let look = if result.is_some() { widgets::primary } else { widgets::secondary };
            let enter = ui.add_enabled(result.is_some(), look("Enter the result"));
            let entered = enter.on_disabled_hover_text("Say who keeps the field.").clicked();
            (entered, ui.add(widgets::secondary("Back")).clicked())
        });
        self.form.take_if(|_| back);
        result.filter(|_| entered).map(BattleChoice::Result).or(save_or_leave(ui, services.testing))
    }

    pub(super) fn save_briefing(&mut self, ui: &Ui) {
        let write = |path: &Path| {
            let page = briefing(&self.theatre, &self.fight, &self.setup);
            let written = files::make_folder_for(path).and_then(|()| files::write(path, files::Kind::Briefing, page));
            written.map(|()| self.briefing = Some(path.display().to_string())).map_err(|error| error.to_string())
        };
        self.saving.take_if(|dialog| dialog.show(ui.ctx(), write).is_some());
    }
}
