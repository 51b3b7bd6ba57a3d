//! The score, and the end of the game (W7).

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::state::{Log, Owners, Standings, TheatreRes};
use crate::model::{Audience, Happening, Outcome, Relations, SideId, Theatre};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub objectives: u64,
    /// For the enemy's losses.
    pub losses: u64,
}

impl Score {
    pub fn total(self) -> u64 {
        self.objectives + self.losses
    }
}

/// W7, from the true owners and losses or from what a side knows of them.
pub fn score(
    theatre: &Theatre,
    relations: &Relations,
    side: SideId,
    owners: &[Option<SideId>],
    men_lost: impl Fn(SideId) -> u64,
) -> Score {
    let owned = theatre.objectives.iter().filter(|objective| owners[objective.town.index()] == Some(side));
    let enemy_losses: u64 = theatre.side_ids().filter(|&other| relations.at_war(side, other)).map(men_lost).sum();
    Score {
        objectives: owned.map(|objective| u64::from(objective.points)).sum(),
        losses: enemy_losses / u64::from(theatre.rules.men_per_point.get()),
    }
}

pub fn judge(
    theatre: Res<TheatreRes>,
    (owners, treaties): (Res<Owners>, Res<Relations>),
    mut standings: ResMut<Standings>,
    mut log: Log,
) {
    let left: Vec<SideId> = theatre.side_ids().filter(|side| !standings.sides[side.index()].out).collect();
    let one_alliance = left.iter().all(|&one| left.iter().all(|&other| theatre.allied(one, other)));
    if !one_alliance && log.today() < theatre.calendar.last_day() {
        return;
    }
    let total = |side| {
        score(&theatre, &treaties, side, &owners.by_town, |other| standings.sides[other.index()].men_lost).total()
    };
    let best = left.iter().map(|&side| total(side)).max();
    let leaders: Vec<SideId> = left.into_iter().filter(|&side| Some(total(side)) == best).collect();
    // Allies who tie share the victory, in the name of the first.
    let winner = leaders.first().copied().filter(|&first| leaders.iter().all(|&other| theatre.allied(first, other)));
    // A single battle is won by keeping the field, whatever it cost.
    let winner = log.last_victor().filter(|_| theatre.single_battle.is_some()).or(winner);
    standings.outcome = Some(Outcome { winner });
    log.tell(Audience::EVERYONE, Happening::GameOver(Outcome { winner }));
}
