//! The battles and sea fights that are worth a mark on the timeline and the map.

use crate::app::campaign_screen::dispatches::is_headline;
use crate::game::Game;
use crate::map::Cell;
use crate::model::{Event, Happening, SideId, wording};

pub struct MarkedFight {
    pub turn: usize,
    pub event: Event,
    pub cell: Cell,
    pub victor: SideId,
    pub afloat: bool,
    pub title: String,
    pub result: String,
}

/// In order of turn, and within a turn the bloodiest first.
pub fn of(game: &Game) -> Vec<MarkedFight> {
    let (theatre, view) = (game.theatre(), game.view(SideId(0)));
    let fight = |turn: usize, event: &Event| match &event.what {
        Happening::Battle(report) if is_headline(&view, report) => Some(MarkedFight {
            turn,
            event: event.clone(),
            cell: report.cell,
            victor: report.forces[0].side,
            afloat: false,
            title: wording::battle_title(theatre, report),
            result: wording::battle_result(theatre, report),
        }),
        Happening::SeaFight(fight) => Some(MarkedFight {
            turn,
            event: event.clone(),
            cell: fight.cell,
            victor: fight.forces[0].side,
            afloat: true,
            title: wording::sea_fight_title(theatre, fight),
            result: wording::sea_fight_result(theatre, fight),
        }),
        _ => None,
    };
    let turns = game.history().iter().enumerate();
    let mut fights: Vec<MarkedFight> =
        turns.flat_map(|(turn, record)| record.events.iter().filter_map(move |event| fight(turn, event))).collect();
    fights.sort_by_key(|fight| (fight.turn, std::cmp::Reverse(men_lost(&fight.event))));
    fights
}

fn men_lost(event: &Event) -> u64 {
    match &event.what {
        Happening::Battle(report) => report.forces.iter().map(|force| force.lost()).sum(),
        _ => 0,
    }
}
