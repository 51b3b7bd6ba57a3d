//! The panel beside the field: the selection and its orders, or with none the state of the battle.

mod forecast;
mod orders;
mod overview;

use egui::{Panel, ScrollArea, Ui};

use super::dialogs::Dialog;
use super::{BattleScreen, Wish};
use crate::app::keys::{Shortcut, focus};
use crate::app::manual::{self, Topic};
use crate::app::theme::{livery, widgets};
use crate::battle::{Battle, Morale, Phase, Piece, generals, morale};
use crate::model::Measure;
use crate::text::{count, thousands};

/// Part of a move, without its unit.
pub fn number(battle: &Battle, amount: i32) -> String {
    if battle.measure == Measure::Hex { amount.to_string() } else { format!("{}", amount as f32 / 10.0) }
}

pub fn length(battle: &Battle, amount: i32) -> String {
    let unit = match battle.measure {
        Measure::Ruler => "cm",
        Measure::Hex if amount == 1 => "hex",
        Measure::Hex => "hexes",
    };
    format!("{} {unit}", number(battle, amount))
}

pub fn describe(ui: &mut Ui, battle: &Battle, piece: &Piece) {
    ui.label(widgets::strong(&piece.name).color(livery(battle.hosts[piece.army].side).light));
    ui.label(widgets::muted(condition(battle, piece)));
    if piece.elephants {
        ui.label(widgets::muted("Horse will not face them. Beaten, they stampede through friends."));
    }
    ui.label(widgets::muted(format!("{:+} to its dice in a morale test", morale::resolve(battle, piece))));
    for general in generals::generals_with(battle, piece.id) {
        ui.label(widgets::muted(format!("{} rides with it.", general.name)));
    }
    let shaken = piece.morale != Morale::Steady;
    manual::cite(ui, if shaken { Topic::Morale } else { Topic::Troops });
}

pub fn rule_for_moves(battle: &Battle) -> Topic {
    if battle.measure == Measure::Hex { Topic::HexMoves } else { Topic::RulerMoves }
}

fn condition(battle: &Battle, piece: &Piece) -> String {
    format!(
        "{} of {} men, {}\n{}, {}{} · {}",
        thousands(piece.men),
        thousands(piece.full),
        count(battle.figures(piece) as usize, "figure"),
        piece.quality.name(),
        piece.morale.name(),
        if piece.disordered { ", disordered" } else { "" },
        battle.ground.at(piece.at()).name().to_lowercase(),
    )
}

/// A name on the left and its figure on the right.
fn line(ui: &mut Ui, name: impl Into<egui::WidgetText>, figure: impl Into<egui::WidgetText>) {
    egui::Sides::new().height(17.0).shrink_left().truncate().show(ui, |ui| ui.label(name), |ui| ui.label(figure));
}

impl BattleScreen {
    pub(super) fn panel(&mut self, ui: &mut Ui, battle: &Battle) {
        let foot = Panel::bottom("field foot").frame(egui::Frame::new()).resizable(false).show_separator_line(false);
        foot.show(ui, |ui| {
            self.morale(ui, battle);
            self.buttons(ui, battle);
        });
        if std::mem::take(&mut self.panel_wants_the_keyboard) {
            focus::enter(ui);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if self.selection.is_empty() {
                self.overview(ui, battle);
            } else {
                self.orders(ui, battle);
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, battle: &Battle) {
        let (open, chosen) = (self.is_open(battle), self.obeying(battle).next().is_some());
        let button = |ui: &mut Ui, text: &str, enabled: bool, hint: &str| {
            let sized =
                ui.add_enabled_ui(enabled, |ui| ui.add_sized([ui.available_width(), 28.0], egui::Button::new(text)));
            sized.inner.on_hover_text(hint).on_disabled_hover_text(hint).clicked()
        };
        ui.add_space(2.0);
        ui.columns_const(|[left, right]| {
            let hint = Shortcut::Undo.hint(left, "Any order, until a die is rolled");
            if button(left, "Undo", open && !self.earlier.is_empty(), &hint) {
                self.wishes.push(Wish::Undo);
            }
            let hint = Shortcut::Brigade.hint(right, "Everything of the same command, to move as one");
            if button(right, "Select command", chosen, &hint) {
                self.act(Shortcut::Brigade, battle);
            }
            let hint = "The staff gives this phase's orders. You can change or undo them.";
            if button(left, "Staff's orders", open && battle.phase != Phase::Deploy, hint) {
                self.wishes.push(Wish::StaffOrders);
            }
            let hint = Shortcut::Advance.hint(right, "Straight ahead, at the pace of the slowest");
            if button(right, "Advance", chosen && battle.phase == Phase::Move, &hint) {
                self.act(Shortcut::Advance, battle);
            }
        });
        if button(ui, "Let the staff finish the battle", battle.verdict.is_none(), "The computer fights it to the end.")
        {
            self.dialog = Some(Dialog::HandOver);
        }
    }
}
