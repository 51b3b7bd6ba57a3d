//! A battle fought on a table: the briefing to print, and the form for its result.

use std::path::Path;

use egui::{RichText, Ui, WidgetInfo, WidgetType};

use super::{BattleChoice, BattleOffer, save_or_leave};
use crate::app::manual::{Explain, Topic};
use crate::app::screens::{BRIEFING, SaveDialog, Saved};
use crate::app::services::Services;
use crate::app::theme::number_field;
use crate::app::theme::widgets::{self, segment};
use crate::battle::{BattleSetup, briefing};
use crate::files;
use crate::game::ImpossibleResult;
use crate::model::{FightResult, SideId};

pub struct Form {
    victor: Option<SideId>,
    routed: bool,
    figures_lost: [Vec<u32>; 2],
}

impl Form {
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
        if ui
            .add(widgets::secondary("Save the briefing…"))
            .explain(ui, "One HTML file, to open in a browser and print.", Topic::Miniatures)
            .clicked()
        {
            self.saving =
                Some(SaveDialog::new(&BRIEFING, self.setup.title.clone(), services.storage.briefings_folder()));
        }
        if let Some(path) = &self.briefing
            && ui
                .link(RichText::new(path).size(12.0))
                .on_hover_text("Click to copy, and paste it into a browser.")
                .clicked()
        {
            ui.ctx().copy_text(path.clone());
        }
        let form = self.form.as_mut()?;
        widgets::section(ui, "After it: the losses above, and the outcome");
        let sides = self.fight.armies.each_ref().map(|army| segment(army.side, self.theatre.side_name(army.side), ""));
        form.victor = widgets::row(ui, "Keeps the field", "", |ui| {
            widgets::segmented(ui, ui.available_width(), form.victor, sides)
        })
        .or(form.victor);
        ui.checkbox(&mut form.routed, "The loser was routed").explain(
            ui,
            "It flees farther and needs days to rally, and the victor rests tomorrow.",
            Topic::Routs,
        );
        let men = |army: usize| {
            self.setup.armies[army]
                .iter()
                .zip(&form.figures_lost[army])
                .map(|(detachment, &lost)| detachment.men_in(lost))
                .collect()
        };
        let result = form.victor.map(|victor| FightResult::from_the_table(victor, form.routed, [men(0), men(1)]));
        if result.as_ref().is_some_and(|result| !result.fits(&self.fight)) {
            widgets::complaint(ui, &ImpossibleResult.to_string());
        }
        let result = result.filter(|result| result.fits(&self.fight));
        let (entered, back) = widgets::buttons(ui, |ui| {
            let look = if result.is_some() { widgets::primary } else { widgets::secondary };
            let enter = ui
                .add_enabled(result.is_some(), look("Enter the result"))
                .on_disabled_hover_text("Say who keeps the field.");
            (enter.clicked(), ui.add(widgets::secondary("Back")).clicked())
        });
        self.form.take_if(|_| back);
        result.filter(|_| entered).map(BattleChoice::Result).or(save_or_leave(ui, services.testing))
    }

    pub(super) fn save_briefing(&mut self, ui: &Ui) {
        let write = |path: &Path| {
            let page = briefing(&self.theatre, &self.fight, &self.setup);
            files::make_folder_for(path)
                .and_then(|()| files::write(path, files::Kind::Briefing, page))
                .map_err(|error| error.to_string())?;
            self.briefing = Some(path.display().to_string());
            Ok(())
        };
        let finished: Option<Saved> = self.saving.as_mut().and_then(|dialog| dialog.show(ui.ctx(), write));
        self.saving.take_if(|_| finished.is_some());
    }
}
