use egui::Ui;

use crate::app::editor::{Editor, fields};
use crate::app::theme::widgets;

impl Editor {
    pub(super) fn side_fields(&mut self, ui: &mut Ui, index: usize) {
        let (towns, scenario) = (self.town_names(), &mut self.work.scenario);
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
            fields::number(ui, "Treasury", "In talents. No rule spends it yet.", &mut side.treasury, 0..=u32::MAX);
            widgets::section(ui, "Supply bases");
            ui.label(widgets::muted("Its cities are bases too. With neither, it uses its commander's starting town."));
            fields::list(ui, "base", &mut side.bases, |ui, base| fields::pick(ui, "Base", base, &towns));
            side.bases.extend(widgets::choose(ui, "New base", "Add a town…", || {
                towns().into_iter().map(|town| (town.clone(), town)).collect()
            }));
        }
        fields::paragraph(ui, "Briefing for this side", &mut side.briefing);
    }
}
