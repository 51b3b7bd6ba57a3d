//! R11: which side of a fight is the enemy's, so that nobody falls back past him.

use hexx::Hex;

use super::forces::Forces;
use crate::map::Cell;
use crate::model::{Day, SideId};

/// Taken before anyone leaves the hex.
#[derive(Clone, Default)]
pub struct Front {
    cell: Cell,
    /// Where each side's troops came from, of those who came up against the other.
    ours: Vec<Cell>,
    theirs: Vec<Cell>,
    /// None of ours was here before him.
    we_came_to_him: bool,
}

impl Front {
    pub fn at(forces: &Forces, side: SideId, cell: Cell) -> Self {
        let arrivals = |ours: bool| -> Vec<(Day, Option<Cell>)> {
            let meant = forces.at(cell).iter().filter(|unit| match ours {
                true => forces.theatre().allied(side, unit.side),
                false => unit.kind.is_division() && forces.at_war(side, unit.side),
            });
            meant
                .map(|unit| forces.get(unit.id).position)
                .map(|position| (position.since, position.came_from))
                .collect()
        };
        let (ours, theirs) = (arrivals(true), arrivals(false));
        let first = |arrivals: &[(Day, _)]| arrivals.iter().map(|&(day, _)| day).min();
        let Some((we_came, he_came)) = first(&ours).zip(first(&theirs)) else { return Self::default() };
        let mut theirs: Vec<Cell> =
            theirs.into_iter().filter(|&(day, _)| day >= we_came).filter_map(|(_, from)| from).collect();
        theirs.sort();
        theirs.dedup();
        // Of two who came by one road on one day, we may have been the one who was followed.
        let came_at_him = |&(day, from): &(Day, Cell)| day > he_came || day == he_came && !theirs.contains(&from);
        let ours = ours.into_iter().filter_map(|(day, from)| Some((day, from?))).filter(came_at_him);
        let mut ours: Vec<Cell> = ours.map(|(_, from)| from).collect();
        ours.sort();
        ours.dedup();
        Self { cell, ours, theirs, we_came_to_him: we_came >= he_came }
    }

    /// It lies within 45 degrees of where he came from, or beyond him as we came; and not the way that we came.
    pub fn is_past_him(&self, place: Cell) -> bool {
        let toward = |other: Cell| other.hex() - self.cell.hex();
        let dot = |one: Hex, other: Hex| -> i128 {
            one.to_cubic_array()
                .into_iter()
                .zip(other.to_cubic_array())
                .map(|(a, b)| i128::from(a) * i128::from(b))
                .sum()
        };
        let way = toward(place);
        let is_near = |&from: &Cell| {
            let (along, from) = (dot(way, toward(from)), toward(from));
            along > 0 && 2 * along * along > dot(way, way) * dot(from, from)
        };
        let is_beyond =
            self.we_came_to_him && !self.ours.is_empty() && self.ours.iter().all(|&from| dot(way, toward(from)) < 0);
        !self.ours.iter().any(is_near) && (is_beyond || self.theirs.iter().any(is_near))
    }
}
