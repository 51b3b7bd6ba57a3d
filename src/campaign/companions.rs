//! A headquarters keeps to the pace of the divisions that set out with it on the same order (W3, B7).

use std::collections::BTreeMap;

use super::forces::Forces;
use crate::model::{ChainOfCommand, CommandId};

/// For each headquarters on the move, the divisions that share its order and stood in its hex at dawn.
#[derive(Default)]
pub struct Companions(BTreeMap<CommandId, Vec<CommandId>>);

impl Companions {
    pub fn at_dawn(forces: &Forces) -> Self {
        let companions = |id: CommandId| {
            let headquarters = forces.get(id);
            // One that is given a speed of its own is meant to ride ahead.
            let rides_ahead = headquarters.orders.march().is_some_and(|march| march.speed.is_some());
            let sets_out_with_it = |&other: &CommandId| {
                let unit = forces.get(other);
                unit.identity.kind.is_division()
                    && unit.orders.travels()
                    && unit.orders.serial == headquarters.orders.serial
                    && unit.position.cell == headquarters.position.cell
            };
            (headquarters.orders.travels() && !rides_ahead)
                .then(|| (id, forces.everything_under(id).into_iter().filter(sets_out_with_it).collect()))
        };
        let headquarters = forces.identities().filter(|unit| unit.kind.is_headquarters());
        Self(headquarters.filter_map(|unit| companions(unit.id)).collect())
    }

    /// A command's own `pace`, or for a headquarters that of its fastest companion if that is less.
    pub fn keep_to<T: Ord>(&self, id: CommandId, pace: impl Fn(CommandId) -> T) -> T {
        match self.0.get(&id).and_then(|divisions| divisions.iter().map(|&division| pace(division)).max()) {
            Some(fastest) => fastest.min(pace(id)),
            None => pace(id),
        }
    }

    /// Whether a command rests after a pursuit, or stays with troops that do.
    pub fn rests(&self, forces: &Forces, id: CommandId) -> bool {
        !self.keep_to(id, |id| forces.get(id).condition.rests_on != Some(forces.today()))
    }
}
