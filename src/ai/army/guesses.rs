//! One way in which the enemy's field army might stand, for all that is known.

use std::collections::BTreeMap;

use super::intelligence::{Body, Intelligence};
use crate::map::{Map, TownId};
use crate::model::{Draws, Estimate, Repute, SideId};

/// The most divisions' worth of unseen men that are supposed to march together.
const LARGEST_CORPS: usize = 5;

/// The places that are drawn for each, in search of one beside his main body.
const TRIES: usize = 6;

/// Troops that are supposed to be in a town.
pub struct Supposed {
    pub town: TownId,
    pub side: SideId,
    pub men: u32,
    /// Of the first of them that have been looked at closely.
    pub repute: Option<Repute>,
}

/// In order of town.
pub fn draw(map: &Map, intelligence: &Intelligence, dice: &mut Draws) -> Vec<Supposed> {
    let mut forces = BTreeMap::new();
    for body in intelligence.bodies.iter().filter(|body| body.report.as_ref().is_none_or(|seen| !seen.in_garrison)) {
        let mut left = body.men as u32;
        while left >= Estimate::DIVISION / 10 {
            let corps = Estimate::DIVISION.max(body.men as u32 / 20) * (1 + dice.below(LARGEST_CORPS) as u32);
            let men = if body.report.is_some() { left } else { corps.min(left) };
            // An army keeps together, so its unseen corps are likelier beside the largest force so far.
            let main = forces.values().max_by_key(|force: &&Supposed| force.men).map(|force| force.town);
            let is_near = |town| main.is_some_and(|main| map.is_within(town, main, 1));
            let towns = [(); TRIES].map(|()| place(body, dice));
            let town = towns.into_iter().find(|&town| is_near(town)).unwrap_or(towns[0]);
            let nobody = Supposed { town, side: body.side, men: 0, repute: body.repute };
            forces.entry((town, body.side)).or_insert(nobody).men += men;
            left -= men;
        }
    }
    forces.into_values().collect()
}

fn place(body: &Body, dice: &mut Draws) -> TownId {
    let mut left = dice.below(10_000) as f64 / 10_000.0;
    let drawn = body.whereabouts.iter().find(|&&(_, chance)| {
        left -= chance;
        left < 0.0
    });
    drawn.unwrap_or(&body.whereabouts[0]).0
}
