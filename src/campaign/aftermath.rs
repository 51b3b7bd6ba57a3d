//! What a fight does to those who were in it: losses, disorder, rout and pursuit (B5 to B7).

use std::collections::{BTreeMap, BTreeSet};

use super::casualties::Casualties;
use super::contact::witnesses;
use super::forces::{Forces, Losses, Writer};
use super::state::Log;
use crate::model::{
    BattleReport, ChainOfCommand, CommandId, CommandKind, Day, Disorder, Encounter, Leaving, Peril, TurnLength,
};

/// Carries a fight's result back into the campaign, however it was reached (B5).
pub fn apply(
    forces: &mut Writer<Losses>,
    casualties: &mut Casualties,
    log: &mut Log,
    report: &BattleReport,
    by_regiment: &BTreeMap<CommandId, Vec<u32>>,
    absent: &[CommandId],
) {
    let (today, audience, rules) = (log.today(), witnesses(forces, report.cell), &forces.theatre().rules);
    let (rout_days, turn) = (rules.rout_days.into(), forces.theatre().calendar.turn);
    let pursuers = BTreeSet::from_iter(pursuers(forces, report));
    let (absent, spent) = (BTreeSet::from_iter(absent), BTreeSet::from_iter(&report.spent));
    for leader in &report.fallen {
        match forces.get(leader.command).chain.leader.name.is_empty() {
            true => forces.leader_mut(leader.command).suffer(leader.fate),
            false => forces.get_mut(leader.command).today.peril = Some(Peril::Fell(leader.fate)),
        }
    }
    for (force, beaten) in report.forces.iter().zip([false, true]) {
        for division in &force.divisions {
            match by_regiment.get(&division.command) {
                Some(losses) => forces.troops_mut(division.command).lose_each(losses),
                None => forces.troops_mut(division.command).lose(division.lost),
            }
            let unit = forces.get_mut(division.command);
            casualties.record(unit.identity.side, division.lost, audience);
            unit.today.fought = report.encounter != Encounter::Skirmish && !absent.contains(&division.command);
            unit.condition.fatigued |= spent.contains(&division.command);
            let causes =
                [(unit.today.fought, Disorder::Fought), (report.ambushed == Some(force.side), Disorder::Ambushed)];
            causes.into_iter().filter(|cause| cause.0).for_each(|cause| unit.condition.disorder(cause.1, today));
            match (beaten, report.routed) {
                (true, true) => {
                    unit.today.leaving = Some(Leaving::Rout);
                    unit.condition.routed_until = Some(today.plus(rout_days));
                }
                (true, false) => unit.today.leaving = Some(Leaving::Retreat),
                (false, true) if turn == TurnLength::Day => unit.condition.rests_on = Some(today.next()),
                (false, true) if pursuers.contains(&division.command) => {
                    unit.condition.slowed_until = Some(today.plus(Day::WEEK))
                }
                (false, _) => {}
            }
            if beaten && report.routed {
                Casualties::capture_trains(forces, log, division.command);
            }
            if division.lost > 0 {
                casualties.strike_off_if_spent(forces, log, division.command);
            }
        }
    }
}

/// B7: the victor's cavalry if it alone outnumbers the beaten, or else everyone. So scattering a few raiders does not
/// cost an army half a week.
fn pursuers(forces: &Forces, report: &BattleReport) -> Vec<CommandId> {
    let all: Vec<CommandId> = report.forces[0].divisions.iter().map(|division| division.command).collect();
    let is_cavalry = |id: &CommandId| forces.get(*id).identity.kind == CommandKind::Cavalry;
    let cavalry: Vec<CommandId> = all.iter().copied().filter(is_cavalry).collect();
    if forces.men(&cavalry) > report.forces[1].men() { cavalry } else { all }
}

/// P1: puts the characters with the divisions of a fight at risk, and those with their superiors in the hex.
pub fn imperil(forces: &mut Writer<Losses>, report: &BattleReport) {
    for (force, peril) in
        report.forces.iter().zip([Peril::Won, if report.routed { Peril::Routed } else { Peril::Lost }])
    {
        let commands = force.divisions.iter().flat_map(|division| forces.upward(division.command));
        for id in commands.filter(|&id| forces.cell_of(id) == report.cell).collect::<Vec<_>>() {
            forces.get_mut(id).today.peril = Some(peril);
        }
    }
}
