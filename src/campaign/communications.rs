//! R12: from each division to its corps's centre, and on to a supply base.

use super::forces::Forces;
use super::state::Owners;
use crate::map::TownId;
use crate::model::{ChainOfCommand, CommandId, SideId, Theatre};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// From the division's town, as far as the line could be traced.
    pub towns: Vec<TownId>,
    pub cut: Option<Cut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    /// The centre is no longer a friendly town.
    CentreLost(TownId),
    FromCentre(TownId),
    /// From this town, the centre if there is one.
    FromBase(TownId),
}

fn is_friendly(theatre: &Theatre, owners: &[Option<SideId>], side: SideId, town: TownId) -> bool {
    owners[town.index()].is_none_or(|owner| theatre.allied(side, owner))
}

/// S1: a friendly city, or a base that the scenario names and that has not been lost.
pub fn is_base(theatre: &Theatre, owners: &[Option<SideId>], side: SideId, town: TownId) -> bool {
    let city = theatre.map[town].city.is_some() && owners[town.index()].is_some();
    is_friendly(theatre, owners, side, town) && (city || theatre.sides[side.index()].bases.contains(&town))
}

pub fn trace(forces: &Forces, owners: &Owners, id: CommandId) -> Line {
    let (theatre, identity) = (forces.theatre(), *forces.get(id).identity);
    let (map, side) = (&theatre.map, identity.side);
    let start = theatre.setting_out_from(identity.kind, forces.cell_of(id));
    // A forecast's stand-ins for the enemy have no lines to trace.
    let Some(start) = start.filter(|_| id < theatre.army_list.end()) else { return Line::default() };
    let clear = |town: TownId| !forces.held_against(side, map[town].cell);
    // Either end of a line may be fought over, so long as friends still stand there.
    let usable = |town: TownId| clear(town) || forces.held_for(side, map[town].cell);
    let stretch = |from: TownId, goal: &dyn Fn(TownId) -> bool| {
        let route =
            map.route_to_nearest(from, theatre.rules.longest_line.into(), |town| goal(town) && usable(town), clear)?;
        Some(route.into_iter().map(|exit| exit.to))
    };
    let mut line = Line { towns: vec![start], cut: None };
    let centre = forces.centre(id).unwrap_or(start);
    if forces.centre(id).is_some() && !is_friendly(theatre, &owners.0, side, centre) {
        line.cut = Some(Cut::CentreLost(centre));
        return line;
    }
    let Some(to_centre) = stretch(start, &|town| town == centre) else {
        return Line { cut: Some(Cut::FromCentre(centre)), ..line };
    };
    line.towns.extend(to_centre);
    match stretch(centre, &|town| is_base(theatre, &owners.0, side, town)) {
        Some(to_base) => line.towns.extend(to_base),
        None => line.cut = Some(Cut::FromBase(centre)),
    }
    line
}
