//! Each evening, the day's points for the towns held at dawn, and who holds them with a line tonight (V6).

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;

use super::communications::{is_base, served_by_sea};
use super::conditions;
use super::forces::Forces;
use super::state::{AllIntelligence, Log, Owners, Seed, Standings};
use crate::map::{Cell, Map, TownId};
use crate::model::{Day, KnownWill, Scoreboard, SideId, Theatre};

/// The true board, and then each side's from what it knows.
pub fn keep_score(
    forces: Forces,
    (owners, seed): (Res<Owners>, Res<Seed>),
    mut standings: ResMut<Standings>,
    mut intelligence: ResMut<AllIntelligence>,
    mut log: Log,
) {
    if seed.value.is_none() {
        return;
    }
    let (theatre, today) = (forces.theatre(), log.today());
    let at_stake: BTreeSet<TownId> = theatre.towns_at_stake().collect();
    // A base that nobody named is where a commander began, so only the true board follows the armies' towns.
    let of_armies = |army| theatre.named_bases(army).into_iter().chain(theatre.army(army).capital);
    let tonight = holders(
        theatre,
        &theatre.army_ids().flat_map(of_armies).chain(at_stake.iter().copied()).collect(),
        &owners.by_town,
        |side| served_by_sea(&forces, side),
        |side, cell| forces.is_barred(side, cell),
    );
    let will = |army: &crate::model::ArmyState| KnownWill { will: army.will, as_of: today, broken: army.is_broken() };
    standings.board.wills = standings.armies().map(will).collect();
    if today > standings.board.day {
        conditions::settle(theatre, &mut standings, &tonight, &mut log);
    }
    turn_the_page(theatre, &mut standings.board, today, tonight);
    for (viewer, knowledge) in theatre.side_ids().zip(&mut intelligence.by_side) {
        let is_barred = |side: SideId, cell: Cell| {
            let reported = knowledge.reports.get(&cell).into_iter().flatten();
            let reported =
                reported.filter(|report| report.may_hold_divisions() && report.is_trusted(&theatre.rules, today));
            let own = forces.divisions_of(cell, |other| other == viewer).next().map(|_| viewer);
            let mut present = reported.map(|report| report.side).chain(own);
            present.clone().any(|other| forces.at_war(side, other)) && !present.any(|other| theatre.allied(side, other))
        };
        let by_sea = |side| if theatre.allied(viewer, side) { served_by_sea(&forces, side) } else { Vec::new() };
        let tonight = holders(theatre, &at_stake, &knowledge.owners, by_sea, is_barred);
        let board = &mut knowledge.board;
        turn_the_page(theatre, board, today, tonight);
        board.met.clone_from(&standings.board.met);
        board.waiting.clone_from(&standings.board.waiting);
        board.awarded.clone_from(&standings.board.awarded);
        board.trespasses.clone_from(&standings.board.trespasses);
        for (army, &truth) in theatre.army_ids().zip(&standings.board.wills) {
            if truth.broken || theatre.allied(viewer, theatre.army(army).side) {
                board.wills[army.index()] = truth;
            }
        }
    }
}

/// A day counts for those who held the towns as it began, so one taken on the last day scores nothing.
fn turn_the_page(theatre: &Theatre, board: &mut Scoreboard, today: Day, tonight: BTreeMap<TownId, SideId>) {
    if today > board.day {
        for side in theatre.side_ids() {
            board.point_days[side.index()] += board.points_held(theatre, side);
        }
        board.days_counted += 1;
    }
    board.day = today;
    board.holders = tonight;
}

/// The owners of those towns that have an open road to a base, or that no road could ever join to one.
fn holders(
    theatre: &Theatre,
    towns: &BTreeSet<TownId>,
    owners: &[Option<SideId>],
    served_by_sea: impl Fn(SideId) -> Vec<TownId>,
    is_barred: impl Fn(SideId, Cell) -> bool,
) -> BTreeMap<TownId, SideId> {
    let (map, mut holders) = (&theatre.map, BTreeMap::new());
    let all = || map.towns().map(|(town, _)| town);
    for side in theatre.side_ids() {
        let mut owned: Vec<TownId> = towns.iter().copied().filter(|town| owners[town.index()] == Some(side)).collect();
        if owned.iter().any(|&town| !is_base(theatre, owners, side, town)) {
            let its = &theatre.sides[side.index()];
            let edges = || its.edge_bases.iter().map(|&(_, town)| town);
            let bases = all().filter(|&town| is_base(theatre, owners, side, town));
            let has_a_line = reach(map, bases.chain(edges()).chain(served_by_sea(side)), |cell| is_barred(side, cell));
            if owned.iter().any(|town| !has_a_line[town.index()]) {
                let could_be_bases = all().filter(|town| its.bases.contains(town) || map[*town].city.is_some());
                let could_have_one = reach(map, could_be_bases.chain(edges()), |_| false);
                owned.retain(|town| has_a_line[town.index()] || !could_have_one[town.index()]);
            }
        }
        holders.extend(owned.into_iter().map(|town| (town, side)));
    }
    holders
}

/// By town, whether a road leads to it from any root. It may end in a barred hex, but not pass through one.
fn reach(map: &Map, roots: impl Iterator<Item = TownId>, is_barred: impl Fn(Cell) -> bool) -> Vec<bool> {
    let (mut reached, mut frontier) = (vec![false; map.towns().len()], Vec::from_iter(roots));
    frontier.iter().for_each(|root| reached[root.index()] = true);
    while let Some(town) = frontier.pop() {
        for exit in map.exits(town) {
            let end = map[exit.to].cell;
            if !reached[exit.to.index()] && !map[exit.leg].cells.iter().any(|&cell| cell != end && is_barred(cell)) {
                reached[exit.to.index()] = true;
                frontier.push(exit.to);
            }
        }
    }
    reached
}
