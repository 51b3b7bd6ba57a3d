//! Z3, as it is alike on land and at sea: which force a reaction is about, and how near or far it goes.

use std::cmp::Reverse;

use crate::map::{Cell, Map};
use crate::model::Reaction;

/// How far from its hex a reaction looks for a way: one more than its zone.
pub const RANGE: u32 = 3;

/// The friends or the enemies in one hex of a command's zone.
#[derive(Clone, Copy)]
pub struct Sighted {
    pub cell: Cell,
    /// Men, or the strength of ships.
    pub strength: u64,
}

pub fn among(zone: &[Cell], strength_at: impl Fn(Cell) -> u64) -> Vec<Sighted> {
    zone.iter().map(|&cell| Sighted { cell, strength: strength_at(cell) }).filter(|seen| seen.strength > 0).collect()
}

/// The nearest, unless the reaction goes by size.
pub fn target(reaction: Reaction, here: Cell, seen: &[Sighted]) -> Option<Sighted> {
    let first = |seen: &Sighted| (seen.cell.distance(here), Reverse(seen.strength), seen.cell);
    let seen = seen.iter().copied();
    match reaction {
        Reaction::AdvanceOnLargest => seen.min_by_key(|seen| (Reverse(seen.strength), first(seen))),
        Reaction::AdvanceOnSmallest => seen.min_by_key(|seen| (seen.strength, first(seen))),
        _ => seen.min_by_key(first),
    }
}

/// The cheapest way to a target. One who only follows it stops a hex short.
pub fn way_toward(
    map: &Map,
    reaction: Reaction,
    (here, target): (Cell, Cell),
    cost: impl Fn(Cell, Cell) -> Option<u32>,
) -> Option<Vec<Cell>> {
    let mut way = map.way_to(here, target, 1, cost)?;
    if matches!(reaction, Reaction::FollowEnemy | Reaction::FollowAlly) {
        way.truncate(if here.distance(target) == 1 { 0 } else { way.len() - 1 });
    }
    Some(way)
}

/// The cheapest way out of sight of those seen, or as far from them as it can get, never drawing nearer.
pub fn way_from(map: &Map, here: Cell, enemies: &[Sighted], cost: impl Fn(Cell, Cell) -> Option<u32>) -> Vec<Cell> {
    let gap = |cell: Cell| enemies.iter().map(|enemy| enemy.cell.distance(cell)).min().unwrap_or(RANGE);
    let cost = |from, to| cost(from, to).filter(|_| gap(to) >= gap(from));
    let way_to = |wanted| map.way(here, |cell| gap(cell) >= wanted, cost);
    (gap(here) + 1..=RANGE).rev().find_map(way_to).unwrap_or_default()
}
