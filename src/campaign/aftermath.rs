//! What a fight does to those who were in it: losses, disorder, rout and pursuit (B5 to B7).

use std::collections::{BTreeMap, BTreeSet};

use super::casualties::Casualties;
use super::contact::witnesses;
use super::forces::{Forces, Losses, Writer};
use super::{pursuit, will};
use crate::model::{
    BattlePeril, BattleReport, ChainOfCommand, CommandId, CommandKind, Day, Disorder, Encounter, Happening, Leaving,
    TurnLength,
};

/// For the divisions where that is known, the men that each regiment lost.
pub type RegimentLosses = BTreeMap<CommandId, Vec<u32>>;

/// Adds the pursuit to a fight's result, tells of it, and carries it back into the campaign, however it was reached (B5).
pub fn conclude(
    casualties: &mut Casualties,
    mut report: BattleReport,
    by_regiment: &RegimentLosses,
    absent: &[CommandId],
) {
    pursuit::ride_down(&casualties.forces, &mut report, by_regiment);
    if report.measure.is_none() && (report.routed || report.encounter == Encounter::Battle) {
        imperil(&mut casualties.forces, &report);
    }
    make_known(casualties, &mut report);
    apply(casualties, &report, by_regiment, absent);
}

/// To the armies' will, and to those who saw it.
pub fn make_known(casualties: &mut Casualties, report: &mut BattleReport) {
    will::note_fight(casualties, report);
    casualties.log.tell(witnesses(&casualties.forces, report.cell), Happening::Battle(Box::new(report.clone())));
}

fn apply(casualties: &mut Casualties, report: &BattleReport, by_regiment: &RegimentLosses, absent: &[CommandId]) {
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
            let mut troops = casualties.forces.get(id).troops.clone();
            division.take_from(&mut troops, by_regiment.get(&id), &casualties.forces.theatre().rules);
            *casualties.forces.troops_mut(id) = troops;
            casualties.record(*casualties.forces.get(id).identity, division.lost, audience);
            let unit = casualties.forces.get_mut(id);
            let fought = match report.encounter {
                Encounter::Skirmish => false,
                Encounter::Overrun => beaten && report.routed,
                _ => !absent.contains(&id),
            };
            unit.today.fought |= fought;
            unit.condition.fatigued |= spent.contains(&id);
            let causes = [(fought, Disorder::Fought), (report.ambushed == Some(force.side), Disorder::Ambushed)];
            causes.into_iter().filter(|cause| cause.0).for_each(|cause| unit.condition.disorder(cause.1, today));
            match (beaten, report.routed) {
                (true, true) => {
                    unit.today.leaving = Some(Leaving::Rout);
                    unit.condition.routed_until = Some(today.plus(rout_days));
                }
                (true, false) => unit.today.leaving = Some(Leaving::Retreat),
                (false, true) if !fought => {}
                (false, true) if turn == TurnLength::Day => {
                    unit.condition.rests_on = (report.encounter == Encounter::Battle).then_some(today.next())
                }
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
    let sides = report.forces.iter().zip([BattlePeril::Won, losers_peril]);
    // Only a real fight puts the victor's generals under fire.
    for (force, peril) in sides.skip(usize::from(!matches!(report.encounter, Encounter::Battle | Encounter::Assault))) {
        let commands = force.divisions.iter().flat_map(|division| forces.upward(division.command));
        for id in commands.filter(|&id| forces.cell_of(id) == report.cell).collect::<Vec<_>>() {
            forces.get_mut(id).today.peril = Some(peril);
        }
    }
}
