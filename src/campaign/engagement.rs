//! Who fights whom in a contested hex, in what stance, and what becomes of them (B1, B2, B7).

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::contact::{hostile_pairs, witnesses};
use super::diplomacy::may_attack;
use super::forces::Forces;
use super::quick_battle::{self, Field};
use super::standing::Casualties;
use super::state::{BattleQueue, Clock, Fortune, Log, Owners};
use crate::map::Cell;
use crate::model::{
    Army, BattleReport, Chain, ChainOfCommand, Command, CommandId, Day, Disorder, Encounter, Fight, FightResult,
    ForceReport, Formation, Happening, Leaving, Outlook, OutlookKind, Peril, SideId, Stance, Task, TurnLength,
};

/// One side's divisions in a hex, with those of allies who share the enemy.
pub struct Force {
    pub side: SideId,
    /// Those that take part.
    pub divisions: Vec<CommandId>,
    /// Those on Withdraw, who leave under cover of the rest.
    slipping_away: Vec<CommandId>,
    pub ordered: Stance,
    pub stance: Stance,
    /// That of its largest division in the boldest stance, if the stance allows it (B2).
    pub formation: Formation,
    /// The day the first of them came.
    pub since: Day,
}

impl Force {
    /// Stormers or a garrison, who have no choice of stance or formation.
    pub fn at_the_walls(side: SideId, divisions: Vec<CommandId>, stance: Stance, since: Day) -> Self {
        Self {
            side,
            divisions,
            slipping_away: Vec::new(),
            ordered: stance,
            stance,
            formation: Formation::default(),
            since,
        }
    }

    fn muster(forces: &Forces, cell: Cell, [side, enemy]: [SideId; 2], today: Day) -> Self {
        let ours = divisions(forces, cell, side, enemy);
        let (our_men, their_men) = (men(forces, &ours), men(forces, &divisions(forces, cell, enemy, side)));
        let stances: Vec<_> = ours.iter().map(|&id| stances(forces, id, enemy, [our_men, their_men], today)).collect();
        let stance = stances.iter().map(|both| both.1).max().unwrap_or_default();
        let with = |stays: bool| {
            let chosen = ours
                .iter()
                .zip(&stances)
                .filter(|(_, both)| (both.1 > Stance::Withdraw || stance == Stance::Withdraw) == stays);
            chosen.map(|(&id, _)| id).collect()
        };
        let boldest = ours.iter().zip(&stances).filter(|(_, both)| both.1 == stance).map(|(&id, _)| id);
        let largest = boldest.rev().max_by_key(|&id| men(forces, &[id]));
        Self {
            side,
            formation: largest.map(|id| forces.formation(id).under(stance)).unwrap_or_default(),
            divisions: with(true),
            slipping_away: with(false),
            ordered: stances.iter().map(|both| both.0).max().unwrap_or_default(),
            stance,
            since: ours.iter().map(|&id| forces.get(id).position.since).min().unwrap_or(today),
        }
    }
}

fn divisions(forces: &Forces, cell: Cell, side: SideId, enemy: SideId) -> Vec<CommandId> {
    let theatre = forces.theatre();
    let ours =
        forces.in_the_field_at(cell).filter(|unit| theatre.allied(side, unit.side) && forces.at_war(enemy, unit.side));
    // A side allied to both stands aside.
    ours.filter(|unit| !theatre.allied(enemy, unit.side)).map(|unit| unit.id).collect()
}

pub fn men(forces: &Forces, divisions: &[CommandId]) -> u64 {
    divisions.iter().map(|&id| u64::from(forces.get(id).troops.men())).sum()
}

/// A division's stance before and after the odds are seen.
pub fn stances(
    forces: &Forces,
    id: CommandId,
    enemy: SideId,
    [ours, theirs]: [u64; 2],
    today: Day,
) -> (Stance, Stance) {
    let unit = forces.get(id);
    if unit.today.sallied.is_some() {
        return (Stance::Attack, Stance::Attack);
    }
    if unit.condition.routed() || unit.condition.rearguard || unit.orders.task == Task::Retreat {
        return (Stance::Withdraw, Stance::Withdraw);
    }
    let ordered = if unit.orders.attacking { Stance::Attack } else { forces.standing_stance(id) };
    let holds_back = unit.condition.rests_on == Some(today) || !may_attack(forces, id, enemy);
    let boldest = if holds_back { Stance::Defend } else { Stance::Attack };
    (ordered, ordered.shifted(forces.odds_step(id), ours, theirs).min(boldest))
}

/// R10: the two largest, unless they only face each other. Else a third side could neither fight nor ever leave.
fn draw_up(forces: &Forces, cell: Cell, today: Day) -> Option<[Force; 2]> {
    let muster =
        |[one, other]: [SideId; 2]| [[one, other], [other, one]].map(|sides| Force::muster(forces, cell, sides, today));
    let stand_off = |[one, other]: &[Force; 2]| {
        Encounter::between(one.stance, other.stance) == Encounter::Standoff
            && one.slipping_away.is_empty()
            && other.slipping_away.is_empty()
    };
    hostile_pairs(forces, cell).into_iter().map(muster).min_by_key(stand_off)
}

/// The result of the next fight, where the players have fought it themselves.
#[derive(Resource)]
pub struct GivenResult(pub Option<FightResult>);

/// Which of the two is the attacker: the one on Attack, or of two the one that came later.
fn attacker(field: &Field) -> usize {
    match field.armies.each_ref().map(|army| army.stance == Stance::Attack) {
        [true, true] => field.holder().map_or(0, |holder| 1 - holder),
        [first, _] => usize::from(!first),
    }
}

pub fn next_fight(forces: Forces, queue: Res<BattleQueue>, owners: Res<Owners>, clock: Res<Clock>) -> Option<Fight> {
    let cell = *queue.0.front()?;
    let armies = draw_up(&forces, cell, clock.0)
        .filter(|[one, other]| Encounter::between(one.stance, other.stance) == Encounter::Battle)?;
    // Morale decides only whether the loser routs.
    let field = Field { forces: &forces, owners: &owners, cell, today: clock.0, armies: &armies, morale: [0; 2] };
    let seen = |id: CommandId| {
        let unit = forces.get(id);
        let bare = Command::new(*unit.identity, unit.troops.clone(), cell);
        let chain = Chain { leader: unit.chain.leader.clone(), ..Chain::default() };
        Command {
            chain,
            position: unit.position.clone(),
            condition: unit.condition.clone(),
            today: unit.today.clone(),
            ..bare
        }
    };
    let army = |index: usize| {
        let Force { side, stance, formation, ref divisions, .. } = armies[index];
        let headquarters = forces
            .at(cell)
            .iter()
            .filter(|unit| unit.kind.is_headquarters() && forces.theatre().allied(side, unit.side));
        let (divisions, headquarters) =
            (divisions.iter().copied().map(seen).collect(), headquarters.map(|unit| seen(unit.id)).collect());
        let mut readiness = field.readiness(index);
        readiness.iter_mut().for_each(|readiness| readiness.cut_off &= forces.theatre().set_piece.is_none());
        let (situation, chance) = (field.situation(index), field.chance_of_winning(index));
        Army { side, stance, formation, situation, divisions, headquarters, readiness, chance }
    };
    let first = attacker(&field);
    Some(Fight { cell, day: clock.0, armies: [army(first), army(1 - first)] })
}

/// A report with no terms, since the quick model had no part in it.
fn reported(field: &Field, result: &FightResult) -> BattleReport {
    let first = attacker(field);
    let mut sides = [first, 1 - first].map(|index| ForceReport { power: 0, ..field.report(index, Vec::new()) });
    for (force, losses) in sides.iter_mut().zip(&result.losses) {
        force.divisions.iter_mut().zip(losses).for_each(|(division, &lost)| division.lost = lost);
    }
    sides.sort_by_key(|force| force.side != result.victor);
    let tires = field.forces.theatre().rules.fatigue && field.forces.theatre().set_piece.is_none();
    BattleReport {
        routed: result.routed,
        ambushed: field.ambushed(),
        measure: result.measure,
        fallen: result.fallen.clone(),
        spent: result.spent.iter().copied().filter(|_| tires).collect(),
        ..BattleReport::new(field.cell, Encounter::Battle, sides)
    }
}

pub fn settle_next(
    mut forces: Forces,
    mut queue: ResMut<BattleQueue>,
    mut casualties: Casualties,
    (owners, fortune, mut given): (Res<Owners>, Res<Fortune>, ResMut<GivenResult>),
    mut log: Log,
) {
    let Some(cell) = queue.0.pop_front() else { return };
    let (today, audience) = (log.today(), witnesses(&forces, cell));
    let Some(armies) = draw_up(&forces, cell, today) else { return };
    for id in forces.at(cell).iter().map(|unit| unit.id).collect::<Vec<_>>() {
        forces.get_mut(id).today.engaged = true;
    }
    for army in &armies {
        send_away(&mut forces, &army.slipping_away, Leaving::Retreat);
    }
    let morale = armies.each_ref().map(|army| casualties.morale(army.side));
    let field = Field { forces: &forces, owners: &owners, cell, today, armies: &armies, morale };
    let Some(dice) = fortune.dice(today) else {
        for (index, army) in armies.iter().enumerate() {
            log.tell(army.side, Happening::Outlook(Box::new(outlook(&field, index))));
        }
        let leaving = armies.iter().filter(|army| army.stance == Stance::Withdraw);
        return leaving.for_each(|army| send_away(&mut forces, &army.divisions, Leaving::Retreat));
    };
    let encounter = match Encounter::between(armies[0].stance, armies[1].stance) {
        Encounter::Pursuit if !field.is_caught(dice) => Encounter::Parting,
        encounter => encounter,
    };
    match encounter {
        Encounter::Standoff => log.tell(audience, Happening::Standoff { cell, sides: armies.map(|army| army.side) }),
        Encounter::Parting => {
            for army in armies.iter().filter(|army| army.stance == Stance::Withdraw) {
                log.tell(audience, Happening::SlippedAway { cell, side: army.side });
                send_away(&mut forces, &army.divisions, Leaving::Retreat);
            }
        }
        _ => {
            let given = given.0.take();
            let report = given
                .as_ref()
                .map_or_else(|| quick_battle::fight(&field, encounter, dice), |result| reported(&field, result));
            let absent = given.as_ref().map(|result| result.absent.clone()).unwrap_or_default();
            let (first, mut by_regiment) = (attacker(&field), BTreeMap::new());
            if let Some(FightResult { regiments, story, .. }) = given {
                by_regiment.extend(
                    [first, 1 - first]
                        .into_iter()
                        .zip(regiments)
                        .flat_map(|(army, lost)| armies[army].divisions.iter().copied().zip(lost)),
                );
                story.into_iter().for_each(|event| log.tell(audience, Happening::Field(event)));
            }
            casualties.take_measure(&forces, &report);
            if report.encounter != Encounter::Skirmish && report.measure.is_none() {
                imperil(&mut forces, &report);
            }
            log.tell(audience, Happening::Battle(Box::new(report.clone())));
            apply(&mut forces, &mut casualties, &mut log, &report, &by_regiment, &absent);
        }
    }
}

fn outlook(field: &Field, index: usize) -> Outlook {
    let mut forces = quick_battle::fight_with(field, Encounter::Battle, [quick_battle::AVERAGE_ROLL; 2]).forces;
    forces.sort_by_key(|force| force.side != field.armies[index].side);

    Outlook::new(field.cell, OutlookKind::Field, forces, field.chance_of_winning(index))
}

/// P1: puts the characters with the divisions of a fight at risk, and those with their superiors in the hex.
pub fn imperil(forces: &mut Forces, report: &BattleReport) {
    for (force, peril) in
        report.forces.iter().zip([Peril::Won, if report.routed { Peril::Routed } else { Peril::Lost }])
    {
        let commands = force.divisions.iter().flat_map(|division| forces.upward(division.command));
        for id in commands.filter(|&id| forces.cell_of(id) == report.cell).collect::<Vec<_>>() {
            forces.get_mut(id).today.peril = Some(peril);
        }
    }
}

fn send_away(forces: &mut Forces, divisions: &[CommandId], how: Leaving) {
    for &id in divisions {
        forces.get_mut(id).today.leaving = Some(how);
    }
}

/// B7: the victor's cavalry if it alone outnumbers the beaten, or else everyone. So scattering a few raiders does not
/// cost an army half a week.
fn pursuers(forces: &Forces, report: &BattleReport) -> Vec<CommandId> {
    let all: Vec<CommandId> = report.forces[0].divisions.iter().map(|division| division.command).collect();
    let is_cavalry = |id: &CommandId| forces.get(*id).identity.kind == crate::model::CommandKind::Cavalry;
    let cavalry: Vec<CommandId> = all.iter().copied().filter(is_cavalry).collect();
    if men(forces, &cavalry) > report.forces[1].men() { cavalry } else { all }
}

/// Carries a fight's result back into the campaign, however it was reached (B5).
fn apply(
    forces: &mut Forces,
    casualties: &mut Casualties,
    log: &mut Log,
    report: &BattleReport,
    by_regiment: &BTreeMap<CommandId, Vec<u32>>,
    absent: &[CommandId],
) {
    let (today, audience, rules) = (log.today(), witnesses(forces, report.cell), &forces.theatre().rules);
    let (rout_days, turn) = (rules.rout_days.into(), forces.theatre().calendar.turn);
    let pursuers = pursuers(forces, report);
    for leader in &report.fallen {
        let mut unit = forces.get_mut(leader.command);
        match unit.chain.leader.name.is_empty() {
            true => unit.chain.leader.suffer(leader.fate),
            false => unit.today.peril = Some(Peril::Fell(leader.fate)),
        }
    }
    for (force, beaten) in report.forces.iter().zip([false, true]) {
        for division in &force.divisions {
            let mut unit = forces.get_mut(division.command);
            match by_regiment.get(&division.command) {
                Some(losses) => unit.troops.lose_each(losses),
                None => unit.troops.lose(division.lost),
            }
            casualties.record(unit.identity.side, division.lost, audience);
            unit.today.fought = report.encounter != Encounter::Skirmish && !absent.contains(&division.command);
            unit.condition.fatigued |= report.spent.contains(&division.command);
            let causes =
                [(unit.today.fought, Disorder::Fought), (report.ambushed == Some(force.side), Disorder::Ambushed)];
            causes.into_iter().filter(|cause| cause.0).for_each(|cause| unit.condition.disorder(cause.1, today));
            match (beaten, report.routed) {
                (true, true) => {
                    (unit.today.leaving, unit.condition.routed_until) =
                        (Some(Leaving::Rout), Some(today.plus(rout_days)))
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
