//! The small signs on a side's own counters.

use egui::{Align2, Color32, Rect};

use crate::app::map_view::Canvas;
use crate::app::theme::{self, icon};
use crate::model::{Command, Rules};

/// In points high.
const SMALL_BLOCK: f32 = 22.0;
/// They differ in lightness too, for those who cannot tell the hues apart.
const FRESH: Color32 = Color32::from_rgb(0xc4, 0xf0, 0xb4);
const WORN: Color32 = Color32::from_rgb(0xf5, 0xa6, 0x23);
const SPENT: Color32 = Color32::from_rgb(0x16, 0x10, 0x10);

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Routed,
    Fatigued,
    Starving,
    /// One more lean week could leave it with nothing.
    Hungry,
    Disordered,
    Trains,
}

impl Mark {
    /// Of two that share a corner, the graver first.
    pub const ALL: [Self; 6] =
        [Self::Routed, Self::Fatigued, Self::Starving, Self::Hungry, Self::Disordered, Self::Trains];

    pub fn is_on(self, command: &Command, rules: &Rules) -> bool {
        let (condition, supply) = (&command.condition, command.baggage.points(rules));
        match self {
            Self::Routed => condition.routed(),
            Self::Fatigued => condition.fatigued,
            Self::Starving => supply == 0,
            Self::Hungry => command.baggage.eaten > 0 && (1..=rules.most_eaten).contains(&supply),
            Self::Disordered => !condition.disorder.is_empty(),
            Self::Trains => command.baggage.trains() > 0,
        }
    }

    pub fn name(self) -> &'static str {
        ["Routed", "Fatigued", "Out of supply", "Low on supply", "In disorder", "With trains"][self as usize]
    }

    pub fn look(self) -> (&'static str, Color32, Align2) {
        match self {
            Self::Routed => (icon::WARNING, theme::FIGHTING, Align2::RIGHT_TOP),
            Self::Fatigued => (icon::MOON, theme::JAM, Align2::RIGHT_TOP),
            Self::Starving => (icon::GRAINS, theme::FIGHTING, Align2::LEFT_TOP),
            Self::Hungry => (icon::GRAINS, theme::JAM, Align2::LEFT_TOP),
            Self::Disordered => (icon::SHUFFLE, theme::WAITING, Align2::RIGHT_BOTTOM),
            Self::Trains => (icon::PACKAGE, super::supply::LINE, Align2::LEFT_BOTTOM),
        }
    }
}

/// A division's state, as the colour of its pip.
pub fn pip(command: &Command, rules: &Rules) -> Color32 {
    let bears = |marks: &[Mark]| marks.iter().any(|mark| mark.is_on(command, rules));
    if bears(&[Mark::Routed, Mark::Starving]) {
        return SPENT;
    }
    let is_weak = command.troops.men() * 2 < command.troops.establishment;
    if is_weak || bears(&[Mark::Fatigued, Mark::Hungry, Mark::Disordered]) { WORN } else { FRESH }
}

/// A block that stands for several commands bears the marks of them all.
pub fn draw(canvas: &Canvas, block: Rect, commands: &[&Command]) {
    let rules = &canvas.art.theatre.rules;
    for mark in Mark::ALL.into_iter().rev().filter(|mark| commands.iter().any(|command| mark.is_on(command, rules))) {
        let (glyph, fill, corner) = mark.look();
        // On a small block it stands farther out, to leave the face or the number in view.
        let (radius, out) = if block.height() < SMALL_BLOCK { (5.5, 1.5) } else { (block.height() * 0.28, -1.0) };
        canvas.medallion(corner.pos_in_rect(&block.expand(out)), radius, glyph, fill);
    }
}
