//! The towns and roads round one front, small enough that a plan can be played out on them in microseconds.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Situation;
use super::groups::stays_inside;
use super::tracks::{self, Track};
use crate::ai::estimate::siege::Defences;
use crate::ai::estimate::{aims, walls};
use crate::map::{LegId, TownId};
use crate::model::{Draws, Ration, Stance};

pub const MOST_TOWNS: usize = 112;
/// The legs between towns that no road on the board joins.
pub const FAR: u8 = 99;
/// The places on a track.
const OPEN_COUNTRY: u16 = 1000;
/// The points that it would give the enemy to save a day's march.
const POINTS_FOR_A_DAY: u32 = 4;
const LONGEST_DELAY: u32 = 12;
pub const US: usize = 0;
pub const THEM: usize = 1;

/// A set of places, a bit for each.
pub type Towns = u128;

#[derive(Clone, Copy)]
pub struct Road {
    pub to: usize,
    /// Its place among the board's roads, the same from either end.
    pub number: usize,
    pub places: u16,
    pub bridge: bool,
    /// That foot takes over it: one, but for a track across country, a broken bridge or a neutral border.
    pub days: u8,
}

pub struct Place {
    pub town: TownId,
    pub roads: Vec<Road>,
    /// [`US`] or [`THEM`], or None if it is nobody's.
    pub owner: Option<usize>,
    /// Half of what it would mean to the lead for it to change hands tonight. Nothing if it cannot be taken.
    pub stake: f64,
    /// The part of that which comes from conditions of victory, and the last day of the wargame on which it could change them.
    pub conditions: (f64, u32),
    /// The part that comes from the will which hangs on it, for as long as it is lost (V2).
    pub dear: f64,
    /// What it multiplies the power of those who defend it by.
    pub ground: f64,
    /// The sides have faced each other there for a day or more.
    pub is_a_stand_off: bool,
    pub defences: Defences,
    /// What its walls multiply a garrison's power by, and the regiments that could still go behind them.
    pub walls: f64,
    pub room: usize,
    /// The points of supply that a week there costs, unless it is a city or a base of the side's own.
    pub hunger: u8,
    pub feeds: bool,
    /// For each side, the legs to its nearest base.
    pub home: [u8; 2],
    /// The legs to the nearest thing worth fighting for.
    pub from_the_war: f64,
    /// The worth of a look at it, and of standing there.
    pub curiosity: f64,
    pub on_his_line: f64,
}

pub struct Board {
    pub places: Vec<Place>,
    /// Those with a stake.
    pub prizes: Vec<usize>,
    pub road_count: usize,
    /// For each side, its bases, or else the places that are nearest to one.
    pub bases: [Vec<usize>; 2],
    pub neighbours: Vec<Towns>,
    numbers: FxHashMap<TownId, usize>,
    legs: Vec<u8>,
}

impl Board {
    /// The towns nearest to some.
    pub fn around(situation: &Situation, towns: impl Iterator<Item = TownId>, dice: &mut Draws) -> Self {
        let (map, mut numbers, mut listed) = (&situation.view.theatre.map, FxHashMap::default(), Vec::new());
        let starts: Vec<TownId> = towns.collect();
        let tracks = tracks::around(situation, &starts);
        let tracks_from = |town: TownId| {
            tracks
                .iter()
                .enumerate()
                .filter_map(move |(nth, track): (usize, &Track)| Some((nth, track.other_end(town)?, track.days)))
        };
        let mut frontier = VecDeque::from(starts);
        while let Some(town) = frontier.pop_front().filter(|_| listed.len() < MOST_TOWNS) {
            if *numbers.entry(town).or_insert(listed.len()) == listed.len() {
                listed.push(town);
                frontier
                    .extend(map.exits(town).iter().map(|exit| exit.to).chain(tracks_from(town).map(|track| track.1)));
            }
        }
        let mut road_numbers = FxHashMap::default();
        let place = |&town: &TownId| {
            let roads = map.exits(town).iter().filter_map(|exit| {
                let (to, leg, next) = (*numbers.get(&exit.to)?, &map[exit.leg], tracks.len() + road_numbers.len());
                Some(Road {
                    to,
                    number: *road_numbers.entry(exit.leg).or_insert(next),
                    places: leg.capacity,
                    bridge: leg.bridge,
                    days: 1 + delay_on(situation, exit.leg),
                })
            });
            let across = tracks_from(town).filter_map(|(number, to, days)| {
                Some(Road { to: *numbers.get(&to)?, number, places: OPEN_COUNTRY, bridge: false, days })
            });
            place(situation, town, roads.chain(across).collect(), dice)
        };
        let places: Vec<Place> = listed.iter().map(place).collect();
        let legs = (0..places.len()).flat_map(|from| count_legs(&places, from)).collect();
        let prizes = (0..places.len()).filter(|&at| places[at].stake > 0.0).collect();
        let neighbours = places.iter().map(|place| set_of(place.roads.iter().map(|road| road.to))).collect();
        let bases = [US, THEM].map(|side| {
            let nearest = places.iter().map(|place| place.home[side]).min();
            (0..places.len()).filter(|&at| [nearest, Some(FAR)].contains(&Some(places[at].home[side]))).collect()
        });
        Self { places, prizes, bases, neighbours, road_count: tracks.len() + road_numbers.len(), numbers, legs }
    }

    pub fn find(&self, town: TownId) -> Option<usize> {
        self.numbers.get(&town).copied()
    }

    /// A town beyond the board stands for the place on it that is nearest.
    pub fn toward(&self, situation: &Situation, town: TownId) -> usize {
        let map = &situation.view.theatre.map;
        let nearest =
            || (0..self.places.len()).min_by_key(|&at| map[self.places[at].town].cell.distance(map[town].cell));
        self.find(town).or_else(nearest).unwrap_or(0)
    }

    /// All that can be reached from some places without entering others.
    pub fn flood(&self, from: Towns, closed: Towns) -> Towns {
        let (mut reached, mut frontier) = (from & !closed, from & !closed);
        while frontier != 0 {
            let new = self.neighbours[frontier.trailing_zeros() as usize] & !closed & !reached;
            (reached, frontier) = (reached | new, frontier & (frontier - 1) | new);
        }
        reached
    }

    #[inline]
    pub fn legs_from(&self, from: usize) -> &[u8] {
        &self.legs[from * self.places.len()..][..self.places.len()]
    }

    #[inline]
    pub fn legs(&self, from: usize, to: usize) -> u8 {
        self.legs[from * self.places.len() + to]
    }
}

/// The days to mend a leg's bridge, and half of those that it is worth to go round the neutral ground that it enters.
fn delay_on(situation: &Situation, leg: LegId) -> u8 {
    let (view, theatre) = (situation.view, &situation.view.theatre);
    let ends = theatre.map[leg].ends.map(|town| theatre.map[town].cell);
    let areas = view.knowledge.board.respected_by(theatre, view.side);
    let entered = areas.filter(|(_, area)| area.hexes.contains(&ends[0]) != area.hexes.contains(&ends[1]));
    let neutral: u32 = entered.map(|(_, area)| u32::from(area.neutral) / (2 * POINTS_FOR_A_DAY)).sum();
    let work = theatre.map.closures().get(&leg).and_then(|closure| closure.work_left(theatre.rules.mending_days.get()));
    let mending = work.map_or(0, |halves| u32::from(halves).div_ceil(2));
    (neutral + mending).min(LONGEST_DELAY) as u8
}

pub fn set_of(places: impl Iterator<Item = usize>) -> Towns {
    places.fold(0, |towns, at| towns | 1 << at)
}

pub fn has(towns: Towns, at: usize) -> bool {
    towns >> at & 1 == 1
}

/// The places in a set, in order.
pub fn each(mut towns: Towns) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (towns != 0).then(|| towns.trailing_zeros() as usize);
        towns &= towns.wrapping_sub(1);
        first
    })
}

fn count_legs(places: &[Place], from: usize) -> Vec<u8> {
    let (mut legs, mut frontier) = (vec![FAR; places.len()], VecDeque::from([from]));
    legs[from] = 0;
    while let Some(at) = frontier.pop_front() {
        for road in &places[at].roads {
            if legs[at] + road.days < legs[road.to] {
                legs[road.to] = legs[at] + road.days;
                frontier.push_back(road.to);
            }
        }
    }
    legs
}

fn place(situation: &Situation, town: TownId, roads: Vec<Road>, dice: &mut Draws) -> Place {
    let Situation { view, judgement, intelligence, .. } = situation;
    let (map, index) = (&view.theatre.map, town.index());
    let owner = if view.is_friendly(town) { Some(US) } else { view.is_hostile(town).then_some(THEM) };
    let need = if situation.lead < 0.0 { judgement.need } else { 1.0 };
    let zeal = if owner == Some(US) { judgement.guarding / need } else { judgement.conquest * need };
    let whim = 1.0 + situation.mind.whim * (dice.below(201) as f64 / 100.0 - 1.0);
    let dear = aims::will_at(view, town, judgement.breaking) * judgement.line;
    let staked =
        (f64::from(aims::stakes_on(view, town).map(|stake| stake.0).sum::<u32>()) / 2.0).min(situation.worths[index]);
    let last_day = aims::stakes_on(view, town).map(|stake| stake.1).max();
    let (cell, rules) = (map[town].cell, &view.theatre.rules);
    let mut defences = Defences::of(situation.survey, cell);
    defences.men += situation.garrisons[index];
    let city = map[town].city.filter(|_| situation.turn > 1);
    let inside = situation.survey.divisions_within(cell, 0).filter(|it| stays_inside(view, it));
    let regiments = || inside.map(|division| division.troops.regiments.len()).sum();
    let ration = Ration::Country { forage: view.theatre.forage(cell, true), hindered: None, cut: false };
    let hidden =
        |town: TownId| if intelligence.certain[town.index()] { 0.0 } else { intelligence.expected[town.index()] };
    let in_sight = map.exits(town).iter().map(|exit| hidden(exit.to)).sum::<f64>() / 2.0 + hidden(town);
    let legs = |tree: &crate::map::RouteTree| tree.legs_to(town).map_or(FAR, |legs| legs.min(FAR.into()) as u8);
    Place {
        town,
        roads,
        owner,
        stake: situation.worths[index] * zeal * whim + dear / 2.0,
        dear: dear / 2.0,
        conditions: (staked * zeal * whim, last_day.map_or(0, |day| day.since(view.today).saturating_sub(1))),
        ground: f64::from(rules.ground_percent(map, cell) * rules.stance_power.of(Stance::Defend)) / 10_000.0,
        is_a_stand_off: situation.turn == 1 && view.is_a_stand_off(cell),
        defences,
        walls: walls::behind(view, 100, defences.walls) as f64 / 100.0,
        room: city.map_or(0, |city| usize::from(city.garrison).saturating_sub(regiments())),
        hunger: ration.owed(rules),
        feeds: map[town].city.is_some() || view.is_base(town),
        home: [&situation.homes[US], &situation.homes[THEM]].map(legs),
        from_the_war: situation.to_the_war.legs_to(town).unwrap_or(0) as f64,
        curiosity: judgement.scouting * in_sight / intelligence.army.max(1.0),
        on_his_line: judgement.rear * situation.his_lines[index],
    }
}
