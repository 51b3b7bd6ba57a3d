//! The regiments that a week of forcing or hunger costs (M4, S4), and the end of disorder (B6).

use bevy_ecs::prelude::*;

use super::casualties::Casualties;
use super::forces::{Losses, Writer};
use super::state::{Clock, Log, Seed, TheatreRes};
use crate::model::{CommandId, Condition, Dice, Fate, News};

pub fn count_the_cost(
    theatre: Res<TheatreRes>,
    mut forces: Writer<Losses>,
    seed: Res<Seed>,
    mut casualties: Casualties,
    mut log: Log,
) {
    let rules = &theatre.rules;
    for id in forces.everyone().into_iter().map(|unit| unit.id) {
        let unit = forces.get_mut(id);
        let forcing = std::mem::take(&mut unit.condition.forcing);
        let again = std::mem::replace(&mut unit.condition.forced_last_week, forcing);
        unit.condition.forced_days = 0;
        let Some(dice) = seed.dice(log.today()) else { continue };
        let forcing_loss = if again { rules.forcing_again_loss } else { rules.forcing_loss };
        let trials = [
            (forcing, "forcing", forcing_loss, News::Stragglers as fn(u32) -> News),
            (unit.today.starving, "hunger", rules.starvation_loss, News::Starved),
        ];
        for (_, purpose, chance, news) in trials.into_iter().filter(|trial| trial.0) {
            thin_out(&mut forces, &mut casualties, &mut log, id, dice, (purpose, chance, news));
        }
    }
}

/// Each regiment of a command is lost on a chance in 100, and `news` tells how many men that was.
pub fn thin_out(
    forces: &mut Writer<Losses>,
    casualties: &mut Casualties,
    log: &mut Log,
    id: CommandId,
    dice: Dice,
    (purpose, chance, news): (&str, u8, fn(u32) -> News),
) {
    if forces.find(id).is_none() {
        return;
    }
    let is_lost = |&id: &CommandId| dice.chance(purpose, forces.theatre().army_list.dice_subject(id), chance.into());
    let lost: Vec<CommandId> =
        forces.get(id).troops.regiments.iter().map(|regiment| regiment.id).filter(is_lost).collect();
    let men = forces.troops_mut(id).lose_regiments(&lost);
    let unit = forces.get(id);
    let identity = *unit.identity;
    if men > 0 {
        log.news(identity, unit.position.cell, news(men));
        casualties.record(identity.side, men, identity.side.into());
        if unit.troops.regiments.is_empty() {
            casualties.lose_command(forces, log, id, Fate::Destroyed);
        }
    }
}

pub fn recover_order(clock: Res<Clock>, mut conditions: Query<&mut Condition>) {
    for mut condition in &mut conditions {
        condition.disorder.retain(|&(_, last_day)| last_day > clock.today);
    }
}
