//! Where the headquarters ride, and where they draw their supplies from.

use std::collections::BTreeMap;

use super::moves::Move;
use crate::ai::estimate::survey::Survey;
use crate::map::{Cell, TownId};
use crate::model::{ChainOfCommand, Command, CommandId, Serial, TurnLength};

/// For each headquarters, the moves of all the divisions under it.
pub fn moves_by_superior<'a>(survey: &Survey, moves: &'a [Move<'a>]) -> BTreeMap<CommandId, Vec<&'a Move<'a>>> {
    let mut by_superior = BTreeMap::<_, Vec<_>>::new();
    for step in moves {
        survey
            .view
            .upward(step.division.id())
            .skip(1)
            .for_each(|above| by_superior.entry(above).or_default().push(step));
    }
    by_superior
}

/// The division that a headquarters keeps with: one of the largest body of its troops that is going one way.
pub fn escort<'a>(its_moves: &[&'a Move<'a>], headquarters: &Command) -> Option<&'a Move<'a>> {
    let own = || its_moves.iter().copied();
    let mut bodies = BTreeMap::<Cell, u64>::new();
    own().for_each(|step| *bodies.entry(step.way.end()).or_default() += u64::from(step.division.troops.men()));
    let (end, _) = bodies.into_iter().max_by_key(|body| body.1)?;
    own()
        .filter(|step| step.way.end() == end)
        .max_by_key(|step| (step.division.cell() == headquarters.cell(), step.division.troops.men()))
}

/// The base nearest to where it is going, unless the centre that it has will do.
pub fn better_centre(survey: &Survey, headquarters: &Command, halt: Cell) -> Option<TownId> {
    let (view, theatre, map) = (survey.view, &survey.view.theatre, &survey.view.theatre.map);
    let centre = view.centre(headquarters.id())?;
    let moves_up = theatre.calendar.turn == TurnLength::Week && headquarters.orders.centre.serial == Serial::default();
    let line = u32::from(theatre.rules.longest_line) * theatre.hexes_per_leg;
    let is_near = map[centre].cell.distance(headquarters.cell()) <= if moves_up { line * 2 / 3 } else { line / 3 };
    if view.is_friendly(centre) && is_near {
        return None;
    }
    let base = survey.open_bases(halt).find(|&base| view.is_friendly(base))?;
    let town = &map[base];
    // A centre between the army and a far base doubles the length of the line.
    let staging = || {
        let ours = survey.towns.within(town.cell, line * 2 / 3).filter(|&(_, id)| view.is_friendly(id));
        ours.min_by_key(|&(cell, id)| (cell.distance(halt), id)).map(|(_, id)| id)
    };
    if town.cell.distance(halt) <= line * 2 / 3 { Some(base) } else { staging() }.filter(|&better| better != centre)
}
