//! A corps' way to a place, and what its commander does about an enemy on it (K3).

use super::corps::Corps;
use super::decision::Decision;
use super::queues::Queues;
use super::surroundings::{NEAR, Surroundings};
use crate::campaign::View;
use crate::map::{Cell, Exit, TownId};
use crate::model::{ChainOfCommand, Going, Resolve, Stance, TRIFLE, TaskKind, TurnLength};

impl Surroundings<'_> {
    /// The town that a march from a hex is counted from. In week turns nobody first goes back to a road.
    pub fn road_from(&self, cell: Cell) -> Option<TownId> {
        let theatre = &self.view.theatre;
        match theatre.calendar.turn {
            TurnLength::Day => theatre.setting_out_from(crate::model::CommandKind::Infantry, cell),
            TurnLength::Week => theatre.map.town_at(cell),
        }
    }

    /// Round the enemy, unless that is much the longer. None if no road leads there.
    pub fn clear_route(&self, from: TownId, to: TownId, detour: usize) -> Option<Vec<Exit>> {
        let map = &self.view.theatre.map;
        let neutral = self.neutral_towns(from, to);
        let shortest = map.route_preferring(from, to, |town| !neutral.contains(&town))?;
        if shortest.iter().all(|exit| exit.to == to || !self.is_held(exit.to)) {
            return Some(shortest);
        }
        let is_open = |town| !self.is_held(town) && !neutral.contains(&town);
        map.route_to_nearest(from, shortest.len() + detour, |town| town == to, is_open).or(Some(shortest))
    }

    /// E5: he keeps off neutral ground unless he is sent there.
    fn neutral_towns(&self, from: TownId, to: TownId) -> Vec<TownId> {
        self.view.knowledge.board.neutral_towns(&self.view.theatre, self.view.side, [from, to])
    }

    /// Whether he would go into the enemy's hex, counting those who are so many days off.
    pub fn would_attack(&self, corps: &Corps, cell: Cell, days: usize) -> bool {
        let rules = &self.view.theatre.rules;
        let was_beaten =
            corps.in_hand.last_fight.is_some_and(|fight| fight.trail.is_none() && fight.day == self.view.today);
        let joining = corps.kind().join_odds(rules, corps.temperament());
        let odds = if self.has_a_battle(cell) { joining } else { corps.attack_odds(rules) };
        match corps.stance_ordered() {
            _ if corps.divisions.is_empty() => self.friends_at(cell).men > 0,
            Some(Stance::Attack) => true,
            Some(_) if !self.is_in_contact(cell) => false,
            _ => !was_beaten && self.support(corps, cell, days).reaches(odds, self.opposition(corps, cell)),
        }
    }

    /// Today's part of the way to a goal. `resolve` is what he reports if nothing is in the way.
    pub fn advance(&self, corps: &Corps, queues: &Queues, goal: Cell, resolve: Resolve) -> Decision {
        let (map, plain) = (&self.view.theatre.map, Decision::new(self, corps, resolve, goal));
        let ends = self.road_from(corps.body).zip(map.town_at(goal));
        let Some(((from, to), clear)) =
            ends.and_then(|(from, to)| Some(((from, to), self.route_for(corps, from, to)?)))
        else {
            let is_near = self.legs_between(corps.body, goal).is_some_and(|legs| legs <= corps.pace + 1);
            return match self.enemy_at(goal).men > 0 || map.town_at(goal).is_some_and(|town| self.is_held(town)) {
                true if is_near => self.before_the_enemy(corps, plain, goal, &[]),
                _ => Decision { goal, ..plain },
            };
        };
        let barred = self.gone_round(from, to, &clear).filter(|_| resolve == Resolve::Marches);
        let plain = barred.map_or(plain, |(why, cell)| Decision::new(self, corps, why, cell));
        let mut shunned = self.neutral_towns(from, to);
        shunned.retain(|&town| clear.iter().all(|exit| exit.to != town));
        shunned.extend(self.more_exposed(corps, from, &clear));
        let plain = Decision { shunned, ..plain };
        let route = queues.quickest(self, corps, from, clear, &plain.shunned);
        let decision = match route.iter().position(|exit| self.is_held(exit.to)) {
            None => Decision { goal, route: route.clone(), ..plain },
            Some(held) => {
                let cell = map[route[held].to].cell;
                let is_menacing = held <= corps.pace && self.could_crush(corps, cell);
                match held < corps.pace + usize::from(plain.forced) || is_menacing {
                    true => self.before_the_enemy(corps, plain, cell, &route[..=held]),
                    false => plain.along(self, &route[..held]),
                }
            }
        };
        Decision { intended: route, ..decision }
    }

    /// Through an enemy whom he could beat, if the way round is longer than his task makes worth while.
    fn route_for(&self, corps: &Corps, from: TownId, to: TownId) -> Option<Vec<Exit>> {
        let (map, eager) = (&self.view.theatre.map, matches!(corps.kind(), TaskKind::Attack | TaskKind::Pursue));
        let is_a_trifle =
            |town| self.view.garrison_in(town).is_none() && self.enemy_at(map[town].cell).men * TRIFLE < corps.men();
        let straight = self.clear_route(from, to, 0)?;
        let is_open = straight.iter().all(|exit| exit.to == to || is_a_trifle(exit.to));
        let short = if eager || is_open { straight } else { self.clear_route(from, to, 1)? };
        let bars = |exit: &&Exit| {
            let cell = map[exit.to].cell;
            exit.to != to
                && self.is_held(exit.to)
                && (self.enemy_at(cell).men == 0 || !self.would_attack(corps, cell, NEAR))
        };
        match short.iter().find(bars) {
            // One who is sent to fight does not go far round, out of reach of the rest.
            Some(exit) if eager && self.enemy_at(map[exit.to].cell).men > 0 => self.clear_route(from, to, 1),
            Some(_) => self.clear_route(from, to, NEAR),
            None => Some(short),
        }
    }

    /// K5: the towns about that are nearer the enemy or his country than any on a route. One who is not sent to fight does not
    /// save a day by those, where he could be caught apart from the rest.
    fn more_exposed(&self, corps: &Corps, from: TownId, route: &[Exit]) -> Vec<TownId> {
        let map = &self.view.theatre.map;
        if matches!(corps.kind(), TaskKind::Attack | TaskKind::Pursue) {
            return Vec::new();
        }
        let clearance = |town: TownId| {
            let near = map.towns_within(town, NEAR - 1).find(|&(it, _)| self.is_held(it) || self.view.is_hostile(it));
            near.map_or(NEAR, |(_, legs)| legs)
        };
        let on_the_route = route.iter().take(NEAR).map(|exit| clearance(exit.to)).min().unwrap_or(0);
        let is_on_it = |town: &TownId| route.iter().any(|exit| exit.to == *town);
        let about = map.towns_within(from, NEAR).skip(1).map(|(town, _)| town);
        about.filter(|town| !is_on_it(town) && clearance(*town) < on_the_route).collect()
    }

    /// The enemy or the neutral ground on whose account a route is longer than it need be.
    fn gone_round(&self, from: TownId, to: TownId, route: &[Exit]) -> Option<(Resolve, Cell)> {
        let map = &self.view.theatre.map;
        let shortest = map.route(from, to, |_| true).filter(|shortest| shortest.len() < route.len())?;
        let neutral = self.neutral_towns(from, to);
        let first =
            |is_it: &dyn Fn(TownId) -> bool| shortest.iter().find(|exit| is_it(exit.to)).map(|exit| map[exit.to].cell);
        let enemy = first(&|town| self.is_held(town)).map(|cell| (Resolve::GoesRound, cell));
        enemy.or_else(|| first(&|town| neutral.contains(&town)).map(|cell| (Resolve::RespectsNeutrality, cell)))
    }

    fn could_crush(&self, corps: &Corps, cell: Cell) -> bool {
        let is_by_his_post = || {
            let post = corps.in_hand.task.place().unwrap_or(corps.body);
            self.legs_between(corps.body, post).is_some_and(|legs| legs <= 1)
        };
        let must_stay = matches!(corps.kind(), TaskKind::Hold | TaskKind::Screen) && is_by_his_post()
            || corps.stance_ordered().is_some();
        let odds = corps.kind().stand_odds(&self.view.theatre.rules, corps.temperament());
        let mut ours = self.support(corps, cell, NEAR);
        ours.power = ours.power.max(self.friends_at(corps.body).power);
        !must_stay
            && self.enemy_at(cell).men > 0
            && !ours.reaches(odds, self.enemy_at(cell))
            && !self.would_attack(corps, cell, 1)
    }

    /// `route` ends in the enemy's hex, and is empty across country.
    fn before_the_enemy(&self, corps: &Corps, plain: Decision, cell: Cell, route: &[Exit]) -> Decision {
        let about = |resolve| Decision { forced: plain.forced, ..Decision::new(self, corps, resolve, cell) };
        let short_by = |legs: usize| &route[..route.len().saturating_sub(legs)];
        if self.enemy_at(cell).men == 0 && !corps.divisions.is_empty() {
            let stays = plain.place == cell;
            return Decision {
                goal: cell,
                route: route.to_vec(),
                ..if stays { about(Resolve::Besieges) } else { plain }
            };
        }
        if self.would_attack(corps, cell, 1 + usize::from(plain.forced && self.is_in_contact(cell))) {
            if let Some(goal) = self.gathering_place(corps, cell, route) {
                return Decision { goal, ..about(Resolve::Gathers) };
            }
            let keeps_its_name =
                matches!(plain.resolve, Resolve::ToTheGuns | Resolve::Pursues) || corps.divisions.is_empty();
            let resolve = if self.is_in_contact(cell) { Resolve::ToTheGuns } else { Resolve::Attacks };
            return Decision {
                goal: cell,
                route: route.to_vec(),
                ..if keeps_its_name { plain } else { about(resolve) }
            };
        }
        if !self.could_crush(corps, cell) {
            let is_scattered = corps.divisions.iter().any(|division| division.cell() != corps.body);
            let resolve =
                if is_scattered && self.would_attack(corps, cell, NEAR) { Resolve::Gathers } else { Resolve::Waits };
            return about(resolve).along(self, short_by(1));
        }
        let back = self.step_back(corps, cell).filter(|_| route.len() == 1);
        about(Resolve::KeepsAway).along(self, back.as_ref().map_or(short_by(2), std::slice::from_ref))
    }

    /// K5: in week turns a narrow road would bring his divisions to the fight one by one.
    fn gathering_place(&self, corps: &Corps, enemy: Cell, route: &[Exit]) -> Option<Cell> {
        let (view, theatre) = (self.view, &self.view.theatre);
        let places = u64::from(theatre.map[route.last()?.leg].capacity);
        let van =
            self.support(corps, enemy, 1).power * places.saturating_sub(1).max(1) / corps.divisions.len().max(1) as u64;
        let is_too_few = places < corps.places().into()
            && van * 100 < self.opposition(corps, enemy).power * corps.attack_odds(&theatre.rules);
        let is_worth_it = theatre.calendar.turn == TurnLength::Week && is_too_few && !self.is_in_contact(enemy);
        is_worth_it.then(|| doorstep(view, corps.going(&theatre.rules), corps.body, enemy))?
    }

    /// A leg away from an enemy: to friends if any are there, and else toward the corps' centre.
    fn step_back(&self, corps: &Corps, enemy: Cell) -> Option<Exit> {
        let (map, centre) = (&self.view.theatre.map, self.view.centre(corps.id()));
        let is_safe = |exit: &&Exit| {
            !map.is_closed(exit.leg) && !self.is_held(exit.to) && self.legs_between(map[exit.to].cell, enemy) != Some(1)
        };
        let rank = |exit: &&Exit| {
            let cell = map[exit.to].cell;
            (
                std::cmp::Reverse(self.friends_at(cell).power),
                centre.map(|centre| map[centre].cell.distance(cell)),
                !self.view.is_friendly(exit.to),
            )
        };
        map.exits(map.town_at(corps.body)?).iter().filter(is_safe).min_by_key(rank).copied()
    }
}

/// The hex before a goal, from which any number can step in on one day.
pub fn doorstep(view: &View, going: Going, from: Cell, goal: Cell) -> Option<Cell> {
    view.best_way(going, from, goal)?.into_iter().rev().nth(1)
}
