use egui::Ui;

use crate::app::editor::{Editor, fields};
use crate::app::theme::widgets;

impl Editor {
    pub(super) fn side_fields(&mut self, ui: &mut Ui, index: usize) {
        let scenario = &mut self.work.scenario;
        let others = scenario.sides.iter().enumerate().filter(|other| other.0 != index).map(|other| &other.1.name);
        if let Some(name) = fields::name(ui, "Name", &scenario.sides[index].name, others) {
            scenario.rename_side(index, &name);
        }
        let side = &mut scenario.sides[index];
        let commands = || side.commands.iter().map(|command| command.name.clone()).collect();
        widgets::row(ui, "Commander", "The player's own place: couriers start from it.", |ui| {
            fields::pick(ui, "Commander", &mut side.commander, commands)
        });
        fields::number(
            ui,
            "Morale",
            "Above 50 its troops are harder to rout, below it easier.",
            &mut side.morale.0,
            0..=100,
        );
        if scenario.battle.is_none() || side.treasury > 0 || !side.bases.is_empty() {
            let hint = "In talents. It buys supply trains, and its cities' taxes come in each quarter.";
            fields::number(ui, "Treasury", hint, &mut side.treasury, 0..=u32::MAX);
            self.bases(ui, index);
        }
        fields::paragraph(ui, "Briefing for this side", &mut self.work.scenario.sides[index].briefing);
        if self.work.scenario.battle.is_none() {
            self.doctrine(ui, index);
        }
    }
}
