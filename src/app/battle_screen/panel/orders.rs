//! The selection, and the orders that are not given on the map.

use egui::Ui;

use super::forecast::forecast;
use super::{condition, distance, length, rule_for_moves};
use crate::app::battle_screen::intent::{FieldPanel, Intent};
use crate::app::battle_screen::manoeuvre::{Attempt, Gesture};
use crate::app::battle_screen::scene::FieldScene;
use crate::app::keys::Shortcut;
use crate::app::manual::{Explain, Topic};
use crate::app::theme::widgets::{self, Segment, segment};
use crate::battle::geometry::HEX;
use crate::battle::{Action, Battle, Formation, General, Phase, Piece, Reaction, Refusal, Words, aides, generals};
use crate::model::{Arm, Measure};
use crate::text::{capitalised, count, thousands};

/// What they all have in common, if they do.
fn shared<T: PartialEq>(pieces: &[&Piece], property: impl Fn(&Piece) -> T) -> Option<T> {
    let first = property(pieces.first()?);
    pieces.iter().all(|piece| property(piece) == first).then_some(first)
}

fn purpose(words: &Words, formation: Formation) -> &'static str {
    match formation {
        Formation::Line => words.line_hint,
        Formation::Column => words.column_hint,
        Formation::Route => "For the road only: helpless in a fight.",
        Formation::Square => "Proof against horse. It cannot move, and guns punish it.",
        Formation::Open => "Hard to hit, and passes through friends. It cannot stand a charge.",
        Formation::Limbered => "Ready to move. It cannot shoot.",
        Formation::Unlimbered => "Ready to shoot.",
    }
}

pub fn orders(panel: &mut FieldPanel, ui: &mut Ui) {
    let FieldPanel { scene, battle, .. } = *panel;
    heading(ui, scene, battle);
    let (selection, obeying) = (&scene.selection, scene.obeying(battle));
    if !selection.divisions.is_empty() && scene.is_open(battle) {
        super::task::task(panel, ui);
    }
    let middle = selection.divisions.first().and_then(|&division| battle.division(battle.active, division).place());
    let selected = selection.ids.iter().map(|&id| battle.piece(id));
    let eye = selected.clone().min_by_key(|piece| middle.map(|middle| middle.distance(piece.at())));
    if let Some(piece) = eye.filter(|_| selection.ids.len() == 1 || scene.is_tasking(battle)) {
        super::profile::profile(ui, scene, battle, piece);
    }
    if scene.is_tasking(battle) {
        let complaint = selection.attempt().and_then(Attempt::complaint).or(selection.setback.words.clone());
        complaint.iter().for_each(|complaint| widgets::complaint(ui, complaint));
        return super::overview::latest(ui, scene, battle);
    }
    let is_out_of_call = |piece: &Piece| piece.army == battle.active && !aides::can_be_moved_by_hand(battle, piece);
    if scene.is_open(battle) && selected.into_iter().any(is_out_of_call) {
        widgets::complaint(ui, &Refusal::OutOfCall.to_string());
    }
    if obeying.is_empty() {
        selection.setback.words.iter().for_each(|words| widgets::complaint(ui, words));
        return eye
            .filter(|piece| scene.is_open(battle) && piece.army == battle.active)
            .into_iter()
            .for_each(|piece| generals_at_hand(panel, ui, piece));
    }
    if battle.phase != Phase::Fire {
        formations(panel, ui, &obeying);
    }
    panel.intents.extend(holding_fire(ui, battle, &obeying));
    panel.intents.extend(when_charged(ui, battle, &obeying));
    if let Some(refusal) = &scene.selection.setback.words {
        widgets::complaint(ui, refusal);
    }
    if !forecast(ui, scene, battle, &obeying)
        && let [piece] = obeying[..]
    {
        generals_at_hand(panel, ui, piece);
    }
}

fn heading(ui: &mut Ui, scene: &FieldScene, battle: &Battle) {
    let selected: Vec<&Piece> = scene.selection.ids.iter().map(|&id| battle.piece(id)).collect();
    if let (true, Some(&division)) = (selected.is_empty(), scene.selection.divisions.first()) {
        let coming = battle.division(battle.active, division).on_the_road();
        let due = coming.iter().filter_map(|piece| piece.due).fold(battle.turn, u32::max);
        widgets::name(ui, scene.brigade_name(battle.active, division));
        ui.label(widgets::muted(format!(
            "{} men, on the road until {}",
            thousands(Piece::men_of(coming)),
            battle.time_of(due)
        )));
    } else if let [piece] = selected[..] {
        widgets::name(ui, &piece.name);
        let least = if battle.measure == Measure::Hex { HEX } else { 1 };
        let range = (piece.range >= least).then(|| format!(" · range {}", distance(battle, piece.range)));
        ui.label(widgets::muted(condition(battle, piece) + &range.unwrap_or_default()));
    } else {
        let brigade = shared(&selected, |piece| (piece.army, piece.division));
        let corps = scene.corps(battle).into_iter().find(|corps| corps.1 == scene.selection.divisions);
        let several =
            corps.and_then(|corps| corps.0).map_or("Several commands", |chief| scene.theatre.command_name(chief));
        widgets::name(ui, brigade.map_or(several, |(army, division)| scene.brigade_name(army, division)));
        let men = thousands(Piece::men_of(selected.iter().copied()));
        ui.label(widgets::muted(format!("{}, {men} men", count(selected.len(), "piece"))));
    }
}

fn formations(panel: &mut FieldPanel, ui: &mut Ui, pieces: &[&Piece]) {
    let battle = panel.battle;
    widgets::section(ui, "Formation");
    for guns in [false, true] {
        let pieces: Vec<_> = pieces.iter().copied().filter(|piece| (piece.arm() == Arm::Guns) == guns).collect();
        let widest_choice = pieces.iter().map(|piece| battle.formations_of(piece)).max_by_key(|open| open.len());
        let Some(open) = widest_choice else { continue };
        let current = shared(&pieces, |piece| piece.pose.formation);
        let choice = |&formation: &Formation| {
            let others = pieces.iter().filter(|piece| piece.pose.formation != formation);
            let plans: Vec<_> = others.map(|piece| battle.plan_move(piece.id, formation, piece.at(), None)).collect();
            let cost = match plans.iter().find(|plan| plan.is_ok()).or(plans.first()) {
                Some(Ok(plan)) if plan.total() > 0 => format!("\nIt costs {}.", length(battle, plan.total())),
                Some(Err(refusal)) => format!("\n{refusal}"),
                _ => String::new(),
            };
            let enabled = plans.is_empty() || plans.iter().any(Result::is_ok);
            let hint = (format!("{}{cost}", purpose(battle.words(), formation)), rule_for_moves(battle));
            Segment { enabled, ..segment(formation, battle.words().formation(formation), hint) }
        };
        let chosen = widgets::segmented(ui, ui.available_width(), current, open.iter().map(choice));
        panel.intents.extend(chosen.map(Gesture::Form).map(Intent::Make));
    }
}

fn holding_fire(ui: &mut Ui, battle: &Battle, pieces: &[&Piece]) -> Option<Intent> {
    if !pieces.iter().any(|piece| piece.range > 0) {
        return None;
    }
    let (words, holding) = (battle.words(), shared(pieces, |piece| piece.holds_fire));
    let at_will = ("It shoots where it will hit most, unless given a target.", Topic::Fire);
    let held = (Shortcut::HoldFire.hint(ui, "It shoots only when given a target."), Topic::Fire);
    let choices = [segment(false, "At will", at_will), segment(true, words.hold_fire, held)];
    let hold = widgets::row(ui, words.fire, "", |ui| widgets::segmented(ui, ui.available_width(), holding, choices))?;
    let release = pieces.iter().map(|piece| Action::HoldFire { piece: piece.id, hold: false });
    Some(if hold { Intent::Press(Shortcut::HoldFire) } else { Intent::act(release) })
}

fn when_charged(ui: &mut Ui, battle: &Battle, pieces: &[&Piece]) -> Option<Intent> {
    let name = |reaction: Option<Reaction>| {
        capitalised(reaction.map_or("does what suits", |reaction| battle.words().reaction(reaction)))
    };
    let shown = shared(pieces, |piece| piece.reaction).map_or("Various".into(), name);
    let all =
        [None, Some(Reaction::Fire), Some(Reaction::Square), Some(Reaction::CounterCharge), Some(Reaction::Evade)];
    let open = all.into_iter().filter(|&reaction| reaction != Some(Reaction::Square) || battle.has_gunpowder());
    let hint = "A standing choice. Where it cannot be carried out, the piece does what suits.";
    let reaction = widgets::row(ui, "When charged", (hint, Topic::Melee), |ui| {
        widgets::choose(ui, "When charged", &shown, || open.map(|reaction| (reaction, name(reaction))).collect())
    })?;
    Some(Intent::act(pieces.iter().map(|piece| Action::React { piece: piece.id, reaction })))
}

fn generals_at_hand(panel: &mut FieldPanel, ui: &mut Ui, piece: &Piece) {
    let is_at_hand = |&(index, general): &(usize, &General)| {
        let (battle, own) = (panel.battle, &panel.battle.divisions[piece.army]);
        let leads_others =
            own.iter().enumerate().any(|(nth, it)| it.command == general.command && nth != piece.division);
        let commands = aides::commander(battle, piece.army) == Some(index);
        let can_come = general.with == Some(piece.id)
            || commands
            || !leads_others && generals::may_ride(battle, index, piece.id).is_ok();
        general.army == piece.army && general.fate.is_none() && can_come
    };
    let at_hand: Vec<_> = panel.battle.generals.iter().enumerate().filter(is_at_hand).collect();
    if !at_hand.is_empty() {
        let hint = "A general steadies and rallies the troops near him, at some risk.";
        widgets::section(ui, "Generals").explain(ui, hint, Topic::Generals);
    }
    for (index, general) in at_hand {
        if general.with == Some(piece.id) {
            let role = if aides::commander(panel.battle, piece.army) == Some(index) { ", who commands," } else { "" };
            ui.label(format!("{}{role} rides with it.", general.name));
            continue;
        }
        let bring = egui::Button::new(format!("Bring {} here", general.name.replacen("The ", "the ", 1)));
        let why_not = format!(
            "He rides {} in a move, from piece to piece.",
            distance(panel.battle, panel.battle.rules.generals_ride)
        );
        let may_ride = generals::may_ride(panel.battle, index, piece.id).is_ok();
        if ui.add_enabled(may_ride, bring).on_disabled_hover_text(why_not).clicked() {
            panel.intents.push(Intent::act([Action::Ride { general: index, piece: piece.id }]));
        }
    }
}
