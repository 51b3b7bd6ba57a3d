//! Worlds that the marshal's reports allow.

use crate::ai::general::{Body, Intelligence};
use crate::game::{Guess, Supposed, View};
use crate::map::TownId;
use crate::model::{CommandKind, Draws, Estimate};

/// The most divisions' worth of unseen men that are supposed to march together.
const LARGEST_CORPS: usize = 5;

pub fn draw(view: &View, intelligence: &Intelligence, dice: &mut Draws) -> Guess {
    let mut forces: Vec<Supposed> = Vec::new();
    for body in intelligence.bodies.iter().filter(|body| body.report.as_ref().is_none_or(|seen| !seen.in_garrison)) {
        let kinds = body.report.as_ref().map(|report| &report.kinds).filter(|kinds| !kinds.is_empty());
        let cavalry = kinds.map(|kinds| kinds.iter().filter(|&&kind| kind == CommandKind::Cavalry).count());
        let mut left = body.men as u32;
        while left >= Estimate::DIVISION / 10 {
            let corps = Estimate::DIVISION.max(body.men as u32 / 20) * (1 + dice.below(LARGEST_CORPS) as u32);
            let men = if body.report.is_some() { left } else { corps.min(left) };
            let town = place(body, dice);
            match forces.iter_mut().find(|force| force.town == town && force.side == body.side) {
                Some(force) => force.men += men,
                None => forces.push(Supposed { side: body.side, town, men, cavalry }),
            }
            left -= men;
        }
    }
    Guess::new(view, &forces, (intelligence.worth * 100.0) as u64)
}

fn place(body: &Body, dice: &mut Draws) -> TownId {
    let mut left = dice.below(10_000) as f64 / 10_000.0;
    let drawn = body.whereabouts.iter().find(|&&(_, chance)| {
        left -= chance;
        left < 0.0
    });
    drawn.unwrap_or(&body.whereabouts[0]).0
}
