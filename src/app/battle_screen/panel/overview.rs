//! With nothing selected: what to do, the brigades, who is on the road, and what has just happened.

use egui::{ProgressBar, RichText, Ui};

use super::line;
use crate::app::battle_screen::BattleScreen;
use crate::app::battle_screen::phrases::Phrases;
use crate::app::manual::{Explain, Topic};
use crate::app::theme::{self, livery, widgets};
use crate::battle::{Battle, Deed, Phase, Piece, PieceId, Words, phases, tell};
use crate::model::{Formation, Measure, Options};
use crate::text::{count, thousands};

const TURNS_TOLD: usize = 3;

impl BattleScreen {
    pub(super) fn overview(&mut self, ui: &mut Ui, battle: &Battle) {
        ui.add_space(4.0);
        if self.is_open(battle) {
            self.instructions(ui, battle);
            self.brigades(ui, battle);
        }
        self.on_the_road(ui, battle);
        latest(ui, battle);
    }

    fn instructions(&self, ui: &mut Ui, battle: &Battle) {
        let (heading, text) = match (battle.phase, battle.measure) {
            (Phase::Deploy, _) => (
                "Deploy",
                format!(
                    "The staff has drawn up {}. Drag pieces to change it.\n\n{}",
                    match self.fight.armies[battle.active].formation {
                        Formation::StandAndDefend => "a line".into(),
                        other => format!("the army in {}", other.name()),
                    },
                    self.how_to_win(battle)
                ),
            ),
            (Phase::Fire, measure) => {
                let advice = match measure {
                    Measure::Ruler => Phrases::of(battle).fire_or_move,
                    Measure::Hex => "To change a target, select a piece and right-click an enemy.",
                };
                let Words { fire, volley, .. } = battle.words();
                (*fire, format!("Each line is a {volley}, with the men that it should hit. {advice}"))
            }
            _ => ("Move", "Drag a piece, or select several and right-click. Drop them on an enemy to charge.".into()),
        };
        widgets::title(ui, heading, 26.0);
        ui.label(widgets::muted(text));
        if battle.turn == 0 && battle.hosts[battle.active].surprised {
            widgets::complaint(ui, "The army was surprised, and had no time to deploy.");
        }
        if battle.turn < battle.dark_turns {
            let range = battle.rules.night_range / 10;
            widgets::complaint(
                ui,
                &format!("It is dark until {}: no shot carries beyond {range} cm.", battle.time_of(battle.dark_turns)),
            );
        }
        if battle.turn < battle.mud_turns {
            widgets::complaint(
                ui,
                &format!("Off the roads the going is heavy until {}.", battle.time_of(battle.mud_turns)),
            );
        }
    }

    fn brigades(&mut self, ui: &mut Ui, battle: &Battle) {
        widgets::section(ui, "Commands");
        let army = battle.active;
        for division in 0..self.fight.armies[army].divisions.len() {
            let present: Vec<&Piece> = battle.army(army).filter(|piece| piece.division == division).collect();
            if present.is_empty() {
                continue;
            }
            let pieces: Vec<&Piece> = present.iter().copied().filter(|piece| piece.takes_orders()).collect();
            let moved = pieces.iter().filter(|piece| piece.turn.moved || piece.turn.done).count();
            let notes = [
                (moved > 0).then(|| format!("{moved} of {} moved", pieces.len())),
                (pieces.len() < present.len()).then(|| format!("{} in flight", present.len() - pieces.len())),
                Some(format!("{} men", thousands(present.iter().map(|piece| u64::from(piece.men)).sum::<u64>()))),
            ];
            let (name, note) =
                (self.brigade_name(army, division), notes.into_iter().flatten().collect::<Vec<_>>().join(" · "));
            let card = widgets::card_button(ui, name, false, |ui| line(ui, name, widgets::muted(note)));
            if card.on_hover_text(format!("Select its {}.", count(pieces.len(), "piece"))).clicked() {
                self.select_where(battle, |piece| piece.division == division);
            }
        }
    }

    fn on_the_road(&self, ui: &mut Ui, battle: &Battle) {
        let mut coming: Vec<_> = battle
            .pieces
            .iter()
            .filter_map(|piece| Some((piece.due?.max(battle.turn), piece.army, piece.division)))
            .collect();
        coming.sort_unstable();
        coming.dedup();
        if !coming.is_empty() {
            widgets::section(ui, "On the road");
        }
        for (due, army, division) in coming {
            let from =
                self.setup.armies[army][division].from.as_ref().map_or(String::new(), |town| format!(", from {town}"));
            let name = RichText::new(format!("{}{from}", self.brigade_name(army, division))).size(12.5);
            line(
                ui,
                name.color(livery(battle.hosts[army].side).light),
                widgets::muted(battle.time_of(due).to_string()),
            );
        }
    }

    pub(super) fn morale(&self, ui: &mut Ui, battle: &Battle) {
        widgets::section(ui, "Army morale");
        for (army, host) in battle.hosts.iter().enumerate() {
            let (wastage, limit) = (phases::wastage(battle, army), host.breaks_at);
            let left = 1.0 - wastage as f32 / limit.max(1) as f32;
            let row = ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 16.0),
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| {
                    let bar = ProgressBar::new(left.max(0.0)).desired_width(190.0).desired_height(11.0);
                    ui.add(bar.fill(if left > 0.0 { livery(host.side).light } else { theme::WELL }));
                    line(ui, self.side_name(army), "");
                },
            );
            row.response.explain(
                ui,
                format!("{wastage}% of its men are lost or in flight. It breaks at {limit}%."),
                Topic::BattleEnd,
            );
        }
    }
}

fn subject(deed: Deed) -> Option<PieceId> {
    match deed {
        Deed::Enters(piece)
        | Deed::Rallies(piece)
        | Deed::Fires { piece, .. }
        | Deed::Charges { piece, .. }
        | Deed::Tramples { piece, .. }
        | Deed::Wavers { piece, .. }
        | Deed::Melee { winner: piece, .. } => Some(piece),
        Deed::Falls { .. } => None,
    }
}

/// The latest turn first. Within a turn things are told as they happened, with each phase's volleys as one line.
fn latest(ui: &mut Ui, battle: &Battle) {
    let volley = |told: &(u32, Deed)| match told.1 {
        Deed::Fires { piece, men, .. } => Some((battle.piece(piece).army, men)),
        _ => None,
    };
    let together = |one: &_, next: &_| volley(one).zip(volley(next)).is_some_and(|(one, next)| one.0 == next.0);
    for turn in battle.story.chunk_by(|one, next| one.0 == next.0).rev().take(TURNS_TOLD) {
        widgets::section(ui, &format!("At {}", battle.time_of(turn[0].0)));
        for deeds in turn.chunk_by(together) {
            let text = match (deeds.len(), deeds[0].1) {
                (1, deed @ Deed::Falls { .. }) => widgets::strong(tell(battle, deed)).color(theme::GOLD),
                (1, deed) => RichText::new(tell(battle, deed)),
                (volleys, _) => {
                    let men: u32 = deeds.iter().filter_map(volley).map(|volley| volley.1).sum();
                    RichText::new(format!("{} hit {} men.", count(volleys, battle.words().volley), thousands(men)))
                }
            };
            let side = subject(deeds[0].1).map(|piece| battle.hosts[battle.piece(piece).army].side);
            ui.label(side.map_or(text.clone(), |side| text.color(livery(side).light)).size(12.5));
        }
    }
}
