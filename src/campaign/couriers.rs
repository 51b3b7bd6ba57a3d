//! R8: couriers ride after the marches.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::forces::{Status, Writer};
use super::knowledge::Viewpoint;
use super::state::{AllIntelligence, Courier, Log, Post};
use super::wayfinding::feel_the_way;
use crate::map::{Cell, Map, RouteTree, TownId};
use crate::model::{CommandKind, CourierNews, Happening, News, Path, Theatre};

pub fn ride(mut forces: Writer<Status>, mut post: ResMut<Post>, intelligence: Res<AllIntelligence>, mut log: Log) {
    let mut delivered = Vec::new();
    for (side, bag) in forces.theatre().side_ids().zip(&mut post.by_side) {
        let mut roads = CourierRoads::new(intelligence.viewpoint(&forces, side));
        for Courier { at, letter, held_up, mut met } in std::mem::take(&mut bag.couriers) {
            let command = letter.order.command;
            let Some((holder, goal)) = forces.holder_of(command).map(|holder| (holder, forces.cell_of(holder))) else {
                log.tell(side, Happening::Command { command, at, news: News::Courier(CourierNews::RecipientLost) });
                continue;
            };
            let held = |cell| cell != goal && forces.held_against(side, cell);
            let ridden = feel_the_way(&mut met, |met| roads.days_ride(at, goal, held_up, met), held);
            if ridden.is_none() && held_up {
                // Not even across country: tomorrow he will see whether any of them has gone.
                met.clear();
            }
            let reached = ridden.as_ref().and_then(|stops| stops.last().copied()).unwrap_or(at);
            let news = match ridden.map(|stops| Path { stops: [vec![at], stops].concat(), legs: Vec::new() }) {
                Some(path) if reached == goal => {
                    let holds_from = letter.order.from.unwrap_or_default().max(log.today().next());
                    CourierNews::Delivered { path, holds_from }
                }
                Some(path) => CourierNews::Riding(path),
                None => CourierNews::Blocked,
            };
            if reached == goal {
                delivered.push((holder, letter));
            } else {
                bag.couriers.push(Courier { at: reached, letter, held_up: news == CourierNews::Blocked, met });
            }
            log.tell(side, Happening::Command { command, at: reached, news: News::Courier(news) });
        }
    }
    delivered.into_iter().for_each(|(holder, letter)| forces.get_mut(holder).orders.in_tray.push(letter));
}

/// The roads as one side knows them tonight. Many of its couriers start from the same town, and share its routes.
struct CourierRoads<'a> {
    known: Viewpoint<'a>,
    /// For each town, whether the enemy is reported there.
    barred: Vec<bool>,
    /// By their start, and the hexes where the courier has met the enemy.
    routes: BTreeMap<(TownId, Vec<Cell>), RouteTree>,
    /// The towns that each courier's start is joined to by any road at all.
    network: Option<RouteTree>,
}

impl<'a> CourierRoads<'a> {
    fn new(known: Viewpoint<'a>) -> Self {
        let barred = known.theatre.map.towns().map(|(_, town)| known.enemy_at(town.cell)).collect();
        Self { known, barred, routes: BTreeMap::new(), network: None }
    }

    /// The places a courier means to pass today, or None if he knows every way to be barred.
    fn days_ride(&mut self, at: Cell, goal: Cell, held_up: bool, met: &[Cell]) -> Option<Vec<Cell>> {
        let theatre = self.known.theatre;
        let (map, pace) = (&theatre.map, usize::from(theatre.rules.courier_pace.get()));
        let hexes = pace * theatre.hexes_per_leg as usize;
        // For a command in open country he keeps to the roads until it is within a day's ride.
        let nearest_town = || {
            (at.distance(goal) as usize > hexes).then(|| theatre.setting_out_from(CommandKind::Headquarters, goal))?
        };
        let last_town = map.town_at(goal).or_else(|| nearest_town().filter(|&town| map[town].cell != at));
        if let Some((from, to)) = map.town_at(at).zip(last_town) {
            let open = |town: TownId| !self.barred[town.index()] && !met.contains(&map[town].cell);
            let routes = self.routes.entry((from, met.to_vec())).or_insert_with(|| RouteTree::new(map, [from], open));
            if let Some(towns) = routes.first_towns_to(to, pace) {
                return Some(towns.into_iter().map(|town| map[town].cell).collect());
            }
            if !held_up && self.joined(map, from, to) {
                return None;
            }
        }
        let not_met = |cell| cell == goal || !met.contains(&cell);
        let not_reported = |cell| cell == goal || !self.known.enemy_at(cell);
        // If reports close every way, he rides to see whether they are still true.
        let mut way = across_country(theatre, at, goal, |cell| not_met(cell) && not_reported(cell))
            .or_else(|| across_country(theatre, at, goal, not_met))?;
        way.truncate(hexes);
        Some(way)
    }

    fn joined(&mut self, map: &Map, from: TownId, to: TownId) -> bool {
        self.network.take_if(|network| network.legs_to(from).is_none());
        self.network.get_or_insert_with(|| RouteTree::new(map, [from], |_| true)).legs_to(to).is_some()
    }
}

/// Where no way leads over land he takes a boat.
fn across_country(theatre: &Theatre, at: Cell, goal: Cell, open: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
    let map = &theatre.map;
    let by_land = || map.straightest_way(at, goal, |cell| map.is_land(cell) && open(cell));
    let by_boat = || map.straightest_way(at, goal, |cell| !map.is_land(cell) || open(cell));
    let way = (map.is_land(at) && map.is_land(goal)).then(by_land).flatten();
    way.or_else(|| theatre.army_list.has_fleets().then(by_boat)?)
}
