//! V5: when a condition of victory is met or has failed, and the troops who leave the map to meet one.

use std::collections::BTreeMap;

use super::casualties::Casualties;
use super::state::{Log, Standings};
use crate::map::TownId;
use crate::model::{
    Aim, ArmyState, Audience, ChainOfCommand, Day, Fate, Happening, Identity, Serial, SideId, Task, TaskKind, Theatre,
    VictoryCondition,
};

/// A town is taken or lost once it has been held with a line at dawn and again `tonight`.
pub fn settle(theatre: &Theatre, standings: &mut Standings, tonight: &BTreeMap<TownId, SideId>, log: &mut Log) {
    let (today, last_day) = (log.today(), theatre.calendar.last_day());
    for (nth, &VictoryCondition { side, aim, .. }) in theatre.conditions.iter().enumerate() {
        let board = &standings.board;
        let is_ours = |holders: &BTreeMap<_, _>, town| theatre.is_friend(side, holders.get(&town).copied());
        let is_theirs = |holders: &BTreeMap<_, _>, town| holders.contains_key(&town) && !is_ours(holders, town);
        let has_come = |day: Option<Day>| today >= day.unwrap_or(last_day).min(last_day);
        let reaches = |share: u8, men: fn(&ArmyState) -> u64| {
            let armies = &standings.sides[side.index()].armies;
            let whole: u64 = armies.iter().map(|army| army.men).sum();
            armies.iter().map(men).sum::<u64>() * 100 >= whole.max(1) * u64::from(share)
        };
        let met = match aim {
            _ if board.met[nth].is_some() => continue,
            Aim::Take { town, .. } if is_ours(&board.holders, town) && is_ours(tonight, town) => true,
            Aim::Take { town, by } if has_come(by) && !is_ours(tonight, town) => false,
            Aim::Hold { town, .. } if is_theirs(&board.holders, town) && is_theirs(tonight, town) => false,
            Aim::Hold { until, .. } if has_come(until) => true,
            Aim::Break(army) if board.wills[army.index()].broken => true,
            Aim::LossesUnder(share) if reaches(share, |army| army.lost) => false,
            Aim::LossesUnder(_) if has_come(None) => true,
            Aim::Leave { share, .. } if reaches(share, |army| army.departed) => true,
            Aim::Leave { by, .. } if has_come(by) => false,
            _ => continue,
        };
        standings.board.met[nth] = Some(met);
        // That an army has broken is news already, and the last evening has the result to tell.
        if !matches!(aim, Aim::Break(_)) && today < last_day {
            log.tell(Audience::EVERYONE, Happening::Condition { nth, met });
        }
    }
}

/// A division whose march has ended in a town that its side is to leave by goes on off the map, once the enemy lets it.
pub fn march_off(mut casualties: Casualties) {
    let (forces, board) = (&casualties.forces, &casualties.standings.board);
    let mut leaving: Vec<Identity> = Vec::new();
    for (condition, met) in forces.theatre().conditions.iter().zip(&board.met) {
        let (Aim::Leave { town, .. }, None) = (condition.aim, met) else { continue };
        let has_arrived = |unit: &Identity| {
            let it = forces.get(unit.id);
            let has_cleared_the_way = it.today.engaged && it.position.came_from.is_some();
            let task = forces.in_the_hands_of(unit.id).and_then(|id| forces.get(id).orders.corps_task.as_ref());
            let marched = match task {
                // A commander's halt for the night is not the end of his march.
                Some(in_hand) => {
                    in_hand.task.place() == Some(it.position.cell)
                        && matches!(in_hand.task.kind, TaskKind::March | TaskKind::Attack)
                }
                None => {
                    it.orders.task == Task::None
                        && (it.today.spent && it.orders.serial != Serial::default() || has_cleared_the_way)
                }
            };
            unit.side == condition.side
                && marched
                && !it.today.retreated
                && !it.condition.routed()
                && !forces.pinned(unit.id)
        };
        leaving.extend(forces.divisions_at(forces.theatre().map[town].cell).filter(has_arrived));
    }
    for unit in leaving {
        let Some(men) = casualties.forces.find(unit.id).map(|it| it.troops.men()) else { continue };
        casualties.standings.army_mut(casualties.forces.army_of(unit.id)).departed += u64::from(men);
        casualties.release(unit.id, Fate::LeftTheMap);
    }
}
