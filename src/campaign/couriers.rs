//! R8: couriers ride after the marches.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::forces::Forces;
use super::state::{Courier, Log, Post, Setting};
use crate::map::{Cell, Map, RouteTree, TownId};
use crate::model::{CommandKind, CourierNews, Happening, News, Path, SideId, Theatre};

pub fn ride(theatre: Res<Setting>, mut forces: Forces, mut post: ResMut<Post>, mut log: Log) {
    for (side, bag) in theatre.side_ids().zip(&mut post.0) {
        let mut roads = Roads::new(&forces, side);
        for Courier { at, letter, held_up } in std::mem::take(&mut bag.couriers) {
            let command = letter.order.command;
            let Some((holder, goal)) = forces.holder_of(command).map(|holder| (holder, forces.cell_of(holder))) else {
                log.tell(side, Happening::Command { command, at, news: News::Courier(CourierNews::RecipientLost) });
                continue;
            };
            let ridden = roads.days_ride(&theatre, &forces, at, goal, held_up);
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
                forces.get_mut(holder).orders.in_tray.push(letter);
            } else {
                bag.couriers.push(Courier { at: reached, letter, held_up: news == CourierNews::Blocked });
            }
            log.tell(side, Happening::Command { command, at: reached, news: News::Courier(news) });
        }
    }
}

/// The roads as one side's couriers find them tonight. Many start from the same town, and share its routes.
struct Roads {
    side: SideId,
    barred: Vec<bool>,
    routes: BTreeMap<TownId, RouteTree>,
    /// The towns that each courier's start is joined to by any road at all.
    network: Option<RouteTree>,
}

impl Roads {
    fn new(forces: &Forces, side: SideId) -> Self {
        let barred = forces.theatre().map.towns().map(|(_, town)| forces.held_against(side, town.cell)).collect();
        Self { side, barred, routes: BTreeMap::new(), network: None }
    }

    /// The places a courier passes today, or None if every way is barred.
    fn days_ride(
        &mut self,
        theatre: &Theatre,
        forces: &Forces,
        at: Cell,
        goal: Cell,
        held_up: bool,
    ) -> Option<Vec<Cell>> {
        let (map, pace) = (&theatre.map, usize::from(theatre.rules.courier_pace.get()));
        let hexes = pace * theatre.hexes_per_leg as usize;
        // For a command in open country he keeps to the roads until it is within a day's ride.
        let nearest_town = || {
            (at.distance(goal) as usize > hexes).then(|| theatre.setting_out_from(CommandKind::Headquarters, goal))?
        };
        let last_town = map.town_at(goal).or_else(|| nearest_town().filter(|&town| map[town].cell != at));
        if let Some((from, to)) = map.town_at(at).zip(last_town) {
            let routes = self
                .routes
                .entry(from)
                .or_insert_with(|| RouteTree::new(map, [from], |town| !self.barred[town.index()]));
            if let Some(towns) = routes.first_towns_to(to, pace) {
                return Some(towns.into_iter().map(|town| map[town].cell).collect());
            }
            if !held_up && self.joined(map, from, to) {
                return None;
            }
        }
        let passable = |cell| map.is_land(cell) && (cell == goal || !forces.held_against(self.side, cell));
        // Where no way leads over land he takes a boat.
        let by_boat = || map.straightest_way(at, goal, |cell| passable(cell) || !map.is_land(cell));
        let by_land = (map.is_land(at) && map.is_land(goal)).then(|| map.straightest_way(at, goal, passable)).flatten();
        let mut way = by_land.or_else(|| theatre.army_list.has_fleets().then(by_boat)?)?;
        way.truncate(hexes);
        Some(way)
    }

    fn joined(&mut self, map: &Map, from: TownId, to: TownId) -> bool {
        self.network.take_if(|network| network.legs_to(from).is_none());
        self.network.get_or_insert_with(|| RouteTree::new(map, [from], |_| true)).legs_to(to).is_some()
    }
}
