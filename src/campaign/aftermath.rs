//! What a fight does to those who were in it: losses, disorder, rout and pursuit (B5 to B7).

use std::collections::{BTreeMap, BTreeSet};

use super::casualties::Casualties;
use super::contact::witnesses;
use super::forces::{Forces, Losses, Writer};
use crate::model::{
    BattlePeril, BattleReport, ChainOfCommand, CommandId, CommandKind, Day, Disorder, Encounter, Leaving, TurnLength,
};

/// For the divisions where that is known, the men that each regiment lost.
type RegimentLosses = BTreeMap<CommandId, Vec<u32>>;

/// Carries a fight's result back into the campaign, however it was reached (B5).
pub fn apply(casualties: &mut Casualties, report: &BattleReport, by_regiment: &RegimentLosses, absent: &[CommandId]) {
    let forces = &mut casualties.forces;
    let (today, audience, rules) = (forces.today(), witnesses(forces, report.cell), &forces.theatre().rules);
    let (rout_days, turn) = (rules.rout_days.into(), forces.theatre().calendar.turn);
    let pursuers = BTreeSet::from_iter(pursuers(forces, report));
    let (absent, spent) = (BTreeSet::from_iter(absent), BTreeSet::from_iter(&report.spent));
    for leader in &report.fallen {
        match forces.get(leader.command).chain.leader.name.is_empty() {
            true => forces.leader_mut(leader.command).suffer(leader.fate),
            false => forces.get_mut(leader.command).today.peril = Some(BattlePeril::Fell(leader.fate)),
        }
    }
    for (force, beaten) in report.forces.iter().zip([false, true]) {
        for division in &force.divisions {
            let id = division.command;
            match by_regiment.get(&id) {
                Some(losses) => casualties.forces.troops_mut(id).lose_each(losses),
                None => casualties.forces.troops_mut(id).lose(division.lost),
            }
            casualties.record(casualties.forces.side_of(id), division.lost, audience);
            let unit = casualties.forces.get_mut(id);
            unit.today.fought = report.encounter != Encounter::Skirmish && !absent.contains(&id);
            unit.condition.fatigued |= spent.contains(&id);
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
                (false, true) if pursuers.contains(&id) => unit.condition.slowed_until = Some(today.plus(Day::WEEK)),
                (false, _) => {}
            }
            if beaten && report.routed {
                casualties.capture_trains(id);
            }
            if division.lost > 0 {
                casualties.strike_off_if_spent(id);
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
    let losers_peril = if report.routed { BattlePeril::Routed } else { BattlePeril::Lost };
    for (force, peril) in report.forces.iter().zip([BattlePeril::Won, losers_peril]) {
        let commands = force.divisions.iter().flat_map(|division| forces.upward(division.command));
        for id in commands.filter(|&id| forces.cell_of(id) == report.cell).collect::<Vec<_>>() {
            forces.get_mut(id).today.peril = Some(peril);
        }
    }
}
