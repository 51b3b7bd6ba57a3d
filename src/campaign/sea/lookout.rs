//! Z2: what is seen of ships.

use crate::campaign::forces::Forces;
use crate::map::Cell;
use crate::model::{CommandKind, Depth, FleetReport, Shipping, Ships, SideId};

/// What a look of this depth makes of one side's ships in a hex; None if it has none there.
pub fn observe(forces: &Forces, side: SideId, cell: Cell, depth: Depth) -> Option<FleetReport> {
    let present: Vec<_> = forces.ships_at(cell).iter().filter(|unit| unit.side == side).collect();
    let fleets = || present.iter().filter(|unit| unit.kind == CommandKind::Fleet).map(|unit| unit.id);
    fleets().next()?;
    let kinds: Vec<_> = fleets().flat_map(|id| forces.squadrons(id)).map(|one| one.kind).collect();
    let strength: u32 = fleets().map(|id| forces.total(id, Ships::strength)).sum();
    // From afar only the first figure of a strength can be told.
    let unit = if depth >= Depth::Composition { 1 } else { 10u32.pow(strength.max(1).ilog10()) };
    let has_troops = present.iter().any(|unit| !forces.passengers(unit.id).is_empty());
    Some(FleetReport {
        cell,
        side,
        day: forces.today(),
        depth: depth.max(Depth::Presence),
        in_port: forces.at_sea(cell).all(|unit| unit.side != side),
        size: (depth >= Depth::Size).then_some((kinds.len() as u32, (strength + unit / 2) / unit * unit)),
        kinds: if depth >= Depth::Composition { kinds } else { Vec::new() },
        carries_troops: depth >= Depth::Composition && has_troops,
        names: present.iter().map(|unit| unit.id).filter(|_| depth >= Depth::Names).collect(),
        seen_by: None,
    })
}
