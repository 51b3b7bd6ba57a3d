use egui::{Align, Label, Layout, RichText, Ui};

use super::BattleScreen;
use super::dialogs::Dialog;
use super::phrases::Phrases;
use crate::app::keys::Shortcut;
use crate::app::manual::{self, Explain, Topic};
use crate::app::theme::{self, icon, livery, widgets};
use crate::battle::{Battle, Phase};
use crate::model::Measure;

impl BattleScreen {
    pub(super) fn top_bar(&mut self, ui: &mut Ui, battle: &Battle) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (text, hint) = match battle.phase {
                _ if battle.verdict.is_some() => (self.way_out(), "Leave the field"),
                _ if !self.is_open(battle) => ("Skip", "Skip the playback"),
                Phase::Deploy => ("Ready", "End your deployment"),
                Phase::Fire => (Phrases::of(battle).give_fire, Phrases::of(battle).give_fire_hint),
                _ => ("End move", "End the moves; charges are then fought out"),
            };
            let shortcut =
                if self.is_open(battle) || battle.verdict.is_some() { Shortcut::EndTurn } else { Shortcut::Skip };
            let hint = shortcut.hint(ui, hint);
            if ui.add_sized([152.0, 34.0], widgets::primary(text)).on_hover_text(hint).clicked() {
                self.act(Shortcut::EndTurn, battle);
            }
            manual::button(ui);
            if widgets::icon_button(ui, icon::QUESTION, &Shortcut::Help.hint(ui, "Keys and help"), true).clicked() {
                self.dialog = Some(Dialog::Keys);
            }
            ui.add_space(10.0);
            phases(ui, battle);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.situation(ui, battle));
        });
    }

    pub(super) fn way_out(&self) -> &'static str {
        if self.theatre.single_battle.is_some() { "See the result" } else { "To the campaign" }
    }

    fn situation(&mut self, ui: &mut Ui, battle: &Battle) {
        if widgets::icon_button(ui, icon::LIST, "Menu (Esc)", true).clicked() {
            self.dialog = Some(Dialog::Menu);
        }
        ui.scope(|ui| {
            ui.set_max_width((ui.available_width() - 300.0).max(60.0));
            ui.add(Label::new(RichText::new(self.title()).font(theme::serif(24.0))).truncate());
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
        let colour = livery(battle.hosts[army].side).light;
        ui.label(widgets::strong(format!("{} {doing}", self.side_name(army))).color(colour));
        let measure = if battle.measure == Measure::Hex { "by the hex" } else { "with a ruler" };
        let (now, night) = (battle.time_of(battle.turn), battle.time_of(battle.last_turn));
        ui.add(
            Label::new(RichText::new(format!("{now} · night at {night} · {measure}")).color(theme::MUTED)).truncate(),
        )
        .explain(
            ui,
            format!("{}. A turn is 20 minutes.", self.theatre.calendar.long(self.fight.day)),
            Topic::BattleEnd,
        );
    }
}

/// From the right, as the bar is laid out.
fn phases(ui: &mut Ui, battle: &Battle) {
    for phase in Phase::sequence(battle.measure).into_iter().rev() {
        let lit = phase == battle.phase && battle.verdict.is_none();
        let (rect, response) = ui.allocate_exact_size(egui::vec2(62.0, 24.0), egui::Sense::hover());
        let (fill, ink) = if lit { (theme::HOVER, theme::GOLD) } else { (theme::CARD, theme::MUTED) };
        ui.painter().rect_filled(rect, 12, fill);
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            battle.words().phase(phase),
            theme::bold(12.5),
            ink,
        );
        let (hint, topic) = match phase {
            Phase::Fire => ("Every piece with a target shoots, unless told otherwise.", Topic::Fire),
            Phase::Deploy | Phase::Move => {
                ("Pieces change formation, march, wheel and charge.", super::panel::rule_for_moves(battle))
            }
            Phase::Melee => ("Charges are fought out. It passes by itself.", Topic::Melee),
            Phase::Rally => ("Shaken and retreating pieces try to recover. It passes by itself.", Topic::Morale),
        };
        response.explain(ui, hint, topic);
    }
}
