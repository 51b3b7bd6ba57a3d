//! R12: from each division to its corps's centre, and on to a supply base.

use bevy_ecs::prelude::*;

use super::forces::{Forces, Status, Writer};
use super::state::Owners;
use crate::map::{Cell, LegId, TownId};
use crate::model::{
    Army, ArmyId, ChainOfCommand, CommandId, CommandKind, Identity, SeaStance, Serial, SideId, Theatre, TurnLength,
};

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

/// V1: the bases that an army falls back on. With none of its own left, any of its side's will do.
pub fn refuges(theatre: &Theatre, owners: &[Option<SideId>], army: ArmyId) -> Vec<TownId> {
    let Army { side, ref bases, .. } = *theatre.army(army);
    let is_open = |town: &TownId| is_base(theatre, owners, side, *town);
    let mut own: Vec<TownId> = bases.iter().copied().filter(is_open).collect();
    own.sort();
    if own.is_empty() { theatre.map.towns().map(|(town, _)| town).filter(is_open).collect() } else { own }
}

/// N6: the towns where ships on LOC duty carry a side's line on over the water.
pub fn served_by_sea(forces: &Forces, side: SideId) -> Vec<TownId> {
    let is_on_duty = |ships: &Identity| {
        ships.kind == CommandKind::Fleet
            && forces.theatre().allied(side, ships.side)
            && forces.instruction::<SeaStance>(ships.id) == SeaStance::LocDuty
    };
    forces.afloat().filter(is_on_duty).filter_map(|ships| forces.town_of(ships.id)).collect()
}

pub fn trace(forces: &Forces, owners: &Owners, id: CommandId) -> Line {
    let (theatre, unit) = (forces.theatre(), forces.get(id));
    let (map, side, here) = (&theatre.map, unit.identity.side, unit.position.cell);
    // A garrison is in its base, and a forecast's stand-ins for the enemy have no lines to trace.
    if unit.position.in_garrison || id >= theatre.army_list.end() {
        return Line::default();
    }
    if map.town_at(here).is_some_and(|town| is_base(theatre, &owners.by_town, side, town))
        && !forces.held_against(side, here)
    {
        return Line { towns: Vec::from_iter(map.town_at(here)), cut: None };
    }
    let friends_at = |cell| forces.in_the_field_for(side, cell);
    // A garrison with friends standing before it is masked.
    let is_clear =
        |cell: Cell| !forces.held_against(side, cell) || !forces.in_the_field_against(side, cell) && friends_at(cell);
    // Either end of a line may be fought over, so long as friends still stand there.
    let is_usable = |cell: Cell| is_clear(cell) || friends_at(cell);
    let across_country = match map.town_at(here) {
        Some(_) => Some(Vec::new()),
        None => theatre.way_to_town(unit.identity.kind, here, is_clear),
    };
    let start = across_country.as_ref().and_then(|way| map.town_at(*way.last().unwrap_or(&here)));
    let Some((start, way)) = start.zip(across_country) else {
        // With no town to be reached even in peace, there is no line to cut.
        let nearest = theatre.setting_out_from(unit.identity.kind, here);
        return Line { towns: Vec::new(), cut: nearest.map(|town| Cut::FromBase(forces.centre(id).unwrap_or(town))) };
    };
    let road_is_clear = |leg: LegId| map[leg].cells.iter().skip(1).rev().skip(1).all(|&cell| is_clear(cell));
    let stretch = |from: TownId, legs: usize, goal: &dyn Fn(TownId) -> bool| {
        let is_end = |town: TownId| goal(town) && is_usable(map[town].cell);
        let route = map.route_by(from, legs, is_end, |town| is_clear(map[town].cell), road_is_clear)?;
        Some(route.into_iter().map(|exit| exit.to))
    };
    let longest = usize::from(theatre.rules.longest_line);
    let left = longest.checked_sub(way.len() / theatre.hexes_per_leg.max(1) as usize);
    let edges = &theatre.sides[side.index()].edge_bases;
    let reaches_base = |town| {
        is_base(theatre, &owners.by_town, side, town) || edges.iter().any(|&(cell, by)| by == town && is_usable(cell))
    };
    let mut line = Line { towns: vec![start], cut: None };
    let served = served_by_sea(forces, side);
    let is_served = |town: TownId| served.contains(&town);
    if let Some(to_the_ships) = left.filter(|_| !served.is_empty()).and_then(|legs| stretch(start, legs, &is_served)) {
        line.towns.extend(to_the_ships);
        return line;
    }
    let centre = forces.centre(id).unwrap_or(start);
    if forces.centre(id).is_some() && !is_friendly(theatre, &owners.by_town, side, centre) {
        line.cut = Some(Cut::CentreLost(centre));
        return line;
    }
    let Some(to_centre) = left.and_then(|legs| stretch(start, legs, &|town| town == centre)) else {
        return Line { cut: Some(Cut::FromCentre(centre)), ..line };
    };
    line.towns.extend(to_centre);
    match stretch(centre, longest, &reaches_base) {
        Some(to_base) => line.towns.extend(to_base),
        None => line.cut = Some(Cut::FromBase(centre)),
    }
    line
}

/// In a week scenario a centre that no order has named moves up with its headquarters, from base to base.
pub fn move_up_centres(mut forces: Writer<Status>, owners: Res<Owners>) {
    for id in forces.ids() {
        let (unit, theatre) = (forces.get(id), forces.theatre());
        let follows = theatre.calendar.turn == TurnLength::Week
            && unit.identity.kind.is_headquarters()
            && unit.orders.centre.serial == Serial::default();
        let is_ours = |town| is_base(theatre, &owners.by_town, unit.identity.side, town);
        if let Some(base) = forces.town_of(id).filter(|&town| follows && is_ours(town)) {
            forces.get_mut(id).orders.centre.value = Some(base);
        }
    }
}
