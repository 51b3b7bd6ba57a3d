//! The places that a front's plans are about, and who may be met at each.

use std::cmp::Reverse;

use super::enemy::{Enemy, Host, SURE};
use super::lines;
use super::stakes::Stakes;
use crate::ai::estimate::survey::Survey;
use crate::ai::estimate::walls;
use crate::map::{Cell, TownId};
use crate::model::{Command, Day, Draws, Weight};

/// The most that are weighed: of objectives, of other cities and bases, and of armies in the open.
const OBJECTIVES: usize = 18;
const BASES: usize = 6;
const ARMIES: usize = 3;
/// The most encounters that are weighed at one place.
const THREATS: usize = 5;
/// The chance that an army just seen stays: before our walls or our troops, in an objective of its own, and elsewhere.
const STAYS_ENGAGED: i64 = 750;
const STAYS_AT_HOME: i64 = 400;
const STAYS: i64 = 200;
/// In 100: an army's main body, and each of the detachments that it sends elsewhere.
const MAIN_BODY: i64 = 80;
const DETACHMENT: i64 = 20;
/// The chance in a week that it sends one out.
const DETACHES: i64 = 1000;
/// How much its own towns draw it, in 100 of how much ours do.
const HOMING: i64 = 40;
/// In 100: the least of a town's worth that having it now makes sure of, however long the war has still to run.
const LEAST_LASTING: i64 = 4;
/// What is added to that for each 100 that its walls add to a garrison, since they make it hard to win back.
const WALLS_LAST: i64 = 8;
/// The chance in a week that a town changes hands in some way that has not been foreseen.
const UNFORESEEN: i64 = 60;
/// The men supposed for each regiment that an unseen city has room for.
const UNSEEN_REGIMENT: i64 = 300;
/// The chance that a city has been given a garrison in the week since it was seen without one.
const NEW_GARRISON: i64 = 400;
/// How far in 100 the turn's whim moves a worth either way.
const WHIM: i64 = 10;

pub struct Locality {
    pub cell: Cell,
    pub friendly: bool,
    pub worth: i64,
    /// Per cent, of power behind its walls.
    pub walls: i64,
    /// The regiments that they have room for.
    pub room: i64,
    /// What the enemy may have behind them.
    pub garrisons: Vec<Enemy>,
    /// Who may be met in the field.
    pub threats: Vec<Enemy>,
    /// Whoever is beaten here may find his one road barred.
    pub dead_end: bool,
}

impl Locality {
    /// Whether it is known to have a garrison, at which every march halts.
    pub fn is_barred(&self) -> bool {
        self.garrisons.iter().map(|garrison| garrison.chance).sum::<i64>() >= SURE
    }
}

pub fn list(
    survey: &Survey,
    stakes: &Stakes,
    hosts: &[Host],
    divisions: &[&Command],
    dice: &mut Draws,
) -> Vec<Locality> {
    let posts = lines::posts(survey, stakes, divisions);
    let mut cells = cells(survey, stakes, divisions);
    cells.extend(posts.keys());
    cells.sort();
    cells.dedup();
    let mut places: Vec<Locality> = cells.into_iter().map(|cell| place(survey, stakes, cell)).collect();
    // A post is no use unless troops stand in it, whoever owns the town.
    for place in places.iter_mut().filter(|place| place.worth == 0 && posts.contains_key(&place.cell)) {
        place.friendly = false;
    }
    hosts.iter().for_each(|host| foresee(survey, stakes, host, &mut places));
    let walls_last = if stakes.is_cramped { 0 } else { WALLS_LAST };
    for place in &mut places {
        place.threats.sort_by_key(|threat| Reverse(threat.chance * threat.power.isqrt() / (threat.day / 8 + 1)));
        place.threats.truncate(THREATS);
        let visits: i64 = place.threats.iter().map(|threat| threat.chance / (threat.day / 8 + 1)).sum();
        let untouched = (SURE - UNFORESEEN - visits).max(0);
        let lasts = (1..stakes.weeks_left.min(52)).fold(SURE, |lasts, _| lasts * untouched / SURE);
        let least = (LEAST_LASTING + walls_last * (place.walls - 100) / 100).min(100);
        let lasting = least + (100 - least) * lasts / SURE;
        place.worth = place.worth * lasting / 100 * (100 - WHIM + dice.below(2 * WHIM as usize) as i64) / 100;
        place.worth += posts.get(&place.cell).copied().unwrap_or(0);
    }
    places
}

/// The nearest of each kind, and wherever our troops are in contact or behind walls.
fn cells(survey: &Survey, stakes: &Stakes, divisions: &[&Command]) -> Vec<Cell> {
    let (view, map) = (survey.view, &survey.view.theatre.map);
    let nearest = |mut cells: Vec<Cell>, most: usize| {
        cells.sort_by_cached_key(|&cell| divisions.iter().map(|division| division.cell().distance(cell)).min());
        cells.into_iter().take(most)
    };
    let towns = |suits: &dyn Fn(TownId) -> bool| {
        let is_open = |town| view.is_friendly(town) || view.is_hostile(town) || view.owner(town).is_none();
        map.towns().filter(|town| is_open(town.0) && suits(town.0)).map(|town| town.1.cell).collect()
    };
    let objectives = towns(&|town| stakes.points(town) > 0);
    let bases = towns(&|town| (map[town].city.is_some() || view.is_base(town)) && stakes.points(town) == 0);
    let armies = survey.sightings.keys().copied().collect();
    let tied = divisions.iter().filter(|division| division.position.in_garrison || view.is_pinned(division));
    nearest(objectives, OBJECTIVES)
        .chain(nearest(bases, BASES))
        .chain(nearest(armies, ARMIES))
        .chain(tied.map(|division| division.cell()))
        .collect()
}

fn place(survey: &Survey, stakes: &Stakes, cell: Cell) -> Locality {
    let (view, map) = (survey.view, &survey.view.theatre.map);
    let town = map.town_at(cell);
    let can_change_hands =
        |&town: &TownId| view.is_friendly(town) || view.is_hostile(town) || view.owner(town).is_none();
    Locality {
        cell,
        friendly: town.is_some_and(|town| view.is_friendly(town)),
        worth: town.filter(can_change_hands).map_or(0, |town| stakes.town(town)),
        walls: walls::behind(view, 100, survey.city(cell).map_or(0, |city| city.walls)) as i64,
        room: town.and_then(|town| map[town].city).map_or(0, |city| city.garrison.into()),
        garrisons: town.and_then(|town| garrisons(survey, stakes, town)).unwrap_or_default(),
        threats: Vec::new(),
        dead_end: town.is_some_and(|town| map.exits(town).len() == 1),
    }
}

/// As reported; or else as its walls suggest, if it has never been seen; or else perhaps one of his divisions.
fn garrisons(survey: &Survey, stakes: &Stakes, town: TownId) -> Option<Vec<Enemy>> {
    let view = survey.view;
    let (city, owner) = (view.theatre.map[town].city?, view.owner(town).filter(|_| view.is_hostile(town))?);
    let of = |chance, men| Enemy { chance, men, power: stakes.power_of(owner, men), day: 0 };
    if let Some(report) = view.garrison_in(town) {
        return Some(vec![of(SURE, report.likely_men().into())]);
    }
    let usual = stakes.weighed(Weight::Wariness, i64::from(city.garrison) * UNSEEN_REGIMENT);
    Some(match view.knowledge.looked[town.index()] {
        None if city.walls > 0 => vec![of(SURE / 2, usual * 2 / 3), of(SURE / 3, usual * 3 / 2)],
        None => Vec::new(),
        // Some of those who were seen there may be behind the walls.
        Some(_) if survey.field_at(view.theatre.map[town].cell) > 0 => vec![of(SURE / 2, usual * 2)],
        Some(day) => {
            let days = i64::from(view.today.since(day).min(Day::WEEK));
            vec![of(NEW_GARRISON * (days + 1) / 8, usual * 2)]
        }
    })
}

/// Shares a host's chances among the places: it stays, or makes for what is near and worth most.
fn foresee(survey: &Survey, stakes: &Stakes, host: &Host, places: &mut [Locality]) {
    let (view, map) = (survey.view, &survey.view.theatre.map);
    let power = stakes.power_of(host.side, host.men);
    let part =
        |percent: i64, chance, day| Enemy { chance, men: host.men * percent / 100, power: power * percent / 100, day };
    let days_to = |cell: Cell| i64::from(host.hexes_to(cell) * Day::WEEK * 9 / 8 / survey.weeks_march().max(1));
    let mut stays = 0;
    if let Some(age) = host.age {
        let here = host.haunts[0];
        let town = map.town_at(here);
        let is_engaged = view.divisions().any(|division| division.cell() == here)
            || town.is_some_and(|town| view.is_friendly(town) && map[town].city.is_some());
        let is_at_home = town.is_some_and(|town| view.is_hostile(town) && view.theatre.points_for(town) > 0);
        let fresh = if is_engaged {
            STAYS_ENGAGED
        } else if is_at_home {
            STAYS_AT_HOME
        } else {
            STAYS
        };
        stays = fresh * i64::from(Day::WEEK) / i64::from(Day::WEEK + age);
        places.iter_mut().filter(|place| place.cell == here).for_each(|place| place.threats.push(part(100, stays, 0)));
    }
    let draw = |place: &Locality| {
        let points = survey.points(place.cell) as i64;

        let wish = if points == 0 { 0 } else { (points + 2) * if place.friendly { 100 } else { HOMING } };
        wish * 10_000 / (days_to(place.cell) + 7).pow(2)
    };
    let draws: Vec<i64> = places.iter().map(draw).collect();
    let all = draws.iter().sum::<i64>().max(1);
    for (place, draw) in places.iter_mut().zip(draws).filter(|place| place.1 > 0) {
        let day = (days_to(place.cell) - i64::from(host.age.unwrap_or(1))).max(0);
        place.threats.push(part(MAIN_BODY, (SURE - stays) * draw / all, day));
        place.threats.push(part(DETACHMENT, DETACHES * draw / all, day));
    }
}
