//! Missions drawn for characters. Many fail in play, as a careless player's would.

use super::{NOW_AND_THEN, Targets};
use crate::game::View;
use crate::map::Cell;
use crate::model::{Character, CommandId, Draws, Duty, Mission, Order, Posting, Rendezvous, Scouting, Travel, Verb};

/// The chance in 100 of a mission for one who leads no command.
const BUSY: usize = 60;

pub(super) fn orders(view: &View, targets: &Targets, dice: &mut Draws) -> Vec<Order> {
    let draw = |character: &Character| {
        let is_busy = dice.chance(if matches!(character.post, Posting::Leads(_)) { NOW_AND_THEN } else { BUSY });
        is_busy.then(|| Order::new(character.id, Verb::Mission(mission(view, targets, character, dice))))
    };
    view.characters.iter().filter(|character| character.is_active()).filter_map(draw).collect()
}

fn mission(view: &View, targets: &Targets, character: &Character, dice: &mut Draws) -> Mission {
    let duties = (0..dice.below(3)).filter_map(|_| duty(view, targets, character, dice)).collect();
    let goal = place(view, character, dice);
    let travel = match dice.below(6) {
        0 if character.post != Posting::Heads => Some(Travel::Move(goal)),
        0 | 1 => Some(Travel::MoveCompany(goal)),
        2 => Some(Travel::Join(Rendezvous::At(goal))),
        3 if dice.chance(50) => dice.pick(&targets.commands).map(Rendezvous::With).map(Travel::Join),
        3 => dice.pick(&others(view, character, |_| true)).map(Rendezvous::With).map(Travel::Join),
        _ => None,
    };
    let scouting = Scouting { near: dice.chance(30).then_some(goal), follow: dice.chance(50) };
    Mission { duties, travel, scouting: dice.chance(30).then_some(scouting) }
}

fn duty(view: &View, targets: &Targets, character: &Character, dice: &mut Draws) -> Option<Duty> {
    let neighbour = dice.pick(&others(view, character, |other| other.cell == character.cell));
    match dice.below(8) {
        0..3 => neighbour.map(Duty::Enlist),
        3 => Some(Duty::Leave),
        4 => Some(Duty::HandOver(neighbour.filter(|_| dice.chance(50)))),
        5 => Some(Duty::Disband),
        _ => character.command().or_else(|| dice.pick(&targets.commands)).map(Duty::TakeCommand),
    }
}

fn others(view: &View, character: &Character, suits: impl Fn(&Character) -> bool) -> Vec<CommandId> {
    let others = view.characters.iter().filter(|other| other.id != character.id && other.is_active());
    others.filter(|other| suits(other)).map(|other| other.id).collect()
}

/// A town, now and then a little beyond his range.
fn place(view: &View, character: &Character, dice: &mut Draws) -> Cell {
    let towns = view.theatre.map.towns().map(|(_, town)| town.cell);
    let near = towns.filter(|cell| cell.distance(character.cell) <= view.theatre.character_range() + 2);
    dice.pick(&near.collect::<Vec<_>>()).unwrap_or(character.cell)
}
