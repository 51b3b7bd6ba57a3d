//! Each side's strength in each hex, added up once for a stage in which every command asks for it.

use rustc_hash::FxHashMap;

use super::forces::Forces;
use crate::map::Cell;
use crate::model::{CommandId, CommandKind, Identity, Shipping, Ships, SideId};

#[derive(Default)]
pub struct Strengths {
    /// Only ever looked up. A hex's sides are in the order of each one's first command.
    by_cell: FxHashMap<Cell, Vec<(SideId, u64)>>,
}

impl Strengths {
    /// The men of the divisions that are `counted`.
    pub fn of_divisions(forces: &Forces, counted: impl Fn(CommandId) -> bool) -> Self {
        let divisions = forces.identities().filter(|unit| unit.kind.is_division() && counted(unit.id));
        Self::of(forces, divisions, |id| forces.men(&[id]))
    }

    /// The fleets that are not inside a port.
    pub fn at_sea(forces: &Forces) -> Self {
        let is_out = |unit: &Identity| unit.kind == CommandKind::Fleet && !forces.get(unit.id).position.in_garrison;
        Self::of(forces, forces.afloat().filter(is_out), |id| forces.total(id, Ships::strength).into())
    }

    fn of(forces: &Forces, units: impl Iterator<Item = Identity>, strength: impl Fn(CommandId) -> u64) -> Self {
        let mut strengths = Self::default();
        units.for_each(|unit| *strengths.entry(forces.cell_of(unit.id), unit.side) += strength(unit.id));
        strengths
    }

    fn entry(&mut self, cell: Cell, side: SideId) -> &mut u64 {
        let sides = self.by_cell.entry(cell).or_default();
        let place = sides.iter().position(|&(other, _)| other == side).unwrap_or_else(|| {
            sides.push((side, 0));
            sides.len() - 1
        });
        let (_, strength) = &mut sides[place];
        strength
    }

    /// Keeps count of a command that has moved.
    pub fn shift(&mut self, side: SideId, strength: u64, from: Cell, to: Cell) {
        *self.entry(from, side) -= strength;
        *self.entry(to, side) += strength;
    }

    pub fn sides_at(&self, cell: Cell) -> impl Iterator<Item = SideId> {
        self.by_cell.get(&cell).into_iter().flatten().map(|&(side, _)| side)
    }

    pub fn total(&self, cell: Cell, meant: impl Fn(SideId) -> bool) -> u64 {
        let sides = self.by_cell.get(&cell).into_iter().flatten();
        sides.filter(|&&(side, _)| meant(side)).map(|&(_, strength)| strength).sum()
    }

    /// B2: that of a side with its allies, and that of the other with its own. An ally of both stands aside.
    pub fn odds(&self, forces: &Forces, cell: Cell, side: SideId, other: SideId) -> [u64; 2] {
        [[side, other], [other, side]]
            .map(|[ours, theirs]| self.total(cell, |one| forces.stands_with(one, ours, theirs)))
    }
}
