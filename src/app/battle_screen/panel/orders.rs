//! The selection, and the orders that are not given on the map.

use egui::Ui;

use super::{condition, length, rule_for_moves};
use crate::app::battle_screen::manoeuvre::Gesture;
use crate::app::battle_screen::phrases::Phrases;
use crate::app::battle_screen::{BattleScreen, Wish};
use crate::app::keys::Shortcut;
use crate::app::manual::{Explain, Topic};
use crate::app::theme::widgets::{self, Segment};
use crate::battle::geometry::HEX;
use crate::battle::{Action, Battle, Formation, Phase, Piece, Reaction, generals};
use crate::model::{Arm, Measure};
use crate::text::{capitalised, count, thousands};

/// What they all have in common, if they do.
fn shared<T: PartialEq>(pieces: &[&Piece], property: impl Fn(&Piece) -> T) -> Option<T> {
    let first = property(pieces.first()?);
    pieces.iter().all(|piece| property(piece) == first).then_some(first)
}

fn purpose(phrases: &Phrases, formation: Formation) -> &'static str {
    match formation {
        Formation::Line => phrases.line,
        Formation::Column => phrases.column,
        Formation::Route => "For the road only: helpless in a fight.",
        Formation::Square => "Proof against horse. It cannot move, and guns punish it.",
        Formation::Open => "Hard to hit, and passes through friends. It cannot stand a charge.",
        Formation::Limbered => "Ready to move. It cannot shoot.",
        Formation::Unlimbered => "Ready to shoot.",
    }
}

impl BattleScreen {
    pub(super) fn orders(&mut self, ui: &mut Ui, battle: &Battle) {
        let selected: Vec<&Piece> = self.selection.iter().map(|&id| battle.piece(id)).collect();
        self.heading(ui, battle, &selected);
        let obeying: Vec<&Piece> = self.obeying(battle).map(|piece| battle.piece(piece.id)).collect();
        if obeying.is_empty() {
            return;
        }
        if battle.phase != Phase::Fire {
            self.formations(ui, battle, &obeying);
        }
        self.standing_orders(ui, battle, &obeying);
        if let Some(refusal) = &self.refusal {
            widgets::complaint(ui, refusal);
        }
        if !self.forecast(ui, battle, &obeying)
            && let [piece] = obeying[..]
        {
            self.generals(ui, battle, piece);
        }
    }

    fn heading(&self, ui: &mut Ui, battle: &Battle, selected: &[&Piece]) {
        if let [piece] = selected {
            widgets::name(ui, &piece.name);
            let range = if battle.measure == Measure::Hex { piece.range / HEX } else { piece.range };
            let range = if range > 0 { format!(" · range {}", length(battle, range)) } else { String::new() };
            ui.label(widgets::muted(condition(battle, piece) + &range));
        } else {
            let brigade = shared(selected, |piece| (piece.army, piece.division));
            widgets::name(ui, brigade.map_or("Several commands", |(army, division)| self.brigade_name(army, division)));
            let men = selected.iter().map(|piece| u64::from(piece.men)).sum::<u64>();
            ui.label(widgets::muted(format!("{}, {} men", count(selected.len(), "piece"), thousands(men))));
        }
    }

    fn formations(&mut self, ui: &mut Ui, battle: &Battle, pieces: &[&Piece]) {
        widgets::section(ui, "Formation");
        for guns in [false, true] {
            let pieces: Vec<&Piece> =
                pieces.iter().copied().filter(|piece| (piece.arm() == Arm::Guns) == guns).collect();
            let Some(open) = pieces.iter().map(|piece| battle.formations_of(piece)).max_by_key(|open| open.len())
            else {
                continue;
            };
            let current = shared(&pieces, |piece| piece.pose.formation);
            let choice = |&formation: &Formation| {
                let others = pieces.iter().filter(|piece| piece.pose.formation != formation);
                let plans: Vec<_> =
                    others.map(|piece| battle.plan_move(piece.id, formation, piece.at(), None)).collect();
                let cost = match plans.iter().find(|plan| plan.is_ok()).or(plans.first()) {
                    Some(Ok(plan)) if plan.total() > 0 => format!("\nIt costs {}.", length(battle, plan.total())),
                    Some(Err(refusal)) => format!("\n{refusal}"),
                    _ => String::new(),
                };
                let enabled = plans.is_empty() || plans.iter().any(Result::is_ok);
                Segment {
                    value: formation,
                    text: battle.words().formation(formation).into(),
                    hint: (format!("{}{cost}", purpose(Phrases::of(battle), formation)), rule_for_moves(battle)).into(),
                    enabled,
                }
            };
            let chosen = widgets::segmented(ui, ui.available_width(), current, open.iter().map(choice));
            self.wishes.extend(chosen.map(|formation| Wish::Gesture(Gesture::Form(formation))));
        }
    }

    fn standing_orders(&mut self, ui: &mut Ui, battle: &Battle, pieces: &[&Piece]) {
        if pieces.iter().any(|piece| piece.range > 0) {
            let holding = shared(pieces, |piece| piece.holds_fire);
            let choices = [
                widgets::segment(
                    false,
                    "At will",
                    ("It shoots where it will hit most, unless given a target.", Topic::Fire),
                ),
                widgets::segment(
                    true,
                    Phrases::of(battle).hold_fire,
                    (Shortcut::HoldFire.hint(ui, "It shoots only when given a target."), Topic::Fire),
                ),
            ];
            let chosen = widgets::row(ui, battle.words().fire, "", |ui| {
                widgets::segmented(ui, ui.available_width(), holding, choices)
            });
            match chosen {
                Some(true) => self.act(Shortcut::HoldFire, battle),
                Some(hold) => self
                    .wishes
                    .push(Wish::Act(pieces.iter().map(|piece| Action::HoldFire { piece: piece.id, hold }).collect())),
                None => {}
            }
        }
        let name = |reaction: Option<Reaction>| {
            capitalised(reaction.map_or("does what suits", |reaction| battle.words().reaction(reaction)))
        };
        let shown = shared(pieces, |piece| piece.reaction).map_or("Various".into(), name);
        let all =
            [None, Some(Reaction::Fire), Some(Reaction::Square), Some(Reaction::CounterCharge), Some(Reaction::Evade)];
        let open = all.into_iter().filter(|&reaction| reaction != Some(Reaction::Square) || battle.has_gunpowder());
        let hint = "A standing choice. Where it cannot be carried out, the piece does what suits.";
        let chosen = widgets::row(ui, "When charged", (hint, Topic::Melee), |ui| {
            widgets::choose(ui, "When charged", &shown, || open.map(|reaction| (reaction, name(reaction))).collect())
        });
        if let Some(reaction) = chosen {
            self.wishes
                .push(Wish::Act(pieces.iter().map(|piece| Action::React { piece: piece.id, reaction }).collect()));
        }
    }

    fn generals(&mut self, ui: &mut Ui, battle: &Battle, piece: &Piece) {
        let own = battle
            .generals
            .iter()
            .enumerate()
            .filter(|(_, general)| general.army == piece.army && general.fate.is_none());
        let at_hand: Vec<_> = own
            .filter(|&(index, general)| {
                general.with == Some(piece.id) || generals::may_ride(battle, index, piece.id).is_ok()
            })
            .collect();
        if !at_hand.is_empty() {
            widgets::section(ui, "Generals").explain(
                ui,
                "A general steadies and rallies the troops near him, at some risk.",
                Topic::Generals,
            );
        }
        for (index, general) in at_hand {
            if general.with == Some(piece.id) {
                ui.label(format!("{} rides with it.", general.name));
            } else if ui.button(format!("Bring {} here", general.name)).clicked() {
                self.wishes.push(Wish::Act(vec![Action::Ride { general: index, piece: piece.id }]));
            }
        }
    }
}
