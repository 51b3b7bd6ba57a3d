//! Fatigue, rest and the price of forcing (R6), and recovery from a rout (B7).

use bevy_ecs::prelude::*;

use super::forces::Forces;
use super::standing::Casualties;
use super::state::{Fortune, Log, Setting};
use crate::model::{Exertion, Fate, News};

pub fn tire_and_rest(theatre: Res<Setting>, mut forces: Forces, fortune: Res<Fortune>, mut log: Log) {
    let (rules, today) = (&theatre.rules, log.today());
    let dice = fortune.dice(today).filter(|_| rules.fatigue);
    for id in forces.ids() {
        let pinned = forces.pinned(id);
        let unit = forces.get_mut(id);
        let (condition, quality) = (unit.condition.into_inner(), unit.troops.quality());
        let mut tell = |news| log.news(*unit.identity, unit.position.cell, news);
        condition.forced_days += u8::from(unit.today.forced);
        condition.rests_on.take_if(|day| *day <= today);
        if condition.routed_until.take_if(|day| *day <= today).is_some() {
            tell(News::Rallied);
        }
        let Some(dice) = dice else { continue };
        let division = unit.identity.kind.is_division();
        let exertions = [
            (unit.today.forced, Exertion::ForcedMarch, "forced march", rules.forced_fatigue),
            (unit.today.fought, Exertion::Battle, "battle fatigue", rules.battle_fatigue),
            (unit.today.retreated && division, Exertion::Retreat, "retreat fatigue", rules.retreat_fatigue),
            (unit.orders.screening().is_some(), Exertion::Piquets, "piquet duty", rules.piquet_fatigue),
        ];
        let mut checks = exertions.into_iter().filter(|exertion| exertion.0).peekable();
        if condition.fatigued {
            let at_rest = checks.peek().is_none() && !unit.today.moved && !pinned;
            if at_rest && dice.chance("recovery", id.0.into(), rules.recovery.of(quality)) {
                condition.fatigued = false;
                tell(News::Recovered);
            }
        } else if let Some(failed) = checks.find(|check| dice.chance(check.2, id.0.into(), check.3.of(quality))) {
            condition.fatigued = true;
            tell(News::Fatigued(failed.1));
        }
    }
}

/// Enough forced days in a week count as forcing, which costs whole regiments (M4).
pub fn count_the_cost_of_forcing(
    theatre: Res<Setting>,
    mut forces: Forces,
    fortune: Res<Fortune>,
    mut casualties: Casualties,
    mut log: Log,
) {
    let rules = &theatre.rules;
    for id in forces.ids() {
        let mut unit = forces.get_mut(id);
        let forcing = std::mem::take(&mut unit.condition.forced_days) >= rules.forcing_days.get();
        let again = std::mem::replace(&mut unit.condition.forced_last_week, forcing);
        let Some(dice) = fortune.dice(log.today()).filter(|_| forcing) else { continue };
        let chance = if again { rules.forcing_again_loss } else { rules.forcing_loss };
        let mut subjects = (u64::from(id.0) << 16)..;
        let lost = unit
            .troops
            .regiments
            .extract_if(.., |_| subjects.next().is_some_and(|subject| dice.chance("forcing", subject, chance.into())));
        let men: u32 = lost.map(|regiment| regiment.men).sum();
        let (identity, none_left) = (*unit.identity, unit.troops.regiments.is_empty());
        if men > 0 {
            log.news(identity, unit.position.cell, News::Stragglers(men));
            casualties.record(identity.side, men, identity.side.into());
            if none_left {
                casualties.lose_command(&mut forces, &mut log, id, Fate::Destroyed);
            }
        }
    }
}
