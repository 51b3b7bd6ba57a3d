//! Ways across country, which put on the board the towns that matter and that no road leads to.

use super::Situation;
use super::board::{FAR, MOST_TOWNS};
use crate::map::TownId;

/// The most such towns that are thought of, and the tracks that lead to each.
const MOST_OUTLIERS: usize = 12;
const TRACKS_EACH: usize = 3;

pub struct Track {
    ends: [TownId; 2],
    pub days: u8,
}

impl Track {
    pub fn other_end(&self, town: TownId) -> Option<TownId> {
        self.ends.iter().position(|&end| end == town).map(|nth| self.ends[1 - nth])
    }
}

/// The nearest first, each is joined to the nearest of the towns that can be reached already.
pub fn around(situation: &Situation, starts: &[TownId]) -> Vec<Track> {
    let (view, map) = (situation.view, &situation.view.theatre.map);
    let by_road = |from: TownId| map.towns_within(from, usize::MAX).map(|(town, _)| town).take(MOST_TOWNS);
    let (mut reached, mut tracks): (Vec<TownId>, _) = (by_road(starts[0]).collect(), Vec::new());
    let slowest = || view.divisions().map(|division| division.going(&view.theatre.rules)).min();
    let Some(going) = (reached.len() < MOST_TOWNS.min(map.towns().len())).then(slowest).flatten() else {
        return tracks;
    };
    let matters = |town: &TownId| situation.worths[town.index()] > 0.0 || view.enemy_in(*town) || view.is_base(*town);
    let mut outliers: Vec<TownId> = map.towns().map(|town| town.0).filter(matters).collect();
    let hexes = |one: TownId, other: TownId| map[one].cell.distance(map[other].cell);
    outliers.sort_by_key(|&town| hexes(town, starts[0]));
    outliers.retain(|town| !reached.contains(town));
    for &town in starts.iter().chain(outliers.iter().take(MOST_OUTLIERS)) {
        if reached.contains(&town) {
            continue;
        }
        reached.sort_by_key(|&other| hexes(town, other));
        let track = |&other: &TownId| {
            let way = situation.ways.across_country(map[town].cell, map[other].cell, going)?;
            Some(Track { ends: [town, other], days: way.days().clamp(1, FAR.into()) as u8 })
        };
        let before = tracks.len();
        tracks.extend(reached.iter().take(TRACKS_EACH).map_while(track));
        if tracks.len() > before {
            reached.extend(by_road(town));
        }
    }
    tracks
}
