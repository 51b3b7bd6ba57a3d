//! Fatigue, rest and forced days (R6), and recovery from a rout (B7).

use bevy_ecs::prelude::*;

use super::forces::{Status, Writer};
use super::state::{Log, Seed, TheatreRes};
use crate::model::{Disorder, Exertion, News};

pub fn tire_and_rest(theatre: Res<TheatreRes>, mut forces: Writer<Status>, seed: Res<Seed>, mut log: Log) {
    let (rules, today) = (&theatre.rules, log.today());
    let dice = seed.dice(today).filter(|_| rules.fatigue);
    for id in forces.everyone().into_iter().filter(|unit| !unit.kind.is_naval()).map(|unit| unit.id) {
        let pinned = forces.pinned(id) && !forces.get(id).position.in_garrison;
        let unit = forces.get_mut(id);
        let (condition, quality) = (unit.condition, unit.troops.quality());
        let mut tell = |news| log.news(*unit.identity, unit.position.cell, news);
        condition.forced_days += u8::from(unit.today.forced);
        if condition.forced_days >= rules.forcing_days.get() {
            condition.mark_forcing(today);
        }
        if unit.today.retreated && unit.today.engaged && unit.identity.kind.is_division() {
            condition.disorder(Disorder::Withdrew, today);
        }
        condition.slowed_until.take_if(|day| *day <= today);
        condition.rests_on.take_if(|day| *day <= today);
        if condition.routed_until.take_if(|day| *day <= today).is_some() {
            tell(News::Rallied);
        }
        let Some(dice) = dice else { continue };
        let subject = theatre.army_list.dice_subject(id);
        let division = unit.identity.kind.is_division();
        // It has no men to tire, and would be left behind by those whom it leads.
        let tires = !unit.identity.kind.is_headquarters();
        let exertions = [
            (unit.today.forced, Exertion::ForcedMarch, "forced march", rules.forced_fatigue),
            (unit.today.fought, Exertion::Battle, "battle fatigue", rules.battle_fatigue),
            (unit.today.retreated && division, Exertion::Retreat, "retreat fatigue", rules.retreat_fatigue),
            (unit.orders.screening().is_some(), Exertion::Piquets, "piquet duty", rules.piquet_fatigue),
        ];
        let mut checks = exertions.into_iter().filter(|exertion| tires && exertion.0).peekable();
        if condition.fatigued {
            let at_rest = checks.peek().is_none() && !unit.today.moved && !pinned;
            if at_rest && dice.chance("recovery", subject, rules.recovery.of(quality)) {
                condition.fatigued = false;
                tell(News::Recovered);
            }
        } else if let Some(failed) = checks.find(|check| dice.chance(check.2, subject, check.3.of(quality))) {
            condition.fatigued = true;
            tell(News::Fatigued(failed.1));
        }
    }
}
