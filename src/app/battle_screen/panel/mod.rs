//! The panel beside the field: the selection and its orders, or with none the state of the battle.

mod forecast;
mod last_hour;
mod orders;
mod overview;
mod plan;
mod profile;
mod reel;
mod task;

use egui::{Button, Panel, ScrollArea, Ui};

use super::dialogs::FieldDialog;
use super::intent::{FieldOrder, FieldPanel, Intent};
use super::scene::FieldScene;
use crate::app::keys::Shortcut;
use crate::app::manual::{self, Topic};
use crate::app::theme::{livery, widgets};
use crate::battle::geometry::Point;
use crate::battle::{Battle, Morale, Phase, Piece, army_morale, ending, generals, morale, sight, words};
use crate::map::Cell;
use crate::model::{Arm, BattleRules, Measure};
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

/// The same for a distance in millimetres.
fn distance(battle: &Battle, millimetres: i32) -> String {
    words::distance(battle.measure, millimetres)
}

pub fn describe(ui: &mut Ui, scene: &FieldScene, battle: &Battle, piece: &Piece) {
    ui.label(widgets::strong(&piece.name).color(livery(&scene.theatre, battle.hosts[piece.army].side).light));
    ui.label(widgets::muted(condition(battle, piece)));
    if sight::is_hiding(battle, piece) && !battle.is_dark() {
        ui.label(widgets::muted("It is hidden here from all but an enemy close by."));
    }
    if piece.elephants {
        ui.label(widgets::muted("Horse will not face them. Beaten, they stampede through friends."));
    }
    if army_morale::is_fresh(&battle.rules, piece) {
        ui.label(widgets::muted("It is fresh."));
    }
    ui.label(widgets::muted(format!("{:+} to its dice in a morale test", morale::resolve(battle, piece))));
    for general in generals::generals_with(battle, piece.id) {
        ui.label(widgets::muted(format!("{} rides with it.", general.name)));
    }
    ground_effects(ui, battle, piece.at());
    let shaken = piece.morale != Morale::Steady;
    manual::cite(ui, if shaken { Topic::Morale } else { Topic::Troops });
}

fn ground_effects(ui: &mut Ui, battle: &Battle, at: Point) {
    let effects = at.cell().map(|cell| battle.ground.effects_in(&battle.rules, cell, Some(battle.measure)));
    effects.into_iter().flatten().for_each(|effect| _ = ui.label(widgets::muted(effect)));
}

/// Where no piece is in sight: the ground, and any enemy who was seen on it.
pub fn describe_place(ui: &mut Ui, scene: &FieldScene, battle: &Battle, at: Point) {
    let (ground, going) = (&battle.ground, battle.ground.at(at));
    if let Some((piece, turn)) = battle.marks().find(|(piece, _)| battle.base_of(piece).contains(at)) {
        ui.label(widgets::strong(&piece.name).color(livery(&scene.theatre, battle.hosts[piece.army].side).light));
        ui.label(widgets::muted(format!(
            "{} men, seen here at {}. It may have gone.",
            thousands(piece.men),
            battle.time_of(turn)
        )));
    }
    ui.label(widgets::strong(format!("{}, level {}", going.name(), ground.level(at))));
    ground_effects(ui, battle, at);
    let is_above = |cell: Cell| {
        cell.around()
            .into_iter()
            .flatten()
            .any(|next| ground.place(next).is_some() && ground.level_in(next) < ground.level(at))
    };
    if going.is_passable() && at.cell().is_some_and(is_above) {
        let BattleRules { uphill_fire, good_ground, .. } = *battle.rules;
        ui.label(widgets::muted(format!(
            "From below, troops here take {uphill_fire}% of the usual hits, and meet a charge at {good_ground}%."
        )));
    }
    if going.is_passable() && !going.is_road() && battle.is_heavy_going_for(Arm::Guns) {
        ui.label(widgets::muted(underfoot(battle)));
    }
    if scene.seat.army().is_some_and(|army| battle.verdict.is_none() && !sight::is_in_sight_of(battle, army, at)) {
        ui.label(widgets::muted("Dead ground: none of your troops can see it."));
    }
    manual::cite(ui, Topic::FieldGround);
}

/// For a battle in mud or snow.
fn underfoot(battle: &Battle) -> String {
    let shot = format!("round shot does {}% of its harm", battle.rules.soft_ground);
    match battle.turn < battle.mud_turns {
        true => format!("Off the roads the going is heavy until {}, and {shot}.", battle.time_of(battle.mud_turns)),
        false => format!("Snow makes heavy going for guns off the roads, and {shot}."),
    }
}

pub fn rule_for_moves(battle: &Battle) -> Topic {
    if battle.measure == Measure::Hex { Topic::HexMoves } else { Topic::RulerMoves }
}

fn condition(battle: &Battle, piece: &Piece) -> String {
    let (men, full, figures) = (thousands(piece.men), thousands(piece.full), battle.figures(piece) as usize);
    let (quality, morale) = (piece.quality.name(), piece.morale.name());
    let kind = if piece.medium_horse { "medium horse" } else { piece.class.name() };
    let disorder = if piece.disordered { ", disordered" } else { "" };
    let going = battle.ground.at(piece.at()).name().to_lowercase();
    format!("{men} of {full} men, {}\n{quality} {kind}, {morale}{disorder} · {going}", count(figures, "figure"))
}

/// A name on the left and its figure on the right.
fn line(ui: &mut Ui, name: impl Into<egui::WidgetText>, figure: impl Into<egui::WidgetText>) {
    egui::Sides::new().height(17.0).shrink_left().truncate().show(ui, |ui| ui.label(name), |ui| ui.label(figure));
}

pub fn body(panel: &mut FieldPanel, ui: &mut Ui) {
    let show = if panel.scene.selection.is_empty() { overview::overview } else { orders::orders };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show(panel, ui));
}

pub fn foot(panel: &mut FieldPanel, ui: &mut Ui, can_undo: bool) {
    let foot = Panel::bottom("field foot").frame(egui::Frame::new()).resizable(false).show_separator_line(false);
    foot.show(ui, |ui| {
        overview::morale(ui, panel.scene, panel.battle);
        match panel.battle.verdict.is_some() || panel.scene.reel.is_some() {
            true => reel::controls(panel, ui),
            false => buttons(panel, ui, can_undo),
        }
    });
}

fn buttons(panel: &mut FieldPanel, ui: &mut Ui, can_undo: bool) {
    let FieldPanel { scene, battle, .. } = *panel;
    let open = scene.is_open(battle);
    let chosen = open && scene.selection.ids.iter().any(|&id| battle.piece(id).army == battle.active);
    let mut button = |ui: &mut Ui, text: &str, enabled: bool, hint: &str, intent: Intent| {
        let sized = ui.add_enabled_ui(enabled, |ui| ui.add_sized([ui.available_width(), 28.0], Button::new(text)));
        panel.intents.extend(sized.inner.on_hover_text(hint).on_disabled_hover_text(hint).clicked().then_some(intent));
    };
    ui.add_space(2.0);
    ui.columns_const(|[left, right]| {
        let hint = Shortcut::Undo.hint(left, "Any order, until a die is rolled or an enemy is sighted");
        button(left, "Undo", open && can_undo, &hint, Intent::Order(FieldOrder::Undo));
        let hint = Shortcut::Brigade.hint(right, "Everything of the same command, to be given a task");
        button(right, "Select command", chosen, &hint, Intent::Press(Shortcut::Brigade));
        let hint = "The staff gives each command the task that it thinks best. You can change or undo them.";
        let has_orders = open && battle.phase != Phase::Fire;
        button(left, "Staff's orders", has_orders, hint, Intent::Order(FieldOrder::StaffOrders));
        let hint = Shortcut::Advance.hint(right, "Straight ahead, at the pace of the slowest");
        let can_advance = scene.group_pose(battle).is_some() && battle.phase == Phase::Move;
        button(right, "Advance", can_advance, &hint, Intent::Press(Shortcut::Advance));
    });
    let selected = scene.selection.divisions.iter().copied().find(|&nth| ending::may_break_off(battle, nth).is_ok());
    let rearguard = open.then(|| selected.or_else(|| ending::best_rearguard(battle))).flatten();
    ui.horizontal(|ui| {
        let (hint, dialog) = (
            "Give up the battle, and save the army behind a rearguard.",
            FieldDialog::BreakOff { rearguard: rearguard.unwrap_or(0) },
        );
        ui.allocate_ui(egui::vec2(78.0, 28.0), |ui| {
            button(ui, "Break off", rearguard.is_some(), hint, Intent::Open(dialog))
        });
        let hint = "The computer fights it to the end. You can watch it afterwards.";
        button(ui, "Let the staff finish the battle", true, hint, Intent::Open(FieldDialog::StaffFinishes));
    });
}
