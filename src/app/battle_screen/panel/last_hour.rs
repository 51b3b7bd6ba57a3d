//! The last hour in a few lines, as a staff officer would sum it up.

use std::cmp::Reverse;

use egui::{RichText, Ui};

use crate::app::battle_screen::scene::FieldScene;
use crate::app::theme::{livery, widgets};
use crate::battle::{Battle, Deed, Morale, PieceId, tell};
use crate::model::Arm;

const TURNS: u32 = 3;
const LINES: usize = 5;

struct Headline {
    turn: u32,
    /// The greater is told first, when there is no room for all.
    weight: u32,
    /// The army that gained by it.
    army: usize,
    text: String,
}

pub fn last_hour(ui: &mut Ui, scene: &FieldScene, battle: &Battle) {
    let begins = battle.story.partition_point(|told| told.0 + TURNS < battle.turn);
    let (hour, mut lines) = (&battle.story[begins..], Vec::new());
    for line in hour.iter().rev().filter_map(|&told| headline(scene, battle, hour, told)) {
        if lines.iter().all(|other: &Headline| other.text != line.text) {
            lines.push(line);
        }
    }
    lines.sort_by_key(|line| Reverse(line.weight + 2 * line.turn));
    lines.truncate(LINES);
    lines.sort_by_key(|line| Reverse(line.turn));
    if !lines.is_empty() {
        widgets::section(ui, "The last hour");
    }
    for Headline { turn, army, text, .. } in lines {
        let text = RichText::new(format!("{}  {text}", battle.time_of(turn)));
        ui.label(text.color(livery(&scene.theatre, battle.hosts[army].side).light).size(12.5));
    }
}

fn headline(scene: &FieldScene, battle: &Battle, hour: &[(u32, Deed)], (turn, deed): (u32, Deed)) -> Option<Headline> {
    let command = |id: PieceId| scene.brigade_name(battle.piece(id).army, battle.piece(id).division);
    let this_turn = || hour.iter().filter(|told| told.0 == turn).map(|told| told.1);
    let (weight, army, text) = match deed {
        Deed::Melee { winner, loser, .. } => {
            let (ours, theirs, piece) = (command(winner), command(loser), battle.piece(loser));
            let was_repulsed = this_turn()
                .any(|deed| matches!(deed, Deed::Charges { piece, target, .. } if (piece, target) == (loser, winner)));
            let (weight, text) = match piece.arm() {
                Arm::Guns => (3, format!("{ours} overran {}.", piece.name)),
                _ if this_turn().any(|deed| deed == Deed::Wavers { piece: loser, morale: Morale::Routed }) => {
                    (4, format!("{ours} routed {}.", piece.name))
                }
                _ if was_repulsed => (2, format!("{ours} threw back {theirs}.")),
                _ => (2, format!("{ours} charged, and drove back {theirs}.")),
            };
            (weight, 1 - piece.army, text)
        }
        Deed::Wavers { piece, morale: Morale::Routed }
            if this_turn().all(|deed| !matches!(deed, Deed::Melee { loser, .. } if loser == piece)) =>
        {
            (3, 1 - battle.piece(piece).army, format!("{} broke and ran.", battle.piece(piece).name))
        }
        Deed::Falls { general, .. } => (3, 1 - battle.generals[general].army, tell(battle, deed)),
        _ => return None,
    };
    Some(Headline { turn, weight, army, text })
}
