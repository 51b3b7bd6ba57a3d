use egui::{Align, Align2, Label, Layout, RichText, Ui};

use super::Seat;
use super::dialogs::FieldDialog;
use super::intent::{FieldPanel, Intent};
use super::panel::rule_for_moves;
use crate::app::keys::Shortcut;
use crate::app::manual::{self, Explain, Topic};
use crate::app::theme::{self, icon, livery, widgets};
use crate::battle::{Battle, Phase, task};
use crate::model::Measure;

pub fn top_bar(panel: &mut FieldPanel, ui: &mut Ui) {
    let FieldPanel { scene, battle, .. } = *panel;
    let (text, hint, shortcut) = match battle.phase {
        _ if scene.reel.is_some() => (scene.way_out, "Back to the end of the battle", Shortcut::EndTurn),
        _ if battle.verdict.is_some() => (scene.way_out, "Leave the field", Shortcut::EndTurn),
        _ if scene.must_hand_over(battle) => ("Hand over", "Give the screen to the other player", Shortcut::EndTurn),
        _ if scene.is_running => ("Stop", "Stop at your next turn", Shortcut::EndTurn),
        _ if !scene.is_open(battle) => ("Skip", "Skip the playback", Shortcut::Skip),
        Phase::Deploy => ("Ready", "End your deployment", Shortcut::EndTurn),
        Phase::Fire => (battle.words().give_fire, battle.words().give_fire_hint, Shortcut::EndTurn),
        _ if !task::has_troops_by_hand(battle, battle.active) => {
            ("Next turn", "Your generals carry out their tasks", Shortcut::EndTurn)
        }
        _ => ("End move", "End the moves; charges are then fought out", Shortcut::EndTurn),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.add_sized([152.0, 34.0], widgets::primary(text)).on_hover_text(shortcut.hint(ui, hint)).clicked() {
            panel.intents.push(Intent::Press(Shortcut::EndTurn));
        }
        let has_phases =
            scene.reel.is_none() && scene.seat.army().is_none_or(|army| task::has_troops_by_hand(battle, army));
        if !has_phases && matches!(scene.seat, Seat::Alone(_)) && battle.verdict.is_none() {
            let button = widgets::secondary("Until something happens").min_size(egui::vec2(0.0, 34.0));
            let hint = Shortcut::RunOn.hint(ui, "Turns pass until there is a decision to make");
            if ui.add_enabled(scene.can_run(battle), button).on_hover_text(hint).clicked() {
                panel.intents.push(Intent::Press(Shortcut::RunOn));
            }
        }
        manual::button(ui);
        if widgets::icon_button(ui, icon::QUESTION, &Shortcut::Help.hint(ui, "Keys and help"), true).clicked() {
            panel.intents.push(Intent::Open(FieldDialog::Keys));
        }
        ui.add_space(10.0);
        if has_phases {
            phases(ui, battle);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| situation(panel, ui));
    });
}

fn situation(panel: &mut FieldPanel, ui: &mut Ui) {
    let FieldPanel { scene, battle, .. } = *panel;
    if widgets::icon_button(ui, icon::LIST, "Menu (Esc)", true).clicked() {
        panel.intents.push(Intent::Open(FieldDialog::Menu));
    }
    ui.scope(|ui| {
        ui.set_max_width((ui.available_width() - 300.0).max(60.0));
        ui.add(Label::new(RichText::new(&scene.setup.title).font(theme::serif(24.0))).truncate());
    });
    ui.add_space(14.0);
    let to_fire = format!("to {}", battle.words().fire.to_lowercase());
    let (army, doing) = match (battle.verdict, battle.phase) {
        (Some(verdict), _) => (verdict.victor, "victorious"),
        (None, Phase::Deploy) => (battle.active, "to deploy"),
        (None, Phase::Fire) => (battle.active, to_fire.as_str()),
        (None, Phase::Move) => (battle.active, "to move"),
        (None, _) => (battle.active, "in action"),
    };
    let colour = livery(&scene.theatre, battle.hosts[army].side).light;
    ui.label(widgets::strong(format!("{} {doing}", scene.side_name(army))).color(colour));
    let measure = if battle.measure == Measure::Hex { "by the hex" } else { "with a ruler" };
    let (now, night) = (battle.time_of(battle.turn), battle.time_of(battle.last_turn));
    let clock = RichText::new(format!("{now} · night at {night} · {measure}")).color(theme::MUTED);
    let hint = format!("{}. A turn is 20 minutes.", scene.theatre.calendar.long(scene.fight.day));
    ui.add(Label::new(clock).truncate()).explain(ui, hint, Topic::BattleEnd);
}

/// From the right, as the bar is laid out.
fn phases(ui: &mut Ui, battle: &Battle) {
    for phase in Phase::sequence(battle.measure).into_iter().rev() {
        let lit = phase == battle.phase && battle.verdict.is_none();
        let (rect, response) = ui.allocate_exact_size(egui::vec2(62.0, 24.0), egui::Sense::hover());
        let (fill, ink) = if lit { (theme::HOVER, theme::GOLD) } else { (theme::CARD, theme::MUTED) };
        ui.painter().rect_filled(rect, 12, fill);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, battle.words().phase(phase), theme::bold(12.5), ink);
        let (hint, topic) = match phase {
            Phase::Fire => ("Every piece with a target shoots, unless told otherwise.", Topic::Fire),
            Phase::Deploy | Phase::Move => {
                ("Pieces change formation, march, wheel and charge.", rule_for_moves(battle))
            }
            Phase::Melee => ("Charges are fought out. It passes by itself.", Topic::Melee),
            Phase::Rally => ("Shaken and retreating pieces try to recover. It passes by itself.", Topic::Morale),
        };
        response.explain(ui, hint, topic);
    }
}
