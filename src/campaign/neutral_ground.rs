//! E5: the price of entering neutral ground.

use bevy_ecs::prelude::*;

use super::forces::Forces;
use super::state::{Log, Standings};
use crate::model::{Audience, Happening, SideId, StoryNews};

pub fn note_trespasses(forces: Forces, mut standings: ResMut<Standings>, mut log: Log) {
    let theatre = forces.theatre();
    for side in theatre.side_ids() {
        for (nth, area) in standings.board.respected_by(theatre, side).collect::<Vec<_>>() {
            let Some(cell) = forces.trodden_by(side).find(|cell| area.hexes.contains(cell)) else { continue };
            standings.board.trespasses.insert((nth, side));
            log.tell(Audience::EVERYONE, Happening::Trespass { area: nth, side, cell });
            // Allies add up their points, so one takes them for all.
            let enemies = || theatre.side_ids().filter(|&other| forces.at_war(side, other));
            let speaks_for_all = |&enemy: &SideId| enemies().find(|&other| theatre.allied(enemy, other)) == Some(enemy);
            for enemy in enemies().filter(speaks_for_all) {
                standings.board.awarded.push((enemy, area.neutral));
                log.tell(Audience::EVERYONE, Happening::Story(StoryNews::Points(enemy, area.neutral)));
            }
        }
    }
}
