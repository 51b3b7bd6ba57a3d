//! The plan of the whole army.

use egui::{ComboBox, RichText, Ui, WidgetInfo, WidgetType};

use crate::app::battle_screen::intent::{FieldOrder, FieldPanel, Intent};
use crate::app::manual::{Explain, Topic};
use crate::app::theme::{self, livery, widgets};
use crate::battle::{BattlePlan, Phase, ending};

/// The player's own to choose, or once nothing is hidden both armies'.
pub fn plans(panel: &mut FieldPanel, ui: &mut Ui) {
    let FieldPanel { scene, battle, .. } = *panel;
    if battle.verdict.is_some() || scene.reel.is_some() {
        for (army, host) in battle.hosts.iter().enumerate() {
            let text = host.plan.map(|plan| format!("{}: to {}.", scene.side_name(army), plan.aim()));
            text.into_iter()
                .for_each(|text| _ = ui.label(RichText::new(text).color(livery(&scene.theatre, host.side).light)));
        }
    } else if let Some((army, retreat)) = ending::in_retreat(battle) {
        let (name, clear) = (scene.side_name(army), battle.time_of(retreat.clear_at.min(battle.last_turn)));
        let text = format!("Breaking off: {name}. The army is clear at {clear}, unless it breaks first.");
        ui.label(widgets::strong(text).color(theme::GOLD)).explain(ui, "Its rearguard covers it.", Topic::BattleEnd);
    } else if scene.is_open(battle) && battle.phase != Phase::Fire {
        choice(panel, ui);
    }
}

fn choice(panel: &mut FieldPanel, ui: &mut Ui) {
    let held = panel.battle.hosts[panel.battle.active].plan;
    let name = held.map_or("none", BattlePlan::name);
    let hint = "The staff gives every command that is free its part in the plan. You can change or undo them.";
    widgets::row(ui, "Plan", (hint, Topic::BattlePlans), |ui| {
        let list = ComboBox::from_id_salt("plan").width(ui.available_width()).height(400.0).truncate();
        let opened = list.selected_text(name).show_ui(ui, |ui| {
            for plan in BattlePlan::ALL.into_iter().filter(|plan| plan.is_open(panel.battle)) {
                let entry = ui.selectable_label(held == Some(plan), plan.name());
                if entry.on_hover_text(format!("To {}.", plan.aim())).clicked() {
                    panel.intents.push(Intent::Order(FieldOrder::Adopt(plan)));
                }
            }
        });
        opened.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, format!("Plan: {name}")));
    });
}
