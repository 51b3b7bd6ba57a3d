//! What the army's doctrine is shown of each land, once the navy has had its say.

use super::Admiralty;
use super::flotilla::is_battle_fleet;
use super::shores::Land;
use crate::game::View;
use crate::map::TownId;
use crate::model::{CityState, Command};

/// The weeks of a blockade that the treasury must be good for.
const BLOCKADE_WEEKS: u32 = 4;

/// The land with the most divisions comes first.
pub fn views_for_the_army(admiralty: &Admiralty) -> Vec<View> {
    let view = admiralty.view;
    let harbours: Vec<_> = view.theatre.map.cities().filter_map(|(town, _)| if_blockaded(admiralty, town)).collect();
    let mut lands: Vec<View> = admiralty.shores.occupied().into_iter().map(|land| view_of(admiralty, land)).collect();
    lands.retain(|land| !land.commands.is_empty());
    lands.sort_by_key(|land| std::cmp::Reverse(land.divisions().count()));
    // The main army has the spare stores and what money the ships leave, so that nothing is spent twice.
    let out_of_port = view.commands.iter().filter(|ships| !ships.position.in_garrison);
    let upkeep: u32 = out_of_port.map(|ships| ships.ships.upkeep(&view.theatre.rules)).sum();
    let mut means = (view.standing.spare_stores, admiralty.treasury.saturating_sub(2 * upkeep));
    for land in &mut lands {
        (land.standing.spare_stores, land.standing.treasury) = std::mem::take(&mut means);
        land.knowledge.cities.extend(harbours.iter().copied());
    }
    lands
}

/// The troops and reports there, less those who are going by sea.
fn view_of(admiralty: &Admiralty, land: Land) -> View {
    let shores = admiralty.shores;
    let mut view = admiralty.view.with_only(|troops| {
        let is_there = !troops.is_afloat() && shores.holds(land, troops.cell());
        is_there && !admiralty.embarking.contains(&troops.id())
    });
    view.knowledge.reports.retain(|&cell, _| shores.holds(land, cell));
    view
}

/// An enemy's port as it would be with its harbour closed, if a fleet could do that. The army then counts on starving it.
fn if_blockaded(admiralty: &Admiralty, town: TownId) -> Option<(TownId, CityState)> {
    let (view, chart, rules) = (admiralty.view, admiralty.chart, &admiralty.view.theatre.rules);
    let cell = view.theatre.map[town].cell;
    let is_in_season = chart.is_shelter(cell) || !view.theatre.calendar.is_stormy_season(view.today);
    let could_come = |fleet: &Command| {
        !fleet.ships.squadrons.is_empty()
            && is_battle_fleet(view, fleet)
            && BLOCKADE_WEEKS * fleet.ships.upkeep(rules) <= view.standing.treasury
            && chart.danger(&[fleet.cell(), cell]) <= fleet.ships.strength(rules)
            && chart
                .points(view.sails_deep(fleet), fleet.cell(), cell)
                .is_some_and(|points| 2 * points <= 3 * chart.week)
    };
    let is_wanted = view.theatre.map[town].port && is_in_season && admiralty.survey.garrison_at(cell) > 0;
    let city = admiralty.survey.city(cell).filter(|_| is_wanted && view.commands.iter().any(could_come))?;
    Some((town, CityState { blockade: Some(view.side), ..city }))
}
