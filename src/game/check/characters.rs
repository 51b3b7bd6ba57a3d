//! The part of the order check that concerns characters.

use super::{Refusal, refuse_if};
use crate::game::View;
use crate::model::{CommandId, Duty, Mission, Rendezvous, Travel};

/// What depends on the turn's timing or on range is not refused: it fails in play, and the forecast says so (P3, P5).
pub fn check_mission(view: &View, id: CommandId, mission: &Mission) -> Result<(), Refusal> {
    let character = view.character(id).filter(|character| character.is_active()).ok_or(Refusal::Lost)?;
    let coming = view.reinforcements.iter().find(|coming| Some(coming.command.id()) == character.command());
    coming.map_or(Ok(()), |coming| Err(Refusal::NotYetArrived(coming.day)))?;
    match mission.travel {
        Some(Travel::Move(goal) | Travel::MoveCompany(goal)) => {
            refuse_if(!view.theatre.map.is_land(goal), Refusal::NoWay(goal))?
        }
        Some(Travel::Join(Rendezvous::With(other))) => refuse_if(other == id, Refusal::Himself)?,
        _ => {}
    }
    mission.duties.iter().try_for_each(|duty| match *duty {
        Duty::Enlist(other) | Duty::HandOver(Some(other)) => refuse_if(other == id, Refusal::Himself),
        Duty::TakeCommand(command) => {
            refuse_if(view.theatre.army_list.is_regiment(command), Refusal::LoneRegimentsHaveNoLeader)
        }
        _ => Ok(()),
    })
}
